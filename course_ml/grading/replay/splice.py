"""Splice a student's cells into a trusted notebook, whose stored outputs are the solution's."""

import json

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from ...exercises.canonical import canonical
from ..intake.submission import Work
from .assignment import Assignment
from .trial import printout

IMPORTS = """\
from math import inf, nan
from course_ml.exercises.keys import Key, Rule
from course_ml.grading.replay.assignment import Assignment, Limits, Task
from course_ml.grading.replay.trial import Trial
"""


def trusted_cells(assignment: Assignment) -> list[NotebookNode]:
    """The assignment; then for each exercise a cell of all its results, and one for each part."""
    cells = [new_code_cell(f"{IMPORTS}assignment = {assignment!r}")]
    for name, task in assignment.tasks.items():
        parts = {f"trial.show_public({name!r})": f"{len(task.key.cases)} public cases pass\n"}
        for part, expected in enumerate(task.expected):
            parts[f"trial.show({name!r}, {part})"] = printout(map(canonical, expected))
        for source, text in [("\n".join(parts), "".join(parts.values())), *parts.items()]:
            cell = new_code_cell(source, outputs=[new_output("stream", text=text)])
            cell.metadata.exercise = name
            cell.execution_count = 1  # without which nbval compares nothing
            cells.append(cell)
    return cells


def spliced(trusted: list[NotebookNode], work: Work, files: dict[str, str]) -> str:
    """The notebook's text. The student's code is in it as strings, and never runs there."""
    trial = f"trial = Trial(assignment, {work.cells!r}, {work.answers!r}, {files!r})"
    cells = [trusted[0], new_code_cell(f"{trial}\ntrial.report()"), *trusted[1:]]
    return json.dumps(new_notebook() | {"cells": cells})
