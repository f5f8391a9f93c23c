"""Carry on from a results folder of version 0.1, which has its tables but not the submissions."""

import ast
import html
import re
from dataclasses import replace
from fractions import Fraction
from operator import itemgetter
from pathlib import Path

from ...atomic import write_whole
from ...exercises.verdict import Verdict
from ..intake.attempts import File
from ..intake.collect import Entry
from ..intake.reading import grouped
from ..intake.received import read_json
from ..intake.students import Naming, Student
from ..intake.submission import defines
from ..replay.marking import Mark
from .files import read_points, read_table

KEPT = ["*.csv", "*.html", "feedback/*", "spliced/*"]
ANSWER = re.compile(r"answer, <code>(\w+)</code></h3>\s*<blockquote>(.*?)</blockquote>", re.DOTALL)
TRIAL = re.compile(
    r"code = (?P<statements>.*?)\nparts = .*\ntrial = Trial\(Rule\(name='(?P<exercise>\w+)'",
    re.DOTALL,
)


def earlier_files(out: Path) -> list[File]:
    """A file for each of its grades. It is copied aside first, as its tables are rewritten."""
    folder, table = out / "received" / "earlier", out / "grades.csv"
    is_old = table.exists() and b"final" not in table.read_bytes().partition(b"\n")[0]
    if is_old and not folder.parent.exists():
        for path in (path for pattern in KEPT for path in out.glob(pattern)):
            write_whole(out / ".received" / "earlier" / path.relative_to(out), path.read_bytes())
        (out / ".received").rename(folder.parent)
    if not folder.exists():
        return []
    grades = read_table(folder / "grades.csv", ["student", "id", "lesson", "file", "status"])
    exercises = read_table(folder / "exercises.csv", ["student", "id", "lesson", "exercise"])
    whose = itemgetter("student", "id", "lesson")
    marks = grouped(exercises.items(), lambda item: whose(item[1]))
    naming = Naming([row["file"] for row in grades.values()], zipped=False)
    files = []
    for place, row in grades.items():
        origin = replace(naming.origin_of(row["file"]), student=Student(row["student"], row["id"]))
        file = File(Entry(row["file"], 0, (), bytes), origin, row["status"], lesson=row["lesson"])
        if file.status == "graded":
            file.status, file.written = "superseded", written_answers(folder, file)
            code = code_of(folder, file)
            file.old_marks = [mark_of(*item, code) for item in marks[whose(row)]]
            file.old_functions = [s for ran in code.values() for s in ran if s.startswith("def ")]
            file.old_max_score = read_points(place, "max_score", row["max_score"])
        else:
            file.notes = row["notes"].split("; ")[:1]
        files.append(file)
    return files


def written_answers(folder: Path, file: File) -> dict[str, str]:
    """From the part of the student's feedback page that is about this file."""
    pages = folder.glob(f"feedback/*-{file.origin.student.slug[-6:]}.html")
    parts = "".join(page.read_text("utf-8") for page in pages).split("<h2>")
    part = next((part for part in parts if file.name in html.unescape(part)), "")
    return {name: html.unescape(text) for name, text in ANSWER.findall(part) if text != "(none)"}


def code_of(folder: Path, file: File) -> dict[str, list[str]]:
    """The statements that were run for each exercise, from the notebook that nbval judged."""
    code = {}
    for path in folder.glob(f"spliced/*-{file.origin.student.slug[-6:]}-{file.lesson}.ipynb"):
        for cell in read_json(path)["cells"]:
            if found := TRIAL.match("".join(cell["source"])):
                code[found["exercise"]] = ast.literal_eval(found["statements"])
    return code


def mark_of(place: str, row: dict[str, str], code: dict[str, list[str]]) -> Mark:
    score, points = (read_points(place, name, row[name]) for name in ("score", "max_score"))
    share = Fraction(score / (points or 1)).limit_denominator(8)  # the table is rounded
    if round(points * share, 2) == score:
        score = points * share
    verdict = Verdict(row["exercise"], row["status"], row["diagnosis"])  # type: ignore[arg-type]
    answers = [each for each in code.get(verdict.name, []) if defines(each, verdict.name)]
    return Mark(score, points, verdict, code=answers[-1] if answers else "")
