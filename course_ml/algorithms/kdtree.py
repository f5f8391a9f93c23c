"""Exact neighbours from a k-d tree, which kdbuild.py builds: skip every box that is too far away.

D, R     the distances and the rows of each query's k nearest so far. D[q, -1] is the one to beat
stack    the nodes that are still to be visited, with the next one at stack[top]
points   X[rows], which is X arranged so that each node has points[node.start : node.stop]
"""

import inspect
from typing import Any, NamedTuple

import numpy as np

from . import ArrayLike, Floats, Ints
from ._support.compiling import compilable, compiled
from ._support.inputs import as_count, as_one_row, in_range
from ._support.primitives import distance, keep_if_nearer
from .kdbuild import NO_CUT, build
from .search import BruteForce

ROUNDING = 1 + 1e-12  # a box must be this much too far, so that rounding cannot lose a tie


@compiled
def search(tree: tuple, Q: Floats, p: float, D: Floats, R: Ints, watch: Any) -> Ints:
    """For each query, walk the tree depth first. Return how many points each one measured."""
    nodes, boxes, rows, points = tree
    closest = np.empty(Q.shape[1])  # room for distance_to_box to work in
    stack, measured = np.zeros(64, np.uint32), np.zeros(len(Q), np.uint32)
    for q in range(len(Q)):
        stack[0], top = 0, 0  # start with the root
        while top >= 0:
            n, node = stack[top], nodes[stack[top]]
            top -= 1
            if distance_to_box(boxes[n], Q[q], p, closest) > D[q, -1] * ROUNDING:
                action = "prune"  # no point in this box can be near enough
            elif node.axis == NO_CUT:
                action = "scan"  # measure the points of this leaf
                measured[q] += scan_leaf(node, points, rows, Q[q], p, D[q], R[q])
            else:
                action = "descend"  # into both children. The near one goes on top, to be next
                left, right = 2 * n + 1, 2 * n + 2
                near, far = (left, right) if Q[q, node.axis] < node.cut else (right, left)
                stack[top + 1], stack[top + 2] = far, near
                top += 2
            if watch is not None:
                watch(n, action)
    return measured


@compilable
def scan_leaf(
    leaf: Any, points: Floats, rows: Ints, q: Floats, p: float, D: Floats, R: Ints
) -> int:
    """Measure a leaf's points, and count them. If they are identical, the first k are enough."""
    stop = leaf.stop if leaf.width > 0 else min(leaf.stop, leaf.start + len(D))
    for i in range(leaf.start, stop):
        keep_if_nearer(D, R, distance(points[i], q, p), rows[i])
    return stop - leaf.start


@compilable
def distance_to_box(box: Floats, query: Floats, p: float, closest: Floats) -> float:
    """The distance to the box's `closest` point, which is the query clipped to [low, high]."""
    for j in range(len(query)):
        closest[j] = min(max(query[j], box[0, j]), box[1, j])
    return distance(closest, query, p)


class Visit(NamedTuple):
    """One step of a search."""

    node: int
    action: str  # "descend", "scan" or "prune"
    box: Floats  # the corners [low, high] of the smallest box around the node's points
    rows: Ints  # the node's points
    nearest: Ints  # the rows of the nearest points after this step (k or fewer), nearest first
    radius: float  # the distance to beat after this step: infinite until k points are seen


class KDTree(BruteForce):
    """The rows of X, cut in half until at most `leaf_size` different points are left together."""

    def __init__(self, X: ArrayLike, leaf_size: int = 16, p: float = 2) -> None:
        super().__init__(X, in_range(p, "p", 1))
        leaf_size = min(as_count(leaf_size, "leaf_size"), len(self.points))
        self.nodes, self.boxes, self.rows = build(self.points, leaf_size)
        self._tree = self.nodes, self.boxes, self.rows, self.points.take(self.rows, axis=0)

    def _find(self, Q: Floats, D: Floats, R: Ints) -> Ints:
        return search(self._tree, Q, self.p, D, R, None)

    def trace(self, query: ArrayLike, k: int = 1) -> list[Visit]:
        """Every step of the search for one point, in order."""
        Q, D, R = self._start(as_one_row(query), k)
        nodes, visits = self.nodes.view(np.recarray), []

        def watch(n: int, action: str) -> None:
            rows = np.sort(self.rows[nodes[n].start : nodes[n].stop])
            box, nearest = self.boxes[n].copy(), R[np.less(R, len(self.rows))]
            visits.append(Visit(int(n), action, box, rows, nearest, D[0, -1]))

        uncompiled = inspect.unwrap(search)  # which can call back
        uncompiled((nodes, *self._tree[1:]), Q, self.p, D, R, watch)
        return visits
