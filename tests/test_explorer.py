"""The explorer shell: drags, frames, and a student's code behind the picture."""

import numpy as np
import pytest

from course_ml.plots.marks import draw_curve
from course_ml.plots.style import new_figure
from course_ml.widgets.code import Code
from course_ml.widgets.controls import slider
from course_ml.widgets.entropy import explore_entropy, explore_threshold
from course_ml.widgets.explorer import Explorer
from course_ml.widgets.welcome import explore_nearest_penguin
from tests.playing import point_at


def test_a_drag_is_in_data_coordinates_and_sliders_do_the_same():
    dragged, typed = explore_nearest_penguin(), explore_nearest_penguin()
    ax = dragged.controls["new"].ax
    for kind, x in [("press", 0.1), ("move", 0.3), ("release", 0.5), ("move", 0.9)]:
        point_at(dragged, ax, kind, x, 0.5)
    middle = [np.mean(ax.get_xlim()), np.mean(ax.get_ylim())]
    assert dragged.controls["new"].value[0] == pytest.approx(middle)
    for axis, value in zip(typed.controls["new"].sliders, middle):
        axis.value = value
    shown = [axis.value for axis in dragged.controls["new"].sliders]
    assert typed.controls["new"].value[0].tolist() == shown == pytest.approx(middle, abs=0.051)
    dragged.controls["new"].move(*shown)
    assert typed.screen.frame == dragged.screen.frame


def test_a_drag_stops_at_the_edge_and_a_press_outside_does_nothing():
    explorer = explore_threshold()
    threshold, ax = explorer.controls["t"], next(iter(explorer.drags))
    point_at(explorer, ax, "press", -0.2, 0.5)
    assert threshold.value == 185.5
    point_at(explorer, ax, "press", 0.5, 0.5)
    point_at(explorer, ax, "release", 9, 0.5)
    assert threshold.value == threshold.values[-1]


def test_a_frame_leaves_nothing_behind():
    explorer = explore_entropy()
    first, artists = explorer.screen.frame, len(explorer.figure.findobj())
    explorer.controls["hard"].value = 20
    assert explorer.screen.frame != first
    explorer.controls["hard"].value = 4
    assert explorer.screen.frame == first and len(explorer.figure.findobj()) == artists


def test_a_students_function_drives_the_picture_and_its_errors_show_in_place():
    def entropy(labels):
        return 1 / (25 - len(labels))

    explorer = explore_entropy(entropy)
    assert explorer.screen.whose == "your entropy"
    assert "1.0000 bits" in explorer.screen.caption
    explorer.controls["hard"].value = 5
    assert "ZeroDivisionError" in explorer.screen.problem and explorer.screen.caption == ""
    explorer.controls["hard"].value = 4
    assert explorer.screen.problem == ""


def test_a_students_function_cannot_spoil_the_data():
    def distances(X, q):
        X -= q
        return np.hypot(*X.T)

    assert explore_nearest_penguin(distances).screen.frame == explore_nearest_penguin().screen.frame


def toy(function, **limits):
    """An explorer that plots `function` of its slider, on an axis from 0 to 1."""
    figure, (ax,) = new_figure(height=1.5)
    ax.set(xlim=(0, 10), ylim=(0, 1), ylabel="height")
    code = Code(function, **limits)

    def draw(n):
        ax.plot(n, height := float(code(np.array(["a", "b"] * n))), "bo")
        return f"{height:.4f}"

    return Explorer("Toy", figure, draw, {"n": slider("n", 1, 9, 1)}, alt="", code=[code])


def notebook(source, namespace=None):
    namespace = namespace or {"__name__": "__main__", "np": np}
    exec(source, namespace)
    return namespace


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("while True: pass", "your f had not finished"),
        ("while True:\n        try: pass\n        except Exception: pass", "had not finished"),
        ("return f(labels)", "Your f crashed.\nRecursionError"),
        ("raise SystemExit", "Your f crashed."),
        ("raise NotImplementedError", "returns nothing yet"),
        ("return -0.3", "Your f returns -0.3, which is impossible: here it cannot be less than 0"),
        ("return np.inf", "cannot be more than 1"),
        ("return np.nan", "NaN"),
        ("return np.zeros((2, 3))", "Your f last returned an array of shape (2, 3)"),
        ("return 'high'", "Your f last returned 'high'"),
    ],
)
def test_whatever_a_function_does_is_named_in_place(body, problem, monkeypatch):
    monkeypatch.setattr("course_ml.widgets.explorer.SECONDS", 0.5)
    f = notebook(f"def f(labels):\n    if len(labels) == 2: return 0.5\n    {body}")["f"]
    explorer = toy(f, between=(0, 1))
    explorer.controls["n"].value = 2
    assert problem in explorer.screen.problem and explorer.screen.caption == ""
    explorer.controls["n"].value = 1
    assert (explorer.screen.problem, explorer.screen.caption) == ("", "0.5000")


def test_a_result_just_below_zero_is_zero():
    assert toy(lambda labels: -1e-8, between=(0, 1)).screen.caption == "0.0000"


ENTROPY = """
def shares(labels):
    return np.unique(labels, return_counts=True)[1] / len(labels)

def entropy(labels):
    return -sum([p * np.log2(p) for p in shares(labels)])
"""


def test_only_a_wrong_answer_gets_a_warning_and_it_names_what_is_off_the_chart():
    assert toy(notebook(ENTROPY)["entropy"]).screen.warning == ""
    warning = toy(notebook(ENTROPY.replace("-sum", "sum"))["entropy"]).screen.warning
    assert '"height" reaches -1, and its axis runs from 0 to 1' in warning
    assert "does not pass ml.check(entropy)" in warning


@pytest.mark.parametrize(
    ("cell", "changed"),
    [
        (ENTROPY, ""),
        ("labels = p = len_ = 3", ""),
        (ENTROPY.replace("log2", "log"), "entropy"),
        (ENTROPY.replace("/ len(labels)", "/ 2"), "shares"),
        ("entropy = shares", "entropy"),
    ],
)
def test_an_explorer_knows_when_it_is_stale(cell, changed):
    namespace = notebook(ENTROPY)
    explorer = toy(namespace["entropy"])
    notebook(cell, namespace)
    explorer.controls["n"].value = 2
    assert explorer.screen.stale.partition("changed ")[2].partition(".")[0] == changed


def test_a_marker_in_a_corner_is_drawn_whole():
    def ink(height):
        explorer = toy(lambda labels: height)
        explorer.figure.axes[0].set_xlim(0, 1)
        explorer.refresh()
        pixels = np.asarray(explorer.figure.canvas.buffer_rgba()).astype(int)
        return np.sum(pixels[..., 2] - pixels[..., 0] > 100)

    assert ink(1.0) == pytest.approx(ink(0.5), abs=4) and ink(0.5) > 40


def test_the_docstring_of_draw_is_the_alt_text_and_there_must_be_one():
    figure, (ax,) = new_figure()

    def draw(x):
        """A parabola,
        with a ring on it."""
        return f"{draw_curve(ax, [0, 1, 2], [0, 1, 4], at=x)}"

    explorer = Explorer("Square", figure, draw, {"x": slider("x", 0, 2, 2)})
    assert (explorer.screen.alt, explorer.screen.caption) == (
        "A parabola, with a ring on it.",
        "4.0",
    )
    with pytest.raises(ValueError, match="alt text"):
        Explorer("Square", figure, lambda: "", {})
