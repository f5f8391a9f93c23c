"""Views: what every right result of an exercise has in common.

A view takes an answer's plain result (floats and lists), then the arguments of the case. It is
compared with the solution's view, and `check` shows it, so it should read well.
"""

from typing import Any

from .canonical import in_order


def any_order(result: list[Any], *_: Any) -> list[Any]:
    """The order of the items does not matter.

    >>> any_order([10.0, 2.0])
    [2.0, 10.0]
    """
    if not isinstance(result, list):
        raise TypeError
    return sorted(result, key=in_order)


def any_numbering(labels: list[float], *_: Any) -> list[int]:
    """Clusters may be numbered in any way, so number them in order of appearance.

    >>> any_numbering([2.0, 2.0, 0.0, 1.0])
    [0, 0, 1, 2]
    """
    numbers: dict[float, int] = {}
    return [numbers.setdefault(float(label), len(numbers)) for label in labels]
