"""Run a lesson in this process and work its explorers, for tests and benchmarks."""

import ast
from functools import partial

import ipywidgets as widgets
import numpy as np

from course_ml.exercises.lessons import find_instructor, find_lessons
from course_ml.widgets.explorer import Explorer

LESSONS = find_lessons(find_instructor())


def run_cells(notebook):
    """The namespace after Run All, and the value that each cell shows."""
    namespace, values = {"__name__": "__main__"}, []
    for cell in notebook.cells:
        if cell.cell_type == "code" and (body := ast.parse(cell.source).body):
            last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
            exec(compile(ast.Module(body, []), "<cell>", "exec"), namespace)
            values.append(eval(ast.unparse(last), namespace))
    return namespace, values


def explorers_in(values):
    return [value for value in values if isinstance(value, Explorer)]


def leaves(widget):
    if not isinstance(widget, widgets.Box):
        return [widget]
    return [leaf for child in widget.children for leaf in leaves(child)]


def point_at(explorer, ax, kind, x, y):
    """Send what the page sends for a pointer at (x, y), in fractions of the axes."""
    to_figure = ax.transAxes + explorer.figure.transFigure.inverted()
    explorer.receive(kind, *to_figure.transform((x, y)))


def moves(explorer, count):
    """For each control and each axes that takes a drag: its name, and moves over its range."""
    for name, control in explorer.controls.items():
        for leaf in leaves(control):
            if hasattr(leaf, "options"):
                places = np.unique(np.linspace(0, len(leaf.options) - 1, count).round())
                steps = [partial(setattr, leaf, "index", int(place)) for place in places]
            elif isinstance(leaf, widgets.IntSlider | widgets.FloatSlider):
                places = np.linspace(0, (leaf.max - leaf.min) / leaf.step, count).round()
                values = leaf.min + np.unique(places) * leaf.step
                steps = [partial(setattr, leaf, "value", value) for value in values.tolist()]
            elif isinstance(leaf, widgets.Checkbox):
                steps = [partial(setattr, leaf, "value", on) for on in (not leaf.value, leaf.value)]
            elif isinstance(leaf, widgets.Button):
                steps = [leaf.click] * 2
            else:  # Play moves its slider in the browser, and an upload has a test of its own
                assert isinstance(leaf, widgets.Play | widgets.FileUpload)
                continue
            yield (name, leaf.description), steps
    for number, ax in enumerate(explorer.drags):
        kinds = ["press", *["move"] * (count - 2), "release"]
        path = zip(kinds, np.linspace(0.2, 0.9, count), np.linspace(0.7, 0.3, count))
        yield (f"drag {number + 1}", ""), [partial(point_at, explorer, ax, *at) for at in path]
