"""The explorers of how k trades bias against variance."""

from typing import Any

import numpy as np

from ..algorithms import Floats, Ints
from ..algorithms.neighbors import KNeighborsClassifier, KNeighborsRegressor
from ..datasets.toy import make_moons, make_wave, wave
from ..plots.marks import draw_curve, draw_lines
from ..plots.regions import draw_regions, grid_over
from ..plots.style import BLUE, GREY, INK, RED, add_legend, draw_classes, label_axes, new_figure
from . import Explorer, Stop, choice, ladder, slider

KS = [1, 3, 5, 9, 15, 25, 45, 75, 99]
PLACES = range(len(KS))  # the ks are evenly spaced on the axis
NOISE = 0.3  # the standard deviation of the labels around the wave


def errors(X: Floats, y: Ints, queries: Floats, truth: Ints) -> list[float]:
    """The error of k-NN for each k in KS, with the classes 0 and 1. One sort serves them all."""
    squares = (queries[:, :1] - X[:, 0]) ** 2 + (queries[:, 1:] - X[:, 1]) ** 2
    votes_for_1 = y[squares.argsort()].cumsum(axis=1)
    return [np.mean((votes_for_1[:, k - 1] > k / 2) != truth) for k in KS]


def explore_k() -> Explorer:
    """The regions and the errors of k-NN, for any k and on fresh training sets."""
    X_test, y_test = make_moons(500, noise=0.4, random_state=0)
    figure, (plane, curve) = new_figure(2)
    label_axes(plane, "feature 1", "feature 2", xlim=(-2.2, 3.2), ylim=(-1.8, 2.6))
    label_axes(curve, "neighbours k", "error", xlim=(-0.4, len(KS) - 0.6), ylim=(-0.02, 0.5))
    curve.set_xticks(PLACES, map(str, KS))
    add_legend(curve, {"test": {"color": RED}, "training": {"color": GREY, "ls": "--"}})

    def draw(k: int, sample: int) -> str:
        """The boundary of k-NN is ragged at k = 1 and too smooth at large k. The training error is
        0 at k = 1, but the test error is lowest in between."""
        X, y = make_moons(100, noise=0.4, random_state=sample)
        draw_regions(plane, KNeighborsClassifier(k).fit(X, y).predict(grid_over(plane, 56)), [0, 1])
        draw_classes(plane, X, y, [0, 1])
        place = KS.index(k)
        test = draw_curve(curve, PLACES, errors(X, y, X_test, y_test), place, color=RED, marker=".")
        training = draw_curve(curve, PLACES, errors(X, y, X, y), place, color=GREY, ls="--")
        return f"k = {k}: training error {training:.0%}, test error {test:.0%}."

    controls = {"k": ladder("Neighbours k", KS, 1), "sample": slider("Training set", 1, 20, 1)}
    tour = [
        Stop("k = 1 overfits: training error 0%, test error 17%.", k=1),
        Stop("k = 1 on another training set: the boundary has moved a lot.", k=1, sample=2),
        Stop("k = 25: a smooth boundary, and a test error of 13%.", k=25),
        Stop("k = 75 underfits: both errors are high.", k=75),
    ]
    return Explorer("How many neighbours?", figure, draw, controls, tour)


def explore_bias_and_variance() -> Explorer:
    """k-NN regression on twelve training sets from the same source, all at once."""
    samples = [make_wave(60, NOISE, random_state=seed) for seed in range(12)]
    grid = np.linspace(0, 2 * np.pi, 60)[:, None]
    new_labels = np.random.default_rng(0).normal(wave(grid), NOISE, size=(300, 1, len(grid)))
    figure, (ax,) = new_figure(wide=True)
    label_axes(ax, "feature x", "label y", xlim=(0, 2 * np.pi), ylim=(-2, 2.2))
    ax.plot(*samples[0], ".", color=GREY, label="one training set")
    ax.plot(grid, wave(grid), "--", color=INK, label="truth")
    ax.plot([], [], color=BLUE, lw=0.8, alpha=0.5, label="12 fits")
    ax.plot([], [], color=RED, lw=2.5, label="their average")
    ax.legend(loc="upper right", fontsize=9, ncols=2)

    def draw(k: int, method: Any) -> str:
        """Twelve k-NN fits to a wave. At small k they scatter around the truth, which is variance.
        At large k they agree with each other and miss it, which is bias."""
        model = KNeighborsRegressor(k, method=method)
        fits = np.array([model.fit(X, y).predict(grid) for X, y in samples])
        draw_lines(ax, [np.column_stack([grid, f]) for f in fits], color=BLUE, lw=0.8, alpha=0.4)
        ax.plot(grid, fits.mean(axis=0), color=RED, lw=2.5)
        squared_bias = np.mean((fits.mean(axis=0) - wave(grid)) ** 2)
        variance = fits.var(axis=0).mean()
        return (
            f"bias² {squared_bias:.3f} + variance {variance:.3f} + noise {NOISE**2:.3f} = "
            f"{squared_bias + variance + NOISE**2:.3f}\n"
            f"Test error, measured on new examples: {np.mean((fits - new_labels) ** 2):.3f}"
        )

    controls = {
        "k": ladder("Neighbours k", [1, 2, 3, 5, 8, 12, 20, 30, 45, 60], 1),
        "method": choice("Predict with", [("the mean", "mean"), ("a line", "linear")]),
    }
    tour = [
        Stop("k = 1: bias² 0.01 + variance 0.09 + noise 0.09. The fits scatter.", k=1),
        Stop("k = 8: bias² 0.01 + variance 0.02 + noise 0.09. The best balance.", k=8),
        Stop("k = 30: bias² 0.09 + variance 0.01 + noise 0.09. The fits miss.", k=30),
        Stop("k = 60: every example is a neighbour, and the fits are flat.", k=60),
    ]
    return Explorer("Bias and variance", figure, draw, controls, tour)
