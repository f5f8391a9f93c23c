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
# # Ensembles
#
# Why is a crowd of trees wiser than one?

# %% [markdown]
# # Ensembles: bagging and random forests
#
# After this lesson you will be able to:
#
# - say when a vote of several models beats one model, and by how much;
# - turn one training set into a forest of different trees;
# - estimate a forest's error with no test set, and find out which features it relies on.
#
# Allow about two and a half hours. A good place for a break is marked.

# %%
import numpy as np

import course_ml as ml
from course_ml.algorithms.forest import bagging
from course_ml.plots.ensembles import show_pixel_importances, show_tree_and_forest
from course_ml.questions.examples import worked
from course_ml.widgets.ensembles import explore_forest, explore_voters

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Can 100 poor readers make a good one?
#
# The task is to read handwritten digits, from $d = 64$ pixels.

# %% [markdown]
# ## Can a hundred poor readers make one good one?
#
# Here are handwritten digits (Alpaydin and Kaynak, 1998). Each is a picture of 8 by 8 pixels, so
# it has $d = 64$ features. We keep a quarter of them back as a test set, and grow a tree.

# %% slideshow={"slide_type": "-"} tags=["demo"]
digits = ml.load_digits()
X_train, X_test, y_train, y_test = ml.train_test_split(digits.X, digits.y, random_state=0)
tree = ml.DecisionTreeClassifier().fit(X_train, y_train)
print(f"One tree reads {tree.score(X_test, y_test):.1%} of the test digits correctly.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** how well will the vote of 100 *weaker* trees do?

# %% [markdown]
# That is too many mistakes. Now we grow 100 trees, and make each one weaker: it sees only
# some of the examples, and at each split only some of the pixels. Then the trees vote.

# %% slideshow={"slide_type": "fragment"} tags=["demo"]
forest = ml.RandomForestClassifier(n_estimators=100, random_state=0).fit(X_train, y_train)
accuracies = np.mean(forest.predict_each(X_test) == y_test, axis=1)
print(f"A typical tree: {accuracies.mean():.1%}   The best tree: {accuracies.max():.1%}")
print(f"Their vote:     {forest.score(X_test, y_test):.1%}")

# %% [markdown]
# The vote is far better than the best of its voters. A model that combines the predictions of
# several others is an **ensemble**. Its members can be of any kind: classifiers vote, and
# regressors are averaged. Where does the extra accuracy come from?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Why a vote helps

# %% [markdown]
# ## Why a vote helps
#
# Take $T = 3$ voters and a question with two answers. They vote **independently**: one voter's
# mistake tells you nothing about the others. So the probability of a pattern such as right, right,
# wrong is the product of three probabilities.

# %% slideshow={"slide_type": "-"} tags=["demo"]
worked("three_voters")

# %% [markdown]
# That is better than one voter. When one voter is wrong, the other two still win the vote. The
# majority fails only when two or more voters are wrong at once.

# %% [markdown]
# ### Exercise: an expert and two amateurs, by hand
#
# Three independent voters are right with the probabilities **0.9**, **0.7** and **0.6**. What is
# the probability that their majority is right? Give it as a number from 0 to 1, to **3 decimals**.
# Then ask yourself whether the expert would do better alone.

# %% tags=["exercise"]
# Exercise: vote_by_hand
vote_by_hand = ...

# %%
ml.check("vote_by_hand")

# %% [markdown]
# For more practice, here is a problem with new numbers each time that you run the cell.

# %% tags=["demo"]
ml.practice("majority_vote")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Many voters
#
# 51 independent voters are each right 60% of the time.
#
# **Predict:** how often is their majority right?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# What if each is right 40% of the time?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# What if they often copy each other?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## When does a vote help?

# %% [markdown]
# ### Play: when does a vote help?
#
# Real voters are seldom independent. In this simulation, on a share $\rho$ ("rho") of the questions
# everyone copies voter 1, and on the rest they answer alone. That makes $\rho$ the **correlation**
# between any two voters' mistakes: 0 if they are independent, and 1 if they are always wrong
# together. Each voter's own accuracy stays $p$.
#
# **Predict first.** Can enough voters with $p = 0.6$ reach 90%? What if $p = 0.4$? And what if
# $p = 0.6$, but $\rho = 0.5$?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_voters()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - With $\rho = 0$ and any $p$ above ½, the accuracy climbs towards 1. At $p = 0.6$, some 40 voters
#   reach 90%. This is Condorcet's jury theorem, from 1785.
# - Below ½, it falls towards 0. A vote makes bad voters worse.
# - Correlation shows as solid columns: everyone is wrong at once. No vote corrects those mistakes,
#   so for $p$ above ½ the accuracy stays below $1 - \rho\,(1 - p)$, however many voters you add.
#
# An ensemble needs members that are **better than chance**, and that **make different mistakes**.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## What an ensemble needs
#
# - Members that are **better than chance**
# - Members that **make different mistakes**

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# But the same data always grows the same tree.
#
# How do we get different ones?

# %% [markdown]
# ### Exercise: the accuracy of a majority
#
# Of $T$ independent voters, exactly $r$ are right with the binomial probability
#
# $$\binom{T}{r} \, p^r \, (1 - p)^{T - r} ,$$
#
# where $\binom{T}{r}$ counts the patterns with $r$ right answers. After `import math`, it is
# `math.comb(T, r)`.
#
# Write `majority_accuracy(T, p)`: the exact probability that more than half of the voters are
# right. `T` is an odd whole number, so there are no ties. For example, `majority_accuracy(3, 0.7)`
# is the sum that we worked out above.


# %% tags=["exercise"]
# Exercise: majority_accuracy
def majority_accuracy(T, p):
    """The probability that more than half of T independent voters are right."""
    return ...


# %%
ml.check(majority_accuracy)

# %% [markdown]
# Now your function draws a line over the simulation. It should run through the dots. Raise $\rho$,
# and see how far correlated voters fall below the formula.

# %% tags=["demo"]
explore_voters(majority_accuracy)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The bootstrap
#
# Draw $N$ rows from our $N$, **with replacement**.
#
# **Predict:** what share of the rows is never drawn?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$\left( 1 - \frac{1}{N} \right)^N \approx \frac{1}{e} \approx 0.37$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Those rows are **out of bag**.

# %% [markdown]
# ## The bootstrap: many training sets from one
#
# We need trees that differ, but the same data always grows the same tree. Fresh data for every
# tree would be ideal, and we have only our $N$ examples.
#
# So we imitate fresh data. A **bootstrap sample** is $N$ rows drawn at random from the $N$ that we
# have, **with replacement**: each row goes back before the next draw. Some rows appear twice or
# more, and some not at all.
#
# One draw misses a given row with probability $1 - 1/N$, so all $N$ draws miss it with probability
# $(1 - 1/N)^N$.

# %% tags=["demo"]
for N in [6, 100, 10_000]:
    print(f"N = {N:<6} a row is left out with probability {(1 - 1 / N) ** N:.3f}")
print(f"The limit is 1/e = {1 / np.e:.3f}")

# %% [markdown]
# So a bootstrap sample holds about 63% of the rows. They are **in the bag**, and the other 37% are
# **out of bag**.

# %% [markdown]
# ### Exercise: a bootstrap sample
#
# Write `bootstrap_sample(X, y, rng)`. `X` is an array of shape `(N, d)`, and `y` is an array of its
# $N$ labels. Return a pair: the sample's rows, of shape `(N, d)`, and their labels.
#
# `rng` is a NumPy random generator. Take all your random numbers from it, and not from `np.random`
# or a generator of your own. Then each call gives a new sample, and whoever chose the seed can
# repeat them all. For example, `rng.integers(10, size=3)` draws three whole numbers from 0 to 9,
# with replacement. An array of row numbers picks rows: `X[[2, 0, 2]]` holds rows 2, 0 and 2. The
# check calls your function many times, and any fair way of drawing from `rng` passes.


# %% tags=["exercise"]
# Exercise: bootstrap_sample
def bootstrap_sample(X, y, rng):
    """N rows of X drawn with replacement, and their labels."""
    return ...


# %%
ml.check(bootstrap_sample)

# %% [markdown]
# Here are three of your samples of the digits. Each grows a different tree.

# %% tags=["demo"]
with ml.guarded():
    ml.require(bootstrap_sample)
    rng = np.random.default_rng(0)
    for _ in range(3):
        X_bag, y_bag = bootstrap_sample(X_train, y_train, rng)
        share = len(np.unique(X_bag, axis=0)) / len(X_train)
        accuracy = ml.DecisionTreeClassifier().fit(X_bag, y_bag).score(X_test, y_test)
        print(f"{share:.0%} of the rows are in the bag. Its tree gets {accuracy:.1%} right.")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Bagging
#
# 1. Draw $T$ bootstrap samples.
# 2. Grow a full tree on each.
# 3. Let the trees vote, or average them.

# %% [markdown]
# ## Bagging, worked in full
#
# **Bagging** is short for *bootstrap aggregating*: draw $T$ bootstrap samples, fit one model to
# each, and let the models vote, or average them.
#
# Here are $N = 6$ examples with one feature. The class is 0 for small $x$ and 1 for large $x$,
# except that the last label is a mistake. **Step 1:** draw $T = 5$ samples of row numbers. We write
# them out, so that you can follow on paper. Then `np.bincount` counts how often each sample holds
# each row.

# %% tags=["demo"]
X = np.array([[10], [20], [30], [40], [50], [60]])
y = np.array([0, 0, 1, 1, 1, 0])
samples = [
    [0, 0, 1, 2, 3, 3],
    [0, 2, 2, 3, 4, 5],
    [1, 1, 3, 3, 4, 4],
    [0, 1, 1, 2, 4, 5],
    [0, 0, 0, 2, 4, 4],
]

# %% tags=["demo"]
in_bag = np.array([np.bincount(sample, minlength=6) for sample in samples])
print(in_bag)

# %% [markdown]
# There is a line for each sample and a column for each example, and a 0 means "out of bag".
#
# **Step 2:** grow a full tree on each sample. **Step 3:** ask every tree about every example, and
# take the majority in each column.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Five trees vote, and row 5 has a wrong label

# %% tags=["demo"]
trees = [ml.DecisionTreeClassifier().fit(X[sample], y[sample]) for sample in samples]
votes = np.array([member.predict(X) for member in trees])
for t, line in enumerate(votes):
    print(f"tree {t}       ", line)
print("votes for 1  ", votes.sum(axis=0))
print("the majority ", (votes.sum(axis=0) >= 3).astype(int))

# %% slideshow={"slide_type": "-"} tags=["deck"]
import pandas as pd

bags = [f"tree on rows {sample}" for sample in samples]
columns = [f"row {j}" for j in range(6)]
pd.DataFrame([y, *votes, votes.sum(axis=0) // 3], ["label", *bags, "the majority"], columns)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Three trees never saw row 5, and they win the vote.

# %% [markdown]
# Look at the last column. The two trees that saw the wrong label have learnt it, as a full tree
# always does. The three that never saw it win the vote. We were a little lucky, since a row is
# usually in *most* of the bags. But the idea holds: each tree overfits in its own way, and the vote
# keeps what they share. Here it is with two features. Each tree draws its own thin strips to reach
# noisy points, and the vote drops most of them.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The vote keeps what the trees share

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_tree_and_forest()

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## For regression, we average

# %% [markdown]
# ### Play: a hundred trees and their average
#
# For regression, we average. Each faint staircase below is a regression tree, grown on its own
# bootstrap sample. Drag any point, and all of the trees are grown again as you move.
#
# **Predict first.** If you drag one point far above the rest, will the average follow it all of
# the way, part of the way, or not at all? What does the average do to the right of the last point?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_forest()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A tree that has the point in its bag jumps all the way, and the others ignore it. So the average
#   goes about 63% of the way. The count under the picture gives the share for your point.
# - The average's error is never above a typical tree's. Most of the benefit has come by 20 trees.
#   More trees steady the average; they do not make it overfit.
# - Larger leaves weaken an outlier, but with 8 rows in a leaf every tree is too coarse for the
#   wave, and so is their average.
# - Beyond the last point every tree is flat. A forest cannot extrapolate any more than a tree can.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The variance of an average
#
# Tree $t$ differs from its mean by $e_t$. Each tree has the variance $\sigma^2$, and any two have
# the correlation $\rho$:
#
# $$E[e_t^2] = \sigma^2 , \qquad E[e_s e_t] = \rho \, \sigma^2$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The average of $T$ trees has the variance
#
# $$V = E \left[ \left( \frac{e_1 + \cdots + e_T}{T} \right)^2 \right]
# = \frac{1}{T^2} \sum_{s} \sum_{t} E[e_s e_t]$$

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Count the terms
#
# $T$ terms have $s = t$, and $T (T - 1)$ do not.
#
# $$V = \frac{T \sigma^2 + T (T - 1) \, \rho \, \sigma^2}{T^2}$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$V = \rho \, \sigma^2 + \frac{1 - \rho}{T} \, \sigma^2$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# More trees remove only the second term. The bias does not change.

# %% [markdown]
# ## The variance of an average
#
# In lesson 04, test error = bias² + variance + noise. What does averaging do to each part?
#
# Fix one query, and let $f_t$ be the prediction of tree $t$. It is random, because the training set
# and the bootstrap sample are. All the trees are made in the same way. So each $f_t$ has the same
# mean and the same variance $\sigma^2$, and any two have the same correlation $\rho$. Their average
# has that same mean too, so **averaging does not change the bias**. Now for its variance.
# (Here $\sigma^2$ belongs to one tree's prediction. In lesson 04, it stood for the noise.)
#
# **Step 1.** Let $e_t$ be $f_t$ minus its mean, and write $E$ for an expected value. By the
# definitions of variance and correlation, for two different trees $s$ and $t$:
#
# $$E[e_t^2] = \sigma^2 , \qquad E[e_s e_t] = \rho \, \sigma^2 .$$
#
# **Step 2.** The average differs from its mean by $(e_1 + \cdots + e_T) / T$. Its variance $V$ is
# the expected square of that. Multiply out the square:
#
# $$V = \frac{1}{T^2} \sum_{s=1}^{T} \sum_{t=1}^{T} E[e_s e_t] .$$
#
# **Step 3.** Count the $T^2$ terms. In $T$ of them $s = t$, and in the other $T (T - 1)$ the trees
# differ:
#
# $$V = \frac{T \sigma^2 + T (T - 1) \, \rho \, \sigma^2}{T^2} .$$
#
# **Step 4.** Simplify:
#
# $$V = \rho \, \sigma^2 + \frac{1 - \rho}{T} \, \sigma^2 .$$
#
# Check the two extremes. Independent trees have $\rho = 0$, and $V = \sigma^2 / T$. Identical trees
# have $\rho = 1$, and $V = \sigma^2$: the average is no better than one tree.
#
# More trees remove the second term. Only a smaller $\rho$ or $\sigma^2$ shrinks the first. Since
# averaging lowers only the variance, we bag deep trees, which have little bias and much variance.

# %% tags=["demo"]
ml.practice("ensemble_variance")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Random forests
#
# To lower $\rho$, each split may choose only among $m$ of the $d$ features, drawn at random.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** on the digits, $m$ falls from $d = 64$ to 1.
#
# Does one tree get better or worse? Does the vote?

# %% [markdown]
# ## Random forests
#
# Bagged trees are still correlated, because they tend to choose the same few good features.
#
# A **random forest** is bagging with one more rule: **each split may choose only among $m$ of the
# $d$ features, drawn at random for that split**. The setting is called `max_features`. The usual
# choice for classification is $m = \sqrt{d}$, and $m = d$ is plain bagging.
#
# Each line of the table below is the mean of five forests of 20 trees. The correlation is between
# two trees' mistakes on the test digits.
#
# **Predict first.** As $m$ falls from 64 to 1, does a single tree get better or worse? Does the
# vote?


# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Worse trees, but a better vote


# %% slideshow={"slide_type": "-"} tags=["demo"]
def measure(m, seed):
    model = ml.RandomForestClassifier(20, max_features=m, random_state=seed).fit(X_train, y_train)
    right = model.predict_each(X_test) == y_test
    rho = np.corrcoef(right)[np.triu_indices(20, 1)].mean()  # over all pairs of trees
    return right.mean(), rho, model.score(X_test, y_test)


print(" m   one tree   correlation   the vote")
for m in [64, 24, 8, 1]:
    one, rho, vote = np.mean([measure(m, seed) for seed in range(5)], axis=0)
    print(f"{m:2}   {one:8.1%}   {rho:11.2f}   {vote:8.1%}")

# %% [markdown]
# From 64 to 8, the trees get worse and the vote gets better, because their mistakes are less
# correlated. At $m = 1$ the trees are so weak that the vote gets worse again. The best $m$ lies in
# between. To choose it for your own data, use the out-of-bag error below, and not the test set.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The best $m$ is in between, near $\sqrt{d} = 8$.

# %% [markdown]
# ## The whole algorithm
#
# ### Exercise: your own forest
#
# Write `random_forest(X, y, X_new, samples, new_tree)`. It grows one tree on each bootstrap sample,
# and returns a list or an array with the trees' most common label for each row of `X_new`.
#
# - `samples` is an array of shape `(T, N)`, as in the worked example. Line `t` holds the row
#   numbers of the bootstrap sample for tree `t`.
# - `new_tree` is a function. Each call `new_tree()` returns a new tree, which has `fit(X, y)` and
#   `predict(X_new)`. It decides how many features a split may choose from.
# - Labels are strings or whole numbers, and there can be more than two. Break tied votes as you
#   like: the checks have none.
#
# For example, with the worked example's `X`, `y` and `samples`, the new rows `[[12], [60]]` get the
# labels `[0, 1]`.


# %% tags=["exercise"]
# Exercise: random_forest
def random_forest(X, y, X_new, samples, new_tree):
    """For each row of X_new, the vote of trees that are grown on the samples."""
    return ...


# %%
ml.check(random_forest)

# %% [markdown]
# Here is your forest on the digits, beside the library's. They draw different random numbers, so
# expect close scores, and not equal ones.


# %% tags=["demo"]
def compare_forests(m):
    rng = np.random.default_rng(0)
    bags = rng.integers(len(X_train), size=(100, len(X_train)))

    def new_tree():
        return ml.DecisionTreeClassifier(max_features=m, random_state=rng)

    yours = np.mean(np.array(random_forest(X_train, y_train, X_test, bags, new_tree)) == y_test)
    library = ml.RandomForestClassifier(100, max_features=m, random_state=0).fit(X_train, y_train)
    print(f"m = {m:2}   yours {yours:.1%}   the library's {library.score(X_test, y_test):.1%}")


with ml.guarded():
    ml.require(random_forest)
    compare_forests(m=64)  # plain bagging
    compare_forests(m=8)  # a random forest

# %% [markdown]
# *This is a good place for a break. When you come back, run the cells above again.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Out-of-bag error
#
# On each example, let only the trees that never saw it vote.

# %% [markdown]
# ## Out-of-bag error: testing with no test set
#
# Every example is out of bag for about 37% of the trees. To those trees it is new, so they can be
# tested on it. Let only those trees vote on it, and do the same for every example.
# The share of examples that such votes get wrong is the **out-of-bag error**.
#
# Here are the votes of the worked example again, with a dot wherever the tree had seen the example.

# %% tags=["demo"]
for t in range(5):
    print(f"tree {t}  ", *np.where(in_bag[t] == 0, votes[t].astype(str), "·"))
print("label   ", *y)

# %% slideshow={"slide_type": "fragment"} tags=["deck"]
unseen = np.where(in_bag == 0, votes.astype(str), "")
pd.DataFrame([y, *unseen], ["label", *bags], columns)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The votes on rows 2 and 5 differ from the label: an error of 2/6.

# %% [markdown]
# Go through the columns. Example 2 gets one vote, which is wrong. The vote on example 5 differs
# from its bad label. The votes on examples 0, 1, 3 and 4 are right, so the out-of-bag error is 2/6.
#
# Does it work on the digits? The library's `oob_score_` is the accuracy: 1 minus the error.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Out-of-bag error on the digits
#
# With enough trees, it is near the test error.

# %% slideshow={"slide_type": "-"} tags=["demo"]
print("trees   training error   out-of-bag error   test error")
for T in [3, 10, 30, 100]:
    model = ml.RandomForestClassifier(T, random_state=0).fit(X_train, y_train)
    train, test = 1 - model.score(X_train, y_train), 1 - model.score(X_test, y_test)
    print(f"{T:5}   {train:14.1%}   {1 - model.oob_score_:16.1%}   {test:10.1%}")

# %% [markdown]
# The training error soon says nothing at all. The out-of-bag error is too high with few trees,
# because only a third or so of them vote on each example. With 100, it is near the test error.

# %% [markdown]
# ### Exercise: out-of-bag error
#
# Write `out_of_bag_error(votes, in_bag, y)`. The first two are arrays of shape `(T, N)`, as in the
# worked example: tree `t` predicts the class `votes[t, j]` for example `j`, and drew that example
# `in_bag[t, j]` times. The array `y` holds the $N$ true classes.
#
# - Classes are whole numbers from 0, and there can be more than two. In an array `v` of them, the
#   commonest is `np.bincount(v).argmax()`. The cases have no tied votes.
# - An example that is in *every* bag gets no vote. Leave it out: return the share of errors
#   among the examples that do get a vote. There is always at least one.


# %% tags=["exercise"]
# Exercise: out_of_bag_error
def out_of_bag_error(votes, in_bag, y):
    """The share of examples that the vote of the trees that never saw them gets wrong."""
    return ...


# %%
ml.check(out_of_bag_error)

# %% [markdown]
# Here is your function on the forest of 100 trees from the start of the lesson.

# %% tags=["demo"]
with ml.guarded():
    ml.require(out_of_bag_error)
    error = out_of_bag_error(forest.predict_each(X_train), forest.in_bag_.astype(int), y_train)
    print(f"yours {error:.1%}   the library's {1 - forest.oob_score_:.1%}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A feature's importance is its share of the gain

# %% [markdown]
# ## Which features matter?
#
# You can read one tree, but not a hundred. One summary is the **impurity importance** of a feature:
# add up the information gain of every split on it, each weighted by the number of examples that it
# splits. Then scale the totals so that they add up to 1.

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_pixel_importances(X_train, forest.feature_importances_)

# %% [markdown]
# The forest relies on the middle columns, where digits differ, and ignores the blank edges. That is
# sensible, but the importance is measured on the training data, and a full tree gains from splits
# that only fit noise. Let us predict a penguin's sex from four measurements and a column of random
# numbers.

# %% tags=["demo"]
penguins = ml.load_penguins(target="sex")
noise = np.random.default_rng(0).normal(size=len(penguins.y))
names, table = [*penguins.feature_names, "noise"], np.column_stack([penguins.X, noise])
birds, new_birds, sex, new_sex = ml.train_test_split(table, penguins.y, 0.4, random_state=0)
sex_forest = ml.RandomForestClassifier(random_state=0).fit(birds, sex)
for name, share in zip(names, sex_forest.feature_importances_):
    print(f"{name:18} {share:.2f}")

# %% [markdown]
# The noise gets a share of the importance, although it cannot know anything about a penguin.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A fairer measure of importance
#
# Adding up each feature's gains gives a share even to pure noise.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Permutation importance:** shuffle one column of new data.
#
# How much accuracy is lost?

# %% [markdown]
# ### Stretch exercise: permutation importance
#
# A better test is to make a feature useless, and see what that costs on data that the model has not
# seen. Shuffling one column keeps its values but breaks their link with the labels. The feature's
# **permutation importance** is the accuracy before the shuffle, minus the accuracy after it.
#
# Write `permutation_importance(predict, X, y, order)`. It returns $d$ numbers, one for each column.
#
# - `predict` is a function: `predict(X)` returns an array with a label for each row of an array of
#   shape `(N, d)`. The accuracy is the share of those labels that equal `y`.
# - We give you the shuffle: `order` holds the row numbers 0 to $N - 1$ in a new order. The shuffled
#   version of column `i` is `X[order, i]`.
# - Shuffle one column at a time, and leave `X` itself as it was. `X.copy()` makes a copy.
# - A shuffle can help by luck. Keep such negative importances as they are.
#
# For example, if the accuracy is 1, and shuffling column 0 lowers it to 0.5, and `predict` ignores
# column 1, then the result is `[0.5, 0]`.


# %% tags=["exercise"]
# Exercise: permutation_importance
def permutation_importance(predict, X, y, order):
    """For each column, the accuracy that is lost when it alone is shuffled."""
    return ...


# %%
ml.check(permutation_importance)

# %% [markdown]
# This tries your function on penguins that the forest has never seen. What is the
# noise worth now? One shuffle is a rough measure, so try other seeds too.

# %% tags=["demo"]
order = np.random.default_rng(0).permutation(len(new_sex))
with ml.guarded():
    ml.require(permutation_importance)
    losses = permutation_importance(sex_forest.predict, new_birds, new_sex, order)
    for name, loss in zip(names, losses):
        print(f"{name:18} {loss:6.3f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## From 100 trees to 10,000
#
# **Predict:** does the test error fall to 0, stop falling, or rise?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# It stops falling. More trees do not overfit.
#
# But the bias, the noise and $\rho \sigma^2$ all remain.

# %% [markdown]
# ## Where forests fail
#
# - **Shared mistakes.** A vote removes variance only. If the trees are all too shallow, or the
#   training set is unlike the world, then every tree is wrong in the same way.
# - **Beyond the data.** A forest's prediction stays within the range of its training targets.
# - **Near copies.** If one patient fills several rows, an out-of-bag row has a copy in the bag,
#   and the out-of-bag error is too low.
# - **Importance is about the model, not the world.** Two features that say the same thing share the
#   importance, and either may look useless because the other replaces it. Neither need be a cause.
#
# To lower bias, there is another kind of ensemble. **Boosting** grows small trees one after
# another, and each concentrates on what the earlier ones got wrong.

# %% [markdown]
# ### In your own words
#
# A friend's forest has 100 trees. To improve it, they give every tree the whole training set and
# let every split see all of the features, "so that each tree is as good as it can be". In two or
# three sentences, say what happens to the forest's accuracy, and to its out-of-bag error, and why.

# %% [markdown] tags=["written"]
# **Your answer (identical_trees).** *Double-click here, and write in place of this sentence.*

# %% [markdown]
# ## The library's code
#
# This loop grows the library's forests. Can you find the bootstrap sample, and the counts that the
# out-of-bag error needs?

# %% tags=["demo"]
ml.show_source(bagging)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Concept question

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("07").slide(3)[0]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The answer

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("07").slide(3)[1]

# %% [markdown]
# ## Test yourself

# %% tags=["demo"]
ml.quiz("07")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - A vote helps when its members make different mistakes.
# - Bagging lowers variance, and not bias.
# - A random forest also makes its trees less correlated.
# - The out-of-bag error needs no test set.

# %% [markdown]
# ## Recap
#
# - A vote helps when its members are better than chance and make different mistakes.
# - Bagging fits each member to a bootstrap sample. Averaging leaves the bias as it is, and lowers
#   the variance to $\rho \sigma^2 + (1 - \rho) \sigma^2 / T$.
# - A random forest also offers each split only a few features, to make its trees less alike.
# - The trees that never saw an example can test the forest on it: the out-of-bag error.
# - Impurity importance gives a share to noise. Permutation importance on new data gives it about 0.
#
# ### In scikit-learn
#
# The names are the same. There you must ask for the out-of-bag score, and for entropy. The random
# draws differ, so the scores are close but not equal. Both libraries average the class shares in
# the trees' leaves, which is a plain vote when the leaves are pure.
#
# ```python
# from sklearn.ensemble import RandomForestClassifier
#
# theirs = RandomForestClassifier(100, criterion="entropy", oob_score=True, random_state=0)
# theirs.fit(X_train, y_train)
# assert abs(theirs.oob_score_ - forest.oob_score_) < 0.02
# ```
#
# `BaggingClassifier`, in the same module, bags any kind of model, and `sklearn.inspection` has a
# `permutation_importance` that averages over several shuffles.
#
# ### Further reading
#
# - Breiman (1996), "Bagging predictors", *Machine Learning* 24.
# - Breiman (2001), "Random forests", *Machine Learning* 45.
# - Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, 2nd edition: chapter 15
#   on forests, and chapter 10 on boosting.

# %%
ml.progress()
