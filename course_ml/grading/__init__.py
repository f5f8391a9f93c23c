"""From a pile of submissions to grades, with nbval as the judge."""
