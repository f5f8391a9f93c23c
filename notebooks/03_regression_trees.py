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
# # Regression trees
#
# What if the label is a number?

# %% [markdown]
# # Regression trees
#
# After this lesson you will be able to:
#
# - say why information gain fails when the label is a number, and what takes its place;
# - find a regression tree's best split, by hand and in one pass over the data;
# - grow a whole regression tree, and say what it can never predict.
#
# Allow about two hours, in two sittings. The stretch exercise at the end takes another 30 minutes.

# %%
import numpy as np

import course_ml as ml
from course_ml.algorithms import splits
from course_ml.plots.steps import show_extrapolation, show_households
from course_ml.plots.trees import show_tree
from course_ml.questions.examples import worked
from course_ml.widgets.own_trees import explore_your_steps
from course_ml.widgets.regression import explore_cost, explore_outlier
from course_ml.widgets.tree_limits import explore_steps

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## How much of 1,000 francs goes on food?

# %% [markdown]
# ## How much will this household spend on food?
#
# In 1857, Ernst Engel studied the budgets of Belgian working families. Suppose that another
# household earns 1,000 francs a year. What do you expect it to spend on food?

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_households()

# %% [markdown]
# You probably looked at the households with about that income, and took a typical value.
#
# The label is now a real number, and no longer one of a few classes. Predicting a number is called
# **regression**. A tree can do just what you did: cut the examples into regions with *similar*
# labels, and predict one number in each. We need only a new measure of a good cut.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# Six households spend 1, 2, 4, 7, 12 and 13. Treat each amount as a class.
#
# We shuffle the labels. What happens to the gain of each threshold?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Nothing. Any $n$ different labels have the entropy $\log_2 n$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Entropy does not know that 12 is near 13.

# %% [markdown]
# ## Why information gain fails
#
# Could we treat each amount as a class? Count them.

# %%
engel = ml.load_engel()
print(f"{len(engel.y)} households, {len(np.unique(engel.y))} different labels")

# %% [markdown]
# Nearly every household would be a class of its own. To see what that does, take six made-up
# households, in hundreds of francs. We find the gain of each threshold, and then do it again with
# the labels shuffled.

# %%
income = np.array([3, 5, 7, 11, 17, 19])
food = np.array([1, 2, 4, 7, 12, 13])
shuffled = np.array([12, 1, 7, 13, 2, 4])
thresholds = [4, 6, 9, 14, 18]
for t in thresholds:
    gains = [ml.information_gain(labels, income <= t) for labels in (food, shuffled)]
    print(f"income ≤ {t:<2}   gain {gains[0]:.4f}   with shuffled labels {gains[1]:.4f}")

# %% [markdown]
# The gains are the same! When all the labels differ, a set of $n$ examples has the entropy
# $\log_2 n$, whatever they are. Gain then rewards cutting the set in half, and nothing else.
#
# Counting wrong predictions is no better, since nearly all of them will be a little wrong. Both
# measures ask only whether two labels are *equal*. We need one that knows that 12 is near 13 and
# far from 1.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Average variance
#
# Compare every label with every label.
#
# $$\mathrm{AV}(S) = \frac{1}{2 |S|^2} \sum_{i \in S} \sum_{j \in S} (y_i - y_j)^2$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# It is 0 when the labels agree, and grows as they spread out.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The AV of 1, 2, 4 and 7

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("four_households")["pairs"]

# %% [markdown]
# ## Average variance
#
# Let $y_i$ be the label of example $i$. Pair each example in a set $S$ with every example, itself
# included, and square the difference of their labels. Half of the mean of those $|S|^2$ squares is
# the **average variance**:
#
# $$\mathrm{AV}(S) = \frac{1}{2 |S|^2} \sum_{i \in S} \sum_{j \in S} (y_i - y_j)^2 .$$
#
# It is 0 when the labels agree, and it grows as they spread out. Let us work it out for the four
# poorest of our six households.

