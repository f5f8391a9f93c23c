"""The tree's shape and its trace. test_search.py checks its answers."""

import numpy as np
import pytest

from course_ml import KDTree, minkowski
from course_ml.algorithms.kdbuild import median_split
from course_ml.plots.search import cell_of, leaf_cells


def uniform(N, d, seed=0):
    return np.random.default_rng(seed).random((N, d))


@pytest.mark.parametrize("N", [2, 3, 10, 101])
def test_median_split_halves_the_widest_feature(N):
    X = np.column_stack([uniform(N, 1), np.random.default_rng(1).permutation(N) // 2 * 9 + 9.0])
    X[0, 1] = 0
    axis, cut, left, right = median_split(X)
    order = np.argsort(X[:, 1], kind="stable")
    assert (axis, cut) == (1, X[order[N // 2], 1])
    assert (list(left), list(right)) == (sorted(order[: N // 2]), sorted(order[N // 2 :]))


@pytest.mark.parametrize("X", [[[1, 2]], [[1, 2], [1, 2]]])
def test_identical_points_cannot_be_split(X):
    with pytest.raises(ValueError, match="two different points"):
        median_split(X)


@pytest.mark.parametrize("leaf_size", [1, 3, 16, 10**12])
def test_leaf_cells_tile_the_box_and_hold_few_points(leaf_size):
    X = uniform(77, 2)
    cells = leaf_cells(KDTree(X, leaf_size))
    assert sum(np.prod(high - low) for low, high in cells) == pytest.approx(np.ptp(X, 0).prod())
    assert all(((low < X) & (high > X)).all(axis=1).sum() <= leaf_size for low, high in cells)


@pytest.mark.parametrize("k, p", [(1, 2), (4, 1), (7, np.inf), (150, 2)])
def test_the_trace_tells_the_true_story(k, p):
    X, query = uniform(400, 2), [0.3, 0.6]
    tree, distances = KDTree(X, leaf_size=4, p=p), minkowski(X, query, p)
    visits, seen = tree.trace(query, k), []
    for visit in visits:
        assert (visit.box == [X[visit.rows].min(axis=0), X[visit.rows].max(axis=0)]).all()
        low, high = cell_of(tree, visit.node)
        assert (low <= visit.box[0]).all() and (visit.box[1] <= high).all()
        too_far = minkowski(query, np.clip(query, *visit.box), p) > visit.radius * (1 + 1e-9)
        assert too_far == (visit.action == "prune")
        seen += list(visit.rows) if visit.action == "scan" else []
        assert list(visit.nearest) == sorted(seen, key=lambda row: distances[row])[:k]
    pruned = [row for visit in visits if visit.action == "prune" for row in visit.rows]
    assert pruned and sorted(seen + pruned) == list(range(len(X)))
    assert len(seen) == tree.examined([query], k)[0]
    assert list(visits[-1].nearest) == list(tree.query([query], k)[1][0])


def test_the_share_examined_grows_with_dimension():
    shares = [
        KDTree(uniform(2000, d)).examined(uniform(30, d, 1)).mean() / 2000 for d in (2, 8, 40)
    ]
    assert shares[0] < 0.02 < shares[1] < 0.99 < shares[2]


def test_duplicates_do_not_make_a_search_long():
    X = np.round(uniform(20_000, 2))
    assert KDTree(X).examined(uniform(30, 2, 1), k=5).max() < 0.02 * len(X)


def test_bad_leaf_size():
    with pytest.raises(ValueError, match="leaf_size"):
        KDTree([[0]], leaf_size=0)


def test_editing_a_trace_does_not_reach_the_tree():
    X = uniform(50, 2)
    tree = KDTree(X, leaf_size=2)
    for visit in tree.trace(X[0]):
        visit.box[:] = 9
    assert tree.query(X)[1].ravel().tolist() == list(range(50))
