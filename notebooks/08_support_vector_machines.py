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
# # Support vector machines
#
# After this lesson you will be able to:
#
# - find the line with the widest margin, and say which examples decide it;
# - bend that line with a kernel, and tune its two settings, $C$ and $\gamma$;
# - run a fair contest between an SVM, a tree, a forest and nearest neighbours.

# %%
from copy import copy

import numpy as np

import course_ml as ml
from course_ml.plots.margins import show_hinge, show_lifting, show_street, show_three_lines
from course_ml.widgets.margins import explore_margin, explore_rbf, explore_street

# %% [markdown]
# ## Which line would you trust?
#
# Here are two species of penguin (Gorman, Williams and Fraser, 2014). Each of the three lines parts
# them without a mistake. Which would you use on the next penguin?

# %%
show_three_lines()

# %% [markdown]
# Most people pick B. The others pass so close to some birds that a slightly different bird would
# land on the wrong side. A **support vector machine** (SVM) turns that instinct into a rule: build
# the widest empty *street* between the classes, and draw the boundary down its middle.

# %% [markdown]
# ## Lines, scores and margins
#
# In this lesson, the two classes are $y = -1$ and $y = +1$. A **linear classifier** has a weight
# for each of the $d$ features, collected in a vector $w$, and one more number $b$. It gives an
# example $x$ the **score**
#
# $$f(x) = w \cdot x + b ,$$
#
# where the *dot product* $w \cdot x$ multiplies each feature by its weight and adds the results.
# The classifier predicts $+1$ if the score is positive, and otherwise $-1$. The boundary $f(x) = 0$
# is a line when $d = 2$, a plane when $d = 3$, and a *hyperplane* in general. Two facts do all of
# the work:
#
# - The product $y \, f(x)$ is positive just when the example is on its own side.
# - The distance from $x$ to the boundary is $|f(x)| \,/\, \|w\|$, where $\|w\| = \sqrt{w \cdot w}$
#   is the length of $w$.
#
# The **margin** is the distance from the boundary to the nearest example. The street stretches that
# far on both sides, so its **width** is twice the margin. We call its edges the *kerbs*.

# %% [markdown]
# ### The worked example
#
# Take six points, and the line with $w = (0.5, 0.5)$ and $b = -3$. In NumPy, `w @ x` is the dot
# product, and `X @ w` gives one dot product for each row of `X`.

# %%
X = np.array([[1, 1], [1, 3], [3, 1], [4, 4], [4, 6], [6, 5]])
y = np.array([-1, -1, -1, 1, 1, 1])
w, b = np.array([0.5, 0.5]), -3
show_street(X, y, w, b)

# %% [markdown]
# **Step 1:** find the length of $w$. **Step 2:** score each point, and turn its score into a
# distance.

# %%
length = np.sqrt(0.5**2 + 0.5**2)
print(f"length of w = {length:.3f}")
for x, label in zip(X, y):
    f = w @ x + b
    working = f"f = 0.5×{x[0]} + 0.5×{x[1]} − 3 = {f:4}"
    print(f"{x}  y = {label:+}   {working}   y f = {label * f}   distance {abs(f) / length:.3f}")

# %% [markdown]
# **Step 3:** every $y f$ is positive, so the line parts the classes. Three points tie for nearest,
# and the width is twice their distance. No line can do better: the street already fills the gap
# between $(4, 4)$ and the spot $(2, 2)$, which lies midway between two points of the other class.
#
# The three ringed points are the **support vectors**. They alone hold the street in place. The
# library's `SVC`, short for *support vector classifier*, finds the same line and the same three
# rows. (We come to `C` and `kernel` shortly.)

# %%
model = ml.SVC(C=1000, kernel="linear").fit(X, y)
print(f"w = {model.coef_[0].round(2)}, b = {model.intercept_[0]:.2f}, rows {model.support_}")

# %% [markdown]
# ### Exercise: the width of the street
#
# Write `margin_width(w, b, X, y)`, for *any* line, and not just the best one. `w` is an array of
# $d$ weights, not all zero, and `b` is a number. `X` is an array of shape `(N, d)`, and `y` is an
# array of $N$ labels, each $-1$ or $+1$.
#
# Return twice the distance from the boundary to the nearest example. If any example is on the wrong
# side, there is no street: return 0. For example, with $w = (3, 4)$ and $b = 0$, a lone point
# $(2, 1)$ of class $+1$ has the score 10 and the distance 2, so the width is 4.


