"""A regression tree on one feature: its step function, and the arithmetic of a split."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..algorithms import Floats, Labels
from ..algorithms.tree import DecisionTreeRegressor
from ..datasets.bundled import load_engel
from .partition import leaves_on, nested
from .picture import Picture
from .style import GREY, INK, RED, Look, add_legend, class_style, label_axes, new_figure

DOTS = class_style(0, 4.5)
STEPS: Look = {"color": RED, "lw": 2}


def draw_steps(ax: Axes, tree: Any, X: Floats, y: Floats) -> None:
    """The examples, and over them a nested tree's predictions, from one side to the other."""
    ax.plot(X, y, **DOTS)
    corners = [(x, mean) for box, mean in leaves_on(ax, tree) for x in box[:, 0]]
    ax.plot(*np.transpose(corners), **STEPS)


def split_cost(y: Floats, left: Labels) -> float:
    """The mean squared error of the tree whose one question is whether a row is in `left`."""
    X = np.reshape(left, (-1, 1))
    return float(np.mean((y - DecisionTreeRegressor().fit(X, y).predict(X)) ** 2))


def write_out_cost(y: Floats, left: Labels, decimals: int = 4) -> str:
    """Each side's size, mean and AV, and their weighted sum."""
    lines, terms = [], []
    for name, labels in {"S": y, "S+ (yes)": y[left], "S− (no)": y[~left]}.items():
        if n := len(labels):
            mean, AV = f"{labels.mean():.{decimals}f}", f"{labels.var():.{decimals}f}"
            lines.append(f"{name:<9} size {n:<4} mean {mean:<8} AV {AV}")
            terms.append(f"{n}/{len(y)}·{AV}")
    lines.append(f"Cost = {' + '.join(terms[1:])} = {split_cost(y, left):.{decimals}f}")
    return "\n".join(lines)


def households() -> tuple[Floats, Floats]:
    engel = load_engel()
    return engel.X, np.asarray(engel.y)


def label_households(ax: Axes, title: str = "", **limits: Any) -> None:
    limits = {"xlim": (0, 5100), "ylim": (0, 2200)} | limits
    label_axes(ax, "income (francs a year)", "food (francs a year)", title, **limits)


def show_households() -> Picture:
    figure, (ax,) = new_figure()
    label_households(ax)
    ax.plot(*households(), **DOTS)
    return Picture(figure, "Spending on food against income. Richer households spend more.")


def show_extrapolation(richest: float) -> Picture:
    """A tree and a straight line, fitted to the households with an income up to `richest`."""
    X, y = households()
    seen = X[:, 0] <= richest
    richer, line = class_style(1, 4.5), Look(color=INK, lw=1, ls="--")
    figure, (ax,) = new_figure(wide=True)
    label_households(ax, ylim=(0, 3000))
    ax.plot(X[~seen], y[~seen], **richer)
    ax.axvline(richest, color=GREY, lw=1, ls=":")
    slope, intercept = np.polyfit(X[seen, 0], y[seen], 1)
    ax.axline((0, intercept), slope=slope, **line)
    draw_steps(ax, nested(DecisionTreeRegressor(3).fit(X[seen], y[seen])), X[seen], y[seen])
    key = {"training households": DOTS, "richer ones": richer, "straight line": line, "tree": STEPS}
    add_legend(ax, key, columns=4)
    alt = "Past the richest training household, a tree stays flat while spending goes on rising."
    return Picture(figure, alt)
