"""Read a CSV, TSV or xlsx file, as people save it, as rows of text."""

import csv
import io
import math
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import IO, Any, NamedTuple

from charset_normalizer import from_bytes

PathOrFile = str | PathLike[str] | IO[bytes]
Readings = dict[str, float]  # what a text means, under each decimal mark that fits it

MAX_BYTES = 100_000_000  # of a file, and of what an xlsx file unpacks to
MAX_CELLS = 10_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # given more to choose from, short files are misread
SEPARATORS = "\t;|,"  # the comma loses a tie, because it is also a decimal mark
OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8", b"\x1f\x8b", b"{", b"<!")
# With D for the decimal mark, and G for the mark between groups of digits.
DIGITS = r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[G '’]\d{3})+)(?:[D]\d*)?|[D]\d+)(?:[eE][-+]?\d+)?"
NUMBER = {d: re.compile(DIGITS.replace("D", d).replace("G", group)) for d, group in (".,", ",.")}
TWO_WAYS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
SAVE_AS = "Save it from your spreadsheet as CSV UTF-8 or as xlsx."


class SheetError(ValueError):
    """A file that cannot be read. The message says why, and what to do."""


class Row(NamedTuple):
    line: int  # counted from 1, as a spreadsheet numbers its rows
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """A file as separated text, with notes on any choice that was made in reading it."""

    text: str
    separator: str
    notes: tuple[str, ...] = ()

    def rows(self) -> Iterator[Row]:
        """The rows that hold something, with their cells tidied. Their lengths can differ."""
        lines = (match[0] for match in re.finditer(".*\n|.+", self.text))
        records = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        line = 0
        try:
            for line, record in enumerate(records, 1):
                if "".join(record).strip():
                    yield Row(line, [tidy(cell) for cell in record])
        except csv.Error as error:
            raise SheetError(f"Line {line + 1} cannot be read ({error}). {SAVE_AS}") from None


def open_sheet(source: PathOrFile, sheet: str | None = None, encoding: str | None = None) -> Sheet:
    """Open a path or a binary file. Its content, not its name, decides how it is read."""
    data = read_bytes(source)
    if data.startswith(b"PK\x03\x04"):
        return from_workbook(data, sheet)
    if data.startswith(OTHER_FORMATS):
        raise SheetError(f"The file is not CSV, TSV or xlsx, or it has a password. {SAVE_AS}")
    return from_text(data, encoding)


def read_bytes(source: PathOrFile) -> bytes:
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise SheetError(f"There is no file {str(source)!r} (looking from {Path.cwd()}).")
        with path.open("rb") as file:
            return read_bytes(file)
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise SheetError(f"Give a path or a binary file, not a {type(source).__name__}.")
    if source.seekable():
        source.seek(0)  # so that one upload can be loaded twice
    data = source.read(MAX_BYTES + 1)
    check_size(len(data), MAX_BYTES, "bytes")
    return data


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise SheetError(f"The file has more than {limit:,} {unit}, the limit. Save a part of it.")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Bytes as text with plain line ends, and the encoding that they were in."""
    allowed = [encoding] if encoding else ENCODINGS
    matches = from_bytes(data, cp_isolation=allowed, threshold=10, preemptive_behaviour=False)
    match = max(matches, key=lambda match: match.multi_byte_usage, default=None)  # UTF wins
    if match is None:
        raise SheetError(f"The file is not text in {' or '.join(allowed)}. {SAVE_AS}")
    return re.sub("\r\n?", "\n", str(match)).replace("\0", "").lstrip("\ufeff"), match.encoding


def from_text(data: bytes, encoding: str | None) -> Sheet:
    text, found = decode(data, encoding)
    notes: tuple[str, ...] = ()
    if found == "cp1252" and not encoding and not text.isascii():
        notes = (f"Read the text as Western European. Do letters look wrong? {SAVE_AS}",)
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*(?=\n)', text, re.IGNORECASE):
        return Sheet(text[declared.end() :], declared[1], notes)
    start = text[:100_000]  # within the csv module's limit for one cell
    return Sheet(text, max(SEPARATORS, key=lambda mark: regularity(Sheet(start, mark))), notes)


def regularity(sheet: Sheet) -> int:
    """How many of the first rows split into the same number of cells, less those left whole."""
    widths = [len(row.cells) for row in islice(sheet.rows(), 100)]
    split = [i for i, width in enumerate(widths) if width > 1]
    if not split:
        return -len(widths)
    whole = widths[split[0] : split[-1]].count(1)
    return max(Counter(widths[i] for i in split).values()) - 2 * whole


def from_workbook(data: bytes, name: str | None) -> Sheet:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            unpacked = sum(entry.file_size for entry in archive.infolist())
            check_size(unpacked, MAX_BYTES, "bytes once unpacked")
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return choose_sheet(book.worksheets, name)
    except SheetError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise SheetError(f"The file is not a readable xlsx ({error}). {SAVE_AS}") from None


def choose_sheet(pages: list[Any], name: str | None) -> Sheet:
    """The sheet of this name, or else the only visible one that holds a table."""
    if name is None:
        visible = [page for page in pages if page.sheet_state == "visible"]
        found = list(filter(holds_table, visible)) or pages[:1]
    else:
        found = [page for page in pages if fold(page.title) == fold(str(name))]
    if len(found) != 1:
        titles = listing([repr(page.title) for page in found or pages], 100)
        raise SheetError(f"The workbook has the sheets {titles}. Choose one with sheet='its name'.")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(values_of(found[0]))
    notes = (f"Read only the sheet {found[0].title!r}.",) if len(pages) > 1 else ()
    return Sheet(text.getvalue(), ",", notes)


def holds_table(page: Any) -> bool:
    wide = (row for row in values_of(page) if len(row) - row.count(None) > 1)
    return len(list(islice(wide, 2))) == 2


def values_of(page: Any) -> Iterator[list[Any]]:
    """A true number such as 1.234 becomes 1.2340, which can be read in only one way."""
    page.reset_dimensions()  # some programs record the wrong size
    cells = 0
    for row in page.iter_rows(values_only=True):
        cells += len(row) or 1
        check_size(cells, MAX_CELLS, "cells")
        yield [f"{x}0" if type(x) is float and TWO_WAYS.fullmatch(str(x)) else x for x in row]


def listing(items: Sequence[Any], most: int = 6) -> str:
    return ", ".join(map(str, items[:most])) + (", ..." if len(items) > most else "")


def lines_of(lines: Sequence[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"{len(lines):,} lines ({listing(lines)})"


def tidy(cell: str) -> str:
    """Text with single spaces between its words, and one way of writing each accent."""
    return " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())


def fold(name: str) -> str:
    """What is left of a name once letter case, and spaces against underscores, are ignored."""
    return tidy(unicodedata.normalize("NFKC", name).casefold().replace("_", " "))


def readings(text: str) -> Readings:
    """The number that the text means under each decimal mark that fits it.

    >>> readings("1.234,5"), readings("1,234"), readings("many")
    ({',': 1234.5}, {'.': 1234.0, ',': 1.234}, {})
    """
    text = tidy(unicodedata.normalize("NFKC", text)).replace("−", "-")
    found = {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
        for mark, pattern in NUMBER.items()
        if pattern.fullmatch(text)
    }
    return {mark: number for mark, number in found.items() if math.isfinite(number)}


def read_number(text: str) -> float | None:
    """A number as people write it, or None. 1.234 has a decimal point, and 1,234 is an error."""
    found = readings(text)
    if "," in text and len(set(found.values())) > 1:
        raise SheetError(f"{text!r} could be {found['.']:g} or {found[',']:g}. Write one of those.")
    return found.get(".", found.get(","))
