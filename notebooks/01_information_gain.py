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
# # Entropy and information gain
#
# After this lesson you will be able to:
#
# - measure in bits how mixed a set of labels is, for any number of classes;
# - work out, by hand and in code, how much a question tells you about the label;
# - say when that measure misleads, and repair it.

# %%
import numpy as np

import course_ml as ml
from course_ml.plots.board import write_out_gain
from course_ml.plots.entropy import show_surprise_and_entropy
from course_ml.widgets.entropy import explore_attributes, explore_entropy, explore_threshold

# %% [markdown]
# ## Which question should the optician ask first?
#
# A patient can be given **hard** contact lenses, **soft** ones, or **none**. Here are 24 cases
# (Cendrowska, 1987). Each row is an *example*. The last column is its *label*, which we want to
# predict, and the label's three possible values are the *classes*. The other four columns are
# *features*, also called *attributes*: things that we can ask about.
#
# You need no optics. The three ages run young, pre-presbyopic, presbyopic. A myope is
# short-sighted, a hypermetrope is long-sighted, and an astigmatic eye is unevenly curved.

# %%
patients = ml.load_lenses()
patients

# %% [markdown]
# Suppose that you may ask about one attribute only, and must then guess the lenses. Look through
# the table and pick one. Keep your choice in mind.
#
# A good question leaves you less unsure than you were. So to compare questions, we need a number
# for being unsure.

# %% [markdown]
# ## Surprise, and its average
#
# An outcome that was certain tells you nothing. A rare one tells you a lot. The **surprise** of
# an outcome with probability $p$ is
#
# $$I(p) = \log_2 \frac{1}{p} = -\log_2 p .$$
#
# Its unit is the **bit**. Heads on a fair coin is 1 bit, and each halving of the probability adds
# one more. Logarithms in this lesson are always to base 2.

# %%
for p in [1, 1 / 2, 1 / 4, 1 / 8]:
    print(f"probability {p:<5}  surprise {np.log2(1 / p):.0f} bits")

# %% [markdown]
# Now take a set $S$ of examples in $k$ classes, and let $p_i$ be the share of them in class $i$.
# Draw one example at random and look at its label. Your *average* surprise is the **entropy**:
#
# $$H(S) = \sum_{i=1}^{k} p_i \log_2 \frac{1}{p_i} = -\sum_{i=1}^{k} p_i \log_2 p_i .$$
#
# Mind the minus sign in the second form. Each $\log_2 p_i$ is negative or zero, and entropy is
# never negative.
#
# With two classes, whose shares are $q$ and $1 - q$, the entropy has a name of its own:
#
# $$B(q) = -q \log_2 q - (1 - q) \log_2 (1 - q) .$$

# %%
show_surprise_and_entropy()

# %% [markdown]
# A fair coin is the hardest to call, at 1 bit. A coin that nearly always lands heads can surprise
# you greatly, but does it so seldom that its entropy is near 0.

# %% [markdown]
# ### What if a class is empty?
#
# Then the sum holds $0 \log_2 0$, and $\log_2 0$ does not exist. Watch the term as $p$ shrinks.

# %%
for p in [0.1, 0.001, 0.00001]:
    print(f"p = {p:.5f}   -p log2 p = {-p * np.log2(p):.5f}")

# %% [markdown]
# It goes to zero, so we agree that $0 \log_2 0 = 0$: a class that never turns up adds nothing.
# NumPy has not heard of this agreement, and returns `nan`. Code must leave empty classes out.

# %% [markdown]
# ### Play: from counts to entropy
#
# The sliders start at our table's counts. On the right, each class is a block as wide as its
# share and as tall as its surprise. The entropy is their average height, with wide blocks counting
# for more: the level that they would settle at if they melted.
#
# **Predict first.** Which counts make the entropy smallest, and which make it largest? What
# happens to it if you double every count?

