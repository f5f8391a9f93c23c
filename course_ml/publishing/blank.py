"""Make sure that no answer goes out to students in a lesson."""

import re
from collections.abc import Iterable, Iterator

from ..exercises.faults import is_blank
from ..exercises.lessons import EXERCISE, PLACEHOLDER, WRITTEN, Lesson
from ..exercises.records import AuthorError


def require_blank(lessons: Iterable[Lesson]) -> None:
    faults = [f"{lesson.path}: {fault}" for lesson in lessons for fault in answers_in(lesson)]
    if faults:
        advice = "Students would see these answers, so nothing was written. Blank them again."
        raise AuthorError("\n".join([advice, *faults]))


def answers_in(lesson: Lesson) -> Iterator[str]:
    cells = lesson.notebook().cells
    names = [name for cell in cells for name in EXERCISE.findall(cell.source)]
    for cell in cells:
        if found := EXERCISE.search(cell.source):
            if not is_blank(cell.source, found[1]):
                yield f"the exercise {found[1]} is not blank"
        elif found := WRITTEN.search(cell.source):
            if cell.source[found.end() :].strip() != PLACEHOLDER:
                yield f"the written answer {found[1]} is not blank"
        elif {"exercise", "written"} & {*cell.metadata.get("tags", [])}:
            yield f"an answer's cell has lost its marker line: {cell.source!r:.60}"
        elif cell.cell_type == "code":
            for name in names:
                if re.search(rf"^(def {name}\(|{name} *=)", cell.source, re.MULTILINE):
                    yield f"the exercise {name} is answered in another cell"
