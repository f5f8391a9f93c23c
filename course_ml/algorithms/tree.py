"""Decision trees (CART): ask the most useful yes/no question, then do the same on each side.

order   a node's rows, once for each feature: order[j] lists them, sorted by feature j
nodes   a record for each node. A row goes to node.left if its node.feature is at most
        node.threshold, and otherwise to node.left + 1
values  what each node would predict: its class shares, or its mean target
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from . import ArrayLike, Floats, Ints, Labels, Records, Seed, splits
from ._support.compiling import compiled, compiled_part
from ._support.inputs import as_generator, as_one_row
from ._support.nodes import LEAF, NODE, Nodes
from ._support.primitives import find_leaves, partition
from .impurity import total_entropy
from .model import Model
from .splits import Task, as_task, best_split_among, features_to_try, midpoint


@compiled
def grow(task: Task, all_rows: Ints, features: Ints, nodes: Records, values: Floats) -> int:
    """Split the root, then its children, and so on, level by level. Return the number of nodes."""
    random.seed(task.seed)
    queue = [(all_rows[:, :], 0)]  # each node's `order` and depth. It grows as we go through it
    for i, (order, depth) in enumerate(queue):
        node = nodes[i]
        make_leaf(task, order[0], depth, node, values[i])
        # 1. Stop, and leave it a leaf, if its rows agree or a limit is reached.
        if node.impurity == 0 or depth == task.max_depth or node.count < 2 * task.min_leaf:
            continue
        # 2. Find the question with the most gain. A gain of 0 will do, as at the root of XOR.
        j, cut, gain = best_split_among(task, order, features_to_try(task, order, features))
        if cut > 0:  # or else no question separates its rows
            # 3. Ask it, and send the rows to two new children, which join the queue.
            x = task.columns[j]
            node.threshold = midpoint(x[order[j, cut - 1]], x[order[j, cut]])
            node.feature, node.gain, node.left = j, max(gain, 0.0), len(queue)
            partition(order, j, cut, len(x))
            queue.append((order[:, :cut], depth + 1))
            queue.append((order[:, cut:], depth + 1))
    return len(queue)


@compiled_part
def make_leaf(task: Task, rows: Ints, depth: int, node: Any, value: Floats) -> None:
    """A leaf holds its rows' class shares and entropy, or their mean and average variance."""
    node.feature, node.threshold, node.left = LEAF, np.nan, LEAF
    node.count, node.depth = len(rows), depth
    if task.k > 0:
        counts = splits.class_counts(task.y, rows, task.k)
        node.impurity = total_entropy(counts, len(rows), task.n_log_n) / len(rows)
        for i in range(task.k):
            value[i] = counts[i] / len(rows)
    else:
        origin, mean, node.impurity = splits.moments(task.y, rows)
        value[0] = (origin + mean) * task.unit


def grown_tree(task: Task, order: Ints) -> Nodes:
    """Make room for `grow`: a tree on N rows has fewer than 2N nodes."""
    d, N = order.shape
    nodes, values = np.zeros(2 * N, NODE), np.empty((2 * N, max(task.k, 1)))
    made = grow(task, order, np.arange(d, dtype=np.uint32), nodes, values)
    return Nodes(nodes[:made].copy(), values[:made].copy(), task.unit)


@dataclass(eq=False)
class DecisionTree(Model):
    """Among equally good splits, the first column tried wins, and then the lowest threshold."""

    max_depth: int | None = None
    min_samples_leaf: int = 1
    max_features: float | str | None = None  # if given, each split draws this many at random
    random_state: Seed = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        task, order, classes = as_task(X, y, self.kind == "regressor", self)
        if self.max_features is not None:
            task = task._replace(seed=int(as_generator(self.random_state).integers(2**31)))
        self.tree_, self.classes_ = grown_tree(task, order), classes
        return self._remember_columns(X)

    def node_predictions(self) -> Labels:
        """What each node would predict as a leaf: its most common class, or its mean target."""
        value = self.tree_.value
        return self.classes_[value.argmax(axis=1)] if self.kind == "classifier" else value[:, 0]

    def apply(self, X: ArrayLike) -> Ints:
        """The number of the leaf that each row reaches."""
        return find_leaves(self.tree_.records, self._queries(X)).astype(np.intp)

    def predict(self, X: ArrayLike) -> Labels:
        return self.node_predictions()[self.apply(X)]

    def path(self, x: ArrayLike) -> list[int]:
        """The nodes that one example visits, from the root to its leaf."""
        path = self.apply(as_one_row(x)).tolist()
        parents = np.flatnonzero(~self.tree_.is_leaf)  # split s made the nodes 2s + 1 and 2s + 2
        while path[-1] > 0:
            path.append(int(parents[(path[-1] - 1) // 2]))
        return path[::-1]

    def get_depth(self) -> int:
        return int(self.tree_.depth[-1])

    def get_n_leaves(self) -> int:
        return (len(self.tree_) + 1) // 2

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of all the impurity that the splits removed."""
        nodes, removed = self.tree_, np.zeros(self.n_features_in_)
        np.add.at(removed, nodes.feature, nodes.count * nodes.records["gain"])
        return removed / (removed.sum() or 1)

    def rules(self, feature_names: Sequence[str] | None = None) -> str:
        """The tree as nested ifs."""
        return self.tree_.rules(self.column_names(feature_names), self.node_predictions())

    def column_names(self, given: Sequence[str] | None = None) -> list[str]:
        """The names given, or else the DataFrame's columns, or else x[0], x[1], …"""
        d = self.n_features_in_
        if given is None:
            return self.feature_names_in_ or [f"x[{j}]" for j in range(d)]
        if len(given) != d:
            raise ValueError(f"There are {len(given)} feature names for {d} columns.")
        return [str(name) for name in given]

    def __str__(self) -> str:
        return self.rules() if hasattr(self, "tree_") else repr(self)


class DecisionTreeClassifier(DecisionTree):
    """Splits on information gain. A leaf predicts its most common class, or the first of a tie."""

    kind = "classifier"

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The class shares in each row's leaf, in the order of `classes_`."""
        return self.tree_.value[self.apply(X)]


class DecisionTreeRegressor(DecisionTree):
    """Splits on the weighted average variance of the two sides. A leaf predicts its mean."""

    kind = "regressor"
