"""Read the rows under the header, without empty rows, totals and footers."""

import io
import re

import numpy as np
import pandas as pd

from ..sheets import MAX_CELLS, Sheet, SheetError, check_size, fold
from .columns import NO_NUMBER, bare_readings, decimal_marks
from .layout import NUMBER_LIKE, Layout
from .wording import lines_of

SUMMARY = re.compile(r"(grand |sub)?(totals?|totale|sum|summe|gesamt|mean|average|count):?")


def read_body(
    sheet: Sheet, layout: Layout, decimal: str | None, notes: list[str]
) -> tuple[pd.DataFrame, str | None]:
    """The data, indexed by line, and the decimal mark of the file if it has a clear one."""
    width = len(layout.names)
    decimal = decimal or file_decimal(sheet, layout)
    body = parse(sheet, layout, decimal)
    for name in body.columns[width:]:
        for line, cell in body[name].dropna().items():
            if str(cell).strip():
                raise too_many_cells(line, sheet)
    body = without_empty_rows(body.iloc[:, :width].set_axis(layout.names, axis="columns"))
    for what, find in [("repeats of the header", repeats), ("totals or a footer", footer)]:
        if lines := find(body):
            notes.append(f"Skipped {lines_of(lines)}: {what}.")
            body = body.drop(index=lines)
    return body, decimal


def file_decimal(sheet: Sheet, layout: Layout) -> str | None:
    """The decimal mark that the first rows show. Failing that, a point, unless there is doubt."""
    cells = {cell for row in layout.sample for cell in row.cells}
    commas = [bare_readings(cell) for cell in cells if "," in cell]
    if not any(commas) and sheet.separator != ";":
        return "."
    points = [bare_readings(cell) for cell in cells if "." in cell]
    marks = decimal_marks(commas + points)
    if marks == {","} and sheet.separator == "," and any(len(found) > 1 for found in points):
        return None  # "1,2" may be a list, which says nothing about 1.234
    return marks.pop() if len(marks) == 1 else None


def missing_marks(layout: Layout, column: int) -> list[str]:
    """What pandas may take for a missing value: in a column of text, only an empty cell."""
    cells = {row.cells[column] for row in layout.sample if column < len(row.cells)}
    if sum(map(bool, map(NUMBER_LIKE.fullmatch, cells))) <= max(10, 0.9 * len(cells) - 3):
        return [""]
    return [spelling for mark in NO_NUMBER for spelling in (mark, mark.upper(), mark.title())]


def parse(sheet: Sheet, layout: Layout, decimal: str | None) -> pd.DataFrame:
    """pandas reads the columns of plain numbers, which is fast. All others stay as text."""
    width = 1 + max(len(layout.names), *(len(row.cells) for row in layout.sample))
    check_size((sheet.text.count("\n") - layout.first) * (width - 1), MAX_CELLS, "cells")
    names = sheet.separator.join(map(str, range(width)))  # a first line as wide as any other
    try:
        body = pd.read_csv(
            io.BytesIO(f"{names}\n{sheet.text}".encode()),
            sep=sheet.separator,
            skiprows=range(1, layout.first),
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


def without_empty_rows(body: pd.DataFrame) -> pd.DataFrame:
    words = body.select_dtypes(exclude="number")
    lines = body.index[body.select_dtypes("number").isna().all(axis="columns")]
    for name in words:
        if len(lines):
            cells = words[name].loc[lines]
            lines = lines[cells.isna() | cells.astype(str).str.isspace()]
    return body.drop(index=lines) if len(lines) else body


def repeats(body: pd.DataFrame) -> list[int]:
    """The lines that say the header again, as where two files were joined."""
    same = body
    for name in body.columns[-2:]:
        same = same[same[name].isin([name])]
    return same.index.tolist()


def footer(body: pd.DataFrame) -> list[int]:
    """The last lines, as long as each is a remark or sums up those above it."""
    end = len(body)
    while end > max(1, len(body) - 20) and is_footer(body.iloc[end - 1], body.iloc[: end - 1]):
        end -= 1
    return body.index[end:].tolist()


def is_footer(row: pd.Series, above: pd.DataFrame) -> bool:
    cells = row.dropna()
    name, first = cells.index[0], cells.iloc[0]
    if isinstance(first, str) and not bare_readings(first):
        if above[name].isin([first]).any():
            return False
        if SUMMARY.fullmatch(fold(first)) or (len(cells) == 1 and len(row) > 1):
            return True
    numbers = above[cells.index].select_dtypes("number")
    enough = numbers.shape[1] > (1 if len(cells) == len(row) else 0)
    sums = cells[numbers.columns].to_numpy(float)
    if not enough or not np.allclose(numbers.sum(), sums, rtol=1e-9, atol=0):
        return False
    return bool(sums.all() and (numbers != 0).sum().min() > 3)  # short sums can match by chance
