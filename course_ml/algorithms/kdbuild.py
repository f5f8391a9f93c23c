"""Build a k-d tree: cut the points at the median of their widest feature, and repeat.

nodes   node 0 is the root, and the children of node n are 2n + 1 (left) and 2n + 2 (right).
        A node cuts the feature `axis` at the value `cut`. Its box's longest side is its `width`
boxes   the corners [low, high] of the smallest box around each node's points
order   the rows, once for each feature. order[j, start:stop] has a node's rows, sorted by feature j
"""

import numpy as np

from . import ArrayLike, Floats, Ints, Records
from ._support.compiling import compiled
from ._support.inputs import as_features
from ._support.primitives import partition, sorted_rows

NO_CUT = -1  # the axis of a leaf
KD_NODE = np.dtype([("start", int), ("stop", int), ("axis", int), ("cut", float), ("width", float)])


@compiled
def halve(X: Floats, order: Ints, leaf_size: int, nodes: Records, boxes: Floats) -> None:
    """Halve the root, then each half, until a node has few points or only identical ones."""
    for n in range(len(nodes)):
        node, widest = nodes[n], 0
        node.axis, size = NO_CUT, node.stop - node.start
        if size == 0:
            continue  # there is no node n, because its parent is a leaf
        for j in range(len(order)):  # 1. Fit a box around its points, and find the widest feature.
            low, high = X[order[j, node.start], j], X[order[j, node.stop - 1], j]
            boxes[n, 0, j], boxes[n, 1, j] = low, high
            if high - low > node.width:
                widest, node.width = j, high - low
        if size > leaf_size and node.width > 0:  # 2. Unless it is a leaf, cut at the median.
            median = node.start + size // 2
            node.axis, node.cut = widest, X[order[widest, median], widest]
            # 3. Give the lower half to the left child, and the upper half to the right.
            partition(order[:, node.start : node.stop], widest, size // 2, len(X))
            left, right = nodes[2 * n + 1], nodes[2 * n + 2]
            left.start, left.stop = node.start, median
            right.start, right.stop = median, node.stop


def build(X: Floats, leaf_size: int) -> tuple[Records, Floats, Ints]:
    """The nodes, their boxes, and the rows of X arranged so that a node has rows[start:stop]."""
    count = 2 ** (((len(X) - 1) // leaf_size).bit_length() + 1) - 1
    nodes, boxes = np.zeros(count, KD_NODE), np.zeros((count, 2, X.shape[1]))
    order, nodes["stop"][0] = sorted_rows(X.T.copy()), len(X)
    halve(X, order, leaf_size, nodes, boxes)
    return nodes, boxes, order[0].astype(np.intp)


def median_split(X: ArrayLike) -> tuple[int, float, Ints, Ints]:
    """One halving: the widest feature, its median, and the rows on the left and on the right.

    >>> median_split([[0, 9], [1, 2], [2, 5]])
    (1, 5.0, array([1]), array([0, 2]))
    """
    X = as_features(X)
    (root, *_), _, rows = build(X, leaf_size=len(X) - 1 or 1)
    if root["axis"] == NO_CUT:
        raise ValueError("A split needs at least two different points.")
    left, right = np.split(rows, [len(X) // 2])
    return int(root["axis"]), float(root["cut"]), np.sort(left), np.sort(right)
