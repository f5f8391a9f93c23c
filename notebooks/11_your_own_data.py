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
# # Your own data
#
# From a table to a tested model

# %% [markdown]
# # Your own data
#
# After this lesson you will be able to:
#
# - take a table of your own from a file to a tested model;
# - compare every model in the course with a baseline, without fooling yourself;
# - report what you found, and notice a result that is too good to be true.
#
# Allow about two and a half hours, in two sittings, and more for a table of your own.

# %%
from functools import partial

import numpy as np

import course_ml as ml
from course_ml.datasets.bundled import FILES
from course_ml.plots.results import show_target, summary, with_margin
from course_ml.plots.trees import figures, show_tree
from course_ml.questions.examples import worked
from course_ml.widgets.confusion import explore_confusion
from course_ml.widgets.contest import Scaled, entrants, is_quantity, usable_rows
from course_ml.widgets.upload import explore_upload

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Do measurements reveal a penguin's sex?
#
# Males and females look alike, so researchers test their blood.
#
# Would the bill, the flipper and the mass be enough?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# A model will give us a score. First we must learn to read one.

# %% [markdown]
# ## Do measurements reveal a penguin's sex?
#
# Male and female penguins look alike, so the researchers at Palmer Station tested their blood.
# Would measurements have been enough? That is our question until you bring your own. Any table will
# do, if it has a row for each example, a column for each feature, and one column to predict: the
# **target**.
#
# A target is either a *class*, such as the sex, or a *quantity*, such as the body mass. A score for
# either means little until you know what a simple guess would get. The **baseline** ignores the
# features. It always says the commonest class of the training rows or, for a quantity, their mean.

# %% [markdown]
# ### Play: try a table
#
# The explorer trains a model on three quarters of the rows, and scores it on the rest, the
# *held-out* rows. Try the penguins, and then upload a CSV, TSV or xlsx file. It goes to the
# computer that runs this notebook, so on Binder or any shared server, upload nothing private.
#
# A file can be up to 100 MB. If yours is read wrongly, choose its sheet, its header row or its
# decimal mark in the explorer's lists.
#
# **Predict first.** Which is easiest to predict: `sex`, `species`, `body_mass_g` or `year`? Which
# is hardest?

# %% tags=["demo"]
explore_upload()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The species is easiest. The sex and the mass can be predicted well, but not perfectly.
# - The year is hard. Choose the full tree: it is perfect on its own training rows even so. A
#   training score tells you nothing about new examples.
# - The explorer uses every other column, so it predicts the sex from the species too. Our question
#   is about measurements alone, so below we will choose the features.
# - Read the notes under the picture. They say which rows were dropped, and which columns left out.
# - This is only a first look. Each try uses the same held-out rows, so the best score that you find
#   is too optimistic. Some or all of them will be our test rows, so let the steps below choose the
#   model, and not what you saw here.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# A model labels 80% of 20 patients correctly. Is that good?
#
# What else would you need to know?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The confusion matrix

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("twenty_patients")["given", "accuracy"][1:]

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The **baseline** ignores the features, and says the commonest class.
#
# By always saying "well", it gets 16 of 20 too.

# %% [markdown]
# ## The worked example: is 80% good?
#
# A **confusion matrix** counts a model's answers, with a row for each *true* class and a column for
# each *predicted* one. The right answers lie on the diagonal, and their share is the **accuracy**.
# Here, 20 patients are held out to test a model, and four of them are ill.