# %%
explore_entropy()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - With one class only, the entropy is 0. We call such a set *pure*.
# - It is largest when the counts are equal. Then it is $\log_2 k$: for three classes, more than
#   1 bit.
# - Doubling changes nothing. Only the shares matter.
# - A rare class has a tall block but a thin one, so it adds little.
#
# </details>

# %% [markdown]
# ### Exercise: entropy
#
# Write `entropy(labels)`. It takes a list or an array of strings or numbers, in any number of
# classes, and returns their entropy in bits. For example, `["a", "a", "b", "c"]` has the shares
# ½, ¼ and ¼, and the entropy 1.5.
#
# `np.unique(labels, return_counts=True)` returns two arrays: the distinct labels, and how often
# each occurs.


# %% tags=["exercise"]
# Exercise: entropy
def entropy(labels):
    """The entropy of the labels, in bits."""
    return ...


# %%
ml.check(entropy)

# %% [markdown]
# Now let your function drive the picture. The dashed line is drawn at whatever your code returns.
# Does it sit at the average height of the blocks?

# %%
explore_entropy(entropy)

# %% [markdown]
# ## What a question leaves, and what it gains
#
# Asking about an attribute $A$ **splits** the set $S$ into **branches**, one for each answer.
# Write $S_v$ for the examples whose answer is $v$, and $|S_v|$ for their number.
#
# A random example lands in branch $v$ with probability $|S_v| / |S|$, and there your uncertainty
# is $H(S_v)$. So the entropy that you expect to be left with is
#
# $$\mathrm{Remainder}(A) = \sum_v \frac{|S_v|}{|S|} \, H(S_v) .$$
#
# The **information gain** is the entropy that you expect to lose:
#
# $$\mathrm{Gain}(A) = H(S) - \mathrm{Remainder}(A) .$$
#
# Keep branches and classes apart. A branch is an answer to the *question*, a class is a value of
# the *label*, and one branch can hold several classes.

# %% [markdown]
# ### Two classes: wait for a table, or leave?
#
# In Russell and Norvig's restaurant example, 6 of 12 diners wait and 6 leave. With two classes,
# a set with $a$ examples of one and $b$ of the other has the entropy $B\big(a / (a + b)\big)$, so
# we start at $B(6/12) = 1$ bit. First we ask how busy the restaurant is: empty, with some patrons,
# or full.

# %%
decision = ["leave"] * 2 + ["wait"] * 4 + ["wait"] * 2 + ["leave"] * 4
patrons = ["empty"] * 2 + ["some"] * 4 + ["full"] * 6
print(write_out_gain(decision, patrons))

# %% [markdown]
# Two branches are pure, so the question settles half of the cases outright. Now ask instead what
# type of food is served.

# %%
decision = ["wait", "leave"] * 6
food = ["French"] * 2 + ["Italian"] * 2 + ["Thai"] * 4 + ["burger"] * 4
print(write_out_gain(decision, food))

# %% [markdown]
# Every branch is as mixed as the whole was. You have asked a question, and learnt nothing.

# %% [markdown]
# ## The worked example, with three classes
#
# Back to the optician. Nothing changes, except that each entropy now has three terms. Let us try
# the tear rate. **Step 1:** count each class in each branch. Below, a row is a branch and a column
# is a class. (The counting is done by pandas, a package for tables. No exercise here needs it.)

# %%
lenses, tear_rate = patients["lenses"], patients["tear_rate"]
patients.groupby(["tear_rate", "lenses"]).size().unstack(fill_value=0)

# %% [markdown]
# **Step 2:** find the entropy before the split, from the totals of the columns.

# %%
p = np.array([4, 15, 5]) / 24
before = np.sum(p * np.log2(1 / p))
print("shares   ", p.round(4))
print("surprises", np.log2(1 / p).round(4))
print("products ", (p * np.log2(1 / p)).round(4))
print(f"H = {before:.4f}")

