"""The loop of expectation maximisation, one half step at a time. Its steps are in gaussians.py."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from . import ArrayLike, Floats, gaussians
from ._support.inputs import as_features, frozen

FLOOR = 1e-8  # the least variance of a component, as a share of each column's own variance
TOL = 1e-12  # EM has converged once an iteration adds less than this to the mean log-likelihood
ROUNDING = 1e-6  # a fall in the mean log-likelihood that is smaller than this is no fall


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
    fell: bool  # whether it has fallen in this run, which it never does with the right steps
    converged: bool = False  # it has stopped rising, and it never fell


def em(
    X: ArrayLike,
    weights: ArrayLike,
    means: ArrayLike,
    covariances: ArrayLike,
    e_step: Callable[..., ArrayLike] = gaussians.e_step,
    m_step: Callable[..., tuple[ArrayLike, ...]] = gaussians.m_step,
    max_iter: int = 500,
    tol: float = TOL,
    variance_floor: float = FLOOR,
) -> Iterator[State]:
    """E, M, E, M, ..., E, until the likelihood stops changing.

    >>> states = em([[0], [4]], weights=[1], means=[[0]], covariances=[[[1]]], max_iter=1)
    >>> [(state.step, state.means.item(), state.covariances.item()) for state in states]
    [('E', 0.0, 1.0), ('M', 2.0, 4.0), ('E', 2.0, 4.0)]
    """
    X = as_features(X).copy(order="F")
    X.setflags(write=False)
    N, K, least = len(X), np.size(weights), variance_floor * spreads(X) ** 2
    mixture = checked((weights, means, covariances), K, least)
    r, log_p = gaussians.posterior(X, *mixture)  # the first E-step
    likelihood, gain, fell = float(log_p.sum()), np.inf, False
    for iteration in range(max_iter + 1):
        if e_step is not gaussians.e_step:  # your own E-step takes the library's place
            r = frozen(e_step(X, *mixture), (N, K), "The responsibilities")
        r.setflags(write=False)
        settled = tol > 0 and -ROUNDING < gain < tol
        yield State("E", iteration, r, *mixture, likelihood, gain, fell, settled and not fell)
        if settled or iteration == max_iter:
            return
        mixture = checked(m_step(X, r), K, least)  # the M-step
        next_r, log_p = gaussians.posterior(X, *mixture)  # the next E-step, early, for log p(x_j)
        gain = (float(log_p.sum()) - likelihood) / N
        likelihood, fell = float(log_p.sum()), fell or gain < -ROUNDING
        yield State("M", iteration + 1, r, *mixture, likelihood, gain, fell)
        r = next_r


def checked(mixture: tuple[ArrayLike, ...], K: int, least: Floats) -> tuple[Floats, Floats, Floats]:
    """Read-only weights, means and covariances, of the right shapes and above the floor."""
    if mixture is None or len(mixture) != 3:
        raise ValueError("The M-step must return three things: weights, means and covariances.")
    weights, d = frozen(mixture[0], (K,), "The weights"), len(least)
    if weights.min() < 0 or abs(weights.sum() - 1) > 0.011:  # 0.33 will do for a third
        raise ValueError(f"The weights must be shares that add up to 1, not {weights.tolist()}.")
    covariances = gaussians.with_floor(frozen(mixture[2], (K, d, d), "The covariances"), least)
    covariances.setflags(write=False)
    weights = frozen(weights / weights.sum(), (K,), "The weights")
    return weights, frozen(mixture[1], (K, d), "The means"), covariances


def spreads(X: Floats) -> Floats:
    """Each column's standard deviation. A constant column has no unit of its own, and gets 1."""
    spread = (X - X[0]).std(axis=0)
    return np.where(spread > 0, spread, 1.0)
