"""Solutions, cases and known mistakes for the lesson on regression trees."""

import numpy as np

import course_ml as ml
from course_ml.algorithms import splits
from course_ml.exercises.records import ByHand, Exercise, Written

TREES = [splits.best_split, ml.DecisionTreeRegressor, ml.RandomForestRegressor]


def arrays(*lists):
    return tuple(map(np.array, lists))


def sides(y, letters):
    """A case from the labels, and a string with L or R for each."""
    return np.array(y), np.array(list(letters)) == "L"


# pairwise_av


def pairwise_av(y):
    squares = (y[:, None] - y) ** 2
    return squares, squares.sum() / (2 * len(y) ** 2)


def pairs_with_loops(y):
    table = [[(a - b) * (a - b) for b in y] for a in y]
    return [table, sum(sum(row) for row in table) / len(y) / len(y) / 2]


def missing_half(y):
    """The table is right, but the AV is twice too large. The formula divides by 2 as well."""
    squares = (y[:, None] - y) ** 2
    return squares, squares.mean()


def size_not_squared(y):
    """The table is right, but its sum is divided by 2N. It has N² entries: square the size."""
    squares = (y[:, None] - y) ** 2
    return squares, squares.sum() / (2 * len(y))


def brackets_missing(y):
    """This divides by 2 and then multiplies by N². Put brackets around the whole divisor."""
    squares = (y[:, None] - y) ** 2
    return squares, squares.sum() / 2 * len(y) ** 2


def two_squared_too(y):
    """The table is right, but the AV is half of what it should be. Divide by 2·N², not (2N)²."""
    squares = (y[:, None] - y) ** 2
    return squares, squares.sum() / (2 * len(y)) ** 2


def sample_variance(y):
    """This is the sample variance, with N − 1. AV counts all N² pairs, the diagonal too."""
    return (y[:, None] - y) ** 2, np.var(y, ddof=1)


def not_squared(y):
    """The differences are not squared, so they cancel. Square each entry of the table."""
    return y[:, None] - y, 0


def each_pair_once(y):
    """Only half of the table is filled in. Each pair comes twice, at `[i, j]` and at `[j, i]`."""
    squares = np.triu((y[:, None] - y) ** 2)
    return squares, squares.sum() / (2 * len(y) ** 2)


def av_alone(y):
    """The AV is right. Return the table too, as `squares, av`."""
    return np.var(y)


# cost_by_hand


def cost_by_hand():
    yes = ((2 - 4) ** 2 + (3 - 4) ** 2 + (7 - 4) ** 2) / 3
    no = ((9 - 11.5) ** 2 + (14 - 11.5) ** 2) / 2
    return 3 / 5 * yes + 2 / 5 * no


def added_by_hand():
    """The two AVs are just added. Weight each by its side's share of the five examples."""
    return np.var([2, 3, 7]) + np.var([9, 14])


def averaged_by_hand():
    """The sides differ in size, so they cannot count equally. Weight each by its share."""
    return (np.var([2, 3, 7]) + np.var([9, 14])) / 2


def sample_by_hand():
    """These are sample variances. AV divides by the size of the side, not by one less."""
    return 3 / 5 * np.var([2, 3, 7], ddof=1) + 2 / 5 * np.var([9, 14], ddof=1)


def doubled_by_hand():
    """That is twice the cost. In the sum over pairs, divide by 2 as well as by the size squared."""
    return 2 * (3 / 5 * np.var([2, 3, 7]) + 2 / 5 * np.var([9, 14]))


def halved_by_hand():
    """That is half the cost. The double sum meets each pair twice, once in each order."""
    return (3 / 5 * np.var([2, 3, 7]) + 2 / 5 * np.var([9, 14])) / 2


def total_by_hand():
    """That is the sum of the five squared errors. The cost is their mean."""
    return 3 * np.var([2, 3, 7]) + 2 * np.var([9, 14])


def fall_by_hand():
    """That is how far the AV falls. The cost is what is left after the split."""
    return np.var([2, 3, 7, 9, 14]) - 3 / 5 * np.var([2, 3, 7]) - 2 / 5 * np.var([9, 14])


# weighted_cost


def weighted_cost(y, left):
    share = np.mean(left)
    return share * np.var(y[left]) + (1 - share) * np.var(y[~left])


