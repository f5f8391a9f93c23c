"""Solutions, cases and known mistakes for the lesson on the curse of dimensionality."""

import numpy as np

import course_ml as ml
from course_ml.algorithms import dimensionality
from course_ml.exercises.records import ByHand, Exercise, Written


def darts(N, d, seed):
    """Points between -1 and 1, with few digits, and none on the surface of the unit ball."""
    points = np.random.default_rng(seed).uniform(-0.99, 0.99, (N, d)).round(2)
    return points[np.abs(np.sum(points**2, axis=1) - 1) > 0.01]


# side_by_hand


def side_by_hand():
    return (25 / 50_000) ** (1 / 12)


def volume_by_hand():
    """That is the volume of the neighbourhood. Which side gives a cube that volume?"""
    return 25 / 50_000


def power_by_hand():
    """That is far too small. You need the volume's 12th root, not its 12th power. If you wrote
    `** 1 / 12`, Python divided by 12: put the fraction in brackets."""
    return (25 / 50_000) ** 12


def one_neighbor_by_hand():
    """That cube holds one patient. We want it to hold 25."""
    return (1 / 50_000) ** (1 / 12)


def upside_down_by_hand():
    """That is wider than the whole cube. The volume is the neighbours' share of all patients."""
    return (50_000 / 25) ** (1 / 12)


def unbracketed_by_hand():
    """Only 50,000 gets the root here, because `**` comes before `/`. Put the share in brackets."""
    return 25 / 50_000 ** (1 / 12)


def square_root_by_hand():
    """A square root is right for 2 features. These patients have 12."""
    return (25 / 50_000) ** 0.5


def half_side_by_hand():
    """That is from the centre to a face. The side is the whole width of the cube."""
    return (25 / 50_000) ** (1 / 12) / 2


def logarithm_by_hand():
    """That is the side's logarithm. Raise 10 to that power."""
    return np.log10(25 / 50_000) / 12


def two_bases_by_hand():
    """This mixes two bases. `np.log` is the natural logarithm, and `np.log10` is to base 10."""
    return 10 ** (np.log(25 / 50_000) / 12)


# neighborhood_side


def neighborhood_side(k, N, d):
    return (k / N) ** (1 / d)


def side_with_logs(k, N, d):
    import math

    return math.exp((math.log(k) - math.log(N)) / d)


def power_for_root(k, N, d):
    """This raises the volume to the power d. To get from a volume to a side, take a root."""
    return (k / N) ** d


def exponent_unbracketed(k, N, d):
    """This divides the volume by d. Python reads `x ** 1 / d` as `(x ** 1) / d`: add brackets."""
    return (k / N) ** 1 / d


def share_unbracketed(k, N, d):
    """Only N gets the root here, because `**` comes before `/`. Put the share in brackets."""
    return k / N ** (1 / d)


def volume_for_side(k, N, d):
    """This is the neighbourhood's volume. Its side also depends on d."""
    return k / N


def share_upside_down(k, N, d):
    """This is wider than the whole cube. The volume is the k points' share of all N."""
    return (N / k) ** (1 / d)


def always_square_root(k, N, d):
    """A square root is right only for d = 2. The root must follow the dimension."""
    return (k / N) ** 0.5


# points_needed


def points_needed(k, side, d):
    return k / side**d


def needed_with_loops(k, side, d):
    N = k
    for _ in range(d):
        N /= side
    return N


def times_the_volume(k, side, d):
    """This multiplies by the volume. A smaller neighbourhood must need more points, not fewer."""
    return k * side**d


def root_for_power(k, side, d):
    """This takes a root of the side. Going from a side to a volume takes a power."""
    return k / side ** (1 / d)


def one_point_only(k, side, d):
    """This puts one point in the neighbourhood. We want k of them there."""
    return 1 / side**d


def k_in_the_power(k, side, d):
    """This raises k to the power d as well. Only the side has one factor for each dimension."""
    return (k / side) ** d


