import pickle
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import datasets
from sklearn import tree as sklearn_tree

import course_ml as ml
from course_ml.algorithms.splits import best_split, candidate_thresholds
from course_ml.algorithms.tree import grow

Classifier, Regressor = ml.DecisionTreeClassifier, ml.DecisionTreeRegressor
both = pytest.mark.parametrize("Tree", [Classifier, Regressor])
seeds = st.integers(0, 10**6)


def tied_table(seed, N=40):
    """Small whole numbers, so that equal values, equal rows and equal gains are all common."""
    rng = np.random.default_rng(seed)
    return rng.integers(5, size=(N, 3)).astype(float), rng.integers(3, size=N)


def column(values):
    return np.reshape(values, (-1, 1))


def shape(tree):
    return tree.tree_.feature.tolist(), tree.tree_.count.tolist()


def naive_tree(X, y, impurity, depth, min_leaf):
    """The textbook recursion, as nested (count, feature, threshold, left, right)."""
    best, lowest = None, np.inf
    for j in range(X.shape[1] if depth and len(set(y)) > 1 else 0):
        for low, high in pairwise(np.unique(X[:, j])):
            left = X[:, j] <= low
            cost = left.mean() * impurity(y[left]) + (~left).mean() * impurity(y[~left])
            if min(left.sum(), (~left).sum()) >= min_leaf and cost < lowest - 1e-10:
                best, lowest = (j, (low + high) / 2, left), cost
    if best is None:
        return (len(y),)
    j, threshold, left = best
    children = (naive_tree(X[s], y[s], impurity, depth - 1, min_leaf) for s in (left, ~left))
    return (len(y), j, threshold, *children)


def nested(nodes, i=0):
    if nodes.is_leaf[i]:
        return (nodes.count[i],)
    children = nested(nodes, nodes.left[i]), nested(nodes, nodes.right[i])
    return (nodes.count[i], nodes.feature[i], nodes.threshold[i], *children)


def follow_rules(tree, X):
    """Run the printed rules as Python."""
    body = str(tree).replace("predict", "return").replace("  (", "  # (")
    scope = {}
    exec("def predict(x):\n " + body.replace("\n", "\n "), scope)
    return [scope["predict"](x) for x in X]


@pytest.mark.parametrize(("Tree", "impurity"), [(Classifier, ml.entropy), (Regressor, np.var)])
@given(seed=seeds, depth=st.sampled_from([0, 1, 3, 99]), min_leaf=st.sampled_from([1, 2, 5]))
def test_equals_the_textbook_recursion_ties_included(Tree, impurity, seed, depth, min_leaf):
    X, y = tied_table(seed)
    tree = Tree(depth, min_leaf).fit(X, y)
    assert nested(tree.tree_) == naive_tree(X, y, impurity, depth, min_leaf)


@pytest.mark.parametrize(("load", "depth"), [(datasets.load_wine, 2), (datasets.load_digits, 4)])
def test_classifier_matches_scikit_learn_down_to_the_first_tie(load, depth):
    X, y = load(return_X_y=True)
    ours = Classifier(depth, 10).fit(X, y)
    peer = sklearn_tree.DecisionTreeClassifier(
        criterion="entropy", max_depth=depth, min_samples_leaf=10, random_state=0
    ).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(peer.predict_proba(X))
    assert sorted(ours.tree_.impurity) == pytest.approx(sorted(peer.tree_.impurity))
    assert (ours.get_depth(), ours.get_n_leaves()) == (peer.get_depth(), peer.get_n_leaves())


def test_regressor_matches_scikit_learn_on_held_out_rows():
    X, y = datasets.load_diabetes(return_X_y=True)
    ours = Regressor(5, 8).fit(X[::2], y[::2])
    peer = sklearn_tree.DecisionTreeRegressor(max_depth=5, min_samples_leaf=8, random_state=0)
    peer.fit(X[::2], y[::2])
    assert ours.predict(X[::2]) == pytest.approx(peer.predict(X[::2]))
    assert ours.score(X[1::2], y[1::2]) == pytest.approx(peer.score(X[1::2], y[1::2]), abs=0.02)
    assert ours.feature_importances_ == pytest.approx(peer.feature_importances_)


