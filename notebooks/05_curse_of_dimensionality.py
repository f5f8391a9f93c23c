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
# # The curse of dimensionality
#
# What happens to "near" in many dimensions?

# %% [markdown]
# # The curse of dimensionality
#
# After this lesson you will be able to:
#
# - work out how far away the nearest neighbours are, in any number of dimensions;
# - show, by formula and by simulation, where pictures in two dimensions mislead you;
# - say when more features will hurt k-NN, and why it still works on images.
#
# Allow about two hours. A good place for a break is marked.

# %%
import numpy as np

import course_ml as ml
from course_ml.algorithms import dimensionality
from course_ml.plots.curse import show_ball_in_square, show_digit_neighbors, show_neighborhoods
from course_ml.questions.examples import worked
from course_ml.widgets.curse import explore_ball, explore_distances, explore_shell, explore_side
from course_ml.widgets.noise import explore_noise

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Can more measurements hurt?
#
# With four measurements of each penguin, 5-NN does well:

# %% [markdown]
# ## Can more measurements hurt?
#
# k-NN predicts a query's label from the $k$ examples nearest to it. Let us give it four
# measurements of each penguin, in units that make their *spreads*, or standard deviations, about 1,
# and test it on the half of the penguins that it has not seen.

# %% slideshow={"slide_type": "-"} tags=["demo"]
penguins = ml.load_penguins()
X, y = penguins.X / [5, 2, 14, 800], penguins.y  # bill length and depth, flipper, mass


def knn_accuracy(X, y):
    X_train, X_test, y_train, y_test = ml.train_test_split(X, y, test_size=0.5, random_state=0)
    return ml.KNeighborsClassifier(5).fit(X_train, y_train).score(X_test, y_test)


print(f"{X.shape[1]} features: {knn_accuracy(X, y):.0%} right")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** we add 500 columns of random numbers. What happens?

# %% [markdown]
# Now a colleague records 500 more things about each bird. None of them has anything to do
# with its species: they are random numbers. The four good columns are all still there, so no
# information is lost. Make a guess before you run the cell: what is the accuracy now?

# %% slideshow={"slide_type": "fragment"} tags=["demo"]
noise = np.random.default_rng(0).normal(size=(len(X), 500))
wide = np.hstack([X, noise])  # the two tables, side by side
print(f"{wide.shape[1]} features: {knn_accuracy(wide, y):.0%} right")
print(f"Always saying Adelie: {np.mean(y == 'Adelie'):.0%} right")

# %% [markdown]
# The method has failed. Each feature is one **dimension** of the space in which we look for
# neighbours, and a space of many dimensions is far emptier than you would think. What you know from
# two and three dimensions is no longer true. The problems that follow are called the **curse of
# dimensionality**. We will work out four of them, and then come back to the penguins.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## How near is nearest?
#
# $N$ points are uniform in the **unit cube**, in $d$ dimensions.
#
# Grow a cube around the query until it holds $k$ of them.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# A region's volume is the share of the points that we expect in it.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** a million points, $k = 10$, $d = 17$. How wide is the cube?

# %% [markdown]
# ## The worked example: how near is nearest?
#
# Take the simplest data there is. Each of $d$ features lies between 0 and 1, so every example is a
# point in the **unit cube**: a line for $d = 1$, a square for $d = 2$, and so on. The $N$ examples
# are **uniform**: each feature is drawn on its own, with every value equally likely.
#
# A cube of side $\ell$ has the volume $\ell^d$, which means length for $d = 1$ and area for
# $d = 2$. The unit cube has volume 1, so *a region's volume is the share of the points that we
# expect in it*.
#
# Put a query in the middle, and grow a small cube around it until it holds $k$ points. That is the
# query's **neighbourhood**. It holds the $k$ nearest by the last lesson's $p = \infty$ distance,
# whose unit ball was a square. With a million examples and $k = 10$, how wide is it?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## From the volume to the side

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("curse")["given", "volume", "side"]

# %% [markdown]
# ### From the volume to the side

# %% tags=["demo"]
worked("curse")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The side goes to 1
#
# Still with $k = 10$ and a million points:
#
# $$\ell = \left( \frac{k}{N} \right)^{1/d}$$

