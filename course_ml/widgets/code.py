"""A function that drives an explorer: the library's, or a student's in its place."""

import copy
from collections.abc import Callable, Sequence
from typing import Any


class NotWritten(Exception):
    """The student's function has no result to draw yet."""


class Code:
    """Calls `function` on copies of its arguments, and knows whose it is."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise TypeError(f"Give the explorer the function itself, not {function!r:.60}.")
        self.function = function
        self.name = getattr(function, "__name__", "function")
        self.yours = not str(getattr(function, "__module__", "")).startswith("course_ml.")

    def __str__(self) -> str:
        return f"your {self.name}" if self.yours else f"the library's {self.name}"

    def __call__(self, *arguments: Any) -> Any:
        result = self.function(*(copy.deepcopy(arguments) if self.yours else arguments))
        if result is ... or result is None:
            raise NotWritten(
                f"Your {self.name} returns nothing yet, so there is nothing to draw. "
                "Finish that exercise, run its cell, and then run this cell again."
            )
        return result


def whose_code(code: Sequence[Code]) -> str:
    """Such as "your assign, and the library's update, sse"."""
    owners = {
        "your": [c.name for c in code if c.yours],
        "the library's": [c.name for c in code if not c.yours],
    }
    parts = [f"{owner} {', '.join(names)}" for owner, names in owners.items() if names]
    return ", and ".join(parts) or "the library's code"
