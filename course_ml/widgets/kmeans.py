"""The explorers of k-means: its steps, its starts and its number of clusters."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from ..algorithms import Floats, Ints, centers
from ..algorithms.kmeans import STARTS, KMeans, State, lloyd
from ..datasets.bundled import load_penguins
from ..datasets.toy import make_blobs
from ..plots.clusters import draw_clusters, draw_handles, draw_progress, numbered, planes_figure
from ..plots.marks import draw_curve
from ..plots.regions import draw_regions, grid_over
from ..plots.style import class_legend, label_axes, new_figure
from . import Code, Explorer, Function, Points, Steps, Stop, choice, slider

ITERATIONS = 20  # the most that the explorer runs
START_NAMES = {"forgy": "Forgy", "random-partition": "Random Partition", "k-means++": "k-means++"}


def standard_penguins() -> Floats:
    X = load_penguins(["flipper_length_mm", "bill_length_mm"]).X
    return (X - X.mean(axis=0)) / X.std(axis=0)


def explore_k_means(
    assign: Function = centers.assign,
    update: Function = centers.update,
    sse: Function = centers.sse,
) -> Explorer:
    """Drag three starting centres over the penguins, and step through k-means from there."""
    X, code = standard_penguins(), (Code(assign), Code(update), Code(sse, (0, np.inf)))
    figure, (plane, curve) = new_figure(2, height=3.8)
    label_axes(plane, "flipper length (standardised)", "bill length (standardised)")
    plane.set(xlim=(-3.4, 3.4), ylim=(-2.6, 3.4), aspect="equal")
    label_axes(curve, "half step", "SSE", xlim=(-1, 2 * ITERATIONS + 1), ylim=(0, 1000))
    class_legend(curve, numbered("cluster", 3), "upper right")

    @lru_cache(maxsize=1)
    def run_from(*start: tuple[float, ...]) -> list[tuple[State, float]]:
        states = lloyd(X, start, code[0], code[1], max_iter=ITERATIONS)
        return [(state, float(code[2](X, state.labels, state.centers))) for state in states]

    def draw(step: int, start: Floats) -> str:
        """Penguins in three clusters with their centres, beside the SSE. It never rises, and falls
        until the centres settle in the three clouds."""
        states, errors = zip(*run_from(*map(tuple, start)))
        now = steps.limit(len(states) - 1)
        draw_regions(plane, centers.assign(grid_over(plane, 120), states[now].centers), range(3))
        draw_clusters(plane, X, states[now].labels, states[now].centers)
        draw_handles(plane, start)
        draw_progress(curve, range(len(errors)), errors, now)
        caption = f"{narrate(states, now)}\nSSE = {errors[now]:.2f}"
        if np.diff(errors).max() > 1e-6:
            caption += "\nThe SSE RISES in this run. k-means never does that: a function is wrong."
        return caption

    steps = Steps("Half step", 1)
    start = Points(plane, [[-1.8, -1.2], [-1.0, -1.8], [-0.4, 1.6]], numbered("centre", 3))
    controls = {"step": steps, "start": start}
    tour = [
        Stop("The centres start at the crosses. Assign: each point joins the nearest."),
        Stop("Update: each centre moves to its points' mean. Its Voronoi cell follows.", step=1),
        Stop("Assign again: some points change cluster.", step=2),
        Stop("The SSE never rises. In the end, no point changes.", step=-1),
    ]
    return Explorer("k-means, half a step at a time", figure, draw, controls, tour, code)


def narrate(states: Sequence[State], now: int) -> str:
    """What the half step did."""
    state = states[now]
    if state.step == "update":
        news = f"Update {state.iteration}: each centre moves to its points' mean."
        if len(np.unique(state.labels)) < len(state.centers):
            news += "\nA centre with no points jumps to the point with the largest error."
        return news
    if now == 0:
        return "Assign 1: each point joins its nearest centre."
    if state.converged:
        return f"Assign {state.iteration + 1}: no point changes cluster, so k-means has converged."
    moved = np.count_nonzero(state.labels != states[now - 1].labels)
    news = f"Assign {state.iteration + 1}: {moved} of the points changed cluster."
    return f"{news} The explorer stops here." if now == len(states) - 1 else news


def explore_starts(X: Floats, K: int) -> Explorer:
    """Draw one start of each kind, and see where k-means ends from it."""
    figure, axes = planes_figure(X, [START_NAMES[kind] for kind in STARTS], height=3.4)

    def draw(seed: int) -> str:
        """The same clouds clustered from three kinds of start. A poor start can leave two centres
        in one cloud, and one centre between two clouds."""
        lines = []
        for ax, (kind, choose) in zip(axes, STARTS.items()):
            first, *_, last = lloyd(X, choose(X, K, np.random.default_rng(seed)))
            draw_clusters(ax, X, last.labels, last.centers, size=4)
            draw_handles(ax, first.centers)
            lines.append(
                f"{START_NAMES[kind]:<17} SSE {first.sse:6.1f} at the start, "
                f"and {last.sse:6.1f} after update {last.iteration}"
            )
        return "\n".join(lines)

    controls = {"seed": slider("Random draw", 1, 30, 1)}
    tour = [
        Stop("Crosses mark the starts. A poor one cuts a cloud up, and merges others.", seed=1),
        Stop("Another draw gives other endings. k-means++ usually finds all six.", seed=2),
    ]
    return Explorer("Three ways to start", figure, draw, controls, tour)


def relative_sse(X: Floats, labels: Ints) -> float:
    """The SSE, as a share of the SSE of one cluster that holds every point."""
    means = centers.update(X, labels, X[: labels.max() + 1])
    return centers.sse(X, labels, means) / np.sum((X - X.mean(axis=0)) ** 2)


def explore_elbow() -> Explorer:
    """Choose K by the bend in the SSE curve."""
    return explore_K("Look for the elbow", Code(relative_sse), "SSE / SSE at K = 1", range(1, 9))


def explore_silhouette(silhouette: Function) -> Explorer:
    """Choose K by a student's silhouette."""
    return explore_K("Look for the peak", Code(silhouette, (-1, 1)), "silhouette", range(2, 9))


