"""The sheets that staff fill in: adjustments and marks, and the work that they belong to."""

import io
import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from course_ml.grading.errors import GradingError
from course_ml.grading.results import likeness
from course_ml.grading.results.adjustments import read_adjustments
from tests.grading.classroom import table
from tests.grading.small_course import HEADER, notebook

EDITED = f"{HEADER}\nZoë Ås,11,01_doubling,1.5,,,,Good\nJo Lee,12,1,2,1,50,,\nCy Cut,,,,,,7,\n"
EUROPEAN = EDITED.replace(",", ";").replace("1.5", "1,5")


def as_workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        cells = line.split(",")
        book.active.append([float(c) if c.replace(".", "").isdigit() else c for c in cells])
    book.active["F3"], book.active["F3"].number_format = 0.5, "0%"
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("adjustments.csv", EDITED.encode()),
        ("Adjustments (1).CSV", f"Week 1\r\n\r\n{EUROPEAN.upper()};;;\n".encode("cp1252")),
        ("adjustments.csv", EDITED.replace(",", "\t").replace("50", "50%").encode("utf-16")),
        ("adjustments.xlsx", as_workbook(EDITED)),
    ],
    ids=["plain", "european", "utf16", "xlsx"],
)
def test_a_sheet_is_read_as_people_save_it(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "~$adjustments.xlsx").write_bytes(b"\0")
    lines = read_adjustments(tmp_path)
    assert [line.student.id for line in lines] == ["11", "12", ""]
    assert lines[0].student.name.lower() == "zoë ås" and lines[0].entries["written"] == 1.5
    assert lines[1].entries == {"written": 2, "penalty_points": 1, "penalty_percent": 50}
    assert all(line.is_about("01_doubling") for line in lines)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Jo,12,,good,,,,", "line 2: written must be a number"),
        ("Jo,12,,,,0.1,,", "10 for 10%"),
        ("Jo,12,,1,5,,,,x,y", "more cells"),
        ('Jo,12,,1,,,,"Good\nAl,13,,2,,,,', "line 2 opens a quotation mark"),
        ('Jo,12,,1,,,,"Good\nAl,13,,2,,,,A "fine" try', "line 2 opens a quotation mark"),
        ('Jo,12,,1,,,,"Good\nAl,13,,2,,,,Fine"', "line 2 opens a quotation mark"),
        ("Jo,12,,,,,,,perhaps", "excused must be no or yes"),
        ("*,,,,,,0,", "give the lesson"),
    ],
)
def test_an_unclear_cell_is_named(tmp_path, rows, words):
    (tmp_path / "adjustments.csv").write_text(f"{HEADER},excused\n{rows}\n")
    with pytest.raises(GradingError, match=words):
        read_adjustments(tmp_path)


def test_a_typed_comment_may_start_with_a_quotation(tmp_path):
    (tmp_path / "adjustments.csv").write_text(f'{HEADER}\nJo,12,,1,,,,"Entropy" is right\n')
    (line,) = read_adjustments(tmp_path)
    assert line.entries == {"written": 1, "comment": "Entropy is right"}


def test_a_misspelt_column_is_not_passed_over(tmp_path):
    (tmp_path / "adjustments.csv").write_text(f"{HEADER},Extention\nJo,12,,,,,,,yes\n")
    with pytest.raises(GradingError, match="Is that extension"):
        read_adjustments(tmp_path)


def test_a_second_marker_can_type_a_short_sheet(course):
    course.grade({"Wright, Gus.ipynb": notebook(1)})
    comment = "Good.\nCheck the sign, the base, the sum, the shares, and the rest."
    sheet = f'Student,Lesson,Penalty points,Comment\nGus Wright,1,2,"{comment}"\n'
    course.write({"results/adjustments-ta2.csv": sheet})
    assert course.grade() == set() and course.scores() == {"Wright, Gus": 6}
    course.write({"results/adjustments-ta2.csv": sheet.replace("Penalty points", "Minus")})
    with pytest.raises(GradingError, match="column minus, which is none of"):
        course.grade()


