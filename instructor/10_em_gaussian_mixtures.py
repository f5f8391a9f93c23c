"""Solutions, cases and known mistakes for the lesson on EM and Gaussian mixtures."""

import numpy as np

import course_ml as ml
from course_ml.algorithms import gaussians, mixture
from course_ml.exercises.records import ByHand, Exercise, Written


def arrays(*parts):
    """A case whose arguments are all arrays of floats."""
    return tuple(np.array(part, dtype=float) for part in parts)


ROUND, UPHILL, DOWNHILL = [[1, 0], [0, 1]], [[2, 1], [1, 3]], [[4, -1], [-1, 1]]
SOLID = [[2, 1, 0], [1, 3, -1], [0, -1, 2]]

PUBLIC_SHARES = [
    arrays([[0], [4], [6]], [[1, 0], [0.75, 0.25], [0, 1]]),
    arrays([[0, 0], [2, 4], [5, 1], [7, 3]], [[1, 0], [1, 0], [0, 1], [0, 1]]),
    arrays([[0, 1], [2, 0], [3, 4]], [[0.9, 0.1], [0.6, 0.4], [0.2, 0.8]]),
    arrays([[1, 0, 2], [3, 1, 0]], [[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]]),
]
HIDDEN_SHARES = [
    arrays([[1], [2], [7], [9]], [[0.9, 0.1], [0.8, 0.2], [0.3, 0.7], [0.1, 0.9]]),
    arrays([[1, 1], [2, 5], [4, 0], [6, 2], [9, 7]], [[1, 0], [1, 0], [1, 0], [0, 1], [0, 1]]),
    arrays([[-1, 2], [0, 0], [3, 1], [4, 5]], [[0.7, 0.3], [0.9, 0.1], [0.4, 0.6], [0.15, 0.85]]),
    arrays([[2, 2], [1, 6], [5, 3]], [[0.6, 0.3, 0.1], [0.2, 0.7, 0.1], [0.3, 0.2, 0.5]]),
    arrays([[0, 1, 4], [2, 2, 1], [5, 0, 3], [1, 7, 2]], [[0.8, 0.2], [0.7, 0.3]] * 2),
    arrays([[3, 1], [0, 4], [8, 2]], [[1], [1], [1]]),
]


# density


def density(X, mean, covariance):
    inverse = np.linalg.inv(covariance)
    squared = np.array([v @ inverse @ v for v in X - mean])
    return np.exp(-squared / 2) / np.sqrt((2 * np.pi) ** len(mean) * np.linalg.det(covariance))


def density_with_loops(X, mean, covariance):
    import math

    result, room = [], np.linalg.det(2 * math.pi * covariance)
    for x in X:
        offset = [a - b for a, b in zip(x, mean)]
        squared = sum(a * b for a, b in zip(offset, np.linalg.solve(covariance, offset)))
        result.append(math.exp(-0.5 * squared) / math.sqrt(room))
    return result


def covariance_for_its_inverse(X, mean, covariance):
    """The exponent uses the covariance itself. It needs the inverse: a wide bell falls slowly."""
    squared = np.array([v @ covariance @ v for v in X - mean])
    return np.exp(-squared / 2) / np.sqrt(np.linalg.det(2 * np.pi * covariance))


def no_half(X, mean, covariance):
    """The peak is right, but the bell falls too fast. The exponent has a factor of one half."""
    squared = np.array([v @ np.linalg.inv(covariance) @ v for v in X - mean])
    return np.exp(-squared) / np.sqrt(np.linalg.det(2 * np.pi * covariance))


def no_root(X, mean, covariance):
    """The fraction in front lacks its square root, which covers (2π)^d and the determinant."""
    squared = np.array([v @ np.linalg.inv(covariance) @ v for v in X - mean])
    return np.exp(-squared / 2) / np.linalg.det(2 * np.pi * covariance)


def two_features_only(X, mean, covariance):
    """This holds for two features only. The power of 2π depends on d, the length of the mean."""
    squared = np.array([v @ np.linalg.inv(covariance) @ v for v in X - mean])
    return np.exp(-squared / 2) / (2 * np.pi * np.sqrt(np.linalg.det(covariance)))


