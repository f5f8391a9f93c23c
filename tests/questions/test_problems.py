"""Every blank of every kind of problem, against a calculation that shares no code with it."""

import itertools
import math
import re
from functools import cache

import numpy as np
import pytest
from scipy import optimize, spatial, special, stats
from sklearn import cluster, metrics, mixture, neighbors, tree

import course_ml as ml
from course_ml.markup import MARKDOWN
from course_ml.questions.examples import EXAMPLES, worked
from course_ml.questions.kinds import Kind
from course_ml.questions.problems import KINDS
from course_ml.questions.working import Work

SEEDS = 300


def H(counts):
    return stats.entropy(counts, base=2)


def distance(A, B):
    return [*(A - B) ** 2, math.dist(A, B)]


def entropy(counts):
    return [*-np.log2(counts / counts.sum()), H(counts)]


def information_gain(counts, **_):
    gain = metrics.mutual_info_score(None, None, contingency=counts) / math.log(2)
    return [H(counts.sum(axis=0)), *map(H, counts), H(counts.sum(axis=0)) - gain, gain]


def best_split(X, y, **_):
    before = H(np.unique(y, return_counts=True)[1])
    sides = [x <= value for x in X.T for value in sorted({*x})[:-1]]
    gains = [metrics.mutual_info_score(y, side) / math.log(2) for side in sides]
    stump = tree.DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(X, y).tree_
    best = stump.impurity[0] - np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])
    return [before, *(before - gain for gain in gains), best]


def average_variance(y):
    return [sum((a - b) ** 2 for a in y for b in y), np.mean(y), np.var(y)]


def split_cost(x, y, threshold, **_):
    side = (x > threshold)[:, None]
    stump = tree.DecisionTreeRegressor().fit(side, y)
    means, variances = stump.tree_.value.ravel(), stump.tree_.impurity
    cost = metrics.mean_squared_error(y, stump.predict(side))
    return [means[1], variances[1], means[2], variances[2], cost]


def knn_vote(X, y, query, k, label, **_):
    model = neighbors.KNeighborsClassifier(k, weights="distance", algorithm="kd_tree").fit(X, y)
    share = model.predict_proba([query])[0, [*model.classes_].index(label)]
    distances = [math.dist(x, query) for x in X]
    return [*distances, sum(1 / d for d in sorted(distances)[:k]), share]


def knn_regression(X, y, query, k):
    predicted = neighbors.KNeighborsRegressor(k, p=1).fit(X, y).predict([query])[0]
    return [*(spatial.distance.cityblock(x, query) for x in X), predicted]


def kd_pruning(query, best, low, high):
    return [math.dist(query, best), spatial.Rectangle(high, low).min_distance_point(query)]


def lsh_miss(p, bits, tables):
    same = stats.binom.pmf(0, bits, p)
    return [same, stats.binom.pmf(0, tables, same)]


def neighborhood_side(k, N, d, **_):
    return [k / N, optimize.brentq(lambda side: N * side**d - k, 0, 1)]


def shell_fraction(thickness, d, **_):
    extreme = stats.binom(d, 2 * thickness)
    return [1 - 2 * thickness, extreme.pmf(0), extreme.sf(0)]


def majority_vote(p):
    a, b, c = p
    return [a * b * c, a * b * (1 - c), a * (1 - b) * c, (1 - a) * b * c] + [
        a * b + a * c + b * c - 2 * a * b * c
    ]


def ensemble_variance(T, rho, variance):
    covariance = np.where(np.eye(T), variance, rho * variance)
    return [covariance[0, 1], covariance.mean() - covariance[0, 1], covariance.mean()]


def margin_width(X, y, w, b):
    on_line = np.array([[0, -b / w[1]], [1, -(b + w[0]) / w[1]]])
    (u, v), offsets = on_line[1] - on_line[0], X - on_line[0]
    heights = abs(u * offsets[:, 1] - v * offsets[:, 0]) / math.hypot(u, v)
    assert np.all(np.sign(X @ w + b) == y)
    return [math.hypot(*w), *(X @ w + b), 2 * heights.min()]


def svm_cost(X, y, w, b, C):
    losses = [max(0, 1 - label * (np.dot(w, x) + b)) for x, label in zip(X, y)]
    penalty = math.hypot(*w) ** 2 / 2
    return [*losses, penalty, penalty + C * len(y) * metrics.hinge_loss(y, X @ w + b)]


def k_means(X, centers):
    first, second, last = (
        cluster.KMeans(2, init=centers, n_init=1, max_iter=steps, tol=0).fit(X.astype(float))
        for steps in (1, 2, 100)
    )
    return [*first.cluster_centers_.ravel(), *second.cluster_centers_.ravel(), last.inertia_]


