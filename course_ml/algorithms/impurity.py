"""How mixed a set of labels is, and how much a split unmixes it.

S      a set of examples, and |S| their number
p_i    the share of S that is in class i
S_v    the examples that a split sends down branch v
"""

import numpy as np

from . import ArrayLike, Floats, Ints
from ._support.inputs import as_numbers, as_targets, encode


def entropy_of_counts(counts: ArrayLike) -> float:
    """H = Σ p_i log2(1 / p_i), in bits. An empty class adds nothing: 0 log 0 = 0.

    >>> entropy_of_counts([2, 1, 1, 0])
    1.5
    """
    counts = as_numbers(counts, "counts")
    if counts.min() < 0 or counts.max() == 0:
        raise ValueError("Counts cannot be negative, and at least one must be above 0.")
    p = counts[counts > 0] / counts.sum()
    return float(np.sum(p * np.log2(1 / p)))


def entropy(labels: ArrayLike) -> float:
    """H(S), the entropy of the class counts.

    >>> entropy(["none", "none", "soft", "hard"])
    1.5
    """
    _, codes = encode(labels, name="labels")
    return entropy_of_counts(np.bincount(codes))


def total_entropy(counts: Ints, n: int, n_log_n: Floats) -> float:
    """|S| · H(S) = n log2 n − Σ n_i log2 n_i, for n examples of which n_i are in class i.

    This is the form that trees use. They look up m log2 m in the table n_log_n[m].

    >>> total_entropy([2, 1, 1], 4, n_log_n=[0, 0, 2, 4.75, 8])
    6
    """
    bits = n_log_n[n]
    for i in range(len(counts)):
        bits -= n_log_n[counts[i]]
    return bits


def binary_entropy(q: float) -> float:
    """B(q) = −q log2 q − (1 − q) log2(1 − q), for a coin that shows heads with probability q.

    >>> binary_entropy(0.5), binary_entropy(1)
    (1.0, 0.0)
    """
    if not 0 <= q <= 1:
        raise ValueError(f"q is a probability, so it must lie between 0 and 1, not {q}.")
    return entropy_of_counts([q, 1 - q])


def remainder(labels: ArrayLike, groups: ArrayLike) -> float:
    """Remainder = Σ |S_v| / |S| · H(S_v), where `groups` gives each example's branch v.

    >>> remainder(["a", "a", "a", "b"], ["left", "left", "right", "right"])
    0.5
    """
    _, y = encode(labels, name="labels")
    _, v = encode(groups, len(y), name="groups")
    branches = np.split(y[np.argsort(v)], np.cumsum(np.bincount(v))[:-1])
    return sum(len(branch) / len(y) * entropy(branch) for branch in branches)


def information_gain(labels: ArrayLike, groups: ArrayLike) -> float:
    """Gain = H(S) − Remainder. It is never negative, though rounding could make it so.

    >>> information_gain(["a", "a", "b", "b"], ["left", "left", "right", "right"])
    1.0
    """
    return max(0.0, entropy(labels) - remainder(labels, groups))


def average_variance(y: ArrayLike) -> float:
    """AV(S) = Σ_i Σ_j (y_i − y_j)² / (2 |S|²), which equals Σ_i (y_i − ȳ)² / |S|.

    >>> average_variance([1, 2, 4, 7])
    5.25
    """
    y = as_targets(y)
    return float(np.mean((y - y.mean()) ** 2))
