"""Sequential minimal optimisation: solve a two-class SVM's dual problem, two points at a time.

y_i      the class of point i, as −1 or +1
β_i      its signed weight y_i α_i, between `low` and `high`: 0 and C y_i. The β sum to 0
K        the kernel matrix. The decision function is f(x) = Σ_i β_i K(x_i, x) + b
g_i      the residual y_i − Σ_j β_j K(x_j, x_i): the b that would put x_i exactly on its margin

In Platt's paper, g_i is b − E_i, `curvature` is η, and the room to a bound stands for L and H.
A point is free if its β is at neither bound. Moving weight from j to i helps whenever g_i > g_j,
and `improve_pairs` does so until no such move is left. `optimise` runs it on a few hundred points
at a time, so that large and badly scaled problems can be solved too.
"""

import numpy as np

from . import Floats, Ints
from ._support.compiling import compiled, compiled_part
from ._support.work import with_progress
from .kernels import Kernel, kernel_sums, linear_kernel

TOL = 1e-3  # how far a point may end on the wrong side of its margin, as in scikit-learn
WORKING_SET = 384  # the points that one round usually improves
EPSILON = np.finfo(float).eps


@compiled
def improve_pairs(
    K: Floats, beta: Floats, g: Floats, low: Floats, high: Floats, goal: float
) -> bool:
    """Improve pair after pair. Return whether all gaps came within the goal in good time."""
    for _ in range(1000 + 4 * len(g)):
        i, j, widest_gap = choose_pair(K, beta, g, low, high)
        if widest_gap <= goal:
            return True
        improve_pair(K, beta, g, low, high, i, j)
    return False


@compiled_part
def improve_pair(
    K: Floats, beta: Floats, g: Floats, low: Floats, high: Floats, i: int, j: int
) -> None:
    """Move the best amount of weight from point j to point i."""
    step = (g[i] - g[j]) / curvature(K[i, i], K[j, j], K[i, j])  # makes g_i and g_j equal
    room_i, room_j = high[i] - beta[i], beta[j] - low[j]
    step = min(step, room_i, room_j)  # neither weight may pass its bound
    beta[i] = high[i] if step == room_i else beta[i] + step
    beta[j] = low[j] if step == room_j else beta[j] - step
    for t in range(len(g)):  # every residual feels the change
        g[t] -= step * (K[i, t] - K[j, t])


@compiled_part
def choose_pair(
    K: Floats, beta: Floats, g: Floats, low: Floats, high: Floats
) -> tuple[int, int, float]:
    """The highest residual i that can gain weight, the j that helps most, and the widest gap."""
    i, g_i = 0, -np.inf
    for t in range(len(g)):
        if g[t] > g_i and beta[t] < high[t]:
            i, g_i = t, g[t]
    j, best_gain, widest_gap = i, 0.0, 0.0
    for t in range(len(g)):
        gap = max(g_i - g[t], 0.0) if beta[t] > low[t] else 0.0
        gain = gap * gap / curvature(K[i, i], K[t, t], K[i, t])
        if gain > best_gain:
            j, best_gain = t, gain
        widest_gap = max(widest_gap, gap)
    return i, j, widest_gap


@compiled_part
def curvature(K_ii: float, K_jj: float, K_ij: float) -> float:
    """The squared distance between two points in the kernel's feature space, kept above 0."""
    return max(K_ii + K_jj - 2 * K_ij, 1e-14 * (K_ii + K_jj) + 1e-290)


def smo(X: Floats, y: Floats, C: float, kernel: Kernel) -> tuple[Floats, float]:
    """The β and b of the widest soft margin. A large C is slow, so it starts from a smaller one.

    >>> smo(np.array([[0.0], [2.0]]), np.array([-1.0, 1.0]), 10.0, linear_kernel)
    (array([-0.5,  0.5]), -1.0)
    """
    scale = np.vecdot(X, X).mean() if kernel is linear_kernel else 1  # the mean of K(x, x)
    if C * scale <= 64:
        return optimise(X, y, C, kernel, np.zeros(len(y)))
    beta, b = smo(X, y, C / 4, kernel)
    if np.abs(beta).max() < C / 4:  # no point is held back by C, so more would change nothing
        return beta, b
    return optimise(X, y, C, kernel, 4 * beta)