def responsibility(x, weights, means, variances):
    densities = [stats.multivariate_normal(m, v).pdf(x) for m, v in zip(means, variances)]
    squared = [math.dist(x, mean) ** 2 for mean in means]
    r = special.softmax(np.log(weights) + np.log(densities))[0]
    return [*itertools.chain(*zip(squared, densities)), r]


def m_step(x, r, **_):
    return [sum(r), np.mean(r), np.average(x, weights=r), np.cov(x, aweights=r, bias=True).item()]


def em_iteration(X, weights, means, whole=False):
    start = {"weights_init": weights, "means_init": means, "precisions_init": [np.eye(2)] * 2}
    model = mixture.GaussianMixture(2, max_iter=1, reg_covar=0, init_params="random", **start)
    model.fit(X.astype(float))
    logs = [np.log(w) + stats.multivariate_normal(m).logpdf(X) for w, m in zip(weights, means)]
    values = [*special.softmax(logs, axis=0)[0]]
    for k in range(2 if whole else 1):
        values += [len(X) * model.weights_[k], model.weights_[k], *model.means_[k]]
    return [*values, *model.covariances_[0][np.triu_indices(2)]]


def balanced_accuracy(counts, **_):
    cells = np.repeat([*np.ndindex(counts.shape)], counts.ravel(), axis=0).T
    recalls = [np.mean(cells[1][cells[0] == i] == i) for i in range(len(counts))]
    return [np.mean(cells[0] == cells[1]), *recalls, metrics.balanced_accuracy_score(*cells)]


def r_squared(y, predicted):
    errors = math.dist(y, predicted) ** 2
    return [np.mean(y), errors, len(y) * np.var(y), metrics.r2_score(y, predicted)]


pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
each_kind = pytest.mark.parametrize("name", KINDS)


@cache
def problems(name):
    return [KINDS[name].problem(np.random.default_rng(seed)) for seed in range(SEEDS)]


@each_kind
def test_every_blank_agrees_with_an_independent_calculation(name):
    examples = [worked(example).numbers for example, e in EXAMPLES.items() if e["kind"] == name]
    for numbers in [*examples, *(p.numbers for p in problems(name))]:
        values = [blank.value for blank in KINDS[name].work(numbers).blanks]
        assert values == pytest.approx(globals()[name](**numbers), abs=1e-9), numbers


@each_kind
def test_no_problem_is_degenerate(name):
    assert len({problem.statement for problem in problems(name)}) > SEEDS / 2
    assert len({len(problem.blanks) for problem in problems(name)}) == 1
    assert len({round(problem.blanks[-1].value, 2) for problem in problems(name)}) > 20
    for problem in problems(name):
        assert not re.search(r"\bnan\b|\binf\b|\de-|np\.", problem.statement + problem.solution)
        assert not re.search(r"\.\d{3}", problem.statement), "fit for pencil and paper"
        assert len({blank.label for blank in problem.blanks}) == len(problem.blanks)
        assert problem.blanks[-1].mistakes
        assert problem.blanks[-1].tolerance <= 0.06 * abs(problem.blanks[-1].value)
        for blank in problem.blanks:
            assert all(abs(v - blank.value) > 2 * blank.tolerance for v in blank.mistakes.values())


@each_kind
@pytest.mark.parametrize("form", [".4f", ".3f", ".3g", ".2f"])
def test_a_student_who_rounds_every_step_is_right(name, form):
    class Rounding(Work):
        def ask(self, label, value, mistakes=None):
            if abs(value) >= {".2f": 0.1, ".3g": 0}.get(form, 0.01):
                value = float(format(value, form))
            return super().ask(label, value)

    for problem in problems(name):
        KINDS[name].solve(work := Rounding(), **problem.numbers)
        for written, blank in zip(work.blanks, problem.blanks, strict=True):
            assert abs(written.value - blank.value) <= blank.tolerance, problem.numbers


def test_a_responsibility_cannot_be_copied_from_the_weights():
    for problem in problems("responsibility"):
        final = problem.blanks[-1]
        assert abs(final.value - problem.numbers["weights"][0]) > final.tolerance


def test_rounding_inside_a_step_is_accepted():
    for problem in problems("information_gain"):
        counts = problem.numbers["counts"]
        for row, blank in zip([counts.sum(axis=0), *counts], problem.blanks):
            shares = np.round(row[row > 0] / row.sum(), 3)
            bits = -np.round(shares * np.round(np.log2(shares), 3), 3).sum()
            assert abs(bits - blank.value) <= blank.tolerance