def test_root_impurity_is_the_average_variance():
    assert Regressor().fit(column([0, 1, 2, 3]), [1, 2, 4, 7]).tree_.impurity[0] == pytest.approx(
        5.25
    )


@both
def test_zero_gain_does_not_stop_it(Tree):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    tree = Tree().fit(X, y)
    assert tree.tree_.gain[0] == 0
    assert tree.predict(X).tolist() == y


@both
@pytest.mark.parametrize("low", [0, 5e-324, -5e-324, 1e-200, 0.1, 1, -1, 1700000000, 1e22, 1.7e308])
def test_separates_adjacent_floats_and_prints_a_true_threshold(Tree, low):
    X = column([low, np.nextafter(low, np.inf)])
    tree = Tree().fit(X, [0, 1])
    assert tree.predict(X).tolist() == follow_rules(tree, X) == [0, 1]


def test_separates_timestamps():
    X = column([1700000000, 1700000001])
    tree = Classifier().fit(X, [0, 1])
    assert tree.predict(X).tolist() == [0, 1]
    assert "<= 1700000000.5:" in str(tree)


@pytest.mark.parametrize(
    "y",
    [
        np.array([0, 0, 1, 1]) + 1e8,
        np.array([0, 0, 1, 1]) + 1e15,
        np.array([0, 0, 1, 1]) * 1e-9,
        np.array([0, 0, 1, 1]) * 1e-300,
        np.array([0, 0, 1, 1]) * 1e300,
        np.array([0, 1e-9, 2e-9, 1e18]),
        np.array([0, 1e-200, 1e-200, 1]),
    ],
)
def test_fits_offset_tiny_and_huge_targets_exactly(y):
    X = column(range(4))
    tree = Regressor().fit(X, y)
    assert tree.predict(X).tolist() == y.tolist()
    assert tree.get_n_leaves() == len(set(y))
    assert tree.feature_importances_.tolist() == [1]


@both
@given(seed=seeds)
def test_origin_units_and_row_order_do_not_matter(Tree, seed):
    X, y = tied_table(seed)
    shuffled = np.random.default_rng(seed).permutation(len(X))
    moved = X * [1e-30, 0.1, 1e30] + [0, 1e9, 0]
    assert shape(Tree().fit(moved[shuffled], y[shuffled])) == shape(Tree().fit(X, y))


@given(seed=seeds, unit=st.sampled_from([1e-200, 1e-9, -0.3, 1e200]))
def test_origin_and_unit_of_the_target_do_not_matter(seed, unit):
    X, y = tied_table(seed)
    plain = Regressor().fit(X, y)
    for changed in (y * unit, y + 1e14):
        tree = Regressor().fit(X, changed)
        assert shape(tree) == shape(plain)
        assert tree.feature_importances_ == pytest.approx(plain.feature_importances_)


@both
@pytest.mark.parametrize(
    ("X", "y"), [([[1, 2]], [7]), ([[1], [2]], [7, 7]), ([[1, 1], [1, 1], [1, 1]], [7, 7, 8])]
)
def test_nothing_to_split(Tree, X, y):
    tree = Tree().fit(X, y)
    assert (tree.get_depth(), tree.get_n_leaves(), tree.path(X[0])) == (0, 1, [0])
    assert tree.predict(X) == pytest.approx(7 if Tree is Classifier else np.mean(y))
    assert not tree.feature_importances_.any()


@both
def test_a_large_tree_fits_exactly(Tree):
    rng = np.random.default_rng(0)
    X, y = rng.random((20_000, 3)), rng.integers(5, size=20_000) * 1000
    tree = Tree().fit(X, y)
    assert np.array_equal(tree.predict(X), y)
    leaf_counts = np.bincount(tree.apply(X), minlength=len(tree.tree_))
    assert np.array_equal(leaf_counts, tree.tree_.count * tree.tree_.is_leaf)


def test_a_thousand_classes():
    X, y = np.random.default_rng(0).random((1000, 2)), np.arange(1000)
    assert Classifier().fit(X, y).predict(X).tolist() == y.tolist()


def test_a_chain_deeper_than_pythons_recursion_limit():
    X, y = column(range(2000)), np.arange(2000) % 2
    tree = Classifier().fit(X, y)
    assert tree.get_depth() == 1999
    assert tree.score(X, y) == 1
    assert len(tree.path([1999])) == 2000
    assert max(map(len, str(tree).splitlines())) < 250
    assert pickle.loads(pickle.dumps(tree)).score(X, y) == 1