def no_power(X, mean, covariance):
    """This holds for one feature only. Under the root, 2π is raised to the power d."""
    squared = np.array([v @ np.linalg.inv(covariance) @ v for v in X - mean])
    return np.exp(-squared / 2) / np.sqrt(2 * np.pi * np.linalg.det(covariance))


def every_pair_of_rows(X, mean, covariance):
    """This pairs each row with every other, and gives N by N numbers. Take one row at a time."""
    squared = (X - mean) @ np.linalg.inv(covariance) @ (X - mean).T
    return np.exp(-squared / 2) / np.sqrt(np.linalg.det(2 * np.pi * covariance))


def rows_for_features(X, mean, covariance):
    """This takes d to be the number of rows of X. It is the number of features, or columns."""
    squared = np.array([v @ np.linalg.inv(covariance) @ v for v in X - mean])
    return np.exp(-squared / 2) / np.sqrt((2 * np.pi) ** len(X) * np.linalg.det(covariance))


def power_of_pi_alone(X, mean, covariance):
    """Only π is raised to the power d here. Put brackets round the whole of 2π."""
    squared = np.array([v @ np.linalg.inv(covariance) @ v for v in X - mean])
    return np.exp(-squared / 2) / np.sqrt(2 * np.pi ** len(mean) * np.linalg.det(covariance))


def no_minus(X, mean, covariance):
    """This grows away from the mean, where a bell falls. The exponent has a minus sign."""
    squared = np.array([v @ np.linalg.inv(covariance) @ v for v in X - mean])
    return np.exp(squared / 2) / np.sqrt(np.linalg.det(2 * np.pi * covariance))


# responsibility_by_hand


def responsibility_by_hand():
    first = 0.25 * np.exp(-2 / (2 * 1)) / (2 * np.pi * 1)
    second = 0.75 * np.exp(-10 / (2 * 4)) / (2 * np.pi * 4)
    return first / (first + second)


def unweighted_by_hand():
    """The weights are missing. Multiply each density by its component's weight first."""
    return np.exp(-1) / (np.exp(-1) + np.exp(-10 / 8) / 4)


def other_component():
    """That is component 2's responsibility. The question asks for component 1's."""
    return 1 - np.exp(-1) / (np.exp(-1) + 3 * np.exp(-10 / 8) / 4)


def same_height():
    """A wider bell is a lower one. The variance is in the fraction in front, too."""
    return np.exp(-1) / (np.exp(-1) + 3 * np.exp(-10 / 8))


def one_feature_fraction():
    """The fraction in front is that of one feature. With d = 2, its power d/2 is 1: no root."""
    return np.exp(-1) / (np.exp(-1) + 3 * np.exp(-10 / 8) / 2)


def variance_squared():
    """The table gives σ², and not σ. Do not square it again."""
    return np.exp(-1) / (np.exp(-1) + 3 * np.exp(-10 / 32) / 16)


def top_only():
    """That is the top of Bayes' rule. Divide it by p(x), the sum over both components."""
    return 0.25 * np.exp(-1) / (2 * np.pi)


def variances_ignored():
    """This gives both bells the variance 1. Component 2's goes in its exponent and its fraction."""
    return np.exp(-1) / (np.exp(-1) + 3 * np.exp(-10 / 2))


def variance_only_in_front():
    """The variance is in the exponent, too: a wider bell falls more slowly."""
    return np.exp(-1) / (np.exp(-1) + 3 * np.exp(-10 / 2) / 4)


def plain_distances():
    """This has the distance δ in the exponent. It needs δ², so take no root."""
    first, second = np.exp(-np.sqrt(2) / 2), 3 * np.exp(-np.sqrt(10) / 8) / 4
    return first / (first + second)


# variance_by_hand


def variance_by_hand():
    size = 0.9 + 0.6 + 0.2
    centre = (0.9 * 1 + 0.6 * 2 + 0.2 * 6) / size
    return (0.9 * (1 - centre) ** 2 + 0.6 * (2 - centre) ** 2 + 0.2 * (6 - centre) ** 2) / size


def old_mean():
    """This measures from the old mean. Update the mean first, and measure from the new one."""
    return (0.6 * 1**2 + 0.2 * 5**2) / 1.7


def over_three():
    """This divides by N = 3. The component owns only N_k points: the sum of its shares."""
    return np.dot([0.9, 0.6, 0.2], (np.array([1, 2, 6]) - 3.3 / 1.7) ** 2) / 3


