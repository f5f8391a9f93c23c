"""A mixture of Gaussians: start EM from several k-means clusterings, and keep the best run.

The equations are in gaussians.py, and the loop is in em.py.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from . import ArrayLike, Floats, Ints, Seed
from ._support.inputs import as_count, as_features, as_generator, check_squarable, in_range
from ._support.work import last, with_progress
from .em import FLOOR, TOL, State, em, spreads
from .gaussians import e_step, log_likelihood, m_step, posterior
from .kmeans import KMeans
from .model import Model

ROUGH = 1e-5  # a `tol` that is enough to compare starts, so only the best one is run to the end


def local_scale(X: Floats) -> Floats:
    """Each column's median gap between deciles. Outliers and gaps between clusters hardly count."""
    deciles = np.sort(X[:: 1 + len(X) // 1000], axis=0)
    gaps = np.diff(deciles[np.arange(11) * (len(deciles) - 1) // 10], axis=0)
    median = np.sort(gaps, axis=0)[4]
    return np.where(median > 1e-9, median, 4.0)  # a column of few values gets its whole width


def blurred_likelihood(X: Floats, end: State, scale: Floats) -> float:
    """The log-likelihood with each component widened by a tenth of each column's scale."""
    return log_likelihood(X, end.weights, end.means, end.covariances + np.diag(scale / 10) ** 2)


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
        Z = (points - origin) / unit  # so that no column's origin or unit matters
        scale = local_scale(Z)
        floor = in_range(self.variance_floor, "variance_floor", 0, 1e100)
        floor *= np.clip(100 * scale.min(), 0.003, 1) ** 2  # far outliers inflate a variance
        ends = []
        for start in with_progress(range(n_init if K > 1 else 1), "Starts"):
            # 1. Start from k-means. After the first time, it sees the columns stretched at random.
            stretch = rng.lognormal(size=len(scale)) / scale if start > 0 else 1
            labels = KMeans(K, n_init=1, max_iter=20, random_state=rng).fit(Z * stretch).labels_
            # 2. Run EM from those clusters, roughly.
            mixture = m_step(Z, np.eye(K)[labels])
            ends.append(last(em(Z, *mixture, max_iter=max_iter, tol=ROUGH, variance_floor=floor)))
        # 3. Finish the best run. They are compared blurred, so that a collapse cannot win.
        best = max(ends, key=lambda end: blurred_likelihood(Z, end, scale))
        mixture, spare = (best.weights, best.means, best.covariances), max_iter - best.iteration
        end = last(em(Z, *mixture, max_iter=spare, tol=tol, variance_floor=floor))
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
