"""Bagging and random forests: grow each tree on its own bootstrap sample, and average them.

In a forest, each split also chooses among only `max_features` features, drawn at random.

in_bag[t, i]    how many times tree t drew row i; if 0, row i is "out of bag" for that tree
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from . import ArrayLike, Floats, Ints, Labels, Seed
from ._support.inputs import as_count, as_features, as_generator, as_labels
from ._support.nodes import Nodes
from ._support.primitives import find_leaves
from ._support.work import blocks, in_parallel
from .model import Model
from .splits import Task, as_task
from .tree import DecisionTreeClassifier, DecisionTreeRegressor, grown_tree


def bagging(task: Task, order: Ints, n_trees: int, rng: Generator) -> list[tuple[Nodes, Ints]]:
    """Each tree, with how many times it drew each row. order[j] sorts the rows by feature j."""
    d, N = order.shape
    ensemble: list[tuple[Nodes, Ints]] = []
    for _ in range(n_trees):
        # 1. Draw N rows with replacement.
        times_drawn = np.bincount(bootstrap_sample(N, rng), minlength=N)
        # 2. List the sample by each feature. Repeating the sorted rows saves sorting them again.
        sample = np.repeat(order, times_drawn.take(order).ravel()).reshape(d, N)
        # 3. Grow a tree on it. The seed is for the features that its splits draw.
        tree = grown_tree(task._replace(seed=int(rng.random() * 2**31)), sample)
        ensemble.append((tree, times_drawn.astype(np.uint8)))
    return ensemble


def bootstrap_sample(N: int, random_state: Seed = None) -> Ints:
    """N row numbers drawn with replacement. About 1 − 1/e = 63% of the rows turn up.

    >>> len(bootstrap_sample(5)), bootstrap_sample(1).tolist()
    (5, [0])
    """
    return as_generator(random_state).integers(N, size=as_count(N, "N"))


def average_value(trees: Sequence[Nodes], X: Floats, in_bag: Ints | None = None) -> Floats:
    """For each row, the mean of its leaves' values: class shares, or a target in one column.

    Given `in_bag`, only the trees that never saw a row vote on it, and NaN means that none did.
    """
    total, votes = np.zeros((len(X), trees[0].value.shape[1])), np.zeros((len(X), 1))
    for t, tree in enumerate(trees):
        rows = slice(None) if in_bag is None else np.flatnonzero(in_bag[t] == 0)
        total[rows] += tree.value.take(find_leaves(tree.records, X[rows]), axis=0)
        votes[rows] += 1
    return total / np.where(votes > 0, votes, np.nan)


@dataclass(eq=False)
class RandomForest(Model):
    """`oob_score_` judges each training row by the trees that never saw it, if there are any."""

    n_estimators: int = 100
    max_features: float | str | None = "sqrt"
    max_depth: int | None = None
    min_samples_leaf: int = 1
    random_state: Seed = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        task, order, classes = as_task(X, y, self.kind == "regressor", self)
        n_trees = as_count(self.n_estimators, "n_estimators")
        # A thread takes a batch of trees at a time. Each batch has its own random numbers.
        sizes = [batch.stop - batch.start for batch in blocks(n_trees, 100_000 // order.size or 1)]
        jobs = list(zip(sizes, as_generator(self.random_state).spawn(len(sizes))))
        batches = in_parallel(lambda job: bagging(task, order, *job), jobs, "Growing trees")
        trees, in_bag = zip(*chain(*batches))
        self.nodes_, self.in_bag_, self.classes_ = trees, np.array(in_bag), classes
        self._range = task.y.min() * task.unit, task.y.max() * task.unit
        judged = (self.in_bag_ == 0).any(axis=0)
        predicted = self._decide(average_value(trees, as_features(X), self.in_bag_)[judged])
        truth = as_labels(y)[judged]
        self.oob_score_ = self._compare(truth, predicted) if judged.any() else np.nan
        return self._remember_columns(X)

    def _average(self, X: ArrayLike) -> Floats:
        Q = self._queries(X)
        pieces = [Q[rows] for rows in blocks(len(Q), max(256, 2**17 // Q.shape[1]))]  # 1 MB each
        return np.vstack(in_parallel(partial(average_value, self.nodes_), pieces, "Predicting"))

    def _decide(self, values: Floats) -> Labels:
        if self.kind == "classifier":
            return self.classes_[values.argmax(axis=1)]
        return values[:, 0].clip(*self._range)  # rounding must not carry a mean outside the targets

    def predict(self, X: ArrayLike) -> Labels:
        return self._decide(self._average(X))

    def predict_each(self, X: ArrayLike) -> Labels:
        """Every tree's own predictions, with one row for each tree."""
        Q = self._queries(X)
        return np.array([self._decide(t.value)[find_leaves(t.records, Q)] for t in self.nodes_])

    @property
    def estimators_(self) -> list[Any]:
        """The trees, each as an ordinary fitted model."""
        Tree = DecisionTreeRegressor if self.kind == "regressor" else DecisionTreeClassifier
        models = [Tree(self.max_depth, self.min_samples_leaf) for _ in self.nodes_]
        for model, nodes in zip(models, self.nodes_):
            model.tree_, model.classes_ = nodes, self.classes_
            model.n_features_in_ = self.n_features_in_
            model.feature_names_in_ = self.feature_names_in_
        return models

    @property
    def feature_importances_(self) -> Floats:
        """The trees' importances, averaged."""
        total = np.sum([tree.feature_importances_ for tree in self.estimators_], axis=0)
        return total / (total.sum() or 1)


class RandomForestClassifier(RandomForest):
    """Averages the trees' class shares. With pure leaves, that is a majority vote."""

    kind = "classifier"

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The trees' mean class shares, in the order of `classes_`."""
        return self._average(X)


@dataclass(eq=False)
class RandomForestRegressor(RandomForest):
    """Averages the trees' predictions. As in scikit-learn, the default is plain bagging."""

    kind = "regressor"
    max_features: float | str | None = None