def optimise(X: Floats, y: Floats, C: float, kernel: Kernel, beta: Floats) -> tuple[Floats, float]:
    """Improve β in rounds. Only a working set's part of K is held at a time."""
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    g = y - kernel_sums(kernel, X, X[beta != 0], beta[beta != 0]) if beta.any() else y.copy()
    rows: Ints = np.arange(0)
    for rounds in with_progress(range(2000 + len(X) // 2), "SMO rounds"):
        # 1. Stop if no point that can gain weight has a higher residual than one that can lose it.
        g_up = np.where(beta < high, g, -np.inf)  # the residuals of those that can gain weight
        g_down = np.where(beta > low, g, np.inf)  # and of those that can lose it
        gap = g_up.max() - g_down.min()
        if gap < TOL:
            b = float(g_up.max() + g_down.min()) / 2  # which all the free points now agree on
            return beta, b
        # 2. Choose a working set. Unless it is everyone, a rough solution will do for this round.
        rows = working_set(g_up, g_down, rows, rounds)
        goal = TOL / 2 if len(rows) == len(X) else max(TOL / 2, gap / 10)
        # 3. Improve its pairs, or all its free points at once if pairs are too slow.
        points, improved = X[rows], beta[rows]
        K = kernel(points, points)
        problem = K, improved, g[rows], low[rows], high[rows]
        if not improve_pairs(*problem, goal):
            improve_free_points(*problem)
        if EPSILON * np.abs(improved) @ K.diagonal() > 10 * TOL:  # rounding error would swamp g
            break
        # 4. Bring every point's residual up to date.
        change = improved - beta[rows]
        beta[rows] = improved
        if len(rows) == len(X):
            g -= change @ K
        else:
            g -= kernel_sums(kernel, X, points[change != 0], change[change != 0])
    raise ValueError(
        "The SVM cannot converge. This happens when C is huge, or when a linear kernel meets "
        "columns of very large numbers. Standardise the columns, or lower C."
    )


def working_set(g_up: Floats, g_down: Floats, previous: Ints, rounds: int) -> Ints:
    """The points that most want to gain or to lose weight, and the last round's free points."""
    size, is_free = WORKING_SET, g_up == g_down
    if rounds > 4 * len(g_up) // WORKING_SET:  # progress is slow, so make room for all the free
        size = min(max(size, 2 * is_free.sum()), 2048)
    if len(g_up) <= size:
        return np.arange(len(g_up))
    free = previous[is_free[previous]][: 2 * size // 3]
    n = (size - len(free)) // 2
    new = np.union1d(np.argpartition(-g_up, n)[:n], np.argpartition(g_down, n)[:n])
    return np.concatenate([np.setdiff1d(new, free, assume_unique=True), free])


def improve_free_points(K: Floats, beta: Floats, g: Floats, low: Floats, high: Floats) -> None:
    """Newton's step for all the free points at once. Any that meets a bound stays there.

    Pairs alone would zigzag for millions of steps when the columns have very different units.
    """
    free = np.flatnonzero((low < beta) & (beta < high))
    for _ in range(10**9 // (1 + len(free)) ** 3):  # n equations take about n³ operations
        if len(free) < 2:
            return
        K_free = K[np.ix_(free, free)]
        ridge = 4 * EPSILON * K_free.trace() * np.eye(len(free))  # or it may have no inverse
        u, v = np.linalg.solve(K_free + ridge, np.column_stack([g[free], np.ones(len(free))])).T
        move = u - v * u.sum() / v.sum()  # equalises their residuals, and keeps the sum of β
        move -= move.mean()
        bound = np.where(move > 0, high[free], low[free])
        room = np.divide(bound - beta[free], move, out=np.full(len(free), np.inf), where=move != 0)
        step = min(1, room.min())
        beta[free] = np.where(room <= step, bound, beta[free] + step * move)
        g -= step * move @ K[free]
        if step == 1:
            return
        free = free[room > step]
