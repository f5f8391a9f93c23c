"""Find the table in a sheet: the line of its header, and the names of its columns."""

import re
from collections import Counter
from itertools import islice, zip_longest
from statistics import median_high
from typing import NamedTuple

import numpy as np

from ..sheets import Row, Sheet, SheetError, check_size, fold, lines_of

MAX_COLUMNS = 2_000
NUMBER_LIKE = re.compile(r"\W*\d[\d\W]*([eE]\W?\d+)?")
FRACTION = re.compile(r"-?\d*[.,]\d+")
WHOLE = re.compile(r"-?\d{1,15}")
SAMPLE = 100  # rows that are looked at to find the header and the decimal mark


class Layout(NamedTuple):
    names: list[str]  # of the columns
    first: int  # the line on which the data starts
    sample: list[Row]  # the first rows of data
    notes: list[str]


def find_layout(sheet: Sheet, header: int | None = None, target: str | None = None) -> Layout:
    """`header` is the line of the column names, 0 if there are none, or None to find out."""
    rows = list(islice(sheet.rows(), SAMPLE + (header or 0)))
    if not rows:
        raise SheetError("The file is empty.")
    check_size(max(len(row.cells) for row in rows), MAX_COLUMNS, "columns")
    line = header_line(rows, target) if header is None else header
    above = [row for row in rows if row.line < line]
    sample = [row for row in rows if row.line > line]
    if not sample:
        raise SheetError(f"The file has no rows of data under its header, line {line}.")
    notes = [f"Skipped {lines_of([row.line for row in above])}, above the header."] if above else []
    if line == 0:
        notes.append("Found no header, so the columns are numbered. If it is there, pass header=1.")
        cells = [""] * max(len(row.cells) for row in sample)
    elif rows[len(above)].line != line:
        raise SheetError(f"header={line} points at an empty line.")
    else:
        cells = rows[len(above)].cells
    if line and starts_with_units(sample):
        line = sample.pop(0).line
        notes.append(f"Skipped line {line}: it has no numbers, like a row of units.")
    return Layout(distinct_names(cells, notes), line + 1, sample, notes)


def header_line(rows: list[Row], target: str | None) -> int:
    """The fullest row above the data, or 0 if the data starts at once."""
    width = median_high(map(filled, rows))
    wide = [row for row in rows if filled(row) > width / 2]
    scores = likeness(wide)
    usual = median_high(scores)
    if usual == 0:  # all text, and nothing recurs
        return max(wide[:10], key=filled).line
    start = next(i for i, score in enumerate(scores) if score > usual / 2)
    if start > 0:
        # The header has nothing like data in it, the most names, and if possible the target's.
        ranks = {
            row.line: (score == 0, len(set(row.cells) - {""}), has_name(row, target))
            for row, score in zip(wide[:start], scores)
        }
        *rivals, last = (line for line in ranks if ranks[line] == max(ranks.values()))
        if last - 1 in rivals:  # no empty line sets a title apart
            raise SheetError(f"The header is unclear. Pass header={last - 1} or header={last}.")
        return last
    if has_name(wide[0], target):
        return wide[0].line
    if counts_up(wide[0]) and not all(map(counts_up, wide[1:3])):
        if could_be_data(wide[0], wide[1:]):
            line = wide[0].line
            raise SheetError(f"Line {line} could be names or data. Pass header={line} or header=0.")
        return wide[0].line
    if wide[0] != rows[0]:
        raise SheetError(
            f"Line {wide[0].line} looks like data, but no line above it names each column. "
            "Pass the line of the names, such as header=1, or add a name for each column."
        )
    return 0


def has_name(row: Row, name: str | None) -> bool:
    return name is not None and fold(str(name)) in map(fold, row.cells)


def filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def likeness(rows: list[Row]) -> list[int]:
    """For each row, how many of its cells look like data: numbers, and words that recur."""
    seen = Counter(cell for row in rows for cell in enumerate(row.cells))
    data = {
        (column, text)
        for (column, text), count in seen.items()
        if text and (count > 2 or NUMBER_LIKE.fullmatch(text))
    }
    return [sum(cell in data for cell in enumerate(row.cells)) for row in rows]


def starts_with_units(rows: list[Row]) -> bool:
    """True if the first row has nothing like data, and text above two or more numbers."""
    if len(rows) < 4 or likeness(rows)[0] > 0:
        return False
    pairs = zip(rows[0].cells, rows[1].cells)
    return sum(bool(top and NUMBER_LIKE.fullmatch(below)) for top, below in pairs) > 1


def counts_up(row: Row) -> bool:
    """True for names such as 2019, 2020, 2021."""
    numbers = [int(cell) for cell in row.cells if cell.isdecimal() and len(cell) < 5]
    enough = len(numbers) > max(1, filled(row) / 2)
    return enough and numbers[0] in (0, 1, *range(1800, 2200)) and set(np.diff(numbers)) == {1}


def could_be_data(row: Row, others: list[Row]) -> bool:
    """True if the row holds a fraction, or each of its cells fits in with its column."""
    columns = zip_longest(*(other.cells for other in others), fillvalue="")
    return any(map(FRACTION.fullmatch, row.cells)) or all(map(fits_in, row.cells, columns))


def fits_in(cell: str, column: tuple[str, ...]) -> bool:
    """True if the cell comes again, or lies within the range of a column of whole numbers."""
    texts = {cell, *column} - {""}
    if cell in column or not cell or not all(map(WHOLE.fullmatch, texts)):
        return cell in column
    numbers = [int(text) for text in column if text] or [0]
    return min(numbers) - 1 <= int(cell) <= max(numbers)  # the first of some ids is 1 below


def distinct_names(cells: list[str], notes: list[str]) -> list[str]:
    names, taken = [], set()
    for position, cell in enumerate(cells, 1):
        name = cell or f"column {position}"
        while fold(name) in taken:
            name = f"{name} (column {position})"
        taken.add(fold(name))
        if cell and name != cell:
            notes.append(f"Column {position} repeats the name {cell!r}, so it is called {name!r}.")
        names.append(name)
    return names
