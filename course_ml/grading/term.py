"""From every file of the term to a grade for each student and lesson."""

import hashlib
from dataclasses import asdict
from pathlib import Path

from ..exercises.keys import Key, Rule
from ..exercises.lessons import Lesson, find_lessons
from ..exercises.records import Written, read_settings
from .errors import GradingError
from .intake.attempts import choose
from .intake.reading import find_assignments, grouped, read_files
from .intake.received import Received
from .intake.roster import Member, Roster, letters, senders
from .intake.students import lms_names
from .memo import digest_of, remembered
from .replay.assignment import Task, hidden_task
from .replay.confine import Limits
from .replay.marking import Submission, mark_all
from .results.adjustments import Line, absentees, apply_adjustments, check_adjustment
from .results.attention import Problem, Topic
from .results.earlier import earlier_files
from .results.grades import Grade


class Term:
    """A results folder with a new download. `grade_class` calls the methods in their order."""

    def __init__(self, out: Path, instructor: Path, source: Path | None, named: list[str]) -> None:
        self.out = out
        self.instructor = instructor
        self.named = named  # by --lesson
        earlier = earlier_files(out)
        self.received = Received(out)
        self.ledger = self.received.ledger
        if source:
            self.received.add(source)
        elif not earlier and not self.received.lists:
            raise GradingError(f"Name the submissions to grade. {out} holds none yet.")
        course = find_lessons(instructor)
        self.files = earlier + read_files([*self.received.files()], course, out)
        assignments = find_assignments(self.files)
        self.current = named or sorted(assignments[self.received.current])
        self.assigned = sorted(set(named).union(*assignments.values()))  # to the whole class
        names = {*self.assigned, *(file.lesson for file in self.files if file.lesson)}
        self.lessons = {lesson.name: lesson for lesson in course if lesson.name in names}
        if gone := names - self.lessons.keys():
            raise GradingError(f"{out} has grades for {min(gone)}, which is not in the course now.")
        self.records = {name: lesson.records() for name, lesson in self.lessons.items()}
        self.grades: list[Grade] = []
        self.problems: list[Problem] = []  # those that are about no one grade

    def list_grades(self, groups: dict[str, list[Member]], adjustments: list[Line]) -> None:
        """Find who is to have a grade, the file that counts, and the instructor's decisions."""
        rosters = {}
        for name in self.lessons:
            listed = self.ledger.rosters.get(name, self.ledger.rosters.get("", []))
            members = [Member(**member) for member in listed]
            rosters[name] = Roster(members, groups.get(name[:2], groups[""]))
            self.grades += self.grades_for(name, rosters[name], own_groups=name[:2] in groups)
        unlisted = [name for name, roster in rosters.items() if not roster.members]
        self.grades += absentees(adjustments, self.grades, unlisted)
        self.grades.sort(key=lambda g: (letters(g.student.name), g.student, g.lesson))
        self.problems += apply_adjustments(adjustments, self.grades)
        settings = read_settings(self.instructor)
        before = self.received.before
        known = {file.lesson for file in self.files if file.download <= before}
        titles = {name: lesson.title for name, lesson in self.lessons.items()}
        for grade in self.grades:
            grade.title = titles[grade.lesson]
            records, questions = self.records[grade.lesson]
            grade.questions = [question for question in questions if question.points]
            grade.max_score = sum(record.points for record in records) + grade.written_points
            grade.late_penalty_percent = settings.late_penalty_percent
            if grade.files:
                choose_file(grade, rosters[grade.lesson])
            elif grade.adjustment.extension == "yes":
                grade.hold(Topic.MISSING, "has an extension")
            elif grade.adjustment.missing != "zero":
                grade.hold(Topic.MISSING)
            if grade.lesson not in unlisted and not grade.member:
                grade.hold(Topic.NOT_LISTED, grade.file.name if grade.file else "")
            seen = [f for f in grade.files if f.download <= before or f.lesson not in known]
            check_adjustment(grade, self.ledger.given_for, seen)

    def grades_for(self, lesson: str, roster: Roster, own_groups: bool) -> list[Grade]:
        """A grade for everyone who handed in the lesson, and for everyone who should have."""
        members = roster.members.values() if lesson in self.assigned else []
        grades = {member.student: Grade(member.student, lesson, member) for member in members}
        sender_of = senders([file for file in self.files if file.lesson == lesson])
        for file, sender in sender_of.items():
            for student in roster.owners(sender, file.origin.lms):
                grade = Grade(student, lesson, roster.member(student))
                grades.setdefault(student, grade).files.append(file)
        # A student who moves to another group must not take over its marks for earlier weeks.
        now = {member.id: member.group for member in roster.groups if member.group}
        by_groups = any(roster.group_of(file.origin.student, file.origin.lms) for file in sender_of)
        if own_groups or (by_groups and lesson not in self.ledger.groups):
            self.ledger.groups[lesson] = now
        then = self.ledger.groups.get(lesson, now)
        for student, grade in grades.items():
            old, new = (groups.get(student.id, "no group") for groups in (then, now))
            if old != new:
                grade.hold(Topic.REGROUPED, f"was graded in {old}, and is now in {new}")
        return list(grades.values())

    def tasks_of(self, lesson: Lesson) -> list[Task]:
        """The exercises with their hidden cases, which take seconds to draw and solve."""
        own = (path for path in self.instructor.rglob("*") if "__pycache__" not in path.parts)
        inputs = sorted({lesson.path, *lesson.files().values(), *filter(Path.is_file, own)})
        digest = digest_of([hashlib.sha256(path.read_bytes()).hexdigest() for path in inputs])
        records, _ = self.records[lesson.name]
        rows = remembered(
            self.out, lesson.name, digest, lambda: [asdict(hidden_task(each)) for each in records]
        )
        keys = [Key(**row["key"] | {"rule": Rule(**row["key"]["rule"])}) for row in rows]
        return [Task(**row | {"key": key}) for row, key in zip(rows, keys)]

    def run_code(self, jobs: int, confined: bool) -> str:
        """Give each grade its marks. A group's file runs once. Returns how much ran, in words."""
        tasks = {name: self.tasks_of(lesson) for name, lesson in self.lessons.items()}
        self.received.save()  # nothing is refused from here on, so the download is kept
        owners, submissions = grouped(self.grades, lambda grade: grade.file), {}
        for file, grades in owners.items():
            if file and file.work:
                attached = {path: other.entry for path, other in file.attached.items()}
                accepted = all(g.accepted or g.overridden or g.excused for g in grades)
                slug = grades[0].student.slug
                submissions[file] = Submission(slug, file.work, attached, accepted)
        markings = mark_all([*submissions.values()], tasks, self.out, jobs, Limits(confined))
        for file, marking in zip(submissions, markings):
            stopped = [mark.verdict.name for mark in marking.marks if mark.stopped and mark.points]
            for grade in owners[file]:
                grade.notes += marking.notes
                if marking.fault:
                    file.status, file.notes = "grader error", [marking.fault]
                    grade.hold(Topic.FAULT, f"{file.name}: {marking.fault}")
                else:
                    grade.marks = marking.marks
                if stopped and not grade.accepted:
                    detail = f"{', '.join(stopped)}, in {file.name} ({grade.work_code})"
                    grade.hold(Topic.STOPPED, detail)
                if grade.never_had and not grade.adjustment.never_had:
                    grade.hold(Topic.NEVER_HAD, ", ".join(grade.never_had))
        ran = sum(marking.ran for marking in markings)
        return f"Ran {ran}; {len(markings) - ran} had not changed."


