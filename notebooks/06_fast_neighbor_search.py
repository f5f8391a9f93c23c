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
# # Fast neighbour search
#
# How do we find the nearest without looking at all?

# %% [markdown]
# # Fast neighbour search
#
# After this lesson you will be able to:
#
# - build and search a k-d tree, which finds the exact neighbours and skips most of the points;
# - trade a few missed neighbours for speed, with locality-sensitive hashing;
# - say which search suits which data, and when to use neither.
#
# Allow about three hours. The lesson has two halves, k-d trees and hashing, with a break between.

# %%
import numpy as np

import course_ml as ml
from course_ml.algorithms import kdtree
from course_ml.plots.search import show_board_search, show_decay
from course_ml.questions.examples import worked
from course_ml.widgets.search import (
    explore_box,
    explore_buckets,
    explore_kd_search,
    explore_trade_off,
)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Which pixel is nearest to a given colour?
#
# **Brute force** measures every point:

# %% [markdown]
# ## Which pixel matches this paint?
#
# Each pixel of a photograph is a point in three dimensions: its amounts of red, green and blue.
# Given a colour, the **query**, which pixel is nearest to it? As everywhere in this lesson,
# distance is Euclidean: the length of the straight line.
#
# The plain way is **brute force**: measure the distance to each of the $N$ points, and keep the
# smallest.

