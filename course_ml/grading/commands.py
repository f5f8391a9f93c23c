"""`course-ml grade`, from the files that come in to those that go out."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..exercises.lessons import find_lessons
from .columns import fill, find_columns
from .errors import GradingError
from .intake.reading import grouped
from .replay import confine
from .results.adjustments import list_students, read_adjustments
from .results.attention import Problem, by_topic
from .results.gradebook import Gradebook, read_groups
from .results.likeness import alike
from .results.pages import Summary, write_feedback_zip, write_pages
from .results.tables import totals_of, write_tables
from .results.written import Sheets
from .term import Term


def grade_class(
    source: Path | None,
    out: Path,
    instructor: Path,
    jobs: int = 1,
    trusted: bool = False,
    gradebook: Path | None = None,
    column: str | None = None,
    gradebook_lessons: Sequence[str] = (),
    markers: Sequence[str] = (),
) -> tuple[str, list[Problem]]:
    """Add a download to the results folder, and work out every grade in the folder afresh.

    Returns a summary, and what the instructor must see to before the grades go out.
    """
    if source and source.is_dir() and source.resolve().is_relative_to(out.resolve()):
        raise GradingError("--out must be a folder of its own, without the submissions in it.")
    if gradebook and gradebook.resolve() == (out / "gradebook.csv").resolve():
        raise GradingError(f"{gradebook} is written by `grade`. Save the LMS's under another name.")
    if not trusted:
        require_confinement([source or out, out, instructor])
    # First read what people have typed, so that a slip is reported before the long part.
    adjustments, groups = read_adjustments(out), read_groups(out)
    book = Gradebook(gradebook) if gradebook else None
    asked = book.column_called(column) if book and column is not None else None
    named = find_lessons(instructor, gradebook_lessons) if gradebook_lessons else []
    sheets = Sheets(out, markers)

    term = Term(out, instructor, source, [lesson.name for lesson in named])
    columns = find_columns(book, term, asked) if book else {}
    term.list_grades(groups, adjustments)
    ran = term.run_code(jobs, confined=not trusted)
    term.problems += sheets.merge(term.grades)
    sheets.hand_out(term.grades)

    (out / "gradebook.csv").unlink(missing_ok=True)  # it would be out of date
    if book and columns:
        entered = [grade for grade in term.grades if grade.lesson in columns]
        for place, grades in grouped(entered, lambda grade: columns[grade.lesson]).items():
            fill(book, place, grades, term.ledger)
        term.received.save()
        book.write(out / "gradebook.csv")
    term.problems += [problem for grade in term.grades for problem in grade.problems]
    write_results(term)

    summary = f"{ran} Final: {sum(g.final for g in term.grades)} of {len(term.grades)} grades."
    if source:
        counts = Counter(f.status for f in term.files if f.download == term.received.current)
        listing = ", ".join(f"{count} {status}" for status, count in counts.most_common())
        summary = f"Files: {listing}. {summary}"
    for lesson in term.current:
        if lesson in columns:
            summary += f"\n{lesson} goes in the column {columns[lesson].title!r}."
    return summary, term.problems


def require_confinement(private: list[Path]) -> None:
    if reason := confine.why_unavailable():
        raise GradingError(
            f"Student code cannot be confined on this machine, because {reason}. Grade in the "
            "container, with `docker compose run --rm --build grade SUBMISSIONS`: see "
            "docs/instructors.md. To run the code with your own rights all the same, add "
            "--trust-submissions."
        )
    for path in private:
        if any(path.resolve().is_relative_to(folder) for folder in confine.readable()):
            raise GradingError(f"Student code could read {path}, among Python's files. Move it.")


def write_results(term: Term) -> None:
    out, grades = term.out, term.grades
    totals = totals_of(grades, term.assigned)
    files = list({(file.name, file.digest, file.lesson): file for file in term.files}.values())
    list_students(out, grades)
    write_tables(out, grades, totals, files)
    by_lesson = sorted(grouped(grades, lambda grade: grade.lesson).items())
    lessons = [Summary(own, alike(own, *term.records[name])) for name, own in by_lesson]
    left_out = [file for file in files if file.status not in ("graded", "clutter")]
    problems = by_topic(term.problems)
    write_pages(out, grades, lessons=lessons, totals=totals, problems=problems, left_out=left_out)
    write_feedback_zip(out / "feedback.zip", [g for g in grades if g.lesson in term.current])
