"""Entropy, information gain and the splits of a tree."""

from itertools import combinations, pairwise

import numpy as np

from ...algorithms import Floats, Ints, Labels
from ...algorithms.impurity import entropy_of_counts as H
from ...algorithms.impurity import remainder
from ..working import Numbers, Work, dot, frac, n, plus, squares, table

NATURAL_LOG = "This uses the natural logarithm. Entropy in bits needs log₂ x = ln x / ln 2."
UNWEIGHTED = "This is the plain mean. Weight each branch by its share of the examples."
SAMPLE_VARIANCE = "This divides by one less than the number of labels. AV divides by their number."


def entropy_step(work: Work, name: str, counts: Ints) -> float:
    N, bits = counts.sum(), H(counts)
    terms = [rf"{frac(c, N)} \log_2 {frac(N, c)}" for c in counts if c]
    mistakes = {
        NATURAL_LOG: bits * np.log(2),
        "This uses logarithms to base 10. Entropy in bits needs base 2.": bits * np.log10(2),
        "The sign is wrong. Each log₂ p is negative, so the sum needs a minus sign.": -bits,
    }
    return work.step(rf"H(\text{{{name}}})", plus(terms), bits, mistakes)


def weighted_step(work: Work, symbol: str, sizes: Ints, values: list[float]) -> float:
    """The mean of the branches' entropies or AVs, weighted by their sizes."""
    mistakes = {
        UNWEIGHTED: np.mean(values),
        "Weight each branch by its share of the examples, then add.": sum(values),
        "The weights are swapped.": np.average(values, weights=sizes[::-1]),
    }
    working = dot([frac(size, sizes.sum()) for size in sizes], values)
    return work.step(symbol, working, sizes @ values / sizes.sum(), mistakes)


def draw_entropy(rng: np.random.Generator) -> Numbers:
    return {"counts": rng.integers(1, 13, 3)}


def solve_entropy(work: Work, counts: Ints) -> None:
    work.show("A set has these examples in each class. Find its entropy, in bits.")
    work.show(table(["class 1", "class 2", "class 3"], [counts]))
    N = counts.sum()
    surprises = []
    for i, count in enumerate(counts, 1):
        bits = np.log2(N / count)
        mistakes = {NATURAL_LOG: np.log(N / count), "This is log₂ p. Surprise is −log₂ p.": -bits}
        symbol = rf"\text{{surprise of class {i}}}"
        surprises.append(work.step(symbol, rf"\log_2 {frac(N, count)}", bits, mistakes))
    working = dot([frac(count, N) for count in counts], surprises)
    mistakes = {"Weight each surprise by its class's share of the examples.": np.mean(surprises)}
    work.step("H", working, counts @ surprises / N, mistakes)


def draw_gain(rng: np.random.Generator) -> Numbers:
    """At least 13 examples, where the graded exercise has 12."""
    sizes = rng.choice([6, 7, 8, 9, 10, 12], 2, replace=False)
    counts = np.array([rng.multinomial(size, rng.dirichlet([1, 1, 1])) for size in sizes])
    return {"counts": counts, "branches": ["yes", "no"], "classes": ["A", "B", "C"]}


def solve_gain(work: Work, counts: Ints, branches: list[str], classes: list[str]) -> None:
    work.show("The table counts each class in each branch. Find the information gain, in bits.")
    work.show(table(["branch", *classes], [[name, *row] for name, row in zip(branches, counts)]))
    work.require(counts.sum(axis=0).min() > 0)
    work.part = "before"
    before = entropy_step(work, "all", counts.sum(axis=0))
    work.part = "branches"
    entropies = [entropy_step(work, name, row) for name, row in zip(branches, counts)]
    work.part = "gain"
    after = weighted_step(work, r"\text{Remainder}", counts.sum(axis=1), entropies)
    mistakes = {
        "The sign is wrong. Gain is the entropy before, minus the remainder.": after - before,
        "This is the remainder. Subtract it from the entropy before the split.": after,
        "The remainder must weight each branch by its size.": before - np.mean(entropies),
        NATURAL_LOG: (before - after) * np.log(2),
    }
    work.step(r"\text{Gain}", f"{n(before)} - {n(after)}", before - after, mistakes)


def midpoints(x: Floats) -> list[float]:
    """As `candidate_thresholds`, whose import would load numba into the first two lessons."""
    return [(low + high) / 2 for low, high in pairwise(np.unique(x))]


def draw_best_split(rng: np.random.Generator) -> Numbers:
    values = rng.choice(np.arange(1, 20), 4, replace=False)
    x = np.sort([*values, *rng.choice(values, rng.integers(2, 5))])
    return {"X": x[:, None], "y": rng.choice(["A", "B", "C"], len(x)), "names": ["x"]}


