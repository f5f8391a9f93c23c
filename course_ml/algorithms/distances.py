"""How far apart two examples are.

a, b   two points, with one value a_j for each feature j
p      the power: 1 is the Manhattan distance, 2 the Euclidean, and infinity the largest gap.
       Below 1, a detour can be shorter than the direct way, so L_p is no distance
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from . import ArrayLike
from ._support.inputs import as_labels, as_numbers, in_range, plain


def minkowski(a: ArrayLike, b: ArrayLike, p: float = 2) -> Any:
    """L_p(a, b) = (Σ |a_j − b_j|^p)^(1/p). Given a table of points, one distance for each row.

    >>> [minkowski([0, 0], [3, 4], p) for p in (1, 2, np.inf)]
    [7.0, 5.0, 4.0]
    """
    a, b = as_numbers(a, "a"), as_numbers(b, "b")
    if a.shape[-1] != b.shape[-1]:
        raise ValueError(f"The lengths differ: a has {a.shape[-1]} features, and b {b.shape[-1]}.")
    gaps = np.abs(a - b)
    if in_range(p, "p", 1) == 1:
        return plain(gaps.sum(axis=-1))
    largest = gaps.max(axis=-1)  # in this unit, no power can overflow
    shares = gaps / np.where(largest > 0, largest, 1)[..., None]
    return plain(largest * np.sum(shares**p, axis=-1) ** (1 / p))


def hamming(a: Iterable[Any], b: Iterable[Any]) -> int:
    """The number of features j where a_j ≠ b_j. The values can be of any type.

    >>> hamming(["young", "myope", True], ["old", "myope", False]), hamming("tree", "true")
    (2, 1)
    """
    a = as_labels(np.array(list(a), dtype=object), name="a")
    b = as_labels(np.array(list(b), dtype=object), len(a), name="b")
    return int(np.sum(a != b))
