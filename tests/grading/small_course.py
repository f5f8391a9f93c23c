"""A course of three short lessons, and a class that takes it. Each lesson is out of 10 points.

lesson       4 points   4 points    2 points, written
01_doubling  double     halve       why_double
02_signs     negate     magnitude   why_negate
03_powers    square     cube        why_square
"""

import csv
import json

from course_ml.exercises.lessons import PLACEHOLDER
from course_ml.grading.commands import grade_class
from course_ml.grading.intake.cells import lesson_cells
from course_ml.grading.replay.confine import why_unavailable
from tests.grading.classroom import hand_in, table, zipped

HEADER = "student,id,lesson,written,penalty_points,penalty_percent,override,comment"  # as in 0.1
LESSONS = {
    "01_doubling": {"double": "2 * x", "halve": "x / 2"},
    "02_signs": {"negate": "-x", "magnitude": "abs(x)"},
    "03_powers": {"square": "x * x", "cube": "x**3"},
}
RECORD = """
def {name}(x):
    return {formula}

def off_by_one(x):
    "This is one too many."
    return {formula} + 1

EXERCISES.append(Exercise(
    solution={name}, points=4, public=[3, -4], hidden=[5, -6, 17, -18], mistakes=[off_by_one]
))
"""
QUESTION = """
EXERCISES.append(Written(
    name="why_{name}", points=2, model_answer="It follows from the definition.", {rubric}
))
"""


def cells_of(lesson, bodies, written):
    first = next(iter(LESSONS[lesson]))
    cells = [("markdown", f"# {lesson[3:].title()}"), ("code", "import course_ml as ml")]
    for name, body in bodies.items():
        cells.append(("code", f"# Exercise: {name}\ndef {name}(x):\n    return {body}"))
    cells.append(("markdown", f"Explain in your own words why `{first}` is right."))
    return [*cells, ("markdown", f"**Your answer (why_{first}).** {written or PLACEHOLDER}")]


def notebook(week, written="", first_cell="", **answers):
    """A solved lesson, with some answers replaced. An answer of None is left out altogether."""
    lesson = sorted(LESSONS)[week - 1]
    bodies = {name: body for name, body in (LESSONS[lesson] | answers).items() if body}
    cells = [("code", first_cell), *cells_of(lesson, bodies, written)]
    listed = [{"cell_type": kind, "metadata": {}, "source": source} for kind, source in cells]
    return json.dumps(
        {"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


class Course:
    def __init__(self, folder):
        self.folder, self.out, self.instructor = folder, folder / "results", folder / "instructor"
        for lesson, formulas in LESSONS.items():
            self.publish(lesson, formulas)

    def publish(self, lesson, formulas, rubric='rubric="1 for the rule, 1 for an example."'):
        script = ""
        for kind, source in cells_of(lesson, dict.fromkeys(formulas, "..."), ""):
            if kind == "markdown":
                script += f"# %% [markdown]\n# {source}\n\n"
            else:
                tag = ' tags=["exercise"]' if source.startswith("# Exercise") else ""
                script += f"# %%{tag}\n{source}\n\n"
        records = "from course_ml.exercises.records import Exercise, Written\nEXERCISES = []\n"
        records += "".join(RECORD.format(name=n, formula=f) for n, f in formulas.items())
        records += QUESTION.format(name=next(iter(formulas)), rubric=rubric)
        self.write({f"notebooks/{lesson}.py": script, f"instructor/{lesson}.py": records})
        lesson_cells.cache_clear()  # as each run of the command is a new process

    def write(self, files):
        hand_in(self.folder, {k: v.encode() if isinstance(v, str) else v for k, v in files.items()})

    def grade(self, files=None, gradebook=None, **options):
        """Grade a zip of these files. Returns the problems, each as (topic, who)."""
        if files:
            self.write({"download.zip": zipped(files)})
        if gradebook:
            self.write({"export.csv": gradebook})
        self.summary, self.problems = grade_class(
            self.folder / "download.zip" if files else None,
            self.out,
            self.instructor,
            trusted=bool(why_unavailable()),
            gradebook=self.folder / "export.csv" if gradebook else None,
            **options,
        )
        return {(p.topic.name, p.who.split(" (")[0].split(", 0")[0]) for p in self.problems}

    def said(self):
        return "\n".join(map(str, self.problems))

    def scores(self, week=1):
        rows = [row for row in table(self.out / "grades.csv") if int(row["lesson"][:2]) == week]
        return {row["student"]: float(row["score"]) if row["score"] else None for row in rows}

    def row(self, student, week=1):
        rows = table(self.out / "grades.csv")
        (row,) = [r for r in rows if r["student"] == student and int(r["lesson"][:2]) == week]
        return row

    def adjust(self, *rows, name="adjustments.csv"):
        """Write a sheet of these rows, each a dict of the cells that are filled in."""
        header = HEADER.split(",")
        header += sorted({column for row in rows for column in row} - set(header))
        save(self.out / name, [dict.fromkeys(header, "") | row for row in rows])

    def mark(self, sheet, mark, comment=""):
        """Fill in a marking sheet, as a marker would. `mark` can be a dict by student."""
        rows = table(self.out / "marking" / sheet)
        for row in rows:
            given = mark.get(row["student"], "") if isinstance(mark, dict) else mark
            row |= {"mark": given, "comment": comment}
        save(self.out / "marking" / sheet, rows)

    def sheets(self):
        paths = sorted((self.out / "marking").glob("*.csv"))
        return {path.name: [row["student"] for row in table(path)] for path in paths}

    def column(self, title):
        return [row[title] for row in table(self.out / "gradebook.csv")]

    def feedback(self, student):
        (path,) = (self.out / "feedback").glob(f"{student}*")
        return path.read_text(encoding="utf-8")


def save(path, rows):
    path.parent.mkdir(exist_ok=True)
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
