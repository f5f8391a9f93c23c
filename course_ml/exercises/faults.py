"""Find an author's mistakes before a student does."""

import ast
from collections import Counter
from collections.abc import Iterator

import numpy as np

from .authoring import (
    answer_source,
    derive_key,
    diagnosis_of,
    hidden_parts,
    outcomes_of,
    public_cases,
    rule_of,
    texts_of,
)
from .calls import describe
from .canonical import near_boundary, numbers_in
from .lessons import EXERCISE, WRITTEN, Lesson, is_stub, marked
from .records import ByHand, Exercise, Record
from .verdict import judge


def lesson_faults(lesson: Lesson) -> Iterator[str]:
    """Where a notebook and its instructor file disagree, and the faults of each record."""
    cells = lesson.notebook().cells
    exercises, questions = lesson.records()
    names = {"exercise": [r.name for r in exercises], "written": [q.name for q in questions]}
    for tag, marker in [("exercise", EXERCISE), ("written", WRITTEN)]:
        found = Counter(name for cell in cells for name in marker.findall(cell.source))
        listed = Counter(names[tag])
        for name in found - listed:
            yield f"{name}: the notebook has a cell for it that has no record in EXERCISES"
        for name in listed - found:
            yield f"{name}: the notebook has no {tag} cell with its marker line"
        for cell in cells:
            if (tag in cell.metadata.get("tags", [])) != bool(marker.search(cell.source)):
                yield f"a cell needs both the tag {tag!r} and its marker line: {cell.source:.60}"
    stubs = marked(cells, EXERCISE)
    for record in exercises:
        if record.name in stubs:
            faults = [*stub_faults(record, stubs[record.name].source), *faults_of(record)]
            yield from (f"{record.name}: {fault}" for fault in faults)


def stub_faults(record: Record, stub: str) -> Iterator[str]:
    if not is_blank(stub, record.name):
        blank = "return ..." if isinstance(record, Exercise) else f"{record.name} = ..."
        yield f"its cell must be left blank, with `{blank}` and no other code for the answer"
    elif isinstance(record, Exercise):
        given = signature_of(stub, record.name)
        wanted = signature_of(answer_source(record, record.solution), record.name)
        if given != wanted:
            yield f"the stub takes ({given}), but the solution takes ({wanted})"


def is_blank(stub: str, name: str) -> bool:
    """True if a cell holds nothing but the unanswered exercise."""
    try:
        body = ast.parse(stub).body
    except SyntaxError:
        return False
    return len(body) == 1 and is_stub(body[0]) and name in ast.unparse(body[0])


def faults_of(record: Record) -> Iterator[str]:
    """Everything that would make this exercise unfair, unhelpful or easy to fool."""
    if record.points <= 0:
        yield "points must be above 0"
    if len(record.hints) != 3:
        yield f"it needs three hints, and has {len(record.hints)}"
    lines = [line.strip() for line in answer_source(record, record.solution).splitlines()]
    if any(line in hint for line in lines if len(line) > 30 for hint in record.hints):
        yield "a hint quotes a line of the solution"
    if isinstance(record, Exercise) and (len(record.hidden) % 2 or len(record.hidden) < 2):
        yield f"hidden cases score in pairs, and there are {len(record.hidden)}"
    elif isinstance(record, Exercise) and not record.public:
        yield "it needs at least one public case"
    elif faults := list(solution_faults(record)):
        yield from faults
    else:
        yield from mistake_faults(record)
        if isinstance(record, Exercise):
            yield from case_faults(record)


def solution_faults(record: Record) -> Iterator[str]:
    cases = public_cases(record) + [case for part in hidden_parts(record) for case in part]
    for case, outcome in zip(cases, outcomes_of(record, record.solution, cases)):
        call_text = f"{record.name}({case or ''})"[:150]
        numbers = list(numbers_in(rule_of(record).apply(outcome, case).value))
        if outcome.kind != "returned" or outcome.value is None:
            yield (
                f"the solution fails on {call_text}: {outcome.detail or describe(outcome)} "
                "(it can use np, ml, and what it defines or imports inside itself)"
            )
            return
        if isinstance(record, ByHand):
            if not isinstance(outcome.value, float):
                yield "a by-hand solution returns one number"
            elif abs(outcome.value * 10**record.decimals % 1 - 0.5) < 0.05:
                yield f"{outcome.value} lies near a rounding boundary: change the decimals"
        elif "wrong form" in describe(rule_of(record).apply(outcome, case)):
            yield f"the view cannot read the solution's result on {call_text}"
        elif any(map(near_boundary, numbers)):
            yield f"a value lies near a rounding boundary, so change this case: {call_text}"
        elif any(map(np.isnan, numbers)):
            yield f"the solution gives NaN on {call_text}"


def mistake_faults(record: Record) -> Iterator[str]:
    key = derive_key(record)
    hidden = [case for part in hidden_parts(record) for case in part]
    right = texts_of(record, record.solution, hidden)
    if isinstance(record, Exercise) and len(record.mistakes) < 2:
        yield "it needs at least two known mistakes"
    for mistake in record.mistakes:
        verdict = judge(key, outcomes_of(record, mistake, key.cases))
        if not diagnosis_of(mistake):
            yield f"the mistake {mistake.__name__} needs a docstring, which is its diagnosis"
        elif verdict.status == "right":
            yield f"no public case catches the mistake {mistake.__name__}"
        elif verdict.diagnosis != diagnosis_of(mistake):
            yield f"the mistake {mistake.__name__} cannot be told apart: `check` says {verdict}"
        elif texts_of(record, mistake, hidden) == right:
            yield f"no hidden case catches the mistake {mistake.__name__}"


def case_faults(record: Exercise) -> Iterator[str]:
    rule, public, parts = rule_of(record), public_cases(record), hidden_parts(record)
    cases = public + [case for part in parts for case in part]
    right = dict(zip(cases, texts_of(record, record.solution, cases)))
    results = outcomes_of(record, record.solution, cases)
    for case, text in zip(cases, texts_of(record, record.another_way, cases)):
        if text != right[case]:
            yield f"another_way gives {text:.150}, not {right[case]:.150}, on {case!s:.150}"
            break
    if len(right) < len(cases):
        yield "a case is listed twice; hidden cases must differ from the public ones"
    for number, part in enumerate(parts, start=1):
        fits = np.array([[describe(rule.apply(r, c)) == right[c] for c in part] for r in results])
        if fits.all(axis=1).any() or fits[: len(public)].any(axis=0).all():
            yield (
                f"hard-coded answers pass hidden pair {number}: its two results must differ, "
                "and one of them must be the result of no public case"
            )


def signature_of(source: str, name: str) -> str | None:
    """The parameters of the function `name` in some source."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return next((ast.unparse(f.args) for f in functions if f.name == name), None)
