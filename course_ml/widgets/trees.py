"""The explorers of how a classification tree is grown and read."""

from functools import cache
from typing import Any

import numpy as np

from ..algorithms import Floats, Labels, splits
from ..algorithms.tree import DecisionTreeClassifier
from ..datasets.bundled import load_penguins
from ..plots.marks import draw_boxes, draw_star
from ..plots.partition import SPECIES, draw_partition, inside, label_penguins, leaves_on, nested
from ..plots.style import INK, Look, draw_classes, new_figure
from ..plots.trees import BOX, WORDS, draw_tree, lay_out
from . import Code, Explorer, Function, Points, Steps, Stop
from .code import SLACK

NAMES = ["flipper", "bill"]
BOLD: Look = {"fc": "none", "ec": INK, "lw": 2.2}


@cache
def penguins() -> tuple[Floats, Labels]:
    table = load_penguins(["flipper_length_mm", "bill_length_mm"])
    return table.X, np.asarray(table.y)


def class_counts(tree: DecisionTreeClassifier, node: int) -> str:
    counts = tree.tree_.value[node] * tree.tree_.count[node]
    return ", ".join(f"{count:.0f} {name}" for count, name in zip(counts, tree.classes_))


def explore_growth(max_depth: int = 3) -> Explorer:
    """Step through the splits of a tree, as cuts in the plane and as a diagram."""
    X, y = penguins()
    tree = DecisionTreeClassifier(max_depth).fit(X, y)
    nodes, n, H = tree.tree_, tree.tree_.count, tree.tree_.impurity
    figure, (plane, diagram) = new_figure(2, widths=[3, 5])
    label_penguins(plane, key=diagram)
    places = lay_out(diagram, tree, NAMES, tree.get_depth())

    def draw(made: int) -> str:
        """Penguins in a plane cut into rectangles, beside the tree that cuts it. Each split cuts
        one rectangle in two, and gives one leaf two children."""
        yes, no = 2 * made - 1, 2 * made  # the newest nodes
        shown = {node: place for node, place in places.items() if node <= no}
        draw_partition(plane, nested(tree, made), X, y)
        texts = draw_tree(diagram, tree, NAMES, shown)
        leaves = leaves_on(plane, nested(tree, made))
        wrong = sum(np.sum(y[inside(box, X)] != label) for box, label in leaves)
        errors = f"The tree gets {wrong} of {len(y)} penguins wrong."
        if made == 0:
            return f"No question yet. One leaf holds {class_counts(tree, 0)}.\n{errors}"
        before = [box.tolist() for box, _ in leaves_on(plane, nested(tree, made - 1))]
        new = [box for box, _ in leaves if box.tolist() not in before]
        draw_boxes(plane, new, zorder=3, **BOLD)
        node = nodes.left.tolist().index(yes)
        texts[node].get_bbox_patch().set(**BOLD | {"fc": "white"})
        after = " + ".join(f"{n[side]}/{n[node]}·{H[side]:.3f}" for side in (yes, no))
        return (
            f"Is {NAMES[nodes.feature[node]]} ≤ {nodes.threshold[node]:g}?\n"
            f"  yes: {class_counts(tree, yes)}\n  no:  {class_counts(tree, no)}\n"
            f"Gain = {H[node]:.3f} − ({after}) = {nodes.gain[node]:.3f} bits\n{errors}"
        )

    controls = {"made": Steps("Splits", tree.get_n_leaves() - 1, value=1)}
    tour = [
        Stop("With no question, the tree gets 191 of 342 penguins wrong.", made=0),
        Stop("The first question separates the Gentoos: 71 wrong.", made=1),
        Stop("The second cuts only its own rectangle: 17 wrong.", made=2),
        Stop("The third corrects nothing, but it makes one leaf pure.", made=3),
    ]
    if max_depth == 3:
        tour.append(Stop("Three more splits correct only four more birds.", made=-1))
    return Explorer("Grow a tree, split by split", figure, draw, controls, tour)


