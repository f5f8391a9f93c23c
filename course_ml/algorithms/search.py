"""Find the k nearest points by brute force, which is the best that can be done in many dimensions.

D, R   the distances and the rows of each query's k nearest points so far, nearest first.
       So D[q, -1] is the distance to beat
"""

from random import Random

import numpy as np

from . import ArrayLike, Floats, Ints
from ._support.compiling import compiled
from ._support.inputs import as_count, as_features, column_names
from ._support.primitives import distance, keep_if_nearer, low_squared_distances
from ._support.work import blocks, in_parallel


@compiled
def scan(X: Floats, first: int, Q: Floats, p: float, bounds: Floats, D: Floats, R: Ints) -> None:
    """Measure the rows from `first` on, and keep the k nearest. Skip those known to be too far:
    the squared distance from query q to the i-th of these rows is at least bounds[q, i].
    """
    for q in range(len(Q)):
        square_to_beat = D[q, -1] ** 2
        for i in range(bounds.shape[1]):
            if not bounds[q, i] > square_to_beat:  # a NaN bound proves nothing
                keep_if_nearer(D[q], R[q], distance(X[first + i], Q[q], p), first + i)
                square_to_beat = D[q, -1] ** 2


class BruteForce:
    """Looks at every point. The k-d tree and LSH look at fewer, by replacing `_find`."""

    def __init__(self, X: ArrayLike, p: float = 2.0) -> None:
        self.points, self.names, self.p = as_features(X).copy(), column_names(X), p

    def _find(self, Q: Floats, D: Floats, R: Ints) -> Ints:
        """Fill in D and R, and return how many points each query measured."""
        pieces = blocks(len(self.points), max(256, 2 * Q.shape[1]))
        Random(0).shuffle(pieces)  # in sorted data, each piece would beat the one before
        for rows in pieces:
            X = self.points[rows]
            bounds = low_squared_distances(Q, X) if self.p == 2 else np.zeros((len(Q), len(X)))
            scan(self.points, rows.start, Q, self.p, bounds, D, R)
        return np.full(len(Q), len(self.points))

    def query(self, Q: ArrayLike, k: int = 1) -> tuple[Floats, Ints]:
        """The distances and the rows of each query's k neighbours, nearest first."""
        return self._search(*self._start(Q, k))[:2]

    def examined(self, Q: ArrayLike, k: int = 1) -> Ints:
        """How many points the search measures, for each query."""
        return self._search(*self._start(Q, k))[2]

    def _start(self, queries: ArrayLike, k: int) -> tuple[Floats, Floats, Ints]:
        """The queries as an array, and a D and an R that any point will beat."""
        column_names(queries, self.names)
        Q, N = as_features(queries, self.points.shape[1], "Q"), len(self.points)
        if as_count(k, "k") > N:
            raise ValueError(f"You asked for {k} neighbours, but there are only {N} rows.")
        return Q, np.full((len(Q), k), np.inf), np.full((len(Q), k), N)

    def _search(self, Q: Floats, D: Floats, R: Ints) -> tuple[Floats, Ints, Ints]:
        pieces = blocks(len(Q), 1024)
        counts = in_parallel(lambda q: self._find(Q[q], D[q], R[q]), pieces, "Finding neighbours")
        return D, R, np.concatenate(counts)