# %% tags=["demo"]
worked("four_households")["given", "pairs"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## AV is the variance
#
# With the deviations $e_i = y_i - \bar y$, which add up to 0:
#
# $$\sum_i \sum_j (e_i - e_j)^2 = 2 |S| \sum_i e_i^2 - 2 \left(\sum_i e_i\right)^2$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$\mathrm{AV}(S) = \frac{1}{|S|} \sum_{i \in S} (y_i - \bar y)^2$$

# %% [markdown]
# ### It is the variance that you know
#
# Write $\bar y$ for the mean label of $S$, and $e_i = y_i - \bar y$ for a label's *deviation* from
# it. Then $y_i - y_j = e_i - e_j$, and
#
# $$\sum_i \sum_j (e_i - e_j)^2
# = |S| \sum_i e_i^2 + |S| \sum_j e_j^2 - 2 \left(\sum_i e_i\right) \left(\sum_j e_j\right) .$$
#
# Deviations from a mean add up to 0, so the last term vanishes. The first two are equal, which is
# why AV has a 2 to divide by:
#
# $$\mathrm{AV}(S) = \frac{1}{|S|} \sum_{i \in S} (y_i - \bar y)^2 .$$
#
# This is the **variance** of the labels. It divides by $|S|$, as `np.var` does, and not by the
# $|S| - 1$ of a sample variance.

# %% tags=["demo"]
worked("four_households")["deviations"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# A leaf holds 1, 2, 4 and 7.
#
# Which prediction $c$ has the lowest mean squared error?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$\mathrm{MSE} = \mathrm{AV}(S) + (c - \bar y)^2$$
#
# The **mean**, 3.5. The error that is left is the AV.

# %% [markdown]
# ### What should a leaf predict?
#
# A leaf gives one number $c$ to all its examples. We judge it by the **mean squared error**, or
# MSE: the mean of $(y_i - c)^2$. Try a few values on the same four labels.

# %%
for c in [2, 3, 3.5, 4, 5]:
    print(f"predict {c:<3}   MSE {np.mean((food[:4] - c) ** 2):.2f}")

# %% [markdown]
# Expanding the square as before gives $\mathrm{MSE} = \mathrm{AV}(S) + (c - \bar y)^2$. So **a
# leaf predicts its mean**, and AV is the error that is left when it does. That is why AV also goes
# by the name MSE.

# %% [markdown]
# ### Exercise: AV from pairs
#
# Write `pairwise_av(y)`, for a 1-D array of $N \ge 1$ numbers. Return two things, `(squares, av)`:
# the $N \times N$ table whose entry `[i, j]` is $(y_i - y_j)^2$, and the AV that you get from that
# table. For example, `[1, 3]` gives `([[0, 4], [4, 0]], 1.0)`.
#
# Two loops will do. So will broadcasting: `y[:, None]` is `y` as a column, of shape $(N, 1)$.


# %% tags=["exercise"]
# Exercise: pairwise_av
def pairwise_av(y):
    """The table of squared differences between labels, and the average variance."""
    return ...


# %%
ml.check(pairwise_av)

# %% [markdown]
# On Engel's households, your table has over 55,000 entries. The variance needs only 235 terms. Do
# the two agree?

# %% tags=["demo"]
with ml.guarded():
    ml.require(pairwise_av)
    _, av = pairwise_av(engel.y)
    print(f"from all pairs {av:.2f}, and from np.var {np.var(engel.y):.2f}")

# %% [markdown]
# Try it on paper too.

# %% tags=["demo"]
ml.practice("average_variance")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The cost of a split
#
# The yes side $S_+$ and the no side $S_-$ count in proportion to their sizes.
#
# $$\mathrm{Cost} = \frac{|S_+|}{|S|} \, \mathrm{AV}(S_+) + \frac{|S_-|}{|S|} \, \mathrm{AV}(S_-)$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# We want the **lowest** cost.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Is the income at most 14?

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("six_households")["given", "sides", "cost"][1:]

# %% [markdown]
# ## The worked example: choosing a split
#
# A question cuts $S$ into $S_+$, where the answer is yes, and $S_-$, where it is no. As with
# entropy, each side counts in proportion to its size. The weighted sum is the split's **cost**:
#
# $$\mathrm{Cost} = \frac{|S_+|}{|S|} \, \mathrm{AV}(S_+) +
# \frac{|S_-|}{|S|} \, \mathrm{AV}(S_-) .$$
#
# It is the MSE over all of $S$ when each side predicts its own mean. We want the **lowest** cost.
#
# **Step 1:** find each side's mean and AV, and weight them. For "is the income at most 14?", $S_+$
# is the four poorest households again, and $S_-$ has the labels 12 and 13.

# %% tags=["demo"]
worked("six_households")["given", "sides", "cost"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Try every threshold

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("six_households")["thresholds"]

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The cheapest cut is at 14, where the spending jumps.

# %% [markdown]
# **Step 2:** do that for every candidate threshold. They are the midpoints, as in the last lesson.

# %% tags=["demo"]
worked("six_households")["thresholds"]

# %% [markdown]
# The cheapest cut is at 14, where the spending jumps. Information gain would have cut at 9.
#
# **Step 3:** repeat on each side, until a node's labels agree, no question can divide it, or a
# limit stops us. With several features, try each one at every node. It is the last lesson's greedy
# method, CART, with AV for entropy and the mean for the commonest class. We stop this tree at depth
# 2.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Repeat on each side

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_tree(ml.DecisionTreeRegressor(max_depth=2).fit(income[:, None], food), ["income"])

# %% [markdown]
# ### Exercise: a cost, by hand
#
# A split sends the labels **2, 3 and 7** to $S_+$, and the labels **9 and 14** to $S_-$. What is
# its cost? Work on paper, and give **2 decimals** or more. Round only at the end.

# %% tags=["exercise"]
# Exercise: cost_by_hand
cost_by_hand = ...

# %%
ml.check("cost_by_hand")

# %% [markdown]
# For more practice, here is another split, checked step by step.

# %% tags=["demo"]
ml.practice("split_cost")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# We split 100 years of the Nile's flow at one year.
#
# Can any split cost more than not splitting at all?

# %% [markdown]
# ### Play: when did the Nile change?
#
# Here is the flow of the Nile at Aswan, in each year from 1871 to 1970 (Cobb, 1978). The two
# horizontal lines are the means of the two sides. Each grey vertical line is one year's error, or
# **residual**, and the cost is the mean of their squared lengths. Drag the split, in either
# picture.
#
# **Predict first.** Look at the left picture only. Where is the cheapest split? Can any split cost
# more than not splitting at all?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## When did the Nile change?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_cost()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The cost is lowest between 1898 and 1899. With one split, the tree has found that the river's
#   flow dropped.
# - The curve never rises above the dotted line. At worst, both sides keep the old mean. The fall
#   from that line is the *variance reduction*, which takes the place of the gain.
# - Near either end, one side is tiny. It has little weight, so the cost is nearly the whole AV.
# - Even the best split leaves more than half of the AV: the river varies from year to year.
#
# </details>

# %% [markdown]
# ### Exercise: the weighted cost
#
# Write `weighted_cost(y, left)`. `y` is an array of $N$ labels, and `left` is an array of $N$
# Booleans, `True` for the examples in $S_+$, which go left. Neither side is empty, but a side can
# hold just one example. For instance, `y = [1, 3, 8, 8]` with `left = [True, True, False, False]`
# costs 0.5.
#
# `~left` swaps `True` and `False`. For a side's AV, you may call `np.var` or `ml.average_variance`.


# %% tags=["exercise"]
# Exercise: weighted_cost
def weighted_cost(y, left):
    """The size-weighted sum of the two sides' average variances."""
    return ...


# %%
ml.check(weighted_cost)

# %% [markdown]
# Now your function draws the cost curve. Is its lowest point in the same year?

# %% tags=["demo"]
explore_cost(weighted_cost)

# %% [markdown]
# ## A tree is a step function
#
# Back to Engel. A tree of depth 2 sorts his households into four bands of income. Follow our
# household down it.

# %%
tree = ml.DecisionTreeRegressor(max_depth=2).fit(engel.X, engel.y)
print(f"An income of 1,000 francs: {tree.predict([[1000]])[0]:.0f} francs on food")
show_tree(tree, engel.feature_names)

# %% [markdown]
# Everyone in a band gets the same prediction. So the graph of a regression tree is a staircase,
# with one flat step for each leaf.
#
# For regression, `score` returns $R^2 = 1 - \mathrm{MSE} / \mathrm{AV}$, where both are taken over
# the examples being scored. It is 1 for a perfect fit, 0 for always predicting their mean, and
# negative for anything worse.

# %%
mse = np.mean((engel.y - tree.predict(engel.X)) ** 2)
print(f"1 − MSE / AV = {1 - mse / ml.average_variance(engel.y):.4f}")
print(f"score        = {tree.score(engel.X, engel.y):.4f}")

# %% [markdown]
# ### Exercise: grow a regression tree
#
# Write `grow_regression_tree(X, y, max_depth)`, for an array `X` of shape $(N, d)$, an array `y` of
# $N$ numbers, and a whole number `max_depth` of 0 or more. Return a nested tree, as in lesson 02:
#
# 1. If `max_depth` is 0, or the labels are all the same, or the rows of `X` are all the same,
#    return a leaf: the mean label.
# 2. Otherwise find the split with the lowest cost, over every feature and every midpoint. Use it
#    even if it lowers nothing. No case has a tie.
# 3. Return a dict with its `"feature"` and `"threshold"`. `"left"` is the tree of the rows that are
#    at most the threshold, and `"right"` is the tree of the others. Each may be `max_depth - 1`
#    deep.
#
# For example:
#
# ```python
# grow_regression_tree(np.array([[1], [2], [4]]), np.array([1, 2, 9]), 1)
# # gives {"feature": 0, "threshold": 3.0, "left": 1.5, "right": 9.0}
# ```
#
# For step 2, loop over each column's `splits.candidate_thresholds`, and call your `weighted_cost`.
# Or call `splits.best_split(X, y, regression=True)`, which returns the feature, the threshold and
# the fall in AV. `(X == X[0]).all()` tests whether the rows are all the same.


# %% tags=["exercise"]
# Exercise: grow_regression_tree
def grow_regression_tree(X, y, max_depth):
    """A number, or a dict with the keys "feature", "threshold", "left" and "right"."""
    return ...


# %%
ml.check(grow_regression_tree)

# %% [markdown]
# ### Play: your tree, on Engel's households
#
# Your function draws the steps on the left, and the library draws those on the right.
#
# **Predict first.** As the tree gets deeper, where will it put most of its steps? What will it do
# with the richest household?

# %% tags=["demo"]
explore_your_steps(grow_regression_tree)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The two trees agree, and the training error falls with each level.
# - Most steps are where most households are. On the right, one long step covers a wide range of
#   incomes.
# - Deep trees give single households a leaf of their own. The steps then go down as well as up,
#   which is noise and not economics.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# The labels are a sine wave, plus noise of variance 0.16.
#
# How low can the training error go? And the test error?

# %% [markdown]
# ### Play: how many steps?
#
# These labels are a sine wave plus random noise. The noise has the variance 0.16. For regression,
# the training error and the test error are both MSEs.
#
# **Predict first.** How low can the training error go? How low could the test error go, even for a
# model that knew the true curve?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A tree is a step function

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_steps()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - At depth 0 the tree predicts the mean, and its training error is the AV. Each level can double
#   the number of steps.
# - The training error falls to 0, when each example has a step of its own.
# - The test error is lowest at depth 3, and stays above 0.16: no model can predict the noise in a
#   new label. The full tree does far worse, as it also copies the noise of a training label.
# - At depth 12, raise `min_samples_leaf` to 5 or 10. Each step is now a mean of several labels, and
#   much of their noise cancels.
#
# </details>

# %% [markdown]
# This is a good place for a break.
#
# ## Where regression trees fail

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# We train on households that earn up to 1,200 francs.
#
# What will the tree predict for an income of 5,000?

# %% [markdown]
# ### They cannot extrapolate
#
# To **extrapolate** is to predict beyond the range of the training examples. Let us train only on
# the households that earn up to 1,200 francs, and then ask about the richer ones.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Trees cannot extrapolate

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_extrapolation(richest=1200)

# %% [markdown]
# Past its last threshold, the tree has no more questions, so it gives every household the same
# answer. A straight line, fitted to the same examples, at least follows the trend, though it too
# misses the richest household by a long way.

# %% [markdown]
# ### In your own words
#
# A shop's sales have risen every month for five years. Its owner fits a regression tree, with the
# month's number as the only feature, and asks it about next year. In two or three sentences, say
# what it will predict, and why. Would a deeper tree help?

# %% [markdown] tags=["written"]
# **Your answer (rising_sales).** *Double-click here, and write in place of this sentence.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# A typing error makes one label far too large.
#
# How far does its leaf's mean move? And its median?

# %% [markdown]
# ### One outlier moves a whole leaf
#
# Squaring makes a large error count very heavily. So one **outlier**, such as a typing error, can
# pull a leaf's mean far from all its other labels.
#
# The **median** is *robust*: an outlier hardly moves it. It is the middle label in sorted order, or
# the mean of the two middle ones. As the mean minimises the squared error, the median minimises the
# *absolute* error, the mean of $|y_i - c|$.

# %% [markdown]
# ### Exercise: median leaves
#
# `tree.apply(X)` returns the number of the leaf that each row reaches. With those numbers, you can
# make a fitted tree predict medians.
#
# Write `median_leaves(leaves, y, new_leaves)`, for three 1-D arrays. Training example `j` is in
# leaf `leaves[j]` and has the label `y[j]`. For each entry of `new_leaves`, in order, return the
# median training label of that leaf, in an array or a list. Leaf numbers can have gaps, but each
# one in `new_leaves` also occurs in `leaves`.
#
# For example, `leaves = [1, 1, 1, 2]`, `y = [3, 4, 50, 9]` and `new_leaves = [2, 1, 1]` give
# `[9, 4, 4]`. You may call `np.median`.


# %% tags=["exercise"]
# Exercise: median_leaves
def median_leaves(leaves, y, new_leaves):
    """For each of new_leaves, the median of the training labels in that leaf."""
    return ...


# %%
ml.check(median_leaves)

# %% [markdown]
# ### Play: your medians against the means
#
# Here are some of Engel's households, and one more that you can drag: the star. The splits stay
# where they are, and your function draws the dashed steps.
#
# **Predict first.** Drag the star straight up to the top. How far will its leaf's mean move? And
# its median?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The median is robust

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_outlier(median_leaves)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The mean follows the star without limit. In a leaf of $n$ examples, it moves $1/n$ as far.
# - The median stops once the star has passed its leaf's middle labels. It makes no difference
#   how much further the star goes.
# - The other leaves do not move. If we grew the tree again, the splits could move too: the cost
#   falls a long way when an outlier gets a leaf of its own.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Every threshold in one pass
#
# $$n \cdot \mathrm{AV} = \sum_i y_i^2 - \frac{1}{n} \left(\sum_i y_i\right)^2$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Sort once. Then move the examples to the yes side, one at a time.
#
# Each move adds one term to the running sums.

# %% [markdown]
# ## Stretch: every threshold in one pass
#
# There are up to $N - 1$ thresholds, and finding one cost from scratch reads all $N$ labels. For a
# million examples, that is a million million steps. Real trees do much better.
#
# Expanding the square in the variance gives, for a side with $n$ examples,
#
# $$n \cdot \mathrm{AV} = \sum_i y_i^2 - \frac{1}{n} \left(\sum_i y_i\right)^2 .$$
#
# So three numbers describe a side: its size, its sum, and its sum of squares. Start with all the
# examples on the right side, and move them to the left one at a time, in ascending order of the
# feature. Each move adds one term to the left side's sums, and the right side has whatever remains
# of the totals. `np.cumsum` gives all such running sums at once.

# %%
print("labels      ", food)
print("running sums", np.cumsum(food))

# %% [markdown]
# ### Exercise: the best split in one pass
#
# Write `one_pass_split(x, y)`, for two 1-D arrays of $N$ numbers: one feature, and the labels.
# Return `(threshold, cost)` for the cheapest split, with the threshold at a midpoint. For example,
# `x = [3, 1, 2]` with `y = [10, 1, 3]` gives `(2.5, 0.666…)`.
#
# `x` is in any order, and `np.argsort(x)` gives the positions that sort it. Its values can repeat,
# and no threshold can come between equal ones. Neither side may be empty. There are always at least
# two distinct values, and the best split is never tied.
#
# `check` sees only your result. The challenge is to get it from running sums, without finding any
# variance from the start for each threshold.


# %% tags=["exercise"]
# Exercise: one_pass_split
def one_pass_split(x, y):
    """The (threshold, cost) of the cheapest split on the feature x."""
    return ...


# %%
ml.check(one_pass_split)

# %% [markdown]
# Let it find the year in which the Nile changed.

# %% tags=["demo"]
with ml.guarded():
    ml.require(one_pass_split)
    nile = ml.load_nile()
    year, cost = one_pass_split(nile.X[:, 0], nile.y)
    print(f"yours:         threshold {year:.1f}, cost {cost:.1f}")
    _, year, fall = splits.best_split(nile.X, nile.y, regression=True)
    print(f"the library's: threshold {year:.1f}, cost {np.var(nile.y) - fall:.1f}")

# %% [markdown]
# One warning, for real data. If the labels are huge and close together, the formula subtracts two
# nearly equal numbers, and rounding ruins the result. Shifting all the labels changes no variance,
# so the library subtracts their mean first.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Concept question

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("03").slide(5)[0]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The answer

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("03").slide(5)[1]

# %% [markdown]
# ## Check your understanding
#
# These questions carry no marks. Each answer, right or wrong, comes with its reason.

# %% tags=["demo"]
ml.quiz("03")

# %% [markdown]
# ## The library's code
#
# The library grows both kinds of tree with one function, and only the search for a split differs.
# Compare this with your `one_pass_split`. Once the mean is subtracted, the two sides' sums are
# opposites, and the squares add up to the same total for every split. So one running sum is enough.

# %% tags=["demo"]
from course_ml.algorithms.splits import best_cut_by_variance

ml.show_source(best_cut_by_variance)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - For numbers, the variance takes the place of entropy.
# - The best split has the lowest weighted variance.
# - A leaf predicts its mean, so the tree is a step function.
# - It overfits when deep, follows outliers, and cannot extrapolate.

# %% [markdown]
# ## Recap
#
# - Entropy sees only whether labels are equal, so it is no use for real numbers.
# - The average variance, half the mean squared difference over all pairs, is just the variance.
# - The best split has the lowest size-weighted AV, and a leaf predicts its mean.
# - The result is a step function. It overfits when deep, follows outliers, and never predicts
#   outside the range of its training labels.

# %% [markdown]
# ### In scikit-learn
#
# This is exactly what `DecisionTreeRegressor` does by default, with `criterion="squared_error"`.
# What it calls a node's `impurity` is our AV. With `criterion="absolute_error"`, it splits on
# absolute errors and its leaves predict medians.
#
# ```python
# from sklearn.tree import DecisionTreeRegressor
#
# theirs = DecisionTreeRegressor(max_depth=2).fit(engel.X, engel.y)
# assert np.allclose(theirs.predict(engel.X), tree.predict(engel.X))
# assert np.isclose(theirs.tree_.impurity[0], ml.average_variance(engel.y))
# ```

# %% [markdown]
# ### Further reading
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, section 8.1.
# - Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, 2nd edition,
#   section 9.2.
# - Cobb (1978), "The problem of the Nile", *Biometrika* 65: finding the year of a change.

# %%
ml.progress()
