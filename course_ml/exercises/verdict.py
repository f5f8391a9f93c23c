"""Judge an answer against its key, and explain a wrong one by the cases that it fails."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .calls import Outcome, describe
from .canonical import canonical, same
from .keys import Key, fingerprint
from .symptoms import first_difference, pattern, symptom

NEARLY_ALL = 0.9
VARIED = 5  # this many different wrong results do not match by chance
MOST_SHOWN = 1500  # characters of one line of evidence
EASY_TO_COMPARE = 60  # characters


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
    attempt = Attempt(key, outcomes)
    if not attempt.failed:
        return Verdict(key.name, "right")
    if all(outcome.kind == "blank" for outcome in outcomes):
        return Verdict(key.name, "not attempted", "Put your answer in place of the `...`.")
    if borrowed := [outcome.value for outcome in outcomes if outcome.kind == "borrowed"]:
        why = f"This hands the work to {borrowed[0]}, so it earns nothing."
        return Verdict(key.name, "wrong", f"{why} Write it yourself, in Python and NumPy.")
    diagnosis, shown = attempt.diagnose()
    evidence = attempt.evidence(shown)
    if (parts := attempt.about_parts()) not in diagnosis:
        evidence = {"Parts": parts} | evidence
    for label, text in evidence.items():
        if len(text) > MOST_SHOWN:
            evidence[label] = f"{text[:MOST_SHOWN]} …"
    return Verdict(key.name, "crashed" if "Error" in evidence else "wrong", diagnosis, evidence)


class Attempt:
    """An answer's outcomes, snapped to the key's results. Cases go by their numbers."""

    def __init__(self, key: Key, outcomes: Sequence[Outcome]) -> None:
        self.key = key
        self.labels = key.labels or [""] * len(key.cases)
        self.seen = list(map(key.rule.seen, outcomes, key.cases, key.expected))
        self.failed = [i for i, right in enumerate(key.right) if describe(self.seen[i]) != right]

    def diagnose(self) -> tuple[str, int]:
        """What is wrong, and the case that shows it best."""
        if stopped := [i for i in self.failed if self.seen[i].kind == "stopped"]:
            label = self.labels[stopped[0]]  # the later cases were never tried
            where = f" where {label}" if label and stopped[0] > 0 else ""
            return f"It does not finish{where}.", stopped[0]
        mistake, cases = self.known_mistake()
        if mistake:
            return mistake, self.smallest(cases)
        where, cases = self.special_cases()
        shown = self.smallest(cases)
        found = symptom(self.key.rule, self.seen[shown], *self.compared([shown])[0])
        if not found and self.seen[shown].kind == "returned":
            found = pattern(self.seen, self.compared(self.failed))
        return " ".join(filter(None, [where, self.about_parts(), found])), shown

    def smallest(self, cases: list[int]) -> int:
        return min(cases, key=lambda i: len(self.key.cases[i] or ""))

    def known_mistake(self) -> tuple[str, list[int]]:
        """The mistake that goes wrong just as this answer does, and the cases where they agree."""
        if all(outcome.kind == "crashed" for outcome in self.seen):
            return "", []  # a typing error does that too
        own = [fingerprint(describe(outcome)) for outcome in self.seen]
        right = [fingerprint(text) for text in self.key.right]
        matches = []
        for diagnosis, outcomes in self.key.mistakes:
            its = [fingerprint(text) for text in outcomes]
            either = [i for i in range(len(own)) if own[i] != right[i] or its[i] != right[i]]
            alike = [i for i in self.failed if own[i] == its[i]]
            results = {own[i] for i in alike if self.seen[i].kind != "crashed"}
            share = len(alike) / max(len(either), 1)
            ordinary = [i in alike for i in either if not self.labels[i]]
            alone = share == 1 or (share >= NEARLY_ALL and len(results) > 1)
            with_edge_bug = share >= 0.5 and sum(ordinary) >= NEARLY_ALL * len(ordinary)
            if alone or (with_edge_bug and len(results) >= VARIED):
                matches.append((share, diagnosis, alike))
        _, diagnosis, alike = max(matches, key=lambda match: match[0], default=(0, "", []))
        return diagnosis, alike

    def special_cases(self) -> tuple[str, list[int]]:
        """What the failed cases have in common, by their labels, and the cases that have it."""
        tried, failed = Counter(self.labels), Counter(self.labels[i] for i in self.failed)
        by_share = sorted(failed, key=lambda label: failed[label] / tried[label], reverse=True)
        if "" not in failed and len(failed) <= 2:
            opening, worst = "It is right, except", by_share
        else:
            opening = "It passes most cases, but fails"
            worst = [label for label in by_share[:2] if failed[label] >= 0.75 * tried[label]]
        cases = [i for i in self.failed if self.labels[i] in worst]
        others = sum(label not in worst for label in self.labels)
        if not worst or "" in worst or len(self.failed) - len(cases) >= 0.25 * others:
            return "", self.failed
        return f"{opening} where {', and where '.join(worst)}.", cases

    def wrong_parts(self, cases: list[int]) -> list[str]:
        """The named parts that are wrong in these cases, if each result is made of its parts."""
        parts, wrong = self.key.parts, set()
        for i in cases:
            got, expected = self.seen[i].value, self.key.expected[i]
            whole = all(isinstance(v, list) and len(v) == len(parts) for v in (got, expected))
            if self.seen[i].kind != "returned" or not whole:
                return []
            wrong |= {part for part, a, b in zip(parts, got, expected) if not same(a, b)}
        return [part for part in parts if part in wrong]

    def about_parts(self) -> str:
        wrong = self.wrong_parts(self.failed)
        right = [part for part in self.key.parts if part not in wrong]
        if not wrong or not right:
            return ""
        return f"You have the {' and '.join(right)} right, but not the {' or '.join(wrong)}."

    def compared(self, cases: list[int]) -> list[tuple[Any, Any]]:
        """The result and the expected one of each case, or only their first wrong part."""
        pairs = [(self.seen[i].value, self.key.expected[i]) for i in cases]
        if wrong := self.wrong_parts(cases):
            part = self.key.parts.index(wrong[0])
            return [(got[part], expected[part]) for got, expected in pairs]
        return pairs

    def evidence(self, shown: int) -> dict[str, str]:
        """One case, by the label of each line. A by-hand answer has none, and is never shown."""
        outcome, case, evidence = self.seen[shown], self.key.cases[shown], {}
        if case is not None:
            evidence["Input"] = f"{self.key.name}({case})"
        if outcome.kind in ("crashed", "stopped"):
            evidence["Error"] = outcome.detail
        elif case is not None:
            ((got, expected),) = self.compared([shown])
            wrong = self.wrong_parts([shown])
            part = f" {wrong[0]}" if wrong else ""
            evidence[f"Expected{part}"] = canonical(expected)
            evidence[f"Got{part}"] = "..." if outcome.kind == "blank" else canonical(got)
            place = first_difference(got, expected)
            if place and len(canonical(expected)) > EASY_TO_COMPARE:
                evidence["First difference"] = place
        if outcome.printed:
            evidence["You printed"] = outcome.printed.rstrip()
        if passed := len(self.seen) - len(self.failed):
            evidence["Passed"] = f"{passed} of {len(self.seen)} cases"
        return evidence
