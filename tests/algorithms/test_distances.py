import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial import distance as scipy

from course_ml import KDTree, hamming, minkowski

powers = st.floats(1, 1e6) | st.sampled_from([1, 2, 3, np.inf])


@pytest.mark.parametrize("p", [1, 1.5, 2, 7, np.inf])
def test_minkowski_matches_scipy_for_points_and_tables(p):
    X = np.random.default_rng(0).normal(size=(6, 4))
    expected = [scipy.minkowski(x, X[0], p) for x in X]
    assert minkowski(X, X[0], p) == pytest.approx(expected)
    assert minkowski(list(X[1]), tuple(X[0]), p) == pytest.approx(expected[1])


@pytest.mark.parametrize("unit", [1e-300, 1, 1e300])
def test_powers_neither_overflow_nor_vanish(unit):
    assert minkowski([0, 0], [3 * unit, 4 * unit]) / unit == pytest.approx(5)
    assert minkowski([0, 0], [3 * unit, 4 * unit], p=5000) / unit == pytest.approx(4)


def test_small_integers_do_not_wrap_around():
    assert minkowski(np.uint8([0]), np.uint8([200]), p=1) == 200


@given(arrays(float, (3, 20), elements=st.floats(-1e200, 1e200)), powers)
def test_it_is_a_metric_and_the_searches_use_the_same_one(points, p):
    a, b, c = points
    assert minkowski(a, a, p) == 0
    assert minkowski(a, b, p) == minkowski(b, a, p)
    assert minkowski(a, c, p) <= (minkowski(a, b, p) + minkowski(b, c, p)) * (1 + 1e-12) + 1e-320
    assert KDTree([a], p=p).query([b])[0].item() == pytest.approx(minkowski(a, b, p), abs=1e-320)


@pytest.mark.parametrize(
    "a, b, count",
    [
        ("karolin", "kathrin", 3),
        ([1, 0, 1], [True, True, True], 1),
        ([1, "1", 2.0], ["1", "1", 2], 1),
        ([2**53, 0.5], [2**53 + 1, 0.5], 1),
        (pd.Series(["a", "b"], index=[5, 6]), np.array(["a", "c"]), 1),
    ],
)
def test_hamming_counts_differences(a, b, count):
    assert hamming(a, b) == count


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: minkowski([0], [1], p=0.5), "1 or more"),
        (lambda: minkowski([0], [1], p=np.nan), "1 or more"),
        (lambda: minkowski([0], [1, 2]), "lengths differ"),
        (lambda: minkowski([np.nan], [1]), "missing"),
        (lambda: hamming("ab", "abc"), "lengths differ"),
        (lambda: hamming(["a", np.nan], ["a", "b"]), "missing"),
        (lambda: hamming([[1, 2], [3, 4]], [[1, 2], [3, 4]]), "shape"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