# %% [markdown]
# **Step 3:** find each branch's entropy. Patients with a reduced tear rate all get no lenses, so
# that branch has entropy 0. In the other branch, the shares are out of its own 12 patients.

# %%
p = np.array([4, 3, 5]) / 12
normal, reduced = np.sum(p * np.log2(1 / p)), 0.0
print(f"H(normal) = {normal:.4f}")

# %% [markdown]
# That is *more* than we started with! One branch can have more entropy than the whole set. The
# weighted average of all the branches cannot, so a gain is never negative.
#
# **Step 4:** weight each branch by its size, and subtract.

# %%
after = 12 / 24 * normal + 12 / 24 * reduced
print(f"Remainder = {after:.4f}, Gain = {before - after:.4f} bits")
print(f"The library agrees: {ml.information_gain(lenses, tear_rate):.4f} bits")

# %% [markdown]
# ### Play: which question first?
#
# **Predict first.** Does any attribute beat the tear rate? Age has three branches, and the others
# have two. Does that help it?

# %%
explore_attributes()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The tear rate wins, because one of its branches is pure. Was it your choice at the start?
# - Astigmatism comes second, with no pure branch: each of its branches rules out one class.
# - Age gains almost nothing. Its three branches all look much like the whole table.
#
# </details>

# %% [markdown]
# ### Exercise: the second question, by hand
#
# A patient's tear rate turns out to be normal, which leaves these 12 cases. What do we gain *now*
# by asking about astigmatism?

# %%
remaining = patients[tear_rate == "normal"]
remaining.groupby(["astigmatic", "lenses"]).size().unstack(fill_value=0)

# %% [markdown]
# Follow the four steps on paper, or use the cell as a calculator, with `np.log2`. Give the gain
# in bits, to **3 decimals** or more. On paper, keep at least 4 decimals along the way. If you copy
# the code of step 3, leave out the counts that are 0.

# %% tags=["exercise"]
# Exercise: gain_by_hand
gain_by_hand = ...

# %%
ml.check("gain_by_hand")

# %% [markdown]
# ### Exercise: information gain
#
# Write `information_gain(labels, groups)`. The arguments are two NumPy arrays of the same length:
# example `j` has the label `labels[j]` and goes down the branch `groups[j]`. There can be any
# number of branches.
#
# `labels[groups == v]` picks the labels in branch `v`. For entropies, you may call `ml.entropy`
# or your own `entropy`.


# %% tags=["exercise"]
# Exercise: information_gain
def information_gain(labels, groups):
    """The gain in bits from splitting the labels into these groups."""
    return ...


# %%
ml.check(information_gain)

# %% [markdown]
# ## Questions about numbers
#
# A measurement has too many values to give each one a branch. So we pick a **threshold** $t$ and
# ask "is it at most $t$?". That makes two branches, and the gain is found as before.
#
# Here are penguins of three species, measured near Palmer Station in Antarctica (Gorman, Williams
# and Fraser, 2014). The left picture shows the birds, the middle one the two branches, and the
# right one the gain of every threshold. Drag the line, on the left or on the right.
#
# **Predict first.** Cover the right picture. Where is the best threshold on flipper length?
# Can one threshold remove all of the entropy?

# %%
explore_threshold()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The gain peaks where the Gentoos part from the other two species.
# - Near either end, one branch is pure but tiny. It has almost no weight, and gains almost nothing.
# - A yes-or-no answer carries at most 1 bit, and we start with more than that. Three species need
#   a second question. Asking one question after another is what a decision tree does.
#
# </details>
#
# Now draw the gain curve with your own function. The arithmetic under the picture stays the
# library's, so you can compare the two.

# %%
explore_threshold(information_gain)

# %% [markdown]
# ## Where gain misleads
#
# The clinic adds a column with each patient's ID number.
#
# **Predict first.** What is the gain of asking for the ID? Then choose `patient_id` below.

# %%
explore_attributes(with_id=True)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# Every branch holds one patient, so every branch is pure, and the gain is all of the entropy. No
# attribute can beat that. Gain favours attributes with many values, because small branches are
# often pure by luck.
#
# </details>