def side_times_d(k, side, d):
    """A cube's volume is not its side times d. It is d sides multiplied together."""
    return k / (side * d)


def rounded_up(k, side, d):
    """This rounds up to a whole number. Return N as it comes, with its fraction."""
    return np.ceil(k / side**d)


def rounded_off(k, side, d):
    """This rounds to a whole number. Return N as it comes, with its fraction."""
    return round(k / side**d)


# shell_fraction


def shell_fraction(d, thickness):
    inner_side = 1 - 2 * thickness
    return 1 - inner_side**d


def shell_with_loops(d, thickness):
    share = 0
    for _ in range(d):
        share += (1 - share) * (thickness + thickness)
    return share


def one_face(d, thickness):
    """This takes the shell off one end of each feature. A feature has a low end and a high end."""
    return 1 - (1 - thickness) ** d


def inner_cube(d, thickness):
    """This is the inner cube's share. The shell is everything else."""
    return (1 - 2 * thickness) ** d


def faces_added(d, thickness):
    """Adding up the faces counts the corners more than once. Start from the inner cube."""
    return 2 * thickness * d


def extreme_in_all(d, thickness):
    """This is the share that is extreme in every feature. One is enough to be in the shell."""
    return (2 * thickness) ** d


def fixed_thickness(d, thickness):
    """This is for a thickness of 0.01 only. Work out the inner cube's side from `thickness`."""
    return 1 - 0.98**d


# ball_volume


def ball_volume(points):
    inside = np.sum(points**2, axis=1) <= 1
    return inside.mean() * 2 ** points.shape[1]


def volume_with_loops(points):
    import math

    hits = [point for point in points if math.hypot(*point) < 1]
    return math.prod(2 for _ in points[0]) * len(hits) / len(points)


def share_for_volume(points):
    """This is the ball's share of the cube. The cube runs from -1 to 1, so its volume is not 1."""
    return np.mean(np.sum(points**2, axis=1) <= 1)


def cube_for_ball(points):
    """This is the volume of the whole cube. Test each point's distance, not each coordinate."""
    return 2 ** points.shape[1]


def cube_is_2d(points):
    """The cube's volume is not 2 times d. It is d sides of length 2, multiplied together."""
    return np.mean(np.sum(points**2, axis=1) <= 1) * 2 * points.shape[1]


def caret_for_power(points):
    """In Python, `2 ^ d` is not a power. Write a power with `**`."""
    return np.mean(np.sum(points**2, axis=1) <= 1) * (2 ^ points.shape[1])


def cube_is_a_square(points):
    """The cube's volume is 4 only in two dimensions. Read d from the shape of `points`."""
    return np.mean(np.sum(points**2, axis=1) <= 1) * 4


def down_the_columns(points):
    """This sums down the columns. A point is a row, so its distance needs `axis=1`."""
    return np.mean(np.sum(points**2, axis=0) <= 1) * 2 ** points.shape[1]


def count_for_share(points):
    """This uses the number of hits. Divide by the number of points, to get their share."""
    return np.sum(np.sum(points**2, axis=1) <= 1) * 2 ** points.shape[1]


def diamond_for_ball(points):
    """This uses the Manhattan distance. The Euclidean distance squares each coordinate."""
    return np.mean(np.sum(np.abs(points), axis=1) <= 1) * 2 ** points.shape[1]


# distance_contrast


def distance_contrast(X):
    contrasts = []
    for j in range(len(X)):
        others = np.delete(np.sqrt(np.sum((X - X[j]) ** 2, axis=1)), j)
        contrasts.append((others.max() - others.min()) / others.min())
    return np.mean(contrasts)


def contrast_with_loops(X):
    import math

    total = 0
    for a in X:
        lengths = sorted(math.dist(a, b) for b in X)
        total += lengths[-1] / lengths[1] - 1
    return total / len(X)


