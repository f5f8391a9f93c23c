# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # EM and Gaussian mixtures
#
# After this lesson you will be able to:
#
# - describe clusters as overlapping bells, and say how likely a point is to belong to each;
# - carry out an iteration of the EM algorithm, by hand and in code;
# - say what EM promises and what it does not, and use it beyond Gaussians.

# %%
import numpy as np

import course_ml as ml
from course_ml.algorithms import gaussians
from course_ml.algorithms.mixture import em
from course_ml.plots import cluster_board as board
from course_ml.plots.clusters import show_points
from course_ml.plots.mixture import FAITHFUL, show_collapse, show_endings, show_iteration
from course_ml.widgets.mixture import explore_bic, explore_em, explore_gaussian
from course_ml.widgets.shapes import explore_shapes

# %% [markdown]
# ## Which kind of eruption was that?
#
# Old Faithful is a geyser in Yellowstone National Park. For each of 272 eruptions, we know how
# long it lasted and how long the wait was until the next (Azzalini and Bowman, 1990). There are
# no labels.

# %%
geyser = ml.load_faithful().X
show_points(geyser, FAITHFUL, "Two clouds of eruptions, with a few points between them.")

# %% [markdown]
# There seem to be two kinds: short eruptions with short waits, and long ones with long waits. Now
# you watch one that lasts 2.9 minutes, and then you wait for 65. Which kind was it?
#
# k-means would name the nearer centre, and sound just as sure as it does in the middle of a cloud.
# An honest answer is a probability. Make a guess, and keep it in mind.
#
# For such a **probabilistic clustering**, a cluster must be more than a centre. It needs a
# **density**: a function that is high where the cluster's points are common, and low where they
# are rare. The volume under it, over any region, is the probability of landing in that region.

# %% [markdown]
# ## One cluster: the Gaussian
#
# With one feature, the usual density is the bell curve, or **Gaussian**, with mean $\mu$ and
# variance $\sigma^2$. With $d$ features, the simplest is the **round bell**. It depends only on
# the distance $\delta$ from the point $x$ to the mean:
#
# $$\frac{1}{(2\pi\sigma^2)^{d/2}} \exp\left(-\frac{\delta^2}{2\sigma^2}\right).$$
#
# The fraction in front keeps the total volume at 1, so a wider bell is a lower one.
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
# Read it as the round bell with two changes.
#
# - The product inside takes the place of $\delta^2/\sigma^2$. It is a squared distance, counted in
#   standard deviations. (The *inverse* $\Sigma^{-1}$ is how one divides by a matrix, and $\top$
#   turns a column of numbers into a row.)
# - The *determinant* $\det\Sigma$ is one number, which measures how much room the bell takes up.
#
# The round bell is the case $\Sigma = \sigma^2 I$, where $I$ has ones on its diagonal and zeros
# elsewhere.

# %% [markdown]
# ### Play: shape a Gaussian
#
# We draw a Gaussian as two ellipses, at one and at two standard deviations from its mean.
#
# **Predict first.** What does a negative correlation do to the ellipses? As the correlation nears
# 1, does the peak rise or fall?

# %%
explore_gaussian()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - $\sigma_1$ and $\sigma_2$ stretch the bell along the axes. Only the correlation can tilt it,
#   and a negative one tilts it downhill.
# - A strong correlation squeezes the bell towards a line. The volume stays at 1, so the peak
#   rises. Remember this: it will come back to bite us.
#
# </details>

# %% [markdown]
# ### Exercise: the density
#
# Write `density(X, mean, covariance)`, for NumPy arrays of shapes `(N, d)`, `(d,)` and `(d, d)`,
# with any $d$. Return the $N$ values $\mathcal{N}(x_j \mid \mu, \Sigma)$, one for each row $x_j$
# of `X`. For example, with $d = 2$ and $\Sigma = I$, the density at the mean is $1/(2\pi) = 0.159$.
#
# You need no linear algebra beyond three calls. `np.linalg.inv(S)` is the inverse $S^{-1}$,
# `np.linalg.det(S)` is the determinant, and for one vector `v`, `v @ A @ v` is the number
# $v^\top A \, v$. A loop over the rows is fine.


# %% tags=["exercise"]
# Exercise: density
def density(X, mean, covariance):
    """The Gaussian density at each row of X."""
    return ...


# %%
ml.check(density)

# %% [markdown]
# Now your function does the shading. Does it follow the ellipses, and is the volume close to 1?

# %%
explore_gaussian(density)

