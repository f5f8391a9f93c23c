"""Solutions, cases and known mistakes for the lesson on k-means."""

import numpy as np

import course_ml as ml
from course_ml.algorithms import centers as steps
from course_ml.algorithms import kmeans
from course_ml.exercises.records import ByHand, Exercise, Written


def arrays(*parts):
    """A case in which every list is an array."""
    return tuple(np.array(part) if isinstance(part, list) else part for part in parts)


PUBLIC_CLUSTERS = [
    arrays([[0.0, 0], [2, 4], [7, 1], [9, 2]], [0, 0, 1, 1], [[1.0, 1], [6, 3]]),
    arrays([[1.0, 2, 0], [3, 0, 1], [8, 8, 5]], [1, 0, 1], [[2.0, 2, 2], [7, 7, 7]]),
    arrays([[0, 1], [1, 4], [5, 5]], [0, 0, 1], [[0, 0], [4, 4]]),
    arrays([[0.0], [5], [2]], [0, 1, 1], [[1.0], [4], [9]]),
    arrays([[1.0, 1], [3, 2], [8, 6]], [0, 0, 2], [[0.0, 0], [5, 9], [7, 7]]),
    arrays([[0.0, 1], [1, 2], [5, 9], [8, 0]], [0, 0, 0, 1], [[1.0, 1], [7, 1]]),
]
HIDDEN_CLUSTERS = [
    arrays([[1.5, 0], [2, 3], [6, 6], [8, 5], [7, 9]], [0, 0, 1, 1, 1], [[0.0, 1], [5, 5]]),
    arrays([[4.0], [-1], [10], [3], [12]], [1, 0, 2, 1, 2], [[0.0], [5], [9]]),
    arrays([[2, 7], [3, 4], [9, 0], [6, 1]], [1, 1, 0, 0], [[8, 2], [1, 1]]),
    arrays([[0.0, 1, 2], [4, 4, 1], [1, 0, 5], [6, 2, 2]], [0, 1, 1, 0], [[1.0, 1, 1], [5, 3, 0]]),
    arrays([[2.0, 2], [4, 7], [5, 0]], [1, 2, 1], [[-3.0, 8], [3, 1], [4, 4]]),
    arrays([[1.0, 5], [2, 2]], [0, 0], [[0.0, 3], [6, 6]]),
]


# sse_by_hand


def sse_by_hand():
    low, high = (1 + 3 + 4) / 3, (9 + 11 + 16) / 3
    return sum((x - low) ** 2 for x in [1, 3, 4]) + sum((x - high) ** 2 for x in [9, 11, 16])


def at_the_start():
    """That is the SSE with the starting centres. Update them, and go on until no point moves."""
    return np.sum((np.array([3, 4, 9, 11, 16]) - 4) ** 2)


def after_one_update():
    """That is the SSE after one iteration. Assign again: some points now change cluster."""
    return np.sum((np.array([3, 4, 9, 11, 16]) - 8.6) ** 2)


def last_update_missing():
    """Your clusters are right, but the centres are still the old ones. Update once more."""
    return np.sum((np.array([1, 3, 4, 9, 11, 16]) - np.repeat([1, 8.6], 3)) ** 2)


def averaged_by_hand():
    """That is the mean of the squared errors. The SSE is their sum."""
    return np.mean((np.array([1, 3, 4, 9, 11, 16]) - np.repeat([8 / 3, 12], 3)) ** 2)


def not_squared_by_hand():
    """That is the sum of the distances. Square each one first."""
    return np.sum(np.abs(np.array([1, 3, 4, 9, 11, 16]) - np.repeat([8 / 3, 12], 3)))


# assign


def assign(X, centers):
    return np.array([np.sum((centers - x) ** 2, axis=1).argmin() for x in X])


def assign_with_loops(X, centers):
    import math

    labels = []
    for x in X:
        best = 0
        for k, center in enumerate(centers):
            if math.dist(x, center) <= math.dist(x, centers[best]):
                best = k
        labels.append(best)
    return labels


def nearest_point_to_each_centre(X, centers):
    """This finds each centre's nearest point. We want each point's nearest centre: check the axis
    of your argmin."""
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=0)


