"""Folders and zips as people and LMSs make them: whose is each file, and which one counts?"""

import os
import zipfile

import pytest

from course_ml.exercises.lessons import find_lessons
from course_ml.grading.errors import GradingError
from course_ml.grading.intake import collect
from course_ml.grading.intake.attempts import choose
from course_ml.grading.intake.reading import find_assignments, read_files
from course_ml.grading.intake.received import Received
from tests.grading.classroom import hand_in, zipped
from tests.grading.small_course import notebook

SOLVED, HALF = notebook(1), notebook(1, halve="...")
WRONG, BLANK = notebook(1, halve="x"), notebook(1, double="...", halve="...")


def read(course, *downloads):
    """The files of these downloads, each a folder, or a dict that is zipped."""
    for source in downloads:
        if isinstance(source, dict):
            source = hand_in(course.folder, {"class.zip": zipped(source)}) / "class.zip"
        received = Received(course.out)
        received.add(source)
        received.save()
    files = read_files(list(received.files()), find_lessons(course.instructor), course.out)
    find_assignments(files)
    return files


def students(files):
    found = {file.origin.student for file in files if file.lesson}
    return sorted(f"{student.name} {student.id}".strip() for student in found)


def counts(files):
    chosen, rivals = choose([file for file in files if file.lesson])
    return chosen.name, [file.name for file in rivals]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ada.ipynb", "bob.PY.txt"], ["ada", "bob"]),
        (["ada/01.ipynb", "bob/work/x.ipynb"], ["ada", "bob"]),
        (["ada/01_information_gain.ipynb"], ["ada"]),
        (["week 1/ada.ipynb", "week 1/bob.ipynb"], ["ada", "bob"]),
        (["a/b/ada/x.ipynb", "a/b/bob/x.ipynb"], ["ada", "bob"]),
        (["ada\\x.ipynb", "bob\\x.ipynb"], ["ada", "bob"]),
        (["../../ada.ipynb", "/bob.ipynb"], ["ada", "bob"]),
        (["ada/lab_1_2_final.ipynb", "bob/lab_1_2_final.ipynb"], ["ada", "bob"]),
        (
            ["a/al_1_5_x.ipynb", "a/bo_2_6_x.ipynb", "b/al_1_7_x.ipynb", "b/cy_3_8_x.ipynb"],
            ["al 1", "bo 2", "cy 3"],
        ),
        (["ada_01_information_gain.ipynb"], ["ada_01_information_gain"]),
        (
            ["leejo_11_901_01_information_gain.ipynb", "leejo_LATE_12_902_10_2_x-1.ipynb"],
            ["leejo 11", "leejo 12"],
        ),
        (
            [
                "Zoë O'Neil_71_assignsubmission_file_/01.ipynb",
                "Al Wu_72_assignsubmission_file/01.ipynb",
                "Jo_Lee_73_assignsubmission_file_01.ipynb",
            ],
            ["Al Wu 72", "Jo_Lee 73", "Zoë O'Neil 71"],
        ),
        (
            [f"Week_1_{user}_attempt_2027-01-02-10-00-00_x.ipynb" for user in ["al_lee", "jo_lee"]],
            ["al_lee", "jo_lee"],
        ),
        (["Week_1_al9_attempt_2027-01-02-10-00-00_x.ipynb"], ["al9"]),
        (["anon_Xy12z_901_a.ipynb", "LATE_anon_0Ab3d_902_a.ipynb"], ["anon_0Ab3d", "anon_Xy12z"]),
        (["Al_7_assignsubmission_file/a.ipynb", "Al_7_assignsubmission_file/b.ipynb"], ["Al 7"]),
        (["Default group_assignsubmission_file/a.ipynb"], ["Default group"]),
    ],
)
def test_the_student_is_read_from_the_name(course, names, expected):
    assert students(read(course, dict.fromkeys(names, SOLVED))) == expected


