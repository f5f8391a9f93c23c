"""The explorers of a regression tree's splits and leaves."""

from functools import cache

import numpy as np

from ..algorithms import Floats
from ..algorithms.splits import candidate_thresholds
from ..algorithms.tree import DecisionTreeRegressor
from ..datasets.bundled import load_nile
from ..plots.marks import draw_curve, draw_star
from ..plots.steps import DOTS, STEPS, households, label_households, split_cost, write_out_cost
from ..plots.style import GREY, INK, PALE, Look, add_legend, label_axes, new_figure
from . import Code, Explorer, Function, Points, Stop, slider

MEDIANS: Look = {"color": INK, "lw": 2, "ls": "--"}


def explore_cost(weighted_cost: Function = split_cost) -> Explorer:
    """Drag a split of the Nile's years along its cost curve."""
    nile = load_nile()
    x, y = nile.X[:, 0], np.asarray(nile.y, dtype=float)
    code, thresholds = Code(weighted_cost, between=(0, y.var())), candidate_thresholds(x)
    figure, (river, curve) = new_figure(2, height=3.4, widths=[3, 2])
    river.plot(x, y, **DOTS)
    curve.axhline(y.var(), color=GREY, ls=":")
    label_axes(river, "year", "flow (10⁸ m³)", xlim=(1870, 1971), ylim=(400, 1450))
    label_axes(curve, "split year", "cost", "Dotted: no split", xlim=(1865, 1976), ylim=(0, 33000))

    @cache
    def costs() -> list[float]:
        return [float(code(y, x <= t)) for t in thresholds]

    def draw(t: float) -> str:
        """The Nile's yearly flow with the mean on each side of a split, beside the cost of every
        split. The cost is lowest where the flow drops, just before 1900."""
        cost = draw_curve(curve, thresholds, costs(), at=t, color=GREY)
        means = np.where(x <= t, y[x <= t].mean(), y[x > t].mean())
        river.vlines(x, y, means, color=GREY, lw=0.6)
        river.step(x, means, where="mid", **STEPS)
        river.axvline(t, color=INK, lw=1)
        working = write_out_cost(y, x <= t, 1)
        return f"{working}\nYour {code.name} gives {cost:.1f}." if code.yours else working

    t = slider("Threshold (year)", thresholds[0], thresholds[-1], 1940.5, step=1.0)
    tour = [
        Stop("A split in 1940 hardly helps: the cost falls from 28,352 to 27,012."),
        Stop("The cost never passes the dotted line. With one tiny side, it is 27,945.", t=1871.5),
        Stop("The cheapest split finds the drop after 1898: the cost is 15,975.", t=1898.5),
    ]
    return Explorer("Drag the split", figure, draw, {"t": t}, tour, [code], {river: t, curve: t})


def explore_outlier(median_leaves: Function) -> Explorer:
    """Drag one extra household. The splits are fixed; the leaves' means and medians change."""
    code = Code(median_leaves, between=(0, 3000))
    X, y = (column[::8] for column in households())
    tree = DecisionTreeRegressor(max_depth=2, min_samples_leaf=4).fit(X, y)
    edges = np.sort([300, 2000, *tree.tree_.threshold[~tree.tree_.is_leaf]])
    shown = tree.apply(edges[1:, None])  # the leaves, from left to right
    figure, (ax,) = new_figure()
    label_households(ax, xlim=(300, 2000), ylim=(0, 3000))
    ax.vlines(edges[1:-1], 0, 3000, color=PALE, zorder=0)
    ax.plot(X, y, **DOTS)
    add_legend(ax, {"leaf means": STEPS, "leaf medians": MEDIANS}, "upper right")

    def draw(extra: Floats) -> str:
        """Households with two step functions, of leaf means and of leaf medians. One extreme
        household pulls its leaf's mean along, and hardly moves the median."""
        leaves, food = tree.apply(np.vstack([X, extra[:, :1]])), np.append(y, extra[0, 1])
        medians = np.asarray(code(leaves, food, shown), dtype=float)
        means = np.bincount(leaves, food)[shown] / np.bincount(leaves)[shown]
        for heights, look in (means, STEPS), (medians, MEDIANS):
            ax.plot(edges.repeat(2)[1:-1], heights.repeat(2), **look)
        draw_star(ax, extra)
        i = shown.tolist().index(leaves[-1])
        return f"The star's leaf has the mean {means[i]:.0f}, and your median {medians[i]:.0f}."

    controls = {"extra": Points(ax, [[500, 400]])}
    tour = [
        Stop("The star is typical. Its leaf has the mean 337, and the median 361."),
        Stop("An outlier pulls the mean to 537. The median stays.", extra=[500, 1400]),
        Stop("The mean follows it to 837. The median is still 361.", extra=[500, 2900]),
    ]
    return Explorer("One outlier", figure, draw, controls, tour, [code])
