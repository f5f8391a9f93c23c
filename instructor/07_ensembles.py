"""Solutions, cases and known mistakes for the lesson on ensembles."""

import numpy as np

import course_ml as ml
from course_ml.algorithms import forest
from course_ml.exercises.records import ByHand, Exercise, Source, Written
from course_ml.exercises.sampling_views import resampled


def grid(text):
    """An array from words of digits, with one word for each row."""
    return np.array([[int(digit) for digit in word] for word in text.split()])


def numbered(N, d, seed):
    """A case of N distinct rows of d numbers, each with a label of its own."""
    X, y = f"np.arange({N * d}).reshape({N}, {d})", f"np.arange({N}) + 5000"
    return Source(X), Source(y), Source(f"np.random.default_rng({seed})")


def ballot(votes, in_bag, y):
    return grid(votes), grid(in_bag), grid(y)[0]


def shuffle(rule, X, y, order):
    return Source(f"lambda X: np.where({rule}, 1, 0)"), grid(X), grid(y)[0], grid(order)[0]


# vote_by_hand


def vote_by_hand():
    return 0.9 * 0.7 * 0.6 + 0.9 * 0.7 * 0.4 + 0.9 * 0.3 * 0.6 + 0.1 * 0.7 * 0.6


def unanimous_by_hand():
    """This is the probability that all three are right. Two out of three is a majority too."""
    return 0.9 * 0.7 * 0.6


def exactly_two_by_hand():
    """This counts the patterns with exactly two right. The majority also wins when all are."""
    return 0.9 * 0.7 * 0.4 + 0.9 * 0.3 * 0.6 + 0.1 * 0.7 * 0.6


def mean_by_hand():
    """This is the accuracy of a voter picked at random. Add up the four patterns that win."""
    return (0.9 + 0.7 + 0.6) / 3


def equal_voters_by_hand():
    """This gives all three the average accuracy. Use each voter's own in every pattern."""
    return (2.2 / 3) ** 3 + 3 * (2.2 / 3) ** 2 * (0.8 / 3)


def pairs_by_hand():
    """A probability cannot pass 1. Each pattern needs a factor for the wrong voter too."""
    return 0.9 * 0.7 + 0.9 * 0.6 + 0.7 * 0.6


def anyone_by_hand():
    """This is the probability that at least one is right. A majority needs at least two."""
    return 1 - 0.1 * 0.3 * 0.4


# majority_accuracy


