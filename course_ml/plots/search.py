"""Pictures of fast neighbour search. A box or a cell is a pair of corners, [low, high]."""

import numpy as np
from matplotlib.axes import Axes

from ..algorithms import Floats
from ..algorithms.kdbuild import NO_CUT
from ..algorithms.kdtree import KDTree
from ..algorithms.lsh import LSHIndex
from .clusters import name_points
from .marks import draw_boxes, draw_lines, draw_star
from .neighbors import draw_circle, draw_query
from .picture import Picture
from .style import BLUE, GREY, INK, Look, colour, label_axes, marker, new_figure

LOOKS: dict[str, Look] = {
    "scan": {"fc": "#cfe6f5", "zorder": 0},
    "prune": {"fc": "#c8c8c8", "ec": "w", "hatch": "/", "zorder": 0},
}


def cell_of(tree: KDTree, node: int) -> Floats:
    """What is left of the root's box after the cuts above a node."""
    if node == 0:
        return tree.boxes[0].copy()
    parent, is_left = (node - 1) // 2, node % 2
    corners = cell_of(tree, parent)
    corners[is_left, tree.nodes["axis"][parent]] = tree.nodes["cut"][parent]
    return corners


def leaf_cells(tree: KDTree) -> list[Floats]:
    """The cell of every leaf. Together they tile the root's box."""
    is_leaf = (tree.nodes["axis"] == NO_CUT) & (tree.nodes["stop"] > 0)
    return [cell_of(tree, node) for node in np.flatnonzero(is_leaf).tolist()]


def draw_planes(ax: Axes, index: LSHIndex) -> None:
    """In two dimensions a plane is a line. Each table's lines have their own colour."""
    for table, (w, b) in enumerate(zip(index.planes, index.offsets)):
        length = np.linalg.norm(w, axis=1, keepdims=True)
        foot = index.origin + w * b[:, None] / length**2
        along = 1000 * w[:, ::-1] * [1, -1] / length
        draw_lines(ax, zip(foot - along, foot + along), color=colour(table + 1), lw=1)


def show_board_search(X: Floats, query: Floats) -> Picture:
    """The tree of a few points called A, B, C and so on, beside its search for one query."""
    tree = KDTree(X, leaf_size=2)
    visits = tree.trace(query)
    figure, (cuts, search) = new_figure(2, height=3.8)
    for ax, title in (cuts, "The cuts make cells"), (search, "Boxes: scanned, or pruned (grey)"):
        label_axes(ax, "feature 0", "feature 1", title, xlim=(0, 11), ylim=(0, 8), aspect="equal")
        ax.set_xticks(range(0, 12, 2))
        ax.plot(*X.T, "o", color=INK, ms=5)
        name_points(ax, X)
    draw_boxes(cuts, leaf_cells(tree), fc="none", ec=BLUE)
    draw_star(cuts, query)
    for action, look in LOOKS.items():
        draw_boxes(search, [visit.box for visit in visits if visit.action == action], **look)
    draw_circle(search, query, next(v.radius for v in visits if v.action == "scan"))
    draw_query(search, query, X[visits[-1].nearest])
    return Picture(
        figure,
        "Left: three cuts put eight points into four cells. Right: a circle around the query, "
        "through the first point found, reaches two of the leaves' boxes. The others are pruned.",
    )


def show_decay() -> Picture:
    """The share of uniform random points that a k-d search measures, as the dimension grows."""
    rng, dimensions = np.random.default_rng(0), [1, 2, 4, 6, 8, 10, 12, 14, 16, 20, 24, 28]
    figure, (ax,) = new_figure(height=3.4, wide=True)
    for i, N in enumerate([500, 5_000, 50_000]):
        counts = [KDTree(rng.random((N, d))).examined(rng.random((40, d))) for d in dimensions]
        shares = 100 * np.mean(counts, axis=1) / N
        ax.plot(dimensions, shares, color=colour(i), marker=marker(i), label=f"N = {N:,}")
    ax.axhline(100, color=GREY, ls=":", label="brute force")
    ax.legend(loc="lower right", fontsize=9)
    label_axes(ax, "dimensions d", "points measured (%)")
    return Picture(
        figure,
        "A k-d search measures almost none of the points in a few dimensions, and most of them "
        "in 28. Ten times the points delay the rise by only a few dimensions.",
    )
