"""A calculation as on a blackboard: its statement, its steps, and the blanks that a student fills.

A problem's `solve(work, **numbers)` writes on a `Work`. That one function gives the lesson's worked
example, the practice problem and the exam's key.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase as LETTERS  # the names of points, and of a question's options
from typing import Any

import numpy as np

Number = Any  # Python's or NumPy's
Numbers = dict[str, Any]  # what a problem is worked from, by name
Mistakes = Mapping[str, Number]  # what to tell a student who gets each number
GIVEN = "given"  # the part that states the problem


@dataclass
class Blank:
    label: str  # Markdown
    value: float
    mistakes: dict[str, float]
    tolerance: float = 0


@dataclass(repr=False)
class Work:
    """A problem and its solution, in steps. Index it by position, by a slice or by parts' names."""

    title: str = ""
    numbers: Numbers = field(default_factory=dict)
    errors: Mapping[int, float] = field(default_factory=dict)  # rounding to add, by blank
    steps: list[tuple[str, str]] = field(default_factory=list)  # (its part, a block of Markdown)
    blanks: list[Blank] = field(default_factory=list)  # the last one is the final answer
    part: str = GIVEN  # the steps from now on belong to this part
    fair: bool = True

    def show(self, *blocks: str) -> None:
        """Write paragraphs or tables of Markdown, each as one step."""
        self.steps += [(self.part, block) for block in blocks]

    def ask(self, label: str, value: Number, mistakes: Mistakes | None = None) -> float:
        """Leave a blank. Go on with the value that this returns, so that rounding is followed."""
        if self.part == GIVEN:  # what follows a blank must not be printed on a paper
            self.part = "solution"
        wrong = {mistake: float(number) for mistake, number in (mistakes or {}).items()}
        self.blanks.append(Blank(label, float(value), wrong))
        return value + self.errors.get(len(self.blanks) - 1, 0)

    def step(
        self, symbol: str, working: str, value: Number, mistakes: Mistakes | None = None
    ) -> float:
        """Ask for a value, and show "symbol = working = value", in TeX."""
        answer = self.ask(f"${symbol}$", value, mistakes)
        terms = dict.fromkeys([symbol, working, n(value)])  # "0 = 0" would say nothing
        self.show(f"${' = '.join(terms)}$")
        return answer

    def require(self, condition: Any) -> None:
        """Unless this holds, the numbers make a poor problem, and others are drawn."""
        self.fair = self.fair and bool(condition)

    @property
    def statement(self) -> str:
        return "\n\n".join(step for part, step in self.steps if part == GIVEN)

    @property
    def solution(self) -> str:
        return "\n\n".join(step for part, step in self.steps if part != GIVEN)

    def __getitem__(self, which: int | slice | str | Sequence[str]) -> "Work":
        if isinstance(which, int):
            return replace(self, steps=[self.steps[which]])
        if isinstance(which, slice):
            return replace(self, steps=self.steps[which])
        wanted = [which] if isinstance(which, str) else which
        parts = dict.fromkeys(part for part, _ in self.steps)
        if unknown := [name for name in wanted if name not in parts]:
            raise KeyError(f"There is no part {unknown[0]}. The parts are: {', '.join(parts)}.")
        return replace(self, steps=[(part, step) for part, step in self.steps if part in wanted])

    def _repr_markdown_(self) -> str:
        return "\n\n".join(step for _, step in self.steps)

    def __repr__(self) -> str:
        return f"[Worked solution: {self.title}]"


def n(value: Number, decimals: int | None = None) -> str:
    """A number as it is written down: by default to four decimals, or two significant figures.

    >>> n(2 / 3), n(2.50), n(-1e-17), n(0.0000123), n(0.78125)
    ('0.6667', '2.5', '0', '0.000012', '0.7813')
    """
    if decimals is None:
        decimals = 1 - math.floor(math.log10(abs(value))) if 1e-12 < abs(value) < 0.001 else 4
    value = value * (1 + 1e-15)  # so that a final 5 rounds up, as it does by hand
    return f"{value:z.{decimals or 1}f}".rstrip("0").rstrip(".")


def term(value: str | float) -> str:
    """Text or a number inside a sum or a product, where a negative number needs brackets."""
    if isinstance(value, str):
        return value
    return f"({n(value)})" if value < 0 else n(value)


def plus(terms: Iterable[str | float]) -> str:
    return " + ".join(map(term, terms))


def dot(weights: Iterable[str | float], values: Iterable[str | float]) -> str:
    return plus(rf"{term(weight)} \times {term(value)}" for weight, value in zip(weights, values))


def squares(values: Iterable[float]) -> str:
    return plus(f"{n(abs(value))}^2" for value in values)


def frac(top: float, bottom: float) -> str:
    return rf"\frac{{{n(top)}}}{{{n(bottom)}}}"


def pair(point: Iterable[float], decimals: int | None = None) -> str:
    return "(" + ", ".join(n(value, decimals) for value in point) + ")"


def table(header: Sequence[Any], rows: Iterable[Iterable[Any]], decimals: int | None = None) -> str:
    """A Markdown table of text, numbers and points."""

    def cell(entry: Any) -> str:
        if isinstance(entry, str):
            return entry
        return (pair(entry, decimals) if np.ndim(entry) else n(entry, decimals)).replace("-", "−")

    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(cell, line)) + " |" for line in lines)


def points(rows: Mapping[str, Any], corner: str = "point", decimals: int | None = None) -> str:
    """A table with a column for each point."""
    lines = [[name, *row] for name, row in rows.items()]
    return table([corner, *LETTERS[: len(lines[0]) - 1]], lines, decimals)
