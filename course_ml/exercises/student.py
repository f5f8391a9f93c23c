"""What a lesson's cells call: check, hint, progress, require and guarded. None stops Run All."""

import difflib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .calls import SECONDS, crash
from .keys import Key, all_keys, lesson_keys
from .limit import TooSlow, time_limit
from .verdict import Verdict, as_html, judge

DEMO_SECONDS = 30  # of CPU time, for a `guarded` block
MARKS = {"right": "✔", "wrong": "✘", "crashed": "✘", "not attempted": "○"}
COLOURS = {"right": "#009e73", "wrong": "#d55e00", "crashed": "#d55e00"}
hints_seen: Counter[str] = Counter()


class NotReady(Exception):
    """An answer that a demonstration needs is not right yet."""


def check(answer: Any) -> None:
    """Try an answer, and say what is wrong with it: check(entropy), or check("gain_by_hand")."""
    namespace = sys._getframe(1).f_globals
    name = name_of(answer, namespace)
    if name not in all_keys():
        return show(no_such_exercise(name))
    if isinstance(answer, str) and name not in namespace:
        return show(f"{name} is not defined yet. Run the cell of the exercise first.")
    verdict = try_answer(all_keys()[name], namespace[name] if isinstance(answer, str) else answer)
    text = f"{MARKS[verdict.status]} {verdict}"
    if verdict.status != "right":
        text += f'\nFor a hint, run `ml.hint("{name}")`.'
    show(text, verdict.status)


def hint(exercise: Any, step: int | None = None) -> None:
    """Show one more of an exercise's hints, or all of them up to `step`."""
    name = name_of(exercise, sys._getframe(1).f_globals)
    if name not in all_keys():
        return show(no_such_exercise(name))
    hints_seen[name] = hints_seen[name] + 1 if step is None else max(1, step)
    hints = all_keys()[name].hints
    if not hints:
        return show(f"{name} has no hints. Read what `ml.check` says about it.")
    shown = [f"  Hint {i}: {text}" for i, text in enumerate(hints[: hints_seen[name]], start=1)]
    more = ["Run this again for the next one."] if len(shown) < len(hints) else []
    show("\n".join([f"Hints for {name}", *shown, *more]))


def progress() -> None:
    """Check every exercise of this notebook's lesson."""
    namespace = sys._getframe(1).f_globals
    keys = max(lesson_keys().values(), key=lambda keys: sum(k.name in namespace for k in keys))
    if not any(key.name in namespace for key in keys):
        return show("No exercise has been run yet. Choose Run, then Run All Cells.")
    statuses = [try_answer(key, namespace.get(key.name, ...)).status for key in keys]
    earned = sum(key.points for key, status in zip(keys, statuses) if status == "right")
    total = sum(key.points for key in keys)
    lines = [f"  {key.name}: {MARKS[status]} {status}" for key, status in zip(keys, statuses)]
    text = "\n".join([f"{earned:g} of {total:g} points", *lines])
    show(text, "right" if earned == total else "")


def require(*answers: Any) -> None:
    """End a `guarded` block, with a note, unless these answers pass their checks."""
    namespace = sys._getframe(1).f_globals
    for answer in answers:
        name = name_of(answer, namespace)
        if name not in all_keys():
            raise NotReady(no_such_exercise(name))
        value = namespace.get(name, ...) if isinstance(answer, str) else answer
        if try_answer(all_keys()[name], value).status != "right":
            raise NotReady(f"This cell waits for your {name}. Run it again once that is right.")


@contextmanager
def guarded() -> Iterator[None]:
    """Give a block a time limit, and show any error in it as a note."""
    try:
        with time_limit(DEMO_SECONDS):
            yield
    except NotReady as why:
        show(f"○ {why}")
    except TooSlow:
        advice = "Look for a loop that never ends, or one over rows that NumPy could do at once."
        show(f"✘ This cell was stopped after {DEMO_SECONDS} s. {advice}", "crashed")
    except (Exception, SystemExit) as error:
        text = f"✘ This cell crashed.\n  Error: {crash(error).detail}"
        if isinstance(error, NameError):
            text += "\nHas every cell above run? Choose Run, then Run All Cells."
        show(text, "crashed")


def name_of(answer: Any, namespace: dict[str, Any]) -> str:
    """The exercise that is meant by a name, a function or a by-hand value."""
    if isinstance(answer, str) and answer in all_keys():
        return answer
    own = getattr(answer, "__name__", str(answer))
    bound = [name for name in all_keys() if name in namespace and namespace[name] is answer]
    return bound[-1] if bound and own not in bound else own


def no_such_exercise(name: str) -> str:
    close = difflib.get_close_matches(name, all_keys(), n=1)
    advice = f"Did you mean {close[0]!r}?" if close else "Keep the name that the lesson gave."
    return f"There is no exercise called {name!r}. {advice}"


def try_answer(key: Key, answer: Any) -> Verdict:
    """Judge an answer in this process. The grader puts its own function in this one's place."""
    return judge(key, key.rule.outcomes(answer, key.cases, SECONDS))


def show(text: str, status: str = "") -> None:
    """Show a headline, and lines of "  label: text". In a notebook, the labels are bold."""
    if "IPython" not in sys.modules or not sys.modules["IPython"].get_ipython():
        return print(text)
    from IPython.display import display

    body = re.sub(r"(?m)\A[^.\n]+\.?|^  [\w ]+:", r"<strong>\g<0></strong>", as_html(text))
    note = (
        '<div class="mathjax_ignore" style="white-space: pre-wrap; overflow-wrap: anywhere; '
        f'padding: 0.4em 0.8em; border-left: 5px solid {COLOURS.get(status, "#888")}">{body}</div>'
    )
    display({"text/plain": text, "text/html": note}, raw=True)
