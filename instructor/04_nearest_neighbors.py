"""Solutions, cases and known mistakes for the lesson on nearest neighbours."""

import numpy as np

import course_ml as ml
from course_ml.algorithms.neighbors import vote
from course_ml.exercises.records import ByHand, Exercise, Source, Written

INFINITY = Source("np.inf")  # the very object, so that `p is np.inf` works too


def arrays(*arguments):
    """A case in which each list is an array, and each string an array of its letters."""
    return tuple(np.array(list(a)) if type(a) in (list, str) else a for a in arguments)


def scattered(N, d, k, seed):
    """Examples in two overlapping classes. With an odd k, no vote is tied."""
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=N)
    return (rng.normal(size=(N, d)) + y[:, None]).round(3), y, k


# knn_predict


def knn_predict(X, y, query, k):
    distances = np.sqrt(np.sum((X - query) ** 2, axis=1))
    nearest = np.argsort(distances)[:k]
    labels, counts = np.unique(y[nearest], return_counts=True)
    return labels[counts.argmax()]


def predict_with_loops(X, y, query, k):
    import math

    rows = sorted(range(len(X)), key=lambda j: (math.dist(X[j], query), -j))
    labels = [y[j] for j in rows[:k]]
    return max(sorted(labels, reverse=True), key=labels.count)


def farthest_k(X, y, query, k):
    """These are the k farthest rows. `np.argsort` puts the smallest distance first."""
    labels = list(y[np.argsort(ml.minkowski(X, query))[-k:]])
    return max(sorted(labels), key=labels.count)


def votes_on_indices(X, y, query, k):
    """This votes on row numbers. Look up the neighbours' labels in y, and count those."""
    return np.argsort(ml.minkowski(X, query))[:k].min()


def position_of_winner(X, y, query, k):
    """This is the winner's position among the distinct labels. Return the label itself."""
    return np.unique(y[np.argsort(ml.minkowski(X, query))[:k]], return_counts=True)[1].argmax()


def count_of_winner(X, y, query, k):
    """This is the winner's number of votes. Return the label that got them."""
    return np.unique(y[np.argsort(ml.minkowski(X, query))[:k]], return_counts=True)[1].max()


def position_in_the_neighbors(X, y, query, k):
    """The position of the largest count is looked up among the k neighbours' labels. The counts
    go with the distinct labels that `np.unique` returns, so look it up there."""
    labels = y[np.argsort(ml.minkowski(X, query))[:k]]
    return labels[np.unique(labels, return_counts=True)[1].argmax()]


def last_in_the_alphabet(X, y, query, k):
    """This is the neighbours' label that sorts last. `max` of a dict compares its keys, and you
    need the key with the largest count."""
    return max(y[np.argsort(ml.minkowski(X, query))[:k]])


def nearest_only(X, y, query, k):
    """This is always the label of the single nearest row. Let all k neighbours vote."""
    return y[ml.minkowski(X, query).argmin()]


def one_distance_in_all(X, y, query, k):
    """This is always the label of row 0. Do you have one distance for each row? A sum without
    `axis=1` gives one number for the whole table."""
    return y[0]


def manhattan_neighbors(X, y, query, k):
    """These are the neighbours by the Manhattan distance. Square the gaps before you add them."""
    labels = list(y[np.argsort(ml.minkowski(X, query, 1))[:k]])
    return max(labels, key=labels.count)


def everyone_votes(X, y, query, k):
    """This is the most common label in all of y. Count only the k nearest rows."""
    return max(sorted(y), key=list(y).count)


# weighted_vote


def weighted_vote(distances, labels):
    exact = distances == 0
    weights = exact * 1.0 if exact.any() else 1 / distances
    return {label: weights[labels == label].sum() / weights.sum() for label in np.unique(labels)}


