"""Generated cases, and what `check` can say from them."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from course_ml.exercises.authoring import (
    defined,
    derive_key,
    hidden_parts,
    public_cases,
    results_of,
)
from course_ml.exercises.keys import Key, Rule
from course_ml.exercises.records import AuthorError, Exercise, Source
from course_ml.exercises.sampling_views import many_samples, resampled
from course_ml.exercises.student import try_answer
from tests.mutation import weaknesses


def summary(x):
    return np.argmin(x), np.mean(x), np.std(x)


def sample_deviation(x):
    """This divides by N - 1."""
    return np.argmin(x), np.mean(x), np.std(x, ddof=1)


def awkward(rng):
    x = rng.permutation(40)[: rng.integers(3, 8)] + 1.0
    yield "", x
    yield "two values tie", np.append(x, x.min())
    yield "a value is negative", np.append(x, -x[0])


RECORD = Exercise(
    solution=summary,
    generator=awkward,
    mistakes=[sample_deviation],
    parts=("place", "mean", "deviation"),
)
KEY = derive_key(RECORD)
LAST_MINIMUM = "len(x) - 1 - np.argmin(x[::-1])"


def verdict_on(place="np.argmin(x)", mean="np.mean(x)", deviation="np.std(x)", key=KEY):
    return try_answer(key, defined("f", f"def f(x): return {place}, {mean}, {deviation}"))


def test_hidden_cases_are_another_draw_of_the_same_kinds():
    parts, public = hidden_parts(RECORD), public_cases(RECORD)
    assert Counter(public.values()) == {"": 20, "two values tie": 20, "a value is negative": 20}
    assert len(parts) == 4 and not {case for part in parts for case in part} & set(public)
    assert parts == hidden_parts(RECORD)
    assert all(len(set(map(str, results_of(RECORD, part)))) > 1 for part in parts)


def test_a_generator_that_runs_out_or_fails_is_handled():
    few = replace(RECORD, generator=lambda rng: [("", [1, rng.integers(2)])])
    assert hidden_parts(few) == [list(public_cases(few))] and len(public_cases(few)) == 2
    with pytest.raises(AuthorError, match="pairs of a label and a case"):
        public_cases(replace(RECORD, generator=lambda rng: [[1, 2, 3]]))


def test_a_harmless_constant_is_right_and_a_larger_one_is_not():
    assert verdict_on(mean="np.sum(x) / (len(x) + 1e-8)").status == "right"
    assert "Very close" in verdict_on(mean="np.sum(x) / (len(x) + 5e-4)").diagnosis


def test_a_label_explains_a_mistake_that_nobody_listed_on_the_smallest_case():
    verdict = verdict_on(place=LAST_MINIMUM)
    assert verdict.diagnosis.startswith("It is right, except where two values tie.")
    ties = [case for case, label in public_cases(RECORD).items() if label == "two values tie"]
    assert verdict.evidence["Input"] == f"summary({min(ties, key=len)})"
    assert verdict.evidence["Passed"] == "40 of 60 cases"


def test_only_the_wrong_part_is_named_and_shown():
    verdict = verdict_on(mean="np.median(x)")
    assert "You have the place and deviation right, but not the mean." in verdict.diagnosis
    assert {"Expected mean", "Got mean"} <= set(verdict.evidence)
    assert "except where" not in verdict.diagnosis


def test_a_known_mistake_is_named_beside_a_second_bug_but_never_on_a_coincidence():
    assert verdict_on(deviation="np.std(x, ddof=1)").diagnosis == sample_deviation.__doc__
    assert verdict_on(LAST_MINIMUM, deviation="np.std(x, ddof=1)").diagnosis.endswith("N - 1.")
    assert "N - 1" not in verdict_on(deviation="np.std(x, ddof=int(len(x) == 3))").diagnosis


@pytest.mark.parametrize(
    ("deviation", "words"),
    [
        ("-np.std(x)", "sign is wrong"),
        ("np.var(x)", "square of the right one"),
        ("2 * np.std(x)", "2 times the right one"),
        ("np.std(x) - 1", "off by -1"),
        ("np.ptp(x)", "too large"),
        ("int(np.std(x))", "fractions are lost"),
        ("np.std(x) / 0", "infinite"),
        ("np.bincount(-x.astype(int))", "counts only whole numbers"),
        ("x[len(x)]", "outside its array"),
    ],
)
def test_what_is_true_of_all_the_results_is_said(deviation, words):
    assert words in verdict_on(deviation=deviation).diagnosis


def test_a_key_of_format_version_1_still_names_its_mistakes():
    cases, expected = ["[1, 3]", "[5, 1]"], [[0.0, 2.0, 1.0], [1.0, 3.0, 2.0]]
    mistakes = [("N - 1", ["[0, 2, 1.41421]", "[1, 3, 2.82843]"])]
    key = Key(Rule("summary", ["summary"]), 1, [], cases, expected, mistakes)
    assert verdict_on(key=key).status == "right"
    assert verdict_on(deviation="np.std(x, ddof=1)", key=key).diagnosis == "N - 1"


def bootstrap(X, y, rng):
    rows = rng.integers(len(X), size=len(X))
    return X[rows], y[rows]


def bootstrap_without_rng(X, y, rng):
    import random

    rows = random.choices(range(len(X)), k=len(X))
    return X[rows], y[rows]


@pytest.mark.parametrize("N", [5, 400])
def test_a_record_of_version_1_that_names_no_trial_accepts_only_fair_samples(N):
    case = np.arange(N)[:, None], np.arange(N), Source("np.random.default_rng(0)")
    record = Exercise(solution=bootstrap, public=[case], view=resampled)
    key = derive_key(record)
    assert try_answer(key, bootstrap_without_rng).status == "right"
    assert "the same sample every time" in str(try_answer(key, lambda X, y, rng: (X, y)))
    without_last = try_answer(key, lambda X, y, rng: (X[i := rng.choice(N - 1, N)], y[i]))
    assert "only some of the rows" in str(without_last)
    strict = derive_key(replace(record, trial=many_samples))
    assert "other samples from the same rng" in str(try_answer(strict, bootstrap_without_rng))


def below(x, limit):
    return np.sum(x < limit)


def test_mutation_finds_the_slip_that_kind_cases_let_through():
    def cases(rng):
        yield "", (rng.integers(500, size=5), rng.integers(500))

    def with_boundary(rng):
        yield from cases(rng)
        yield "a value is at the limit", (x := rng.integers(500, size=5), x[0])

    (found,) = weaknesses(Exercise(solution=below, generator=cases, draws=5), Counter())
    assert "`x < limit` to `x <= limit`" in found
    assert not list(weaknesses(Exercise(solution=below, generator=with_boundary), Counter()))
