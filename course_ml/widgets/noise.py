"""The explorer of what useless features do to nearest neighbours."""

from functools import cache

import numpy as np

from ..algorithms import Floats, Labels
from ..algorithms.neighbors import KNeighborsClassifier
from ..algorithms.tree import DecisionTreeClassifier
from ..datasets.split import train_test_split
from ..plots import style
from ..plots.marks import draw_curve
from ..plots.neighbors import draw_query, write_out_vote
from . import Explorer, Stop, ladder

COUNTS = [0, 2, 5, 10, 20, 50, 100, 200, 500]
KNN: style.Look = {"color": style.RED, "marker": "o", "ms": 5}
TREE: style.Look = {"color": style.GREY, "marker": "s", "ms": 4, "ls": "--"}
GUESS: style.Look = {"color": style.GREY, "ls": ":"}


def explore_noise(X: Floats, y: Labels) -> Explorer:
    """Add columns of noise to the penguins' four measurements, and test on half of the rows."""
    noise = np.random.default_rng(0).normal(size=(len(X), COUNTS[-1]))
    train, test, y_train, y_test = train_test_split(np.arange(len(X)), y, 0.5, random_state=0)
    query, knn = test[y_test == "Gentoo"][0], KNeighborsClassifier(5)

    @cache
    def accuracies(model: KNeighborsClassifier | DecisionTreeClassifier, spread: float) -> Floats:
        tables = (np.hstack([X, spread * noise[:, :count]]) for count in COUNTS)
        return np.array([model.fit(Z[train], y_train).score(Z[test], y_test) for Z in tables])

    figure, (plane, curve) = style.new_figure(2)
    species, places = np.unique(y).tolist(), range(len(COUNTS))
    style.draw_classes(plane, X[train], y_train, species, size=4.5)
    plane.set(xlim=(5, 12.3), ylim=(4.4, 11))
    style.class_legend(plane, species, "lower left")
    style.label_axes(plane, "bill length / 5 mm", "bill depth / 2 mm", "A Gentoo's five neighbours")
    tree = accuracies(DecisionTreeClassifier(), 1)  # a feature's spread does not affect a tree
    curve.plot(places, tree, **TREE)
    curve.axhline(np.mean(y_test == "Adelie"), **GUESS)
    curve.set_xticks(places[::2], map(str, COUNTS[::2]))
    style.add_legend(curve, {"5-NN": KNN, "tree": TREE, "always Adelie": GUESS})
    style.label_axes(curve, "noise features", "test accuracy", xlim=(-0.4, 8.4), ylim=(0, 1.05))

    def draw(count: int, spread: float) -> str:
        """With more noise features, a penguin's neighbours come from other species too, and the
        accuracy of k-NN falls towards guessing. A decision tree's stays high."""
        Z, place = np.hstack([X, spread * noise[:, :count]]), COUNTS.index(count)
        rows = train[knn.fit(Z[train], y_train).kneighbors(Z[[query]])[1][0]]
        draw_query(plane, X[query, :2], X[rows, :2])
        accuracy = draw_curve(curve, places, accuracies(knn, spread), at=place, **KNN)
        return (
            f"This Gentoo: {write_out_vote(y[rows])}\nAll {len(test)} test penguins: "
            f"5-NN gets {accuracy:.0%} right, and the tree {tree[place]:.0%}."
        )

    controls = {
        "count": ladder("Noise features", COUNTS, 0),
        "spread": ladder("Spread of the noise", [0.1, 0.3, 1, 3], 1),
    }
    tour = [
        Stop("No noise: 5-NN gets 99% right.", count=0),
        Stop("50 noise features: 82%. Other species are among the neighbours.", count=50),
        Stop("500 noise features: 54%. The tree still gets 94%.", count=500),
    ]
    return Explorer("Features of pure noise", figure, draw, controls, tour)
