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
# # Decision trees
#
# How do questions add up to a model?

# %% [markdown]
# # Decision trees
#
# After this lesson you will be able to:
#
# - grow a tree for any number of classes, by hand and in code, and predict with it;
# - tell when a tree overfits its examples, and stop it in time;
# - name the patterns that trees find hard, and say why.
#
# Allow about two and a half hours, in two sittings. The stretch exercise at the end takes another
# 30 minutes.

# %%
import json

import numpy as np

import course_ml as ml
from course_ml.algorithms import splits
from course_ml.plots.partition import show_penguins, write_out_candidates
from course_ml.plots.trees import show_tree
from course_ml.questions.examples import worked
from course_ml.widgets.own_trees import explore_your_tree
from course_ml.widgets.tree_limits import explore_depth, explore_slant
from course_ml.widgets.trees import explore_first_question, explore_growth, explore_path

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Flipper 198 mm, bill 48 mm: which species?

# %% [markdown]
# ## Which species is this penguin?
#
# You have caught a penguin near Palmer Station. Its flipper is 198 mm long, and its bill 48 mm.
# Here are the birds that were measured before you came (Gorman, Williams and Fraser, 2014).
#
# `X` has a row for each of the $N$ examples and a column for each of the $d$ features. `y` holds
# the labels, which fall in $k = 3$ classes.

# %%
penguins = ml.load_penguins(["flipper_length_mm", "bill_length_mm"])
X, y, names = penguins.X, penguins.y, ["flipper", "bill"]

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_penguins(X, y)

# %% [markdown]
# Write down two or three yes-or-no questions that would name the species of most of these birds.
# What do they say about yours?
#
# Now let the computer choose the questions. A rule that is learnt from data is a **model**. `fit`
# learns it from *training examples*, and `predict` applies it to new rows. `max_depth=2` allows two
# questions for each bird.

# %%
guide = ml.DecisionTreeClassifier(max_depth=2).fit(X, y)
print("Your penguin:", guide.predict([[198, 48]])[0])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A decision tree

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_tree(guide, names)

# %% [markdown] slideshow={"slide_type": "-"} tags=["deck"]
# Start at the **root**. A **leaf** predicts its commonest class.

# %% [markdown]
# This is a **decision tree**, and each box is a **node**. Start at the top, at the **root**. Go
# left for yes and right for no, from a *parent* to one of its two *children*. A node with no
# question is a **leaf**. It predicts the commonest class among the training examples that reach it.
#
# A node's **depth** is the number of questions above it, and a tree's depth is that of its deepest
# leaf. The aim is to divide the examples so that each leaf holds one class, or nearly so.
#
# It may puzzle you that one question says Gentoo for both answers. We will come back to that.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Growing a tree: CART
#
# 1. If the node is pure, cannot be split or is at a limit, make a leaf.
# 2. Try every feature at every threshold. Keep the most gain.
# 3. Do the same on each side.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# This is **greedy**: it never undoes a step.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The gain of a yes-or-no question
#
# $S_+$ answers yes, and $S_-$ answers no. Their shares are $p_+$ and $p_-$.
#
# $$\mathrm{IG} = H(S) - \big(p_+ H(S_+) + p_- H(S_-)\big)$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The classes enter only through $H$. So it works for any number of them.

# %% [markdown]
# ## How a tree is grown
#
# There are far too many trees to try them all. So we choose one question at a time.
#
# A question cuts a node's examples $S$ into two subregions: $S_+$, where the answer is yes, and
# $S_-$, where it is no. Their shares of the examples are $p_+ = |S_+| / |S|$ and
# $p_- = |S_-| / |S|$. With two branches, the last lesson's information gain, or IG, reads
#
# $$\mathrm{IG} = H(S) - \big(p_+ H(S_+) + p_- H(S_-)\big) .$$
#
# The signs name the *answers*, and have nothing to do with classes. The classes enter only through
# the entropy, $H(S) = -\sum_{i=1}^{k} p_i \log_2 p_i$, where $p_i$ is the share of class $i$. So
# the method is the same for two classes or twenty. Keep the minus sign: without it every gain
# changes sign, and the worst question looks the best.
#
# **To grow a tree from $S$:**
#
# 1. If $S$ is pure, or no question can divide it, or we have reached a limit that we set, make a
#    leaf.
# 2. Otherwise, try every feature at every threshold, and keep the question with the most gain.
# 3. Grow the left child from $S_+$ and the right child from $S_-$, in the same way.
#
# The method is called **greedy**: it takes the best step now, and never undoes it. With yes-or-no
# questions, it is known as **CART**, for *classification and regression trees* (Breiman and others,
# 1984). The original CART measures impurity by Gini, where we use entropy.