def cost_with_loops(y, left):
    total = 0
    for answer in True, False:
        side = [label for label, goes_left in zip(y, left) if goes_left == answer]
        total += sum((a - b) ** 2 for a in side for b in side) / (2 * len(side))
    return total / len(y)


def sides_added(y, left):
    """Both sides have the weight 1, and each needs its share of the examples. Mind that
    `len(left)` counts all the examples: a side's size is its number of `True` entries."""
    return np.var(y[left]) + np.var(y[~left])


def sides_averaged(y, left):
    """A plain mean counts a small side as much as a large one. Weight each by its size."""
    return (np.var(y[left]) + np.var(y[~left])) / 2


def weighted_by_counts(y, left):
    """The weights are counts, and must be shares. Divide each side's size by len(y)."""
    return np.sum(left) * np.var(y[left]) + np.sum(~left) * np.var(y[~left])


def mask_length(y, left):
    """`len(left)` is the number of all the examples. Count the `True` entries for a side's size."""
    return np.var(y[left])


def sample_variances(y, left):
    """These are sample variances (ddof=1). AV divides by the side's size, not by one less."""
    return np.mean(left) * np.var(y[left], ddof=1) + np.mean(~left) * np.var(y[~left], ddof=1)


def standard_deviations(y, left):
    """These are standard deviations. AV is the variance, with no square root."""
    return np.mean(left) * np.std(y[left]) + np.mean(~left) * np.std(y[~left])


def the_fall(y, left):
    """This is how far the AV falls. The cost is what is left after the split."""
    return np.var(y) - np.mean(left) * np.var(y[left]) - np.mean(~left) * np.var(y[~left])


# median_leaves


def median_leaves(leaves, y, new_leaves):
    return np.array([np.median(y[leaves == leaf]) for leaf in new_leaves])


