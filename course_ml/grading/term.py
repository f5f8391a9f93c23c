"""From every file of the term to a grade for each student and lesson."""

import hashlib
from dataclasses import asdict
from pathlib import Path

from ..exercises.keys import Key, Rule
from ..exercises.lessons import Lesson, find_lessons
from ..exercises.records import Record, Written, read_settings
from .errors import GradingError
from .intake.attempts import choose, version, work_code
from .intake.downloads import Received, unpack
from .intake.reading import find_assignments, grouped, read_files
from .intake.roster import Member, Roster, letters, senders
from .intake.students import Student, has_lms_name
from .memo import digest_of, remembered
from .replay.marking import Submission, mark_all
from .replay.splice import hidden_task
from .replay.trial import Task
from .results.adjustments import Line, absentees, apply_adjustments, check_adjustment
from .results.attention import Problem, Topic
from .results.columns import canvas_columns, moodle_lessons, remember
from .results.earlier import earlier_files
from .results.gradebook import Gradebook
from .results.grades import Grade
from .results.ledger import Ledger


class Term:
    """A results folder with a new download. `grade_class` calls the methods in their order."""

    def __init__(
        self, out: Path, instructor: Path, source: Path | None, named: list[Lesson]
    ) -> None:
        self.out, self.instructor, self.source = out, instructor, source
        self.settings = read_settings(instructor)
        earlier, self.received, self.ledger = earlier_files(out), Received(out), Ledger.read(out)
        if source:
            self.received.add(unpack(source, skip=out))
        elif not earlier and not self.received.lists:
            raise GradingError(f"Name the submissions to grade. {out} holds none yet.")
        course = {lesson.name: lesson for lesson in find_lessons(instructor)}
        self.files = earlier + read_files([*self.received.files()], [*course.values()], out)
        assignments = find_assignments(self.files)
        self.named = [lesson.name for lesson in named]
        self.current = self.named or assignments.get(self.received.current, [])
        self.assigned = set(self.current).union(*assignments.values())  # to the whole class
        names = sorted(self.assigned | {file.lesson for file in self.files if file.lesson})
        if gone := [name for name in names if name not in course]:
            raise GradingError(f"{out} has grades for {gone[0]}, which is no longer in the course.")
        self.lessons = {name: course[name] for name in names}
        self.records = {name: course[name].records() for name in names}
        self.rosters: dict[str, Roster] = {}
        self.grades: list[Grade] = []
        self.problems: list[Problem] = []  # those that are about no one grade

    def find_columns(self, book: Gradebook, column: int | None) -> dict[str, int]:
        """Each lesson's column. Several lessons add up in one only if they were named."""
        if book.lms == "Moodle":
            wanted = self.named or moodle_lessons(book, self.files, self.current, self.ledger)
            expected, columns = wanted, {}
        else:
            wanted, expected = self.current, self.named or sorted(self.assigned)
            columns = canvas_columns(book, [self.lessons[n] for n in self.assigned], self.ledger)
        if len(book.columns) == 1 and (self.named or book.lms == "Moodle"):
            (column,) = book.columns
        if column is not None and (self.named or len(wanted) == 1):
            columns |= dict.fromkeys(wanted, column)
        detail = f"it could be {book.listing()}"
        self.problems += [Problem(Topic.COLUMN, detail, n) for n in expected if n not in columns]
        for at, names in grouped(sorted(columns), columns.__getitem__).items():
            new = [name for name in names if self.ledger.columns.get(name) != book.assignment(at)]
            if len(names) > 1 and not set(names) <= set(self.named):
                detail = f"{book.title(at)!r} would hold the sum of {' and '.join(names)}"
                for name in new:
                    del columns[name]
                    self.problems.append(Problem(Topic.COLUMN, detail, name))
        remember(book, columns, self.ledger)
        return columns

    def list_grades(self, groups: dict[str, list[Member]], adjustments: list[Line]) -> None:
        for name in self.lessons:
            listed = self.ledger.rosters.get(name, self.ledger.rosters.get("", []))
            members = [Member(**member) for member in listed]
            self.rosters[name] = Roster(members, groups.get(name[:2], groups[""]))
        grades = self.grades_of_the_class()
        unlisted = [name for name, roster in self.rosters.items() if not roster.members]
        grades += absentees(adjustments, grades, unlisted)
        self.grades = sorted(grades, key=lambda g: (letters(g.student.name), g.student, g.lesson))
        self.problems += apply_adjustments(adjustments, self.grades)
        for name, own in grouped(self.grades, lambda grade: grade.lesson).items():
            self.check_groups(name, own, confirmed=name[:2] in groups)
        before = self.received.before
        seen = {file.lesson for file in self.files if file.download <= before}
        for grade in self.grades:
            grade.late_penalty_percent = self.settings.late_penalty_percent
            choose_file(grade, self.rosters[grade.lesson])
            set_points(grade, *self.records[grade.lesson])
            check_adjustment(grade, self.ledger, before, lesson_is_new=grade.lesson not in seen)

    def check_groups(self, lesson: str, grades: list[Grade], confirmed: bool) -> None:
        """A student who moves to another group must not take over its marks for earlier weeks."""
        roster = self.rosters[lesson]
        now = {member.id: member.group for member in roster.groups if member.group}
        origins = (file.origin for grade in grades for file in grade.files)
        if confirmed:
            self.ledger.groups[lesson] = now
        elif any(roster.group_of(origin.student, origin.lms) for origin in origins):
            self.ledger.groups.setdefault(lesson, now)
        then = self.ledger.groups.get(lesson, now)
        for grade in grades:
            old, new = (groups.get(grade.student.id, "no group") for groups in (then, now))
            if old != new:
                grade.hold(Topic.REGROUPED, f"was graded in {old}, and is now in {new}")

    def grades_of_the_class(self) -> list[Grade]:
        """A grade for everyone who handed in a lesson, and for everyone who should have."""
        grades: dict[tuple[Student, str], Grade] = {}
        for lesson in self.assigned:
            for member in self.rosters[lesson].members.values():
                grades[member.student, lesson] = Grade(member.student, lesson, member)
        sender_of = senders(self.files)
        did_the_assignment = {
            f.handed_in for f in self.files if f.lesson in self.assigned and not f.astray
        }
        for file in self.files:
            other_lesson = file.astray or file.lesson not in self.assigned
            blank = file.work and not file.work.attempted
            if other_lesson and blank and file.handed_in in did_the_assignment:
                file.status, file.notes = "attached", ["another lesson, with no answers"]
            elif file.lesson:
                roster = self.rosters[file.lesson]
                for student in roster.owners(sender_of[file], file.origin.lms):
                    new = Grade(student, file.lesson, roster.member(student))
                    grades.setdefault((student, file.lesson), new).files.append(file)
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
        self.ledger.save(self.out)  # nothing is refused from here on, so the download is kept
        if self.source:
            self.received.save(self.source)
        owners, submissions = grouped(self.grades, lambda grade: grade.file), {}
        for file, grades in owners.items():
            if file and file.work:
                attached = {path: other.entry for path, other in file.attached.items()}
                accepted = all(g.accepted or g.overridden or g.excused for g in grades)
                submissions[file] = Submission(
                    grades[0].student.slug, file.work, attached, accepted
                )
        markings = mark_all([*submissions.values()], tasks, self.out, jobs, confined)
        for file, marking in zip(submissions, markings):
            if marking.fault:
                file.status, file.notes = "grader error", [marking.fault]
            stopped = [mark.verdict.name for mark in marking.marks if mark.stopped and mark.points]
            for grade in owners[file]:
                grade.notes += marking.notes
                if marking.fault:
                    grade.hold(Topic.FAULT, f"{file.name}: {marking.fault}")
                else:
                    grade.marks = marking.marks
                if stopped and not grade.accepted:
                    detail = f"{', '.join(stopped)}, in {file.name} ({grade.work_code})"
                    grade.hold(Topic.STOPPED, detail)
        ran = sum(marking.ran for marking in markings)
        return f"Ran {ran}; {len(markings) - ran} had not changed."

    def settle(self) -> None:
        """Add the problems that are left, and drop those that `excused` or `override` answers."""
        for grade in self.grades:
            change = grade.adjustment
            if self.rosters[grade.lesson].members and not grade.member:
                grade.hold(Topic.NOT_LISTED, grade.file.name if grade.file else "")
            if not grade.file and grade.score is None:
                grade.hold(Topic.MISSING, "has an extension" if change.extension == "yes" else "")
            if grade.never_had and not change.never_had:
                grade.hold(Topic.NEVER_HAD, ", ".join(grade.never_had))
            if grade.excused:
                grade.problems = [p for p in grade.problems if p.topic == Topic.ENTRY]
            elif grade.overridden:
                unanswered = (Topic.ENTRY, Topic.NOT_LISTED, Topic.GROUP)
                grade.problems = [p for p in grade.problems if p.topic in unanswered]