# %% tags=["demo"]
worked("twenty_patients")["given", "accuracy"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Balanced accuracy
#
# A class's **recall** is the share of it that is found.

# %% slideshow={"slide_type": "-"} tags=["deck"]
worked("twenty_patients")["balanced"]

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The baseline gets (1 + 0) / 2 = 0.5.

# %% [markdown]
# Most of the training patients were well, so the baseline says "well" every time, and gets 16 of
# the 20 right too. By accuracy, the model is no better than never looking at the patient. And yet
# it finds most of the ill, while the baseline finds none. When one class is rare, ask what share of
# *each true class* was predicted correctly: that class's **recall**. The plain average of the
# recalls is the **balanced accuracy**.

# %% tags=["demo"]
worked("twenty_patients")["balanced"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## For a quantity: $R^2$
#
# $$R^2 = 1 - \frac{\sum_j (y_j - \hat y_j)^2}{\sum_j (y_j - \bar y)^2}$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# 1 is perfect.
#
# The baseline says the training mean. It gets 0, or a little less.

# %% [markdown]
# The baseline's recalls are 1 and 0, so its balanced accuracy is only 0.5.
#
# For a quantity, the score is the $R^2$ of lesson 03. Write $y_j$ for a held-out example's true
# value, $\hat y_j$ for its prediction, and $\bar y$ for the mean of the held-out values:
#
# $$R^2 = 1 - \frac{\sum_j (y_j - \hat y_j)^2}{\sum_j (y_j - \bar y)^2} .$$

# %% tags=["demo"]
worked("three_predictions")

# %% [markdown]
# A perfect model gets 1, and predicting the held-out mean would get 0. The baseline cannot know
# that mean, so it gets 0 or less. If the training rows had the mean 6, its squared errors here add
# up to 16 + 4 + 9, and its $R^2$ is $1 - 29/26$.

# %% [markdown]
# ### Exercise: balanced accuracy, by hand
#
# A model sorts 100 messages into three classes. What is its balanced accuracy? Give a number from 0
# to 1, to **3 decimals** or more.
#
# | | predicted normal | predicted advert | predicted fraud |
# |---|---|---|---|
# | **truly normal** | 66 | 3 | 1 |
# | **truly advert** | 9 | 14 | 1 |
# | **truly fraud** | 3 | 2 | 1 |

# %% tags=["exercise"]
# Exercise: balanced_by_hand
balanced_by_hand = ...

# %%
ml.check("balanced_by_hand")

# %% [markdown]
# For more practice, here are both scores with new numbers.

# %% tags=["demo"]
ml.practice("balanced_accuracy")

# %% tags=["demo"]
ml.practice("r_squared")

# %% [markdown]
# ### Exercise: the baseline
#
# Write `baseline_score(y_train, y_test, numeric)`, for two 1-D arrays and a boolean. The baseline
# learns from `y_train`, and is scored on `y_test`. Return its $R^2$ if `numeric` is true, and
# otherwise its accuracy. Classes may be strings or numbers. No two classes tie for the commonest,
# and a numeric `y_test` is never constant. Work the score out yourself, without the library.
#
# For example, `["a", "a", "b"]` and `["a", "b", "b", "b"]` give 0.25.
# `np.unique(y, return_counts=True)` returns the distinct labels and their counts.


# %% tags=["exercise"]
# Exercise: baseline_score
def baseline_score(y_train, y_test, numeric):
    """The test score of always predicting the training mean, or the commonest training class."""
    return ...


# %%
ml.check(baseline_score)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The recipe
#
# 1. Load, and see what was dropped.
# 2. Put the test rows aside. Then look.
# 3. Scale, and compare models.
# 4. Choose by cross-validation.
# 5. Cluster.
# 6. Test once, and report.

# %% [markdown]
# ## Step 1: load your table
#
# **This is the one cell to change.** An upload stays inside its explorer, so here we read from
# disk. Drag your file into JupyterLab's file browser, beside this notebook. Put its name, your
# target's name and your features below, and choose *Run ▸ Run All Cells*. All that follows then
# runs on your table. The exercises are checked on data of their own, so your marks do not depend on
# it.

# %%
# YOUR FILE GOES HERE. For example: FILE = "houses.csv" and TARGET = "price"
FILE = FILES / "penguins.csv"
TARGET = "sex"
# List the columns to predict from. For every usable column, write FEATURES = None
FEATURES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]

table = ml.load_table(FILE, target=TARGET, features=FEATURES)
table

# %% [markdown]
# Read what it printed. `load_table` drops rows with a missing value, and leaves out columns such as
# IDs and dates. A column of text becomes columns of 0 and 1, such as `island=Dream`: this is
# *one-hot encoding*. If it cannot read your file, it says why; `help(ml.load_table)` lists the
# options, such as `sheet=`.
#
# **Did you lose many rows?** The note counts the gaps in each column. One column with many gaps can
# cost half of a table, so list the others in `FEATURES`, and the rows come back.
#
# Next we guess whether the target is a quantity. Ratings from 1 to 5 could be either, so if the
# guess is wrong, write `numeric = True` or `numeric = False`. A large table is sampled to keep the
# lesson quick: raise `most` when you have time.

# %%
numeric = is_quantity(table.y)
X, y = usable_rows(table, numeric, most=5000)
measure = "R²" if numeric else "accuracy"
print(f"{table.target_name} is a {'quantity' if numeric else 'class'}, so the score is {measure}.")
print(f"Using {len(y):,} of {len(table.y):,} rows.")

# %% [markdown]
# ## Step 2: split, and then look
#
# Put the **test** rows aside before you do anything else. Whatever you see in them may influence
# your choices, and then they are no longer a test. We will open them once, in step 6.

# %%
X_train, X_test, y_train, y_test = ml.train_test_split(X, y, random_state=0)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Split, and then look: is a class rare?

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_target(y_train, numeric, table.target_name)

# %% [markdown]
# Is one class rare? Does a quantity have a few huge values, which would dominate the squared
# errors? Now look at the features, up to twenty of them. Watch for impossible values, such as an
# age of −1 or 999: those are often somebody's code for "missing". Watch too for one answer in two
# spellings, such as `smoker=Y` and `smoker=yes`. Correct those in the file, and run all cells
# again.

# %% tags=["demo"]
print(f"{'least':>12}{'median':>12}{'greatest':>12}   feature")
for name, column in zip(table.feature_names[:20], X_train.T):
    print(f"{column.min():12.6g}{np.median(column):12.6g}{column.max():12.6g}   {name}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Do a small tree's questions make sense?

# %% slideshow={"slide_type": "-"} tags=["deck"]
show_tree(ml.DecisionTreeClassifier(max_depth=2).fit(X_train, y_train), table.feature_names)

# %% [markdown]
# A small tree is another way to look. Do its questions make sense to you?

# %% tags=["demo"]
small_tree = entrants(numeric)["small tree"].fit(X_train, y_train)
show_tree(small_tree, table.feature_names)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Scaling is learnt
#
# k-NN and the SVM measure distances, so we standardise the features.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The means and spreads must come from the **training rows** alone.

# %% [markdown]
# ## Step 3: scale, and compare
#
# Your features probably come in different units. That does not affect trees, but k-NN and the SVM
# measure distances, so they need standardised features, as in lesson 04. The means and standard
# deviations are *learnt*, and so they must come from the training rows alone. The safe way is to
# make scaling part of the model's `fit`.

# %% tags=["demo"]
ml.show_source(Scaled, entrants)

# %% [markdown]
# A tree of depth 0 asks nothing, so it is our baseline. The course's SVM handles only classes. To
# compare the models, we set aside some of the training rows as a **validation** set.
#
# **Predict first.** Which model will win? Which will fall furthest from its training score?

# %%
X_fit, X_valid, y_fit, y_valid = ml.train_test_split(X_train, y_train, random_state=0)
models = entrants(numeric)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A perfect training score means little

# %% slideshow={"slide_type": "-"} tags=["demo"]
validation = {}
print(f"{measure:12}{'training':>10}{'validation':>12}")
for name, model in models.items():
    validation[name] = model.fit(X_fit, y_fit).score(X_valid, y_valid)
    print(f"{name:12}{model.score(X_fit, y_fit):10.3f}{validation[name]:12.3f}")
predictions = {name: model.predict(X_valid) for name, model in models.items()}

# %% [markdown]
# Your `baseline_score` should give the baseline's validation score in this table.

# %% tags=["demo"]
with ml.guarded():
    ml.require(baseline_score)
    print(f"your baseline: {measure} {baseline_score(y_fit, y_valid, numeric):.3f}")

# %% [markdown]
# ### Exercise: the confusion matrix
#
# One number hides *which* mistakes a model makes. Write
# `confusion_matrix(y_true, y_pred, classes)`. The first two are arrays of the same length, and
# `classes` is a list of $k$ labels. Return a $k \times k$ array, or a list of lists. Its entry
# `[i, j]` counts the examples that truly are `classes[i]` and were predicted to be `classes[j]`.
#
# Keep the order of `classes`. It lists every label that occurs, and may list some that do not. For
# example, the truth `["a", "a", "b"]`, the predictions `["a", "b", "b"]` and the classes
# `["a", "b"]` give `[[1, 1], [0, 1]]`. `np.zeros((k, k))` makes a table of zeros, and
# `classes.index(label)` finds a label's place.


# %% tags=["exercise"]
# Exercise: confusion_matrix
def confusion_matrix(y_true, y_pred, classes):
    """The counts, with a row for each true class and a column for each predicted class."""
    return ...


# %%
ml.check(confusion_matrix)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# What does the baseline's confusion matrix look like?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# It always gives the same answer, so it fills one column.

# %% [markdown]
# ### Play: what is mistaken for what?
#
# Your function now counts each model's answers on the validation rows. If your target is a
# quantity, it is cut into four bands, from low to high, which stand in for classes.
#
# **Predict first.** What does the baseline's matrix look like?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## What is mistaken for what?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_confusion(confusion_matrix, y_valid, predictions, numeric)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - The baseline fills a single column, since it always gives the same answer.
# - The rows' totals are the same for every model. They belong to the data.
# - Two models with much the same score can make different mistakes. Which would cost you more?
# - As shares, the diagonal shows how much of each true class is found, however rare it is.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Cross-validation
#
# | | fold 1 | fold 2 | fold 3 |
# |---|---|---|---|
# | round 1 | **score** | fit | fit |
# | round 2 | fit | **score** | fit |
# | round 3 | fit | fit | **score** |

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# The scores' mean compares the models.
#
# Their scatter says how far to trust it.

# %% [markdown]
# This is a good place for a break.
#
# ## Step 4: choose by cross-validation
#
# A score on one validation set is noisy: a few rows can change the winner. **Cross-validation**,
# from lesson 08, cuts the training rows into **folds**, and holds out each fold in turn.
#
# ### Exercise: cross-validation
#
# Write `cross_validate(evaluate, X, y, folds)`, which returns a list with one score for each fold,
# in order. `X` and `y` are arrays. Row `j` belongs to fold `j % folds`. Do not shuffle, because the
# split has done that.
#
# `evaluate` is a function. Call it as `evaluate(X_fit, y_fit, X_held, y_held)`, with the rows
# outside the fold and the rows inside it, and it returns the score. The check passes simple
# functions in its place, such as `lambda X_fit, y_fit, X_held, y_held: np.sum(y_held)`. That one
# just adds up `y_held`, so `y = [1, 2, 3, 4, 5]` with 2 folds gives `[9, 6]`. `np.arange(N)` is the
# numbers 0 to $N - 1$, and `~mask` is a mask's opposite.


# %% tags=["exercise"]
# Exercise: cross_validate
def cross_validate(evaluate, X, y, folds):
    """The score on each fold, of a model that was fitted on all of the other folds."""
    return ...


# %%
ml.check(cross_validate)

# %% [markdown]
# Once your function is right, this scores every model on five folds. Each `fit` learns its own
# scaling, so the held-out fold never affects it. (`partial` fills in a function's first argument.)
# Compare the gaps *between* models with the scatter *along* one row. With only a few rows in a
# fold, the scatter is large, and $R^2$ can fall far below 0.


# %%
def fit_and_score(model, X_fit, y_fit, X_held, y_held):
    return model.fit(X_fit, y_fit).score(X_held, y_held)


# %% tags=["demo"]
scores = []
with ml.guarded():
    ml.require(cross_validate)
    for name, model in models.items():
        row = list(cross_validate(partial(fit_and_score, model), X_train, y_train, 5))
        print(f"{name:12}", *(f"{score:6.3f}" for score in row), f"  mean {np.mean(row):6.3f}")
        scores.append(row)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The one-standard-error rule
#
# The best mean is often best by luck. With $F$ folds, whose scores have the standard deviation $s$:
#
# $$\text{bar} = \text{best mean} - s / \sqrt{F}$$

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Choose the **simplest** model whose mean reaches the bar.

# %% [markdown]
# ### Stretch exercise: choose a model
#
# The best mean is often best by luck. If a simpler model is nearly as good, take the simpler one.
# With $F$ folds, the **standard error** of a model's mean score is $s / \sqrt{F}$, where $s$ is
# `np.std(row, ddof=1)`: the standard deviation of its $F$ scores, dividing by $F - 1$. The
# **one-standard-error rule** says:
#
# 1. Find the model with the highest mean, and take its mean minus *its* standard error. Call that
#    the *bar*.
# 2. Choose the simplest model whose mean is at least the bar.
#
# Write `choose_model(scores)`. The array has a row for each model, simplest first, and a column for
# each of two or more folds. Return the number of the chosen row, counting from 0. No two models tie
# for the highest mean.
#
# For example, in `[[0.5, 0.5], [0.7, 0.8], [0.7, 0.9]]` the best mean is 0.8, with the standard
# error 0.1. The bar is 0.7, and the answer is 1.


# %% tags=["exercise"]
# Exercise: choose_model
def choose_model(scores):
    """The first row whose mean is within one standard error of the best mean."""
    return ...


# %%
ml.check(choose_model)

# %% [markdown]
# Among the penguins, the small tree won on our one validation set, and yet five folds put it last
# of the real models. We count a model as simpler if it stands higher in the table of folds.
#
# Your two functions now choose the winner. Until they are written, the validation set chooses. For
# classes, both judge by plain accuracy, so if one is rare, even the baseline may win. The confusion
# matrices show whether any model finds that class.

# %% tags=["demo"]
winner, judge = max(validation, key=validation.get), "one validation set"
with ml.guarded():
    ml.require(cross_validate, choose_model)
    winner = list(models)[int(choose_model(np.array(scores)))]
    judge = "five-fold cross-validation"
print(f"Chosen by {judge}: {winner}")

# %% [markdown]
# ## Step 5: cluster
#
# Now hide the target, and let the k-means of lesson 09 find the groups that the features make on
# their own. For each of $K$ clusters, we print the two features in which its centre lies furthest
# from the average, in standard deviations. Then we look at the target inside it. Try other values
# of `K`.

# %% tags=["demo"]
K = min(3, len(np.unique(X_train, axis=0)))  # there cannot be more clusters than different rows
clusters = Scaled(ml.KMeans(K, random_state=0)).fit(X_train)
for i, center in enumerate(clusters.model.cluster_centers_):
    members = y_train[clusters.model.labels_ == i]
    striking = np.argsort(-abs(center.round(6)), kind="stable")[:2]
    traits = ", ".join(f"{table.feature_names[f]} {center[f]:+.1f}" for f in striking)
    print(f"{len(members):5} rows: {traits}\n{'':12}{summary(members, numeric)}")

# %% [markdown]
# Among the penguins, each cluster holds both sexes. The cluster with long flippers is exactly the
# Gentoos, although the species is not among our features. Clustering finds the strongest pattern in
# the features, which need not be the one that you asked about.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Test once: do measurements reveal the sex?

# %% [markdown]
# ## Step 6: test once, and report
#
# Fit the winner on all of the training rows, and open the test set. A row's *error* is 1 for a
# wrong class and 0 for a right one or, for a quantity, how far off the prediction is.

# %% slideshow={"slide_type": "-"} tags=["demo"]
errors = {}
for name in dict.fromkeys(["baseline", winner]):  # once only, if the baseline won
    predicted = models[name].fit(X_train, y_train).predict(X_test)
    errors[name] = abs(predicted - y_test) if numeric else 1.0 * (predicted != y_test)
    score = models[name].score(X_test, y_test)
    print(f"{name:12}test {measure} {score:6.3f}, mean error {figures(errors[name].mean())}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Report the improvement, with two standard errors as its margin.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# If you now tune until this score rises, it is no longer a test.

# %% [markdown]
# Could the winner's advantage be luck? Take the error that the winner saves on each test row, and
# find its mean. That mean's *standard error* is the savings' standard deviation, divided by the
# square root of the number of rows. The *margin*, printed after the ±, is two standard errors. As a
# rough rule, believe an advantage only if it is larger than its margin.

# %% tags=["demo"]
saved = errors["baseline"] - errors[winner]
margin = 2 * saved.std(ddof=1) / np.sqrt(len(saved))
print(f"Target: {table.target_name}, with {len(y_train):,} training rows.", *table.notes, sep="\n")
print(f"Model: {winner}, chosen from {len(models)} by {judge}.")
if winner == "baseline":
    print("No model was clearly better than the baseline.")
else:
    print(f"On {len(saved):,} test rows it cuts the baseline's mean error by", end=" ")
    print(f"{with_margin(saved.mean(), margin)}.")

# %% [markdown]
# That is a report: the data, what was dropped, how the model was chosen, and the improvement on the
# baseline with its margin. "Nothing beat the baseline" is an honest report too. If you now go back
# and change things until the test score rises, it has become a validation score, and you need fresh
# rows to test on.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# A model predicts a diagnosis perfectly, on the test rows too.
#
# One of its features is the treatment. What went wrong?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Leakage.** The treatment was chosen *after* the diagnosis.
#
# No split can catch that.

# %% [markdown]
# ## Where this recipe fails
#
# **A feature gives the answer away.** This is called **leakage**. A table of patients may hold the
# treatment, which was chosen *after* the diagnosis that you want to predict. Let us add such a
# column.

# %% tags=["demo"]
giveaway = y if numeric else np.unique(y, return_inverse=True)[1]  # the target, as numbers
with_leak = np.column_stack([X, giveaway])
A_train, A_test, b_train, b_test = ml.train_test_split(with_leak, y, random_state=0)
leaky = entrants(numeric)["full tree"].fit(A_train, b_train)
print(f"With the leak, the test {measure} is {leaky.score(A_test, b_test):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Three more traps
#
# - **The future differs from the past.** Test on the latest rows.
# - **A prediction is not a cause.**
# - **The test rows are not new.** Keep one person's rows on one side of the split.

# %% [markdown]
# No split can catch that, because the leak is in the test rows too. Ask of each feature: would I
# know this at the moment when I need the prediction?
#
# **The future differs from the past.** A random split lets a model train on Tuesday and Thursday,
# and be tested on Wednesday. If your rows have dates, test on the latest ones.
#
# **A prediction is not a cause.** A heavy penguin is probably male, but feeding one will not make
# it so.
#
# **The test rows are not new.** If the same person or object has several rows, a model can score
# well by recognising it. Keep all of its rows on one side of the split. Exact copies, at least, are
# easy to find.

# %% [markdown]
# ### Exercise: rows seen before
#
# Write `share_seen(X_train, X_test)`, for two arrays with the same number of columns. Return the
# share of the test rows that are exactly equal, in every column, to some training row. A row that
# occurs twice in the test set counts twice.
#
# For example, the training rows `[[1, 2], [3, 4]]` and the test rows `[[3, 4], [1, 4]]` give 0.5. A
# `set` cannot hold arrays, but it can hold `tuple(row)`.


# %% tags=["exercise"]
# Exercise: share_seen
def share_seen(X_train, X_test):
    """The share of the test rows that also occur among the training rows."""
    return ...


# %%
ml.check(share_seen)

# %% [markdown]
# Try it on your table. With a few yes-or-no features, repeats are natural. With precise
# measurements, they are probably copies.

# %% tags=["demo"]
with ml.guarded():
    ml.require(share_seen)
    print(f"{share_seen(X_train, X_test):.1%} of the test rows are also training rows.")

# %% [markdown]
# ### In your own words
#
# Report on your table, or on the penguins, in four or five sentences. What did you predict, and
# which rows were dropped? How was the model chosen? How did it compare with the baseline on the
# test rows, and could the difference be luck? Give one reason why it might do worse in real use.

# %% [markdown] tags=["written"]
# **Your answer (table_report).** *Double-click here, and write in place of this sentence.*

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Concept question

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("11").slide(3)[0]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The answer

# %% slideshow={"slide_type": "-"} tags=["deck"]
ml.quiz("11").slide(3)[1]

# %% [markdown]
# ## Check your understanding
#
# These questions carry no marks. Each answer, right or wrong, comes with its reason.

# %% tags=["demo"]
ml.quiz("11")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - Put the test rows aside before you look.
# - Compare every score with the baseline's.
# - Learn everything, scaling too, from the training rows.
# - Choose by cross-validation, and test once.
# - If a result looks too good, look for a leak.

# %% [markdown]
# ## Recap
#
# - Load, read the notes, and put the test rows aside before you look.
# - A score means something only beside the baseline's. With a rare class, read the confusion
#   matrix.
# - Whatever is learnt, scaling included, is learnt from the training rows.
# - Choose by cross-validation, prefer the simpler of two close models, and test once.
# - If a result looks too good, look for a leak.

# %% [markdown]
# ### In scikit-learn
#
# A *pipeline* does the job of `Scaled`. `DummyClassifier` and `DummyRegressor` are the baselines,
# and `cross_val_score` runs the folds.
#
# ```python
# from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
# from sklearn.pipeline import make_pipeline
# from sklearn.preprocessing import StandardScaler
#
# neighbors = KNeighborsRegressor() if numeric else KNeighborsClassifier()
# theirs = make_pipeline(StandardScaler(), neighbors).fit(X_train, y_train)
# ours = models["5-NN"].fit(X_train, y_train)
# assert np.isclose(theirs.score(X_test, y_test), ours.score(X_test, y_test))
# ```
#
# On a table with tied distances or tied votes, the two can differ a little.
#
# ### Further reading
#
# - Russell and Norvig, *Artificial Intelligence: A Modern Approach*, 4th edition, sections 19.4 and
#   19.9.
# - Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, 2nd edition, section
#   7.10: the one-standard-error rule, and the wrong way to cross-validate.
# - Domingos (2012), "A few useful things to know about machine learning", *Communications of the
#   ACM* 55.

# %%
ml.progress()
