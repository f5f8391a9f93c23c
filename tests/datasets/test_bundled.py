import numpy as np
import pytest
from sklearn import datasets

import course_ml as ml
from course_ml.datasets.toy import wave


def test_lenses_has_the_published_class_counts():
    assert sorted(ml.load_lenses()["lenses"].value_counts()) == [4, 5, 15]


def test_penguins_drop_only_rows_that_lack_a_chosen_value():
    table = ml.load_penguins()
    assert np.unique(table.y, return_counts=True)[1].tolist() == [151, 68, 123]
    assert "2 rows" in table.notes[0]
    assert len(ml.load_penguins(target="sex").X) == 333
    assert len(ml.load_penguins(["year"]).X) == 344
    assert "body_mass_g" not in ml.load_penguins(target="body_mass_g").feature_names


@pytest.mark.parametrize("feature", ["wing", "island"])
def test_a_bad_penguin_feature_lists_the_good_ones(feature):
    with pytest.raises(ValueError, match="bill_length_mm"):
        ml.load_penguins([feature])


def test_published_means():
    assert ml.load_faithful().X.mean(axis=0) == pytest.approx([3.487783, 70.897059])
    assert ml.load_nile().y.mean() == pytest.approx(919.35)
    assert ml.load_engel().X.mean() == pytest.approx(982.473, abs=1e-3)


def test_digits_and_photo_match_their_source():
    digits, source = ml.load_digits(), datasets.load_digits()
    assert (source.data == digits.X).all() and (digits.y == source.target).all()
    photo, original = ml.load_photo(), datasets.load_sample_image("china.jpg")
    assert photo.shape == (213, 320, 3) and photo.dtype == np.uint8
    assert photo.mean(axis=(0, 1)) == pytest.approx(original.mean(axis=(0, 1)), abs=1)


def test_repr():
    assert repr(ml.load_nile()) == "Table(100 rows; 1 feature: year; target: volume)"


@pytest.mark.parametrize("make", [ml.make_blobs, ml.make_moons, ml.make_xor, ml.make_wave])
def test_toy_data_is_seeded(make):
    assert (make(30)[0] == make(30)[0]).all()
    assert (make(30)[0] != make(30, random_state=1)[0]).any()


def test_toy_data_has_its_shape():
    X, y = ml.make_blobs(4000, [[0, 0], [9, 9]], [1, 2])
    assert X[y == 1].mean() == pytest.approx(9, abs=0.1)
    assert [X[y == k].std() for k in (0, 1)] == pytest.approx([1, 2], abs=0.1)
    X, y = ml.make_moons(noise=0)
    assert np.hypot(*(X - np.outer(y, [1, 0.5])).T) == pytest.approx(1)
    X, y = ml.make_xor(noise=0)
    assert (y == (X[:, 0] > 0) ^ (X[:, 1] > 0)).all()
    X, y = ml.make_wave(4000, noise=0.5)
    assert (y - wave(X)).std() == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(("size", "held"), [(0.25, 25), (0.07, 7), (0.255, 26), (10, 10)])
def test_split_keeps_each_row_once_with_its_label(size, held):
    X = np.arange(100)[:, None]
    X_train, X_test, y_train, y_test = ml.train_test_split(X, -X[:, 0], size, random_state=0)
    assert len(X_test) == held
    assert sorted([*X_train[:, 0], *X_test[:, 0]]) == list(range(100))
    assert (y_train == -X_train[:, 0]).all() and (y_test == -X_test[:, 0]).all()


@pytest.mark.parametrize("size", [0, 1.0, 25, -0.1, "half"])
def test_split_needs_rows_on_both_sides(size):
    with pytest.raises(ValueError, match="test_size"):
        ml.train_test_split([[1], [2], [3]], [0, 1, 0], size)