def choose_file(grade: Grade, roster: Roster) -> None:
    """Let the file that the instructor named count, or else choose one and raise any doubt."""
    if not grade.files:
        return
    named = [file for file in grade.files if work_code(file, grade.files) == grade.adjustment.work]
    file, rivals = choose(named or grade.files)
    grade.file = file
    if file.status == "superseded":
        file.status, file.notes = "graded", []
    for other in grade.files:
        if other.status == "superseded":
            other.notes = [f"{file.name} counts in its place"]
    if len(found := {version(each) for each in grade.files if each.work}) > 1:
        grade.notes.append(f"one of {len(found)} files for this lesson")
    sender, lms = file.origin.student, file.origin.lms
    if sender != grade.student and roster.group_of(sender, lms):
        grade.notes.append(f"handed in for the group {sender.name}")
    grade.notes += file.notes + (file.work.notes if file.work else [])
    if named:
        return
    this = f"{file.name} ({grade.work_code})"
    others = "".join(f"; {f.name} ({work_code(f, grade.files)}) {why}" for f, why in rivals)
    if grade.adjustment.work:
        grade.hold(
            Topic.CHANGED, f"no file has the code {grade.adjustment.work}. Now {this} counts"
        )
    if file.status != "graded":
        topic = Topic.UNREADABLE if file.status == "unreadable" else Topic.FAULT
        grade.hold(topic, f"{file.name}: {file.notes[0]}{others}")
    elif rivals:
        grade.hold(Topic.WHICH_FILE, f"{this} is scored{others}")
    if file.astray:
        grade.hold(Topic.ASTRAY, this)
    if roster.may_be_a_group(sender, lms):
        grade.hold(Topic.GROUP, this)
    if not lms and not grade.member and ".zip/" in file.name and has_lms_name(file.name):
        grade.hold(Topic.DOWNLOAD, this)  # one name alone could be a student's lab_1_2_final.ipynb


def set_points(grade: Grade, records: list[Record], questions: list[Written]) -> None:
    grade.exercises = {record.name: float(record.points) for record in records}
    grade.questions = [question for question in questions if question.points]
    if grade.file and (earlier := grade.file.earlier) and earlier.marks:
        grade.marks = earlier.marks
        grade.exercises = {mark.verdict.name: mark.points for mark in earlier.marks}
        name = next(iter(earlier.written), "written")  # its lessons had one question at most
        points = earlier.written_points
        grade.questions = [Written(name=name, points=points, model_answer="")] if points else []
