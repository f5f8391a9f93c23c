# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# # EM and Gaussian mixtures
#
# What if the clusters overlap?

# %% [markdown]
# # EM and Gaussian mixtures
#
# After this lesson you will be able to:
#
# - describe clusters as overlapping Gaussians, and say how likely a point is to belong to each;
# - carry out the EM algorithm, by hand and with your own code;
# - prove that EM never lowers the likelihood, and say what it does not promise.
#
# This is the longest lesson. Allow about three and a half hours, in three sittings: the model and
# one iteration by hand; your own EM; and why it works. The places for a break are marked. The parts
# marked *optional* and the two *stretch* exercises take another hour. No other part needs them, but
# the stretch exercises do earn points.

# %%
import numpy as np

import course_ml as ml
from course_ml.algorithms import gaussians
from course_ml.algorithms.em import em
from course_ml.plots.clusters import show_points
from course_ml.plots.mixture import FAITHFUL, show_collapse, show_endings, show_iteration
from course_ml.questions.examples import worked
from course_ml.widgets.lower_bound import explore_lower_bound
from course_ml.widgets.mixture import explore_bic, explore_em, explore_gaussian
from course_ml.widgets.shapes import explore_shapes

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A geyser's eruptions: which kind is the star?

# %% [markdown]
# ## Which kind of eruption was that?
#
# Old Faithful is a geyser in Yellowstone National Park. For each of 272 eruptions, we know how long
# it lasted and how long the wait was until the next. There are no labels. (These 272 are the
# version of Härdle, 1991; see also Azzalini and Bowman, 1990.)

# %%
geyser = ml.load_faithful().X

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_points(geyser, FAITHFUL, "Two clouds of eruptions, and a star between them.", star=[2.9, 65])

# %% [markdown]
# There seem to be two kinds: short eruptions with short waits, and long ones with long waits. Now
# you watch one that lasts 2.9 minutes, and then you wait for 65: the star. Which kind was it?
#
# k-means would name the nearer centre, and sound just as sure as it does in the middle of a cloud.
# An honest answer is a probability. Make a guess, and remember it.
#
# For such a **probabilistic clustering**, a cluster must be more than a centre. It needs a
# **density**: a function that is high where the cluster's points are common, and low where they are
# rare. The volume under it, over any region, is the probability that a point falls in that region.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## One cluster: a Gaussian
#
# $\mathcal{N}(x \mid \mu, \Sigma) = \exp\left(-\tfrac12 (x - \mu)^\top \Sigma^{-1} (x - \mu)\right)
# / \sqrt{(2\pi)^d \det\Sigma}$

# %% [markdown]
# ## One cluster: the Gaussian
#
# With one feature, the usual density is the bell curve, or **Gaussian**, with mean $\mu$ and
# variance $\sigma^2$. With $d$ features, the simplest is the round, or **spherical**, Gaussian. It
# depends only on the distance $\delta$ from the point $x$ to the mean:
#
# $$\frac{1}{(2\pi\sigma^2)^{d/2}} \exp\left(-\frac{\delta^2}{2\sigma^2}\right).$$
#
# The fraction in front keeps the total volume at 1, so a wider Gaussian is a lower one.
#
# The geyser's clouds are not round, so one variance is not enough. We need a $d \times d$
# **covariance matrix** $\Sigma$ (a capital sigma, and not a sum). For two features it is
#
# $$\Sigma = \begin{pmatrix} \sigma_1^2 & \rho\,\sigma_1\sigma_2 \\
# \rho\,\sigma_1\sigma_2 & \sigma_2^2 \end{pmatrix}.$$
#
# Here $\sigma_1$ and $\sigma_2$ are the features' standard deviations, so the diagonal holds their
# variances. The other entry is their *covariance*: the average of (feature 1 minus its mean) ×
# (feature 2 minus its mean). The *correlation* $\rho$, from −1 to 1, is positive if the two
# features tend to be large together. The general Gaussian is
#
# $$\mathcal{N}(x \mid \mu, \Sigma) = \frac{1}{\sqrt{(2\pi)^d \det\Sigma}}
# \exp\left(-\tfrac12 \, (x - \mu)^\top \Sigma^{-1} (x - \mu)\right).$$
#
# Read it as the spherical one with two changes.
#
# - The product $(x - \mu)^\top \Sigma^{-1} (x - \mu)$ takes the place of $\delta^2/\sigma^2$. It is
#   the square of the **Mahalanobis distance**: the distance from the mean, counted in standard
#   deviations. (The *inverse* $\Sigma^{-1}$ is how one divides by a matrix, and $\top$ turns a
#   column of numbers into a row.)
# - The *determinant* $\det\Sigma$ is one number, which measures how widely the Gaussian spreads.
#
# The spherical Gaussian is the case $\Sigma = \sigma^2 I$, where $I$ has ones on its diagonal and
# zeros elsewhere.

