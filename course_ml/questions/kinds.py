"""A kind of by-hand problem: how to draw its numbers, and how near an answer must be."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from ..exercises.records import AuthorError
from .working import Blank, Numbers, Work

TRIES = 2000
SMALLEST = 0.01  # of a final answer, since Canvas keeps four decimals
WIDEST = 0.06  # the most that the final answer's tolerance may be, as a share of that answer


@dataclass(frozen=True, eq=False)
class Kind:
    title: str
    lesson: int
    draw: Callable[[np.random.Generator], Numbers]
    solve: Callable[..., object]  # called with a `Work`, and with the numbers by name

    def work(self, numbers: Numbers, errors: Mapping[int, float] | None = None) -> Work:
        work = Work(self.title, numbers, errors or {})
        self.solve(work, **numbers)
        return work

    def problem(self, rng: np.random.Generator) -> Work:
        """Draw numbers until they are fair, and no known mistake gives the right final answer."""
        for _ in range(TRIES):
            work = self.work(self.draw(rng))
            if not work.fair or not all(math.isfinite(blank.value) for blank in work.blanks):
                continue
            if not work.blanks:
                raise AuthorError(f"{self.title}: it must call work.step or work.ask.")
            self.set_tolerances(work)
            final = work.blanks[-1]
            too_small = abs(final.value) < max(SMALLEST, final.tolerance / WIDEST)
            if not too_small and clear_mistakes(final) == final.mistakes:
                for blank in work.blanks:
                    blank.mistakes = clear_mistakes(blank)
                return work
        raise AuthorError(
            f"{self.title}: none of {TRIES} draws was usable. Each failed a `require`, or had a "
            "final answer that is near 0, is sensitive to rounding, or equals a listed mistake."
        )

    def set_tolerances(self, work: Work) -> None:
        """Allow each blank its own rounding, and what rounding each earlier blank does to it."""
        for i, blank in enumerate(work.blanks):
            own = rounding(blank.value)
            if blank.tolerance > 0 and abs(blank.value) >= 0.1:
                own = max(own, 0.005)  # the student's value may round the other way
            blank.tolerance += own
            if blank.tolerance >= 0.001:  # round up, with room for a key's own four decimals
                blank.tolerance = math.ceil(1000 * blank.tolerance + 0.05) / 1000
            if i + 1 < len(work.blanks) and not is_exact(blank.value):
                moved = self.work(work.numbers, {i: own})
                for later, other in zip(work.blanks[i + 1 :], moved.blanks[i + 1 :]):
                    later.tolerance += abs(other.value - later.value)


def is_exact(value: float) -> bool:
    """Whether a value has so few digits that nobody would round it."""
    figures = 3 if abs(value) >= 1 else 2
    return math.isclose(value, float(f"{value:.{figures}g}"), abs_tol=1e-12)


def rounding(value: float) -> float:
    """How far off a careful student may write a value, even with every earlier blank exact."""
    if 1e-12 < abs(value) < 0.01:
        return abs(value) / 100 if is_exact(value) else 0.0005
    if abs(value) < 0.1:
        return 0.001
    inside_the_step = 0.003 + 0.001 * abs(value)
    two_decimals, three_figures = round(value, 2), float(f"{value:.3g}")
    return max(inside_the_step, abs(value - two_decimals), abs(value - three_figures))


def clear_mistakes(blank: Blank) -> dict[str, float]:
    """The mistakes that give a number, and one that can be told from the right answer."""
    return {
        mistake: value
        for mistake, value in blank.mistakes.items()
        if 2 * blank.tolerance < abs(value - blank.value) < math.inf
    }
