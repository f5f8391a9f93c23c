"""Groups of awkward shapes, as k-means sees them and as a Gaussian mixture does."""

import numpy as np

from ..algorithms import Floats, Ints
from ..algorithms.kmeans import KMeans
from ..algorithms.mixture import GaussianMixture
from ..datasets.toy import make_blobs, make_moons
from ..plots.clusters import draw_clusters, planes_figure
from ..plots.mixture import draw_mixture
from ..plots.style import draw_classes
from . import Explorer, Stop, choice


def match(labels: Ints, groups: Ints) -> tuple[Ints, float]:
    """The cluster that stands for each of two groups, and the share of points that agree."""
    share = float(np.mean(labels == groups))
    return (np.array([0, 1]), share) if share >= 0.5 else (np.array([1, 0]), 1 - share)


def explore_shapes(with_mixture: bool = False) -> Explorer:
    """Pick a shape, and see k-means beside the true groups, or beside a Gaussian mixture."""
    lines, line = make_blobs(240, [[0, -0.9], [0, 0.9]], 0.25)
    moons, moon = make_moons(240, noise=0.07)
    shapes: dict[str, tuple[Floats, Ints]] = {
        "round and alike": make_blobs(240, [[-2, -0.6], [2, 0.6]], 0.8),
        "long and thin": (lines @ [[7.0, 2.5], [0, 1]], line),
        "tight beside wide": make_blobs(240, [[-2.0, 0], [0.8, 0]], [0.25, 1.3]),
        "two moons": (3 * (moons - [0.5, 0.25]), moon),
    }
    beside = "A Gaussian mixture" if with_mixture else "The groups as they were made"
    figure, (left, right) = planes_figure(np.array([[-5, -3.3], [5, 3.8]]), ["k-means", beside])
    left.set_aspect("equal")
    right.set_aspect("equal")
    mixtures = {}
    if with_mixture:  # fitted now, because that is too slow for a frame
        for shape, (X, _) in shapes.items():
            mixtures[shape] = GaussianMixture(2, tol=1e-6, random_state=0).fit(X)

    def draw(shape: str) -> str:
        """Two groups of points, clustered by k-means, beside the true groups or a mixture. k-means
        cuts along a straight line, and so finds only round groups of similar size."""
        X, groups = shapes[shape]
        hard = KMeans(2, random_state=0).fit(X)
        order, share = match(hard.labels_, groups)
        draw_clusters(left, X, order[hard.labels_], hard.cluster_centers_[order])
        caption = f"Points put with their own group: {share:.0%} by k-means"
        if not with_mixture:
            draw_classes(right, X, groups, range(2), size=4.5)
            return caption
        soft = mixtures[shape]
        order, share = match(soft.predict(X), groups)
        r = soft.predict_proba(X)[:, order]
        draw_mixture(right, X, r, soft.means_[order], soft.covariances_[order])
        return f"{caption}, {share:.0%} by the mixture"

    mended = " The mixture does not." if with_mixture else ""
    tour = [
        Stop("Round groups of one size are easy."),
        Stop(f"k-means cuts long groups across.{mended}", shape="long and thin"),
        Stop(f"k-means gives part of a wide group away.{mended}", shape="tight beside wide"),
        Stop("A moon is not round, and not an ellipse either.", shape="two moons"),
    ]
    title = "k-means beside a mixture" if with_mixture else "Shapes that fool k-means"
    return Explorer(title, figure, draw, {"shape": choice("Groups", list(shapes))}, tour)
