"""Solutions, cases and known mistakes for the lesson on support vector machines."""

import numpy as np

import course_ml as ml
from course_ml.algorithms import kernels
from course_ml.exercises.records import ByHand, Exercise, Written
from course_ml.exercises.sampling_views import folded


def line(w, b, X, signs):
    """A case of a line and its examples, with a + or a - for each label."""
    return np.array(w), b, np.array(X), np.array([1 if sign == "+" else -1 for sign in signs])


def pair(A, B, gamma):
    return np.array(A), np.array(B), gamma


PUBLIC_LINES = [
    line([3, 4], 0, [[2, 1]], "+"),
    line([1.0, 1.0], -5, [[1, 1], [2, 2.5], [4, 4], [3, 2.75]], "--++"),
    line([2, -1], 1, [[0, 4], [1, 1], [3, 2], [2, 1]], "-+-+"),
    line([0.5], -1.5, [[0], [2], [3.5], [9]], "--++"),
    line([0.1, -0.2, 0.2], 0.5, [[1, 0, 1], [0, 5, 1], [4, 1, 3]], "+-+"),
]
HIDDEN_LINES = [
    line([1, 2], -6, [[1, 1], [0, 2.7], [4, 3], [5, 1]], "--++"),
    line([-0.3, 0.4], 0.2, [[4, 1], [1, 2], [6, 0], [0, 5]], "-+-+"),
    line([1, -3], 2, [[1, 2], [4, 1], [2, 3], [0, 0]], "-++-"),
    line([-0.4], 1, [[1], [1.3], [4.5], [7]], "++--"),
    line([0.2, 0.1, -0.3, 0.5], -1, [[1, 2, 3, 1], [5, 1, 0, 1], [2, 2, 1, 4]], "-++"),
    line([1.5, 0.5], -2, [[1, 0.6], [2, 1], [0, 1], [1, 2.4]], "-+-+"),
]


# margin_width


def margin_width(w, b, X, y):
    nearest = np.min(y * (X @ w + b)) / np.sqrt(w @ w)
    return 2 * max(0, nearest)


def width_with_loops(w, b, X, y):
    distances = []
    for x, label in zip(X, y):
        score = sum(weight * value for weight, value in zip(w, x)) + b
        if (score > 0) != (label > 0):
            return 0
        distances.append(abs(score) / sum(weight**2 for weight in w) ** 0.5)
    return 2 * min(distances)


def half_the_street(w, b, X, y):
    """This is the margin, which is half the width. The street lies on both sides of the line."""
    return max(0, np.min(y * (X @ w + b))) / np.sqrt(w @ w)


def score_for_distance(w, b, X, y):
    """A score is not yet a distance: it grows with w. Divide it by the length of w."""
    return 2 * max(0, np.min(y * (X @ w + b)))


def squared_length(w, b, X, y):
    """This divides by w · w, the squared length. Take its square root."""
    return 2 * max(0, np.min(y * (X @ w + b))) / (w @ w)


def assumes_the_scale(w, b, X, y):
    """2 / ‖w‖ is right only if the nearest score is ±1. For other lines, look at the examples."""
    return 2 / np.sqrt(w @ w) if np.all(y * (X @ w + b) > 0) else 0


def ignores_labels(w, b, X, y):
    """An example is on the wrong side here, so the width is 0. Look at the sign of y f(x)."""
    return 2 * np.min(np.abs(X @ w + b)) / np.sqrt(w @ w)


def negative_width(w, b, X, y):
    """A width cannot be negative. If an example is on the wrong side, return 0."""
    return 2 * np.min(y * (X @ w + b)) / np.sqrt(w @ w)


def width_without_b(w, b, X, y):
    """This leaves b out of the score, so the line always passes through the origin."""
    return 2 * max(0, np.min(y * (X @ w))) / np.sqrt(w @ w)


# svm_cost_by_hand