def over_three_twice():
    """This divides by N = 3, in the mean and in the variance. Both need N_k, the sum of shares."""
    return np.dot([0.9, 0.6, 0.2], (np.array([1, 2, 6]) - 3.3 / 3) ** 2) / 3


def plain_mean():
    """This measures from the plain mean of the points. The new mean is weighted too."""
    return np.dot([0.9, 0.6, 0.2], (np.array([1, 2, 6]) - 3) ** 2) / 1.7


def only_the_mean():
    """That is the new mean. Now average the squared offsets from it, with the same shares."""
    return 3.3 / 1.7


def sum_not_divided():
    """That is the weighted sum of the squared offsets. Divide it by N_k, the sum of the shares."""
    return np.dot([0.9, 0.6, 0.2], (np.array([1, 2, 6]) - 3.3 / 1.7) ** 2)


def shares_ignored():
    """That is the plain variance of the points. Each counts only by its responsibility."""
    return np.var([1, 2, 6])


# e_step


def e_step(X, weights, means, covariances):
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances) + np.log(weights)
    terms = np.exp(logs - logs.max(axis=1, keepdims=True))
    return terms / terms.sum(axis=1, keepdims=True)


def e_step_with_loops(X, weights, means, covariances):
    import math

    rows = []
    for x in X:
        logs = []
        for weight, mean, S in zip(weights, means, covariances):
            squared = (x - mean) @ np.linalg.solve(S, x - mean)
            logs.append(math.log(weight / math.sqrt(np.linalg.det(S))) - squared / 2)
        rows.append([1 / sum(math.exp(min(b - a, 700)) for b in logs) for a in logs])
    return rows


def no_weights(X, weights, means, covariances):
    """The weights are missing. A common component is a likelier maker than a rare one."""
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances)
    terms = np.exp(logs - logs.max(axis=1, keepdims=True))
    return terms / terms.sum(axis=1, keepdims=True)


def no_weights_and_underflow(X, weights, means, covariances):
    """The weights are missing. And for a far point, the densities underflow to 0."""
    from course_ml.algorithms.gaussians import log_densities

    terms = np.exp(log_densities(X, means, covariances))
    return terms / terms.sum(axis=1, keepdims=True)


def weights_times_logs(X, weights, means, covariances):
    """This multiplies a logarithm by a weight. The log of a product is the sum of the two logs."""
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances) * weights
    terms = np.exp(logs - logs.max(axis=1, keepdims=True))
    return terms / terms.sum(axis=1, keepdims=True)


def weights_added(X, weights, means, covariances):
    """This adds the weights themselves to logarithms. Take their logarithms first."""
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances) + weights
    terms = np.exp(logs - logs.max(axis=1, keepdims=True))
    return terms / terms.sum(axis=1, keepdims=True)


def wrong_axis(X, weights, means, covariances):
    """Your columns add up to 1. It is each row, one point's shares, that must: check the axis."""
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances) + np.log(weights)
    terms = np.exp(logs - logs.max(axis=1, keepdims=True))
    return terms / terms.sum(axis=0)


def wrong_axis_throughout(X, weights, means, covariances):
    """Your columns add up to 1. It is each row, one point's shares, that must: check the axis."""
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances) + np.log(weights)
    terms = np.exp(logs - logs.max(axis=0))
    return terms / terms.sum(axis=0)


def underflow(X, weights, means, covariances):
    """Underflow: a far point's terms all round to 0. Subtract each row's own largest logarithm
    before you take `np.exp`."""
    from course_ml.algorithms.gaussians import log_densities

    terms = np.exp(log_densities(X, means, covariances)) * weights
    return terms / terms.sum(axis=1, keepdims=True)


def rows_not_divided(X, weights, means, covariances):
    """Each row's largest number is 1, but it is the row's sum that must be. Divide by that sum."""
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances) + np.log(weights)
    return np.exp(logs - logs.max(axis=1, keepdims=True))


def still_logarithms(X, weights, means, covariances):
    """This divides logarithms by their sum. Go back to plain numbers first, with `np.exp`."""
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances) + np.log(weights)
    return logs / logs.sum(axis=1, keepdims=True)


