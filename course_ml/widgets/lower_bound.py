"""Why EM works: the E-step makes a lower bound touch the likelihood, and the M-step climbs it.

So that the likelihood is a curve, only one number is learned: μ, the second component's mean.
"""

import numpy as np

from ..algorithms import Floats
from ..algorithms.gaussians import e_step, log_densities, m_step
from ..datasets.bundled import load_faithful
from ..plots.mixture import FAITHFUL
from ..plots.style import BLUE, INK, ORANGE, PALE, add_legend, label_axes, new_figure
from . import Explorer, Steps, Stop, slider

WEIGHTS, FIXED_MEAN, VARIANCES = [0.5, 0.5], 70.0, [[[14**2]], [[6**2]]]
ITERATIONS = 12


def log_terms(X: Floats, mu: float) -> Floats:
    """ln π_k N(x_j | μ_k, σ_k²), N by 2."""
    return np.log(WEIGHTS) + log_densities(X, [[FIXED_MEAN], [mu]], VARIANCES)


def likelihood(terms: Floats) -> Floats:
    """L = Σ_j ln Σ_k exp(term_jk), for one table of terms or for each of a stack."""
    return np.logaddexp(terms[..., 0], terms[..., 1]).sum(axis=-1)


def lower_bound(terms: Floats, q: Floats) -> Floats:
    """G = Σ_j Σ_k q_jk (term_jk − ln q_jk), likewise."""
    return np.sum(q * (terms - np.log(q)), axis=(-2, -1))


def explore_lower_bound() -> Explorer:
    """Choose where μ starts, and step through EM on the waits between eruptions."""
    X, grid = load_faithful().X[:, 1:], np.linspace(42, 98, 113)
    on_grid = np.array([log_terms(X, mu) for mu in grid])
    figure, (data, curve) = new_figure(2, widths=[2, 3])
    data.hist(X[:, 0], np.arange(41.5, 99, 3).tolist(), density=True, color=PALE)
    data.plot(grid, np.exp(log_terms(grid[:, None], 0)[:, 0]), color=BLUE)
    label_axes(data, FAITHFUL[1], "density", xlim=(42, 98), ylim=(0, 0.05))
    add_legend(data, {"fixed": {"color": BLUE}, "mean μ": {"color": ORANGE, "lw": 2}})
    curve.plot(grid, likelihood(on_grid), color=INK, lw=2)
    label_axes(curve, "μ (min)", "log-likelihood", xlim=(46, 92), ylim=(-1210, -1075))
    add_legend(curve, {"L": {"color": INK}, "lower bound G": {"color": ORANGE, "ls": "--"}})

    def draw(step: int, start: float) -> str:
        """The log-likelihood of one mean is a curve with two hills. A parabola lies below it, and
        touches it at the current mean. Moving to the parabola's top raises the likelihood."""
        mu, iteration, is_m_step = start, step // 2 + 1, step % 2 == 1
        for _ in range(iteration):
            q = e_step(X, WEIGHTS, [[FIXED_MEAN], [mu]], VARIANCES)
            before, mu = mu, m_step(X, q)[1][1, 0]
        curve.plot(grid, lower_bound(on_grid, q), "--", color=ORANGE, lw=2)
        curve.plot(before, likelihood(log_terms(X, before)), "o", color=INK, mfc="w", ms=8)
        if is_m_step:
            news = f"M-step {iteration}: μ moves to the top of the bound. L is at least as high."
        else:
            mu, news = before, f"E-step {iteration}: a new bound touches L at the current μ."
        L, G = likelihood(log_terms(X, mu)), lower_bound(log_terms(X, mu), q)
        curve.plot([mu, mu], [G, L], "o:", color=INK, ms=8)
        data.plot(grid, np.exp(log_terms(grid[:, None], mu)[:, 1]), color=ORANGE, lw=2)
        return f"{news}\nμ = {mu:.1f}   G = {G:.1f}   L = {L:.1f}   gap = {L - G:z.1f}"

    start = slider("Start of μ", 48, 90, 68)
    controls = {"step": Steps("Half step", 2 * ITERATIONS - 1), "start": start}
    tour = [
        Stop("Only μ is learned here. The E-step builds a bound that touches L.", step=0),
        Stop("The M-step climbs the bound. L rises even more.", step=1),
        Stop("The next E-step closes the gap again.", step=2),
        Stop("At the end, the top of the bound is a top of L.", step=-1),
        Stop("From another start, EM climbs the lower hill.", step=-1, start=62),
    ]
    title = "Touch the likelihood, then climb"
    return Explorer(title, figure, draw, controls, tour, drags={curve: start})
