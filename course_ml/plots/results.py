"""Pictures of any table's target, and of predictions of it. A user's words are never TeX."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes

from ..algorithms import Labels
from .picture import Picture
from .style import BLUE, GREY, PALE, Look, label_axes, new_figure
from .trees import figures, shorten

MOST_GROUPS = 10
WORDS: Look = {"fontsize": 9, "parse_math": False}


def summary(y: Labels, numeric: bool) -> str:
    """A target in a few words.

    >>> summary(np.array(["a", "b", "a", "a"]), False), summary(np.array([1, 2, 6]), True)
    ('75% a, 25% b', 'mean 3, from 1 to 6')
    """
    if numeric:
        return f"mean {figures(y.mean())}, from {figures(y.min())} to {figures(y.max())}"
    counts = Counter(y.tolist()).most_common()
    shares = [f"{count / len(y):.0%} {label}" for label, count in counts[:3]]
    return ", ".join([*shares, "..."] if len(counts) > 3 else shares)


def with_margin(value: float, margin: float) -> str:
    """A value and its margin, with no more decimals than two digits of the margin need.

    >>> with_margin(0.45238, 0.13295), with_margin(123456.7, 12345.6), with_margin(1, 0)
    ('0.45 ± 0.13', '123,457 ± 12,346', '1.0 ± 0.0')
    """
    decimals = max(0, 1 - int(np.floor(np.log10(margin or 1))))
    return f"{value:,.{decimals}f} ± {margin:,.{decimals}f}"


def few_groups(y: Labels, numeric: bool, *others: Labels) -> tuple[list[str], list[Labels]]:
    """Few enough groups to draw, and the group of each value of y and of the other arrays.

    A quantity is cut at its quartiles. Of many classes, the rarest are put together.
    """
    if numeric:
        cuts = np.unique(np.quantile(y, [0.25, 0.5, 0.75]))
        names = [*(f"≤ {figures(cut)}" for cut in cuts), f"> {figures(cuts[-1])}"]
        return names, [np.array(names)[np.searchsorted(cuts, values)] for values in (y, *others)]
    common = [label for label, _ in Counter(np.concatenate([y, *others]).tolist()).most_common()]
    kept = sorted(common if len(common) <= MOST_GROUPS else common[: MOST_GROUPS - 1])
    group = dict.fromkeys(common, "(the rest)") | {label: str(label) for label in kept}
    names = [group[label] for label in kept]
    if len(kept) < len(common):
        names.append("(the rest)")
    return names, [np.array([group[label] for label in v.tolist()]) for v in (y, *others)]


def show_target(y: Labels, numeric: bool, name: str) -> Picture:
    """A histogram of a quantity, or a bar for each class."""
    figure, (ax,) = new_figure(height=2.8)
    if numeric:
        ax.hist(y, bins=20, color=BLUE, ec="w")
        label_axes(ax, shorten(name, 60), "rows")
    else:
        names, (groups,) = few_groups(y, numeric)
        ax.barh(range(len(names)), [np.sum(groups == group) for group in names], color=BLUE)
        ax.set_yticks(range(len(names)), [shorten(n, 24) for n in names], parse_math=False)
        ax.invert_yaxis()
        label_axes(ax, "rows", shorten(name, 30))
    return Picture(figure, f"How the target, {name}, is spread: {summary(y, numeric)}.")


def draw_predictions(ax: Axes, y: Labels, predicted: Labels, numeric: bool) -> None:
    """A dot for each row, on axes from 0 to 1. It is on the diagonal if it is right."""
    if numeric:
        dots = np.array([predicted, y], dtype=float)
        names = [figures(value) for value in np.linspace(dots.min(), dots.max(), 3)]
        places = np.array([0.05, 0.5, 0.95])
        dots = np.interp(dots, [dots.min(), dots.max()], [0.05, 0.95])
        ax.plot([0, 1], [0, 1], ":", color=GREY, lw=1)
    else:
        names, groups = few_groups(y, numeric, predicted)
        places = (np.arange(len(names)) + 0.5) / len(names)
        dots = places[[[names.index(group) for group in column] for column in groups[::-1]]]
        dots += np.random.default_rng(0).uniform(-0.3, 0.3, dots.shape) / len(names)
        ax.bar(places, 1 / len(names), 1 / len(names), places - places[0], color=PALE)
    ax.plot(*dots, "o", color=BLUE, ms=4, mew=0, alpha=0.6)
    for place, name in zip(places, names):  # as text, since real ticks are part of the background
        ax.text(place, -0.02, shorten(name, 42 // len(names)), ha="center", va="top", **WORDS)
        ax.text(-0.02, place, shorten(name, 11), ha="right", va="center", **WORDS)