@each_kind
def test_the_solution_shows_every_answer_and_can_be_typeset(name):
    for problem in problems(name)[:20]:
        shown = re.findall(r"[-−]?\d+\.?\d*", problem.solution)
        numbers = np.array([float(number.replace("−", "-")) for number in shown])
        for blank in problem.blanks:
            assert abs(numbers - blank.value).min() < 6e-4, blank.label
            MARKDOWN.render(blank.label)
        assert "$" not in MARKDOWN.render(problem.statement + "\n\n" + problem.solution)


GRADED = {
    "information_gain": lambda counts, **_: counts.sum() == 12,
    "best_split": lambda y, **_: len(y) == 5,
    "split_cost": lambda y, **_: len(y) == 5,
    "knn_regression": lambda y, **_: len(y) == 6,
    "neighborhood_side": lambda k, N, d: k / N == 25 / 50_000 or d == 12,
    "lsh_miss": lambda tables, **_: tables == 4,
    "majority_vote": lambda p: 0.9 in p,
    "svm_cost": lambda C, **_: C == 3,
    "k_means": lambda X, **_: X.shape == (6, 1),
    "responsibility": lambda weights, **_: 0.25 in weights,
    "m_step": lambda x, **_: len(x) == 3,
    "balanced_accuracy": lambda counts, **_: counts.sum() == 100,
}


@pytest.mark.parametrize("name", GRADED)
def test_practice_never_draws_a_graded_exercise(name):
    rng = np.random.default_rng(0)
    assert not any(GRADED[name](**KINDS[name].draw(rng)) for _ in range(2000))


@pytest.mark.parametrize(
    ("name", "part", "published"),
    [
        ("restaurant_patrons", "gain", "= 0.5409$"),
        ("restaurant_type", "gain", "= 0$"),
        ("lenses", "before", "= 1.3261$"),
        ("lenses", "gain", "= 0.5488$"),
        ("four_households", "pairs", "= 5.25$"),
        ("curse", "dimensions", "| 0.0032 | 0.0215 | 0.3162 | 0.508 | 0.8913 | 0.9441 |"),
        ("shell", "shell", "= 0.9824$"),
    ],
)
def test_worked_examples_reach_the_published_values(name, part, published):
    assert worked(name)[part]._repr_markdown_().endswith(published)


def test_the_em_example_ends_with_scikit_learns_likelihood():
    X, weights, means, _ = worked("six_points_em").numbers.values()
    start = {"weights_init": weights, "means_init": means, "precisions_init": [np.eye(2)] * 2}
    model = mixture.GaussianMixture(2, max_iter=1, reg_covar=0, **start).fit(X.astype(float))
    text = f"from {6 * model.lower_bound_:.3f} to {6 * model.score(X.astype(float)):.3f}."
    assert worked("six_points_em")[-1]._repr_markdown_().endswith(text.replace("-", "−"))


def test_worked_examples_use_the_real_data():
    counts = ml.load_lenses().groupby(["tear_rate", "lenses"]).size().unstack(fill_value=0)
    assert np.array_equal(worked("lenses").numbers["counts"], counts)
    for name, feature in {"eight_birds": 0, "six_penguins": 1}.items():
        columns = ["flipper_length_mm", "bill_length_mm", "bill_depth_mm"][feature : feature + 2]
        penguins, numbers = ml.load_penguins(columns), worked(name).numbers
        assert {*zip(*numbers["X"].T, numbers["y"])} <= {*zip(*penguins.X.T, penguins.y)}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_worked_step_is_one_block(name):
    tokens = MARKDOWN.parse(worked(name)._repr_markdown_())
    blocks = [token for token in tokens if token.level == 0 and token.nesting >= 0]
    assert len(blocks) == len(worked(name).steps)


def test_a_wrong_name_lists_the_right_ones(capsys):
    for name in (None, "entropie", ml.entropy, 1):
        assert ml.practice(name) is None
        assert {*KINDS} <= {*capsys.readouterr().out.split()}
    with pytest.raises(ValueError, match="lenses"):
        worked("lens")
    with pytest.raises(KeyError, match="given, before, branches, gain"):
        worked("lenses")["gains"]


def test_numbers_are_fresh_unless_a_seed_is_given():
    first, second = ml.practice("k_means"), ml.practice("k_means")
    assert first._repr_html_() != second._repr_html_() and repr(first) == repr(second)
    assert ml.practice("k_means", 3)._repr_html_() == ml.practice("k_means", 3)._repr_html_()


def test_the_statement_ends_at_the_first_blank():
    def solve(work, a):
        work.show(f"Double {a}.")
        work.step("x", f"2 \\times {a}", 2 * a)

    problem = Kind("Doubling", 0, lambda rng: {"a": 21}, solve).problem(np.random.default_rng(0))
    assert problem.statement == "Double 21." and "42" in problem.solution
