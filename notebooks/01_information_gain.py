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
# # Entropy and information gain
#
# Which question tells you most?

# %% [markdown]
# # Entropy and information gain
#
# After this lesson you will be able to:
#
# - measure in bits how mixed a set of labels is, for any number of classes;
# - work out, by hand and in code, how much a question tells you about the label;
# - say when that measure misleads, and repair it.
#
# Allow about two hours, in two sittings.

# %%
import numpy as np

import course_ml as ml
from course_ml.plots.entropy import show_surprise_and_entropy
from course_ml.questions.examples import worked
from course_ml.widgets.entropy import explore_attributes, explore_entropy, explore_threshold

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Which question should the optician ask first?
#
# 24 patients get **hard** lenses, **soft** lenses, or **none**.
#
# You may ask one thing: age, prescription, astigmatism or tear rate.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# A good question leaves you less unsure.
#
# So we need a number for being unsure.

# %% [markdown]
# ## Which question should the optician ask first?
#
# A patient can be given **hard** contact lenses, **soft** ones, or **none**. Here are 24 cases
# (Cendrowska, 1987). Each row is an *example*. The last column is its *label*, which we want to
# predict, and the label's three possible values are the *classes*. The other four columns are
# *features*, also called *attributes*: things that we can ask about.
#
# You need no optics. From youngest to oldest, the ages are young, pre-presbyopic and presbyopic. A
# myope is short-sighted, a hypermetrope is long-sighted, and an astigmatic eye is unevenly curved.
# The tear rate is how fast the eye makes tears.

# %%
patients = ml.load_lenses()
lenses, tear_rate = patients["lenses"], patients["tear_rate"]
patients

# %% [markdown]
# Suppose that you may ask about one attribute only, and must then guess the lenses. Look through
# the table and pick one. Keep your choice in mind.
#
# A good question leaves you less unsure than you were. So to compare questions, we need a number
# for being unsure.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Surprise
#
# An outcome with probability $p$ has the surprise
#
# $$I(p) = \log_2 \frac{1}{p} \quad \text{bits}$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# | $p$ | 1 | 1/2 | 1/4 | 1/8 |
# |---|---|---|---|---|
# | bits | 0 | 1 | 2 | 3 |

# %% [markdown]
# ## Surprise, and its average
#
# An outcome that was certain tells you nothing. A rare one tells you a lot. The **surprise** of
# an outcome with probability $p$ is
#
# $$I(p) = \log_2 \frac{1}{p} = -\log_2 p .$$
#
# It is also called *self-information*. Its unit is the **bit**. Heads on a fair coin is 1 bit, and
# each halving of the probability adds one more. Logarithms in this lesson are always to base 2.

# %%
for p in [1, 1 / 2, 1 / 4, 1 / 8]:
    print(f"probability {p:<5}  surprise {np.log2(1 / p):.0f} bits")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Entropy is average surprise
#
# A set $S$ has $k$ classes, with the shares $p_1, \dots, p_k$.
#
# $$H(S) = \sum_{i=1}^{k} p_i \log_2 \frac{1}{p_i} = -\sum_{i=1}^{k} p_i \log_2 p_i$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# An empty class adds nothing: $0 \log_2 0 = 0$.

# %% [markdown]
# Now take a set $S$ of examples in $k$ classes, and let $p_i$ be the share of them in class $i$.
# Draw one example at random and look at its label. Your *average* surprise is the **entropy**:
#
# $$H(S) = \sum_{i=1}^{k} p_i \log_2 \frac{1}{p_i} = -\sum_{i=1}^{k} p_i \log_2 p_i .$$
#
# Do not forget the minus sign in the second form. Each $\log_2 p_i$ is negative or zero, and
# entropy is never negative.
#
# With two classes, whose shares are $q$ and $1 - q$, the entropy has a name of its own:
#
# $$B(q) = -q \log_2 q - (1 - q) \log_2 (1 - q) .$$

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A fair coin is the hardest to predict

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_surprise_and_entropy()

