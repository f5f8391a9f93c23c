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
# # Welcome
#
# Decision trees, nearest neighbours, ensembles and clustering

# %% [markdown]
# # Welcome
#
# After this lesson you will be able to:
#
# - run a lesson, play with its explorers, and get help from `check` and `hint`;
# - keep your work safe, and hand it in;
# - use the few NumPy ideas that the whole course needs.
#
# Allow about 45 minutes, or more if NumPy is new to you.
#
# A lesson is a column of *cells*. Click the code cell below and press **Shift+Enter** to run it and
# move on. Go down the page like that. If you lose track of which cells have run, choose **Kernel →
# Restart Kernel and Run All Cells**: it keeps everything that you have typed.
#
# **Does your address bar say `binder`?** Then you are on Binder: a borrowed machine, which
# forgets everything after ten idle minutes. Read "Keep your work", near the end, before any break.
#
# This first cell loads NumPy as `np`, and the course's own code, which we call *the library*, as
# `ml`. Every lesson starts with such a cell, and nothing below it works until it has run.

# %%
import numpy as np

import course_ml as ml
from course_ml.widgets.welcome import explore_nearest_penguin

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## What kind of penguin is the star?

# %% slideshow={"slide_type": "-"} tags=["deck"]
known = ml.load_penguins(["bill_length_mm", "bill_depth_mm"])
from course_ml.plots.neighbors import show_new_penguin

show_new_penguin(known.X[::6], known.y[::6], np.array([44.6, 17.6]))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# A simple rule: guess the species of the **nearest** known penguin.
#
# Where would you trust that guess least?

# %% [markdown]
# ## What kind of penguin is this?
#
# Biologists at Palmer Station in Antarctica measured penguins of three species (Gorman, Williams
# and Fraser, 2014). You find a new penguin, the star, and measure its bill. Which species is it?
#
# The picture below is an **explorer**. Drag the star, or click where you want it. Without a mouse,
# reach a slider with Tab and move it with the arrow keys. Before each explorer, we ask you for a
# prediction. Do make one: being wrong is the quickest way to learn.
#
# **Predict first.** We guess the species of the nearest known penguin. Where would you trust that
# guess least?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The nearest known penguin

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_nearest_penguin()

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Machine learning
#
# A rule that comes from **examples**, and that can be wrong.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# So we always ask two things:
#
# - How is the rule learnt?
# - How well does it do on *new* examples?

# %% [markdown]
# <details><summary>What to notice (click to open)</summary>
#
# - Deep inside a group, the guess is steady.
# - Where two groups meet, the smallest move changes it.
# - Far from all of them, you still get a guess, though nothing there supports it.
#
# </details>
#
# That is a small example of machine learning: a rule that comes from examples, and that can be
# wrong.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Supervised learning
#
# Each example comes with the right answer.
#
# - Lessons 1 to 3: decision trees
# - Lessons 4 to 6: nearest neighbours
# - Lessons 7 and 8: ensembles, and support vector machines

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Unsupervised learning
#
# There are no answers. We look for structure.
#
# - Lesson 9: k-means
# - Lesson 10: EM and Gaussian mixtures

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Lesson 11 tries the methods on a table of your own.

