"""The two steps of k-means, and the error that neither can raise.

x_i      row i of X
m_k      the centre of cluster k: row k of `centers`
c_i      the cluster of row i: entry i of `labels`
"""

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from .inputs import Floats, Ints
from .work import blocks, in_parallel

BLOCK = 256  # points measured at once: few enough to stay in the processor's cache
PIECE = 2**23  # squared differences that are worth a thread


def assign(X: ArrayLike, centers: ArrayLike) -> Ints:
    """c_i = argmin_k ‖x_i − m_k‖². A tie goes to the lowest k.

    >>> assign([[0], [2], [3]], centers=[[0], [4]]).tolist()
    [0, 0, 1]
    """
    X, centers = _as_tables(X, centers)
    labels = np.zeros(len(X), np.intp)
    pieces = blocks(len(X), max(BLOCK, PIECE // centers.size))
    list(in_parallel(lambda rows: _nearest(X[rows], centers, labels[rows]), pieces, "Assigning"))
    return labels


def update(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> Floats:
    """m_k = the mean of the x_i with c_i = k. An empty cluster keeps its centre.

    >>> update([[0], [2], [3]], labels=[0, 0, 1], centers=[[0], [4], [9]]).tolist()
    [[1.0], [3.0], [9.0]]
    """
    X, centers = _as_tables(X, centers)
    means = centers.copy()
    _move_to_means(X, as_clusters(labels, len(X), len(centers)), means)
    return means


def sse(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> float:
    """SSE = Σ_i ‖x_i − m_(c_i)‖², the sum of squared errors.

    >>> sse([[0], [2], [3]], labels=[0, 0, 1], centers=[[0], [4]])
    5.0
    """
    return float(squared_errors(X, labels, centers).sum())


def squared_errors(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> Floats:
    """‖x_i − m_(c_i)‖² for each row."""
    X, centers = _as_tables(X, centers)
    errors = np.zeros(len(X))
    _add_errors(X, as_clusters(labels, len(X), len(centers)), centers, errors)
    return errors


def _as_tables(X: ArrayLike, centers: ArrayLike) -> tuple[Floats, Floats]:
    """Compiled loops trust their indices, so shapes are checked first."""
    X, centers = np.require(X, float, ["C", "W", "E"]), np.require(centers, float, ["C", "W", "E"])
    if X.ndim != 2 or X.shape[1:] != centers.shape[1:] or centers.size == 0:
        raise ValueError(
            "X and the centres must be 2-D, with the same columns, "
            f"but their shapes are {X.shape} and {centers.shape}."
        )
    return X, centers


def as_clusters(labels: ArrayLike, N: int, K: int) -> Ints:
    """One cluster number, from 0 to K − 1, for each of N rows."""
    labels = np.asarray(labels)
    whole = labels.dtype.kind in "iub" or np.all(labels % 1 == 0)
    if labels.shape != (N,) or not whole or labels.min() < 0 or labels.max() >= K:
        raise ValueError(f"labels must hold {N} whole numbers from 0 to {K - 1}, one for each row.")
    return np.require(labels, np.intp, ["C", "W", "E"])


@njit(cache=True, nogil=True)
def _nearest(X: Floats, centers: Floats, labels: Ints) -> None:
    """The innermost loops run over a block of points, so the processor takes several at a time."""
    N, d = X.shape
    columns, distance, least = np.empty((d, BLOCK)), np.empty(BLOCK), np.empty(BLOCK)
    for first in range(0, N, BLOCK):
        points, nearest = X[first : first + BLOCK], labels[first : first + BLOCK]
        n = len(points)
        for j in range(d):
            for i in range(n):
                columns[j, i] = points[i, j]
        for i in range(n):
            distance[i], least[i] = 0.0, np.inf
        for k in range(len(centers)):
            for j in range(d):
                m = centers[k, j]
                for i in range(n):
                    distance[i] += (columns[j, i] - m) ** 2
            for i in range(n):
                nearest[i] = k if distance[i] < least[i] else nearest[i]
                distance[i], least[i] = 0.0, min(least[i], distance[i])


@njit(cache=True, nogil=True)
def _move_to_means(X: Floats, labels: Ints, centers: Floats) -> None:
    """A mean is its first member plus the mean step from there, which an offset cannot blur."""
    K, d = centers.shape
    steps, size = np.zeros((K, d)), np.zeros(K)
    for i in range(len(X)):
        k = labels[i]
        if size[k] == 0:
            for j in range(d):
                centers[k, j] = X[i, j]
        size[k] += 1
        for j in range(d):
            steps[k, j] += X[i, j] - centers[k, j]
    for k in range(K):
        for j in range(d):
            centers[k, j] += steps[k, j] / max(size[k], 1.0)


@njit(cache=True, nogil=True, fastmath={"reassoc"})
def _add_errors(X: Floats, labels: Ints, centers: Floats, errors: Floats) -> None:
    for i in range(len(X)):
        k, total = labels[i], 0.0
        for j in range(X.shape[1]):
            total += (X[i, j] - centers[k, j]) ** 2
        errors[i] = total