def largest_of_each_column(X, weights, means, covariances):
    """This subtracts each column's largest logarithm, which changes the shares. Use each row's."""
    from course_ml.algorithms.gaussians import log_densities

    logs = log_densities(X, means, covariances) + np.log(weights)
    terms = np.exp(logs - logs.max(axis=0))
    return terms / terms.sum(axis=1, keepdims=True)


# m_step


def m_step(X, r):
    sizes = r.sum(axis=0)
    means = r.T @ X / sizes[:, None]
    covariances = []
    for k in range(len(sizes)):
        offsets = X - means[k]
        covariances.append((r[:, k] * offsets.T) @ offsets / sizes[k])
    return sizes / len(X), means, np.array(covariances)


def m_step_with_loops(X, r):
    weights, means, covariances, features = [], [], [], range(len(X[0]))
    for k in range(len(r[0])):
        size = sum(row[k] for row in r)
        owned = [(row[k] / size, x) for row, x in zip(r, X)]
        m = [sum(s * x[a] for s, x in owned) for a in features]
        weights.append(size / len(X))
        means.append(m)
        covariances.append([])
        for a in features:
            row = [sum(s * (x[a] - m[a]) * (x[b] - m[b]) for s, x in owned) for b in features]
            covariances[k].append(row)
    return [weights, means, covariances]


def sizes_for_weights(X, r):
    """Your weights are the sizes N_k. They must add up to 1, so divide by the number of points."""
    means = [np.average(X, 0, s) for s in r.T]
    spreads = [(s * (X - m).T) @ (X - m) / s.sum() for s, m in zip(r.T, means)]
    return r.sum(axis=0), means, spreads


def all_over_n(X, r):
    """The means and covariances are divided by N. Component k owns only N_k of the points."""
    means = r.T @ X / len(X)
    return r.mean(axis=0), means, [(s * (X - m).T) @ (X - m) / len(X) for s, m in zip(r.T, means)]


def covariance_over_n(X, r):
    """The weights and means are right, but the covariances are divided by N, and not by N_k."""
    means = [np.average(X, 0, s) for s in r.T]
    return r.mean(axis=0), means, [(s * (X - m).T) @ (X - m) / len(X) for s, m in zip(r.T, means)]


def overall_mean(X, r):
    """The covariances measure from the mean of all the points. Use each component's new mean."""
    V = X - X.mean(axis=0)
    spreads = [(s * V.T) @ V / s.sum() for s in r.T]
    return r.mean(axis=0), [np.average(X, 0, s) for s in r.T], spreads


def unweighted_covariance(X, r):
    """In the covariances every point counts fully. Weight each term by its responsibility."""
    means = [np.average(X, 0, s) for s in r.T]
    return r.mean(axis=0), means, [(X - m).T @ (X - m) / s.sum() for s, m in zip(r.T, means)]


def weighted_twice(X, r):
    """The responsibility is in both factors of the covariance, so it is squared. Use it once."""
    means = [np.average(X, 0, s) for s in r.T]
    spreads = [(s**2 * (X - m).T) @ (X - m) / s.sum() for s, m in zip(r.T, means)]
    return r.mean(axis=0), means, spreads


def covariance_not_divided(X, r):
    """The weights and means are right, but the covariances are sums. Divide each by its N_k."""
    means = [np.average(X, 0, s) for s in r.T]
    return r.mean(axis=0), means, [(s * (X - m).T) @ (X - m) for s, m in zip(r.T, means)]


def inner_for_outer(X, r):
    """Each covariance is one number here, and not a d by d matrix. For a flat array, `v @ v.T` and
    `np.dot` add the products up. `np.outer` keeps them all."""
    means = [np.average(X, 0, s) for s in r.T]
    spreads = [s @ ((X - m) ** 2).sum(axis=1) / s.sum() for s, m in zip(r.T, means)]
    return r.mean(axis=0), means, spreads


def bare_variance(X, r):
    """Only a shape is wrong. With one feature, a covariance is still a 1 by 1 matrix, but `np.cov`
    gives a bare number. Reshape it."""
    spreads = [np.cov(X.T, aweights=s, bias=True) for s in r.T]
    return r.mean(axis=0), [np.average(X, 0, s) for s in r.T], spreads


# spherical_variances