def choose_file(grade: Grade, roster: Roster) -> None:
    """Let the file that the instructor named count, or else choose one and raise any doubt."""
    codes = {file: file.work_code(grade.files) for file in grade.files}
    named = [file for file in grade.files if codes[file] == grade.adjustment.work]
    file, rivals = choose(named or grade.files)
    grade.file, grade.work_code = file, codes[file]
    if file.status == "superseded":
        file.status, file.notes = "graded", []
    for other in grade.files:
        if other.status == "superseded":
            other.notes = [f"{file.name} counts in its place"]
    if len(found := {codes[each] for each in grade.files if each.work}) > 1:
        grade.notes.append(f"one of {len(found)} files for this lesson")
    sender, lms = file.origin.student, file.origin.lms
    if sender != grade.student and roster.group_of(sender, lms):
        grade.notes.append(f"handed in for the group {sender.name}")
    grade.notes += file.notes + (file.work.notes if file.work else [])
    if file.old_marks:  # version 0.1 gave them, and its lessons had one question at most
        grade.marks, grade.max_score = file.old_marks, file.old_max_score
        points = round(grade.max_score - sum(mark.points for mark in grade.marks), 2)
        name = next(iter(file.written), "written")
        grade.questions = [Written(name=name, points=points, model_answer="")] if points else []
    if named:
        return
    this = f"{file.name} ({codes[file]})"
    others = "".join(dict.fromkeys(f"; {f.name} ({codes[f]}) {why}" for f, why in rivals.items()))
    if code := grade.adjustment.work:
        grade.hold(Topic.CHANGED, f"no file has the code {code}. Now {this} counts")
    if file.status != "graded":
        topic = Topic.UNREADABLE if file.status == "unreadable" else Topic.FAULT
        grade.hold(topic, f"{file.name}: {file.notes[0]}{others}")
    elif rivals:
        grade.hold(Topic.WHICH_FILE, f"{this} is scored{others}")
    if file.astray:
        grade.hold(Topic.ASTRAY, this)
    if roster.may_be_a_group(sender, lms):
        grade.hold(Topic.GROUP, this)
    if not lms and not grade.member and ".zip/" in file.name and lms_names(file.name):
        grade.hold(Topic.DOWNLOAD, this)  # one name alone could be a student's lab_1_2_final.ipynb