@both
def test_any_kind_of_array_uses_the_same_compiled_code(Tree):
    X, y = tied_table(0)
    frozen = X.copy()
    frozen.flags.writeable = False
    expected = Tree().fit(X, y).predict(X).tolist()
    for table in (X.tolist(), X.astype(np.int8), np.asfortranarray(X), frozen, pd.DataFrame(X)):
        assert Tree(np.int8(99)).fit(table, pd.Series(y)).predict(table).tolist() == expected
    assert len(grow.signatures) == 1


def test_rules_use_column_names_and_any_labels():
    birds = pd.DataFrame({"wing": [1, 1, 1, 2], "bill": [0.1, 0.1, 0.2, 0.1]})
    tree = Classifier().fit(birds, ["tit", "tit", "wren", "owl"])
    assert str(tree).splitlines() == [
        "if wing <= 1.5:",
        "    if bill <= 0.15:",
        "        predict tit  (2 rows)",
        "    else:",
        "        predict wren  (1 row)",
        "else:",
        "    predict owl  (1 row)",
    ]
    assert tree.rules(["a", "b"]).startswith("if a <= 1.5:")
    with pytest.raises(ValueError, match="1 feature names for 2 columns"):
        tree.rules(["a"])


@both
def test_printed_rules_predict_what_the_tree_does(Tree):
    X, y = datasets.load_iris(return_X_y=True)
    tree = Tree().fit(X[::3], y[::3])
    Q = np.random.default_rng(0).uniform(X.min(0), X.max(0), (2000, 4)).round(2)
    assert follow_rules(tree, Q) == tree.predict(Q).tolist()


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1))
def test_candidate_thresholds_lie_halfway_between_distinct_values(x):
    gaps = pairwise(sorted(set(x)))
    for (low, high), threshold in zip(gaps, candidate_thresholds(x), strict=True):
        assert low <= threshold < high
        middle = float((Fraction(low) + Fraction(high)) / 2)
        assert abs(threshold - middle) <= 1e-14 * max(abs(low), abs(high)) + 1e-323


def test_best_split_of_iris_sets_one_species_apart():
    X, y = datasets.load_iris(return_X_y=True)
    assert best_split(X, y) == (2, 2.45, pytest.approx(np.log2(3) - 2 / 3))
    assert best_split(X[:50], y[:50]) is None
    by_hand = 0, 2.5, pytest.approx(5.25 - 3 / 4 * 14 / 9)
    assert best_split(column(range(4)), [1, 2, 4, 7], regression=True) == by_hand


@both
@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda Tree: Tree().fit([[np.nan]], [0]), "missing value"),
        (lambda Tree: Tree().fit([[0]], [np.nan]), "missing value"),
        (lambda Tree: Tree().fit([[np.inf]], [0]), "infinite"),
        (lambda Tree: Tree().fit(np.empty((0, 2)), []), "no rows"),
        (lambda Tree: Tree().fit([[0], [1]], [0]), "lengths differ"),
        (lambda Tree: Tree().fit([[0]], [0]).predict([[0, 1]]), "2 columns"),
        (lambda Tree: Tree().predict([[0]]), "not fitted"),
        (lambda Tree: Tree().rules(), "not fitted"),
        (lambda Tree: Tree().feature_importances_, "not fitted"),
        (lambda Tree: Tree(max_depth=1.5).fit([[0]], [0]), "max_depth"),
        (lambda Tree: Tree(min_samples_leaf=0).fit([[0]], [0]), "min_samples_leaf"),
    ],
)
def test_bad_input_is_named(Tree, mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake(Tree)


@both
def test_a_tree_can_draw_its_features_at_random(Tree):
    X, y = datasets.load_iris(return_X_y=True)
    roots = [
        Tree(max_features=1, random_state=seed).fit(X, y).tree_.feature[0] for seed in range(40)
    ]
    assert set(roots) == {0, 1, 2, 3}
    again = Tree(max_features=1, random_state=np.random.default_rng(7)).fit(X, y)
    assert str(again) == str(Tree(max_features=1, random_state=7).fit(X, y))
