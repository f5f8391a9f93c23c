"""The loops that are tuned for speed. Each docstring gives the plain code that it is equal to."""

import numpy as np

from .. import ArrayLike, Floats, Ints, Records
from .compiling import compilable, compiled
from .inputs import as_points_and_centers
from .nodes import LEAF

BLOCK = 128  # points that are measured side by side


def sorted_rows(columns: Floats) -> Ints:
    """np.argsort(columns, axis=1, kind="stable"). Without ties, a faster sort will do."""
    values = np.sort(columns, axis=1)
    has_ties = np.any(values[:, 1:] == values[:, :-1])
    return columns.argsort(axis=1, stable=bool(has_ties)).astype(np.uint32)


@compilable
def partition(order: Ints, feature: int, cut: int, N: int) -> None:
    """Move the rows order[feature, :cut] to the front of every order[j], and keep both parts
    sorted: rows = rows[np.argsort(~np.isin(rows, those), kind="stable")]. Rows are below N.
    """
    goes_left, moved = np.empty(N, np.uint32), np.empty(order.shape[1], np.uint32)
    for i, row in enumerate(order[feature]):
        goes_left[row] = i < cut
    for j in range(len(order)):
        if j == feature:
            continue
        left, right = 0, cut
        for i in range(len(moved)):
            if goes_left[order[j, i]]:
                place, left = left, left + 1
            else:
                place, right = right, right + 1
            moved[place] = order[j, i]
        for i in range(len(moved)):
            order[j, i] = moved[i]


@compiled
def find_leaves(nodes: Records, X: Floats) -> Ints:
    """For each row x: from the root, go to node.left + (x[node.feature] > node.threshold) until
    the node is a leaf. 8 rows step down side by side, so that none waits for the memory alone.
    """
    at = np.zeros(len(X), np.uint32)  # every row starts at the root
    for first in range(0, len(X), 8):
        moved = True
        while moved:
            moved = False
            for i in range(first, min(first + 8, len(X))):
                node = nodes[at[i]]
                if node.left != LEAF:
                    at[i] = node.left if X[i, node.feature] <= node.threshold else node.left + 1
                    moved = True
    return at


@compilable
def distance(a: Floats, b: Floats, p: float) -> float:
    """np.linalg.norm(a - b, p), but no power overflows. p = 0 counts the places that differ."""
    total = largest = 0.0
    if p == 2:
        for j in range(len(a)):
            total += (a[j] - b[j]) * (a[j] - b[j])
        if 1e-280 < total < np.inf:  # or else the squares were too small or large for a float
            return np.sqrt(total)
    elif p <= 1:
        for j in range(len(a)):
            total += abs(a[j] - b[j]) if p == 1 else a[j] != b[j]
        return total
    for j in range(len(a)):
        largest = max(largest, abs(a[j] - b[j]))
    if p == np.inf or largest == 0 or largest == np.inf:
        return largest
    total = 0.0
    for j in range(len(a)):
        total += (abs(a[j] - b[j]) / largest) ** p
    return largest * total ** (1 / p)


@compilable
def keep_if_nearer(D: Floats, R: Ints, distance: float, row: int) -> None:
    """Add (distance, row) to the pairs in D and R, sort the pairs, and drop the last."""
    place = len(D)
    while place > 0 and distance <= D[place - 1]:
        if distance == D[place - 1] and row > R[place - 1]:
            break
        place -= 1
        if place + 1 < len(D):
            D[place + 1], R[place + 1] = D[place], R[place]
        D[place], R[place] = distance, row


def squared_distances(X: ArrayLike, centers: ArrayLike) -> Floats:
    """((centers[:, None] - X) ** 2).sum(axis=2): a row for each centre, a column for each point."""
    X, centers = as_points_and_centers(X, centers)
    squares = np.zeros((len(centers), len(X)))
    add_squared_gaps(X, centers, np.empty(BLOCK), squares)
    return squares


@compiled
def add_squared_gaps(X: Floats, centers: Floats, column: Floats, squares: Floats) -> None:
    """The innermost loop runs over points, so that the processor takes several at once."""
    for first in range(0, len(X), BLOCK):
        points = X[first : first + BLOCK]
        for j in range(X.shape[1]):
            for i in range(len(points)):
                column[i] = points[i, j]
            for k in range(len(centers)):
                total, center = squares[k, first : first + BLOCK], centers[k, j]
                for i in range(len(total)):
                    total[i] += (column[i] - center) * (column[i] - center)


@compiled
def argmin_of_columns(table: Floats) -> Ints:
    """table.argmin(axis=0)."""
    best, least = np.zeros(table.shape[1], np.uint32), np.empty(table.shape[1])
    for k in range(len(table)):
        for i in range(len(best)):
            if k == 0 or table[k, i] < least[i]:
                best[i], least[i] = k, table[k, i]
    return best


def low_squared_distances(A: Floats, B: Floats) -> Floats:
    """((A[:, None] - B) ** 2).sum(axis=2), from a matrix product: ‖a‖² − 2 a · b + ‖b‖².

    It is never too high. It is too low by up to 1e-15 (d + 8)(‖a‖² + ‖b‖²), or NaN on overflow.
    """
    shrink = 1 - 5e-16 * (A.shape[1] + 8)
    with np.errstate(over="ignore", invalid="ignore"):
        left = np.column_stack([A, shrink * np.vecdot(A, A) - 1e-300, np.ones(len(A))])
        return left @ np.column_stack([-2 * B, np.ones(len(B)), shrink * np.vecdot(B, B)]).T