def spherical_variances(X, r):
    variances = []
    for shares in r.T:
        mean = shares @ X / shares.sum()
        squared = np.sum((X - mean) ** 2, axis=1)
        variances.append(shares @ squared / (X.shape[1] * shares.sum()))
    return np.array(variances)


def spherical_with_loops(X, r):
    result = []
    for k in range(len(r[0])):
        size, total = sum(row[k] for row in r), 0
        for column in zip(*X):
            mean = sum(row[k] * x for row, x in zip(r, column)) / size
            total += sum(row[k] * (x - mean) ** 2 for row, x in zip(r, column)) / size
        result.append(total / len(X[0]))
    return result


def not_over_d(X, r):
    """This is d times too large. A squared distance adds up all the features: divide by d."""
    return [s @ ((X - np.average(X, 0, s)) ** 2).sum(axis=1) / s.sum() for s in r.T]


def spherical_over_n(X, r):
    """This divides by N. Component k owns only N_k of the points."""
    return [s @ ((X - np.average(X, 0, s)) ** 2).sum(axis=1) / X.size for s in r.T]


def distance_not_squared(X, r):
    """This averages distances. A variance needs their squares, so take no root."""
    distances = [np.linalg.norm(X - np.average(X, 0, s), axis=1) for s in r.T]
    return [s @ D / (X.shape[1] * s.sum()) for s, D in zip(r.T, distances)]


def spherical_overall_mean(X, r):
    """This measures from the mean of all the points. Each component has its own weighted mean."""
    return ((X - X.mean(axis=0)) ** 2).mean(axis=1) @ r / r.sum(axis=0)


def always_over_two(X, r):
    """This holds for two features only. Divide by d, the number of columns of X."""
    return [s @ ((X - np.average(X, 0, s)) ** 2).sum(axis=1) / (2 * s.sum()) for s in r.T]


def spherical_unweighted(X, r):
    """Every squared distance counts fully here. Weight each by its point's responsibility."""
    return [np.sum((X - np.average(X, 0, s)) ** 2) / (X.shape[1] * s.sum()) for s in r.T]


# bic


def bic(L, N, K, d):
    free = (K - 1) + K * d + K * d * (d + 1) / 2
    return free * np.log(N) - 2 * L


def bic_with_loops(L, N, K, d):
    import math

    each = 1 + d + sum(1 for a in range(d) for b in range(d) if a <= b)
    return -2 * L + math.log(N) * (K * each - 1)


def every_weight(L, N, K, d):
    """P is one too large. The weights add up to 1, so the last of them is not free."""
    return K * (1 + d + d * (d + 1) / 2) * np.log(N) - 2 * L


def weights_not_counted(L, N, K, d):
    """P counts the means and the covariances, but not the weights."""
    return K * (d + d * (d + 1) / 2) * np.log(N) - 2 * L


def every_entry(L, N, K, d):
    """This counts all d × d entries of a covariance. Those below the diagonal are only copies."""
    return (K * (1 + d + d * d) - 1) * np.log(N) - 2 * L


def three_entries(L, N, K, d):
    """A covariance has 3 free numbers only if d = 2. Count the diagonal and all above it."""
    return (K * (1 + d + 3) - 1) * np.log(N) - 2 * L


def likelihood_added(L, N, K, d):
    """The sign of L is wrong. A higher likelihood must give a lower BIC."""
    return (K * (1 + d + d * (d + 1) / 2) - 1) * np.log(N) + 2 * L


def bic_in_bits(L, N, K, d):
    """This takes log2 of N. BIC uses the natural logarithm, as L does."""
    return (K * (1 + d + d * (d + 1) / 2) - 1) * np.log2(N) - 2 * L


def only_the_count(L, N, K, d):
    """That is P, and it is right. Now put it into the formula for the BIC."""
    return K * (1 + d + d * (d + 1) / 2) - 1


def one_correlation(L, N, K, d):
    """This counts d variances and one more number. But every pair of features has a covariance."""
    return (K * (1 + d + d + 1) - 1) * np.log(N) - 2 * L


# two_coin_em


def two_coin_em(heads, n, biases, iterations):
    h = heads[:, None]
    for _ in range(iterations):
        chances = biases**h * (1 - biases) ** (n - h)
        r = chances / chances.sum(axis=1, keepdims=True)
        biases = heads @ r / (n * r.sum(axis=0))
    return biases


