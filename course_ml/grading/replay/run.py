"""Run cells in order, and carry on whatever happens: a cell that kills Python is left out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from ...exercises.calls import SECONDS, TOO_SLOW, Outcome
from ...exercises.keys import Cases, Rule
from ...exercises.student import DEMO_SECONDS
from .session import Ended, Session


@dataclass(frozen=True)
class Limits:
    """In seconds of CPU time."""

    cell: float = DEMO_SECONDS + SECONDS  # a guarded block, and the answer that it requires
    answer: float = SECONDS  # for the public cases, as in `check`
    again: float = 2  # for a cell or an answer that has run out of time before
    grace: float = 20  # for compiling; code that cannot be interrupted is then killed
    stage: float = 200  # for each stage of a replay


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

    def note(self, what: str, outcomes: list[Outcome]) -> None:
        for outcome in outcomes:
            if outcome.kind == "stopped" or outcome.value == "MemoryError":
                self.stopped.setdefault(what, outcome)


@dataclass
class Run:
    """One run of some cells. If its process dies, a new one is brought to the same state."""

    files: Mapping[str, bytes]
    confined: bool
    account: Account
    at_check: Callable[[Self, str], str]  # is given an exercise's name, and returns its status
    cells: list[str] = field(default_factory=list)  # those that it has been given so far
    errors: dict[str, list[Outcome]] = field(default_factory=dict)  # of each cell's last try
    names: dict[str, set[str]] = field(default_factory=dict)  # the globals that each cell reads
    done: int = 0  # how many of the cells the present process has finished
    checks: int = 0  # how many checks the next one has reached
    session: Session | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        if self.session:
            self.session.close()
        self.session, self.done, self.checks = None, 0, 0

    def play(self, cells: list[str]) -> None:
        self.cells += cells
        while self.done < len(self.cells) and self.account.left > 0:
            cell = self.cells[self.done]
            try:
                if ending := self.account.fatal.get((cell, "")):
                    self.errors[cell] = [ending]
                else:
                    self.run_cell(cell)
                self.done, self.checks = self.done + 1, 0
            except Ended:
                self.stop()

    def run_cell(self, cell: str) -> None:
        seconds = self.account.allowance(cell, self.account.limits.cell)
        reply = self.ask(("run", cell, seconds), seconds, cell, "")
        while "check" in reply and self.account.left > 0:
            self.checks += 1
            reply = self.ask(("go on", self.at_check(self, reply["check"])), seconds, cell, "")
        self.errors[cell] = reply.get("errors", [TOO_SLOW])
        self.names[cell] = reply.get("names", set())
        self.account.note(cell, self.errors[cell])

    def outcomes(self, rule: Rule, cases: Cases, seconds: float) -> list[Outcome]:
        """Try an answer as it stands now: at a check, or after the last cell."""
        cell = self.cells[self.done] if self.checks else ""
        if not cell:
            self.play([])
        outcomes = [self.account.fatal.get((cell, rule.name), TOO_SLOW)] * len(cases)
        if self.account.left > 0 and (cell, rule.name) not in self.account.fatal:
            try:
                order = "try", rule, cases, seconds
                outcomes = self.ask(order, seconds, cell, rule.name)["outcomes"]
            except Ended:
                if cell:
                    raise  # `play` starts again, and then this check is answered from `fatal`
                self.stop()
                outcomes = [self.account.fatal.pop((cell, rule.name))] * len(cases)
        self.account.note(rule.name, outcomes)
        return outcomes

    def ask(self, order: tuple[Any, ...], seconds: float, cell: str, name: str) -> dict[str, Any]:
        self.session = session = self.session or Session(self.files, self.confined)
        before = session.used
        try:
            return session.ask(order, seconds + self.account.limits.grace)
        except Ended:
            self.account.fatal[cell, name] = session.ending
            self.account.note(name or cell, [session.ending])
            self.account.left -= self.account.limits.again  # so that restarts, too, come to an end
            raise
        finally:
            self.account.left -= max(session.used - before, 0.002)
