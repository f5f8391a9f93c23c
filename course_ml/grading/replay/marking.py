"""Mark many notebooks at once, and remember each result so that no work is done twice."""

import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from tqdm import tqdm

from ...atomic import write_whole
from ...exercises.verdict import Verdict
from ..errors import GraderFault, GradingError
from ..intake.collect import Entry
from ..intake.submission import Work
from ..memo import digest_of, remembered
from .assignment import Assignment, Task
from .confine import Limits
from .judge import Judge
from .own_files import own_files
from .splice import spliced, trusted_cells

ONLY_PUBLIC = (
    "It passes the lesson's cases, but not all of the grader's. Make it work on any input."
)


@dataclass(frozen=True)
class Submission:
    name: str  # the student's, fit for a file name
    work: Work
    files: Mapping[str, Entry] = field(default_factory=dict)  # by their paths beside the notebook
    accepted: bool = False  # by the instructor, so that it stands even if a limit stopped it


@dataclass(frozen=True)
class Mark:
    score: float
    points: float
    verdict: Verdict  # from the public cases alone
    code: str = ""
    absent: bool = False  # the student's copy of the lesson has no such exercise
    stopped: bool = False  # points are lost, and a limit may be why
    parts_passed: int = 0
    parts: int = 0
    hidden: dict[str, str] = field(default_factory=dict)  # for staff: the first case that fails
    only_public: bool = False  # for staff: the public cases pass, and a hidden one does not


@dataclass(frozen=True)
class Marking:
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    fault: str = ""  # of the grader, which then gives no marks
    ran: bool = True  # and was not remembered


def mark_all(
    submissions: Sequence[Submission],
    tasks: dict[str, list[Task]],
    out: Path,
    jobs: int,
    limits: Limits,
) -> list[Marking]:
    """The marking of each submission, in the same order."""
    trusted = {
        lesson: trusted_cells(Assignment.of(lesson, tasks[lesson.name], limits))
        for lesson in {submission.work.lesson for submission in submissions}
    }

    def mark(i: int) -> Marking:
        lesson = submissions[i].work.lesson
        return marking_of(submissions[i], trusted[lesson], tasks[lesson.name], judge, out)

    by_lesson = sorted(range(len(submissions)), key=lambda i: submissions[i].work.lesson.name)
    hide = True if len(submissions) < 2 else None  # None hides the bar from a pipe
    with closing(Judge()) as judge, ThreadPoolExecutor(jobs) as pool:
        try:
            bar = tqdm(pool.map(mark, by_lesson), "Grading", len(by_lesson), False, disable=hide)
            markings = dict(zip(by_lesson, bar))
        finally:  # so that Ctrl-C waits for no submission
            judge.stopping.set()
            pool.shutdown(cancel_futures=True)
    return [markings[i] for i in range(len(submissions))]


def mark_once(
    submissions: Sequence[Submission], tasks: dict[str, list[Task]], limits: Limits
) -> list[Marking]:
    """Mark one student's notebooks, whatever their names, and keep nothing."""
    numbered = [replace(each, name=str(i)) for i, each in enumerate(submissions)]
    with tempfile.TemporaryDirectory() as private:
        markings = mark_all(numbered, tasks, Path(private, "out"), 1, limits)
    if faults := [marking.fault for marking in markings if marking.fault]:
        raise GradingError(f"The grader failed, which is not your fault: {faults[0]}")
    return markings


def marking_of(
    submission: Submission, trusted: list[NotebookNode], tasks: list[Task], judge: Judge, out: Path
) -> Marking:
    work = submission.work
    path = out / "spliced" / f"{submission.name}-{work.lesson.name}.ipynb"
    files, notes = own_files(work.cells, submission.files)
    ran = False

    def judged() -> dict[str, Any]:
        nonlocal ran
        ran = True
        write_whole(path, spliced(trusted, work, files).encode())
        return judge.report(path)

    def marks(report: dict[str, Any]) -> list[Mark]:
        return [mark_of(task, report["exercises"][task.key.name], work) for task in tasks]

    def stands(report: dict[str, Any]) -> bool:
        stopped = any(mark.stopped for mark in marks(report))
        return path.exists() and (submission.accepted or not stopped)

    digest = digest_of(trusted[0].source, work.cells, work.answers, files)
    try:
        report = remembered(out, path.stem, digest, judged, stands)
    except GraderFault as fault:
        return Marking(fault=str(fault))
    return Marking(marks(report), report["notes"] + notes, ran=ran)


def mark_of(task: Task, found: dict[str, Any], work: Work) -> Mark:
    """One exercise's mark, from its entry in the judge's report."""
    name, verdict = task.key.name, Verdict(**found["verdict"])
    public, *hidden = found["passes"]
    share = task.share(public, sum(hidden))
    return Mark(
        task.key.points * share,
        task.key.points,
        Verdict(name, "wrong", ONLY_PUBLIC) if public and share < 1 else verdict,
        code=work.code.get(name, ""),
        absent=name in work.absent and verdict.status == "not attempted",
        stopped=found["stopped"] and share < 1,
        parts_passed=sum(hidden),
        parts=len(hidden),
        hidden=found["hidden"],
        only_public=public and not all(hidden),
    )
