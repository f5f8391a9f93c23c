"""What a results folder keeps in received/: a list for each download, each file once, a ledger."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ...atomic import write_whole
from ..errors import GradingError, Unreadable
from .attempts import File
from .collect import NOTEBOOK, Entry, entries_of, inside, within_limits
from .students import Naming, Origin, Student, lms_names


@dataclass
class Ledger:
    """What one run of `grade` must remember for the next, besides the downloads."""

    rosters: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # "" is for any lesson
    columns: dict[str, str] = field(default_factory=dict)  # each lesson's assignment id in Canvas
    groups: dict[str, dict[str, str]] = field(default_factory=dict)  # by lesson and student's id
    entered: dict[str, list[float]] = field(default_factory=dict)  # in each cell, oldest first
    given_for: dict[str, str] = field(default_factory=dict)  # the work that an adjustment is for


class Received:
    def __init__(self, out: Path) -> None:
        self.folder = out / "received"
        paths = sorted(self.folder.glob("[0-9][0-9][0-9][0-9].json"))
        self.lists = {int(path.stem): read_json(path) for path in paths}
        self.before = max(self.lists, default=0)  # the last download of earlier runs
        self.current = self.before  # the one that this run is about
        path = self.folder / "ledger.json"
        self.ledger = Ledger(**read_json(path)) if path.exists() else Ledger()

    def add(self, source: Path) -> None:
        """Take in a download, unless it came before. It is not part of the term until `save`."""
        found = entries_of(source, skip=self.folder.parent)
        entries = [inner for entry in found for inner in opened(entry)]
        names = [entry.name for entry in within_limits(entries) if not entry.is_clutter]
        if not names:
            raise GradingError(f"There is nothing to grade in {source}.")
        naming = Naming(names, zipped=source.is_file())
        rows = [self.store(entry, naming.origin_of(entry.name)) for entry in entries]
        known = (number for number, listed in self.lists.items() if listed["files"] == rows)
        self.current = next(known, self.before + 1)
        self.lists.setdefault(self.current, {"source": source.name, "files": rows})

    def store(self, entry: Entry, origin: Origin) -> dict[str, Any]:
        """Keep a copy of the file, and return its row of the list."""
        row = {"name": entry.name, "size": entry.size, "saved": list(entry.saved)}
        row |= {"digest": "", "status": "", "notes": [], "origin": asdict(origin)}
        if entry.is_clutter:
            return row | {"status": "clutter"}
        try:
            data = entry.read()
        except Unreadable as reason:
            return row | {"status": "unreadable", "notes": [str(reason)]}
        suffix = NOTEBOOK.search(entry.name) or re.search(r"\.pdf$", entry.name)
        digest = hashlib.sha256(data).hexdigest()[:20] + (suffix[0] if suffix else "")
        if not (path := self.folder / "files" / digest).exists():
            write_whole(path, data)
        return row | {"digest": digest}

    def save(self) -> None:
        write_whole(self.folder / "ledger.json", json.dumps(asdict(self.ledger)).encode())
        if self.current > self.before:
            text = json.dumps(self.lists[self.current], indent=1)
            write_whole(self.folder / f"{self.current:04}.json", text.encode())

    def files(self) -> Iterator[File]:
        for number, listed in self.lists.items():
            for row in listed["files"]:
                load = (self.folder / "files" / row["digest"]).read_bytes
                entry = Entry(row["name"], row["size"], tuple(row["saved"]), load)
                origin = Origin(**row["origin"] | {"student": Student(**row["origin"]["student"])})
                yield File(entry, origin, row["status"], [*row["notes"]], number, row["digest"])


def opened(entry: Entry) -> list[Entry]:
    """A file, or the files in it if it is a zip."""
    if not entry.is_zip:
        return [entry]
    try:
        contents = inside(entry, share=1)
        if lms_names(entry.name) or not any(lms_names(each.name) for each in contents):
            return inside(entry) or [replace(entry, fault="the zip is empty")]  # it is a student's
    except (Unreadable, GradingError) as reason:
        return [replace(entry, fault=str(reason))]
    return [inner for each in contents for inner in opened(each)]  # it is a download


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise GradingError(f"{path} is damaged ({error}). Put back a copy, or delete it.") from None
