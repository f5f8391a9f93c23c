"""The explorers of voting and of forests."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array

from ..algorithms import Floats
from ..algorithms.forest import RandomForestRegressor
from ..datasets.toy import wave
from ..plots.marks import draw_curve, draw_lines, draw_rings
from ..plots.regions import draw_pixels
from ..plots.style import BLUE, GREY, INK, RED, add_legend, class_style, label_axes, new_figure
from . import Code, Explorer, Function, Points, Stop, ladder, slider

VOTERS = np.arange(1, 52, 2, dtype=np.int8)
QUESTIONS, SHOWN = 20_000, 40
CELLS = to_rgba_array(["#f2f2f2", BLUE, RED])  # a right answer, a wrong one, and a wrong majority


def explore_voters(majority_accuracy: Function | None = None) -> Explorer:
    """Simulate voters who may copy each other. A student's formula is drawn over the result."""
    code = [] if majority_accuracy is None else [Code(majority_accuracy, between=(0, 1))]
    rng = np.random.default_rng(0)
    luck, copying = rng.random((VOTERS[-1], QUESTIONS), np.float32), rng.random(QUESTIONS)
    figure, (sheet, curve) = new_figure(2, height=3.4)
    sheet.set(xlim=(0.5, SHOWN + 0.5), ylim=(-5.5, 52))
    sheet.set_yticks([-3, 10, 20, 30, 40, 50], ["vote", "10", "20", "30", "40", "50"])
    label_axes(sheet, f"the first {SHOWN} questions", "voter", "Filled: a wrong answer")
    label_axes(curve, "voters T", "majority's accuracy", xlim=(0, 54), ylim=(-0.02, 1.02))
    key = {"one voter": {"color": GREY, "ls": ":"}, "simulated": class_style(0)}
    add_legend(curve, key | ({"your formula": {"color": INK}} if code else {}))

    @cache
    def predicted(p: float) -> list[float]:
        return [float(code[0](int(T), p)) for T in VOTERS]

    def draw(T: int, p: float, rho: float) -> str:
        """The wrong answers of each voter and of their majority, beside the majority's accuracy
        for each number of voters. It climbs towards 1 only if the mistakes are independent."""
        wrong = np.where(copying < rho, luck[0], luck) >= p
        lost = np.cumsum(wrong, axis=0, dtype=np.int8)[::2] > VOTERS[:, None] // 2
        accuracies = 1 - np.count_nonzero(lost, axis=1) / QUESTIONS
        draw_pixels(sheet, CELLS[wrong[:T, :SHOWN].astype(int)], (0.5, SHOWN + 0.5, 0.5, T + 0.5))
        draw_pixels(sheet, CELLS[2 * lost[[T // 2], :SHOWN]], (0.5, SHOWN + 0.5, -4.5, -1.5))
        curve.axhline(p, **key["one voter"])
        accuracy = draw_curve(curve, VOTERS, accuracies, at=T, **key["simulated"])
        if code:
            curve.plot(VOTERS, predicted(p), color=INK, lw=1)
        return f"The majority gets {accuracy:.1%} of {QUESTIONS:,} simulated questions right."

    controls = {
        "T": slider("Voters T", 1, 51, 21, step=2),
        "p": slider("Accuracy p", 0.2, 0.95, 0.7, step=0.05),
        "rho": slider("Correlation ρ", 0.0, 1.0, 0.0, step=0.1),
    }
    tour = [
        Stop("51 independent voters, each 60% right: the majority is 93% right.", T=51, p=0.6),
        Stop("If each is 40% right, the vote makes things worse: 7%.", T=51, p=0.4),
        Stop("Each is 60% right, but they copy half of the time: 76%.", T=51, p=0.6, rho=0.5),
    ]
    return Explorer("When does a vote help?", figure, draw, controls, tour, code)


def explore_forest() -> Explorer:
    """Drag a training point, and see every tree and their average grown again."""
    rng = np.random.default_rng(1)
    start = np.linspace(0, 2 * np.pi, 25) + rng.uniform(-0.08, 0.08, 25)
    x = np.linspace(-0.5, 7.5, 321)
    inside = (start[0] <= x) & (x <= start[-1])
    figure, (ax,) = new_figure(height=4, wide=True)
    label_axes(ax, "x", "y", xlim=(x[0], x[-1]), ylim=(-2.2, 2.2))
    key: dict[str, Any] = {
        "each tree": {"color": BLUE, "lw": 0.8},
        "their average": {"color": INK, "lw": 2.2},
        "the true curve": {"color": GREY, "ls": "--", "lw": 1},
    }
    add_legend(ax, key)
    ax.plot(x, wave(x), **key["the true curve"])
    handles = Points(ax, np.column_stack([start, rng.normal(wave(start), 0.35)]))

    def draw(points: Floats, trees: int, leaf: int) -> str:
        """Noisy points on a wave, with many faint staircases, one for each tree. Their bold average
        is smoother than any of them, and nearer to the true curve."""
        forest = RandomForestRegressor(trees, min_samples_leaf=leaf, random_state=0)
        each = forest.fit(points[:, :1], points[:, 1]).predict_each(x[:, None])
        average, chosen = each.mean(axis=0), handles.which.value
        lines = [np.column_stack([x, heights]) for heights in each]
        draw_lines(ax, lines, alpha=0.6 / trees**0.45, **key["each tree"])
        ax.plot(x, average, **key["their average"])
        ax.plot(*points.T, **class_style(1, 7))
        draw_rings(ax, points[chosen], 14)
        typical, together = (np.mean((f - wave(x))[..., inside] ** 2) for f in (each, average))
        return (
            f"Mean squared error from the true curve: typical tree {typical:.3f}, "
            f"average {together:.3f}.\nThe ringed point is in "
            f"{np.count_nonzero(forest.in_bag_[:, chosen])} of {trees} bootstrap samples."
        )

    controls = {
        "trees": ladder("Trees T", [1, 2, 5, 10, 20, 50, 100], 100),
        "leaf": slider("Fewest rows in a leaf", 1, 8, 1),
        "points": handles,
    }
    raised = np.vstack([[start[0], 2], handles.value[1:]])
    tour = [
        Stop("One tree follows the noise. Its squared error is 0.12.", trees=1),
        Stop("The average of 5 trees has the error 0.07.", trees=5),
        Stop("The average of 100 has 0.05, though each tree is as bad as before.", trees=100),
        Stop("Raise the ringed point, and only the trees that drew it follow.", points=raised),
    ]
    return Explorer("A hundred trees and their average", figure, draw, controls, tour)
