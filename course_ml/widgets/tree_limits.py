"""The explorers of where trees go wrong: too deep, or facing a slanted boundary."""

from functools import cache

import numpy as np

from ..algorithms import Floats, Labels
from ..algorithms.tree import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor
from ..datasets.toy import make_moons, make_wave, wave
from ..plots.partition import draw_partition, nested
from ..plots.steps import draw_steps
from ..plots.style import GREY, INK, RED, Look, add_legend, fit_limits, label_axes, new_figure
from . import Explorer, Stop, ladder, slider

DEPTHS = range(13)
CURVES: dict[str, Look] = {
    "training": {"color": GREY, "marker": "o", "ms": 4, "ls": "--"},
    "test": {"color": RED, "marker": "s", "ms": 4},
}


def how_deep(Tree: type[DecisionTree], X: Floats, y: Labels, N: int, tour: list[Stop]) -> Explorer:
    """Fit on the first N rows, test on the rest, and plot both errors by depth."""
    regression = Tree is DecisionTreeRegressor
    figure, (plane, curves) = new_figure(2, widths=[4, 3])
    fit_limits(plane, np.column_stack([X, y])[:N, :2])
    if regression:
        plane.plot(x := np.linspace(0, 2 * np.pi), wave(x), ":", color=INK)
        label_axes(plane, "feature x", "label y", "Dotted: the true curve")
        label_axes(curves, "max_depth", "mean squared error", ylim=(-0.01, 0.75))
    else:
        label_axes(plane, "feature 0", "feature 1", "Training examples")
        label_axes(curves, "max_depth", "error", ylim=(-0.01, 0.55))
    curves.set(xlim=(-0.5, DEPTHS[-1] + 0.5), xticks=DEPTHS[::2])
    add_legend(curves, CURVES)

    @cache
    def fits(min_leaf: int) -> tuple[list[DecisionTree], Floats]:
        trees = [Tree(depth, min_leaf).fit(X[:N], y[:N]) for depth in DEPTHS]
        losses = np.array([(tree.predict(X) - y) ** 2 for tree in trees])  # a wrong class costs 1
        return trees, np.array([losses[:, :N].mean(axis=1), losses[:, N:].mean(axis=1)])

    def draw(depth: int, min_leaf: int) -> str:
        """A tree's predictions on noisy examples, beside its errors at every depth. The training
        error falls to 0, while the test error falls and then rises."""
        trees, errors = fits(min_leaf)
        draw_fit = draw_steps if regression else draw_partition
        draw_fit(plane, nested(trees[depth]), X[:N], y[:N])
        for error, look in zip(errors, CURVES.values()):
            curves.plot(DEPTHS, error, **look)
        curves.axvline(depth, color=INK, lw=1)
        return (
            f"Leaves: {trees[depth].get_n_leaves()}. Error on the {N} training examples: "
            f"{errors[0, depth]:.3f}. On {len(X) - N:,} test examples: {errors[1, depth]:.3f}."
        )

    controls = {
        "depth": slider("max_depth", 0, DEPTHS[-1], 1),
        "min_leaf": ladder("min_samples_leaf", [1, 2, 5, 10, 20, 40], 1),
    }
    return Explorer("How deep?", figure, draw, controls, tour)


def explore_depth() -> Explorer:
    """Deepen a classification tree on two noisy half moons, whose classes are 0 and 1."""
    tour = [
        Stop("Depth 1 underfits: both errors are above 0.21.", depth=1),
        Stop("At depth 2, the test error is lowest: 0.127.", depth=2),
        Stop("Depth 12 overfits: training error 0, test error 0.172.", depth=12),
        Stop("With at least 10 examples in a leaf: test error 0.145.", depth=12, min_leaf=10),
    ]
    return how_deep(DecisionTreeClassifier, *make_moons(2150, noise=0.35), 150, tour)


def explore_steps() -> Explorer:
    """Deepen a regression tree on a noisy wave."""
    tour = [
        Stop("Depth 1 makes two steps. The test error is 0.263.", depth=1),
        Stop("Depth 3 is best, but cannot beat the noise of 0.16: test error 0.187.", depth=3),
        Stop("Depth 12 copies the noise: training error 0, test error 0.280.", depth=12),
        Stop("With at least 5 examples in a leaf: test error 0.196.", depth=12, min_leaf=5),
    ]
    return how_deep(DecisionTreeRegressor, *make_wave(2080, noise=0.4), 80, tour)


def explore_slant() -> Explorer:
    """Turn a straight boundary between two classes, and count the leaves that it takes."""
    X = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    figure, (plane,) = new_figure(height=4)
    fit_limits(plane, X, margin=0.03)
    label_axes(plane, "feature 0", "feature 1", aspect="equal")

    def draw(degrees: int) -> str:
        """Two classes on either side of a straight line, and a tree's rectangles. When the line
        slants, the tree follows it with a staircase."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        y = (X @ [-sin, cos] > 0).astype(int)
        tree = DecisionTreeClassifier().fit(X, y)
        draw_partition(plane, nested(tree), X, y)
        plane.plot([-2 * cos, 2 * cos], [-2 * sin, 2 * sin], "--", color=INK)
        return f"The tree grows {tree.get_n_leaves()} leaves to get every training example right."

    controls = {"degrees": slider("Angle (degrees)", 0, 90, 0, step=5)}
    tour = [
        Stop("A horizontal boundary takes 2 leaves."),
        Stop("At 15 degrees, it takes 8.", degrees=15),
        Stop("At 45 degrees, it takes a staircase of 14.", degrees=45),
    ]
    return Explorer("Slant the boundary", figure, draw, controls, tour)
