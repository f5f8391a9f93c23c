"""Write result files, with students' text kept as text, and read the sheets that staff fill in."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...atomic import write_whole
from ...sheets import SheetError, decode, fold, open_sheet, read_number
from ..errors import GradingError

Table = dict[str, dict[str, str]]  # each row's cells, by its place: "adjustments.csv, line 2"
FORMULA = re.compile(r"\s*(?!-[\d.,]*$)[-=+@]")  # but not a negative number, or a lone dash
APOSTROPHE = re.compile(f"^'(?={FORMULA.pattern})")  # that `as_cell` puts before a formula
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")  # the last 3 get an error
END = "\0"  # a last line, which an open quotation mark would swallow
OPEN_QUOTE = 'opens a quotation mark (") and does not close it'


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    write_whole(path, text.encode(encoding, "replace"))


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """With the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(as_cell, row) for row in [header, *rows])
    write_text(path, text.getvalue(), "utf-8-sig")


def as_cell(value: object) -> str:
    """A spreadsheet would run text that starts like a formula, so an apostrophe goes first.

    >>> as_cell("=1+1"), as_cell(2 / 3), as_cell(None), as_cell(True)
    ("'=1+1", '0.67', '', 'yes')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 2) + 0:g}"  # adding 0 turns -0 into 0
    text = "" if value is None else str(value)
    return f"'{text}" if FORMULA.match(text) else text


def sheets_in(folder: Path, start: str = "") -> list[Path]:
    """The spreadsheets whose names start so, but not the lock files of open ones."""
    paths = (path for path in folder.glob("[!.~]*") if path.name.lower().startswith(start))
    return sorted(path for path in paths if path.suffix.lower() in SPREADSHEETS)


def read_rows(path: Path, trim: bool) -> tuple[list[list[str]], str]:
    """A sheet's rows, and its separator. Unless they are trimmed, cells are just as they were."""
    try:
        sheet, data = open_sheet(path), path.read_bytes()
        text = sheet.text if trim or data.startswith(b"PK") else data.decode(decode(data)[1])
        lines = io.StringIO(text.lstrip("\ufeff") + f"\n{END}", newline="")
        read = csv.reader(lines, delimiter=sheet.separator, skipinitialspace=trim, strict=not trim)
        *rows, last = read
    except (SheetError, csv.Error, UnicodeError) as error:
        raise GradingError(f"{path} cannot be read: {error}") from None
    if last != [END]:
        raise GradingError(f"{path.name}, line {len(rows) + 1} {OPEN_QUOTE}.")
    return rows, sheet.separator


def read_table(path: Path, needed: Sequence[str]) -> Table:
    """The rows under a header that has the needed columns."""
    rows, separator = read_rows(path, trim=True)
    if zipfile.is_zipfile(path):
        show_percentages(path, rows)
    header: list[str] = []
    table = {}
    for line, row in enumerate(rows, 1):
        place, titles = f"{path.name}, line {line}", [fold(cell).replace(" ", "_") for cell in row]
        if set(needed) <= set(titles):
            header = titles
            if twice := [name for name in header if name and header.count(name) > 1]:
                raise GradingError(f"{path} has two columns called {twice[0]}.")
        elif header and any(titles):
            if any(titles[len(header) :]):
                raise GradingError(f"{place} has more cells than the header. Check its commas.")
            cells = [APOSTROPHE.sub("", cell.strip()) for cell in row]
            table[place] = dict.fromkeys(header, "") | dict(zip(header, cells))
            for later in table[place].get("comment", "").split("\n")[1:]:
                *pieces, _ = (piece.strip() for piece in later.split(separator))
                if len(pieces) >= header.index("comment") and "" in pieces:  # a row, and not prose
                    raise GradingError(f"{place} {OPEN_QUOTE}.")
    if not header:
        raise GradingError(f"{path} needs a header row with these columns: {', '.join(needed)}.")
    return table


def show_percentages(path: Path, rows: list[list[str]]) -> None:
    """A workbook stores what it shows as 100% as 1, which must not pass for 1%."""
    from openpyxl import load_workbook

    for page in load_workbook(path, data_only=True).worksheets:
        for row, cells in zip(rows, page.iter_rows()):
            for i, (text, cell) in enumerate(zip(row, cells)):
                if "%" in cell.number_format and cell.data_type == "n" and text == str(cell.value):
                    row[i] = f"{100 * cell.value:g}%"


def read_points(place: str, column: str, text: str) -> float:
    try:
        value = read_number(text)
    except SheetError as error:
        raise GradingError(f"{place}, {column}: {error}") from None
    if value is None or value < 0:
        raise GradingError(f"{place}: {column} must be a number, 0 or more, and is {text!r}.")
    return value
