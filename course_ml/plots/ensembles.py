"""Pictures of forests."""

from ..algorithms import Floats
from ..algorithms.forest import RandomForestClassifier
from ..datasets.toy import make_blobs
from .picture import Picture
from .regions import draw_regions, grid_over
from .style import draw_classes, fit_limits, label_axes, new_figure


def show_tree_and_forest() -> Picture:
    (X, y), (X_new, y_new) = (make_blobs(n, [[-1, -1], [1, 1]], 1.2, n) for n in (150, 5000))
    forest = RandomForestClassifier(max_features=None, random_state=0).fit(X, y)
    models = [forest.estimators_[1], forest.estimators_[3], forest]
    figure, axes = new_figure(3, height=3.3)
    for ax, name, model in zip(axes, ["One tree", "Another tree", "100 trees vote"], models):
        fit_limits(ax, X)
        draw_regions(ax, model.predict(grid_over(ax, 150)), [0, 1])
        draw_classes(ax, X, y, [0, 1], size=4)
        title = f"{name}\ntest accuracy {model.score(X_new, y_new):.0%}"
        label_axes(ax, "feature 1", "feature 2", title)
    return Picture(
        figure,
        "Two trees, grown on bootstrap samples of the same points, draw different thin strips to "
        "reach noisy points. The vote of 100 such trees has few strips, and is more accurate.",
    )


def show_pixel_importances(X: Floats, importances: Floats) -> Picture:
    figure, (ink, used) = new_figure(2, height=3.2)
    ink.imshow(X.mean(axis=0).reshape(8, 8), cmap="Greys")
    bar = figure.colorbar(used.imshow(importances.reshape(8, 8), cmap="Blues"), ax=used)
    label_axes(ink, "pixel column", "pixel row", "The average digit")
    label_axes(used, "pixel column", "pixel row", "Each pixel's importance")
    label_axes(bar.ax, " ", "share of the gain")
    return Picture(
        figure,
        "The average digit, beside the importance of each pixel. The forest relies on the middle "
        "columns, and hardly at all on the blank edges.",
    )
