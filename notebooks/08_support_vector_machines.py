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
# # Support vector machines
#
# Which boundary is the safest?

# %% [markdown]
# # Support vector machines
#
# After this lesson you will be able to:
#
# - find the line with the widest margin, and say which examples decide it;
# - train a linear SVM yourself, and bend its boundary with a kernel;
# - tune $C$ and $\gamma$, and compare an SVM fairly with other methods.
#
# Allow about two and a half hours, in two sittings. The place for a break is marked.

# %%
from copy import copy

import numpy as np
from IPython.display import display

import course_ml as ml
from course_ml.algorithms import smo
from course_ml.plots.margins import show_hinge, show_lifting, show_street, show_three_lines
from course_ml.questions.examples import worked
from course_ml.widgets.margins import explore_margin, explore_rbf, explore_street

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Which line would you trust?

# %% [markdown]
# ## Which line would you trust?
#
# Here are two species of penguin (Gorman, Williams and Fraser, 2014). Each of the three lines
# separates them without a mistake. Which would you use on the next penguin?

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_three_lines()

# %% [markdown]
# Most people pick B. The others pass so close to some birds that a slightly different bird would
# land on the wrong side. A **support vector machine** (SVM) turns that feeling into a rule: choose
# the boundary that is as far as possible from the nearest examples.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Scores and distances
#
# With the classes $y = -1$ and $y = +1$, predict the sign of the **score**
#
# $$f(x) = w \cdot x + b$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# An example is on its own side if $y \, f(x) > 0$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Its distance from the boundary is $|f(x)| \,/\, \|w\|$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The **margin** is the empty band that reaches to the nearest example.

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
# is a line when $d = 2$, a plane when $d = 3$, and a *hyperplane* in general. We need two facts:
#
# - The product $y \, f(x)$ is positive exactly when the example is on its own side.
# - The distance from $x$ to the boundary is $|f(x)| \,/\, \|w\|$, where $\|w\| = \sqrt{w \cdot w}$
#   is the length of $w$.
#
# The **margin** is the empty band on both sides of the boundary that reaches as far as the nearest
# example. Picture a street, with the boundary down its middle. Its **width** is twice the distance
# to the nearest example. (Some books use the word "margin" for that distance itself.)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## How wide, with w = (0.5, 0.5) and b = −3?

# %% [markdown]
# ### The worked example
#
# Take six points, and the line with $w = (0.5, 0.5)$ and $b = -3$. In NumPy, `w @ x` is the dot
# product, and `X @ w` gives one dot product for each row of `X`.

# %%
example = worked("six_points_margin")
X, y, w, b = (np.array(example.numbers[name]) for name in ["X", "y", "w", "b"])

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_street(X, y, w, b)

# %% tags=["demo"]
example

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The width, step by step

# %% slideshow={"slide_type": "-"} tags=["deck"]
example["length", "scores", "width"]

# %% [markdown]
# No line can do better. The margin already fills the gap between $(4, 4)$ and the spot $(2, 2)$,
# which lies midway between two points of the other class.
#
# The three ringed points are the **support vectors**. They alone decide the line. The library's
# `SVC`, short for *support vector classifier*, finds the same line and the same three rows. (We
# come to `C` and `kernel` soon.)

