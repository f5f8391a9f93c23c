"""Mark notebooks with the replay itself, without the intake and the results round it."""

from dataclasses import replace
from functools import cache

from course_ml.exercises.lessons import find_instructor, find_lessons
from course_ml.grading.intake.collect import Entry
from course_ml.grading.intake.submission import read_works
from course_ml.grading.replay.assignment import hidden_task
from course_ml.grading.replay.confine import Limits, why_unavailable
from course_ml.grading.replay.marking import Submission, mark_all

LESSONS = find_lessons(find_instructor())
LIMITS = Limits()
BRIEF = Limits(cell=3, answer=1, again=0.2, grace=2)


@cache
def tasks_of(lesson):
    return [hidden_task(record) for record in lesson.records()[0]]


def entry(name, content):
    return Entry(name, len(content), (), lambda: content)


def marked(students, out, limits=LIMITS, confined=None, jobs=1, accepted=False):
    """Each student's marking, from their files by name. The last file is the notebook."""
    submissions = []
    for student, files in students.items():
        entries = {name: entry(name, content) for name, content in files.items()}
        (work,) = read_works(entries.popitem()[1], LESSONS)
        submissions.append(Submission(student, work, entries, accepted))
    tasks = {each.work.lesson.name: tasks_of(each.work.lesson) for each in submissions}
    confined = not why_unavailable() if confined is None else confined
    markings = mark_all(submissions, tasks, out, jobs, replace(limits, confined=confined))
    for marking in markings:
        assert not marking.fault, marking.fault
    return dict(zip(students, markings))


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
