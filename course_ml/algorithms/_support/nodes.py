"""A fitted tree, as arrays with one entry for each node.

Node 0 is the root. Nodes are numbered in the order they were made, level by level, so the first
2s + 1 nodes are the tree as it stood after s splits.
"""

from dataclasses import dataclass

import numpy as np

from .. import Floats, Labels, Records

LEAF = -1  # the feature and the children of a node that asks no question
NODE = np.dtype(
    [(name, np.int32) for name in ("feature", "left", "count", "depth")]
    + [(name, float) for name in ("threshold", "impurity", "gain")]
)


@dataclass(eq=False)
class Nodes:
    """Read it by column, as in `nodes.feature[0]`: the feature that the root asks about."""

    records: Records  # of the type NODE
    value: Floats  # a row for each node: its class shares, or its mean target alone
    unit: float  # the records hold impurities and gains in units of unit²

    feature = property(lambda self: self.records["feature"], doc="The column asked about, or LEAF.")
    threshold = property(lambda self: self.records["threshold"], doc="NaN at a leaf.")
    left = property(lambda self: self.records["left"], doc="The child for yes, or LEAF.")
    right = property(lambda self: np.where(self.is_leaf, LEAF, self.left + 1), doc="And for no.")
    is_leaf = property(lambda self: self.left == LEAF)
    count = property(lambda self: self.records["count"], doc="Training rows, with their repeats.")
    depth = property(lambda self: self.records["depth"], doc="The root has depth 0.")
    impurity = property(lambda self: self.records["impurity"] * self.unit * self.unit)
    gain = property(lambda self: self.records["gain"] * self.unit * self.unit)

    def __len__(self) -> int:
        return len(self.records)

    def rules(self, feature_names: list[str], predictions: Labels) -> str:
        """One `if` and `else` for each split, and one `predict` for each leaf."""
        text: dict[int, str] = {}
        for node in reversed(range(len(self))):  # so that children come before their parent
            left, count, depth = self.left[node], self.count[node], self.depth[node]
            indent = "    " * depth if depth <= 40 else "    " * 40 + f"[depth {depth}] "
            if left == LEAF:
                rows = "1 row" if count == 1 else f"{count} rows"
                text[node] = f"{indent}predict {in_full(predictions[node])}  ({rows})"
            else:
                question = f"{feature_names[self.feature[node]]} <= {in_full(self.threshold[node])}"
                yes, no = text.pop(left), text.pop(left + 1)
                text[node] = f"{indent}if {question}:\n{yes}\n{indent}else:\n{no}"
        return text[0]


def in_full(number: object) -> str:
    """A number with every digit that it needs to be read back exactly: 3, or 1700000000.5."""
    return str(number).removesuffix(".0") if isinstance(number, float) else str(number)
