"""Three weeks of a class on Canvas, as one story."""

import io
import json
import zipfile

from tests.grading.classroom import table
from tests.grading.small_course import LESSONS, notebook

HEADER = "Student,ID,SIS Login ID,Section,Doubling (1),Week 2 (2),Powers (3),Essay (4),Final Score"
NAMES = ["Ås, Zoë", "Berg, Bo", "Chen, Cy", "Diaz, Di", "Eze, Ed"]
GROUPS = """name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
"Berg, Bo",12,,s12,A,Red Team,7,
"Chen, Cy",13,,s13,A,Red Team,7,
"Diaz, Di",14,,s14,A,,,
"""


def export(week_1=("",) * 5, week_2=("",) * 5):
    rows = [HEADER, "    Points Possible,,,,10.00,20.00,10.00,5.00,(read only)"]
    for i, name in enumerate(NAMES):
        rows.append(f'"{name}",{11 + i},s{11 + i},A,{week_1[i]},{week_2[i]},,-{i}.50,+{i}')
    return "\n".join([*rows, '"Student, Test",99,x,A,,,,,\n'])


def test_three_weeks(real_course):
    course = real_course
    course.write({"instructor/settings.toml": "late_penalty_percent = 10"})

    # Week 1. Two markers share the answers, and Ed has handed in nothing.
    week_1 = {
        "åszoë_11_101_work.ipynb": notebook(1, "As $x + x = 2x$."),
        "bergbo_12_102_work.ipynb": notebook(1, "It is twice.", halve="x / 2 + 1"),
        "chency_13_103_work.ipynb": notebook(1, "Adding it to itself."),
        "diazdi_14_104_work.ipynb": notebook(1, "By the rule.", double="..."),
    }
    problems = course.grade(week_1, export(), markers=["ann", "ben"])
    assert problems == {("MISSING", "Eze, Ed"), *(("UNMARKED", name) for name in NAMES[:4])}
    assert course.column("Doubling (1)")[1:] == [""] * 6
    assert course.sheets() == {
        "01_doubling-ann.csv": ["åszoë", "bergbo"],
        "01_doubling-ben.csv": ["chency", "diazdi"],
    }
    course.mark("01_doubling-ann.csv", {"åszoë": "1.5", "bergbo": "1"}, "Give an example.")
    course.grade(None, export(), markers=["ann", "ben"])
    assert course.column("Doubling (1)")[1:6] == ["9.5", "5", "", "", ""]
    course.mark("01_doubling-ben.csv", {"chency": "2", "diazdi": "1.5"})
    course.grade(None, export())
    assert course.column("Doubling (1)")[1:6] == ["9.5", "5", "10", "5.5", ""]

    # Ed hands in late, and Cy hands in again after the marking. The download has only these two.
    late = {
        "ezeed_LATE_15_105_work.ipynb": notebook(1),
        "chency_13_106_work-1.ipynb": notebook(1, "no idea"),
    }
    in_canvas = export(["9.5", "5.00", "10.00", "5.5", ""])
    assert course.grade(late, in_canvas) == {("UNMARKED", "Chen, Cy")}
    assert "Ran 1; 4 had not changed" in course.summary  # Cy's code is the same
    assert "changed since it was marked" in course.said()
    (again,) = table(course.out / "marking/01_doubling.csv")
    assert again["answer"] == "no idea" and "An earlier answer got 2" in again["note"]
    course.mark("01_doubling.csv", "0")
    assert course.grade(None, in_canvas) == set()
    first = course.column("Doubling (1)")[1:6]

    # Week 2. The lesson gains an exercise after Zoë has her copy. Bo and Cy work as a group.
    course.publish("02_signs", LESSONS["02_signs"] | {"minus_one": "x - 1"})
    week_2 = {
        "åszoë_11_201_work.ipynb": notebook(2, magnitude="x"),
        "redteam_12_202_ours.ipynb": notebook(2, "It flips the sign.", minus_one="x - 1"),
        "diazdi_LATE_14_203_work.ipynb": notebook(2, minus_one="..."),
    }
    assert course.grade(week_2, export(first), column="week 2") == {
        ("NEVER_HAD", "Ås, Zoë"),
        ("GROUP", "Berg, Bo"),
        ("UNMARKED", "Berg, Bo"),
        ("MISSING", "Chen, Cy"),
        ("MISSING", "Eze, Ed"),
    }
    course.write({"results/groups.csv": GROUPS})
    course.mark("02_signs.csv", "2")
    decisions = [
        {"student": "*", "lesson": "2", "never_had": "excuse"},
        {"student": "Diaz, Di", "lesson": "02", "extension": "yes"},
        {"student": "s15", "lesson": "02_signs", "excused": "Yes"},
    ]
    course.adjust(*decisions)
    assert course.grade() == set()
    assert not (course.out / "gradebook.csv").exists()
    with zipfile.ZipFile(io.BytesIO((course.out / "feedback.zip").read_bytes())) as archive:
        assert sorted(archive.namelist()) == [
            "diazdi_14_203_feedback.ipynb",
            "redteam_12_202_feedback.ipynb",
            "åszoë_11_201_feedback.ipynb",
        ]
        (cell,) = json.loads(archive.read("redteam_12_202_feedback.ipynb"))["cells"]
        assert "Score: 14 of 14" in "".join(cell["source"])

    # Week 3. Di hands in nothing, and Ed a damaged file.
    week_3 = {
        "åszoë_11_301_work.ipynb": notebook(3),
        "bergbo_12_302_work.ipynb": notebook(3, cube="x * 3"),
        "chency_13_303_work.ipynb": notebook(3),
        "ezeed_15_305_work.ipynb": notebook(3)[:200],
    }
    assert course.grade(week_3) == {("MISSING", "Diaz, Di"), ("UNREADABLE", "Eze, Ed")}
    course.adjust(
        *decisions,
        {"student": "*", "lesson": "3", "missing": "zero"},
        {"id": "15", "lesson": "3", "override": "7"},
    )
    assert course.grade(None, export(first)) == set()
    assert "Ran 0;" in course.summary

    # The gradebook, by hand. Week 2 has 14 points here, and 20 in Canvas.
    assert (course.out / "gradebook.csv").read_text(encoding="utf-8").splitlines() == [
        HEADER,
        "    Points Possible,,,,10.00,20.00,10.00,5.00,(read only)",
        '"Ås, Zoë",11,s11,A,9.5,8,8,-0.50,+0',  # 4 + 4 + 1.5; 4 of the 10 that her copy had
        '"Berg, Bo",12,s12,A,5.00,20,4,-1.50,+1',  # 4 + 0 + 1; the group's 14 of 14
        '"Chen, Cy",13,s13,A,8,20,8,-2.50,+2',  # 4 + 4 + 0, for the new answer
        '"Diaz, Di",14,s14,A,5.5,11.43,0,-3.50,+3',  # 0 + 4 + 1.5; 8 of 14, and not late
        '"Eze, Ed",15,s15,A,7.2,EX,7,-4.50,+4',  # 8, less 10%
        '"Student, Test",99,x,A,,,,,',
    ]
    totals = {r["student"]: (r["total"], r["max_total"]) for r in table(course.out / "totals.csv")}
    assert totals == {
        "Ås, Zoë": ("23.1", "34"),
        "Berg, Bo": ("23", "34"),
        "Chen, Cy": ("30", "34"),
        "Diaz, Di": ("13.5", "34"),
        "Eze, Ed": ("14.2", "20"),
    }
