from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeRegressor

import course_ml as ml
from course_ml.algorithms.impurity import entropy_of_counts


def restaurant(*branches):
    """Labels and groups from each branch's (wait, leave) counts."""
    labels = [label for wait, leave in branches for label in ["wait"] * wait + ["leave"] * leave]
    return labels, [v for v, counts in enumerate(branches) for _ in range(sum(counts))]


def test_restaurant_gains_of_russell_and_norvig():
    patrons = restaurant((0, 2), (4, 0), (2, 4))
    assert ml.entropy(patrons[0]) == 1
    assert ml.remainder(*patrons) == pytest.approx(0.4591, abs=5e-5)
    assert ml.information_gain(*patrons) == pytest.approx(0.5409, abs=5e-5)
    assert ml.information_gain(*restaurant((1, 1), (1, 1), (2, 2), (2, 2))) == pytest.approx(0)


@pytest.mark.parametrize(
    ("attribute", "gain"),
    [
        ("tear_rate", 0.548795),
        ("astigmatic", 0.377005),
        ("prescription", 0.039511),
        ("age", 0.039397),
    ],
)
def test_contact_lens_gains(attribute, gain):
    table = ml.load_lenses()
    assert ml.entropy(table["lenses"]) == pytest.approx(1.32609, abs=5e-6)
    assert ml.information_gain(table["lenses"], table[attribute]) == pytest.approx(gain, abs=5e-7)


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, 4)), min_size=1))
def test_entropy_and_gain_agree_with_scipy_and_scikit_learn(examples):
    labels, groups = zip(*examples)
    assert ml.entropy(labels) == pytest.approx(stats.entropy([*Counter(labels).values()], base=2))
    gain = ml.information_gain(labels, groups)
    assert gain >= 0
    assert gain == pytest.approx(mutual_info_score(labels, groups) / np.log(2))


@given(st.floats(0, 1))
def test_binary_entropy_agrees_with_scipy(q):
    assert ml.binary_entropy(q) == pytest.approx(stats.entropy([q, 1 - q], base=2))


def test_a_pure_set_has_entropy_zero_with_no_minus_sign():
    assert str(ml.entropy(["a", "a"])) == str(ml.binary_entropy(0)) == "0.0"


def test_average_variance_is_scikit_learns_root_impurity():
    y = [1, 2, 4, 7]
    peer = DecisionTreeRegressor().fit([[0], [1], [2], [3]], y)
    assert ml.average_variance(y) == peer.tree_.impurity[0] == 5.25


@given(st.lists(st.integers(-99, 99), min_size=1), st.sampled_from([0, 1e9]))
def test_average_variance_equals_the_sum_over_pairs_at_any_offset(y, offset):
    pairs = sum((a - b) ** 2 for a in y for b in y) / (2 * len(y) ** 2)
    assert ml.average_variance(np.add(y, offset)) == pytest.approx(pairs)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: ml.entropy([]), "empty"),
        (lambda: ml.entropy(["a", None]), "missing value in row 1"),
        (lambda: entropy_of_counts([2, -1]), "negative"),
        (lambda: ml.binary_entropy(1.5), "between 0 and 1"),
        (lambda: ml.information_gain(["a", "b"], [0]), "lengths differ"),
        (lambda: ml.average_variance([1, np.nan]), "missing value"),
    ],
)
def test_bad_input_is_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
