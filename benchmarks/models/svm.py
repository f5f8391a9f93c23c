"""The SVM beside scikit-learn's libsvm, with the same C, gamma and tolerance."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from sklearn import svm

import course_ml as ml

from .row import SIZES, Row, labelled

# Both sides take time in proportion to N² or more, and libsvm needs minutes for the large size.
SMALLER = {"12,000 x 20": (12_000, 20)}


@cache
def data(size: str) -> tuple[np.ndarray, ...]:
    return labelled(SMALLER.get(size, size))


def svm_rows(size: str, kernel: str) -> Iterator[Row]:
    def fit(model: Callable[..., Any]) -> Any:
        X, y, _, _ = data(size)
        return model(kernel=kernel, gamma=1 / X.var(axis=0).sum()).fit(X, y)

    def accuracy(predicted: np.ndarray) -> float:
        return np.mean(predicted == data(size)[3])

    yield Row(
        f"SVM fit, {kernel}",
        size,
        lambda: fit(ml.SVC),
        {"scikit-learn": lambda: fit(svm.SVC)},
        lambda model: accuracy(model.predict(data(size)[2])),
        slack=0.01,  # tied votes are broken differently
    )
    fitted = cache(fit)
    yield Row(
        f"SVM predict, {kernel}",
        size,
        lambda: fitted(ml.SVC).predict(data(size)[2]),
        {"scikit-learn": lambda: fitted(svm.SVC).predict(data(size)[2])},
        accuracy,
        slack=0.01,
    )


def rows() -> Iterator[Row]:
    for size in [*(size for size in SIZES if size != "large"), *SMALLER]:
        for kernel in ["rbf", "linear"]:
            yield from svm_rows(size, kernel)