# %% [markdown]
# A fair coin is the hardest to predict, at 1 bit. A coin that nearly always lands heads can
# surprise you greatly, but does it so seldom that its entropy is near 0.

# %% [markdown]
# ### What if a class is empty?
#
# Then the sum holds $0 \log_2 0$, and $\log_2 0$ does not exist. Watch the term as $p$ shrinks.

# %%
for p in [0.1, 0.001, 0.00001]:
    print(f"p = {p:.5f}   -p log2 p = {-p * np.log2(p):.5f}")

# %% [markdown]
# It goes to zero, so we agree that $0 \log_2 0 = 0$: a class that never occurs adds nothing. NumPy
# does not follow this convention, and returns `nan`. Code must leave empty classes out.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# Three classes have the counts 4, 15 and 5.
#
# What happens to the entropy if every count doubles?
#
# Which counts would make it largest? Which smallest?

# %% [markdown]
# ### Play: from counts to entropy
#
# The sliders start at our table's counts. On the right, each class is a block as wide as its share
# and as tall as its surprise. The entropy is their average height, with wide blocks counting for
# more. If the blocks melted, they would fill the picture to that height.
#
# **Predict first.** Which counts make the entropy smallest, and which make it largest? What
# happens to it if you double every count?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Entropy is the blocks' average height

# %% slideshow={"slide_type": "-"} tags=["demo"]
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

# %% tags=["demo"]
explore_entropy(entropy)

# %% [markdown]
# Can you do it on paper too?

# %% tags=["demo"]
ml.practice("entropy")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Information gain
#
# An attribute $A$ splits $S$ into branches $S_v$.
#
# $$\mathrm{Remainder}(A) = \sum_v \frac{|S_v|}{|S|} \, H(S_v)$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# $$\mathrm{Gain}(A) = H(S) - \mathrm{Remainder}(A)$$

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
# Another name for the remainder is *conditional entropy*. The **information gain** is the entropy
# that you expect to lose:
#
# $$\mathrm{Gain}(A) = H(S) - \mathrm{Remainder}(A) .$$
#
# Keep branches and classes apart. A branch is an answer to the *question*, a class is a value of
# the *label*, and one branch can hold several classes.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Two classes: wait for a table, or leave?
#
# Of 12 diners, 6 wait and 6 leave.

# %% slideshow={"slide_type": "fragment"} tags=["deck"]
worked("restaurant_patrons")["before"]

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# We ask how busy the restaurant is.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## How busy is the restaurant?

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("restaurant_patrons")["given", "branches", "gain"][1:]

# %% [markdown]
# ### Two classes: wait for a table, or leave?
#
# In Russell and Norvig's restaurant example, 6 of 12 diners wait and 6 leave. With two classes,
# a set with $a$ examples of one and $b$ of the other has the entropy $B\big(a / (a + b)\big)$, so
# we start at $B(6/12) = 1$ bit. First we ask how busy the restaurant is: empty, with some patrons,
# or full.

# %% tags=["demo"]
worked("restaurant_patrons")

# %% [markdown]
# Two branches are pure, so the question decides half of the cases at once. Now ask instead what
# type of food is served.

# %% tags=["demo"]
worked("restaurant_type")

# %% [markdown]
# Every branch is as mixed as the whole was. You have asked a question, and learnt nothing.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Three classes: ask about the tear rate

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("lenses")[1:]

# %% [markdown]
# ## The worked example, with three classes
#
# Back to the optician. Nothing changes, except that each entropy now has three terms. Let us try
# the tear rate.
#
# **Step 1:** count each class in each branch.

# %% tags=["demo"]
worked("lenses")["given"]

# %% [markdown]
# **Step 2:** find the entropy before the split, from each class's total.

# %% tags=["demo"]
worked("lenses")["before"]

# %% [markdown]
# **Step 3:** find each branch's entropy. In a branch, the shares are out of its own 12 patients.

# %% tags=["demo"]
worked("lenses")["branches"]

