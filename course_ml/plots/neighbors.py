"""Pictures of nearest neighbours, and their arithmetic written out."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from ..algorithms import Floats, Labels
from ..algorithms.distances import minkowski
from ..algorithms.neighbors import vote
from .marks import draw_lines, draw_rings, draw_star
from .picture import Picture
from .style import INK, RED, class_legend, draw_classes, label_axes, new_figure


def bills_figure(X: Floats, y: Labels | None = None) -> tuple[Figure, Axes]:
    """Penguins by their bills, and by species if y is given. One scale keeps circles round."""
    figure, (ax,) = new_figure(height=4 if y is not None else 3.6, wide=True)
    label_axes(ax, "bill length (mm)", "bill depth (mm)")
    ax.set(xlim=(31, 61), ylim=(12, 23), aspect="equal")
    if y is not None:
        draw_classes(ax, X, y, np.unique(y).tolist())
        class_legend(ax, np.unique(y).tolist(), "above")
    return figure, ax


def draw_query(ax: Axes, query: Floats, neighbors: Floats) -> None:
    """A star at the query, with a line to each neighbour and a ring around it."""
    draw_lines(ax, [(query, neighbor) for neighbor in neighbors], color=INK, lw=0.7)
    draw_rings(ax, neighbors, size=8)
    draw_star(ax, query, size=14)


def draw_circle(ax: Axes, center: Floats, radius: float, ls: str = "-") -> None:
    if np.isfinite(radius):
        ax.add_artist(Circle(tuple(center), radius, fill=False, ec=RED, lw=1.5, ls=ls, zorder=3))


def show_new_penguin(X: Floats, y: Labels, query: Floats) -> Picture:
    figure, ax = bills_figure(X, y)
    draw_star(ax, query)
    return Picture(
        figure,
        "Three species of penguin form three groups by bill length and depth. The new penguin, "
        "a star, lies where the groups meet.",
    )


def write_out_distances(X: Floats, y: Labels, query: Floats) -> str:
    """Each example's Euclidean distance from the query, nearest first."""
    lines = []
    for distance, x, label in sorted(zip(minkowski(X, query), X.tolist(), y)):
        terms = " + ".join(f"{gap:.1f}²" for gap in np.abs(x - query))
        lines.append(f"{label:<9} at {x}:  √({terms}) = √{distance**2:.2f} = {distance:.3f}")
    return "\n".join(lines)


def write_out_vote(labels: ArrayLike) -> str:
    """The count of the neighbours' labels, which are given nearest first.

    >>> write_out_vote(["b", "a", "a"])
    '2 a, 1 b → a'
    """
    counts = Counter(np.asarray(labels).tolist()).most_common()
    tally = ", ".join(f"{n} {label}" for label, n in counts)
    if len(counts) > 1 and counts[0][1] == counts[1][1]:
        return f"{tally} → {vote(labels)} (a tie, so the nearer one wins)"
    return f"{tally} → {vote(labels)}"
