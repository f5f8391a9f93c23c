"""Call an answer on a case and compare what came of it, for `check` and the grader alike."""

import hashlib
import os
import pkgutil
import sys
import threading
import traceback
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from types import CodeType, FrameType
from typing import Any, Literal

import numpy as np

import course_ml

from .canonical import canonical, plain, snapped
from .limit import TooSlow, time_limit
from .silence import silenced

SECONDS = 10  # of CPU time, for all the cases of one exercise
OUTSIDE = {"sklearn": "scikit-learn", "scipy": "SciPy"}
WATCHED = ("course_ml.algorithms", *OUTSIDE)
INSTALLED = ("<frozen", os.path.dirname(os.__file__), os.path.dirname(np.__path__[0]))
Cases = Sequence[str | None]  # each the source of its arguments; a by-hand answer has None
Kind = Literal["returned", "blank", "crashed", "stopped", "borrowed", "changed its input"]


@dataclass(frozen=True)
class Outcome:
    kind: Kind
    value: Any = None  # the plain result, the name of the error, or the borrowed name
    detail: str = ""  # for the student: the error and its line
    printed: str = ""


TOO_SLOW = Outcome("stopped", "time", "It ran out of time. Look for a loop that never ends.")


@dataclass(frozen=True)
class Rule:
    """How the answers to one exercise are called, and how their results are compared."""

    name: str
    library: list[str] = field(default_factory=list)  # calling one of these earns nothing
    view: str | None = None  # "module:function", for results that may rightly differ
    decimals: int | None = None  # for a by-hand answer
    trial: str | None = None  # "module:function", which calls the answer more than once

    def call(self, answer: Any, case: str | None) -> Outcome:
        """What `answer` makes of a case. A by-hand answer has no case: it is its own result."""
        if answer is ...:
            return Outcome("blank")
        if self.trial:
            answer = partial(pkgutil.resolve_name(self.trial), answer)
        given = arguments(case or "")
        before = repr(plain(given))
        with silenced() as terminal:
            try:
                with watching(self.library) as borrowed:
                    result = answer if case is None else answer(*given)
                    if isinstance(result, Iterator):  # whose work is still to be done
                        result = plain(result)
                value = plain(result)
                changed = repr(plain(given)) != before
            except NotImplementedError:
                return Outcome("blank")
            except (Exception, SystemExit) as error:
                return crash(error, terminal.getvalue())
        printed = terminal.getvalue()
        if borrowed:
            return Outcome("borrowed", borrowed[0])
        if result is ...:
            return Outcome("returned", printed=printed) if printed else Outcome("blank")
        return Outcome("changed its input" if changed else "returned", value, printed=printed)

    def outcomes(self, answer: Any, cases: Cases, seconds: float) -> list[Outcome]:
        """Call an answer on each case, for this much CPU time in all."""
        outcomes: list[Outcome] = []
        with suppress(TooSlow), time_limit(seconds):
            for case in cases:
                outcomes.append(self.call(answer, case))
        return outcomes + [TOO_SLOW] * (len(cases) - len(outcomes))

    def seen(self, outcome: Outcome, case: str | None, expected: Any = None) -> Outcome:
        """An outcome in the form in which it is compared, and snapped to the expected result."""
        value = outcome.value
        if outcome.kind == "returned" and value is not None:
            try:
                if self.view:
                    value = plain(pkgutil.resolve_name(self.view)(value, *arguments(case or "")))
                elif self.decimals is not None:
                    value = self.digest(value)
            except Exception:  # these read a result of the right form only
                value = {"wrong form": value}
        return replace(outcome, value=snapped(value, expected))

    def text(self, outcome: Outcome, case: str | None, expected: Any) -> str:
        """An outcome is right if, and only if, this equals `canonical(expected)`."""
        return describe(self.seen(outcome, case, expected))

    def digest(self, number: float) -> str:
        rounded = round(number, self.decimals or 0) + 0.0  # adding 0.0 removes a negative zero
        return hashlib.sha256(f"{self.name} {rounded!r}".encode()).hexdigest()[:16]


@contextmanager
def watching(library: Collection[str]) -> Iterator[list[str]]:
    """List the calls that hand the work to `library`, to scikit-learn or to SciPy."""
    borrowed: list[str] = []

    def watch(frame: FrameType, *_: Any) -> None:  # Python calls this as each function starts
        module, code = frame.f_globals.get("__name__") or "", frame.f_code
        if not module.startswith(WATCHED):
            return
        if module.startswith("course_ml.algorithms"):
            owner = type(frame.f_locals.get("self")).__name__ if "self" in code.co_varnames else ""
            name = code.co_name if code.co_name in library else owner
            if name in library and frame.f_back and frame.f_back.f_code.co_name != "<module>":
                borrowed.append(f"the library's {name}")  # and it is not a mere import
        elif module.partition(".")[0] in OUTSIDE and not is_installed(frame.f_back):
            borrowed.append(OUTSIDE[module.partition(".")[0]])

    before = sys.gettrace(), threading.gettrace()
    threading.settrace(watch)
    sys.settrace(watch)
    try:
        yield borrowed
        if sys.gettrace() is not watch:
            borrowed.append("code that cannot be watched")
    finally:
        sys.settrace(before[0])
        threading.settrace(before[1])


def is_installed(frame: FrameType | None) -> bool:
    """True for the code of Python or of another package. numba, for one, calls SciPy itself."""
    if frame is None or module_of(frame) in ("__main__", __name__):
        return False
    return frame.f_code.co_filename.startswith(INSTALLED)


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "__main__"))


@lru_cache(maxsize=10_000)
def compiled(case: str) -> CodeType:
    return compile(f"[{case}]", "<case>", "eval")


def arguments(case: str) -> list[Any]:
    """A fresh copy of a case's arguments."""
    return list(eval(compiled(case), {"np": np, "ml": course_ml}))


def crash(error: BaseException, printed: str = "") -> Outcome:
    """An error, with the last of the student's own lines that it passed through."""
    detail = f"{type(error).__name__}: {error}"[:400]
    if isinstance(error, ImportError) and (error.name or "").partition(".")[0] in OUTSIDE:
        return Outcome("borrowed", OUTSIDE[str(error.name).partition(".")[0]])
    frames = zip(traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__))
    own = [place for (frame, _), place in frames if module_of(frame) == "__main__" and place.line]
    if own:
        detail += f"\nin {own[-1].name}, at this line: {own[-1].line}"[:400]
    return Outcome("crashed", type(error).__name__, detail, printed)


def describe(outcome: Outcome) -> str:
    """The text by which two outcomes are compared."""
    if outcome.kind == "returned":
        return canonical(outcome.value)
    return f"{outcome.kind}: {canonical(outcome.value)}"
