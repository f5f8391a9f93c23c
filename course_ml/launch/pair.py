"""A notebook's .py and .ipynb. Whatever happens to the two, no work is lost.

Where they differ, work wins over an untouched lesson, and newer work over older. The work that
loses is kept beside them, as "NAME (kept 1).ipynb".
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

import nbformat
from jupyter_server.services.contents.fileio import atomic_writing

from ..exercises.lessons import find_lessons
from .folder import originals
from .versions import Version, Work, as_script

SUFFIXES = ".ipynb", ".py"


@dataclass
class Pair:
    path: Path  # of either file

    @cached_property
    def versions(self) -> list[Version]:
        """What was on disk when first asked."""
        return [Version.read(path) for path in both(self.path) if path.is_file()]

    @cached_property
    def untouched(self) -> set[Work | None]:
        files = originals(self.path.parent)
        return {Version(".py", file.read_bytes(), 0).work for file in files}

    def is_paired(self, *arriving: Version) -> bool:
        """A script and a notebook may also share a name by chance."""
        is_lesson = any(lesson.name == self.path.stem for lesson in find_lessons())
        return is_lesson or any(version.says_paired for version in [*self.versions, *arriving])

    def holds_work(self, version: Version) -> bool:
        return bool(version.work) and version.work not in self.untouched

    def in_step(self) -> bool:
        """True if both files hold the same work, and the .py starts as jupytext expects."""
        scripts = [version.data for version in self.versions if version.suffix == ".py"]
        same = len({version.work for version in self.versions}) <= 1
        return same and all(script.startswith(b"# ---") for script in scripts)

    def settle(self, *arriving: Version) -> None:
        """Put the best version in both files. One that is arriving counts as the newest."""
        newest_first = [*arriving, *sorted(self.versions, key=lambda version: -version.time)]
        readable = [version for version in newest_first if version.work]
        if not readable:
            return
        best = next(filter(self.holds_work, readable), readable[0])
        versions = [*arriving, *self.versions]
        self.keep(version for version in versions if version.work != best.work)
        with_outputs = (v for v in versions if v.work == best.work and v.suffix == ".ipynb")
        self.write(next(with_outputs, best))

    def write(self, version: Version) -> None:
        notebook = version.notebook()
        for path, text in zip(both(self.path), [nbformat.writes(notebook), as_script(notebook)]):
            with atomic_writing(str(path)) as file:
                file.write(text)

    def keep(self, versions: Iterable[Version]) -> None:
        """Copy each piece of work once, byte for byte and with its date."""
        kept = self.untouched - {None}
        for version in versions:
            if version.work in kept or not version.data:
                continue
            copy = self.free_name().with_suffix(version.suffix)
            copy.write_bytes(version.data)
            os.utime(copy, (version.time, version.time))
            kept |= {version.work} - {None}

    def free_name(self) -> Path:
        names = (self.path.with_stem(f"{self.path.stem} (kept {n})") for n in count(1))
        return next(name for name in names if not any(path.exists() for path in both(name)))


def both(path: Path) -> list[Path]:
    return [path.with_suffix(suffix) for suffix in SUFFIXES]
