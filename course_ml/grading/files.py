"""Write result files: whole or not at all, and with students' text kept as text."""

import csv
import io
import os
import re
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

FORMULA = re.compile(r"\s*(?!-[\d.,]*$)[-=+@]")  # but not a negative number, or a lone dash


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}-{threading.get_ident()}.part")
    try:
        draft.write_bytes(text.encode(encoding, "replace"))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_csv(path: Path, rows: Iterable[Sequence[object]], encoding: str = "utf-8") -> None:
    text = io.StringIO()
    csv.writer(text).writerows([as_cell(value) for value in row] for row in rows)
    write_text(path, text.getvalue(), encoding)


def as_cell(value: object) -> str:
    """A spreadsheet would run text that starts like a formula, so an apostrophe goes first.

    >>> as_cell("=1+1"), as_cell(2 / 3), as_cell(None)
    ("'=1+1", '0.67', '')
    """
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    text = "" if value is None else str(value)
    return "'" * bool(FORMULA.match(text)) + text
