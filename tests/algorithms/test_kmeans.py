import dataclasses
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import cluster, datasets
from sklearn.metrics import adjusted_rand_score

import course_ml as ml
from course_ml.algorithms.centers import assign, squared_distances, sse, update
from course_ml.algorithms.kmeans import STARTS, forgy, kmeans_plus_plus, lloyd, random_partition

seeds = st.integers(0, 10**6)
IRIS = datasets.load_iris().data


def plain_assign(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)


def plain_update(X, labels, centers):
    for k in set(labels):
        centers[k] = X[labels == k].mean(axis=0)
    return centers


@pytest.mark.parametrize("d", [1, 2, 70])
def test_steps_equal_their_formulas_ties_included(d):
    X = np.random.default_rng(d).integers(0, 3, (700, d)).astype(float)
    centers, labels = X[:6], plain_assign(X, X[:6])
    assert np.array_equal(assign(X, centers), labels)
    assert np.array_equal(squared_distances(X, centers), ((centers[:, None] - X) ** 2).sum(axis=2))
    assert np.allclose(update(X, labels, centers), plain_update(X, labels, centers.copy()))
    assert sse(X, labels, centers) == ((X - centers[labels]) ** 2).sum()


@pytest.mark.parametrize("load", [datasets.load_wine, datasets.load_breast_cancer])
def test_same_result_as_scikit_learn_from_the_same_centres(load):
    X = load().data
    ours, theirs = ml.KMeans(5, init=X[:5]).fit(X), cluster.KMeans(5, init=X[:5], tol=0).fit(X)
    assert np.array_equal(ours.labels_, theirs.labels_)
    assert np.allclose(ours.cluster_centers_, theirs.cluster_centers_)
    assert ours.inertia_ == pytest.approx(theirs.inertia_)
    assert ours.score(X[::2]) == pytest.approx(theirs.score(X[::2]))


@pytest.mark.parametrize("init", STARTS)
def test_every_start_does_as_well_as_scikit_learn_on_digits(init):
    X = datasets.load_digits().data
    theirs = cluster.KMeans(10, n_init=10, random_state=0).fit(X)
    assert ml.KMeans(10, init=init, random_state=0).fit(X).inertia_ < 1.01 * theirs.inertia_


@given(seeds)
def test_defaults_find_every_blob_of_a_grid(seed):
    grid = 10 * np.indices((5, 5)).reshape(2, -1).T
    X, y = datasets.make_blobs(500, centers=grid, cluster_std=0.7, random_state=seed)
    assert adjusted_rand_score(y, ml.KMeans(25, random_state=seed).fit(X).labels_) == 1


@given(seeds, st.sampled_from(list(STARTS)))
def test_sse_never_rises_and_centres_end_as_means(seed, init):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 6, (60, 2)).astype(float)
    states = list(lloyd(X, STARTS[init](X, 9, rng)))
    assert all(b.sse <= a.sse + 1e-9 for a, b in pairwise(states))
    last = states[-1]
    assert last.converged
    assert np.allclose(last.centers, [X[last.labels == k].mean(axis=0) for k in range(9)])


@pytest.mark.parametrize("unit, origin", [(1e-100, 0), (1e100, 0), (1, 1e9), (1e-4, -1e5)])
def test_origin_and_unit_do_not_matter(unit, origin):
    plain = ml.KMeans(3, random_state=0).fit(IRIS)
    moved = ml.KMeans(3, random_state=0).fit(IRIS * unit + origin)
    assert adjusted_rand_score(plain.labels_, moved.labels_) == 1
    assert moved.inertia_ / unit**2 == pytest.approx(plain.inertia_, rel=1e-5)


@pytest.mark.parametrize("init", STARTS)
def test_copies_of_adjacent_floats_are_told_apart(init):
    values = [0.1, np.nextafter(0.1, 1), 7.0]
    model = ml.KMeans(3, init=init, random_state=0).fit(np.repeat(values, [500, 700, 1])[:, None])
    assert sorted(model.cluster_centers_[:, 0]) == values
    assert model.inertia_ == 0