def summed_over_centres(X, centers):
    """This adds the squares over the centres. A distance adds them over the features: check the
    axis of your sum."""
    return [((centers - x) ** 2).sum(axis=0).argmin() for x in X]


def farthest(X, centers):
    """This picks the farthest centre. The nearest has the smallest distance."""
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmax(axis=1)


def squared_after_adding(X, centers):
    """This adds the differences first, so that they can cancel. Square each one, and then add."""
    return ((X[:, None] - centers).sum(axis=2) ** 2).argmin(axis=1)


def by_manhattan(X, centers):
    """This adds absolute differences, which is the Manhattan distance. k-means squares them."""
    return np.abs(X[:, None] - centers).sum(axis=2).argmin(axis=1)


def smallest_distances(X, centers):
    """These are the smallest squared distances. Return where each one is, with argmin."""
    return ((X[:, None] - centers) ** 2).sum(axis=2).min(axis=1)


def numbered_from_one(X, centers):
    """Your clusters start at 1, as on paper. In code, the first centre is number 0."""
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1) + 1


def one_distance_for_all(X, centers):
    """Every point goes to centre 0. A sum or a norm with no `axis` merges all K distances into one
    number, which leaves argmin no choice."""
    return [np.argmin(np.sum((centers - x) ** 2)) for x in X]


def squares_not_added(X, centers):
    """This finds the smallest single square. First add each centre's squares into one distance."""
    return [np.argmin((centers - x) ** 2) for x in X]


# update


def update(X, labels, centers):
    moved = centers.astype(float)
    for k in np.unique(labels):
        moved[k] = X[labels == k].mean(axis=0)
    return moved


def update_with_loops(X, labels, centers):
    result = []
    for k, center in enumerate(centers):
        members = [x for x, label in zip(X, labels) if label == k] or [center]
        result.append([sum(column) / len(members) for column in zip(*members)])
    return result


def mean_of_everything(X, labels, centers):
    """This averages all of a cluster's numbers into one. Take one mean for each feature: which
    axis runs over the points?"""
    moved = centers.astype(float)
    for k in np.unique(labels):
        moved[k] = X[labels == k].mean()
    return moved


def integer_centres(X, labels, centers):
    """The fractions are lost: a copy of an array of integers still holds only integers."""
    moved = centers.copy()
    for k in np.unique(labels):
        moved[k] = X[labels == k].mean(axis=0)
    return moved


def empty_is_nan(X, labels, centers):
    """An empty cluster has no mean, so NumPy gives NaN. Keep that cluster's old centre."""
    return [X[labels == k].mean(axis=0) for k in range(len(centers))]


def empty_is_dropped(X, labels, centers):
    """An empty cluster has vanished. Return all K centres, and keep its old one."""
    return [X[labels == k].mean(axis=0) for k in np.unique(labels)]


def empty_is_zero(X, labels, centers):
    """An empty cluster's centre has jumped to 0. It should stay where it was."""
    moved = np.zeros(centers.shape)
    for k in np.unique(labels):
        moved[k] = X[labels == k].mean(axis=0)
    return moved


def mean_of_each_point(X, labels, centers):
    """This averages each point's features. Average each feature over the points: check the axis."""
    moved = centers.astype(float)
    for k in np.unique(labels):
        moved[k] = X[labels == k].mean(axis=1)
    return moved


def middle_for_mean(X, labels, centers):
    """This takes the middle of each cluster's values. k-means takes their mean."""
    moved = centers.astype(float)
    for k in np.unique(labels):
        moved[k] = np.median(X[labels == k], axis=0)
    return moved


# sse


def sse(X, labels, centers):
    return np.sum((X - centers[labels]) ** 2)


def sse_with_loops(X, labels, centers):
    import math

    return sum(math.dist(x, centers[label]) ** 2 for x, label in zip(X, labels))


def not_squared(X, labels, centers):
    """This adds up the distances. The SSE adds their squares, so take no root."""
    return np.linalg.norm(X - centers[labels], axis=1).sum()


def averaged(X, labels, centers):
    """This is the mean over the points. The SSE is a sum."""
    return np.sum((X - centers[labels]) ** 2) / len(X)


def averaged_over_entries(X, labels, centers):
    """This is the mean over all points and features. The SSE is a sum."""
    return np.mean((X - centers[labels]) ** 2)


