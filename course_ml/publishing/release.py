"""`course-ml release`: a repository or Gradescope's zip, of only the files listed here."""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import jupytext
import nbformat

from ..exercises.keys import KEYS
from ..exercises.lessons import CHECKOUT, PACKAGE, Lesson, find_instructor, find_lessons, parse
from ..exercises.records import SETTINGS, AuthorError
from ..exercises.script import EXERCISE
from .build import keys_json
from .folder import AUTOGRADER, SOLUTIONS, STUDENT, Folder, require_blank

COPIED = ["LICENSE", ".gitignore", ".gitattributes", "jupytext.toml", "open_course.py"]
COPIED += ["environment.yml", "postBuild", "start"]  # for Binder
COPIED += ["docs/students.md", "docs/tables.md", "docs/glossary.md"]
SUFFIXES = {".py", ".pyi", ".typed", ".json", ".css", ".js", ".html", ".md", ".sh"}
SUFFIXES |= {".toml", ".txt", ".xml"}  # concept questions, and the templates of question banks
DATA = {".csv", ".gz", ".png"}  # in datasets/files/ only
TABLES = ("[build-system]", "[project]", "[project.scripts]", "[tool.hatch.")
MAKEFILE = b"PYTHON ?= python3\n\n.PHONY: lab\nlab:\n\t$(PYTHON) open_course.py $(ARGS)\n"


def release(
    path: Path,
    wanted: list[str],
    repo: str | None = None,
    hub: str | None = None,
    solutions: bool = False,
    instructor: Path | None = None,
    ipynb: bool = False,
) -> tuple[list[Lesson], list[str]]:
    """Write or update an edition. Returns its lessons, and the files kept as they were edited."""
    root = root_for(instructor)
    instructor = find_instructor(instructor) if solutions or instructor else None
    folder = Folder(path, SOLUTIONS if solutions else STUDENT, repo, hub)
    lessons = folder.lessons(wanted, instructor, "notebooks/{}.py")
    ipynb = ipynb or (folder.path / "ipynb").is_dir()
    if ipynb and not folder.links.repo:
        raise AuthorError("--ipynb needs --repo, the address that its notebooks install from.")
    return lessons, folder.write(repository(root, folder, lessons, solutions, ipynb))


def write_autograder(
    path: Path, wanted: list[str], instructor: Path | None = None
) -> tuple[list[Lesson], list[str]]:
    """Write autograder.zip. Returns the lessons that it grades, and the files that were kept."""
    root, instructor = root_for(instructor), find_instructor(instructor)
    folder = Folder(path, AUTOGRADER)
    lessons, every = find_lessons(instructor, wanted), find_lessons(instructor)
    require_blank(every)  # all of them go in, to tell a student which one they sent by mistake
    files = repository(root, folder, lessons, solutions=False, ipynb=False)
    files |= {f"notebooks/{lesson.path.name}": lesson.path.read_bytes() for lesson in every}
    for name in [SETTINGS, *(lesson.path.name for lesson in lessons)]:
        if (instructor / name).exists():
            files[f"instructor/{name}"] = (instructor / name).read_bytes()
    files["setup.sh"] = folder.render("setup.sh", python="{}.{}".format(*sys.version_info))
    files["run_autograder"] = folder.render("run_autograder.sh")
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return lessons, folder.write({"autograder.zip": zipped.getvalue()})


def root_for(instructor: Path | None) -> Path:
    """The checkout or release to copy from: the one around `instructor`, or else our own."""
    for root in [instructor.resolve().parent if instructor else CHECKOUT, CHECKOUT]:
        if all((root / name).exists() for name in ["pyproject.toml", PACKAGE.name, "notebooks"]):
            return root
    raise AuthorError(
        "A release needs files that an installed package lacks. Clone the course's repository, "
        "and name its instructor folder with --instructor."
    )


def repository(
    root: Path, folder: Folder, lessons: list[Lesson], solutions: bool, ipynb: bool
) -> dict[str, bytes]:
    """The contents of every file of an edition, by its path."""
    names = [*COPIED, *package_files(root), *(key_file(root, lesson) for lesson in lessons)]
    files = {name: (root / name).read_bytes() for name in names}
    for lesson in lessons:
        text = jupytext.writes(lesson.solved(), "py:percent") if solutions else lesson.text()
        files[f"notebooks/{lesson.path.name}"] = text.encode()
        files |= {f"notebooks/{name}": file.read_bytes() for name, file in lesson.files().items()}
        if ipynb:
            install = folder.render("install.txt", lesson=lesson).decode().strip()
            files[f"ipynb/{lesson.name}.ipynb"] = standing_alone(text, install)
    tables = re.split(r"(?m)^(?=\[)", (root / "pyproject.toml").read_text(encoding="utf-8"))
    return files | {
        "pyproject.toml": "".join(table for table in tables if table.startswith(TABLES)).encode(),
        "Makefile": MAKEFILE,
        "README.md": folder.render(
            "README.md",
            lessons=lessons,
            solutions=solutions,
            ipynb=ipynb,
            branch=branch_of(folder.path),
        ),
    }


def branch_of(folder: Path) -> str:
    """The branch that is checked out there, or else main. A link to Colab must name one."""
    head = folder / ".git/HEAD"
    found = head.is_file() and re.match(r"ref: refs/heads/(.+)", head.read_text(encoding="utf-8"))
    return found[1] if found else "main"


def standing_alone(text: str, install: str) -> bytes:
    """A lesson as a notebook that installs the course. It is not paired, so nothing rewrites it."""
    notebook = parse(text)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(install))
    notebook.metadata.pop("jupytext", None)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"  # and not a random one, which git would show as a change
    return str(nbformat.writes(notebook)).encode() + b"\n"


def package_files(root: Path) -> Iterator[str]:
    for path in sorted((root / PACKAGE.name).rglob("*")):
        name = path.relative_to(root)
        allowed = DATA if path.parent.match("datasets/files") else SUFFIXES
        hidden = any(part.startswith(".") for part in name.parts)
        if path.suffix in allowed and not hidden and path.parent.name != KEYS.name:
            yield name.as_posix()


def key_file(root: Path, lesson: Lesson) -> str:
    """Where a lesson's key is. With a stale one, `check` and the grader would disagree."""
    path = root / KEYS.relative_to(CHECKOUT) / f"{lesson.name}.json"
    key = path.read_text(encoding="utf-8") if path.is_file() else "[]"
    exercises = EXERCISE.findall(lesson.text())
    fits = path.is_file() and {each["rule"]["name"] for each in json.loads(key)} == {*exercises}
    instructor = lesson.instructor or root / "instructor"  # a release has none
    if not fits or (instructor.is_dir() and key != keys_json(Lesson(lesson.path, instructor))):
        raise AuthorError(f"The key of {lesson.name} is out of date. Run `course-ml build` first.")
    return path.relative_to(root).as_posix()
