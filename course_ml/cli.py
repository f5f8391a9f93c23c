"""The `course-ml` command. Each subcommand imports what it needs, so that --help is instant."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

FOLDER = click.Path(file_okay=False, path_type=Path)
instructor_option = click.option(
    "--instructor",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of solutions.  [default: instructor/ in this checkout]",
)


@contextmanager
def explained() -> Iterator[None]:
    """Show a mistake in the input as a message, and not as a traceback."""
    from .exercises.records import AuthorError
    from .grading.errors import GradingError

    try:
        yield
    except (AuthorError, GradingError, OSError) as error:
        raise click.ClickException(str(error)) from error


@click.group()
def main() -> None:
    """A hands-on course on decision trees, nearest neighbours, ensembles and clustering."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [-- LAB_ARGS]")
@explained()
def lab(words: tuple[str, ...]) -> None:
    """Open the course in JupyterLab, in DIR (default: my-lessons).

    Copies the lessons that DIR lacks, and never overwrites your work.
    """
    from .launch.lab import open_lab

    has_folder = bool(words) and not words[0].startswith("-")
    open_lab(Path(words[0] if has_folder else "my-lessons"), words[has_folder:])


@main.command()
@click.argument("notebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@explained()
def check(notebook: Path) -> None:
    """Try the grader on your own NOTEBOOK, with the public cases. Exits with 0 on full marks."""
    from .grading.commands import dry_run

    grade = dry_run(notebook)
    lines = [str(mark.verdict) for mark in grade.marks] + [f"Note: {n}." for n in grade.notes]
    lines += [
        f"Note: {name} has no written answer." for name, text in grade.written.items() if not text
    ]
    click.echo(
        "\n".join([*lines, f"{grade.lesson}: {grade.score:g} of {grade.max_score:g} points"])
    )
    raise SystemExit(grade.score != grade.max_score)


@main.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=FOLDER, default="results", show_default=True, help="Where results go.")
@instructor_option
@click.option("--jobs", type=click.IntRange(1), help="Notebooks at a time.  [default: all cores]")
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A sheet downloaded from Canvas or Moodle, to fill in as gradebook.csv.",
)
@click.option("--column", help="The gradebook's column to fill, if it has several.")
@click.option("--lesson", multiple=True, help="A lesson that counts towards that column.")
@click.option(
    "--trust-submissions", is_flag=True, help="Run students' code unconfined, with your rights."
)
@explained()
def grade(
    submissions: Path,
    out: Path,
    instructor: Path | None,
    jobs: int | None,
    gradebook: Path | None,
    column: str | None,
    lesson: tuple[str, ...],
    trust_submissions: bool,
) -> None:
    """Grade SUBMISSIONS: a notebook, a folder, or a zip from Canvas, Moodle or Blackboard."""
    from .algorithms.work import core_count
    from .exercises.lessons import find_instructor
    from .grading.commands import grade_class

    results = grade_class(
        submissions,
        out,
        find_instructor(instructor),
        jobs or core_count(),
        trust_submissions,
        gradebook,
        column,
        lesson,
    )
    click.echo(f"{results.summary}\nSee {out / 'grades.csv'} and {out / 'report.html'}.")
    if results.problems:
        raise click.ClickException(
            "\n".join(["Some things need your attention.", *results.problems])
        )


@main.command()
@click.argument("lessons", nargs=-1)
@explained()
def build(lessons: tuple[str, ...]) -> None:
    """For authors: check LESSONS (default: all), and refresh keys and expected outputs."""
    from .exercises.lessons import find_instructor, find_lessons
    from .publishing.build import build

    for lesson in find_lessons(find_instructor(), lessons):
        build(lesson)
        click.echo(f"Built {lesson.name}")