def labels_ignored(X, labels, centers):
    """This measures to the nearest centre. Use the centre that `labels` names."""
    return ((X[:, None] - centers) ** 2).sum(axis=2).min(axis=1).sum()


def centres_ignored(X, labels, centers):
    """This measures to each cluster's mean. Use the given centres, which may be elsewhere."""
    return sum(np.sum((X[labels == k] - X[labels == k].mean(axis=0)) ** 2) for k in set(labels))


def every_centre(X, labels, centers):
    """This measures each point to every centre. Only its own centre counts."""
    return np.sum((X[:, None] - centers) ** 2)


# silhouette


def silhouette(X, labels):
    scores = np.zeros(len(X))
    for j, own in enumerate(labels):
        distances, others = np.linalg.norm(X - X[j], axis=1), np.sum(labels == own) - 1
        if others > 0:
            a = distances[labels == own].sum() / others
            b = min(distances[labels == k].mean() for k in np.unique(labels) if k != own)
            scores[j] = (b - a) / max(a, b)
    return scores.mean()


def silhouette_with_loops(X, labels):
    import math

    total = 0
    for i in range(len(X)):
        by_cluster = {}
        for j in range(len(X)):
            if j != i:
                by_cluster.setdefault(labels[j], []).append(math.dist(X[i], X[j]))
        means = {k: sum(found) / len(found) for k, found in by_cluster.items()}
        if labels[i] in means:
            a, b = means.pop(labels[i]), min(means.values())
            total += 1 - a / b if a < b else b / a - 1
    return total / len(X)


def counts_itself(X, labels):
    """Your a counts the point's distance of 0 to itself. Average over the others only."""
    total = 0
    for D, own in zip(np.linalg.norm(X[:, None] - X, axis=2), labels):
        a, b = D[labels == own].mean(), min(D[labels == k].mean() for k in set(labels) - {own})
        total += (b - a) / max(a, b) * (np.sum(labels == own) > 1)
    return total / len(X)


def all_others_pooled(X, labels):
    """Your b averages over all other clusters together. Take each one's mean, then the smallest."""
    total = 0
    for D, own in zip(np.linalg.norm(X[:, None] - X, axis=2), labels):
        if (others := np.sum(labels == own) - 1) > 0:
            a, b = D[labels == own].sum() / others, D[labels != own].mean()
            total += (b - a) / max(a, b)
    return total / len(X)


def nearest_stranger(X, labels):
    """Your b is the distance to one nearest point. It is a mean, over a whole cluster."""
    total = 0
    for D, own in zip(np.linalg.norm(X[:, None] - X, axis=2), labels):
        if (others := np.sum(labels == own) - 1) > 0:
            a, b = D[labels == own].sum() / others, D[labels != own].min()
            total += (b - a) / max(a, b)
    return total / len(X)


def squared_silhouette(X, labels):
    """This uses squared distances. The silhouette, unlike the SSE, uses plain ones."""
    total = 0
    for D, own in zip(((X[:, None] - X) ** 2).sum(axis=2), labels):
        if (others := np.sum(labels == own) - 1) > 0:
            a = D[labels == own].sum() / others
            b = min(D[labels == k].mean() for k in set(labels) - {own})
            total += (b - a) / max(a, b)
    return total / len(X)


def loner_scores_one(X, labels):
    """A point that is alone in its cluster scores 1 here. It is s that should be 0, and not a."""
    total = 0
    for D, own in zip(np.linalg.norm(X[:, None] - X, axis=2), labels):
        a = D[labels == own].sum() / max(1, np.sum(labels == own) - 1)
        b = min(D[labels == k].mean() for k in set(labels) - {own})
        total += (b - a) / max(a, b)
    return total / len(X)


def loner_left_out(X, labels):
    """A point that is alone in its cluster is left out here. It scores 0, and still counts."""
    scores = []
    for D, own in zip(np.linalg.norm(X[:, None] - X, axis=2), labels):
        if (others := np.sum(labels == own) - 1) > 0:
            a = D[labels == own].sum() / others
            b = min(D[labels == k].mean() for k in set(labels) - {own})
            scores.append((b - a) / max(a, b))
    return np.mean(scores)