def weighted_with_loops(distances, labels):
    totals = {}
    for distance, label in zip(distances.tolist(), labels.tolist()):
        weight = int(distance == 0) if min(distances) == 0 else 1 / distance
        totals[label] = totals.get(label, 0) + weight
    return {label: total / sum(totals.values()) for label, total in totals.items()}


def weights_not_shares(distances, labels):
    """These are total weights, and shares must add up to 1. Divide by the sum of all weights."""
    w = (distances == 0) * 1.0 if 0 in distances else 1 / distances
    return {label: w[labels == label].sum() for label in labels}


def far_counts_more(distances, labels):
    """This weights by the distance, so far neighbours count most. Use one over the distance."""
    w = (distances == 0) * 1.0 if 0 in distances else distances
    return {label: w[labels == label].sum() / w.sum() for label in labels}


def last_weight_only(distances, labels):
    """Each neighbour overwrites the weight of its label. Add to what the label already has."""
    w = (distances == 0) * 1.0 if 0 in distances else 1 / distances
    return dict(zip(labels, w / w.sum()))


def divides_by_zero(distances, labels):
    """A distance of 0 makes an infinite weight. Look for zeros before you divide."""
    w = 1 / distances
    return {label: w[labels == label].sum() / w.sum() for label in labels}


def others_keep_their_weight(distances, labels):
    """When a neighbour is at distance 0, the ones that are farther away must get weight 0."""
    w = 1 / np.where(distances == 0, 1, distances)
    return {label: w[labels == label].sum() / w.sum() for label in labels}


def first_zero_wins(distances, labels):
    """Only the first neighbour at distance 0 counts here. If there are several, they all vote."""
    w = np.eye(len(labels))[distances.argmin()] if 0 in distances else 1 / distances
    return {label: w[labels == label].sum() / w.sum() for label in labels}


def drops_zero_shares(distances, labels):
    """A label is missing. Every label in `labels` needs an entry, even if its share is 0."""
    w = (distances == 0) * 1.0 if 0 in distances else 1 / distances
    return {label: w[labels == label].sum() / w.sum() for label in labels[w > 0]}


# minkowski


def minkowski(a, b, p):
    gaps = np.abs(a - b)
    if p == np.inf:
        return gaps.max()
    return np.sum(gaps**p) ** (1 / p)


def minkowski_with_loops(a, b, p):
    gaps = [float(max(u, v) - min(u, v)) for u, v in zip(a, b)]
    return max(gaps) if p == float("inf") else pow(sum(pow(gap, p) for gap in gaps), 1 / p)


def no_absolute_value(a, b, p):
    """Negative gaps cancel positive ones. Take each gap's absolute value before the power."""
    return np.abs(a - b).max() if p == np.inf else np.sum((a - b) ** p) ** (1 / p)


def no_root(a, b, p):
    """The root is missing. After the sum, undo the power p."""
    return np.abs(a - b).max() if p == np.inf else np.sum(np.abs(a - b) ** p)


def square_root_always(a, b, p):
    """A square root is right only for p = 2. The root must follow p."""
    return np.abs(a - b).max() if p == np.inf else np.sqrt(np.sum(np.abs(a - b) ** p))


def root_unbracketed(a, b, p):
    """This divides the sum by p. Python reads `x ** 1 / p` as `(x ** 1) / p`: add brackets."""
    return np.abs(a - b).max() if p == np.inf else np.sum(np.abs(a - b) ** p) ** 1 / p


def no_infinity(a, b, p):
    """The formula breaks down at p = np.inf. Test for it first, and return the largest gap."""
    return np.sum(np.abs(a - b) ** p) ** (1 / p)


def signed_largest_gap(a, b, p):
    """For p = np.inf, the gaps need their absolute values too: the largest may be negative."""
    return (a - b).max() if p == np.inf else np.sum(np.abs(a - b) ** p) ** (1 / p)


# hamming


def hamming(a, b):
    return np.sum(np.array(a) != np.array(b))


