"""Views of answers that choose rows, where many different choices are right."""

import copy
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from .canonical import plain

SAMPLES = 200  # a right answer fails any test of `resampled` by bad luck less than once in 10^8
ROWS = 2400  # in all, so that a large X gets fewer samples
FEWEST_SAMPLES = 30  # which still hold every row of a large X
REPEATED = 10  # of those samples are drawn a second time, from a copy of the generator


def yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def fair_samples(answer: Callable[..., Any], X: Any, y: Any, rng: np.random.Generator) -> Any:
    """Samples drawn one after another, and none drawn again: any source of chance will do."""
    first = answer(X, y, rng)
    if first is ... or first is None:
        return first
    count = np.clip(ROWS // len(X), FEWEST_SAMPLES, SAMPLES)
    return [first] + [answer(X, y, rng) for _ in range(count - 1)], []


def many_samples(answer: Callable[..., Any], X: Any, y: Any, rng: np.random.Generator) -> Any:
    """`fair_samples`, and the first few again from a copy of `rng`, which must be their source."""
    twin = copy.deepcopy(rng)
    result = fair_samples(answer, X, y, rng)
    if result is ... or result is None:
        return result
    return result[0], [answer(X, y, twin) for _ in range(REPEATED)]


def resampled(result: list[Any], X: Any, y: Any, _: Any) -> str:
    """What is wrong with a trial's samples, if anything. X has three or more distinct rows."""
    samples, again = result
    label_of = dict(zip(map(tuple, plain(X)), plain(y)))
    try:
        drawn = [[tuple(row) for row in rows] for rows, _ in samples]
        counts = Counter(row for rows in drawn for row in rows)
    except (TypeError, ValueError):
        return "results that are not a pair: a table of rows, and their labels"
    labels = [[label_of.get(row) for row in rows] for rows in drawn]
    faults = {
        "rows that are not rows of X": not set(counts) <= set(label_of),
        "samples of different sizes": len({len(rows) for rows in drawn}) > 1,
        "samples of fewer than N rows": len(drawn[0]) < len(X),
        "samples of more than N rows": len(drawn[0]) > len(X),
        "rows with the wrong labels": labels != [theirs for _, theirs in samples],
        "other samples from the same rng": again != samples[: len(again)],
        "the same sample every time": all(rows == drawn[0] for rows in drawn),
        "samples that never repeat a row": all(len(set(rows)) == len(X) for rows in drawn),
        "samples of one row, repeated": all(len(set(rows)) == 1 for rows in drawn),
        "samples from only some of the rows": len(counts) < len(X),
        "some rows more often than others": not even(list(counts.values())),
    }
    return next((fault for fault, found in faults.items() if found), "fair bootstrap samples")


def even(counts: list[int]) -> bool:
    """True if chance can explain the differences between the counts, by a chi-squared test.

    >>> even([190, 215, 195]), even([150, 300, 150])
    (True, False)
    """
    mean = sum(counts) / max(len(counts), 1)
    return sum((count - mean) ** 2 / mean for count in counts) < 36 + 3 * len(counts)


def folded(result: list[Any], N: int, _: int) -> dict[str, Any]:
    """What every split of N rows into folds has in common.

    >>> list(folded([[[2.0], [0.0, 1.0]], [[0.0, 1.0], [2.0]]], 3, 2).values())
    [[1, 2], 'yes', 'yes']
    """
    rows = list(range(N))
    held_out = [row for _, fold in result for row in fold]
    return {
        "fold sizes": sorted(len(fold) for _, fold in result),
        "each row is held out once": yes_or_no(sorted(held_out) == rows),
        "trains on just the other rows": yes_or_no(all(sorted(a + b) == rows for a, b in result)),
    }


def any_order_in_leaves(tree: Any, *_: Any) -> Any:
    """A k-d tree of nested dicts, whose leaves may list their points in any order.

    >>> any_order_in_leaves(plain({"cut": 3, "left": [[2], [1]]}))
    {'cut': 3.0, 'left': [[1.0], [2.0]]}
    """
    if isinstance(tree, dict):
        return {key.strip("'"): any_order_in_leaves(part) for key, part in tree.items()}
    return sorted(tree) if isinstance(tree, list) else tree
