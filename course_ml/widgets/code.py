"""A function that drives an explorer: the library's, or a student's in its place."""

import copy
import dis
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from types import CodeType
from typing import Any

import numpy as np

from ..exercises.keys import all_keys
from ..exercises.student import try_answer

Function = Callable[..., Any]
SLACK = 1e-5  # by which rounding, or a harmless epsilon, may take a result out of its range


class CannotDraw(Exception):
    """A student's function has no result yet, or an impossible one. The message is for them."""


class Code:
    """Calls `function` on copies of its arguments, and knows whose it is.

    A student's result must lie `between` two numbers, if those are given. For anything else that
    is impossible, `fault(result, *arguments)` ends the sentence "Your f returns ...", or gives "".
    """

    def __init__(
        self,
        function: Function,
        between: tuple[float, float] | None = None,
        fault: Callable[..., str] | None = None,
    ) -> None:
        if not callable(function):
            raise TypeError(f"Give the explorer the function itself, not {function!r:.60}.")
        self.function, self.between, self.fault = function, between, fault
        self.name = getattr(function, "__name__", "function")
        self.yours = not str(getattr(function, "__module__", "")).startswith("course_ml.")
        self.namespace = getattr(function, "__globals__", {}) if self.yours else {}
        bound = [name for name, value in self.namespace.items() if value is function]
        self.names = [name for name in bound if not name.startswith("_")]
        self.versions = versions(self.names, self.namespace)
        self.running = False  # stays true if a call ends in an error
        self.result: Any = None

    def __str__(self) -> str:
        return f"your {self.name}" if self.yours else f"the library's {self.name}"

    def __call__(self, *arguments: Any) -> Any:
        if not self.yours:
            return self.function(*arguments)
        self.running = True
        try:
            self.result = result = self.function(*copy.deepcopy(arguments))
        except NotImplementedError:
            result = None
        self.running = False
        if result is ... or result is None:
            raise CannotDraw(
                f"Your {self.name} returns nothing yet, so there is nothing to draw. "
                "Finish that exercise, run its cell, and then run this cell again."
            )
        if fault := self.out_of_range(result) or (self.fault and self.fault(result, *arguments)):
            raise CannotDraw(f"Your {self.name} returns {fault}")
        return result

    def out_of_range(self, result: Any) -> str:
        if self.between is None:
            return ""
        (low, high), numbers = self.between, np.asarray(result, dtype=float).ravel()
        outside = numbers[~((low - SLACK <= numbers) & (numbers <= high + SLACK))]
        if len(outside) == 0:
            return ""
        if np.isnan(outside[0]):
            return "NaN (not a number). Look for 0 / 0, 0 * inf, or a mean of nothing."
        bound = f"less than {low:.4g}" if outside[0] < low else f"more than {high:.4g}"
        return f"{outside[0]:.5g}, which is impossible: here it cannot be {bound}."

    @cached_property
    def failed_check(self) -> str:
        """What `check` says is wrong with the function, if it answers an exercise."""
        name = next((name for name in [self.name, *self.names] if name in all_keys()), None)
        if not self.yours or name is None:
            return ""
        verdict = try_answer(all_keys()[name], self.function)
        if verdict.status in ("right", "not attempted"):
            return ""
        diagnosis = verdict.diagnosis.replace("`", "")
        return f"Your {name} does not pass ml.check({name}). {diagnosis}".rstrip()

    def changed(self) -> list[str]:
        """The student's functions, this one or its helpers, that have been rewritten since."""
        now = versions(self.names, self.namespace)
        return [name for name in self.versions if name in now and now[name] != self.versions[name]]


def versions(names: Sequence[str], namespace: dict[str, Any]) -> dict[str, Any]:
    """The code and defaults of the named functions, and of those in `namespace` that they call."""
    found: dict[str, Any] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in found:
            function = namespace.get(name)
            code = getattr(function, "__code__", None)
            found[name] = code, repr(getattr(function, "__defaults__", None))
            if code and getattr(function, "__globals__", None) is namespace:
                waiting += globals_read(code)
    return found


def globals_read(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):  # an inner function or comprehension
            yield from globals_read(instruction.argval)


def whose_code(code: Sequence[Code]) -> str:
    """Such as "your assign, and the library's update, sse"."""
    owners = {
        "your": [c.name for c in code if c.yours],
        "the library's": [c.name for c in code if not c.yours],
    }
    parts = [f"{owner} {', '.join(names)}" for owner, names in owners.items() if names]
    return ", and ".join(parts) or "the library's code"


def brief(result: Any) -> str:
    """A result in a few words.

    >>> brief((np.zeros((3, 2)), 0.5))
    '(an array of shape (3, 2), 0.5)'
    """
    if isinstance(result, tuple):
        return f"({', '.join(map(brief, result[:6]))})"
    if isinstance(result, np.ndarray):
        return f"an array of shape {result.shape}"
    text = repr(result.item() if isinstance(result, np.generic) else result)
    return text if len(text) <= 60 else f"{text[:60]} …"