def test_an_entry_that_cannot_be_right_holds_its_grade(course):
    names = ["al_1", "bo_2", "bo_3", "cy_4", "diana_5"]
    course.grade({f"{name}_9{name[-1]}_x.ipynb": notebook(1) for name in names})
    course.adjust(
        {"student": "al", "override": 85},
        {"student": "bo", "penalty_points": 1},
        {"student": "cy", "penalty_points": 1},
        {"student": "dianna", "override": 1},
        {"student": "diana", "comment": "Neat."},
        {"student": "absent", "override": 3},
    )
    second = [{"id": "4", "penalty_points": 2}, {"student": "diana", "penalty_points": 2}]
    course.adjust(*second, name="adjustments-ta2.csv")
    before = (course.out / "adjustments.csv").read_bytes()
    assert course.grade() == {("ENTRY", name) for name in ["al", "bo", "cy", ""]}
    for words in ["85, but it is out of 10", "fits several", "differ in", "no grade of dianna"]:
        assert words in course.said()
    assert [course.scores()[name] for name in ["al", "diana", "absent"]] == [8, 6, 3]
    assert (course.out / "adjustments.csv").read_bytes() == before


def test_a_column_of_the_instructors_own_is_kept(course):
    sheet = f"{HEADER},to do\nal,,,,,,,,ask about week 2\n"
    course.write({"results/adjustments.csv": sheet})
    course.grade({"al.ipynb": notebook(1)})
    assert (course.out / "adjustments.csv").read_text() == sheet


def test_an_adjustment_belongs_to_the_work_that_it_was_given_for(course):
    course.grade({name: notebook(1, "Twice.") for name in ["al.ipynb", "bo.ipynb", "cy.ipynb"]})
    entries = [{"student": name, "written": 2} for name in ["al", "bo"]]
    entries += [{"student": "cy", "override": 9}, {"student": "di", "override": 0}]
    course.adjust(*entries)
    again = {
        "al.ipynb": notebook(1, "no idea"),
        "bo.ipynb": notebook(1, "Twice.", halve="x"),
        "cy.ipynb": notebook(1, "Twice.", halve="x"),
        "di.ipynb": notebook(1),
    }
    changed = {("CHANGED", name) for name in ["al", "cy", "di"]}
    assert course.grade(again) == changed | {("UNMARKED", "al"), ("UNMARKED", "cy")}
    assert course.scores() == {"al": 8, "bo": 6, "cy": 4, "di": 8}
    entries[0]["written"], entries[2]["work"] = 0, course.row("cy")["work"]
    course.adjust(*entries[:3])
    assert course.grade() == set() and course.scores() == {"al": 8, "bo": 6, "cy": 9, "di": 8}
    assert ("CHANGED", "cy") in course.grade({"cy.ipynb": notebook(1, "Third try.")})


def test_the_instructor_can_let_an_earlier_file_count(course):
    course.grade({"al_1_5_x.ipynb": notebook(1), "bo_2_6_x.ipynb": notebook(1)})
    assert course.grade({"al_LATE_1_7_x.pdf": b"%PDF"}) == {("UNREADABLE", "al")}
    assert course.scores() == {"al": None, "bo": 8}
    code = course.said().partition("al_1_5_x.ipynb (")[2][:7]
    course.adjust({"student": "al", "work": code})
    assert course.grade() == set() and course.scores()["al"] == 8
    assert course.row("al")["late"] == "no"


def test_last_weeks_lesson_does_not_replace_what_was_handed_in_for_it(course):
    names = ["al_1", "bo_2", "cy_3", "di_4", "ed_5", "fay_6", "gil_7"]
    course.grade({f"{name}_1{name[-1]}_x.ipynb": notebook(1, halve="x") for name in names[:2]})
    week_2 = {f"{name}_2{name[-1]}_x.ipynb": notebook(2) for name in names[1:]}
    week_2["al_1_21_x.ipynb"] = notebook(1)
    week_2["bo_2_30_blank.ipynb"] = notebook(3, square="...", cube="...")
    assert course.grade(week_2) == {("WHICH_FILE", "al")}
    assert course.scores() == {"al": 4, "bo": 4} and course.scores(week=3) == {}


