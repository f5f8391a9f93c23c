"""k-means and Gaussian mixtures beside scikit-learn: the same starts and iterations."""

import warnings
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from sklearn import cluster, metrics, mixture
from sklearn.exceptions import ConvergenceWarning

import course_ml as ml

from .row import SHAPES, SIZES, Row, labelled

MORE_SHAPES = {"plane (100,000 x 2)": (100_000, 2), "pixels (100,000 x 3)": (100_000, 3)}
K = 8  # clusters
COMPONENTS = 3

warnings.filterwarnings("ignore", category=ConvergenceWarning)  # iterations are capped on purpose


@cache
def data(size: str) -> tuple[np.ndarray, ...]:
    return labelled(MORE_SHAPES.get(size, size))


def columns(size: str) -> int:
    return {**SHAPES, **MORE_SHAPES, "digits": (899, 64)}[size][1]


def tightness(X: np.ndarray, centers: np.ndarray) -> float:
    """Minus the log of the SSE, so that a slack of 0.01 is one per cent."""
    return -np.log(np.sum(metrics.pairwise_distances_argmin_min(X, centers)[1] ** 2))


def kmeans_rows(size: str) -> Iterator[Row]:
    def from_centers(model: Callable[..., Any], **options: Any) -> Any:
        X = data(size)[0]
        return model(K, init=X[:K], n_init=1, max_iter=30, **options).fit(X)

    def with_restarts(model: Callable[..., Any], **options: Any) -> Any:
        return model(K, n_init=10, max_iter=30, random_state=0, **options).fit(data(size)[0])

    def quality(model: Any) -> float:
        return tightness(data(size)[0], model.cluster_centers_)

    for work, fit, slack in [
        ("k-means fit, given centres", from_centers, 1e-3),
        ("k-means fit, 10 starts", with_restarts, 0.02),
    ]:
        peers = {"scikit-learn": lambda fit=fit: fit(cluster.KMeans, tol=0)}
        yield Row(work, size, lambda fit=fit: fit(ml.KMeans), peers, quality, slack)

    fitted = cache(from_centers)
    yield Row(
        "k-means predict",
        size,
        lambda: fitted(ml.KMeans).predict(data(size)[2]),
        {"scikit-learn": lambda: fitted(cluster.KMeans, tol=0).predict(data(size)[2])},
        lambda labels: np.log(metrics.calinski_harabasz_score(data(size)[2], labels)),
        slack=0.01,
    )


def mixture_rows(size: str) -> Iterator[Row]:
    def fit(model: Callable[..., Any], **options: Any) -> Any:
        unfitted = model(COMPONENTS, n_init=1, max_iter=20, tol=0, random_state=0, **options)
        return unfitted.fit(data(size)[0])

    # Each side draws its own k-means++ start, so the two may reach different local optima.
    yield Row(
        "GMM fit",
        size,
        lambda: fit(ml.GaussianMixture),
        {"scikit-learn": lambda: fit(mixture.GaussianMixture, init_params="k-means++")},
        lambda model: model.score(data(size)[0]) / columns(size),
        slack=0.1,
    )

    @cache
    def twins() -> tuple[Any, Any]:
        """Our mixture, and scikit-learn's with the same parameters."""
        ours, peer = fit(ml.GaussianMixture), mixture.GaussianMixture(COMPONENTS)
        peer.weights_, peer.means_ = ours.weights_, ours.means_
        peer.precisions_cholesky_ = np.linalg.inv(np.linalg.cholesky(ours.covariances_)).mT.copy()
        return ours, peer

    yield Row(
        "GMM predict",
        size,
        lambda: twins()[0].predict(data(size)[2]),
        {"scikit-learn": lambda: twins()[1].predict(data(size)[2])},
        lambda labels: np.mean(labels == twins()[1].predict(data(size)[2])),
    )


def rows() -> Iterator[Row]:
    for size in [*SIZES, *MORE_SHAPES]:
        yield from kmeans_rows(size)
        yield from mixture_rows(size)
