"""An exam in many variants: papers and keys to print, and question banks for Canvas and Moodle."""

import io
import re
import runpy
from collections.abc import Sequence
from itertools import cycle, islice, zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from ..atomic import write_whole
from ..exercises.records import AuthorError
from .kinds import Kind
from .multiple_choice import CONCEPTS, Question, read_questions
from .pages import render
from .problems import KINDS
from .working import Work

Item = TypeVar("Item", Kind, Question)
REPEATS = 50  # so many in a row, and a kind is taken to have no new problem left
BANKED = 100  # variants of a problem in a bank, which keeps the upload to a few megabytes


class Paper(NamedTuple):
    """One variant. Each question is worth a point, and so is each blank of a problem."""

    number: int
    questions: list[Question]
    problems: list[Work]

    @property
    def points(self) -> int:
        return len(self.questions) + sum(len(problem.blanks) for problem in self.problems)


def kinds_in(folder: Path) -> dict[str, Kind]:
    """The instructor's own problems, which no student's package holds."""
    kinds = {}
    for path in sorted(folder.glob("*.py")):
        try:
            defined = runpy.run_path(str(path))
        except Exception as error:
            raise AuthorError(f"{path} does not run: {error!r}") from None
        found = {name: kind for name, kind in defined.items() if isinstance(kind, Kind)}
        if not found or not all(isinstance(kind.lesson, int) for kind in found.values()):
            raise AuthorError(f"{path} must define a Kind, with a whole number as its lesson.")
        kinds.update(found)
    return kinds


def choose(
    own: list[Item], ours: list[Item], lessons: Sequence[int], count: str, rng: Random
) -> list[Item]:
    """So many items, or "all", from each lesson in turn. The instructor's own are taken first."""
    turns = rng.sample(lessons, len(lessons))
    order: list[Item] = []
    for items in (own, ours):
        shuffled = rng.sample(items, len(items))
        by_lesson = [[item for item in shuffled if item.lesson == lesson] for lesson in turns]
        order += [item for turn in zip_longest(*by_lesson) for item in turn if item]
    chosen = order if count == "all" else order[: int(count)]
    return sorted((item for item in [*ours, *own] if item in chosen), key=lambda item: item.lesson)


def variants_of(kind: Kind, count: int, seed: int) -> list[Work]:
    """Problems that all differ. If the kind has too few, they come round again."""
    rng = np.random.default_rng([*kind.title.encode(), seed])
    problems: dict[str, Work] = {}
    repeats = 0
    while len(problems) < count and repeats < REPEATS:
        problem = kind.problem(rng)
        repeats = repeats + 1 if problem.statement in problems else 0
        problems.setdefault(problem.statement, problem)
    if len({len(problem.blanks) for problem in problems.values()}) > 1:
        raise AuthorError(f"{kind.title}: every draw must have the same number of blanks.")
    return list(islice(cycle(problems.values()), count))


def set_papers(
    folder: Path, lessons: Sequence[int], problems: str, questions: str, variants: int, seed: int
) -> list[Paper]:
    """`folder` may hold the instructor's own problems and questions."""
    own = kinds_in(folder)
    if problems == "all" or problems.isdecimal():
        ours = [kind for name, kind in KINDS.items() if name not in own]
        kinds = choose([*own.values()], ours, lessons, problems, Random(f"{seed} problems"))
    else:
        known = KINDS | own
        names = dict.fromkeys(problems.replace(",", " ").split())
        if unknown := [name for name in names if name not in known]:
            raise AuthorError(f"No problem is called {unknown[0]}. There are: {', '.join(known)}.")
        kinds = [known[name] for name in names]
    rng = Random(f"{seed} questions")
    own_questions = read_questions(folder.glob("*.toml"))
    asked = choose(own_questions, read_questions(CONCEPTS.glob("*.toml")), lessons, questions, rng)
    if not kinds and not asked:
        raise AuthorError("That exam would have no problem and no question.")
    drawn = [variants_of(kind, variants, seed) for kind in kinds]
    papers = []
    for i in range(variants):
        shuffled = [question.shuffled(rng) for question in rng.sample(asked, len(asked))]
        papers.append(Paper(i + 1, shuffled, [versions[i] for versions in drawn]))
    return papers


def exam_files(papers: list[Paper], title: str) -> dict[str, bytes]:
    files = {}
    width = len(str(len(papers)))
    for folder, template in {"papers": "paper.html", "keys": "key.html"}.items():
        pages = {f"{p.number:0{width}}": render(template, paper=p, title=title) for p in papers}
        for name, body in (pages | {"all": "".join(pages.values())}).items():
            numbers = [paper.number for paper in papers] if name == "all" else [int(name)]
            page = render("print.html", body=body, title=title, numbers=numbers, folder=folder)
            files[f"{folder}/{name}.html"] = page.encode()
    # A bank holds each question once, and each different variant of each problem.
    by_kind = zip(*(paper.problems for paper in papers[:BANKED]))
    groups = [[*{p.statement: p for p in problems}.values()] for problems in by_kind]
    bank = {"title": title, "groups": groups, "questions": papers[0].questions}
    files["moodle.xml"] = render("moodle.xml", **bank).encode()
    files["canvas.zip"] = qti_zip(render("canvas.txt", **bank), papers[0].points)
    return files


def qti_zip(text: str, points: int) -> bytes:
    """text2qti's package, without the day and time that it would stamp on it."""
    try:
        quiz = Quiz(text, config=Config())
    except Text2qtiError as error:
        raise AuthorError(f"The bank for Canvas cannot be made. {error}") from None
    quiz.points_possible = points  # text2qti would count every variant
    package, stream = ZipFile(io.BytesIO(QTI(quiz).zip_bytes())), io.BytesIO()
    with ZipFile(stream, "w") as undated:
        for name in package.namelist():
            data = re.sub(rb"(?<=<imsmd:dateTime>)[\d-]+", b"1980-01-01", package.read(name))
            undated.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return stream.getvalue()


def write_exam(folder: Path, files: dict[str, bytes]) -> None:
    """Never write over another exam, whose papers may have been handed out."""
    for name, data in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != data:
            raise AuthorError(
                f"{folder / name} is from another exam, or was edited. Nothing was written. "
                "Name a new folder, or delete that one."
            )
    for name, data in files.items():
        write_whole(folder / name, data)
