"""Mark many notebooks at once, and remember each result so that no work is done twice."""

import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ...exercises.verdict import Verdict
from ..errors import GraderFault, GradingError
from ..intake.collect import Entry
from ..intake.submission import Work
from ..memo import digest_of, remembered
from .assignment import Assignment, Task
from .confine import Limits
from .judge import Judge, trusted_cells
from .own_files import own_files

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

    def mark(submission: Submission) -> Marking:
        work, lesson = submission.work, submission.work.lesson
        path = out / "spliced" / f"{submission.name}-{lesson.name}.ipynb"
        files, notes = own_files(work.cells, submission.files)
        trial = f"Trial(assignment, {work.cells!r}, {work.answers!r}, {files!r})"

        def stands(report: dict[str, Any]) -> bool:
            stopped = any(mark_of(task, report, work).stopped for task in tasks[lesson.name])
            return path.exists() and (submission.accepted or not stopped)

        digest = digest_of(trusted[lesson][0].source, trial)
        work_out = partial(judge.report, path, trusted[lesson], trial)
        try:
            report = remembered(out, path.stem, digest, work_out, stands)
        except GraderFault as fault:
            return Marking(fault=str(fault))
        marks = [mark_of(task, report, work) for task in tasks[lesson.name]]
        return Marking(marks, report["notes"] + notes, ran=path in judge.judged)

    by_lesson = sorted(range(len(submissions)), key=lambda i: submissions[i].work.lesson.name)
    hide = True if len(submissions) < 2 else None  # None hides the bar from a pipe
    with closing(Judge()) as judge, ThreadPoolExecutor(jobs) as pool:
        try:
            done = pool.map(mark, [submissions[i] for i in by_lesson])
            bar = tqdm(done, "Grading", len(submissions), leave=False, disable=hide)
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


def mark_of(task: Task, report: dict[str, Any], work: Work) -> Mark:
    name = task.key.name
    found = report["exercises"][name]
    verdict = Verdict(**found["verdict"])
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
