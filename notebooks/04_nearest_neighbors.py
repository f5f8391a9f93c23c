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
# # Nearest neighbours
#
# What do the most similar examples say?

# %% [markdown]
# # Nearest neighbours
#
# After this lesson you will be able to:
#
# - predict a class or a number from the most similar examples, by hand and in code;
# - choose a distance, and scale the features so that it means something;
# - choose the number of neighbours from the data, and explain the choice by bias and variance.
#
# Allow about two and a half hours. A good place for a break is marked.

# %%
import numpy as np

import course_ml as ml
from course_ml.algorithms import neighbors
from course_ml.plots.neighbors import show_new_penguin, write_out_distances
from course_ml.questions.examples import worked
from course_ml.widgets.choosing_k import explore_bias_and_variance, explore_k
from course_ml.widgets.neighbors import explore_query, explore_unit_ball, explore_units

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Which species is the star?

# %% [markdown]
# ## Which penguin is this?
#
# You have measured the bills of a few hundred penguins whose species you know (Gorman, Williams and
# Fraser, 2014). A new one arrives: the star in the picture. What is its species?

# %% slideshow={"slide_type": "-"} tags=["demo"]
penguins = ml.load_penguins(["bill_length_mm", "bill_depth_mm"])
X, y = penguins.X, penguins.y
query = np.array([43.5, 17.5])
show_new_penguin(X, y, query)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## k nearest neighbours
#
# 1. To train, save all $N$ examples.
# 2. To predict, find the $k$ examples nearest to the **query**.
# 3. For a class, let them vote. For a number, take their mean.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The model grows with the data: it is **non-parametric**.

# %% [markdown]
# You probably looked at the points around the star. That is the whole method. The example that we
# want a label for is the **query**, and **$k$ nearest neighbours**, or **k-NN**, goes like this:
#
# 1. To train, save all $N$ examples.
# 2. To predict, find the $k$ examples that are nearest to the query.
# 3. For a class, let their labels vote. For a number, take their mean.
#
# In this lesson, $k$ always counts neighbours, and not classes. With $k = 5$, we write 5-NN.

# %% [markdown]
# ### The data is the model
#
# A straight line is described by two numbers, or *parameters*: its slope and its intercept. That
# is so whether you fit it to ten points or to a million. Such a model is **parametric**. A
# **non-parametric** model has no fixed size: what it stores can grow without limit as the data
# grows. A decision tree is one. k-NN is the simplest, since it stores the data.
#
# That is a strength, because with enough examples it can follow a pattern of any shape. It is also
# a weakness: it can follow the noise too, and it must keep and search every example. So k-NN is
# widely used where the training set is of a manageable size.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The six nearest to the query (43.5, 17.5)
#
# | penguin | A | B | C | D | E | F |
# |---|---|---|---|---|---|---|
# | bill length | 42.9 | 44.1 | 44.4 | 43.2 | 42.5 | 43.5 |
# | bill depth | 17.6 | 18.0 | 17.3 | 16.6 | 17.3 | 18.1 |
# | species | Adelie | Adelie | Gentoo | Chinstrap | Chinstrap | Chinstrap |

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The **Euclidean distance** from example $j$ to the query:
#
# $$\sqrt{\sum_{i=1}^{d} (x_{j,i} - x_{q,i})^2}$$

# %% [markdown]
# ## The worked example
#
# Write $x_j$ for example $j$, $x_q$ for the query, and $x_{j,i}$ for feature $i$ of example $j$.
# There are $d$ features. The distance that a ruler would measure is the **Euclidean distance**:
#
# $$\sqrt{\sum_{i=1}^{d} (x_{j,i} - x_{q,i})^2} .$$
#
# To fit on a board, we keep only the six penguins nearest to the star.