# %% slideshow={"slide_type": "-"} tags=["demo"]
pixels = ml.load_photo().reshape(-1, 3).astype(float)
paint = np.array([200.0, 90.0, 40.0])
distances = np.sqrt(np.sum((pixels - paint) ** 2, axis=1))
print(f"Pixel {distances.argmin()} is {distances.min():.2f} away. We measured {len(pixels):,}.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# An **index** does some work in advance:

# %% [markdown]
# That is fine once. But k-NN does it for every prediction, and a million queries among a million
# points would take $10^{12}$ distances.
#
# You do not read a whole dictionary to find one word, because somebody sorted it first. An
# **index** does that for points: some work in advance, to make every query cheap. Here is one.

# %% slideshow={"slide_type": "-"} tags=["demo"]
index = ml.KDTree(pixels)
how_far, rows = index.query([paint], k=1)
measured = index.examined([paint])[0]
print(f"Pixel {rows[0, 0]} is {how_far[0, 0]:.2f} away. We measured {measured}.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# How can it be sure, without looking at the others?

# %% [markdown]
# The same pixel! How can it be sure, without looking at the others?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Building a k-d tree
#
# 1. If only a few points are left, they are a **leaf**.
# 2. Choose the widest feature.
# 3. Cut at its median.
# 4. Build a tree on each half.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# A leaf is about $\log_2 N$ cuts from the root: 20, for a million points.

# %% [markdown]
# ## Building a k-d tree
#
# A **k-d tree** cuts the points in half, again and again. (The name means "k-dimensional", and has
# nothing to do with the $k$ of k-NN.)
#
# 1. If only a few points are left, stop. They make a **leaf**.
# 2. Choose the *widest* feature: the one whose largest value minus its smallest is greatest.
# 3. **Cut** at that feature's median. Of $N$ sorted values we take the one at position `N // 2`,
#    counting from 0. Points below the cut go left, and the rest go right.
# 4. Build a tree on each half.
#
# It looks like a decision tree, but it never sees a label. Its only aim is equal halves, so that
# any leaf is about $\log_2 N$ cuts from the **root**, the node at the top. Twenty cuts are enough
# for a million points.

# %% [markdown]
# ### The worked example: eight points
#
# We call them A to H, and stop at leaves of two points.

# %% tags=["demo"]
board = np.array([[1, 1], [3, 2], [2, 6], [4, 7], [6, 4], [9, 1], [7, 5], [10, 7]])
for name, part in {"A to H": board, "A to D": board[:4], "E to H": board[4:]}.items():
    widths = part.max(axis=0) - part.min(axis=0)
    print(f"{name}: widths {widths}, feature 0 is {part[:, 0]}, feature 1 is {part[:, 1]}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Is one leaf enough?
#
# A query follows the cuts down to one leaf.
#
# **Predict:** is its nearest point always in that leaf?

# %% [markdown]
# Over all eight, feature 0 is the wider. Its values in order are 1, 2, 3, 4, **6**, 7, 9, 10, so we
# cut at 6, and A to D go left. In each half, feature 1 is now the wider. On the left it reads 1, 2,
# **6**, 7, and on the right 1, 4, **5**, 7.
#
# The cuts divide the plane into **cells**. For feature 1, "left" is the lower cell in the picture.
# E, C and G lie on their cuts, so each belongs to the right half. Each node also remembers its
# **box**: the smallest rectangle that holds its points. The second picture shows the leaves' boxes,
# and the search for the star, which we follow after the exercise.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## No: E is nearest, across the first cut

# %% slideshow={"slide_type": "-"} tags=["demo"]
query = np.array([5, 3])
show_board_search(board, query)

# %% [markdown]
# ### Exercise: the median split
#
# Write `median_split(X)`, for an array of $N \ge 2$ rows and $d$ columns. Return three things: the
# number of the widest feature, the cut, and an array of $N$ booleans that is `True` for the rows
# that go left. No two widths are equal, and no value repeats in the widest feature.
#
# For example, `[[0, 9], [1, 2], [2, 5]]` gives `(1, 5, [False, True, False])`. `np.sort(values)`
# returns a sorted copy.


# %% tags=["exercise"]
# Exercise: median_split
def median_split(X):
    """The widest feature, the cut, and for each row whether it goes left."""
    return ...


# %%
ml.check(median_split)

# %% [markdown]
# Your function makes the first cut in the photograph. Why are fewer than half of the pixels
# below the median?

# %% tags=["demo"]
with ml.guarded():
    ml.require(median_split)
    feature, cut, _ = median_split(pixels)
    values = pixels[:, int(feature)]
    print(f"Cut {['red', 'green', 'blue'][int(feature)]} at {cut:.0f}.")
    print(f"Of {len(pixels):,} pixels, {np.sum(values < cut):,} are below the cut.")

# %% [markdown]
# <details><summary>What to notice</summary>
#
# In real data, values repeat. Many pixels lie exactly on the cut, and our rule sends them all
# right.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Searching a k-d tree
#
# A node's **box** is the smallest rectangle around its points.
#
# Keep the best distance so far. At each node:

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Prune** it, if its box is farther than that.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Scan** its points, if it is a leaf.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Otherwise **descend**: first on the query's side, and then on the other.

# %% [markdown]
# ## Searching it
#
# Keep the nearest point so far. Its distance is the **best distance**, which starts at infinity.
# Picture a circle of that radius about the query: anything better must lie inside it. Start at the
# root, and at each node do one of three things.
#
# - **Prune:** if the node's box lies outside the circle, skip the node and everything below it.
# - **Scan:** otherwise, if it is a leaf, measure its points.
# - **Descend:** otherwise, search the half on the query's side of the cut, and *then the other
#   half*.
#
# **Step 1.** Our query is (5, 3). Since 5 < 6 we go left, and since 3 < 6 we go left again, to the
# leaf with A and B. Scan it. `np.hypot(a, b)` is $\sqrt{a^2 + b^2}$.

# %% tags=["demo"]
print(f"to A: {np.hypot(5 - 1, 3 - 1):.3f}   to B: {np.hypot(5 - 3, 3 - 2):.3f}")

# %% [markdown]
# B sets the best distance: that is the circle in the picture. To stop here would be wrong. We must
# **backtrack** to the halves that we have not seen.
#
# **Step 2.** Go back to the box of C and D.

# %% tags=["demo"]
worked("eight_points_box")["prune"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Why the box of C and D is pruned
#
# The query is (5, 3), and the best point so far is B, at (3, 2).
#
# The box has the corners (2, 6) and (4, 7).

# %% slideshow={"slide_type": "fragment"} tags=["deck"]
worked("eight_points_box")["prune"]

# %% [markdown]
# The box of E to H comes closest to the query at (6, 3), on its left edge. So does the box of E and
# F inside it.

# %% tags=["demo"]
print(f"to the box of E to H:  {np.hypot(5 - 6, 3 - 3):.3f}, near enough: descend")
print(f"to the box of E and F: {np.hypot(5 - 6, 3 - 3):.3f}, near enough: scan")

# %% [markdown]
# **Step 3.** Scan E and F. The circle shrinks, and the last box, with its corner at (7, 5), is
# outside.

# %% tags=["demo"]
print(f"to E: {np.hypot(5 - 6, 3 - 4):.3f}   to F: {np.hypot(5 - 9, 3 - 1):.3f}")
print(f"to the box of G and H: {np.hypot(5 - 7, 3 - 5):.3f}, too far: prune")
print("The library:", *(visit.action for visit in ml.KDTree(board, leaf_size=2).trace(query)))

# %% [markdown]
# The answer is E, from the *other* side of the first cut. We skipped only points that could not
# have won, so a k-d tree is **exact**: it always agrees with brute force. For $k$ neighbours, keep
# the $k$ nearest so far, and let the farthest of them set the best distance.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A search among the penguins

# %% [markdown]
# ### Play: step through a search
#
# These are the penguins' bills. Press **Next**, or play. The thick outline is the box that the
# search is looking at. Scanned cells turn blue, and pruned cells turn grey. At the last step, drag
# the star and raise $k$.
#
# **Predict first.** How many of the 32 leaves must be scanned? Where would you put the query to
# make the search work harder?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_kd_search()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - Nothing is pruned on the way down, since there is no best distance yet. Going to the query's
#   own side first makes the circle small early.
# - A single test can prune half of all the points.
# - The circle may cut into a grey *cell*, as long as it misses the *box* of the points inside.
# - For the first query, only 3 leaves are scanned. The search works harder where several cells
#   meet, and with a larger $k$, whose circle is larger. Even so, most of the picture ends up grey.
#
# </details>

# %% [markdown]
# ### Exercise: the distance to a box
#
# Write `box_distance(q, low, high)`. All three are arrays of $d$ numbers. The box holds every point
# whose feature $i$ lies from `low[i]` to `high[i]`, for each $i$. Return the distance from `q` to
# the nearest point of the box, which is 0 if `q` is inside.
#
# For the box from `[2, 6]` to `[4, 7]`, the query `[5, 3]` gives $\sqrt{10}$, as in step 2, and
# `[3, 3]` gives 3. `np.maximum(a, b)` and `np.minimum(a, b)` compare arrays place by place.


# %% tags=["exercise"]
# Exercise: box_distance
def box_distance(q, low, high):
    """The Euclidean distance from q to the nearest point of the box."""
    return ...


# %%
ml.check(box_distance)

# %% [markdown]
# Now your function sets the radius of the circle. Drag the star all the way around the box.
#
# **Predict first.** From where does the circle touch a corner, and from where a side?

# %% tags=["demo"]
explore_box(box_distance)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# Straight above, below or beside the box, only one feature is out of range, and the circle touches
# a side. Elsewhere both are, and it touches a corner. If your circle ever cuts into the box, your
# distance is too large, and a search that used it could prune the true neighbour.
#
# </details>

# %% [markdown]
# Decide on paper whether a box is pruned. The numbers are new each time that you run the cell.

# %% tags=["demo"]
ml.practice("kd_pruning")

# %% [markdown]
# ## The whole algorithm
#
# We write a tree as nested dicts, as in lesson 02. A leaf is a list of points, each a list of
# numbers, and any other node is a dict. `isinstance(tree, dict)` tells them apart. Here is the left
# half of our example:
#
# ```python
# {"feature": 1, "cut": 6, "left": [[1, 1], [3, 2]], "right": [[2, 6], [4, 7]]}
# ```
#
# ### Exercise: build a k-d tree
#
# Write `kd_build(X, leaf_size)`, which returns the tree for the rows of the array `X`.
#
# - If there are at most `leaf_size` rows, return a leaf. `X.tolist()` is a list of the rows. Their
#   order in a leaf does not matter.
# - Otherwise cut the widest feature at its median, as in `median_split`. If two features are
#   equally wide, take either. Build a tree on the rows below the cut, and another on the rest.
# - Values can repeat, as they do in real data. So it can happen that *no row is below the cut*, as
#   with the values 1, 1, 5. Then return a leaf, however many rows there are.
#
# For example, the rows A to D with `leaf_size=2` give the tree above. You may call your
# `median_split`, or write its three steps again. Either way, compare each value with the cut:
# when values repeat, the rows below it are not simply the first half of the sorted rows.


# %% tags=["exercise"]
# Exercise: kd_build
def kd_build(X, leaf_size):
    """The k-d tree of the rows of X, as nested dicts with lists of points as leaves."""
    return ...


# %%
ml.check(kd_build)

# %% [markdown]
# Here is your tree of the eight points. Compare it with the picture of the cuts.


# %% tags=["demo"]
def print_tree(tree, indent=""):
    if isinstance(tree, dict):
        print(f"{indent}cut feature {tree['feature']} at {tree['cut']:g}")
        print_tree(tree["left"], indent + "    ")
        print_tree(tree["right"], indent + "    ")
    else:
        print(f"{indent}leaf {np.array(tree, dtype=int).tolist()}")


with ml.guarded():
    ml.require(kd_build)
    print_tree(kd_build(board, 2))

# %% [markdown]
# ### Exercise: search a k-d tree
#
# These nodes have no boxes, so we prune by a simpler test. Every point on the far side of a cut is
# at least as far away as the cut itself. The distance to a cut is measured along its feature alone:
# from `[3, 3]` to the cut above, it is $|3 - 6| = 3$.
#
# Write `kd_search(tree, q, best)`, where the query `q` is an array, and `best` is the best
# distance. Return a pair: the best distance after searching this tree, and the number of points
# measured in it.
#
# - In a leaf, measure every point.
# - In any other node, first search the query's side: left if its feature is below the cut, and
#   otherwise right. Then search the other side, but only if the distance from `q` to the cut is
#   less than the smallest distance found so far, *anywhere* in the search.
#
# In the checks, these comparisons never tie. The check leaves `best` at infinity, so the first
# result is the distance to the nearest point. The argument is there for when your function calls
# itself. On the tree above, `[3, 3]` gives `(1, 2)`, and `[4, 5]` gives `(2, 4)`.


# %% tags=["exercise"]
# Exercise: kd_search
def kd_search(tree, q, best=float("inf")):
    """The distance to the nearest point (or `best`, if smaller), and how many were measured."""
    return ...


# %%
ml.check(kd_search)

# %% [markdown]
# Now your two functions are a whole index. Here it is on the photograph, beside the library's. The
# distances must agree. The counts need not, because the library prunes by boxes.

# %% tags=["demo"]
with ml.guarded():
    ml.require(kd_build, kd_search)
    your_tree = kd_build(pixels, 16)
    for colour in np.array([paint, [60, 120, 200], [90, 100, 40]]):
        distance, count = kd_search(your_tree, colour, np.inf)
        print(f"{colour}  yours:   {distance:5.2f} away, {count:4.0f} of {len(pixels):,} measured")
        distance, count = index.query([colour])[0][0, 0], index.examined([colour])[0]
        print(f"{colour}  library: {distance:5.2f} away, {count:4.0f} of {len(pixels):,} measured")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## More dimensions
#
# A k-d tree is always **exact**. But is it always fast?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** with 5,000 uniform points, in how many dimensions does a search measure half of them?

# %% [markdown]
# ## Where k-d trees fail
#
# Let us scatter points evenly in a cube of $d$ dimensions, and count how many a search measures.
#
# **Predict first.** With 5,000 points, at what $d$ does it measure half of them?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A k-d tree needs far more than $2^d$ points

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_decay()

# %% [markdown]
# At about 15, and ten times the points gain only a few dimensions more. This is the curse of lesson
# 05. In many dimensions even the nearest point is far away, so the circle is huge and reaches
# almost every box. Besides, a path to a leaf makes fewer than $\log_2 N$ cuts, so it leaves most
# features uncut. The answer is still exact, but we pay for the tree *and* for all the distances. As
# a rough rule, a k-d tree needs far more than $2^d$ points.
#
# What counts is the number of directions in which the data really vary. The digits have 64 pixels,
# but the pixels move together, so the tree still prunes a little.

# %% tags=["demo"]
digits = ml.load_digits().X
noise = np.random.default_rng(0).random(digits.shape)
for name, points in {"digits": digits, "64 random features": noise}.items():
    work = ml.KDTree(points[100:]).examined(points[:100], k=5).mean()
    print(f"{name}: {work / len(points[100:]):.0%} of the points are measured")

# %% [markdown]
# *This is a good place for a break. When you come back, run the cells above again.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Locality-sensitive hashing
#
# A random plane rarely passes between two close points.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Each plane gives one **bit**: 1 if $w \cdot x > b$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Points with the same $m$ bits share a **bucket**.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Measure only the **candidates** in the query's bucket. The search is **approximate**.

# %% [markdown]
# ## Locality-sensitive hashing
#
# To do better, we must give something up. An **approximate** search may miss a true neighbour now
# and then. For a vote among neighbours, or for "more pictures like this one", that seldom matters.
#
# Draw a line at random across the data. It rarely passes between two close points, and often
# between two distant ones. In $d$ dimensions the line becomes a **plane**: the points $x$ with
# $w \cdot x = b$. The $d$ numbers $w$ set its direction, and the **offset** $b$ sets its place. The
# *dot product* $w \cdot x$ is $\sum_i w_i x_i$, and NumPy writes it `w @ x`.
#
# A plane gives each point one **bit**: 1 if $w \cdot x > b$, and 0 if not. With $m$ planes, a point
# has $m$ bits, its **signature**. A **hash table** keeps the points in **buckets**, one for each
# signature. A rule that gives things short codes is called a *hash*. This one tends to give
# close points the same code, and so the method is **locality-sensitive hashing**, or LSH.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Who shares the query's bucket?
#
# First bit: $x_0 + x_1 > 7.5$. Second bit: $x_0 - x_1 > 0.5$.

# %% [markdown]
# ### The eight points again
#
# Take two planes: $w = (1, 1)$ with $b = 7.5$, and $w = (1, -1)$ with $b = 0.5$.

# %% slideshow={"slide_type": "fragment"} tags=["demo"]
for name, (x0, x1) in zip([*"ABCDEFGH", "query"], [*board, query]):
    first, second = x0 + x1, x0 - x1
    print(f"{name:>5}: w·x = {first:2} and {second:2}, bits {int(first > 7.5)}{int(second > 0.5)}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# E, F, G and H do. They include the nearest, E, but not the second, B.

# %% [markdown]
# The query shares its bucket with E, F, G and H. These are its **candidates**. A bucket is in no
# order, so we measure the candidates and **rank** them by their true distances. E wins, rightly.
#
# But the first plane runs just beside the query. B, the second nearest, is on its other side, and
# we never looked at it. The solution is to keep $L$ tables, each with its own random planes. A
# point is a candidate if it shares the query's bucket in **at least one** table.

# %% [markdown]
# ### Exercise: a signature
#
# Write `hash_signature(x, planes, offsets)`. The point `x` is an array of $d$ numbers. Row $j$ of
# the $m \times d$ array `planes` is the $w$ of plane $j$, and `offsets[j]` is its $b$. Return the
# $m$ bits, as a list or an array. A point exactly on a plane gets the bit 0.
#
# For example, B is `[3, 2]`. With the planes `[[1, 1], [1, -1]]` and the offsets `[7.5, 0.5]`, it
# gives `[0, 1]`.


# %% tags=["exercise"]
# Exercise: hash_signature
def hash_signature(x, planes, offsets):
    """One bit for each plane: 1 if w · x is above the offset, and otherwise 0."""
    return ...


# %%
ml.check(hash_signature)

# %% [markdown]
# Your function hashes six digits, with 24 random planes through the average digit. Pictures of the
# same digit tend to share more bits.

# %% tags=["demo"]
planes = np.random.default_rng(0).normal(size=(24, 64))
with ml.guarded():
    ml.require(hash_signature)
    for label, j in [(0, 0), (0, 10), (0, 20), (1, 1), (1, 11), (1, 21)]:
        bits = hash_signature(digits[j], planes, planes @ digits.mean(axis=0))
        print(f"a {label}: ", *(int(bit) for bit in bits), sep="")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## More bits, or more tables?
#
# A **table** holds the buckets of one set of planes. With several tables, a match in any one makes
# a candidate.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** what does one more bit do to the candidates? And one more table?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Bits and tables

# %% [markdown]
# ### Play: buckets
#
# Each table's lines have their own colour. If a query's buckets are all empty, the library ignores
# the last bits until it finds some candidates.
#
# **Predict first.** What does one more bit do to the number of candidates? And one more table?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_buckets()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - A new bit is a new line. It can cut the query's bucket down, and never makes it larger.
# - Drag the star close to a line: true neighbours on the other side are missed.
# - A new table brings another bucket, which often holds the points that the first one missed.
# - Some candidates are far from the query. That costs time, but the ranking removes them.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The chance of finding a point
#
# One plane leaves it on the query's side with probability $p$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# All $m$ bits of a table agree: $p^m$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# All $L$ tables fail: $(1 - p^m)^L$.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$P(\text{candidate}) = 1 - (1 - p^m)^L$$

# %% [markdown]
# ### Why it works
#
# Suppose that one random plane leaves a point on the query's side with probability $p$. The planes
# are independent, so all $m$ bits of a table agree with probability $p^m$. The point is missed only
# if each of the $L$ tables fails. So
#
# $$P(\text{candidate}) = 1 - (1 - p^m)^L .$$
#
# Compare a near point, with $p = 0.9$, and a far one, with $p = 0.5$.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Near points against far points
#
# A near point has $p = 0.9$, and a far one has $p = 0.5$.

# %% slideshow={"slide_type": "fragment"} tags=["demo"]
for m, L in [(1, 1), (10, 1), (10, 10)]:
    near, far = (1 - (1 - p**m) ** L for p in (0.9, 0.5))
    print(f"m = {m:2}, L = {L:2}:   near {near:.3f}   far {far:.3f}")

# %% [markdown]
# More bits keep the far point out, but lose the near one too. More tables find the near one again.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# More bits keep far points out. More tables find near points again.

# %% [markdown]
# ### Exercise: the chance of a miss, by hand
#
# An index has 4 tables of 5 bits each. Each plane *separates* the query from its nearest neighbour
# with probability 0.2. What is the probability that the search **misses** that neighbour? Give **3
# decimals** or more.

# %% tags=["exercise"]
# Exercise: miss_by_hand
miss_by_hand = ...

# %%
ml.check("miss_by_hand")

# %% [markdown]
# For more practice, here is a problem with new numbers.

# %% tags=["demo"]
ml.practice("lsh_miss")

# %% [markdown]
# ### Exercise: look up a query
#
# Write `lsh_search(X, buckets, q, q_buckets, k)`. The hashing has been done, and each signature has
# been turned into a bucket number.
#
# - `X` is an $N \times d$ array of floats, and `buckets` is $N \times L$: row `j` of `X` is in
#   bucket `buckets[j, t]` of table `t`.
# - The query `q` has $d$ numbers, and it is in bucket `q_buckets[t]` of table `t`.
#
# Return the row numbers, in `X`, of the `k` nearest candidates by Euclidean distance, nearest
# first. If there are fewer than `k` candidates, return those that there are: with none, an empty
# list or array. No distances tie.
#
# For example, with `buckets = [[0, 1], [2, 3], [1, 0]]` and `q_buckets = [0, 3]`, rows 0 and 1 are
# the candidates. Row 2 is not: its bucket 0 is in the wrong table. `mask.any(axis=1)` says which
# rows of a mask hold a `True`, and `np.flatnonzero(mask)` lists the places where a 1-D mask is
# `True`.


# %% tags=["exercise"]
# Exercise: lsh_search
def lsh_search(X, buckets, q, q_buckets, k):
    """The rows of the k nearest points that share a bucket with the query, nearest first."""
    return ...


# %%
ml.check(lsh_search)

# %% [markdown]
# Here are 8 tables of 8 bits for the digits. Your function looks for the five nearest to digit 0,
# among all the others.

# %% tags=["demo"]
table_planes = np.random.default_rng(0).normal(size=(8, 64, 8))  # table, feature, bit
signatures = (digits - digits.mean(axis=0)) @ table_planes > 0
buckets = (signatures @ 2 ** np.arange(8)).T  # each signature, read as a binary number
with ml.guarded():
    ml.require(lsh_search)
    print("yours:", np.array(lsh_search(digits[1:], buckets[1:], digits[0], buckets[0], 5)))
    print("exact:", ml.KDTree(digits[1:]).query(digits[:1], k=5)[1][0])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## How good is approximate?
#
# **Recall** is the share of the true $k$ nearest neighbours that a search returns.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Predict:** for a recall of 0.9 from few candidates, do we want few bits and few tables, or many
# of each?

# %% [markdown]
# ## How good is approximate?
#
# An approximate search is judged by its **recall**: the share of the true $k$ nearest neighbours
# that it returns, averaged over many queries. An exact search has recall 1.
#
# ### Play: recall against work
#
# Here 100 digits look for their 5 nearest among all the others. The best place is the top left
# corner.
#
# **Predict first.** You want a recall of 0.9 from as few candidates as you can. Is it better to
# have few bits and few tables, or many of each?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recall against work, on the digits

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_trade_off()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - More tables raise the recall and the number of candidates. More bits tend to lower both.
# - Many of each need the fewest candidates: compare 4 bits and 4 tables with 14 bits and 32 tables.
#   Both reach 0.9, and measure fewer digits than the k-d tree did.
# - Tables are not free. Each one lists all $N$ points, and each bit costs the query a dot product.
#   On data this small, hashing can cost more than the candidates do. But the cost of a bit does not
#   grow with $N$, which is why LSH is useful on millions of points.
#
# </details>

# %% [markdown]
# ### Exercise: recall
#
# Write `recall(found, true)`. Both are arrays of row numbers, with one row for each query and $k$
# columns: what a search returned, and the true neighbours. No number repeats within a row, and the
# order within a row does not matter. Return one number, the recall.
#
# For example, with `found = [[4, 7], [1, 2]]` and `true = [[7, 4], [2, 7]]`, the first query finds
# both and the second finds one, so the recall is 0.75. `set(a) & set(b)` holds what `a` and `b`
# share.


# %% tags=["exercise"]
# Exercise: recall
def recall(found, true):
    """The share of each query's true neighbours that were found, averaged over the queries."""
    return ...


# %%
ml.check(recall)

# %% [markdown]
# Your function now shows where LSH fails. Settings that work well for the digits miss most of the
# neighbours among random features. There the nearest point is hardly nearer than any other, so a
# plane cannot tell near from far.

# %% tags=["demo"]
with ml.guarded():
    ml.require(recall)
    for name, points in {"digits": digits, "64 random features": noise}.items():
        true = ml.KDTree(points[100:]).query(points[:100], k=5)[1]
        hashed = ml.LSHIndex(points[100:], n_tables=16, n_bits=12, random_state=0)
        print(f"{name}: recall {recall(hashed.query(points[:100], k=5)[1], true):.2f}")

# %% [markdown]
# ### In your own words
#
# A friend uses a k-d tree to search a million photographs, each described by 500 numbers. It is
# slower than brute force, and they fear that its answers are wrong too. In three or four sentences,
# explain what is happening, what you would try, and how you would check that it is good enough.

# %% [markdown] tags=["written"]
# **Your answer (slow_tree).** *Double-click here, and write in place of this sentence.*

# %% [markdown]
# ## The library's code
#
# This is the library's k-d search. It is a compiled loop, and it keeps a stack of waiting nodes
# where yours calls itself. Can you find where it prunes, descends and scans?

# %% tags=["demo"]
ml.show_source(kdtree.search)

# %% [markdown]
# ## Test yourself

# %% tags=["demo"]
ml.quiz("06")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# | Search | Answer | Suits |
# |---|---|---|
# | Brute force | Exact | Few points, or few queries |
# | k-d tree | Exact | Many points, few dimensions |
# | LSH | Approximate | Many points, many dimensions |

# %% [markdown]
# ## Recap
#
# | Search | Answer | Suits |
# |---|---|---|
# | Brute force | Exact | Few points or few queries; many dimensions, when no miss is allowed |
# | k-d tree | Exact | Many points that vary in few directions |
# | LSH | Approximate | Very many points in many dimensions, whose neighbours are truly close |
#
# - A k-d tree cuts at medians. Its search backtracks, and prunes only boxes that cannot hold a
#   winner.
# - LSH ranks only the points that share a bucket with the query. More bits mean fewer candidates,
#   and more tables mean fewer misses. Always measure its recall.
#
# `ml.KNeighborsClassifier` chooses between the two exact searches for you.

# %% [markdown]
# ### In scikit-learn
#
# Its `KDTree` is used in the same way. It has no LSH: for approximate search on a large scale,
# people use libraries such as Faiss.
#
# ```python
# from sklearn.neighbors import KDTree
#
# theirs, _ = KDTree(pixels).query([paint], k=5)
# ours, _ = ml.KDTree(pixels).query([paint], k=5)
# assert np.allclose(theirs, ours)
# ```
#
# ### Further reading
#
# - Russell and Norvig, *Artificial Intelligence: A Modern Approach*, 4th edition, section 19.7.
# - Friedman, Bentley and Finkel (1977), "An algorithm for finding best matches in logarithmic
#   expected time", *ACM Transactions on Mathematical Software* 3: the k-d search.
# - Leskovec, Rajaraman and Ullman, *Mining of Massive Datasets*, chapter 3: LSH for many distances.

# %%
ml.progress()
