"""One step of growing a tree: of all questions "is feature j at most t?", find the best.

order   a node's n rows, once for each feature: order[j] lists them, sorted by feature j
cut     how many of them go left. A cut must lie between two different values
"""

import math
import random
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from . import ArrayLike, Floats, Ints, Labels
from ._support.compiling import compilable, compiled, compiled_part
from ._support.inputs import as_count, as_features, as_outcomes, as_targets
from .impurity import total_entropy

TIE = 1e-11  # two gains this close differ only by rounding, and the first one found wins
Split = tuple[int, int, float]  # feature, cut and gain. The cut is 0 if there is no split

compilable(total_entropy)  # so that the loops below can call it


class Task(NamedTuple):
    """The examples that a tree learns from, and its settings."""

    columns: Floats  # X transposed, so that columns[j] is feature j
    y: Floats  # each row's class, from 0 to k − 1, or its target
    k: int  # the number of classes, or 0 for regression
    unit: float  # the targets were divided by this, so that no square overflows or vanishes
    n_log_n: Floats  # a table of m log2 m, for m = 0 … N
    max_depth: int
    min_leaf: int  # the fewest rows that a leaf may have
    max_features: int  # how many features a split tries
    seed: int = -1  # for drawing them at random, or −1 to take them in turn


@compiled
def best_split_among(task: Task, order: Ints, features: Ints) -> Split:
    """A node's best split on any of these features."""
    if task.k > 0:
        return best_cut_by_entropy(task, order, features)
    return best_cut_by_variance(task, order, features)


@compiled_part
def best_cut_by_entropy(task: Task, order: Ints, features: Ints) -> Split:
    """Try every cut of each feature, and keep the highest Gain = H(S) − Remainder.

    A side with m rows, m_c of them in class c, adds (m log2 m − Σ m_c log2 m_c) / n to Remainder.
    """
    y, n_log_n, n = task.y, task.n_log_n, order.shape[1]
    counts = class_counts(y, order[0], task.k)
    H = total_entropy(counts, n, n_log_n) / n
    best_feature, best_cut, best_gain = 0, 0, -np.inf
    for j in features:
        x, rows = task.columns[j], order[j]
        left = np.zeros(task.k, np.uint32)  # the left side's class counts. The right has the rest
        sums = n_log_n[n] - n * H  # both sides' Σ m_c log2 m_c, as n·H = n log2 n − that sum
        for cut in range(1, n - task.min_leaf + 1):
            c = int(y[rows[cut - 1]])  # one more row goes left, so only its class's terms change
            before = n_log_n[left[c]] + n_log_n[counts[c] - left[c]]
            left[c] += 1
            sums += n_log_n[left[c]] + n_log_n[counts[c] - left[c]] - before
            remainder = (n_log_n[cut] + n_log_n[n - cut] - sums) / n
            is_better = H - remainder > best_gain + TIE
            if is_better and cut >= task.min_leaf and x[rows[cut - 1]] < x[rows[cut]]:
                best_feature, best_cut, best_gain = j, cut, H - remainder
    return best_feature, best_cut, best_gain


@compiled_part
def best_cut_by_variance(task: Task, order: Ints, features: Ints) -> Split:
    """Try every cut of each feature, and keep the one that lowers the weighted variance most.

    It falls by p_left · p_right · (ȳ_left − ȳ_right)². Measured from ȳ, the two sides' sums are
    opposites, so that is left_sum² / (n_left · n_right).
    """
    y, n = task.y, order.shape[1]
    origin, mean, variance = moments(y, order[0])  # ȳ = origin + mean
    best_feature, best_cut, best_gain = 0, 0, -np.inf
    for j in features:
        x, rows = task.columns[j], order[j]
        left_sum = 0.0
        for cut in range(1, n - task.min_leaf + 1):
            left_sum += y[rows[cut - 1]] - origin - mean  # one more row goes left
            gain = left_sum * left_sum / (cut * (n - cut))
            is_better = gain > best_gain + TIE * variance
            if is_better and cut >= task.min_leaf and x[rows[cut - 1]] < x[rows[cut]]:
                best_feature, best_cut, best_gain = j, cut, gain
    return best_feature, best_cut, best_gain


