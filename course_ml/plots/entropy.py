"""Pictures of entropy and of splits."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ..algorithms import Ints
from ..algorithms.impurity import binary_entropy
from .marks import draw_boxes
from .picture import Picture
from .style import BLUE, colour, label_axes, marker, new_figure


def show_surprise_and_entropy() -> Picture:
    figure, (left, right) = new_figure(2, height=3)
    p, q = np.linspace(0.01, 1, 200), np.linspace(0, 1, 201)
    left.plot(p, np.log2(1 / p), color=BLUE)
    right.plot(q, [binary_entropy(heads) for heads in q], color=BLUE)
    label_axes(left, "probability p", "surprise (bits)", "Surprise, log2(1/p)")
    label_axes(right, "probability q of heads", "entropy (bits)", "A coin's entropy, B(q)")
    return Picture(
        figure,
        "Left: surprise falls to 0 as an outcome becomes certain. Right: a coin's entropy is an "
        "arch, 0 at q = 0 and q = 1, and 1 bit at q = 0.5.",
    )


def draw_blocks(ax: Axes, boxes: list, i: int) -> None:
    """Boxes of class i, each with the class's shape on it unless it is too thin."""
    draw_boxes(ax, boxes, fc=colour(i), ec="w", lw=0.5)
    least = np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1) / [40, 20]
    roomy = (np.ptp(boxes, axis=1) > least).all(axis=1)
    ax.plot(*np.mean(boxes, axis=1)[roomy].T, marker(i), color="w", ms=4.5, mew=0)


def draw_branches(ax: Axes, counts: Ints, names: Sequence[str]) -> None:
    """A stack of class counts for each branch, spread over x from 0 to 1."""
    middles = (np.arange(len(counts)) + 0.5) / len(counts)
    half, tops = 0.4 / len(counts), np.cumsum(counts, axis=1)
    for i in range(counts.shape[1]):
        stacks = zip(middles, tops[:, i], counts[:, i])
        draw_blocks(ax, [[(x - half, top - n), (x + half, top)] for x, top, n in stacks], i)
    if len(names) > 6:  # the stacks are too thin for a name each
        ax.text(0.5, 2, f"{len(names)} branches", ha="center")
    else:
        for x, top, name in zip(middles, tops[:, -1], names):
            ax.text(x, top, name, ha="center", va="bottom", fontsize=9)
