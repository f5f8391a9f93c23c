"""The class report, the staff's page on each piece of work, and the students' feedback."""

import io
import json
import re
import secrets
import zipfile
from collections import Counter, defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from markupsafe import Markup
from nbformat.v4 import new_markdown_cell, new_notebook

from ...atomic import write_whole
from ...exercises.verdict import as_html
from ...markup import STUDENTS_MARKDOWN, html_templates
from ..intake.reading import grouped
from ..intake.students import Origin
from .files import as_cell, write_text
from .grades import Grade

MOST_MARKDOWN = 20_000  # characters; a longer text is shown as it was typed
BANDS = [f"{10 * i} to {10 * i + 9}%" for i in range(9)] + ["90 to 100%"]


@lru_cache(maxsize=1000)  # a rubric is on every staff page
def prose(text: str) -> Markup:
    if len(text) > MOST_MARKDOWN:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(STUDENTS_MARKDOWN.render(text))


TEMPLATES = html_templates("course_ml.grading.results")
TEMPLATES.filters["number"] = lambda value: "–" if value is None else as_cell(float(value))
TEMPLATES.filters["code"] = lambda text: Markup(as_html(text))
TEMPLATES.globals["prose"] = prose


class Summary:
    """How a class did on one lesson."""

    def __init__(self, grades: list[Grade], alike: list[tuple[str, str, list[Grade]]]) -> None:
        self.name = grades[0].lesson
        self.title = grades[0].title
        self.alike = alike
        scored = [grade for grade in grades if grade.file and grade.score is not None]
        self.scored = sorted(scored, key=lambda grade: grade.score or 0)
        shares = ((grade.score or 0) / (grade.max_score or 1) for grade in scored)
        tenths = Counter(min(9, int(10 * share + 1e-9)) for share in shares)
        self.distribution = [(BANDS[i], tenths[i]) for i in reversed(range(10))]
        self.exercises: dict[str, Counter[str]] = defaultdict(Counter)
        mistakes = defaultdict(list)  # the students, by exercise and diagnosis
        for grade in grades:
            for verdict in (mark.verdict for mark in grade.marks or []):
                status = "never had" if verdict.name in grade.never_had else verdict.status
                self.exercises[verdict.name][status] += 1
                if verdict.status in ("wrong", "crashed"):
                    mistakes[verdict.name, verdict.diagnosis].append(grade)
        self.mistakes = sorted(mistakes.items(), key=lambda item: -len(item[1]))


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(**values)


def write_pages(out: Path, grades: list[Grade], **report: Any) -> None:
    for folder in ("feedback", "staff"):
        for path in (out / folder).glob("*-" + "[0-9a-f]" * 6 + "*.html"):
            path.unlink()  # as a gradebook may since have given the student another name
    for student, own in grouped(grades, lambda grade: grade.student).items():
        page = render("feedback.html", student=student, grades=own)
        write_text(out / "feedback" / f"{student.slug}.html", page)
    for grade in grades:
        write_text(out / grade.page, render("staff.html", grade=grade))
    write_text(out / "report.html", render("report.html", nonce=secrets.token_hex(), **report))


def write_feedback_zip(path: Path, grades: list[Grade]) -> None:
    """A page for each sender, under the name by which the LMS takes it back."""
    data = io.BytesIO()
    origins = {grade: grade.file.origin for grade in grades if grade.file}
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for sender, own in grouped(origins, lambda grade: origins[grade].student).items():
            lessons = grouped(own, lambda grade: grade.lesson).values()
            # A group gets one page, which must not tell one member's penalty to the others.
            terms = {(g.lesson, repr(g.adjustment), g.excused, g.late) for g in own}
            values = {"grades": [same[0] for same in lessons], "shared": len(terms) > len(lessons)}
            name = name_for(origins[own[0]])
            if name.endswith(".ipynb"):  # where Jupyter sets the mathematics
                body = render("sum.html", prose=Markup("<p>{}</p>").format, **values)
                cell = new_markdown_cell(re.sub(r"\n\s*\n", "<br>\n", body))
                text = json.dumps(new_notebook(cells=[cell]))
            else:
                student = own[0].student if len(own) == len(lessons) else sender
                text = render("feedback.html", student=student, **values)
            archive.writestr(name, text.encode(errors="replace"))
    write_whole(path, data.getvalue())


def name_for(origin: Origin) -> str:
    """Canvas and Moodle split a name at its underscores, and read the ids by their places."""
    name, number = re.sub(r"[_/\\]", " ", origin.student.name), origin.student.id
    if origin.lms == "Moodle":
        return f"{name}_{number}_assignsubmission_file_/feedback.html"
    if not origin.upload:
        return f"{origin.student.slug}.html"
    sender = f"{name}_{number}" if number else origin.student.name  # or anon_ID
    # Canvas shows the file under the name of the student's own, so it must open as that does.
    suffix = "ipynb" if re.fullmatch(r"[^/]*\.ipynb", origin.original) else "html"
    return f"{sender}_{origin.upload}_feedback.{suffix}"