# %% tags=["demo"]
model = ml.SVC(C=1000, kernel="linear").fit(X, y)
print(f"w = {model.coef_[0].round(2)}, b = {model.intercept_[0]:.2f}, rows {model.support_}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the width of the margin
#
# Write `margin_width(w, b, X, y)`, for *any* line, and not just the best one. `w` is an array of
# $d$ weights, not all zero, and `b` is a number. `X` is an array of shape `(N, d)`, and `y` is an
# array of $N$ labels, each $-1$ or $+1$. The labels may all be the same.
#
# Return twice the distance from the boundary to the nearest example. If any example is on the wrong
# side, there is no margin: return 0. For example, with $w = (3, 4)$ and $b = 0$, a single point
# $(2, 1)$ of class $+1$ has the score 10 and the distance 2, so the width is 4.


# %% tags=["exercise"]
# Exercise: margin_width
def margin_width(w, b, X, y):
    """Twice the distance from the boundary to the nearest example, or 0 if one is misclassified."""
    return ...


# %%
ml.check(margin_width)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# We slide and turn a line until its margin is as wide as it can be.
#
# Can that margin touch only one of the classes?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The widest margin

# %% [markdown]
# ### Play: be the SVM
#
# Drag the two diamonds to place a line. Your function sets the width of the grey margin.
#
# **Predict first.** When the margin is as wide as it can be, how many points will touch it?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_street(margin_width)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - While the margin touches one class only, you can slide it away from that class and widen it.
# - The widest margin touches both classes, and no turn can help. That takes very few points,
#   usually two or three in the plane. The others play no part.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The soft margin
#
# Scale $w$ and $b$ so that the margin's edges have the scores $\pm 1$.
#
# The margin's width is then $2 / \|w\|$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# An example may cross its edge. It then has a **slack**, or **hinge loss**:
#
# $$\xi = \max\big(0,\; 1 - y \, f(x)\big)$$

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The hinge loss

# %% [markdown]
# ## Soft margins
#
# Doubling both $w$ and $b$ doubles every score, and leaves the boundary where it was. So we are
# free to choose the scale. We choose it so that **the edges of the margin have the scores $-1$ and
# $+1$**, as in the worked example. The width is then $2 / \|w\|$, and a wide margin means a short
# $w$.
#
# Real classes overlap, so often no line has an empty margin. A **soft margin** lets examples cross
# their edge, at a cost. An example's **slack** $\xi$ ("xi") is how far its $y f(x)$ falls short of
# 1. As a function of $y f(x)$, it is called the **hinge loss**:
#
# $$\xi = \max\big(0,\; 1 - y \, f(x)\big) .$$

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_hinge()

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## What the SVM minimises
#
# $$\text{cost} = \tfrac{1}{2} \|w\|^2 + C \sum_{j=1}^{N} \xi_j$$
#
# The first term asks for a wide margin, and the second for little slack.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# You choose $C$, which sets the balance.

# %% [markdown]
# The SVM chooses the $w$ and $b$ with the lowest **cost**:
#
# $$\text{cost} = \tfrac{1}{2} \|w\|^2 + C \sum_{j=1}^{N} \xi_j .$$
#
# The first term asks for a wide margin, and the second for little slack. You choose $C$, which sets
# the balance. The support vectors are now the examples on their edge of the margin *or past it*.
#
# In the worked example every slack is 0, so the cost is $\frac12 (0.5^2 + 0.5^2) = 0.25$, for any
# $C$. Halve $w$ and $b$, and the margin is twice as wide, but three points are now inside it. Is
# that better?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A margin twice as wide, with C = 0.1
#
# The narrow margin cost 0.25. Now halve $w$ and $b$:

# %% slideshow={"slide_type": "-"} tags=["demo"]
worked("wide_margin")["losses", "cost"]

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# That is lower, so the wide margin wins.

# %% [markdown]
# With $C = 0.1$, the wide margin has the lower cost. With $C = 1$, the same slacks would add 1.5,
# and the narrow margin would win.

# %% [markdown] slideshow={"slide_type": "skip"}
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

# %% [markdown] slideshow={"slide_type": "skip"}
# For more practice, run the next cell: it has new numbers each time. `"margin_width"` is another
# kind of problem to try.

# %% tags=["demo"]
ml.practice("svm_cost")

# %% [markdown] slideshow={"slide_type": "skip"}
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

# %% [markdown] slideshow={"slide_type": "skip"}
# Your function can now compare margins of several widths on the six points. Look for the lowest
# cost in each row.

# %% tags=["demo"]
with ml.guarded():
    ml.require(hinge_loss)
    lines = [(scale * w, scale * b) for scale in [2, 1, 0.5, 0.25]]
    print("width   ", *(f"{2 / np.linalg.norm(v):6.2f}" for v, _ in lines))
    for C in [1, 0.1, 0.01]:
        print(f"C = {C:<4}", *(f"{v @ v / 2 + C * hinge_loss(v, c, X, y):6.3f}" for v, c in lines))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# One circle moves right up to the squares.
#
# What does the margin do with $C = 100$? And with $C = 0.1$?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Which points decide the line?

# %% [markdown]
# ### Play: which points decide the line?
#
# Drag any point, and the SVM is trained again. The support vectors are ringed.
#
# **Predict first.** What happens when you move a point that has no ring? Now suppose that one
# circle moves right up to the squares. What will the margin do with $C = 100$, and with $C = 0.1$?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_margin()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A point with no ring changes nothing until it reaches the edge of the margin.
# - With a large $C$, one stray point narrows and turns the whole margin. That is high variance.
# - With a small $C$, the SVM accepts the slack and keeps a wide margin. More points become support
#   vectors, so each matters less.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Training: subgradient descent
#
# An example is **active** if $y \, f(x) < 1$.
#
# $$g_w = w - C \sum_{\text{active } j} y_j \, x_j \qquad g_b = -C \sum_{\text{active } j} y_j$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Take a small step downhill, and repeat:
#
# $$w \leftarrow w - \eta \, g_w \qquad b \leftarrow b - \eta \, g_b$$

# %% [markdown]
# ## Train an SVM yourself
#
# How do we find the lowest cost? Start anywhere, and take many small steps downhill. The
# **gradient** says which way is uphill: it lists the slope of the cost for each number that we can
# change. Find it term by term.
#
# - The slope of $\frac12 \|w\|^2$ for each weight is that weight, so its gradient is $w$.
# - Call an example **active** if $y f(x) < 1$. Its hinge loss is then $1 - y \, (w \cdot x + b)$,
#   which has the gradient $-y \, x$ for $w$, and the slope $-y$ for $b$.
# - Any other example has the loss 0, and adds nothing.
#
# At $y f(x) = 1$ the hinge has a corner, and no single slope. We take 0 there. A gradient with such
# a choice at the corners is called a **subgradient**. Adding up the terms gives
#
# $$g_w = w - C \sum_{\text{active } j} y_j \, x_j , \qquad g_b = -C \sum_{\text{active } j} y_j .$$
#
# One step of **subgradient descent** finds both, and then replaces $w$ by $w - \eta \, g_w$ and $b$
# by $b - \eta \, g_b$. The small number $\eta$ ("eta") is the **learning rate**. The cost is
# *convex*, like a bowl, so there is no false bottom to get stuck in.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the whole SVM
#
# Write `train_svm(X, y, C, rate, steps)`, for arrays as in `margin_width`. Start with $w$ all zeros
# and $b = 0$. Take `steps` steps, at least one, with the learning rate `rate`, and return `w, b`.
# Each step uses all the examples. One whose $y f(x)$ is exactly 1 is not active.
#
# For example, take `X = [[1], [-2], [3]]`, `y = [1, -1, 1]`, $C = 2$ and the rate 0.125.
#
# | Step | Active | $g_w$ | $g_b$ | New $w$ | New $b$ |
# |---|---|---|---|---|---|
# | 1 | all three | 0 − 2 × (1 + 2 + 3) = −12 | −2 × (1 − 1 + 1) = −2 | [1.5] | 0.25 |
# | 2 | none | 1.5 | 0 | [1.3125] | 0.25 |


# %% tags=["exercise"]
# Exercise: train_svm
def train_svm(X, y, C, rate, steps):
    """The w and b of a linear SVM, after some steps of subgradient descent."""
    return ...


# %%
ml.check(train_svm)

# %% [markdown] slideshow={"slide_type": "skip"}
# Now train your SVM on real data. Adelie and Chinstrap penguins overlap, so they need a soft
# margin. The features are the bill's length and depth. We standardise them, as for k-NN, so that
# one learning rate suits both.

# %%
bills = ml.load_penguins(["bill_length_mm", "bill_depth_mm"])
kept = bills.y != "Gentoo"
sizes = (bills.X[kept] - bills.X[kept].mean(axis=0)) / bills.X[kept].std(axis=0)
signs = np.where(bills.y[kept] == "Chinstrap", 1, -1)

# %% tags=["demo"]
with ml.guarded():
    ml.require(train_svm)
    library = ml.SVC(C=1, kernel="linear").fit(sizes, signs)
    lines = {f"{n} steps": train_svm(sizes, signs, 1, 0.001, n) for n in [10, 100, 3000]}
    lines["the library"] = library.coef_[0], library.intercept_[0]
    for name, (weights, offset) in lines.items():
        print(f"{name:<12} w = {np.round(weights, 1)}, b = {offset:.1f}")
    display(show_street(sizes, signs, *lines["3000 steps"]))

# %% [markdown] slideshow={"slide_type": "skip"}
# After 10 steps, $w$ is still short, so the margin is too wide. After 3,000, your line, which is in
# the picture, is almost the library's. The library finds it by another method, which comes next.
# Try the rate 0.1: the steps are then too long, and jump over the lowest point.
#
# **This is a good place for a break.**

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## No line? Add a feature

# %% [markdown]
# ## Kernels: bending the boundary
#
# No straight line separates a class from another that surrounds it. But we can give the examples
# more features, made from those that they have, and look for a straight boundary there. Below, each
# example has one feature $x$, and we add $x^2$.

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_lifting()

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The dual, and the kernel trick
#
# The best $w$ is a weighted sum of the examples: $w = \sum_j \alpha_j \, y_j \, x_j$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# So the score needs only dot products:
#
# $$f(x) = \sum_j \alpha_j \, y_j \, (x_j \cdot x) + b$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Replace each by a **kernel**, such as $\kappa(u, v) = \exp\left(-\gamma \, \|u - v\|^2\right)$.

# %% [markdown]
# The one straight line on the right is two thresholds on the left, one on each side of the circles.
#
# Useful new features can number millions, too many to compute. To avoid them, look again at $g_w$.
# Descent starts from 0, and only ever shrinks $w$ or adds multiples of $y_j \, x_j$ to it. So $w$
# is a weighted sum of the examples:
#
# $$w = \sum_j \alpha_j \, y_j \, x_j .$$
#
# We can therefore search for the numbers $\alpha_j$ ("alpha") in place of $w$. This form of the
# problem is called the **dual**, and it is what the library solves. At the best $w$, each
# $\alpha_j$ is between 0 and $C$, and it is above 0 only for the support vectors. In the dual, both
# training and scoring need only dot products between examples.
#
# A **kernel** $\kappa(u, v)$ ("kappa") is a function that gives the dot product of two examples'
# *new* features, without making those features. In the picture, the new features of $u$ are
# $(u, u^2)$, so the kernel is $uv + (uv)^2$, which needs only the product $uv$. To put a kernel in
# the place of each dot product is called the **kernel trick**. The score becomes
#
# $$f(x) = \sum_j \alpha_j \, y_j \, \kappa(x_j, x) + b .$$
#
# The usual choice is the **radial basis function** (RBF) kernel, which stands for infinitely many
# features. It measures similarity: it is 1 for the same point, and falls to 0 with distance.
#
# $$\kappa(u, v) = \exp\left(-\gamma \, \|u - v\|^2\right)$$
#
# Here $\|u - v\|^2$ is the squared Euclidean distance, and $\gamma$ ("gamma") sets how fast the
# similarity falls. Read the score again: each support vector votes for its own class, and nearer
# ones count for more. An RBF SVM is much like a weighted vote of neighbours.

# %% [markdown] slideshow={"slide_type": "skip"}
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

# %% [markdown] slideshow={"slide_type": "skip"}
# How similar does your kernel find two penguins, on average? With a tiny $\gamma$ all birds look
# alike, and with a huge one none do. A useful $\gamma$ lies between.

# %% tags=["demo"]
with ml.guarded():
    ml.require(rbf_kernel)
    adelie, chinstrap = sizes[signs == -1], sizes[signs == 1]
    for gamma in [0.001, 0.3, 100]:
        same = np.mean(rbf_kernel(adelie[:30], adelie[30:60], gamma))
        other = np.mean(rbf_kernel(adelie[:30], chinstrap[:30], gamma))
        print(f"gamma = {gamma:<5}   same species {same:.2f}   different species {other:.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# At $\gamma = 100$, a support vector affects only the points very near it.
#
# What happens to the training error? And to the error on new points?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## C and γ

# %% [markdown]
# ### Play: C and gamma
#
# **Predict first.** At $\gamma = 100$, a support vector affects only the points very near it. What
# will the boundary look like? What will happen to the error on the training points, and to the
# error on new ones?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_rbf()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A large $\gamma$ makes islands around single points. Nearly every point is a support vector, the
#   training error is almost 0, and the error on new points rises: overfitting, as with 1-NN.
# - A small $\gamma$ gives an almost straight line, which underfits.
# - A larger $C$ also makes the boundary follow the points, so it can partly make up for a small
#   $\gamma$. Try $\gamma = 0.1$ with $C = 1$ and with $C = 1000$. The two must be tuned together.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Tune both, on validation data
#
# Accuracy on handwritten digits:

# %% [markdown]
# ## Tuning, without fooling yourself
#
# We return to the handwritten digits of lesson 05, which have ten classes. The library trains one
# SVM for each pair of classes, and lets those 45 vote.
#
# We cannot choose $C$ and $\gamma$ by the training error, which favours islands. Nor may we use the
# test set: the best of many tries is partly lucky, so its score would be too high. As in lesson 02,
# we set aside a third part, the **validation set**, and keep the test set for the very end.

# %%
digits = ml.load_digits()
X_train, X_test, y_train, y_test = ml.train_test_split(digits.X, digits.y, random_state=0)
X_fit, X_valid, y_fit, y_valid = ml.train_test_split(X_train, y_train, random_state=0)
print(f"{len(y_fit)} to fit, {len(y_valid)} to validate, {len(y_test)} to test")

# %% [markdown]
# A **grid search** tries every pair of settings. Step by factors of 10, since we do not know even
# the rough size of a good value. A model's `score` method gives its accuracy, as always, and not
# the score $f(x)$.

# %% slideshow={"slide_type": "-"} tags=["demo"]
gammas = [0.00001, 0.0001, 0.001, 0.01, 0.1]
print("gamma  ", *(f"{gamma:7g}" for gamma in gammas))
for C in [0.1, 1, 10]:
    models = [ml.SVC(C=C, gamma=gamma).fit(X_fit, y_fit) for gamma in gammas]
    print(f"C = {C:<3}", *(f"{model.score(X_valid, y_valid):7.1%}" for model in models))

# %% [markdown]
# The same method is excellent or no better than a guess, depending on its settings. The library's
# default, `gamma="scale"`, finds a sensible size for $\gamma$ from the spread of the data.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Stretch exercise: folds for cross-validation
#
# The score on one small validation set is noisy. **Cross-validation** cuts the training rows into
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
# - You choose which rows share a fold. You may shuffle, but need not: our rows are shuffled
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

# %% [markdown] slideshow={"slide_type": "skip"}
# This scores one SVM on each of your five folds. The differences between the folds show how little
# a small lead in the grid above means.

# %% tags=["demo"]
with ml.guarded():
    ml.require(k_fold_split)
    for train, held_out in k_fold_split(len(y_train), 5):
        train, held_out = np.fromiter(train, int), np.fromiter(held_out, int)  # as arrays
        model = ml.SVC(C=10).fit(X_train[train], y_train[train])
        print(f"{model.score(X_train[held_out], y_train[held_out]):.1%}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## When is a lead real?
#
# Look only at the test examples that one method gets right, and the other wrong. The first *wins*
# $W$ of those, and *loses* $V$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **McNemar's test** calls the lead real if
#
# $$|W - V| > 1 + 2 \sqrt{W + V}$$

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict: a fair contest
#
# A tree, a forest, k-NN and an SVM get the same digits, and four settings each. Each is tested
# once.
#
# Rank them.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Now add 200 columns of pure noise. Which method suffers most?

# %% [markdown]
# ## A fair contest
#
# You may hear that the SVM is the best single classifier, if you have time to tune it. Around the
# year 2000 it often was. Let us test that claim, under fair rules:
#
# 1. Every method gets the same rows, and the same number of settings to try.
# 2. Each picks its setting on the validation set, and is then fitted on all of the training rows.
# 3. Each is run on the test set once.
#
# The SVM keeps its default $\gamma$, since the grid above would give it an advantage. The forests
# have 30 trees, to keep the wait short. With 100, their scores change by less than one point.

# %%
entrants = {
    "SVM": [ml.SVC(C=C) for C in [0.1, 1, 10, 100]],
    "k-NN": [ml.KNeighborsClassifier(n_neighbors=k) for k in [1, 3, 9, 27]],
    "forest": [
        ml.RandomForestClassifier(n_estimators=30, max_features=share, random_state=0)
        for share in [0.03, 0.06, 0.12, 0.25]  # of the features
    ],
    "tree": [ml.DecisionTreeClassifier(max_depth=depth) for depth in [4, 6, 8, None]],
}


# %%
def tuned(models, X, y):
    """The model that validates best, fitted on all the rows. Only copies are trained."""
    X_fit, X_valid, y_fit, y_valid = ml.train_test_split(X, y, random_state=0)
    scores = [copy(model).fit(X_fit, y_fit).score(X_valid, y_valid) for model in models]
    return copy(models[np.argmax(scores)]).fit(X, y)


# %% [markdown]
# A test score is partly luck, so when is a lead real? Look only at the test examples that one
# method gets right and the other gets wrong. Say that the SVM *wins* $W$ of those, and *loses* $V$.
# If the two methods were equally good, each would be like the toss of a fair coin. **McNemar's
# test** calls the lead real if
#
# $$|W - V| > 1 + 2 \sqrt{W + V} ,$$
#
# which fair coins do less than about 1 time in 20. For example, 5 wins to 0 is not enough, and 6 to
# 0 is.


# %%
def contest(X_train, X_test, y_train, y_test):
    right = {}
    for name, models in entrants.items():
        right[name] = tuned(models, X_train, y_train).predict(X_test) == y_test
    print(f"SVM     {right['SVM'].mean():.1%}")
    for name in ["k-NN", "forest", "tree"]:
        W, V = np.sum(right["SVM"] & ~right[name]), np.sum(right[name] & ~right["SVM"])
        lead = "real" if abs(W - V) > 1 + 2 * np.sqrt(W + V) else "may be luck"
        print(f"{name:7} {right[name].mean():.1%}   SVM wins {W:2}, loses {V:2}: {lead}")


# %% [markdown] slideshow={"slide_type": "skip"}
# **Predict first.** Rank the four methods on the digits.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## No method is best everywhere
#
# The digits:

# %% slideshow={"slide_type": "-"} tags=["demo"]
contest(X_train, X_test, y_train, y_test)

# %% [markdown]
# The SVM wins this round, and its lead passes the test against all three. The single tree is far
# behind.
#
# Real tables have useless columns. So for round two, we add 200 more "pixels" of pure noise.
#
# **Predict first.** Which method suffers most?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# With 200 columns of noise:

# %% slideshow={"slide_type": "-"} tags=["demo"]
noise = np.random.default_rng(0).integers(0, 17, size=(len(digits.y), 200))
contest(*ml.train_test_split(np.hstack([digits.X, noise]), digits.y, random_state=0))

# %% [markdown]
# k-NN falls furthest, and the SVM has lost its lead over the forest. k-NN and the RBF kernel rely
# on distances, and every column counts in a distance. A tree can ignore a column, so the tree and
# the forest lose much less.
#
# No method is best everywhere. Today, ensembles of trees are the usual first choice for tables, and
# neural networks lead on images, sound and text. A tuned SVM is still a strong choice when there
# are up to some thousands of examples, with features in comparable units.

# %% [markdown]
# ## Where SVMs fail
#
# **Features in different units.** A penguin's mass in grams hides its bill in millimetres. As for
# k-NN, standardise each column, with the mean and the standard deviation of the training rows
# alone.

# %% tags=["demo"]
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

# %% [markdown] slideshow={"slide_type": "skip"}
# ### In your own words
#
# A paper tries 200 settings of an SVM, and reports the best test accuracy: 94% on 100 test
# examples. A forest with default settings gets 92%. The authors conclude that SVMs are better. In
# three or four sentences, give two reasons to doubt that, and say how you would run the contest.

# %% [markdown] tags=["written"]
# **Your answer (unfair_contest).** *Double-click here, and write in place of this sentence.*

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Check your understanding

# %% tags=["demo"]
ml.quiz("08")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A question

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("08").slide(2)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - The SVM finds the widest margin. Only the support vectors decide it.
# - $C$ balances the width against the slack.
# - The kernel trick bends the boundary.
# - Standardise, tune on validation data, and test once.

# %% [markdown]
# ## Recap
#
# - An SVM finds the widest margin between two classes. Only the support vectors decide where.
# - A soft margin allows slack, and $C$ is its price. A large $C$ gives a narrow margin.
# - Subgradient descent trains a linear SVM in a few lines.
# - The dual needs only dot products, so the kernel trick can bend the boundary. With the RBF
#   kernel, a large $\gamma$ bends it more.
# - Standardise, tune $C$ and $\gamma$ together on validation data, and test once. Which method wins
#   depends on the data, and a small lead may be luck.
#
# The library solves the dual by *sequential minimal optimisation*. It chooses two examples, finds
# their best $\alpha$ while the others stay fixed, and repeats. Here is one such step. `beta[j]` is
# $\alpha_j y_j$, `K` is the table of kernels, and `g` holds each example's error, $y - f(x)$
# without $b$.

# %% tags=["demo"]
ml.show_source(smo.improve_pair)

# %% [markdown] slideshow={"slide_type": "skip"}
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
# - Cortes and Vapnik (1995), "Support-vector networks": the soft margin.
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*: chapter 9 on
#   SVMs, and chapter 5 on cross-validation.
# - Hsu, Chang and Lin, "A practical guide to support vector classification": scaling and grid
#   search.

# %%
ml.progress()
