"""The tables of results: by lesson, by exercise, by file, and for the whole term."""

from collections import Counter
from pathlib import Path

from ..intake.attempts import File
from ..intake.reading import grouped
from ..intake.students import Student
from .files import write_csv
from .grades import Grade

GRADES = ["file", "score", "max_score", "status", "notes", "final", "late", "work"]
EXERCISES = ["exercise", "score", "max_score", "status", "diagnosis"]
TOTALS = ["total", "max_total", "percent", "final"]


class Total:
    """One student's term. An excused lesson adds to neither the score nor the maximum."""

    def __init__(self, grades: list[Grade], assigned: dict[str, float]) -> None:
        self.student = grades[-1].student
        self.grades = {grade.lesson: grade for grade in grades}
        counted = [grade for grade in grades if not grade.excused]
        absent = [points for lesson, points in assigned.items() if lesson not in self.grades]
        self.score = float(sum(grade.score or 0 for grade in counted))
        self.max_score = float(sum(grade.max_score for grade in counted) + sum(absent))
        self.percent = 100 * self.score / self.max_score if self.max_score else None
        self.final = not absent and all(grade.final for grade in grades)


def totals_of(grades: list[Grade], assigned: list[str]) -> list[Total]:
    """`assigned` has the lessons that the whole class was to hand in."""
    counts = Counter((grade.lesson, grade.student.name) for grade in grades)
    namesakes = {name for (_, name), count in counts.items() if count > 1}

    def person(grade: Grade) -> Student:
        """Canvas keeps a student's id for good. Moodle gives a new one for each assignment."""
        source = grade.member or (grade.file and grade.file.origin)
        if not source or source.lms != "Moodle":
            return Student("", grade.student.id) if grade.student.id else grade.student
        if grade.student.name not in namesakes:
            return Student(grade.student.name)
        logins = grade.member.logins if grade.member else []
        return Student(grade.student.name, logins[-1] if logins else grade.student.id)

    points = {grade.lesson: grade.max_score for grade in grades if grade.lesson in assigned}
    return [Total(own, points) for own in grouped(grades, person).values()]


def write_tables(out: Path, grades: list[Grade], totals: list[Total], files: list[File]) -> None:
    by_lesson, by_exercise, by_student = [], [], []
    for g in grades:
        who = [g.student.name, g.student.id, g.lesson]
        scored = [g.file and g.file.name, g.score, g.max_score, g.status, g.remarks]
        by_lesson.append([*who, *scored, g.final, g.late, g.work_code])
        for m in g.marks or []:
            scored = [m.verdict.name, m.score, m.points, m.verdict.status, m.verdict.diagnosis]
            by_exercise.append([*who, *scored])
    lessons = sorted({grade.lesson for grade in grades})
    for total in totals:
        scores = {name: "excused" if g.excused else g.score for name, g in total.grades.items()}
        sums = [total.score, total.max_score, total.percent, total.final]
        by_student.append([total.student.name, total.student.id, *map(scores.get, lessons), *sums])
    by_file = [[file.name, file.status, "; ".join(file.notes), file.download] for file in files]
    write_csv(out / "grades.csv", ["student", "id", "lesson", *GRADES], by_lesson)
    write_csv(out / "exercises.csv", ["student", "id", "lesson", *EXERCISES], by_exercise)
    write_csv(out / "totals.csv", ["student", "id", *lessons, *TOTALS], by_student)
    write_csv(out / "files.csv", ["file", "status", "notes", "download"], by_file)