# %% [markdown]
# ## Several clusters: the mixture
#
# A **Gaussian mixture model** (GMM) has $K$ bells, called **components**. It tells a story of how
# each point was made:
#
# 1. Pick a component at random: number $k$ with probability $\pi_k$. These **weights** add up
#    to 1. (The letter is traditional, and has nothing to do with 3.14.)
# 2. Draw the point from that component's Gaussian, with mean $\mu_k$ and covariance $\Sigma_k$.
#
# We see the point, but not the pick. So its density adds up all the ways of making it:
#
# $$p(x) = \sum_{k=1}^{K} \pi_k \, \mathcal{N}(x \mid \mu_k, \Sigma_k) .$$
#
# A good mixture is high where the data is. The **likelihood** is the product of $p(x_j)$ over all
# $N$ points. It is a tiny number, so we use its logarithm, the **log-likelihood**:
#
# $$L = \sum_{j=1}^{N} \ln p(x_j) .$$
#
# Higher is better. Logarithms in this lesson are natural ones, `np.log`.

# %% [markdown]
# ### A chicken and an egg
#
# No formula gives the mixture with the highest $L$. But two halves of the job are easy.
#
# - If we knew the bells, Bayes' rule would say which one probably made each point.
# - If we knew which bell made each point, we could fit each bell to its own points.
#
# **Expectation maximisation** (EM) starts from a guess, and does the two in turn until $L$ stops
# rising. The **E-step** fills in the missing data, the picks, as well as the current model can.
# The **M-step** refits the model to the data as so completed.

# %% [markdown]
# ## One whole iteration, by hand
#
# Take six points, A to F, and $K = 2$. Our first guess is two round bells with $\Sigma = I$, equal
# weights, and means at $(1, 1)$ and $(3, 2)$. Here is where we are heading. The markers with a
# dark edge are the means.

# %%
six = np.array([[0, 0], [1, 2], [2, 1], [3, 3], [4, 0], [5, 1]])
states = list(em(six, weights=[0.5, 0.5], means=[[1, 1], [3, 2]], covariances=[np.eye(2)] * 2))
after_e, after_m = states[0], states[1]
show_iteration(six, after_e, after_m)

# %% [markdown]
# ### The E-step: who made each point?
#
# **Step 1:** find each point's density in each component. With $d = 2$ and $\sigma^2 = 1$, the
# round bell is just $e^{-\delta^2/2} / 2\pi$. (Our tables show rounded numbers, but every step
# keeps all the digits.)

# %%
print(board.write_out_densities(six, after_e))

# %% [markdown]
# **Step 2:** apply Bayes' rule. The probability that component $k$ made the point $x_j$ is called
# its **responsibility** for that point:
#
# $$r_{jk} = \frac{\pi_k \, \mathcal{N}(x_j \mid \mu_k, \Sigma_k)}{p(x_j)} .$$
#
# So multiply each density by its weight, add the products to get $p(x)$, and divide each by that.

# %%
print(board.write_out_responsibilities(six, after_e))

# %% [markdown]
# In each row, `r1` and `r2` add up to 1. Point A belongs almost wholly to component 1. Point C is
# shared, and the picture gives it a greyish blend of the two colours.
#
# Look at F, too. Neither bell explains it well, yet component 2 takes nearly all of it.
# Responsibility only *compares* the components.

# %% [markdown]
# ### Exercise: a responsibility, by hand
#
# Here is another mixture of two round bells, in two dimensions.
#
# | Component | Weight | Mean | Variance $\sigma^2$ |
# |---|---|---|---|
# | 1 | 0.25 | (1, 0) | 1 |
# | 2 | 0.75 | (5, 2) | 4 |
#
# What is the responsibility of **component 1** for the point $(2, 1)$? Go back to the formula for
# the round bell, since the variances now differ. Use the cell as a calculator, with `np.exp` and
# `np.pi`, and give **3 decimals** or more.

# %% tags=["exercise"]
# Exercise: responsibility_by_hand
responsibility_by_hand = ...

# %%
ml.check("responsibility_by_hand")

# %% [markdown]
# ### The M-step: refit each bell
#
# Now hold the responsibilities fixed, and treat them as fractions of points. Component $k$ owns
# $N_k$ points in all. Its new weight is its share of the data, and its new mean is the average of
# what it owns:
#
# $$N_k = \sum_j r_{jk}, \qquad \pi_k = \frac{N_k}{N}, \qquad
# \mu_k = \frac{1}{N_k} \sum_j r_{jk} \, x_j .$$
#
# **Step 3:** add up three columns, for each component.

# %%
print(board.write_out_mean(six, after_m, component=1), end="\n\n")
print(board.write_out_mean(six, after_m, component=2))