def test_a_blank_exercise_differs_from_one_that_the_copy_never_had(course):
    files = {"al.ipynb": notebook(1, halve="..."), "bo.ipynb": notebook(1, halve=None)}
    assert course.grade(files) == {("NEVER_HAD", "bo")}
    assert "not in your copy" in course.feedback("bo") and "not attempted" in course.feedback("al")
    course.adjust({"student": "*", "lesson": "*", "never_had": "zero"})
    assert course.grade() == set() and course.scores() == {"al": 4, "bo": 4}
    course.adjust({"student": "*", "lesson": "*", "never_had": "excuse"})
    assert course.grade() == set() and course.scores() == {"al": 4, "bo": 6.67}


def test_settings_change_points_and_leave_questions_ungraded(course):
    settings = 'late_penalty_percent = 50\nungraded = ["why_double", "halve"]\n[points]\ndouble = 6'
    course.write({"instructor/settings.toml": settings})
    course.adjust({"student": "bo", "penalty_percent": 10})
    work = notebook(1, "Twice.", halve=None)
    assert course.grade({"al_LATE_1_5_x.ipynb": work, "bo_LATE_2_6_x.ipynb": work}) == set()
    assert course.scores() == {"al": 3, "bo": 5.4} and course.row("al")["max_score"] == "6"


def test_marks_that_differ_or_are_too_high_are_not_used(course):
    course.grade({f"{name}.ipynb": notebook(1, name) for name in ["al", "bo", "cy"]})
    (row, *_) = table(course.out / "marking/01_doubling.csv")
    assert (row["answer"], row["rubric"]) == ("al", "1 for the rule, 1 for an example.")
    shutil.copy(course.out / "marking/01_doubling.csv", course.out / "marking/second opinion.csv")
    course.mark("01_doubling.csv", {"al": "1,5", "bo": "1", "cy": "3"})
    course.mark("second opinion.csv", {"al": "1.5", "bo": "2"})
    assert {name for topic, name in course.grade() if topic == "ENTRY"} == {"bo", "cy"}
    assert course.scores() == {"al": 9.5, "bo": 8, "cy": 8}


def test_students_with_the_same_file_have_their_own_marks(course):
    course.grade(dict.fromkeys(["al.ipynb", "bo.ipynb"], notebook(1, "Twice.")))
    course.mark("01_doubling.csv", {"al": "2", "bo": "0"})
    assert course.grade() == set() and course.scores() == {"al": 10, "bo": 8}
    (course.out / "received/0001.json").unlink()
    assert course.grade({"al.ipynb": notebook(1, "Twice.")}) == {("ENTRY", "")}
    assert course.said() == "01_doubling.csv, line 3 fits no answer"


def test_a_blank_sheet_is_dealt_out_when_markers_are_named(course):
    course.grade({f"{name}.ipynb": notebook(1, name) for name in ["al", "bo", "cy"]})
    course.grade(markers=["ann", "ben"])
    course.grade({"di.ipynb": notebook(1, "di")}, markers=["ann", "ben"])
    assert course.sheets() == {
        "01_doubling-ann.csv": ["al"],
        "01_doubling-ben.csv": ["bo", "cy"],
        "01_doubling-ben-2.csv": ["di"],
    }


EARLIER = Path(__file__).with_name("results_of_0.1")
EARLIER_SCORES = {"Zoë Ås": 9.5, "Bo Berg": 2, "Cy Chen": 8, "Di Diaz": 7, "Ed Eze": 6}


