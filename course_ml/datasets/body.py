"""Read the rows under the header, without empty rows, totals and footers."""

import io
import math
import re
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pandas as pd

from ..sheets import MAX_CELLS, Sheet, SheetError, check_size, lines_of
from .columns import NO_NUMBER, DecimalMark, bare_readings, decimal_marks, glance
from .layout import NUMBER_LIKE, Layout

BLANK = ["", "\t", "\xa0"]
TAIL = 20  # rows that a footer may take
TOTAL = r"(?:grand |sub-?|sous-|zwischen|gesamt)?(?:totaa?l[es]?|sum|summe|gesamt|ergebnis)"
SUMMARY = re.compile(rf"(?i)\b(?:{TOTAL}|mean|average|avg|median|mittelwert|count)\b:?")
# A ditto mark, or the rows between two of them, which CSV takes for one quoted cell.
DITTO = re.compile(r"""["”〃]|([,;|\t\n])(?=.*\n).*[,;|\t\n]|\n.*[,;|\t]""", re.DOTALL)


def read_body(
    sheet: Sheet, layout: Layout, decimal: str | None, notes: list[str]
) -> tuple[pd.DataFrame, DecimalMark]:
    """The data, indexed by line, and its decimal mark."""
    width = len(layout.names)
    mark = DecimalMark(decimal or usual_mark(sheet, layout), given=decimal is not None)
    body = parse(sheet, layout, mark.sign)
    if any(quote in sheet.text for quote in '"”〃'):
        check_quotes(body, sheet, notes)
    for name in body.columns[width:]:
        for line, cell in body[name].dropna().items():
            if str(cell).strip():
                raise too_many_cells(line, sheet)
    body = body.iloc[:, :width].set_axis(layout.names, axis="columns").dropna(how="all")
    if lines := repeats(body):
        notes.append(f"Skipped {lines_of(lines)}: repeats of the header.")
        body = body.drop(index=lines)
    if lines := totals(body, mark):
        notes.append(f"Skipped {lines_of(lines)}: totals or a footer.")
        body = body.drop(index=lines)
    for name in body.select_dtypes(exclude="number").columns:
        if lines := labelled(body[name], re.compile(rf"(?i)\b{TOTAL}\b")):
            notes.append(f"Kept {lines_of(lines)}: {name!r} says total, but the row is no sum.")
    return body, mark


def usual_mark(sheet: Sheet, layout: Layout) -> str | None:
    """The decimal mark that the first rows show. Failing that, a point, unless there is doubt."""
    cells = {cell for row in layout.sample for cell in row.cells}
    commas = [bare_readings(cell) for cell in cells if "," in cell]
    if not any(commas) and sheet.separator != ";":
        return "."
    marks = decimal_marks(commas + [bare_readings(cell) for cell in cells if "." in cell])
    if sheet.separator in marks and sum(len(found) > 1 for found in commas) > len(commas) / 10:
        return None  # "1,2" may be a list, which says nothing about "1,234"
    return marks.pop() if len(marks) == 1 else None


def check_quotes(body: pd.DataFrame, sheet: Sheet, notes: list[str]) -> None:
    """Two lone quotation marks make one cell of all that lies between them, even of whole rows."""
    for _, cells in body.select_dtypes(exclude="number").items():
        for line, cell in cells.dropna().drop_duplicates().astype(str).items():
            if DITTO.fullmatch(cell.strip(" ")):
                raise SheetError(f'Line {line} has a ditto mark ("). Write each value out.')
            if "\n" in cell and cell.count(sheet.separator) >= max(1, body.shape[1] - 2):
                notes.append(f"Line {line} has a quoted cell of several lines. Are those rows?")
                break


def missing_marks(layout: Layout, column: int) -> list[str]:
    """What pandas may take for a missing value: in a column of text, only an empty cell."""
    cells = {row.cells[column] for row in layout.sample if column < len(row.cells)}
    if sum(map(bool, map(NUMBER_LIKE.fullmatch, cells))) <= max(10, 0.9 * len(cells) - 3):
        return BLANK
    return BLANK + [text for mark in NO_NUMBER for text in (mark, mark.upper(), mark.title())]


def parse(sheet: Sheet, layout: Layout, decimal: str | None) -> pd.DataFrame:
    """pandas reads the columns of plain numbers, which is fast. All others stay as text."""
    width = 1 + max(len(layout.names), *(len(row.cells) for row in layout.sample))
    check_size((sheet.text.count("\n") - layout.first) * (width - 1), MAX_CELLS, "cells")
    try:
        body = pd.read_csv(
            io.BytesIO(sheet.text.encode()),
            names=[str(i) for i in range(width)],
            sep=sheet.separator,
            skiprows=layout.first - 1,
            skip_blank_lines=False,
            skipinitialspace=True,
            dtype=None if decimal else object,
            decimal=decimal or ".",
            keep_default_na=False,
            low_memory=False,
            na_values={str(i): missing_marks(layout, i) for i in range(width)},
        )
    except pd.errors.ParserError:
        for row in sheet.rows():
            if row.line >= layout.first and len(row.cells) > width:
                raise too_many_cells(row.line, sheet) from None
        raise SheetError(
            f'Line {row.line} opens a quotation mark (") and never closes it.'
        ) from None
    return body.set_axis(body.index + layout.first)


