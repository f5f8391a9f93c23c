"""A student's grade for one lesson: the sum that leads to it, and whether it is final."""

from dataclasses import dataclass, field

from ...exercises.records import Written
from ..intake.attempts import File
from ..intake.roster import Member
from ..intake.students import Student
from ..replay.marking import Mark
from .attention import Problem, Topic


@dataclass
class Adjustment:
    """What adjustments.csv says of one student and lesson."""

    written: float | None = None
    penalty_points: float | None = None
    penalty_percent: float | None = None
    override: float | None = None
    comment: str = ""
    extension: str = ""  # "yes" or "no"
    excused: str = ""
    missing: str = ""  # "zero" or "excuse"
    never_had: str = ""
    work: str = ""


@dataclass(eq=False)
class Grade:
    student: Student
    lesson: str
    member: Member | None = None
    files: list[File] = field(default_factory=list)  # every attempt
    file: File | None = None  # the one that counts
    work_code: str = ""  # of that file
    title: str = ""  # of the lesson
    max_score: float = 0
    questions: list[Written] = field(default_factory=list)
    marks: list[Mark] | None = None  # None if no code was run
    written_marks: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)  # the markers', by question
    adjustment: Adjustment = field(default_factory=Adjustment)
    late_penalty_percent: float = 0
    notes: list[str] = field(default_factory=list)  # which the student may see
    holds: list[Problem] = field(default_factory=list)

    def hold(self, topic: Topic, detail: str = "") -> None:
        """Keep the score from being final."""
        self.holds.append(Problem(topic, detail, f"{self.student}, {self.lesson}", self.page))

    @property
    def problems(self) -> list[Problem]:
        """The holds that are not answered by `excused` or `override`."""
        standing = list(Topic)
        if self.excused:
            standing = [Topic.ENTRY, Topic.CELL]
        elif self.overridden:
            standing = [Topic.ENTRY, Topic.CELL, Topic.NOT_LISTED, Topic.GROUP]
        return [problem for problem in self.holds if problem.topic in standing]

    @property
    def page(self) -> str:
        return f"staff/{self.student.slug}-{self.lesson}.html"

    @property
    def names(self) -> set[Student]:
        """The student, and each name that the work came under: a group's, or an anonymous one."""
        return {self.student, *(file.origin.student for file in self.files)}

    @property
    def accepted(self) -> bool:
        """True if the instructor has looked at the file that counts, and said so."""
        return self.adjustment.work == self.work_code

    @property
    def written(self) -> dict[str, str]:
        return self.file.written if self.file else {}

    @property
    def written_points(self) -> float:
        return float(sum(question.points for question in self.questions))

    @property
    def never_had(self) -> dict[str, float]:
        """The points of the exercises and questions that the student's copy lacks."""
        absent = self.file.work.absent if self.file and self.file.work else frozenset()
        points = {mark.verdict.name: mark.points for mark in self.marks or [] if not mark.score}
        points |= {question.name: question.points for question in self.questions}
        return {name: points[name] for name in points if name in absent and points[name]}

    @property
    def unmarked(self) -> list[Written]:
        """The answers that wait for a marker. A blank one earns 0, and does not wait."""
        if self.adjustment.written is not None or self.overridden or self.excused:
            return []
        answered = [question for question in self.questions if self.written.get(question.name)]
        return [question for question in answered if question.name not in self.written_marks]

    @property
    def late(self) -> bool:
        if not self.file or self.adjustment.extension == "yes":
            return False
        if self.member and self.member.late:
            return True
        copies = (file for file in self.files if file.same_work(self.file))
        return all(file.origin.late for file in copies)  # the same work may have come in time

    @property
    def excused(self) -> bool:
        cell = self.member.cell if self.member else ""
        if self.adjustment.excused == "yes" or cell == "ex":
            return True
        let_off = self.adjustment.missing == "excuse" or cell == "n/a"
        return let_off and not self.file and not self.overridden

    @property
    def overridden(self) -> bool:
        return self.adjustment.override is not None

    @property
    def earned(self) -> float:
        written = self.adjustment.written
        if written is None:
            written = sum(self.written_marks.values())
        return sum(mark.score for mark in self.marks or []) + written

    @property
    def steps(self) -> list[tuple[str, float]]:
        """What leads from the points earned to the score, each with the points that it adds."""
        change, total = self.adjustment, self.earned
        steps = []
        had = self.max_score - sum(self.never_had.values())
        if change.never_had == "excuse" and 0 < had < self.max_score:
            total = min(1, total / had) * self.max_score
            why = f"Scaled from the {had:g} points that your copy had to {self.max_score:g}"
            steps.append((why, total - self.earned))
        why, percent = "Penalty", change.penalty_percent
        if percent is None and self.late:
            why, percent = "Late", self.late_penalty_percent
        if percent:
            steps.append((f"{why}: {percent:g}% of {round(total, 2):g}", -total * percent / 100))
            total -= total * percent / 100
        if change.penalty_points:
            steps.append(("Penalty", -min(total, change.penalty_points)))
            total = max(0, total - change.penalty_points)
        if (override := change.override) is not None:
            steps.append((f"Your instructor set the score to {override:g}", override - total))
        return steps

    @property
    def score(self) -> float | None:
        """None if there is nothing to score, which is not the same as 0."""
        if self.excused:
            return None
        if self.overridden or self.marks is not None:
            return max(0.0, self.earned + sum(points for _, points in self.steps))
        zero = self.adjustment.missing == "zero" and self.adjustment.extension != "yes"
        return 0.0 if zero and not self.file else None

    @property
    def status(self) -> str:
        if self.excused:
            return "excused"
        if not self.file:
            return "missing"
        return "graded" if self.marks is not None else self.file.status

    @property
    def final(self) -> bool:
        return not self.problems

    @property
    def remarks(self) -> str:
        """All that the staff should know of it."""
        late = ["late"] if self.late else []
        numbers = {k: v for k, v in vars(self.adjustment).items() if isinstance(v, float)}
        changes = [f"{name.replace('_', ' ')}: {value:g}" for name, value in numbers.items()]
        waits = dict.fromkeys(problem.topic.heading.lower() for problem in self.problems)
        return "; ".join([*self.notes, *late, *changes, *waits])
