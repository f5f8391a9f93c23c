"""`course-ml lab` brings a folder up to date, and loses nothing."""

import re
import shutil
from copy import deepcopy
from random import Random

import jupytext
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_ml.exercises.lessons import PLACEHOLDER, find_lessons, parse
from course_ml.launch.carry import carry
from course_ml.launch.folder import NOTE, hand_out
from course_ml.launch.pair import PRIVATE

REAL = find_lessons(wanted=["06"])[0].notebook().cells
TITLE = "# Sums\n\nThis lesson is about adding numbers up, which is hrad."
IMPORTS = "import numpy as np\nimport course_ml as ml"
DOUBLE, HALF = (
    f"# Exercise: {name}\ndef {name}(x):\n    return ..." for name in ["double", "half"]
)
WHY = f"**Your answer (why).** {PLACEHOLDER}"
FIRST = [TITLE, IMPORTS, "Write double.", DOUBLE, "ml.check(double)", "Why is it so?", WHY, "End."]
SECOND = [TITLE.replace("hrad", "hard"), IMPORTS + "\nimport math", "Write half.", HALF]
SECOND += ["ml.check(half)", "Now make a number twice as large.", *FIRST[3:]]
SOLVED = DOUBLE.replace("...", "times(2, x)")
HELPER = "def times(a, b):\n    return a * b"


def cells(sources):
    return [
        new_code_cell(s) if re.search(r"def |import |ml\.", s) else new_markdown_cell(s)
        for s in sources
    ]


def with_changes(sources, changes):
    return [new for source in sources for new in changes.get(source, [source])]


def carried(changes, earlier=(FIRST,)):
    mine = cells(with_changes(FIRST, changes))
    return [cell.source for cell in carry(mine, cells(SECOND), [*map(cells, earlier)])]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {DOUBLE: [HELPER, SOLVED]},
        {DOUBLE: [HELPER, "def double(x):\n    return x + x"]},
        {DOUBLE: [SOLVED, SOLVED + " + 0"]},
        {WHY: ["**Your answer (why).** Luck.", "And more."]},
        {"End.": ["End.", "def double(x):\n    return 0", "ml.check(double)"]},
        {"ml.check(double)": ["twice = double\nml.check(double)"]},
    ],
    ids=["none", "helper", "no marker", "a copy", "written", "a repair below", "an edit"],
)
def test_work_goes_to_its_place_in_the_new_edition(changes):
    assert carried(changes) == with_changes(SECOND, changes)


def test_a_cell_that_both_changed_keeps_both_changes():
    mine = {TITLE: [TITLE + "\nAsk on Monday."], IMPORTS: [IMPORTS + "\nimport re"]}
    assert carried(mine)[:4] == [SECOND[0], "Ask on Monday.", SECOND[1], *mine[IMPORTS]]


def test_deleted_cells_come_back():
    assert carried({DOUBLE: [], "End.": []}) == SECOND


@pytest.mark.parametrize("earlier", [[FIRST], []])
def test_a_written_answer_that_was_typed_over_its_marker_stays_below_the_question(earlier):
    mine = cells(with_changes(FIRST, {"Why is it so?": [], WHY: ["Luck."]}))
    mine[-2].metadata.tags = ["written"]
    sources = [cell.source for cell in carry(mine, cells(SECOND), [*map(cells, earlier)])]
    assert sources[-3:] == ["Why is it so?", "Luck.", "End."]


def test_a_copy_of_an_unknown_edition_gets_the_new_prose():
    sources = carried({DOUBLE: [SOLVED], "End.": ["End. At last."]}, earlier=[])
    assert TITLE not in sources and {SECOND[0], HALF, SOLVED, "End. At last."} <= {*sources}


@given(st.integers())
def test_no_line_of_a_students_is_lost_however_both_have_changed(seed):
    random = Random(seed)

    def changed(tag):
        kept = [deepcopy(cell) for cell in REAL if random.random() > 0.1]
        kept.insert(random.randrange(len(kept)), kept.pop(random.randrange(len(kept))))
        for i in range(10):
            kept.insert(random.randrange(len(kept)), new_code_cell(f"{tag}_added_{i} = 1"))
            random.choice(kept)["source"] += f"\n{tag}_typed_{i} = 1"
        return kept

    mine, new = changed("mine"), changed("new")
    lines = [line for cell in carry(mine, new, [REAL]) for line in cell.source.splitlines()]
    assert sum(line.startswith("mine_") for line in lines) == 20
    assert sum(line.startswith("new_added") for line in lines) == 10


