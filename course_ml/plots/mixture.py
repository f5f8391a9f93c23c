"""Pictures of Gaussian mixtures, and of EM at work."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from ..algorithms import Floats
from ..algorithms.gaussians import square_roots
from ..algorithms.mixture import State
from ..datasets.toy import on_circle
from .clusters import board_figure, draw_centers, planes_figure
from .marks import draw_lines
from .picture import Picture
from .style import COLOURS, GREY, marker

FAITHFUL = ("length of the eruption (min)", "wait until the next one (min)")
CIRCLE = on_circle(np.linspace(0, 2 * np.pi, 61))
PALETTE = to_rgba_array(COLOURS)[:, :3]  # rows of red, green and blue
DARKER = 0.7 * PALETTE  # so that an ellipse shows against its own points


def draw_mixture(
    ax: Axes, X: Floats, r: Floats, means: Floats, covariances: Floats, size: float = 4.5
) -> None:
    """A point blends the components' colours, and has the shape of the most responsible one."""
    blends, owners = np.clip(r @ PALETTE[: len(means)], 0, 1), r.argmax(axis=1)
    for k in np.unique(owners):
        x, y = X[owners == k].T
        ax.scatter(x, y, s=size**2, c=blends[owners == k], marker=marker(k), lw=0)
    draw_components(ax, means, covariances)


def draw_state(ax: Axes, X: Floats, state: State, size: float = 4.5) -> None:
    draw_mixture(ax, X, state.responsibilities, state.means, state.covariances, size)


def draw_components(ax: Axes, means: Floats, covariances: Floats) -> None:
    """Each mean, inside ellipses at one and at two standard deviations."""
    shapes = CIRCLE @ square_roots(covariances).mT
    draw_lines(ax, means[:, None] + shapes, colors=DARKER, lw=1.8)
    draw_lines(ax, means[:, None] + 2 * shapes, colors=DARKER, lw=1)
    draw_centers(ax, means)


def show_iteration(X: Floats, e: State, m: State) -> Picture:
    """The board example at its start, after the E-step and after the M-step."""
    figure, axes = board_figure(X, ["The start", "After the E-step", "After the M-step"], 2.9)
    axes[0].plot(*X.T, "o", color=GREY, ms=7)
    draw_components(axes[0], e.means, e.covariances)
    draw_state(axes[1], X, e, size=8)
    draw_state(axes[2], X, m, size=8)
    return Picture(
        figure,
        "Six points and two round Gaussians. The E-step colours the points, those between the "
        "means in a blend. The M-step then moves, stretches and tilts each Gaussian to fit them.",
    )


def show_collapse(X: Floats, states: Sequence[State]) -> Picture:
    """Later states of the board example."""
    titles = [
        f"Iteration {s.iteration}\nL = {s.log_likelihood:.1f}".replace("-", "−") for s in states
    ]
    figure, axes = board_figure(X, titles, height=3.1)
    for ax, state in zip(axes, states):
        draw_state(ax, X, state, size=8)
    return Picture(
        figure,
        "One Gaussian gives up all but two points and flattens into the line through them, while "
        "the log-likelihood shoots up.",
    )


def show_endings(X: Floats, states: Sequence[State]) -> Picture:
    """Where several runs of EM on Old Faithful came to rest."""
    titles = [f"L = {state.log_likelihood:.1f}".replace("-", "−") for state in states]
    figure, axes = planes_figure(X, titles, names=FAITHFUL)
    for ax, state in zip(axes, states):
        draw_state(ax, X, state, size=3.5)
    return Picture(
        figure,
        "Two runs of EM end in different mixtures. In one, the third Gaussian bridges the two "
        "clouds. In the other, which is more likely, it sits inside the cloud of short eruptions.",
    )