# %% [markdown]
# **Step 4:** find the covariances, as weighted averages too:
#
# $$\Sigma_k = \frac{1}{N_k} \sum_j r_{jk} \, (x_j - \mu_k)(x_j - \mu_k)^\top .$$
#
# Here $\mu_k$ is the **new** mean, from step 3. If a point's offset from it is
# $x_j - \mu_k = (u, v)$, then the product in the sum is the table of all products of two offsets,
# $\begin{pmatrix} u^2 & uv \\ uv & v^2 \end{pmatrix}$.

# %%
print(board.write_out_covariance(six, after_m, component=1), end="\n\n")
print(board.write_out_covariance(six, after_m, component=2))

# %% [markdown]
# Off the diagonal, $\Sigma_1$ is positive and $\Sigma_2$ is negative. Look back at the picture:
# the first bell now tilts uphill, and the second downhill.

# %% [markdown]
# ### Did it help?
#
# **Step 5:** work out $p(x)$ again with the new bells, and add up the logarithms.

# %%
print(board.write_out_likelihood(six, after_e, after_m))

# %% [markdown]
# Some points lost a little, but E and F gained a lot, and the log-likelihood rose. That was one
# iteration. The next starts again at step 1, with the new bells.

# %% [markdown]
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

# %% [markdown]
# ## Play: EM on Old Faithful
#
# The crosses are the starting means, and they are badly placed on purpose. Press **Next** for one
# half step, E or M, or press play. Then drag a cross, and EM runs again from there. On the
# right, an arrowhead means that the log-likelihood is below the chart.
#
# **Predict first.** Which step moves the ellipses, and which changes the colours? Can you find a
# start from which the log-likelihood ever goes down?

# %%
explore_em()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The E-step changes only the colours. The M-step changes only the bells, and so only the M-step
#   changes the log-likelihood.
# - From any start, the curve never goes down.
# - Put the crosses at (2.4, 82) and (4.2, 58). The curve is nearly flat for a long while, and
#   then climbs again. Slow progress does not prove that EM has finished.
# - With a cross in each cloud, a few iterations are enough. Swap the crosses, and you get the same
#   mixture in swapped colours: the components' numbers mean nothing.
#
# </details>
#
# `ml.GaussianMixture` runs this loop from several starts, and keeps the best result. Now we can
# answer the opening question. How good was your guess?

# %%
model = ml.GaussianMixture(n_components=2, random_state=0).fit(geyser)
chances = model.predict_proba([[2.9, 65]])[0]
for k in np.argsort(model.means_[:, 0]):
    length, wait = model.means_[k]
    print(f"weight {model.weights_[k]:.3f}, mean ({length:.2f}, {wait:.1f}): ", end="")
    print(f"made our eruption with probability {chances[k]:.2f}")

# %% [markdown]
# ## Write EM yourself
#
# One trap lies in wait. Far from every mean, all the densities are so small that the computer
# rounds them to 0. This is **underflow**, and it turns Bayes' rule into 0 / 0.
#
# The cure is to stay with logarithms, where a product is a sum. Each point has $K$ terms, one
# weight × density for each component. Find their logarithms, subtract the largest of them from
# each, and only then take `np.exp`. That divides the top and the bottom of Bayes' rule by the same
# number, and so changes no responsibility.

# %%
logs = np.array([-1000.0, -1001.0])
print("as they are:      ", np.exp(logs))
print("less the largest: ", np.exp(logs - logs.max()).round(3))

# %% [markdown]
# ### Exercise: the E-step
#
# Write `e_step(X, weights, means, covariances)`, for arrays of shapes `(N, d)`, `(K,)`, `(K, d)`
# and `(K, d, d)`. Return the responsibilities as an `(N, K)` array, whose rows add up to 1. They
# must be right even for a point that is very far from every mean.
#
# The library will give you $\ln \mathcal{N}(x_j \mid \mu_k, \Sigma_k)$, as an `(N, K)` array. Start
# your function with these two lines:
#
# ```python
# from course_ml.algorithms.gaussians import log_densities
# logs = log_densities(X, means, covariances)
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

# %% [markdown]
# ### Exercise: the M-step
#
# Write `m_step(X, r)`, where `X` has the shape `(N, d)` and the responsibilities `r` have the shape
# `(N, K)`. Return three things, `weights, means, covariances`, of shapes `(K,)`, `(K, d)` and
# `(K, d, d)`. Keep these shapes even if $d = 1$. Lists will do as well as arrays. Every $N_k$ is
# above 0, so add no small constant for safety.
#
# `r[:, k]` is component `k`'s column, counted from 0. For one offset `v`, `np.outer(v, v)` is the
# matrix $v v^\top$. To find a slip, compare `m_step(six, after_e.responsibilities)` with steps 3
# and 4 above.


