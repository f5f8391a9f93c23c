"""The diagram of a tree says what the tree does, and can be read."""

from itertools import combinations

import numpy as np
import pytest

import course_ml as ml
from course_ml.plots.partition import inside, leaves_on, nested
from course_ml.plots.style import new_figure
from course_ml.plots.trees import show_tree


def words(picture):
    """Each text, from the top level down and from left to right."""
    texts = sorted(
        picture.figure.axes[0].texts, key=lambda t: (-t.get_position()[1], t.get_position())
    )
    return [text.get_text().strip() for text in texts]


def test_a_regression_tree_shows_its_thresholds_and_means():
    tree = ml.DecisionTreeRegressor(max_depth=1).fit([[0], [1], [2]], [1, 2, 7])
    assert words(show_tree(tree, ["age"])) == [
        "age\n≤ 1.5?",
        "yes",
        "no",
        "1.5\n2 rows",
        "7\n1 row",
    ]


def test_yes_goes_left_for_a_category_too():
    tree = ml.DecisionTreeClassifier().fit([[0], [1], [1]], ["Gentoo", "Adelie", "Adelie"])
    expected = ["island\n= Dream?", "yes", "no", "Adelie\n2 rows", "Gentoo\n1 row"]
    assert words(show_tree(tree, ["island=Dream"])) == expected


def test_a_tree_can_be_one_leaf():
    assert words(show_tree(ml.DecisionTreeRegressor().fit([[0], [1]], [3, 3]))) == ["3\n2 rows"]


@pytest.mark.parametrize(("depth", "shown"), [(1, 3), (3, 3), (9, 3), (9, 1), (9, 4)])
def test_a_deep_tree_is_cut_and_long_names_do_not_collide(depth, shown):
    digits = ml.load_digits()
    names = [rf"price in $\nothing$ of a long-winded {name}" for name in digits.feature_names]
    tree = ml.DecisionTreeClassifier(depth).fit(
        digits.X, np.char.add("a long class ", digits.y.astype(str))
    )
    picture = show_tree(tree, names, max_depth=shown)
    picture.figure.canvas.draw()
    (ax,) = picture.figure.axes
    assert ("cut off" in ax.get_title()) == (depth > shown)
    assert len(ax.texts) == np.sum(tree.tree_.depth <= shown) + 2
    dashed = [text for text in ax.texts if text.get_bbox_patch().get_linestyle() == "--"]
    assert len(dashed) == np.sum(tree.tree_.depth == shown + 1) / 2
    boxes = [text.get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_bad_arguments_are_named():
    tree = ml.DecisionTreeClassifier()
    with pytest.raises(ValueError, match="not fitted"):
        show_tree(tree)
    tree.fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="2 feature names for 1 columns"):
        show_tree(tree, ["a", "b"])
    with pytest.raises(ValueError, match="4 levels at most"):
        show_tree(tree, max_depth=5)
    with pytest.raises(ValueError, match="max_depth must be a whole number"):
        show_tree(tree, max_depth=-1)


@pytest.mark.parametrize("Tree", [ml.DecisionTreeClassifier, ml.DecisionTreeRegressor])
def test_at_every_stage_of_growth_each_row_is_in_the_box_of_one_node_on_its_path(Tree):
    rng = np.random.default_rng(1)
    X, y = rng.integers(5, size=(40, 2)).astype(float), rng.integers(3, size=40)
    tree, (_, (ax,)) = Tree().fit(X, y), new_figure()
    ax.set(xlim=(-1, 5), ylim=(-1, 5))
    for splits in range(tree.get_n_leaves()):
        boxes, labels = zip(*leaves_on(ax, nested(tree, splits)))
        masks = np.array([inside(box, X) for box in boxes])
        assert len(boxes) == splits + 1 and (masks.sum(axis=0) == 1).all()
        reached = [max(node for node in tree.path(x) if node <= 2 * splits) for x in X]
        assert masks.sum(axis=1)[masks.argmax(axis=0)].tolist() == list(tree.tree_.count[reached])
        predicted = np.array(labels)[masks.argmax(axis=0)]
        assert predicted.tolist() == tree.node_predictions()[reached].tolist()
    assert predicted.tolist() == tree.predict(X).tolist()