def svm_cost_by_hand():
    return (2**2 + 1**2) / 2 + 3 * (0 + 0.6 + 0 + 1.5)


def fines_only():
    """This is C times the fines. The cost also has a term for the length of w."""
    return 3 * 2.1


def bare_fines():
    """This is the sum of the fines. The cost multiplies it by C, and adds a term for w."""
    return 2.1


def b_as_a_weight():
    """This counts b in the length of w. Only the weights belong there."""
    return 3 + 3 * 2.1


def no_price():
    """The fines are right, but their sum must be multiplied by C."""
    return 2.5 + 2.1


def no_half():
    """The first term is half of the squared length of w."""
    return 5 + 3 * 2.1


def length_not_squared():
    """The first term uses the squared length of w, so there is no square root to take."""
    return 5**0.5 / 2 + 3 * 2.1


def wrong_side_only():
    """One example is on its own side, but inside the street. It pays a fine too."""
    return 2.5 + 3 * 1.5


def refunds():
    """An example that is clear of the street pays 0. It does not earn a negative fine."""
    return 2.5 + 3 * (-1 + 0.6 + 0 + 1.5)


# hinge_loss


def hinge_loss(w, b, X, y):
    return np.sum(np.maximum(0, 1 - y * (X @ w + b)))


def hinge_with_loops(w, b, X, y):
    total = 0
    for x, label in zip(X, y):
        agreement = label * (sum(weight * value for weight, value in zip(w, x)) + b)
        if agreement < 1:
            total += 1 - agreement
    return total


def mean_hinge(w, b, X, y):
    """This is the mean of the losses. The cost uses their sum."""
    return np.mean(np.maximum(0, 1 - y * (X @ w + b)))


def negative_fines(w, b, X, y):
    """Examples that are clear of the street have a negative loss here. Raise each of those to 0."""
    return np.sum(1 - y * (X @ w + b))


def clips_the_total(w, b, X, y):
    """This takes the maximum with 0 after adding up. Take it for each example, and then add."""
    return max(0, np.sum(1 - y * (X @ w + b)))


def no_margin(w, b, X, y):
    """This measures from the boundary. The fine starts at the kerb, where y f(x) is 1."""
    return np.sum(np.maximum(0, -y * (X @ w + b)))


def hinge_without_labels(w, b, X, y):
    """The labels are not used, so class -1 is fined for being right. Multiply each score by y."""
    return np.sum(np.maximum(0, 1 - (X @ w + b)))


def b_outside(w, b, X, y):
    """The label must multiply the whole score, b included. Check your brackets."""
    return np.sum(np.maximum(0, 1 - y * (X @ w) + b))


def b_not_multiplied(w, b, X, y):
    """The label multiplies w · x here, but not b. Put the whole score in brackets."""
    return np.sum(np.maximum(0, 1 - (y * (X @ w) + b)))


def hinge_of_distances(w, b, X, y):
    """This divides by the length of w. The hinge loss uses the score, and not the distance."""
    return np.sum(np.maximum(0, 1 - y * (X @ w + b) / np.sqrt(w @ w)))


def whole_cost(w, b, X, y):
    """This adds the cost's term for the length of w. Return only the sum of the fines."""
    return w @ w / 2 + np.sum(np.maximum(0, 1 - y * (X @ w + b)))


# rbf_kernel


def rbf_kernel(A, B, gamma):
    differences = A[:, None, :] - B[None, :, :]
    return np.exp(-gamma * np.sum(differences**2, axis=2))


def rbf_with_loops(A, B, gamma):
    import math

    return [[math.exp(-gamma * math.dist(a, b) ** 2) for b in B] for a in A]


def distance_not_squared(A, B, gamma):
    """This uses the distance. The kernel needs the squared distance, so take no square root."""
    return np.exp(-gamma * np.sqrt(np.sum((A[:, None] - B) ** 2, axis=2)))


def grows_with_distance(A, B, gamma):
    """These values grow with distance, and a likeness must fade. The minus sign is missing."""
    return np.exp(gamma * np.sum((A[:, None] - B) ** 2, axis=2))


