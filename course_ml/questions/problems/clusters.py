"""A whole run of k-means."""

import itertools

import numpy as np

from ...algorithms import Floats, Ints
from ..working import Numbers, Work, n, pair, plus, points


def assign_steps(work: Work, X: Floats, centers: Floats) -> Ints:
    squared = ((X - centers[:, None]) ** 2).sum(axis=2)
    labels, errors = squared.argmin(axis=0), squared.min(axis=0)
    work.require(np.all((squared < errors + 0.5).sum(axis=0) == 1))  # no tie, and no near tie
    rows = {f"to $m_{k + 1}$ = {pair(centers[k])}": row for k, row in enumerate(squared)}
    work.show(points(rows | {"cluster": labels + 1}, "squared distance"))
    return labels


def update_steps(work: Work, X: Floats, labels: Ints, centers: Floats) -> None:
    for k, center in enumerate(centers):
        members = X[labels == k]
        work.show(f"$m_{k + 1} = [{plus(map(pair, members))}] / {len(members)} = {pair(center)}$")


def sse_step(work: Work, X: Floats, labels: Ints, centers: Floats) -> Floats:
    errors = ((X - centers[labels]) ** 2).sum(axis=1)
    work.show(rf"$\text{{SSE}} = {plus(errors)} = {n(errors.sum())}$")
    return errors


def draw_run(rng: np.random.Generator) -> Numbers:
    """Two features, where the graded exercise has one."""
    X = np.column_stack([np.sort(rng.choice(11, 5, replace=False)), rng.integers(5, size=5)])
    return {"X": X, "centers": X[np.sort(rng.choice(5, 2, replace=False))]}


def solve_run(work: Work, X: Floats, centers: Floats) -> None:
    work.show(
        f"Start k-means at $m_1 = {pair(centers[0])}$ and $m_2 = {pair(centers[1])}$. "
        "Run it until no point changes cluster. Find the final sum of squared errors (SSE).",
        points({"features": X}),
    )
    labels = np.full(len(X), -1)
    for iteration in itertools.count(1):
        work.part = f"iteration {iteration}"
        work.show(f"**Iteration {iteration}.** Assign each point to its nearest centre.")
        before, labels = labels, assign_steps(work, X, centers)
        errors = sse_step(work, X, labels, centers)
        if np.array_equal(before, labels):
            break
        centers = np.array([X[labels == k].mean(axis=0) for k in range(2)])
        update_steps(work, X, labels, centers)
        sse_step(work, X, labels, centers)
        for k, i in np.ndindex(2, 2):
            mistakes = {"Divide the sum by the cluster's size.": X[labels == k, i].sum()}
            label = f"Update {iteration}: $m_{k + 1}$, feature {i + 1}"
            centers[k, i] = work.ask(label, centers[k, i], mistakes)
    work.require(iteration == 3)
    work.show("No point changed cluster, so k-means has converged.")
    mistakes = {
        "This adds the distances. The SSE adds their squares.": np.sqrt(errors).sum(),
        "This is the mean of the squared distances. The SSE is their sum.": errors.mean(),
    }
    work.ask("The final SSE", errors.sum(), mistakes)
