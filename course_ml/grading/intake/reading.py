"""Open every file, and find what it is: a lesson, something attached to one, or unreadable."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from ...exercises.lessons import Lesson
from ..errors import GradingError, Unreadable
from ..memo import digest_of, remembered
from .attempts import File
from .collect import NOTEBOOK
from .students import MOST_ATTEMPTS
from .submission import NotALesson, Work, read_works

Item = TypeVar("Item")
INSTRUCTORS_OWN = re.compile(r"\.(csv|tsv|xlsx|txt|md|toml|json)$", re.IGNORECASE)


def grouped(items: Iterable[Item], key: Callable[[Item], Any]) -> dict[Any, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def read_files(files: Sequence[File], lessons: Sequence[Lesson], out: Path) -> list[File]:
    """The files with their status and their work. A file with two lessons comes back twice."""
    course = {lesson.name: lesson for lesson in lessons}
    digest = digest_of({lesson.name: lesson.text() for lesson in lessons})

    def lessons_in(file: File) -> Iterator[File]:
        def read() -> list[dict[str, Any]]:
            works = read_works(file.entry, lessons)
            return [vars(w) | {"lesson": w.lesson.name, "absent": [*w.absent]} for w in works]

        for row in remembered(out, file.digest, digest, read):
            name = row["lesson"]
            work = Work(**row | {"lesson": course[name], "absent": frozenset(row["absent"])})
            yield replace(file, status="superseded", lesson=name, work=work, written=work.written)

    found: list[File] = []
    for file in tqdm(files, "Reading", delay=2, leave=False, disable=None):
        try:
            found += [file] if file.status else lessons_in(file)
        except Unreadable as reason:
            damaged = NOTEBOOK.search(file.name) and not isinstance(reason, NotALesson)
            status = "unreadable" if damaged else "attached"
            found.append(replace(file, status=status, notes=[str(reason)]))
        except Exception as error:
            found.append(replace(file, status="grader error", notes=[repr(error)[:200]]))
    for together in grouped(found, File.hand_in).values():
        attach_files([file for file in together if file.status != "clutter"])
    return found


def attach_files(together: list[File]) -> None:
    """Among files that were handed in together, attach the others to each notebook."""
    notebooks = [file for file in together if file.work]
    if copies := [file for file in together if file.work and file.work.is_copy]:
        notebooks = [file for file in notebooks if file in copies or not file.name.endswith(".py")]
    for file in (file for file in together if file not in notebooks):
        if notebooks and (file.status == "attached" or file.name.endswith(".py")):
            file.status, file.notes = "attached", []
            file.lesson, file.work = "", None
            for notebook in notebooks:
                notebook.attached |= dict.fromkeys(paths(notebook, file), file)
        elif file.status == "attached":
            loose = file.origin.student.name == file.origin.original
            file.status = "clutter" if loose and INSTRUCTORS_OWN.search(file.name) else "unreadable"
    for several in grouped(notebooks, lambda file: file.lesson).values():
        refuse_a_class(several)


def paths(notebook: File, file: File) -> list[str]:
    """The paths by which a notebook may know another file."""
    folder = posixpath.dirname(notebook.origin.original)
    path = file.origin.original.removeprefix(f"{folder}/").rpartition(".zip/")[2]
    if file.origin.upload:  # Canvas adds -1, -2, ... to a name that it has seen before
        return [path, re.sub(r"-\d+(?=\.\w+$)", "", path)]
    return [path]


def refuse_a_class(files: list[File]) -> None:
    """A folder of many students' notebooks must not pass for one student's attempts."""
    stems = {NOTEBOOK.sub("", posixpath.basename(file.origin.original)) for file in files}
    if not files[0].origin.lms and sum(not stem[:2].isdigit() for stem in stems) > MOST_ATTEMPTS:
        raise GradingError(
            f"The folder {files[0].origin.student.name!r} holds {len(stems)} notebooks of one "
            "lesson. If it is a class, grade it by itself. If it is one student's, remove the old "
            "attempts."
        )


def find_assignments(files: list[File]) -> dict[int, set[str]]:
    """The lessons that each download is for. Unreadable files are put down to one of them."""
    if not any(file.lesson for file in files):
        reasons = [f"{file.name}: {'; '.join(file.notes)}" for file in files if file.notes]
        raise GradingError("\n".join(["None of the files is a lesson.", *reasons[:20]]))
    assignments: dict[int, set[str]] = defaultdict(set)
    so_far: list[str] = []
    for (download, _), batch in grouped(files, lambda f: (f.download, f.origin.batch)).items():
        assigned = lessons_of(batch)
        so_far += assigned
        did_one = {file.hand_in() for file in batch if file.lesson in assigned}
        for file in batch:
            if not file.lesson and file.status in ("unreadable", "grader error"):
                likely = assigned or so_far or lessons_of(files)
                named = [name for name in likely if name[3:] in file.origin.original]
                file.lesson = (named or likely)[-1]
                assignments[download].add(file.lesson)
            elif file.lesson and file.lesson not in assigned:
                file.astray = bool(file.origin.lms)
                if file.work and not file.work.attempted and file.hand_in() in did_one:
                    file.lesson, file.status = "", "attached"
                    file.notes = ["another lesson, with no answers"]
        assignments[download].update(assigned)
    return assignments


def lessons_of(batch: list[File]) -> list[str]:
    """The lesson that most students worked on, and any other with over a third as many."""
    readable = [file for file in batch if file.lesson]
    started = [file for file in readable if not file.work or file.work.attempted]
    pairs = {(file.lesson, file.origin.student) for file in started or readable}
    counts = Counter(lesson for lesson, _ in pairs)
    return sorted(lesson for lesson in counts if 3 * counts[lesson] > max(counts.values()))
