"""The E-step and the M-step of a Gaussian mixture."""

import numpy as np

from ...algorithms import Floats
from ...algorithms.gaussians import gaussian_density
from ..working import LETTERS, Numbers, Work, dot, n, pair, plus, points, squares, table

NO_WEIGHTS = "This compares the densities alone. Multiply each by its component's weight first."
OTHER_COMPONENT = "This is the responsibility of component 2."
OLD_MEAN = "This measures from the old mean. The M-step uses the new one."
COUNT = "This is the number of points. Add up their responsibilities."
PLAIN_MEAN = "Weight each point by its responsibility."
OVER_N = "This divides by the number of points. Divide by the sum of the responsibilities."


def draw_responsibility(rng: np.random.Generator) -> Numbers:
    """The graded exercise has the weights 0.25 and 0.75."""
    weight = rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    weights = np.array([weight, 1 - weight])
    x = rng.integers(2, 6, 2)
    means = x + rng.integers(-2, 3, (2, 2))
    variances = rng.choice([0.5, 1, 2, 4], 2, replace=False)
    return {"x": x, "weights": weights, "means": means, "variances": variances}


def solve_responsibility(
    work: Work, x: Floats, weights: Floats, means: Floats, variances: Floats
) -> None:
    work.show(
        r"A mixture has two Gaussians in two dimensions, each with the covariance $\sigma^2 I$. "
        f"Find the responsibility $r_1$ of component 1 for the point {pair(x)}."
    )
    header = ["component", "weight", "mean", r"$\sigma^2$"]
    work.show(table(header, zip([1, 2], weights, means, variances)))
    densities = []
    for k, (mean, variance) in enumerate(zip(means, variances), 1):
        squared = sum((x - mean) ** 2)
        mistakes = {"Take no root.": np.sqrt(squared)}
        work.step(rf"\|x - \mu_{k}\|^2", squares(x - mean), squared, mistakes)
        top = np.exp(-squared / (2 * variance))
        bottom = 2 * np.pi * variance
        mistakes = {
            "Divide by 2πσ².": top,
            "√(2πσ²) is for one dimension. In two, divide by 2πσ².": top / np.sqrt(bottom),
            "The exponent divides by 2σ², and not by σ².": top**2 / bottom,
        }
        working = rf"\exp(-{squared} / {n(2 * variance)}) / (2 \pi \times {n(variance)})"
        densities.append(work.step(rf"\text{{density}}_{k}", working, top / bottom, mistakes))
    terms = weights * densities
    r = terms[0] / terms.sum()
    work.require(min(densities) > 0.02 and 0.1 < r < 0.9 and np.any(means[0] != means[1]))
    work.require(abs(r - weights[0]) > 0.03)  # or a copy of the weight would be marked right
    first, second = (rf"{n(w)} \times {n(density)}" for w, density in zip(weights, densities))
    mistakes = {NO_WEIGHTS: densities[0] / sum(densities), OTHER_COMPONENT: 1 - r}
    work.step("r_1", rf"\frac{{{first}}}{{{first} + {second}}}", r, mistakes)


def draw_m_step(rng: np.random.Generator) -> Numbers:
    """Four points, where the graded exercise has three."""
    x = np.sort(rng.choice(9, 4, replace=False))
    return {"x": x, "r": np.sort(rng.integers(1, 10, 4))[::-1] / 10, "old_mean": int(x[0])}


def solve_m_step(work: Work, x: Floats, r: Floats, old_mean: float) -> None:
    work.show(
        f"A component in one dimension has the mean {old_mean}. The E-step gives it these "
        r"responsibilities. Find its weight $\pi_k$, mean $\mu_k$ and variance after the M-step.",
        table(["point", *x], [["responsibility", *r]]),
    )
    size = work.step("N_k", plus(r), r.sum(), {COUNT: len(x)})
    work.step(r"\pi_k", f"{n(size)} / {len(x)}", size / len(x))
    mistakes = {OVER_N: r @ x / len(x), PLAIN_MEAN: x.mean()}
    mean = work.step(r"\mu_k", f"({dot(r, x)}) / {n(size)}", r @ x / size, mistakes)
    total = r @ (x - mean) ** 2
    mistakes = {OLD_MEAN: r @ (x - old_mean) ** 2 / size, OVER_N: total / len(x)}
    terms = dot(r, [f"{n(gap)}^2" for gap in abs(x - mean)])
    work.step(r"\sigma_k^2", f"({terms}) / {n(size)}", total / size, mistakes)


def draw_em(rng: np.random.Generator) -> Numbers:
    X = np.column_stack(np.divmod(np.sort(rng.choice(16, 4, replace=False)), 4))
    weight = rng.choice([0.3, 0.4, 0.6, 0.7])
    means = np.array([rng.integers(2, size=2), rng.integers(1, 3, 2)])
    return {"X": X, "weights": np.array([weight, 1 - weight]), "means": means}


def solve_em(work: Work, X: Floats, weights: Floats, means: Floats, whole: bool = False) -> None:
    """A student updates component 1. The `whole` example does both, and then the likelihood."""
    task = "Do one iteration of EM." if whole else "Do one iteration of EM, for component 1 only."
    work.show(
        rf"Two Gaussians have the weights {n(weights[0])} and {n(weights[1])}, the means "
        rf"{pair(means[0])} and {pair(means[1])}, and $\Sigma = I$. {task}",
        points({"features": X}),
    )
    work.part = "densities"
    densities = density_steps(work, X, means)
    work.part = "responsibilities"
    r = responsibility_steps(work, weights, densities)
    work.require(r.min() > 0.02 and np.ptp(r[0]) > 0.5 and densities.min() > 0.001)
    for j, name in enumerate(LETTERS[: len(X)]):
        mistakes = {NO_WEIGHTS: densities[0, j] / densities[:, j].sum(), OTHER_COMPONENT: r[1, j]}
        r[0, j] = work.ask(f"Responsibility $r_1$ for {name}", r[0, j], mistakes)
    gaussians = update_steps(work, X, r if whole else r[:1], means[0])
    if whole:
        work.part = "likelihood"
        after = [gaussian_density(X, *gaussian) for gaussian in gaussians]
        likelihood_steps(work, weights @ densities, r.mean(axis=1) @ after)


