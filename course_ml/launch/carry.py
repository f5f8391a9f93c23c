"""Carry a student's cells into a new edition of a lesson.

place  the index of a cell in the new edition
twin   the place of the cell that one of the student's cells is a version of
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from nbformat import NotebookNode

from ..exercises.lessons import EXERCISE, WRITTEN

Cells = Sequence[NotebookNode]

DEFINITION = re.compile(r"^(?:def |(?=\w+ *=[^=]))(\w+)", re.MULTILINE)
ALIKE = 0.4  # the share of their words that two versions of a cell have in common, at least


def carry(mine: Cells, new: Cells, earlier: Sequence[Cells]) -> list[NotebookNode]:
    """The new cells, with the student's answers, edits and additions among them.

    `earlier` holds the editions that were handed out, the latest last. It is empty if they are
    not known, and then the lesson's old prose cannot be told from an edit.
    """
    given = Counter(map(text_of, new))
    for edition in earlier:
        given |= Counter(map(text_of, edition))
    given_lines = {line for text in given for line in text.splitlines()}
    latest = {text_of(cell) for edition in earlier[-1:] for cell in edition}
    answers = answered(mine, new)
    twins = twins_of(mine, new) | {i: places[0] for i, places in answers.items()}
    after: dict[int, list[NotebookNode]] = defaultdict(list)  # the student's cells, by place
    replaced, added, place = set(), [], -1
    for i, cell in enumerate(mine):
        given[text_of(cell)] -= 1
        is_own = bool(text_of(cell)) and given[text_of(cell)] < 0
        if is_own and i not in twins:
            added.append(cell)
            continue
        is_answer = is_own and bool(names_in(new[twins[i]]))
        after[twins[i] if is_answer else place] += added  # a helper stays above its answer
        added, place = [], twins.get(i, place)
        if not is_own:
            continue
        nothing_new = text_of(new[place]) in latest or text_of(new[place]) in text_of(cell)
        if is_answer or nothing_new:
            replaced.update(answers.get(i, [place]))
            after[place].append(cell)
        elif cell.cell_type == "code":  # both changed it, and it may hold an import
            after[place].append(cell)
        elif earlier:  # both changed some prose, so only the student's own lines stay
            lines = [line for line in text_of(cell).splitlines() if line not in given_lines]
            after[place] += [NotebookNode(cell, source="\n".join(lines))] if lines else []
    after[place] += added
    cells = after[-1]
    for place, cell in enumerate(new):
        cells += after[place] if place in replaced else [cell, *after[place]]
    return cells


def text_of(cell: NotebookNode) -> str:
    """Without the blank lines and trailing spaces that editors add and drop."""
    return "\n".join(line.rstrip() for line in cell.source.splitlines() if line.strip())


def names_in(cell: NotebookNode) -> list[str]:
    return EXERCISE.findall(cell.source) + WRITTEN.findall(cell.source)


def answered(mine: Cells, new: Cells) -> dict[int, list[int]]:
    """For each answer's cell, the places of its blanks: by its marker, or else by its code."""
    blanks = {name: place for place, cell in enumerate(new) for name in names_in(cell)}
    answers: dict[int, list[int]] = {}
    for find in names_in, lambda cell: DEFINITION.findall(cell.source):
        for i, cell in enumerate(mine):
            for name in find(cell):
                if name in blanks:
                    answers.setdefault(i, []).append(blanks.pop(name))
    return answers


def twins_of(mine: Cells, new: Cells) -> dict[int, int]:
    """Line up the cells that are equal, and then the most alike in each gap between them."""
    matcher = SequenceMatcher(None, [*map(text_of, mine)], [*map(text_of, new)], autojunk=False)
    twins = {}
    for _, start, stop, first, last in matcher.get_opcodes():
        for i in range(start, stop):
            scores = {place: likeness(mine[i], new[place]) for place in range(first, last)}
            if scores and max(scores.values()) >= ALIKE:
                twins[i] = max(scores, key=lambda place: scores[place])
                first = twins[i] + 1
    return twins


def likeness(mine: NotebookNode, new: NotebookNode) -> float:
    if "written" in mine.metadata.get("tags", []):  # its marker was typed over
        return float(bool(WRITTEN.search(new.source)))
    if mine.cell_type != new.cell_type or names_in(new):
        return 0
    a, b = (set(re.findall(r"\w+", cell.source)) for cell in (mine, new))
    return len(a & b) / max(len(a | b), 1)
