"""What the instructor gets back from the command: tables and pages, run after run."""

import inspect
import json
import os
import re
import shutil
import signal
import subprocess
import time
import zipfile

import psutil
import pytest
from bs4 import BeautifulSoup

from course_ml.algorithms import impurity
from course_ml.exercises.verdict import Verdict
from course_ml.grading import commands, term
from course_ml.grading.errors import GradingError
from course_ml.grading.intake import reading
from course_ml.grading.intake.students import Student
from course_ml.grading.replay.marking import Mark, Marking
from course_ml.grading.results.grades import Grade
from course_ml.grading.results.likeness import alike, tokens
from tests.browser import needs_browser, open_page
from tests.grading.classroom import GRADE, RECORDS, grade, table, zipped
from tests.grading.small_course import LESSONS, Course, notebook

SCRIPT = "<script>alert(1)</script>"
ESSAY = "Doubling adds a number to itself, so the result is always two times as far from zero."
CLASS = {
    "Zoë Ås_11_assignsubmission_file_/a.ipynb": notebook(1, f"{ESSAY} So $H = 0$."),
    "Jo Lee_12_assignsubmission_file_/a.ipynb": notebook(1, ESSAY, halve="x / 2 + 1"),
    "Jo Lee_13_assignsubmission_file_/a.ipynb": notebook(1, ESSAY.upper(), halve="x / 2 + 1"),
    "=1+<b>_14_assignsubmission_file_/a.ipynb": notebook(1, f"={SCRIPT}", double=repr(SCRIPT)),
    "Cy Cut_15_assignsubmission_file_/a.ipynb": b"{",
    "王 芳_16_assignsubmission_file_/a.ipynb": notebook(1, halve="x / 2 if x < 17 else 0"),
}
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Graded by the real command in an ASCII locale, then marked and adjusted."""
    course = Course(tmp_path_factory.mktemp("graded"))
    course.write({f"in/{name}": content for name, content in CLASS.items()})
    options = "--instructor", course.instructor, "--markers", "Zoë"
    run = grade(course.folder / "in", course.out, *options, env=os.environ | ASCII)
    assert run.returncode == 1 and "5 graded, 1 unreadable" in run.stdout, run.stderr
    assert "Needs your attention" in run.stderr and "Cy Cut (15)" in run.stderr
    (sheet,) = course.sheets()
    course.mark(sheet, "1.5", "Say *why*.")
    course.adjust({"student": "Jo Lee", "id": "12", "penalty_points": 1, "penalty_percent": 10})
    assert course.grade() == {("UNREADABLE", "Cy Cut")}
    return course


def page(course, pattern):
    (path,) = course.out.glob(pattern)
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_the_tables(graded):
    rows = table(graded.out / "grades.csv")
    assert {row["id"]: (row["score"], row["max_score"], row["final"]) for row in rows} == {
        "11": ("9.5", "10", "yes"),
        "12": ("3.95", "10", "yes"),
        "13": ("5.5", "10", "yes"),
        "14": ("5.5", "10", "yes"),
        "15": ("", "10", "no"),
        "16": ("6", "10", "yes"),
    }
    assert {row["file"].lstrip("'") for row in table(graded.out / "files.csv")} == set(CLASS)
    assert (graded.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_students_text_stays_text(graded):
    for path in graded.out.rglob("*.csv"):
        assert not any(cell.startswith("=") for row in table(path) for cell in row.values())
    pages = [path.read_text(encoding="utf-8") for path in graded.out.rglob("*.html")]
    assert len(pages) == 13 and not any(SCRIPT in text or "<b>" in text for text in pages)
    assert sum("&lt;script&gt;" in text for text in pages) == 2


def test_feedback_is_a_sum_that_can_be_followed(graded):
    feedback = page(graded, "feedback/Jo_Lee_12*")
    cells = [row.select_one("td.number").text for row in feedback.select("tbody tr")]
    assert cells == ["4", "0", "1.5", "5.5", "−0.55", "−1", "3.95"]
    assert "This is one too many." in feedback.text and feedback.find("em").text == "why"
    assert page(graded, "feedback/Zoe*").find("math").text == "H=0"


def test_only_the_staff_see_a_hidden_case(graded):
    staff, feedback = page(graded, "staff/16-*"), page(graded, "feedback/16-*").text
    assert [item.text for item in staff.select("dd")] == ["halve(17)", "8.5", "0"]
    assert "x / 2 if x < 17 else 0" in staff.text and "right on 1 of them" in feedback
    assert "17" not in feedback and "definition" not in page(graded, "feedback/Zoe*").text


def test_the_report_names_people(graded):
    report = page(graded, "report.html")
    assert report.h2.text == "Needs your attention" and "Cy Cut" in report.select_one(".mark").text
    assert "one too many.2: Jo Lee; Jo Lee" in report.text
    assert re.search(r"why_double is the same for: Jo Lee; Jo Lee\s*\n", report.text)
    assert report.text.count("is the same for") == 1  # short right answers agree by chance
    assert all((graded.out / a["href"].partition("#")[0]).exists() for a in report.select("a"))


@needs_browser
def test_the_table_of_students_sorts(graded):
    with open_page() as browser:
        browser.goto((graded.out / "report.html").as_uri())
        ids = browser.locator("#students tbody td:first-of-type")
        browser.get_by_role("button", name="Lesson 01").click()
        assert ids.all_inner_texts() == ["15", "12", "14", "13", "16", "11"]
        browser.get_by_role("button", name="Lesson 01").press("Enter")
        assert ids.all_inner_texts()[:2] == ["11", "16"]


def test_moodle_can_read_the_names_in_the_zip(graded):
    with zipfile.ZipFile(graded.out / "feedback.zip") as archive:
        found = {name.split("_")[1]: name for name in archive.namelist()}
        assert found["11"] == "Zoë Ås_11_assignsubmission_file_/feedback.html"
        assert len(found) == 6 and "3.95 of 10" in archive.read(found["12"]).decode()


def test_canvas_can_read_the_names_in_the_zip(course):
    files = {
        "LATE_anon_a1B2c_901_x.ipynb": notebook(1, "$x$"),
        "team_a_7_902_x.zip": zipped({"x.ipynb": notebook(1)}),
    }
    course.grade(files)
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        assert archive.namelist() == ["anon_a1B2c_901_feedback.ipynb", "team a_7_902_feedback.html"]
        assert "<p>$x$</p>" in json.loads(archive.read(archive.namelist()[0]))["cells"][0]["source"]


def test_a_long_answer_that_is_the_solutions_is_pointed_out(course):
    formula = "(" + "\n        + ".join(f"{i} * x" for i in range(20)) + ")"
    course.publish("01_doubling", {"double": formula, "halve": "x / 2"})
    mine = formula.replace("19 * x", "x * 19")
    files = {
        "al.ipynb": notebook(1, double=f"{formula}  # mine"),
        "bo.ipynb": notebook(1, double=mine),
    }
    assert course.grade(files) == set() and course.scores() == {"al": 8, "bo": 8}
    (item,) = page(course, "report.html").select("li")
    assert item.text.strip() == "double is the solution's: al"
    assert tokens('def f(x):\n    """Doc."""\n    return  x+1 # so') == (
        "return",
        "x",
        "+",
        "1",
        "\n",
    )


def test_an_answer_that_is_the_librarys_is_pointed_out():
    body = inspect.getsource(impurity.remainder).rpartition('"""')[2]
    answers = {
        "al": f"def information_gain(labels, groups):  # mine{body}",
        "bo": f"def information_gain(\n    labels: list,\n    groups: list,\n) -> float:{body}",
        "cy": f"def information_gain(labels, groups):{body.replace('branches', 'parts')}",
    }
    verdict = Verdict("information_gain", "wrong")
    grades = [
        Grade(Student(name), "01", marks=[Mark(0, 3, verdict, code)])
        for name, code in answers.items()
    ]
    found = alike(grades, [RECORDS["information_gain"]], [])
    assert found == [("information_gain", "the library's `remainder`", grades[:2])]


