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
# # Clustering with k-means
#
# How do we find groups with no labels?

# %% [markdown]
# # Clustering with k-means
#
# After this lesson you will be able to:
#
# - find groups in data that has no labels, by hand and with your own k-means;
# - explain why k-means always stops, and choose its start and its number of clusters;
# - put clusters to use, and tell when not to trust them.
#
# Allow about three hours, in two sittings. The place for a break is marked.

# %%
import numpy as np

import course_ml as ml
from course_ml.algorithms import kmeans
from course_ml.plots.clusters import show_digits, show_points
from course_ml.plots.kmeans import show_half_steps
from course_ml.questions.examples import worked
from course_ml.widgets.kmeans import (
    explore_elbow,
    explore_k_means,
    explore_silhouette,
    explore_starts,
)
from course_ml.widgets.photo import explore_photo
from course_ml.widgets.shapes import explore_shapes

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## How many kinds of penguin?

# %% [markdown]
# ## How many kinds of penguin?
#
# You come home from Antarctica with the measurements of 342 penguins, but you have lost the page
# that gave their species. Can you recover the kinds from the numbers alone?

# %%
penguins = ml.load_penguins(["flipper_length_mm", "bill_length_mm"])
names = ["flipper length (mm)", "bill length (mm)"]

# %% slideshow={"slide_type": "-"} tags=["demo"]
show_points(penguins.X, names, "Penguins without labels. They form two or three loose clouds.")

# %% [markdown]
# Decide how many groups you see, and where you would cut between them.
#
# So far, every example has come with a label to learn from: that is *supervised* learning.
# **Unsupervised learning** has only the inputs $X$, and looks for patterns in them. Nothing tells
# it whether it is right. So we must supply an assumption about what a pattern looks like, such as
# "there are three compact groups". This is called our *inductive bias*: here "bias" means a
# preference, and not an error.
#
# Finding groups is called **clustering**. It is not the only unsupervised task: others are to
# compress many features into a few, to spot unusual examples, and to generate new ones.
#
# This lesson puts each point in exactly one cluster. The next lets clusters share a point, by
# probabilities.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## What is a good clustering?
#
# Each point $x_j$ has a cluster $c_j$. Each cluster has a **centre** $m_k$.
#
# Points should be near their own centres:
#
# $$\mathrm{SSE} = \sum_{j=1}^{N} \|x_j - m_{c_j}\|^2$$

# %% [markdown]
# ## The algorithm
#
# **k-means** takes $N$ points $x_1, \dots, x_N$ with $d$ features each, and a number of clusters
# $K$. It returns a cluster $c_j$ for each point, and a **centre** (or *centroid*) $m_k$ for each
# cluster. Despite its name, it is not related to k-nearest neighbours, which needs labels.
#
# A clustering is good if points are near their own centres. We measure that by the **sum of squared
# errors**, where $\|a - b\|^2$ is the squared distance, the sum of the squared differences in each
# feature:
#
# $$\mathrm{SSE} = \sum_{j=1}^{N} \|x_j - m_{c_j}\|^2 .$$

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Lloyd's algorithm
#
# **Start** with $K$ random points as the centres.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Assign** each point to its nearest centre.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# **Update** each centre to the mean of its points.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Repeat both, until no point changes cluster.

# %% [markdown]
# There are far too many clusterings to try them all. So we improve a guess, by **Lloyd's
# algorithm**:
#
# 1. **Start** with $K$ of the points, chosen at random, as the centres.
# 2. **Assign** each point to its nearest centre. In a tie, take the lowest-numbered one.
# 3. **Update** each centre to the mean of its points.
# 4. Repeat steps 2 and 3, until no point changes cluster. Then k-means has *converged*.
#
# One assignment and one update make an *iteration*. We call each of them a *half step*.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Six points, and a bad start

# %% [markdown]
# ## A whole run, by hand
#
# Take six points, A to F, and $K = 2$. By bad luck we start with A and C, which are both on the
# left. The markers with a dark edge are the centres, and the SSE is the sum of the lines' squared
# lengths.

# %%
example = worked("six_points_k_means")
six = example.numbers["X"]

