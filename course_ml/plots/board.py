"""The arithmetic of entropy and gain, written out as on a blackboard."""

import numpy as np
from numpy.typing import ArrayLike

from ..algorithms import Ints, Labels
from ..algorithms._support.inputs import encode
from ..algorithms.impurity import entropy_of_counts, information_gain, remainder


def count_table(labels: ArrayLike, groups: ArrayLike) -> tuple[Labels, Labels, Ints]:
    """The classes, the branches, and each branch's count of each class."""
    (classes, y), (branches, v) = encode(labels), encode(groups)
    counts = np.zeros((len(branches), len(classes)), dtype=int)
    np.add.at(counts, (v, y), 1)
    return classes, branches, counts


def entropy_terms(counts: Ints) -> str:
    """The sum for H, with every fraction.

    >>> entropy_terms([1, 0, 3])
    '1/4·log2(4/1) + 0 + 3/4·log2(4/3)'
    """
    N = sum(counts)
    return " + ".join(f"{n}/{N}·log2({N}/{n})" if n else "0" for n in counts)


def write_out_gain(labels: ArrayLike, groups: ArrayLike) -> str:
    """Every count, fraction and sum in the gain of one split."""
    classes, branches, counts = count_table(labels, groups)
    lines = []
    for name, row in [("Before the split", counts.sum(axis=0)), *zip(branches, counts)]:
        tally = ", ".join(f"{n} {label}" for n, label in zip(row, classes))
        lines += [f"{name}: {tally}", f"  H = {entropy_terms(row)} = {entropy_of_counts(row):.4f}"]
    terms = [f"{row.sum()}/{counts.sum()}·{entropy_of_counts(row):.4f}" for row in counts]
    if len(branches) > 6:
        lines[6:], terms[2:] = [f"… and {len(branches) - 2} more branches"], ["…"]
    before, after = entropy_of_counts(counts.sum(axis=0)), remainder(labels, groups)
    lines.append(f"Remainder = {' + '.join(terms)} = {after:.4f}")
    lines.append(f"Gain = {before:.4f} − {after:.4f} = {information_gain(labels, groups):.4f} bits")
    return "\n".join(lines)