# %% tags=["exercise"]
# Exercise: margin_width
def margin_width(w, b, X, y):
    """Twice the distance from the boundary to the nearest example, or 0 if one is misclassified."""
    return ...


# %%
ml.check(margin_width)

# %% [markdown]
# ### Play: be the SVM
#
# Drag the two diamonds to place a line. Your function sets the width of the grey street.
#
# **Predict first.** When the street is as wide as it can be, how many points will touch it?

# %%
explore_street(margin_width)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - While the street touches one class only, you can slide it away from that class and widen it.
# - The widest street touches both classes, and no turn can help. That takes very few points,
#   usually two or three in the plane. The rest play no part.
#
# </details>

# %% [markdown]
# ## Soft margins
#
# Doubling both $w$ and $b$ doubles every score, and leaves the boundary where it was. So we are
# free to choose the scale, and we choose it so that **the kerbs are at the scores $-1$ and $+1$**,
# as they were in the worked example. The width is then $2 / \|w\|$, and a wide street means a short
# $w$.
#
# Real classes overlap, and often no street is empty. So we let examples trespass, for a fine. An
# example's fine is its **hinge loss**: how far $y f(x)$ falls short of 1.
#
# $$\text{hinge loss} = \max\big(0,\; 1 - y \, f(x)\big)$$

# %%
show_hinge()

# %% [markdown]
# The SVM chooses the $w$ and $b$ with the lowest **cost**:
#
# $$\text{cost} = \tfrac{1}{2} \|w\|^2 + C \sum_{j=1}^{N} \max\big(0,\; 1 - y_j \, f(x_j)\big) .$$
#
# The first term asks for a wide street, and the second for few trespassers. You set the price $C$
# of trespassing. The support vectors are now the examples on their kerb *or past it*.
#
# In the worked example nobody trespasses, so the cost is $\frac12 (0.5^2 + 0.5^2)$. Halve $w$ and
# $b$, and the street is twice as wide, but three points now stand in it. Is that worth it?

# %%
fines = [0, 0.5, 0.5, 0.5, 0, 0]  # 1 − y f, with each y f from the table halved; never below 0
for C in [1, 0.1]:
    narrow, wide = (0.5**2 + 0.5**2) / 2, (0.25**2 + 0.25**2) / 2 + C * sum(fines)
    print(f"C = {C:<3}   narrow street costs {narrow:.4f}   wide street costs {wide:.4f}")

# %% [markdown]
# It depends on $C$. When fines are cheap, the wide street wins.

# %% [markdown]
# ### Exercise: a cost, by hand
#
# Take $w = (2, -1)$, $b = -1$ and $C = 3$, with these four examples. What is the cost? Give it to
# **1 decimal**.
#
# | $x$ | (2, 1) | (1, 0.6) | (0, 0) | (1.5, 1.5) |
# |---|---|---|---|---|
# | $y$ | +1 | +1 | −1 | −1 |

# %% tags=["exercise"]
# Exercise: svm_cost_by_hand
svm_cost_by_hand = ...

# %%
ml.check("svm_cost_by_hand")

# %% [markdown]
# ### Exercise: hinge loss
#
# Write `hinge_loss(w, b, X, y)`, with the same arguments as `margin_width`. Return one number: the
# **sum** of the examples' hinge losses. For example, if the values of $y f(x)$ are 2, 0.5 and $-1$,
# the sum is $0 + 0.5 + 2 = 2.5$.
#
# `np.maximum(0, v)` replaces each negative number in an array `v` by 0.


# %% tags=["exercise"]
# Exercise: hinge_loss
def hinge_loss(w, b, X, y):
    """The sum of the hinge losses of all the examples."""
    return ...


# %%
ml.check(hinge_loss)

# %% [markdown]
# ### Play: which points hold the street?
#
# Drag any point, and the SVM is trained again. The support vectors are ringed.
#
# **Predict first.** What happens when you move a point that has no ring? Now suppose that one
# circle strays right up to the squares. What will the street do with $C = 100$, and with $C = 0.1$?

# %%
explore_margin()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A point with no ring changes nothing until it reaches a kerb.
# - With a large $C$, one stray point squeezes and turns the whole street. That is high variance.
# - With a small $C$, the SVM pays the fine and keeps a wide street. More points become support
#   vectors, so each has less say.
#
# </details>

