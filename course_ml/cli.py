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

    try:
        yield
    except (AuthorError, OSError) as error:
        raise click.ClickException(str(error)) from error


@click.group()
def main() -> None:
    """A hands-on course on decision trees, nearest neighbours, ensembles and clustering."""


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
