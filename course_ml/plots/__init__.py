"""Functions that draw one state on given axes, in one style."""