def majority_accuracy(T, p):
    import math

    return sum(math.comb(T, r) * p**r * (1 - p) ** (T - r) for r in range(T // 2 + 1, T + 1))


def majority_voter_by_voter(T, p):
    chances = [1.0]
    for _ in range(T):
        chances = [a * (1 - p) + b * p for a, b in zip([*chances, 0], [0, *chances])]
    return sum(chance for right, chance in enumerate(chances) if 2 * right > T)


def starts_too_low(T, p):
    """This counts T // 2 right voters as a win, but that is fewer than half of them."""
    import math

    return sum(math.comb(T, r) * p**r * (1 - p) ** (T - r) for r in range(T // 2, T + 1))


def never_unanimous(T, p):
    """The case where all T are right is missing. `range` stops before its second argument."""
    import math

    return sum(math.comb(T, r) * p**r * (1 - p) ** (T - r) for r in range(T // 2 + 1, T))


def narrowest_win_only(T, p):
    """This is the chance of the narrowest win. Every larger majority must be added to it."""
    import math

    return math.comb(T, T // 2) * p ** (T // 2 + 1) * (1 - p) ** (T // 2)


def patterns_not_counted(T, p):
    """This counts one pattern for each r. There are many ways to choose which r are right."""
    return sum(p**r * (1 - p) ** (T - r) for r in range(T // 2 + 1, T + 1))


def chance_of_losing(T, p):
    """This is the chance that the majority is wrong. Check the range of r, and p's power."""
    import math

    return sum(math.comb(T, r) * p**r * (1 - p) ** (T - r) for r in range(T // 2 + 1))


def half_is_rounded(T, p):
    """`round` sends a half to the nearest even number, so 2.5 becomes 2. Use `//` instead."""
    import math

    return sum(math.comb(T, r) * p**r * (1 - p) ** (T - r) for r in range(round(T / 2), T + 1))


# bootstrap_sample


def bootstrap_sample(X, y, rng):
    rows = rng.integers(len(X), size=len(X))
    return X[rows], y[rows]


def bootstrap_with_loops(X, y, rng):
    import random

    pairs = [random.choice(list(zip(X, y))) for _ in y]
    return [list(row) for row, _ in pairs], [label for _, label in pairs]


def no_replacement(X, y, rng):
    """Every row turns up once, so every tree would be the same. Draw with replacement."""
    rows = rng.permutation(len(X))
    return X[rows], y[rows]


def sampled_apart(X, y, rng):
    """The rows have lost their labels. Draw the row numbers once, and use them for X and y."""
    return X[rng.integers(len(X), size=len(X))], y[rng.integers(len(X), size=len(X))]


def draws_below_d(X, y, rng):
    """The draw must reach every row of X, so its upper limit is N, the number of rows."""
    rows = rng.integers(X.shape[1], size=len(X))
    return X[rows], y[rows]


def sample_too_small(X, y, rng):
    """A sample has all N draws, not 63% of N. It is the repeats that leave some rows out."""
    rows = rng.integers(len(X), size=int(0.63 * len(X)))
    return X[rows], y[rows]


def seeded_inside(X, y, rng):
    """A fixed seed gives the same sample on every call, and so the same tree. Draw from `rng`."""
    rows = np.random.default_rng(0).integers(len(X), size=len(X))
    return X[rows], y[rows]


def one_row_unreachable(X, y, rng):
    """The first or the last row is never drawn. `rng.integers(n)` draws from 0 to n - 1."""
    rows = rng.integers(len(X) - 1, size=len(X))
    return X[rows], y[rows]


def draws_below_ten(X, y, rng):
    """This draws from the first few rows only. The 10 in the text was an example: use N."""
    rows = rng.integers(10, size=len(X))
    return X[rows], y[rows]


def repeats_dropped(X, y, rng):
    """This drops the repeats. A row that is drawn twice belongs in the sample twice."""
    rows = np.unique(rng.integers(len(X), size=len(X)))
    return X[rows], y[rows]


# out_of_bag_error


def out_of_bag_error(votes, in_bag, y):
    wrong = []
    for j in range(len(y)):
        judges = votes[in_bag[:, j] == 0, j]
        if len(judges) > 0:
            wrong.append(np.bincount(judges).argmax() != y[j])
    return np.mean(wrong)


def oob_with_loops(votes, in_bag, y):
    judged = lost = 0
    for j, label in enumerate(y):
        said = [line[j] for line, bag in zip(votes, in_bag) if not bag[j]]
        if said:
            judged += 1
            lost += max(sorted(said, reverse=True), key=said.count) != label
    return lost / judged


def every_tree_votes(votes, in_bag, y):
    """Every tree votes here, so this is the training error. Keep only those with in_bag 0."""
    return np.mean([np.bincount(column).argmax() for column in votes.T] != y)


def in_bag_trees_vote(votes, in_bag, y):
    """The trees that saw an example are judging it. A count of 0 is what means out of bag."""
    said = [votes[in_bag[:, j] > 0, j] for j in range(len(y))]
    return np.mean([np.bincount(v).argmax() != label for v, label in zip(said, y) if len(v)])


def divides_by_all(votes, in_bag, y):
    """This divides by N. An example with no judges must stay out of the denominator too."""
    said = [votes[in_bag[:, j] == 0, j] for j in range(len(y))]
    return sum(np.bincount(v).argmax() != label for v, label in zip(said, y) if len(v)) / len(y)


def empty_vote_crashes(votes, in_bag, y):
    """An example that is in every bag has no votes to count. Test for that, and skip it."""
    said = [votes[in_bag[:, j] == 0, j] for j in range(len(y))]
    return np.mean([np.bincount(v).argmax() != label for v, label in zip(said, y)])


def oob_accuracy(votes, in_bag, y):
    """This is the accuracy. The error is the share of examples whose vote is wrong."""
    said = [votes[in_bag[:, j] == 0, j] for j in range(len(y))]
    return np.mean([np.bincount(v).argmax() == label for v, label in zip(said, y) if len(v)])


def no_vote_taken(votes, in_bag, y):
    """This scores the trees one by one. Take each example's vote first, and score its winner."""
    return np.mean((votes != y)[in_bag == 0])


def classes_averaged(votes, in_bag, y):
    """This rounds the mean vote, which works for two classes only. Take the commonest class."""
    said = [votes[in_bag[:, j] == 0, j] for j in range(len(y))]
    return np.mean([round(v.mean()) != label for v, label in zip(said, y) if len(v)])


def needs_over_half(votes, in_bag, y):
    """This asks for over half of the votes. Among many classes, the commonest wins with fewer."""
    said = [votes[in_bag[:, j] == 0, j] for j in range(len(y))]
    return np.mean([np.mean(v == label) <= 0.5 for v, label in zip(said, y) if len(v)])


def masked_to_zero(votes, in_bag, y):
    """Multiplying by a mask turns the in-bag trees into votes for class 0. Leave them out."""
    return np.mean([np.bincount(column).argmax() for column in (votes * (in_bag == 0)).T] != y)


# permutation_importance


def permutation_importance(predict, X, y, order):
    before, losses = np.mean(predict(X) == y), []
    for i in range(X.shape[1]):
        spoilt = X.copy()
        spoilt[:, i] = X[order, i]
        losses.append(before - np.mean(predict(spoilt) == y))
    return losses


def importance_with_loops(predict, X, y, order):
    def errors(rows):
        return sum(guess != label for guess, label in zip(predict(np.array(rows)), y))

    rows, losses = X.tolist(), []
    for i in range(len(rows[0])):
        mixed = [[*row[:i], rows[j][i], *row[i + 1 :]] for row, j in zip(rows, order)]
        losses.append((errors(mixed) - errors(rows)) / len(rows))
    return losses


def shuffles_pile_up(predict, X, y, order):
    """Earlier columns are still shuffled when you test a later one. Take a fresh copy each time."""
    spoilt, losses = X.copy(), []
    for i in range(X.shape[1]):
        spoilt[:, i] = X[order, i]
        losses.append(np.mean(predict(X) == y) - np.mean(predict(spoilt) == y))
    return losses


def after_minus_before(predict, X, y, order):
    """The sign is reversed. A feature that matters loses accuracy, and that loss is positive."""
    copies = [np.where(np.arange(X.shape[1]) == i, X[order], X) for i in range(X.shape[1])]
    return [np.mean(predict(Z) == y) - np.mean(predict(X) == y) for Z in copies]


def accuracy_after(predict, X, y, order):
    """These are the accuracies after each shuffle. Subtract them from the accuracy before."""
    copies = [np.where(np.arange(X.shape[1]) == i, X[order], X) for i in range(X.shape[1])]
    return [np.mean(predict(Z) == y) for Z in copies]


def assumes_perfect(predict, X, y, order):
    """This takes the accuracy before the shuffle to be 1. Measure it on the unspoilt X."""
    copies = [np.where(np.arange(X.shape[1]) == i, X[order], X) for i in range(X.shape[1])]
    return [1 - np.mean(predict(Z) == y) for Z in copies]


def whole_rows_shuffled(predict, X, y, order):
    """This shuffles whole rows, so every feature is spoilt at once. Move column i alone."""
    return [np.mean(predict(X) == y) - np.mean(predict(X[order]) == y)] * X.shape[1]


def column_zeroed(predict, X, y, order):
    """This blanks the column, with a value that the model may never have met. Shuffle it."""
    copies = [np.where(np.arange(X.shape[1]) == i, 0, X) for i in range(X.shape[1])]
    return [np.mean(predict(X) == y) - np.mean(predict(Z) == y) for Z in copies]


def negatives_clipped(predict, X, y, order):
    """A negative importance has become 0. A shuffle can help by luck: keep the number as it is."""
    copies = [np.where(np.arange(X.shape[1]) == i, X[order], X) for i in range(X.shape[1])]
    return [max(0, np.mean(predict(X) == y) - np.mean(predict(Z) == y)) for Z in copies]


def sign_dropped(predict, X, y, order):
    """A negative importance has lost its sign. A shuffle can help by luck: keep the sign."""
    copies = [np.where(np.arange(X.shape[1]) == i, X[order], X) for i in range(X.shape[1])]
    return [abs(np.mean(predict(X) == y) - np.mean(predict(Z) == y)) for Z in copies]


def examples_counted(predict, X, y, order):
    """These are numbers of examples. An accuracy is a share of all N."""
    copies = [np.where(np.arange(X.shape[1]) == i, X[order], X) for i in range(X.shape[1])]
    return [np.sum(predict(X) == y) - np.sum(predict(Z) == y) for Z in copies]


EXERCISES = [
    ByHand(
        solution=vote_by_hand,
        points=2,
        decimals=3,
        hints=[
            "The same four patterns win as in the worked example: RRR, RRW, RWR and WRR.",
            "Each pattern is a product of three numbers, but now each voter has their own.",
            "A voter who is right with probability 0.9 is wrong with probability 0.1. So WRR "
            "starts with 0.1, and goes on with the other two voters' chances of being right.",
        ],
        mistakes=[
            unanimous_by_hand,
            exactly_two_by_hand,
            mean_by_hand,
            equal_voters_by_hand,
            pairs_by_hand,
            anyone_by_hand,
        ],
    ),
    Exercise(
        solution=majority_accuracy,
        points=3,
        hints=[
            "The majority is right for several values of r. Which, when T is 5?",
            "Loop over those values of r, and add up their binomial probabilities.",
            "The smallest winning r is one more than T // 2. The largest is T itself, and "
            "`range` leaves out its end.",
        ],
        public=[(3, 0.7), (1, 0.6), (5, 0.6), (7, 0.4), (21, 0.65), (5, 1.0)],
        hidden=[(3, 0.8), (9, 0.55), (5, 0.3), (11, 0.75), (1, 0.85), (51, 0.6)],
        mistakes=[
            starts_too_low,
            never_unanimous,
            narrowest_win_only,
            patterns_not_counted,
            chance_of_losing,
            half_is_rounded,
        ],
        another_way=majority_voter_by_voter,
    ),
    Exercise(
        solution=bootstrap_sample,
        points=2,
        hints=[
            "Draw row numbers, and not the rows themselves.",
            "You need N numbers, each from 0 to N - 1. Then pick those rows out of X and y.",
            "Call the generator once only, and keep its result: X and y need the same numbers.",
        ],
        public=[numbered(20, 2, 0), numbered(400, 3, 1), numbered(1, 1, 2)],
        hidden=[numbered(30, 3, 6), numbered(450, 2, 3), numbered(1, 2, 5), numbered(500, 1, 4)],
        mistakes=[
            no_replacement,
            sampled_apart,
            draws_below_d,
            sample_too_small,
            seeded_inside,
            one_row_unreachable,
            draws_below_ten,
            repeats_dropped,
        ],
        another_way=bootstrap_with_loops,
        library=[forest.bootstrap_sample, ml.RandomForestClassifier, ml.RandomForestRegressor],
        view=resampled,
    ),
    Exercise(
        solution=out_of_bag_error,
        points=3,
        hints=[
            "Work on one example at a time: that is one column of `votes` and of `in_bag`.",
            "For each column, pick the votes of the trees that never drew it, find their winner, "
            "and note whether it differs from the label.",
            "`in_bag` holds counts, so `~` will not do: `in_bag[:, j] == 0` is the mask over the "
            "trees. If it picks nothing, note nothing. At the end, divide by the number of notes.",
        ],
        public=[
            ballot("010 010 110", "210 300 012", "010"),
            ballot("11001 11101 11001", "20111 12002 02102", "11001"),
            ballot("01002 01002 01002 01102 01002", "01301 00212 01112 11021 30110", "01002"),
            ballot("022021 222221 222221", "011103 202011 212010", "222021"),
            ballot("01200 01202 12202 21202", "02120 01310 00230 01013", "01202"),
        ],
        hidden=[
            ballot("0110001 0111001 0111001 0111001", "0020023 0111112 1201201 1112110", "0111001"),
            ballot("100212 130212 130202 131232", "203001 102201 004101 310002", "130212"),
            ballot("01110011 01111011 01110011", "10010132 01021121 31020002", "01111011"),
            ballot(
                "01202131 23202131 23202130 23202131",
                "00220103 12020012 11210210 11022011",
                "23202131",
            ),
        ],
        mistakes=[
            every_tree_votes,
            in_bag_trees_vote,
            divides_by_all,
            empty_vote_crashes,
            oob_accuracy,
            no_vote_taken,
            classes_averaged,
            needs_over_half,
            masked_to_zero,
        ],
        another_way=oob_with_loops,
        library=[forest.average_value, ml.RandomForestClassifier],
    ),
    Exercise(
        solution=permutation_importance,
        points=3,
        hints=[
            "You need d + 1 accuracies: one on X as it is, and one for each spoilt column.",
            "Loop over the columns. Each time, build a table that differs from X in that column "
            "only, and pass it to `predict`.",
            "Make the copy inside the loop, and assign the shuffled values to its column `[:, i]`. "
            "The mean of an array of True and False is the share of True.",
        ],
        public=[
            shuffle("X[:, 0] > 2", "17 25 36 48", "0011", "0213"),
            shuffle("X[:, 1] > 4", "19 21 38 42 57", "10100", "10324"),
            shuffle("X[:, 0] > X[:, 2]", "511 224 736 148 992", "10111", "34012"),
            shuffle("X[:, 0] > 2", "1 2 3 4", "1001", "2103"),
        ],
        hidden=[
            shuffle("X[:, 0] > 4", "11 92 23 84 35 76 47 68", "01010100", "10325476"),
            shuffle("X[:, 0] + X[:, 1] > 8", "121 872 353 664 185 946", "010101", "123450"),
            shuffle("X[:, 1] < X[:, 2]", "1192 2813 3374 4625 5586", "10100", "43012"),
            shuffle("X[:, 1] > 3", "51 62 73 14 25 36 47", "1001110", "6123450"),
        ],
        mistakes=[
            shuffles_pile_up,
            after_minus_before,
            accuracy_after,
            assumes_perfect,
            whole_rows_shuffled,
            column_zeroed,
            negatives_clipped,
            sign_dropped,
            examples_counted,
        ],
        another_way=importance_with_loops,
    ),
    Written(
        name="identical_trees",
        points=2,
        model_answer="With the same rows and the same features, all 100 trees are the same tree. "
        "Their mistakes have correlation 1, so the vote is that one tree's answer, and the "
        "accuracy falls to a single tree's. No example is out of any bag, so there is no "
        "out-of-bag error to compute.",
    ),
]
