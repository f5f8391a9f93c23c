"""Solutions, cases and known mistakes for the lesson on fast neighbour search."""

import numpy as np

import course_ml as ml
from course_ml.algorithms import kdbuild, lsh
from course_ml.exercises.records import ByHand, Exercise, Written


def arrays(*arguments):
    """A case in which every list is an array."""
    return tuple(np.array(item) if isinstance(item, list) else item for item in arguments)


def node(feature, cut, left, right):
    return {"feature": feature, "cut": cut, "left": left, "right": right}


# median_split


def median_split(X):
    feature = np.argmax(X.max(axis=0) - X.min(axis=0))
    cut = np.sort(X[:, feature])[len(X) // 2]
    return feature, cut, X[:, feature] < cut


def split_with_loops(X):
    columns = [list(column) for column in zip(*X)]
    widths = [max(column) - min(column) for column in columns]
    feature = widths.index(max(widths))
    cut = sorted(columns[feature])[len(X) // 2]
    return [feature, cut, [value < cut for value in columns[feature]]]


def largest_value(X):
    """This picks the feature with the largest value. A width is the largest minus the smallest."""
    f = X.max(axis=0).argmax()
    cut = np.sort(X[:, f])[len(X) // 2]
    return f, cut, X[:, f] < cut


def averaged_median(X):
    """`np.median` averages the two middle values. Our cut is the one at position N // 2."""
    f = np.ptp(X, axis=0).argmax()
    return f, np.median(X[:, f]), X[:, f] < np.median(X[:, f])


def unsorted_middle(X):
    """This cuts at the value in the middle row. Put the values in order first."""
    f = np.ptp(X, axis=0).argmax()
    return f, X[len(X) // 2, f], X[:, f] < X[len(X) // 2, f]


def cut_goes_left(X):
    """The point on the cut has gone left. In a k-d tree, only points below the cut go left."""
    f = np.ptp(X, axis=0).argmax()
    cut = np.sort(X[:, f])[len(X) // 2]
    return f, cut, X[:, f] <= cut


def mask_of_sorted(X):
    """These booleans describe the sorted values. They must follow the rows of X as they are."""
    f = np.ptp(X, axis=0).argmax()
    values = np.sort(X[:, f])
    return f, values[len(X) // 2], values < values[len(X) // 2]


def largest_variance(X):
    """This picks the feature by its variance. A width is the largest value minus the smallest."""
    f = X.var(axis=0).argmax()
    cut = np.sort(X[:, f])[len(X) // 2]
    return f, cut, X[:, f] < cut


def mask_of_right(X):
    """These booleans mark the rows that go right. `True` is for the rows below the cut."""
    f = np.ptp(X, axis=0).argmax()
    cut = np.sort(X[:, f])[len(X) // 2]
    return f, cut, X[:, f] >= cut


def position_for_cut(X):
    """This returns the position N // 2. The cut is the sorted value at that position."""
    f = np.ptp(X, axis=0).argmax()
    return f, len(X) // 2, X[:, f] < np.sort(X[:, f])[len(X) // 2]


def rows_for_mask(X):
    """The third result holds the left rows themselves. Give one boolean for each row of X."""
    f = np.ptp(X, axis=0).argmax()
    cut = np.sort(X[:, f])[len(X) // 2]
    return f, cut, X[X[:, f] < cut]


# box_distance


def box_distance(q, low, high):
    nearest = np.minimum(np.maximum(q, low), high)
    return np.sqrt(np.sum((q - nearest) ** 2))


def box_with_loops(q, low, high):
    return sum(max(a - x, 0, x - b) ** 2 for x, a, b in zip(q, low, high)) ** 0.5


def squared_box(q, low, high):
    """This is the squared distance. Take the root, or the search will prune the wrong boxes."""
    return np.sum((q - np.clip(q, low, high)) ** 2)


def to_centre(q, low, high):
    """This measures to the centre of the box. Its nearest point can be much closer."""
    return np.linalg.norm(q - (low + high) / 2)


def to_corner(q, low, high):
    """This measures to the nearest corner. A feature that is within its range has a gap of 0."""
    return np.linalg.norm(np.minimum(abs(q - low), abs(q - high)))


def gaps_added(q, low, high):
    """This adds the gaps, which is the Manhattan distance. We want the Euclidean one."""
    return np.sum(abs(q - np.clip(q, low, high)))


def above_only(q, low, high):
    """This sees only features above `high`. A feature below `low` has a gap too."""
    return np.linalg.norm(np.maximum(q - high, 0))


def to_low_or_high(q, low, high):
    """This measures to `low` or `high` as a whole. Find the gap for each feature on its own."""
    return min(np.linalg.norm(q - low), np.linalg.norm(q - high))


def two_features_only(q, low, high):
    """This uses features 0 and 1 only. A box can have any number of features."""
    gaps = q - np.clip(q, low, high)
    return np.hypot(gaps[0], gaps[1])


# hash_signature


def hash_signature(x, planes, offsets):
    return (planes @ x > offsets).astype(int)


def signature_with_loops(x, planes, offsets):
    return [sum(a * b for a, b in zip(w, x)) > offset for w, offset in zip(planes, offsets)]


def no_offsets(x, planes, offsets):
    """This compares with 0. Each plane has its own offset to compare with."""
    return planes @ x > 0


def offsets_added(x, planes, offsets):
    """This adds the offset. The test is whether w · x is greater than b."""
    return planes @ x + offsets > 0


def on_plane_is_one(x, planes, offsets):
    """A point exactly on a plane gets a 1 here. It should get a 0."""
    return planes @ x >= offsets


def signs_for_bits(x, planes, offsets):
    """These are signs, and one side is -1. A bit is 0 or 1."""
    return np.sign(planes @ x - offsets)


def products_not_added(x, planes, offsets):
    """`*` multiplies place by place. A dot product also adds up those products, for each plane."""
    return planes * x > offsets


def columns_for_planes(x, planes, offsets):
    """This takes each column of `planes` as a w. A plane is a row, so mind the order around `@`."""
    return x @ planes > offsets


# miss_by_hand


def miss_by_hand():
    same_bucket = 0.8**5
    return (1 - same_bucket) ** 4


def chance_of_finding():
    """This is the probability that the neighbour is found. We want its opposite."""
    return 1 - (1 - 0.8**5) ** 4


def bits_and_tables_swapped():
    """The bits and the tables have changed places. Each table has 5 bits, and there are 4."""
    return (1 - 0.8**4) ** 5


def one_table():
    """This is the chance that one table fails. The search misses only if all of them do."""
    return 1 - 0.8**5


def every_table_needed():
    """This needs a shared bucket in every table. One table is enough to find the neighbour."""
    return 1 - 0.8**20


def separation_for_p():
    """In the formula, p is the chance of staying on the same side. You were given its opposite."""
    return (1 - 0.2**5) ** 4


def formula_as_it_stands():
    """The formula gives the chance of a find, and its p is the chance of not being separated."""
    return 1 - (1 - 0.2**5) ** 4


# lsh_search


def lsh_search(X, buckets, q, q_buckets, k):
    candidates = np.flatnonzero((buckets == q_buckets).any(axis=1))
    squared_distances = np.sum((X[candidates] - q) ** 2, axis=1)
    return candidates[np.argsort(squared_distances)[:k]]


def lookup_with_loops(X, buckets, q, q_buckets, k):
    import math

    rows = {j for t, own in enumerate(q_buckets) for j in range(len(X)) if buckets[j][t] == own}
    return sorted(rows, key=lambda j: math.dist(X[j], q))[:k]


def tables_intersected(X, buckets, q, q_buckets, k):
    """This needs a shared bucket in every table. A candidate needs one in at least one table."""
    rows = np.flatnonzero((buckets == q_buckets).all(axis=1))
    return rows[np.argsort(np.linalg.norm(X[rows] - q, axis=1))[:k]]


def not_ranked(X, buckets, q, q_buckets, k):
    """These are the first candidates, not the nearest. Rank them by their distance from q."""
    return np.flatnonzero((buckets == q_buckets).any(axis=1))[:k]


def places_for_rows(X, buckets, q, q_buckets, k):
    """These are places in your list of candidates. Turn them back into row numbers of X."""
    rows = np.flatnonzero((buckets == q_buckets).any(axis=1))
    return np.argsort(np.linalg.norm(X[rows] - q, axis=1))[:k]


def listed_twice(X, buckets, q, q_buckets, k):
    """A row that shares a bucket in two tables comes back twice. List each candidate once."""
    rows = np.nonzero(buckets == q_buckets)[0]
    return rows[np.argsort(np.linalg.norm(X[rows] - q, axis=1))[:k]]


def tables_mixed(X, buckets, q, q_buckets, k):
    """This matches bucket numbers across tables. Compare within the same table only."""
    rows = np.flatnonzero(np.isin(buckets, q_buckets).any(axis=1))
    return rows[np.argsort(np.linalg.norm(X[rows] - q, axis=1))[:k]]


def brute_force(X, buckets, q, q_buckets, k):
    """This ranks every row. LSH ranks only the candidates, even if it then misses a nearer row."""
    return np.argsort(np.linalg.norm(X - q, axis=1))[:k]


def manhattan_ranking(X, buckets, q, q_buckets, k):
    """This ranks by the sum of the gaps, which is the Manhattan distance. Use the Euclidean one."""
    rows = np.flatnonzero((buckets == q_buckets).any(axis=1))
    return rows[np.argsort(np.abs(X[rows] - q).sum(axis=1), kind="stable")[:k]]


def every_candidate(X, buckets, q, q_buckets, k):
    """This returns every candidate. Keep only the nearest k."""
    rows = np.flatnonzero((buckets == q_buckets).any(axis=1))
    return rows[np.argsort(np.linalg.norm(X[rows] - q, axis=1))]


def points_for_rows(X, buckets, q, q_buckets, k):
    """These are the points themselves. Return their row numbers."""
    rows = np.flatnonzero((buckets == q_buckets).any(axis=1))
    return X[rows[np.argsort(np.linalg.norm(X[rows] - q, axis=1))[:k]]]


# recall


def recall(found, true):
    hits = [len(set(mine) & set(right)) for mine, right in zip(found, true)]
    return np.mean(hits) / true.shape[1]


def recall_with_loops(found, true):
    hits = [row in list(found[i]) for i in range(len(true)) for row in true[i]]
    return sum(hits) / len(hits)


def same_place(found, true):
    """This compares place by place. A neighbour counts wherever it stands in its query's row."""
    return np.mean(found == true)


def queries_pooled(found, true):
    """This accepts a neighbour of any query. Compare each query with its own row only."""
    return np.mean(np.isin(found, true))


def hits_per_query(found, true):
    """This is the number found for each query. Recall is a share of the k neighbours."""
    return np.mean([len(set(a) & set(b)) for a, b in zip(found, true)])


def shares_added(found, true):
    """This adds up the queries' shares. Take their mean."""
    return sum(len(set(a) & set(b)) / len(b) for a, b in zip(found, true))


def over_union(found, true):
    """This divides by all the rows in either list. Divide by the number of true neighbours."""
    return np.mean([len(set(a) & set(b)) / len(set(a) | set(b)) for a, b in zip(found, true)])


def sorted_places(found, true):
    """Sorted rows still do not line up when one neighbour is missing. Count what the rows share."""
    return np.mean(np.sort(found) == np.sort(true))


def over_queries(found, true):
    """This divides a query's hits by the number of queries. Divide by k, the length of a row."""
    return np.mean([len(set(a) & set(b)) / len(true) for a, b in zip(found, true)])


# kd_search


def kd_search(tree, q, best=float("inf")):
    if not isinstance(tree, dict):
        distances = np.sqrt(np.sum((np.array(tree) - q) ** 2, axis=1))
        return min(best, distances.min()), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    near, far = ("left", "right") if gap < 0 else ("right", "left")
    best, measured = kd_search(tree[near], q, best)
    if abs(gap) < best:
        best, more = kd_search(tree[far], q, best)
        measured += more
    return best, measured


def search_with_a_stack(tree, q, best=float("inf")):
    import math

    waiting, measured = [(tree, 0)], 0
    while waiting:
        tree, gap = waiting.pop()
        if gap > best:
            continue
        if isinstance(tree, list):
            best, measured = min(best, *(math.dist(x, q) for x in tree)), measured + len(tree)
        else:
            gap = q[tree["feature"]] - tree["cut"]
            near, far = ("left", "right") if gap <= 0 else ("right", "left")
            waiting += [(tree[far], abs(gap)), (tree[near], 0)]
    return [best, measured]


def no_backtracking(tree, q, best=float("inf")):
    """This stops at the first leaf. A nearer point may lie across a cut: go back and test each."""
    while isinstance(tree, dict):
        tree = tree["left" if q[tree["feature"]] < tree["cut"] else "right"]
    return np.linalg.norm(tree - q, axis=1).min(), len(tree)


def no_pruning(tree, q, best=float("inf")):
    """This measures every point. Skip the other side when the cut is too far away."""
    if not isinstance(tree, dict):
        return np.linalg.norm(tree - q, axis=1).min(), len(tree)
    (a, m), (b, n) = no_pruning(tree["left"], q), no_pruning(tree["right"], q)
    return min(a, b), m + n


def squared_gap(tree, q, best=float("inf")):
    """This compares a squared distance with a plain one. Square both, or neither."""
    if not isinstance(tree, dict):
        return min(best, *np.linalg.norm(tree - q, axis=1)), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    best, m = squared_gap(tree["left" if gap < 0 else "right"], q, best)
    far = tree["right" if gap < 0 else "left"]
    best, n = squared_gap(far, q, best) if gap**2 < best else (best, 0)
    return best, m + n


def squared_best(tree, q, best=float("inf")):
    """This tests the plain distance to the cut against a squared best. Square both, or neither."""
    if not isinstance(tree, dict):
        return min(best, *np.linalg.norm(tree - q, axis=1)), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    best, m = squared_best(tree["left" if gap < 0 else "right"], q, best)
    far = tree["right" if gap < 0 else "left"]
    best, n = squared_best(far, q, best) if abs(gap) < best**2 else (best, 0)
    return best, m + n


def signed_gap(tree, q, best=float("inf")):
    """Left of a cut, your distance to it is negative, so nothing is pruned. Drop its sign."""
    if not isinstance(tree, dict):
        return min(best, *np.linalg.norm(tree - q, axis=1)), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    best, m = signed_gap(tree["left" if gap < 0 else "right"], q, best)
    far = tree["right" if gap < 0 else "left"]
    best, n = signed_gap(far, q, best) if gap < best else (best, 0)
    return best, m + n


def best_not_passed(tree, q, best=float("inf")):
    """The other side starts again from infinity, and so prunes too little. Hand it `best`."""
    if not isinstance(tree, dict):
        return np.linalg.norm(tree - q, axis=1).min(), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    best, m = best_not_passed(tree["left" if gap < 0 else "right"], q)
    far = tree["right" if gap < 0 else "left"]
    other, n = best_not_passed(far, q) if abs(gap) < best else (best, 0)
    return min(best, other), m + n


def best_overwritten(tree, q, best=float("inf")):
    """A leaf replaces `best` even when its own points are farther. Keep the smaller distance."""
    if not isinstance(tree, dict):
        return np.linalg.norm(tree - q, axis=1).min(), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    best, m = best_overwritten(tree["left" if gap < 0 else "right"], q, best)
    far = tree["right" if gap < 0 else "left"]
    best, n = best_overwritten(far, q, best) if abs(gap) < best else (best, 0)
    return best, m + n


def left_first(tree, q, best=float("inf")):
    """This always starts on the left. Start on the query's side: only the other may be skipped."""
    if not isinstance(tree, dict):
        return min(best, *np.linalg.norm(tree - q, axis=1)), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    near, far = "left", "right"
    best, m = left_first(tree[near], q, best)
    best, n = left_first(tree[far], q, best) if abs(gap) < best else (best, 0)
    return best, m + n


def count_overwritten(tree, q, best=float("inf")):
    """When both sides are searched, only the second is counted. Add the two counts."""
    if not isinstance(tree, dict):
        return min(best, *np.linalg.norm(tree - q, axis=1)), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    near, far = ("left", "right") if gap < 0 else ("right", "left")
    best, m = count_overwritten(tree[near], q, best)
    best, n = count_overwritten(tree[far], q, best) if abs(gap) < best else (best, 0)
    return best, n or m


def root_not_taken(tree, q, best=float("inf")):
    """A leaf gives a squared distance here. Take its root before you compare or return it."""
    if not isinstance(tree, dict):
        return min(best, *np.sum((tree - q) ** 2, axis=1)), len(tree)
    gap = q[tree["feature"]] - tree["cut"]
    near, far = ("left", "right") if gap < 0 else ("right", "left")
    best, m = root_not_taken(tree[near], q, best)
    best, n = root_not_taken(tree[far], q, best) if abs(gap) < best else (best, 0)
    return best, m + n


HALF = node(1, 6, [[1, 1], [3, 2]], [[2, 6], [4, 7]])
BOARD = node(0, 6, HALF, node(1, 5, [[6, 4], [9, 1]], [[7, 5], [10, 7]]))
UNEVEN = node(
    2,
    5,
    node(0, 4, [[1, 2, 0]], [[4, 0, 3], [7, 3, 4]]),
    node(1, 6, [[0, 1, 5], [6, 2, 9]], node(0, 5, [[2, 6, 7]], [[5, 9, 6], [8, 7, 8]])),
)
LINE = [[0.0], [4.0], [6.0], [9.0], [5.5]]
PLANE = [[0.0, 0], [5, 1], [2, 2], [9, 4], [3, 7], [4, 3]]
TABLES = [[0, 1, 2], [1, 1, 0], [2, 0, 1], [1, 2, 0], [0, 1, 1], [2, 2, 2]]

EXERCISES = [
    Exercise(
        solution=median_split,
        points=2,
        hints=[
            "There are three steps: choose a column, find its cut, and compare it with the cut.",
            "With `axis=0`, `max` and `min` give one value for each column. `argmax` picks one.",
            "Sort a copy of the column to find the cut, but compare the unsorted column with it.",
        ],
        public=[
            arrays([[0, 9], [1, 2], [2, 5]]),
            arrays([[7, 100], [1, 101], [9, 103], [4, 102]]),
            arrays([[3.5], [-1.0]]),
            arrays([[1, 50, -8], [2, 51, 6], [0, 52, 9], [3, 53, -2], [1, 54, 0]]),
            arrays([[0, 8], [5, 0], [9, 7.5], [4, 0.5]]),
        ],
        hidden=[
            arrays([[20, 8], [21, 0], [23, 1], [22, 5]]),
            arrays([[6, 1], [-3, 10], [8, 0], [1, 9], [2, 3]]),
            arrays([[0.5, 9, 4], [0.1, 8, -4], [0.2, 7, -1], [0, 9, 2], [0, 8, 7], [0.3, 9, 0]]),
            arrays([[5, 30], [2, 31]]),
        ],
        mistakes=[
            largest_value,
            averaged_median,
            unsorted_middle,
            cut_goes_left,
            mask_of_sorted,
            largest_variance,
            mask_of_right,
            position_for_cut,
            rows_for_mask,
        ],
        another_way=split_with_loops,
        library=[kdbuild.median_split, kdbuild.build, ml.KDTree],
    ),
    Exercise(
        solution=box_distance,
        points=2,
        hints=[
            "Take one feature at a time. How far is q[i] from the range low[i] to high[i]?",
            "There are three cases: below the range, within it, and above it. Each gives a gap.",
            "Within the range, the gap is 0. Combine the d gaps as in any Euclidean distance.",
        ],
        public=[
            arrays([5, 3], [2, 6], [4, 7]),
            arrays([3, 3], [2, 6], [4, 7]),
            arrays([2.5, 6.5], [2, 6], [4, 7]),
            arrays([-3, 0.5, 9], [-1, 0, 2], [1, 2, 5]),
            arrays([7.5], [1], [4]),
        ],
        hidden=[
            arrays([0, 9], [3, 1], [5, 4]),
            arrays([4, 2], [3, 1], [6, 4]),
            arrays([1, -6, 2.5, 8], [0, -2, 2, 3], [4, 0, 3, 5]),
            arrays([-2.5, 1], [0, 0], [3, 3]),
        ],
        mistakes=[
            squared_box,
            to_centre,
            to_corner,
            gaps_added,
            above_only,
            to_low_or_high,
            two_features_only,
        ],
        another_way=box_with_loops,
    ),
    Exercise(
        solution=hash_signature,
        points=2,
        hints=[
            "Each plane gives one bit, so the result is as long as `offsets`.",
            "For each row w of `planes`, find its dot product with x, and compare with its offset.",
            "`@` between a table and a 1-D array gives every row's dot product at once.",
        ],
        public=[
            arrays([3, 2], [[1, 1], [1, -1]], [7.5, 0.5]),
            arrays([2, -1], [[1, 0], [0, 1], [1, 1]], [2, -3, 0]),
            arrays([1, 0, -2], [[2, 5, 1], [-1, 3, -1], [1, 1, 1], [0, 2, 1]], [-0.5, 4, 3, -5]),
        ],
        hidden=[
            arrays([4, 1], [[1, 2], [-1, 0], [0, 3], [1, -1]], [6, -5, 1, 8]),
            arrays([-1, 2], [[2, 1], [1, 3]], [-1, 4]),
            arrays([1, 2, 3], [[1, 1, 1], [0, -1, 0], [2, 0, -1], [0, 0, 1]], [7, -2, -4, 1]),
            arrays([0.5], [[2], [-4], [6]], [0, -1, 5]),
        ],
        mistakes=[
            no_offsets,
            offsets_added,
            on_plane_is_one,
            signs_for_bits,
            products_not_added,
            columns_for_planes,
        ],
        another_way=signature_with_loops,
        library=[lsh.hash_signature, ml.LSHIndex],
    ),
    ByHand(
        solution=miss_by_hand,
        points=2,
        decimals=3,
        hints=[
            "Work upwards: one plane, then one table, then all of the tables.",
            "A table finds the neighbour only if none of its planes separates the two points.",
            "From that, find the chance that one table fails. A miss needs every table to fail.",
        ],
        mistakes=[
            chance_of_finding,
            bits_and_tables_swapped,
            one_table,
            every_table_needed,
            separation_for_p,
            formula_as_it_stands,
        ],
    ),
    Exercise(
        solution=lsh_search,
        points=3,
        hints=[
            "First list the candidates' row numbers. Then rank those rows, as in k-NN.",
            "Comparing `buckets` with `q_buckets` gives a mask with one column for each table.",
            "`argsort` on the candidates' distances gives places in your list of candidates. Use "
            "them to index that list.",
        ],
        public=[
            arrays([[0.0], [4], [5]], [[0, 1], [2, 3], [1, 0]], [4.8], [0, 3], 2),
            arrays(LINE, [[1, 1], [1, 0], [0, 1], [0, 2], [2, 0]], [5.4], [0, 1], 2),
            arrays(PLANE, TABLES, [4.0, 2], [1, 1, 0], 3),
            arrays(LINE, [[0], [0], [1], [2], [1]], [1.0], [1], 4),
            arrays([[0.0], [4]], [[0], [1]], [9.0], [2], 1),
            arrays([[5.0, 0], [3, 3], [1, 1]], [[0], [0], [1]], [0.0, 0], [0], 2),
        ],
        hidden=[
            arrays(PLANE, TABLES, [3.0, 4], [2, 0, 1], 2),
            arrays(PLANE, TABLES, [9.0, -0.5], [1, 2, 0], 5),
            arrays(LINE, [[3, 1], [1, 2], [2, 3], [3, 2], [0, 0]], [7.0], [3, 2], 3),
            arrays(PLANE, TABLES, [1.0, 6], [3, 3, 3], 2),
        ],
        mistakes=[
            tables_intersected,
            not_ranked,
            places_for_rows,
            listed_twice,
            tables_mixed,
            brute_force,
            manhattan_ranking,
            every_candidate,
            points_for_rows,
        ],
        another_way=lookup_with_loops,
    ),
    Exercise(
        solution=recall,
        points=2,
        hints=[
            "Work out one query's share first. The recall is the mean of those shares.",
            "`zip(found, true)` hands you the two rows of each query together.",
            "Count the numbers that are in both rows, and divide by the length of a row.",
        ],
        public=[
            arrays([[4, 7], [1, 2]], [[7, 4], [2, 7]]),
            arrays([[0, 1, 2], [3, 4, 5]], [[2, 3, 9], [5, 4, 0]]),
            arrays([[3], [1], [8]], [[3], [8], [1]]),
            arrays([[5, 6, 7, 8]], [[1, 2, 3, 4]]),
        ],
        hidden=[
            arrays([[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[3, 2, 4], [6, 1, 0], [9, 7, 2]]),
            arrays([[2, 9]], [[9, 2]]),
            arrays([[0, 1, 2, 3], [4, 5, 6, 7]], [[3, 4, 8, 9], [7, 5, 0, 1]]),
            arrays([[1], [2], [3], [4], [5]], [[1], [3], [2], [4], [0]]),
        ],
        mistakes=[
            same_place,
            queries_pooled,
            hits_per_query,
            shares_added,
            over_union,
            sorted_places,
            over_queries,
        ],
        another_way=recall_with_loops,
    ),
    Exercise(
        solution=kd_search,
        points=4,
        hints=[
            "Start with a leaf. Then trust your function to search each half of any other node.",
            "Name the halves near and far. Searching the near half gives a new distance to beat, "
            "which decides whether to search the far half.",
            "The distance to a cut uses one feature only, and is never negative. Pass the newest "
            "`best` into each call, and add up the counts that come back.",
        ],
        public=[
            (HALF, np.array([3, 3])),
            (HALF, np.array([4, 5])),
            ([[0, 0], [3, 4], [9, 9]], np.array([3, 6])),
            (BOARD, np.array([5, 3])),
            (BOARD, np.array([5.5, 6.8])),
            (BOARD, np.array([4.2, 7.9])),
            (BOARD, np.array([5.1, 7.0])),
            (HALF, np.array([5.5, 3.5])),
        ],
        hidden=[
            (BOARD, np.array([5.2, 6.9])),
            (BOARD, np.array([8.5, 1.5])),
            (UNEVEN, np.array([1, 1, 3])),
            (UNEVEN, np.array([4.5, 5, 5.5])),
            (UNEVEN, np.array([7, 3.5, 4.5])),
            (UNEVEN, np.array([2, 7, 8])),
        ],
        mistakes=[
            no_backtracking,
            no_pruning,
            squared_gap,
            squared_best,
            signed_gap,
            best_not_passed,
            best_overwritten,
            left_first,
            count_overwritten,
            root_not_taken,
        ],
        another_way=search_with_a_stack,
    ),
    Written(
        name="slow_tree",
        points=2,
        model_answer="The answers are right: a k-d tree is exact in any dimension. It is slow "
        "because in 500 dimensions the nearest point is far, so almost no box can be pruned, and "
        "the tree's work comes on top of all the distances. Try LSH, which measures only the "
        "photographs that share a bucket with the query. Check its recall against brute force on "
        "a sample of queries, and add tables until that is high enough.",
    ),
]
