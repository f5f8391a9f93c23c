"""The explorers of k-d trees and of locality-sensitive hashing."""

from functools import cache

import numpy as np

from ..algorithms import Floats
from ..algorithms.kdtree import KDTree
from ..algorithms.lsh import LSHIndex, hash_signature
from ..datasets.bundled import load_digits, load_penguins
from ..plots.marks import draw_boxes, draw_rings, draw_star
from ..plots.neighbors import bills_figure, draw_circle, draw_query
from ..plots.search import LOOKS, cell_of, draw_planes, leaf_cells
from ..plots.style import BLUE, GREY, INK, RED, label_axes, new_figure
from . import Code, Explorer, Function, Points, Steps, Stop, ladder, slider

K = 5  # the neighbours that LSH is asked for
MOST_BITS = 15  # with more, most of the digits are alone in their buckets
TABLES = [1, 2, 4, 8, 16, 32]
ACTIONS = {
    "descend": "Descend: this box of {} points could hold a nearer one, so look at its halves.",
    "scan": "Scan: this is a leaf, so measure its {} points.",
    "prune": "Prune: this box lies outside the circle, so skip its {} points.",
}


def explore_kd_search() -> Explorer:
    """Step through the search of a k-d tree, for a query that you drag."""
    X = load_penguins(["bill_length_mm", "bill_depth_mm"]).X
    figure, ax = bills_figure(X)
    tree, steps = KDTree(X, leaf_size=12), Steps("Step", 99, 1)
    cells = leaf_cells(tree)

    def draw(query: Floats, k: int, step: int) -> str:
        """Penguins' bills in the cells of a k-d tree. The search scans a few cells near the query,
        and greys out every cell whose points must lie outside the circle."""
        visits = tree.trace(query[0], k)
        done = visits[: steps.limit(len(visits))]
        for action, look in LOOKS.items():
            draw_boxes(ax, [cell_of(tree, v.node) for v in done if v.action == action], **look)
        draw_boxes(ax, cells, fc="none", ec=GREY, lw=0.5)
        ax.plot(*X.T, ".", color=INK, ms=3)
        if not done:
            draw_star(ax, query)
            return f"{len(X)} points in {len(cells)} leaves.\nPress Next to find the nearest {k}."
        now = done[-1]
        draw_query(ax, query[0], X[now.nearest])
        draw_boxes(ax, [now.box], fc="none", ec=BLUE, lw=2.5)
        draw_circle(ax, query[0], now.radius)
        measured = sum(len(v.rows) for v in done if v.action == "scan")
        skipped = sum(len(v.rows) for v in done if v.action == "prune")
        left = "Finished" if now is visits[-1] else f"{len(X) - measured - skipped} to go"
        radius = f"{now.radius:.2f} mm" if np.isfinite(now.radius) else "none yet"
        return (
            f"{ACTIONS[now.action].format(len(now.rows))}\n"
            f"Of {len(X)} points: {measured} measured, {skipped} skipped. {left}.\n"
            f"Best distance, for k = {k}: {radius}."
        )

    controls = {"query": Points(ax, [44.2, 16.6]), "k": slider("k", 1, 20, 1), "step": steps}
    tour = [
        Stop("Descend into the half on the query's side of each cut.", step=3),
        Stop("Scan the query's leaf. Its nearest point sets the circle.", step=6),
        Stop("Backtrack. This leaf holds a nearer point, so the circle shrinks.", step=9),
        Stop("Prune: this box is outside the circle, so skip its 85 points.", step=12),
        Stop("Finished: 32 of the 342 points were measured.", step=-1),
    ]
    return Explorer("Search a k-d tree", figure, draw, controls, tour)


def explore_box(box_distance: Function) -> Explorer:
    """Drag a query around a box. A circle with the right radius just touches the box."""
    code, box = Code(box_distance, between=(0, np.inf)), np.array([[4.0, 3.0], [8.0, 5.0]])
    figure, (ax,) = new_figure()
    label_axes(ax, "feature 0", "feature 1", xlim=(0, 12), ylim=(0, 8), aspect="equal")
    draw_boxes(ax, [box], ec=BLUE, **LOOKS["scan"])

    def draw(query: Floats) -> str:
        """A box, and a circle about the query with your distance as its radius. If the distance is
        right, the circle just touches the box."""
        radius = float(code(query[0], *box))
        draw_circle(ax, query[0], radius)
        draw_star(ax, query)
        return f"low = [4, 3], high = [8, 5]. Your distance is {radius:.3f}."

    controls = {"query": Points(ax, [2.5, 2])}
    tour = [
        Stop("Both features are out of range: the circle touches a corner.", query=[2.5, 2]),
        Stop("One feature is out of range: it touches a side.", query=[6, 6.5]),
        Stop("Inside the box, the distance is 0.", query=[7, 4]),
    ]
    return Explorer("How far is the box?", figure, draw, controls, tour, [code])


