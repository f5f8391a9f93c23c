"""`course-ml check`: a student's own try of the grader."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ..exercises.keys import lesson_keys
from ..exercises.lessons import find_lessons
from .errors import GradingError, Unreadable
from .intake.collect import Entry, on_disk
from .intake.submission import Work, read_works
from .replay.assignment import Task
from .replay.confine import Limits, why_unavailable
from .replay.marking import Marking, Submission, mark_once
from .replay.own_files import MOST_DEPTH, own_files

MOST_LISTED = 2_000  # files at each depth; a notebook may lie in a folder that holds everything


def dry_run(notebook: Path) -> dict[str, Marking]:
    """Grade each lesson in one notebook as `course-ml grade` would, but on the public cases."""
    lessons = [lesson for lesson in find_lessons() if lesson.name in lesson_keys()]
    try:
        works = read_works(on_disk(notebook.resolve(), notebook.name), lessons)
    except Unreadable as reason:
        raise GradingError(f"{notebook} cannot be graded: {reason}.") from None
    files = beside(notebook)
    tasks = {
        lesson: [Task(key, [key.cases], [key.expected]) for key in keys]
        for lesson, keys in lesson_keys().items()
    }
    submissions = [Submission(notebook.name, work, files) for work in works]
    markings = mark_once(submissions, tasks, Limits(confined=not why_unavailable()))
    results = {}
    for work, marking in zip(works, markings):
        notes = work.notes + marking.notes + reminders(work, files)
        results[work.lesson.name] = replace(marking, notes=notes)
    return results


def reminders(work: Work, files: dict[str, Entry]) -> list[str]:
    notes = [f"{name} has no written answer" for name, text in work.written.items() if not text]
    code, given = "\n".join(work.cells), work.lesson.files()
    for name in own_files(work.cells, files)[0]:
        if name not in given and re.search(rf"\b{re.escape(Path(name).stem)}\b", code):
            notes.append(f"your notebook uses {name}, so hand that in too")
    return notes


def beside(notebook: Path) -> dict[str, Entry]:
    """The other files in a notebook's folder, and in the folders just below it."""
    folder, found = notebook.parent, {}
    for depth in range(1, MOST_DEPTH + 1):
        for path in islice(folder.glob("/".join(["[!.]*"] * depth)), MOST_LISTED):
            if path.is_file() and path.stem != notebook.stem:
                name = path.relative_to(folder).as_posix()
                found[name] = on_disk(path.resolve(), name)
    return found
