"""Who handed in a file, from the name that the LMS gave it."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

from .collect import NOTEBOOK

BLACKBOARD = re.compile(r".*_(?P<name>[^_]+)_attempt_(?P<attempt>[\d-]{19})(_(?P<file>.*))?")
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
CANVAS = re.compile(
    r"(?P<name>[^\W\d].*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)_(?P<file>.+)"
)


@dataclass(frozen=True, order=True)
class Student:
    name: str
    id: str = ""  # in Canvas or Moodle, where two students can share a name

    @property
    def slug(self) -> str:
        """A file name that is safe everywhere, and is this student's alone."""
        readable = re.sub(r"[^\w-]+", "_", f"{self.name} {self.id}".strip())[:40].strip("_-")
        return f"{readable}-{hashlib.sha256(ascii(self).encode()).hexdigest()[:6]}"


@dataclass(frozen=True)
class Origin:
    student: Student
    original: str  # the file's name on the student's machine
    attempt: str = ""  # Blackboard's time of handing in
    upload: int = 0  # Canvas numbers files as they arrive
    late: bool = False


def origin_of(path: str, blackboard_prefix: str = "") -> Origin:
    """Read an LMS's name at any depth. Otherwise the student is the folder, or the file's stem."""
    parts = [part for part in path.split("/") if part not in ("", ".", "..")] or ["unnamed"]
    for part in parts:
        for pattern in [BLACKBOARD, MOODLE] + [CANVAS] * ("." in part):
            if match := pattern.fullmatch(part):
                found = {key: value for key, value in match.groupdict().items() if value}
                if pattern is BLACKBOARD and blackboard_prefix:
                    found["name"] = part[: match.end("name")].removeprefix(blackboard_prefix)
                return Origin(
                    Student(found["name"], found.get("id", "")),
                    found.get("file", part) if part is parts[-1] else parts[-1],
                    found.get("attempt", ""),
                    int(found.get("upload", 0)),
                    "late" in found,
                )
    stem = re.sub(r"(?i)\.zip$", "", NOTEBOOK.sub("", parts[0]) if len(parts) == 1 else parts[0])
    return Origin(Student(stem), parts[-1])


def shared_assignment(paths: Sequence[str]) -> str:
    """Blackboard's `assignment_`, where it is needed to tell jo_lee from al_lee."""
    parts = (BLACKBOARD.fullmatch(part) for path in paths for part in path.split("/"))
    heads = {match.string[: match.end("name")] for match in parts if match}
    return os.path.commonprefix([*heads]).rpartition("_")[0] + "_" if len(heads) > 1 else ""


def wrapper_of(paths: Sequence[str], zipped: bool) -> str:
    """The lone folder around a whole class, which is not a student: `submissions/`."""
    notebooks = [path.split("/") for path in paths if NOTEBOOK.search(path) or path[-4:] == ".zip"]
    if len({parts[0] for parts in notebooks}) != 1 or min(map(len, notebooks)) < 2:
        return ""
    folders = {parts[1] for parts in notebooks if len(parts) > 2}
    named = {parts[1] for parts in notebooks if len(parts) == 2 and not parts[1][:2].isdigit()}
    if len(folders) > 1 or (zipped and len(named) > 1):
        return notebooks[0][0] + "/"
    inner = wrapper_of(["/".join(parts[1:]) for parts in notebooks], zipped)
    return inner and f"{notebooks[0][0]}/{inner}"
