import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import datasets, svm
from sklearn.preprocessing import scale

import course_ml as ml
from course_ml.algorithms.kernels import linear_kernel, rbf_kernel
from course_ml.algorithms.smo import smo

MOONS, SIDE = datasets.make_moons(200, noise=0.25, random_state=0)
CANCER, BENIGN = datasets.load_breast_cancer(return_X_y=True)


@pytest.mark.parametrize("origin, gamma", [(0, 0.5), (1e9, 0.5), (0, 1e7)])
def test_rbf_kernel_equals_its_formula(origin, gamma):
    A, B = MOONS[:30] + origin, MOONS[20:70] + origin
    assert np.allclose(rbf_kernel(A, B, gamma), np.exp(-gamma * cdist(A, B, "sqeuclidean")))


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("C", [0.1, 1, 100])
def test_two_classes_as_in_scikit_learn(kernel, C):
    X = scale(CANCER)
    ours = ml.SVC(C, kernel).fit(X, BENIGN)
    theirs = svm.SVC(C=C, kernel=kernel, tol=1e-6).fit(X, BENIGN)
    assert np.allclose(ours.decision_function(X), theirs.decision_function(X), 0.02, 0.02)
    assert len(set(ours.support_) ^ set(theirs.support_)) <= 2
    assert np.array_equal(ours.support_vectors_, X[ours.support_])


def test_the_line_as_in_scikit_learn():
    X = MOONS + [5, -3]
    ours, theirs = ml.SVC(kernel="linear").fit(X, SIDE), svm.SVC(kernel="linear").fit(X, SIDE)
    assert np.allclose(ours.coef_, theirs.coef_, atol=0.01)
    assert np.allclose(ours.intercept_, theirs.intercept_, atol=0.05)
    assert np.allclose(ours.decision_function(X), X @ ours.coef_[0] + ours.intercept_)
    assert not hasattr(ml.SVC().fit(X, SIDE), "coef_")


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_ten_classes_as_in_scikit_learn(kernel):
    X, y = datasets.load_digits(return_X_y=True)
    names = np.array(list("jihgfedcba"))[y]
    ours = ml.SVC(kernel=kernel, gamma=0.001).fit(X[::2], names[::2])
    theirs = svm.SVC(kernel=kernel, gamma=0.001, break_ties=True).fit(X[::2], names[::2])
    assert np.mean(ours.predict(X[1::2]) == theirs.predict(X[1::2])) > 0.998
    assert np.median(np.abs(ours.decision_function(X) - theirs.decision_function(X))) < 1e-3


def noisy(N, d):
    return datasets.make_classification(N, d, n_redundant=0, flip_y=0.1, random_state=0)


@pytest.mark.parametrize(
    "X, labels, C",
    [
        (CANCER, BENIGN, 100),
        (MOONS * [1e4, 1], SIDE, 1),
        (MOONS, SIDE, 1e8),
        (noisy(1500, 6)[0] * np.logspace(-2, 3, 6), noisy(1500, 6)[1], 1),
        (*noisy(900, 250), 1),
        (np.zeros((6, 2)), np.arange(6) % 2, 1),
    ],
)
def test_badly_scaled_linear_problems_reach_the_optimum(X, labels, C):
    """The dual objective is a lower bound on the primal, and they meet only at the optimum."""
    X, y = X - X.mean(axis=0), 2.0 * labels - 1
    beta, b = smo(X, y, C, linear_kernel)
    w = beta @ X
    primal = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
    assert np.all((beta * y >= 0) & (beta * y <= C))
    assert beta.sum() == pytest.approx(0, abs=1e-9 * C)
    assert beta @ y - w @ w / 2 == pytest.approx(primal, rel=1e-3)


def test_separable_data_can_have_a_huge_unit():
    X, y = CANCER[:, :2] * 1e9, CANCER[:, 0] > 15
    assert ml.SVC(kernel="linear").fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(
    "kernel, unit, origin",
    [("rbf", 1e-100, 0), ("rbf", 1e100, 0), ("rbf", 1, [1e9, -50]), ("linear", 1, 1e9)],
)
def test_origin_and_unit_do_not_matter(kernel, unit, origin):
    X = MOONS * unit + origin
    moved, plain = ml.SVC(kernel=kernel).fit(X, SIDE), ml.SVC(kernel=kernel).fit(MOONS, SIDE)
    assert np.allclose(moved.decision_function(X), plain.decision_function(MOONS), atol=0.01)


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_one_class_and_identical_rows(kernel):
    assert ml.SVC(kernel=kernel).fit([[1]], ["only"]).predict([[5]]).tolist() == ["only"]
    assert ml.SVC(kernel=kernel).fit([[1]] * 3, ["a", "b", "b"]).predict([[1]]).tolist() == ["b"]


def test_many_classes():
    X, y = np.arange(60.0)[:, None], np.arange(60)
    assert ml.SVC().fit(X, y).score(X + 0.2, y) == 1


def test_no_matrix_of_all_pairs_is_held():
    X, y = noisy(5000, 4)
    ml.SVC().fit(MOONS, SIDE)  # so that compiling is not counted
    tracemalloc.start()
    accuracy = ml.SVC().fit(X, y).score(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert accuracy > 0.8
    assert peak < 8 * len(X) ** 2 / 20


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: ml.SVC(kernel="linear").fit(MOONS * 1e9, SIDE), "Standardise"),
        (lambda: ml.SVC(C=0).fit(MOONS, SIDE), "C must"),
        (lambda: ml.SVC(C=[1, 10]).fit(MOONS, SIDE), "C must"),
        (lambda: ml.SVC(gamma=-1).fit(MOONS, SIDE), "gamma must"),
        (lambda: ml.SVC(kernel="poly").fit(MOONS, SIDE), "kernel must"),
        (lambda: ml.SVC().fit(MOONS, SIDE[1:]), "lengths differ"),
        (lambda: ml.SVC().fit(np.ones((1001, 1)), np.arange(1001)), "1001 classes"),
        (lambda: ml.SVC().predict(MOONS), "not fitted"),
        (lambda: ml.SVC().fit(MOONS, SIDE).predict(CANCER), "columns"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
