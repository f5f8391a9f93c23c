"""`load_table`: choose the columns and rows that a model can learn from, and make X and y."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..algorithms import Floats, Labels
from ..algorithms._support.inputs import as_count
from ..sheets import MAX_CELLS, PathOrFile, Sheet, SheetError, fold, lines_of, listing, open_sheet
from .body import read_body
from .columns import DecimalMark, glance, read_column
from .layout import find_layout
from .table import Table

MAX_CATEGORIES = 50
ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|uuid))|.*[a-z](Id|ID)|(?i:id)[\W_].*")
SERIAL_NAME = re.compile(r"(.*\W)?(no|nr|number|code|key|index|row|#)\.?|unnamed: 0")
DATE = re.compile(
    r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?[- ][^\W\d]{3,9}[- ]\d{2,4}|[^\W\d]{3,9} \d\d?, \d{4}"
    r"|(19|20)\d\d-[01]\d|\d\d?:\d\d)([ T:].*)?"
)


def load_table(
    source: PathOrFile | Sheet,
    target: str | None = None,
    *,
    features: Sequence[str] | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    quiet: bool = False,
) -> Table:
    """Read your own CSV, TSV or xlsx file, and print whatever had to be dropped or changed.

    source    a path, or a binary file such as `io.BytesIO(upload)`
    target    the column to predict, in any letter case; None for clustering
    features  the columns to use; by default, all that a model can learn from
    decimal   "." or ",", for a file in which 1,234 could be read both ways
    header    the line of the column names, or 0 if there are none; found by default
    sheet     which sheet of a workbook to read
    encoding  for text that is neither Unicode nor Western European, such as "cp1251"
    quiet     print nothing; the same report is in `table.notes`
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    opened = source if isinstance(source, Sheet) else open_sheet(source, sheet, encoding)
    layout = find_layout(opened, None if header is None else as_count(header, "header", 0), target)
    notes = [*opened.notes, *layout.notes]
    body, mark = read_body(opened, layout, decimal, notes)
    target = None if target is None else find_column(target, layout.names)
    if features is None:
        columns = useful(body[[name for name in layout.names if name != target]], mark, notes)
    else:
        asked = [features] if isinstance(features, str) else features
        chosen = dict.fromkeys(find_column(name, layout.names) for name in asked)
        columns = {name: read_column(body[name], mark, notes) for name in chosen if name != target}
    if not columns:
        raise SheetError(" ".join(["No column is left to use as a feature.", *notes]))
    labels = {} if target is None else {target: read_column(body[target], mark, notes)}
    rows = complete_rows(pd.DataFrame(columns | labels), notes)
    X, feature_names = one_hot([rows[name] for name in columns])
    if notes and not quiet:
        print(*notes, sep="\n")
    y = None if target is None else as_target(rows[target])
    return Table(X, y, feature_names, target, notes)


def find_column(wanted: str, names: list[str]) -> str:
    for name in names:
        if fold(name) == fold(str(wanted)):
            return name
    known = listing([repr(name) for name in names], 100)
    raise SheetError(f"There is no column {wanted!r}. The columns are {known}.")


def useful(body: pd.DataFrame, decimal: DecimalMark, notes: list[str]) -> dict[str, pd.Series]:
    kept = {}
    for position, name in enumerate(body.columns):
        remarks: list[str] = []
        cells = body[name]
        if cells.dtype.kind == "O" and (start := glance(cells.head(1000), decimal)).dtype != float:
            cells = cells.head(1000) if start.nunique() > 500 else cells  # enough of free text
        column = read_column(cells, decimal, remarks)
        reason = why_useless(name, column, position == 0 and len(body.columns) > 1)
        if reason is None:
            kept[name] = column
            notes += remarks
        elif column.count() or not re.fullmatch(r"column \d+", name):
            notes.append(f"Left out {name!r}: {reason}.")
    return kept


def why_useless(name: str, column: pd.Series, leading: bool) -> str | None:
    values = column.dropna()
    if len(values) < len(column) / 2:
        return "it is mostly empty" if len(values) else "it is empty"
    if len(values) > 1 and (values == values.iloc[0]).all():
        return "it is the same in every row"
    if ID_NAME.fullmatch(name):
        return "it looks like an ID"
    if values.dtype == float:
        return "it looks like an ID" if is_serial(name, values, leading) else None
    kinds = values.cat.categories
    if np.mean([bool(DATE.fullmatch(kind)) for kind in kinds[:100]]) > 0.8:
        return "it holds dates or times. To use them, add a column of numbers, such as the year"
    if len(kinds) > min(MAX_CATEGORIES, max(10, len(values) / 2)) or len(kinds) == len(values) > 4:
        return "it has too many different texts, like names, IDs or free text"
    return None


def is_serial(name: str, values: pd.Series, leading: bool) -> bool:
    """Whole numbers that never repeat, under a name such as "No.", or counting the rows."""
    if SERIAL_NAME.fullmatch(fold(name)) or (leading and name == "column 1"):
        return values.is_unique and bool((values % 1 == 0).all())
    counts = leading and len(values) >= 10 and values.iloc[0] in (0, 1)
    return counts and bool((np.diff(values) == 1).all())


def complete_rows(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    missing = table.isna()
    dropped = missing.any(axis="columns")
    if not dropped.any():
        return table
    counts = missing.sum().sort_values(ascending=False, kind="stable")
    where = listing([f"{name!r} ({count:,})" for name, count in counts.items() if count])
    if dropped.all():
        raise SheetError(f"Every row lacks a value, in {where}. Fill in or delete those columns.")
    lines = table.index[dropped].tolist()
    notes.append(f"Dropped {lines_of(lines)} with a missing value in {where}.")
    return table[~dropped]


def one_hot(columns: list[pd.Series]) -> tuple[Floats, list[str]]:
    """Numbers as they are, and a column of 0 and 1 for each category. Two need only one."""
    plan: list[tuple[pd.Series, str | None]] = []
    for column in columns:
        if column.dtype == float:
            plan.append((column, None))
        else:
            values = sorted(column.unique(), key=lambda value: (fold(value), value))
            plan += [(column, value) for value in (values[1:] if len(values) == 2 else values)]
    rows = len(columns[0])
    if rows * len(plan) > MAX_CELLS:
        raise SheetError(
            f"With a column for each category, the table is {rows:,} by {len(plan):,}, over the "
            f"limit of {MAX_CELLS:,} cells. Use fewer rows or columns."
        )
    X = np.array([column if value is None else column == value for column, value in plan], float)
    names = [str(col.name) if value is None else f"{col.name}={value}" for col, value in plan]
    return np.ascontiguousarray(X.T), names


def as_target(column: pd.Series) -> Labels:
    """Text stays text, and whole numbers become integers."""
    if column.dtype != float:
        return column.to_numpy(dtype=object, copy=True)
    y = column.to_numpy(copy=True)
    return y.astype(np.int64) if (y % 1 == 0).all() and abs(y).max() < 2**53 else y
