"""Kernels: how alike each row of A is to each row of B."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Floats
from .work import blocks

Kernel = Callable[[Floats, Floats], Floats]

BLOCK = 2**16  # kernel values worked on at once: few enough to stay in the processor's cache


def linear_kernel(A: ArrayLike, B: ArrayLike) -> Floats:
    """K(a, b) = a · b.

    >>> linear_kernel([[1, 2]], [[3, 4], [1, 0]]).tolist()
    [[11.0, 1.0]]
    """
    return np.asarray(A, float) @ np.asarray(B, float).T


def rbf_kernel(A: ArrayLike, B: ArrayLike, gamma: float) -> Floats:
    """K(a, b) = exp(−γ ‖a − b‖²).

    >>> rbf_kernel([[0, 0]], [[0, 0], [1, 1]], gamma=0.5).round(3).tolist()  # 1 and 1 / e
    [[1.0, 0.368]]
    """
    exponents = rbf_exponents(np.asarray(A, float), np.asarray(B, float), gamma)
    return np.exp(exponents, out=exponents)


def rbf_exponents(A: Floats, B: Floats, gamma: float) -> Floats:
    """−γ ‖a − b‖² = γ (2 a · b − ‖a‖² − ‖b‖²), which is one matrix product."""
    a, b = A - A[0], B - A[0]
    a2, b2 = gamma * np.vecdot(a, a), gamma * np.vecdot(b, b)
    if a2.max() > 1e6:  # the three terms would cancel, and leave mostly rounding error
        return np.array([-gamma * ((B - row) ** 2).sum(axis=1) for row in A])
    left = np.column_stack([2 * gamma * a, -a2, np.ones(len(a))])
    return left @ np.column_stack([b, np.ones(len(b)), -b2]).T


def kernel_sums(kernel: Kernel, A: Floats, B: Floats, weights: Floats) -> Floats:
    """kernel(A, B) @ weights, without ever holding the whole matrix."""
    if kernel is linear_kernel:
        return A @ (B.T @ weights)
    pieces = blocks(len(A), max(256, BLOCK // max(1, len(B))))
    return np.concatenate([kernel(A[rows], B) @ weights for rows in pieces])