# %% tags=["exercise"]
# Exercise: m_step
def m_step(X, r):
    """The weights, means and covariances that best fit these responsibilities."""
    return ...


# %%
ml.check(m_step)

# %% [markdown]
# Those two functions are the whole algorithm. Here they run by themselves, and should end where
# the library did. To try only one of them, write `explore_em(e_step=e_step)` or
# `explore_em(m_step=m_step)`.

# %%
explore_em(e_step, m_step)

# %% [markdown]
# ## k-means is hard EM
#
# k-means also has two steps. It *assigns* each point to the nearest centre, which fills in the
# missing labels, and it *updates* each centre to its points' mean, which refits the model. It is
# EM in which every responsibility is 0 or 1: **hard** assignments in place of **soft** ones.
#
# To see it, give our first two bells equal weights and one shared variance, and shrink that.

# %%
print("Component 1's responsibility for A to F")
for variance in [10, 1, 0.2, 0.01]:
    r = gaussians.e_step(six, [0.5, 0.5], [[1, 1], [3, 2]], [variance * np.eye(2)] * 2)
    print(f"variance {variance:<5}", *(f"{share:6.3f}" for share in r[:, 0]))

# %% [markdown]
# In the limit the nearer mean takes all, and the weighted mean of step 3 becomes a plain mean. So
# k-means behaves like a mixture of round bells, all of one size and one weight.

# %% [markdown]
# ### Play: k-means beside a mixture
#
# **Predict first.** These are the last lesson's four sets of points, each made as two groups.
# k-means failed on three of them. Which of those will the mixture get right?

# %%
explore_shapes(with_mixture=True)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - On round groups of one size, the two methods agree.
# - k-means cuts the long groups across, and gives part of the wide group to the tight one. The
#   mixture learns each group's tilt and size.
# - Both fail on the moons. A mixture is only as good as its story, and a moon is not a bell.
#
# </details>

# %% [markdown]
# ### Exercise: round bells
#
# A full covariance has many numbers to learn, which takes many points. Halfway to k-means lies the
# **spherical** mixture. Its bells are round, $\Sigma_k = \sigma_k^2 I$, but each has its own size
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

# %% [markdown]
# ## What EM promises, and what it does not
#
# EM makes one promise: **the likelihood never falls**.
#
# <details><summary>Why it cannot fall</summary>
#
# Take any responsibilities at all, right or wrong, and form
#
# $$G = \sum_j \sum_k r_{jk} \ln \frac{\pi_k \, \mathcal{N}(x_j \mid \mu_k, \Sigma_k)}{r_{jk}} .$$
#
# For each point, this is an average of logarithms, weighted by the $r_{jk}$. That is at most the
# logarithm of the average, which is $\ln p(x_j)$. So $G \le L$. With the E-step's responsibilities,
# each fraction is exactly $p(x_j)$, and then $G = L$. The M-step's formulas choose the bells that
# make $G$ largest. So new $L \ge$ new $G \ge$ old $G =$ old $L$.
#
# </details>
#
# You will often hear more: that EM always reaches a *local maximum*, a mixture that no small change
# can improve. It usually does. But there are three catches.

# %% [markdown]
# ### A local maximum may not be the best
#
# EM climbs the hill that it starts on. Here are two runs with $K = 3$, which differ only in where
# the third mean starts. The remedy is to try several starts, and keep the highest $L$.


# %%
def run_from(means):
    """The last state of EM on the geyser, from these means."""
    K, upright = len(means), np.diag([0.1, 30])
    return list(em(geyser, [1 / K] * K, means, [upright] * K, tol=1e-9))[-1]


show_endings(geyser, [run_from([[2, 55], [4.4, 80], third]) for third in ([3.5, 70], [1.7, 54])])

# %% [markdown]
# ### It can stop where there is no maximum
#
# Start two identical bells in the same place. Every responsibility is ½, so both get the same
# update, and they stay twins for ever. EM has stopped at a **saddle point**: the ground is level,
# but it is no summit, and a nudge finds the way up.

# %%
for nudge in [0, 0.05]:
    end = run_from([[3.5, 70], [3.5 + nudge, 70]])
    print(f"means {nudge:.2f} apart at the start: log-likelihood {end.log_likelihood:.1f}")

# %% [markdown]
# ### The likelihood has no top
#
# We left the six points after one iteration. See what happens if EM goes on.

# %%
show_collapse(six, [states[2 * iteration] for iteration in (4, 8, 10)])

