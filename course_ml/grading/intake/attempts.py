"""A submitted file, and which of one student's files for one lesson counts."""

import ast
import hashlib
import re
import warnings
from dataclasses import dataclass, field
from typing import Any

from ..replay.marking import Mark
from .cells import lesson_cells
from .collect import Entry
from .students import Origin, Student
from .submission import Work


def squeezed(text: str) -> str:
    """Text without the differences in spacing that saving it in another format makes."""
    return " ".join(text.split())


def holds(cell: str, statement: str) -> bool:
    """Whether a cell has a statement that version 0.1 kept: unparsed or, if broken, as typed."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub(r"(?m)^[%!].*", "", cell))  # without its magics
        return statement in map(ast.unparse, tree.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return statement in cell


@dataclass(eq=False)
class File:
    """A submitted file, and what became of it. One that holds two lessons is two of these."""

    entry: Entry
    origin: Origin
    status: str = ""  # graded, superseded, attached, clutter, unreadable or grader error
    notes: list[str] = field(default_factory=list)
    download: int = 0  # counted from 1; 0 if version 0.1 graded it, and did not keep it
    digest: str = ""  # of its content, and its name in received/files/
    lesson: str = ""
    astray: bool = False  # the rest of the class handed in another lesson
    work: Work | None = None
    written: dict[str, str] = field(default_factory=dict)  # the answers, by question
    attached: dict[str, "File"] = field(default_factory=dict)  # by the path that it sees
    old_marks: list[Mark] = field(default_factory=list)  # that version 0.1 gave it
    old_max_score: float = 0
    old_functions: list[str] = field(default_factory=list)  # that those marks rest on

    @property
    def name(self) -> str:
        return self.entry.name

    def hand_in(self) -> tuple[int, str, Student, str]:
        """The same for all the files that a student handed in together."""
        return self.download, self.origin.batch, self.origin.student, self.origin.attempt

    def modules(self) -> list[str]:
        return sorted({each.digest for each in self.attached.values() if each.name.endswith(".py")})

    def version(self) -> str:
        """What tells this file, with the modules attached to it, from any other."""
        return " ".join([self.digest or self.name, *self.modules()])

    def work_code(self, files: list["File"]) -> str:
        """A short name for it among a student's files, which changes when another comes in."""
        text = repr([self.version(), sorted({other.version() for other in files})])
        return f"w{hashlib.sha256(text.encode()).hexdigest()[:6]}"

    def answered(self) -> int:
        return self.work.attempted + sum(map(bool, self.written.values())) if self.work else -1

    def own_work(self) -> set[str]:
        """The code cells and the written answers that are the student's own."""
        if not self.work:
            return set()
        given = {cell.source for cell in lesson_cells(self.work.lesson)}
        texts = [*self.work.cells, *self.written.values()]
        return {squeezed(text) for text in texts if text and text not in given}

    def same_answer(self, now: "File", question: str) -> bool:
        return squeezed(self.written.get(question, "")) == squeezed(now.written.get(question, ""))

    def same_writing(self, now: "File") -> bool:
        same = all(self.same_answer(now, question) for question in self.written | now.written)
        return same or self.same_upload(now)

    def same_upload(self, now: "File") -> bool:
        """Canvas and Blackboard name each upload, which tells a file that was not kept."""
        return not self.download and self.name == now.name and any(now.origin.order())

    def same_work(self, now: "File") -> bool:
        if self.version() == now.version() or self.same_upload(now):
            return True
        if self.work and now.work:
            return self.modules() == now.modules() and self.own_work() == now.own_work()
        if self.download or self.name != now.name:
            return False
        if self.old_marks and now.work:
            return self.same_writing(now) and self.same_old_code(now.work)
        return not self.old_marks and not now.work  # unreadable files are alike

    def same_old_code(self, work: Work) -> bool:
        """Whether the work has the very answers and helpers that version 0.1 marked."""
        for mark in self.old_marks:
            cells = work.answers.get(mark.verdict.name, [])
            if bool(cells) != bool(mark.code) or (cells and not holds(cells[-1], mark.code)):
                return False
        return all(any(holds(cell, old) for cell in work.cells) for old in self.old_functions)


def choose(files: list[File]) -> tuple[File, dict[File, str]]:
    """The file that counts, and the others that perhaps should, each with the reason.

    The latest attempt counts, by the LMS's own order or else by that of the downloads. Files that
    came together have no sure order, so of those the one with the most answers counts.
    """
    proper = [file for file in files if not file.astray] or files
    if all(any(file.origin.order()) for file in proper):
        last = max(proper, key=lambda file: (file.origin.order(), file.download))
        together = [file for file in proper if file.hand_in() == last.hand_in()]
    else:
        download = max(file.download for file in proper)
        together = [file for file in proper if file.download == download]
    chosen = max(together, key=preference)
    rivals = {}
    for file in files:
        if file.version() == chosen.version() or (not file.download and file.name == chosen.name):
            continue
        differs = file.answered() > 0 and not file.own_work() <= chosen.own_work()
        if file in together and chosen.work and not file.work:
            rivals[file] = f"came with it, and cannot be read: {file.notes[0]}"
        elif file in together and differs:
            rivals[file] = "came with it, and has other answers"
        elif file.astray and differs and file.download >= chosen.download:
            rivals[file] = "came with another assignment, and has other answers"
        elif file.answered() > chosen.answered():
            rivals[file] = "is earlier, and has more answers"
        elif differs and not file.origin.upload and file.entry.saved > chosen.entry.saved:
            rivals[file] = "came in an earlier download, but was saved later"
    return chosen, rivals


def preference(file: File) -> tuple[Any, ...]:
    """More answers win, then an .ipynb over its .py, then the later file, then `a (2)` over `a`."""
    numbers = [int(number) for number in re.findall(r"\d{1,18}", file.name)]
    is_notebook = not file.name.endswith(".py")
    return file.answered(), is_notebook, file.origin.upload, file.entry.saved, numbers