def medians_with_loops(leaves, y, new_leaves):
    answers = []
    for wanted in new_leaves:
        labels = sorted(label for leaf, label in zip(leaves, y) if leaf == wanted)
        answers.append((labels[(len(labels) - 1) // 2] + labels[len(labels) // 2]) / 2)
    return answers


def leaf_means(leaves, y, new_leaves):
    """These are the leaves' means. Take their medians."""
    return [np.mean(y[leaves == leaf]) for leaf in new_leaves]


def one_for_each_leaf(leaves, y, new_leaves):
    """This gives one median for each leaf. Give one for each entry of `new_leaves`, in order."""
    return [np.median(y[leaves == leaf]) for leaf in np.unique(leaves)]


def for_the_training_rows(leaves, y, new_leaves):
    """These are the predictions for the training examples. Loop over `new_leaves` instead."""
    return [np.median(y[leaves == leaf]) for leaf in leaves]


def upper_middle(leaves, y, new_leaves):
    """With an even number of labels, the median is the mean of the two middle ones."""
    return [np.sort(y[leaves == leaf])[np.sum(leaves == leaf) // 2] for leaf in new_leaves]


def stored_as_integers(leaves, y, new_leaves):
    """The medians lose their fractions. An array made like `new_leaves` holds only integers."""
    return [int(np.median(y[leaves == leaf])) for leaf in new_leaves]


# one_pass_split


def one_pass_split(x, y):
    order = np.argsort(x)
    x, y = x[order], y[order] - np.mean(y)
    n_left, sum_left = np.arange(1, len(y)), np.cumsum(y)[:-1]
    n_right, sum_right = len(y) - n_left, np.sum(y) - sum_left
    costs = (np.sum(y**2) - sum_left**2 / n_left - sum_right**2 / n_right) / len(y)
    costs[x[:-1] == x[1:]] = np.inf
    best = np.argmin(costs)
    return (x[best] + x[best + 1]) / 2, costs[best]


def one_pass_with_loops(x, y):
    pairs, N = sorted(zip(x, y)), len(y)
    total, total_squares = sum(y), sum(label**2 for label in y)
    best, left, left_squares = [None, float("inf")], 0, 0
    for n in range(1, N):
        (low, label), (high, _) = pairs[n - 1], pairs[n]
        left, left_squares = left + label, left_squares + label**2
        yes = left_squares - left**2 / n
        no = total_squares - left_squares - (total - left) ** 2 / (N - n)
        if low < high and (yes + no) / N <= best[1] + 1e-9:
            best = [(low + high) / 2, (yes + no) / N]
    return best


def labels_left_behind(x, y):
    """`x` is sorted, but the labels stay in their old order. Reorder both in the same way."""
    x, N = np.sort(x), len(y)
    cuts = [n for n in range(1, N) if x[n - 1] < x[n]]
    cost, n = min((round((n * y[:n].var() + (N - n) * y[n:].var()) / N, 9), n) for n in cuts)
    return (x[n - 1] + x[n]) / 2, cost


def between_equal_values(x, y):
    """This cuts between equal values of x, which no threshold can do. Skip those places."""
    y, x, N = y[np.argsort(x, kind="stable")], np.sort(x), len(y)
    cost, n = min(((n * y[:n].var() + (N - n) * y[n:].var()) / N, n) for n in range(1, N))
    return (x[n - 1] + x[n]) / 2, cost


def no_midpoint(x, y):
    """The threshold sits on a value of x. Put it halfway to the next distinct value."""
    cuts = [(t, x <= t) for t in np.unique(x)[:-1]]
    tried = [(t, s.mean() * y[s].var() + (~s).mean() * y[~s].var()) for t, s in cuts]
    return min(tried, key=lambda split: split[1])


def total_for_mean(x, y):
    """The threshold is right, but the cost is N times too large. The formula gives n · AV for
    each side, so divide their sum by N."""
    v = np.unique(x)
    cuts = [(t, x <= t) for t in (v[:-1] + v[1:]) / 2]
    tried = [(t, s.sum() * y[s].var() + (~s).sum() * y[~s].var()) for t, s in cuts]
    return min(tried, key=lambda split: split[1])


def unweighted(x, y):
    """The two AVs are just added. Weight each by its side's share of the examples."""
    v = np.unique(x)
    tried = [(t, y[x <= t].var() + y[x > t].var()) for t in (v[:-1] + v[1:]) / 2]
    return min(tried, key=lambda split: split[1])


def highest_cost(x, y):
    """This is the split with the highest cost. Unlike a gain, a cost should be low."""
    v = np.unique(x)
    cuts = [(t, x <= t) for t in (v[:-1] + v[1:]) / 2]
    tried = [(t, s.mean() * y[s].var() + (~s).mean() * y[~s].var()) for t, s in cuts]
    return max(tried, key=lambda split: split[1])


def cost_first(x, y):
    """Both numbers are right, but in the other order. Return the threshold first."""
    v = np.unique(x)
    cuts = [(t, x <= t) for t in (v[:-1] + v[1:]) / 2]
    return min((s.mean() * y[s].var() + (~s).mean() * y[~s].var(), t) for t, s in cuts)


EXERCISES = [
    Exercise(
        solution=pairwise_av,
        points=2,
        hints=[
            "Build the table first. The double sum in the formula is the sum of its entries.",
            "A column of shape (N, 1) minus a row of shape (N,) is the table of all differences.",
            "Square the entries before you add them. The divisor is twice the number of entries.",
        ],
        public=[np.array([1, 3]), np.array([1, 2, 4, 7]), np.array([0.5, -1, 2]), np.array([5])],
        hidden=[
            np.array([2, 9, 4]),
            np.array([6, 6]),
            np.array([-1.5, 0.5, 3, 3]),
            np.array([10, 15]),
            np.array([3, 1, 4, 1, 5]),
            np.array([0.2, 0.9, 0.4]),
        ],
        mistakes=[
            missing_half,
            size_not_squared,
            brackets_missing,
            two_squared_too,
            sample_variance,
            not_squared,
            each_pair_once,
            av_alone,
        ],
        another_way=pairs_with_loops,
    ),
    ByHand(
        solution=cost_by_hand,
        points=2,
        decimals=2,
        hints=[
            "It is step 1 of the worked example, with other labels.",
            "For each side, find the mean, and then the mean squared deviation from it.",
            "One side has three of the five examples, and the other two. Those are the weights.",
        ],
        mistakes=[
            added_by_hand,
            averaged_by_hand,
            sample_by_hand,
            doubled_by_hand,
            halved_by_hand,
            total_by_hand,
            fall_by_hand,
        ],
    ),
    Exercise(
        solution=weighted_cost,
        points=2,
        hints=[
            "Each side needs two numbers: its AV, and its share of the examples.",
            "Indexing y with a mask picks out one side's labels.",
            "A side's share is the number of its labels over the number of all labels.",
        ],
        public=[
            sides([1, 3, 8, 8], "LLRR"),
            sides([1, 2, 4, 7, 12, 13], "LLLLRR"),
            sides([2.5, 9, 1.5, 6, 7], "LRLRR"),
            sides([4, 0, 10], "LLR"),
        ],
        hidden=[
            sides([3, 5, 10, 20, 11], "LLRRR"),
            sides([6, 1, 2, 9], "RLLL"),
            sides([-2, 0.5, 4, 1, -3, 8], "LRRRLR"),
            sides([7, 7, 2, 2, 2], "LLRRR"),
            sides([100, 140, 90, 300, 220, 130, 95], "LLLRRLL"),
            sides([1, 9, 2, 6], "LLRR"),
        ],
        mistakes=[
            sides_added,
            sides_averaged,
            weighted_by_counts,
            mask_length,
            sample_variances,
            standard_deviations,
            the_fall,
        ],
        another_way=cost_with_loops,
        library=TREES,
    ),
    Exercise(
        solution=median_leaves,
        points=3,
        hints=[
            "Take the entries of `new_leaves` one at a time.",
            "For one leaf, pick out the training labels that are in it.",
            "Comparing `leaves` with a leaf's number gives a mask for y. Collect the medians in a "
            "list, where they keep their fractions.",
        ],
        public=[
            arrays([1, 1, 1, 2], [3, 4, 50, 9], [2, 1, 1]),
            arrays([3, 6, 3, 6, 6, 6], [2, 10, 5, 90, 11, 14], [3, 6]),
            arrays([5, 2, 5, 9, 5], [7.5, 1, -20, 4, 6], [5]),
        ],
        hidden=[
            arrays([4, 4, 7, 4, 7], [1, 30, 8, 2, 5], [7, 4, 7]),
            arrays([0, 0, 0, 0], [9, 1, 100, 4], [0, 0]),
            arrays([8, 3, 8, 12, 3, 8, 3], [0.5, -2, 9, 6, -40, 1.5, -3], [12, 3, 8, 3]),
            arrays([1, 2, 1, 2], [10, 20, 15, 27], [2]),
        ],
        mistakes=[
            leaf_means,
            one_for_each_leaf,
            for_the_training_rows,
            upper_middle,
            stored_as_integers,
        ],
        another_way=medians_with_loops,
    ),
    Exercise(
        solution=one_pass_split,
        points=4,
        hints=[
            "Put x and y in the order of x. Then a split is a number n of examples on the left.",
            "For n from 1 to N − 1, get each side's n · AV from its sums. The cost is the two "
            "together, divided by N.",
            "The left sums for n examples stand at position n − 1 of the running sums. Skip n if "
            "x is the same at positions n − 1 and n; otherwise their midpoint is the threshold.",
        ],
        public=[
            arrays([3, 1, 2], [10, 1, 3]),
            arrays([3, 5, 7, 11, 17, 19], [1, 2, 4, 7, 12, 13]),
            arrays([1, 2, 2, 3], [0, 1, 9, 12]),
            arrays([0.5, -2, 4, 1.5, 3], [2.5, 8, 1, 3, 0.5]),
            arrays([6, 4], [1, 5]),
        ],
        hidden=[
            arrays([8, 2, 5, 1, 9], [20, 3, 6, 4, 17]),
            arrays([1, 4, 4, 4, 7], [2, 1, 3, 15, 18]),
            arrays([2.5, -1, 0, 6, 3.5, 1], [4, 9.5, 8, -3, 3, 7]),
            arrays([10, 30, 20, 20], [5, 40, 6, 33]),
            arrays([7, 1, 3, 2, 6, 5, 4], [30, 2, 1, 4, 8, 5, 6]),
            arrays([0, 1, 0, 1], [1, 2, 4, 9]),
        ],
        mistakes=[
            labels_left_behind,
            between_equal_values,
            no_midpoint,
            total_for_mean,
            unweighted,
            highest_cost,
            cost_first,
        ],
        another_way=one_pass_with_loops,
        library=TREES,
    ),
    Written(
        name="rising_sales",
        points=2,
        model_answer="Every future month lies beyond the last threshold, so all of them reach the "
        "same leaf and get the mean of the latest months: a flat forecast. A deeper tree only "
        "shrinks that leaf to the last month. A mean of training labels can never exceed the "
        "largest of them, so no depth continues the rise.",
    ),
]
