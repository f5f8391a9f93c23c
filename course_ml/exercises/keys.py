"""The public answer keys: what `check` knows. `course-ml build` writes them; they hold no code."""

import difflib
import hashlib
import json
import pkgutil
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from .calls import TOO_SLOW, Outcome, arguments, call, describe
from .canonical import canonical, plain, snapped
from .limit import TooSlow, time_limit

KEYS = Path(__file__).with_name("keys")
Cases = Sequence[str | None]  # each the source of its arguments; a by-hand answer has None


@dataclass(frozen=True)
class Rule:
    """How one exercise's results are brought into the form in which they are compared."""

    name: str
    library: list[str] = field(default_factory=list)  # calling one of these earns nothing
    view: str | None = None  # "module:function", for results that may rightly differ
    decimals: int | None = None  # for a by-hand answer
    trial: str | None = None  # "module:function", which calls the answer more than once

    def call(self, answer: Any, case: str | None) -> Outcome:
        if self.trial and answer is not ...:
            answer = partial(pkgutil.resolve_name(self.trial), answer)
        return call(answer, case, self.library)

    def outcomes(self, answer: Any, cases: Cases, seconds: float) -> list[Outcome]:
        """Call an answer on each case, for this much CPU time in all."""
        outcomes: list[Outcome] = []
        with suppress(TooSlow), time_limit(seconds):
            for case in cases:
                outcomes.append(self.call(answer, case))
        return outcomes + [TOO_SLOW] * (len(cases) - len(outcomes))

    def apply(self, outcome: Outcome, case: str | None) -> Outcome:
        if outcome.kind != "returned" or outcome.value is None:
            return outcome
        if self.decimals is not None and isinstance(outcome.value, float):
            return replace(outcome, value=self.digest(outcome.value))
        if self.decimals is None and self.view is None:
            return outcome
        try:
            view = pkgutil.resolve_name(self.view or "")
            return replace(outcome, value=plain(view(outcome.value, *arguments(case or ""))))
        except Exception:  # a view reads a result of the right form only
            return replace(outcome, value={"wrong form": outcome.value})

    def beside(self, outcome: Outcome, case: str | None, expected: Any) -> Outcome:
        """An outcome in the form of the expected result, and snapped to it."""
        seen = self.apply(outcome, case)
        return replace(seen, value=snapped(seen.value, expected))

    def text(self, outcome: Outcome, case: str | None, expected: Any) -> str:
        """An outcome is right if, and only if, this equals `canonical(expected)`."""
        return describe(self.beside(outcome, case, expected))

    def digest(self, number: float) -> str:
        rounded = round(number, self.decimals or 0) + 0.0  # adding 0.0 removes a negative zero
        return hashlib.sha256(f"{self.name} {rounded!r}".encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Key:
    rule: Rule
    points: float
    hints: list[str]
    cases: list[str | None]
    expected: list[Any]  # for each case
    mistakes: list[tuple[str, list[str]]]  # a diagnosis, and its fingerprint on each case
    labels: list[str] = field(default_factory=list)  # what is special about each case, if known
    parts: list[str] = field(default_factory=list)  # the names of the items of a result

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def right(self) -> list[str]:
        return [canonical(value) for value in self.expected]


def fingerprint(text: str) -> str:
    """An outcome's text in at most six characters.

    >>> fingerprint("0.5"), fingerprint("[0.25, 0.75]") == fingerprint("[0.75, 0.25]")
    ('0.5', False)
    """
    if len(text) <= 6:
        return text
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"[:6]


@cache
def lesson_keys() -> dict[str, list[Key]]:
    """The keys of every lesson, by its name."""
    return {
        path.stem: [
            Key(**key | {"rule": Rule(**key["rule"])}) for key in json.loads(path.read_bytes())
        ]
        for path in sorted(KEYS.glob("*.json"))
    }


def all_keys() -> dict[str, Key]:
    return {key.name: key for keys in lesson_keys().values() for key in keys}


def no_such_exercise(name: str) -> str:
    close = difflib.get_close_matches(name, all_keys(), n=1)
    advice = f"Did you mean {close[0]!r}?" if close else "Keep the name that the lesson gave."
    return f"There is no exercise called {name!r}. {advice}"
