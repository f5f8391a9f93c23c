"""The explorers of a k-NN vote, and of what "nearest" means."""

from functools import cache
from typing import Any

import numpy as np

from ..algorithms import Floats, Labels, distances
from ..algorithms.neighbors import KNeighborsClassifier
from ..datasets.bundled import load_penguins
from ..datasets.split import train_test_split
from ..datasets.toy import on_circle
from ..plots.marks import draw_star
from ..plots.neighbors import bills_figure, draw_circle, draw_query, write_out_vote
from ..plots.regions import draw_regions, grid_over
from ..plots.style import INK, class_legend, colour, draw_classes, label_axes, new_figure
from . import Code, Explorer, Function, Points, Stop, ladder, slider
from .code import brief


def classifier(X: Floats, y: Labels, query: Floats, k: int) -> Any:
    return KNeighborsClassifier(k).fit(X, y).predict([query])[0]


def unknown_label(answer: Any, X: Floats, y: Labels, *_: Any) -> str:
    return "" if str(answer) in y else f"{brief(answer)}, which is not one of the labels in y."


def explore_query(predict: Function = classifier) -> Explorer:
    """Drag a new penguin among the known ones, and see its neighbours vote."""
    code = Code(predict, fault=unknown_label)
    penguins = load_penguins(["bill_length_mm", "bill_depth_mm"])
    X, y = penguins.X, np.asarray(penguins.y)
    model = KNeighborsClassifier().fit(X, y)
    figure, ax = bills_figure(X, y)

    def draw(query: Floats, k: int) -> str:
        """A new penguin with a circle around its k nearest neighbours, who vote. The circle grows
        where penguins are scarce."""
        (lengths,), (rows,) = model.kneighbors(query, k)
        draw_circle(ax, query[0], lengths[-1], ls="--")
        draw_query(ax, query[0], X[rows])
        return (
            f"Within {lengths[-1]:.2f} mm: {write_out_vote(y[rows])}\n"
            f"{str(code).capitalize()} says {code(X, y, query[0], k)}."
        )

    controls = {"query": Points(ax, [43.5, 17.5]), "k": slider("Neighbours k", 1, 25, 3)}
    tour = [
        Stop("k = 1: the nearest penguin is a Chinstrap.", k=1),
        Stop("k = 3: now 2 Adelies win the vote. Near a border, k matters.", k=3),
        Stop("Deep inside a group, all 7 neighbours agree.", k=7, query=[38.6, 20]),
        Stop("Far from the data, all 5 agree too, but none is near.", k=5, query=[33, 22.3]),
    ]
    return Explorer("Ask the neighbours", figure, draw, controls, tour, [code])


def explore_unit_ball(minkowski: Function = distances.minkowski) -> Explorer:
    """All the points at distance 1 from the origin, and two points that compete to be nearer."""
    code, origin = Code(minkowski, between=(0, np.inf)), np.zeros(2)
    directions = on_circle(np.linspace(0, 2 * np.pi, 97))
    figure, (ax,) = new_figure()
    label_axes(ax, "gap in feature 1", "gap in feature 2")
    ax.set(xlim=(-2, 2), ylim=(-1.25, 1.25), aspect="equal")
    draw_star(ax, origin)
    class_legend(ax, "AB")

    @cache
    def ball(p: float) -> Floats:
        return np.array([u / np.float64(code(u, origin, p)) for u in directions])

    def draw(p: float, points: Floats) -> str:
        """The points at distance 1 from the query form a diamond at p = 1, a circle at p = 2 and a
        square at infinity. Which of two points is nearer depends on p."""
        ax.fill(*ball(p).T, fc=(0, 0, 0, 0.07), ec=INK)
        for i, (x, y) in enumerate(points):
            ax.plot([0, x], [0, y], color=colour(i), lw=1)
        draw_classes(ax, points, np.arange(2), range(2), size=10)
        a, b = (float(code(point, origin, p)) for point in points)
        nearer = "A" if a < b else "B"
        if np.isclose(a, b):
            nearer = "Neither"
        return f"A is at distance {a:.3f} and B at {b:.3f}. {nearer} is nearer."

    powers = [(f"{p:g}", p) for p in [1, 1.25, 1.5, 2, 3, 5, 10]] + [("∞", np.inf)]
    controls = {
        "p": ladder("Power p", powers, 2),
        "points": Points(ax, [[0.9, 0], [0.6, 0.6]], "AB"),
    }
    tour = [
        Stop("p = 1, Manhattan: the ball is a diamond, and A is nearer.", p=1),
        Stop("p = 2, Euclidean: the ball is a circle, and B is nearer.", p=2),
        Stop("p = ∞: the ball is a square. Only the largest gap counts.", p=np.inf),
    ]
    return Explorer("The unit ball", figure, draw, controls, tour, [code])


def explore_units() -> Explorer:
    """Weigh the same penguins in other units, and see the predictions change."""
    penguins = load_penguins(["bill_length_mm", "body_mass_g"])
    X, X_test, y, y_test = train_test_split(penguins.X, np.asarray(penguins.y), 0.3, random_state=0)
    species = np.unique(y).tolist()
    figure, (ax,) = new_figure()
    label_axes(ax, "bill length (mm)", "body mass (g)", xlim=(31, 61), ylim=(2500, 6600))
    draw_classes(ax, X, y, species, size=4.5)
    class_legend(ax, species, "above")

    def draw(grams: int) -> str:
        """The species that 5-NN predicts everywhere. With mass in grams the regions are horizontal
        stripes, and in tonnes vertical ones: the larger numbers decide."""
        unit = np.array([1, grams])
        model = KNeighborsClassifier(5).fit(X / unit, y)
        draw_regions(ax, model.predict(grid_over(ax) / unit), species)
        return (
            f"A gap of {grams:,} g counts as much as a gap of 1 mm.\n"
            f"5-NN gets {model.score(X_test / unit, y_test):.0%} of the test penguins right."
        )

    units = [("1 g", 1), ("10 g", 10), ("100 g", 100), ("1 kg", 1000), ("1 tonne", 10**6)]
    controls = {"grams": ladder("Unit of mass", units, 1)}
    tour = [
        Stop("Mass in grams: only the mass counts. 79% right.", grams=1),
        Stop("Mass in tonnes: only the bill counts. 83% right.", grams=10**6),
        Stop("Mass in units of 100 g: both features count. 93% right.", grams=100),
    ]
    return Explorer("Same penguins, other units", figure, draw, controls, tour)