class Course:
    def __init__(self, root):
        self.notebooks, self.folder = root / "notebooks", root / "my-lessons"
        self.notebooks.mkdir()
        self.script = self.folder / "01_sums.py"

    def publish(self, sources):
        write(self.notebooks / self.script.name, sources)
        return list(hand_out(self.folder))

    def names(self):
        return sorted(path.name for path in self.folder.iterdir() if path.is_file())


def write(path, sources):
    notebook = parse("")
    notebook.cells = cells(sources)
    jupytext.write(notebook, path, fmt="py:percent" if path.suffix == ".py" else "ipynb")


def read(path):
    return [cell.source for cell in jupytext.read(path).cells]


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = Course(tmp_path)
    monkeypatch.setattr("course_ml.exercises.lessons.NOTEBOOKS", course.notebooks)
    assert course.publish(FIRST) == []
    return course


def test_a_new_folder_gets_every_lesson_without_its_slides(tmp_path):
    folder = tmp_path / "new" / "folder"
    assert list(hand_out(folder)) == list(hand_out(folder)) == []
    for lesson in find_lessons():
        text = (folder / lesson.path.name).read_text(encoding="utf-8")
        assert text == lesson.text() and "slideshow" not in text


def test_an_untouched_lesson_is_replaced(course):
    write(course.script.with_suffix(".ipynb"), FIRST)
    assert course.publish(SECOND) == ["01_sums: Updated."]
    assert [read(course.folder / name) for name in course.names()] == [SECOND, SECOND]


@pytest.mark.parametrize("suffix", [".py", ".ipynb"])
def test_a_started_lesson_is_carried_over_once_and_its_file_is_kept(course, suffix):
    mine = {DOUBLE: [HELPER, SOLVED]}
    write(course.script.with_suffix(suffix), with_changes(FIRST, mine))
    before = course.script.with_suffix(suffix).read_bytes()
    (news,) = course.publish(SECOND)
    assert "New to do: half." in news and f'"earlier/01_sums (kept 1){suffix}"' in news
    assert (course.folder / f"earlier/01_sums (kept 1){suffix}").read_bytes() == before
    assert course.publish(SECOND) == [] and len(course.names()) == 2
    course.publish([*SECOND, "More."])
    note, *sources = read(course.script)
    assert note.startswith(NOTE) and sources == [*with_changes(SECOND, mine), "More."]


def test_an_earlier_edition_that_is_copied_back_is_updated_again(course):
    course.publish(SECOND)
    write(course.script, with_changes(FIRST, {DOUBLE: [SOLVED]}))
    course.publish(SECOND)
    assert read(course.script)[1:] == with_changes(SECOND, {DOUBLE: [SOLVED]})


def test_a_folder_with_no_record_is_updated(course):
    write(course.script, with_changes(FIRST, {DOUBLE: [SOLVED]}))
    shutil.rmtree(course.folder / PRIVATE)
    course.publish([SECOND[0], *FIRST[1:]])
    assert read(course.script)[1:] == with_changes(FIRST, {TITLE: SECOND[:1], DOUBLE: [SOLVED]})


def test_a_damaged_file_is_kept(course):
    course.script.with_suffix(".ipynb").write_text('{"cells": [{"source": "my wo')
    assert "(kept 1).ipynb" in course.publish(SECOND)[0]
    assert "my wo" in (course.folder / "earlier/01_sums (kept 1).ipynb").read_text()
    assert read(course.script) == SECOND


def test_an_update_that_was_interrupted_can_be_repeated(course):
    write(course.script, with_changes(FIRST, {DOUBLE: [HELPER, SOLVED]}))
    course.publish(SECOND)
    (course.folder / PRIVATE / "01_sums (kept 1).original").replace(
        course.folder / PRIVATE / "01_sums.original"
    )
    course.publish(SECOND)
    assert read(course.script)[1:] == with_changes(SECOND, {DOUBLE: [HELPER, SOLVED]})


def test_a_lessons_files_are_updated_and_a_changed_one_is_kept(course):
    theirs, mine = course.notebooks / "a.csv", course.folder / "a.csv"
    for text in "1", "2":
        theirs.write_text(text)
        course.publish([*FIRST, "See a.csv"])
        assert mine.read_text() == text
    mine.write_text("mine")
    assert course.publish([*FIRST, "See a.csv"]) == [] and mine.read_text() == "mine"
    theirs.write_text("3")
    assert "a (kept 1).csv" in course.publish([*FIRST, "See a.csv"])[0]
    assert (mine.read_text(), (course.folder / "a (kept 1).csv").read_text()) == ("3", "mine")
