"""How far apart two examples are.

a, b   two points, with one value a_j for each feature j
p      the power: 1 is the Manhattan distance, 2 the Euclidean, and infinity the largest gap
"""

from numbers import Real
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from .inputs import Floats, as_labels, as_numbers

HAMMING = 0.0  # as p falls to 0, Σ |a_j − b_j|^p counts the features that differ


def minkowski(a: ArrayLike, b: ArrayLike, p: float = 2) -> Any:
    """L_p(a, b) = (Σ |a_j − b_j|^p)^(1/p). Given a table of points, one distance for each row.

    >>> [minkowski([0, 0], [3, 4], p) for p in (1, 2, np.inf)]
    [7.0, 5.0, 4.0]
    """
    a, b = np.atleast_1d(as_numbers(a, "a"), as_numbers(b, "b"))
    check_lengths(a.shape[-1], b.shape[-1])
    gaps, p = np.abs(a - b), as_power(p)
    if p == 1:
        distances = gaps.sum(axis=-1)
    else:  # in units of the largest gap, no power can overflow
        largest = gaps.max(axis=-1)
        shares = gaps / np.where(largest > 0, largest, 1)[..., None]
        distances = largest * np.sum(shares**p, axis=-1) ** (1 / p)
    return distances if distances.ndim else float(distances)


def hamming(a: ArrayLike, b: ArrayLike) -> int:
    """The number of features j where a_j ≠ b_j. The values can be of any type.

    >>> hamming(["young", "myope", True], ["old", "myope", False]), hamming("tree", "true")
    (2, 1)
    """
    a, b = as_labels(list(a), name="a"), as_labels(list(b), name="b")  # type: ignore[arg-type]
    check_lengths(len(a), len(b))
    return sum(a_j != b_j for a_j, b_j in zip(a.tolist(), b.tolist()))


def check_lengths(a: int, b: int) -> None:
    if a != b:
        raise ValueError(f"The lengths differ: a has {a} features and b has {b}.")


def as_power(p: Any) -> float:
    """Below p = 1 a detour can be shorter than the direct way, so L_p is no distance."""
    if not (isinstance(p, Real) and float(p) >= 1):
        raise ValueError(f"p must be a number, 1 or more (np.inf is allowed), not {p!r}.")
    return float(p)


@njit(cache=True, nogil=True, forceinline=True)
def distance(A: Floats, i: int, B: Floats, j: int, p: float) -> float:
    """From A[i] to B[j], for compiled loops. All searches use it, so they agree on every tie."""
    total = 0.0
    if p == 2:
        for f in range(A.shape[1]):
            total += (A[i, f] - B[j, f]) * (A[i, f] - B[j, f])
        if 1e-280 < total < np.inf:  # or else the squares were too small or large for a float
            return np.sqrt(total)
    elif p == 1:
        for f in range(A.shape[1]):
            total += abs(A[i, f] - B[j, f])
        return total
    elif p == HAMMING:
        for f in range(A.shape[1]):
            total += A[i, f] != B[j, f]
        return total
    largest = total = 0.0
    for f in range(A.shape[1]):
        largest = max(largest, abs(A[i, f] - B[j, f]))
    if p == np.inf or largest == 0 or largest == np.inf:
        return largest
    for f in range(A.shape[1]):
        total += (abs(A[i, f] - B[j, f]) / largest) ** p
    return largest * total ** (1 / p)
