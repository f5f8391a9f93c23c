"""Who handed in a file, from the name that the LMS gave it."""

import hashlib
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from .collect import NOTEBOOK

BLACKBOARD = re.compile(r"(?P<name>.*_[^_]+)_attempt_(?P<attempt>[\d-]{19})(_(?P<file>.*)|\.txt)?")
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_[^\W_]+)_(?P<upload>\d{1,18})_(?P<file>.+)")
CANVAS = re.compile(
    r"(?P<name>[^\W\d].*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_"
    r"((?P<upload>[1-9]\d{0,17})_|(?=(text|link)\.html$))(?P<file>.*\..+)"
)
CANVAS_ZIP = re.compile(r"[^/]*submissions[^/]*")  # what Canvas calls a download
SYSTEMS = {BLACKBOARD: "Blackboard", MOODLE: "Moodle", ANONYMOUS: "Canvas", CANVAS: "Canvas"}
MOST_ATTEMPTS = 5  # in a plain folder; more than this looks like a class, and not a student


@dataclass(frozen=True, order=True)
class Student:
    name: str
    id: str = ""  # in Canvas or Moodle, where two students can share a name

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name

    @property
    def slug(self) -> str:
        """A file name that is safe everywhere, and is this student's alone."""
        letters = unicodedata.normalize("NFKD", f"{self.name} {self.id}").encode("ascii", "ignore")
        readable = re.sub(r"[^\w-]+", "_", letters.decode())[:40].strip("_-") or "student"
        return f"{readable}-{hashlib.sha256(ascii(self).encode()).hexdigest()[:6]}"


@dataclass(frozen=True)
class Origin:
    student: Student  # or the group, or the anonymous name, that the file came under
    original: str  # the file's path among those that the student handed in
    lms: str = ""
    batch: str = ""  # the zip or folder, if a download holds several of the LMS's
    attempt: str = ""  # Blackboard's time of handing in
    upload: int = 0  # Canvas numbers files as they arrive
    late: bool = False

    def order(self) -> tuple[str, int]:
        """Rises with each of a student's attempts, and is blank if the LMS does not tell."""
        return self.attempt, self.upload


def parts_of(path: str) -> list[str]:
    return [part for part in path.split("/") if part not in ("", ".", "..")] or ["unnamed"]


def lms_names(path: str) -> list[Origin]:
    """What each part of the path would mean, if an LMS gave it that name."""
    parts = parts_of(path)
    origins = []
    for (depth, part), (pattern, lms) in product(enumerate(parts), SYSTEMS.items()):
        if match := pattern.fullmatch(part):
            found = defaultdict(str, match.groupdict(""))
            student, batch = Student(found["name"], found["id"]), "/".join(parts[:depth])
            original = "/".join([found["file"], *parts[depth + 1 :]]).lstrip("/") or part
            upload, late = int(found["upload"] or 0), bool(found["late"])
            origins.append(Origin(student, original, lms, batch, found["attempt"], upload, late))
    return origins


class Naming:
    """Reads a file's name, with the help of the other names in its download."""

    def __init__(self, paths: Sequence[str], zipped: bool) -> None:
        self.wrapper = wrapper_of(paths, zipped)
        self.senders: dict[tuple[str, str], set[Student]] = defaultdict(set)  # by folder and LMS
        for origin in (origin for path in paths for origin in lms_names(path)):
            self.senders[origin.batch, origin.lms].add(origin.student)
        classes = (found for found in self.senders.values() if len({s.name for s in found}) > 1)
        self.classmates = set().union(*classes)

    def origin_of(self, path: str) -> Origin:
        """Read an LMS's name at any depth. Otherwise the student is the folder, or the stem."""
        for origin in lms_names(path):
            senders = self.senders[origin.batch, origin.lms]
            if origin.lms == "Blackboard":  # `assignment_user`, where both may have underscores
                names = [origin.student.name, *(sender.name for sender in senders)]
                shared = os.path.commonprefix(names).rpartition("_")[0]
                user = names[0][len(shared) + 1 :] if shared else names[0].rpartition("_")[2]
                return replace(origin, student=Student(user))
            # A student's own lab_1_2_final.ipynb looks like Canvas's, but never among a class.
            lookalike = origin.lms == "Canvas" and origin.student.id and not origin.late
            on_top = origin.batch in ("", self.wrapper[:-1]) or CANVAS_ZIP.fullmatch(origin.batch)
            if not lookalike or on_top or senders & self.classmates:
                return origin
        top, *rest = parts_of(path.removeprefix(self.wrapper))
        name = top if rest else NOTEBOOK.sub("", top)
        return Origin(Student(re.sub(r"(?i)\.(zip|pdf)$", "", name)), "/".join(rest) or top)


def wrapper_of(paths: Sequence[str], zipped: bool) -> str:
    """The folder that holds the whole class, such as `submissions/`, or "" if there is none."""
    notebooks = [path.split("/") for path in paths if NOTEBOOK.search(path) or path[-4:] == ".zip"]
    if len({parts[0] for parts in notebooks}) != 1 or min(map(len, notebooks)) < 2:
        return ""
    folders = {parts[1] for parts in notebooks if len(parts) > 2}
    named = {NOTEBOOK.sub("", p[1]) for p in notebooks if len(p) == 2 and not p[1][:2].isdigit()}
    if len(folders) > 1 or len(named) > (1 if zipped else MOST_ATTEMPTS):
        return notebooks[0][0] + "/"
    inner = wrapper_of(["/".join(parts[1:]) for parts in notebooks], zipped)
    return inner and f"{notebooks[0][0]}/{inner}"
