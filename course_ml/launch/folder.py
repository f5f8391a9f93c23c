"""A student's folder of lessons: hand them out, and bring them up to date."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat.v4 import new_markdown_cell

from ..atomic import write_whole
from ..exercises.lessons import EXERCISE, NOTEBOOKS, Lesson, find_lessons, parse
from .carry import carry, names_in
from .pair import PRIVATE, Pair, Version, free_name

EARLIER = "earlier"  # the subfolder for old files, so that none is opened by mistake
NOTE = "**This lesson was updated.**"


def hand_out(folder: Path) -> Iterator[str]:
    """Give `folder` today's lessons and their files. Yields what a student should know of it."""
    (folder / PRIVATE).mkdir(parents=True, exist_ok=True)
    if folder.resolve() == NOTEBOOKS.resolve():  # an author is editing the lessons themselves
        return
    for lesson in find_lessons():
        yield from hand_out_files(lesson, folder)
        pair, text = Pair(folder / lesson.path.name), lesson.text()
        original = folder / PRIVATE / f"{lesson.name}.original"
        given = original.read_text(encoding="utf-8") if original.exists() else None
        if not pair.versions:
            write_whole(pair.path, text.encode())
        elif given != text or any(lacks_exercises(each, text) for each in pair.versions):
            yield f"{lesson.name}: {update(pair, lesson)}"
        if given != text:
            if original.exists():  # a tab that was left open may still hold that edition
                original.rename(free_name(original))
            write_whole(original, text.encode())


def hand_out_files(lesson: Lesson, folder: Path) -> Iterator[str]:
    """A file that the student changed stays until the course changes it too, and is then kept."""
    for name, source in lesson.files().items():
        path, original = folder / name, folder / PRIVATE / "files" / name
        new, given = source.read_bytes(), original.read_bytes() if original.exists() else None
        if path.exists() and given == new:
            continue
        if path.exists() and path.read_bytes() not in (given, new):
            yield f'{name}: Updated. Yours is kept as "{path.rename(free_name(path)).name}".'
        write_whole(path, new)
        write_whole(original, new)


def fetch_files(name: str) -> None:
    """For a notebook that came alone, as to Colab: put its lesson's files beside it."""
    for file, source in find_lessons(wanted=[name])[0].files().items():
        if not Path(file).exists():
            write_whole(Path(file), source.read_bytes())


def lacks_exercises(version: Version, lesson: str) -> bool:
    """True for an older copy that was brought from elsewhere, or one with an exercise deleted."""
    names = EXERCISE.findall(lesson)
    traces = (rf"(Exercise: |def ){name}\b|{name} *=".encode() for name in names)
    return not all(re.search(trace, version.data) for trace in traces)


def update(pair: Pair, lesson: Lesson) -> str:
    """Put today's edition in both files, with the student's work in it. Says what was done."""
    mine, kept = pair.best(), pair.keep(pair.versions, EARLIER)
    new = lesson.notebook()
    news = [f'Your earlier file is kept as "{EARLIER}/{path.name}".' for path in kept]
    if mine and pair.holds_work(mine):
        texts = pair.editions
        if all(lacks_exercises(mine, text) for text in texts):  # it came from none of them
            texts = []
        cells = [cell for cell in mine.notebook().cells if not cell.source.startswith(NOTE)]
        new.cells = carry(cells, new.cells, [parse(text).cells for text in texts])
        for number, cell in enumerate(new.cells):  # Colab's have no id
            cell.id = f"cell-{number}"
        had = {name for cell in cells for name in names_in(cell)}
        fresh = [name for cell in new.cells for name in names_in(cell) if name not in had]
        news.insert(0, "Your answers and cells are carried over: run all cells to check them.")
        if fresh:
            news.append(f"New to do: {', '.join(fresh)}.")
        new.cells.insert(0, new_markdown_cell(" ".join([NOTE, *news])))
    pair.write(new)
    return " ".join(["Updated.", *news])