# %% slideshow={"slide_type": "fragment"} tags=["deck"]
worked("curse")["dimensions"]

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The nearest points are not near.

# %% [markdown]
# So the neighbourhood of $k$ among $N$ uniform points has the side
#
# $$\ell = \left( \frac{k}{N} \right)^{1/d} .$$
#
# As $d$ grows, $1/d$ goes to 0, and so $\ell$ goes to 1. The effect starts in the dimensions that
# you can picture. Each orange part below is one tenth of its whole. We draw it in a corner, to make
# the sides easy to compare.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## One tenth of a line, a square and a cube

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_neighborhoods(share=0.1)

# %% [markdown]
# Now read the table's row for $d = 17$. To find the ten nearest of a *million* examples, we must
# cover half of the range of every feature. At $d = 200$ we cover nearly all of it. The neighbours
# are still the nearest points, but they are not near. There is no reason for them to share the
# query's label.

# %% [markdown]
# ### Do you believe it?
#
# Let us check by simulation. Draw the million points, one feature at a time. A point's `reach`
# is its largest gap from the centre, among the features drawn so far. A cube around the centre
# holds the point if half of its side is at least that, so the tenth smallest reach tells us the
# side.

# %% tags=["demo"]
k, N = 10, 1_000_000
rng, reach = np.random.default_rng(1), np.zeros(N)
for d in range(1, 201):
    reach = np.maximum(reach, np.abs(rng.random(N) - 0.5))
    if d in (2, 3, 17, 200):
        formula, measured = dimensionality.neighborhood_side(k, N, d), 2 * np.sort(reach)[k - 1]
        print(f"d = {d:<3}  formula {formula:.4f}   simulation {measured:.4f}")

# %% [markdown]
# They differ a little, because the formula gives the cube that holds $k$ points *on average*, and
# we drew one sample.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Simulation agrees with the formula

# %% [markdown]
# ### Play: the dimension slider
#
# Here are 1,000 points, and a query at the cross. The left picture shows only their first two
# features, but the neighbours are chosen by all $d$. On the right, the line is the formula, and
# each marker is a side measured on the points. **Sample** draws new points.
#
# **Predict first.** As you raise $d$, where will the ten neighbours be in the left picture? At
# $d = 100$, can you get a small neighbourhood back by asking for just one neighbour?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_side()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - By $d = 7$ the cube is about half as wide as the space. At $d = 100$ the neighbours are all
#   over the picture: they look like ten points picked at random.
# - Grey points appear inside the dashed square. They are near in the two features that you see,
#   and too far in one that you do not.
# - A smaller $k$ helps a lot at $d = 2$, and hardly at all at $d = 100$.
# - Every sample follows the formula. This is geometry, and not bad luck.
#
# </details>

# %% [markdown]
# ### Exercise: a neighbourhood, by hand
#
# A hospital has records of 50,000 patients, with 12 features. Suppose that they are uniform in the
# unit cube. What is the side of the cube that holds 25 of them, on average? Give **3 decimals** or
# more. You can use the cell as a calculator.

# %% tags=["exercise"]
# Exercise: side_by_hand
side_by_hand = ...

# %%
ml.check("side_by_hand")

# %% [markdown]
# For more practice, here is a problem with new numbers each time that you run the cell.

# %% tags=["demo"]
ml.practice("neighborhood_side")

# %% [markdown]
# ### Exercise: the side of a neighbourhood
#
# Write `neighborhood_side(k, N, d)`. It takes three whole numbers, and returns the side of the cube
# that holds `k` of `N` uniform points in `d` dimensions, on average. For example, `k=1`, `N=100`
# and `d=2` give 0.1. In Python, a power is written `**`.


# %% tags=["exercise"]
# Exercise: neighborhood_side
def neighborhood_side(k, N, d):
    """The side of a cube that holds k of the N points in the unit cube."""
    return ...


# %%
ml.check(neighborhood_side)

# %% [markdown]
# Now the line is yours. The markers know nothing of your formula: does it pass through them?

# %% tags=["demo"]
explore_side(neighborhood_side)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## How much data do we need?

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("05").slide(2)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## More data does not save us
#
# $$N = \frac{k}{\ell^{\,d}}$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# For a side of 0.1, each new feature needs **ten times** the data.

