"""A mixture of Gaussians, fitted by expectation maximisation. Its equations are in gaussians.py."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from .gaussians import e_step, m_step, posterior, with_floor
from .guards import as_amount, check_squarable, frozen
from .inputs import Floats, Ints, as_count, as_features
from .kmeans import KMeans
from .model import Model
from .work import with_progress

EStep = Callable[[Floats, Floats, Floats, Floats], ArrayLike]
MStep = Callable[[Floats, Floats], tuple[ArrayLike, ArrayLike, ArrayLike]]

FLOOR = 1e-8  # the least variance of a component, as a share of each column's own variance
TOL = 1e-12  # EM has converged once an iteration adds less than this to the mean log-likelihood
ROUGH_TOL = 1e-5  # enough to compare starts, so only the best one is run to the end


@dataclass(frozen=True, eq=False)
class State:
    """Where EM stands after a half step."""

    step: Literal["E", "M"]  # the one just taken
    iteration: int  # M-steps so far
    responsibilities: Floats
    weights: Floats
    means: Floats
    covariances: Floats
    log_likelihood: float  # of all the points together; an E-step leaves it as it is
    gain: float  # what the last M-step added to it, for each point


def em(
    X: ArrayLike,
    weights: ArrayLike,
    means: ArrayLike,
    covariances: ArrayLike,
    e_step: EStep = e_step,
    m_step: MStep = m_step,
    max_iter: int = 500,
    tol: float = TOL,
    variance_floor: float = FLOOR,
) -> Iterator[State]:
    """E, M, E, M, ..., E, until the likelihood stops rising.

    >>> states = em([[0], [4]], weights=[1], means=[[0]], covariances=[[[1]]], max_iter=1)
    >>> [(state.step, state.means.item(), state.covariances.item()) for state in states]
    [('E', 0.0, 1.0), ('M', 2.0, 4.0), ('E', 2.0, 4.0)]
    """
    X = as_features(X).copy(order="F")
    X.setflags(write=False)
    N, K, least = len(X), np.size(weights), variance_floor * spreads(X) ** 2
    mixture = checked((weights, means, covariances), K, least)
    r, log_p = posterior(X, *mixture)
    total, gain = float(log_p.sum()), np.inf
    for iteration in range(max_iter + 1):
        if e_step is not LIBRARY_E_STEP:  # whose result came with the likelihood
            r = frozen(e_step(X, *mixture), (N, K), "The responsibilities")
        r.setflags(write=False)
        yield State("E", iteration, r, *mixture, total, gain)
        if gain < tol or iteration == max_iter:
            return
        mixture = checked(m_step(X, r), K, least)
        next_r, log_p = posterior(X, *mixture)
        before, total = total, float(log_p.sum())
        gain = max(0.0, total - before) / N
        yield State("M", iteration + 1, r, *mixture, total, gain)
        r = next_r


LIBRARY_E_STEP = e_step


def checked(
    mixture: tuple[ArrayLike, ArrayLike, ArrayLike], K: int, least: Floats
) -> tuple[Floats, Floats, Floats]:
    """Read-only weights, means and covariances, of the right shapes and above the floor."""
    if mixture is None or len(mixture) != 3:
        raise ValueError("The M-step must return three things: weights, means and covariances.")
    d = len(least)
    covariances = with_floor(frozen(mixture[2], (K, d, d), "The covariances"), least)
    covariances.setflags(write=False)
    weights, means = (
        frozen(mixture[0], (K,), "The weights"),
        frozen(mixture[1], (K, d), "The means"),
    )
    return weights, means, covariances


def spreads(X: Floats) -> Floats:
    """Each column's standard deviation. A constant column has no unit of its own, and gets 1."""
    spread = (X - X[0]).std(axis=0)
    return np.where(spread > 0, spread, 1.0)


def run_until(run: Iterator[State], tol: float) -> tuple[State, Iterator[State]]:
    """The first state that gained less than tol, or else the last, and the rest of the run."""
    for state in with_progress(run, "Half steps"):
        if state.gain < tol:
            break
    return state, run


@dataclass(eq=False)
class GaussianMixture(Model):
    """Run EM from `n_init` k-means clusterings, and keep the most likely mixture.

    >>> model = GaussianMixture(2, random_state=0).fit([[0], [2], [100], [104]])
    >>> sorted(model.means_.round(6).tolist()), sorted(model.covariances_.round(6).tolist())
    ([[1.0], [102.0]], [[[1.0]], [[4.0]]])
    """

    n_components: int = 1
    n_init: int = 10
    max_iter: int = 500
    tol: float = TOL
    random_state: int | np.random.Generator | None = None
    variance_floor: float = FLOOR

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        points = as_features(X)
        check_squarable(points)
        origin, unit = points[0], spreads(points)
        trials = (run_until(run, ROUGH_TOL) for run in self._runs((points - origin) / unit))
        leader, rest = max(trials, key=lambda trial: trial[0].log_likelihood)
        best = deque(with_progress(chain([leader], rest), "Half steps"), maxlen=1).pop()
        self.weights_ = best.weights.copy()
        self.means_ = origin + best.means * unit
        self.covariances_ = best.covariances * np.outer(unit, unit)
        self.n_iter_, self.converged_ = best.iteration, best.gain < self.tol
        self._remember_columns(X)
        return self

    def _runs(self, X: Floats) -> Iterator[Iterator[State]]:
        K, n_init = as_count(self.n_components, "n_components"), as_count(self.n_init, "n_init")
        max_iter = as_count(self.max_iter, "max_iter")
        tol = as_amount(self.tol, "tol", zero_allowed=True)
        floor = as_amount(self.variance_floor, "variance_floor", zero_allowed=True)
        rng = np.random.default_rng(self.random_state)
        for _ in with_progress(range(n_init), "Starts", n_init):
            labels = KMeans(K, n_init=1, max_iter=20, random_state=rng).fit(X).labels_
            start = m_step(X, np.eye(K)[labels])
            yield em(X, *start, max_iter=max_iter, tol=tol, variance_floor=floor)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each component's responsibility for each row."""
        return e_step(self._queries(X), self.weights_, self.means_, self.covariances_)

    def predict(self, X: ArrayLike) -> Ints:
        """The number of each row's most responsible component."""
        return self.predict_proba(X).argmax(axis=1)

    def score_samples(self, X: ArrayLike) -> Floats:
        """log p(x) for each row."""
        return posterior(self._queries(X), self.weights_, self.means_, self.covariances_)[1]

    def score(self, X: ArrayLike, y: None = None) -> float:
        """The mean log-likelihood of a row."""
        return float(self.score_samples(X).mean())
