"""A notebook's .py and .ipynb. Whatever happens to the two, no work is lost.

version  the bytes of either file, from the disk, an upload or a tab
work     the lines and slide types of its cells, without blank lines, outputs or other metadata

Where two versions differ, work wins over an untouched lesson, and newer work over older. The work
that loses is kept beside them, as "NAME (kept 1).ipynb".
"""

import glob
import hashlib
import os
import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from ..atomic import write_whole
from ..exercises.lessons import NOTEBOOKS, find_lessons, parse
from ..exercises.script import CELL_START
from ..sheets import decode

SUFFIXES = ".ipynb", ".py"
PRIVATE = ".course-ml"  # in the student's folder, hidden
FORMATS = "ipynb,py:percent"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
METADATA = {"jupytext": {"formats": FORMATS}, "kernelspec": KERNEL}
HEADER = re.compile(r"\A# ---\n(#.*\n)*?# ---\n\s*")
CELL_OPTIONS = re.compile(r'(?m)^# %%(.*"slide_type": "(?P<slide_type>[^"]*)")?.*')
INDENTED = re.compile(r"(?m)^([ \t]+#)(?= ?%%| In\[)")  # which jupytext takes for a new cell


@dataclass
class Version:
    suffix: str
    data: bytes
    time: float = field(default_factory=time.time)

    @cached_property
    def work(self) -> str:
        """A digest of the work, or "" for a file that is empty or damaged."""
        try:
            script = decode(self.data)[0] if self.suffix == ".py" else as_script(self.notebook())
        except Exception:  # a damaged notebook can fail in any way
            return ""
        script = CELL_OPTIONS.sub(r"\g<slide_type>", HEADER.sub("", script))
        lines = [line.rstrip() for line in script.splitlines() if line.strip()]
        return hashlib.sha256(repr(lines).encode()).hexdigest() if lines else ""

    def notebook(self) -> NotebookNode:
        """A script is read a cell at a time, so that a quote which is left open swallows none."""
        text = decode(self.data)[0]
        if self.suffix == ".ipynb":
            return nbformat.reads(text, as_version=4)
        pieces = CELL_START.split(INDENTED.sub("\\1\0", HEADER.sub("", text)))
        cells = [cell for piece in pieces for cell in parse(piece).cells]
        for cell in cells:
            cell.source = cell.source.replace("\0", "").rstrip("\n")
            cell.metadata.pop("lines_to_next_cell", None)
        return nbformat.v4.new_notebook(cells=cells)


class Pair:
    """The two files of the notebook at `path`, as they were when this was made."""

    def __init__(self, path: Path) -> None:
        self.path = path
        files = [file for file in both(path) if file.is_file()]
        self.versions = [Version(f.suffix, f.read_bytes(), f.stat().st_mtime) for f in files]
        self.lesson = next((each for each in find_lessons() if each.name == path.stem), None)

    @cached_property
    def editions(self) -> list[str]:
        """The lesson as it was handed out to this folder, each time, and the latest last."""
        files = (self.path.parent / PRIVATE).glob(f"{glob.escape(self.path.stem)}*.original")
        latest_last = sorted(files, key=lambda file: file.stem == self.path.stem)
        return [file.read_text(encoding="utf-8") for file in latest_last]

    @cached_property
    def untouched(self) -> set[str]:
        """The work of each copy of the lesson in which a student has done nothing."""
        texts = self.editions
        if self.lesson and self.path.parent.resolve() != NOTEBOOKS.resolve():  # not an author's
            texts = [*texts, self.lesson.text(), self.lesson.path.read_text(encoding="utf-8")]
        return {Version(".py", text.encode()).work for text in texts}

    def holds_work(self, version: Version) -> bool:
        return bool(version.work) and version.work not in self.untouched

    def best(self, *arriving: Version) -> Version | None:
        """One that is arriving counts as the newest. Of equal work, the .ipynb has the outputs."""
        newest_first = [*arriving, *sorted(self.versions, key=lambda version: -version.time)]
        readable = [version for version in newest_first if version.work]
        if not readable:
            return None
        best = max(readable, key=self.holds_work)
        return next((v for v in readable if v.work == best.work and v.suffix == ".ipynb"), best)

    def settle(self, *arriving: Version) -> None:
        """If one is arriving, or the two files differ, put the best version in both."""
        best = self.best(*arriving)
        if best and (arriving or any(each.work != best.work for each in self.versions)):
            self.keep(each for each in [*arriving, *self.versions] if each.work != best.work)
            self.write(best.notebook())

    def write(self, notebook: NotebookNode) -> None:
        """As a paired notebook on the course's kernel, whichever program saved it last."""
        notebook.metadata.update(METADATA)
        for path, text in zip(both(self.path), [nbformat.writes(notebook), as_script(notebook)]):
            write_whole(path, text.encode())

    def keep(self, versions: Iterable[Version], subfolder: str = "") -> list[Path]:
        """Copy each piece of work once, and each damaged file, byte for byte and with its date."""
        known, copies = set(self.untouched), []
        for version in versions:
            if version.data and (not version.work or version.work not in known):
                copy = free_name(self.path.parent / subfolder / (self.path.stem + version.suffix))
                write_whole(copy, version.data)
                os.utime(copy, (version.time, version.time))
                known.add(version.work)
                copies.append(copy)
        return copies


def as_script(notebook: NotebookNode) -> str:
    return str(jupytext.writes(notebook, "py:percent"))


def free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} (kept {n})") for n in count(1))
    return next(name for name in names if not any(each.exists() for each in [name, *both(name)]))


def both(path: Path) -> list[Path]:
    return [path.with_suffix(suffix) for suffix in SUFFIXES]