# %% [markdown]
# ## The map of the course
#
# In lessons 1 to 8, each example comes with the right answer, and we learn to predict it. That is
# **supervised learning**. In lessons 9 and 10 there are no answers, and we look for structure:
# **unsupervised learning**. A lesson takes two hours or more. Each says how long at its
# top, and the long ones mark a place for a break.
#
# | Lesson | The question |
# |:--|:--|
# | 01 Information gain | Which question tells you most? |
# | 02 Decision trees | How do questions add up to a model? |
# | 03 Regression trees | What if the answer is a number? |
# | 04 Nearest neighbours | Why not just look at similar examples? |
# | 05 The curse of dimensionality | Why is nothing near, in many dimensions? |
# | 06 Fast neighbour search | How do you find the nearest without trying them all? |
# | 07 Ensembles | Why is a crowd of trees wiser than one? |
# | 08 Support vector machines | Which boundary is safest? |
# | 09 k-means | Which groups are there, when nobody has labelled them? |
# | 10 EM and Gaussian mixtures | What if groups overlap? |
# | 11 Your own data | What works on *your* table? |
#
# To open one, double-click it in the file list on the left.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Examples, features and labels
#
# | bill length | bill depth | species |
# |--:|--:|:--|
# | 39.1 | 18.7 | Adelie |
# | 46.1 | 13.2 | Gentoo |
# | 46.5 | 17.9 | Chinstrap |

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# A row is an **example**.
#
# What we measure is a **feature**. What we predict is the **label**.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Notation
#
# $X$ has $N$ rows, one for each example.
#
# It has $d$ columns, one for each feature.
#
# $y$ holds the $N$ labels.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The different labels are the **classes**.

# %% [markdown]
# ## Data is an array
#
# Each penguin is an **example**, each thing measured on it is a **feature**, and its species, which
# we want to predict, is its **label**. We keep data in a NumPy array `X`, with one row for each of
# the $N$ examples and one column for each of the $d$ features. The array `y` holds the labels.
#
# Here are five of the penguins. The columns are the bill's length and its depth, in millimetres.

# %%
penguins = ml.load_penguins(["bill_length_mm", "bill_depth_mm"])
X, y = penguins.X[::70], penguins.y[::70]  # every 70th row
print(X)
print(y)
print("shape (N, d):", X.shape)

# %% [markdown]
# Square brackets pick rows first and columns second, counting from 0. A colon means "all".

# %%
print("example 0:      ", X[0])
print("feature 1:      ", X[:, 1])
print("examples 4 and 2:", X[[4, 2]].tolist())

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A mask picks rows
#
# `lengths = np.array([39, 46, 35, 50, 38])`

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# `lengths > 40` is `[False, True, False, True, False]`

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# `lengths[lengths > 40]` is `[46, 50]`

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The mask's sum, 2, is a **count**. Its mean, 0.4, is a **share**.

# %% [markdown]
# A comparison gives one `True` or `False` for each item: a **mask**. A mask picks rows, and `~`
# swaps its `True` and `False`. Since `True` counts as 1, a mask's sum is a count and its mean is a
# **share**: a fraction of the whole, from 0 to 1.

# %%
is_adelie = y == "Adelie"
print(is_adelie)
print(X[is_adelie])
others = ~is_adelie
print("not Adelie: count", others.sum(), " share", others.mean())

# %% [markdown]
# ### Exercise: your first answer
#
# In an exercise cell, put your answer in place of the `...`, and run the cell. Then run the
# `check` below it, as often as you like. Keep the name, and leave the `# Exercise` line alone.
#
# Of the five penguins in `X`, what share has a bill **longer than 40 mm**? Give a number between
# 0 and 1, to **2 decimals**. Try a wrong answer first, such as the count, to see what happens.

# %% tags=["exercise"]
# Exercise: long_bill_share
long_bill_share = ...

# %%
ml.check("long_bill_share")

# %% [markdown]
# `check` says *not attempted*, *crashed*, *wrong* or *right*. It knows the usual mistakes, and
# tells you which one you made. If you are still stuck, ask for a hint. Each exercise has three, and
# each run of this cell shows one more. Hints cost nothing. Later lessons also have *stretch*
# exercises. They are harder, and `check` and the grader treat them like any other.

# %%
ml.hint("long_bill_share")

# %% [markdown]
# ### Exercise: class proportions
#
# The different labels are called **classes**. `np.unique` finds them, in sorted order, and can
# count them too.

# %%
classes, counts = np.unique(["b", "a", "b", "b"], return_counts=True)
print(classes, counts)

# %% [markdown]
# Write `class_proportions(labels)`. It takes a list or an array of labels, and returns the share
# of each class, in the sorted order of the classes. For the labels above, that is `[0.25, 0.75]`.
# You may return a list, a tuple or an array, here and wherever a result is several numbers.


