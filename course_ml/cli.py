"""The `course-ml` command. Each subcommand imports what it needs, so that --help is instant."""

import io
import os
import re
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from click import argument, option

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read `--lessons 0 1 2` as `--lessons 0 --lessons 1 --lessons 2`."""
        words: list[str] = []
        listing = False
        for word in args:
            if not listing or not re.match(r"(.*notebooks.)?\d", word) or Path(word).is_dir():
                listing = word.startswith("--lessons")
            elif words[-1] != "--lessons":
                words.append("--lessons")
            words.append(word)
        return super().parse_args(ctx, words)

    def invoke(self, ctx: click.Context) -> Any:
        """Show a mistake in the input as a message, and not as a traceback."""
        from .exercises.records import AuthorError
        from .grading.errors import GradingError

        try:
            return super().invoke(ctx)
        except (AuthorError, GradingError, OSError) as error:
            raise click.ClickException(str(error)) from error


def lesson_names(_: click.Context, __: click.Parameter, given: Sequence[str]) -> list[str]:
    names = " ".join(given).replace(",", " ").split()
    if given and not names:
        raise click.BadParameter("name at least one lesson.")
    return names


lessons_option = option(
    "--lessons", multiple=True, callback=lesson_names, help="As in 0 1 2 or 0,1,2.  [default: all]"
)
instructor_option = option(
    "--instructor",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of solutions.  [default: instructor/ in this checkout]",
)
repo_option = option("--repo", metavar="URL", help="The students' repository, for launch links.")
hub_option = option("--hub", metavar="URL", help="Your JupyterHub, for nbgitpuller links.")


@click.group()
def main() -> None:
    """A hands-on course on decision trees, nearest neighbours, ensembles and clustering."""
    # jsonschema, under nbformat, spends seconds loading this optional checker of web addresses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows has no "✔" or "σ"
        sys.stdout.reconfigure(errors="backslashreplace")


main.command_class = Command


@main.command(context_settings={"ignore_unknown_options": True})
@argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [-- LAB_ARGS]")
def lab(words: tuple[str, ...]) -> None:
    """Open the course in JupyterLab, in DIR (default: my-lessons).

    Adds new lessons to DIR, and updates the others. Your work is carried over, and kept.
    """
    from .launch.lab import open_lab

    if not words or words[0].startswith("-"):
        words = ("my-lessons", *words)
    open_lab(Path(words[0]), words[1:])


@main.command()
@argument("notebook", type=FILE)
def check(notebook: Path) -> None:
    """Try the grader on your own NOTEBOOK, with the public cases. Exits with 0 on full marks."""
    from .grading.dry_run import dry_run

    lost = False
    for lesson, marking in dry_run(notebook).items():
        score = sum(mark.score for mark in marking.marks)
        points = sum(mark.points for mark in marking.marks)
        lines = [str(mark.verdict) for mark in marking.marks]
        lines += [f"Note: {note}." for note in marking.notes]
        click.echo("\n".join([*lines, f"{lesson}: {score:g} of {points:g} points"]))
        lost = lost or score < points
    raise SystemExit(lost)


@main.command()
@argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@option("--out", type=FOLDER, default="results", show_default=True, help="Where results go.")
@instructor_option
@option("--jobs", type=click.IntRange(1), help="Notebooks at a time.  [default: all cores]")
@option("--gradebook", type=FILE, help="A sheet from Canvas or Moodle, to fill as gradebook.csv.")
@option("--column", help="The gradebook's column to fill, if it has several.")
@option("--lesson", "gradebook_lessons", multiple=True, help="A lesson that goes in that column.")
@option("--markers", default="", help="Share new written answers among these: ann,bo,cy.")
@option(
    "--trust-submissions", is_flag=True, help="Run students' code unconfined, with your rights."
)
def grade(submissions: Path | None, out: Path, instructor: Path | None, **options: Any) -> None:
    """Grade SUBMISSIONS: a notebook, a folder, or a zip from Canvas, Moodle or Blackboard.

    They are added to what the results folder holds. Leave them out to take in new marks and
    adjustments. Exits with 1 while any score is not final.
    """
    from .exercises.lessons import find_instructor
    from .grading.commands import grade_class
    from .grading.results.attention import as_text

    options["trusted"] = options.pop("trust_submissions")
    options["jobs"] = options["jobs"] or os.cpu_count() or 1
    options["markers"] = [name.strip() for name in options["markers"].split(",") if name.strip()]
    summary, problems = grade_class(submissions, out, find_instructor(instructor), **options)
    click.echo(f"{summary}\nSee {out / 'grades.csv'} and {out / 'report.html'}.")
    if problems:
        click.echo(f"\nNeeds your attention\n{as_text(problems)}", err=True)
        raise SystemExit(1)


@main.command()
@argument("lessons", nargs=-1, callback=lesson_names)
def build(lessons: list[str]) -> None:
    """For authors: check LESSONS (default: all), and refresh keys and expected outputs."""
    from .exercises.faults import lesson_advice
    from .exercises.lessons import find_instructor, find_lessons
    from .publishing.build import build

    for lesson in find_lessons(find_instructor(), lessons):
        build(lesson)
        for advice in lesson_advice(lesson):
            click.echo(f"Advice for {lesson.name}: {advice}")
        click.echo(f"Built {lesson.name}")


@main.command()
@argument("folder", type=FOLDER, metavar="DIR")
@lessons_option
@repo_option
@hub_option
@option("--solutions", is_flag=True, help="Fill in every answer.")
@option("--ipynb", is_flag=True, help="Add notebooks that install the course, for Colab.")
@option("--gradescope", is_flag=True, help="Write DIR/autograder.zip instead.")
@instructor_option
def release(folder: Path, lessons: list[str], instructor: Path | None, **options: Any) -> None:
    """Write a repository for students in DIR. Run it again to add lessons."""
    from .publishing.release import release, write_autograder

    if not options.pop("gradescope"):
        return announce(folder, *release(folder, lessons, instructor=instructor, **options))
    if any(options.values()):
        raise click.UsageError("--gradescope goes only with --lessons and --instructor.")
    graded, kept = write_autograder(folder, lessons, instructor)
    if kept:
        raise click.ClickException(f"{folder / kept[0]} was edited. Delete it, and run this again.")
    announce(folder / "autograder.zip", graded, kept)
    points = sum(record.points for lesson in graded for record in lesson.records()[0])
    click.echo(f"It holds the solutions. On Gradescope, set the autograder's points to {points:g}.")


@main.command()
@argument("folder", type=FOLDER, metavar="DIR")
@lessons_option
@repo_option
@hub_option
def site(folder: Path, lessons: list[str], repo: str | None, hub: str | None) -> None:
    """Write the blank lessons as web pages and slides in DIR."""
    from .publishing.site import write_site

    announce(folder / "index.html", *write_site(folder, lessons, repo, hub))


def announce(written: Path, lessons: Sequence[Any], kept: Sequence[str]) -> None:
    click.echo(f"Wrote {written}, with {', '.join(lesson.name for lesson in lessons)}.")
    for name in kept:
        click.echo(f"Kept {name}, which was edited there. Delete it to get ours next time.")


@main.command(context_settings={"show_default": True})
@argument("folder", type=FOLDER, metavar="DIR")
@lessons_option
@option("--variants", type=click.IntRange(1, 1000), default=4)
@option("--seed", type=click.IntRange(0), help="To repeat an exam.  [default: a secret one]")
@option("--problems", default="4", help="How many, or all, or their names.")
@option("--questions", default="8", help="How many, or all.")
@option("--title", default="Machine learning exam")
@instructor_option
def exam(folder: Path, lessons: list[str], instructor: Path | None, **options: Any) -> None:
    """Write papers, worked keys, and question banks for Canvas and Moodle, in DIR."""
    from .exercises.lessons import CHECKOUT, find_lessons
    from .questions.exams import exam_files, set_papers, write_exam

    if not re.fullmatch(r"all|\d+", options["questions"]):
        raise click.BadParameter("give a number, or all.", param_hint="--questions")
    if (seed := options.pop("seed")) is None:
        seed = secrets.randbits(63)
    title = " ".join(options.pop("title").split()) or "Exam"
    numbers = sorted({int(lesson.name[:2]) for lesson in find_lessons(instructor, lessons)})
    own = (instructor or CHECKOUT / "instructor") / "exam"
    papers = set_papers(own, numbers, seed=seed, **options)
    write_exam(folder, exam_files(papers, title) | {"keys/seed.txt": f"{seed}\n".encode()})
    first = papers[0]
    names = "; ".join(problem.title for problem in first.problems) or "none"
    click.echo(f"Wrote {folder}. Variants: {len(papers)}. Points: {first.points}. Seed: {seed}.")
    click.echo(f"Concept questions: {len(first.questions)}. Problems: {names}.")
    click.echo("Students may see only papers/. The keys and both banks hold the answers.")
    if seed < 10**9:
        click.echo("A student could guess that seed. For a real exam, leave out --seed.")
