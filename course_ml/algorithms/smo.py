"""Sequential minimal optimisation: train a two-class SVM by improving two points at a time.

y_i      the class of point i, as −1 or +1
β_i      its signed weight y_i α_i, between `low` and `high`: 0 and C y_i. The β sum to 0
f(x)     the decision function Σ_i β_i K(x_i, x) + b
g_i      the residual y_i − Σ_j β_j K(x_j, x_i): the b that would put x_i exactly on its margin

Moving weight from j to i helps whenever g_i > g_j. Training ends when no such move is left.
"""

import numpy as np
from numba import njit

from .inputs import Floats, Ints
from .kernels import Kernel, kernel_sums
from .work import with_progress

TOL = 1e-3  # how far a point may end on the wrong side of its margin, as in scikit-learn
WORKING_SET = 384  # points improved in one round; only their kernel matrix is ever held
STEPS = 20_000  # pairs improved in one round, at most


def smo(X: Floats, y: Floats, C: float, kernel: Kernel) -> tuple[Floats, float]:
    """The β and b of the widest soft margin.

    >>> from .kernels import linear_kernel
    >>> beta, b = smo(np.array([[0.0], [2.0]]), np.array([-1.0, 1.0]), 10.0, linear_kernel)
    >>> beta.tolist(), b
    ([-0.5, 0.5], -1.0)
    """
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    beta, g = np.zeros(len(y)), y.copy()
    rows: Ints = np.arange(0)
    for _ in with_progress(range(1000 + len(y) // 10), "SMO rounds"):
        rising, falling = np.where(beta < high, g, -np.inf), np.where(beta > low, g, np.inf)
        gap = rising.max() - falling.min()
        if gap < TOL:
            return beta, float(rising.max() + falling.min()) / 2
        rows = working_set(rising, falling, rows)
        points, improved, residuals = X[rows], beta[rows], g[rows]
        goal = TOL / 2 if len(rows) == len(y) else max(TOL / 2, gap / 10)
        improve_pairs(kernel(points, points), improved, residuals, low[rows], high[rows], goal)
        change = improved - beta[rows]
        g -= kernel_sums(kernel, X, points[change != 0], change[change != 0])
        beta[rows] = improved
    raise ValueError(
        "The SVM did not converge. This happens when C is huge, or when a linear kernel meets "
        "columns of very large numbers. Standardise the columns, or lower C."
    )


def working_set(rising: Floats, falling: Floats, previous: Ints) -> Ints:
    """The points that most want to gain or to lose weight, and the last round's free points."""
    if len(rising) <= WORKING_SET:
        return np.arange(len(rising))
    free = previous[rising[previous] == falling[previous]][: WORKING_SET // 2]
    n = (WORKING_SET - len(free)) // 2
    new = np.union1d(np.argpartition(-rising, n)[:n], np.argpartition(falling, n)[:n])
    return np.concatenate([np.setdiff1d(new, free, assume_unique=True), free])


@njit(cache=True, nogil=True, error_model="numpy")
def improve_pairs(
    K: Floats, beta: Floats, g: Floats, low: Floats, high: Floats, goal: float
) -> None:
    """Move weight to the point i with the highest residual, from the j that helps most."""
    n = len(beta)
    diagonal, scores = np.empty(n), np.empty(n)
    for t in range(n):
        diagonal[t] = K[t, t]
    for _ in range(STEPS):
        for t in range(n):
            scores[t] = g[t] if beta[t] < high[t] else -np.inf
        i = best(scores)
        highest, K_ii, worth_a_step = scores[i], diagonal[i], 0
        for t in range(n):
            gap = max(highest - g[t], 0.0) * (beta[t] > low[t])
            scores[t] = gap * gap / curvature(K_ii, diagonal[t], K[i, t])
            worth_a_step += gap > goal
        if not worth_a_step:
            return
        j = best(scores)
        ideal = (g[i] - g[j]) / curvature(K_ii, diagonal[j], K[i, j])
        step = min(ideal, high[i] - beta[i], beta[j] - low[j])
        beta[i] = high[i] if step == high[i] - beta[i] else beta[i] + step
        beta[j] = low[j] if step == beta[j] - low[j] else beta[j] - step
        for t in range(n):
            g[t] -= step * (K[i, t] - K[j, t])


@njit(cache=True, nogil=True)
def curvature(K_ii: float, K_jj: float, K_ij: float) -> float:
    """The squared distance between two points as the kernel sees them, kept above 0."""
    return max(K_ii + K_jj - 2 * K_ij, 1e-14 * (K_ii + K_jj) + 1e-290)


@njit(cache=True, nogil=True)
def best(scores: Floats) -> int:
    """The position of the highest score."""
    position, highest = 0, scores[0]
    for t in range(len(scores)):
        if scores[t] > highest:
            position, highest = t, scores[t]
    return position
