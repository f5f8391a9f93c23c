import numpy as np
import pytest

from course_ml.algorithms.dimensionality import (
    ball_in_cube,
    median_nearest_distance,
    neighborhood_side,
    shell_fraction,
)


def test_values_from_russell_and_norvig():
    sides = neighborhood_side(10, 10**6, [2, 3, 17, 200])
    assert sides == pytest.approx([0.003162, 0.021544, 0.508022, 0.944061], abs=5e-7)
    assert shell_fraction(200) == pytest.approx(0.982412, abs=5e-7)


def test_value_from_hastie_tibshirani_and_friedman():
    assert median_nearest_distance(500, 10) == pytest.approx(0.517792, abs=5e-7)


def test_ball_in_cube():
    assert ball_in_cube([1, 2, 3, 4]) == pytest.approx([1, np.pi / 4, np.pi / 6, np.pi**2 / 32])
    assert 0 < ball_in_cube(300) < 1e-250
    assert ball_in_cube(10**6) == 0


def test_very_many_points_keep_their_digits():
    assert median_nearest_distance(10**20, 1) * 10**20 == pytest.approx(np.log(2))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: neighborhood_side(11, 10, 2), "at most N"),
        (lambda: shell_fraction(2, 0.6), "thickness"),
        (lambda: ball_in_cube(0), "dimensions"),
        (lambda: median_nearest_distance(0, 2), "number of points"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
