"""Run cells in order, and carry on whatever happens: a cell that kills Python is left out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...exercises.calls import TOO_SLOW, Cases, Outcome
from ...exercises.keys import Key
from .confine import Limits
from .session import DIED, Reply, Session


@dataclass
class Account:
    """The time that one submission has left, and what has been stopped, over all of its runs."""

    limits: Limits
    left: float = 0
    stopped: dict[str, Outcome] = field(default_factory=dict)  # by cell, or by exercise
    fatal: dict[tuple[str, str], Outcome] = field(default_factory=dict)  # by cell and its check

    def new_stage(self) -> None:
        self.left = self.limits.stage

    def allowance(self, what: str, seconds: float) -> float:
        """Less as the time runs out, so that a dozen endless cells leave some for the rest."""
        if self.stopped.get(what) == TOO_SLOW:
            seconds = self.limits.again
        return min(seconds, max(self.left / 3, self.limits.again / 2))


@dataclass(frozen=True)
class Candidate:
    """An answer in one state of the notebook, tried on the public cases."""

    name: str
    outcomes: list[Outcome]
    passed: int
    cells: list[str]  # that lead to the state
    check: int  # the state is at this check of the last cell, counted from 1; if 0, after the cell

    @property
    def right(self) -> bool:
        return self.passed == len(self.outcomes)

    @property
    def attempted(self) -> bool:
        return any(outcome.kind != "blank" for outcome in self.outcomes)


@dataclass
class Run:
    """One run of some cells. If its process dies, a new one is brought to the same state."""

    cells: list[str]  # more may be added
    keys: Mapping[str, Key]
    files: Mapping[str, bytes]
    account: Account
    replies: dict[str, Reply] = field(default_factory=dict)  # to each cell's last try
    latest: dict[str, Candidate] = field(default_factory=dict)  # of each exercise
    session: Session | None = None
    done: int = 0  # how many of the cells its process has finished
    checks: int = 0  # how many checks the next one has reached

    def close(self) -> None:
        if self.session:
            self.session.close()
        self.session, self.done, self.checks = None, 0, 0

    def play(self) -> Iterator[Candidate]:
        """Run the cells that are left. Pause at each check, with the answer that it was given."""
        status = ""
        while self.checks or (self.done < len(self.cells) and self.account.left > 0):
            cell = self.cells[self.done]
            seconds = self.account.allowance(cell, self.account.limits.cell)
            order = ("go on", status) if self.checks else ("run", cell, seconds)
            reply = self.ask(order, seconds, cell)
            if reply.check:
                self.checks += 1
                status = "not attempted"
                if reply.check in self.keys:  # and not another lesson's
                    candidate = self.candidate(reply.check)
                    status = "right" if candidate.right else "wrong"
                    yield candidate
            elif not reply.ended:
                self.replies[cell] = reply
                self.done, self.checks = self.done + 1, 0

    def candidate(self, name: str) -> Candidate:
        key = self.keys[name]
        seconds = self.account.allowance(name, self.account.limits.answer)
        outcomes = self.outcomes(name, key.cases, seconds)
        if name in self.latest and outcomes == self.latest[name].outcomes:
            passed = self.latest[name].passed
        else:
            texts = map(key.rule.text, outcomes, key.cases, key.expected)
            passed = sum(text == right for text, right in zip(texts, key.right))
        cells = self.cells[: self.done + 1]
        self.latest[name] = Candidate(name, outcomes, passed, cells, self.checks)
        return self.latest[name]

    def outcomes(self, name: str, cases: Cases, seconds: float) -> list[Outcome]:
        """Try an answer at the check where the run has paused, or else after the last cell."""
        if not self.checks:
            for _ in self.play():  # any cells that its process has yet to run
                pass
        cell = self.cells[self.done] if self.checks else ""
        order = "try", self.keys[name].rule, cases, seconds
        found = self.ask(order, seconds, cell, name).outcomes
        if len(found) != len(cases):  # then the one outcome says why
            return [found[0] if found else DIED] * len(cases)
        return found

    def ask(self, order: tuple[Any, ...], seconds: float, cell: str, name: str = "") -> Reply:
        """Give an order about a cell, or an answer in it, unless it has ended a process before."""
        account = self.account
        if (cell, name) in account.fatal or account.left <= 0:
            reply = Reply([account.fatal.get((cell, name), TOO_SLOW)])
        else:
            self.session = session = self.session or Session(self.files, account.limits)
            before = session.used
            reply = session.ask(order, seconds + account.limits.grace)
            account.left -= max(session.used - before, 0.002)
        if reply.ended:
            self.close()
            account.left -= account.limits.again  # so that restarts, too, come to an end
            if cell:
                account.fatal[cell, name] = reply.outcomes[0]
        for outcome in reply.outcomes:
            if outcome.kind == "stopped" or outcome.value == "MemoryError":
                account.stopped.setdefault(name or cell, outcome)
        return reply