@compiled_part
def features_to_try(task: Task, order: Ints, features: Ints) -> Ints:
    """Draw `max_features` of the features, and keep those that vary. Draw more if none does."""
    varying, count = np.zeros(len(features), np.uint32), 0
    for i in range(len(features)):
        if i >= task.max_features and count > 0:
            break
        if task.seed >= 0:  # swap in one of the features that are not yet drawn
            drawn = i + int(random.random() * (len(features) - i))
            features[i], features[drawn] = features[drawn], features[i]
        j = features[i]
        if task.columns[j, order[j, 0]] < task.columns[j, order[j, -1]]:
            varying[count] = j
            count += 1
    return varying[:count]


@compiled_part
def class_counts(y: Floats, rows: Ints, k: int) -> Ints:
    counts = np.zeros(k, np.uint32)
    for row in rows:
        counts[int(y[row])] += 1
    return counts


@compilable
def moments(y: Floats, rows: Ints) -> tuple[float, float, float]:
    """One target, the mean measured from it so that an offset costs no digits, and the variance."""
    origin, total, squares = y[rows[0]], 0.0, 0.0
    for row in rows:
        gap = y[row] - origin
        if gap != 0:
            total += gap
            squares += max(gap * gap, 1e-300)  # so that only equal targets have no variance
    mean = total / len(rows)
    return origin, mean, squares / len(rows) - mean * mean


@compilable
def midpoint(low: float, high: float) -> float:
    """Halfway, as you would write it: 0.15, and not 0.15000000000000002. It is below `high`."""
    middle = low / 2 + high / 2
    decimals = 14 - math.floor(math.log10(max(abs(low), abs(high))))
    if 0 <= decimals <= 22:  # the powers of ten that a float holds exactly
        rounded = round(middle * 10.0**decimals) / 10.0**decimals
        if abs(rounded - middle) < (high - low) / 1000:
            middle = rounded
    return middle if low <= middle < high else low


def candidate_thresholds(x: ArrayLike) -> Floats:
    """The midpoints between neighbouring distinct values of one feature, in ascending order.

    >>> candidate_thresholds([4, 1, 2, 2]).tolist()
    [1.5, 3.0]
    """
    values = np.unique(as_targets(x, name="x")).tolist()
    return np.array([midpoint(low, high) for low, high in pairwise(values)])


def best_split(X: ArrayLike, y: ArrayLike, regression: bool = False) -> tuple | None:
    """The feature, threshold and gain of the best split of a whole table, or None if it has none.

    >>> best_split([[0, 1], [1, 2], [0, 4], [1, 5]], ["a", "a", "b", "b"])
    (1, 3.0, 1.0)
    """
    task, order, _ = as_task(X, y, regression)
    j, cut, gain = best_split_among(task, order, np.arange(len(order), dtype=np.uint32))
    if cut == 0 or np.ptp(task.y) == 0:
        return None
    below, above = task.columns[j, order[j, cut - 1 : cut + 1]].tolist()
    return j, midpoint(below, above), max(gain, 0.0) * task.unit * task.unit


def as_task(X: Any, y: Any, regression: bool, model: Any = None) -> tuple[Task, Ints, Labels]:
    """A task with a model's settings, or with no limits; the `order` of its root; its classes."""
    columns = as_features(X).T.copy()
    d, N = columns.shape
    classes, y = as_outcomes(y, N, regression)
    unit = 2.0 ** (math.frexp(np.abs(y).max())[1] - 1) if regression else 1.0
    n_log_n = np.arange(N + 1) * np.log2(np.maximum(np.arange(N + 1), 1))
    max_depth, min_leaf, max_features = N, 1, d
    if model is not None:
        if model.max_depth is not None:
            max_depth = min(as_count(model.max_depth, "max_depth", least=0), N)
        min_leaf = min(as_count(model.min_samples_leaf, "min_samples_leaf"), N)
        max_features = as_feature_count(model.max_features, d)
    task = Task(columns, y / unit, len(classes), unit, n_log_n, max_depth, min_leaf, max_features)
    return task, columns.argsort(axis=1).astype(np.uint32), classes


def as_feature_count(max_features: Any, d: int) -> int:
    if max_features in (None, "sqrt"):
        return math.isqrt(d) if max_features else d
    if isinstance(max_features, Integral) and 1 <= int(max_features) <= d:
        return int(max_features)
    if isinstance(max_features, Real) and 0 < float(max_features) <= 1:
        return max(1, int(float(max_features) * d))
    raise ValueError(
        f'max_features must be "sqrt", a whole number from 1 to {d} (the number of columns), '
        f"a share such as 0.5, or None for all of them, not {max_features!r}."
    )
