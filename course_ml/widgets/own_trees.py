"""The explorers that set a student's whole tree beside the library's."""

from functools import cache
from typing import Any

import numpy as np

from ..algorithms import Floats, Labels
from ..algorithms.tree import DecisionTree, DecisionTreeClassifier, DecisionTreeRegressor
from ..plots.partition import draw_partition, inside, label_penguins, leaves_on, nested
from ..plots.steps import draw_steps, households, label_households
from ..plots.style import new_figure
from . import Code, Explorer, Function, Stop, slider
from .trees import penguins


def explore_your_tree(grow_tree: Function) -> Explorer:
    """Grow a student's tree and the library's on the penguins, to the same depth."""
    return side_by_side(grow_tree, DecisionTreeClassifier, *penguins(), deepest=9)


def explore_your_steps(grow_regression_tree: Function) -> Explorer:
    """Grow a student's regression tree and the library's on Engel's households."""
    return side_by_side(grow_regression_tree, DecisionTreeRegressor, *households(), deepest=5)


def side_by_side(
    grow: Function, Tree: type[DecisionTree], X: Floats, y: Labels, deepest: int
) -> Explorer:
    code, regression = Code(grow), Tree is DecisionTreeRegressor
    figure, panels = new_figure(2)
    names = [f"Your {code.name}", "The library's tree"]
    for ax, name in zip(panels, names):
        (label_households if regression else label_penguins)(ax, name)

    @cache
    def trees(depth: int) -> list[Any]:
        return [code(X, y, depth), nested(Tree(depth).fit(X, y))]

    def draw(depth: int) -> str:
        """The same examples twice, with what your tree predicts and with what the library's tree
        predicts. The two pictures match."""
        lines = []
        for ax, name, tree in zip(panels, names, trees(depth)):
            leaves, predicted = leaves_on(ax, tree), np.empty_like(y)
            for box, label in leaves:
                predicted[inside(box, X)] = label
            if regression:
                draw_steps(ax, tree, X, y)
                score = f"training MSE {np.mean((y - predicted) ** 2):,.1f}"
            else:
                draw_partition(ax, tree, X, y)
                score = f"penguins wrong {np.sum(predicted != y)} of {len(y)}"
            lines.append(f"{name}: leaves {len(leaves)}, {score}")
        return "\n".join(lines)

    controls = {"depth": slider("max_depth", 0, deepest, 2)}
    tour = [
        Stop("One question makes two leaves.", depth=1),
        Stop("Two levels follow most of the pattern."),
        Stop("A deep tree gives single examples a leaf of their own.", depth=deepest),
    ]
    return Explorer("Your tree, beside the library's", figure, draw, controls, tour, [code])
