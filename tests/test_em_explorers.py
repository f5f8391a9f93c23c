"""What the explorers of EM claim, against SciPy and against their own numbers."""

import re

import numpy as np
import pytest
from PIL import Image
from scipy.stats import norm

import course_ml as ml
from course_ml.algorithms.gaussians import m_step
from course_ml.widgets.lower_bound import explore_lower_bound
from course_ml.widgets.mixture import explore_bic, explore_em
from course_ml.widgets.tour import set_controls
from docs import picture


def number_after(label, caption):
    return float(re.search(rf"{label} (-?[\d.]+)", caption.replace("−", "-"))[1])


@pytest.mark.parametrize(("start", "top"), [(48, 53.9), (65, 53.9), (66, 80.6), (90, 80.6)])
def test_the_bound_touches_the_likelihood_and_is_then_climbed(start, top):
    explorer, waits = explore_lower_bound(), ml.load_faithful().X[:, 1]
    mu, bounds = start, []
    for step in explorer.controls["step"].values:
        set_controls(explorer.controls, {"start": start, "step": step})
        terms = 0.5 * norm.pdf(waits, [[70], [mu]], [[14], [6]])
        if step % 2:
            mu = np.average(waits, weights=terms[1] / terms.sum(axis=0))
            terms = 0.5 * norm.pdf(waits, [[70], [mu]], [[14], [6]])
        G, L = (number_after(label, explorer.screen.caption) for label in ("G =", "L ="))
        assert pytest.approx(np.log(terms.sum(axis=0)).sum(), abs=0.06) == L
        assert G <= L if step % 2 else G == L
        bounds.append(G)
    assert bounds == sorted(bounds)
    assert mu == pytest.approx(top, abs=1.5)


def test_the_tour_of_em_quotes_true_likelihoods_and_ends_converged():
    frames = explore_em().tour_frames()
    for _, quoted, computed in frames:
        assert number_after("L =", quoted) == round(number_after("\nlog-likelihood", computed))
    assert frames[-1][2].startswith("Converged after 12 ")


def test_two_components_beat_the_best_three_as_the_lesson_says():
    explorer = explore_bic(lambda L, N, K, d: (6 * K - 1) * np.log(N) - 2 * L)
    scores = {}
    for K in range(1, 7):
        set_controls(explorer.controls, {"K": K})
        scores[K] = round(number_after("BIC is", explorer.screen.caption))
    assert min(scores, key=scores.get) == 2
    assert f"{scores[2]}, against {scores[3]}" in explorer.tour[1].caption


def test_the_readme_animation_is_small(tmp_path):
    picture.main(tmp_path / "em.gif")
    with Image.open(tmp_path / "em.gif") as animation:
        assert animation.n_frames == 25
    assert (tmp_path / "em.gif").stat().st_size < 400_000


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda weights, means, covariances: (272 * weights, means, covariances), "add up to 1"),
        (lambda weights, means, covariances: (weights, means, -covariances), "negative"),
    ],
)
def test_an_impossible_m_step_is_named_and_not_drawn(spoil, complaint):
    explorer = explore_em(m_step=lambda X, r: spoil(*m_step(X, r)))
    assert complaint in explorer.screen.problem


def test_a_falling_likelihood_is_not_called_converged():
    def shifted(X, r):
        weights, means, covariances = m_step(X, r)
        return weights, means + [0, 9], covariances

    assert "FALLS" in explore_em(m_step=shifted).tour_frames()[-1][2]


def test_the_last_step_stays_the_last_when_a_mean_moves():
    explorer = explore_em()
    set_controls(explorer.controls, {"step": -1})
    for start in ([[2, 55], [4.3, 80]], [[2.4, 76], [4.4, 62]]):
        set_controls(explorer.controls, {"start": start})
        assert explorer.screen.caption.startswith("Converged")