# %% [markdown]
# ## The worked example: eight birds
#
# Eight of the penguins will fit on a blackboard.

# %%
rows = [0, 1, 2, 274, 275, 276, 151, 152]
birds, species = X[rows], y[rows]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Eight birds: try each midpoint of each feature

# %% slideshow={"slide_type": "-"} tags=["deck"]
show_penguins(birds, species)

# %% tags=["demo"]
worked("eight_birds")["given"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Every question about the flipper

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("eight_birds")["candidates"][:2]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Every question about the bill

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("eight_birds")["candidates"][2:]

# %% [markdown]
# **Step 1:** list the questions. All thresholds between two neighbouring values divide the birds
# in the same way, so we try one of them: the **midpoint**, which is as far as can be from both.
# These are the *candidate thresholds*. Two birds have the same bill, and no threshold can come
# between them.
#
# Each line of the tables counts the three species on the yes side and on the no side. The remainder
# is $p_+ H(S_+) + p_- H(S_-)$.

# %% tags=["demo"]
worked("eight_birds")["candidates"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The best question, in full

# %% [markdown]
# **Step 2:** keep the question with the most gain. Here is its arithmetic in full.

# %% slideshow={"slide_type": "-"} tags=["demo"]
worked("eight_birds")["best"]

# %% [markdown]
# **Step 3:** do the same on each side. $S_+$ is pure, so it becomes a leaf. $S_-$ starts again,
# with its own five birds and its own candidates.

# %% tags=["demo"]
worked("five_birds")["candidates"]

# %% [markdown]
# One flipper question leaves both sides pure, so we are done. The library grows the same tree. To
# read a tree as text, print it or ask for its `rules`.

# %%
small = ml.DecisionTreeClassifier().fit(birds, species)
print(small.rules(names))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Keep the best, and repeat on each side

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_tree(small, names)

# %% [markdown]
# ### Exercise: the best split, by hand
#
# Five made-up birds have been weighed, and nothing else is known about them.
#
# | Mass (kg) | 3.4 | 3.7 | 3.7 | 4.6 | 4.8 |
# |---|---|---|---|---|---|
# | Species | Adelie | Chinstrap | Adelie | Gentoo | Chinstrap |
#
# List the candidate thresholds, and find the gain of each. Give the **largest gain**, in bits, to
# **3 decimals** or more. On paper, keep at least 4 decimals along the way. Or use the cell as a
# calculator, with `np.log2`.

# %% tags=["exercise"]
# Exercise: best_gain_by_hand
best_gain_by_hand = ...

# %%
ml.check("best_gain_by_hand")

# %% [markdown]
# For more practice, here is another node to split.

# %% tags=["demo"]
ml.practice("best_split")

# %% [markdown]
# ### Exercise: candidate thresholds
#
# Write `candidate_thresholds(x)`. It takes a 1-D array with one feature's values, in any order and
# perhaps with repeats. Return the midpoints between neighbouring distinct values, in ascending
# order, as an array or a list. For example, `[4, 1, 2, 2]` gives `[1.5, 3.0]`. If all the values
# are equal, the result is empty.
#
# `np.unique(x)` returns the distinct values, sorted.


# %% tags=["exercise"]
# Exercise: candidate_thresholds
def candidate_thresholds(x):
    """The midpoints between neighbouring distinct values of x, in ascending order."""
    return ...


# %%
ml.check(candidate_thresholds)

# %% [markdown]
# How many questions must the root try, on all the penguins?

# %% tags=["demo"]
with ml.guarded():
    ml.require(candidate_thresholds)
    for name, column in zip(names, X.T):
        yours, library = candidate_thresholds(column), splits.candidate_thresholds(column)
        print(f"{name}: you find {len(yours)} thresholds, and the library finds {len(library)}")

# %% [markdown]
# ### Exercise: the best split
#
# Write `best_split(X, y)`, for an array `X` of shape $(N, d)$ and an array `y` of $N$ labels.
# Return `(feature, threshold, gain)` for the best question "is `X[:, feature] <= threshold`?".
# The feature is a column's number, from 0. For example,
# `np.array([[0, 1], [1, 2], [0, 4], [1, 5]])` with the labels a, a, b, b gives `(1, 3.0, 1.0)`.
#
# A column may be constant, but there is always at least one candidate, and the best is never tied.
# Return it even if its gain is 0.
#
# You may call `ml.information_gain(y, groups)`, where `groups` can be an array of `True` and
# `False`. For the thresholds, use your own function, or the library's
# `splits.candidate_thresholds`.


# %% tags=["exercise"]
# Exercise: best_split
def best_split(X, y):
    """The (feature, threshold, gain) of the question with the most information gain."""
    return ...


# %%
ml.check(best_split)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# The root asks about the bill.
#
# How many of the eight birds must move to make it ask about the flipper?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Trees are unstable

# %% slideshow={"slide_type": "-"} tags=["deck"]
explore_first_question(birds, species)

# %% [markdown]
# ### Play: your split, on the eight birds
#
# Your function draws the line. Drag a bird, and it chooses again. If yours is not ready, take
# `best_split` out of the call, and the library's stands in.
#
# **Predict first.** How many birds must you move to make the root ask about flippers instead?

# %% tags=["demo"]
explore_first_question(birds, species, best_split)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - One is enough. Drag an Adelie straight up, to a bill of about 48 mm, and the line turns
#   vertical.
# - Most small moves change nothing. Gain depends only on which birds are on which side.
# - Everything below the root depends on the root, so one example can change the whole tree. Trees
#   are *unstable*. The lesson on ensembles turns this into a strength.
#
# </details>

# %% [markdown]
# ## Growing on all the penguins
#
# A question about one feature cuts the plane with a vertical or a horizontal line. So each leaf
# owns a rectangle, and together the rectangles make a **partition**: every point is in exactly one.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# Now we grow a tree on all the penguins.
#
# Will the second cut cross the whole picture?
#
# Will every split correct some mistakes?

# %% [markdown]
# ### Play: split by split
#
# Press **Next** to grow the tree, level by level, to depth 3.
#
# **Predict first.** Will the second cut run across the whole picture? Will every split lower the
# number of penguins that the tree gets wrong?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Split by split

# %% slideshow={"slide_type": "-"} tags=["deck"]
explore_growth(max_depth=2)

# %% tags=["demo"]
explore_growth()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A cut divides only its own node's rectangle.
# - The first two splits do most of the work. The later ones separate only a few birds.
# - Splits 3, 4 and 5 correct no mistake, for both children predict the same class. They still
#   gain, by gathering the doubtful birds on one side. Split 6 then profits from split 3. A count of
#   mistakes cannot see such progress, which is why we split on entropy. Split 3 is the question
#   that said Gentoo for both answers in our first tree.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A prediction is a path

# %% slideshow={"slide_type": "-"} tags=["deck"]
explore_path(max_depth=2)

# %% [markdown]
# ### Play: trace a path
#
# The star is your penguin. Click anywhere in the plane to move it.
#
# **Predict first.** The tree has six questions. How many must one penguin answer? Is there a place
# where the bill does not matter at all?

# %% tags=["demo"]
explore_path()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A penguin answers one question at each level, so three at most. Prediction is fast, and the path
#   explains it.
# - At the far right, the path asks twice about the flipper and never about the bill. A tree can use
#   a feature again, with another threshold.
# - A leaf's class shares serve as probabilities: `predict_proba` returns them. The tree is just as
#   sure in the empty corners, where it has never seen a bird.
#
# </details>

# %% [markdown]
# ### Exercise: predict from a nested tree
#
# A tree is easy to write down in Python. A leaf is just its label. Any other node is a dict, whose
# `"left"` and `"right"` are trees in their turn. This is the tree of the eight birds:
#
# ```python
# {
#     "feature": 1,
#     "threshold": 43.2,
#     "left": "Adelie",
#     "right": {"feature": 0, "threshold": 203.5, "left": "Chinstrap", "right": "Gentoo"},
# }
# ```
#
# Write `predict_one(tree, x)`, which returns the label for one example `x`, a 1-D array of its
# features. Go left if the feature is **at most** the threshold. With the tree above, `[198, 48]`
# gives `"Chinstrap"`.
#
# Labels can be strings or numbers, and the whole tree can be a single leaf.
# `isinstance(tree, dict)` tells a question from a leaf.


# %% tags=["exercise"]
# Exercise: predict_one
def predict_one(tree, x):
    """The label of the leaf that the example x reaches."""
    return ...


# %%
ml.check(predict_one)

# %% [markdown]
# Now the last line under the picture comes from your function. Does it agree with the bold leaf,
# wherever you click?

# %% tags=["demo"]
explore_path(predict_one)

# %% [markdown]
# ## Build the whole tree
#
# You can find the best question, and you can follow a tree. What is left is the recursion that
# joins the questions into a tree.
#
# ### Exercise: grow a tree
#
# Write `grow_tree(X, y, max_depth)`, for arrays as in `best_split` and a whole number `max_depth`
# of 0 or more. Return a nested tree, of the kind that `predict_one` reads:
#
# 1. If `max_depth` is 0, or the labels are all the same, or the rows of `X` are all the same,
#    return a leaf: the commonest label.
# 2. Otherwise find the best split, even if its gain is 0.
# 3. Return a dict with its `"feature"` and `"threshold"`. `"left"` is the tree of the rows that are
#    at most the threshold, and `"right"` is the tree of the others. Each may be `max_depth - 1`
#    deep.
#
# For example:
#
# ```python
# grow_tree(np.array([[1], [2], [4]]), np.array(["a", "a", "b"]), 1)
# # gives {"feature": 0, "threshold": 3.0, "left": "a", "right": "b"}
# ```
#
# Call your own `best_split`, or the library's `splits.best_split(X, y)`, which returns the same
# three values. `(X == X[0]).all()` tests whether the rows are all the same. For the commonest
# label, use `np.unique` with its counts, and `np.argmax`. No case has a tie, for the best split or
# for a leaf's label.


# %% tags=["exercise"]
# Exercise: grow_tree
def grow_tree(X, y, max_depth):
    """A label, or a dict with the keys "feature", "threshold", "left" and "right"."""
    return ...


# %%
ml.check(grow_tree)

# %% [markdown]
# ### Play: your tree, on all the penguins
#
# Your function grows the tree on the left, and the library grows the one on the right.
#
# **Predict first.** Will the two trees agree at every depth? How deep must they be to get every
# penguin right?

# %% tags=["demo"]
explore_your_tree(grow_tree)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The first levels are the same, because the algorithm is the same. It takes depth 9 to get every
#   penguin right.
# - Deep down, a node has only a few birds, and two questions can gain equally. Your tree may then
#   choose the other one. Both are right.
# - The last levels make thin rectangles for single birds. Would you trust those on a new bird? That
#   is our next subject.
#
# </details>
#
# This is a good place for a break.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# The **training error** is measured on the examples that grew the tree.
#
# The **test error** is measured on new ones.
#
# As the tree gets deeper, can either error rise?

# %% [markdown]
# ## When to stop
#
# Left alone, a tree grows until every leaf is pure, or holds examples whose features are all the
# same. Is that a good tree? Its own training examples cannot tell us. So we keep some examples
# back, as a **test set**, and fit on the rest. `score` is the *accuracy*, the share of labels that
# are predicted correctly. The *error* is the share that are not.

# %%
X_train, X_test, y_train, y_test = ml.train_test_split(X, y, test_size=0.5, random_state=0)
full = ml.DecisionTreeClassifier().fit(X_train, y_train)
print(f"{full.get_n_leaves()} leaves")
print(f"training accuracy {full.score(X_train, y_train):.3f}")
print(f"test accuracy     {full.score(X_test, y_test):.3f}")

# %% [markdown]
# The training score is too optimistic. Some leaves exist only to fit one unusual bird. Learning the
# accidents of a sample as if they were rules is called **overfitting**. The opposite fault, a model
# too simple for the pattern, is **underfitting**.
#
# We can set two limits. `max_depth` caps the number of questions on a path. `min_samples_leaf`
# allows only splits that leave at least that many training examples on each side.

# %% [markdown]
# ### Play: how deep?
#
# Here are two made-up classes that overlap, so that no rule can get every new example right.
#
# **Predict first.** Sketch both errors as the depth goes from 0 to 12. Can the training error ever
# go up? Can the test error?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Underfitting and overfitting

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_depth()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - At depths 0 and 1 both errors are high: the tree underfits.
# - The training error never rises, and ends at 0. Look at the thin rectangles that it needs.
# - The test error is lowest at depths 2 to 4. Deeper trees are worse on new examples.
# - At depth 12, set `min_samples_leaf` to 5 or 10. The thin rectangles go, and the test error comes
#   down. At 20 or 40, the tree underfits again.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Three sets of examples
#
# - **Training set:** fit the tree.
# - **Validation set:** choose its limits, or prune it.
# - **Test set:** measure it, once, at the end.

# %% [markdown]
# Settings such as these limits are called **hyperparameters**. Once you have used a set to *choose*
# one, its score is too optimistic as well. So choose on a third part of the data, the **validation
# set**, and look at the test set once, at the end.
#
# Another cure is **pruning**: grow the whole tree, then cut off the branches that do not help on
# the validation set.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# A lamp is on when exactly one of two switches is up: **XOR**.
#
# What does a question about one switch gain?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Nothing. Should the tree stop?

# %% [markdown]
# ### Why not stop when nothing is gained?
#
# It sounds sensible. But think of a lamp with two switches, which is on when exactly one of them is
# up. This pattern is called **XOR**, for "exclusive or". We write 0 for down, and 1 for up.

# %%
switches = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
lamp = np.array(["off", "on", "on", "off"])
print(write_out_candidates(switches, lamp, ["switch A", "switch B"]))

# %% [markdown]
# Neither switch tells you anything alone. Ask about one all the same, and the other then tells you
# everything.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Zero gain is no reason to stop

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_tree(ml.DecisionTreeClassifier().fit(switches, lamp), ["switch A", "switch B"])

# %% [markdown]
# So **zero gain is no reason to stop**, and our trees go on.

# %% [markdown]
# ### In your own words
#
# A friend says: "My tree gets every training example right, and yours gets only 86% of them. So
# mine is better." In two or three sentences, say why that does not follow, and how the two of you
# could settle it fairly.

# %% [markdown] tags=["written"]
# **Your answer (perfect_tree).** *Double-click here, and write in place of this sentence.*

# %% [markdown]
# ## Where trees fail
#
# **A greedy method looks only one step ahead.** XOR came out well because there was nothing else to
# ask. Let us add ten switches that are connected to nothing, and watch the lamp 200 times. Two
# questions would still be enough.

# %% tags=["demo"]
panel = np.random.default_rng(0).integers(0, 2, size=(200, 12))
light = np.where(panel[:, 0] != panel[:, 1], "on", "off")
lost = ml.DecisionTreeClassifier().fit(panel, light)
show_tree(lost, ["switch A", "switch B"] + [f"dummy {i}" for i in range(1, 11)])

# %% [markdown]
# At the root, the real switches look no better than the dummies, and luck decides. The tree wastes
# its questions, and ends far larger than the four leaves that would do.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# One straight line separates two classes.
#
# How many leaves does the tree need if the line is horizontal?
#
# And at 45 degrees?

# %% [markdown]
# ### Play: a slanted boundary
#
# **Every cut is parallel to an axis.** Below, one straight line separates two classes perfectly.
#
# **Predict first.** How many leaves will the tree grow when the line is horizontal? And at 45
# degrees?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Every cut is parallel to an axis

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_slant()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - At 0 and 90 degrees, one question is enough.
# - In between, the tree builds a staircase. Each step needs examples to place it, and between the
#   steps and the line, new examples are labelled wrongly.
# - A better feature cures it. At 45 degrees, one question about feature 1 minus feature 0 would do.
# - Cuts along the axes have a good side. Only the *order* of a feature's values matters, so a tree
#   divides its examples in the same way whether you measure in millimetres or in inches.
#
# </details>

# %% [markdown]
# ## Stretch: a tree for categories
#
# Quinlan's **ID3** is the same method for attributes that are categories, like the optician's. A
# question has one branch for each value, so the split is *multiway*. Nothing later in the course
# needs it.

# %% [markdown]
# ### Exercise: ID3
#
# Write `id3(table, labels)`. `table` is a dict from each attribute's name to an array of its $N$
# values, and `labels` is an array of $N$ labels. Return a tree:
#
# 1. If the labels are all the same, return that label.
# 2. An attribute is *usable* if it has two or more different values in these rows. If none is,
#    return the commonest label.
# 3. Otherwise take the usable attribute with the most gain, even if that is 0. Return
#    `{name: {value: subtree, ...}}`, with an entry for each of its values in these rows. Each
#    subtree is `id3` of the rows that have that value.
#
# For example:
#
# ```python
# id3({"sky": np.array(["sun", "rain", "sun"])}, np.array(["go", "stay", "go"]))
# # gives {"sky": {"rain": "stay", "sun": "go"}}
# ```
#
# No case has a tie, for the best attribute or for the commonest label. You may call
# `ml.information_gain`. To keep only some rows, apply the same mask to `labels` and to every array
# in `table`, and put the results in a new dict. For the commonest label, use `np.unique` with its
# counts, and `np.argmax`.


# %% tags=["exercise"]
# Exercise: id3
def id3(table, labels):
    """A label, or {name: {value: subtree, ...}} for the usable attribute with the most gain."""
    return ...


# %%
ml.check(id3)

# %% [markdown]
# Once your function is right, this prints the optician's whole tree. Its first question is the one
# that you found in the last lesson.

# %% tags=["demo"]
with ml.guarded():
    ml.require(id3)
    patients = {name: np.array(list(column)) for name, column in ml.load_lenses().items()}
    lenses = patients.pop("lenses")
    print(json.dumps(id3(patients, lenses), indent=4))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Concept question

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("02").slide(1)[0]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The answer

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("02").slide(1)[1]

# %% [markdown]
# ## Check your understanding
#
# These questions carry no marks. Each answer, right or wrong, comes with its reason.

# %% tags=["demo"]
ml.quiz("02")

# %% [markdown]
# ## The library's code
#
# This is the library's CART. Compare it with your `grow_tree`: you will find the same three steps.
# It keeps a queue of nodes in place of recursion, and `@compiled` turns it into fast machine code.
# It sorts each feature only once: `order[j]` lists a node's rows in the order of feature `j`,
# and a `cut` is a position in that list.

# %% tags=["demo"]
from course_ml.algorithms.tree import grow

ml.show_source(grow)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - CART keeps the question with the most gain, and repeats on each side.
# - A full tree overfits. Limit it, and judge it on new examples.
# - Trees are easy to read, and ignore units.
# - They are unstable, and look only one step ahead.

# %% [markdown]
# ## Recap
#
# - A tree partitions the examples with one-feature questions. A leaf predicts its commonest class.
# - CART grows it greedily: try every midpoint of every feature, keep the most gain, and repeat on
#   each side. Zero gain is no reason to stop.
# - A full tree tends to overfit. Limit its depth or its leaves' size, and judge it on unseen
#   examples.
# - Trees are easy to read, and the features' units do not matter to them. They are also unstable,
#   look only one step ahead, and need many leaves for a slanted boundary.

# %% [markdown]
# ### In scikit-learn
#
# The names are the same. Ask for `criterion="entropy"`, since the default there is the Gini
# impurity. It breaks ties between splits at random, so deep trees can differ from ours.
#
# ```python
# from sklearn.tree import DecisionTreeClassifier
#
# theirs = DecisionTreeClassifier(criterion="entropy", max_depth=2).fit(X, y)
# assert np.array_equal(theirs.predict(X), guide.predict(X))
# assert np.allclose(theirs.predict_proba(X), guide.predict_proba(X))
# ```

# %% [markdown]
# ### Further reading
#
# - Russell and Norvig, *Artificial Intelligence: A Modern Approach*, 4th edition, section 19.3.
# - Quinlan (1986), "Induction of decision trees", *Machine Learning* 1: ID3.
# - Breiman, Friedman, Olshen and Stone (1984), *Classification and Regression Trees*: CART, and
#   pruning.

# %%
ml.progress()
