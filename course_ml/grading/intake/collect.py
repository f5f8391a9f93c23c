"""List the submitted files in a folder or a zip. Nothing is unpacked to disk."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path

from ..errors import GradingError, Unreadable

MOST_FILES = 50_000
MOST_BYTES = 100_000_000  # in one file
MOST_BYTES_IN_ALL = 20_000_000_000
UTF8_NAME = 0x800  # a flag of the zip format

NOTEBOOK = re.compile(r"\.(py|ipynb)(\.txt|\.json)?$", re.IGNORECASE)
CLUTTER = re.compile(
    r"(^|/)(__MACOSX|__pycache__|\.ipynb_checkpoints|\.git|\.?venv|\._[^/]*|\.DS_Store|"
    r"Thumbs\.db|desktop\.ini|jupytext\.toml)(/|$)|-checkpoint\.(ipynb|py)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Entry:
    """A submitted file."""

    name: str  # its path in the download, with forward slashes
    size: int
    saved: tuple[int, ...]  # year, month, day, hour, minute, second
    load: Callable[[], bytes]
    path: Path | None = None  # if it is on disk
    fault: str = ""  # why it cannot be read, if that is known

    @property
    def is_clutter(self) -> bool:
        return bool(CLUTTER.search(self.name))

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip") and not self.is_clutter

    def read(self) -> bytes:
        if self.fault:
            raise Unreadable(self.fault)
        if self.size > MOST_BYTES:
            raise Unreadable(f"the file is larger than the limit, {MOST_BYTES // 10**6} MB")
        try:
            return self.load()
        except Exception as error:  # zipfile has a different error for each kind of damage
            raise Unreadable(f"the file cannot be opened: {error}") from None


def entries_of(source: Path, skip: Path | None = None) -> list[Entry]:
    """The files in a folder (but not in `skip`), the files in a zip, or one file."""
    real = source.resolve()
    if real.is_dir():
        paths = (path for path in real.rglob("*") if not path.is_dir())
        paths = (path for path in paths if not (skip and path.is_relative_to(skip.resolve())))
        return within_limits(on_disk(path, path.relative_to(real).as_posix()) for path in paths)
    if source.suffix.lower() != ".zip":
        return [on_disk(real, source.name)]
    try:
        return inside(on_disk(real, ""), share=1)
    except Unreadable as reason:
        raise GradingError(f"{source} is damaged ({reason}). Download it again.") from None


def on_disk(path: Path, name: str) -> Entry:
    facts = path.lstat()
    saved = datetime.fromtimestamp(facts.st_mtime).timetuple()[:6]
    name = os.fsencode(name).decode(errors="replace")  # the same name in every locale
    if stat.S_ISREG(facts.st_mode):
        return Entry(name, facts.st_size, saved, path.read_bytes, path)
    fault = "the file cannot be opened: it is a link or a device, and not a plain file"
    return Entry(name, facts.st_size, saved, bytes, fault=fault)  # a link could lead to solutions


@lru_cache(maxsize=3)  # a whole class's zips would not fit in memory
def as_zip(entry: Entry) -> zipfile.ZipFile:
    return zipfile.ZipFile(entry.path or io.BytesIO(entry.read()))


def inside(entry: Entry, share: int = 100) -> list[Entry]:
    """The files in a zip. A student's gets a share of the limits."""

    def member(info: zipfile.ZipInfo) -> Entry:
        name = info.filename.replace("\\", "/")
        if not info.flag_bits & UTF8_NAME:
            with suppress(UnicodeError):  # many programs write UTF-8, and do not say so
                name = name.encode("cp437").decode()
        name = f"{entry.name}/{name}" if entry.name else name
        return Entry(name, info.file_size, info.date_time, lambda: as_zip(entry).read(info))

    try:
        members = map(member, as_zip(entry).infolist())
        return within_limits((each for each in members if not each.name.endswith("/")), share)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable(f"the zip cannot be opened: {error}") from None


def within_limits(entries: Iterable[Entry], share: int = 1) -> list[Entry]:
    """Refuse more than a class could bring, or more than one `share` of that."""
    most_files, most_bytes = MOST_FILES // share, MOST_BYTES_IN_ALL // share
    listed = sorted(islice(entries, most_files + 1), key=lambda entry: entry.name)
    if len(listed) > most_files:
        raise GradingError(f"There are more than {most_files:,} files, which is the limit.")
    if sum(entry.size for entry in listed if entry.size <= MOST_BYTES) > most_bytes:
        raise GradingError(f"The files hold more than {most_bytes / 1e9:g} GB, which is the limit.")
    return listed
