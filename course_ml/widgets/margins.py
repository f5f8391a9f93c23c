"""The explorers of the support vector machine."""

import numpy as np

from ..algorithms import Floats
from ..algorithms.svm import SVC
from ..datasets.toy import make_moons
from ..plots.clusters import prepare_plane
from ..plots.margins import SIGNS, draw_margin, square_figure
from ..plots.marks import draw_rings
from ..plots.regions import draw_regions, grid_over
from ..plots.style import GREY, INK, RED, draw_classes, label_axes, new_figure
from . import Code, Explorer, Function, Points, Stop, ladder

NEGATIVES = [[1, 2], [1.5, 5.5], [2, 3.5], [3, 1], [3, 5], [4, 2.5], [5.5, 1.5]]
POSITIVES = [[4, 8.5], [6, 6], [6.5, 8], [7.5, 6.5], [8, 4], [8.5, 8.5], [9, 6]]
CLOUDS = np.array(NEGATIVES + POSITIVES), np.repeat(SIGNS, len(NEGATIVES))
SIDE = 70  # of the grid on which a curved boundary is traced


def explore_street(margin_width: Function) -> Explorer:
    """Place a line by hand. The student's function says how wide its margin is."""
    code = Code(margin_width, between=(0, np.inf))
    X, y = CLOUDS
    figure, ax = square_figure(0, 10)
    draw_classes(ax, X, y, SIGNS, size=8)
    widest = 2 / np.hypot(*SVC(C=1000, kernel="linear").fit(X, y).coef_[0])

    def draw(ends: Floats) -> str:
        """Two classes of points, and a line through two handles. The empty margin around the line
        is only as wide as the nearest point allows."""
        ax.plot(*ends.T, "D", color=RED, ms=9, zorder=3)
        w = (ends[1] - ends[0])[::-1] * [-1, 1]
        if not w.any():
            return "A line needs two different points. Pull the handles apart."
        w = w if w @ (y @ X) >= 0 else -w  # face the class +1
        b = float(-w @ ends[0])
        width = float(code(w, b, X, y))
        draw_margin(ax, w, b, width)
        return (
            f"w = ({w[0]:.2f}, {w[1]:.2f}), b = {b:.2f}\n"
            f"{str(code).capitalize()} gives {width:.2f}. The widest margin is {widest:.2f}."
        )

    controls = {"ends": Points(ax, [[4, 7], [7, 1]], ["handle 1", "handle 2"])}
    tour = [
        Stop("The line through the diamonds passes close to a point: a narrow margin."),
        Stop("Slide it away from that point, and the margin widens.", ends=[[3, 7], [7, 1.5]]),
        Stop("The widest margin touches both classes.", ends=[[2.5, 8], [6.5, 3]]),
    ]
    return Explorer("Find the widest margin", figure, draw, controls, tour, [code])


def explore_margin() -> Explorer:
    """Drag the points and change C, and see the linear SVM trained again."""
    X, y = CLOUDS
    figure, ax = square_figure(0, 10)

    def draw(C: float, points: Floats) -> str:
        """The SVM's margin between two classes. Only the ringed points, on its edges or past them,
        decide where it lies."""
        model = SVC(C, "linear").fit(points, y)
        w, b = model.coef_[0], model.intercept_[0]
        draw_classes(ax, points, y, SIGNS, size=8)
        draw_rings(ax, model.support_vectors_, size=15)
        if np.hypot(*w) < 1e-3:
            return "No line helps with these points, so w = 0 and there is no margin."
        draw_margin(ax, w, b)
        return (
            f"Width: {2 / np.hypot(*w):.2f}   Support vectors (ringed): {len(model.support_)}   "
            f"On the wrong side: {np.sum(model.predict(points) != y)}"
        )

    names = [f"{'square' if sign > 0 else 'circle'} {j + 1}" for j, sign in enumerate(y)]
    controls = {
        "C": ladder("C", [0.01, 0.03, 0.1, 0.3, 1, 10, 100], 100),
        "points": Points(ax, X, names),
    }
    stray = np.vstack([[6.5, 4.8], X[1:]])
    tour = [
        Stop("Only the ringed support vectors decide the line."),
        Stop("With C = 100, one stray circle narrows and turns the margin.", points=stray),
        Stop("With C = 0.1, the margin stays wide.", points=stray, C=0.1),
    ]
    return Explorer("Which points decide the line?", figure, draw, controls, tour)


def explore_rbf() -> Explorer:
    """Set C and gamma, and see the boundary and its errors."""
    X, y = make_moons(100, 0.3)
    X_new, y_new = make_moons(1000, 0.3, random_state=1)
    figure, (ax, errors) = new_figure(2, height=3.8, widths=[5, 2])
    prepare_plane(ax, X, title="Solid: f = 0. Dashed: f = ±1. Rings: support vectors")
    label_axes(errors, "points", "error (%)", xlim=(-0.6, 1.6), ylim=(0, 40))
    errors.set_xticks([0, 1], ["training", "new"])
    grid = grid_over(ax, SIDE)

    def draw(C: float, gamma: float) -> str:
        """The curved boundary of an RBF SVM between two half moons, beside its errors. A small
        gamma gives a nearly straight line, and a large one gives islands around single points."""
        model = SVC(C, gamma=gamma).fit(X, y)
        f = model.decision_function(grid)
        draw_regions(ax, f > 0, [False, True])
        surface = np.vstack([grid.T, f]).reshape(3, SIDE, SIDE)
        ax.contour(*surface, [-1, 0, 1], colors=[GREY, INK], linestyles=["--", "-"], linewidths=1.2)
        draw_classes(ax, X, y, [0, 1])
        draw_rings(ax, model.support_vectors_, size=9, mew=0.8)
        training, new = 1 - model.score(X, y), 1 - model.score(X_new, y_new)
        errors.bar([0, 1], [100 * training, 100 * new], color=[GREY, INK])
        return (
            f"Training error: {training:.1%}   Error on {len(y_new):,} new points: {new:.1%}   "
            f"Support vectors: {len(model.support_)} of {len(y)}"
        )

    controls = {
        "C": ladder("C", [0.1, 0.3, 1, 3, 10, 100, 1000], 1),
        "gamma": ladder("gamma", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], 1),
    }
    tour = [
        Stop("γ = 0.03 gives an almost straight boundary, which underfits.", gamma=0.03),
        Stop("γ = 1 follows the two moons.", gamma=1),
        Stop("γ = 100 makes islands, and the error on new points rises.", gamma=100),
        Stop("γ = 0.1 with C = 1000: a large C makes up for a small γ.", gamma=0.1, C=1000),
    ]
    return Explorer("C and gamma", figure, draw, controls, tour)
