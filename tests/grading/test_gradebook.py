"""Canvas's gradebook and Moodle's worksheet: who is in them, and which cells are ours."""

import csv
import io
import zipfile

import pytest

from course_ml.grading.errors import GradingError
from course_ml.grading.results.gradebook import Gradebook
from tests.grading.classroom import table
from tests.grading.small_course import notebook

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Doubling (8),Current Score (2027)
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,100.00,(read only)
"Ås, Zoë",11,007,zas,=A,4.00,,80
"Lee, Jo",13,008,jl2,A,,50.00,
"Lee, Jo",12,009,jl1, A ,,,
"Away, Al",14,010,aa,A,3.00,EX,
"Not, Nat",15,011,nn,A,,N/A,
"""
MOODLE = """Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Feedback comments
Participant 11,Zoë Ås,z@example.org,Submitted for grading,Red,,20.00,"two\r\nlines"
Participant 12,Jo Lee,j@example.org,Submitted for grading,Red,,20.00,- a list
Participant 13,Red Smith,r@example.org,Submitted for grading - 2 hours late,Blue,,20.00,
"""
GERMAN = """ID;Vollständiger Name;E-Mail;Status;Bewertung;Bestwertung;Zuletzt geändert;Kommentar
Teilnehmer/in11;Zoë Ås;z@example.org;Abgegeben;;3,00;-;
Teilnehmer/in12;Jo Lee;j@example.org;Abgegeben;;3,00;-;
"""


def moodle(**files):
    return {f"{name}_assignsubmission_file/a.ipynb": content for name, content in files.items()}


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def test_only_our_own_cells_of_a_canvas_gradebook_change(course):
    names = ["åszoë_11", "leejo_12", "leejo_13", "awayal_14", "gonegil_16"]
    files = {f"{name}_9{name[-2:]}_x.ipynb": notebook(1) for name in names}
    problems = course.grade(files, CANVAS.encode("utf-8-sig"))
    assert problems == {("CELL", "Lee, Jo"), ("NOT_LISTED", "gonegil")}
    assert "(13), 01_doubling: 'Doubling (8)' holds 50.00" in course.said()
    expected = CANVAS.replace("4.00,,80", "4.00,80,80").replace(" A ,,,", " A ,,80,")
    assert (course.out / "gradebook.csv").read_bytes().replace(b"\r", b"") == expected.encode(
        "utf-8-sig"
    )
    course.adjust(
        {"id": "13", "override": 5}, {"id": "11", "penalty_points": 1}, {"id": "16", "excused": "x"}
    )
    assert course.grade(None, expected) == set()
    assert course.column("Doubling (8)")[2:] == ["70", "50.00", "80", "EX", "N/A"]


def test_plain_files_are_matched_by_login_and_never_by_a_shared_name(course):
    files = {"zas.ipynb": notebook(1), "Lee, Jo.ipynb": notebook(1)}
    problems = course.grade(files, CANVAS, column="quiz")
    assert {("NOT_LISTED", "Lee, Jo"), ("MISSING", "Lee, Jo")} < problems
    assert "holds 4.00" not in course.said() and course.scores()["Ås, Zoë"] == 8


def test_lessons_add_up_in_one_column_only_when_asked(course):
    files = {"zas/02.ipynb": notebook(2), "zas/03.ipynb": notebook(3, cube="x")}
    assert ("COLUMN", "02_signs") in course.grade(files, CANVAS, column="Doubling")
    assert not (course.out / "gradebook.csv").exists()
    course.grade(None, CANVAS, column="Doubling", gradebook_lessons=["2", "3"])
    assert course.column("Doubling (8)")[2] == "60"


def test_a_quiz_on_the_same_topic_is_not_the_labs_column(course):
    book = CANVAS.replace("Quiz (7)", "Doubling quiz (7)").replace("Doubling (8)", "Lab 1 (8)")
    assert ("COLUMN", "01_doubling") in course.grade({"jl1.ipynb": notebook(1)}, book)
    assert not (course.out / "gradebook.csv").exists()
    course.grade(None, book.replace("Lab 1", "Lab 1: Doubling"))
    assert course.column("Doubling quiz (7)")[4] == ""
    assert "01_doubling goes in the column 'Lab 1: Doubling (8)'" in course.summary


def test_the_only_column_is_taken_unless_another_lesson_may_want_it(course):
    book = "Student,ID,SIS Login ID,Lab (8)\nPoints Possible,,,10\nZoë,11,zas,\n"
    files = {"zas/02.ipynb": notebook(2), "zas/03.ipynb": notebook(3, cube="x")}
    assert course.grade(files, book) == {("COLUMN", "02_signs"), ("COLUMN", "03_powers")}
    assert course.grade(None, book, gradebook_lessons=["3"]) == set()
    assert course.column("Lab (8)") == ["10", "4"]


def test_last_weeks_column_is_not_shared_by_a_slip(course):
    course.grade({"zas.ipynb": notebook(1)}, CANVAS, column="Doubling")
    week_2 = {"zas.ipynb": notebook(2, negate="x")}
    assert ("COLUMN", "02_signs") in course.grade(week_2, CANVAS, column="Doubling")
    assert course.column("Doubling (8)")[2] == "80"
    course.grade(None, CANVAS, column="Doubling", gradebook_lessons=["1", "2"])
    assert ("COLUMN", "02_signs") not in course.grade(None, CANVAS)
    assert course.column("Doubling (8)")[2] == "60"


def test_a_score_that_is_put_back_by_hand_stays(course):
    def holding(score):
        return CANVAS.replace("4.00,,80", f"4.00,{score},80")

    course.grade({"zas.ipynb": notebook(1, halve="x")}, CANVAS)
    course.grade({"zas.ipynb": notebook(1)}, holding("40.00"))
    assert course.column("Doubling (8)")[2] == "80"
    assert ("CELL", "Ås, Zoë") not in course.grade(None, holding("80.00"))
    assert ("CELL", "Ås, Zoë") in course.grade(None, holding("40.00"))
    assert course.column("Doubling (8)")[2] == "40.00"


def test_new_groups_do_not_change_an_earlier_weeks_marks(course):
    def groups(of_jo):
        rows = f"Zoë,11,Red\nJo,12,{of_jo}\nAl,14,Blue\n"
        return f"name,canvas_user_id,group_name\n{rows}"

    course.write({"results/groups.csv": groups("Red")})
    files = {"red_11_901_x.ipynb": notebook(1), "blue_14_902_x.ipynb": notebook(1, halve="x")}
    course.grade(files, CANVAS)
    uploaded = (course.out / "gradebook.csv").read_bytes()
    course.write({"results/groups.csv": groups("Blue")})
    assert ("REGROUPED", "Lee, Jo") in course.grade(None, uploaded)
    assert course.column("Doubling (8)")[4] == "80"
    for group, score in [("Red", "80"), ("Blue", "40")]:
        course.write({"results/groups-01.csv": groups(group)})
        assert ("REGROUPED", "Lee, Jo") not in course.grade(None, uploaded)
        assert course.column("Doubling (8)")[4] == score


def test_a_grade_that_moodle_has_locked_is_named(course):
    sheet = """Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed
Participant 11,Zoë Ås,Submitted,,10.00,Yes
Participant 12,Jo Lee,Submitted,,10.00,No
"""
    files = moodle(**{"Zoë Ås_11": notebook(1), "Jo Lee_12": notebook(1)})
    assert course.grade(files, sheet) == {("CELL", "Jo Lee")}
    assert course.column("Grade") == ["8", ""]


def test_anonymous_marks_follow_the_names_when_canvas_shows_them(course):
    work = notebook(1, "Twice.")
    hidden = CANVAS.replace("4.00,,80", "4.00,N/A,80")
    assert ("NOT_LISTED", "anon_Ab12c") in course.grade({"anon_Ab12c_901_x.ipynb": work}, hidden)
    course.mark("01_doubling.csv", "1")
    assert ("CELL", "Ås, Zoë") in course.grade({"åszoë_11_901_x.ipynb": work}, hidden)
    course.grade(None, CANVAS)
    assert course.column("Doubling (8)")[2] == "90" and "anon_Ab12c" not in course.scores()


def test_a_moodle_group_is_not_the_participant_with_its_number(course):
    course.write({"instructor/settings.toml": "late_penalty_percent = 25"})
    course.grade(moodle(Red_13=notebook(1, "Twice."), Blue_11=notebook(1, halve="x")))
    course.mark("01_doubling.csv", "1")
    course.adjust({"student": "Red", "penalty_points": 1}, {"student": "Jo Lee", "comment": "Hush"})
    assert course.grade(None, MOODLE) == set()
    after = cells((course.out / "gradebook.csv").read_bytes().decode())
    assert [row.pop(5) for row in after] == ["Grade", "16", "16", "6"]
    assert after == [row[:5] + row[6:] for row in cells(MOODLE)]
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        shared = archive.read("Red_13_assignsubmission_file_/feedback.html").decode()
    assert "Twice." in shared and "Hush" not in shared and "Hush" in course.feedback("Jo_Lee")


def test_each_moodle_worksheet_gets_its_own_lesson_and_the_term_adds_up(course):
    course.grade(moodle(**{"Zoë Ås_11": notebook(1), "Jo Lee_12": notebook(1, halve="x")}))
    week_2 = moodle(**{"Zoë Ås_22": notebook(2), "Jo Lee_21": notebook(2)})
    assert course.grade(week_2, GERMAN.encode("cp1252")) == set()
    after = cells((course.out / "gradebook.csv").read_text(encoding="utf-8"), ";")
    assert [row[4] for row in after] == ["Bewertung", "2,4", "1,2"]
    totals = {row["student"]: row["total"] for row in table(course.out / "totals.csv")}
    assert totals == {"Jo Lee": "12", "Zoë Ås": "16"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MOODLE.replace("Maximum Grade", "Scale").replace("20.00", '"Fail\nPass"'), "on a scale"),
        (GERMAN.replace("3,00", '"Nein\nJa"'), "on a scale"),
        (CANVAS + '"Lee, Jo",12,,,,,,\n', "2 rows for the student with id 12"),
        (CANVAS.replace('Jo",13', "Jo,13"), "cannot be read"),
        (CANVAS.replace("100.00", "lots"), "maximum of 'Doubling \\(8\\)' is not a number"),
        ("student,id,lesson\nal,1,01\n", "neither a Canvas"),
    ],
)
def test_a_gradebook_that_will_not_do_is_refused(tmp_path, text, words):
    (tmp_path / "book.csv").write_text(text, encoding="utf-8")
    with pytest.raises(GradingError, match=words):
        Gradebook(tmp_path / "book.csv")