def nearest_is_itself(X):
    """Each row's distance to itself is still there. As 0 it is the nearest, and if you set it to
    infinity, it is the farthest. Leave it out of both."""
    D = np.array([ml.minkowski(X, x) for x in X])
    return np.mean((D.max(axis=1) - D.min(axis=1)) / D.min(axis=1))


def squared_distances(X):
    """These are squared distances. Take the square root before you compare them."""
    D = np.sort([ml.minkowski(X, x) ** 2 for x in X])
    return np.mean(D[:, -1] / D[:, 1] - 1)


def plain_ratio(X):
    """This is too large by exactly 1. The top of the fraction is farthest minus nearest."""
    D = np.sort([ml.minkowski(X, x) for x in X])
    return np.mean(D[:, -1] / D[:, 1])


def top_unbracketed(X):
    """Python divides before it subtracts. Put brackets around the top of the fraction."""
    D = np.sort([ml.minkowski(X, x) for x in X])
    return np.mean(D[:, -1] - D[:, 1] / D[:, 1])


def over_farthest(X):
    """This divides by the farthest distance. Divide by the nearest."""
    D = np.sort([ml.minkowski(X, x) for x in X])
    return np.mean(1 - D[:, 1] / D[:, -1])


def whole_table(X):
    """This takes the nearest and farthest pair in the whole table. Each row needs its own."""
    D = np.sort([ml.minkowski(X, x) for x in X])
    return D.max() / D[:, 1].min() - 1


def averaged_too_soon(X):
    """This averages the distances and then divides. Find each row's contrast, and then average."""
    D = np.sort([ml.minkowski(X, x) for x in X])
    return D[:, -1].mean() / D[:, 1].mean() - 1


