import pytest

from course_ml.exercises.verdict import Verdict
from course_ml.grading import term
from course_ml.grading.replay.marking import Mark, Marking
from tests.grading.small_course import Course


@pytest.fixture
def real_course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def course(real_course, monkeypatch):
    """The small course with its answers tried in this process, which saves starting kernels."""

    def marking(work):
        marks = []
        for record in work.lesson.records()[0]:
            code, names = work.code[record.name], {}
            exec(code, names)
            right = bool(code) and names[record.name](-6) == record.solution(-6)
            status = "right" if right else "wrong" if code else "not attempted"
            marks.append(
                Mark(record.points * right, record.points, Verdict(record.name, status), code)
            )
        return Marking(marks)

    monkeypatch.setattr(term, "mark_all", lambda ready, *_: [marking(s.work) for s in ready])
    return real_course