def own_cluster_in_b(X, labels):
    """Your b can come from the point's own cluster. Take the smallest mean among the others."""
    total = 0
    for D, own in zip(np.linalg.norm(X[:, None] - X, axis=2), labels):
        if (others := np.sum(labels == own) - 1) > 0:
            a, b = D[labels == own].sum() / others, min(D[labels == k].mean() for k in set(labels))
            total += (b - a) / max(a, b)
    return total / len(X)


def loner_divides_by_zero(X, labels):
    """A point that is alone in its cluster has no a, so NumPy gives NaN. Give it the score 0."""
    total = 0
    for D, own in zip(np.linalg.norm(X[:, None] - X, axis=2), labels):
        a = D[labels == own].sum() / (np.sum(labels == own) - 1)
        b = min(D[labels == k].mean() for k in set(labels) - {own})
        total += (b - a) / max(a, b)
    return total / len(X)


# discretise


def discretise(values, centers):
    ordered = np.sort(centers)
    edges = (ordered[:-1] + ordered[1:]) / 2
    return edges, np.sum(values[:, None] > edges, axis=1)


def discretise_with_loops(values, centers):
    ordered = sorted(centers)
    edges = [(low + high) / 2 for low, high in zip(ordered, ordered[1:])]
    return edges, [len([edge for edge in edges if edge <= value]) for value in values]


def unsorted_centres(values, centers):
    """These borders lie between centres that are not neighbours. Sort the centres first."""
    edges = (centers[:-1] + centers[1:]) / 2
    return edges, np.sum(values[:, None] > edges, axis=1)


def cluster_numbers(values, centers):
    """The borders are right, but the bins follow the centres' given order. Bin 0 is the lowest."""
    ordered = np.sort(centers)
    return (ordered[:-1] + ordered[1:]) / 2, np.abs(values[:, None] - centers).argmin(axis=1)


def half_gaps(values, centers):
    """These are half the gaps between the centres. A border is the mean of two neighbours."""
    edges = np.diff(np.sort(centers)) / 2
    return edges, np.sum(values[:, None] > edges, axis=1)


def bins_from_one(values, centers):
    """Your bins start at 1. The lowest is bin 0."""
    edges = (np.sort(centers)[:-1] + np.sort(centers)[1:]) / 2
    return edges, 1 + np.sum(values[:, None] > edges, axis=1)


def bins_reversed(values, centers):
    """Your bins run from high to low. Count the borders below a value, and not those above it."""
    edges = (np.sort(centers)[:-1] + np.sort(centers)[1:]) / 2
    return edges, np.sum(values[:, None] < edges, axis=1)


def nothing_sorted(values, centers):
    """The borders and the bins both follow the centres' given order. Sort the centres first."""
    return (centers[:-1] + centers[1:]) / 2, np.abs(values[:, None] - centers).argmin(axis=1)


def centres_for_borders(values, centers):
    """The borders are right, but the bins change at the centres. Compare with the borders."""
    ordered = np.sort(centers)
    return (ordered[:-1] + ordered[1:]) / 2, np.sum(values[:, None] > ordered, axis=1)


# k_medians


def k_medians(X, centers, iterations):
    moved = centers.astype(float)
    for _ in range(iterations):
        labels = np.abs(X[:, None] - moved).sum(axis=2).argmin(axis=1)
        for k in np.unique(labels):
            moved[k] = np.median(X[labels == k], axis=0)
    return moved


def k_medians_with_loops(X, centers, iterations):
    import statistics

    centers = centers.tolist()
    for _ in range(iterations):
        groups = [[] for _ in centers]
        for x in X.tolist():
            distances = [sum(abs(a - b) for a, b in zip(x, center)) for center in centers]
            groups[max(k for k, D in enumerate(distances) if min(distances) == D)].append(x)
        for k, group in enumerate(groups):
            centers[k] = [statistics.median(column) for column in zip(*group)] or centers[k]
    return centers


def still_means(X, centers, iterations):
    """The update still takes means, so an outlier drags its centre. Take medians."""
    moved = centers.astype(float)
    for _ in range(iterations):
        labels = np.abs(X[:, None] - moved).sum(axis=2).argmin(axis=1)
        for k in np.unique(labels):
            moved[k] = X[labels == k].mean(axis=0)
    return moved


