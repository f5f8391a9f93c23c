"""Marking sheets: a row for each written answer, which a marker fills in and `grade` reads back.

A sheet may be out with its marker, so none is ever rewritten. New answers go on a new sheet.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from ...exercises.records import Written
from ...sheets import fold
from ..errors import GradingError
from ..intake.attempts import File
from ..intake.reading import grouped
from ..intake.roster import plain_name
from .attention import Problem, Topic
from .files import Table, read_points, read_table, sheets_in, write_csv
from .grades import Grade

HEADER = ["student", "id", "question", "answer", "rubric", "out_of", "mark", "comment"]
HEADER += ["note", "marker", "version"]
NEEDED = ["student", "id", "question", "mark", "comment", "version"]
MOST_CHARACTERS = 30_000  # a cell of Excel holds 32,767


def label(file: File, question: str) -> dict[str, str]:
    """The cells that say which answer a row is for."""
    sender = file.origin.student
    version = f"v{file.digest[:8]}"  # the letter keeps a spreadsheet from seeing a number
    return {"student": sender.name, "id": sender.id, "question": question, "version": version}


def key(cells: dict[str, str]) -> tuple[str, str, str]:
    sender = cells["id"].removesuffix(".0") or plain_name(cells["student"])
    return sender, fold(cells["question"]), fold(cells["version"])


class Sheets:
    """The rows of all the marking sheets, by the answer that they are for."""

    def __init__(self, out: Path, markers: Sequence[str]) -> None:
        self.folder = out / "marking"
        self.markers = markers
        self.rows: dict[tuple[str, str, str], Table] = defaultdict(dict)
        for path in sheets_in(self.folder):
            table = read_table(path, NEEDED)
            rows = table.values()
            touched = any(row["mark"] or row["comment"] or list(row) != HEADER for row in rows)
            if markers and not touched and not any(row["marker"] in markers for row in rows):
                path.unlink()  # to be shared out among the markers
                continue
            for place, cells in table.items():
                self.rows[key(cells)][place] = cells

    def rows_for(self, grade: Grade, question: str, changed: bool = False) -> Table:
        """The rows for the answer that counts or, if `changed`, for the student's other answers."""
        rows: Table = {}
        for file in grade.files:
            if grade.file and file.same_answer(grade.file, question) != changed:
                rows |= self.rows[key(label(file, question))]
        return rows

    def merge(self, grades: list[Grade]) -> list[Problem]:
        """Give each grade its marks. Returns the marks that fit no answer."""
        for grade in grades:
            for question in grade.questions:
                try:
                    take_mark(grade, question, self.rows_for(grade, question.name))
                except GradingError as error:
                    grade.hold(Topic.ENTRY, str(error))
            on_sheets = sum(grade.written_marks.values())
            if grade.written_marks and grade.adjustment.written not in (None, on_sheets):
                grade.hold(Topic.ENTRY, "`written` differs from the sum of the marking sheets")
        answers = {key(label(f, name)) for g in grades for f in g.files for name in f.written}
        stray = [marked(rows) for answer, rows in self.rows.items() if answer not in answers]
        return [Problem(Topic.ENTRY, f"{place} fits no answer") for rows in stray for place in rows]

    def hand_out(self, grades: list[Grade]) -> None:
        """Put each answer that waits on a sheet, if it is on none, and hold its grade."""
        waiting = [(g, q) for g in grades for q in g.unmarked]
        for lesson, own in grouped(waiting, lambda pair: pair[0].lesson).items():
            new = [self.new_row(g, q) for g, q in own if not self.rows_for(g, q.name)]
            rows = list({key(row): row for row in new if row}.values())  # a group is marked once
            rows.sort(key=lambda row: row["question"])
            markers = self.markers or [""]
            for i, marker in enumerate(markers):
                start, end = (len(rows) * j // len(markers) for j in (i, i + 1))
                if start < end:
                    self.write_sheet(lesson, marker, rows[start:end])
        for grade, question in waiting:
            what, places = question.name, list(self.rows_for(grade, question.name))
            if marked(self.rows_for(grade, question.name, changed=True)):
                what += ", changed since it was marked,"
            where = f"marking/{places[-1]}" if places else "`written` in adjustments.csv"
            grade.hold(Topic.UNMARKED, f"{what} waits for {where}")

    def new_row(self, grade: Grade, question: Written) -> dict[str, str]:
        if not grade.file or not grade.file.work:
            return {}  # version 0.1 did not keep the file, so no row could name it
        answer = grade.written[question.name]
        if len(answer) > MOST_CHARACTERS:
            answer = f"{answer[:MOST_CHARACTERS]} [The rest is in {grade.page}]"
        rubric = question.rubric or f"A model answer: {question.model_answer}"
        row = dict.fromkeys(HEADER, "") | label(grade.file, question.name)
        for place, mark in marked(self.rows_for(grade, question.name, changed=True)).items():
            row["note"] = f"An earlier answer got {mark}, in {place}."
        return row | {"answer": answer, "rubric": rubric, "out_of": f"{question.points:g}"}

    def write_sheet(self, lesson: str, marker: str, rows: list[dict[str, str]]) -> None:
        stem = re.sub(r"\W+", "-", f"{lesson} {marker}", flags=re.ASCII).strip("-")
        stems = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        name = next(f"{s}.csv" for s in stems if not any(self.folder.glob(f"{s}.*")))
        for line, row in enumerate(rows, 2):
            row["marker"] = marker
            self.rows[key(row)][f"{name}, line {line}"] = row
        write_csv(self.folder / name, HEADER, [list(row.values()) for row in rows])


def marked(rows: Table) -> dict[str, str]:
    return {place: cells["mark"] for place, cells in rows.items() if cells["mark"]}


def take_mark(grade: Grade, question: Written, rows: Table) -> None:
    places = {read_points(place, "mark", mark): place for place, mark in marked(rows).items()}
    if len(places) > 1:
        raise GradingError(f"{' and '.join(places.values())} differ in mark")
    for score, place in places.items():
        if score > question.points:
            raise GradingError(f"{place}: mark is {score:g}, but out of {question.points:g}")
        comments = dict.fromkeys(cells["comment"] for cells in rows.values() if cells["comment"])
        grade.written_marks[question.name] = score
        grade.comments[question.name] = "\n\n".join(comments)
