"""What every model shares: its settings, the check before a prediction, and the score after it."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from . import ArrayLike, Floats, Labels
from ._support.inputs import as_features, as_labels, as_targets, column_names


def r_squared(y: Floats, predicted: Floats) -> float:
    """R² = 1 − Σ (y − ŷ)² / Σ (y − ȳ)². It is 1 for a perfect fit and 0 for always saying ȳ.

    >>> r_squared(np.array([0.0, 2.0]), np.array([0.0, 1.0]))
    0.5
    """
    unit = np.ptp(y)  # in which no square overflows or vanishes
    if unit == 0:
        return float(np.all(predicted == y))
    return float(1 - np.sum(((y - predicted) / unit) ** 2) / np.sum(((y - y.mean()) / unit) ** 2))


class NotFitted(ValueError, AttributeError):
    """Also an AttributeError, so that `hasattr` works on what `fit` has yet to learn."""


@dataclass(eq=False)
class Model:
    """A model is a dataclass of settings. `fit` adds what it learns, under names ending in `_`."""

    kind = "clusterer"  # or "classifier" or "regressor"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        """Change some settings. Call `fit` again afterwards."""
        if unknown := sorted(settings.keys() - self.get_params()):
            raise ValueError(f"The settings are {list(self.get_params())}, and not {unknown}.")
        vars(self).update(settings)
        return self

    def __sklearn_tags__(self) -> Any:
        """What kind of model this is. Only scikit-learn asks, so it is there to be imported."""
        from sklearn.utils import Tags, TargetTags

        return Tags(self.kind, TargetTags(required=self.kind != "clusterer"))

    def _remember_columns(self, X: ArrayLike) -> Self:
        """Call this last in `fit`, with the user's own X: it marks the model as fitted."""
        self.n_features_in_, self.feature_names_in_ = np.shape(X)[1], column_names(X)
        return self

    def __getattr__(self, name: str) -> Any:
        """Explain a missing attribute, if it is one that `fit` would have added."""
        if name.endswith("_") and not name.endswith("__") and "n_features_in_" not in vars(self):
            raise NotFitted(f"This {type(self).__name__} is not fitted yet: call fit first.")
        return object.__getattribute__(self, name)

    def _queries(self, X: ArrayLike) -> Floats:
        """The rows to predict, which must have the columns that `fit` saw."""
        column_names(X, self.feature_names_in_)
        return as_features(X, self.n_features_in_)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """A regressor's R², or a classifier's accuracy: the share of rows that it gets right."""
        return self._compare(y, self.predict(X))

    def _compare(self, y: ArrayLike, predicted: Labels) -> float:
        if self.kind == "regressor":
            return r_squared(as_targets(y, len(predicted)), predicted)
        return float(np.mean(predicted == as_labels(y, len(predicted))))
