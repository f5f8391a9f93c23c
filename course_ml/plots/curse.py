"""Pictures of the curse of dimensionality."""

import numpy as np
from matplotlib.patches import Circle

from ..algorithms import Floats
from ..algorithms.dimensionality import neighborhood_side
from ..algorithms.neighbors import KNeighborsClassifier
from .clusters import draw_digits
from .picture import Picture
from .style import BLUE, GREY, INK, ORANGE, PALE, label_axes, new_figure

FRONT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
TOP = np.array([(0, 1), (1, 1), (1.4, 1.3), (0.4, 1.3)])
RIGHT = np.array([(1, 0), (1.4, 0.3), (1.4, 1.3), (1, 1)])
FACES = {1: [FRONT * [1, 0.05]], 2: [FRONT], 3: [FRONT, TOP, RIGHT]}  # of a cube, by dimension


def show_neighborhoods(share: float) -> Picture:
    """A part of the unit line, square and cube, each with the same share of the whole."""
    figure, axes = new_figure(3, height=2.7)
    for ax, (d, faces) in zip(axes, FACES.items()):
        side = neighborhood_side(share, 1, d)
        for x, y in (face.T for face in faces):
            ax.fill(x, y, fc="none", ec=GREY)
            ax.fill(side * x, side * y if d > 1 else y, fc=ORANGE, ec=INK)
        ax.set(xlim=(-0.1, 1.5), ylim=(-0.1, 1.4), aspect="equal")
        ax.set_title(f"d = {d}: side {side:.2f}", fontsize=10)
        ax.set_axis_off()
    return Picture(
        figure,
        f"A line, a square and a cube, each with {share:.0%} of it shaded. The shaded part's side "
        "grows with the dimension.",
    )


def show_ball_in_square() -> Picture:
    figure, (ax,) = new_figure(height=3)
    label_axes(ax, "feature 1", "feature 2", xticks=[-1, 0, 1], yticks=[-1, 0, 1], aspect="equal")
    ax.fill(*(2 * FRONT - 1).T, fc=PALE, ec=GREY)
    ax.add_patch(Circle((0, 0), 1, fc="w", ec=BLUE, lw=2))
    ax.plot([1, 0, 1], [0, 0, 1], "o-", color=INK, ms=4, lw=1)
    ax.text(0.5, -0.05, "1", ha="center", va="top")
    ax.text(0.35, 0.4, "√d", ha="right", va="bottom")
    return Picture(
        figure,
        "A disc inside a square. A face is 1 from the centre in any dimension, but a corner is the "
        "square root of d away, so the corners outgrow the ball.",
    )


def show_digit_neighbors(**tables: Floats) -> Picture:
    """For each table of 8 by 8 pictures: three of them, each followed by its five neighbours."""
    figure, axes = new_figure(len(tables), height=3)
    for ax, (name, X) in zip(axes, tables.items()):
        rows = KNeighborsClassifier(6).fit(X, np.zeros(len(X))).kneighbors(X[[2, 3, 4]])[1]
        draw_digits(ax, X[rows])
        ax.axvline(0.5, color=ORANGE)
        ax.set_xticks(range(6), ["query", "1", "2", "3", "4", "5"])
        label_axes(ax, "neighbours, nearest first", "three queries", name, yticks=[])
    return Picture(
        figure,
        "Real digits have neighbours that look like them. Once each pixel is shuffled among the "
        "pictures, a query and its neighbours are different random patterns.",
    )
