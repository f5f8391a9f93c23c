"""The curse of dimensionality, in four formulas. Each also takes an array of dimensions.

d   the number of dimensions
N   the number of points, spread evenly
k   the number of neighbours
"""

import math
from typing import Any

import numpy as np

from . import ArrayLike, Floats
from ._support.inputs import in_range, plain


def neighborhood_side(k: float, N: float, d: ArrayLike) -> Any:
    """(k / N)^(1/d): the side of a cube that holds k of the N points in the unit cube.

    >>> neighborhood_side(k=1, N=100, d=2)
    0.1
    """
    if not 0 < k <= N:
        raise ValueError(f"k must be above 0 and at most N, but k is {k} and N is {N}.")
    return plain((k / N) ** (1 / as_dimensions(d)))


def shell_fraction(d: ArrayLike, thickness: float = 0.01) -> Any:
    """1 − (1 − 2 · thickness)^d: the share of the unit cube that is this close to a face.

    >>> shell_fraction(d=2, thickness=0.25)
    0.75
    """
    return plain(1 - (1 - 2 * in_range(thickness, "thickness", 0, 0.5)) ** as_dimensions(d))


def ball_in_cube(d: ArrayLike) -> Any:
    """π^(d/2) / (2^d Γ(d/2 + 1)): the share of a cube that the largest ball inside it fills.

    >>> round(ball_in_cube(2), 4)  # π / 4
    0.7854
    """
    d = as_dimensions(d)
    return plain(np.exp(d / 2 * np.log(np.pi / 4) - np.vectorize(math.lgamma)(d / 2 + 1)))


def median_nearest_distance(N: float, d: ArrayLike) -> Any:
    """(1 − (1/2)^(1/N))^(1/d): from the centre of the unit ball to the nearest of its N points.

    >>> median_nearest_distance(N=1, d=1)
    0.5
    """
    in_range(N, "N, the number of points,", 1)
    return plain((-math.expm1(math.log(0.5) / N)) ** (1 / as_dimensions(d)))


def as_dimensions(d: ArrayLike) -> Floats:
    d = np.asarray(d, float)
    in_range(float(d.min()), "d, the number of dimensions,", 1)
    return d