# %% [markdown]
# ### Exercise: just get more data?
#
# Now ask the opposite question. You want a neighbourhood of a given `side` to hold `k` points on
# average. How many examples must you collect?
#
# Write `points_needed(k, side, d)`, which returns that $N$. Do not round it. For example, `k=10`,
# `side=0.5` and `d=2` give 40, because the neighbourhood is a quarter of the square. The side is
# always above 0. Add no small constant before you divide: the volume can be smaller still.


# %% tags=["exercise"]
# Exercise: points_needed
def points_needed(k, side, d):
    """The N for which a cube of this side holds k points, on average."""
    return ...


# %%
ml.check(points_needed)

# %% [markdown]
# Ask for ten neighbours in a cube of side 0.1. What does one more feature cost? For scale, the
# visible universe has about $10^{80}$ atoms.

# %% tags=["demo"]
with ml.guarded():
    ml.require(points_needed)
    for d in [1, 2, 3, 10, 80]:
        print(f"d = {d:<2}  N = {points_needed(10, 0.1, d):.0e}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## How many points are near the edge?

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("shell")["given", "shell"]

# %% [markdown]
# ## Almost everything is near the edge
#
# Call a point *extreme* if any one of its features is in the lowest or the highest 1% of its range.
# The extreme points form a thin **shell** just inside the faces of the cube. What share of all
# points is that? It is easier to count the others.

# %% tags=["demo"]
worked("shell")

# %% [markdown]
# With 200 features, it is the ordinary point that is rare. This matters because a query at the edge
# has its neighbours on one side only. The model must then *extrapolate*: guess beyond its examples,
# and no longer between them.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## In the end, almost all of them

# %% [markdown]
# ### Play: the shell
#
# **Predict first.** With a thickness of 0.01, in how many dimensions does the shell hold half of
# the points? Where will those points be in the left picture?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_shell()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The shell passes one half at $d = 35$.
# - Orange points appear in the very middle of the picture. Each is extreme in some feature that
#   you cannot see. A plot of two features hides the curse.
# - A thinner shell only moves the curve to the right. In enough dimensions, any shell holds nearly
#   everything.
#
# </details>

# %% [markdown]
# ### Exercise: the shell
#
# Write `shell_fraction(d, thickness)`. It returns the share of the unit cube that lies within
# `thickness` of some face. The thickness is a number from 0 to 0.5. Follow the steps above, with it
# in the place of 0.01. For example, `d=2` and `thickness=0.25` give 0.75.


# %% tags=["exercise"]
# Exercise: shell_fraction
def shell_fraction(d, thickness):
    """The share of the unit cube that is within `thickness` of a face."""
    return ...


# %%
ml.check(shell_fraction)

# %% [markdown]
# Compare your formula with the simulation, at several thicknesses.

# %% tags=["demo"]
explore_shell(shell_fraction)

# %% [markdown]
# Here is one to do on paper.

# %% tags=["demo"]
ml.practice("shell_fraction")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A face is 1 away, and a corner is √d away

# %% [markdown]
# ## The ball that vanishes
#
# So far our neighbourhoods were cubes. With the Euclidean distance they are **balls**: all the
# points within some radius of the query. The **unit ball** has radius 1 and its centre at the
# origin. It just fits into the cube from $-1$ to $1$, which has side 2 and volume $2^d$.

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_ball_in_square()

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The ball in the cube
#
# **Predict:** the ball fills 79% of the square. How much of the cube does it fill in 10 dimensions?

# %% slideshow={"slide_type": "fragment"} tags=["deck"]
for d in [2, 3, 5, 10]:
    print(f"d = {d:<2}  {dimensionality.ball_in_cube(d):6.1%}")

# %% [markdown]
# The ball touches every face. But the corner $(1, 1, \ldots, 1)$ is $\sqrt{1 + 1 + \cdots + 1} =
# \sqrt{d}$ from the centre, and there are $2^d$ corners.
#
# For $d = 2$ the ball fills $\pi / 4$ of the cube, and for $d = 3$ it fills $\frac{4}{3} \pi / 8$.
# In general, for even $d$, its volume is $\pi^{d/2} / (d/2)!$. We do not prove that, but
# you will test it. The library's formula covers odd $d$ too.

# %% tags=["demo"]
for d in [1, 2, 3, 5, 10, 20]:
    share = dimensionality.ball_in_cube(d)
    print(f"d = {d:<2}  a corner is {np.sqrt(d):.2f} away   the ball's share is {share:.8f}")

# %% [markdown]
# ### Exercise: measure the ball with random points
#
# Draw random points in the cube. The share that lies in the ball estimates the ball's share of the
# cube's volume. Measuring by random trials is called a **Monte Carlo** method.
#
# Write `ball_volume(points)`. The points are already drawn: `points` is an array of shape `(N, d)`,
# uniform in the cube from $-1$ to $1$. A point is in the ball if its Euclidean distance from the
# origin is at most 1. None lies exactly on its surface. Return your estimate of the ball's
# *volume*.
#
# For example, of `[[0.1, 0.2], [0.9, -0.8]]` only the first is inside. That is half of a square
# of area 4, so the estimate is 2.


# %% tags=["exercise"]
# Exercise: ball_volume
def ball_volume(points):
    """An estimate of the unit ball's volume, from points in the cube from -1 to 1."""
    return ...


# %%
ml.check(ball_volume)

# %% [markdown]
# ### Play: your estimate against the formula
#
# **Predict first.** In one, two and three dimensions, the ball's volume is 2, $\pi$ and
# $\frac{4}{3} \pi$. Does it keep growing? What will your function return for 1,000 points in 15
# dimensions?

# %% tags=["demo"]
explore_ball(ball_volume)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The volume peaks at $d = 5$, and then shrinks towards 0, while the cube's keeps doubling.
# - In low dimensions your estimates confirm the formula. Beyond about $d = 10$ they fail: either
#   no point is in the ball and you get 0, or a few count for far too much. Try other samples.
# - Ten times the points gains only about two more dimensions. The simulation fails for the same
#   reason as k-NN: there is no point near the query.
#
# </details>

# %% [markdown]
# ### Optional: even the nearest point is far
#
# Cutting off the corners does not save us. Spread $N$ points uniformly in the unit ball itself, and
# put the query at its centre. A ball of radius $r$ holds the share $r^d$ of the volume, so all $N$
# points miss it with probability $(1 - r^d)^N$. Set that to ½ and solve for $r$:
#
# $$r = \left( 1 - (1/2)^{1/N} \right)^{1/d} .$$
#
# This is the *median* distance to the nearest point: half of the time, even that one is farther.

# %% tags=["demo"]
for d in [1, 2, 3, 10, 100]:
    print(f"N = 500, d = {d:<3}  r = {dimensionality.median_nearest_distance(500, d):.4f}")

# %% [markdown]
# In ten dimensions, more often than not, even the nearest of 500 points is closer to the surface
# than to the query.

# %% [markdown]
# *This is a good place for a break. When you come back, run the cells above again.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The distance to a random point
#
# A squared distance from the centre is a sum of $d$ independent terms, each $1/12$ on average.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$\text{typical distance} = \sqrt{d / 12}$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** at $d = 200$, how many times as far as the nearest point is the farthest?

# %% [markdown]
# ## All distances look alike
#
# Back in the unit cube, with the query at its centre. A point's squared distance is a sum of $d$
# independent terms, one squared gap for each feature. On average a term is $1/12$, the variance of
# a uniform number between 0 and 1. So the sum is $d / 12$ on average, and
#
# $$\text{typical distance} = \sqrt{d / 12} .$$
#
# In a long sum, large and small terms balance, just as many coin tosses give close to half heads.
# So *nearly every* point lies at about the typical distance. We say that the distances
# **concentrate**.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## All distances look alike

# %% [markdown]
# ### Play: nearest and farthest
#
# The histogram shows the distances to 1,000 points, each divided by the typical distance. On the
# right are the distances themselves, with the typical one as a line.
#
# **Predict first.** At $d = 2$, the farthest point is many times as far as the nearest. How many
# times as far will it be at $d = 200$?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_distances()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The histogram becomes a narrow peak. At $d = 200$ the farthest point is only about 1.2 times as
#   far as the nearest.
# - On the right, both move away from the query, and the gap between them soon stops growing. It is
#   the gap *compared with the distance* that vanishes.
# - When all are nearly tied, a little noise is enough to change who is nearest.
#
# </details>

# %% [markdown]
# ### Stretch exercise: distance contrast
#
# Here is a test that you can run on any table. For each example, find the Euclidean distances to
# the nearest and to the farthest of the *other* examples. Its **contrast** is
#
# $$\frac{\text{farthest} - \text{nearest}}{\text{nearest}} .$$
#
# Write `distance_contrast(X)`, which returns the mean of the examples' contrasts. `X` is an array
# of shape `(N, d)`, with at least two rows and no two alike. For example, the rows of
# `[[0], [1], [4]]` have the contrasts 3, 2 and ⅓, whose mean is 1.777…
#
# `ml.minkowski(X, X[j])` gives the distances from row `j` to every row, and `np.delete(a, j)` is a
# copy of the array `a` without its item `j`.


# %% tags=["exercise"]
# Exercise: distance_contrast
def distance_contrast(X):
    """The mean over the rows of (farthest - nearest) / nearest, among the other rows."""
    return ...


# %%
ml.check(distance_contrast)

# %% [markdown]
# Try it on the penguins. A contrast far below 1 warns you that "nearest" means little.

# %% tags=["demo"]
with ml.guarded():
    ml.require(distance_contrast)
    for table in [X, wide[:, :24], wide]:
        contrast = distance_contrast(table[::6])  # every sixth penguin
        print(f"{table.shape[1]:>3} features: contrast {contrast:.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Back to the penguins

# %% [markdown]
# ## Back to the penguins
#
# Now we can explain the failure. The squared distance between two penguins has four terms that
# depend on their species, and one more for each noise feature. k-NN adds them all up alike. With
# enough noise terms, the chance differences in their sum outweigh the four that matter.
#
# On the left, the star is a Gentoo from the test set, and the rings mark its five neighbours. You
# see two features, but the neighbours are chosen by all of them.
#
# **Predict first.** How many noise features does it take to push 5-NN below 80%? A decision tree
# asks about one feature at a time. Will it suffer as much?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_noise(X, y)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A few noise features do little harm. With 50, other species appear among the Gentoo's
#   neighbours. With 100 the accuracy is below 80%, and it falls towards that of guessing.
# - The tree does well, because it *chooses* its features by their gain. But with fewer
#   examples or weaker features, some noise column would win by luck.
# - Noise with a small spread is almost harmless, and with a large spread it ruins k-NN. So
#   scaling every column to the same spread gives a useless feature as much weight as a good one.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## So is k-NN hopeless on digits?
#
# A picture of 8 by 8 pixels is a point in 64 dimensions.
#
# **Predict:** what share of the digits does 5-NN read correctly?

# %% [markdown]
# ## Where the argument fails: why digits still work
#
# A handwritten digit on an 8 by 8 grid is a point in 64 dimensions, and we have fewer than 2,000 of
# them. By our formula, k-NN should be hopeless.

# %% slideshow={"slide_type": "fragment"} tags=["demo"]
digits = ml.load_digits()
half = len(digits.X) // 2
side = dimensionality.neighborhood_side(k=5, N=half, d=64)
print(f"Training on {half} digits in 64 dimensions. The formula's side is {side:.2f},")
print(f"and yet 5-NN gets {knn_accuracy(digits.X, digits.y):.0%} right.")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Pixels depend on each other

# %% [markdown]
# The formula assumed *independent* features that fill the cube. Pixels are not like that: ink comes
# in strokes, so one pixel tells you a lot about the next. To see how much that helps, shuffle
# each column on its own. Every pixel keeps its values, but loses its link to the others.

# %% slideshow={"slide_type": "-"} tags=["demo"]
shuffled = np.random.default_rng(0).permuted(digits.X, axis=0)
show_digit_neighbors(real=digits.X, shuffled=shuffled)

# %% [markdown]
# A real digit has neighbours that look like it. A shuffled one has none: its nearest are just
# other random patterns.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The intrinsic dimension is what counts
#
# It is the number of directions in which the data really vary.
#
# Estimates for a flat sheet, for the digits, and for shuffled digits:

# %% [markdown]
# ### The dimension that counts
#
# A sheet of paper is two-dimensional, however you hold it in a room. The **intrinsic dimension** of
# data is the number of directions in which it really varies, close to any one point.
#
# We can measure it by reading the worked example backwards. A neighbourhood's width grows as
# $k^{1/d}$. So if $r_5$ and $r_{20}$ are the distances to the 5th and the 20th neighbour, then
# $r_{20} / r_5 = 4^{1/d}$, and $d = \log 4 \,/\, \log (r_{20} / r_5)$. To test the idea, we include
# a flat sheet, tilted into 64 dimensions.

# %% slideshow={"slide_type": "fragment"} tags=["demo"]
rng = np.random.default_rng(0)
sheet = rng.random((len(shuffled), 2)) @ rng.normal(size=(2, 64))  # 64 blends of two numbers
for name, table in {"sheet": sheet, "real digits": digits.X, "shuffled": shuffled}.items():
    distances, _ = ml.KNeighborsClassifier(21).fit(table, digits.y).kneighbors(table)
    r = distances.mean(axis=0)  # r[0] is from each row to itself
    print(f"{name:<12} 64 columns, intrinsic dimension {np.log(4) / np.log(r[20] / r[5]):.0f}")

# %% [markdown]
# The estimate is rough, and it runs low when the dimension is high. But the message is clear: real
# digits vary in far fewer ways than they have pixels. **The curse depends on the intrinsic
# dimension, and not on the number of columns.**

# %% [markdown]
# ### In your own words
#
# k-NN does well on digits with 64 features, and much worse on penguins with 4 good features and 60
# of noise. Explain the difference in two or three sentences. For the penguins, would you rather
# have twice as many birds or a way to drop columns, and why?

# %% [markdown] tags=["written"]
# **Your answer (digits_and_noise).** *Double-click here, and write in place of this sentence.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A line in 1,000 dimensions
#
# The examples have 1,000 features, but they all lie on one straight line.
#
# **Predict:** does the curse harm k-NN?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# No. The distances along the line are those of one feature.

# %% [markdown]
# ## The library's code
#
# Each formula of this lesson is one short function. Here is the ball's share of the cube. It uses
# the gamma function $\Gamma$, which extends the factorial to halves: $\Gamma(n + 1) = n!$. It works
# with logarithms, because the powers would overflow.

# %% tags=["demo"]
ml.show_source(dimensionality.ball_in_cube)

# %% [markdown]
# ## Test yourself

# %% tags=["demo"]
ml.quiz("05")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - The side $(k/N)^{1/d}$ soon nears 1.
# - Nearly every point is close to a face.
# - Distances concentrate.
# - The intrinsic dimension is what counts.
# - So drop useless features, or use a model that chooses among them.

# %% [markdown]
# ## Recap
#
# - A neighbourhood of $k$ among $N$ uniform points has the side $(k/N)^{1/d}$, which soon nears 1.
#   To keep it small, $N$ must grow exponentially with $d$.
# - In many dimensions, nearly all of a cube is close to a face, and outside the ball within it.
# - Distances concentrate, so the nearest point is hardly nearer than the farthest.
# - What counts is the intrinsic dimension. Each independent noise feature raises it by one.
# - To fight the curse, drop useless features, combine related ones, or use a model that chooses
#   among them, such as a tree.

# %% [markdown]
# ### In scikit-learn
#
# `SelectKBest` scores each feature on its own against the label, and keeps the best. In a pipeline
# it sees the training rows only. It rescues our penguins from all 500 noise features.
#
# ```python
# from sklearn.feature_selection import SelectKBest
# from sklearn.neighbors import KNeighborsClassifier
# from sklearn.pipeline import make_pipeline
#
# X_train, X_test, y_train, y_test = ml.train_test_split(wide, y, test_size=0.5, random_state=0)
# model = make_pipeline(SelectKBest(k=4), KNeighborsClassifier(5)).fit(X_train, y_train)
# assert model.score(X_test, y_test) > 0.95
# ```
#
# ### Further reading
#
# - Russell and Norvig, *Artificial Intelligence: A Modern Approach*, 4th edition, section 19.7: the
#   source of the million points and of the 1% shell.
# - Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, 2nd edition, section
#   2.5: the median distance in the ball.
# - Beyer, Goldstein, Ramakrishnan and Shaft (1999), "When is 'nearest neighbor' meaningful?":
#   when distances concentrate.

# %%
ml.progress()
