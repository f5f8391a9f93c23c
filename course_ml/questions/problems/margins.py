"""The margin and the cost of a linear support vector machine."""

import numpy as np

from ...algorithms import Floats
from ..working import LETTERS, Numbers, Work, dot, n, pair, plus, points, squares


def draw_line(rng: np.random.Generator) -> Numbers:
    """Four points on their own sides of a line. Unlike the graded exercise's, they are whole."""
    X, w = rng.integers(-2, 5, (4, 2)), rng.choice([-2, -1, -0.5, 0.5, 1, 2, 3], 2)
    b = int(rng.integers(-4, 5))
    return {"X": X, "y": np.where(X @ w + b > 0, 1, -1), "w": w, "b": b}


def state_line(work: Work, X: Floats, y: Floats, w: Floats, b: float, task: str) -> None:
    work.show(
        rf"A linear SVM has the score $f(x) = w \cdot x + b$, with $w = {pair(w)}$ and "
        f"$b = {n(b)}$. {task}",
        points({"$x$": X, "$y$": y}),
    )
    work.require(len({*y}) == 2 and len(np.unique(X, axis=0)) == len(X))


def solve_margin(work: Work, X: Floats, y: Floats, w: Floats, b: float) -> None:
    width = "twice the distance from the boundary to the nearest point"
    state_line(work, X, y, w, b, f"Find the width of its margin: {width}.")
    work.part = "length"
    mistakes = {"This is the squared length. Take its square root.": w @ w}
    length = work.step(r"\|w\|", rf"\sqrt{{{squares(w)}}}", np.sqrt(w @ w), mistakes)
    work.part = "scores"
    for name, x in zip(LETTERS, X):
        work.step(rf"f(\text{{{name}}})", plus([dot(w, x), b]), w @ x + b, {"Add b.": w @ x})
    work.part = "width"
    nearest = min(y * (X @ w + b))
    work.show(rf"Every $y f(x)$ is positive. The smallest is {n(nearest)}.")
    mistakes = {
        "This is the distance to the nearest point. The width is twice that.": nearest / length,
        "A score is not a distance. Divide it by the length of w.": 2 * nearest,
    }
    working = rf"2 \times {n(nearest)} / {n(length)}"
    work.step(r"\text{width}", working, 2 * nearest / length, mistakes)


def draw_cost(rng: np.random.Generator) -> Numbers:
    numbers = draw_line(rng)
    numbers["y"][rng.integers(4)] *= -1
    return numbers | {"C": float(rng.choice([0.5, 2, 4, 5, 10]))}


def solve_cost(work: Work, X: Floats, y: Floats, w: Floats, b: float, C: float) -> None:
    state_line(work, X, y, w, b, f"Find its soft-margin cost, with $C = {n(C)}$.")
    work.part = "losses"
    scores = X @ w + b
    margins = y * scores
    losses = np.maximum(0, 1 - margins)
    work.require(np.any((margins >= 0) & (margins < 1)) and margins.max() > 1)
    for name, score, margin, loss in zip(LETTERS, scores, margins, losses):
        mistakes = {
            "A hinge loss is never negative: take max(0, 1 − y f).": 1 - margin,
            "Multiply the score by the label y first.": max(0, 1 - score),
            "The loss is how far y f is below 1, and not below 0.": max(0, -margin),
        }
        work.ask(f"Hinge loss of {name}", loss, mistakes)
    work.show(points({"$f(x)$": scores, "$y f(x)$": margins, r"$\max(0, 1 - y f(x))$": losses}))
    work.part = "cost"
    mistakes = {"Take half of the squared length.": w @ w, "Square the length.": np.hypot(*w) / 2}
    penalty = work.step(r"\frac{1}{2} \|w\|^2", f"({squares(w)}) / 2", w @ w / 2, mistakes)
    mistakes = {
        "Multiply the sum of the losses by C.": penalty + losses.sum(),
        "The cost has the sum of the losses, and not their mean.": penalty + C * losses.mean(),
        "C multiplies only the losses.": C * (penalty + losses.sum()),
    }
    working = rf"{n(penalty)} + {n(C)} \times {n(losses.sum())}"
    work.step(r"\text{cost}", working, penalty + C * losses.sum(), mistakes)
