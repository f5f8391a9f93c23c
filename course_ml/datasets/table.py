"""A table of examples, ready for a model."""

from dataclasses import dataclass, field

from ..algorithms import Floats, Labels
from ..sheets import listing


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