def squares_the_sum(A, B, gamma):
    """This adds the differences and then squares, so they can cancel. Square each one first."""
    return np.exp(-gamma * np.sum(A[:, None] - B, axis=2) ** 2)


def divides_by_gamma(A, B, gamma):
    """This divides by gamma. Multiply: a larger gamma makes the likeness fade faster."""
    return np.exp(-np.sum((A[:, None] - B) ** 2, axis=2) / gamma)


def transposed(A, B, gamma):
    """Rows and columns are swapped. The result has a row for each row of A."""
    return np.exp(-gamma * np.sum((B[:, None] - A) ** 2, axis=2))


def wrong_axis(A, B, gamma):
    """The sum runs over the wrong axis. Add over the features, which are the last of the three."""
    return np.exp(-gamma * np.sum((A[:, None] - B) ** 2, axis=1))


# k_fold_split


def k_fold_split(N, folds):
    rows = np.arange(N)
    return [(rows[rows % folds != i], rows[rows % folds == i]) for i in range(folds)]


def folds_with_loops(N, folds):
    import random

    rows, pairs = random.sample(range(N), N), []
    for i in range(folds):
        start, stop = i * N // folds, (i + 1) * N // folds
        pairs.append((rows[:start] + rows[stop:], rows[start:stop]))
    return pairs


def leftovers_dropped(N, folds):
    """Folds of N // folds rows leave some rows never held out. Give some folds one row more."""
    fold = np.arange(N) // (N // folds)
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(folds)]


def leftovers_in_last(N, folds):
    """All the leftover rows are in one fold. Spread them, so that sizes differ by at most 1."""
    fold = np.minimum(np.arange(N) // (N // folds), folds - 1)
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(folds)]


def sizes_rounded_up(N, folds):
    """Rounding every size up leaves too few rows for the last fold. Only some folds are larger."""
    fold = np.arange(N) // -(-N // folds)
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(folds)]


def pair_swapped(N, folds):
    """Each pair is the wrong way round. The rows to train on come first."""
    fold = np.arange(N) % folds
    return [(np.flatnonzero(fold == i), np.flatnonzero(fold != i)) for i in range(folds)]


def wrong_training_rows(N, folds):
    """The folds are right, but `train` must hold every row outside its fold, and none inside."""
    return [(np.arange(N), np.arange(i, N, folds)) for i in range(folds)]


def masks_for_rows(N, folds):
    """These are masks, and the exercise asks for row numbers. `np.flatnonzero(mask)` gives them."""
    fold = np.arange(N) % folds
    return [(fold != i, fold == i) for i in range(folds)]


def rows_in_a_tuple(N, folds):
    """Each array of rows is wrapped in a tuple, as `np.where` returns it. Take its item `[0]`."""
    fold = np.arange(N) % folds
    return [(np.where(fold != i), np.where(fold == i)) for i in range(folds)]


