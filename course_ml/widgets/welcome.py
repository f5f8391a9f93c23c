"""The explorer of the welcome lesson."""

import numpy as np

from ..algorithms import Floats
from ..algorithms.distances import minkowski
from ..datasets.bundled import load_penguins
from ..plots.neighbors import bills_figure, draw_query
from . import Code, Explorer, Function, Points, Stop


def distances_to(X: Floats, q: Floats) -> Floats | float:
    return minkowski(X, q)


def explore_nearest_penguin(distances: Function = distances_to) -> Explorer:
    """Drag a new penguin around, and see which known one it is most like."""
    code = Code(distances, between=(0, np.inf))
    penguins = load_penguins(["bill_length_mm", "bill_depth_mm"])
    X, y = penguins.X[::6], np.asarray(penguins.y)[::6]
    figure, ax = bills_figure(X, y)

    def draw(new: Floats) -> str:
        """Penguins by bill length and depth. The three species form three groups, and a line joins
        a new penguin to the nearest known one."""
        found = np.reshape(code(X, new[0]), len(X))
        j = int(np.argmin(found))
        draw_query(ax, new[0], X[[j]])
        return f"The nearest known penguin is {found[j]:.1f} mm away. Its species: {y[j]}."

    controls = {"new": Points(ax, [[43.0, 21.5]])}
    tour = [
        Stop("Deep inside a group, the guess is safe: an Adelie.", new=[40.0, 20.4]),
        Stop("Between two groups, one penguin decides: a Chinstrap.", new=[44.6, 17.6]),
        Stop("Far from every group, there is still a guess.", new=[35.0, 13.0]),
    ]
    return Explorer("Drag the star", figure, draw, controls, tour, [code])
