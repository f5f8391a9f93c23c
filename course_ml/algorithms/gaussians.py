"""The equations of a Gaussian mixture: its density, and the two steps of EM.

π_k      the weight of component k           `weights`, K
μ_k      its mean                            `means`, K by d
Σ_k      its covariance                      `covariances`, K by d by d
r_jk     its responsibility for point x_j    `responsibilities`, N by K
"""

import numpy as np

from . import ArrayLike, Floats

LEAST = np.exp(-500)  # the least weight or responsibility, so that no component has none at all


def gaussian_density(X: ArrayLike, mean: ArrayLike, covariance: ArrayLike) -> Floats:
    """N(x | μ, Σ) = exp(−½ (x − μ)ᵀ Σ⁻¹ (x − μ)) / √((2π)^d det Σ), for each row x.

    >>> gaussian_density([[0], [1]], mean=[0], covariance=[[1]]).round(3).tolist()
    [0.399, 0.242]
    """
    return np.exp(log_densities(X, np.array([mean]), np.array([covariance]))[:, 0])


def log_densities(X: ArrayLike, means: ArrayLike, covariances: ArrayLike) -> Floats:
    """log N(x_j | μ_k, Σ_k), N by K. With Σ = L Lᵀ, (x − μ)ᵀ Σ⁻¹ (x − μ) is ‖L⁻¹ (x − μ)‖²."""
    X, means, L = np.asfortranarray(X, float), np.asarray(means, float), square_roots(covariances)
    if X.ndim != 2 or X.shape[1:] != means.shape[1:]:
        raise ValueError(f"X, of shape {X.shape}, must be 2-D, with as many columns as each mean.")
    logs = np.empty((len(means), len(X)))
    for k, L_inverse in enumerate(np.linalg.inv(L)):
        z = L_inverse @ (X - means[k]).T
        logs[k] = -0.5 * np.einsum("ij,ij->j", z, z)
    return logs.T - np.log(np.sqrt(2 * np.pi) * L.diagonal(0, 1, 2)).sum(axis=1)


def posterior(
    X: ArrayLike, weights: ArrayLike, means: ArrayLike, covariances: ArrayLike
) -> tuple[Floats, Floats]:
    """The E-step, by Bayes' rule: the responsibilities r_jk and, from its denominator, log p(x_j).

    Densities can round to 0, so each point's are divided by its largest first (log-sum-exp).
    """
    log_joint = np.log(np.maximum(weights, LEAST)) + log_densities(X, means, covariances)
    largest = log_joint.max(axis=1)
    if not np.isfinite(largest).all():
        raise ValueError("A point is too far from every component for its distance to be squared.")
    joint = np.exp(np.maximum(log_joint - largest[:, None], np.log(LEAST)))  # π_k N(x_j | μ_k, Σ_k)
    total = joint.sum(axis=1)  # the denominator, Σ_l π_l N(x_j | μ_l, Σ_l)
    return joint / total[:, None], largest + np.log(total)


def e_step(X: ArrayLike, weights: ArrayLike, means: ArrayLike, covariances: ArrayLike) -> Floats:
    """r_jk = π_k N(x_j | μ_k, Σ_k) / Σ_l π_l N(x_j | μ_l, Σ_l).

    >>> e_step([[1]], [0.25, 0.75], means=[[0], [2]], covariances=[[[1]], [[1]]]).round(2).tolist()
    [[0.25, 0.75]]
    """
    return posterior(X, weights, means, covariances)[0]


def log_likelihood(
    X: ArrayLike, weights: ArrayLike, means: ArrayLike, covariances: ArrayLike
) -> float:
    """Σ_j log Σ_k π_k N(x_j | μ_k, Σ_k), in natural logs.

    >>> round(log_likelihood([[0]], [1], means=[[0]], covariances=[[[1]]]), 3)  # log 0.399
    -0.919
    """
    return float(posterior(X, weights, means, covariances)[1].sum())


def m_step(X: ArrayLike, responsibilities: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """The weights, means and covariances that fit best, where N_k = Σ_j r_jk:

    π_k = N_k / N,   μ_k = Σ_j r_jk x_j / N_k,   Σ_k = Σ_j r_jk (x_j − μ_k)(x_j − μ_k)ᵀ / N_k

    >>> [part.round(9).tolist() for part in m_step([[0], [4]], [[0.5, 0.5], [0.5, 0.5]])]
    [[0.5, 0.5], [[2.0], [2.0]], [[[4.0]], [[4.0]]]]
    """
    X, r = np.asarray(X, float), np.asarray(responsibilities, float)
    N_k = np.maximum(r.sum(axis=0), LEAST)
    means = r.T @ X / N_k[:, None]
    covariances = np.empty((len(N_k), X.shape[1], X.shape[1]))
    for k, mean in enumerate(means):
        weighted = (X - mean) * np.sqrt(r[:, k, None])
        covariances[k] = weighted.T @ weighted / N_k[k]
    return N_k / len(X), means, covariances


def with_floor(covariances: Floats, least: Floats) -> Floats:
    """Widen each Gaussian, but only in directions where it is narrower than the variances `least`.

    This is the best M-step that respects the floor, so the likelihood still never falls.

    >>> with_floor(np.array([[[4.0, 0], [0, 0]]]), least=np.array([1, 0.25])).tolist()
    [[[4.0, 0.0], [0.0, 0.25]]]
    """
    if not least.any():
        return covariances
    try:
        np.linalg.cholesky(covariances - np.diag(least))  # succeeds if all are above the floor
        return covariances
    except np.linalg.LinAlgError:
        unit = np.outer(np.sqrt(least), np.sqrt(least))
        variances, axes = np.linalg.eigh(covariances / unit)
        if variances.min() < -1 - 1e-6 * variances.max():  # which is more than rounding can do
            raise ValueError("A covariance has a negative variance in some direction.") from None
        shortfall = np.maximum(1 - variances, 0)
        return covariances + (axes * shortfall[:, None]) @ axes.mT * unit


def square_roots(covariances: ArrayLike) -> Floats:
    """For each Σ, the lower triangle L with Σ = L Lᵀ."""
    try:
        return np.linalg.cholesky(np.asarray(covariances, float))
    except np.linalg.LinAlgError:
        raise ValueError(
            "A covariance is not a square matrix with a variance above 0 in every direction. "
            "If a component has collapsed onto a point or a line, raise the variance floor."
        ) from None
