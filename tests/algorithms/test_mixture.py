from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn import datasets, mixture
from sklearn.metrics import adjusted_rand_score

import course_ml as ml
from course_ml.algorithms.em import em
from course_ml.algorithms.gaussians import gaussian_density, m_step

seeds = st.integers(0, 10**6)
IRIS, SPECIES = datasets.load_iris(return_X_y=True)
START = np.ones(3) / 3, IRIS[[0, 60, 120]], np.array([np.eye(4)] * 3)
BLOBS, BLOB = datasets.make_blobs(200, centers=[[0, 0], [8, 8]], random_state=0)


def clusters(X, K, seed=0):
    return ml.GaussianMixture(K, random_state=seed).fit(X).predict(X)


def plain_e_step(X, weights, means, covariances):
    parts = zip(weights, means, covariances)
    joint = np.column_stack([w * multivariate_normal(m, c).pdf(X) for w, m, c in parts])
    return joint / joint.sum(axis=1, keepdims=True)


def plain_m_step(X, r):
    means = [np.average(X, axis=0, weights=w) for w in r.T]
    return r.mean(axis=0), means, [np.cov(X.T, aweights=w, ddof=0) for w in r.T]


@given(seeds)
def test_old_faithful(seed):
    X = ml.load_faithful().X
    model = ml.GaussianMixture(2, random_state=seed).fit(X)
    order = model.weights_.argsort()
    assert round(model.score(X) * len(X), 3) == -1130.264
    assert model.weights_[order].round(4).tolist() == [0.3559, 0.6441]
    assert model.means_[order].round(3).tolist() == [[2.036, 54.479], [4.290, 79.968]]
    assert model.converged_


def test_the_equations_equal_scipys():
    rng = np.random.default_rng(0)
    X, r = rng.normal(size=(900, 4)), rng.dirichlet(np.ones(3), 900)
    for ours, plain in zip(m_step(X, r), plain_m_step(X, r)):
        assert np.allclose(ours, plain)
    normal = multivariate_normal(np.ones(4), np.cov(IRIS.T) + np.eye(4))
    assert np.allclose(gaussian_density(X, normal.mean, normal.cov) / normal.pdf(X), 1)


def test_same_fit_as_scikit_learn():
    theirs = mixture.GaussianMixture(3, tol=1e-13, reg_covar=0, max_iter=500, random_state=0)
    ours, theirs = ml.GaussianMixture(3, random_state=0).fit(IRIS), theirs.fit(IRIS)
    a, b = ours.weights_.argsort(), theirs.weights_.argsort()
    assert np.allclose(ours.covariances_[a], theirs.covariances_[b], atol=1e-5)
    assert np.allclose(ours.predict_proba(IRIS)[:, a], theirs.predict_proba(IRIS)[:, b], atol=1e-4)
    assert ours.score(IRIS) == pytest.approx(theirs.score(IRIS))


def test_a_students_steps_stand_in():
    ours = list(em(IRIS, *START, max_iter=8))
    theirs = list(em(IRIS, *START, plain_e_step, plain_m_step, max_iter=8))
    assert "".join(state.step for state in theirs) == "EM" * 8 + "E"
    for a, b in zip(ours, theirs, strict=True):
        assert np.allclose(a.responsibilities, b.responsibilities)
        assert a.log_likelihood == pytest.approx(b.log_likelihood)
    uniform = next(em(IRIS, *START, e_step=lambda *_: np.full((150, 3), 1 / 3)))
    assert np.all(uniform.responsibilities == 1 / 3)


@pytest.mark.parametrize(
    "steps, message",
    [
        ({"e_step": lambda *_: None}, "return"),
        ({"e_step": lambda *given: plain_e_step(*given).T}, r"shape \(150, 3\)"),
        ({"m_step": lambda X, r: None}, "three things"),
        ({"m_step": lambda X, r: (START[0], START[1] * np.nan, START[2])}, "means.*NaN"),
        ({"m_step": lambda X, r: (r.sum(axis=0), *START[1:])}, "add up to 1"),
        ({"m_step": lambda X, r: (*START[:2], -START[2])}, "negative variance"),
    ],
)
def test_a_wrong_step_is_named(steps, message):
    with pytest.raises(ValueError, match=message):
        list(em(IRIS, *START, **steps))


@given(seeds, st.sampled_from([1e-8, 1e-3, 0.3]))
def test_likelihood_never_falls_even_on_the_floor(seed, floor):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 4, (20, 2)) * [1e-3, 1e3]
    start = m_step(X, rng.dirichlet(np.ones(4), 20))
    states = em(X, *start, max_iter=60, tol=0, variance_floor=floor)
    assert all(b.log_likelihood > a.log_likelihood - 1e-5 for a, b in pairwise(states))


@pytest.mark.parametrize(
    "unit, origin", [(1e-4, 0), (1e-100, 0), (1e100, 0), (1, 1e12), (np.array([1e-9, 1e9]), 0)]
)
def test_origin_and_units_do_not_matter(unit, origin):
    assert adjusted_rand_score(clusters(BLOBS * unit + origin, 2), BLOB) == 1


@pytest.mark.parametrize("extra", [np.full(200, 0.1), np.full(200, 1e18), BLOBS.sum(axis=1)])
def test_a_column_that_adds_nothing_changes_nothing(extra):
    assert adjusted_rand_score(clusters(np.column_stack([BLOBS, extra]), 2), BLOB) == 1


