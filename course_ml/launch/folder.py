"""A student's folder of lessons."""

from pathlib import Path

from ..exercises.lessons import NOTEBOOKS, find_lessons

PRIVATE = ".course-ml"  # in the student's folder, hidden


def hand_out(folder: Path) -> list[Path]:
    """Copy the lessons that `folder` lacks. Returns the file to open for each lesson."""
    (folder / PRIVATE).mkdir(parents=True, exist_ok=True)
    files = []
    for lesson in find_lessons():
        script = folder / lesson.path.name
        notebook = script.with_suffix(".ipynb")
        if not script.exists() and not notebook.exists():
            for copy in folder / PRIVATE / f"{lesson.name}.original", script:
                copy.write_bytes(lesson.path.read_bytes())
        files.append(script if script.exists() else notebook)
    return files


def originals(folder: Path) -> list[Path]:
    """The untouched lessons: as they were handed out to `folder`, and as they are today."""
    handed_out = list((folder / PRIVATE).glob("*.original"))
    if folder.resolve() == NOTEBOOKS.resolve():  # an author is editing the lessons themselves
        return handed_out
    return handed_out + [lesson.path for lesson in find_lessons()]
