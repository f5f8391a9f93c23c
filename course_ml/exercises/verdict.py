"""Judge an answer's outcomes against its key, and say what is wrong in a student's words."""

import html
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .calls import Outcome, describe
from .canonical import DIGITS, canonical, numbers_in, shape_of
from .keys import Key

PRINTS = "Your function prints, but returns nothing. Hand the result back with `return`."
NO_RETURN = "Your function returns nothing. Does every path through it end in a `return`?"
CHANGES = "Your function changes its input, so the caller's data is spoilt. Work on a copy."
NAN = "There is a NaN (not a number) in your result. Look for 0 / 0, 0 * inf, or a mean of nothing."
INTEGERS = "The fractions are lost. Look for `//`, or for floats stored in an array of integers."
ROUNDED = f"Very close, but {DIGITS} digits must agree. Do not round, or add a small constant."


@dataclass(frozen=True)
class Verdict:
    name: str
    status: Literal["right", "wrong", "crashed", "not attempted"]
    diagnosis: str = ""  # the same words for everyone who made this mistake
    evidence: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        lines = [f"{self.name}: {self.status}. {self.diagnosis}".rstrip()]
        return "\n".join(lines + [f"  {label}: {text}" for label, text in self.evidence.items()])


def as_html(text: str) -> str:
    """A diagnosis or a hint as safe HTML, with what is in backticks set as code."""
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def judge(key: Key, outcomes: Sequence[Outcome]) -> Verdict:
    """The verdict on an answer, from its outcome on each of the key's cases."""
    seen = [key.rule.apply(outcome, case) for outcome, case in zip(outcomes, key.cases)]
    texts = [describe(outcome) for outcome in seen]
    failed = [i for i, right in enumerate(key.right) if texts[i] != right]
    if not failed:
        return Verdict(key.name, "right")
    if all(outcome.kind == "blank" for outcome in seen):
        return Verdict(key.name, "not attempted", "Put your answer in place of the `...`.")
    if borrowed := [outcome.value for outcome in seen if outcome.kind == "borrowed"]:
        why = f"This hands the work to {borrowed[0]}, so it earns nothing."
        return Verdict(key.name, "wrong", f"{why} Write it yourself, in Python and NumPy.")
    outcome, case, expected = seen[failed[0]], key.cases[failed[0]], key.expected[failed[0]]
    diagnosis = known_mistake(key, texts, failed)
    evidence = {"Input": f"{key.name}({case})"} if case is not None else {}
    if outcome.kind in ("crashed", "stopped"):
        evidence["Error"] = outcome.detail
    elif case is None:
        diagnosis = diagnosis or by_hand_advice(outcome, key)
    else:
        got = "..." if outcome.kind == "blank" else canonical(outcome.value)
        evidence |= {"Expected": canonical(expected), "Got": got}
        diagnosis = diagnosis or common_mistake(outcome, expected)
    if outcome.printed:
        evidence["You printed"] = outcome.printed.rstrip()
    if len(failed) < len(texts):
        evidence["Passed"] = f"{len(texts) - len(failed)} of {len(texts)} cases"
    evidence = {label: text[:1500] + " …" * (len(text) > 1500) for label, text in evidence.items()}
    return Verdict(key.name, "crashed" if "Error" in evidence else "wrong", diagnosis, evidence)


def known_mistake(key: Key, texts: list[str], failed: list[int]) -> str:
    """The diagnosis of the mistake that goes wrong just as this answer does, if there is one."""
    if all(text.startswith(("crashed", "stopped")) for text in texts):
        return ""  # a typing error does that too
    only_crashes = all(texts[i].startswith("crashed") for i in failed)
    matches = [
        (sum(map(str.__eq__, outcomes, texts)), diagnosis)
        for diagnosis, outcomes in key.mistakes
        if outcomes == texts or (not only_crashes and all(outcomes[i] == texts[i] for i in failed))
    ]
    return max(matches, key=lambda match: match[0])[1] if matches else ""


def common_mistake(outcome: Outcome, expected: Any) -> str:
    """The mistakes that can be made in any exercise."""
    got = outcome.value
    if outcome.kind == "changed its input":
        return CHANGES
    if got is None:
        return PRINTS if outcome.printed else NO_RETURN
    if isinstance(got, dict) and "wrong form" in got:
        return "The result does not have the form that the exercise asks for."
    if shape_of(got) != shape_of(expected):
        return f"The shape is wrong: expected {shape_of(expected)}, but got {shape_of(got)}."
    pairs = list(zip(numbers_in(got), numbers_in(expected)))
    if any(math.isnan(mine) for mine, _ in pairs):
        return NAN
    if all(canonical(mine) == canonical(right) for mine, right in pairs):
        return ""
    if len(pairs) > 1 and all(mine == math.modf(right)[1] for mine, right in pairs):
        return INTEGERS
    close = (abs(mine - right) < min(5.1e-3, 0.02 * abs(right) + 1e-6) for mine, right in pairs)
    return ROUNDED if all(close) else ""


def by_hand_advice(outcome: Outcome, key: Key) -> str:
    if isinstance(outcome.value, str):
        unit = 0.1 ** (key.rule.decimals or 0)
        return f"That is not the number, to the nearest {unit:g}. Go over each step."
    return "The answer is one number, with a decimal point and no quotes, such as 0.25."
