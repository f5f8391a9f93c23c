"""Each tuned primitive equals the plain code in its docstring."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from course_ml import DecisionTreeClassifier
from course_ml.algorithms._support import primitives

shapes = array_shapes(min_dims=2, max_dims=2, max_side=40)
tables = arrays(float, shapes, elements=st.sampled_from([-1.5, -0.0, 0.0, 2.0, 7.0]))


@given(tables)
def test_sorted_rows(columns):
    assert np.array_equal(primitives.sorted_rows(columns), columns.argsort(axis=1, kind="stable"))


@given(tables, st.data())
def test_partition(columns, data):
    order = primitives.sorted_rows(columns)
    (d, N), before = order.shape, order.copy()
    feature, cut = data.draw(st.integers(0, d - 1)), data.draw(st.integers(0, N))
    primitives.partition(order, feature, cut, N)
    for rows, after in zip(before, order):
        goes_right = ~np.isin(rows, before[feature, :cut])
        assert np.array_equal(after, rows[np.argsort(goes_right, kind="stable")])


@pytest.mark.parametrize("p", [0, 1, 1.5, 2, np.inf])
@given(table=tables)
def test_distance(p, table):
    a, b = table[0], table[-1]
    assert primitives.distance(a, b, p) == pytest.approx(np.linalg.norm(a - b, p))


@given(tables)
def test_squared_distances(table):
    X = np.tile(table, (9, 1))  # more than one block
    expected = ((table[:, None] - X) ** 2).sum(axis=2)
    assert np.array_equal(primitives.squared_distances(X, table), expected)


@given(tables)
def test_argmin_of_columns(table):
    assert np.array_equal(primitives.argmin_of_columns(table), table.argmin(axis=0))


@given(st.integers(0, 99), st.integers(1, 300), st.sampled_from([0, 1e3, 1e9]))
def test_low_squared_distances(seed, d, offset):
    A, B = np.random.default_rng(seed).normal(size=(2, 20, d)) + offset
    shortfall = ((A[:, None] - B) ** 2).sum(axis=2) - primitives.low_squared_distances(A, B)
    sizes = np.vecdot(A, A)[:, None] + np.vecdot(B, B)
    assert np.all((shortfall >= 0) & (shortfall <= 1e-15 * (d + 8) * sizes))


@given(tables)
def test_find_leaves(X):
    nodes = DecisionTreeClassifier().fit(X, np.arange(len(X)) % 3).tree_
    for x, leaf in zip(X, primitives.find_leaves(nodes.records, X), strict=True):
        n = 0
        while not nodes.is_leaf[n]:
            n = nodes.left[n] + (x[nodes.feature[n]] > nodes.threshold[n])
        assert n == leaf


@given(st.lists(st.sampled_from([0.0, 1.0, 2.5]), min_size=3))
def test_keep_if_nearer(distances):
    D, R = np.full(3, np.inf), np.full(3, len(distances))
    for row in reversed(range(len(distances))):
        primitives.keep_if_nearer(D, R, distances[row], row)
    assert np.array_equal(R, np.argsort(distances, kind="stable")[:3])
