"""Run a lesson in this process and work its explorers, for tests and benchmarks."""

import ast
from functools import partial

import numpy as np

from course_ml.exercises.lessons import find_instructor, find_lessons
from course_ml.widgets.explorer import Explorer
from course_ml.widgets.upload import OPTIONS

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


def point_at(explorer, ax, kind, x, y):
    """Send what the page sends for a pointer at (x, y), in fractions of the axes."""
    across, up = (ax.transAxes + explorer.figure.transFigure.inverted()).transform((x, y))
    explorer.handle([{"kind": kind, "x": across, "y": up}])


def work(explorer, part, value):
    """Send what the page sends when a control is worked."""
    explorer.handle([{"kind": "set", "control": explorer.parts.index(part), "value": value}])


def moves(explorer, count):
    """For each control and each axes that takes a drag: its name, and moves over its range."""
    for name, control in explorer.controls.items():
        if "upload" in explorer.controls and name in ("upload", *OPTIONS):
            continue  # these depend on the file, and have tests of their own
        for part in control.parts():
            state = part.state()
            if part.kind == "switch":
                values = [not state["on"], state["on"]]
            else:
                places = np.linspace(0, len(state["texts"]) - 1, count).round()
                values = np.unique(places).astype(int).tolist()
            yield (name, part.label), [partial(work, explorer, part, value) for value in values]
    for number, ax in enumerate(explorer.drags):
        kinds = ["press", *["move"] * (count - 2), "release"]
        path = zip(kinds, np.linspace(0.2, 0.9, count), np.linspace(0.7, 0.3, count))
        yield (f"drag {number + 1}", ""), [partial(point_at, explorer, ax, *at) for at in path]
