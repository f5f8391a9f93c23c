"""The one grower, for classification trees, regression trees and forests.

Split each node at the feature and threshold with the most gain, even if that gain is 0 (think of
XOR), until its rows agree, or cannot be told apart, or a limit is reached. The list of nodes is
also the queue of work: children join at the end and wait their turn.

Sorting is the costly part of finding a threshold, so each feature is sorted only once. order[j]
lists the rows by feature j, and every split keeps each child's rows together and in that order.
"""

import math
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from .criteria import (
    Sample,
    cut_by_entropy,
    cut_by_variance,
    describe_classes,
    describe_numbers,
    midpoint,
)
from .inputs import Floats, Ints
from .nodes import LEAF, NODE, Nodes, Records
from .work import with_progress

STINT = 20_000_000  # values of X to visit before Python gets a chance to notice an interrupt


class Limits(NamedTuple):
    max_depth: int
    min_samples_leaf: int
    max_features: int


class Grower:
    """Grows trees on one table. With k classes, y holds 0 … k − 1; k = 0 means regression."""

    def __init__(self, X: Floats, y: Floats | Ints, k: int, limits: Limits) -> None:
        self.X, self.k, self.limits = X, k, limits
        self.labels = np.array(y if k else [], np.uint32)
        # Targets are scaled to about 1, exactly, so that their squares neither overflow nor vanish.
        self.unit = 1.0 if k else 2.0 ** (math.frexp(np.abs(y).max())[1] - 1)
        self.y = np.array([] if k else y, np.float64) / self.unit
        n = np.arange(len(X) + 1 if k else 0, dtype=np.float64)
        self.n_log_n = n * np.log2(np.maximum(n, 1))
        self.order = np.empty(X.shape[::-1], np.uint32)
        for j, column in enumerate(X.T):
            self.order[j] = column.argsort()

    def tree(self) -> Nodes:
        """One tree on all the rows. It tries the features in order, and uses up the grower."""
        *_, nodes = with_progress(self.stints(self.order, np.ones(len(self.X), np.uint8)), "Tree")
        return nodes

    def random_tree(self, w: Ints, seed: int) -> Nodes:
        """A tree that counts row i w[i] times, and draws features at random for each split."""
        order = np.empty((len(self.order), np.count_nonzero(w)), np.uint32)
        keep_drawn(self.order, w, order)
        *_, nodes = self.stints(order, w, seed)
        return nodes

    def stints(self, order: Ints, w: Ints, seed: int = -1) -> Iterator[Nodes]:
        """Grow a tree in place, and yield it after each stint. Seed −1 means no randomness."""
        d, n = order.shape
        counts = np.empty(self.k, np.uint32), np.empty(self.k, np.uint32)
        sample = Sample(
            self.X, self.labels, self.y, w, self.n_log_n, *counts, np.empty(len(self.y))
        )
        scratch = np.arange(d), np.empty(len(w), np.uint8), np.empty(n, np.uint32)
        room = min(2 * n + 1, 1024)  # for nodes; there are under 2n, and usually far fewer
        nodes = Nodes(np.zeros(room, NODE), np.empty((room, max(self.k, 1))), self.unit)
        nodes.records["stop"][0] = n
        done, made = 0, 1
        while done < made:
            done, made = split_nodes(
                sample, order, nodes.records, nodes.value, done, made, self.limits, seed, *scratch
            )
            room = made if done == made else made + made // 4 + 2
            nodes.records.resize(room, refcheck=False)
            nodes.value.resize((room, nodes.value.shape[1]), refcheck=False)
            yield nodes
        nodes.value *= self.unit


@njit(cache=True, nogil=True, error_model="numpy")
def split_nodes(
    sample: Sample,
    order: Ints,
    nodes: Records,
    value: Floats,
    done: int,
    made: int,
    limits: Limits,
    seed: int,
    features: Ints,
    goes_left: Ints,
    spare: Ints,
) -> tuple[int, int]:
    """Work through the queue nodes[done:made] for one stint. Return the new `done` and `made`."""
    if seed >= 0:
        random.seed(seed + done)  # numba's own generator: each thread has one
    work = 0
    while done < made and made + 2 <= len(nodes) and work < STINT:
        node = nodes[done]
        node.feature, node.threshold, node.left = LEAF, np.nan, LEAF
        rows = order[0, node.start : node.stop]
        if len(sample.labels):
            mixed = describe_classes(sample, rows, node, value[done])
        else:
            mixed = describe_numbers(sample, rows, node, value[done])
        if mixed and node.depth < limits.max_depth and node.count >= 2 * limits.min_samples_leaf:
            j, cut = choose_split(sample, order, node, limits, features, seed >= 0)
            if cut:
                rows = order[j, node.start : node.stop]
                node.feature, node.left = j, made
                node.threshold = midpoint(sample.X[rows[cut - 1], j], sample.X[rows[cut], j])
                partition(order, node, cut, goes_left, spare)
                left, right = nodes[made], nodes[made + 1]
                left.start, left.stop = node.start, node.start + cut
                right.start, right.stop = left.stop, node.stop
                left.depth = right.depth = node.depth + 1
                made += 2
        work += len(rows) * len(order)
        done += 1
    return done, made


@register_jitable
def choose_split(
    sample: Sample, order: Ints, node: Any, limits: Limits, features: Ints, shuffle: bool
) -> tuple[int, int]:
    """The best feature and cut among `max_features` features, or more if those offer no cut."""
    best_feature, best_cut, to_beat = 0, 0, -1.0
    min_leaf = limits.min_samples_leaf
    for tried in range(len(features)):
        if tried >= limits.max_features and best_cut:
            break
        if shuffle:
            drawn = tried + int(random.random() * (len(features) - tried))
            features[tried], features[drawn] = features[drawn], features[tried]
        j = features[tried]
        rows = order[j, node.start : node.stop]
        if sample.X[rows[0], j] == sample.X[rows[-1], j]:
            continue
        if len(sample.labels):
            cut, to_beat = cut_by_entropy(sample, rows, j, node, min_leaf, to_beat)
        else:
            cut, to_beat = cut_by_variance(sample, rows, j, node, min_leaf, to_beat)
        if cut:
            best_feature, best_cut = j, cut
    return best_feature, best_cut


@register_jitable
def partition(order: Ints, node: Any, cut: int, goes_left: Ints, spare: Ints) -> None:
    """In every feature's order, move the left child's rows to the front, still sorted.

    Each row is written to both sides and only one side moves on: an `if` here would be a coin
    toss for the processor's branch predictor, and several times slower.
    """
    rows = order[node.feature, node.start : node.stop]
    for i in range(len(rows)):
        goes_left[rows[i]] = i < cut
    for j in range(len(order)):
        rows = order[j, node.start : node.stop]
        lefts = rights = np.uint64(0)
        for i in range(len(rows)):
            row = rows[i]
            side = goes_left[row]
            rows[lefts] = spare[rights] = row
            lefts += side
            rights += np.uint8(1 - side)
        right_rows = rows[cut:]
        for i in range(len(right_rows)):
            right_rows[i] = spare[i]


@njit(cache=True, nogil=True)
def keep_drawn(order: Ints, w: Ints, kept: Ints) -> None:
    """Copy each feature's order into `kept`, without the rows of weight 0."""
    for j in range(len(order)):
        i = filled = np.uint64(0)
        while filled < kept.shape[1]:
            kept[j, filled] = order[j, i]
            filled += np.uint64(w[order[j, i]] > 0)
            i += np.uint64(1)
