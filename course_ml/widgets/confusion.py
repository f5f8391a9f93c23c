"""The explorer of a student's confusion matrix."""

from collections.abc import Mapping

import numpy as np

from ..algorithms import Labels
from ..plots.results import few_groups
from ..plots.style import label_axes, new_figure
from ..plots.trees import WORDS, shorten
from . import Code, Explorer, Function, Stop, choice, switch


def explore_confusion(
    confusion_matrix: Function, y: Labels, predictions: Mapping[str, Labels], numeric: bool = False
) -> Explorer:
    """Pick a model, and see what it confuses. `predictions` holds each model's guesses at y."""
    code, models = Code(confusion_matrix, between=(0, len(y))), list(predictions)
    names, (true, *guesses) = few_groups(y, numeric, *predictions.values())
    k = len(names)
    figure, (ax,) = new_figure()
    ax.set_xticks(np.arange(k) + 0.5, [shorten(n, 50 // k) for n in names], parse_math=False)
    ax.set_yticks(np.arange(k) + 0.5, [shorten(n, 18) for n in names], parse_math=False)
    label_axes(ax, "predicted", "true", xlim=(0, k), ylim=(k, 0))

    def draw(model: str, shares: bool) -> str:
        """A confusion matrix, with a row for each true class and a column for each predicted one.
        Right answers lie on the diagonal."""
        counts = np.array(code(true, guesses[models.index(model)], names), dtype=float)
        if counts.shape != (k, k):
            raise ValueError(f"{k} classes need the shape {(k, k)}, not {counts.shape}.")
        matrix = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) if shares else counts
        ax.pcolormesh(matrix, cmap="Blues", vmin=0, vmax=1.8 * (matrix.max() or 1))
        for i, j in np.argwhere(matrix):
            ax.text(j + 0.5, i + 0.5, format(matrix[i, j], ".0%" if shares else "g"), **WORDS)
        return f"{model}: {counts.trace():g} of {counts.sum():g} examples are on the diagonal."

    controls = {"model": choice("Model", models), "shares": switch("As shares of each row")}
    tour = [
        Stop(f"The {models[0]}: each row is a true class, and each column a guess."),
        Stop(f"The {models[-1]}: its right answers lie on the diagonal.", model=models[-1]),
        Stop("As shares, the diagonal is each class's recall.", model=models[-1], shares=True),
    ]
    return Explorer("What is mistaken for what?", figure, draw, controls, tour, [code])