# %% [markdown]
# The second component has **collapsed**. It kept only two points, and two points lie on a line. The
# thinner the bell gets, the higher its peak, so $L$ can grow without limit while the model becomes
# useless. A bell can shrink onto a single point in the same way.
#
# Libraries therefore keep the variance in every direction above a small floor, and only that floor
# stopped this run. It keeps the numbers finite, but it does not make such a fit good. Distrust a
# component that owns only a handful of points, even if its run has the highest $L$ of all your
# starts.

# %% [markdown]
# ### In your own words
#
# A friend fits mixtures with $K$ from 1 to 50 to the geyser, from many starts each, and keeps the
# one with the highest log-likelihood. In three or four sentences, say what they will get and why
# it is a poor model. How could data that was kept aside help them?

# %% [markdown] tags=["written"]
# **Your answer (highest_likelihood).** *Double-click here, and write in place of this sentence.*

# %% [markdown]
# ## How many components?
#
# One more component can always fit at least as well, so $L$ alone cannot choose $K$. The
# **Bayesian information criterion** charges for each of the $P$ numbers that the model is free to
# choose. Lower is better:
#
# $$\mathrm{BIC} = P \ln N - 2L .$$

# %% [markdown]
# ### Exercise: BIC
#
# Write `bic(L, N, K, d)`, for a mixture of `K` components with full covariances, fitted to `N`
# points with `d` features. `L` is the log-likelihood of all the points together.
#
# The work lies in counting $P$, over the weights, the means and the covariances. Count a number
# only if the others do not fix it: the weights add up to 1, and a covariance matrix is the same
# on both sides of its diagonal. For example, $K = 2$ and $d = 2$ give $P = 11$.


# %% tags=["exercise"]
# Exercise: bic
def bic(L, N, K, d):
    """The Bayesian information criterion of a Gaussian mixture."""
    return ...


# %%
ml.check(bic)

# %% [markdown]
# **Predict first.** Which $K$ will your function choose for Old Faithful? What will the extra
# components do with themselves?

# %%
explore_bic(bic)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The dashed curve, the fit alone, improves with every component. The gap between the curves is
#   the charge.
# - The second component is worth far more than it costs. The third is not, so BIC chooses 2. For
#   $K = 3$ this run found the lower of the two hills that we saw above. The higher one loses too,
#   though narrowly.
# - Extra components only carve up the clouds that are already there.
#
# </details>

# %% [markdown]
# ## EM beyond Gaussians
#
# Nothing in the idea needs a bell. EM suits any model that would be easy to fit if only some
# hidden thing were known. It fills gaps in tables, trains the hidden Markov models of speech and
# DNA, and reconstructs medical scans. The hard part is that each new model needs its own two steps,
# which you must work out. Try one.

# %% [markdown]
# ### Stretch exercise: two coins
#
# A friend has two bent coins. Coin $k$ shows heads with an unknown probability $\theta_k$, its
# *bias*. In each round they pick a coin, each with probability ½, toss it $n$ times, and tell you
# only the number of heads. Can you find both biases?
#
# - **E-step.** Coin $k$ gives a particular run with $h$ heads with probability
#   $\theta_k^{\,h} (1 - \theta_k)^{\,n - h}$. That takes the place of the density in Bayes' rule.
#   The weights stay at ½.
# - **M-step.** If you knew the coins, a bias would be that coin's heads over that coin's tosses.
#   You do not, so share out each round's heads and tosses by responsibility.
#
# Write `two_coin_em(heads, n, biases, iterations)`. The array `heads` has one count for each round,
# and the array `biases` holds two starting guesses. Return the two biases, in the same order, after
# that many iterations. `n` is small, so you need not fear underflow.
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

# %% [markdown]
# ## Recap
#
# - A Gaussian mixture gives each cluster a weight, a mean and a covariance matrix.
# - The E-step finds responsibilities by Bayes' rule. The M-step takes averages weighted by them.
# - k-means is the hard version, with round clusters of one size.
# - The likelihood never falls. But EM can end on a low hill, at a saddle or in a collapse, so use
#   several starts, and look at the result.
# - Choose $K$ by BIC or on data kept aside, and not by the likelihood of the fit.
#
# Once your own steps are right, compare them with the library's: run
# `ml.show_source(gaussians.posterior, gaussians.m_step)` in a new cell. `posterior` is the E-step.
# Both work on all the components at once, so their arrays are `(K, N)`.

# %% [markdown]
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
#   algorithm", *Journal of the Royal Statistical Society B* 39: the general method.

# %%
ml.progress()
