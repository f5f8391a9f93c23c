"""adjustments.csv: the instructor's decisions about single students, or a whole lesson.

The grader lists the students in it, and never writes to it again once it holds an entry.
"""

from collections import defaultdict
from dataclasses import dataclass, fields
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any

from ...sheets import fold
from ..errors import GradingError
from ..intake.attempts import File, choose
from ..intake.roster import plain_name
from ..intake.students import Student
from .attention import Problem, Topic
from .files import read_points, read_table, sheets_in, write_csv
from .grades import Adjustment, Grade

ENTRIES = [field.name for field in fields(Adjustment)]
HEADER = ["student", "id", "lesson", *ENTRIES]
NUMBERS = ["written", "penalty_points", "penalty_percent", "override"]
YES_OR_NO = dict.fromkeys(["yes", "y", "x", "true", "1"], "yes") | {"no": "no", "false": "no"}
DECISIONS = {"zero": "zero", "0": "zero", "excuse": "excuse", "excused": "excuse"}
WORDS = {"extension": YES_OR_NO, "excused": YES_OR_NO, "missing": DECISIONS, "never_had": DECISIONS}
EVERYONE = "*"


@dataclass(frozen=True)
class Line:
    place: str  # the file and the line, for messages
    student: Student
    lesson: str
    entries: dict[str, Any]

    def is_about(self, lesson: str) -> bool:
        wanted = fold(self.lesson).removesuffix(".0").zfill(2)
        return self.lesson in ("", EVERYONE) or fold(lesson).startswith(wanted)


def read_adjustments(out: Path) -> list[Line]:
    """The rows with an entry, from every sheet whose name starts with `adjustments`."""
    lines = []
    for path in sheets_in(out, "adjustments"):
        for place, cells in read_table(path, ["student", "lesson"]).items():
            check_titles(path, set(cells))
            entries = {name: entry(place, name, cells[name]) for name in ENTRIES if cells.get(name)}
            student = Student(cells["student"], cells.get("id", "").removesuffix(".0"))
            if student.name == EVERYONE and not cells["lesson"]:
                raise GradingError(f"{place}: give the lesson, or * for every lesson.")
            if entries:
                lines.append(Line(place, student, cells["lesson"], entries))
    return lines


def check_titles(path: Path, titles: set[str]) -> None:
    """A column of the instructor's own must not be one of ours under another name."""
    for title in sorted(titles - {*HEADER, ""}):
        if meant := get_close_matches(title, set(HEADER) - titles, cutoff=0.8):
            raise GradingError(f"{path.name} has a column {title}. Is that {meant[0]}?")
        if not titles.issuperset(NUMBERS):
            known = ", ".join(HEADER)
            raise GradingError(f"{path.name} has a column {title}, which is none of: {known}.")


def entry(place: str, column: str, text: str) -> float | str:
    if column in WORDS:
        if fold(text) not in WORDS[column]:
            allowed = " or ".join(sorted(set(WORDS[column].values())))
            raise GradingError(f"{place}: {column} must be {allowed}, and is {text!r}.")
        return WORDS[column][fold(text)]
    if column not in NUMBERS:
        return text if column == "comment" else fold(text)
    if column != "penalty_percent":
        return read_points(place, column, text)
    value = read_points(place, column, text.removesuffix("%"))
    if value > 100 or (0 < value < 1 and "%" not in text):
        raise GradingError(f"{place}: write {column} as a number up to 100, such as 10 for 10%.")
    return value


def index_of(grades: list[Grade]) -> dict[tuple[str, str], list[Grade]]:
    """The grades by any name or login of their student and the id, either of which may be blank."""
    index = defaultdict(list)
    for grade in grades:
        logins = grade.member.logins if grade.member else []
        known = [*grade.names, *(Student(login, grade.student.id) for login in logins)]
        keys = {key for s in known for key in product([plain_name(s.name), ""], [s.id, ""])}
        for key in keys - {("", "")}:
            index[key].append(grade)
    return index