def test_a_results_folder_of_version_0_1_opens_whole(course):
    shutil.copytree(EARLIER, course.out)
    assert {
        r["student"]: float(r["score"]) for r in table(EARLIER / "grades.csv")
    } == EARLIER_SCORES
    for _ in range(2):
        problems = course.grade({"Bo Berg_72_assignsubmission_file_/a.ipynb": notebook(2)})
        assert problems == {("UNMARKED", "Cy Chen")} and course.scores() == EARLIER_SCORES
    assert "As x &lt; 2x &amp; so on." in course.feedback("Zoe")
    (bo,) = [row for row in table(course.out / "totals.csv") if row["student"] == "Bo Berg"]
    assert (bo["total"], bo["max_total"]) == ("10", "20")
    assert (course.out / "adjustments.csv").read_bytes() == (
        EARLIER / "adjustments.csv"
    ).read_bytes()


def test_the_adjustments_of_version_0_1_stay_with_their_work(course):
    shutil.copytree(EARLIER, course.out)
    files = {
        "Zoë Ås_11": notebook(1, "As x < 2x & so on."),
        "Bo Berg_12": notebook(1, "no idea", halve="x / 2 + 1"),
        "Di Diaz_14": b"{",
        "Ed Eze_15": notebook(1),
    }
    problems = course.grade({f"{k}_assignsubmission_file_/a.ipynb": v for k, v in files.items()})
    assert {name for topic, name in problems if topic == "CHANGED"} == {"Bo Berg", "Ed Eze"}
    assert course.scores() == EARLIER_SCORES | {"Bo Berg": 1, "Ed Eze": 8}


def test_the_code_that_version_0_1_marked_reaches_the_staff(course, monkeypatch):
    shutil.copytree(EARLIER, course.out)
    (spliced,) = (course.out / "spliced").iterdir()
    shutil.copy(spliced, spliced.with_name("Cy_Chen_13-cc3ce9-01_doubling.ipynb"))
    monkeypatch.setattr(likeness, "LEAST_LINES", 1)  # as these answers are short
    monkeypatch.setattr(likeness, "LEAST_TOKENS", 1)
    course.grade()
    (page,) = (course.out / "staff").glob("Ed_Eze*")
    assert "<pre>def double(x):\n    return x</pre>" in page.read_text("utf-8")
    report = (course.out / "report.html").read_text("utf-8")
    (line,) = [line for line in report.splitlines() if "double</code> is the same for" in line]
    assert "Cy Chen" in line and "Ed Eze" in line


HELPER = "def one():\n    return 1"


@pytest.mark.parametrize(
    ("changes", "stays"),
    [
        ({}, True),
        ({"double": "(x)  # as it was typed", "first_cell": f"%time 1\n{HELPER}  # too"}, True),
        ({"double": "x + x"}, False),
        ({"double": "..."}, False),
        ({"written": "Now I see."}, False),
        ({"first_cell": HELPER.replace("1", "2")}, False),
    ],
)
def test_an_override_of_version_0_1_stays_only_with_the_same_work(course, changes, stays):
    shutil.copytree(EARLIER, course.out)
    (spliced,) = (course.out / "spliced").iterdir()
    with_helper = json.dumps(f"code = [{HELPER!r},")[:-1]
    spliced.write_text(spliced.read_text().replace('"code = [', with_helper))
    again = notebook(1, **{"first_cell": HELPER, "double": "x"} | changes)
    problems = course.grade({"Ed Eze_15_assignsubmission_file_/a.ipynb": again})
    assert (("CHANGED", "Ed Eze") not in problems) == stays
    assert (course.scores()["Ed Eze"] == 6) == stays


def test_a_results_folder_of_version_0_2_opens_whole(course):
    """It has two downloads, a roster, a mark, and an override for a file that was then replaced."""
    shutil.copytree(EARLIER.with_name("results_of_0.2"), course.out)
    assert course.grade() == {("CHANGED", "Berg, Bo")}
    assert "override 6 was given for bergbo_LATE_12_502_a.ipynb" in course.said()
    assert course.scores() == {"Ås, Zoë": 9.5, "Berg, Bo": 8}
    assert course.row("Berg, Bo")["late"] == "yes"
