"""Every exact search gives the answer of a naive one, ties included."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numba import njit
from scipy.spatial.distance import cdist

from course_ml import KDTree, LSHIndex
from course_ml.algorithms._support.primitives import distance
from course_ml.algorithms.search import BruteForce

POWERS = [1.0, 1.5, 2.0, 3.0, 400.0, np.inf]
compiled_distance = njit(distance)


@pytest.fixture(params=[KDTree, BruteForce])
def search(request):
    return lambda X, p=2.0: request.param(np.asarray(X, float), p=p)


def naive(X, Q, k, p=2):
    distances = cdist(Q, X, "minkowski", p=p)
    rows = np.argsort(distances, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(distances, rows, axis=1), rows


def assert_same(found, expected):
    np.testing.assert_array_equal(found[1], expected[1])
    np.testing.assert_allclose(found[0], expected[0], rtol=1e-12)


@pytest.mark.parametrize("p", [1.0, 1.5, 2.0, np.inf])
@pytest.mark.parametrize(
    "N, d, k", [(1, 1, 1), (40, 2, 40), (2500, 3, 7), (1100, 40, 3), (700, 2, 300)]
)
def test_random_points(search, N, d, k, p):
    rng = np.random.default_rng(0)
    X, Q = rng.normal(size=(N, d)), rng.normal(size=(40, d))
    assert_same(search(X, p).query(Q, k), naive(X, Q, k, p))


@pytest.mark.parametrize("p", [1.0, 2.0, np.inf])
@pytest.mark.parametrize("d, k", [(1, 9), (2, 9), (6, 9), (20, 9), (3, 200)])
def test_ties_go_to_the_earlier_row(search, d, k, p):
    rng = np.random.default_rng(1)
    X, Q = rng.integers(3, size=(1500, d)), rng.integers(-1, 7, size=(60, d)) / 2
    assert_same(search(X, p).query(Q, k), naive(X, Q, k, p))


@given(st.data(), st.sampled_from(POWERS), st.integers(1, 4), st.integers(1, 5))
def test_tree_and_product_equal_a_plain_scan_on_any_floats(data, p, d, leaf_size):
    values = st.floats(-1e300, 1e300) | st.integers(-2, 2).map(float)
    X = data.draw(arrays(float, st.tuples(st.integers(1, 70), st.just(d)), elements=values))
    Q = data.draw(arrays(float, (4, d), elements=values))
    k = data.draw(st.integers(1, len(X)))
    distances = np.array([[compiled_distance(x, q, p) for x in X] for q in Q])
    expected = np.sort(distances)[:, :k], np.argsort(distances, kind="stable")[:, :k]
    assert_same(KDTree(X, leaf_size, p).query(Q, k), expected)
    assert_same(BruteForce(X, p).query(Q, k), expected)


HARD = {
    "offset": lambda X: X + 1e12,
    "far tight clusters": lambda X: X * 1e-3 + 1e8 * (np.arange(len(X)) % 3)[:, None],
    "nearly far clusters": lambda X: X + 1e3 * (np.arange(len(X)) % 2)[:, None],
    "own units": lambda X: X * np.logspace(-9, 9, X.shape[1]),
    "constant columns": lambda X: X * (np.arange(X.shape[1]) % 2) + 7,
    "one outlier": lambda X: np.vstack([X[1:], np.full(X.shape[1], 1e30)]),
    "adjacent floats": lambda X: 1 + np.round(X * 3) * 2.0**-52,
    "all the same": lambda X: X * 0,
    "distant queries": lambda X: X * np.where(np.arange(len(X)) < 50, 1e8, 1)[:, None],
}


@pytest.mark.parametrize("kind", HARD)
@pytest.mark.parametrize("d", [2, 30])
def test_hard_data(search, kind, d):
    points = HARD[kind](np.random.default_rng(2).normal(size=(1300, d)))
    Q, X = points[:50], points[50:]
    assert_same(search(X).query(Q, 4), naive(X, Q, 4))


@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e-30, 1e30, 1e160, 1e303])
@pytest.mark.parametrize("p", [2.0, 3.0])
def test_units_do_not_matter(search, unit, p):
    X, Q = np.split(np.random.default_rng(3).normal(size=(220, 3)), [200])
    distances, rows = naive(X, Q, 3, p)
    assert_same(search(X * unit, p).query(Q * unit, 3), (distances * unit, rows))


@pytest.mark.parametrize("threads", ["1", "3"])
def test_many_blocks_on_any_number_of_threads(search, threads, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", threads)
    X, Q = np.split(np.random.default_rng(4).normal(size=(1500, 9)), [300])
    assert_same(search(X).query(Q, 2), naive(X, Q, 2))


def test_later_changes_to_x_do_not_reach_the_search(search):
    X = np.array([[0.0], [1.0]])
    index = search(X)
    X[0] = 5
    assert index.query([[0]])[1].tolist() == [[0]]


@pytest.mark.parametrize(
    "Q, k, message",
    [
        ([[0, 0]], 3, "only 2 rows"),
        ([[0, 0]], 0, "whole number"),
        ([[0, 0, 0]], 1, "3 columns"),
        ([[0, np.nan]], 1, "missing"),
        ([0, 0], 1, "2-D"),
    ],
)
def test_bad_queries(search, Q, k, message):
    with pytest.raises(ValueError, match=message):
        search([[0, 0], [1, 1]]).query(Q, k)


@pytest.mark.parametrize("p", POWERS)
@pytest.mark.parametrize("d", [5, 37])
def test_both_searches_round_alike(d, p):
    """Tenths are not exact in binary, so rounding decides most of these ties."""
    X, Q = np.split(np.random.default_rng(5).integers(4, size=(640, d)) / 10, [600])
    np.testing.assert_array_equal(KDTree(X, p=p).query(Q, 20), BruteForce(X, p).query(Q, 20))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_distances_too_large_for_a_float_come_last(search):
    distances, rows = search([[-1.7e308], [1.7e308], [1.6e308]]).query([[1.7e308]], 3)
    assert rows.tolist() == [[1, 2, 0]] and distances[0, 2] == np.inf


@pytest.mark.parametrize("Index, one", [(KDTree, "trace"), (LSHIndex, "candidates")])
def test_columns_in_another_order_are_refused(Index, one):
    table = pd.DataFrame({"a": [0.0, 9.0], "b": [9.0, 0.0]})
    index, swapped = Index(table), table[["b", "a"]]
    assert index.query(table)[1].tolist() == index.query(table.values)[1].tolist() == [[0], [1]]
    assert len(getattr(index, one)(table.iloc[0])) > 0
    for method, Q in ("query", swapped), ("examined", swapped), (one, swapped.iloc[0]):
        with pytest.raises(ValueError, match="fitted on"):
            getattr(index, method)(Q)