def coins_with_loops(heads, n, biases, iterations):
    import math

    a, b = biases
    for _ in range(iterations):
        heads_a = heads_b = tosses_a = tosses_b = 0
        for h in heads:
            from_a, from_b = (math.comb(n, h) * p**h * (1 - p) ** (n - h) / 2 for p in (a, b))
            share = from_a / (from_a + from_b)
            heads_a, tosses_a = heads_a + share * h, tosses_a + share * n
            heads_b, tosses_b = heads_b + (1 - share) * h, tosses_b + (1 - share) * n
        a, b = heads_a / tosses_a, heads_b / tosses_b
    return a, b


def one_iteration(heads, n, biases, iterations):
    """This is the result of one iteration. Each E-step must use the last M-step's biases."""
    chances = biases ** heads[:, None] * (1 - biases) ** (n - heads[:, None])
    r = chances / chances.sum(axis=1, keepdims=True)
    return heads @ r / (n * r.sum(axis=0))


def hard_coins(heads, n, biases, iterations):
    """This gives each round wholly to the likelier coin, as k-means would. EM shares it out."""
    for _ in range(iterations):
        chances = biases ** heads[:, None] * (1 - biases) ** (n - heads[:, None])
        r = np.eye(2)[chances.argmax(axis=1)]
        biases = heads @ r / (n * r.sum(axis=0))
    return biases


def tails_ignored(heads, n, biases, iterations):
    """The E-step looks at the heads only. The n − h tails are evidence too."""
    for _ in range(iterations):
        chances = biases ** heads[:, None]
        r = chances / chances.sum(axis=1, keepdims=True)
        biases = heads @ r / (n * r.sum(axis=0))
    return biases


def shares_not_normalised(heads, n, biases, iterations):
    """A round's two responsibilities must add up to 1. Divide by the sum over the two coins."""
    for _ in range(iterations):
        r = biases ** heads[:, None] * (1 - biases) ** (n - heads[:, None])
        biases = heads @ r / (n * r.sum(axis=0))
    return biases


def over_all_tosses(heads, n, biases, iterations):
    """This divides a coin's heads by all the tosses. Divide by that coin's own share of them."""
    for _ in range(iterations):
        chances = biases ** heads[:, None] * (1 - biases) ** (n - heads[:, None])
        biases = heads @ (chances / chances.sum(axis=1, keepdims=True)) / (n * len(heads))
    return biases


def heads_in_a_round(heads, n, biases, iterations):
    """This gives heads per round, which can be above 1. A bias is heads per toss."""
    for _ in range(iterations):
        chances = biases ** heads[:, None] * (1 - biases) ** (n - heads[:, None])
        r = chances / chances.sum(axis=1, keepdims=True)
        biases = heads @ r / r.sum(axis=0)
    return biases


def coins(heads, n, biases, iterations):
    return np.array(heads), n, np.array(biases), iterations


WHOLE_OF_EM = [mixture.em, ml.GaussianMixture]

