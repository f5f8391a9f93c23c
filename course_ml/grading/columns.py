"""Which column of a gradebook each lesson goes in, and which of its cells are ours to fill."""

import re
from dataclasses import asdict

from ..exercises.lessons import Lesson
from ..sheets import fold, readings
from .intake.reading import grouped
from .intake.received import Ledger
from .intake.roster import same_name
from .results.attention import Problem, Topic
from .results.files import as_cell
from .results.gradebook import Column, Gradebook
from .results.grades import Grade
from .term import Term

NOT_A_LAB = re.compile(r"\b(quiz|exam|test|midterm|survey|poll|discussion|reading|attendance)")


def find_columns(book: Gradebook, term: Term, asked: Column | None) -> dict[str, Column]:
    """Each lesson's column. Several lessons add up in one only if they were named together."""
    is_canvas = book.lms == "Canvas"
    lessons = term.assigned if is_canvas else moodle_lessons(book, term)
    remembered = term.ledger.columns
    columns = {}
    for name in lessons:
        if asked and name in term.current:
            fits = [asked]
        elif is_canvas and name in remembered:
            fits = [column for column in book.columns if column.assignment == remembered[name]]
        else:
            alone = name in term.named or term.assigned == [name] or not is_canvas
            fits = titled(book.columns, term.lessons[name], alone)
        if len(fits) == 1:
            columns[name] = fits[0]
        elif name in term.named or not term.named:
            term.problems.append(Problem(Topic.COLUMN, f"it could be {book.listing}", name))
    for column, names in grouped(list(columns), columns.get).items():
        shared = len(names) > 1 and not set(names) <= set(term.named)
        roster = [asdict(member) | {"cell": fold(row[column.at])} for member, row in book.students]
        for name in names:
            if shared and remembered.get(name) != column.assignment:
                detail = f"{column.title!r} would hold the sum of {' and '.join(names)}"
                term.problems.append(Problem(Topic.COLUMN, detail, name))
                del columns[name]
            else:
                term.ledger.rosters[name] = roster
    if is_canvas:
        term.ledger.rosters[""] = [asdict(member) for member, _ in book.students]
        remembered |= {name: column.assignment for name, column in columns.items()}
    return columns


def titled(columns: list[Column], lesson: Lesson, alone: bool) -> list[Column]:
    """Those with the lesson's name, or the only one if no other lesson wants it. Never a quiz."""
    names = "|".join(re.escape(fold(name)) for name in (lesson.name[3:], lesson.title))
    labs = [column for column in columns if not NOT_A_LAB.search(fold(column.title))]
    named = [column for column in labs if re.search(rf"\b({names})\b", fold(column.title))]
    return labs if alone and len(columns) == 1 else named


def moodle_lessons(book: Gradebook, term: Term) -> list[str]:
    """The lessons that a worksheet may be for. Moodle numbers students anew in each assignment."""
    names = {member.id: member.name for member, _ in book.students}
    files = (file for file in term.files if file.lesson and not file.astray)
    known = [(file.lesson, vars(file.origin.student)) for file in files]
    known += [(name, row) for name in term.assigned for row in term.ledger.rosters.get(name, [])]
    fits = {
        lesson
        for lesson, student in known
        if student["id"] in names and same_name(student["name"], names[student["id"]])
    }
    return term.named or sorted(fits.intersection(term.current) or fits or term.current)


def fill(book: Gradebook, column: Column, grades: list[Grade], ledger: Ledger) -> None:
    """Enter the final scores of these grades, in cells that are empty or hold one of ours."""
    by_student = grouped(grades, lambda grade: grade.student)
    lessons = {grade.lesson: grade.max_score for grade in grades}
    out_of = min(readings(column.out_of).values(), default=0) or sum(lessons.values())
    for member, row in book.students:
        own, cell = by_student[member.student], row[column.at].strip()
        counted = [grade for grade in own if not grade.excused]
        if not all(grade.final for grade in own) or (not counted and fold(cell) in ("ex", "n/a")):
            continue
        maximum = sum(grade.max_score for grade in counted)
        score = out_of * sum(grade.score or 0 for grade in counted) / (maximum or 1)
        text = as_cell(score) if counted else "excused"
        ours = ledger.entered.setdefault(f"{column.assignment or min(lessons)} {member.id}", [])
        held = min(readings(cell).values(), default=None)
        if held in ours:  # the older scores have been replaced, so one that comes back is by hand
            del ours[: ours.index(held)]
        if counted and held is not None and abs(held - score) < 0.006:
            ours[:] = [held]
        elif cell and (held not in ours or (book.lms == "Moodle" and not counted)):
            own[0].hold(Topic.CELL, f"{column.title!r} holds {cell}, and the grader has {text}")
        elif counted and ("grade can be changed", "No") in zip(book.header, row):
            own[0].hold(Topic.CELL, f"Moodle has locked the grade, and would ignore {text}")
        elif counted:
            row[column.at] = (
                text.replace(".", ",") if re.search(r",\d\d?$", column.out_of) else text
            )
            if float(text) not in ours:
                ours.append(float(text))
        elif book.lms == "Canvas":
            row[column.at] = "EX"