# %% [markdown]
# ## Kernels: bending the boundary
#
# No straight line parts a class from another that surrounds it. But we can give the examples more
# features, made from those that they have, and look for a straight street there. Below, each
# example has one feature $x$, and we add $x^2$.

# %%
show_lifting()

# %% [markdown]
# The one straight line on the right is two thresholds on the left, one on each side of the circles.
#
# Useful new features can run into millions, too many to compute. The way out is a fact that we take
# on trust: the best $w$ is always a weighted sum of the support vectors,
#
# $$w = \sum_j \alpha_j \, y_j \, x_j ,$$
#
# where training finds each $\alpha_j$ ("alpha"), between 0 and $C$. So the score needs only the dot
# products $x_j \cdot x$ between examples, and so does the training.
#
# A **kernel** $\kappa(u, v)$ ("kappa") is a function that gives the dot product of two examples'
# *new* features, without ever making those features. In the picture, the new features of $u$ are
# $(u, u^2)$, so the kernel is $uv + (uv)^2$, which needs only the product $uv$. With any kernel,
# the score is
#
# $$f(x) = \sum_j \alpha_j \, y_j \, \kappa(x_j, x) + b .$$
#
# The usual choice is the **radial basis function** (RBF) kernel, which stands for infinitely many
# features. It measures likeness: 1 for the same point, and fading to 0 with distance.
#
# $$\kappa(u, v) = \exp\left(-\gamma \, \|u - v\|^2\right)$$
#
# Here $\|u - v\|^2$ is the squared Euclidean distance, and $\gamma$ ("gamma") sets how fast the
# likeness fades. Read the score again: each support vector votes for its own class, and nearer ones
# vote louder. An RBF SVM is a close cousin of nearest neighbours.

# %%
print("distance:      0     0.5   1     2")
for gamma in [0.1, 1, 10]:
    print(f"gamma = {gamma:<4}  ", *(f"{np.exp(-gamma * r**2):.3f}" for r in [0, 0.5, 1, 2]))

# %% [markdown]
# ### Exercise: the RBF kernel
#
# Write `rbf_kernel(A, B, gamma)`. `A` and `B` are arrays of shapes `(n, d)` and `(m, d)`. Return an
# array of shape `(n, m)`, whose entry `[i, j]` is the kernel of `A[i]` and `B[j]`. For example, the
# points $(0, 0)$ and $(1, 2)$ have the squared distance 5, so with $\gamma = 0.1$ their entry is
# `np.exp(-0.5)`.
#
# Two loops will do. Or broadcast: `A[:, None, :] - B[None, :, :]` has the shape `(n, m, d)`, and
# holds the difference of every pair.


# %% tags=["exercise"]
# Exercise: rbf_kernel
def rbf_kernel(A, B, gamma):
    """The RBF kernel of every row of A with every row of B."""
    return ...


# %%
ml.check(rbf_kernel)

# %% [markdown]
# ### Play: C and gamma
#
# **Predict first.** At $\gamma = 100$, a support vector is heard only by its closest neighbours.
# What will the boundary look like? What will happen to the error on the training points, and to
# the error on new ones?

# %%
explore_rbf()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A large $\gamma$ makes islands around single points. Nearly every point is a support vector, the
#   training error all but vanishes, and the error on new points rises: overfitting, as with 1-NN.
# - A small $\gamma$ gives an almost straight line, which underfits.
# - A larger $C$ also makes the boundary chase the points, so it can partly make up for a small
#   $\gamma$. Try $\gamma = 0.1$ with $C = 1$ and with $C = 1000$. The two must be tuned together.
#
# </details>

# %% [markdown]
# ## Tuning, without fooling yourself
#
# Back to the handwritten digits of lesson 05, which have ten classes. The library trains one SVM
# for each pair of classes, and lets those 45 vote.
#
# We cannot choose $C$ and $\gamma$ by the training error, which favours islands. Nor may we use the
# test set: the best of many tries is partly lucky, so its score would flatter us. As in lesson 02,
# we set aside a third part, the **validation set**, and keep the test set for the very end.

