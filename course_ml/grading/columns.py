"""Which column of a gradebook each lesson goes in, and which of its cells are ours to fill."""

import re
from dataclasses import asdict

from ..exercises.lessons import Lesson
from ..sheets import fold, readings
from .intake.reading import grouped
from .intake.roster import same_name
from .results.attention import Problem, Topic
from .results.files import as_cell
from .results.gradebook import Gradebook
from .results.grades import Grade
from .term import Term

NOT_A_LAB = re.compile(r"\b(quiz|exam|test|midterm|survey|poll|discussion|reading|attendance)")


def find_columns(book: Gradebook, term: Term, asked: int | None) -> dict[str, int]:
    """Each lesson's column. Several lessons add up in one only if they were named together."""
    lessons = (term.named or moodle_lessons(book, term)) if book.lms == "Moodle" else term.assigned
    columns, remembered = {}, term.ledger.columns
    for name in lessons:
        if asked is not None and name in term.current:
            fits = [asked]
        elif name in remembered and book.lms == "Canvas":
            fits = [at for at in book.columns if book.assignment(at) == remembered[name]]
        else:
            fits = titled(book, term.lessons[name])
        if len(fits) == 1:
            columns[name] = fits[0]
        elif name in term.named or not term.named:
            term.problems.append(Problem(Topic.COLUMN, f"it could be {book.listing()}", name))
    for at, names in grouped(list(columns), columns.__getitem__).items():
        for name in names:
            is_new = remembered.get(name) != book.assignment(at)
            if is_new and len(names) > 1 and not set(names) <= set(term.named):
                detail = f"{book.title(at)!r} would hold the sum of {' and '.join(names)}"
                term.problems.append(Problem(Topic.COLUMN, detail, name))
                del columns[name]
    for name, at in columns.items():
        roster = [asdict(member) | {"cell": fold(row[at])} for member, row in book.students]
        term.ledger.rosters[name] = roster
    if book.lms == "Canvas":
        term.ledger.rosters[""] = [asdict(member) for member, _ in book.students]
        remembered |= {name: book.assignment(at) for name, at in columns.items()}
    return columns


def titled(book: Gradebook, lesson: Lesson) -> list[int]:
    """The only column, or those with the lesson's name in their titles, unless they are no labs."""
    names = "|".join(re.escape(fold(name)) for name in (lesson.name[3:], lesson.title))
    labs = [at for at in book.columns if not NOT_A_LAB.search(fold(book.title(at)))]
    if len(book.columns) == 1:
        return labs
    return [at for at in labs if re.search(rf"\b({names})\b", fold(book.title(at)))]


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
    return sorted(fits.intersection(term.current) or fits or term.current)


def fill(
    book: Gradebook, column: int, grades: list[Grade], entered: dict[str, list[float]]
) -> None:
    """Enter the final scores of these grades, in cells that are empty or hold one of ours."""
    by_student = grouped(grades, lambda grade: grade.student)
    possible = book.columns[column]
    lessons = {grade.lesson: grade.max_score for grade in grades}
    out_of = min(readings(possible).values(), default=0) or sum(lessons.values())
    header = [fold(title) for title in book.rows[0]]
    for member, row in book.students:
        own, cell = by_student[member.student], row[column].strip()
        counted = [grade for grade in own if not grade.excused]
        if not all(grade.final for grade in own) or (not counted and fold(cell) in ("ex", "n/a")):
            continue
        maximum = sum(grade.max_score for grade in counted)
        score = out_of * sum(grade.score or 0 for grade in counted) / (maximum or 1)
        text = as_cell(score) if counted else "excused"
        ours = entered.setdefault(f"{book.assignment(column) or min(lessons)} {member.id}", [])
        held = min(readings(cell).values(), default=None)
        if held in ours:  # the older scores have been replaced, so one that comes back is by hand
            del ours[: ours.index(held)]
        if counted and held is not None and abs(held - score) < 0.006:
            ours[:] = [held]
        elif cell and (held not in ours or (book.lms == "Moodle" and not counted)):
            detail = f"{book.title(column)!r} holds {cell}, and the grader has {text}"
            own[0].hold(Topic.CELL, detail)
        elif counted and ("grade can be changed", "No") in zip(header, row):
            own[0].hold(Topic.CELL, f"Moodle has locked the grade, and would ignore {text}")
        elif counted:
            row[column] = text.replace(".", ",") if re.search(r",\d\d?$", possible) else text
            if float(text) not in ours:
                ours.append(float(text))
        elif book.lms == "Canvas":
            row[column] = "EX"