def still_euclidean(X, centers, iterations):
    """The assignment still squares the differences. Add their absolute values."""
    moved = centers.astype(float)
    for _ in range(iterations):
        labels = ((X[:, None] - moved) ** 2).sum(axis=2).argmin(axis=1)
        for k in np.unique(labels):
            moved[k] = np.median(X[labels == k], axis=0)
    return moved


def median_of_everything(X, centers, iterations):
    """This takes one median of all of a cluster's numbers. Take one for each feature."""
    moved = centers.astype(float)
    for _ in range(iterations):
        labels = np.abs(X[:, None] - moved).sum(axis=2).argmin(axis=1)
        for k in np.unique(labels):
            moved[k] = np.median(X[labels == k])
    return moved


def assigned_once(X, centers, iterations):
    """This is the result of one iteration. Assign again each time, to the latest centres."""
    moved, labels = centers.astype(float), np.abs(X[:, None] - centers).sum(axis=2).argmin(axis=1)
    for k in np.unique(labels):
        moved[k] = np.median(X[labels == k], axis=0)
    return moved


def integer_medians(X, centers, iterations):
    """The halves are lost: a copy of an array of integers still holds only integers."""
    moved = centers.copy()
    for _ in range(iterations):
        labels = np.abs(X[:, None] - moved).sum(axis=2).argmin(axis=1)
        for k in np.unique(labels):
            moved[k] = np.median(X[labels == k], axis=0)
    return moved


def empty_median(X, centers, iterations):
    """An empty cluster has no median, so NumPy gives NaN. Keep that cluster's old centre."""
    for _ in range(iterations):
        labels = np.abs(X[:, None] - centers).sum(axis=2).argmin(axis=1)
        centers = np.array([np.median(X[labels == k], axis=0) for k in range(len(centers))])
    return centers


def runs_to_the_end(X, centers, iterations):
    """This goes on for too long. Stop after `iterations` iterations, converged or not."""
    moved = centers.astype(float)
    for _ in range(100):
        labels = np.abs(X[:, None] - moved).sum(axis=2).argmin(axis=1)
        for k in np.unique(labels):
            moved[k] = np.median(X[labels == k], axis=0)
    return moved