@pytest.mark.parametrize(
    "X, K", [(np.outer(np.arange(20), [1e6, 2e6]), 2), ([[1, 2]], 1), ([[0], [0], [1]], 2)]
)
def test_degenerate_data_has_a_finite_fit(X, K):
    model = ml.GaussianMixture(K, random_state=0).fit(X)
    assert np.isfinite(model.score(X))
    assert np.allclose(model.weights_ @ model.means_, np.mean(X, axis=0))


@pytest.mark.parametrize("seed", range(6))
def test_defaults_find_hard_clusters(seed):
    rng, y = np.random.default_rng(seed), np.repeat([0, 1, 2], 100)
    cigars = (rng.normal(size=(300, 2)) * [10, 0.3] + np.outer(y, [0, 3])) @ [[1, 1], [-1, 1]]
    among_noise = rng.normal(size=(300, 5)) + np.outer(y, [10, 0, 0, 0, 0])
    one_far_away = rng.normal(size=(300, 2)) + np.array([[0, 0], [10, 0], [1e4, 0]])[y]
    for X in cigars, among_noise, one_far_away:
        assert adjusted_rand_score(clusters(X, 3, seed), y) == 1
    assert adjusted_rand_score(clusters(IRIS, 3, seed), SPECIES) > 0.9  # where runs can collapse


def test_a_tiny_cluster_is_not_taken_for_a_collapse():
    y = np.repeat([0, 1, 2], [150, 150, 3])
    X = np.random.default_rng(0).normal(size=(303, 5)) + 15 * y[:, None]
    assert adjusted_rand_score(clusters(X, 3), y) == 1


def test_a_far_outlier_does_not_blur_the_other_clusters():
    X = np.vstack([BLOBS, [[9_999_999, 9_999_999]]])
    assert adjusted_rand_score(clusters(X, 3), [*BLOB, 2]) == 1


def test_a_lower_floor_lets_a_collapse_go_further():
    X, start = [[0], [1], [2], [3], [9]], ([0.8, 0.2], [[1], [9]], [[[1]], [[0.1]]])
    ends = [list(em(X, *start, variance_floor=floor))[-1] for floor in (1e-4, 1e-12)]
    assert ends[1].covariances[1, 0, 0] == pytest.approx(1e-12 * np.var(X), rel=1e-6, abs=0)
    assert ends[1].log_likelihood - ends[0].log_likelihood == pytest.approx(np.log(1e4))


def test_far_points_and_far_components_do_not_underflow():
    model = ml.GaussianMixture(2, random_state=0).fit(BLOBS)
    assert model.predict_proba([[1e6, 1e6]]).sum() == pytest.approx(1)
    last = list(em(BLOBS, [0.5, 0.5], [[0, 0], [1e5, 0]], [np.eye(2)] * 2))[-1]
    assert np.isfinite(last.log_likelihood)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: ml.GaussianMixture(3).fit([[0], [0], [1]]), "only 2 distinct"),
        (lambda: ml.GaussianMixture(1.5).fit(IRIS), "n_components"),
        (lambda: ml.GaussianMixture(2, tol=-1).fit(IRIS), "tol"),
        (lambda: ml.GaussianMixture(2, variance_floor=0).fit([[0], [1]]), "collapsed"),
        (lambda: ml.GaussianMixture(1).fit([[np.inf]]), "infinite"),
        (lambda: ml.GaussianMixture(2).fit(BLOBS * [1, 1e-200]), "too small"),
        (lambda: ml.GaussianMixture(2).predict(IRIS), "not fitted"),
        (lambda: ml.GaussianMixture(1).fit(IRIS).score(BLOBS), "columns"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_wrong_m_step_that_lowers_the_likelihood_never_counts_as_converged():
    def too_wide(X, r):
        weights, means, covariances = m_step(X, r)
        return weights, means, 9 * covariances

    right = list(em(IRIS, *START))[-1]
    states = list(em(IRIS, right.weights, right.means, right.covariances, m_step=too_wide))
    assert right.converged and not right.fell
    assert states[1].gain == pytest.approx((states[1].log_likelihood - right.log_likelihood) / 150)
    assert states[1].gain < 0 < len(states) - 3
    assert states[-1].fell and not any(state.converged for state in states)


@pytest.mark.parametrize("seed", range(6))
def test_a_coin_toss_column_is_not_taken_for_the_clusters(seed):
    coin = np.random.default_rng(seed).integers(2, size=len(BLOBS))
    assert adjusted_rand_score(clusters(np.column_stack([BLOBS, coin]), 2, seed), BLOB) == 1


def test_weights_that_are_rounded_up_are_no_fall():
    end = list(em([[0], [4]], [1.01], [[2]], [[[4]]]))[-1]
    assert end.converged and not end.fell


def test_a_loose_tolerance_stops_sooner():
    loose, tight = (ml.GaussianMixture(3, tol=tol, random_state=0).fit(IRIS) for tol in (0.1, 1e-5))
    assert loose.n_iter_ < tight.n_iter_


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_point_too_far_to_measure_is_refused():
    with pytest.raises(ValueError, match="too far"):
        ml.GaussianMixture(2, random_state=0).fit(BLOBS).predict_proba([[1e200, 0]])
