"""The real grader on every lesson."""

import json

from course_ml.exercises.authoring import answer_source
from tests.grading.marks import LESSONS, marked


def test_right_answers_get_full_marks_and_blanks_get_none(tmp_path):
    students = {}
    for lesson in LESSONS:
        records = lesson.records()[0]
        other = {r.name: answer_source(r, getattr(r, "another_way", r.solution)) for r in records}
        students[f"blank-{lesson.name}"] = {"work.py": lesson.text().encode()}
        students[f"other-{lesson.name}"] = {"work.ipynb": json.dumps(lesson.filled(other)).encode()}
    for student, marking in marked(students, tmp_path).items():
        share = student.startswith("other")
        assert [m.score for m in marking.marks] == [m.points * share for m in marking.marks], (
            student
        )
        assert not (marking.notes or any(m.stopped or m.only_public for m in marking.marks))