# %% [markdown]
# ### Play: shape a Gaussian
#
# We draw a Gaussian as two ellipses, at the Mahalanobis distances 1 and 2 from its mean.
#
# **Predict first.** What does a negative correlation do to the ellipses? As the correlation gets
# near 1, does the peak rise or fall?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_gaussian()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - $\sigma_1$ and $\sigma_2$ stretch the ellipses along the axes. Only the correlation can tilt
#   them, and a negative one tilts them down to the right.
# - A strong correlation squeezes the Gaussian towards a line. The volume stays at 1, so the peak
#   rises. This will cause trouble later.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the density
#
# Write `density(X, mean, covariance)`, for NumPy arrays of shapes `(N, d)`, `(d,)` and `(d, d)`,
# with any $d$. Return the $N$ values $\mathcal{N}(x_j \mid \mu, \Sigma)$, one for each row $x_j$ of
# `X`. For example, with $d = 2$ and $\Sigma = I$, the density at the mean is $1/(2\pi) = 0.159$.
#
# You need only three calls from linear algebra. `np.linalg.inv(S)` is the inverse $S^{-1}$,
# `np.linalg.det(S)` is the determinant, and for one vector `v`, `v @ A @ v` is the number
# $v^\top A \, v$. A loop over the rows is fine.


# %% tags=["exercise"]
# Exercise: density
def density(X, mean, covariance):
    """The Gaussian density at each row of X."""
    return ...


# %%
ml.check(density)

# %% [markdown] slideshow={"slide_type": "skip"}
# Now your function does the shading. Does it follow the ellipses, and is the volume close to 1?

# %% tags=["demo"]
explore_gaussian(density)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Several clusters: a mixture
#
# Pick a component $z$, with probability $\pi_z$. Draw $x$ from its Gaussian.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# We never see $z$: it is **latent**. So
#
# $$p(x) = \sum_{k} \pi_k \, \mathcal{N}(x \mid \mu_k, \Sigma_k)$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# We want the highest **log-likelihood**, $L = \sum_j \ln p(x_j)$.

# %% [markdown]
# ## Several clusters: the mixture
#
# A **Gaussian mixture model** (GMM) has $K$ Gaussians, called **components**. It says that each
# point was made in two steps:
#
# 1. Pick a component $z$ at random: number $k$ with probability $\pi_k$. These **weights** add up
#    to 1. (The letter is traditional, and has nothing to do with 3.14.)
# 2. Draw the point $x$ from that component's Gaussian, with mean $\mu_k$ and covariance $\Sigma_k$.
#
# We see $x$, but not $z$. A variable that is in the model but not in the data is called **latent**,
# which means hidden. So the density of $x$ adds up all the ways of making it:
#
# $$p(x) = \sum_{k=1}^{K} \pi_k \, \mathcal{N}(x \mid \mu_k, \Sigma_k) .$$
#
# A good mixture is high where the data is. The **likelihood** is the product of $p(x_j)$ over all
# $N$ points. It is a tiny number, so we use its logarithm, the **log-likelihood**:
#
# $$L = \sum_{j=1}^{N} \ln p(x_j) .$$
#
# Higher is better. Logarithms in this lesson are natural ones, `np.log`.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Expectation maximisation
#
# **E-step:** given the Gaussians, share out each point by Bayes' rule.
#
# $$r_{jk} = \pi_k \, \mathcal{N}(x_j \mid \mu_k, \Sigma_k) \,/\, p(x_j)$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **M-step:** given these **responsibilities**, refit each Gaussian by weighted averages.
#
# $$N_k = \sum_j r_{jk} \qquad \pi_k = \frac{N_k}{N} \qquad
# \mu_k = \frac{1}{N_k} \sum_j r_{jk} \, x_j$$

# %% [markdown]
# ### Two easy halves
#
# No formula gives the mixture with the highest $L$. But each half of the job would be easy if we
# had the other half.
#
# - If we knew the Gaussians, Bayes' rule would say which one probably made each point.
# - If we knew which Gaussian made each point, we could fit each to its own points.
#
# **Expectation maximisation** (EM) starts from a guess, and does the two in turn until $L$ stops
# rising. The **E-step** estimates the latent $z$ of each point, as well as the current model can.
# The **M-step** refits the model, using those estimates.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## One iteration, on six points
#
# Start with equal weights, the means (1, 1) and (3, 2), and $\Sigma = I$.

# %% [markdown]
# ## One whole iteration, by hand
#
# Take six points, A to F, and $K = 2$. Our first guess is two spherical Gaussians. The picture
# shows the iteration that we will now work out. The markers with a dark edge are the means.

# %%
example = worked("six_points_em")
six, weights, means = (example.numbers[name] for name in ["X", "weights", "means"])
states = list(em(six, weights, means, covariances=[np.eye(2)] * 2))
after_e, after_m = states[0], states[1]

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_iteration(six, after_e, after_m)

