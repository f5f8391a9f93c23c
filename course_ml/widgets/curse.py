"""The explorers of the curse of dimensionality: a formula and a simulation under one slider."""

from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..algorithms import Floats, Labels, dimensionality
from ..plots.marks import draw_boxes
from ..plots.style import BLUE, GREY, INK, Look, add_legend, class_style, label_axes, new_figure
from . import Code, Explorer, Function, Stop, ladder, slider
from .controls import Control

N = 1000
DIMENSIONS = [1, 2, 3, 4, 5, 7, 10, 13, 17, 25, 35, 50, 70, 100, 140, 200]
FORMULA: Look = {"color": BLUE}
SIMULATION = class_style(1)


@lru_cache(maxsize=2)
def uniform_points(sample: int) -> Floats:
    """N points in the unit cube. Its first d columns are the same points in d dimensions."""
    return np.random.default_rng(sample).random((N, DIMENSIONS[-1]))


@lru_cache(maxsize=2)
def sides(sample: int) -> dict[int, Floats]:
    """In each dimension: the side of the cube around the centre that just reaches each point."""
    gaps = np.maximum.accumulate(np.abs(uniform_points(sample) - 0.5), axis=1)
    return {d: 2 * gaps[:, d - 1] for d in DIMENSIONS}


def dimension_axis(ax: Axes, measure: str, top: float, **legend: Look) -> None:
    label_axes(ax, "dimension d (log scale)", measure, xscale="log", xlim=(0.9, 220))
    ax.set(ylim=(-0.03 * top, top), xticks=[1, 2, 3, 5, 10, 20, 50, 100, 200])
    ax.xaxis.set_major_formatter("{x:g}")
    ax.minorticks_off()
    add_legend(ax, legend)


def cube_and_curve(marked: str, measure: str) -> tuple[Figure, Axes, Axes]:
    figure, (cube, curve) = new_figure(2, height=3.8, widths=[2, 3])
    label_axes(cube, "feature 1", "feature 2", f"Orange: {marked}")
    cube.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    dimension_axis(curve, measure, 1.05, formula=FORMULA, simulation=SIMULATION)
    return figure, cube, curve


def draw_cube(ax: Axes, X: Floats, marked: Labels, side: float, size: float) -> None:
    """Points by their first two features, and a dashed cube in the middle of them."""
    x, y = X[:, 0], X[:, 1] if X.shape[1] > 1 else np.full(len(X), 0.5)
    ax.plot(x[~marked], y[~marked], ".", color=GREY, ms=3, mew=0)
    ax.plot(x[marked], y[marked], **class_style(1, size))
    low, high = 0.5 - side / 2, 0.5 + side / 2
    draw_boxes(ax, [[(low, low), (high, high)]], fc="none", ec=INK, ls="--", zorder=3)


def compare(ax: Axes, d: int, formula: dict[int, float], simulation: dict[int, float]) -> None:
    ax.plot(list(formula), list(formula.values()), **FORMULA)
    ax.plot(list(simulation), list(simulation.values()), **SIMULATION)
    ax.axvline(d, color=INK, lw=1)


def controls_with(**own: Control) -> dict[str, Control]:
    return {"d": ladder("Dimension d", DIMENSIONS, 2), **own, "sample": slider("Sample", 1, 20, 1)}


def explore_side(side: Function = dimensionality.neighborhood_side) -> Explorer:
    """The smallest cube around the centre that holds k points, predicted and measured."""
    code = Code(side, between=(0, 1))
    figure, cube, curve = cube_and_curve("the k neighbours", "side of the cube")

    def draw(d: int, k: int, sample: int) -> str:
        """The cube that holds a query's neighbours, beside its side in every dimension. Formula and
        simulation agree: the side climbs towards that of the whole space."""
        formula = {n: float(code(k, N, n)) for n in DIMENSIONS}
        measured = {n: np.sort(each)[k - 1] for n, each in sides(sample).items()}
        inside = sides(sample)[d] <= measured[d]
        draw_cube(cube, uniform_points(sample)[:, :d], inside, measured[d], size=6)
        cube.plot(0.5, 0.5, "+", color=INK, ms=8)
        compare(curve, d, formula, measured)
        return (
            f"Formula:    for k = {k}, N = {N} and d = {d}, the side is {formula[d]:.3f}.\n"
            f"Simulation: the dashed cube holds {k} of the points. Its side is {measured[d]:.3f}."
        )

    controls = controls_with(k=ladder("Neighbours k", [1, 3, 10, 30, 100], 10))
    tour = [
        Stop("d = 2: the 10 nearest of 1,000 points are close to the query.", d=2),
        Stop("d = 7: their cube has a side of 0.5.", d=7),
        Stop("d = 100: the side is 0.95. The neighbours are everywhere.", d=100),
    ]
    return Explorer("How wide is a neighbourhood?", figure, draw, controls, tour, [code])