def solve_best_split(work: Work, X: Floats, y: Labels, names: list[str]) -> None:
    work.show("Try every candidate threshold. Find the largest information gain, in bits.")
    work.show(table(["class", *y], [[name, *x] for name, x in zip(names, X.T)]))
    work.part = "candidates"
    classes, counts = np.unique(y, return_counts=True)
    before = entropy_step(work, "all", counts)
    gains, splits = {}, {}
    for name, x in zip(names, X.T):
        rows = []
        for t in midpoints(x):
            question = f"{name} ≤ {n(t)}"
            yes, no = ((y[side, None] == classes).sum(axis=0) for side in (x <= t, x > t))
            after = remainder(y, x <= t)
            mistakes = {UNWEIGHTED: (H(yes) + H(no)) / 2, "This is the gain.": H(counts) - after}
            after = work.ask(f"Remainder of {question}", after, mistakes)
            gains[question], splits[question] = before - after, np.array([yes, no])
            rows.append([question, yes, no, after, before - after])
        header = ["question", f"yes ({', '.join(classes)})", "no", "remainder", "gain"]
        work.show(table(header, rows))
    work.part = "best"
    best = max(gains, key=lambda question: gains[question])
    work.require(sum(gain > gains[best] - 0.05 for gain in gains.values()) == 1)
    work.show(f"The best question is **{best}**, which gains {n(gains[best])} bits.")
    solve_gain(winner := Work(), splits[best], ["yes", "no"], [*classes])
    work.show(*(step for _, step in winner["branches", "gain"].steps))
    mistakes = {
        "This is the smallest gain. The best split leaves the least entropy.": min(gains.values()),
        "This is the remainder. Subtract it from the entropy before.": before - gains[best],
    }
    work.ask("The largest gain", gains[best], mistakes)


def variance_steps(work: Work, y: Floats, side: str = "") -> float:
    """The mean, then the AV. `side` is a subscript."""
    mean = work.step(rf"\bar y{side}", f"({plus(y)}) / {len(y)}", y.mean())
    variance = np.mean((y - mean) ** 2)
    mistakes = {
        SAMPLE_VARIANCE: variance * len(y) / max(1, len(y) - 1),
        "This is the standard deviation. AV takes no square root.": np.sqrt(variance),
        "This is the sum of the squares. Divide it by the number of labels.": variance * len(y),
    }
    working = f"({squares(y - mean)}) / {len(y)}"
    return work.step(rf"\text{{AV}}(S{side})", working, variance, mistakes)


def draw_variance(rng: np.random.Generator) -> Numbers:
    return {"y": np.sort(rng.choice(15, 4, replace=False))}


def solve_variance(work: Work, y: Floats) -> None:
    work.show(f"A set $S$ has the labels {', '.join(map(n, y))}. Find its average variance, AV.")
    work.part = "pairs"
    pairs = list(combinations(y, 2))
    terms = [(a - b) ** 2 for a, b in pairs]
    work.show(table(["pair", *pairs], [["squared difference", *terms]]))
    mistakes = {"The double sum has each pair twice, once in each order.": sum(terms)}
    symbol = r"\sum_i \sum_j (y_i - y_j)^2"
    total = work.step(symbol, rf"2 \times ({plus(terms)})", 2 * sum(terms), mistakes)
    work.show(rf"$\text{{AV}}(S) = {n(total)} / (2 \times {len(y)}^2) = {n(np.var(y))}$")
    work.part = "deviations"
    variance_steps(work, y)


def draw_cost(rng: np.random.Generator) -> Numbers:
    x = np.sort(rng.choice(np.arange(1, 20), 6, replace=False))
    y = x // 2 + rng.integers(7, size=6)
    return {"x": x, "y": y, "threshold": midpoints(x)[rng.choice([1, 3])]}


def solve_cost(work: Work, x: Floats, y: Floats, threshold: float, name: str = "x") -> None:
    work.show(
        f"A regression tree asks “{name} ≤ {n(threshold)}?”. $S_+$ is the yes side, and $S_-$ "
        "the no side. Find the split's cost: the size-weighted average variance (AV).",
        table([name, *x], [["label $y$", *y]]),
    )
    work.part = "sides"
    yes, no = y[x <= threshold], y[x > threshold]
    AV = [variance_steps(work, yes, "_+"), variance_steps(work, no, "_-")]
    work.require(min(AV) > 0)
    work.part = "cost"
    weighted_step(work, r"\text{Cost}", np.array([len(yes), len(no)]), AV)
    work.part = "thresholds"
    costs = [sum(s.mean() * y[s].var() for s in (x <= t, x > t)) for t in midpoints(x)]
    work.show(table(["threshold", *midpoints(x)], [["cost", *costs]]))