EXERCISES = [
    ByHand(
        solution=side_by_hand,
        points=2,
        decimals=3,
        hints=[
            "It is the worked example again, with another k, N and d.",
            "First find the share of the patients that the cube holds. That is its volume.",
            "Which number, to the power 12, gives that volume? A 12th root is the power 1/12, "
            "and in Python that fraction needs brackets.",
        ],
        mistakes=[
            volume_by_hand,
            power_by_hand,
            one_neighbor_by_hand,
            upside_down_by_hand,
            unbracketed_by_hand,
            square_root_by_hand,
            half_side_by_hand,
            logarithm_by_hand,
            two_bases_by_hand,
        ],
    ),
    Exercise(
        solution=neighborhood_side,
        points=2,
        hints=[
            "The neighbourhood's volume equals the share of the points that it holds.",
            "A cube's volume is its side to the power d. You need to undo that power.",
            "A d-th root is a power of one over d. Python does `**` before `/`, so both "
            "fractions need brackets.",
        ],
        public=[(1, 100, 2), (10, 80, 3), (5, 20, 1), (10, 1_000_000, 17), (7, 7, 4)],
        hidden=[(3, 500, 4), (20, 10_000, 50), (9, 400, 2), (2, 90, 7), (4, 50, 1), (15, 600, 300)],
        mistakes=[
            power_for_root,
            exponent_unbracketed,
            share_unbracketed,
            volume_for_side,
            share_upside_down,
            always_square_root,
        ],
        another_way=side_with_logs,
        library=[dimensionality.neighborhood_side],
    ),
    Exercise(
        solution=points_needed,
        points=2,
        hints=[
            "Start from the worked example's equation between the side, d, k and N.",
            "What share of the unit cube does the neighbourhood fill? It holds that share of N.",
            "N times the neighbourhood's volume must come to k. Solve that for N.",
        ],
        public=[(10, 0.5, 2), (3, 0.5, 3), (1, 0.25, 1), (5, 0.3, 4), (10, 0.1, 20)],
        hidden=[(4, 0.2, 3), (7, 0.9, 30), (2, 0.6, 5), (12, 0.7, 1), (6, 0.4, 25), (9, 0.8, 2)],
        mistakes=[
            times_the_volume,
            root_for_power,
            one_point_only,
            k_in_the_power,
            side_times_d,
            rounded_up,
            rounded_off,
        ],
        another_way=needed_with_loops,
    ),
    Exercise(
        solution=shell_fraction,
        points=2,
        hints=[
            "It is easier to find the share that is not in the shell.",
            "What is left is a smaller cube. How long is its side?",
            "Each feature loses the thickness at both of its ends. Go from that side to a "
            "volume, and then to the rest of the unit cube.",
        ],
        public=[(2, 0.25), (1, 0.1), (3, 0.1), (200, 0.01), (4, 0.5), (5, 0.0)],
        hidden=[(4, 0.05), (50, 0.02), (1, 0.3), (10, 0.001), (7, 0.5), (3, 0.2)],
        mistakes=[one_face, inner_cube, faces_added, extreme_in_all, fixed_thickness],
        another_way=shell_with_loops,
        library=[dimensionality.shell_fraction],
    ),
    Exercise(
        solution=ball_volume,
        points=3,
        hints=[
            "The ball's volume is its share of the cube, times the volume of the cube.",
            "Find one distance for each row, and see what share of them is at most 1.",
            "The mean of an array of True and False is the share that is True. The cube has "
            "side 2, and its dimension is the number of columns.",
        ],
        public=[
            np.array([[0.1, 0.2], [0.9, -0.8]]),
            np.array([[0.6, 0.6], [-0.9, 0.7], [0.0, -0.5], [-0.3, 0.1]]),
            np.array([[0.5], [-0.9], [0.2]]),
            darts(5, 3, seed=1),
            darts(7, 4, seed=3),
            np.array([[0.9, -0.9, 0.9], [0.7, 0.7, -0.7]]),
        ],
        hidden=[darts(*case) for case in [(11, 2, 0), (13, 3, 1), (17, 4, 2), (9, 2, 3)]]
        + [darts(23, 5, seed=4), darts(19, 3, seed=5)],
        mistakes=[
            share_for_volume,
            cube_for_ball,
            cube_is_2d,
            caret_for_power,
            cube_is_a_square,
            down_the_columns,
            count_for_share,
            diamond_for_ball,
        ],
        another_way=volume_with_loops,
    ),
    Exercise(
        solution=distance_contrast,
        points=3,
        hints=[
            "Solve it for one row first, and then put that in a loop over the rows.",
            "For row j, find its distance to every row, and take out the one to itself.",
            "The smallest and the largest of what is left give one contrast. Collect one for "
            "each row, and average them at the very end.",
        ],
        public=[
            np.array([[0.0], [1], [4]]),
            np.array([[0.0, 0], [3, 4], [0, 1]]),
            np.array([[1.0, 2], [5, 5]]),
            np.array([[0, 0, 1], [2, 1, 0], [5, 5, 5], [1, 1, 3]]),
        ],
        hidden=[darts(*case) for case in [(5, 1, 6), (6, 2, 7), (4, 8, 8), (9, 3, 9)]]
        + [np.array([[1, 7], [2, 2], [9, 4], [6, 6]]), darts(7, 5, seed=10)],
        mistakes=[
            nearest_is_itself,
            squared_distances,
            plain_ratio,
            top_unbracketed,
            over_farthest,
            whole_table,
            averaged_too_soon,
        ],
        another_way=contrast_with_loops,
    ),
    Written(
        name="digits_and_noise",
        points=2,
        model_answer="Pixels depend on each other and most of them say something about the digit, "
        "so digits have a low intrinsic dimension and near pictures share a label. The 60 noise "
        "features are independent: each adds a real dimension, and a term to the distance that "
        "has nothing to do with the species. Dropping columns is far better, because the data "
        "needed grows exponentially with the dimension: in 64 dimensions, doubling N shrinks a "
        "neighbourhood's side by about 1%.",
    ),
]
