"""The `course-ml` command. Each subcommand imports what it needs, so that --help is instant."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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
    # jsonschema, under nbformat, spends seconds loading this optional checker of web addresses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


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


class Publishing(click.Command):
    """A command whose --lessons takes several lessons, as in `--lessons 0 1 2`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words: list[str] = []
        listing = False
        for word in args:
            if listing and re.match(r"(.*notebooks.)?\d", word) and not Path(word).is_dir():
                words += [] if words[-1] == "--lessons" else ["--lessons"]
            else:
                listing = word.startswith("--lessons")
            words.append(word)
        return super().parse_args(ctx, words)


def lesson_names(_: click.Context, __: click.Parameter, given: Sequence[str]) -> list[str]:
    names = " ".join(given).replace(",", " ").split()
    if given and not names:
        raise click.BadParameter("name at least one lesson.")
    return names


def publishing(command: Callable[..., None]) -> click.Command:
    """Make a command with the options that `release` and `site` share."""
    lessons = "Names or numbers, as in: --lessons 0 1 2.  [default: all]"
    decorators: list[Any] = [
        explained(),
        click.option("--hub", metavar="URL", help="Your JupyterHub, for nbgitpuller links."),
        click.option("--repo", metavar="URL", help="The students' repository, for launch links."),
        click.option("--lessons", multiple=True, callback=lesson_names, help=lessons),
        click.argument("folder", type=FOLDER, metavar="DIR"),
    ]
    for decorate in decorators:
        command = decorate(command)
    return main.command(cls=Publishing)(command)


def announce(what: object, lessons: Sequence[Any], kept: Sequence[str]) -> None:
    click.echo(f"Wrote {what}, with {', '.join(lesson.name for lesson in lessons)}.")
    for name in kept:
        click.echo(f"Kept {name}, which was edited there. Delete it to get ours next time.")


@publishing
@click.option("--solutions", is_flag=True, help="Fill in every answer.")
@click.option("--gradescope", is_flag=True, help="Write DIR/autograder.zip instead.")
@instructor_option
def release(
    folder: Path,
    lessons: list[str],
    repo: str | None,
    hub: str | None,
    solutions: bool,
    gradescope: bool,
    instructor: Path | None,
) -> None:
    """Write a repository for students in DIR. Run it again to add lessons."""
    from .publishing.autograder import write_autograder
    from .publishing.release import release

    if not gradescope:
        return announce(folder, *release(folder, lessons, repo, hub, solutions, instructor))
    if solutions or repo or hub:
        raise click.UsageError("--gradescope does not go with --solutions, --repo or --hub.")
    graded, kept = write_autograder(folder, lessons, instructor)
    if kept:
        raise click.ClickException(f"{folder / kept[0]} was edited. Delete it, and run this again.")
    announce(folder / "autograder.zip", graded, kept)
    points = sum(record.points for lesson in graded for record in lesson.records()[0])
    click.echo(f"It holds the solutions. On Gradescope, set the autograder's points to {points:g}.")


@publishing
def site(folder: Path, lessons: list[str], repo: str | None, hub: str | None) -> None:
    """Write the blank lessons as web pages and slides in DIR."""
    from .publishing.site import write_site

    announce(folder / "index.html", *write_site(folder, lessons, repo, hub))