def test_a_rerun_reads_no_file_and_draws_no_case_until_the_course_changes(course, monkeypatch):
    course.grade({"al.ipynb": notebook(1, "Twice.", halve=None)})
    before, calls = (course.out / "grades.csv").read_bytes(), []
    for module, name in [(reading, "read_works"), (term, "hidden_task")]:
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real: calls.append(real) or real(*a))
    course.grade()
    assert not calls and (course.out / "grades.csv").read_bytes() == before
    course.write({"instructor/settings.toml": "[points]\ndouble = 5"})
    course.grade()
    assert {call.__name__ for call in calls} == {"hidden_task"}
    course.publish("01_doubling", {"double": "2 * x"})
    course.grade()
    assert "read_works" in {call.__name__ for call in calls}


def test_a_helper_file_runs_and_a_mended_key_counts(real_course):
    course = real_course
    work = notebook(1, first_cell="import helper", double="helper.double(x)")
    helper = b"def double(x):\n    return x + x\n"
    assert course.grade({"bo_2_12_work.ipynb": work, "bo_2_13_helper-1.py": helper}) == set()
    assert course.scores() == {"bo": 8}
    course.publish("01_doubling", LESSONS["01_doubling"] | {"double": "3 * x"})
    assert course.grade() == set() and course.scores() == {"bo": 4}