# %% tags=["exercise"]
# Exercise: class_proportions
def class_proportions(labels):
    """The share of each class, in the sorted order of the classes."""
    return ...


# %%
ml.check(class_proportions)

# %% [markdown]
# After its check, each of your functions is put to work. Here it counts all the penguins.
# `ml.require` makes the cell wait until your answer is right, and `ml.guarded` turns any error into
# a note, so that Run All always reaches the end.

# %% tags=["demo"]
with ml.guarded():
    ml.require(class_proportions)
    for species, share in zip(np.unique(penguins.y), class_proportions(penguins.y)):
        print(f"{species:10} {share:.0%}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# $$A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 9 \end{pmatrix}$$
#
# How many numbers does `A.sum(axis=0)` give?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Two: 9 and 15. The **axis** is the direction that disappears.

# %% [markdown]
# ## Whole arrays at once
#
# `sum`, `mean`, `min` and their like take an `axis`, which names the direction that *disappears*.
# With `axis=0` the rows are merged, which leaves one number for each column.

# %%
A = np.array([[1, 2], [3, 4], [5, 9]])
print("all:   ", A.sum())
print("axis=0:", A.sum(axis=0))
print("axis=1:", A.sum(axis=1))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Broadcasting
#
# A row is repeated to fit the array.
#
# $$\begin{pmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 9 \end{pmatrix} - {(1 \;\; 2)}
# = \begin{pmatrix} 0 & 0 \\ 2 & 2 \\ 4 & 7 \end{pmatrix}$$

# %% [markdown]
# Arithmetic works item by item. If the shapes differ, NumPy lines them up from the right, and
# repeats any direction that is missing or has length 1. This is **broadcasting**. So a row of
# shape `(2,)` is subtracted from *every* row of an array of shape `(3, 2)`.

# %%
print(A - np.array([1, 2]))

# %% [markdown]
# To give each *row* a number of its own, first turn those numbers into a column, of shape `(3, 1)`.
# `None` in square brackets adds a direction of length 1. Here we multiply the three rows by 1, 10
# and 100.

# %%
column = np.array([1, 10, 100])[:, None]
print(column.shape)
print(A * column)

# %% [markdown]
# ### Exercise: centre the columns
#
# Write `center_columns(X)`. It takes an array of floats of shape `(N, d)`, and returns a new one in
# which each column has had its own mean subtracted. For example, `[[1, 10], [3, 30]]` becomes
# `[[-1, -10], [1, 10]]`. Do not change `X` itself.


# %% tags=["exercise"]
# Exercise: center_columns
def center_columns(X):
    """X with the mean of each column subtracted from that column."""
    return ...


# %%
ml.check(center_columns)

# %% [markdown]
# Centred data shows at once who is above the average, and who is below. Which of our five penguins
# has the longest bill? Which has the thinnest?

# %% tags=["demo"]
with ml.guarded():
    ml.require(center_columns)
    for species, (length, depth) in zip(penguins.y[::70], center_columns(penguins.X[::70])):
        print(f"{species:10} length {length:+5.1f} mm   depth {depth:+5.1f} mm")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Distance
#
# $$\sqrt{(x_1 - q_1)^2 + \dots + (x_d - q_d)^2}$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# From $q = (1, 2)$ to $x = (4, 6)$:
#
# $$\sqrt{3^2 + 4^2} = 5$$

# %% [markdown]
# ### Exercise: the distance to every row
#
# The distance between two points $x$ and $q$ with $d$ features each comes from Pythagoras:
#
# $$\sqrt{(x_1 - q_1)^2 + \dots + (x_d - q_d)^2} .$$
#
# Write `distances_to(X, q)`, for an array `X` of shape `(N, d)` and an array `q` of shape `(d,)`.
# It returns the $N$ distances from `q` to the rows of `X`. You will want `** 2` and `np.sqrt`.
# A loop is fine, but can you do without?


# %% tags=["exercise"]
# Exercise: distances_to
def distances_to(X, q):
    """The distance from the point q to each row of X."""
    return ...


# %%
ml.check(distances_to)

# %% [markdown]
# Often we want to know *where* the smallest value is. `np.argmin` gives its position, and
# `np.argmax` that of the largest. `np.argsort` gives all positions, from the smallest value to the
# largest.

# %%
lengths = np.array([7.0, 2.0, 5.0])
print(np.argmin(lengths), np.argsort(lengths), lengths[np.argsort(lengths)])

# %% [markdown]
# That is all that the first explorer needs, so now your own function can drive it. Its top line
# always says whose code is running. After you change your function, run its cell and then this one.

# %% tags=["demo"]
explore_nearest_penguin(distances_to)

# %% [markdown]
# ### In your own words
#
# Each lesson has one written question, which your instructor marks. Double-click the answer cell,
# keep the bold words, write after them, and press Shift+Enter.
#
# In either explorer, find a place for the star where you would not trust the guess. Where is it,
# and what would make the guess there more reliable?

# %% [markdown] tags=["written"]
# **Your answer (doubtful_guess).** *Double-click here, and write in place of this sentence.*

# %% [markdown]
# ## Practise, and test yourself
#
# Two more kinds of cell help you to prepare for an exam. They carry no marks, and what you enter in
# them is not saved.
#
# A **practice problem** is a calculation for pencil and paper. Fill in each step, and it tells you
# which step went wrong, and why. You can open the full worked solution. **New numbers** gives you
# another problem.

# %% tags=["demo"]
ml.practice("distance")

# %% [markdown]
# A **quiz** asks about the ideas. Each wrong option is something that people really believe, so
# read its explanation even if you were right. Every lesson has a quiz before its recap.

# %% tags=["demo"]
ml.quiz("00")

# %% [markdown]
# ## Keep your work, and hand it in
#
# Save with **Ctrl+S** (**Cmd+S** on a Mac). From your first save, a lesson is two files that stay
# in step: the `.py` with the text and the code, and an `.ipynb` that has the outputs too. Open
# either one.
#
# **On Binder, nothing is kept.** After ten idle minutes, the machine and your files are gone. So:
#
# 1. Whenever you pause, save. Right-click the lesson's `.ipynb` (the orange icon) in the file list,
#    and choose **Download**.
# 2. Next time, close that lesson's tab if it is open. Upload your file with the arrow above the
#    file list, and choose **Overwrite** if asked.
# 3. Double-click it. Your work always wins over the blank lesson.
#
# **To hand in,** upload the `.ipynb` where your instructor tells you, under any name. The grader
# runs your notebook from the top, as Run All does. It calls your functions on new inputs of the
# same kinds as `check` uses, so they must work in general.
#
# - Write your functions in Python and NumPy. You may call the library where an exercise says so.
#   Handing the whole task to it, or using SciPy or scikit-learn, earns nothing: `check` says so.
# - Add cells, helpers and prints as you please. Before you hand in, restart the kernel and run all
#   cells. What `check` then calls right is what the grader will test.
#
# For a dry run of the grader, on the same inputs as `check`, save and then run
# `!course-ml check 00_welcome.ipynb` in a new cell.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Concept question

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("00").slide(3)[0]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The answer

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("00").slide(3)[1]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - A model is a rule that is learnt from examples.
# - Rows are examples, and columns are features.
# - With labels, learning is supervised. Without them, it is unsupervised.

# %% [markdown]
# ## Recap
#
# - Predict, play, and then open "What to notice".
# - `ml.check` names your mistake, `ml.hint` gives a hint, and `ml.progress` adds up a lesson.
# - `ml.practice` gives problems with new numbers, and `ml.quiz` asks about the ideas.
# - Rows are examples and columns are features. Masks pick rows, `axis` is the direction that
#   disappears, and broadcasting saves you a loop.
#
# ### Further reading
#
# - The NumPy user guide: "NumPy: the absolute basics for beginners" and "Broadcasting".

# %%
ml.progress()