def hamming_with_loops(a, b):
    return len([i for i in range(len(a)) if a[i] != b[i]])


def counts_matches(a, b):
    """This counts the positions that agree. A distance counts those that differ."""
    return np.sum(np.array(a) == np.array(b))


def share_that_differs(a, b):
    """This is the share of the positions that differ. We want their number."""
    return np.mean(np.array(a) != np.array(b))


def length_of_the_mask(a, b):
    """This is the number of all the positions. `len` counts the `False` entries of a mask too."""
    return len(np.array(a) != np.array(b))


def whole_lists(a, b):
    """On two lists, `!=` gives one answer for the whole. Compare them position by position."""
    return np.sum(a != b)


def ignores_positions(a, b):
    """A set forgets where each value stood. Compare the values at the same position."""
    return len(set(a) - set(b))


# standardize


def standardize(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[spread == 0] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


def standardize_with_loops(X_train, X_test):
    import statistics

    columns = list(zip(*X_train.tolist()))
    scales = [(statistics.mean(c), statistics.pstdev(c) or 1) for c in columns]
    return [
        [[(x - mean) / spread for x, (mean, spread) in zip(row, scales)] for row in table]
        for table in [X_train, X_test]
    ]


def each_by_itself(X_train, X_test):
    """The test set is scaled by its own mean and spread. Use the training set's for both."""
    return [(X - X.mean(0)) / np.where(X.std(0) > 0, X.std(0), 1) for X in (X_train, X_test)]


def fitted_on_both(X_train, X_test):
    """The test rows have leaked into the mean and the spread. Find both from X_train alone."""
    both = np.vstack([X_train, X_test])
    spread = np.where(both.std(0) > 0, both.std(0), 1)
    return [(X - both.mean(0)) / spread for X in (X_train, X_test)]


def statistics_after_scaling(X_train, X_test):
    """The test set comes back unchanged. If you scale X_train first, its mean is then 0 and its
    spread 1, so keep the original mean and spread in variables of their own."""
    return (X_train - X_train.mean(0)) / np.where(X_train.std(0) > 0, X_train.std(0), 1), X_test


def one_scale_for_all(X_train, X_test):
    """This uses one mean and spread for the whole table. Each column needs its own: `axis=0`."""
    return [(X - X_train.mean()) / X_train.std() for X in (X_train, X_test)]


def divides_by_variance(X_train, X_test):
    """This divides by the variance. Divide by its square root, the standard deviation."""
    spread = np.where(X_train.var(0) > 0, X_train.var(0), 1)
    return [(X - X_train.mean(0)) / spread for X in (X_train, X_test)]


def sample_deviation(X_train, X_test):
    """This standard deviation divides by N - 1. Use the one that divides by N, as `np.std` does."""
    spread = np.where(X_train.std(0) > 0, X_train.std(0, ddof=1), 1)
    return [(X - X_train.mean(0)) / spread for X in (X_train, X_test)]


def constant_column(X_train, X_test):
    """A column that never varies has spread 0, and this divides by it. Divide that one by 1."""
    return [(X - X_train.mean(0)) / X_train.std(0) for X in (X_train, X_test)]


def one_test_for_all_spreads(X_train, X_test):
    """`if` takes one `True` or `False`, but there is a spread for each column. Use a mask to
    change only the spreads that are 0."""
    spread = X_train.std(0)
    return [(X - X_train.mean(0)) / (1 if spread == 0 else spread) for X in (X_train, X_test)]


def no_column_divided(X_train, X_test):
    """When one column has spread 0, this divides every column by 1. The others keep their own."""
    spread = X_train.std(0) if X_train.std(0).all() else 1
    return [(X - X_train.mean(0)) / spread for X in (X_train, X_test)]


# price_by_hand


def price_by_hand():
    return (280 + 255 + 310) / 3


def euclidean_by_hand():
    """Those are the neighbours as the crow flies. The Manhattan distance adds up the two gaps."""
    return (280 + 255 + 240) / 3


def signed_by_hand():
    """A gap to the west or south is a distance too. Add the gaps' absolute values."""
    return (190 + 255 + 240) / 3


def farthest_by_hand():
    """Those are the three farthest houses. Take the three smallest distances."""
    return (400 + 190 + 240) / 3


def one_price_by_hand():
    """That is the price of one house. Take the mean of all three neighbours' prices."""
    return 280


def sum_by_hand():
    """That is the sum of the three prices. We want their mean."""
    return 280 + 255 + 310


def all_houses_by_hand():
    """That is the mean of all six houses. Use only the three nearest."""
    return (310 + 240 + 280 + 255 + 190 + 400) / 6


# leave_one_out_error


def leave_one_out_error(X, y, k):
    wrong = 0
    for j in range(len(X)):
        others, their_labels = np.delete(X, j, axis=0), np.delete(y, j)
        nearest = np.argsort(np.sum((others - X[j]) ** 2, axis=1))[:k]
        labels, counts = np.unique(their_labels[nearest], return_counts=True)
        wrong += labels[counts.argmax()] != y[j]
    return wrong / len(X)


def error_with_loops(X, y, k):
    import math

    right = 0
    for j in range(len(X)):
        others = sorted((math.dist(X[i], X[j]), -i, y[i]) for i in range(len(X)) if i != j)
        labels = [label for _, _, label in others[:k]]
        right += max(sorted(labels, reverse=True), key=labels.count) == y[j]
    return 1 - right / len(X)


def counts_itself(X, y, k):
    """Each example votes for itself, so this is the training error. Hide it from the search."""
    votes = [list(y[np.argsort(ml.minkowski(X, x), kind="stable")[:k]]) for x in X]
    return np.mean([max(v, key=v.count) != label for v, label in zip(votes, y)])


def accuracy_for_error(X, y, k):
    """This is the share of right predictions. The error is the share of wrong ones."""
    D = np.array([ml.minkowski(X, x) for x in X]) + np.diag([np.inf] * len(X))
    votes = y[np.argsort(D)[:, :k]].tolist()
    return np.mean([max(v, key=v.count) == label for v, label in zip(votes, y)])


def count_of_errors(X, y, k):
    """This is the number of wrong predictions. Divide by the number of examples."""
    D = np.array([ml.minkowski(X, x) for x in X]) + np.diag([np.inf] * len(X))
    votes = y[np.argsort(D)[:, :k]].tolist()
    return np.sum([max(v, key=v.count) != label for v, label in zip(votes, y)])


def over_the_others(X, y, k):
    """This divides by N − 1. Each prediction uses N − 1 examples, but there are N predictions."""
    D = np.array([ml.minkowski(X, x) for x in X]) + np.diag([np.inf] * len(X))
    votes = y[np.argsort(D)[:, :k]].tolist()
    return np.sum([max(v, key=v.count) != label for v, label in zip(votes, y)]) / (len(X) - 1)


def error_in_an_array(X, y, k):
    """The number is right, but it is inside an array. `predict` returns an array even for one
    query, so take its item 0."""
    D = np.array([ml.minkowski(X, x) for x in X]) + np.diag([np.inf] * len(X))
    votes = y[np.argsort(D)[:, :k]].tolist()
    return np.mean([[max(v, key=v.count) != label] for v, label in zip(votes, y)], axis=0)


def labels_out_of_step(X, y, k):
    """Row j is taken out of X but not out of y, so the later labels no longer match their rows."""
    rows = [np.argsort(ml.minkowski(np.delete(X, j, 0), X[j]))[:k] for j in range(len(X))]
    return np.mean([max(v, key=v.count) != label for v, label in zip(y[rows].tolist(), y)])


def hides_its_twin(X, y, k):
    """This hides every row at distance 0. An identical row is another example, and may vote."""
    D = np.array([ml.minkowski(X, x) for x in X])
    votes = y[np.argsort(np.where(D == 0, np.inf, D))[:, :k]].tolist()
    return np.mean([max(v, key=v.count) != label for v, label in zip(votes, y)])


def skips_the_nearest(X, y, k):
    """This skips the nearest row, taking it for the example itself. It can be an identical row
    instead, and then the example votes for itself. Hide the example by its position."""
    votes = [list(y[np.argsort(ml.minkowski(X, x), kind="stable")[1 : k + 1]]) for x in X]
    return np.mean([max(v, key=v.count) != label for v, label in zip(votes, y)])


EXERCISES = [
    Exercise(
        solution=knn_predict,
        points=3,
        hints=[
            "Follow the worked example: measure, sort, and count.",
            "`X - query` subtracts the query from every row. Turn that into one distance for "
            "each row, and find the positions of the k smallest.",
            "Those positions pick the neighbours' labels out of y. The position of the largest "
            "count then picks the winner out of the distinct labels.",
        ],
        public=[
            arrays([[0], [1], [5]], "aab", [4], 1),
            arrays([[0], [2], [3], [7], [8], [9], [10]], "abbcccc", [0], 3),
            arrays([[3, 0], [2, 2], [6, 6]], "abc", [0, 0], 1),
            arrays([[9, 9], [1, 1], [2, 0], [0, 3], [8, 7]], [4, 4, 7, 7, 4], [1, 0], 3),
            arrays([[0, 0, 1], [1, 2, 0], [4, 4, 4]], "xyy", [0, 0, 0], 3),
            arrays([[1], [2], [3], [4], [9]], "cabba", [0], 4),
        ],
        hidden=[
            arrays([[1], [4], [6], [7], [20], [22]], "prqqpp", [4.5], 3),
            arrays([[0, 5], [3, 3], [9, 9], [-7, 1]], "stss", [0, 0], 1),
            arrays([[5, 5], [0, 1], [2, 1], [1, 3], [6, 4]], [3, 3, 8, 8, 3], [0, 0], 3),
            arrays([[1], [2], [3], [4], [5], [9], [11]], [6, 2, 5, 5, 5, 6, 6], [0], 5),
            arrays([[4, 0, 0], [2, 2, 2], [-5, 5, 5]], "mnm", [0, 0, 0], 1),
            arrays([[0, 0], [1, 1], [2, 3], [4, 4]], "uvvv", [0.1, 0.2], 4),
        ],
        mistakes=[
            farthest_k,
            votes_on_indices,
            position_of_winner,
            count_of_winner,
            position_in_the_neighbors,
            last_in_the_alphabet,
            nearest_only,
            one_distance_in_all,
            manhattan_neighbors,
            everyone_votes,
        ],
        another_way=predict_with_loops,
        library=[ml.KNeighborsClassifier, ml.KDTree, vote],
    ),
    Exercise(
        solution=weighted_vote,
        points=2,
        hints=[
            "First find one weight for each neighbour. Only then think about the labels.",
            "There are two ways to find the weights: one if any distance is 0, and one if none is.",
            "A mask such as `labels == label` picks out the weights of one class. Its share is "
            "their sum, over the sum of all the weights.",
        ],
        public=[
            arrays([1.0, 2.0, 4.0], "abb"),
            arrays([0.5, 3.0], "aa"),
            arrays([2.0, 0.5, 1.0, 4.0], [7, 3, 7, 5]),
            arrays([0.0, 2.0], "ab"),
            arrays([0.0, 0.5, 0.0, 0.0], "abba"),
        ],
        hidden=[
            arrays([1.0, 3.0, 5.0], "xyx"),
            arrays([0.2, 0.4, 0.5, 2.5], "pqrq"),
            arrays([4.0, 1.5, 2.0, 2.0, 7.0], [1, 0, 1, 1, 2]),
            arrays([0.3, 0.9], "mn"),
            arrays([3.0, 0.0, 0.1], "uvw"),
            arrays([0.0, 0.0, 1.5, 0.0, 0.0], [2, 4, 4, 2, 2]),
        ],
        mistakes=[
            weights_not_shares,
            far_counts_more,
            last_weight_only,
            divides_by_zero,
            others_keep_their_weight,
            first_zero_wins,
            drops_zero_shares,
        ],
        another_way=weighted_with_loops,
    ),
    Exercise(
        solution=minkowski,
        points=2,
        hints=[
            "Read the formula from the inside out, starting with the gaps.",
            "Absolute value, power, sum, root. Deal with an infinite p before the power.",
            "A p-th root is a power of one over p, and that fraction needs brackets. "
            "`p == np.inf` tests for infinity.",
        ],
        public=[
            arrays([3.0, 4.0], [0.0, 0.0], 2),
            arrays([1.0, 5.0], [4.0, 1.0], 1),
            arrays([2.0, 0.0, 5.0], [1.0, 2.0, 1.0], 3),
            arrays([1.0, -6.0, 2.0], [3.0, 1.0, 2.0], INFINITY),
            arrays([0.5, 2.0], [1.0, 0.0], 1.5),
            arrays([1.0, 2.0], [1.0, 2.0], 2),
        ],
        hidden=[
            arrays([1.0, -2.0, 4.0], [0.0, 3.0, 2.0], 2),
            arrays([0.5, 7.0, -1.0], [2.0, 3.0, 3.0], 1),
            arrays([4.0, 1.0], [1.0, 3.0], 5),
            arrays([0.0, 1.0, 2.0, 3.0], [2.0, 0.5, 2.5, 0.0], 2.5),
            arrays([2.0, -9.0], [0.0, 0.5], INFINITY),
            arrays([0.3, 0.1, 0.9], [0.1, 0.2, 0.3], INFINITY),
        ],
        mistakes=[
            no_absolute_value,
            no_root,
            square_root_always,
            root_unbracketed,
            no_infinity,
            signed_largest_gap,
        ],
        another_way=minkowski_with_loops,
        library=[ml.minkowski],
    ),
    Exercise(
        solution=hamming,
        points=1,
        hints=[
            "Go through the two examples side by side, and count.",
            "`zip(a, b)` pairs the values up. Or make two arrays, and compare them all at once.",
            "In a sum, True counts as 1 and False as 0. Do not subtract: the values can be text.",
        ],
        public=[
            ([True, False, True], [True, True, False]),
            (["young", "myope", "no"], ["young", "myope", "yes"]),
            (["a", "b"], ["a", "b"]),
            arrays([1, 5, 2, 0], [5, 1, 9, 0]),
        ],
        hidden=[
            ([True, False] * 3, [False, True] * 3),
            (list("karolin"), list("kathrin")),
            arrays([3, 1, 4, 1, 5, 9], [1, 3, 1, 4, 5, 2]),
            ([0, 7, 7], [0, 7, 8]),
            arrays("abcde", "bcdae"),
            ([False, False], [False, False]),
        ],
        mistakes=[
            counts_matches,
            share_that_differs,
            length_of_the_mask,
            whole_lists,
            ignores_positions,
        ],
        another_way=hamming_with_loops,
        library=[ml.hamming],
    ),
    Exercise(
        solution=standardize,
        points=2,
        hints=[
            "There is one mean and one standard deviation for each column, and X_test has no "
            "part in them.",
            "`axis=0` gives one number for each column. Broadcasting then applies them to every "
            "row of either table.",
            "Before you divide, use a mask to put 1 wherever the standard deviation is 0. "
            "Build new arrays: `-=` would change the caller's.",
        ],
        public=[
            arrays([[0.0], [4.0]], [[6.0]]),
            arrays([[1.0, 100.0], [3.0, 500.0]], [[2.0, 700.0], [5.0, 100.0]]),
            arrays([[1, 10], [2, 40], [6, 10]], [[0, 30]]),
            arrays([[5.0, 1.0], [5.0, 7.0]], [[8.0, 4.0], [5.0, 10.0]]),
        ],
        hidden=[
            arrays([[2.0], [3.0], [10.0]], [[1.0], [4.0]]),
            arrays([[1.0, 20.0], [4.0, 80.0], [2.0, 35.0]], [[3.0, 10.0], [9.0, 55.0]]),
            arrays([[1, 0, 9], [3, 8, 2], [8, 1, 4], [0, 2, 2]], [[5, 5, 5]]),
            arrays([[-1.5, 300.0], [2.5, 900.0]], [[0.0, 0.0], [1.0, 450.0], [7.0, 600.0]]),
            arrays([[2.0, 1.0], [2.0, 4.0], [2.0, 9.0]], [[3.5, 2.0]]),
            arrays([[1.0, 0.0], [6.0, 0.0]], [[2.0, 0.0], [0.0, -3.0]]),
        ],
        mistakes=[
            each_by_itself,
            fitted_on_both,
            statistics_after_scaling,
            one_scale_for_all,
            divides_by_variance,
            sample_deviation,
            constant_column,
            one_test_for_all_spreads,
            no_column_divided,
        ],
        another_way=standardize_with_loops,
    ),
    ByHand(
        solution=price_by_hand,
        points=1,
        decimals=1,
        hints=[
            "The prices play no part in the distances. Start with the two other columns.",
            "For each house, count the blocks that you would walk: east or west, then north or "
            "south.",
            "Keep the three shortest walks, and average the prices of those houses.",
        ],
        mistakes=[
            euclidean_by_hand,
            signed_by_hand,
            farthest_by_hand,
            one_price_by_hand,
            sum_by_hand,
            all_houses_by_hand,
        ],
    ),
    Exercise(
        solution=leave_one_out_error,
        points=3,
        hints=[
            "Loop over the rows. Each one takes a turn as the query.",
            "In turn j, the training set is all of X and y but row j. Compare the prediction "
            "with y[j].",
            "Take row j out of both X and y, so that they still match. Count the wrong "
            "predictions, and turn the count into a share at the end.",
        ],
        public=[
            arrays([[0], [1], [5]], "aab", 1),
            arrays([[0], [1], [3], [10], [12], [17]], "ababbb", 1),
            arrays([[0, 0], [1, 0], [0, 2], [5, 5], [6, 5], [5, 8], [2, 1]], "aaabbbb", 3),
            arrays([[1], [1], [4], [9], [10]], "aabbb", 1),
            arrays([[1], [1], [7], [8], [10]], "abaaa", 1),
            scattered(7, 2, 3, seed=2),
        ],
        hidden=[
            scattered(11, 2, 1, seed=0),
            scattered(13, 3, 3, seed=1),
            scattered(17, 1, 5, seed=3),
            scattered(9, 2, 3, seed=4),
            arrays(
                [[2], [2], [5], [20], [20], [24], [40], [40], [70], [71], [73]], "ppqqqpqrppp", 1
            ),
            scattered(19, 4, 7, seed=5),
        ],
        mistakes=[
            counts_itself,
            accuracy_for_error,
            count_of_errors,
            over_the_others,
            error_in_an_array,
            labels_out_of_step,
            hides_its_twin,
            skips_the_nearest,
        ],
        another_way=error_with_loops,
    ),
    Written(
        name="no_mistakes",
        points=2,
        model_answer="At k = 1 each training example is its own nearest neighbour, so the "
        "training error is 0 whatever the labels are, and says nothing about new data. The model "
        "has low bias but high variance: it copies the noise in this one sample. Compare values "
        "of k by leave-one-out error, or on examples kept aside, and take the lowest.",
    ),
]
