"""What a classifier predicts everywhere in the plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from ..algorithms import Floats, Labels
from .style import colour


def grid_over(ax: Axes, side: int = 80) -> Floats:
    """The centres of side × side cells that cover the axes, as rows of (x, y)."""
    centres = (np.arange(side) + 0.5) / side
    xs, ys = (low + centres * (high - low) for low, high in (ax.get_xlim(), ax.get_ylim()))
    return np.column_stack([np.tile(xs, side), np.repeat(ys, side)])


def draw_regions(ax: Axes, predicted: Labels, classes: Sequence[Any]) -> None:
    """Tint each cell of `grid_over(ax)` by its predicted class. Draw the points after this."""
    side = round(len(predicted) ** 0.5)
    pixels = np.zeros((len(predicted), 4), dtype=np.uint8)
    for i, name in enumerate(classes):
        pixels[predicted == name] = np.array([*to_rgb(colour(i)), 0.22]) * 255
    draw_pixels(ax, pixels.reshape(side, side, 4))


def draw_pixels(ax: Axes, pixels: np.ndarray, extent: Any = None) -> None:
    """An image from the bottom row up, over the whole axes by default."""
    extent = extent or (*ax.get_xlim(), *ax.get_ylim())
    ax.imshow(pixels, origin="lower", interpolation="none", extent=extent, aspect=ax.get_aspect())
