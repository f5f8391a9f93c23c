"""Pictures of k-means at work."""

from collections.abc import Mapping

from ..algorithms.kmeans import State
from .clusters import board_figure, draw_clusters
from .marks import draw_lines
from .picture import Picture
from .style import GREY


def show_half_steps(states: Mapping[str, State]) -> Picture:
    """States of the board example, by title, with a line from each point to its centre."""
    X = next(iter(states.values())).X
    titles = [f"{title}: SSE {state.sse:g}" for title, state in states.items()]
    figure, axes = board_figure(X, titles, height=2.2 if len(states) > 1 else 3.4)
    for ax, state in zip(axes, states.values()):
        draw_lines(ax, zip(X, state.centers[state.labels]), color=GREY, lw=1, zorder=1)
        draw_clusters(ax, X, state.labels, state.centers, size=7)
    return Picture(
        figure,
        "Six points, each joined to its centre. The centres move to the means, point C changes "
        "cluster, and the lines get shorter.",
    )
