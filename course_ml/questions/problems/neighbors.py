"""Nearest neighbours: their predictions, the curse of dimensionality, and two fast searches."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...algorithms import Floats, Labels
from ..working import LETTERS, Mistakes, Numbers, Work, n, pair, plus, points, squares, table


def euclidean_step(work: Work, name: str, gaps: Floats, others: Mistakes | None = None) -> float:
    mistakes = {
        "This is the squared distance. Take its square root.": gaps @ gaps,
        "This is the Manhattan distance. Square the gaps, add, and take the root.": sum(abs(gaps)),
        **(others or {}),
    }
    working = rf"\sqrt{{{squares(gaps)}}}"
    return work.step(rf"d_\text{{{name}}}", working, np.sqrt(gaps @ gaps), mistakes)


def draw_distance(rng: np.random.Generator) -> Numbers:
    return {"A": rng.integers(10, size=2), "B": rng.integers(10, size=2)}


def solve_distance(work: Work, A: Floats, B: Floats) -> None:
    work.show(f"Find the distance between the points A = {pair(A)} and B = {pair(B)}.")
    work.require(np.all(A != B))
    for i, (a, b) in enumerate(zip(A, B), 1):
        symbol = rf"(\text{{gap in feature {i}}})^2"
        work.step(symbol, f"({a} - {b})^2", (a - b) ** 2, {"Square the gap.": abs(a - b)})
    euclidean_step(work, "AB", A - B)


def draw_vote(rng: np.random.Generator) -> Numbers:
    X, query = rng.integers(10, size=(5, 2)), rng.integers(3, 7, 2)
    X[np.all(query == X, axis=1)] += 1  # a distance of 0 has no weight 1 / distance
    return {"X": X, "y": rng.choice(["red", "blue"], 5), "query": query, "k": 3, "label": "red"}


def solve_vote(
    work: Work, X: Floats, y: Labels, query: Floats, k: int, label: str, opening: str = ""
) -> None:
    """With an `opening` question, the weights are not mentioned until they are needed."""
    task = (
        f"The {k} points nearest to the query {pair(query)} vote, each with the weight "
        f"1 / Euclidean distance. What share of the weight does {label} get?"
    )
    work.show(opening or task, points({"features": X, "class": y}))
    work.part = "distances"
    distances = np.array([euclidean_step(work, name, x - query) for name, x in zip(LETTERS, X)])
    order = np.argsort(distances, kind="stable")
    near = order[:k]
    work.require(np.diff(distances[order]).min() > 0.1 and len({*y[near]}) > 1)
    work.part = "votes"
    work.show("Nearest first: " + ", ".join(f"{LETTERS[j]} ({y[j]})" for j in order) + ".")
    rows = []
    for size in sorted({1, k, 5, len(X)}):
        counts = Counter(y[order[:size]]).most_common()  # in a tie, the nearer class is first
        rows.append([size, ", ".join(f"{count} {name}" for name, count in counts), counts[0][0]])
    work.show(table(["$k$", "plain vote", "winner"], rows))
    work.part = "weighted"
    if opening:
        work.show(task)
    weights, own = 1 / distances[near], y[near] == label
    working = plus(f"1 / {n(length)}" for length in distances[near])
    total = work.step(r"\text{total weight}", working, weights.sum())
    mistakes = {
        "This is the share of a plain vote. Each neighbour's weight is 1 / distance.": own.mean(),
        "This is the other class's share.": weights[~own].sum() / total,
        "The weights are 1 / distance, and not the distance.": np.average(own, weights=1 / weights),
    }
    working = f"{n(weights[own].sum())} / {n(total)}"
    work.step(rf"\text{{share of {label}}}", working, weights[own].sum() / total, mistakes)


def draw_regression(rng: np.random.Generator) -> Numbers:
    """Five points, where the graded exercise has six."""
    X = rng.integers(10, size=(5, 2))
    y = rng.choice(np.arange(10, 60), 5, replace=False)
    return {"X": X, "y": y, "query": rng.integers(2, 8, 2), "k": int(rng.integers(2, 4))}


def solve_regression(work: Work, X: Floats, y: Floats, query: Floats, k: int) -> None:
    work.show(
        f"Predict the label of the query {pair(query)} from the mean of its {k} nearest "
        "neighbours, by the **Manhattan** distance.",
        points({"features": X, "label": y}),
    )
    gaps = abs(X - query)
    for name, x, gap in zip(LETTERS, X, gaps):
        mistakes = {
            "This is the Euclidean distance. Manhattan adds up the gaps.": np.hypot(*gap),
            "Take each gap's absolute value before you add.": abs(sum(x - query)),
        }
        work.step(rf"d_\text{{{name}}}", plus(gap), gap.sum(), mistakes)
    distances = gaps.sum(axis=1)
    order = np.argsort(distances)
    work.require(distances.min() > 0 and distances[order[k - 1]] < distances[order[k]])
    work.show(f"The {k} nearest are {', '.join(LETTERS[j] for j in order[:k])}.")
    mistakes = {
        "These are the farthest points. Take the smallest distances.": y[order[-k:]].mean(),
        f"This is the mean of all the labels. Use only the {k} nearest.": y.mean(),
        "This is the nearest point's label alone.": y[order[0]],
    }
    work.step(r"\text{prediction}", f"({plus(y[order[:k]])}) / {k}", y[order[:k]].mean(), mistakes)


def draw_side(rng: np.random.Generator) -> Numbers:
    """The graded exercise has k = 25, N = 50,000 and d = 12. No k / N here is the same."""
    k, N = int(rng.choice([2, 3, 4, 8, 10, 20, 30])), int(rng.choice([1000, 2000, 10**4, 10**5]))
    return {"k": k, "N": N, "d": int(rng.choice([d for d in range(3, 31) if d != 12]))}


def solve_side(work: Work, k: int, N: int, d: int, others: Sequence[int] = ()) -> None:
    work.show(
        f"There are {N:,} points, uniform in the unit cube in $d = {d}$ dimensions. "
        f"Find the side $\\ell$ of a cube that holds {k} of them, on average."
    )
    work.part = "volume"
    mistakes = {"This is N / k. The volume is the share of the points, k / N.": N / k}
    volume = work.step(r"\text{volume}", f"k / N = {k} / {N}", k / N, mistakes)
    work.part = "side"
    work.show(r"A cube's volume is $\ell^d$, so $\ell = (k / N)^{1/d}$.")
    log = np.log10(volume)
    working = rf"\log_{{10}}({n(volume)}) / {d} = {n(log)} / {d}"
    work.show(rf"$\log_{{10}} \ell = {working} = {n(log / d)}$")
    mistakes = {
        "This is the power d. The side is the d-th root: the power 1 / d.": volume**d,
        "This is half of the side.": volume ** (1 / d) / 2,
        "This is the square root. In d dimensions, take the d-th root.": volume**0.5,
    }
    work.step(r"\ell", f"10^{{{n(log / d)}}}", volume ** (1 / d), mistakes)
    if len(others):
        work.part = "dimensions"
        work.show(table(["$d$", *others], [[r"side $\ell$", *(volume ** (1 / m) for m in others)]]))


def draw_shell(rng: np.random.Generator) -> Numbers:
    return {"thickness": rng.integers(1, 11) / 100, "d": int(rng.integers(3, 41))}


def solve_shell(work: Work, thickness: float, d: int, others: Sequence[int] = ()) -> None:
    work.show(
        f"Points are uniform in the unit cube in $d = {d}$ dimensions. "
        f"What share of them is in the shell within {n(thickness)} of a face?"
    )
    work.part = "shell"
    mistakes = {"Each feature has two ends. Take the thickness off both.": 1 - thickness}
    working = rf"1 - 2 \times {n(thickness)}"
    side = work.step(r"\text{inner side}", working, 1 - 2 * thickness, mistakes)
    inner = work.step(r"\text{inner volume}", f"{n(side)}^{{{d}}}", side**d)
    work.require(inner > 0.03)
    mistakes = {
        "This is the inner cube. The shell is everything else.": inner,
        "This counts only one end of each feature.": 1 - (1 - thickness) ** d,
    }
    work.step(r"\text{shell}", f"1 - {n(inner)}", 1 - inner, mistakes)
    if len(others):
        work.part = "dimensions"
        work.show(table(["$d$", *others], [["shell", *(1 - side**m for m in others)]]))


def draw_pruning(rng: np.random.Generator) -> Numbers:
    low, query = rng.integers(8, size=2), rng.integers(12, size=2)
    best = query + rng.integers(1, 4, 2)
    return {"query": query, "best": best, "low": low, "high": low + rng.integers(2, 6, 2)}


def solve_pruning(work: Work, query: Floats, best: Floats, low: Floats, high: Floats) -> None:
    work.show(
        f"A k-d tree searches for the query {pair(query)}. The best point so far is {pair(best)}. "
        f"The next node's box has the corners {pair(low)} and {pair(high)}. "
        "Find the distance from the query to that box, which decides whether it is pruned."
    )
    work.part = "prune"
    radius = euclidean_step(work, "best", best - query)
    closest = np.clip(query, low, high)
    work.show(f"The box's closest point to the query is {pair(closest)}.")
    to_center = np.linalg.norm((low + high) / 2 - query)
    mistakes = {"Measure to the box's closest point, not its centre.": to_center}
    to_box = euclidean_step(work, "box", closest - query, mistakes)
    work.require(abs(to_box - radius) > 0.1)
    if to_box > radius:
        work.show("The box is farther than the best point so far, so it is **pruned**.")
    else:
        work.show("The box may hold a nearer point, so it is **searched**.")


def draw_miss(rng: np.random.Generator) -> Numbers:
    """The graded exercise has 4 tables."""
    p, bits = rng.integers(5, 31) / 100, int(rng.integers(2, 9))
    return {"p": p, "bits": bits, "tables": int(rng.choice([2, 3, 5, 6]))}


def solve_miss(work: Work, p: float, bits: int, tables: int) -> None:
    work.show(
        f"An LSH index has {tables} tables of {bits} bits each. Each plane separates the query "
        f"from its nearest neighbour with probability {n(p)}, independently. "
        "Find the probability that the search misses that neighbour."
    )
    mistakes = {
        "This is the probability that every plane separates them. None may do so.": p**bits,
        "The power is the number of bits, and not of tables.": (1 - p) ** tables,
    }
    symbol = r"P(\text{same bucket in one table})"
    same = work.step(symbol, f"(1 - {n(p)})^{bits}", (1 - p) ** bits, mistakes)
    work.require(0.1 < same < 0.8)
    miss = (1 - same) ** tables
    mistakes = {
        "This is the probability of finding the neighbour.": 1 - miss,
        "This is for one table. The search misses only if every table does.": 1 - same,
        "One table with the neighbour is enough to find it. All must miss.": 1 - same**tables,
    }
    work.step(r"P(\text{every table misses})", f"(1 - {n(same)})^{tables}", miss, mistakes)
