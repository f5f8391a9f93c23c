"""Views of answers that choose rows, where many different choices are right."""

from typing import Any

import numpy as np

from .canonical import plain

MANY = 400  # with this many rows, 50% and 76% are both 8 standard deviations from 63%
HABITUAL_SEEDS = (0, 42)  # so no case of MANY rows may hand out a generator with one of these


def yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def starts_from_fixed_seed(rows: list[Any], X: Any) -> bool:
    """True if the first rows are those of a freshly seeded generator, which luck cannot explain."""
    return any(rows[:20] == plain(np.random.default_rng(s).choice(X, 20)) for s in HABITUAL_SEEDS)


def resampled(result: list[Any], X: Any, y: Any, _: Any) -> dict[str, Any]:
    """What every bootstrap sample of distinct rows has in common.

    >>> list(resampled([[[5.0], [5.0]], ["a", "b"]], [[5], [6]], ["a", "b"], None).values())
    [2, 'yes', 'no']
    """
    rows, labels = result
    label_of = dict(zip(map(tuple, plain(X)), plain(y)))
    drawn = [tuple(row) for row in rows]
    facts = {
        "number of rows": len(drawn),
        "each is a row of X": yes_or_no(set(drawn) <= set(label_of)),
        "each keeps its label": yes_or_no([label_of.get(row) for row in drawn] == labels),
    }
    if len(label_of) < MANY:
        return facts
    facts["uses a fixed seed"] = yes_or_no(starts_from_fixed_seed(rows, X))
    share = len(set(drawn)) / len(label_of)
    seen = "all" if share == 1 else "too few" if share < 0.5 else "about 63%"
    return facts | {"rows of X that turn up": "too many" if 0.76 < share < 1 else seen}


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
