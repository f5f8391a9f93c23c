"""Approximate neighbours by locality-sensitive hashing (LSH).

A random plane seldom passes between two close points. So a point's signature, the side that it
takes of each of several planes, is likely to be its neighbours' too. A table sorts the points
into buckets by signature, and a query measures only the points in its own bucket of each table.

key          a bucket's number: its table's number, and then its signature as binary digits
keys, rows   all the tables in one list, sorted by key: the bucket keys[i] holds the row rows[i]
"""

import numpy as np

from . import ArrayLike, Floats, Ints, Seed
from ._support.compiling import compiled
from ._support.inputs import as_count, as_generator, as_one_row, in_range
from ._support.primitives import distance, keep_if_nearer
from ._support.work import blocks, with_progress
from .search import BruteForce

MAX_BITS = 30


def hash_signature(x: ArrayLike, planes: ArrayLike, offsets: ArrayLike = 0) -> Ints:
    """Bit j is 1 if w_j · x > b_j and 0 if not, where w_j is row j of `planes`, b_j its offset.

    >>> hash_signature([2, -1], [[1, 0], [0, 1], [1, 1]])  # x may also be a table of points
    array([1, 0, 1])
    """
    return (np.asarray(x) @ np.transpose(planes) > np.asarray(offsets)).astype(np.int64)


@compiled
def rank(X: Floats, candidates: Ints, query: Floats, p: float, D: Floats, R: Ints) -> None:
    """Measure the candidates, and keep the nearest ones' distances in D and their rows in R."""
    for row in candidates:
        keep_if_nearer(D, R, distance(X[row], query, p), row)


class LSHIndex(BruteForce):
    """Hash tables over the rows of X. With one seed, more tables or bits only add to the planes."""

    def __init__(
        self, X: ArrayLike, n_tables: int = 32, n_bits: int | None = None, random_state: Seed = None
    ) -> None:
        super().__init__(X)
        X, self.n_tables = self.points, as_count(n_tables, "n_tables")
        self.origin = X[0]  # measured from here, a large offset costs no digits
        # 1. Draw the planes. Each passes halfway between two random points, so it cuts the data.
        for_planes, for_offsets, for_sample = as_generator(random_state).spawn(3)
        self.planes = for_planes.normal(size=(self.n_tables, MAX_BITS, X.shape[1]))
        pairs = for_offsets.integers(len(X), size=(self.n_tables, MAX_BITS, 2))
        self.offsets = np.sum(self.planes * (X[pairs] - self.origin).mean(axis=2), axis=2)
        bits = self._enough_bits(for_sample) if n_bits is None else as_count(n_bits, "n_bits", 0)
        self.n_bits = int(in_range(bits, "n_bits", 0, MAX_BITS))
        self.planes, self.offsets = self.planes[:, :bits].copy(), self.offsets[:, :bits].copy()
        # 2. Hash every point, and sort each table so that a bucket's rows lie together.
        pieces = with_progress(blocks(len(X), 256), "Hashing")
        keys = np.concatenate([self._keys(X[piece]) for piece in pieces]).T.copy()
        self.keys, self.rows = np.sort(keys, axis=1).ravel(), keys.argsort(axis=1).ravel()

    def _find(self, Q: Floats, D: Floats, R: Ints) -> Ints:
        """3. Hash each query, look up its candidates, and measure only those."""
        measured = np.empty(len(Q), np.intp)
        for q, keys in enumerate(self._keys(Q)):
            candidates = self.look_up(keys, k=D.shape[1])
            rank(self.points, candidates, Q[q], self.p, D[q], R[q])
            measured[q] = len(candidates)
        return measured

    def look_up(self, own_keys: Ints, k: int) -> Ints:
        """The rows that are in any of a query's buckets, one bucket from each table.

        If they are fewer than k, ignore the last bit, which merges 2 buckets, then 4, and so on.
        """
        found, merged = np.arange(0), 1  # at first, only the query's own bucket
        while len(found) < k:
            first = own_keys - own_keys % merged  # own_keys, with any ignored bits set to 0
            starts, stops = self.keys.searchsorted([first, first + merged]).tolist()
            buckets = [self.rows[start:stop] for start, stop in zip(starts, stops)]
            found = np.unique(np.concatenate(buckets))
            merged *= 2
        return found

    def candidates(self, query: ArrayLike, k: int = 1) -> Ints:
        """The rows that a search for one point measures, in order."""
        Q, _, _ = self._start(as_one_row(query), k)
        return self.look_up(self._keys(Q)[0], k)

    def _keys(self, X: Floats) -> Ints:
        """The key of each row in each table."""
        tables, bits, d = self.planes.shape
        sides = hash_signature(X - self.origin, self.planes.reshape(-1, d), self.offsets.ravel())
        signatures = sides.reshape(len(X), tables, bits) @ 2 ** np.arange(bits)[::-1]
        return 2**bits * np.arange(tables) + signatures

    def _enough_bits(self, rng: np.random.Generator) -> int:
        """The most bits that still find 95% of the ten nearest neighbours of a sample of rows."""
        X = self.points
        sample = X[rng.permutation(len(X))[:100]]
        rows = BruteForce(X).query(sample, min(11, len(X)))[1][:, -10:]
        differing = np.array([self._keys(X[others]) for others in rows.T]) ^ self._keys(sample)
        return MAX_BITS - int(np.quantile(differing.min(axis=2), 0.95)).bit_length()
