"""The explorers of voting and of forests."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..algorithms import Floats, Labels
from ..algorithms.forest import RandomForestRegressor
from ..datasets.toy import wave
from ..plots.ensembles import draw_errors, draw_faint_steps
from ..plots.style import BLUE, GREY, INK, RED, class_style, label_axes, legend_above, new_figure
from .code import Code
from .controls import Points, ladder, slider
from .explorer import Explorer
from .tour import Stop

VOTERS = np.arange(1, 52, 2)
QUESTIONS, SHOWN = 20_000, 40


def explore_voters(majority_accuracy: Callable[..., Any] | None = None) -> Explorer:
    """Simulate voters who may copy each other. A student's formula is drawn over the result."""
    code = [] if majority_accuracy is None else [Code(majority_accuracy, between=(0, 1))]
    rng = np.random.default_rng(0)
    luck, copying = rng.random((VOTERS[-1], QUESTIONS), np.float32), rng.random(QUESTIONS)
    figure, (sheet, curve) = new_figure(2, height=3.4)
    sheet.set(xlim=(0.5, SHOWN + 0.5), ylim=(-5.5, 52))
    sheet.set_yticks([-3, 10, 20, 30, 40, 50], ["vote", "10", "20", "30", "40", "50"])
    curve.set(xlim=(0, 54), ylim=(-0.02, 1.02), xticks=VOTERS[::5])
    label_axes(sheet, f"the first {SHOWN} questions", "voter", "Filled: a wrong answer")
    label_axes(curve, "number of voters T", "majority's accuracy")
    key = {"one voter": {"color": GREY, "ls": ":"}, "simulated": class_style(0)}
    legend_above(curve, key | ({"your formula": {"color": INK}} if code else {}))

    def draw(T: int, p: float, rho: float) -> str:
        wrong: Labels = np.where(copying < rho, luck[0], luck) >= p
        lost = np.cumsum(wrong, axis=0, dtype=np.int8)[::2] > (VOTERS // 2).astype(np.int8)[:, None]
        accuracy = 1 - np.count_nonzero(lost, axis=1) / QUESTIONS
        draw_errors(sheet, wrong[:T, :SHOWN], 0.5)
        draw_errors(sheet, lost[[T // 2] * 3, :SHOWN], -4.5, RED)
        curve.axhline(p, color=GREY, ls=":")
        curve.plot(VOTERS, accuracy, **class_style(0))
        curve.plot(T, accuracy[T // 2], "o", ms=11, mfc="none", color=INK)
        for formula in code:
            curve.plot(VOTERS, predicted(formula, p), color=INK, lw=1)
        return (
            f"With T = {T}, the majority gets {accuracy[T // 2]:.1%} "
            f"of {QUESTIONS:,} simulated questions right."
        )

    @cache
    def predicted(formula: Code, p: float) -> list[float]:
        return [float(formula(int(T), p)) for T in VOTERS]

    return Explorer(
        "When does a vote help?",
        figure,
        draw,
        {
            "T": slider("Voters T", 1, 51, 21, step=2),
            "p": slider("Accuracy p", 0.2, 0.95, 0.7, step=0.05),
            "rho": slider("Correlation ρ", 0.0, 1.0, 0.0, step=0.1),
        },
        alt="The wrong answers of each voter and of their majority, beside the majority's accuracy "
        "for each number of voters. It climbs towards 1 only if the mistakes are independent.",
        tour=[
            Stop("51 independent voters with p = 0.6: the majority gets 93% right.", T=51, p=0.6),
            Stop("With p = 0.4, the vote makes things worse: 7%.", T=51, p=0.4),
            Stop(
                "With p = 0.6 and correlation 0.5, they are wrong together: 76%.",
                T=51,
                p=0.6,
                rho=0.5,
            ),
        ],
        code=code,
    )


def explore_forest() -> Explorer:
    """Drag a training point, and see every tree and their average grown again."""
    rng = np.random.default_rng(1)
    start = np.linspace(0, 2 * np.pi, 25) + rng.uniform(-0.08, 0.08, 25)
    x = np.linspace(-0.5, 7.5, 321)
    inside = (start[0] <= x) & (x <= start[-1])
    figure, (ax,) = new_figure(height=4, wide=True)
    ax.set(xlim=(x[0], x[-1]), ylim=(-2.2, 2.2))
    label_axes(ax, "x", "y")
    truth: dict[str, Any] = {"color": GREY, "ls": "--", "lw": 1}
    ax.plot(x, wave(x), **truth)
    each, average = {"color": BLUE, "lw": 0.8, "alpha": 0.6}, {"color": INK, "lw": 2.2}
    legend_above(ax, {"each tree": each, "their average": average, "the true curve": truth})

    def draw(points: Floats, trees: int, leaf: int) -> str:
        forest = RandomForestRegressor(trees, min_samples_leaf=leaf, random_state=0)
        each = forest.fit(points[:, :1], points[:, 1]).predict_each(x[:, None])
        average, chosen = each.mean(axis=0), handles.which.value
        draw_faint_steps(ax, x, each)
        ax.plot(x, average, color=INK, lw=2.2, drawstyle="steps-post")
        ax.plot(*points.T, **class_style(1, 7))
        ax.plot(*points[chosen], "o", ms=14, mfc="none", color=INK)
        typical, together = (np.mean((f - wave(x))[..., inside] ** 2) for f in (each, average))
        return (
            f"Mean squared error from the true curve: typical tree {typical:.3f}, "
            f"average {together:.3f}.\nThe ringed point is in "
            f"{np.count_nonzero(forest.in_bag_[:, chosen])} of {trees} bootstrap samples."
        )

    handles = Points(ax, np.column_stack([start, rng.normal(wave(start), 0.35)]))
    return Explorer(
        "A hundred trees and their average",
        figure,
        draw,
        {
            "trees": ladder("Trees T", [1, 2, 5, 10, 20, 50, 100], 100),
            "leaf": slider("Fewest rows in a leaf", 1, 8, 1),
            "points": handles,
        },
        alt="Noisy points on a wave, with many faint staircases, one for each tree. Their bold "
        "average is smoother than any of them, and nearer to the true curve.",
        tour=[
            Stop("One tree follows the noise. Its squared error is 0.12.", trees=1),
            Stop("The average of 5 trees: 0.07.", trees=5),
            Stop(
                "The average of 100 trees: 0.05. Each single tree is as bad as before.", trees=100
            ),
        ],
    )
