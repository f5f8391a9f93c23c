"""Read the sheet that the instructor downloaded from Canvas or Moodle."""

import codecs
import csv
import io
import re
from collections import Counter
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from ...sheets import fold, readings, tidy
from ..errors import GradingError
from ..intake.roster import Member
from .files import read_rows, read_table, sheets_in, write_text

ASSIGNMENT = re.compile(r"\s*\((\d+)\)\s*$")  # Canvas's titles end in the assignment's id


class Column(NamedTuple):
    at: int
    title: str
    out_of: str  # "" if unstated
    assignment: str = ""  # its id in Canvas


class Gradebook:
    """The sheet with every cell as it was, its students, and the columns where grades can go."""

    def __init__(self, path: Path) -> None:
        rows, self.separator = read_rows(path, trim=False)
        self.encoding = "utf-8-sig" if path.read_bytes().startswith(codecs.BOM_UTF8) else "utf-8"
        table = dropwhile(lambda row: sum(map(bool, row)) < 3, rows)  # a title may stand above it
        self.titles = next(table, [])
        self.header = [fold(title) for title in self.titles]
        self.rows = [r + [""] * (len(self.titles) - len(r)) for r in table if "".join(r).strip()]
        self.students: list[tuple[Member, list[str]]] = []
        self.columns: list[Column] = []
        is_canvas = "id" in self.header and any(map(ASSIGNMENT.search, self.titles))
        self.lms = "Canvas" if is_canvas else "Moodle"
        if is_canvas:
            self.read_canvas()
        elif self.rows and all(re.fullmatch(r"\D+\d+", row[0].strip()) for row in self.rows):
            self.read_moodle()
        if not self.students:
            raise GradingError(
                f"{path} is neither a Canvas gradebook export nor a Moodle worksheet. Give it with "
                "the rows and columns that it was downloaded with."
            )
        for number, count in Counter(member.id for member, _ in self.students).items():
            if count > 1:
                raise GradingError(f"{path} has {count} rows for the student with id {number}.")
        for column in self.columns:
            if (column.out_of or not is_canvas) and not readings(column.out_of):
                raise GradingError(f"{path}: the maximum of {column.title!r} is not a number.")
        self.listing = ", ".join(repr(column.title) for column in self.columns)

    def read_canvas(self) -> None:
        """Assignments are titled `Name (id)`, and a row without an ID gives the points possible."""
        at = self.header.index("id")
        possible = next((row for row in self.rows if row[0].strip() and not digits(row[at])), None)
        for i, title in enumerate(self.titles):
            out_of = possible[i].strip() if possible else ""
            if (found := ASSIGNMENT.search(title)) and not out_of.startswith("("):  # (read only)
                self.columns.append(Column(i, title, out_of, found[1]))
        logins = [i for i, title in enumerate(self.header) if title.startswith("sis ")]
        for row in self.rows:
            name = ", ".join(tidy(cell) for cell in row[:at] if cell.strip())
            if digits(row[at]) and fold(name) != "student, test":  # Canvas's own, for previews
                own = [tidy(row[i]) for i in logins if row[i].strip()]
                self.students.append((Member(name, digits(row[at]), own), row))

    def read_moodle(self) -> None:
        """In a translation, the grade stands before the last column with one number throughout."""
        header, first = self.header, self.rows[0]
        constant = [i for i in range(2, len(header)) if len({row[i] for row in self.rows}) == 1]
        maxima = [i for i in constant if readings(first[i])]
        if "scale" in header or (not maxima and any("\n" in first[i] for i in constant)):
            raise GradingError(
                "This Moodle assignment is graded on a scale, which takes no points. Set its grade "
                "type to Point and download the worksheet again, or enter the grades by hand."
            )
        if "grade" not in header and not maxima:
            return
        at = header.index("grade") if "grade" in header else maxima[-1] - 1
        group = header.index("group") if "group" in header else at - 1
        status = header.index("status") if "status" in header else 0
        self.columns.append(Column(at, self.titles[at], "".join(first[at + 1 : at + 2])))
        for row in self.rows:
            name = row[0] if status == 1 else row[1]  # blind marking hides the names
            logins = [tidy(cell) for cell in row[2 : status or at - 1] if cell.strip()]
            late = bool(re.search(r"\blate\b", fold(row[status])))
            member = Member(tidy(name), digits(row[0]), logins, row[group], late, lms="Moodle")
            self.students.append((member, row))

    def column_called(self, name: str) -> Column:
        fits = [each for each in self.columns if fold(name) == fold(ASSIGNMENT.sub("", each.title))]
        fits = fits or [each for each in self.columns if fold(name) in fold(each.title)]
        if len(fits) != 1:
            raise GradingError(f"--column must name one of: {self.listing}.")
        return fits[0]

    def write(self, path: Path) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows([self.titles, *self.rows])
        write_text(path, text.getvalue(), self.encoding)


def digits(text: str) -> str:
    return re.sub(r"[.,]0+$|\D", "", text.strip())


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
