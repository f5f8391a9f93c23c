"""The rectangles that a tree's questions cut the plane into. A tree here is `nested`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..algorithms import Floats, Labels
from ..algorithms.impurity import information_gain
from ..algorithms.splits import candidate_thresholds
from ..algorithms.tree import DecisionTree
from .marks import draw_boxes
from .picture import Picture
from .style import GREY, class_legend, colour, draw_classes, label_axes, new_figure

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


def nested(tree: DecisionTree, splits: float = np.inf, node: int = 0) -> Any:
    """The tree after its first splits, as students write one: a label, or a dict for a question."""
    nodes = tree.tree_
    if nodes.is_leaf[node] or nodes.left[node] > 2 * splits:  # each split makes two nodes
        return tree.node_predictions().item(node)
    return {
        "feature": int(nodes.feature[node]),
        "threshold": float(nodes.threshold[node]),
        "left": nested(tree, splits, nodes.left[node]),
        "right": nested(tree, splits, nodes.right[node]),
    }


def leaves_on(ax: Axes, tree: Any, box: Floats | None = None) -> list[tuple[Floats, Any]]:
    """Each leaf's label, after its box on these axes: the low corner and the high corner."""
    if box is None:
        box = np.transpose([ax.get_xlim(), ax.get_ylim()])
    if not isinstance(tree, dict):
        return [(box, tree)]
    left, right, j = box.copy(), box.copy(), int(tree["feature"])
    left[1, j] = right[0, j] = tree["threshold"]
    return leaves_on(ax, tree["left"], left) + leaves_on(ax, tree["right"], right)


def inside(box: Floats, X: Floats) -> Labels:
    """A mask of the rows in a box. They have one feature or two."""
    low, high = box[:, : X.shape[1]]
    return np.all((low < X) & (high >= X), axis=1)


def draw_partition(ax: Axes, tree: Any, X: Floats, y: Labels) -> None:
    """Each leaf's rectangle, tinted by the class that it predicts, under the examples."""
    classes = np.unique(y).tolist()
    boxes, labels = zip(*leaves_on(ax, tree))
    tints = [(colour(classes.index(label)), 0.25) for label in labels]
    draw_boxes(ax, boxes, fc=tints, ec=GREY, lw=0.6)
    draw_classes(ax, X, y, classes, size=4.5)


def label_penguins(ax: Axes, title: str = "", key: Axes | None = None) -> None:
    """The key to the species goes in a corner, or above the axes `key`."""
    label_axes(ax, "flipper (mm)", "bill (mm)", title, xlim=(168, 236), ylim=(30, 62))
    class_legend(key or ax, SPECIES, "above" if key else "lower right")


def show_penguins(X: Floats, species: Labels) -> Picture:
    figure, (ax,) = new_figure()
    label_penguins(ax)
    draw_classes(ax, X, species, SPECIES, size=4.5 if len(X) > 20 else 10)
    alt = "Penguins by flipper and bill. Gentoos have long flippers, and Adelies short bills."
    return Picture(figure, alt)


def write_out_candidates(X: Floats, y: Labels, names: Sequence[str]) -> str:
    """Every question that a node could ask, with each side's class counts and the gain."""
    classes = np.unique(y)
    lines = [f"Counts are of {', '.join(map(str, classes))}.", ""]
    lines.append(f"{'question':<20}{'yes':<10}{'no':<10}gain")
    for name, x in zip(names, X.T):
        for t in candidate_thresholds(x):
            question, sides = f"{name} ≤ {t:g}", (y[x <= t], y[x > t])
            yes, no = (" ".join(str(np.sum(side == c)) for c in classes) for side in sides)
            lines.append(f"{question:<20}{yes:<10}{no:<10}{information_gain(y, x <= t):.4f}")
    return "\n".join(lines)
