"""The one rule for "the same answer": snap a result to the right one, and compare the texts."""

import math
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

RELATIVE, ABSOLUTE = 1e-5, 1e-6  # two numbers agree if they are within either tolerance
DIGITS = 6  # significant digits that are printed
TINY = 1e-8  # anything nearer to zero is zero
NUDGE = 1 + 3e-9  # moves the rounding boundaries off short decimals such as 0.1015625
MOST_ITEMS = 10_000


def plain(result: Any) -> Any:
    """A result as floats, strings, None, lists and dicts, whatever containers it came in.

    >>> plain((np.array([1, 2]), {"a": True}))
    [[1.0, 2.0], {"'a'": 1.0}]
    """
    if hasattr(result, "__array__"):
        array = np.asarray(result)
        if array.dtype.kind in "biuf" and array.size <= MOST_ITEMS:
            return array.astype(float).tolist()
        result = array.tolist()
    if result is None or isinstance(result, str):
        return result
    if isinstance(result, float | int | Real | Decimal):
        return float(result)
    if isinstance(result, Mapping):
        return {canonical(plain(key)): plain(value) for key, value in result.items()}
    if isinstance(result, Iterable):
        items = [plain(item) for item in islice(result, MOST_ITEMS)]
        return sorted(items, key=in_order) if isinstance(result, Set) else items
    return f"<{type(result).__name__}>"


def in_order(value: Any) -> tuple[float, str]:
    """A sort key for plain values of any type."""
    return (value if isinstance(value, float) else math.inf, canonical(value))


def canonical(value: Any) -> str:
    """A plain value as text, with fixed significant digits and no negative zero.

    >>> canonical([2 / 3, -1e-17, 4.0, "a"])
    "[0.666667, 0, 4, 'a']"
    """
    if isinstance(value, float):
        return "0" if abs(value) < TINY else f"{value * NUDGE:.{DIGITS}g}"
    if isinstance(value, list):
        return "[" + ", ".join(map(canonical, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {canonical(value[key])}" for key in sorted(value)) + "}"
    return repr(value)


def same(one: Any, other: Any) -> bool:
    return canonical(one) == canonical(other)


def numbers_in(value: Any) -> list[float]:
    """Every number in a plain value, in the order in which it prints."""
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, list):
        return [number for item in value for number in numbers_in(item)]
    return [value] if isinstance(value, float) else []


def snapped(value: Any, expected: Any) -> Any:
    """A plain value, with each number that is within tolerance replaced by the expected one.

    >>> snapped([0.4999999, 0.6], [0.5, 0.5])
    [0.5, 0.6]
    """
    if isinstance(value, float) and isinstance(expected, float):
        agree = math.isclose(value, expected, rel_tol=RELATIVE, abs_tol=ABSOLUTE)
        return expected if agree else value
    if isinstance(value, list) and isinstance(expected, list) and len(value) == len(expected):
        return list(map(snapped, value, expected))
    if isinstance(value, dict) and isinstance(expected, dict):
        return {key: snapped(item, expected.get(key)) for key, item in value.items()}
    return value


def shape_of(value: Any) -> str:
    """The shape of a plain value, in words.

    >>> shape_of([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])
    'shape (3, 2)'
    """
    if not isinstance(value, list):
        names: dict[type, str] = {float: "one number", str: "one string", dict: "a dict"}
        return names.get(type(value), "None")
    try:
        return f"shape {np.shape(value)}"
    except ValueError:  # the parts differ in shape
        return f"{len(value)} parts ({'; '.join(map(shape_of, value))})"
