"""What a spliced notebook calls: find each answer at its best, and print its results for nbval.

This runs in nbval's kernel. A student's code does not, so it cannot print, hang or die here.
"""

import builtins
import json
import linecache
from base64 import b64decode
from collections.abc import Iterable
from contextlib import closing
from itertools import chain

from ...exercises.calls import Outcome
from ...exercises.canonical import canonical
from ...exercises.verdict import judge
from .assignment import Assignment
from .run import Account, Candidate, Run

MOST_RETRIES, MOST_CELLS_ALONE = 3, 3
ALWAYS_THERE = {"np", "ml", *dir(builtins)}


class Trial:
    """One submission. Its `best` candidates and its `errors` come of the public cases alone."""

    def __init__(
        self,
        assignment: Assignment,
        cells: list[str],
        answers: dict[str, list[str]],
        files: dict[str, str],
    ) -> None:
        linecache.clearcache()  # or a kernel would keep the text of every notebook that it judged
        self.assignment, self.tasks, self.answers = assignment, assignment.tasks, answers
        self.files = {name: b64decode(text) for name, text in (assignment.files | files).items()}
        self.account = Account(assignment.limits)
        self.last: dict[str, Candidate] = {}  # at the end of the notebook
        with self.new_run([]) as whole:
            self.best = self.search(whole, assignment.needed(cells))
            if any(map(self.is_wrong, self.tasks)) and self.leans_on_demos(whole):
                with self.new_run([]) as run:
                    for candidate in self.search(run, cells).values():
                        self.consider(candidate)
            self.account.new_stage()
            for name in self.tasks:
                self.try_alone(name, whole)
            self.account.new_stage()
            self.hidden = {name: self.try_hidden(name, whole) for name in self.tasks}

    def new_run(self, cells: list[str]) -> closing[Run]:
        keys = {name: task.key for name, task in self.tasks.items()}
        return closing(Run(cells, keys, self.files, self.account))

    def search(self, run: Run, cells: list[str]) -> dict[str, Candidate]:
        """The latest of the best states: at each check, at the end, and after each retry."""
        self.account.new_stage()
        best: dict[str, Candidate] = {}
        for retry in range(1 + MOST_RETRIES):
            run.cells += cells
            for found in chain(run.play(), map(run.candidate, self.tasks)):
                best[found.name] = max(found, best.get(found.name, found), key=merit)
                self.last[found.name] = found
            self.errors = {cell: reply.outcomes for cell, reply in run.replies.items()}
            failed = [c for c in cells if self.errors.get(c) and c not in self.account.stopped]
            if not failed or (retry and failed == cells) or all(b.right for b in best.values()):
                break
            cells = failed
        return best

    def consider(self, candidate: Candidate) -> None:
        """Keep a candidate from another run only if it is better, as it takes longer to reach."""
        self.best[candidate.name] = max(self.best[candidate.name], candidate, key=merit)

    def is_wrong(self, name: str) -> bool:
        best = self.best[name]
        return not best.right and (best.attempted or bool(self.answers.get(name)))

    def leans_on_demos(self, run: Run) -> bool:
        """True if the student's own code reads a name that a skipped cell could have changed."""
        lesson = self.assignment
        read = (reply.names for cell, reply in run.replies.items() if cell not in lesson.cells)
        return bool(lesson.demos) and any(names.intersection(lesson.variables) for names in read)

    def try_alone(self, name: str, whole: Run) -> None:
        """Try each of an exercise's own cells by itself, on the lesson's set-up if it needs any."""
        for cell in list(dict.fromkeys(reversed(self.answers.get(name, []))))[:MOST_CELLS_ALONE]:
            if self.best[name].right:
                return
            reply = whole.replies.get(cell)
            needs_none = reply and not reply.outcomes and reply.names <= {name, *ALWAYS_THERE}
            set_up = [] if needs_none else self.assignment.set_up(name)
            with self.new_run([*set_up, cell]) as run:
                self.consider(run.candidate(name))

    def try_hidden(self, name: str, whole: Run) -> dict[str | None, Outcome]:
        """What the best candidate makes of each hidden case."""
        task, best = self.tasks[name], self.best[name]
        cases, known = list(chain(*task.parts)), dict(zip(task.key.cases, best.outcomes))
        if set(cases) <= set(known):
            return known
        if not best.attempted or all(outcome.kind == "stopped" for outcome in best.outcomes):
            return dict.fromkeys(cases, best.outcomes[0])
        seconds = self.account.allowance(name, self.account.limits.answer)
        if best.right:  # these are other cases, on another machine
            seconds = 2 * self.account.limits.answer
        if best.cells == whole.cells and not best.check:
            return dict(zip(cases, whole.outcomes(name, cases, seconds)))
        with self.new_run(best.cells) as run:
            for candidate in run.play():
                if candidate.cells == best.cells and candidate.check == best.check:
                    break
            return dict(zip(cases, run.outcomes(name, cases, seconds)))

    def texts(self, name: str, part: int) -> list[str]:
        task = self.tasks[name]
        outcomes = [self.hidden[name][case] for case in task.parts[part]]
        return list(map(task.key.rule.text, outcomes, task.parts[part], task.expected[part]))

    def show(self, name: str, part: int) -> None:
        print(printout(self.texts(name, part)), end="")

    def show_public(self, name: str) -> None:
        print(self.best[name].passed, "public cases pass")

    def report(self) -> None:
        """Print all that goes with the marks. Only "hidden" has seen a hidden case."""
        stopped = self.account.stopped
        exercises = {
            name: {
                "verdict": vars(judge(task.key, self.public_outcomes(name))),
                "hidden": self.first_failure(name),
                "stopped": name in stopped or any(what not in self.tasks for what in stopped),
            }
            for name, task in self.tasks.items()
        }
        print(json.dumps({"exercises": exercises, "notes": self.notes()}))

    def public_outcomes(self, name: str) -> list[Outcome]:
        """If an answer's own cell failed, that is the cause of a blank or of a NameError."""
        outcomes, own = self.best[name].outcomes, self.answers.get(name, [])
        errors = [error for cell in own for error in self.errors.get(cell, [])]
        if errors and all(each.kind == "blank" or each.value == "NameError" for each in outcomes):
            return errors[-1:] * len(outcomes)
        return outcomes

    def first_failure(self, name: str) -> dict[str, str]:
        task = self.tasks[name]
        for part, cases in enumerate(task.parts):
            for case, expected, got in zip(cases, task.expected[part], self.texts(name, part)):
                outcome = self.hidden[name][case]
                if case and got != canonical(expected) and outcome.kind != "blank":
                    shown = {"Input": f"{name}({case})", "Expected": canonical(expected)}
                    return shown | {"Got": outcome.detail or got[:1500]}
        return {}

    def notes(self) -> list[str]:
        notes = [
            f"the cell that starts `{cell.splitlines()[0][:50]}` was stopped, and the rest ran"
            for cell in self.account.stopped
            if cell not in self.tasks
        ][:5]
        notes += [
            f"{name} is graded as it stood earlier in the notebook, and not as it is at the end"
            for name in self.tasks
            if self.best[name].passed > self.last[name].passed
        ]
        if not all(best.right for best in self.best.values()):
            lacking = ("ModuleNotFoundError", "FileNotFoundError", "PermissionError")
            errors = [error for error in chain(*self.errors.values()) if error.value in lacking]
            reasons = {error.detail.partition("\n")[0] for error in errors}
            notes += [f"a line did not run in the grader ({why})" for why in sorted(reasons)[:5]]
        return notes


def merit(candidate: Candidate) -> tuple[int, bool]:
    return candidate.passed, candidate.attempted


def printout(texts: Iterable[str]) -> str:
    """One line of ASCII for each result, so that no answer can smuggle in a control character."""
    return "".join(text.encode("unicode_escape").decode() + "\n" for text in texts)
