import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import datasets, neighbors
from sklearn.linear_model import LinearRegression

from course_ml import KNeighborsClassifier, KNeighborsRegressor, hamming
from course_ml.algorithms.neighbors import vote


@pytest.mark.parametrize("p", [1, 2, 3, np.inf])
@pytest.mark.parametrize("columns", [3, 30])
def test_classifier_matches_scikit_learn(p, columns):
    X, y = datasets.load_breast_cancer(return_X_y=True)
    X = X[:, :columns] + np.random.default_rng(0).normal(0, 1e-6, (len(X), columns))  # no ties
    ours = KNeighborsClassifier(5, p).fit(X[::2], y[::2])
    theirs = neighbors.KNeighborsClassifier(5, p=p).fit(X[::2], y[::2])
    for method in ("predict", "predict_proba", "kneighbors"):
        np.testing.assert_allclose(getattr(ours, method)(X[1::2]), getattr(theirs, method)(X[1::2]))


def test_regressor_matches_scikit_learn():
    X, y = datasets.load_diabetes(return_X_y=True)
    ours = KNeighborsRegressor(7).fit(X[::2], y[::2])
    theirs = neighbors.KNeighborsRegressor(7).fit(X[::2], y[::2])
    assert ours.predict(X[1::2]) == pytest.approx(theirs.predict(X[1::2]))


@pytest.mark.parametrize("columns", [1, 40])
def test_offset_features(columns):
    X = np.tile([[0], [1], [2]], columns) + 1e9
    assert list(KNeighborsClassifier(1).fit(X, [0, 1, 2]).predict(X)) == [0, 1, 2]


@pytest.mark.parametrize("y", [["a", "b"], ["b", "a"]])
def test_a_tied_vote_goes_to_the_nearer_point(y):
    assert list(KNeighborsClassifier(2).fit([[0], [3]], y).predict([[0.1], [2.9]])) == y


@given(st.lists(st.sampled_from(["a", "b", 1, 2]), min_size=1))
def test_vote_takes_the_first_of_the_most_common(labels):
    assert vote(labels) == Counter(labels).most_common(1)[0][0]


@given(st.integers(-500, 500), st.integers(-(10**12), 10**12), st.sampled_from([2, 20]))
def test_origin_and_unit_do_not_matter(exponent, offset, d):
    rng = np.random.default_rng(0)
    X, y = rng.integers(9, size=(80, d)), rng.integers(3, size=60)
    answers = [
        KNeighborsClassifier(4).fit(points[:60], y).predict(points[60:])
        for points in (X, (X + offset) * 2.0**exponent)
    ]
    np.testing.assert_array_equal(*answers)


def test_one_row_and_thousands_of_classes():
    assert KNeighborsClassifier(1).fit([[1]], ["a"]).predict_proba([[5]]).tolist() == [[1]]
    X, y = np.arange(3000)[:, None], np.arange(3000)
    assert KNeighborsClassifier(3).fit(X, y).score(X, y) == 1


def test_hamming_matches_scikit_learn_but_counts():
    X = np.random.default_rng(0).integers(3, size=(90, 20))
    ours = KNeighborsClassifier(metric="hamming").fit(X[:60], X[:60, 0])
    theirs = neighbors.KNeighborsClassifier(metric="hamming").fit(X[:60], X[:60, 0])
    np.testing.assert_allclose(ours.kneighbors(X[60:])[0], 20 * theirs.kneighbors(X[60:])[0])


def test_hamming_takes_any_values_even_unseen_ones():
    X = pd.DataFrame({"age": ["young", "old", "old"], "dry": [True, True, False], "n": [1, 2, 3]})
    model = KNeighborsClassifier(1, metric="hamming").fit(X, ["x", "y", "z"])
    query = ["baby", False, 3]
    distances, rows = model.kneighbors([query], 3)
    assert list(distances[0]) == [hamming(query, X.iloc[row]) for row in rows[0]] == [1, 3, 3]
    assert list(model.predict(X)) == ["x", "y", "z"]
    with pytest.raises(ValueError, match="columns"):
        model.predict(X[["dry", "age", "n"]])
    with pytest.raises(ValueError, match="missing"):
        model.predict([["old", None, 3]])


