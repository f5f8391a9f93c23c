"""k-means: give each point to its nearest centre, move each centre to its points' mean, repeat."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.random import Generator

from . import ArrayLike, Floats, Ints, Seed
from ._support import inputs
from ._support.inputs import as_clusters, as_count, as_features, frozen
from ._support.primitives import squared_distances
from ._support.work import last, with_progress
from .centers import assign, squared_errors, sse, update
from .model import Model


@dataclass(frozen=True, eq=False)
class State:
    """Where k-means stands after a half step."""

    X: Floats = field(repr=False)
    step: Literal["assign", "update"]  # the one just taken
    iteration: int  # updates so far
    labels: Ints
    centers: Floats
    converged: bool = False

    @cached_property
    def sse(self) -> float:
        return sse(self.X, self.labels, self.centers)


def lloyd(
    X: ArrayLike,
    centers: ArrayLike,
    assign: Callable[..., ArrayLike] = assign,
    update: Callable[..., ArrayLike] = update,
    max_iter: int = 300,
) -> Iterator[State]:
    """Assign, update, assign, ... until no point changes its cluster.

    >>> [(state.step, state.sse) for state in lloyd([[0], [2], [9]], centers=[[0], [8]])]
    [('assign', 5.0), ('update', 2.0), ('assign', 2.0)]
    """
    X, K = as_features(X), len(as_features(centers, name="centers"))
    centers, before = frozen(centers, (K, X.shape[1]), "The starting centres"), None
    for iteration in range(max_iter + 1):
        # 1. Give each point to its nearest centre.
        labels = as_clusters(assign(X, centers.copy()), len(X), K).copy()
        converged = before is not None and np.array_equal(labels, before)
        yield State(X, "assign", iteration, labels, centers, converged)
        if converged or iteration == max_iter:
            return
        # 2. Move each centre to the mean of its points.
        means = frozen(update(X, labels, centers.copy()), centers.shape, "The updated centres")
        centers, before = refill_empty(X, labels, means), labels
        yield State(X, "update", iteration + 1, labels, centers)


def refill_empty(X: Floats, labels: Ints, centers: Floats) -> Floats:
    """Move each empty cluster's centre onto the point that is farthest from its own centre."""
    sizes = np.bincount(labels, minlength=len(centers))
    if sizes.all():
        return centers
    errors, moved = squared_errors(X, labels, centers), centers.copy()
    for k in np.flatnonzero(sizes == 0):
        moved[k] = X[errors.argmax()]
        errors[(moved[k] == X).all(axis=1)] = 0  # neither this point nor its copies serve twice
    return frozen(moved, centers.shape, "The centres")


def forgy(X: Floats, K: int, rng: Generator) -> Floats:
    """K different points, drawn at random. They are spread out as the data is."""
    return first_distinct((X[i] for i in rng.permutation(len(X))), K)


def random_partition(X: Floats, K: int, rng: Generator) -> Floats:
    """Deal the points into K random groups, and take their means. All lie near the middle."""
    return update(X, rng.permutation(len(X)) % K, X[:K])


def kmeans_plus_plus(X: Floats, K: int, rng: Generator, tries: int | None = None) -> Floats:
    """Draw each next centre with probability ∝ D(x)², the squared distance to the nearest so far.

    Of `tries` such draws, 2 + ln K by default, keep the one that leaves the lowest SSE.
    """
    chosen = [int(rng.integers(len(X)))]
    D2 = squared_distances(X, X[chosen])[0]
    while len(chosen) < K:
        running = D2.cumsum()
        draws = running.searchsorted((1 - rng.random(tries or 2 + int(math.log(K)))) * running[-1])
        outcomes = squared_distances(X, X[draws])
        best = np.minimum(outcomes, D2, out=outcomes).sum(axis=1).argmin()
        chosen.append(draws[best])
        D2 = outcomes[best].copy()
    return X[chosen]


STARTS = {"forgy": forgy, "random-partition": random_partition, "k-means++": kmeans_plus_plus}


def first_distinct(points: Iterable[Floats], K: int) -> Floats:
    """The first K points that differ from one another."""
    seen: dict[tuple[float, ...], Floats] = {}
    for point in points:
        seen[tuple(point.tolist())] = point
        if len(seen) == K:
            return np.array(list(seen.values()))
    found = "1 distinct point" if len(seen) == 1 else f"{len(seen)} distinct points"
    raise ValueError(f"You asked for {K} clusters, but X has only {found}. Ask for fewer clusters.")


@dataclass(eq=False)
class KMeans(Model):
    """Run k-means from `n_init` starts, and keep the run with the lowest SSE, `inertia_`.

    `init` is "k-means++", "forgy", "random-partition", or an array of centres, which is run once.
    """

    n_clusters: int = 8
    init: str | ArrayLike = "k-means++"
    n_init: int = 10
    max_iter: int = 300
    random_state: Seed = None

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        points, max_iter = as_features(X), as_count(self.max_iter, "max_iter")
        inputs.check_squarable(points)
        ends = (last(lloyd(points, start, max_iter=max_iter)) for start in self._starts(points))
        best = min(ends, key=lambda state: state.sse)
        self.cluster_centers_, self.labels_ = best.centers.copy(), best.labels.copy()
        self.inertia_, self.n_iter_, self.converged_ = best.sse, best.iteration, best.converged
        return self._remember_columns(X)

    def _starts(self, X: Floats) -> Iterator[Floats]:
        K, n_init = as_count(self.n_clusters, "n_clusters"), as_count(self.n_init, "n_init")
        first_distinct(X, K)
        if not isinstance(self.init, str):
            yield frozen(as_features(self.init, name="init"), (K, X.shape[1]), "init")
        elif self.init in STARTS:
            rng = inputs.as_generator(self.random_state)
            for _ in with_progress(range(n_init), "Starts"):
                yield STARTS[self.init](X, K, rng)
        else:
            raise ValueError(f"init must be one of {list(STARTS)} or centres, not {self.init!r}.")

    def predict(self, X: ArrayLike) -> Ints:
        """The number of each row's nearest centre."""
        return assign(self._queries(X), self.cluster_centers_)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """Minus the SSE, so that higher is better."""
        return -sse(X, self.predict(X), self.cluster_centers_)
