"""Run the functions of a record, and derive from them the key that ships."""

import inspect
import re
import textwrap
from typing import Any

import numpy as np

import course_ml

from .calls import Outcome, call, describe
from .canonical import canonical
from .keys import Cases, Key, Rule
from .records import AuthorError, ByHand, Exercise, Function, Record, case_source

NEARLY = "Nearly. Keep more digits in the steps along the way, and give {} decimals."


def rule_of(record: Record) -> Rule:
    if isinstance(record, ByHand):
        return Rule(record.name, decimals=record.decimals)
    assert isinstance(record, Exercise)
    view = f"{record.view.__module__}:{record.view.__name__}" if record.view else None
    if view and not view.startswith("course_ml.exercises."):
        raise AuthorError(f"{record.name}: `check` can only use a view in course_ml.exercises.")
    return Rule(record.name, sorted({record.name, *(f.__name__ for f in record.library)}), view)


def public_cases(record: Record) -> list[str | None]:
    return [*map(case_source, record.public)] if isinstance(record, Exercise) else [None]


def hidden_parts(record: Record) -> list[Cases]:
    """The hidden cases in pairs. A pair scores only as a whole, so a constant scores nothing."""
    if not isinstance(record, Exercise):
        return [[None]]
    cases = [case_source(case) for case in record.hidden]
    return [cases[i : i + 2] for i in range(0, len(cases), 2)]


def answer_source(record: Record, function: Function) -> str:
    """One of a record's functions, as a student would write it in the exercise cell."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    if isinstance(record, Exercise):
        return re.sub(rf"(?<![\w.]){function.__name__}\(", f"{record.name}(", "\n".join(lines))
    body = textwrap.dedent("\n".join(lines[1:]))
    working, _, result = body.rpartition("return ")
    return f"{working}{record.name} = {result}"


def outcomes_of(record: Record, function: Function, cases: Cases) -> list[Outcome]:
    """What the function's source gives on each case, with a lesson's two imports and no more."""
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np, "ml": course_ml}
    try:
        exec(answer_source(record, function), namespace)
    except Exception as error:
        raise AuthorError(f"{record.name}: {function.__name__} fails: {error!r}") from error
    library = rule_of(record).library
    return [call(namespace[record.name], case, library) for case in cases]


def texts_of(record: Record, function: Function, cases: Cases) -> list[str]:
    outcomes = outcomes_of(record, function, cases)
    return [describe(rule_of(record).apply(*pair)) for pair in zip(outcomes, cases)]


def diagnosis_of(mistake: Function) -> str:
    return " ".join((mistake.__doc__ or "").split())


def derive_key(record: Record) -> Key:
    """All that `check` needs, and nothing that gives the answer away."""
    rule, cases = rule_of(record), public_cases(record)
    solved = outcomes_of(record, record.solution, cases)
    expected = [rounded(rule.apply(*pair).value) for pair in zip(solved, cases)]
    mistakes = [(diagnosis_of(m), texts_of(record, m, cases)) for m in record.mistakes]
    if isinstance(record, ByHand) and isinstance(number := solved[0].value, float):
        unit = 10.0**-record.decimals
        nearby = [number - unit, number + unit, round(number, record.decimals - 1)]
        digests = sorted({rule.digest(near) for near in nearby} - set(expected))
        if record.decimals > 0:
            mistakes += [(NEARLY.format(record.decimals), [repr(digest)]) for digest in digests]
    return Key(rule, record.points, list(record.hints), cases, expected, mistakes)


def rounded(value: Any) -> Any:
    """A plain value without the digits that differ from one machine to the next."""
    if isinstance(value, list):
        return [rounded(item) for item in value]
    if isinstance(value, dict):
        return {key: rounded(value[key]) for key in sorted(value)}
    return float(canonical(value)) if isinstance(value, float) else value