def test_a_folder_of_downloads_is_opened(course):
    week_1 = {"al_1_5_x.ipynb": SOLVED, "bo_2_6_x.zip": zipped({"x.ipynb": SOLVED})}
    week_2 = {"al_1_7_x.ipynb": notebook(2), "cy_3_8_x.ipynb": notebook(2)}
    folder = {"hw1.zip": week_1, "hw2.zip": week_2, "more.zip": {"bo_2_9_x.ipynb": notebook(2)}}
    folder["di.zip"] = {"lab_1_2_final.ipynb": SOLVED}
    files = read(course, hand_in(course.folder / "in", {k: zipped(v) for k, v in folder.items()}))
    assert students(files) == ["al 1", "bo 2", "cy 3", "di"]
    assert find_assignments(files) == {1: {"01_doubling", "02_signs"}}
    assert not any(file.astray for file in files)


def test_a_download_of_one_student_does_not_pass_for_a_student_called_hw1(course):
    weeks = {f"hw{n}.zip": zipped({f"al_11_90{n}_x.ipynb": notebook(n)}) for n in (1, 2)}
    assert course.grade(weeks) == {("DOWNLOAD", "hw1"), ("DOWNLOAD", "hw2")}
    course.adjust({"student": "hw1", "work": course.row("hw1")["work"]})
    assert course.grade() == {("DOWNLOAD", "hw2")}


def test_a_name_in_utf8_is_read_though_the_zip_does_not_say_so(course):
    data = zipped({"zoXX_1_5_x.ipynb": SOLVED}).replace(b"zoXX", "zoë".encode())
    assert students(read(course, hand_in(course.folder, {"a.zip": data}) / "a.zip")) == ["zoë 1"]


MOODLE = "Al_7_assignsubmission_file/"
FIRST, SECOND = (f"W_al_attempt_2027-01-0{day}-10-00-00_x.ipynb" for day in (2, 3))


@pytest.mark.parametrize(
    ("downloads", "chosen", "doubts"),
    [
        ([{FIRST: SOLVED, SECOND: WRONG}], SECOND, []),
        ([{FIRST: SOLVED, SECOND: HALF}], SECOND, [FIRST]),
        ([{FIRST: SOLVED, SECOND: SOLVED[:99]}], SECOND, [FIRST]),
        ([{"al_1_9_x.ipynb": WRONG}, {"al_1_10_x.ipynb": SOLVED}], "al_1_10_x.ipynb", []),
        ([{"al_1_10_x.ipynb": SOLVED}, {"al_1_9_x.ipynb": WRONG}], "al_1_10_x.ipynb", []),
        (
            [{"al_1_5_x.ipynb": SOLVED}, {"al_1_6_x.pdf": b"%PDF"}],
            "al_1_6_x.pdf",
            ["al_1_5_x.ipynb"],
        ),
        ([{"al_1_5_x.ipynb": SOLVED, "al_1_6_y.ipynb": BLANK}], "al_1_5_x.ipynb", []),
        ([{f"{MOODLE}a.ipynb": SOLVED, f"{MOODLE}z (2).ipynb": HALF}], f"{MOODLE}a.ipynb", []),
        (
            [{"al/1 (9).ipynb": SOLVED, "al/1 (10).ipynb": WRONG}],
            "al/1 (10).ipynb",
            ["al/1 (9).ipynb"],
        ),
        ([{"al/a.ipynb": SOLVED, "al/b.ipynb": SOLVED[:99]}], "al/a.ipynb", ["al/b.ipynb"]),
        ([{"al/a.ipynb": SOLVED}, {"al/b.ipynb": WRONG}, {"al/a.ipynb": SOLVED}], "al/b.ipynb", []),
    ],
)
def test_less_work_never_counts_in_silence(course, downloads, chosen, doubts):
    assert counts(read(course, *downloads)) == (chosen, doubts)


def test_an_older_file_in_a_later_download_is_in_doubt(course):
    new = hand_in(course.folder / "new", {"al/a.ipynb": SOLVED})
    old = hand_in(course.folder / "old", {"al/b.ipynb": WRONG})
    os.utime(old / "al/b.ipynb", (1e9, 1e9))
    assert counts(read(course, new, old)) == ("al/b.ipynb", ["al/a.ipynb"])


def test_a_pair_is_one_attempt_and_its_untouched_half_never_wins(course):
    script = (course.folder / "notebooks/01_doubling.py").read_bytes()
    files = read(course, {"al_1_5_x.ipynb": SOLVED, "al_1_6_x.py": script})
    assert counts(files) == ("al_1_5_x.ipynb", [])


