"""Time `course-ml grade` beside nbgrader. Each of these takes under five minutes.

    python -m benchmarks.grading --nbgrader PYTHON             lesson 01, a class of 30
    python -m benchmarks.grading --nbgrader PYTHON --lessons   every lesson, or those named
    python -m benchmarks.grading --large                       1,000 submissions, and the memory

nbgrader adds its own pages to JupyterLab, so PYTHON is that of a separate environment:
python -m venv /tmp/nbgrader && /tmp/nbgrader/bin/pip install nbgrader
The notebooks that it grades run in this environment, as ours do.
"""

import argparse
import copy
import csv
import json
import os
import random
import sys
import tempfile
from pathlib import Path

from ipykernel.kernelspec import write_kernel_spec
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell

from course_ml.exercises.authoring import answer_source
from course_ml.exercises.lessons import EXERCISE, Lesson, find_instructor, find_lessons, marked
from course_ml.grading.replay.assignment import hidden_task

from .measure import timed, watched

COURSE_ML = [sys.executable, "-m", "course_ml", "grade"]
CLASS, SAMPLE = 30, 2
TEST = """\
from math import inf, nan
from course_ml.exercises.canonical import canonical
from course_ml.exercises.keys import Rule
rule = {rule!r}
for case, expected in {pairs!r}:
    assert rule.text(rule.call({rule.name}, case), case, expected) == canonical(expected)"""


def class_answers(lesson: Lesson, size: int) -> list[dict[str, str]]:
    """Each student's answers: two in three are right, and the rest are known mistakes."""
    rng, choices = random.Random(0), {}
    for record in lesson.records()[0]:
        right = [record.solution, getattr(record, "another_way", record.solution)]
        wrong = record.mistakes
        choices[record.name] = [answer_source(record, f) for f in [*right * len(wrong), *wrong]]
    return [{name: rng.choice(sources) for name, sources in choices.items()} for _ in range(size)]


def hand_in(notebook: NotebookNode, answers: dict[str, str], path: Path) -> None:
    notebook = copy.deepcopy(notebook)
    for name, cell in marked(notebook.cells, EXERCISE).items():
        cell.source = f"# Exercise: {name}\n{answers[name]}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook))


def as_assignment(lesson: Lesson) -> NotebookNode:
    """The lesson for nbgrader, with a test cell of our hidden cases after each exercise."""
    notebook, cells = lesson.solved(), []
    tasks = {record.name: hidden_task(record) for record in lesson.records()[0]}
    flags = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    for cell in notebook.cells:
        cells.append(cell)
        if found := cell.cell_type == "code" and EXERCISE.search(cell.source):
            name, task = found[1], tasks[found[1]]
            cell.metadata.nbgrader = flags | {"solution": True, "grade_id": name}
            pairs = [pair for part in zip(task.parts, task.expected) for pair in zip(*part)]
            test = {
                "grade": True,
                "locked": True,
                "grade_id": f"{name}_",
                "points": task.key.points,
            }
            source = TEST.format(rule=task.key.rule, pairs=pairs)
            cells.append(new_code_cell(source, metadata={"nbgrader": flags | test}))
    notebook.cells = cells
    return notebook


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def with_nbgrader(
    python: Path, lesson: Lesson, size: int, folder: Path
) -> tuple[float, dict[str, float]]:
    """nbgrader's seconds for the whole class, from those for `size` of it; and their scores."""
    write_kernel_spec(folder / "kernels/python3")
    path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": folder, "env": os.environ | {"JUPYTER_PATH": str(folder), "PATH": path}}
    nbgrader, source = [python, "-m", "nbgrader"], as_assignment(lesson)
    answers = class_answers(lesson, size)
    hand_in(source, answers[0], folder / "source/week/lesson.ipynb")
    timed([*nbgrader, "generate_assignment", "week"], **options)
    released = from_dict(json.loads((folder / "release/week/lesson.ipynb").read_text()))
    for cell, original in zip(released.cells, source.cells):
        cell.source = original.source
    for i, own in enumerate(answers):
        hand_in(released, own, folder / f"submitted/s{i}/week/lesson.ipynb")
    seconds = timed([*nbgrader, "autograde", "week"], **options)
    start_up = timed([*nbgrader, "export"], **options)
    scores = {row["student_id"]: float(row["score"]) for row in rows_of(folder / "grades.csv")}
    return start_up + (seconds - start_up) * CLASS / size, scores


def our_class(lesson: Lesson, size: int, folder: Path) -> Path:
    blank = lesson.notebook()
    for i, answers in enumerate(class_answers(lesson, size)):
        hand_in(blank, answers, folder / f"class{size}/s{i}.ipynb")
    return folder / f"class{size}"


def compare(python: Path, lesson: Lesson, size: int, folder: Path) -> None:
    ours = timed(
        [*COURSE_ML, our_class(lesson, CLASS, folder), "--out", folder / "out", "--jobs", 1]
    )
    theirs, scores = with_nbgrader(python, lesson, size, folder)
    for student, score in scores.items():  # nbgrader gives no partial marks, and no public cap
        rows = [row for row in rows_of(folder / "out/exercises.csv") if row["student"] == student]
        full = sum(float(row["max_score"]) for row in rows if row["status"] == "right")
        assert score >= full, f"nbgrader gives {student} {score}, and we give {full} in full marks"
    print(f"| {lesson.name} | {ours:.1f} | {theirs:.0f} | {theirs / ours:.1f} |", flush=True)


def scale(lesson: Lesson, folder: Path) -> None:
    print("| Submissions | Seconds | Peak MB, all processes | Seconds to rerun |")
    print("|--:|--:|--:|--:|")
    for size in (100, 1000):
        command = [*COURSE_ML, our_class(lesson, size, folder), "--out", folder / f"{size}"]
        seconds, peak = watched(command)
        print(f"| {size:,} | {seconds:.0f} | {peak:.0f} | {timed(command):.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--nbgrader", type=Path, metavar="PYTHON")
    what.add_argument("--large", action="store_true")
    parser.add_argument("--lessons", nargs="*", help=f"nbgrader is timed on {SAMPLE} of the class")
    options = parser.parse_args()
    wanted, size = (["01"], CLASS) if options.lessons is None else (options.lessons, SAMPLE)
    timed([sys.executable, "-m", "course_ml.warm_up"])
    if options.nbgrader:
        print("| Lesson | course-ml, seconds | nbgrader, seconds | Ratio |\n|---|--:|--:|--:|")
    for lesson in find_lessons(find_instructor(), wanted):
        with tempfile.TemporaryDirectory() as folder:
            if options.large:
                scale(lesson, Path(folder))
            else:
                compare(options.nbgrader.absolute(), lesson, size, Path(folder))


if __name__ == "__main__":
    main()
