"""A fitted tree as a diagram, with a box for each node. Yes goes left."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from ..algorithms._support.inputs import as_count
from ..algorithms.tree import DecisionTree
from .marks import draw_lines
from .picture import Picture
from .style import GREY, Look, colour, new_figure

Places = dict[int, tuple[float, float]]  # of nodes: x is 0, 1, 2, … at the leaves, and y is -depth
WORDS: Look = {"ha": "center", "va": "center", "fontsize": 9, "parse_math": False}
BOX: Look = {"ec": GREY, "pad": 2.5}
LETTER = 0.08  # inches that a box needs for each letter
DEEPEST = 4  # with more levels, the leaves are too narrow to read


def show_tree(
    tree: DecisionTree, feature_names: Sequence[str] | None = None, max_depth: int = 3
) -> Picture:
    """The top of a classification or regression tree. A dashed box has more questions below it."""
    if as_count(max_depth, "max_depth", least=0) > DEEPEST:
        raise ValueError(f"A picture holds {DEEPEST} levels at most. For more, use print(tree).")
    depth = min(tree.get_depth(), max_depth)
    names = tree.column_names(feature_names)
    figure, (ax,) = new_figure()
    places = lay_out(ax, tree, names, depth)
    leaves = (len(places) + 1) // 2
    width = max(np.clip(1.3 * leaves, 4.5, 8.6), 0.8 * leaves)  # a fourth level needs more room
    figure.set_size_inches(width, 0.7 * (depth + 1))  # to fit the words, also on a slide
    size = f"{tree.get_n_leaves():,} leaves, depth {tree.get_depth()}"
    if depth < tree.get_depth():
        ax.set_title(f"{size}; cut off below the dashed boxes", fontsize=9)
    texts = draw_tree(ax, tree, names, places, width / leaves / LETTER)
    for node in np.flatnonzero((tree.tree_.depth == depth) & ~tree.tree_.is_leaf).tolist():
        texts[node].get_bbox_patch().set_linestyle("--")
    root = texts[0].get_text().replace("\n", " ")
    return Picture(figure, f"A decision tree with {size}. Its root reads: {root}")


def lay_out(ax: Axes, tree: DecisionTree, names: Sequence[str], depth: int) -> Places:
    """Place the nodes down to this depth, each midway between its children, and fit the axes."""
    nodes, places, columns = tree.tree_, Places(), count()

    def place(node: int) -> float:
        if nodes.is_leaf[node] or nodes.depth[node] == depth:
            x = float(next(columns))
        elif question(tree, node, names)[1].startswith("="):  # yes is the side above 0.5
            x = (place(nodes.right[node]) + place(nodes.left[node])) / 2
        else:
            x = (place(nodes.left[node]) + place(nodes.right[node])) / 2
        places[node] = x, -nodes.depth[node]
        return x

    place(0)
    ax.set(xlim=(-0.5, next(columns) - 0.5), ylim=(-depth - 0.4, 0.4))
    ax.set_axis_off()
    return places


def draw_tree(
    ax: Axes, tree: DecisionTree, names: Sequence[str], places: Places, room: float = 20
) -> dict[int, Any]:
    """Draw the nodes that have a place, with `room` letters in a leaf. Returns their texts."""
    nodes, texts, lines = tree.tree_, {}, []
    for node, (x, y) in places.items():
        if nodes.left[node] in places:
            words = [shorten(line, int(1.8 * room)) for line in question(tree, node, names)]
            fill = np.ones(3)
            for child in nodes.left[node], nodes.right[node]:
                lines.append([(x, y - 0.2), (places[child][0], y - 0.8)])
        else:
            answer, rows = tree.node_predictions()[node], nodes.count[node]
            label = figures(answer) if tree.kind == "regressor" else str(answer)
            words = [shorten(label, int(room)), "1 row" if rows == 1 else f"{rows:,} rows"]
            fill = 0.75 + 0.25 * np.array(to_rgb(colour(nodes.value[node].argmax())))
        texts[node] = ax.text(x, y, "\n".join(words), bbox=BOX | {"fc": fill}, **WORDS)
    draw_lines(ax, lines, colors=GREY, linewidths=1)
    for reply, line in zip(["yes", "no"], sorted(lines[-2:])):  # the root was placed last
        x, y = np.mean(line, axis=0)
        ax.text(x, y, reply, bbox={"fc": "white", "lw": 0, "pad": 1}, **WORDS)
    return texts


def question(tree: DecisionTree, node: int, names: Sequence[str]) -> tuple[str, str]:
    """In two lines. `load_table`'s columns such as "island=Dream" ask about a category."""
    name, threshold = names[tree.tree_.feature[node]], tree.tree_.threshold[node]
    if threshold == 0.5 and "=" in name:
        column, _, category = name.partition("=")
        return column, f"= {category}?"
    return name, f"≤ {figures(threshold)}?"


def figures(number: float) -> str:
    """Five significant digits, or as many as it takes to keep two decimals.

    >>> figures(2 / 3), figures(1700000000.5)
    ('0.66667', '1700000000.5')
    """
    digits = np.clip(len(f"{abs(number):.0f}") + 2, 5, 15)
    return f"{number:.{digits}g}"


def shorten(text: str, room: int) -> str:
    """One line of at most `room` letters. Names often differ at the end, so the middle goes.

    >>> shorten("flipper_length_mm", 9)
    'flip…h_mm'
    """
    text, half = " ".join(text.split()), (room - 1) // 2
    return text if len(text) <= room else f"{text[:half]}…{text[len(text) - half :]}"