# %%
digits = ml.load_digits()
X_train, X_test, y_train, y_test = ml.train_test_split(digits.X, digits.y, random_state=0)
X_fit, X_valid, y_fit, y_valid = ml.train_test_split(X_train, y_train, random_state=0)
print(f"{len(y_fit)} to fit, {len(y_valid)} to validate, {len(y_test)} to test")

# %% [markdown]
# A **grid search** tries every pair of settings. Step by factors of 10, since we do not know even
# the rough size of a good value. A model's `score` method gives its accuracy, as ever, and not the
# score $f(x)$.

# %%
gammas = [0.00001, 0.0001, 0.001, 0.01, 0.1]
print("gamma  ", *(f"{gamma:7g}" for gamma in gammas))
for C in [0.1, 1, 10]:
    models = [ml.SVC(C=C, gamma=gamma).fit(X_fit, y_fit) for gamma in gammas]
    print(f"C = {C:<3}", *(f"{model.score(X_valid, y_valid):7.1%}" for model in models))

# %% [markdown]
# The same method is superb or no better than a guess, depending on its settings. The library's
# default, `gamma="scale"`, finds a sensible size for $\gamma$ from the spread of the data.

# %% [markdown]
# ### Stretch exercise: folds for cross-validation
#
# One small validation set is a noisy judge. **Cross-validation** cuts the training rows into
# several **folds**. Each fold takes a turn as the validation set, while a model is fitted on all of
# the other rows, and the scores are averaged. With $k$ folds, it is called $k$-fold
# cross-validation.
#
# Write `k_fold_split(N, folds)`, for whole numbers with `2 <= folds <= N`. Return a list with one
# pair `(train, held_out)` for each fold. Both are lists or arrays of row numbers, from 0 to
# $N - 1$.
#
# - Every row is held out exactly once, and `train` has all the rows that its `held_out` lacks.
# - The folds' sizes differ by at most 1, even if `folds` does not divide $N$.
# - Which rows share a fold is up to you. You may shuffle, but need not: our rows are shuffled
#   already.
#
# For example, one right answer to `k_fold_split(5, 2)` is
# `[([3, 4], [0, 1, 2]), ([0, 1, 2], [3, 4])]`.


# %% tags=["exercise"]
# Exercise: k_fold_split
def k_fold_split(N, folds):
    """For each fold, the row numbers to train on and the row numbers to hold out."""
    return ...


# %%
ml.check(k_fold_split)

# %% [markdown]
# Once your function is right, this scores one SVM on each of five folds. The differences between
# the folds show how little a small lead in the grid above means.

# %%
splits = k_fold_split(len(y_train), 5)
if splits is ... or splits is None:
    print("Waiting for your k_fold_split.")
else:
    for train, held_out in splits:
        train, held_out = np.fromiter(train, int), np.fromiter(held_out, int)  # as arrays
        model = ml.SVC(C=10).fit(X_train[train], y_train[train])
        print(f"{model.score(X_train[held_out], y_train[held_out]):.1%}")

# %% [markdown]
# ## A fair contest
#
# You may hear that the SVM is the best single classifier, if you have time to tune it. Around the
# year 2000 it often was. Let us try that claim, under fair rules:
#
# 1. Every method gets the same rows, and the same number of settings to try.
# 2. Each picks its setting on the validation set, and is then fitted on all of the training rows.
# 3. Each meets the test set once.
#
# The SVM keeps its default $\gamma$, since the grid above would be a head start.

# %%
entrants = {
    "tree": [ml.DecisionTreeClassifier(max_depth=depth) for depth in [4, 6, 8, None]],
    "forest": [
        ml.RandomForestClassifier(max_features=share, random_state=0)  # a share of the features
        for share in [0.03, 0.06, 0.12, 0.25]
    ],
    "k-NN": [ml.KNeighborsClassifier(n_neighbors=k) for k in [1, 3, 9, 27]],
    "SVM": [ml.SVC(C=C) for C in [0.1, 1, 10, 100]],
}


# %%
def contest(X_train, X_test, y_train, y_test):
    X_fit, X_valid, y_fit, y_valid = ml.train_test_split(X_train, y_train, random_state=0)
    for name, models in entrants.items():
        scores = [copy(model).fit(X_fit, y_fit).score(X_valid, y_valid) for model in models]
        best = copy(models[np.argmax(scores)])  # fit copies, so that the entrants stay untrained
        a = best.fit(X_train, y_train).score(X_test, y_test)
        print(f"{name:7} {a:.1%} ± {2 * np.sqrt(a * (1 - a) / len(y_test)):.1%}")


