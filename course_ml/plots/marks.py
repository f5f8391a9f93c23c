"""Marks that many pictures share. Each takes matplotlib's arguments for its look."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from numpy.typing import ArrayLike

from .style import INK


def draw_rings(ax: Axes, points: ArrayLike, size: float = 12, **look: Any) -> None:
    """A ring around one point, or around each row of an array."""
    look.setdefault("color", INK)
    ax.plot(*np.reshape(points, (-1, 2)).T, "o", ms=size, mfc="none", **look)


def draw_star(ax: Axes, point: ArrayLike, size: float = 16) -> None:
    ax.plot(*np.ravel(point), "*", color=INK, mec="w", mew=0.6, ms=size, zorder=6)


def draw_curve(ax: Axes, x: Any, y: Any, at: float, **look: Any) -> float:
    """Plot y against a rising x, and ring the curve where x is `at`. Returns its height there."""
    height = float(np.interp(at, x, y))
    look.setdefault("color", INK)
    ax.plot(x, y, **look)
    draw_rings(ax, [at, height])
    return height


def draw_lines(ax: Axes, lines: Iterable[Any], **look: Any) -> None:
    """Many lines at once, each given by its points. This moves no limit."""
    ax.add_collection(LineCollection(list(lines), **look), autolim=False)


def draw_boxes(ax: Axes, boxes: Iterable[Any], **look: Any) -> None:
    """Many rectangles at once, each given by its low and its high corner. This moves no limit."""
    outlines = [[(x0, y0), (x1, y0), (x1, y1), (x0, y1)] for (x0, y0), (x1, y1) in boxes]
    ax.add_collection(PolyCollection(outlines, **look), autolim=False)