EXERCISES = [
    Exercise(
        solution=density,
        points=2,
        hints=[
            "The fraction in front is the same for every row. Only the exponent depends on x.",
            "Find d, the inverse and the determinant once. Then go through the rows, and take "
            "each one's offset from the mean.",
            "The offset stands on both sides of the inverse. Halve that number and change its "
            "sign before `np.exp`. The square root covers both (2π)^d and the determinant.",
        ],
        public=[
            arrays([[0, 0], [1, 0]], [0, 0], ROUND),
            arrays([[1, 2], [3, 2], [1, 3]], [1, 2], [[4, 0], [0, 1]]),
            arrays([[1, 1], [1, -1]], [0, 0], UPHILL),
            arrays([[5], [8]], [5], [[9]]),
            arrays([[1, 0, 2], [0, 1, 1]], [0, 1, 1], SOLID),
        ],
        hidden=[
            arrays([[2, 1], [0, 3], [1, 1]], [1, 2], DOWNHILL),
            arrays([[0.5, -1]], [1, 0], [[0.5, 0], [0, 3]]),
            arrays([[-1], [0], [2.5]], [1], [[2]]),
            arrays([[3, 4], [5, 5]], [4, 3], UPHILL),
            arrays([[0, 0, 0], [2, 1, -1]], [1, 1, 0], SOLID),
            arrays([[7], [6.5]], [6], [[0.25]]),
        ],
        mistakes=[
            covariance_for_its_inverse,
            no_half,
            no_root,
            two_features_only,
            no_power,
            every_pair_of_rows,
            rows_for_features,
            power_of_pi_alone,
            no_minus,
        ],
        another_way=density_with_loops,
        library=[gaussians.gaussian_density, gaussians.log_densities],
    ),
    ByHand(
        solution=responsibility_by_hand,
        points=2,
        decimals=3,
        hints=[
            "Follow steps 1 and 2 of the worked example, for this one point.",
            "For each component find δ², then the density, then the weight times the density.",
            "With d = 2, a round bell is exp(−δ² / 2σ²) divided by 2πσ². At the end, divide "
            "component 1's product by the sum of both products.",
        ],
        mistakes=[
            unweighted_by_hand,
            other_component,
            same_height,
            one_feature_fraction,
            variance_squared,
            top_only,
            variances_ignored,
            variance_only_in_front,
            plain_distances,
        ],
    ),
    ByHand(
        solution=variance_by_hand,
        points=1,
        decimals=3,
        hints=[
            "Follow steps 3 and 4 of the worked example, with a single column u.",
            "Find N_k, then the new mean, then each point's offset u from that mean.",
            "Add up responsibility × u² over the points, and divide by N_k. The old mean plays "
            "no part.",
        ],
        mistakes=[
            old_mean,
            over_three,
            over_three_twice,
            plain_mean,
            only_the_mean,
            sum_not_divided,
            shares_ignored,
        ],
    ),
    Exercise(
        solution=e_step,
        points=3,
        hints=[
            "Build the top of Bayes' rule for every point and component, and then make each row "
            "add up to 1.",
            "In logarithms, weight × density becomes a sum. Shift each row, leave the logarithms "
            "with `np.exp`, and divide.",
            "Both the largest value and the sum are taken along each row, over the components, "
            "and both need `keepdims=True`.",
        ],
        public=[
            arrays([[0], [1], [3]], [0.5, 0.5], [[0], [2]], [[[1]], [[1]]]),
            arrays([[1], [2]], [0.25, 0.75], [[0], [2]], [[[1]], [[4]]]),
            arrays([[0, 1], [2, 2], [3, 0]], [0.6, 0.4], [[0, 0], [3, 1]], [UPHILL, DOWNHILL]),
            arrays([[1], [4]], [0.2, 0.3, 0.5], [[0], [2], [5]], [[[2]], [[1]], [[3]]]),
            arrays([[0, 0], [1, 60]], [0.3, 0.7], [[0, 0], [1, 0]], [ROUND, ROUND]),
        ],
        hidden=[
            arrays([[-1], [0.5], [2]], [0.4, 0.6], [[0], [1]], [[[1]], [[2]]]),
            arrays([[1, 1], [2, 0]], [0.8, 0.2], [[0, 1], [2, 1]], [ROUND, UPHILL]),
            arrays(
                [[0, 0], [2, 1]],
                [0.5, 0.2, 0.3],
                [[1, 0], [0, 2], [3, 1]],
                [ROUND, UPHILL, DOWNHILL],
            ),
            arrays([[1, 0, 1], [0, 2, 1]], [0.1, 0.9], [[0, 0, 0], [1, 1, 2]], [SOLID, SOLID]),
            arrays([[1, 1], [-70, 2]], [0.45, 0.55], [[0, 0], [0, 3]], [ROUND, ROUND]),
            arrays([[0], [100]], [0.9, 0.1], [[0], [0.02]], [[[1]], [[1]]]),
        ],
        mistakes=[
            no_weights,
            no_weights_and_underflow,
            weights_times_logs,
            weights_added,
            wrong_axis,
            wrong_axis_throughout,
            underflow,
            rows_not_divided,
            still_logarithms,
            largest_of_each_column,
        ],
        another_way=e_step_with_loops,
        library=[gaussians.e_step, gaussians.posterior, *WHOLE_OF_EM],
    ),
    Exercise(
        solution=m_step,
        points=3,
        hints=[
            "Each component is fitted by itself, from its own column of r. Loop over k.",
            "For one component, go in this order: N_k, the weight, the mean, the covariance. "
            "Collect the results in three lists.",
            "Start a covariance as a d by d array of zeros. For each point, add its "
            "responsibility times the outer product of its offset from the new mean. Then divide "
            "by N_k.",
        ],
        public=PUBLIC_SHARES,
        hidden=HIDDEN_SHARES,
        mistakes=[
            sizes_for_weights,
            all_over_n,
            covariance_over_n,
            overall_mean,
            unweighted_covariance,
            weighted_twice,
            covariance_not_divided,
            inner_for_outer,
            bare_variance,
        ],
        another_way=m_step_with_loops,
        library=[gaussians.m_step, *WHOLE_OF_EM],
    ),
    Exercise(
        solution=spherical_variances,
        points=2,
        hints=[
            "Each component needs its N_k and its new mean first, just as in the M-step.",
            "Then find every point's squared distance to that mean, and take their weighted sum.",
            "A squared distance is the sum of the squared offsets along a row. The number of "
            "features d is `X.shape[1]`.",
        ],
        public=PUBLIC_SHARES,
        hidden=HIDDEN_SHARES,
        mistakes=[
            not_over_d,
            spherical_over_n,
            distance_not_squared,
            spherical_overall_mean,
            always_over_two,
            spherical_unweighted,
        ],
        another_way=spherical_with_loops,
    ),
    Exercise(
        solution=bic,
        points=2,
        hints=[
            "Count the free numbers in the weights, in the means and in the covariances apart.",
            "In the example, 11 is 1 for the weights, 4 for the means and 6 for the covariances.",
            "On and above its diagonal, a covariance has d entries in its first row, d − 1 in "
            "its second, and so on down to 1.",
        ],
        public=[(-100.0, 50, 2, 2), (-20.0, 10, 1, 1), (-350.5, 200, 3, 2), (-900.0, 150, 3, 4)],
        hidden=[
            (-410.2, 120, 4, 2),
            (-75.0, 40, 1, 2),
            (-60.5, 30, 3, 1),
            (12.5, 80, 2, 3),
            (-5000.0, 1000, 5, 10),
            (-222.0, 64, 1, 5),
        ],
        mistakes=[
            every_weight,
            weights_not_counted,
            every_entry,
            three_entries,
            likelihood_added,
            bic_in_bits,
            only_the_count,
            one_correlation,
        ],
        another_way=bic_with_loops,
    ),
    Exercise(
        solution=two_coin_em,
        points=3,
        hints=[
            "The rounds are the points, and the coins are the components. Get one iteration "
            "right before you add the loop.",
            "For each round, work out both coins' probabilities of giving it, and divide each by "
            "their sum. The equal weights cancel.",
            "A round with responsibility r gives the coin r × h heads and r × n tosses. Add up "
            "each over the rounds, and change the biases only after the last round.",
        ],
        public=[
            coins([5, 9, 8, 4, 7], 10, [0.6, 0.5], 1),
            coins([5, 9, 8, 4, 7], 10, [0.6, 0.5], 10),
            coins([0, 1, 4, 3], 4, [0.3, 0.6], 2),
            coins([2, 5, 1], 6, [0.5, 0.5], 3),
        ],
        hidden=[
            coins([1, 7, 2, 6], 8, [0.4, 0.7], 1),
            coins([3, 3, 10, 9, 4], 12, [0.55, 0.2], 1),
            coins([0, 5, 2, 4, 4, 1], 5, [0.45, 0.65], 3),
            coins([12, 8, 15, 6, 14], 20, [0.7, 0.6], 2),
            coins([1, 2, 2, 3, 0, 3, 1], 3, [0.2, 0.9], 8),
            coins([4, 1, 6], 7, [0.3, 0.3], 4),
        ],
        mistakes=[
            one_iteration,
            hard_coins,
            tails_ignored,
            shares_not_normalised,
            over_all_tosses,
            heads_in_a_round,
        ],
        another_way=coins_with_loops,
    ),
    Written(
        name="highest_likelihood",
        points=2,
        model_answer="They will get a mixture with close to 50 components, since another "
        "component can always fit at least as well. Many of them will have collapsed onto one or "
        "two eruptions, where the density is limited only by the variance floor. That memorises "
        "these points and says little about the next eruption. The log-likelihood of eruptions "
        "kept aside gains nothing from such spikes, so choose the K that is best there.",
    ),
]