# %% [markdown]
# A test score is itself a matter of luck. An accuracy $a$ on $n$ test examples has the **standard
# error** $\sqrt{a (1 - a) / n}$, and we print twice that after the ±. As a rough rule, trust a lead
# only if it is larger than the ± of both methods.
#
# **Predict first.** Rank the four methods on the digits.

# %%
contest(X_train, X_test, y_train, y_test)

# %% [markdown]
# The lone tree is far behind. The SVM wins this round, though its lead only just passes our rule,
# and between the forest and k-NN there is nothing to choose.
#
# Now for round two. Real tables have useless columns, so we add 200 more "pixels" of pure noise.
#
# **Predict first.** Who suffers most?

# %%
noise = np.random.default_rng(0).integers(0, 17, size=(len(digits.y), 200))
contest(*ml.train_test_split(np.hstack([digits.X, noise]), digits.y, random_state=0))

# %% [markdown]
# k-NN falls furthest, and the SVM has lost its lead. Both rely on distances, and every column
# counts in a distance. A tree can ignore a column, so the tree and the forest lose much less.
#
# No method is best everywhere. Today, ensembles of trees are the usual first choice for tables, and
# neural networks lead on images, sound and text. A tuned SVM remains a strong entrant when there
# are up to some thousands of examples, with features in comparable units.

# %% [markdown]
# ## Where SVMs fail
#
# **Features in different units.** A penguin's mass in grams drowns its bill in millimetres. As for
# k-NN, standardise each column, with the mean and the standard deviation of the training rows
# alone.

# %%
penguins = ml.load_penguins()
birds, new_birds, kind, new_kind = ml.train_test_split(penguins.X, penguins.y, random_state=0)
mean, spread = birds.mean(axis=0), birds.std(axis=0)
raw, scaled = ml.SVC().fit(birds, kind), ml.SVC().fit((birds - mean) / spread, kind)
print(f"as measured:  {raw.score(new_birds, new_kind):.1%}")
print(f"standardised: {scaled.score((new_birds - mean) / spread, new_kind):.1%}")

# %% [markdown]
# **Many examples.** The kernel compares pairs of examples, so ten times the rows can take a hundred
# times as long to train, and tuning repeats that for every setting.
#
# **Explanations.** A score is not a probability, and hundreds of support vectors are not a rule
# that anyone can read.

# %% [markdown]
# ### In your own words
#
# A paper tries 200 settings of an SVM, and reports the best test accuracy: 94% on 100 test
# examples. A forest with default settings gets 92%. The authors conclude that SVMs are better. In
# three or four sentences, give two reasons to doubt that, and say how you would run the contest.

# %% [markdown] tags=["written"]
# **Your answer (unfair_contest).** *Double-click here, and write in place of this sentence.*

# %% [markdown]
# ## Recap
#
# - An SVM builds the widest street between two classes. Only the support vectors decide where.
# - The hinge loss fines trespassers, and $C$ is the price. A large $C$ gives a narrow street.
# - A kernel bends the boundary. With the RBF kernel, a large $\gamma$ bends it more.
# - Standardise, tune $C$ and $\gamma$ together on validation data, and test once.
# - Which method wins depends on the data, and a small lead may be luck.
#
# ### In scikit-learn
#
# `SVC` takes the same settings, and `GridSearchCV` runs a grid search with cross-validation. Its
# `gamma="scale"` follows a slightly different formula from ours, so give a number to compare the
# two.
#
# ```python
# from sklearn.model_selection import GridSearchCV
# from sklearn.svm import SVC
#
# search = GridSearchCV(SVC(), {"C": [1, 10], "gamma": [0.0001, 0.001]}, cv=3).fit(X_train, y_train)
# ours = ml.SVC(**search.best_params_).fit(X_train, y_train)
# assert np.mean(search.predict(X_test) == ours.predict(X_test)) > 0.99
# ```
#
# ### Further reading
#
# - Cortes and Vapnik (1995), "Support-vector networks", *Machine Learning* 20: the soft margin.
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*: chapter 9 on
#   SVMs, and chapter 5 on cross-validation.
# - Hsu, Chang and Lin, "A practical guide to support vector classification": scaling and grid
#   search.

# %%
ml.progress()