def explore_K(title: str, measure: Code, name: str, Ks: range) -> Explorer:
    """A clustering of the chosen points, beside `measure(X, labels)` for every K."""
    sets = {
        "four clouds": make_blobs(100, 4, 0.7)[0] / 2,
        "a third of the penguins": standard_penguins()[::3],
        "pure noise": np.random.default_rng(0).uniform(-2.5, 2.5, (100, 2)),
    }
    models = {key: [KMeans(K, random_state=0).fit(X) for K in Ks] for key, X in sets.items()}
    figure, (plane, curve) = new_figure(2, height=3.4)
    label_axes(plane, "feature 1", "feature 2", xlim=(-3.4, 3.4), ylim=(-3.4, 3.4), aspect="equal")
    label_axes(curve, "clusters K", name, xlim=(Ks[0] - 0.4, Ks[-1] + 0.4), ylim=(0, 1.05))
    curve.set_xticks(Ks)

    @cache
    def scores(points: str) -> list[float]:
        return [float(measure(sets[points], model.labels_)) for model in models[points]]

    def draw(points: str, K: int) -> str:
        """Points in K clusters, beside a curve of the score of every K. For four clear clouds,
        K = 4 stands out."""
        model = models[points][Ks.index(K)]
        draw_clusters(plane, sets[points], model.labels_, model.cluster_centers_, size=5.5)
        score = draw_curve(curve, Ks, scores(points), at=K, marker="o")
        return f"K = {K}, {name}: {score:.3f}"

    clusters = slider("Clusters K", Ks[0], Ks[-1], 2)
    controls = {"points": choice("Points", list(sets)), "K": clusters}
    tour = [
        Stop("Two clusters are too few for four clouds."),
        Stop("K = 4 stands out on the curve.", K=4),
        Stop("For the penguins, the choice is less clear.", points=list(sets)[1], K=3),
        Stop("Noise has no groups, but k-means still returns K.", points="pure noise", K=4),
    ]
    return Explorer(title, figure, draw, controls, tour, [measure], drags={curve: clusters})
