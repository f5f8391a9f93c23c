"""What `check`, `hint` and `progress` tell a student."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_ml as ml
from course_ml.exercises import student
from course_ml.exercises.canonical import canonical, plain, snapped


@pytest.fixture
def notebook(capsys, tmp_path):
    """Runs cells in one namespace, and returns what each shows."""
    namespace = {"__name__": "__main__", "np": np, "ml": ml}

    def run(source):
        cell = tmp_path / f"cell{len(list(tmp_path.iterdir()))}.py"
        cell.write_text(source)
        exec(compile(source, cell, "exec"), namespace)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return X - X.mean(0)", ["right"]),
        ("return tuple(map(tuple, X - X.mean(0)))", ["right"]),
        ("return ...", ["not attempted"]),
        ("raise NotImplementedError", ["not attempted"]),
        ("return X - Y", ["crashed", "NameError", "at this line: return X - Y"]),
        ("raise SystemExit", ["crashed"]),
        ("print(X - X.mean(0))", ["wrong", "prints, but returns nothing", "You printed: [["]),
        ("X - X.mean(0)", ["returns nothing"]),
        ("return (X - X.mean(0)).ravel()", ["The shape is wrong: expected shape ("]),
        ("X[:] = 0; return X", ["changes its input"]),
        ("return X * np.nan", ["NaN"]),
        ("return X - X.mean(0) + 1e-3", ["off by +0.001"]),
        ("return X", ["Input: center_columns(np.array(", "Expected: [[", "Got: [["]),
    ],
)
def test_check_says_what_happened(notebook, body, words):
    shown = notebook(f"def center_columns(X):\n    {body}\nml.check(center_columns)")
    assert all(word in shown for word in words), shown


def test_integer_arithmetic_is_named(notebook):
    answer = "lambda labels: np.unique(labels, return_counts=True)[1] // len(labels)"
    assert "fractions are lost" in notebook(
        f"class_proportions = {answer}\nml.check(class_proportions)"
    )


def test_an_endless_loop_does_not_stop_run_all(notebook, monkeypatch):
    monkeypatch.setattr(student, "SECONDS", 0.2)
    assert "never ends" in notebook("def gini(labels):\n    while True: pass\nml.check(gini)")


def test_a_demonstration_waits_for_a_right_answer_and_never_stops_run_all(notebook, monkeypatch):
    monkeypatch.setattr(student, "DEMO_SECONDS", 0.3)
    demo = "with ml.guarded():\n    ml.require('gain_by_hand')\n    {}"
    assert "waits for your gain_by_hand" in notebook(demo.format("print('ran')"))
    notebook("gain_by_hand = 0.770")
    assert notebook(demo.format("print('ran')")) == "ran\n"
    assert "ZeroDivisionError" in notebook(demo.format("1 / 0"))
    assert "never ends" in notebook(demo.format("while True: pass"))


def test_the_librarys_version_earns_nothing(notebook):
    assert "hands the work to the library's entropy" in notebook("ml.check(ml.entropy)")


def test_scipy_earns_nothing_through_a_students_own_module(notebook, tmp_path, monkeypatch):
    helper = "from scipy.stats import entropy\ndef h(counts): return entropy(counts, base=2)"
    (tmp_path / "my_helper.py").write_text(helper)
    monkeypatch.syspath_prepend(tmp_path)
    answer = "lambda labels: h(np.unique(labels, return_counts=True)[1])"
    assert "to SciPy" in notebook(f"from my_helper import h\nentropy = {answer}\nml.check(entropy)")


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("0.77", "right"),
        ("np.float32(0.770426)", "right"),
        ("0.771", "Nearly"),
        ("0.784", "That is the remainder"),
        ("0.3", "to the nearest 0.001"),
        ("'0.770'", "no quotes"),
        ("0,770", "decimal point"),
    ],
)
def test_a_by_hand_answer_is_judged_and_never_shown(notebook, value, words):
    for check in ["ml.check('gain_by_hand')", "ml.check(gain_by_hand)"]:
        shown = notebook(f"gain_by_hand = {value}\n{check}")
        assert words in shown and "0.77" not in shown


def test_unknown_names_get_advice(notebook):
    assert "Did you mean 'entropy'?" in notebook("def entrpy(x): pass\nml.check(entrpy)")
    assert "Run the cell of the exercise" in notebook("ml.check('gini')")
    assert "No exercise has been run" in notebook("ml.progress()")


def test_hints_come_one_at_a_time(notebook):
    student.hints_seen.clear()
    assert [notebook("ml.hint('gini')").count("Hint ") for _ in range(4)] == [1, 2, 3, 3]


def test_progress_adds_up_the_lesson(notebook):
    shown = notebook("gain_by_hand = 0.770\ndef gini(labels): return 7\nml.progress()")
    assert "2 of 12 points" in shown and "gini: ✘ wrong" in shown
    assert "entropy: ○ not attempted" in shown


def test_a_students_text_stays_text(notebook, monkeypatch):
    shown = {}
    monkeypatch.setattr("IPython.get_ipython", lambda: "a shell")
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.update(data))
    notebook("def gini(labels): return '<b>'\nml.check(gini)")
    assert "Got: '<b>'" in shown["text/plain"]
    assert "<strong>  Got:</strong> '&lt;b&gt;'" in shown["text/html"]


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=5))
def test_containers_and_rounding_noise_make_no_difference(numbers):
    texts = {canonical(plain(kind(numbers))) for kind in (list, tuple, np.array, pd.Series, iter)}
    assert len(texts) == 1
    for number in numbers:
        assert snapped(number * (1 + 1e-7) + 1e-8, number) == number
        assert canonical(snapped(number + 1e-4 * (1 + abs(number)), number)) != canonical(number)


def test_importing_the_package_and_checking_load_nothing_heavy():
    code = "import sys, course_ml as ml; ml.check('gini'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "course_ml.exercises.student" in loaded
    assert not {"numba", "matplotlib", "pandas", "IPython"} & set(loaded.split())