def update_steps(work: Work, X: Floats, r: Floats, old_mean: Floats) -> list[tuple[Floats, Floats]]:
    """The new mean and covariance for each row of r. `old_mean` is component 1's."""
    work.part = "means"
    means = [mean_steps(work, X, row, k) for k, row in enumerate(r, 1)]
    work.part = "covariances"
    covariances = [covariance_steps(work, X, r[k], k + 1, mean) for k, mean in enumerate(means)]
    about_old = (r[0] * (X - old_mean).T) @ (X - old_mean) / r[0].sum()
    for i, j in [(0, 0), (0, 1), (1, 1)]:
        entry = covariances[0][i, j]
        mistakes = {OLD_MEAN: about_old[i, j], OVER_N: entry * r[0].mean()}
        work.ask(rf"New $\Sigma_1$, row {i + 1}, column {j + 1}", entry, mistakes)
    work.require(np.linalg.det(covariances[0]) > 0.05)
    return list(zip(means, covariances))


def density_steps(work: Work, X: Floats, means: Floats) -> Floats:
    """Each component's density at each point, where every covariance is the identity."""
    squared = ((X - means[:, None]) ** 2).sum(axis=2)
    densities = np.exp(-squared / 2) / (2 * np.pi)
    work.show(
        r"At the distance $\delta$ from a mean, the density is $e^{-\delta^2 / 2} / (2 \pi)$."
    )
    for k, mean in enumerate(means):
        rows = {r"$\delta^2$": squared[k], "density": densities[k]}
        work.show(points(rows, rf"$\mu_{k + 1}$ = {pair(mean)}", 5))
    return densities


def responsibility_steps(work: Work, weights: Floats, densities: Floats) -> Floats:
    terms = weights[:, None] * densities
    p = terms.sum(axis=0)
    rows = {f"{n(weights[k])} × density {k + 1}": row for k, row in enumerate(terms)}
    shares = {f"$r_{k + 1}$": row for k, row in enumerate(terms / p)}
    work.show(points(rows | {"sum, $p(x)$": p} | shares, decimals=5))
    return terms / p


def mean_steps(work: Work, X: Floats, r: Floats, k: int) -> Floats:
    """The weight and mean of component k, counted from 1, whose responsibilities are r."""
    terms = {f"$r_{k}$": r} | {f"$r_{k}$ × feature {i + 1}": r * x for i, x in enumerate(X.T)}
    show_sums(work, terms)
    size = work.ask(f"$N_{k}$, the sum of the $r_{k}$", r.sum(), {COUNT: len(X)})
    work.step(rf"\pi_{k}", f"{n(size, 3)} / {len(X)}", size / len(X))
    mean = r @ X / size
    work.show(rf"$\mu_{k} = {pair(r @ X, 3)} / {n(size, 3)} = {pair(mean, 3)}$")
    for i, x in enumerate(X.T):
        mistakes = {OVER_N: r @ x / len(X), PLAIN_MEAN: x.mean()}
        mean[i] = work.ask(rf"New $\mu_{k}$, feature {i + 1}", mean[i], mistakes)
    return mean


def covariance_steps(work: Work, X: Floats, r: Floats, k: int, mean: Floats) -> Floats:
    u, v = (X - mean).T
    terms = {f"$r_{k} u^2$": r * u * u, f"$r_{k} u v$": r * u * v, f"$r_{k} v^2$": r * v * v}
    work.show(rf"Write $(u, v)$ for a point minus the new $\mu_{k}$.")
    show_sums(work, terms, [["$u$", *u, ""], ["$v$", *v, ""]])
    sums = (r * (X - mean).T) @ (X - mean)
    working = rf"\frac{{1}}{{{n(r.sum(), 3)}}} {matrix(sums)}"
    work.show(rf"$\Sigma_{k} = {working} = {matrix(sums / r.sum())}$")
    return sums / r.sum()


def likelihood_steps(work: Work, before: Floats, after: Floats) -> None:
    """From each point's p(x) under the old mixture and under the new one."""
    logs = {r"$\ln p(x)$ before": np.log(before), r"$\ln p(x)$ after": np.log(after)}
    show_sums(work, logs, [["$p(x)$ before", *before, ""], ["$p(x)$ after", *after, ""]])
    old, new = (n(row.sum(), 3).replace("-", "−") for row in logs.values())
    work.show(f"The log-likelihood goes from {old} to {new}.")


def show_sums(work: Work, terms: dict[str, Floats], above: list[list] | None = None) -> None:
    """A table with a column for each point, and one for the sum of each row of terms."""
    rows = [[name, *row, row.sum()] for name, row in terms.items()]
    work.show(table(["point", *LETTERS[: len(rows[0]) - 2], "sum"], [*(above or []), *rows], 3))


def matrix(entries: Floats) -> str:
    rows = r" \\ ".join(" & ".join(n(entry, 3) for entry in row) for row in entries)
    return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
