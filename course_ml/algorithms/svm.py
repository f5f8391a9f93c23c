"""The support vector machine: one widest margin for each pair of classes, and then a vote."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Self

import numpy as np

from . import ArrayLike, Floats, Labels
from ._support.inputs import as_features, check_squarable, encode, in_range
from ._support.work import blocks, with_progress
from .kernels import Kernel, kernel_sums, linear_kernel, rbf_kernel
from .model import Model
from .smo import smo


@dataclass(eq=False)
class SVC(Model):
    """A larger C makes slack cost more. A larger gamma lets the boundary bend more."""

    kind = "classifier"
    C: float = 1.0
    kernel: str = "rbf"
    gamma: float | str = "scale"  # 1 / Σ_i Var(column i), so that γ ‖a − b‖² averages 2

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points, C = as_features(X), in_range(self.C, "C", 1e-100, 1e100)
        check_squarable(points)
        classes, codes = encode(y, len(points))
        k = len(classes)
        if k > 1000:  # which is half a million pairs
            raise ValueError(f"y has {k} classes, but the limit is 1000. Do you need a regressor?")
        kernel, origin = self._choose_kernel(points), points[0] + (points - points[0]).mean(axis=0)
        members = [np.flatnonzero(codes == c) for c in range(k)]
        alpha, b = np.zeros((len(points), k)), np.zeros((k, k))  # a column for each opposing class
        for one, other in with_progress(combinations(range(k), 2), "Pairs", k * (k - 1) // 2):
            rows = np.concatenate([members[one], members[other]])
            sign = np.where(codes[rows] == one, 1.0, -1.0)
            beta, b[one, other] = smo(points[rows] - origin, sign, C, kernel)
            alpha[rows, np.where(sign > 0, other, one)] = np.abs(beta)
        support = [rows[alpha[rows].any(axis=1)] for rows in members]
        self.classes_, self.support_ = classes, np.concatenate(support)
        self.support_vectors_ = points[self.support_]
        self._kernel, self._origin, self._b = kernel, origin, b
        self._support = [(points[rows] - origin, alpha[rows]) for rows in support]
        return self._remember_columns(X)

    def _choose_kernel(self, X: Floats) -> Kernel:
        if self.kernel not in ("rbf", "linear"):
            raise ValueError(f'kernel must be "rbf" or "linear", not {self.kernel!r}.')
        gamma = 1 / ((X - X[0]).var(axis=0).sum() or 1) if self.gamma == "scale" else self.gamma
        self.gamma_ = in_range(gamma, "gamma", 1e-300, 1e300)
        return linear_kernel if self.kernel == "linear" else partial(rbf_kernel, gamma=self.gamma_)

    def decision_function(self, X: ArrayLike) -> Floats:
        """With two classes, f(x): 0 on the boundary, ±1 on the margins, positive for classes_[1].

        With more, a column for each class: its votes, plus a fraction of its total f to break ties.
        """
        Q, k, scores = self._queries(X) - self._origin, len(self.classes_), []
        for rows in with_progress(blocks(len(Q), max(1, min(4096, 2**19 // k**2))), "Predicting"):
            sums = np.array([kernel_sums(self._kernel, Q[rows], *own) for own in self._support])
            f = sums - sums.T + (self._b - self._b.T)[:, None]  # f[one, row, other] > 0: `one` wins
            votes, total = (f > 0).sum(axis=2), f.sum(axis=2)
            scores.append(f[1, :, 0] if k == 2 else (votes + total / (3 * (np.abs(total) + 1))).T)
        return np.concatenate(scores)

    def predict(self, X: ArrayLike) -> Labels:
        """The class that wins the most pairs."""
        scores = self.decision_function(X)
        winners = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_[winners]

    @property
    def coef_(self) -> Floats:
        """w = Σ_j α_j y_j x_j in f(x) = w · x + b, as one row."""
        if len(getattr(self, "classes_", [])) != 2 or self._kernel is not linear_kernel:
            raise AttributeError("coef_ and intercept_ need a linear SVC, fitted on two classes.")
        (negatives, alpha_negative), (positives, alpha_positive) = self._support
        return (alpha_positive[:, 0] @ positives - alpha_negative[:, 1] @ negatives)[None]

    @property
    def intercept_(self) -> Floats:
        """b in f(x) = w · x + b, as an array of one."""
        return -(self.coef_ @ self._origin) - self._b[0, 1]
