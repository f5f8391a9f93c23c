"""What `run_autograder` runs on Gradescope: python -m course_ml.grading.gradescope /autograder.

A container may lack Landlock. Student code then runs as the user `nobody`, who cannot reach the
solutions, the expected outputs or the results, and none of its own text goes into the feedback.
"""

import json
import sys
from pathlib import Path
from typing import Any

from ..atomic import write_whole
from ..exercises.keys import all_keys
from ..exercises.lessons import Lesson, find_lessons
from .errors import GraderFault, GradingError, Unreadable
from .intake.collect import NOTEBOOK, entries_of, inside
from .intake.submission import NotALesson, read_works
from .replay.assignment import hidden_task
from .replay.confine import Limits, readable, why_unavailable
from .replay.marking import ONLY_PUBLIC, Mark, Submission, mark_once

MOST_NOTEBOOKS = 5  # of one lesson


def main(root: Path) -> None:
    """Write results.json. On a fault of the grader, raise and leave the result that says so."""
    if any(root.is_relative_to(folder) for folder in readable()):
        raise GraderFault(f"Student code could read {root}, among Python's files.")
    confined = not why_unavailable()
    if not confined:
        root.chmod(0o700)
    instructor = root / "source" / "instructor"
    every = find_lessons(instructor)
    lessons = [lesson for lesson in every if (instructor / lesson.path.name).exists()]
    submissions, lines = read_folder(root / "submission", every, lessons)
    handed_in = {submission.work.lesson for submission in submissions}
    tasks = {lesson.name: [*map(hidden_task, lesson.records()[0])] for lesson in handed_in}
    markings = mark_once(submissions, tasks, Limits(confined=confined, as_nobody=not confined))
    tests = []
    for lesson in lessons:
        own = [pair for pair in zip(submissions, markings) if pair[0].work.lesson == lesson]
        if not own:
            lines.append(f"{lesson.title}: nothing to grade. Hand in {lesson.name}.ipynb.")
            continue
        # Files arrive together, so none is the latest: the best counts.
        file, best = max(own, key=lambda pair: sum(mark.score for mark in pair[1].marks))
        notes = file.work.notes + (best.notes if confined else [])
        lines.append("; ".join([f"{lesson.title}: graded {file.name}", *notes]) + ".")
        tests += [test for mark in best.marks for test in tests_for(lesson, mark, confined)]
    results = {
        "score": sum(test.get("score", 0) for test in tests),
        "output": "\n".join(lines),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
    }
    write_whole(root / "results" / "results.json", json.dumps(results).encode())


def read_folder(
    folder: Path, every: list[Lesson], lessons: list[Lesson]
) -> tuple[list[Submission], list[str]]:
    """One student's notebooks of these lessons, and why any other notebook is not graded."""
    try:
        entries = [entry for entry in entries_of(folder) if not entry.is_clutter]
        entries += [inner for entry in entries if entry.is_zip for inner in inside(entry)]
    except (GradingError, Unreadable) as error:  # too many files, or a damaged zip
        return [], [f"Nothing was graded: {error}"]
    found, lines = [], []
    for entry in entries:
        if NOTEBOOK.search(entry.name) and not entry.is_clutter:
            try:
                found += [(entry.name, work) for work in read_works(entry, every)]
            except Unreadable as reason:
                if not (isinstance(reason, NotALesson) and entry.name.endswith(".py")):
                    lines.append(f"{entry.name} was not graded: {reason}.")
    found.sort(key=lambda pair: (pair[1].is_copy, pair[1].attempted), reverse=True)
    chosen: list[Submission] = []
    for name, work in found:
        if work.lesson not in lessons:
            why = f'it is the lesson "{work.lesson.title}", and not this assignment'
        elif sum(other.work.lesson == work.lesson for other in chosen) == MOST_NOTEBOOKS:
            why = f"only the {MOST_NOTEBOOKS} notebooks with the most answers are tried"
        else:
            here = name[: name.rfind("/") + 1]
            files = {e.name.removeprefix(here): e for e in entries if e.name.startswith(here)}
            chosen.append(Submission(name, work, files))
            continue
        if work.is_copy:
            lines.append(f"{name} was not graded: {why}.")
    return chosen, lines


def tests_for(lesson: Lesson, mark: Mark, confined: bool) -> list[dict[str, Any]]:
    """Unconfined code could pass hidden cases on in its own text, so then only ours is shown."""
    verdict = mark.verdict
    name, output = f"{lesson.title}: {verdict.name}", str(verdict)
    if not confined and verdict.status != "right":
        ours = [ONLY_PUBLIC, *(diagnosis for diagnosis, _ in all_keys()[verdict.name].mistakes)]
        advice = "For details, run `ml.check` on it in your notebook."
        diagnosis = verdict.diagnosis if verdict.diagnosis in ours else advice
        output = f"{verdict.name}: {verdict.status}. {diagnosis}"
    if mark.absent:
        output += "\nYour copy of the lesson has no such exercise."
    if mark.stopped:
        output += "\nA limit on time or memory stopped some of your code."
    tests = [{"name": name, "score": mark.score, "max_score": mark.points, "output": output}]
    if mark.only_public:
        case = "\n".join(f"{label}: {text}" for label, text in mark.hidden.items())
        title = f"{name} passes the public cases, and fails a hidden one"
        tests.append({"name": title, "output": case, "visibility": "hidden"})
    return tests


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