# %% [markdown]
# The normal branch has *more* entropy than we started with! One branch can have more entropy than
# the whole set. The weighted average of all the branches cannot, so a gain is never negative.
#
# **Step 4:** weight each branch by its size, and subtract.

# %% tags=["demo"]
worked("lenses")["gain"]

# %% [markdown]
# In code, each step is a line. Here is step 2, and then the library's result for all four steps.

# %%
p = np.array([4, 15, 5]) / 24
before = np.sum(p * np.log2(1 / p))
print(f"H = {before:.4f} bits")
print(f"Gain = {ml.information_gain(lenses, tear_rate):.4f} bits")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Concept question

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("01").slide(4)[0]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The answer

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("01").slide(4)[1]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# The tear rate gains 0.549 bits. Does any attribute beat it?
#
# Age has three branches, and the others have two. Does that help it?

# %% [markdown]
# ### Play: which question first?
#
# **Predict first.** Does any attribute beat the tear rate? Age has three branches, and the others
# have two. Does that help it?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Which question first?

# %% slideshow={"slide_type": "-"} tags=["demo"]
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
# by asking about astigmatism? Below, a row is a branch and a column is a class. (The counting is
# done by pandas, a package for tables. No exercise here needs it.)

# %%
remaining = patients[tear_rate == "normal"]
remaining.groupby(["astigmatic", "lenses"]).size().unstack(fill_value=0)

# %% [markdown]
# Follow the four steps on paper, or use the cell as a calculator, with `np.log2`. Give the gain in
# bits, to **3 decimals** or more. On paper, keep at least 4 decimals along the way. If you copy the
# code of step 2, leave out the counts that are 0.

# %% tags=["exercise"]
# Exercise: gain_by_hand
gain_by_hand = ...

# %%
ml.check("gain_by_hand")

# %% [markdown]
# For more practice, here is the same calculation with new numbers, checked step by step.

# %% tags=["demo"]
ml.practice("information_gain")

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

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Questions about numbers
#
# Pick a **threshold** $t$, and ask: is the value at most $t$?
#
# That makes two branches. The gain is found as before.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# Penguins of three species have different flipper lengths.
#
# Can one threshold remove all of the entropy?

# %% [markdown]
# This is a good place for a break.
#
# ## Questions about numbers
#
# A measurement has too many values to give each one a branch. So we pick a **threshold** $t$ and
# ask "is it at most $t$?". That makes two branches, and the gain is found as before.
#
# Here are penguins of three species, measured near Palmer Station in Antarctica (Gorman, Williams
# and Fraser, 2014). The left picture shows the birds, the middle one the two branches, and the
# right one the gain of every threshold. Drag the line on the left, or the ring on the right.
#
# **Predict first.** Cover the right picture. Where is the best threshold on flipper length?
# Can one threshold remove all of the entropy?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The gain of every threshold

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_threshold()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The gain peaks where the threshold separates the Gentoos from the other two species.
# - Near either end, one branch is pure but tiny. It has almost no weight, and gains almost nothing.
# - A yes-or-no answer carries at most 1 bit, and we start with more than that. Three species need
#   a second question. Asking one question after another is what a decision tree does.
#
# </details>
#
# Now draw the gain curve with your own function. The arithmetic under the picture stays the
# library's, so you can compare the two.

# %% tags=["demo"]
explore_threshold(information_gain)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# The clinic adds a column with each patient's ID number.
#
# What is the gain of asking for the ID?

# %% [markdown]
# ## Where gain misleads
#
# The clinic adds a column with each patient's ID number.
#
# **Predict first.** What is the gain of asking for the ID? Then choose `patient_id` below.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Where gain misleads

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_attributes(with_id=True)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# Every branch holds one patient, so every branch is pure, and the gain is all of the entropy. No
# attribute can beat that. Gain favours attributes with many values, because small branches are
# often pure by luck.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## One repair: the gain ratio
#
# Divide by the entropy of the *answers*.
#
# $$\mathrm{Split}(A) = -\sum_v \frac{|S_v|}{|S|} \log_2 \frac{|S_v|}{|S|}$$
#
# $$\mathrm{GainRatio}(A) = \mathrm{Gain}(A) \,/\, \mathrm{Split}(A)$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The ID falls to 0.289. The tear rate stays at 0.549.

