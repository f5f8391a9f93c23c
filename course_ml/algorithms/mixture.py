"""A mixture of Gaussians: run EM from several starts, and keep the best run.

Z       the points, standardised, so that no column's origin or unit matters
scale   how far apart the ordinary values of each column of Z lie
"""

from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from . import ArrayLike, Floats, Ints, Seed
from ._support.inputs import as_count, as_features, as_generator, check_squarable, in_range
from ._support.work import last, with_progress
from .centers import assign
from .em import FLOOR, TOL, State, em, spreads
from .gaussians import e_step, log_likelihood, m_step, posterior
from .kmeans import first_distinct, kmeans_plus_plus
from .model import Model

ROUGH = 1e-5  # a `tol` that is enough to compare starts, so only the best one is run to the end


def start(Z: Floats, K: int, scale: Floats, rng: Generator) -> tuple[Floats, Floats, Floats]:
    """A first mixture. k-means++ picks K centres, and each point belongs wholly to its nearest."""
    scaled = Z / scale
    labels = assign(scaled, kmeans_plus_plus(scaled, K, rng))
    responsibilities = np.eye(K)[labels]
    return m_step(Z, responsibilities)


def blurred_likelihood(Z: Floats, end: State, scale: Floats) -> float:
    """The log-likelihood with each component a little wider, which takes away a collapse's lead."""
    return log_likelihood(Z, end.weights, end.means, end.covariances + np.diag(scale / 10) ** 2)


def local_scale(Z: Floats) -> Floats:
    """The median gap between deciles, which neither outliers nor gaps between clusters inflate."""
    deciles = np.quantile(Z[:: 1 + len(Z) // 1000], np.linspace(0, 1, 11), axis=0, method="lower")
    gap = np.median(np.diff(deciles, axis=0), axis=0)
    return np.where(gap > 1e-9, gap, 4.0)  # with few different values, take 4 standard deviations


def lowered(floor: float, scale: Floats) -> float:
    """Far outliers inflate a column's variance, and the floor with it. So a standard deviation
    counts as 100 gaps at most. But the floor falls 100,000-fold at most, to stay above rounding.
    """
    return floor * float(np.clip((100 * scale.min()) ** 2, 1e-5, 1))


@dataclass(eq=False)
class GaussianMixture(Model):
    """`variance_floor` is the least variance of a component, as a share of each column's."""

    n_components: int = 1
    n_init: int = 10
    max_iter: int = 500
    tol: float = TOL
    random_state: Seed = None
    variance_floor: float = FLOOR

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        points, rng = as_features(X), as_generator(self.random_state)
        for column in points.T:
            check_squarable(column)
        K, n_init = as_count(self.n_components, "n_components"), as_count(self.n_init, "n_init")
        max_iter, tol = as_count(self.max_iter, "max_iter"), in_range(self.tol, "tol", 0)
        origin, unit = points[0], spreads(points)
        Z = (points - origin) / unit
        first_distinct(Z, K)  # or refuse
        scale = local_scale(Z)
        floor = lowered(in_range(self.variance_floor, "variance_floor", 0, 1e100), scale)
        run = partial(em, Z, max_iter=max_iter, variance_floor=floor)
        # 1. Run EM roughly from each start.
        ends = []
        for _ in with_progress(range(n_init if K > 1 else 1), "Starts"):
            ends.append(last(run(*start(Z, K, scale, rng), tol=max(tol, ROUGH))))
        # 2. Choose the best run, and take it to the end.
        best = max(ends, key=lambda end: blurred_likelihood(Z, end, scale))
        spare = max_iter - best.iteration
        end = last(run(best.weights, best.means, best.covariances, max_iter=spare, tol=tol))
        order = np.argsort(-end.weights, kind="stable")
        self.weights_, self.means_ = end.weights[order], origin + end.means[order] * unit
        self.covariances_ = end.covariances[order] * np.outer(unit, unit)
        self.n_iter_, self.converged_ = best.iteration + end.iteration, end.converged
        return self._remember_columns(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each component's responsibility for each row."""
        return e_step(self._queries(X), self.weights_, self.means_, self.covariances_)

    def predict(self, X: ArrayLike) -> Ints:
        """The number of each row's most responsible component."""
        return self.predict_proba(X).argmax(axis=1)

    def score_samples(self, X: ArrayLike) -> Floats:
        """log p(x) for each row."""
        return posterior(self._queries(X), self.weights_, self.means_, self.covariances_)[1]

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """The mean log-likelihood of a row."""
        return float(self.score_samples(X).mean())
