"""A tour is a few settings that make an explorer's point, for the site and the slides."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .controls import Control, Steps


class Stop:
    """A line of caption, and the values of some controls. The others are as the explorer opens.

    A `Steps` control counts from the end as a list does, so `step=-1` is the last step.
    """

    def __init__(self, caption: str, /, **values: Any) -> None:
        self.caption, self.values = caption, values


def set_controls(controls: Mapping[str, Control], values: Mapping[str, Any]) -> None:
    """Set the steps last, because the other controls decide how many there are."""
    for name in sorted(values, key=lambda name: isinstance(controls[name], Steps)):
        control, value = controls[name], values[name]
        if isinstance(control, Steps) and value < 0:
            value += len(control.values)
        if not holds(control, value):
            control.value = value  # a control takes the nearest value that it can
        if not holds(control, value):
            raise ValueError(f"The control {name!r} cannot be set to {values[name]!r}.")


def holds(control: Control, value: Any) -> bool:
    return np.array_equal(np.ravel(control.value), np.ravel(value))
