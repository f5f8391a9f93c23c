"""How good a model is: a majority's accuracy, an average's variance, balanced accuracy and R²."""

import math

import numpy as np

from ...algorithms import Floats, Ints
from ..working import Numbers, Work, n, plus, squares, table


def draw_voters(rng: np.random.Generator) -> Numbers:
    """The graded exercise has a voter with 0.9."""
    return {"p": rng.choice([0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.95], 3).tolist()}


def solve_voters(work: Work, p: list[float]) -> None:
    work.show(
        f"Three independent voters are right (R) with the probabilities {n(p[0])}, {n(p[1])} and "
        f"{n(p[2])}, and otherwise wrong (W). Find the probability that their majority is right."
    )
    chances = []
    for pattern in ["RRR", "RRW", "RWR", "WRR"]:
        factors = [q if answer == "R" else 1 - q for q, answer in zip(p, pattern)]
        right_only = math.prod(q for q, answer in zip(p, pattern) if answer == "R")
        mistakes = {"Multiply by the probability that the other voter is wrong, too.": right_only}
        symbol, working = rf"P(\text{{{pattern}}})", r" \times ".join(map(n, factors))
        chances.append(work.step(symbol, working, math.prod(factors), mistakes))
    mistakes = {
        "The majority is also right when all three are.": sum(chances[1:]),
        "This is the voters' mean accuracy. Add up the four patterns.": sum(p) / 3,
    }
    work.step(r"P(\text{majority right})", plus(chances), sum(chances), mistakes)


def draw_average(rng: np.random.Generator) -> Numbers:
    T = int(rng.choice([2, 4, 5, 8, 10, 20]))
    rho = rng.integers(1, 8) / 10
    return {"T": T, "rho": rho, "variance": int(rng.integers(2, 21))}


def solve_average(work: Work, T: int, rho: float, variance: float) -> None:
    work.show(
        rf"Each of $T = {T}$ trees predicts with the variance $\sigma^2 = {variance}$. Any two "
        rf"have the correlation $\rho = {n(rho)}$. Find the variance of their average."
    )
    symbol = r"\text{the part that stays as } T \text{ grows}"
    working = rf"\rho \sigma^2 = {n(rho)} \times {variance}"
    mistakes = {"The variance is given, so do not square it again.": rho * variance**2}
    stays = work.step(symbol, working, rho * variance, mistakes)
    working = rf"(1 - \rho) \sigma^2 / T = {n(1 - rho)} \times {variance} / {T}"
    mistakes = {"Only the share 1 − ρ of the variance is divided by T.": variance / T}
    falls = work.step(r"\text{the other part}", working, (1 - rho) * variance / T, mistakes)
    mistakes = {"σ² / T holds only for uncorrelated trees.": variance / T}
    work.step(r"\text{variance}", plus([stays, falls]), stays + falls, mistakes)


def draw_counts(rng: np.random.Generator) -> Numbers:
    """Under 100 examples, which is what the graded exercise has."""
    right = [rng.integers(25, 50), rng.integers(4, 15), rng.integers(1, 5)]
    return {"counts": rng.integers(5, size=(3, 3)) + np.diag(right), "classes": ["A", "B", "C"]}


def solve_balanced(work: Work, counts: Ints, classes: list[str]) -> None:
    rows = [[f"truly {name}", *row] for name, row in zip(classes, counts)]
    work.show("Here is a model's confusion matrix. Find its balanced accuracy.")
    work.show(table(["", *(f"predicted {name}" for name in classes)], rows))
    work.part = "accuracy"
    right, N = np.diag(counts), counts.sum()
    accuracy = work.step(r"\text{accuracy}", f"({plus(right)}) / {N}", right.sum() / N)
    work.part = "balanced"
    precisions = right / counts.sum(axis=0)
    recalls = []
    by_column = "This divides by a column's sum. A class's true examples are its row."
    for name, hits, size, precision in zip(classes, right, counts.sum(axis=1), precisions):
        symbol = rf"\text{{recall of {name}}}"
        recalls.append(work.step(symbol, f"{hits} / {size}", hits / size, {by_column: precision}))
    mistakes = {
        "This is the plain accuracy. Give each class the same weight.": accuracy,
        by_column: precisions.mean(),
    }
    working = f"({plus(recalls)}) / {len(classes)}"
    work.step(r"\text{balanced accuracy}", working, sum(recalls) / len(classes), mistakes)


def draw_predictions(rng: np.random.Generator) -> Numbers:
    y = np.sort(rng.choice(np.arange(3, 16), 4, replace=False))
    return {"y": y, "predicted": y + rng.integers(-3, 4, 4)}


def solve_r_squared(work: Work, y: Floats, predicted: Floats) -> None:
    work.show("A model makes these predictions for held-out examples. Find its $R^2$.")
    work.show(table(["true value $y$", *y], [[r"prediction $\hat y$", *predicted]]))
    mistakes = {"This is the mean of the predictions. Use the true values.": predicted.mean()}
    mean = work.step(r"\bar y", f"({plus(y)}) / {len(y)}", y.mean(), mistakes)
    sums = []
    for name, gaps in {"errors": y - predicted, "deviations from the mean": y - mean}.items():
        mistakes = {"Square each difference.": sum(abs(gaps)), "Take the sum.": np.mean(gaps**2)}
        sums.append(work.ask(f"Sum of the squared {name}", gaps @ gaps, mistakes))
    work.show(rf"$\sum (y - \hat y)^2 = {squares(y - predicted)} = {n(sums[0])}$")
    work.show(rf"$\sum (y - \bar y)^2 = {squares(y - mean)} = {n(sums[1])}$")
    ratio = sums[0] / sums[1]
    work.require(ratio > 0)
    mistakes = {"This is the share of the variance that is left. Subtract it from 1.": ratio}
    work.step("R^2", f"1 - {n(sums[0])} / {n(sums[1])}", 1 - ratio, mistakes)
