"""Find the lessons, and the exercise cells in them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from .authoring import answer_source
from .records import SETTINGS, AuthorError, Record, Written, load_records, read_settings
from .script import EXERCISE, WRITTEN, named_files, student_text
from .script import PLACEHOLDER as PLACEHOLDER

if TYPE_CHECKING:
    from nbformat import NotebookNode

PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package. A checkout has them, and instructor/, beside it.
CHECKOUT = PACKAGE.parent
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else CHECKOUT / "notebooks"
LESSON_FILES = "[0-9][0-9]*.py"


@dataclass(frozen=True)
class Lesson:
    path: Path  # the py:percent notebook, with its exercises blank
    instructor: Path | None = None  # the folder with the solutions, for those who have it

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        heading = re.search(r"^# # (.+)$", self.text(), re.MULTILINE)
        return heading[1] if heading else self.name

    def text(self) -> str:
        """The file as a student gets it, without the deck's own cells or slide metadata."""
        return student_text(self.path)

    def notebook(self) -> "NotebookNode":
        """The cells that a student gets."""
        return parse(self.text())

    def authored(self) -> "NotebookNode":
        """Every cell, with those of the deck."""
        return parse(self.path.read_text(encoding="utf-8"))

    def files(self) -> dict[str, Path]:
        """The data files, pictures and modules that the lesson names, by their paths beside it."""
        return named_files(self.path)

    def records(self) -> tuple[list[Record], list[Written]]:
        """The auto-checked exercises and the written questions, with the settings' points."""
        assert self.instructor
        listed = load_records(self.instructor / self.path.name)
        points = read_settings(self.instructor).points
        if unknown := sorted(set(points) - names_in(self.path.parent)):
            raise AuthorError(f"{SETTINGS} names {unknown[0]!r}, which is in no lesson.")
        listed = [replace(each, points=points.get(each.name, each.points)) for each in listed]
        exercises = [each for each in listed if isinstance(each, Record)]
        return exercises, [each for each in listed if isinstance(each, Written)]

    def filled(self, answers: Mapping[str, str]) -> "NotebookNode":
        """The notebook with these answers, by name, in their exercise and written cells."""
        notebook = self.notebook()
        for marker, gap in [(EXERCISE, "\n"), (WRITTEN, " ")]:
            for name, cell in marked(notebook.cells, marker).items():
                if name in answers and (found := marker.search(cell.source)):
                    cell.source = cell.source[: found.end()] + gap + answers[name]
        return notebook

    def solved(self) -> "NotebookNode":
        exercises, questions = self.records()
        answers = {record.name: answer_source(record, record.solution) for record in exercises}
        return self.filled(answers | {q.name: q.model_answer for q in questions})


def parse(text: str) -> "NotebookNode":
    import jupytext  # slow to import, and `course-ml lab` seldom needs it

    return jupytext.reads(text, fmt="py:percent")


def names_in(folder: Path) -> set[str]:
    """The names of the exercises and written questions in a folder of lessons."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in folder.glob(LESSON_FILES))
    return {*EXERCISE.findall(text), *WRITTEN.findall(text)}


def find_lessons(instructor: Path | None = None, wanted: Iterable[str] = ()) -> list[Lesson]:
    """The lessons beside `instructor`, or else the package's. Pick some by name or number."""
    beside = instructor.resolve().with_name("notebooks") if instructor else NOTEBOOKS
    paths = sorted((beside if beside.is_dir() else NOTEBOOKS).glob(LESSON_FILES))
    chosen = set()
    for name in wanted:
        matches = [path for path in paths if path.name.startswith(Path(name).name.zfill(2))]
        if not matches:
            raise AuthorError(f"No lesson is called {name}: {', '.join(p.stem for p in paths)}.")
        chosen.update(matches)
    return [Lesson(path, instructor) for path in sorted(chosen or paths)]


def find_instructor(given: Path | None = None) -> Path:
    """The instructor folder: the one given, or the checkout's own."""
    folder = given or CHECKOUT / "instructor"
    if not any(folder.glob(LESSON_FILES)):
        raise AuthorError(
            f"{folder} holds no instructor files. They are in the full repository, and not in a "
            "student release or a wheel. To grade or release, name their folder with --instructor."
        )
    return folder.resolve()


def marked(cells: Iterable["NotebookNode"], marker: re.Pattern[str]) -> dict[str, "NotebookNode"]:
    """The cells that have a marker, by the name in it."""
    return {name: cell for cell in cells for name in marker.findall(cell.source)}
