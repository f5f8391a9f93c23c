"""Pictures of clusters. Code numbers them from 0, and pictures from 1."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from ..algorithms import Floats, Ints
from . import style
from .marks import draw_star
from .picture import Picture
from .style import GREY, INK, PALE, class_legend, draw_classes, new_figure

FEATURES = ("feature 1", "feature 2")


def prepare_plane(ax: Axes, X: Floats, names: Sequence[str] = FEATURES, title: str = "") -> None:
    """Fixed limits around the points X, and the names of their two features."""
    style.fit_limits(ax, X)
    style.label_axes(ax, names[0], names[1], title)


def planes_figure(
    X: Floats, titles: Sequence[str], height: float = 3.6, names: Sequence[str] = FEATURES
) -> tuple[Figure, list[Axes]]:
    """A plane around the points X for each title. They share the first one's vertical axis."""
    figure, axes = new_figure(len(titles), height)
    for ax, title in zip(axes, titles):
        prepare_plane(ax, X, names, title)
        ax.yaxis.set_visible(ax is axes[0])
    return figure, axes


def board_figure(X: Floats, titles: Sequence[str], height: float) -> tuple[Figure, list[Axes]]:
    """Roomy planes, true to scale, for the few points of a worked example."""
    figure, axes = planes_figure(np.array([X.min(axis=0) - 1, X.max(axis=0) + 1]), titles, height)
    for ax in axes:
        ax.set_aspect("equal")
        ax.locator_params(integer=True, nbins=12)
        name_points(ax, X)
    return figure, axes


def name_points(ax: Axes, X: Floats) -> None:
    """Call the points A, B, C and so on, in letters that no line runs through."""
    halo = [withStroke(linewidth=3, foreground="w")]
    for name, point in zip(ascii_uppercase, X):
        offset = (5, 6) if point[1] > X[:, 1].mean() else (5, -14)  # away from the middle
        ax.annotate(name, point, offset, textcoords="offset points", path_effects=halo, zorder=5)


def numbered(noun: str, K: int) -> list[str]:
    return [f"{noun} {k + 1}" for k in range(K)]


def draw_centers(ax: Axes, centers: Floats) -> None:
    """Each centre as its cluster's shape, large and with a dark edge."""
    for k, center in enumerate(centers):
        ax.plot(*center, style.marker(k), color=style.colour(k), ms=11, mec=INK, mew=1.6, zorder=4)


def draw_clusters(ax: Axes, X: Floats, labels: Ints, centers: Floats, size: float = 4.5) -> None:
    draw_classes(ax, X, labels, range(len(centers)), size)
    draw_centers(ax, centers)


def draw_handles(ax: Axes, points: Floats) -> None:
    """Crosses on the starting centres or means."""
    ax.plot(*points.T, "x", color=INK, ms=14, mew=1.5, zorder=5)


def draw_progress(ax: Axes, x: ArrayLike, y: ArrayLike, now: int) -> None:
    """A curve, dark as far as its point number `now`. A point off the chart is an arrowhead."""
    x, y = np.asarray(x), np.asarray(y)
    ax.plot(x, y, color=PALE, lw=2)
    ax.plot(x[: now + 1], y[: now + 1], color=INK, lw=2)
    shown = np.clip(y[now], *ax.get_ylim())
    arrowhead = "v" if y[now] < shown else "^"
    ax.plot(x[now], shown, "o" if shown == y[now] else arrowhead, color=INK, ms=8, clip_on=False)


def draw_digits(ax: Axes, rows: ArrayLike) -> None:
    """Rows of pictures, each of 64 pixels. Picture j of row i has its middle at (j, i)."""
    height, width, _ = np.shape(rows)
    pictures = np.pad(np.reshape(rows, (height, width, 8, 8)), [(0, 0), (0, 0), (1, 1), (1, 1)])
    sheet = np.vstack([np.hstack(row) for row in pictures])
    ax.imshow(sheet, cmap="Greys", extent=(-0.5, width - 0.5, height - 0.5, -0.5))


def show_points(
    X: Floats,
    names: Sequence[str],
    alt: str,
    labels: Ints | None = None,
    star: Floats | None = None,
) -> Picture:
    """Points in the plane: all grey, or marked by their cluster. `star` marks one more."""
    figure, (ax,) = planes_figure(X, [""], names=names)
    if star is not None:
        draw_star(ax, star)
    if labels is None:
        ax.plot(*X.T, "o", color=GREY, ms=4.5, mec="w", mew=0.4)
    else:
        draw_classes(ax, X, labels, range(labels.max() + 1))
        class_legend(ax, numbered("cluster", labels.max() + 1), "above")
    return Picture(figure, alt)


def show_digits(rows: Sequence[Floats], captions: Sequence[str], alt: str) -> Picture:
    """Strips of 8 by 8 pictures, one under another, with a caption beside the first few."""
    figure, (ax,) = new_figure(height=0.2 + 0.5 * len(rows))
    draw_digits(ax, rows)
    for i, caption in enumerate(captions):
        ax.text(-0.7, i, caption, ha="right", va="center", fontsize=9)
    ax.set_xlim(left=-2.1)
    ax.set_axis_off()
    return Picture(figure, alt)