def explore_shell(fraction: Function = dimensionality.shell_fraction) -> Explorer:
    """The share of the points that lie near a face of the cube, predicted and counted."""
    code = Code(fraction, between=(0, 1))
    figure, cube, curve = cube_and_curve("in the shell", "share in the shell")

    def draw(d: int, t: float, sample: int) -> str:
        """The points in a thin outer shell of the cube, beside their share in every dimension.
        Formula and simulation agree: in the end the shell holds nearly all of them."""
        formula = {n: float(code(n, t)) for n in DIMENSIONS}
        in_shell = {n: each > 1 - 2 * t for n, each in sides(sample).items()}
        draw_cube(cube, uniform_points(sample)[:, :d], in_shell[d], 1 - 2 * t, size=4)
        compare(curve, d, formula, {n: rows.mean() for n, rows in in_shell.items()})
        return (
            f"Formula:    for d = {d} and t = {t}, the shell's share is {formula[d]:.3f}.\n"
            f"Simulation: {in_shell[d].sum()} of the {N} points are in the shell."
        )

    controls = controls_with(t=ladder("Thickness t", [0.001, 0.003, 0.01, 0.03, 0.1], 0.01))
    tour = [
        Stop("d = 2: the shell holds 4% of the points.", d=2),
        Stop("d = 35: it holds half. Each is extreme in some hidden feature.", d=35),
        Stop("d = 200: it holds 98%.", d=200),
    ]
    return Explorer("How many points are near the edge?", figure, draw, controls, tour, [code])


def explore_ball(ball_volume: Function) -> Explorer:
    """A student's estimates of the volume of the unit ball, against the formula."""
    code, dimensions = Code(ball_volume, between=(0, np.inf)), range(1, 17)
    exact = {d: 2**d * dimensionality.ball_in_cube(d) for d in dimensions}
    figure, (ax,) = new_figure(wide=True)
    label_axes(ax, "dimension d", "volume of the ball", xlim=(0.5, 16.5), ylim=(-0.4, 10))
    ax.set_xticks(dimensions)
    too_high: Look = SIMULATION | {"marker": "^", "ms": 9}
    add_legend(ax, {"formula": FORMULA, "estimate": SIMULATION, "estimate above 10": too_high})

    @cache
    def estimates(n: int, sample: int) -> dict[int, float]:
        points = np.random.default_rng(sample).uniform(-1, 1, (n, dimensions[-1]))
        return {d: float(code(points[:, :d])) for d in dimensions}

    def draw(d: int, n: int, sample: int) -> str:
        """The volume of the unit ball peaks at five dimensions, and then falls. Estimates from
        random points follow it at first, and then become erratic."""
        estimated = estimates(n, sample)
        compare(ax, d, exact, estimated)
        high = [i for i in dimensions if estimated[i] > 10]
        ax.plot(high, [9.8] * len(high), **too_high)
        return (
            f"Formula:    {exact[d]:.3f}, so expect {n * exact[d] / 2**d:.2f} of {n} points in "
            f"the ball.\nSimulation: {estimated[d]:.3f}."
        )

    controls = {
        "d": slider("Dimension d", 1, dimensions[-1], 2),
        "n": ladder("Points N", [100, 300, 1000, 3000, 10000], 1000),
        "sample": slider("Sample", 1, 20, 1),
    }
    tour = [
        Stop("d = 3: the estimate is close to the formula.", d=3),
        Stop("d = 5: the volume is at its largest.", d=5),
        Stop("d = 15: almost no point lands in the ball, so the estimate fails.", d=15),
    ]
    title = "The volume of a ball, from random points"
    return Explorer(title, figure, draw, controls, tour, [code])


def explore_distances() -> Explorer:
    """The distances from the centre of the cube to every point, as the dimension grows."""
    typical = {d: (d / 12) ** 0.5 for d in DIMENSIONS}
    figure, (bars, curve) = new_figure(2, widths=[2, 3])
    label_axes(bars, "distance / typical distance", "points", xlim=(0, 2), ylim=(0, 520))
    far = class_style(2)
    dimension_axis(curve, "distance", 4.8, nearest=SIMULATION, formula=FORMULA, farthest=far)

    def draw(d: int, sample: int) -> str:
        """A histogram of distances narrows to a peak as the dimension grows. The nearest and the
        farthest point both move away, while the gap between them hardly changes."""
        squares = np.cumsum((uniform_points(sample) - 0.5) ** 2, axis=1)
        lengths = {n: np.sqrt(squares[:, n - 1]) for n in DIMENSIONS}
        bars.stairs(*np.histogram(lengths[d] / typical[d], 50, (0, 2)), fill=True, color=GREY)
        bars.axvline(1, **FORMULA)
        compare(curve, d, typical, {n: lengths[n].min() for n in DIMENSIONS})
        curve.plot(DIMENSIONS, [lengths[n].max() for n in DIMENSIONS], **far)
        return (
            f"Formula:    the typical distance is √({d}/12) = {typical[d]:.3f}.\n"
            f"Simulation: the nearest of {N} points is at {lengths[d].min():.3f}, "
            f"and the farthest at {lengths[d].max():.3f}."
        )

    tour = [
        Stop("d = 2: the nearest point is 0.01 away, and the farthest 0.69.", d=2),
        Stop("d = 17: the nearest is 0.64 away, and the farthest 1.53.", d=17),
        Stop("d = 200: 3.6 and 4.5. All the distances look alike.", d=200),
    ]
    return Explorer("Nearest and farthest", figure, draw, controls_with(), tour)
