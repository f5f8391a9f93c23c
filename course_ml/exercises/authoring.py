"""Run the functions of a record, and derive from them the key that ships."""

import inspect
import json
import re
import textwrap
from collections.abc import Collection
from functools import lru_cache
from typing import Any

import numpy as np

import course_ml

from .calls import Cases, Outcome, Rule
from .canonical import canonical
from .keys import Key, fingerprint
from .records import AuthorError, ByHand, Exercise, Function, Record, case_source
from .sampling_views import fair_samples, resampled

NEARLY = "Nearly. Keep more digits in the steps along the way, and give {} decimals."
PUBLIC_SEED, HIDDEN_SEED, SPARE_SEED = 1, 2, 3
HIDDEN_DRAWS, HIDDEN_PARTS = 20, 4
MOST_IDLE_ROUNDS = 50  # a generator that gives nothing new for this long has run out


def rule_of(record: Record) -> Rule:
    if isinstance(record, ByHand):
        return Rule(record.name, decimals=record.decimals)
    assert isinstance(record, Exercise)
    library = sorted({record.name, *(f.__name__ for f in record.library)})
    trial = record.trial
    if record.view is resampled and not trial:
        trial = fair_samples  # as one sample cannot show that the draw is fair
    return Rule(record.name, library, view=shipped(record.view), trial=shipped(trial))


def shipped(function: Function | None) -> str | None:
    """The name by which a student's copy of the package finds a view or a trial."""
    if function is None:
        return None
    if not function.__module__.startswith("course_ml.exercises."):
        raise AuthorError(f"`check` can use {function.__name__} only from course_ml.exercises.")
    return f"{function.__module__}:{function.__name__}"


def draw(record: Exercise, seed: int, count: int, known: Collection[Any] = ()) -> dict[str, str]:
    """New cases with their labels, from whole rounds of the generator, until there are `count`."""
    rng, idle = np.random.default_rng(seed), 0
    drawn: dict[str, str] = {}
    while record.generator and len(drawn) < count and idle < MOST_IDLE_ROUNDS:
        try:
            cases = {case_source(case): label for label, case in record.generator(rng)}
        except Exception as error:
            why = f"its generator must yield pairs of a label and a case, but: {error!r}"
            raise AuthorError(f"{record.name}: {why}") from error
        new = {case: label for case, label in cases.items() if case not in known}
        idle = idle + 1 if new.keys() <= drawn.keys() else 0
        drawn = drawn | new
    return drawn


@lru_cache
def public_cases(record: Record) -> dict[str | None, str]:
    """The cases of `check`, each with its label."""
    if not isinstance(record, Exercise):
        return {None: ""}
    chosen = dict.fromkeys(map(case_source, record.public), "")
    return {**chosen, **draw(record, PUBLIC_SEED, record.draws)}  # type: ignore[dict-item]


def hidden_parts(record: Record) -> list[Cases]:
    """The grader's cases. A part scores only as a whole, so a constant scores nothing."""
    if not isinstance(record, Exercise):
        return [[None]]
    cases = [case_source(case) for case in record.hidden]
    pairs = [cases[i : i + 2] for i in range(0, len(cases), 2)]
    return [*pairs, *generated_parts(record)] or [list(public_cases(record))]


@lru_cache
def generated_parts(record: Exercise) -> list[list[str]]:
    """Cases of one label go together, so that one slip costs one part."""
    public = public_cases(record)
    drawn = draw(record, HIDDEN_SEED, min(HIDDEN_DRAWS, record.draws), public)
    if len(drawn) < HIDDEN_PARTS:
        return []
    by_label = np.array(sorted(drawn, key=lambda case: drawn[case]), dtype=object)
    parts = [list(part) for part in np.array_split(by_label, HIDDEN_PARTS)]
    spare = list(draw(record, SPARE_SEED, HIDDEN_DRAWS, {*public, *drawn}))
    for part in parts:
        results = outcomes_of(record, record.solution, part)
        while spare and all(result == results[0] for result in results):
            part.append(spare.pop())
            results += outcomes_of(record, record.solution, part[-1:])
    return parts


@lru_cache
def answer_source(record: Record, function: Function) -> str:
    """One of a record's functions, as a student would write it in the exercise cell."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    if isinstance(record, Exercise):
        return re.sub(rf"(?<![\w.]){function.__name__}\(", f"{record.name}(", "\n".join(lines))
    body = textwrap.dedent("\n".join(lines[1:]))
    working, _, result = body.rpartition("return ")
    return f"{working}{record.name} = {result}"


def defined(name: str, source: str) -> Any:
    """The answer that some source defines, with a lesson's two imports and no more."""
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np, "ml": course_ml}
    exec(source, namespace)
    return namespace[name]


def outcomes_of(record: Record, function: Function, cases: Cases) -> list[Outcome]:
    """What the function's source gives on each case."""
    try:
        answer = defined(record.name, answer_source(record, function))
    except Exception as error:
        raise AuthorError(f"{record.name}: {function.__name__} fails: {error!r}") from error
    rule = rule_of(record)
    return [rule.call(answer, case) for case in cases]


def results_of(record: Record, cases: Cases) -> list[Any]:
    """The expected result of each case, without the digits that differ between machines."""
    solved = map(rule_of(record).seen, outcomes_of(record, record.solution, cases), cases)
    results = json.dumps([outcome.value for outcome in solved], sort_keys=True)
    return json.loads(results, parse_float=lambda text: float(canonical(float(text))))


def derive_key(record: Record) -> Key:
    """All that `check` needs, and nothing that gives the answer away."""
    rule, cases = rule_of(record), list(public_cases(record))
    expected, mistakes = results_of(record, cases), []
    for mistake in record.mistakes:
        texts = map(rule.text, outcomes_of(record, mistake, cases), cases, expected)
        diagnosis = " ".join((mistake.__doc__ or "").split())
        mistakes.append((diagnosis, [fingerprint(text) for text in texts]))
    if isinstance(record, ByHand):
        mistakes += near_misses(record)
    labels = list(public_cases(record).values())
    parts = list(record.parts) if isinstance(record, Exercise) else []
    return Key(rule, record.points, list(record.hints), cases, expected, mistakes, labels, parts)


def near_misses(record: ByHand) -> list[tuple[str, list[str]]]:
    """The numbers that come of rounding too early, as known mistakes."""
    rule, number = rule_of(record), outcomes_of(record, record.solution, [None])[0].value
    if record.decimals <= 0 or not isinstance(number, float):
        return []
    unit = 10.0**-record.decimals
    nearby = [number - unit, number + unit, round(number, record.decimals - 1)]
    digests = sorted({rule.digest(near) for near in nearby} - {rule.digest(number)})
    return [(NEARLY.format(record.decimals), [fingerprint(repr(digest))]) for digest in digests]