EXERCISES = [
    Exercise(
        solution=margin_width,
        points=3,
        hints=[
            "Follow the worked example: scores first, then y times each score, then distances.",
            "The smallest value of y f(x) tells you both things: whether any example is on the "
            "wrong side, and which is nearest.",
            "If that smallest value is negative, return 0. Otherwise divide it by the length of "
            "w, which needs `np.sqrt`, and remember that the street has two sides.",
        ],
        public=PUBLIC_LINES,
        hidden=HIDDEN_LINES,
        mistakes=[
            half_the_street,
            score_for_distance,
            squared_length,
            assumes_the_scale,
            ignores_labels,
            negative_width,
            width_without_b,
        ],
        another_way=width_with_loops,
    ),
    ByHand(
        solution=svm_cost_by_hand,
        points=2,
        decimals=1,
        hints=[
            "Make a table with a line for each example: f(x), then y f(x), then the fine.",
            "An example pays only if its y f(x) is below 1. Two of the four do.",
            "Add the fines and multiply by C. Then add half the sum of the squared weights. "
            "The number b is not one of the weights.",
        ],
        mistakes=[
            fines_only,
            bare_fines,
            b_as_a_weight,
            no_price,
            no_half,
            length_not_squared,
            wrong_side_only,
            refunds,
        ],
    ),
    Exercise(
        solution=hinge_loss,
        points=2,
        hints=[
            "Start with an array of all the scores, as in `margin_width`.",
            "Go from scores to y f(x), then to how far each falls short of 1, and then add.",
            "Raise the negative shortfalls to 0 before you add. That takes `np.maximum`, which "
            "works number by number, and not `np.max`.",
        ],
        public=PUBLIC_LINES,
        hidden=HIDDEN_LINES,
        mistakes=[
            mean_hinge,
            negative_fines,
            clips_the_total,
            no_margin,
            hinge_without_labels,
            b_outside,
            b_not_multiplied,
            hinge_of_distances,
            whole_cost,
        ],
        another_way=hinge_with_loops,
    ),
    Exercise(
        solution=rbf_kernel,
        points=2,
        hints=[
            "First make the table of squared distances, with a row for each row of A.",
            "Square the differences of every pair, and add them over the features.",
            "In an array of shape (n, m, d), the features are axis 2. `np.exp` then works on "
            "the whole table at once.",
        ],
        public=[
            pair([[0, 0]], [[1, 2]], 0.1),
            pair([[0, 0], [1, 1]], [[0, 0], [2, 0], [1, 3]], 0.5),
            pair([[1.5], [-1.0], [0.0]], [[0.5], [2.0]], 0.8),
            pair([[1, 0, 2], [0, 1, 1]], [[1, 1, 1], [2, 0, 2]], 2),
        ],
        hidden=[
            pair([[1, 2], [3, 1], [0, 0]], [[2, 2], [1, 0]], 0.3),
            pair([[0.5, -1.0]], [[0.5, -1.0], [1.0, 1.0], [-1.0, 0.0]], 1.5),
            pair([[1, 2, 0, 1], [2, 2, 1, 0]], [[0, 1, 0, 3], [2, 1, 1, 1]], 0.05),
            pair([[4], [7]], [[5], [6], [9]], 0.2),
        ],
        mistakes=[
            distance_not_squared,
            grows_with_distance,
            squares_the_sum,
            divides_by_gamma,
            transposed,
            wrong_axis,
        ],
        another_way=rbf_with_loops,
        library=[kernels.rbf_kernel, ml.SVC],
    ),
    Exercise(
        solution=k_fold_split,
        points=3,
        hints=[
            "First decide which fold each row belongs to. Then build the pairs.",
            "Deal the rows out like cards: one to each fold in turn, until none is left. That "
            "keeps the sizes within 1 of each other.",
            "When you deal, a row's fold is the remainder (`%`) of its number. For each fold, "
            "hold out the rows with that remainder, and train on the rest.",
        ],
        public=[(6, 3), (5, 2), (11, 4), (10, 4), (4, 4)],
        hidden=[(12, 4), (9, 2), (17, 5), (23, 10), (7, 7), (13, 3)],
        mistakes=[
            leftovers_dropped,
            leftovers_in_last,
            sizes_rounded_up,
            pair_swapped,
            wrong_training_rows,
            masks_for_rows,
            rows_in_a_tuple,
        ],
        another_way=folds_with_loops,
        view=folded,
    ),
    Written(
        name="unfair_contest",
        points=2,
        model_answer="The SVM's setting was chosen on the test set, so 94% is the luckiest of 200 "
        "tries, while the forest had one try and no tuning. Also, with 100 test examples the "
        "standard error is about 2.5 points, so a lead of two examples may be chance. Give both "
        "the same budget of settings, choose by cross-validation on the training rows, and test "
        "each once, on more examples. Even then, the result is about this data set only.",
    ),
]
