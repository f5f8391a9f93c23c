"""k nearest neighbours: keep the examples, and answer each query from the k that are nearest.

Of two examples at the same distance, the earlier row counts as nearer. Of two labels with the
same number of votes, the one with the nearer example wins.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from . import ArrayLike, Floats, Ints, Labels
from ._support import inputs
from ._support.compiling import compiled
from ._support.inputs import as_count, as_features, as_labels, as_outcomes, encode
from ._support.work import blocks, with_progress
from .kdtree import KDTree
from .local_linear import local_linear
from .model import Model
from .search import BruteForce


@compiled
def winners(neighbor_classes: Ints, n_classes: int) -> Ints:
    """The vote for each query, from a row of its neighbours' class numbers, nearest first."""
    elected = np.empty(len(neighbor_classes), np.uint32)
    for q in range(len(neighbor_classes)):
        classes, votes = neighbor_classes[q], np.zeros(n_classes, np.uint32)
        for c in classes:  # each neighbour votes for its own class
            votes[c] += 1
        elected[q] = classes[0]
        for c in classes:  # nearest first, so a tie goes to the nearer neighbour
            if votes[c] > votes[elected[q]]:
                elected[q] = c
    return elected


def vote(labels: ArrayLike) -> Any:
    """The vote for one query, from labels of any type, nearest first.

    >>> vote(["b", "a", "a"]), vote(["b", "a", "a", "b"])
    ('a', 'b')
    """
    classes, codes = encode(labels, name="labels")
    return classes.tolist()[winners(codes[None], len(classes))[0]]


@dataclass(eq=False)
class KNeighbors(Model):
    """With metric="hamming", X may hold any values, and a distance counts those that differ."""

    n_neighbors: int = 5
    p: float = 2
    metric: str = "minkowski"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.metric not in ("minkowski", "hamming"):
            raise ValueError(f"metric must be 'minkowski' or 'hamming', not {self.metric!r}.")
        if self.metric == "hamming":  # which is Σ |gap|⁰, once each value is a number
            numbers = {value: i for i, value in enumerate(np.asarray(X, object).flat)}
            points, p = numbered(X, numbers), 0.0
        else:
            numbers, points, p = {}, as_features(X), inputs.in_range(self.p, "p", 1)
        N, d = points.shape
        if as_count(self.n_neighbors, "n_neighbors") > N:
            raise ValueError(f"n_neighbors is {self.n_neighbors}, but there are only {N} rows.")
        classes, y = as_outcomes(y, N, self.kind == "regressor")
        tree_pays = p > 0 and (d <= 3 or 2**d * (64 if p == 2 else 16) <= N)  # both are exact
        self.search_ = KDTree(points, p=p) if tree_pays else BruteForce(points, p)
        self.classes_, self._y, self._numbers = classes, y.copy(), numbers
        return self._remember_columns(X)

    def kneighbors(self, X: ArrayLike, n_neighbors: int | None = None) -> tuple[Floats, Ints]:
        """The distances and the training rows of each query's neighbours, nearest first."""
        inputs.column_names(X, self.feature_names_in_)
        Q = self._queries(numbered(X, self._numbers) if self._numbers else X)
        return self.search_.query(Q, self.n_neighbors if n_neighbors is None else n_neighbors)


def numbered(X: ArrayLike, numbers: dict[Any, int]) -> Floats:
    """A table of any values, with each value's number in its place, or −1 if it has none."""
    table = np.asarray(X, object)
    result = as_features(np.zeros(table.shape))
    for j, column in enumerate(table.T):
        result[:, j] = [numbers.get(value, -1) for value in as_labels(column, name="X")]
    return result


class KNeighborsClassifier(KNeighbors):
    """Predicts the label that is most common among the neighbours."""

    kind = "classifier"

    def predict(self, X: ArrayLike) -> Labels:
        rows = self.kneighbors(X)[1]
        return self.classes_[winners(self._y[rows], len(self.classes_))]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the votes, in the order of `classes_`."""
        rows = self.kneighbors(X)[1]
        votes = np.zeros((len(rows), len(self.classes_)))
        np.add.at(votes, (np.arange(len(rows))[:, None], self._y[rows]), 1.0)
        return votes / rows.shape[1]


@dataclass(eq=False)
class KNeighborsRegressor(KNeighbors):
    """Predicts the neighbours' mean or, with method="linear", from a plane fitted to them."""

    kind = "regressor"
    method: str = "mean"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.method != "mean" and (self.method != "linear" or self.metric == "hamming"):
            raise ValueError("method must be 'mean' or, unless the metric is 'hamming', 'linear'.")
        return super().fit(X, y)

    def predict(self, X: ArrayLike) -> Floats:
        rows = self.kneighbors(X)[1]
        if self.method != "linear":
            return self._y[rows].mean(axis=1)
        X, Q = self.search_.points, as_features(X)
        size = 2**18 // (rows.shape[1] * Q.shape[1]) + 1  # so that a piece takes about 2 MB
        pieces = with_progress(blocks(len(Q), size), "Fitting planes")
        return np.concatenate([local_linear(X[rows[q]], self._y[rows[q]], Q[q]) for q in pieces])