def test_empty_clusters_move_to_different_far_points():
    model = ml.KMeans(3, init=[[0], [100], [200]]).fit([[0], [0], [0], [0], [5], [9], [9]])
    assert sorted(model.cluster_centers_.tolist()) == [[0], [5], [9]]
    assert set(model.labels_) == {0, 1, 2}


def test_starts_have_their_character():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 2))
    assert all((center == X).all(axis=1).any() for center in forgy(X, 3, rng))
    assert np.abs(random_partition(X, 3, rng)).max() < 0.15
    line = np.array([[0.0], [1.0], [3.0]])
    pairs = np.array([kmeans_plus_plus(line, 2, rng, tries=1)[:, 0] for _ in range(1500)])
    assert np.mean(pairs[pairs[:, 0] == 0, 1] == 3) == pytest.approx(9 / 10, abs=0.04)


def test_a_students_steps_stand_in_and_cannot_spoil_earlier_states():
    ours = list(lloyd(IRIS, IRIS[[0, 60, 120]]))
    theirs = list(lloyd(IRIS, IRIS[[0, 60, 120]], plain_assign, plain_update))
    assert [state.step for state in theirs[:3]] == ["assign", "update", "assign"]
    assert [state.sse for state in theirs] == pytest.approx([state.sse for state in ours])
    with pytest.raises(dataclasses.FrozenInstanceError):
        ours[0].centers = None


@pytest.mark.parametrize(
    "steps, message",
    [
        ({"assign": lambda X, centers: None}, "150 whole numbers"),
        ({"assign": lambda X, centers: np.full(150, 3)}, "from 0 to 2"),
        ({"assign": lambda X, centers: np.full(150, -1)}, "from 0 to 2"),
        ({"assign": lambda X, centers: np.full(150, 0.5)}, "whole numbers"),
        ({"update": lambda X, labels, centers: None}, "return"),
        ({"update": lambda X, labels, centers: centers.T}, r"shape \(3, 4\)"),
        ({"update": lambda X, labels, centers: centers * np.nan}, "NaN"),
    ],
)
def test_a_wrong_step_is_named(steps, message):
    with pytest.raises(ValueError, match=message):
        list(lloyd(IRIS, IRIS[:3], **steps))


def test_labels_match_the_centres_when_stopped_early():
    model = ml.KMeans(6, max_iter=1, random_state=0).fit(pd.DataFrame(IRIS))
    assert (model.n_iter_, model.converged_) == (1, False)
    assert np.array_equal(model.labels_, model.predict(IRIS))


def test_one_row():
    assert ml.KMeans(1).fit([[3, 4]]).cluster_centers_.tolist() == [[3, 4]]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: ml.KMeans(3).fit([[0.0], [-0.0], [1]]), "only 2 distinct"),
        (lambda: ml.KMeans(0).fit(IRIS), "n_clusters"),
        (lambda: ml.KMeans(2, init="best").fit(IRIS), "forgy"),
        (lambda: ml.KMeans(2, init=IRIS[:3]).fit(IRIS), r"shape \(2, 4\)"),
        (lambda: ml.KMeans(1).fit([[np.nan]]), "NaN"),
        (lambda: ml.KMeans(2).fit(IRIS * 1e200), "too large"),
        (lambda: ml.KMeans(2).fit(IRIS * 1e-200), "too small"),
        (lambda: ml.KMeans(2).predict(IRIS), "not fitted"),
        (lambda: ml.KMeans(2).fit(IRIS).predict([[1]]), "columns"),
        (lambda: assign(IRIS, [[1]]), "same columns"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_assign_that_reuses_its_array_does_not_end_the_run_early():
    labels = np.zeros(len(IRIS), np.intp)

    def in_place(X, centers):
        labels[:] = plain_assign(X, centers)
        return labels

    ours, theirs = list(lloyd(IRIS, IRIS[:3])), list(lloyd(IRIS, IRIS[:3], in_place))
    assert [state.sse for state in theirs] == pytest.approx([state.sse for state in ours])