def test_a_download_can_be_taken_back(course):
    course.grade({"al.ipynb": notebook(1)})
    course.grade({"last year.ipynb": notebook(2)})
    (course.out / "received/0002.json").unlink()
    course.grade()
    assert [row["student"] for row in table(course.out / "totals.csv")] == ["al"]
    assert len(list(course.out.glob("feedback/*"))) == 1


def test_the_results_folder_can_be_moved(course):
    course.grade({"al.ipynb": notebook(1)})
    course.out = shutil.move(course.out, course.folder / "elsewhere")
    assert course.grade() == set() and course.scores() == {"al": 8}


def test_a_fault_of_the_grader_is_never_a_zero(course, monkeypatch):
    monkeypatch.setattr(term, "mark_all", lambda *_: [Marking(fault="disk full")])
    assert course.grade({"ada.ipynb": notebook(1)}) == {("FAULT", "ada")}
    assert "disk full" in course.said()
    assert (course.row("ada")["status"], course.row("ada")["score"]) == ("grader error", "")


def test_a_score_that_a_limit_lowered_waits_until_it_is_accepted(course, monkeypatch):
    marking, accepted = Marking([Mark(0, 4, Verdict("double", "crashed"), stopped=True)]), []

    def mark_all(submissions, *_):
        accepted.append(submissions[0].accepted)
        return [marking]

    monkeypatch.setattr(term, "mark_all", mark_all)
    assert course.grade({"ada.ipynb": notebook(1)}) == {("STOPPED", "ada")}
    course.adjust({"student": "ada", "work": course.row("ada")["work"].upper()})
    assert course.grade() == set() and accepted == [False, True]


def test_the_refusal_names_the_container(course, monkeypatch):
    monkeypatch.setattr(commands.confine, "why_unavailable", lambda: "it needs Linux")
    with pytest.raises(GradingError, match="docker compose run --rm --build grade"):
        commands.grade_class(course.folder / "in", course.out, course.instructor)


def test_a_long_path_for_temporary_files_does_not_stop_the_grader(real_course):
    course, long = real_course, "t" * 110
    course.write({"in/a.ipynb": notebook(1), f"{long}/.keep": b""})
    options = ["--out", course.out, "--instructor", course.instructor]
    env = os.environ | {"TMPDIR": str(course.folder / long)}
    done = subprocess.run([*GRADE, course.folder / "in", *options], env=env, capture_output=True)
    assert b"Files: 1 graded" in done.stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_a_stopped_run_leaves_no_process_and_goes_on_where_it_stopped(real_course, stop):
    course = real_course
    endless = notebook(1, first_cell="open('up', 'w')\nwhile True: pass")
    course.write({"in/a.ipynb": notebook(1), "in/b.ipynb": endless, "tmp/.keep": b""})
    options = ["--out", course.out, "--instructor", course.instructor, "--jobs", "1"]
    grader = psutil.Popen(
        [*GRADE, course.folder / "in", *options],
        env=os.environ | {"TMPDIR": str(course.folder / "tmp")},
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    while not any("up" in names for _, _, names in os.walk(course.folder / "tmp")):
        assert grader.poll() is None
        time.sleep(0.1)
    family = grader.children(recursive=True)
    grader.send_signal(stop)
    assert grader.wait() != 0
    left = psutil.wait_procs(family, timeout=20)[1]
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []
    course.write({"in/b.ipynb": b"{"})
    assert "Ran 0; 1 had not changed" in grade(course.folder / "in", course.out, *options).stdout
