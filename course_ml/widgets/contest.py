"""A fair contest between models on any table, whether its target is a class or a number."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

import course_ml as ml

from ..algorithms import Floats, Labels

FEWEST_ROWS, MOST_CLASSES = 12, 100


def is_quantity(y: Labels | None) -> bool:
    """A guess: numbers are a quantity, unless they are a few whole numbers that keep repeating.

    >>> is_quantity(np.array([3, 8, 20, 8])), is_quantity(np.array([0, 1, 1, 0]))
    (True, False)
    """
    if y is None or y.dtype.kind not in "if":
        return False
    return y.dtype.kind == "f" or len(np.unique(y)) > min(10, len(y) / 2)


def usable_rows(table: ml.Table, numeric: bool, most: int) -> tuple[Floats, Labels]:
    """X and y, or a random sample of `most` rows, once the target is known to be learnable."""
    y, name = table.y, table.target_name
    if y is None:
        raise ValueError("The table has no target. Name the column to predict.")
    if len(y) < FEWEST_ROWS:
        raise ValueError(f"To train and to test takes {FEWEST_ROWS} usable rows, not {len(y)}.")
    kinds = len(set(y.tolist()))
    if kinds == 1:
        raise ValueError(f"{name!r} is the same in every row. Choose another target.")
    if numeric and y.dtype.kind not in "if":
        raise ValueError(f"{name!r} holds text, such as {y[0]!r}, so it cannot be a quantity.")
    if not numeric and kinds > min(MOST_CLASSES, len(y) / 2):
        instead = "Treat it as a quantity" if y.dtype.kind in "if" else "Choose another target"
        raise ValueError(
            f"{name!r} has {kinds:,} different values in {len(y):,} rows, which is too many "
            f"classes to learn. {instead}."
        )
    rows = np.sort(np.random.default_rng(0).permutation(len(y))[:most])
    return table.X[rows], y[rows]


@dataclass
class Scaled:
    """A model that standardises its features, by the rows that it is fitted on and no others."""

    model: Any

    def fit(self, X: Floats, y: Labels | None = None) -> Self:
        self.mean_ = np.mean(X, axis=0)
        varies = np.ptp(X, axis=0) > 0  # a constant column has no spread to divide by
        self.spread_ = np.where(varies, np.std(X, axis=0), 1)
        self.model.fit(self.transform(X), y)
        return self

    def transform(self, X: Floats) -> Floats:
        return (X - self.mean_) / self.spread_

    def predict(self, X: Floats) -> Labels:
        return self.model.predict(self.transform(X))

    def score(self, X: Floats, y: Labels) -> float:
        return self.model.score(self.transform(X), y)


def entrants(numeric: bool) -> dict[str, Any]:
    """The course's models by name, roughly from the easiest to explain to the hardest."""
    Tree = ml.DecisionTreeRegressor if numeric else ml.DecisionTreeClassifier
    Neighbors = ml.KNeighborsRegressor if numeric else ml.KNeighborsClassifier
    Forest = ml.RandomForestRegressor if numeric else ml.RandomForestClassifier
    models = {
        "baseline": Tree(max_depth=0),  # it asks no question
        "small tree": Tree(max_depth=3),
        "full tree": Tree(),
        "5-NN": Scaled(Neighbors(n_neighbors=5)),
        "forest": Forest(random_state=0),
    }
    return models if numeric else models | {"SVM": Scaled(ml.SVC())}
