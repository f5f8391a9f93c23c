"""What an author writes in `instructor/`: a record for each exercise, and optional settings."""

import math
import runpy
import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Function = Callable[..., Any]
CaseGenerator = Callable[[np.random.Generator], Iterable[tuple[str, Any]]]
SETTINGS = "settings.toml"
KNOWN = ["late_penalty_percent", "points", "ungraded"]


class AuthorError(Exception):
    """A mistake in a lesson or in its instructor file."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Record:
    solution: Function  # its name is the exercise's name
    points: float = 1  # with 0, it is checked but not graded
    hints: Sequence[str] = ()  # the idea, the plan, and the step that is easy to get wrong
    mistakes: Sequence[Function] = ()  # small wrong answers; each docstring is its diagnosis

    @property
    def name(self) -> str:
        return self.solution.__name__


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(Record):
    """The student writes a function. A case is a tuple of its arguments."""

    public: Sequence[Any] = ()  # chosen cases for `check`, simplest first
    generator: CaseGenerator | None = None  # yields a round of awkward cases, each with a label
    draws: int = 60  # how many of the generator's cases `check` tries
    hidden: Sequence[Any] = ()  # chosen cases for the grader, which score in pairs
    another_way: Function | None = None  # a right answer in plain loops and lists
    library: Sequence[Any] = ()  # the library's functions or classes that would do the work
    view: Function | None = None  # what all right results share, if they can differ
    trial: Function | None = None  # runs as trial(answer, *case), if one call cannot tell
    parts: Sequence[str] = ()  # the names of the items, if the result is a tuple


@dataclass(frozen=True, kw_only=True, eq=False)
class ByHand(Record):
    """The student works out one number. The solution and the mistakes take no arguments."""

    decimals: int


@dataclass(frozen=True, kw_only=True)
class Written:
    """A question that the instructor marks."""

    name: str
    points: float
    model_answer: str
    rubric: str = ""  # what earns each point


class Source(str):
    """An argument with no literal form, as its source: Source("np.random.default_rng(0)")."""

    def __repr__(self) -> str:
        return str(self)


def literal(argument: Any) -> Any:
    """An argument in a form whose repr is Python source that rebuilds it."""
    if isinstance(argument, np.ndarray):
        return Source(f"np.array({literal(argument.tolist())!r})")
    if isinstance(argument, np.generic):
        return literal(argument.item())
    if isinstance(argument, list | tuple):
        items = [literal(item) for item in argument]
        return items if isinstance(argument, list) else tuple(items)
    if isinstance(argument, dict):
        return {literal(key): literal(value) for key, value in argument.items()}
    if isinstance(argument, float) and not math.isfinite(argument):
        return Source(repr(argument).replace("inf", "np.inf").replace("nan", "np.nan"))
    if argument is None or isinstance(argument, str | int | float):
        return argument
    raise AuthorError(f"A case cannot hold a {type(argument).__name__}: write it as Source(...).")


def case_source(case: Any) -> str:
    """A case as it stands between a call's brackets. A lone argument needs no tuple.

    >>> case_source((np.array([1.5]), "a")), case_source([1, 2])
    ("np.array([1.5]), 'a'", '[1, 2]')
    """
    arguments = case if isinstance(case, tuple) else (case,)
    return ", ".join(repr(literal(argument)) for argument in arguments)


def load_records(path: Path) -> list[Record | Written]:
    if not path.is_file():
        raise AuthorError(f"{path} is missing. Each lesson needs an instructor file of its name.")
    try:
        listed = runpy.run_path(str(path))["EXERCISES"]
        return [each for each in listed if isinstance(each, Record | Written)]
    except Exception as error:
        raise AuthorError(
            f"{path} must run and define the list EXERCISES, but: {type(error).__name__}: {error}"
        ) from error


@dataclass(frozen=True)
class Settings:
    points: dict[str, float]  # by name, in place of the record's; 0 is ungraded
    late_penalty_percent: float


def read_settings(instructor: Path) -> Settings:
    path = instructor / SETTINGS
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise AuthorError(f"{path} must be TOML, saved as UTF-8: {error}") from None
    if unknown := sorted(set(given) - set(KNOWN)):
        raise AuthorError(f"{path} has no setting {unknown[0]!r}. It takes {', '.join(KNOWN)}.")
    points, ungraded = given.get("points", {}), given.get("ungraded", [])
    penalty = given.get("late_penalty_percent", 0)
    if not isinstance(points, dict) or set(points) & set(KNOWN):
        raise AuthorError(f"{path}: [points] goes last, followed by lines such as entropy = 3.")
    if not isinstance(ungraded, list) or not all(isinstance(name, str) for name in ungraded):
        raise AuthorError(f'{path}: ungraded is a list of names, such as ["gini"].')
    if not is_amount(penalty) or penalty > 100:
        raise AuthorError(f"{path}: late_penalty_percent is a number from 0 to 100.")
    for name, value in points.items():
        if not is_amount(value):
            raise AuthorError(f"{path}: the points of {name} must be a number, 0 or more.")
    return Settings(points | dict.fromkeys(ungraded, 0), penalty)


def is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < math.inf
