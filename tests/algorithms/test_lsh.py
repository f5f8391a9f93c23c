import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits

from course_ml import LSHIndex
from course_ml.algorithms.lsh import hash_signature

Q, X = np.split(load_digits().data, [60])
TRUE = cdist(Q, X)


def recall(rows, distances=TRUE):
    kth = np.sort(distances, axis=1)[:, [rows.shape[1] - 1]]
    return np.mean(np.take_along_axis(distances, rows, axis=1) <= kth)


def test_planes_part_two_points_in_proportion_to_their_angle():
    planes = np.random.default_rng(0).normal(size=(20_000, 2))
    a, b = hash_signature([[1, 0], [1, 1]], planes)
    assert np.mean(a != b) == pytest.approx(45 / 180, abs=0.01)


@pytest.mark.parametrize("unit, offset", [(1, 0), (1e-200, 0), (1e200, 0), (1, 1e14)])
def test_defaults_find_most_neighbours_from_few_candidates_in_any_units(unit, offset):
    index, queries = LSHIndex(X * unit + offset, random_state=0), Q * unit + offset
    assert recall(index.query(queries, 5)[1]) > 0.9
    assert index.examined(queries, 5).mean() < 0.15 * len(X)


@pytest.mark.parametrize("units", [[1, 1], [1] * 40, np.logspace(-6, 6, 10)])
def test_defaults_suit_few_and_many_dimensions(units):
    points = np.random.default_rng(0).normal(size=(2050, len(units))) * units
    rows = LSHIndex(points[50:], random_state=0).query(points[:50], 5)[1]
    assert recall(rows, cdist(points[:50], points[50:])) > 0.9


def test_the_answer_is_the_nearest_of_those_that_share_a_bucket():
    index = LSHIndex(X, n_tables=4, n_bits=5, random_state=0)
    distances, rows = index.query(Q, 3)
    tables = list(zip(index.planes, index.offsets))
    for i, q in enumerate(Q[:10]):
        same = [
            hash_signature(X - index.origin, *table) == hash_signature(q - index.origin, *table)
            for table in tables
        ]
        shared = np.flatnonzero(np.all(same, axis=2).any(axis=0))
        assert list(index.candidates(q, 3)) == list(shared)
        assert list(rows[i]) == list(shared[np.argsort(TRUE[i, shared], kind="stable")[:3]])
        assert distances[i] == pytest.approx(TRUE[i, rows[i]])


def test_tables_add_candidates_and_bits_remove_them():
    def found(n_tables, n_bits):
        return set(LSHIndex(X, n_tables, n_bits, random_state=0).candidates(Q[0]))

    assert found(2, 8) < found(2, 4) < found(5, 4) < found(1, 0) == set(range(len(X)))


@pytest.mark.parametrize("k", [20, len(X)])
def test_small_buckets_lose_bits_until_they_hold_k(k):
    index = LSHIndex(X, n_tables=1, n_bits=30, random_state=0)
    distances, rows = index.query(Q[:5], k)
    assert all(len(set(found)) == k for found in rows)
    np.testing.assert_allclose(distances, np.take_along_axis(TRUE[:5], rows, axis=1))
    assert (index.examined(Q[:5], k) < len(X)).all() == (k < len(X))


@pytest.mark.parametrize("N", [1, 2, 50])
def test_identical_points_tie_in_row_order(N):
    assert LSHIndex(np.ones((N, 3))).query([[0, 5, 1]], N)[1].tolist() == [list(range(N))]


def test_the_same_seed_gives_the_same_answer_on_any_threads(monkeypatch):
    answers = []
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        answers.append(LSHIndex(X, n_tables=3, random_state=7).query(X, 3)[1])
    np.testing.assert_array_equal(*answers)


@pytest.mark.parametrize("setting", [{"n_tables": 0}, {"n_bits": 31}, {"n_bits": 2.5}])
def test_bad_settings(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        LSHIndex(X, **setting)
