"""One palette and one kind of figure, for every lesson."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442", "#000000"]
BLUE, ORANGE, RED = COLOURS[0], COLOURS[1], COLOURS[4]
INK, GREY, PALE = "#222222", "#777777", "#dddddd"
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "*", "<"]
DPI = 100
ZOOM = 1.0  # the size of text, lines and markers, against the figure's. Slides raise it.
Look = dict[str, Any]  # arguments of `plot`, such as {"color": RED, "ls": "--"}


def colour(i: int) -> str:
    return COLOURS[i % len(COLOURS)]


def marker(i: int) -> str:
    return MARKERS[i % len(MARKERS)]


def new_figure(
    panels: int = 1, height: float = 3.6, widths: Sequence[float] | None = None, wide: bool = False
) -> tuple[Figure, list[Axes]]:
    """A figure with a row of axes. It bypasses pyplot, so nothing shows or leaks by itself."""
    width = 8.6 if wide or panels > 1 else 6.0
    figure = Figure((width / ZOOM, height / ZOOM), DPI * ZOOM, layout="constrained")
    FigureCanvasAgg(figure)
    axes = list(figure.subplots(1, panels, squeeze=False, width_ratios=widths)[0])
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
    return figure, axes


def label_axes(ax: Axes, x: str, y: str, title: str = "", **settings: Any) -> None:
    """Name both axes, never in TeX, and set whatever else `ax.set` takes, such as `xlim`."""
    ax.set(**settings)
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    ax.set_title(title, fontsize=10, parse_math=False)


def fit_limits(ax: Axes, X: np.ndarray, margin: float = 0.08) -> None:
    """Fix the limits around the points X, so that the axes hold still while a control moves."""
    low, high = X.min(axis=0), X.max(axis=0)
    pad = margin * np.where(high > low, high - low, 1)
    ax.set(xlim=(low[0] - pad[0], high[0] + pad[0]), ylim=(low[1] - pad[1], high[1] + pad[1]))


def class_style(i: int, size: float = 5.5) -> Look:
    """Class i's shape and colour, as arguments of `plot`."""
    return {"color": colour(i), "marker": marker(i), "ms": size, "mec": "w", "mew": 0.4, "ls": ""}


def draw_classes(
    ax: Axes, X: np.ndarray, y: np.ndarray, classes: Sequence[Any], size: float = 5.5
) -> None:
    """Points in two dimensions, with a shape and a colour for each class."""
    for i, name in enumerate(classes):
        ax.plot(X[y == name, 0], X[y == name, 1], **class_style(i, size))


def class_legend(ax: Axes, classes: Sequence[Any], loc: str = "upper left") -> None:
    """The key to `draw_classes`."""
    names = [str(name).replace("$", r"\$") for name in classes]
    add_legend(ax, {name: class_style(i, 7) for i, name in enumerate(names)}, loc)


def add_legend(ax: Axes, looks: Mapping[str, Look], loc: str = "above", columns: int = 0) -> None:
    """A key to some lines. `loc` is one of matplotlib's, or "above" or "beside" the axes."""
    places: dict[str, Look] = {
        "above": {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "frameon": False},
        "beside": {"loc": "upper left", "bbox_to_anchor": (1, 1)},
    }
    place = places.get(loc, {"loc": loc})
    lines = [Line2D([], [], **look) for look in looks.values()]
    columns = columns or (3 if loc == "above" else 1)
    ax.legend(lines, looks, ncols=columns, fontsize=9, handletextpad=0.3, columnspacing=1, **place)
