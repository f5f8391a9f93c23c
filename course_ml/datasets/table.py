"""A table of examples, ready for a model."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..algorithms import Floats, Labels
from ..algorithms._support.inputs import as_count
from ..sheets import Source, listing, open_sheet
from .layout import find_layout


@dataclass(frozen=True, repr=False, eq=False)
class Table:
    """Examples as numbers, with the names of their columns.

    X              N rows by d columns, one row for each example
    y              what to predict for each example, or None
    feature_names  the name of each column of X
    target_name    the name of y, or None
    notes          what was dropped, left out or changed on the way from the file
    """

    X: Floats
    y: Labels | None
    feature_names: list[str]
    target_name: str | None = None
    notes: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        target = "no target" if self.target_name is None else f"target: {self.target_name}"
        features = listing(self.feature_names)
        plural = "" if self.X.shape[1] == 1 else "s"
        return f"Table({len(self.X)} rows; {self.X.shape[1]} feature{plural}: {features}; {target})"


def load_table(
    source: Source,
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
    from .body import read_body  # these two need pandas, which is slow to import
    from .features import to_arrays

    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    opened = open_sheet(source, sheet, encoding)
    layout = find_layout(opened, None if header is None else as_count(header, "header", 0), target)
    notes = [*opened.notes, *layout.notes]
    body, mark = read_body(opened, layout, decimal, notes)
    table = Table(*to_arrays(body, target, features, mark, notes), notes)
    if notes and not quiet:
        print(*notes, sep="\n")
    return table