def upper_middle(X, centers, iterations):
    """An even number of values has two in the middle. Their median is the mean of those two."""
    moved = centers.astype(float)
    for _ in range(iterations):
        labels = np.abs(X[:, None] - moved).sum(axis=2).argmin(axis=1)
        for k in np.unique(labels):
            moved[k] = np.sort(X[labels == k], axis=0)[np.sum(labels == k) // 2]
    return moved


WHOLE_OF_K_MEANS = [kmeans.lloyd, ml.KMeans]
NEAREST_NEIGHBOURS = [ml.KNeighborsClassifier, ml.KNeighborsRegressor, ml.KDTree]

EXERCISES = [
    ByHand(
        solution=sse_by_hand,
        points=2,
        decimals=2,
        hints=[
            "Follow the worked example. With one feature, the border between the clusters is "
            "halfway between the two centres.",
            "After the first assignment, one cluster has a single point. Update, and assign again.",
            "It takes two updates. With the final centres, square each point's distance to its "
            "own centre, and add the six squares.",
        ],
        mistakes=[
            at_the_start,
            after_one_update,
            last_update_missing,
            averaged_by_hand,
            not_squared_by_hand,
        ],
    ),
    Exercise(
        solution=assign,
        points=2,
        hints=[
            "Solve it for one point first, and then loop over the points.",
            "One point has K squared distances. You want the position of the smallest.",
            "Square the differences and add along each row, to get one number for each centre. "
            "Then use `argmin`.",
        ],
        public=[
            arrays([[0], [5], [3]], [[1], [4]]),
            arrays([[0, 0], [9, 1], [1, 8], [2, 1]], [[8, 0], [0, 9], [1, 1]]),
            arrays([[0, 0], [6, 1]], [[5, 0], [3, 3]]),
            arrays([[1.5, 0, 2], [4, 4, 4], [0, 1, 0.5]], [[3.0, 3, 3], [0, 0, 1]]),
        ],
        hidden=[
            arrays([[7], [-2], [3], [12], [4.5]], [[10], [0], [5]]),
            arrays([[1, 9], [8, 2], [2, 7], [9, 0], [7, 3]], [[9, 1], [1, 8]]),
            arrays([[1, 1], [9, 1], [5, 7], [0, 2], [6, 6]], [[5, 5], [8, 1]]),
            arrays([[0, 0], [-4, 5], [3, -3], [1, 1]], [[-3, 3], [2, -2], [0, 3.5], [9, 9]]),
            arrays([[1, 2, 3], [6, 5, 4], [0, 0, 9], [5, 5, 5], [2, 2, 2]], [[5, 5, 4], [1, 1, 4]]),
            arrays([[2, 3], [4, 1], [0, 0]], [[1, 1]]),
        ],
        mistakes=[
            nearest_point_to_each_centre,
            summed_over_centres,
            farthest,
            squared_after_adding,
            by_manhattan,
            smallest_distances,
            numbered_from_one,
            one_distance_for_all,
            squares_not_added,
        ],
        another_way=assign_with_loops,
        library=[steps.assign, steps.squared_distances, *WHOLE_OF_K_MEANS, *NEAREST_NEIGHBOURS],
    ),
    Exercise(
        solution=update,
        points=2,
        hints=[
            "Start from a copy of the old centres, and replace them one at a time.",
            "The mask `labels == k` picks the rows of X that are in cluster k.",
            "If the mask picks any rows, average them down the columns, with `axis=0`. If it "
            "picks none, leave that centre alone.",
        ],
        public=PUBLIC_CLUSTERS,
        hidden=HIDDEN_CLUSTERS,
        mistakes=[
            mean_of_everything,
            integer_centres,
            empty_is_nan,
            empty_is_dropped,
            empty_is_zero,
            mean_of_each_point,
            middle_for_mean,
        ],
        another_way=update_with_loops,
        library=[steps.update, *WHOLE_OF_K_MEANS],
    ),
    Exercise(
        solution=sse,
        points=1,
        hints=[
            "Each point adds its squared distance to one centre: its own.",
            "Point j's centre is the row of `centers` whose number is `labels[j]`.",
            "Square every difference between a point and its centre, and add them all. There is "
            "no root and no division.",
        ],
        public=PUBLIC_CLUSTERS,
        hidden=HIDDEN_CLUSTERS,
        mistakes=[
            not_squared,
            averaged,
            averaged_over_entries,
            labels_ignored,
            centres_ignored,
            every_centre,
        ],
        another_way=sse_with_loops,
        library=[steps.sse, steps.squared_errors, *WHOLE_OF_K_MEANS],
    ),
    Exercise(
        solution=silhouette,
        points=3,
        hints=[
            "Loop over the points. For each, find its distances to all the points just once.",
            "A mask such as `labels == k` picks the distances to one cluster. Your own cluster "
            "gives a, and the smallest mean among the others gives b.",
            "The distances to your own cluster include a 0, to the point itself. So divide their "
            "sum by one less than the cluster's size, and deal with a size of 1 first.",
        ],
        public=[
            arrays([[0], [1], [5], [7]], [0, 0, 1, 1]),
            arrays([[0], [1], [5]], [0, 0, 1]),
            arrays([[0, 0], [0, 2], [3, 4], [4, 4], [9, 0], [9, 1]], [0, 0, 1, 1, 2, 2]),
            arrays([[0, 0], [1, 0], [6, 1], [7, 0], [2, 2]], [1, 0, 0, 1, 1]),
        ],
        hidden=[
            arrays([[1], [2], [4], [10], [13]], [0, 0, 0, 1, 1]),
            arrays([[0, 1], [2, 0], [5, 5], [6, 7], [1, 1]], [1, 1, 0, 0, 1]),
            arrays([[0], [2], [6], [7], [20], [23]], [2, 2, 0, 0, 1, 1]),
            arrays([[0, 0, 1], [5, 1, 0], [1, 1, 1], [4, 0, 2], [9, 9, 9]], [0, 0, 1, 1, 1]),
            arrays([[0, 0], [1, 2], [8, 8], [4, 0], [5, 1]], [0, 0, 1, 2, 2]),
            arrays([[3.5], [0], [9], [4]], [0, 1, 2, 0]),
        ],
        mistakes=[
            counts_itself,
            all_others_pooled,
            nearest_stranger,
            squared_silhouette,
            loner_scores_one,
            loner_left_out,
            own_cluster_in_b,
            loner_divides_by_zero,
        ],
        another_way=silhouette_with_loops,
    ),
    Exercise(
        solution=discretise,
        points=2,
        hints=[
            "Put the centres in order first. Then each border belongs to two neighbours.",
            "A border is the mean of one sorted centre and the next.",
            "A value's bin is the number of borders that lie below it.",
        ],
        public=[
            arrays([1, 6, 2], [2, 5]),
            arrays([8, 0, 4], [9, 1, 5]),
            arrays([-3.5, 12, 1.5, 30], [10.0, -2, 20, 3]),
        ],
        hidden=[
            arrays([5, 1, 9, 3], [1, 4, 8]),
            arrays([0.2, 0.9, 0.4], [0.1, 0.8]),
            arrays([181, 230, 199, 205], [216.5, 187, 198]),
            arrays([7, 2], [6, 3]),
            arrays([-9, -1, 4, 100, 11], [0, 15, -6, 5, 40]),
            arrays([2.5, 2.6], [7.0, 1, 2, 4]),
        ],
        mistakes=[
            unsorted_centres,
            cluster_numbers,
            half_gaps,
            bins_from_one,
            bins_reversed,
            nothing_sorted,
            centres_for_borders,
        ],
        another_way=discretise_with_loops,
    ),
    Exercise(
        solution=k_medians,
        points=3,
        hints=[
            "It is your assign and your update inside a loop, with one change in each.",
            "Copy the centres as floats. In each iteration, label all the points first, and only "
            "then move the centres.",
            "In the assignment, `np.abs` takes the place of the square. In the update, take "
            "the median down the columns, and skip a cluster that has no points.",
        ],
        public=[
            arrays([[0.0], [1], [6], [7], [50]], [[0.0], [5]], 1),
            arrays([[0.0, 0], [7, 1], [3, 4], [2, 6], [6, 0]], [[5.0, 0], [3, 3]], 1),
            arrays([[0.0], [2], [3], [10], [11], [14]], [[0.0], [3]], 3),
            arrays([[0, 1], [1, 4], [8, 8], [9, 5]], [[0, 0], [9, 9]], 2),
            arrays([[1.0, 1], [2, 5], [4, 2]], [[0.0, 0], [30, 30]], 1),
            arrays([[1.0], [4], [5], [9], [13], [16], [20]], [[1.0], [2]], 2),
        ],
        hidden=[
            arrays([[1.0], [2], [4], [20], [21], [90]], [[0.0], [3]], 1),
            arrays([[1.0, 1], [9, 2], [5, 6], [4, 9], [8, 0], [40, 3]], [[8.0, 1], [5, 5]], 1),
            arrays([[1.0], [3], [4], [12], [15], [16], [19]], [[1.0], [4]], 4),
            arrays([[0, 0, 1], [1, 3, 0], [7, 7, 8], [8, 4, 9]], [[9, 9, 9], [1, 1, 1]], 2),
            arrays([[0.0, 2], [1, 0], [9, 7], [7, 10]], [[0.0, 0], [-20, 40], [8, 8]], 2),
            arrays([[2.0, 9], [3, 1], [70, 4]], [[0.0, 0]], 1),
        ],
        mistakes=[
            still_means,
            still_euclidean,
            median_of_everything,
            assigned_once,
            integer_medians,
            empty_median,
            runs_to_the_end,
            upper_middle,
        ],
        another_way=k_medians_with_loops,
    ),
    Written(
        name="five_types",
        points=3,
        model_answer="Any three of these. The shop chose five, and k-means returns five clusters "
        "even in noise: compare other K by the elbow or the silhouette. Income in pounds drowns "
        "age in years, so the types are only income bands: standardise. One run may be a poor "
        "local optimum: use several starts, and see whether they agree. A few very rich customers "
        "can drag or take a centre: look at the data, or use k-medians. The real groups may not "
        "be round or of like size: plot them, or try a mixture.",
    ),
]