# %% tags=["demo"]
worked("six_penguins")["given", "distances", "votes"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Measure each one's distance from the query

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("six_penguins")["distances"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Sort, and vote

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("six_penguins")["votes"]

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# In a tie, the class with the nearest example wins.

# %% [markdown]
# The answer depends on $k$. And a vote can be tied: an odd $k$ prevents that only when there are
# two classes. So k-NN needs a **tie rule**. Ours is that, of the tied classes, the one with the
# nearest example wins. Of two examples at the same distance, the earlier row counts as nearer.
#
# The library searches all of the penguins, and agrees.

# %% tags=["demo"]
for k in [1, 3, 5, 6]:
    print(f"k = {k}:  {ml.KNeighborsClassifier(n_neighbors=k).fit(X, y).predict([query])[0]}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Where does k matter?

# %% [markdown]
# ### Play: ask the neighbours
#
# Drag the star. The dashed circle just reaches its $k$th neighbour.
#
# **Predict first.** Where does the answer depend on $k$, and where does it not? What will k-NN say
# about a penguin in the top left corner, which is unlike any that it has seen?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_query()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - Deep inside a group, every $k$ agrees. Only near a border does $k$ matter.
# - The circle has no fixed size. It is small where examples are many, and large where they are few.
# - With $k = 1$, each example owns the region that is nearer to it than to any other example. That
#   region is its **Voronoi cell**.
# - In the top left corner, all the neighbours agree, although none is near. A clear vote is no
#   proof that the query resembles the data. Look at the distances too.
#
# </details>

# %% [markdown]
# ### Exercise: k-NN
#
# Write `knn_predict(X, y, query, k)`. It returns the most common label among the `k` rows of `X`
# that are nearest to `query`, by the Euclidean distance. The arrays have the shapes `(N, d)` for
# `X`, `(N,)` for `y`, and `(d,)` for `query`. Labels are strings or whole numbers. Two rows can
# be equally near, and each has its own vote. Break ties as you like: in the checks, they never
# change the winner.
#
# `np.argsort(a)` gives the *positions* of the items of `a`, from the smallest item to the largest.
# `np.unique(labels, return_counts=True)` gives the distinct labels and their counts. You may
# call `ml.minkowski(X, query)`, which gives the Euclidean distance to every row.


# %% tags=["exercise"]
# Exercise: knn_predict
def knn_predict(X, y, query, k):
    """The most common label among the k rows of X that are nearest to the query."""
    return ...


# %%
ml.check(knn_predict)

# %% [markdown]
# The last line under the picture is now your function's answer. Can you find a place where it
# differs from the line above? If your code is right, that takes a tie in the votes or in
# the distances.

# %% tags=["demo"]
explore_query(knn_predict)

# %% [markdown]
# ### Exercise: a weighted vote
#
# Should the fifth neighbour count as much as the first? In a **weighted vote**, each neighbour has
# the weight 1 / distance, and a class's share is its part of the total weight.

# %% tags=["demo"]
worked("six_penguins")["weighted"]

# %% [markdown]
# Write `weighted_vote(distances, labels)`, for two arrays with one item for each neighbour, in any
# order. Return a dict from every label in `labels` to its share. For example, the distances
# `[1, 2, 4]` and the labels `["a", "b", "b"]` have the weights 1, ½ and ¼. They give
# `{"a": 4 / 7, "b": 3 / 7}`.
#
# A distance can be 0. In that case, give each neighbour at distance 0 the weight 1, and all the
# others the weight 0.


# %% tags=["exercise"]
# Exercise: weighted_vote
def weighted_vote(distances, labels):
    """A dict from each label to its share of the weight."""
    return ...


# %%
ml.check(weighted_vote)

# %% [markdown]
# Here is your weighted vote for the star. At $k = 5$ the plain vote was tied. Is this one?

# %% tags=["demo"]
with ml.guarded():
    ml.require(weighted_vote)
    for k in [3, 5, 15]:
        distances, rows = ml.KNeighborsClassifier(k).fit(X, y).kneighbors([query])
        shares = weighted_vote(distances[0], y[rows[0]])
        print(f"k = {k:<2}", *(f"  {name} {shares[name]:.0%}" for name in sorted(shares)))

# %% [markdown]
# Now try a vote on paper. The numbers are new each time that you run the cell.

# %% tags=["demo"]
ml.practice("knn_vote")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The Minkowski distance
#
# $$L_p(x_j, x_q) = \left( \sum_{i=1}^{d} |x_{j,i} - x_{q,i}|^p \right)^{1/p}$$
#
# - $p = 1$: Manhattan. $p = 2$: Euclidean. $p = \infty$: the largest gap.
# - For categories, the **Hamming distance** counts the differences.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** what shape do the points at distance 1 make, for each $p$?

# %% [markdown]
# ## What does "nearest" mean?
#
# That depends on the features, and the choice is yours. For numbers, the usual choices are all
# cases of the **Minkowski distance**, with a power $p$:
#
# $$L_p(x_j, x_q) = \left( \sum_{i=1}^{d} |x_{j,i} - x_{q,i}|^p \right)^{1/p} .$$
#
# - $p = 2$ is the Euclidean distance. It suits features of one kind, such as lengths.
# - $p = 1$ adds up the gaps. It is the **Manhattan distance**, walked along a grid of streets.
# - As $p$ grows, the largest gap takes over. At $p = \infty$, the distance *is* the largest gap.

# %% tags=["demo"]
for p in [1, 2, 3, 10, np.inf]:
    print(f"p = {p:<3}  from (0, 0) to (3, 4) is {ml.minkowski([0, 0], [3, 4], p):.3f}")

# %% [markdown]
# We need $p \ge 1$. With $p = 1/2$, going from $(0, 0)$ straight to $(1, 1)$ would cost
# $(1 + 1)^2 = 4$, and going by way of $(1, 0)$ only $1 + 1 = 2$. A true distance, or **metric**,
# never makes a detour shorter.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The distance chooses the neighbours

# %% [markdown]
# ### Play: the unit ball
#
# The outline joins all the points at distance 1 from the star. What it encloses is the **unit
# ball**. You can drag A and B.
#
# **Predict first.** What shape is the ball at $p = 1$, and at $p = \infty$? B is nearer than A now.
# Is it nearer for every $p$?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_unit_ball()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The ball is a diamond at $p = 1$ and a circle at $p = 2$, and grows to a square.
# - A differs from the query in one feature only, so its distance is the same for every $p$.
# - At $p = 1$, A is the nearer. A small $p$ prefers one large gap, and a large $p$ prefers several
#   small ones. Change $p$, and you change the neighbours.
#
# </details>

# %% [markdown]
# ### Exercise: Minkowski distance
#
# Write `minkowski(a, b, p)`, for two arrays of the same length. The power `p` is 1 or more, and can
# be `np.inf`, which needs a case of its own. `np.abs` gives the absolute value of every item.


# %% tags=["exercise"]
# Exercise: minkowski
def minkowski(a, b, p):
    """The Minkowski distance between the points a and b."""
    return ...


# %%
ml.check(minkowski)

# %% [markdown]
# Now your function draws the ball. Do you get the diamond, the circle and the square?

# %% tags=["demo"]
explore_unit_ball(minkowski)

# %% [markdown]
# ### When features are not numbers
#
# You cannot subtract "yes" from "no". For true-or-false features, and for categories in general,
# count the features in which two examples differ. That is the **Hamming distance**. Here are two
# patients from the contact lens table.

# %% tags=["demo"]
patients = ml.load_lenses().drop(columns="lenses").to_numpy()
print(patients[0], patients[11], sep="\n")
print("Hamming distance:", ml.hamming(patients[0], patients[11]))

# %% [markdown]
# ### Exercise: Hamming distance
#
# Write `hamming(a, b)`. The arguments have the same length, and are lists or arrays of booleans,
# strings or whole numbers. Return the number of positions at which they differ. Take care: on two
# *lists*, `a != b` is one single `True` or `False`. `np.array(a)` turns a list into an array.


# %% tags=["exercise"]
# Exercise: hamming
def hamming(a, b):
    """The number of positions at which a and b differ."""
    return ...


# %%
ml.check(hamming)

# %% [markdown]
# Your function finds the neighbours of patient 11. Do similar patients get the same lenses?

# %% tags=["demo"]
with ml.guarded():
    ml.require(hamming)
    for patient, lenses in zip(patients, ml.load_lenses()["lenses"]):
        distance = hamming(patient, patients[11])
        if distance <= 1:
            print(f"distance {distance:.0f}: {', '.join(patient):<50} lenses: {lenses}")

# %% [markdown]
# Often they do not. The Hamming distance counts every feature alike, but here a single feature,
# such as reduced tears, can decide the lenses.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Height in metres, income in pounds
#
# k-NN compares people by these two features, with no scaling.
#
# **Predict:** what decides who is a neighbour?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Almost only the income. Its gaps are in the thousands, and gaps in height are below 1.

# %% [markdown]
# ## The units decide
#
# Let us use bill length and body mass. A distance now adds millimetres to grams, so a 20 g fish in
# a penguin's stomach counts for more than the 10 mm between two species' bills.
#
# Take a penguin with the long bill of a Chinstrap, 50 mm, and a mass of 3,740 g. Which of these two
# is nearer?

# %% tags=["demo"]
two, species = np.array([[39.1, 3750], [50.0, 3700]]), ["Adelie", "Chinstrap"]
print(write_out_distances(two, species, np.array([50.0, 3740])))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The units decide

# %% [markdown]
# The bill hardly counts. To measure the harm, we fit on some of the penguins, the **training set**,
# and count right answers on the rest, the **test set**. The background shows what 5-NN predicts at
# each place.
#
# **Predict first.** Why are the regions horizontal stripes? What will they look like if we weigh
# the same penguins in tonnes?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_units()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - In grams, the gaps in mass are huge, and bill length hardly counts. In tonnes it is the other
#   way round, and the stripes are vertical.
# - The accuracy is best in between, where both features count.
# - No penguin changed. A tree would not have noticed, since it compares each feature only with
#   itself. For k-NN, choosing the units is part of choosing the model.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Standardise each feature
#
# $$z_{j,i} = \frac{x_{j,i} - \mu_i}{\sigma_i}$$
#
# Which examples should give the mean $\mu_i$ and the standard deviation $\sigma_i$?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **The training set alone.** If the test set shapes the model, that is **leakage**.

# %% [markdown]
# ### Exercise: scaling without leakage
#
# The usual solution is to **standardise** each feature: subtract its mean $\mu_i$, and divide by
# its standard deviation $\sigma_i$, so that $x_{j,i}$ becomes $(x_{j,i} - \mu_i) / \sigma_i$.
#
# Find $\mu_i$ and $\sigma_i$ from the *training set alone*, and use those same numbers for both
# sets. The test set stands for data that you have not seen yet. If it shapes the model in any way,
# that is **leakage**, and the test is no longer fair.
#
# Write `standardize(X_train, X_test)`. It takes two arrays, of integers or floats, with the same
# number of columns. It returns a pair of new arrays of floats: the scaled training set, then the
# scaled test set. Use `np.std` as it comes, which divides by $N$; like `np.mean`, it takes `axis=`.
# If a column's $\sigma_i$ is 0, divide that column by 1. For example, `[[0], [4]]` and `[[6]]`
# become `[[-1], [1]]` and `[[2]]`.


# %% tags=["exercise"]
# Exercise: standardize
def standardize(X_train, X_test):
    """Both sets, scaled by the training set's means and standard deviations."""
    return ...


# %%
ml.check(standardize)

# %% [markdown]
# Standardising treats each feature on its own. The **Mahalanobis distance** of lesson 10 goes
# further, and also allows for features that rise and fall together.
#
# Here is the effect of your function, on all four measurements.

# %% tags=["demo"]
measured = ml.load_penguins()
X_train, X_test, y_train, y_test = ml.train_test_split(
    measured.X, measured.y, test_size=0.3, random_state=0
)
print(f"raw:    {ml.KNeighborsClassifier(5).fit(X_train, y_train).score(X_test, y_test):.0%} right")
with ml.guarded():
    ml.require(standardize)
    scaled_train, scaled_test = standardize(X_train, X_test)
    model = ml.KNeighborsClassifier(5).fit(scaled_train, y_train)
    print(f"scaled: {model.score(scaled_test, y_test):.0%} right")

# %% [markdown]
# ## The whole algorithm
#
# ### Exercise: your own k-NN classifier
#
# Now join the parts. Write `knn_classify(X_train, y_train, X_test, k, p)`. It returns a list or an
# array with one label for each row of `X_test`.
#
# 1. Standardise both sets, with the training set's means and standard deviations. No column of the
#    training set is constant.
# 2. For each test row, find the `k` nearest training rows, by the Minkowski distance with power
#    `p`.
# 3. Let their labels vote. **Of tied labels, the one with the nearest example wins.** In the
#    checks, no two distances are equal.
#
# You may call your own functions from above, or two parts of the library.
# `ml.minkowski(X, query, p)` gives the distance to every row of `X`. `neighbors.vote(labels)` takes
# labels that are in order, nearest first, and returns the winner by our tie rule. For
# `["b", "a", "a", "b"]`, that is `"b"`.


# %% tags=["exercise"]
# Exercise: knn_classify
def knn_classify(X_train, y_train, X_test, k, p):
    """The label that k-NN predicts for each row of X_test, after standardising."""
    return ...


# %%
ml.check(knn_classify)

# %% [markdown]
# Here is your classifier on the test penguins, beside the library's on the same scaled data.

# %% tags=["demo"]
with ml.guarded():
    ml.require(knn_classify)
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    for k, p in [(1, 2), (4, 2), (15, 1), (75, 2)]:
        yours = np.array(knn_classify(X_train, y_train, X_test, k, p))
        model = ml.KNeighborsClassifier(k, p).fit((X_train - mean) / spread, y_train)
        library = model.predict((X_test - mean) / spread)
        print(
            f"k = {k:<2}  p = {p}   yours {np.mean(yours == y_test):.1%}   "
            f"library {np.mean(library == y_test):.1%}   "
            f"same label for {np.sum(yours == library)} of {len(y_test)}"
        )

# %% [markdown]
# *This is a good place for a break. When you come back, run the cells above again.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predicting a number
#
# - Take the **mean** of the neighbours' labels.
# - Or fit a line to the neighbours: **local linear regression**.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# At the edge of the data, all the neighbours lie on one side. The mean is flat there, and the line
# follows the trend.

# %% [markdown]
# ## Predicting a number
#
# For **regression**, where the label is a number, we find the neighbours as before and take the
# **mean** of their labels. Ernst Engel (1857) recorded what Belgian households earned and what they
# spent on food. What would a household with an income of 3,000 francs spend?

# %% tags=["demo"]
engel = ml.load_engel()
model = ml.KNeighborsRegressor(n_neighbors=5).fit(engel.X, engel.y)
distances, rows = model.kneighbors([[3000]])  # each has one row for each query
income, food = engel.X[rows[0], 0], engel.y[rows[0]]
print("income", income.round(), "\nfood  ", food.round())
print(f"mean = {food.sum():.0f} / 5 = {food.mean():.0f}")

# %% [markdown]
# All five neighbours are poorer than the query, so their mean is likely to be too low. **Local
# linear regression** follows the trend instead. It fits a straight line to the $k$ neighbours only,
# the one with the smallest sum of squared errors, and takes its value at the query.

# %% tags=["demo"]
slope, intercept = np.polyfit(income, food, 1)  # a polynomial of degree 1 is a line
print(f"line = {intercept:.1f} + {slope:.4f} × 3000 = {intercept + slope * 3000:.0f}")
model = ml.KNeighborsRegressor(n_neighbors=5, method="linear").fit(engel.X, engel.y)
print(f"The library agrees: {model.predict([[3000]])[0]:.0f}")

# %% [markdown]
# ### Exercise: a house price, by hand
#
# Six houses were sold in a town whose streets form a grid.
#
# | House | Blocks east | Blocks north | Price (thousands) |
# |---|---|---|---|
# | A | 7 | 3 | 310 |
# | B | 2 | 5 | 240 |
# | C | 5 | 3 | 280 |
# | D | 3 | 2 | 255 |
# | E | 1 | 0 | 190 |
# | F | 8 | 6 | 400 |
#
# Yours is 4 blocks east and 3 north. Predict its price from the mean of $k = 3$ neighbours, by the
# **Manhattan** distance and with no scaling. Answer in thousands, to **1 decimal** or more.

# %% tags=["exercise"]
# Exercise: price_by_hand
price_by_hand = ...

# %%
ml.check("price_by_hand")

# %% [markdown]
# For more practice, here is a problem with new numbers.

# %% tags=["demo"]
ml.practice("knn_regression")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Choosing k
#
# **Predict:** what is the training error at $k = 1$?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# It is 0. Each example is its own nearest neighbour.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** is the test error lowest there too?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Overfitting and underfitting

# %% [markdown]
# ## Choosing k
#
# Here are 100 made-up examples in two classes, scattered around two arcs. The
# **training error** is the share of those same examples that k-NN gets wrong. The **test error** is
# that share among 500 new ones. The slider **Training set** draws another 100 from the same source.
#
# **Predict first.** What is the training error at $k = 1$? Which changes more from one training set
# to the next: the regions at $k = 1$, or at $k = 25$?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_k()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - At $k = 1$ the training error is 0, since each example is its own nearest neighbour. Noisy
#   points get their own regions, which move with each training set. This is *overfitting*.
# - At $k = 25$ the border between the classes, the **decision boundary**, is smooth, and
#   moves much less.
# - At $k = 75$ it is too smooth to follow the two arcs, and both errors are high. This is
#   *underfitting*. A larger $k$ is smoother, but it is not always better on new data.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## An error has three parts
#
# The label is $y = f + \varepsilon$: the truth, plus noise of variance $\sigma^2$.
#
# One training set gives the prediction $\hat y$.
#
# The average of $\hat y$ over all training sets is $m$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$y - \hat y = (f - m) + (m - \hat y) + \varepsilon$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Square, and average. The product of two different parts averages to 0.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Bias, variance and noise
#
# $$E[(y - \hat y)^2] = (f - m)^2 + E[(\hat y - m)^2] + \sigma^2$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$\text{test error} = \text{bias}^2 + \text{variance} + \text{noise}$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** which part is large at $k = 1$? Which at $k = N$?

# %% [markdown]
# ### Bias, variance and noise
#
# Take regression, and one query. Its label is $y = f + \varepsilon$, where $f$ is the true value
# and $\varepsilon$ ("epsilon") is random noise, with mean 0 and variance $\sigma^2$.
#
# Imagine fitting the model to many training sets from one source. Each gives a prediction $\hat y$.
# Write $E$ for the average over all training sets and all noise, and $m = E[\hat y]$ for the
# average prediction. The error of one prediction has three parts:
#
# $$y - \hat y = (f - m) + (m - \hat y) + \varepsilon .$$
#
# Square both sides, and take the average. The first part is a constant. The other two have mean 0
# and are independent. So the product of any two different parts averages to 0, and only the three
# squares remain:
#
# $$E[(y - \hat y)^2] = (f - m)^2 + E[(\hat y - m)^2] + \sigma^2 .$$
#
# In words, for the squared error:
#
# $$\text{test error} = \text{bias}^2 + \text{variance} + \text{noise} .$$
#
# - The **bias** is how far the *average* prediction is from the truth.
# - The **variance** is how much the predictions scatter around their own average. This is a
#   variance of *predictions*, where the last lesson's was one of labels.
# - The **noise** is in the test label itself. No model can remove it.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## k trades variance for bias

# %% [markdown]
# ### Play: bias against variance
#
# The truth is a wave. Each of 12 training sets has 60 examples of it, with noise of $\sigma = 0.3$.
# Under the picture, compare the sum of the three parts with the error measured on new examples.
#
# **Predict first.** Is the bias or the variance large at $k = 1$? What will the fits look like at
# $k = 60$?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_bias_and_variance()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - **Small $k$ means high variance and low bias.** Each fit copies its own noise, but their average
#   is close to the truth.
# - **Large $k$ means low variance and high bias.** The noise averages out, and so does the wave. At
#   $k = 60$ every example is a neighbour, and the prediction is flat.
# - The test error is lowest in between, and never falls below the noise, $0.3^2 = 0.09$.
# - At $k = 12$, the mean becomes flat at both ends, where all the neighbours lie on one side.
#   Predict with **a line**, which is local linear regression, and the fits follow the slope there.
#   But a line through two or three noisy points can point anywhere.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Choose k by leave-one-out error
#
# 1. Hide one training example.
# 2. Predict it from the other $N - 1$.
# 3. Repeat for every example, and count the mistakes.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Take the $k$ with the fewest. The test set stays unused.

# %% [markdown]
# ### Stretch exercise: leave-one-out error
#
# The training error cannot choose $k$. Nor may the test set: that would be leakage again. So hide
# one training example, predict its label from the other $N - 1$, and repeat for every example. The
# share of wrong predictions is the **leave-one-out error**. It is one kind of
# **cross-validation**.
#
# Write `leave_one_out_error(X, y, k)`, with arrays and distances as in `knn_predict`. `k` is below
# $N$, and no tie matters. Two rows can be identical: hide only the one that you are predicting.
# For example, with `X = [[0], [1], [5]]`, `y = ["a", "a", "b"]` and `k = 1`, only the last
# prediction is wrong, and the error is ⅓.
#
# `np.delete(X, j, axis=0)` is a copy of `X` without row `j`. You may call your `knn_predict`, or
# the library's `ml.KNeighborsClassifier`. Its `predict` takes a list of queries and returns an
# array, so one query's label is `predict([query])[0]`.


# %% tags=["exercise"]
# Exercise: leave_one_out_error
def leave_one_out_error(X, y, k):
    """The share of the examples that k-NN gets wrong from all the other examples."""
    return ...


# %%
ml.check(leave_one_out_error)

# %% [markdown]
# Here is training set 1 from the explorer under "Choosing k". Your function never sees the test
# set. Does it point to a $k$ whose test error was low?

# %% tags=["demo"]
moons, sides = ml.make_moons(100, noise=0.4, random_state=1)
with ml.guarded():
    ml.require(leave_one_out_error)
    for k in [1, 5, 15, 45, 75]:
        print(f"k = {k:<2}  leave-one-out error {leave_one_out_error(moons, sides, k):.0%}")

# %% [markdown]
# ### In your own words
#
# A friend says: "I tried every $k$, and $k = 1$ made no mistakes on my data, so it is the best." In
# two or three sentences, explain what is wrong, using the words *bias* and *variance*. What should
# your friend do instead?

# %% [markdown] tags=["written"]
# **Your answer (no_mistakes).** *Double-click here, and write in place of this sentence.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Where k-NN fails
#
# - **Speed:** each query measures $N$ distances.
# - **Useless features** count as much as good ones.
# - **A small class** loses the vote when $k$ is large.

# %% [markdown]
# ## Where k-NN fails
#
# **It is slow to answer.** Training costs nothing, but a plain search measures $N$ distances for
# each query. Lesson 06 speeds that up with k-d trees and hashing.
#
# **It trusts every feature.** A useless one counts as much as a good one, and with many features no
# example is near any other. That is lesson 05.
#
# **A small class loses the vote.** Keep only five Chinstraps for training, and see how many of
# the others are recognised. Once $k$ is large, five votes can hardly win.

# %% tags=["demo"]
chinstraps = np.flatnonzero(y == "Chinstrap")
kept = np.delete(np.arange(len(y)), chinstraps[5:])
for k in [1, 5, 15]:
    model = ml.KNeighborsClassifier(k).fit(X[kept], y[kept])
    print(f"k = {k:<2}  {model.score(X[chinstraps[5:]], y[chinstraps[5:]]):.0%} recognised")

# %% [markdown]
# ## The library's code
#
# The library finds the neighbours of all the queries, and then holds all their votes at once. Can
# you find the tie rule?

# %% tags=["demo"]
ml.show_source(neighbors.winners)

# %% [markdown]
# ## Test yourself

# %% tags=["demo"]
ml.quiz("04")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - k-NN keeps the examples, and asks the $k$ nearest.
# - Choose a distance, and scale the features.
# - Small $k$ has high variance. Large $k$ has high bias.
# - Choose $k$ on examples that the model has not seen.

# %% [markdown]
# ## Recap
#
# - k-NN is non-parametric: it keeps the examples, and answers from the $k$ nearest, by a vote, a
#   mean or a local line. A vote needs a tie rule.
# - Use a Minkowski distance with $p \ge 1$ for numbers, and the Hamming distance for categories.
# - Scale the features first, with numbers from the training set alone.
# - Test error = bias² + variance + noise. Small $k$ has high variance, and large $k$ has high bias.
#   Choose $k$ on examples that are hidden from the fit.

# %% [markdown]
# ### In scikit-learn
#
# The names are the same, and a pipeline fits the scaler on the training set for you. Pass
# `weights="distance"` for the weighted vote. Tied votes can come out differently: scikit-learn
# gives them to the label that sorts first.
#
# ```python
# from sklearn.neighbors import KNeighborsClassifier
# from sklearn.pipeline import make_pipeline
# from sklearn.preprocessing import StandardScaler
#
# theirs = make_pipeline(StandardScaler(), KNeighborsClassifier(5)).fit(X_train, y_train)
# scaled_train, scaled_test = standardize(X_train, X_test)
# ours = ml.KNeighborsClassifier(5).fit(scaled_train, y_train)
# assert np.allclose(theirs.predict_proba(X_test), ours.predict_proba(scaled_test))
# ```
#
# ### Further reading
#
# - Russell and Norvig, *Artificial Intelligence: A Modern Approach*, 4th edition, section 19.7.
# - Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, 2nd edition: section
#   13.3 on k-NN, and section 7.3 on bias and variance.
# - Cover and Hart (1967), "Nearest neighbor pattern classification": with unlimited data, 1-NN
#   makes at most twice the errors of the best possible classifier.

# %%
ml.progress()