def too_many_cells(line: object, sheet: Sheet) -> SheetError:
    return SheetError(
        f"Line {line} has more cells than the header has names. Add the missing name or, "
        f"if a value holds {sheet.separator!r}, put that value in quotation marks."
    )


def repeats(body: pd.DataFrame) -> list[int]:
    """The lines that say the header again, as where two files were joined."""
    for name in body.columns[-2:]:
        body = body[body[name].isin([name])]
    return body.index.tolist()


def labelled(cells: pd.Series, words: re.Pattern[str]) -> list[int]:
    """The lines that hold one of the words. If none near either end does, none is looked for."""
    if not any(words.search(str(cell)) for cell in {*cells.head(1000), *cells.tail(TAIL)}):
        return []
    return cells.index[cells.astype(str).str.contains(words, na=False)].tolist()


def totals(body: pd.DataFrame, mark: DecimalMark) -> list[int]:
    """The closing lines that are remarks, totals or means, and the subtotals above them."""
    texts = body.select_dtypes(exclude="number")
    in_units = [name for name in texts if any(bare_readings(str(x)) for x in body[name].tail(TAIL))]
    read = pd.concat([body, *(glance(body[name], mark) for name in in_units)], axis="columns")
    numbers, end = read.select_dtypes("number"), len(body)
    while end > max(1, len(body) - TAIL) and ends_in_footer(body[:end], numbers[:end]):
        end -= 1
    subtotals, sums = set[int](), running_sums(numbers[:end])
    for _, cells in texts[:end].items():
        suspects = [labelled(cells, SUMMARY), cells.index[cells.isna()].tolist()]
        if len(sums) > 1 and not cells.loc[sums].isin(cells.drop(sums)).any():  # their own labels
            suspects.append(sums)
        for lines in suspects:
            if are_subtotals(numbers[:end], np.flatnonzero(body.index.isin(lines))):
                subtotals.update(lines)
    return [*sorted(subtotals), *body.index[end:]]


def running_sums(numbers: pd.DataFrame) -> list[int]:
    """The lines that close the groups, if the whole table is groups that end with their sums."""
    summed = numbers.loc[:, numbers.tail(1).notna().all()]
    lines, total = [], 0.0
    for line, amount in zip(numbers.index.tolist(), np.nansum(summed, axis=1).tolist()):
        if total and math.isclose(amount, total):
            lines.append(line)
            total = 0.0
        else:
            total += amount
    return [] if total else lines


def are_subtotals(numbers: pd.DataFrame, places: np.ndarray) -> bool:
    """At each place, are half of the numbers the sum or the mean of the rows since the last?"""
    blocks = [(last + 1, place) for last, place in pairwise([-1, *places]) if place > last + 1]
    for start, place in blocks:
        row, block = numbers.iloc[place], numbers[start:place]
        agree = np.isclose(row, [block.sum(), block.mean()], rtol=0.005).any(axis=0)
        if 2 * np.sum(agree & ~np.isin(row, [0, 1])) < max(1, row.count()):
            return False
    return 0 < len(places) <= min(2 * len(blocks), len(numbers) / 2.5)


def ends_in_footer(body: pd.DataFrame, numbers: pd.DataFrame) -> bool:
    """Is the last row a remark, a row called "Total", or the sum or the mean of those above?"""
    cells, last = body.iloc[-1].dropna(), numbers.iloc[-1].dropna()
    first, above = cells.iloc[0], numbers.iloc[:-1][last.index]
    if isinstance(first, str) and not bare_readings(first):
        if body[cells.index[0]].iloc[:-1].isin([first]).any():
            return False
        if SUMMARY.fullmatch(first.strip()) or len(cells) == 1 < body.shape[1]:
            return True
    if last.empty or (above != 0).sum().min() <= 3:  # short sums can match by chance
        return False
    sums = above.sum()
    if np.allclose(sums / 2, last) and running_sums(above):  # subtotals count everything again
        return True
    if np.allclose(sums, last, rtol=1e-9, atol=0) and last.all():
        return len(last) > 1 or len(cells) < body.shape[1] or isinstance(first, str)
    digit = last.map(lambda x: 10.0 ** min(0, int(Decimal(str(x)).normalize().as_tuple().exponent)))
    is_mean = np.isclose(above.mean(), last, rtol=1e-9, atol=0.51 * digit).all()
    return bool(is_mean and np.prod(np.minimum(digit / above.std(), 1)) < 0.01)  # not by chance
