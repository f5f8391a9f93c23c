"""Pictures of margins and of kernels."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..algorithms import Floats, Labels
from ..algorithms.svm import SVC
from ..datasets.bundled import load_penguins
from .clusters import name_points
from .marks import draw_rings
from .picture import Picture
from .style import BLUE, GREY, INK, class_legend, draw_classes, fit_limits, label_axes, new_figure

SIGNS = [-1, 1]


def square_figure(low: float, high: float) -> tuple[Figure, Axes]:
    """Square axes from `low` to `high`, on which distances and right angles look true."""
    figure, (ax,) = new_figure(height=3.8)
    label_axes(ax, "feature 1", "feature 2", xlim=(low, high), ylim=(low, high), aspect="equal")
    class_legend(ax, ["y = −1", "y = +1"], "beside")
    return figure, ax


def draw_margin(ax: Axes, w: Floats, b: float, width: float | None = None) -> None:
    """The line w · x + b = 0, inside its margin. With no width, that ends at the scores ±1."""
    length = np.hypot(*w)
    across, middle = w / length, np.mean([ax.get_xlim(), ax.get_ylim()], axis=1)
    along = np.array([-across[1], across[0]]) * np.ptp([*ax.get_xlim(), *ax.get_ylim()])
    line = middle - (w @ middle + b) / length * across + [along, -along]
    to_edge = across / length if width is None else across * width / 2
    corners = np.vstack([line + to_edge, line[::-1] - to_edge])
    ax.fill(*corners.T, fc=(0, 0, 0, 0.07), ec=GREY, ls="--", zorder=0.5)
    ax.plot(*line.T, color=INK, lw=1.5)


def show_three_lines() -> Picture:
    penguins = load_penguins(["bill_depth_mm", "body_mass_g"])
    kept, species = penguins.y != "Chinstrap", ["Adelie", "Gentoo"]
    X, y = penguins.X[kept] / [1, 1000], np.asarray(penguins.y)[kept]
    figure, (ax,) = new_figure()
    fit_limits(ax, X)
    draw_classes(ax, X, y, species, size=4.5)
    for name, slope, x in [("A", 1.0, 18.3), ("B", 0.5, 19.6), ("C", 0.25, 21.3)]:
        heights = X[:, 1] - slope * X[:, 0]  # each line runs midway between the two species
        height = slope * x + (heights[y == "Adelie"].max() + heights[y == "Gentoo"].min()) / 2
        ax.axline((x, height), slope=slope, color=INK, lw=1)
        ax.text(x, height, name, ha="center", va="center", backgroundcolor="w")
    label_axes(ax, "bill depth (mm)", "body mass (kg)")
    class_legend(ax, species, "above")
    return Picture(
        figure,
        "Adelie and Gentoo penguins form two separate clouds. Three different lines each "
        "separate them without a mistake, but A and C pass very close to some penguins.",
    )


def show_street(X: Floats, y: Labels, w: Floats, b: float) -> Picture:
    """The margin of a line, with rings on the points that touch it or cross it."""
    figure, ax = square_figure(np.floor(X.min()) - 1, np.ceil(X.max()) + 1)
    draw_margin(ax, w, b)
    draw_classes(ax, X, y, SIGNS)
    draw_rings(ax, X[y * (X @ w + b) < 1.01])
    if len(X) < 10:  # a worked example
        name_points(ax, X)
    return Picture(figure, "A margin between two classes. Only the ringed points reach it.")


def show_hinge() -> Picture:
    figure, (ax,) = new_figure(height=2.8)
    label_axes(ax, "label times score, y f(x)", "hinge loss")
    ax.plot([-2, 1, 3], [3, 0, 0], color=BLUE, lw=2)
    ax.vlines([0, 1], 0, 3, color=GREY, ls=":")
    for x, place in {-0.9: "wrong\nside", 0.5: "inside\nmargin", 2: "outside\nmargin"}.items():
        ax.text(x, 3, place, ha="center", va="top", fontsize=9)
    return Picture(figure, "The hinge loss is 0 where y f(x) is 1 or more, and rises to the left.")


def show_lifting() -> Picture:
    x = np.array([-3, -2.5, -2, -1, -0.4, 0.3, 1, 2, 2.4, 3])
    y, lifted = np.where(np.abs(x) > 1.5, 1, -1), np.column_stack([x, x**2])
    figure, (line, bowl) = new_figure(2)
    label_axes(line, "x", "(no second feature)", "No threshold works", yticks=[], ylim=(-1, 1))
    draw_classes(line, lifted * [1, 0], y, SIGNS, size=8)
    class_legend(line, ["y = −1", "y = +1"])
    label_axes(bowl, "x", "x²", "With x² as a feature, a line does")
    fit_limits(bowl, lifted)
    model = SVC(C=1000, kernel="linear").fit(lifted, y)
    draw_margin(bowl, model.coef_[0], model.intercept_[0])
    draw_classes(bowl, lifted, y, SIGNS, size=8)
    return Picture(
        figure,
        "On a line, one class lies on both sides of the other. Lifted on to the parabola x², the "
        "outer class is higher, and a straight margin runs between them.",
    )
