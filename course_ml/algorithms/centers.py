"""The two steps of k-means, and the error that neither can raise.

x_j      row j of X
m_k      the centre of cluster k: row k of `centers`
c_j      the cluster of row j: entry j of `labels`
"""

import numpy as np

from . import ArrayLike, Floats, Ints
from ._support.compiling import compiled
from ._support.inputs import as_clusters, as_points_and_centers
from ._support.primitives import argmin_of_columns, squared_distances
from ._support.work import blocks


def assign(X: ArrayLike, centers: ArrayLike) -> Ints:
    """c_j = argmin_k ‖x_j − m_k‖². A tie goes to the lowest k.

    >>> assign([[0], [2], [3]], centers=[[0], [4]]).tolist()
    [0, 0, 1]
    """
    X, centers = as_points_and_centers(X, centers)
    labels = np.empty(len(X), np.intp)
    for rows in blocks(len(X), 4000):  # a few thousand at a time, to keep memory low
        labels[rows] = argmin_of_columns(squared_distances(X[rows], centers))
    return labels


def update(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> Floats:
    """m_k = the mean of the x_j with c_j = k. An empty cluster keeps its centre.

    >>> update([[0], [2], [3]], labels=[0, 0, 1], centers=[[0], [4], [9]]).tolist()
    [[1.0], [3.0], [9.0]]
    """
    X, origins = as_points_and_centers(X, centers)
    sizes, sums = np.zeros((len(origins), 1)), np.zeros(origins.shape)
    add_up(X, as_clusters(labels, len(X), len(origins)), origins, sizes, sums)
    return origins + sums / np.maximum(sizes, 1)  # each cluster's first point + its mean gap


@compiled
def add_up(X: Floats, labels: Ints, origins: Floats, sizes: Floats, sums: Floats) -> None:
    """Count each cluster's points, and sum their gaps from the first, which becomes origins[k].

    Small gaps lose fewer digits in a sum than large values do.
    """
    for j in range(len(X)):
        k = labels[j]
        if sizes[k, 0] == 0:
            for i in range(X.shape[1]):
                origins[k, i] = X[j, i]
        sizes[k, 0] += 1
        for i in range(X.shape[1]):
            sums[k, i] += X[j, i] - origins[k, i]


def sse(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> float:
    """SSE = Σ_j ‖x_j − m_(c_j)‖², the sum of squared errors.

    >>> sse([[0], [2], [3]], labels=[0, 0, 1], centers=[[0], [4]])
    5.0
    """
    return float(squared_errors(X, labels, centers).sum())


def squared_errors(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> Floats:
    """‖x_j − m_(c_j)‖² for each row."""
    X, centers = as_points_and_centers(X, centers)
    gaps = centers.take(as_clusters(labels, len(X), len(centers)), axis=0)
    gaps -= X
    return np.einsum("ji,ji->j", gaps, gaps)
