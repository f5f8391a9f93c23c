"""Read the sheet that the instructor downloaded from Canvas or Moodle."""

import codecs
import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from ...sheets import fold, readings, tidy
from ..errors import GradingError
from ..intake.reading import grouped
from ..intake.roster import Member
from .files import read_rows, read_table, sheets_in, write_text

ASSIGNMENT = re.compile(r"\s*\((\d+)\)\s*$")  # Canvas's titles end in the assignment's id


@dataclass
class Gradebook:
    lms: str
    rows: list[list[str]]  # the header first, and every cell as it was
    students: list[tuple[Member, list[str]]]
    columns: dict[int, str]  # where grades can go, and what each is out of ("" if unstated)
    separator: str = ","
    encoding: str = "utf-8"

    def title(self, column: int) -> str:
        return self.rows[0][column]

    def assignment(self, column: int) -> str:
        found = ASSIGNMENT.search(self.title(column))
        return found[1] if found else ""

    def listing(self) -> str:
        return ", ".join(repr(self.title(column)) for column in self.columns)

    def column_called(self, name: str) -> int:
        fits = [i for i in self.columns if fold(name) == fold(ASSIGNMENT.sub("", self.title(i)))]
        fits = fits or [i for i in self.columns if fold(name) in fold(self.title(i))]
        if len(fits) != 1:
            raise GradingError(f"--column must name one of: {self.listing()}.")
        return fits[0]

    def write(self, path: Path) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(self.rows)
        write_text(path, text.getvalue(), self.encoding)


def read_gradebook(path: Path) -> Gradebook:
    rows, separator = read_rows(path, trim=False)
    rows = [row for row in rows if "".join(row).strip()]
    while rows and sum(map(bool, rows[0])) < 3:  # a title above the header
        del rows[0]
    rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
    book = (canvas(rows) or moodle(rows)) if rows[1:] else None
    if not book:
        raise GradingError(
            f"{path} is neither a Canvas gradebook export nor a Moodle worksheet. Give it with the "
            "rows and columns that it was downloaded with."
        )
    for number, same in grouped(book.students, lambda pair: pair[0].id).items():
        if len(same) > 1:
            raise GradingError(f"{path} has {len(same)} rows for the student with id {number}.")
    for column, text in book.columns.items():
        if (text or book.lms == "Moodle") and not readings(text):
            raise GradingError(f"{path}: the maximum of {book.title(column)!r} is not a number.")
    book.separator = separator
    book.encoding = "utf-8-sig" if path.read_bytes().startswith(codecs.BOM_UTF8) else "utf-8"
    return book


def digits(text: str) -> str:
    return re.sub(r"[.,]0+$|\D", "", text.strip())


def canvas(rows: list[list[str]]) -> Gradebook | None:
    """Assignments are titled `Name (id)`, and a row without an ID gives the points possible."""
    header = [fold(cell) for cell in rows[0]]
    assignments = [i for i, title in enumerate(header) if ASSIGNMENT.search(title)]
    if "id" not in header or not assignments:
        return None
    at = header.index("id")
    possible = next((row for row in rows[1:] if row[0].strip() and not digits(row[at])), None)
    columns = {i: possible[i].strip() if possible else "" for i in assignments}
    columns = {i: text for i, text in columns.items() if not text.startswith("(")}  # read only
    logins = [i for i, title in enumerate(header) if title.startswith("sis ")]
    students = []
    for row in rows[1:]:
        name = ", ".join(tidy(cell) for cell in row[:at] if cell.strip())
        if digits(row[at]) and fold(name) != "student, test":  # Canvas's own, for previews
            own = [tidy(row[i]) for i in logins if row[i].strip()]
            students.append((Member(name, digits(row[at]), own), row))
    return Gradebook("Canvas", rows, students, columns)


def moodle(rows: list[list[str]]) -> Gradebook | None:
    """Headers may be translated. The grade is then the column before the maximum, which is the
    last one with the same number in every row.
    """
    if not all(re.fullmatch(r"\D+\d+", row[0].strip()) for row in rows[1:]):
        return None
    header = [fold(cell) for cell in rows[0]]
    constant = [i for i in range(2, len(header)) if len({row[i] for row in rows[1:]}) == 1]
    maxima = [i for i in constant if readings(rows[1][i])]
    if "scale" in header or (not maxima and any("\n" in rows[1][i] for i in constant)):
        raise GradingError(
            "This Moodle assignment is graded on a scale, which takes no points. Set its grade "
            "type to Point and download the worksheet again, or enter the scale's words by hand."
        )
    if "grade" not in header and not maxima:
        return None
    at = header.index("grade") if "grade" in header else maxima[-1] - 1
    group = header.index("group") if "group" in header else at - 1
    status = header.index("status") if "status" in header else 0
    students = []
    for row in rows[1:]:
        name = row[0] if status == 1 else row[1]  # blind marking hides the names
        logins = [tidy(cell) for cell in row[2 : status or at - 1] if cell.strip()]
        late = bool(re.search(r"\blate\b", fold(row[status])))
        member = Member(tidy(name), digits(row[0]), logins, row[group], late, lms="Moodle")
        students.append((member, row))
    return Gradebook("Moodle", rows, students, {at: "".join(rows[1][at + 1 : at + 2])})


def read_groups(out: Path) -> dict[str, list[Member]]:
    """Canvas's exports of group sets: groups-01.csv under "01", and any other groups* under ""."""
    groups: dict[str, list[Member]] = {"": []}
    for path in sheets_in(out, "groups"):
        lesson = re.search(r"-(\d\d)$", path.stem)
        rows = read_table(path, ["name", "canvas_user_id", "group_name"]).values()
        members = [
            Member(r["name"], digits(r["canvas_user_id"]), group=r["group_name"]) for r in rows
        ]
        groups.setdefault(lesson[1] if lesson else "", []).extend(members)
    return groups