def absentees(lines: list[Line], grades: list[Grade], unlisted: list[str]) -> list[Grade]:
    """With no roster, a student who handed in nothing is known only from a line of the sheet."""
    index, added = index_of(grades), set()
    for line in lines:
        lessons = [lesson for lesson in unlisted if line.is_about(lesson)]
        known = index[plain_name(line.student.name), line.student.id]
        decides = line.entries.keys() & {"override", "excused", "missing"}
        if not decides or len(lessons) != 1 or any(line.is_about(g.lesson) for g in known):
            continue
        names = [plain_name(grade.student.name) for grade in grades if grade.lesson in lessons]
        misspelt = not known and get_close_matches(plain_name(line.student.name), names, cutoff=0.8)
        taken = any(grade.lesson in lessons for grade in index["", line.student.id])
        if line.student.name not in ("", EVERYONE) and not taken and not misspelt:
            added.add((known[0].student if known else line.student, lessons[0]))
    return [Grade(student, lesson) for student, lesson in added]


def apply_adjustments(lines: list[Line], grades: list[Grade]) -> list[Problem]:
    """Attach each line to its grades. Returns the lines that fit none."""
    index, problems = index_of(grades), []
    given: dict[tuple[Grade, str], Line] = {}
    for line in sorted(lines, key=lambda line: line.student.name != EVERYONE):
        everyone = line.student.name == EVERYONE
        named = grades if everyone else index[plain_name(line.student.name), line.student.id]
        fits = [grade for grade in named if line.is_about(grade.lesson)]
        if not fits and not everyone:
            detail = f"{line.place}: no grade of {line.student} fits it"
            problems.append(Problem(Topic.ENTRY, detail))
        fits = [grade for grade in fits if line.student in grade.names] or fits
        # The members of a group share a file, and a line for the group is for them all.
        distinct = {grade.files[-1] if grade.files else grade for grade in fits}
        most = len({grade.lesson for grade in fits}) if line.lesson == EVERYONE else 1
        for grade in fits:
            if len(distinct) > most and not everyone:
                grade.hold(Topic.ENTRY, f"{line.place} fits several grades: give its id and lesson")
                continue
            for name, value in line.entries.items():
                other = given.get((grade, name), line)
                if other.entries[name] != value and name == "comment":
                    value = f"{grade.adjustment.comment}\n\n{value}"
                elif other.entries[name] != value and everyone == (other.student.name == EVERYONE):
                    grade.hold(Topic.ENTRY, f"{other.place} and {line.place} differ in {name}")
                given[grade, name] = line
                setattr(grade.adjustment, name, value)
    return problems


def check_adjustment(grade: Grade, given_for: dict[str, str], seen: list[File]) -> None:
    """Set aside a number that is too large, or that was given for other work than now counts.

    `given_for` remembers that work. A new entry is about the files that the instructor has `seen`.
    """
    limits = {"written": grade.written_points, "override": grade.max_score}
    for name, same in [("written", File.same_writing), ("override", File.same_work)]:
        if (value := getattr(grade.adjustment, name)) is None:
            continue
        keys = [f"{known} {grade.lesson} {name} {value}" for known in sorted(grade.names)]
        version = choose(seen)[0].version() if seen else ""
        version = next((given_for[key] for key in keys if key in given_for), version)
        if grade.file and grade.accepted:
            version = grade.file.version()
        given_for |= dict.fromkeys(keys, version)
        then = next((file for file in grade.files if file.version() == version), None)
        if value > limits[name]:
            grade.hold(Topic.ENTRY, f"{name} is {value:g}, but it is out of {limits[name]:g}")
            setattr(grade.adjustment, name, None)
        elif grade.file and not (then and same(then, grade.file)):
            detail = f"{name} {value:g} was given for {then.name if then else 'no work'}"
            grade.hold(Topic.CHANGED, f"{detail}. The new work is {grade.work_code}")
            setattr(grade.adjustment, name, None)


def list_students(out: Path, grades: list[Grade]) -> None:
    """Write the empty sheet, unless the instructor has put anything in it."""
    path = out / "adjustments.csv"
    rows = read_table(path, ["student", "lesson"]).values() if path.exists() else []
    if not any(cells[name] for cells in rows for name in cells if name not in HEADER[:3]):
        blanks = [""] * len(ENTRIES)
        write_csv(path, HEADER, [[g.student.name, g.student.id, g.lesson, *blanks] for g in grades])