def test_a_folder_of_many_students_is_not_taken_for_one(course):
    hand_in(course.folder / "in", {f"monday/{name}.ipynb": BLANK for name in "abcdef"})
    assert len(students(read(course, course.folder / "in"))) == 6
    with pytest.raises(GradingError, match="'monday' holds 6 notebooks"):
        read(course, hand_in(course.folder / "in", {"tuesday/g.ipynb": BLANK}))


def test_every_file_is_accounted_for(course):
    expected = {
        "ada/01.ipynb": (SOLVED, "superseded", ""),  # until it is chosen
        "ada/.ipynb_checkpoints/01-checkpoint.ipynb": (SOLVED, "clutter", ""),
        "ada/notes.pdf": (b"%PDF", "attached", ""),
        "ada/helper.py": (b"def double(x):\n    return x + x", "attached", ""),
        "__MACOSX/ada/._01.ipynb": (b"\0\5", "clutter", ""),
        "class list.csv": (b"a,b", "clutter", ""),
        "W_al_attempt_2027-01-02-10-00-00.txt": (b"Name: Al", "unreadable", "not a notebook"),
        "cut.ipynb": (SOLVED[:200], "unreadable", "cut short"),
        "empty.ipynb": (b"", "unreadable", "empty"),
        "list.ipynb": (b'{"cells": [1]}', "unreadable", "format of a notebook"),
        "deep.ipynb": (b'{"cells": ' + b"[" * 10**5, "unreadable", "format of a notebook"),
        "pdf_3_4_work.pdf": (b"%PDF", "unreadable", "only .ipynb and .py"),
        "typed_5_text.html": (b"<p>", "unreadable", "only .ipynb and .py"),
        "scan.pdf": (b"%PDF", "unreadable", "only .ipynb and .py"),
        "torn.zip": (b"PK", "unreadable", "zip cannot be opened"),
    }
    files = {name: content for name, (content, _, _) in expected.items()}
    found = read(course, files | {"bob.zip": zipped({"work/01.ipynb": SOLVED})})
    expected["bob.zip/work/01.ipynb"] = (SOLVED, "superseded", "")
    assert {file.name for file in found} == set(expected)
    for file in found:
        assert file.status == expected[file.name][1], file.name
        assert expected[file.name][2] in "".join(file.notes)
    names = "ada, al, bob, cut, deep, empty, list, pdf 3, scan, torn, typed 5"
    assert students(found) == names.split(", ")


def test_a_link_is_not_followed(course):
    course.write({"solution.ipynb": SOLVED, "in/ada.ipynb": BLANK})
    (course.folder / "in/eve.ipynb").symlink_to(course.folder / "solution.ipynb")
    eve = read(course, course.folder / "in")[1]
    assert eve.status == "unreadable" and "link" in eve.notes[0]


def test_limits_are_refused_without_unpacking(course, monkeypatch):
    monkeypatch.setattr(zipfile.ZipFile, "read", lambda *_: pytest.fail("unpacked"))
    monkeypatch.setattr(collect, "MOST_BYTES_IN_ALL", 1500)
    with pytest.raises(GradingError, match="GB, which is the limit"):
        read(course, dict.fromkeys("ab", bytes(900)))
    monkeypatch.setattr(collect, "MOST_FILES", 3)
    with pytest.raises(GradingError, match="more than 3 files"):
        read(course, dict.fromkeys("abcd", b""))
    monkeypatch.setattr(collect, "MOST_BYTES", 100)
    with pytest.raises(GradingError, match="larger than the limit"):
        read(course, {"a.ipynb": BLANK})


def test_a_download_with_nothing_readable_stays_with_the_lesson_of_its_time(course):
    course.grade({"al_1_5_x.ipynb": SOLVED})
    course.grade({"bo_LATE_2_6_x.pdf": b"%PDF"})
    assert course.grade({"al_1_7_x.ipynb": notebook(2)}) == {("UNREADABLE", "bo")}
    assert course.scores() == {"al": 8, "bo": None} and course.scores(week=2) == {"al": 8}


def test_a_damaged_download_is_refused(course):
    with pytest.raises(GradingError, match="is damaged .* Download it again"):
        read(course, hand_in(course.folder, {"a.zip": b"PK"}) / "a.zip")
