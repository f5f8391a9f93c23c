"""Find an author's mistakes before a student does. A fault stops `build`; advice does not."""

import ast
import math
from collections import Counter
from collections.abc import Iterator

from .authoring import (
    answer_source,
    derive_key,
    hidden_parts,
    outcomes_of,
    public_cases,
    results_of,
    rule_of,
)
from .calls import describe
from .canonical import numbers_in
from .keys import Key
from .lessons import EXERCISE, WRITTEN, Lesson, marked
from .records import ByHand, Exercise, Record
from .script import is_blank
from .verdict import judge


def lesson_faults(lesson: Lesson) -> Iterator[str]:
    """Where a notebook and its instructor file disagree, and the faults of each record."""
    cells = lesson.notebook().cells
    exercises, questions = lesson.records()
    names = {"exercise": [r.name for r in exercises], "written": [q.name for q in questions]}
    for tag, marker in [("exercise", EXERCISE), ("written", WRITTEN)]:
        found = Counter(name for cell in cells for name in marker.findall(cell.source))
        for name in found - Counter(names[tag]):
            yield f"{name}: the notebook has a cell for it that has no record in EXERCISES"
        for name in Counter(names[tag]) - found:
            yield f"{name}: the notebook has no {tag} cell with its marker line"
        for cell in cells:
            if (tag in cell.metadata.get("tags", [])) != bool(marker.search(cell.source)):
                yield f"a cell needs both the tag {tag!r} and its marker line: {cell.source:.60}"
    stubs = marked(cells, EXERCISE)
    for record in exercises:
        if stub := stubs.get(record.name):
            yield from (f"{record.name}: {fault}" for fault in faults_of(record, stub.source))


def faults_of(record: Record, stub: str) -> Iterator[str]:
    """Everything that would give a wrong grade, or give the solution away."""
    solution = answer_source(record, record.solution)
    if not is_blank(stub, record.name):
        blank = "return ..." if isinstance(record, Exercise) else f"{record.name} = ..."
        yield f"its cell must be left blank, with `{blank}` and no other code for the answer"
    elif isinstance(record, Exercise) and parameters(stub) != parameters(solution):
        yield f"the stub takes ({parameters(stub)}), and the solution ({parameters(solution)})"
    if record.points < 0:
        yield "points must be 0 or more"
    lines = [line.strip() for line in solution.splitlines()]
    if any(line in hint for line in lines if len(line) > 30 for hint in record.hints):
        yield "a hint quotes a line of the solution"
    if not public_cases(record):
        yield "it needs at least one public case, or a generator"
    elif fault := next(solution_faults(record), None):
        yield fault
    elif isinstance(record, Exercise) and record.another_way:
        cases = all_cases(record)
        key = Key(rule_of(record), record.points, [], cases, results_of(record, cases), [])
        verdict = judge(key, outcomes_of(record, record.another_way, cases))
        if verdict.status != "right":
            yield f"another_way gives other results than the solution: `check` says {verdict}"


def parameters(source: str) -> str | None:
    """The parameters of the function with which some source starts."""
    first = ast.parse(source).body[0]
    return ast.unparse(first.args) if isinstance(first, ast.FunctionDef) else None


def all_cases(record: Record) -> list[str | None]:
    hidden = [case for part in hidden_parts(record) for case in part]
    return list(dict.fromkeys([*public_cases(record), *hidden]))


def solution_faults(record: Record) -> Iterator[str]:
    rule, cases = rule_of(record), all_cases(record)
    for case, outcome in zip(cases, outcomes_of(record, record.solution, cases)):
        call, seen = f"{record.name}({case or ''})"[:400], rule.seen(outcome, case)
        if outcome.kind != "returned" or outcome.value is None:
            scope = "it can use np, ml, and what it defines or imports inside itself"
            yield f"the solution fails on {call}: {outcome.detail or describe(outcome)} ({scope})"
        elif isinstance(record, ByHand):
            if not isinstance(outcome.value, float):
                yield "a by-hand solution returns one number"
            elif abs(outcome.value * 10**record.decimals % 1 - 0.5) < 0.05:
                yield f"{outcome.value} lies near a rounding boundary: change the decimals"
        elif "wrong form" in describe(seen):
            yield f"the view cannot read the solution's result on {call}"
        elif any(map(math.isnan, numbers_in(seen.value))):
            yield f"the solution gives NaN on {call}"


def lesson_advice(lesson: Lesson) -> list[str]:
    """What would make a faultless lesson's exercises more helpful, or harder to fool."""
    return [f"{each.name}: {text}" for each in lesson.records()[0] for text in advice_on(each)]


def advice_on(record: Record) -> Iterator[str]:
    key = derive_key(record)
    if len(record.hints) != 3:
        yield f"three hints work best, and it has {len(record.hints)}"
    for mistake, (diagnosis, _) in zip(record.mistakes, key.mistakes):
        verdict = judge(key, outcomes_of(record, mistake, key.cases))
        if not diagnosis:
            yield f"the mistake {mistake.__name__} needs a docstring, which is its diagnosis"
        elif verdict.status == "right":
            yield f"no public case catches the mistake {mistake.__name__}"
        elif verdict.diagnosis != diagnosis:
            yield f"the mistake {mistake.__name__} cannot be told apart: `check` says {verdict}"
    if not isinstance(record, Exercise):
        return
    if len(record.mistakes) < 2:
        yield "with two known mistakes or more, `check` could say what a student got wrong"
    if not record.another_way:
        yield "another_way would show that a second right answer passes"
    if not record.generator and not record.hidden:
        yield "with no generator and no hidden cases, an answer can hard-code the public results"
    elif not record.generator:
        public = set(map(describe, outcomes_of(record, record.solution, key.cases)))
        for number, pair in enumerate(hidden_parts(record), start=1):
            results = set(map(describe, outcomes_of(record, record.solution, pair)))
            if len(results) < 2 or results <= public:
                yield (
                    f"hard-coded answers pass hidden pair {number}: hidden cases score in pairs, "
                    "so give it two different results, one of which is that of no public case"
                )
