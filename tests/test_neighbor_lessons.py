"""What the text and the tours of lessons 04 to 07 claim is what their code shows."""

import re

import numpy as np
import pytest

import course_ml as ml
from course_ml.widgets import choosing_k, curse, ensembles, neighbors, noise, search
from course_ml.widgets.tour import set_controls


def explore_noise():
    penguins = ml.load_penguins()
    return noise.explore_noise(penguins.X / [5, 2, 14, 800], penguins.y)


def numbers(text):
    """Each number in a text, with how far its last digit lets it be from the truth."""
    for digits, decimals, percent in re.findall(r"(\d[\d,]*)(\.\d+)?(%?)", text):
        unit = 0.01 if percent else 1
        slack = 0.55 * 10 ** -len(decimals[1:]) if decimals or percent else 0
        yield float(digits.replace(",", "") + decimals) * unit, slack * unit


def caption_at(explorer, **values):
    set_controls(explorer.controls, explorer.opening | values)
    return explorer.screen.caption


@pytest.mark.parametrize(
    "explore",
    [
        neighbors.explore_query,
        neighbors.explore_unit_ball,
        neighbors.explore_units,
        choosing_k.explore_k,
        choosing_k.explore_bias_and_variance,
        curse.explore_side,
        curse.explore_shell,
        curse.explore_distances,
        explore_noise,
        search.explore_kd_search,
        search.explore_buckets,
        search.explore_trade_off,
        ensembles.explore_voters,
        ensembles.explore_forest,
    ],
)
def test_each_number_in_a_tour_is_a_setting_or_a_result(explore):
    explorer = explore()
    for stop in explorer.tour:
        shown = f"{caption_at(explorer, **stop.values)} {stop.values}"
        known = np.array([number for number, _ in numbers(shown)])
        for number, slack in numbers(stop.caption):
            assert np.abs(known - number).min() <= slack, (stop.caption, shown)


def test_the_curve_of_errors_is_that_of_the_librarys_classifier():
    (X, y), new = ml.make_moons(100, noise=0.4), ml.make_moons(300, noise=0.4, random_state=1)
    scores = [ml.KNeighborsClassifier(k).fit(X, y).score(*new) for k in choosing_k.KS]
    assert choosing_k.errors(X, y, *new) == pytest.approx(1 - np.array(scores))


@pytest.mark.parametrize("k", [1, 8, 60])
def test_the_test_error_is_bias_squared_plus_variance_plus_noise(k):
    caption = caption_at(choosing_k.explore_bias_and_variance(), k=k)
    *parts, total, measured = (number for number, _ in numbers(caption))
    assert sum(parts) == pytest.approx(total, abs=0.002)
    assert measured == pytest.approx(total, rel=0.02)


@pytest.mark.parametrize("bits", [2, 8, search.MOST_BITS - 1, search.MOST_BITS])
def test_more_tables_raise_the_recall_and_the_candidates(bits):
    explorer = search.explore_trade_off()
    captions = [caption_at(explorer, bits=bits, tables=2**n) for n in range(6)]
    outcomes = [[number for number, _ in numbers(caption)][:2] for caption in captions]
    assert np.all(np.diff(outcomes, axis=0) >= 0)


@pytest.mark.parametrize(("bits", "tables"), [(2, 1), (4, 4), (14, 32)])
def test_the_trade_off_is_that_of_the_librarys_index(bits, tables):
    Q, X = np.split(ml.load_digits().X, [100])
    index = ml.LSHIndex(X, tables, bits, random_state=0)
    fifth = ml.KDTree(X).query(Q, 5)[0][:, -1:]
    caption = caption_at(search.explore_trade_off(), bits=bits, tables=tables)
    recall, candidates, *_ = (number for number, _ in numbers(caption))
    assert recall == pytest.approx(np.mean(index.query(Q, 5)[0] <= fifth), abs=0.01)
    assert candidates == pytest.approx(index.examined(Q, 5).mean(), abs=0.5)


def test_the_vote_is_best_when_a_split_sees_some_of_the_features():
    digits = ml.load_digits()
    X, X_test, y, y_test = ml.train_test_split(digits.X, digits.y, random_state=0)

    def accuracy(m):
        forests = [ml.RandomForestClassifier(20, max_features=m, random_state=s) for s in range(5)]
        return np.mean([forest.fit(X, y).score(X_test, y_test) for forest in forests])

    assert accuracy(8) > max(accuracy(1), accuracy(64)) + 0.015


@pytest.mark.parametrize(
    ("explore", "answer", "problem"),
    [
        (neighbors.explore_query, lambda X, y, query, k: 2, "not one of the labels"),
        (neighbors.explore_unit_ball, lambda a, b, p: -1, "less than 0"),
        (curse.explore_side, lambda k, N, d: N / k, "more than 1"),
        (ensembles.explore_voters, lambda T, p: T * p, "more than 1"),
    ],
)
def test_an_impossible_result_is_named(explore, answer, problem):
    assert problem in explore(answer).screen.problem