def linear(k, X, y, Q):
    return KNeighborsRegressor(k, method="linear").fit(X, y).predict(Q)


def test_local_linear_is_least_squares_on_the_neighbours():
    X, y = datasets.load_diabetes(return_X_y=True)
    X, y, Q = X[30:, :4], y[30:], X[:30, :4]
    rows = KNeighborsRegressor(25).fit(X, y).kneighbors(Q)[1]
    expected = [LinearRegression().fit(X[r], y[r]).predict([q])[0] for r, q in zip(rows, Q)]
    assert linear(25, X, y, Q) == pytest.approx(expected)


@pytest.mark.parametrize("unit", [1, 1e-200, 1e200, np.array([1e-9, 1e9])])
@pytest.mark.parametrize("offset", [0, 1e8])
def test_local_linear_recovers_a_plane_in_any_units(unit, offset):
    X, Q = np.random.default_rng(0).normal(size=(50, 2)), np.array([[0.1, 0.2], [30, -20]])
    predicted = linear(6, (X + offset) * unit, X @ [2, -1] + offset, (Q + offset) * unit)
    assert predicted - offset == pytest.approx(Q @ [2, -1], abs=1e-4)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_collinear_neighbours_give_a_plane_that_is_level_across_their_line(offset):
    t = np.arange(20) / 7
    X, Q = np.column_stack([t, t, 0 * t]), np.array([[1, 1, 0], [0.5, 1.5, 4]])
    assert linear(5, X + offset, 3 * t, Q + offset) == pytest.approx([3, 3], abs=1e-5)


@pytest.mark.parametrize("k", [1, 2, 3, 10])
@pytest.mark.parametrize("wobble", [0, 1e-9, 1e-3])
def test_few_or_nearly_collinear_neighbours_give_no_wild_answers(k, wobble):
    rng = np.random.default_rng(0)
    t = rng.random(100)
    X, y = np.column_stack([t, t + wobble * rng.normal(size=100)]), rng.random(100)
    assert np.abs(linear(k, X, y, rng.random((100, 2))) - 0.5).max() < 10


def test_identical_neighbours_give_their_mean():
    assert linear(3, [[0.1, 5]] * 3, [1, 2, 6], [[9, 9]]) == pytest.approx([3])


def test_a_model_survives_pickling_and_a_failed_refit():
    model = KNeighborsClassifier(1).fit([[0], [1]], ["a", "b"])
    with pytest.raises(ValueError, match="lengths differ"):
        model.fit([[5], [0], [1]], ["c"])
    assert list(pickle.loads(pickle.dumps(model)).predict([[0], [1]])) == ["a", "b"]


@pytest.mark.parametrize("Model", [KNeighborsClassifier, KNeighborsRegressor])
@pytest.mark.parametrize(
    "call, message",
    [
        (lambda Model: Model().predict([[0]]), "not fitted"),
        (lambda Model: Model(3).fit([[0], [1]], [0, 1]), "only 2 rows"),
        (lambda Model: Model(0).fit([[0]], [0]), "n_neighbors"),
        (lambda Model: Model(1, p=0).fit([[0]], [0]), "p must"),
        (lambda Model: Model(1, metric="cosine").fit([[0]], [0]), "metric must"),
        (lambda Model: Model(1).fit([], []), "no rows"),
        (lambda Model: Model(1, metric="hamming").fit([], []), "no rows"),
        (lambda Model: Model(1, metric="hamming").fit(["a", "b"], [0, 1]), "2-D"),
        (lambda Model: Model(1).fit([[np.nan]], [0]), "missing"),
        (lambda Model: Model(1).fit([[0]], [0]).predict([[np.inf]]), "infinite"),
        (lambda Model: Model(1).fit([[0]], [0]).predict([[0, 1]]), "2 columns"),
    ],
)
def test_bad_input(Model, call, message):
    with pytest.raises(ValueError, match=message):
        call(Model)


@pytest.mark.parametrize(
    "settings", [{"method": "cubic"}, {"method": "linear", "metric": "hamming"}]
)
def test_bad_method(settings):
    with pytest.raises(ValueError, match="method"):
        KNeighborsRegressor(1, **settings).fit([[0]], [0])