# %% [markdown]
# ### Exercise: gain ratio
#
# Gain favours attributes with many values. One repair is to charge a question for how finely it
# cuts the data. Its **split information** is the entropy of the *answers*, whatever the labels are:
#
# $$\mathrm{Split}(A) = -\sum_v \frac{|S_v|}{|S|} \log_2 \frac{|S_v|}{|S|},
# \qquad \mathrm{GainRatio}(A) = \frac{\mathrm{Gain}(A)}{\mathrm{Split}(A)} .$$
#
# Write `gain_ratio(labels, groups)`, for two arrays as before. If there is only one branch, the
# split information is 0: return 0 then. You may call `ml.entropy` and `ml.information_gain`.


# %% tags=["exercise"]
# Exercise: gain_ratio
def gain_ratio(labels, groups):
    """The gain divided by the split information, or 0 if there is only one branch."""
    return ...


# %%
ml.check(gain_ratio)

# %% [markdown]
# Does the repair work? Once your function is right, this prints the gain ratios of the ID and
# the tear rate. The tear rate should now win.

# %%
for name, groups in {"patient_id": np.arange(24), "tear_rate": np.array(tear_rate)}.items():
    ratio = gain_ratio(np.array(lenses), groups)
    print(name, "is waiting for your gain_ratio" if ratio in (..., None) else np.round(ratio, 3))

# %% [markdown]
# ### Exercise: Gini impurity
#
# Entropy is one measure of **impurity**, of how mixed a set is. Here is another. Draw two examples
# from $S$ at random, putting the first back before you draw the second. The **Gini impurity** is
# the probability that their labels *differ*.
#
# Work out the formula from the shares $p_i$, and write `gini(labels)`. For example,
# `["a", "a", "b", "c"]` has the impurity 0.625.


# %% tags=["exercise"]
# Exercise: gini
def gini(labels):
    """The probability that two labels drawn with replacement differ."""
    return ...


# %%
ml.check(gini)

# %% [markdown]
# ### In your own words
#
# The patient ID has the largest possible gain, and yet it is useless to the optician. In two or
# three sentences, explain why. How could you show that it is useless, using data and no formula?

# %% [markdown] tags=["written"]
# **Your answer (useless_id).** *Double-click here, and write in place of this sentence.*

# %% [markdown]
# ## Recap
#
# - Entropy is average surprise. It is 0 for a pure set, and $\log_2 k$ for $k$ equal classes.
# - Gain is the entropy before a split, minus the size-weighted entropy after it.
# - A number becomes a question through a threshold.
# - Gain favours attributes with many values. The gain ratio is one repair; asking only yes-or-no
#   questions, as our trees will, is another.
#
# Once your own `information_gain` is right, compare it with the library's: run
# `ml.show_source(ml.remainder, ml.information_gain)` in a new cell. In place of a mask for each
# branch, it sorts the labels by branch and cuts them apart, which is fast even for thousands.

# %% [markdown]
# ### In scikit-learn
#
# Information gain is also called *mutual information*. scikit-learn measures it with natural
# logarithms, so divide by $\ln 2$ to get bits. Its trees use the Gini impurity unless you ask for
# `criterion="entropy"`.
#
# ```python
# from sklearn.metrics import mutual_info_score
#
# bits = mutual_info_score(lenses, tear_rate) / np.log(2)
# assert np.isclose(bits, ml.information_gain(lenses, tear_rate))
# ```
#
# ### Further reading
#
# - Russell and Norvig, *Artificial Intelligence: A Modern Approach*, 4th edition, section 19.3.
# - Quinlan (1986), "Induction of decision trees", *Machine Learning* 1: gain and the gain ratio.
# - MacKay, *Information Theory, Inference, and Learning Algorithms*, chapter 4: why surprise is a
#   logarithm.

# %%
ml.progress()