def explore_path(predict_one: Function | None = None, max_depth: int = 3) -> Explorer:
    """Place a new penguin, and trace its path. A student's function may name its species."""
    code = [] if predict_one is None else [Code(predict_one)]
    tree = DecisionTreeClassifier(max_depth).fit(*penguins())
    figure, (plane, diagram) = new_figure(2, widths=[3, 5])
    label_penguins(plane, key=diagram)
    draw_partition(plane, nested(tree), *penguins())
    places = lay_out(diagram, tree, NAMES, tree.get_depth())
    texts = draw_tree(diagram, tree, NAMES, places)
    boxes = [box for box, _ in leaves_on(plane, nested(tree))]  # in the diagram's order

    def draw(penguin: Floats) -> str:
        """A new penguin in the partitioned plane, beside the tree with its path in bold. The path
        ends at the leaf whose rectangle holds the penguin."""
        x, lines = penguin[0], []
        *asked, leaf = path = tree.path(x)
        answer = code[0](nested(tree), x) if code else tree.node_predictions()[leaf]
        draw_boxes(plane, [boxes[int(places[leaf][0])]], zorder=3, **BOLD)
        for node in path:  # the same words again, in a bold box
            diagram.text(*places[node], texts[node].get_text(), bbox=BOX | BOLD, **WORDS)
        draw_star(plane, x)
        for j, t in zip(tree.tree_.feature[asked], tree.tree_.threshold[asked]):
            reply = "yes" if x[j] <= t else "no"
            lines.append(f"Is {NAMES[j]} ≤ {t:g}? It is {x[j]:.2f}, so {reply}.")
        who = str(code[0]).capitalize() if code else "The tree"
        lines += [f"The leaf holds {class_counts(tree, leaf)}.", f"{who} says: {answer}."]
        return "\n".join(lines)

    controls = {"penguin": Points(plane, [[198, 48]])}
    tour = [
        Stop("Our penguin has a short flipper and a long bill: a Chinstrap."),
        Stop("With a shorter bill, it turns left: an Adelie.", penguin=[198, 38]),
        Stop("With a long flipper, its bill is never asked about.", penguin=[225, 38]),
    ]
    return Explorer("Trace a penguin's path", figure, draw, controls, tour, code)


def split_fault(split: Any, *arguments: Any) -> str:
    feature, _, gain = split
    if feature not in (0, 1):
        return f"the feature {feature}, but the columns are 0 and 1."
    return f"the gain {gain:.4g}, but a gain is never negative." if gain < -SLACK else ""


def explore_first_question(
    X: Floats, species: Labels, best_split: Function = splits.best_split
) -> Explorer:
    """Drag a few penguins about, and see where the best split falls."""
    code = Code(best_split, fault=split_fault)
    figure, (plane,) = new_figure()
    label_penguins(plane)

    def draw(birds: Floats) -> str:
        """A few penguins and the line of their best split. Moving one bird can turn the line from
        one feature to the other."""
        draw_classes(plane, birds, species, SPECIES, size=10)
        if (birds == birds[0]).all():
            return "The birds are all alike, so no question can divide them."
        j, t, gain = code(birds, species)
        (plane.axhline if j else plane.axvline)(t, color=INK)
        question = f"is {NAMES[int(j)]} ≤ {t:g}?"
        return f"{str(code).capitalize()} asks: {question} It gains {gain:.4f} bits."

    controls = {"birds": Points(plane, X, [f"{i}: {name}" for i, name in enumerate(species, 1)])}
    moved = np.vstack([[X[0, 0], 48], X[1:]])
    tour = [
        Stop("The best question is about the bill."),
        Stop("One Adelie gets a longer bill, and the root asks about the flipper.", birds=moved),
    ]
    return Explorer("Move a bird, and the question moves", figure, draw, controls, tour, [code])