# %% tags=["demo"]
example["given"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## E-step: the densities

# %% [markdown]
# ### The E-step: which component made each point?
#
# **Step 1:** find each point's density in each component, with $d = 2$ and $\sigma^2 = 1$. (Our
# tables show rounded numbers, but every step keeps all the digits.)

# %% slideshow={"slide_type": "-"} tags=["demo"]
example["densities"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## E-step: Bayes' rule
#
# Multiply by the weights, add to get $p(x)$, and divide.

# %% [markdown]
# **Step 2:** apply Bayes' rule. The probability that component $k$ made the point $x_j$ is called
# its **responsibility** for that point:
#
# $$r_{jk} = P(z_j = k \mid x_j) = \frac{\pi_k \, \mathcal{N}(x_j \mid \mu_k, \Sigma_k)}{p(x_j)} .$$
#
# So multiply each density by its weight, add the products to get $p(x)$, and divide each by that.

# %% slideshow={"slide_type": "-"} tags=["demo"]
example["responsibilities"]

# %% [markdown]
# For each point, $r_1$ and $r_2$ add up to 1. Point A belongs almost wholly to component 1. Point C
# is shared, and the picture gives it a blend of the two colours. Neither Gaussian explains F well,
# yet component 2 takes nearly all of it: a responsibility only *compares* the components.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: a responsibility, by hand
#
# Here is another mixture of two spherical Gaussians, in two dimensions.
#
# | Component | Weight | Mean | Variance $\sigma^2$ |
# |---|---|---|---|
# | 1 | 0.25 | (1, 0) | 1 |
# | 2 | 0.75 | (5, 2) | 4 |
#
# What is the responsibility of **component 1** for the point $(2, 1)$? Go back to the formula for
# the spherical Gaussian, since the variances now differ. Use the cell as a calculator, with
# `np.exp` and `np.pi`, and give **3 decimals** or more.

# %% tags=["exercise"]
# Exercise: responsibility_by_hand
responsibility_by_hand = ...

# %%
ml.check("responsibility_by_hand")

# %% [markdown] slideshow={"slide_type": "skip"}
# For more practice, run the next cell. It has new numbers each time.

# %% tags=["demo"]
ml.practice("responsibility")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## M-step: the weights and means

# %% [markdown]
# ### The M-step: refit each Gaussian
#
# Now hold the responsibilities fixed, and treat them as fractions of points. Component $k$ owns
# $N_k$ points in all. Its new weight is its share of the data, and its new mean is the average of
# what it owns:
#
# $$N_k = \sum_j r_{jk}, \qquad \pi_k = \frac{N_k}{N}, \qquad
# \mu_k = \frac{1}{N_k} \sum_j r_{jk} \, x_j .$$
#
# **Step 3:** find three sums, for each component.

# %% slideshow={"slide_type": "-"} tags=["demo"]
example["means"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## M-step: the covariances
#
# $\Sigma_k = \frac{1}{N_k} \sum_j r_{jk} \, (x_j - \mu_k)(x_j - \mu_k)^\top$, with
# $x_j - \mu_k = (u, v)$

# %% [markdown]
# **Step 4:** find the covariances, as weighted averages too:
#
# $$\Sigma_k = \frac{1}{N_k} \sum_j r_{jk} \, (x_j - \mu_k)(x_j - \mu_k)^\top .$$
#
# Here $\mu_k$ is the **new** mean, from step 3. If a point's offset from it is
# $x_j - \mu_k = (u, v)$, then the product in the sum is the matrix
# $\begin{pmatrix} u^2 & uv \\ uv & v^2 \end{pmatrix}$.

# %% tags=["demo"]
example["covariances"]

# %% slideshow={"slide_type": "-"} tags=["deck"]
example["covariances"][1:3]

# %% slideshow={"slide_type": "fragment"} tags=["deck"]
example["covariances"][-1]

# %% [markdown]
# Off the diagonal, $\Sigma_1$ is positive and $\Sigma_2$ is negative. Look back at the picture: the
# first Gaussian now tilts up to the right, and the second down.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Did it help?

# %% [markdown]
# ### Did it help?
#
# **Step 5:** work out $p(x)$ again with the new Gaussians, and add up the logarithms.

# %% slideshow={"slide_type": "-"} tags=["demo"]
example["likelihood"]

# %% [markdown]
# Some points lost a little, but E and F gained a lot, and the log-likelihood rose. That was one
# iteration. The next starts again at step 1, with the new Gaussians.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: a variance, by hand
#
# With one feature, a covariance matrix is a single variance. A component has the mean 1, and the
# E-step has just given it these responsibilities.
#
# | Point $x_j$ | 1 | 2 | 6 |
# |---|---|---|---|
# | Responsibility | 0.9 | 0.6 | 0.2 |
#
# What is its variance after the M-step? Give **3 decimals** or more, and round only at the end.

# %% tags=["exercise"]
# Exercise: variance_by_hand
variance_by_hand = ...

# %%
ml.check("variance_by_hand")

# %% [markdown] slideshow={"slide_type": "skip"}
# Practise an M-step with new numbers. The second cell is **optional**, and takes much longer: it is
# a whole iteration in two dimensions.

# %% tags=["demo"]
ml.practice("m_step")

# %% tags=["demo"]
ml.practice("em_iteration")

# %% [markdown] slideshow={"slide_type": "skip"}
# **This is a good place for a break.**

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# Which step moves the ellipses, and which changes the colours?
#
# Can the log-likelihood ever go down?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## EM on Old Faithful

# %% [markdown]
# ## Play: EM on Old Faithful
#
# The crosses are the starting means, and they are badly placed on purpose. Press **Next** for one
# half step, E or M, or press play. Then drag a cross, and EM runs again from there. On the right,
# an arrowhead means that the log-likelihood is below the chart.
#
# **Predict first.** Which step moves the ellipses, and which changes the colours? Can you find a
# start from which the log-likelihood ever goes down?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_em()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The E-step changes only the colours. The M-step changes only the Gaussians, and so only the
#   M-step changes the log-likelihood.
# - From any start, the curve never goes down. We will prove this.
# - Put the crosses at (2.4, 82) and (4.2, 58). The curve is nearly flat for a long time, and then
#   climbs again. Slow progress does not prove that EM has finished.
# - With a cross in each cloud, a few iterations are enough. Swap the crosses, and you get the same
#   mixture in swapped colours: the components' numbers mean nothing.
#
# </details>
#
# `ml.GaussianMixture` runs this loop from several starts, and keeps the best result. Now we can
# answer the opening question. How good was your guess?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Which kind was our eruption?
#
# It lasted 2.9 minutes, and the wait was 65.

# %%
model = ml.GaussianMixture(n_components=2, random_state=0).fit(geyser)

# %% slideshow={"slide_type": "fragment"} tags=["demo"]
chances = model.predict_proba([[2.9, 65]])[0]
for kind, k in zip(["short", "long"], np.argsort(model.means_[:, 0])):
    length, wait = model.means_[k]
    print(f"{kind:<5} ({length:.2f} min, wait {wait:.1f}): probability {chances[k]:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Write EM yourself
#
# There is one trap. Far from every mean, all the densities are so small that the computer rounds
# them to 0. This is **underflow**, and it turns Bayes' rule into 0 / 0.
#
# The cure is to work with logarithms, where a product is a sum. Each point has $K$ terms, one
# weight × density for each component. Find their logarithms, subtract the largest of them from
# each, and only then take `np.exp`. That divides the top and the bottom of Bayes' rule by the same
# number, and so changes no responsibility. It is known as the **log-sum-exp trick**.

# %% tags=["demo"]
logs = np.array([-1000.0, -1001.0])
print("as they are:       ", np.exp(logs))
print("minus the largest: ", np.exp(logs - logs.max()).round(3))

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the E-step
#
# Write `e_step(X, weights, means, covariances)`, for arrays of shapes `(N, d)`, `(K,)`, `(K, d)`
# and `(K, d, d)`. Return the responsibilities as an `(N, K)` array, whose rows add up to 1. They
# must be right even for a point that is very far from every mean.
#
# The library will give you $\ln \mathcal{N}(x_j \mid \mu_k, \Sigma_k)$, as an `(N, K)` array. Start
# your function with this line:
#
# ```python
# logs = gaussians.log_densities(X, means, covariances)
# ```
#
# `A.sum(axis=1, keepdims=True)` gives each row's sum as an `(N, 1)` column, which broadcasts
# against `A`. `A.max` works in the same way.


# %% tags=["exercise"]
# Exercise: e_step
def e_step(X, weights, means, covariances):
    """Each component's responsibility for each row of X, as an N by K array."""
    return ...


# %%
ml.check(e_step)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the M-step
#
# Write `m_step(X, r)`, where `X` has the shape `(N, d)` and the responsibilities `r` have the shape
# `(N, K)`. Return three things, `weights, means, covariances`, of shapes `(K,)`, `(K, d)` and
# `(K, d, d)`. Keep these shapes even if $d = 1$. Lists will do as well as arrays. Every $N_k$ is
# above 0, so you need no small constant for safety.
#
# `r[:, k]` is component `k`'s column, counted from 0. For one offset `v`, `np.outer(v, v)` is the
# matrix $v v^\top$. To find a mistake, compare `m_step(six, after_e.responsibilities)` with steps 3
# and 4 of the iteration by hand.


# %% tags=["exercise"]
# Exercise: m_step
def m_step(X, r):
    """The weights, means and covariances that best fit these responsibilities."""
    return ...


# %%
ml.check(m_step)

# %% [markdown] slideshow={"slide_type": "skip"}
# Now your two steps drive the explorer. To try only one of them, write `explore_em(e_step=e_step)`
# or `explore_em(m_step=m_step)`.

# %% tags=["demo"]
explore_em(e_step, m_step)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the whole algorithm
#
# Join the parts. Write `fit_mixture(X, weights, means, covariances, tol)`, which starts from the
# given mixture, with arrays as in `e_step`.
#
# 1. Start a list, `history`, with the log-likelihood $L$ of the starting mixture.
# 2. Do an E-step and then an M-step. Add the new mixture's $L$ to the list.
# 3. If that iteration raised $L$ by less than `tol`, stop. Otherwise go back to step 2.
#
# Return four things: the newest `weights, means, covariances`, and `history`.
#
# `gaussians.log_likelihood(X, weights, means, covariances)` gives $L$. Call your own two steps. If
# they are not right yet, call the library's `gaussians.e_step` and `gaussians.m_step`, which take
# the same arguments.
#
# For example, take the points `[[0], [4]]`, one component with the mean 0 and the variance 1, and
# `tol = 0.1`. The first iteration finds the mean 2 and the variance 4, and the second changes
# nothing. The history is about `[-9.84, -4.22, -4.22]`.


# %% tags=["exercise"]
# Exercise: fit_mixture
def fit_mixture(X, weights, means, covariances, tol):
    """The weights, means and covariances at which EM stops, and the log-likelihoods on the way."""
    return ...


# %%
ml.check(fit_mixture)

# %% [markdown] slideshow={"slide_type": "skip"}
# Run your EM on Old Faithful, from a poor start. Does it end where the library did?

# %% tags=["demo"]
with ml.guarded():
    ml.require(fit_mixture)
    start = np.array([0.5, 0.5]), np.array([[2.4, 76], [4.4, 62]]), np.array([np.eye(2) * 30] * 2)
    your_weights, your_means, _, history = fit_mixture(geyser, *start, 1e-6)
    results = {
        "yours": (np.array(your_weights), np.array(your_means), history[-1]),
        "the library's": (model.weights_, model.means_, model.score_samples(geyser).sum()),
    }
    print(f"Your L started at {history[0]:.1f}, and rose for {len(history) - 1} iterations.")
    for name, (pi, mu, L) in results.items():
        order = pi.argsort()
        print(f"{name:<14} L = {L:.2f}, weights {pi[order].round(3)}, means", *mu[order].round(2))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## k-means is hard EM
#
# Take equal weights and one shared variance, and shrink it.

# %% [markdown]
# ## k-means is hard EM
#
# k-means also has two steps. It *assigns* each point to the nearest centre, which estimates the
# latent $z$, and it *updates* each centre to its points' mean, which refits the model. It is EM in
# which every responsibility is 0 or 1: **hard** assignments in place of **soft** ones.
#
# To see it, give our first two Gaussians equal weights and one shared variance, and shrink that.

# %% slideshow={"slide_type": "-"} tags=["demo"]
print("Component 1's responsibility for A to F")
for variance in [10, 1, 0.2, 0.01]:
    r = gaussians.e_step(six, [0.5, 0.5], [[1, 1], [3, 2]], [variance * np.eye(2)] * 2)
    print(f"variance {variance:<5}", *(f"{share:6.3f}" for share in r[:, 0]))

# %% [markdown]
# As the variance goes to 0, the nearer mean takes all, and the M-step's weighted mean becomes a
# plain mean. So k-means behaves like a mixture of very narrow spherical Gaussians, all of one size
# and one weight.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A mixture learns each cluster's shape

# %% [markdown]
# ### Play: k-means beside a mixture
#
# **Predict first.** These are the last lesson's four sets of points, each made as two groups.
# k-means failed on three of them. Which of those will the mixture get right?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_shapes(with_mixture=True)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - On round groups of one size, the two methods agree.
# - k-means cuts the long groups across, and gives part of the wide group to the tight one. The
#   mixture learns each group's tilt and size.
# - Both fail on the moons. A mixture assumes that each group is a Gaussian, and a moon is not.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Stretch exercise: spherical components
#
# A full covariance has many numbers to learn, which takes many points. The **spherical** mixture is
# halfway to k-means. Its components are round, $\Sigma_k = \sigma_k^2 I$, but each has its own size
# and weight. The weights and means are found as before, and
#
# $$\sigma_k^2 = \frac{1}{d \, N_k} \sum_j r_{jk} \, \delta_{jk}^2 ,$$
#
# where $\delta_{jk}$ is the distance from $x_j$ to the new mean $\mu_k$. A squared distance adds up
# $d$ features, and a variance belongs to one, which is why we divide by $d$.
#
# Write `spherical_variances(X, r)`, for arrays as in `m_step`. Return the $K$ variances. You may
# take the means from your `m_step`, or from the library's `gaussians.m_step`. For example, a
# component that wholly owns $(0, 0)$ and $(2, 4)$ has the variance $(5 + 5) / 4 = 2.5$.


# %% tags=["exercise"]
# Exercise: spherical_variances
def spherical_variances(X, r):
    """The one variance of each round component, after an M-step."""
    return ...


# %%
ml.check(spherical_variances)

# %% [markdown] slideshow={"slide_type": "skip"}
# Your function gives EM a new M-step. A round shape depends on the units, so we standardise the
# geyser first. Round components cannot tilt, so they reach a lower $L$.


# %% tags=["demo"]
def spherical_m_step(X, r):
    weights, means, _ = gaussians.m_step(X, r)
    return weights, means, [variance * np.eye(2) for variance in spherical_variances(X, r)]


with ml.guarded():
    ml.require(spherical_variances)
    standard = (geyser - geyser.mean(axis=0)) / geyser.std(axis=0)
    for name, step in {"spherical": spherical_m_step, "full": gaussians.m_step}.items():
        *_, end = em(standard, [0.5, 0.5], [[-1, -1], [1, 1]], [np.eye(2)] * 2, m_step=step)
        print(f"{name:<10} L = {end.log_likelihood:.1f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **This is a good place for a break.**

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Why EM works: Jensen's inequality
#
# The logarithm curves downwards. So for shares $q_k$ that add up to 1,
#
# $$\ln \sum_k q_k \, a_k \;\ge\; \sum_k q_k \ln a_k$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# For example, $\ln \frac{1 + 9}{2} = 1.61$, and $\frac{\ln 1 + \ln 9}{2} = 1.10$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The two sides are equal when all the $a_k$ are equal.

# %% [markdown]
# ## Why EM works
#
# EM makes one promise: **the likelihood never falls**. The proof also shows where the two steps
# come from.
#
# Write $\theta$ ("theta") for all the **parameters**: the weights, means and covariances. Write
# $p(x, k) = \pi_k \, \mathcal{N}(x \mid \mu_k, \Sigma_k)$ for the density of picking $z = k$ and
# then drawing $x$. We want the $\theta$ with the highest
#
# $$L(\theta) = \sum_j \ln \sum_k p(x_j, k) .$$
#
# The difficulty is the sum *inside* the logarithm, which is there because $z$ is latent. Without
# it, the logarithm would cancel the Gaussian's $\exp$, and leave simple squares. So we look for a
# way to move that sum outside.
#
# ### Jensen's inequality
#
# The logarithm is **concave**: its graph curves downwards, so a straight line between two of its
# points lies below it. Therefore *the logarithm of an average is at least the average of the
# logarithms*. For positive numbers $a_k$, and positive shares $q_k$ that add up to 1,
#
# $$\ln \sum_k q_k \, a_k \;\ge\; \sum_k q_k \ln a_k .$$
#
# This is **Jensen's inequality**. The two sides are equal if all the $a_k$ are equal, and only
# then. Try it:

# %% tags=["demo"]
q = np.array([0.5, 0.5])
for a in [[1, 9], [3, 7], [5, 5]]:
    print(f"a = {a}   ln of the average {np.log(q @ a):.3f}   average of ln {q @ np.log(a):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A lower bound
#
# For any shares $q_{jk}$, with $p(x, k) = \pi_k \, \mathcal{N}(x \mid \mu_k, \Sigma_k)$:
#
# $$L = \sum_j \ln \sum_k q_{jk} \frac{p(x_j, k)}{q_{jk}}
# \;\ge\; \sum_j \sum_k q_{jk} \ln \frac{p(x_j, k)}{q_{jk}} = G$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **E-step:** choose $q_{jk} = r_{jk}$. Each fraction is then $p(x_j)$, so $G = L$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **M-step:** keep $q$, and maximise $G$.

# %% [markdown]
# ### A lower bound
#
# For each point $x_j$, choose *any* positive shares $q_{jk}$ that add up to 1 over the components.
# They are a guess at its latent $z_j$. Multiply and divide by them, so that the sum becomes an
# average, and then use Jensen's inequality, with $a_k = p(x_j, k) / q_{jk}$:
#
# $$\ln p(x_j) = \ln \sum_k q_{jk} \, \frac{p(x_j, k)}{q_{jk}}
# \;\ge\; \sum_k q_{jk} \ln \frac{p(x_j, k)}{q_{jk}} .$$
#
# Add this up over the points. For every $q$ and every $\theta$,
#
# $$L(\theta) \;\ge\; G(q, \theta) = \sum_j \sum_k q_{jk} \ln \frac{p(x_j, k)}{q_{jk}} .$$
#
# So $G$ is a **lower bound** on $L$. Books call it the *evidence lower bound*, or ELBO. Its sums
# are outside the logarithm, as we wanted.
#
# ### The E-step makes the bound touch
#
# Which $q$ gives the best bound, at the current $\theta$? $L$ does not depend on $q$, so the best
# that $G$ can do is to equal it. For that, the fraction $p(x_j, k) / q_{jk}$ must be the same for
# every $k$. So $q_{jk}$ must be in proportion to $p(x_j, k)$. The shares also add up to 1, which
# leaves only
#
# $$q_{jk} = \frac{p(x_j, k)}{\sum_i p(x_j, i)} = \frac{p(x_j, k)}{p(x_j)} = r_{jk} .$$
#
# These are the responsibilities. Check it: every fraction is now $p(x_j)$, so point $j$ adds
# $\sum_k r_{jk} \ln p(x_j) = \ln p(x_j)$ to $G$. After the E-step, $G = L$ at the current $\theta$:
# the bound *touches* the log-likelihood there.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Touch, then climb

# %% [markdown]
# ### Play: touch, then climb
#
# To draw $L$ as a curve, we learn only one number. The data is the waits alone. One wide component
# is fixed, and EM moves only the mean $\mu$ of a narrow one.
#
# **Predict first.** The M-step moves $\mu$ to the top of the bound. Will $L$ rise by more than the
# bound does, or by less? Will every start reach the same top?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_lower_bound()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The dashed bound is never above $L$. After each E-step, it touches $L$ at the current $\mu$.
# - The bound is a parabola, so its top is easy to find, although $L$ has two hills.
# - The M-step opens a gap, so $L$ rises by more than the bound. The next E-step closes the gap.
# - From 65 or below, EM climbs the lower hill, and stays there.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The top of the bound is the weighted mean
#
# The part of $G$ that depends on $\mu_k$ is $-\sum_j r_{jk} \, (x_j - \mu_k)^2 / (2\sigma_k^2)$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# At the top, its slope is 0: $\;\sum_j r_{jk} \, (x_j - \mu_k) = 0$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$\mu_k = \frac{\sum_j r_{jk} \, x_j}{\sum_j r_{jk}}$$

# %% [markdown]
# ### The M-step climbs the bound
#
# Now choose the $\theta$ with the highest $G$. The responsibilities were found with the old
# $\theta$, and stay fixed: they are now plain numbers. The logarithm turns the fraction in $G$ into
# three terms:
#
# $$G(r, \theta) = \sum_j \sum_k r_{jk} \,
# \big(\ln \pi_k + \ln \mathcal{N}(x_j \mid \mu_k, \Sigma_k) - \ln r_{jk}\big) .$$
#
# The last term has no $\theta$ in it. The first two are the log-likelihood that we would use if we
# knew each $z_j$, averaged over what $z_j$ may be. Such an average is an *expectation*, and we
# *maximise* it: that gives EM its name.
#
# Let us find the best mean $\mu_k$, with one feature. The logarithm of the Gaussian is then
#
# $$-\frac{(x_j - \mu_k)^2}{2\sigma_k^2} - \ln \sigma_k - \tfrac12 \ln(2\pi) .$$
#
# Only its first term has $\mu_k$ in it, so
#
# $$G = -\sum_j r_{jk} \, \frac{(x_j - \mu_k)^2}{2\sigma_k^2} + \text{terms without } \mu_k .$$
#
# That is the parabola in the picture. Write $\partial G / \partial \mu_k$ for its slope, when only
# $\mu_k$ changes. At the top, the slope is 0:
#
# $$\frac{\partial G}{\partial \mu_k} = \frac{1}{\sigma_k^2} \sum_j r_{jk} \, (x_j - \mu_k) = 0 ,
# \qquad \text{so} \qquad \mu_k = \frac{\sum_j r_{jk} \, x_j}{\sum_j r_{jk}} .$$
#
# This is the weighted mean that we found by hand, and it is the best for any $\sigma_k$. With
# several features, $\Sigma_k^{-1}$ takes the place of $1 / \sigma_k^2$, and cancels in the same
# way.
#
# <details><summary>Optional: the variance and the weights</summary>
#
# The terms of $G$ with $\sigma_k$ in them are $-N_k \ln \sigma_k - S / (2\sigma_k^2)$, where
# $S = \sum_j r_{jk} (x_j - \mu_k)^2$. We have just found the best $\mu_k$, which is why $S$ uses
# the *new* mean. The slope is $-N_k / \sigma_k + S / \sigma_k^3$, which is 0 at
# $\sigma_k^2 = S / N_k$: the M-step's covariance, for one feature.
#
# The terms with the weights are $\sum_k N_k \ln \pi_k$, and the slope for one weight is
# $N_k / \pi_k$. The weights must add up to 1. At the top, all these slopes are equal, since
# otherwise we could gain by moving a little weight from one component to another. So $\pi_k$ is in
# proportion to $N_k$, which gives $\pi_k = N_k / N$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## So the likelihood never falls
#
# Write $\theta$ for all the weights, means and covariances.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $L(\theta_\text{new}) \ge G(r, \theta_\text{new})$, because $G$ is a lower bound,

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $G(r, \theta_\text{new}) \ge G(r, \theta_\text{old})$, because the M-step maximises $G$,

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $G(r, \theta_\text{old}) = L(\theta_\text{old})$, because the E-step made it touch.

# %% [markdown]
# ### So the likelihood never falls
#
# Put the three facts in a row, for one iteration, whose E-step finds $r$ from $\theta_\text{old}$:
#
# $$L(\theta_\text{new}) \;\ge\; G(r, \theta_\text{new}) \;\ge\; G(r, \theta_\text{old})
# \;=\; L(\theta_\text{old}) .$$
#
# The first holds because $G$ is a lower bound. The second holds because the M-step maximises $G$.
# The third holds because the E-step made the bound touch. Only the M-step's formulas used
# Gaussians, so the same proof works for any model with latent variables.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## But a local maximum may not be the best

# %% [markdown]
# ## What EM does not promise
#
# You will often hear that EM always reaches a *local maximum*, a mixture that no small change can
# improve. It usually does. But that may be a poor one, and EM can also stop where there is no
# maximum, or climb without limit.
#
# ### A local maximum may not be the best
#
# EM climbs the hill that it starts on. Here are two runs with $K = 3$, which differ only in where
# the third mean starts. The remedy is to try several starts, and keep the highest $L$.


# %%
def run_from(means):
    """The last state of EM on the geyser, from these means."""
    K, covariance = len(means), np.diag([0.1, 30])
    return list(em(geyser, [1 / K] * K, means, [covariance] * K, tol=1e-9))[-1]


# %% slideshow={"slide_type": "-"} tags=["demo"]
show_endings(geyser, [run_from([[2, 55], [4.4, 80], third]) for third in ([3.5, 70], [1.7, 54])])

# %% [markdown]
# ### Optional: it can stop where there is no maximum
#
# Start two identical Gaussians in the same place, with equal weights. Every responsibility is ½, so
# both get the same update, and they stay identical for ever. EM stops at a **saddle point**: the
# slope is 0, but it is not a top, and a small push finds the way up.

# %% tags=["demo"]
for push in [0, 0.05]:
    end = run_from([[3.5, 70], [3.5 + push, 70]])
    print(f"means {push:.2f} apart at the start: log-likelihood {end.log_likelihood:.1f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## And a component can collapse

# %% [markdown]
# ### The likelihood has no top
#
# We left the six points after one iteration. See what happens if EM goes on.

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_collapse(six, [states[2 * iteration] for iteration in (4, 8, 10)])

# %% [markdown]
# The second component has **collapsed**. It kept only two points, and two points lie on a line. The
# thinner the Gaussian gets, the higher its peak, so $L$ can grow without limit while the model
# becomes useless. A Gaussian can shrink onto a single point in the same way.
#
# Libraries therefore keep the variance in every direction above a small minimum, the *variance
# floor*, and only that stopped this run. It keeps the numbers finite, but it does not make such a
# fit good. Distrust a component that owns only a few points, even if its run has the highest $L$ of
# all your starts.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### In your own words
#
# A friend fits mixtures with $K$ from 1 to 50 to the geyser, from many starts each, and keeps the
# one with the highest log-likelihood. In three or four sentences, say what they will get and why it
# is a poor model. How could data that was kept aside help them?

# %% [markdown] tags=["written"]
# **Your answer (highest_likelihood).** *Double-click here, and write in place of this sentence.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Choosing K
#
# With $P$ free parameters, take the lowest $\mathrm{BIC} = P \ln N - 2L$.

# %% [markdown]
# ## How many components?
#
# One more component can always fit at least as well, so $L$ alone cannot choose $K$. The **Bayesian
# information criterion** adds a penalty for each of the $P$ parameters that the model is free to
# choose. Lower is better:
#
# $$\mathrm{BIC} = P \ln N - 2L .$$

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: BIC
#
# Write `bic(L, N, K, d)`, for a mixture of `K` components with full covariances, fitted to `N`
# points with `d` features. `L` is the log-likelihood of all the points together.
#
# The work is in counting $P$, over the weights, the means and the covariances. Count a number only
# if the others do not fix it: the weights add up to 1, and a covariance matrix is the same on both
# sides of its diagonal. For example, $K = 2$ and $d = 2$ give $P = 11$.


# %% tags=["exercise"]
# Exercise: bic
def bic(L, N, K, d):
    """The Bayesian information criterion of a Gaussian mixture."""
    return ...


# %%
ml.check(bic)

# %% [markdown]
# **Predict first.** Which $K$ will your function choose for Old Faithful? Where will the extra
# components go?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_bic(bic)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The dashed curve, the fit alone, improves with every component. The gap between the curves is
#   the penalty.
# - The second component is worth far more than it costs. The third is not, so BIC chooses 2. For
#   $K = 3$ this run found the higher of the two hills that we saw above. Even that one loses,
#   though only just.
# - Extra components only divide the clouds that are already there.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## EM beyond Gaussians
#
# EM suits any model that would be easy to fit if its latent variables were known. It fills gaps in
# tables, trains the hidden Markov models of speech and DNA, and reconstructs medical scans. Each
# new model needs its own two steps, which you must work out. Try one.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Stretch exercise: two coins
#
# A friend has two unfair coins. Coin $k$ shows heads with an unknown probability $\theta_k$, its
# *bias*. In each round they pick a coin, each with probability ½, toss it $n$ times, and tell you
# only the number of heads. Which coin they picked is latent. Can you find both biases?
#
# - **E-step.** Coin $k$ gives a particular run with $h$ heads with probability
#   $\theta_k^{\,h} (1 - \theta_k)^{\,n - h}$. That takes the place of the density in Bayes' rule.
#   The weights stay at ½.
# - **M-step.** If you knew the coins, a bias would be that coin's heads over that coin's tosses.
#   You do not, so share out each round's heads and tosses by responsibility.
#
# Write `two_coin_em(heads, n, biases, iterations)`. The array `heads` has one count for each round,
# and the array `biases` holds two starting guesses. Return the two biases, in the same order, after
# that many iterations (at least one). `n` is small, so there is no underflow.
#
# For example, from `heads = [5, 9, 8, 4, 7]`, `n = 10` and `biases = [0.6, 0.5]`, one iteration
# gives about `[0.71, 0.58]` and ten give `[0.80, 0.52]` (Do and Batzoglou, 2008).


# %% tags=["exercise"]
# Exercise: two_coin_em
def two_coin_em(heads, n, biases, iterations):
    """The two coins' probabilities of heads, after some iterations of EM."""
    return ...


# %%
ml.check(two_coin_em)

# %% [markdown] slideshow={"slide_type": "skip"}
# Here the true biases are 0.3 and 0.75. Can your function find them, from 200 rounds?

# %% tags=["demo"]
with ml.guarded():
    ml.require(two_coin_em)
    rng = np.random.default_rng(0)
    heads = rng.binomial(10, rng.choice([0.3, 0.75], size=200))
    for iterations in [1, 2, 5, 20]:
        biases = two_coin_em(heads, 10, np.array([0.49, 0.51]), iterations)
        print(f"after {iterations:2}: {np.round(biases, 3)}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Check your understanding

# %% tags=["demo"]
ml.quiz("10")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - The E-step finds responsibilities: the bound touches $L$.
# - The M-step takes weighted averages: it climbs the bound.
# - So $L$ never falls, but the top may be local, or a collapse.
# - Use several starts, and choose $K$ by BIC.

# %% [markdown]
# ## Recap
#
# - A Gaussian mixture gives each cluster a weight, a mean and a covariance matrix. Which component
#   made a point is latent.
# - The E-step finds responsibilities by Bayes' rule. The M-step takes averages weighted by them.
#   k-means is the hard version, with round clusters of one size.
# - The E-step makes a lower bound touch the log-likelihood, and the M-step climbs that bound. So
#   the likelihood never falls.
# - But EM can end on a low hill, at a saddle point or in a collapse. Use several starts, and look
#   at the result.
# - Choose $K$ by BIC or on data kept aside, and not by the likelihood of the fit.
#
# Compare your `fit_mixture` with the library's loop, whose `yield` hands out each half step. To see
# its two steps, run `ml.show_source(gaussians.posterior, gaussians.m_step)`.

# %% tags=["demo"]
ml.show_source(em)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### In scikit-learn
#
# The names are the same. `score` is the log-likelihood *per point*, and scikit-learn's model also
# has a `bic` method. By default it tries one start only and stops early, so we ask for more.
#
# ```python
# from sklearn.mixture import GaussianMixture
#
# theirs = GaussianMixture(n_components=2, n_init=10, tol=1e-8, random_state=0).fit(geyser)
# assert np.isclose(theirs.score(geyser), model.score(geyser))
# assert np.allclose(np.sort(theirs.weights_), np.sort(model.weights_), atol=1e-4)
# ```
#
# ### Further reading
#
# - Bishop, *Pattern Recognition and Machine Learning*, chapter 9: k-means, mixtures and EM.
# - Do and Batzoglou (2008), "What is the expectation maximization algorithm?", *Nature
#   Biotechnology* 26: the two coins.
# - Dempster, Laird and Rubin (1977), "Maximum likelihood from incomplete data via the EM
#   algorithm": the general method.

# %%
ml.progress()
