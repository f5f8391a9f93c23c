"""A folder that we publish into. Its record tells our files from anyone else's work."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import select_autoescape

from ..atomic import write_whole
from ..exercises.lessons import LESSON_FILES, PACKAGE, Lesson, find_lessons
from ..exercises.records import AuthorError
from ..exercises.script import answers_in
from ..markup import html_templates
from .links import links_to

RECORD = ".published.json"
NOT_WORK = {".git", ".DS_Store", "Thumbs.db"}
STUDENT, SOLUTIONS = "student edition", "solutions edition"
SITE, AUTOGRADER = "site", "Gradescope autograder"
PUBLIC = {STUDENT, SITE}
TEMPLATES = html_templates("course_ml.publishing").overlay(
    autoescape=select_autoescape(), keep_trailing_newline=True
)


class Folder:
    """Made only for a path that is new, empty, or holds an earlier `edition`."""

    def __init__(
        self, path: Path, edition: str, repo: str | None = None, hub: str | None = None
    ) -> None:
        self.path, self.edition = path.expanduser().resolve(), edition
        record = record_in(self.path)
        if record and (held := record["edition"]) != edition:
            raise AuthorError(f"{path} holds the {held}. Give the {edition} a folder of its own.")
        if not record and {entry.name for entry in self.path.glob("*")} - NOT_WORK:
            raise AuthorError(f"{path} holds other work. Name a new or an empty folder.")
        if self.path.is_relative_to(PACKAGE.resolve()):
            raise AuthorError(f"{path} is inside the package. Name a folder outside it.")
        for parent in self.path.parents:
            if edition not in PUBLIC and record_in(parent).get("edition") in PUBLIC:
                raise AuthorError(f"{path} is inside {parent}, which students will see.")
        self.digests: dict[str, str] = record.get("files", {})  # of the files as we wrote them
        self.links = links_to(repo or record.get("repo"), hub or record.get("hub"))

    def lessons(self, wanted: list[str], instructor: Path | None, file: str) -> list[Lesson]:
        """The wanted lessons, and those that still have their `file` here from an earlier run."""
        lessons = set(find_lessons(instructor, wanted))
        for lesson in find_lessons(instructor):
            if (self.path / file.format(lesson.name)).exists():
                lessons.add(lesson)
        if self.edition in PUBLIC:  # a lesson that was tried out here would stay, answers and all
            require_blank([*lessons, *map(Lesson, self.path.glob(f"notebooks/{LESSON_FILES}"))])
        return sorted(lessons, key=lambda lesson: lesson.path)

    def render(self, template: str, **values: Any) -> bytes:
        """A file for this edition. Only templates of HTML escape their values."""
        return TEMPLATES.get_template(template).render(values, links=self.links).encode()

    def write(self, files: Mapping[str, bytes]) -> list[str]:
        """Bring our files up to date. Returns those that were edited here, and so are kept."""
        self.save_record()  # first, so that an interrupted run can be repeated
        kept = []
        for name in sorted({*files, *self.digests}):
            path, new = self.path / name, files.get(name)
            ours = {self.digests.get(name), None if new is None else digest(new)}
            if path.resolve() != path or (path.exists() and digest(path.read_bytes()) not in ours):
                kept.append(name)
            elif new is None:
                path.unlink(missing_ok=True)
                del self.digests[name]
            else:
                write_whole(path, new, executable=new.startswith(b"#!"))
                self.digests[name] = digest(new)
        self.save_record()
        return kept

    def save_record(self) -> None:
        record = {"edition": self.edition, **vars(self.links), "files": self.digests}
        write_whole(self.path / RECORD, json.dumps(record, indent=1).encode() + b"\n")


def require_blank(lessons: Iterable[Lesson]) -> None:
    if answers := sorted(answer for lesson in lessons for answer in answers_in(lesson.path)):
        advice = "Students would see these answers, so nothing was written. Blank them again."
        raise AuthorError("\n".join([advice, *answers]))


def record_in(folder: Path) -> dict[str, Any]:
    try:
        record = json.loads((folder / RECORD).read_bytes())
        return {**record, "edition": record["edition"], "files": dict(record["files"])}
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise AuthorError(f"{folder / RECORD} is damaged. Restore it, or start afresh.") from None


def digest(data: bytes) -> str:
    """Git may change line endings, which is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]
