"""The explorers of Gaussian mixtures and EM."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from ..algorithms import Floats, gaussians
from ..algorithms._support.inputs import frozen
from ..algorithms.mixture import GaussianMixture, State, em
from ..datasets.bundled import load_faithful
from ..plots.clusters import draw_handles, draw_progress, numbered, prepare_plane
from ..plots.marks import draw_curve
from ..plots.mixture import FAITHFUL, draw_components, draw_mixture, draw_state
from ..plots.regions import draw_pixels, grid_over
from ..plots.style import BLUE, GREY, INK, add_legend, class_legend, label_axes, new_figure
from . import Code, Explorer, Function, Points, Steps, Stop, slider

ITERATIONS = 40  # the most that the explorer runs


def explore_gaussian(density: Function = gaussians.gaussian_density) -> Explorer:
    """Set a covariance matrix, and see its density from above and from the side."""
    code, side = Code(density, (0, np.inf)), 61
    figure, (above, cut) = new_figure(2, height=3.3)
    label_axes(above, "feature 1", "feature 2", "From above: darker is denser")
    above.set(xlim=(-5, 5), ylim=(-5, 5), aspect="equal")
    label_axes(cut, "feature 1", "density", "Along the dashed line", xlim=(-5, 5), ylim=(0, 0.4))
    grid = grid_over(above, side)

    def draw(first: float, second: float, correlation: float) -> str:
        """A Gaussian density from above, with its ellipses, and a cut through its peak. The
        standard deviations stretch the ellipses, and the correlation tilts them."""
        c = correlation * first * second
        mean, covariance = np.zeros(2), np.array([[first**2, c], [c, second**2]])
        heights = frozen(code(grid, mean, covariance), (len(grid),), "The densities")
        darkness = heights.reshape(side, side, 1).clip(0) / (heights.max() or 1)
        draw_pixels(above, (darkness * [0, 0, 0, 170]).astype(np.uint8))  # black, partly clear
        above.axhline(0, color=INK, ls="--", lw=1)
        draw_components(above, mean[None], covariance[None])
        middle_row = heights.reshape(side, side)[side // 2]
        cut.plot(grid[:side, 0], middle_row, color=BLUE, lw=2)
        return (
            f"Σ = [{first**2:5.2f} {c:z5.2f}]   density at the mean: {middle_row[side // 2]:.3f}\n"
            f"    [{c:z5.2f} {second**2:5.2f}]   volume under the density, inside the picture: "
            f"{100 * heights.mean():.2f}"
        )

    controls = {
        "first": slider("σ₁", 1.0, 2.0, 1.5, step=0.1),
        "second": slider("σ₂", 1.0, 2.0, 1.0, step=0.1),
        "correlation": slider("Correlation ρ", -0.9, 0.9, 0.0, step=0.1),
    }
    tour = [
        Stop("Equal variances and no correlation give a spherical Gaussian.", first=1.0),
        Stop("A larger variance stretches it, and lowers the peak.", first=2.0),
        Stop("A correlation tilts it.", first=2.0, second=1.5, correlation=-0.8),
    ]
    return Explorer("Shape a Gaussian", figure, draw, controls, tour, [code])


def explore_em(
    e_step: Function = gaussians.e_step, m_step: Function = gaussians.m_step
) -> Explorer:
    """Drag two starting means over Old Faithful, and step through EM from there."""
    X, code = load_faithful().X, (Code(e_step, (0, 1)), Code(m_step))
    figure, (plane, curve) = new_figure(2, widths=[3, 2])
    label_axes(plane, *FAITHFUL, xlim=(1.2, 5.6), ylim=(38, 100))
    label_axes(curve, "iteration", "log-likelihood", xlim=(-1, ITERATIONS + 1), ylim=(-1400, -1100))
    class_legend(curve, numbered("component", 2), "lower right")
    steps, covariances = Steps("Half step", 1), [np.diag(X.var(axis=0) / 4)] * 2

    @lru_cache(maxsize=1)
    def run_from(*means: tuple[float, ...]) -> list[State]:
        return list(em(X, [0.5, 0.5], means, covariances, *code, max_iter=ITERATIONS, tol=1e-6))

    def draw(step: int, start: Floats) -> str:
        """Eruptions coloured by responsibility under two Gaussians' ellipses, beside the
        log-likelihood. It climbs at every M-step, as the ellipses settle on the two clouds."""
        states = run_from(*map(tuple, start))
        now = steps.limit(len(states) - 1)
        draw_state(plane, X, states[now])
        draw_handles(plane, start)
        draw_progress(curve, [s.iteration for s in states], [s.log_likelihood for s in states], now)
        return narrate(states, now)

    controls = {"step": steps, "start": Points(plane, [[2.4, 76], [4.4, 62]], numbered("mean", 2))}
    tour = [
        Stop("E-step: two badly placed Gaussians colour the points. L = −2249"),
        Stop("M-step: each Gaussian is refitted to its points. L = −1238", step=1),
        Stop("After 4 iterations, they are pulling apart. L = −1181", step=7),
        Stop("After 7, each has nearly found its cloud. L = −1142", step=13),
        Stop("After 12, EM has converged. L = −1130", step=-1),
    ]
    return Explorer("EM on Old Faithful", figure, draw, controls, tour, code)


def narrate(states: Sequence[State], now: int) -> str:
    """What the half step did, and the numbers that it left."""
    state = states[now]
    if states[-1].fell:
        news = "The log-likelihood FALLS in this run. EM never does that: a step has a mistake."
    elif now == len(states) - 1:
        news = "Converged after" if state.converged else "Still climbing, but stopped after"
        news += f" {state.iteration} iterations."
    elif state.step == "E":
        news = f"E-step {state.iteration + 1}: the points are recoloured. The ellipses stay."
    else:
        news = f"M-step {state.iteration}: the ellipses are refitted. The colours stay."
    weights = " and ".join(f"{weight:.3f}" for weight in state.weights)
    means = " and ".join(f"({length:.2f}, {wait:.2f})" for length, wait in state.means)
    return f"{news}\nweights {weights}   means {means}\nlog-likelihood {state.log_likelihood:.2f}"


def explore_bic(bic: Function) -> Explorer:
    """Choose how many components to fit to Old Faithful, with a student's BIC as the guide."""
    code, X, Ks = Code(bic), load_faithful().X, range(1, 7)
    models = [GaussianMixture(K, n_init=3, tol=1e-5, random_state=0).fit(X) for K in Ks]
    fits = np.array([model.score_samples(X).sum() for model in models])
    figure, (plane, curve) = new_figure(2, widths=[3, 2])
    prepare_plane(plane, X, FAITHFUL)
    label_axes(curve, "components K", "lower is better", xlim=(0.6, 6.4), ylim=(2150, 2650))
    curve.set_xticks(Ks)
    curve.plot(Ks, -2 * fits, "--", color=GREY)
    add_legend(curve, {"BIC": {"color": INK}, "−2L": {"color": GREY, "ls": "--"}})

    @cache
    def scores() -> list[float]:
        return [float(code(float(fit), len(X), K, 2)) for fit, K in zip(fits, Ks)]

    def draw(K: int) -> str:
        """A mixture of K Gaussians on Old Faithful, beside the BIC of every K. The fit improves
        with each component, but the BIC is lowest at two."""
        model = models[K - 1]
        score = draw_curve(curve, Ks, scores(), at=K, marker="o")
        draw_mixture(plane, X, model.predict_proba(X), model.means_, model.covariances_)
        return f"K = {K}: log-likelihood {fits[K - 1]:.1f}, and the BIC is {score:.1f}"

    K = slider("Components K", 1, 6, 4)
    tour = [
        Stop("One Gaussian fits poorly.", K=1),
        Stop("Two have the lowest BIC: 2322, against 2324 for three.", K=2),
        Stop("Five fit a little better, but not enough for so many parameters.", K=5),
    ]
    return Explorer("How many components?", figure, draw, {"K": K}, tour, [code], drags={curve: K})
