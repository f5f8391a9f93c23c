"""The public answer keys: what `check` knows. `course-ml build` writes them; they hold no code."""

import json
import zlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from .calls import Cases, Rule
from .canonical import canonical

KEYS = Path(__file__).with_name("keys")


@dataclass(frozen=True)
class Key:
    rule: Rule
    points: float
    hints: list[str]
    cases: Cases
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