# %% tags=["demo"]
states = list(kmeans.lloyd(six, example.numbers["centers"]))
show_half_steps({"Assign": states[0], "Update": states[1], "The end": states[-1]})

# %% slideshow={"slide_type": "-"} tags=["deck"]
show_half_steps({"The centres start at A and C": states[0]})

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Assign, then update

# %% [markdown]
# Find each point's squared distance to both centres, and take the smaller. From B to $m_2$, for
# instance, it is $(0 - 3)^2 + (2 - 1)^2$. We need no square roots, since they would not change
# which is smaller. Then average each cluster, one feature at a time.

# %% tags=["demo"]
example["given", "iteration 1"]

# %% slideshow={"slide_type": "-"} tags=["deck"]
example["iteration 1"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Does any point change cluster?

# %% [markdown]
# The far points have pulled $m_2$ away from C, so C now changes cluster.

# %% slideshow={"slide_type": "-"} tags=["demo"]
example["iteration 2"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Does any change now?

# %% [markdown]
# One more assignment changes nothing. The means would stay as they are, so we stop.

# %% slideshow={"slide_type": "-"} tags=["demo"]
example["iteration 3"]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## k-means has recovered from its bad start

# %% slideshow={"slide_type": "-"} tags=["deck"]
show_half_steps({"The end": states[-1]})

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: a run by hand
#
# Six points have one feature each: 1, 3, 4, 9, 11 and 16. Start with the centres $m_1 = 1$ and
# $m_2 = 4$, and run k-means on paper **until it converges**. What is the final SSE? Give **2
# decimals** or more, and round only at the end.

# %% tags=["exercise"]
# Exercise: sse_by_hand
sse_by_hand = ...

# %%
ml.check("sse_by_hand")

# %% [markdown] slideshow={"slide_type": "skip"}
# For more practice, run the next cell. It has new numbers each time.

# %% tags=["demo"]
ml.practice("k_means")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# Can an assignment raise the SSE?
#
# Can an update?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## k-means on the penguins

# %% [markdown]
# ## Play: k-means on the penguins
#
# Distances depend on units, so we first **standardise** each feature: we subtract its mean, and
# divide by its standard deviation.
#
# The crosses are the starting centres. The region that is nearest to one centre is its **Voronoi
# cell**, and is tinted in its colour. Press **Next** for one half step, or press play. Then drag a
# cross, and k-means runs again from there.
#
# **Predict first.** Can either half step raise the SSE? What happens to a centre that you put far
# from every penguin?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_k_means()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - An update moves the Voronoi cells, so some points now lie in another cluster's cell. The next
#   assignment moves exactly those points.
# - The SSE never rises, and it falls most in the first few half steps.
# - Nearly every start ends in the same three clouds, though some take much longer than others. We
#   will soon meet harder data.
# - Run the cell again, and drag the leftmost cross into the lower right corner. Its cluster starts
#   **empty**, and has no mean. Our library then moves that centre to the point that is farthest
#   from its own centre.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Write k-means yourself
#
# In these four exercises, `X` is an array of shape `(N, d)` and `centers` is one of shape `(K, d)`.
# In code, clusters are numbered from 0, and `labels` is an array of $N$ such numbers: the $c_j$,
# and not the species.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: assign
#
# Write `assign(X, centers)`, which returns the number of each point's nearest centre. In a tie,
# take the lowest number, as `np.argmin` does. For example, the points `[[0], [5], [3]]` and the
# centres `[[1], [4]]` give `[0, 1, 1]`.
#
# For one point `x`, `centers - x` has a row of differences for each centre. A loop over the points
# is fine.


# %% tags=["exercise"]
# Exercise: assign
def assign(X, centers):
    """The number of the nearest centre, for each row of X."""
    return ...


# %%
ml.check(assign)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: update
#
# Write `update(X, labels, centers)`, which returns the new centres in a new `(K, d)` array. A
# cluster with no points keeps its old centre, which is simpler than what the explorer did. For
# example, the points `[[0], [5], [2]]`, the labels `[0, 1, 1]` and the centres `[[1], [4], [9]]`
# give `[[0], [3.5], [9]]`.
#
# The arrays may hold integers, and an array of integers drops any fraction that you store in it.
# `centers.astype(float)` makes a copy that does not.


# %% tags=["exercise"]
# Exercise: update
def update(X, labels, centers):
    """The mean of each cluster, or its old centre if it is empty."""
    return ...


# %%
ml.check(update)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the SSE
#
# Write `sse(X, labels, centers)`, which returns one number. Measure each point to the centre that
# `labels` gives it, even if another is nearer. For example, the points `[[0], [5], [2]]`, the
# labels `[0, 1, 1]` and the centres `[[1], [4]]` give $1 + 1 + 4 = 6$.


# %% tags=["exercise"]
# Exercise: sse
def sse(X, labels, centers):
    """The sum of the squared distances from the points to their own centres."""
    return ...


# %%
ml.check(sse)

# %% [markdown] slideshow={"slide_type": "skip"}
# Now the explorer runs on your three functions. To try only one of them, write, for instance,
# `explore_k_means(assign=assign)`.

# %% tags=["demo"]
explore_k_means(assign, update, sse)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the whole algorithm
#
# Join the parts. Write `k_means(X, centers)`, which starts from the given centres, and assigns and
# updates in turn until no point changes cluster. Return the final `labels, centers`. Ties and empty
# clusters are treated as in `assign` and `update`.
#
# Call your own two functions. If they are not right yet, call the library's `kmeans.assign` and
# `kmeans.update`, which take the same arguments. `np.array_equal(a, b)` tells you whether two
# arrays are the same.
#
# For example, the points `[[0], [2], [3], [10]]` and the centres `[[0], [3]]` give the labels
# `[0, 0, 0, 1]` and the centres `[[1.667], [10]]`, after three updates.


# %% tags=["exercise"]
# Exercise: k_means
def k_means(X, centers):
    """The labels and the centres at which k-means converges, from these centres."""
    return ...


# %%
ml.check(k_means)

# %% [markdown] slideshow={"slide_type": "skip"}
# Run your k-means on the penguins, beside the library's `ml.KMeans`, from the same three birds.
# After `fit`, its `labels_` are the clusters, and its `cluster_centers_` are the centres.

# %%
standard = (penguins.X - penguins.X.mean(axis=0)) / penguins.X.std(axis=0)

# %% tags=["demo"]
with ml.guarded():
    ml.require(k_means)
    library = ml.KMeans(3, init=standard[:3]).fit(standard)
    results = {
        "yours": k_means(standard, standard[:3].copy()),
        "the library's": (library.labels_, library.cluster_centers_),
    }
    for name, (labels, centers) in results.items():
        sizes = np.bincount(np.array(labels, dtype=int))
        print(f"{name:<14} sizes {sizes}, centres {np.round(centers, 2).tolist()}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## It found the species, with no labels

# %% [markdown]
# If you give it no centres, `ml.KMeans` tries several starts and keeps the best. Now suppose that
# you find the lost page. How well did we do without it?

# %% slideshow={"slide_type": "-"} tags=["demo"]
model = ml.KMeans(n_clusters=3, random_state=0).fit(standard)
for k in np.argsort(model.cluster_centers_[:, 0]):
    species = penguins.y[model.labels_ == k]
    print("a cluster of", *(f"{np.sum(species == s):4} {s}" for s in np.unique(penguins.y)))

# %% [markdown]
# Each cluster is nearly all one species. k-means found the kinds, though it cannot name them.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Why it stops
#
# Neither half step can raise the SSE.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Whenever a centre moves, the SSE falls, so no clustering comes back.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# There are only finitely many clusterings.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# But it stops at a **local optimum**, which depends on the start.

# %% [markdown]
# ## Why it stops, and where
#
# Each half step does the best that it can while the other half is held fixed.
#
# - **Assign** gives each point its nearest centre, so no point's error can grow.
# - **Update** moves each centre to the mean, and the mean is the one place with the least sum of
#   squared distances to a set of points.
#
# So **the SSE never rises**. It need not fall: in the last half step of our six-point run, it
# stayed the same.
#
# Could k-means go back and forth for ever, between clusterings with the same SSE? No. Whenever an
# update moves a centre to a new mean, the SSE really falls, so no earlier clustering can come back.
# There are only finitely many clusterings, so in the end no centre moves. Then our fixed rule for
# ties gives the same assignment again, and we stop.
#
# But we stop at a **local optimum**: a clustering that neither half step can improve. A much better
# one may exist, and which we get depends on the start.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict: three ways to start
#
# - **Forgy:** $K$ random points.
# - **Random Partition:** the means of $K$ random groups.
# - **k-means++:** favours points far from the centres so far.
#
# Which will most often find six separate clouds?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## The start matters

# %% [markdown]
# ### Play: three ways to start
#
# - **Forgy** takes $K$ of the points at random, as in step 1 of the algorithm.
# - **Random Partition** puts the points into $K$ random groups, and takes the groups' means.
# - **k-means++** takes one point at random. Each further centre is a random point too, but distant
#   points are favoured: a point's chance is in proportion to its squared distance from the nearest
#   centre already chosen. Our library, like scikit-learn, makes a few draws each time and keeps the
#   best.
#
# The black crosses (×) show each start. The colours and the big markers show where k-means ended.
# Move the slider for another random draw.
#
# **Predict first.** Where will the crosses of Random Partition lie? Which start will most often
# find all six clouds?

# %%
places = [[0, 0], [4, 1], [9, 0], [1, 5], [6, 6], [11, 5]]
clouds, _ = ml.make_blobs(180, centers=places, spread=0.6)

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_starts(clouds, K=6)

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - Every random group has almost the same mean, so Random Partition starts near the middle.
# - Forgy often puts two crosses in one cloud. Sometimes k-means recovers. Sometimes it ends with
#   one cloud cut in two, while two other clouds share a centre.
# - k-means++ usually starts with one cross in each cloud, and has little left to do.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Use k-means++, and several starts
#
# 200 runs from each kind of start, on the six clouds:

# %% [markdown]
# Let us count. No start is safe every time, so by default `ml.KMeans` tries ten k-means++ starts.
# The number of starts is `n_init`, and the final SSE is `inertia_`.

# %% slideshow={"slide_type": "-"} tags=["demo"]
best = ml.KMeans(6, random_state=0).fit(clouds).inertia_
for start in ["forgy", "random-partition", "k-means++"]:
    runs = [ml.KMeans(6, init=start, n_init=1, random_state=i).fit(clouds) for i in range(200)]
    print(f"{start:<17} finds the clouds in {sum(r.inertia_ < 1.01 * best for r in runs)} of 200")

# %% [markdown] slideshow={"slide_type": "skip"}
# **This is a good place for a break.**

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# Why not choose the $K$ with the lowest SSE?
#
# What does k-means do with pure noise?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Choosing K: look for an elbow

# %% [markdown]
# ## Choosing K
#
# We cannot just take the $K$ with the lowest SSE. The best SSE keeps falling as we add centres, and
# reaches 0 when every point has its own. Look instead for an **elbow**, a sharp bend in the curve:
# a $K$ after which more centres hardly help.
#
# **Predict first.** Where is the elbow for four clouds? What will k-means do with pure noise?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_elbow()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - For the clouds, the curve drops steeply until 4 and is then almost flat.
# - For the penguins, you could argue for 2 or for 3. Real data is often like that.
# - Noise has no groups, but k-means still cuts it into $K$ neat pieces. Getting clusters back is no
#   evidence that there are any.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: the silhouette
#
# The **silhouette** asks whether each point is nearer to its own cluster than to the next best. It
# uses plain distances between points, not squared ones, and no centres. For one point:
#
# - $a$ is its mean distance to the *other* points of its own cluster;
# - $b$ is its mean distance to the points of another cluster: whichever makes that mean smallest;
# - its score is $s = (b - a) / \max(a, b)$, or 0 if it is alone in its cluster.
#
# A score near 1 is a good fit, and a negative one suggests the wrong cluster. Write
# `silhouette(X, labels)`, for arrays as in `sse`. It returns the mean of $s$ over all the points.
# There are at least two clusters, and none is empty. Two points may be in the same place, but $b$
# is never 0.
#
# For example, take the points `[[0], [1], [5]]` with the labels `[0, 0, 1]`. Their scores are
# $(5 - 1)/5$, $(4 - 1)/4$ and 0, so the silhouette is 0.517. `np.linalg.norm(X - x, axis=1)` gives
# the distances from one point `x` to all the points.


# %% tags=["exercise"]
# Exercise: silhouette
def silhouette(X, labels):
    """The mean silhouette score of the points."""
    return ...


# %%
ml.check(silhouette)

# %% [markdown] slideshow={"slide_type": "skip"}
# **Predict first.** Unlike the SSE, the silhouette can have a peak. Will it find the three species?

# %% tags=["demo"]
explore_silhouette(silhouette)

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>What to notice</summary>
#
# - The four clouds give a high peak at 4. Noise gives a flat curve with no clear peak, yet even
#   noise scores about 0.4.
# - For the penguins it prefers 2, because two of the species lie close together. A score can tell
#   you what is well separated, but not what you care about.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## What clusters are for
#
# ### Turning a number into categories
#
# Some decision trees take only categories, such as short, medium and long. To **discretise** a
# number is to sort its values into such *bins*. k-means on that one feature puts the bins where the
# values are close together, without looking at any label.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise: discretise
#
# With one feature, the border between two neighbouring clusters lies halfway between their centres.
# Write `discretise(values, centers)`, for two flat arrays. There are $K \ge 2$ different centres,
# in **any order**, as they come from k-means. Return two things, `edges, bins`:
#
# - the $K - 1$ borders, from lowest to highest;
# - each value's bin, from 0 for the lowest bin to $K - 1$ for the highest. No value is on a border.
#
# For example, the values `[8, 0, 4]` and the centres `[9, 1, 5]` give `[3, 7], [2, 0, 1]`.
# `np.sort` returns a sorted copy of an array.


# %% tags=["exercise"]
# Exercise: discretise
def discretise(values, centers):
    """The borders between the bins, and the bin of each value."""
    return ...


# %%
ml.check(discretise)

# %% [markdown] slideshow={"slide_type": "skip"}
# Now sort the penguins' flippers into short, medium and long. Would a tree find that question
# useful? To know the species would take 1.51 bits.

# %% tags=["demo"]
with ml.guarded():
    ml.require(discretise)
    flippers = penguins.X[:, :1]
    typical = ml.KMeans(3, random_state=0).fit(flippers).cluster_centers_
    edges, bins = discretise(flippers[:, 0], typical[:, 0])
    print(f"The borders are at {np.round(edges, 1)} mm.")
    print(f"The bin gives {ml.information_gain(penguins.y, bins):.2f} bits about the species.")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A use: the colours of a photograph
#
# Photograph by danielbuechele, CC BY 2.0

# %% [markdown]
# ### Play: the colours of a photograph
#
# A pixel is a point with three features: red, green and blue. Cluster the pixels, and repaint each
# with its centre. Then you need to store only $K$ colours, and a cluster number for each pixel.
# This is called **vector quantisation**. (The photograph is by danielbuechele, under CC BY 2.0.)
#
# **Predict first.** How many colours do you need to recognise the scene? Which part suffers most?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_photo()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# - Two colours, light and dark, already give the outline.
# - The smooth sky breaks into bands, while the detail of the trees hides their errors.
# - The building's red comes late. The SSE adds over pixels, so common colours come first.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A use: finding similar things

# %% [markdown]
# ### Optional: three more uses
#
# You can go straight to "Where k-means fails": no exercise needs this section.
#
# **Finding similar things.** An 8 by 8 picture of a handwritten digit is a point with 64 features,
# and so a centre is a picture too. Each column below is one cluster. k-means saw no labels.

# %% slideshow={"slide_type": "-"} tags=["demo"]
digits = ml.load_digits().X
groups = ml.KMeans(10, random_state=0).fit(digits)
members = [[digits[groups.labels_ == k][i] for k in range(10)] for i in (0, 20, 40)]
alt = "Ten centres that look like blurred digits, each above three similar members of its cluster."
show_digits([groups.cluster_centers_, *members], ["centre", "members"], alt)

# %% [markdown]
# Most clusters stand for one digit, though digits that look alike get mixed. To find pictures like
# a new one, `groups.predict` names its nearest centre, and you search only that cluster. That is
# quick, but it can miss a neighbour just over the border.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Finding what people have in common.** Describe shoppers by what they buy, or viewers by their
# ratings. A cluster is then a type of person, and its centre is that type's profile. Here, nine
# made-up viewers give four films from 1 to 5 stars. To recommend a film, find the viewer's cluster
# and see what it likes.

# %% tags=["demo"]
films = ["thriller", "western", "romance", "musical"]
stars = [[5, 4, 1, 1], [1, 2, 5, 4], [5, 1, 5, 1], [4, 5, 2, 1], [2, 1, 4, 5], [4, 2, 4, 1]]
stars += [[5, 5, 1, 2], [1, 1, 5, 5], [5, 1, 4, 2]]
tastes = ml.KMeans(3, random_state=0).fit(stars)
for profile in sorted(tastes.cluster_centers_.tolist()):
    print(*(f"{film} {rating:.1f}  " for film, rating in zip(films, profile)))

# %% [markdown] slideshow={"slide_type": "skip"}
# **Learning behaviours from a demonstration.** To teach a robot, you can guide its hand through a
# task. The recording is a long stream of tiny moves, with nothing to mark where one behaviour ends.
# In this made-up recording, the hand carries a cup over a wall. We cluster the *moves*, not the
# positions, and k-means finds "forwards", "up" and "down". The robot can then learn each by itself,
# and reuse it in other tasks.

# %% tags=["demo"]
intended = np.repeat([[1, 0], [0, 1], [1, 0], [0, -1], [1, 0]], [15, 12, 20, 12, 10], axis=0)
moves = np.random.default_rng(0).normal(intended, 0.2)
behaviours = ml.KMeans(3, random_state=0).fit(moves)
alt = "The hand's path, in three kinds of move: forwards, up and down."
show_points(np.cumsum(moves, axis=0), ["distance (cm)", "height (cm)"], alt, behaviours.labels_)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Predict
#
# Which pairs of groups will k-means get wrong?
#
# - round and alike
# - long and thin
# - a tight one beside a wide one
# - two half moons

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Where k-means fails

# %% [markdown]
# ## Where k-means fails
#
# ### Shapes
#
# **Predict first.** Each set of points was made as two groups. Which sets will k-means get wrong?

# %% slideshow={"slide_type": "-"} tags=["demo"]
explore_shapes()

# %% [markdown]
# <details><summary>What to notice</summary>
#
# The border between two Voronoi cells is always straight, and halfway between their centres. So
# k-means cuts long groups across, gives part of a wide group to its tight neighbour, and cannot
# follow a curve. More starts would not help: here the true groups have a *higher* SSE than the
# wrong ones. The fault is in our inductive bias. The next lesson repairs two of these three
# failures.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Units matter
#
# Body mass is in grams, and the rest in millimetres. The clusters' information gain about the
# species:

# %% [markdown]
# ### Units
#
# Give k-means all four of the penguins' measurements. Body mass is in grams, so its differences run
# to thousands and hide the rest. We score each clustering by its information gain about the
# species. Standardising roughly doubles it.

# %% slideshow={"slide_type": "-"} tags=["demo"]
birds = ml.load_penguins()
versions = {"as measured": birds.X, "standardised": (birds.X - birds.X.mean(0)) / birds.X.std(0)}
for name, X in versions.items():
    found = ml.KMeans(3, random_state=0).fit(X).labels_
    print(f"{name:<13} {ml.information_gain(birds.y, found):.2f} of {ml.entropy(birds.y):.2f} bits")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Outliers
#
# One extreme value can drag a mean anywhere. The **median** hardly changes. It is the middle value
# in sorted order, or the mean of the two middle values if their number is even.

# %% tags=["demo"]
lengths = [181, 186, 190, 195, 1930]  # the last has a digit too many
print(f"mean {np.mean(lengths):.0f}, median {np.median(lengths):.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Stretch exercise: k-medians
#
# **k-medians** changes both half steps. It assigns by the *Manhattan* distance, the sum of the
# absolute differences in each feature. And it updates each centre to the median of its points, one
# feature at a time. The two belong together: the median has the least sum of absolute differences,
# as the mean has the least sum of squared ones.
#
# Write `k_medians(X, centers, iterations)`, for arrays as in `update`. Assign and then update, that
# many times (at least once), and return the centres in their original order. An empty cluster keeps
# its centre, and no case has a tie. `np.median` takes `axis=`, as `np.mean` does.
#
# For example, the points `[[0], [1], [6], [7], [50]]` and the centres `[[0], [5]]` give
# `[[0.5], [7]]` after one iteration.


# %% tags=["exercise"]
# Exercise: k_medians
def k_medians(X, centers, iterations):
    """The centres after some iterations of k-medians."""
    return ...


# %%
ml.check(k_medians)

# %% [markdown] slideshow={"slide_type": "skip"}
# Give one penguin's flipper a digit too many, and start both methods from one bird of each species.
# k-means spends a whole centre on that one error.

# %% tags=["demo"]
with ml.guarded():
    ml.require(k_medians)
    spoiled, start = penguins.X.copy(), penguins.X[[1, 200, 300]]
    spoiled[0, 0] *= 10
    print("k-means:  ", ml.KMeans(3, init=start).fit(spoiled).cluster_centers_.round().tolist())
    print("k-medians:", np.round(k_medians(spoiled, start, 10)).tolist())

# %% [markdown] slideshow={"slide_type": "skip"}
# ### In your own words
#
# A shop runs k-means once, with $K = 5$, on its customers' age in years and income in pounds. It
# announces: "We have discovered that there are five types of customer." Give three different
# reasons to doubt this, and say for each what you would do about it.

# %% [markdown] tags=["written"]
# **Your answer (five_types).** *Double-click here, and write in place of this sentence.*

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Check your understanding

# %% tags=["demo"]
ml.quiz("09")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## A question
#
# Your k-means has converged. Your friend ran it on the same points, with the same $K$, and has a
# lower SSE.
#
# Does one of you have a bug?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["deck"]
# Not necessarily. You started in different places, and found different local optima.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["deck"]
# ## Recap
#
# - Assign to the nearest centre, update to the mean, repeat.
# - The SSE never rises, but the optimum is local.
# - You choose $K$ and the units.
# - k-means returns $K$ round clusters, even if there are none.

# %% [markdown]
# ## Recap
#
# - k-means assigns each point to its nearest centre, moves each centre to its points' mean, and
#   repeats. Each point is in exactly one cluster.
# - The SSE never rises and the loop always stops, but only at a local optimum. Use k-means++ and
#   several starts.
# - You choose $K$ and the units. The elbow and the silhouette can advise you.
# - k-means looks for round groups of similar size, and returns $K$ clusters even if there are none.
#
# To fill in what is missing and then refit the model is a general method, called EM. It is the
# subject of the next lesson. Compare your `k_means` with the library's loop, whose `yield` hands
# out each half step.

# %% tags=["demo"]
ml.show_source(kmeans.lloyd)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### In scikit-learn
#
# The names are the same, but by default it tries only one k-means++ start. It calls Forgy's start
# `init="random"`. From the same centres, it ends where we do.
#
# ```python
# from sklearn.cluster import KMeans
#
# theirs = KMeans(n_clusters=3, init=standard[:3], tol=0).fit(standard)
# ours = ml.KMeans(n_clusters=3, init=standard[:3]).fit(standard)
# assert np.array_equal(theirs.labels_, ours.labels_)
# assert np.isclose(theirs.inertia_, ours.inertia_)
# ```
#
# ### Further reading
#
# - MacKay, *Information Theory, Inference, and Learning Algorithms*, chapter 20: k-means and its
#   failures.
# - Arthur and Vassilvitskii (2007), "k-means++: the advantages of careful seeding".
# - Rousseeuw (1987), "Silhouettes: a graphical aid to the interpretation and validation of cluster
#   analysis".

# %%
ml.progress()