def explore_buckets() -> Explorer:
    """Drag a query among random lines, and see which points share a bucket with it."""
    X = load_penguins(["bill_length_mm", "bill_depth_mm"]).X
    figure, ax = bills_figure(X)
    ax.plot(*X.T, ".", color="#aaaaaa", ms=4)
    exact = KDTree(X)

    def draw(query: Floats, bits: int, tables: int) -> str:
        """Random lines cut the penguins' bills into buckets. The points in the query's bucket are
        candidates, and a true neighbour just across a line is missed."""
        index = LSHIndex(X, tables, bits, random_state=0)
        candidates, nearest = index.candidates(query[0]), exact.query(query, K)[1][0]
        missed = np.setdiff1d(nearest, candidates)
        draw_planes(ax, index)
        ax.plot(*X[candidates].T, "s", color=BLUE, ms=3.5)
        ax.plot(*X[missed].T, "x", color=RED, ms=9, mew=2, zorder=5)
        draw_star(ax, query, size=14)
        return (
            f"Candidates (blue squares): {len(candidates)} of {len(X)} points.\n"
            f"Missed (red crosses): {len(missed)} of the {K} true nearest neighbours."
        )

    controls = {
        "query": Points(ax, [44.2, 16.6]),
        "bits": slider("Bits", 1, 12, 4),
        "tables": slider("Tables", 1, 4, 1),
    }
    tour = [
        Stop("2 bits: 239 candidates (blue squares), and no neighbour is missed.", bits=2),
        Stop("8 bits: only 11 candidates, but 1 neighbour is missed (red cross).", bits=8),
        Stop("3 tables of 8 bits: 79 candidates, and none is missed.", bits=8, tables=3),
    ]
    return Explorer("Buckets from random lines", figure, draw, controls, tour)


def explore_trade_off() -> Explorer:
    """Set LSH's tables and bits, and see what it finds among the digits, and at what cost."""
    digits = load_digits().X
    Q, X = np.split(digits, [100])
    nearest = KDTree(X).query(Q, K)[1]
    # A smaller index has the first tables and the first bits of this one, so hash only once.
    index = LSHIndex(X, TABLES[-1], MOST_BITS, random_state=0)
    hashed = [hash_signature(digits - index.origin, *t) for t in zip(index.planes, index.offsets)]
    figure, (ax,) = new_figure(wide=True)
    label_axes(ax, "candidates for a query (log scale)", f"recall of the {K} nearest")
    ax.set(xscale="log", xlim=(2, 2500), ylim=(0, 1.05))
    ax.set_xticks([10, 100, 1000], ["10", "100", "1,000"])
    ax.plot(len(X), 1, "*", color=INK, ms=12, label="brute force")
    ax.plot([], [], "o-", color=BLUE, ms=4, label="1, 2, 4, 8, 16 and 32 tables")
    ax.legend(loc="lower right", fontsize=9)

    @cache
    def outcomes(bits: int) -> dict[int, tuple[float, float]]:
        """For each number of tables: the candidates for a query, and the recall."""
        found, results = np.zeros((len(Q), len(X)), bool), {}
        for tables, signatures in enumerate(hashed, start=1):
            buckets = (signatures[:, :bits] @ 2 ** np.arange(bits)).astype(np.uint16)
            found |= buckets[: len(Q), None] == buckets[len(Q) :]
            recall = np.take_along_axis(found, nearest, axis=1).mean()
            results[tables] = int(np.count_nonzero(found)) / len(Q), float(recall)
        return results

    def draw(bits: int, tables: int) -> str:
        """Recall against the number of candidates. More tables raise both, and more bits lower
        both. Many of each give high recall from few candidates."""
        cost, recall = outcomes(bits)[tables]
        ax.plot(*np.transpose([outcomes(bits)[L] for L in TABLES]), "o-", color=BLUE, ms=4)
        draw_rings(ax, [cost, recall], color=RED, mew=2)
        return (
            f"Recall {recall:.2f}, from {cost:,.0f} candidates: {cost / len(X):.1%} of the digits."
            f"\nHashing the query costs about as much as {bits * tables} more distances."
        )

    controls = {"bits": slider("Bits", 2, MOST_BITS, 8), "tables": ladder("Tables", TABLES, 1)}
    tour = [
        Stop("4 bits, 4 tables: recall 0.92, from 698 candidates.", bits=4, tables=4),
        Stop("14 bits, 4 tables: only 21 candidates, but recall 0.37.", bits=14, tables=4),
        Stop("14 bits, 32 tables: recall 0.92 again, from 126 candidates.", bits=14, tables=32),
    ]
    return Explorer("Recall against work", figure, draw, controls, tour)