# %% [markdown]
# ### Exercise: gain ratio
#
# One repair is to penalise a question for how finely it cuts the data. Its **split information** is
# the entropy of the *answers*, whatever the labels are:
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

# %% tags=["demo"]
with ml.guarded():
    ml.require(gain_ratio)
    for name, groups in {"patient_id": np.arange(24), "tear_rate": np.array(tear_rate)}.items():
        print(f"{name:12}{gain_ratio(np.array(lenses), groups):.3f}")

# %% [markdown]
# ### Do yes-or-no questions cure it?
#
# We could allow only thresholds, such as "is the ID at most 7?". Let us test that where there is
# nothing to learn. We give 24 patients random labels, and compare the ID with a random yes-or-no
# attribute.
#
# **Predict first.** Both are useless. In how many of 100 trials will the ID gain more?

# %% tags=["demo"]
rng, ids, wins = np.random.default_rng(0), np.arange(24), 0
for _ in range(100):
    random_labels, coin = rng.integers(2, size=(2, 24))
    best_of_id = max(ml.information_gain(random_labels, ids <= t) for t in ids[:-1])
    wins += round(best_of_id, 9) > round(ml.information_gain(random_labels, coin), 9)
print(f"The ID gains more in {wins} of 100 trials.")

# %% [markdown]
# The ID has 23 thresholds, so it has 23 chances to be lucky. The other attribute has one. Yes-or-no
# questions make the ID's gain smaller, but the bias towards many values remains.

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
# Let your function rank the optician's questions. It takes the place of $H$ in the gain. Does the
# same attribute come first?

# %% tags=["demo"]
with ml.guarded():
    ml.require(gini)
    for name in patients.columns.drop("lenses"):
        branches = [np.array(branch) for _, branch in lenses.groupby(patients[name])]
        fall = gini(np.array(lenses)) - sum(len(b) / 24 * gini(b) for b in branches)
        gain = ml.information_gain(lenses, patients[name])
        print(f"{name:14}fall in Gini {fall:.3f}   information gain {gain:.3f}")

# %% [markdown]
# ### In your own words
#
# The patient ID has the largest possible gain, and yet it is useless to the optician. In two or
# three sentences, explain why. How could you show that it is useless, using data and no formula?

# %% [markdown] tags=["written"]
# **Your answer (useless_id).** *Double-click here, and write in place of this sentence.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Concept question

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("01").slide(5)[0]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The answer

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("01").slide(5)[1]

# %% [markdown]
# ## Check your understanding
#
# These questions carry no marks. Each answer, right or wrong, comes with its reason.

# %% tags=["demo"]
ml.quiz("01")

# %% [markdown]
# ## The library's code
#
# Once your own `information_gain` is right, compare it with the library's. In place of a mask for
# each branch, it sorts the labels by branch and cuts them apart, which is fast even for thousands
# of branches.

# %% tags=["demo"]
ml.show_source(ml.remainder, ml.information_gain)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - Entropy is average surprise: 0 if pure, and $\log_2 k$ for $k$ equal classes.
# - Gain is the entropy before a split, minus the weighted entropy after it.
# - Gain favours attributes with many values. Yes-or-no questions only reduce that bias.

# %% [markdown]
# ## Recap
#
# - Entropy is average surprise. It is 0 for a pure set, and $\log_2 k$ for $k$ equal classes.
# - Gain is the entropy before a split, minus the size-weighted entropy after it.
# - A number becomes a question through a threshold.
# - Gain favours attributes with many values. The gain ratio is one repair. Asking only yes-or-no
#   questions, as our trees will, reduces this bias but does not remove it.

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
