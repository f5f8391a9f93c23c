"""Approximate neighbours by locality-sensitive hashing (LSH).

A random plane seldom passes between two close points. So a point's signature, the side that it
takes of each of several planes, is likely to be its neighbours' too. A table sorts the points
into buckets by signature. A query's candidates are the points that share its bucket in any
table, and only they are measured. More bits make smaller buckets; more tables miss fewer.
"""

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

from .distances import distance
from .inputs import Floats, Ints, as_count, as_features
from .search import Search, offer
from .work import in_parallel

MAX_BITS = 30


def hash_signature(x: ArrayLike, planes: ArrayLike, offsets: ArrayLike = 0) -> Ints:
    """Bit j is 1 if w_j · x > b_j and 0 if not, where w_j is row j of `planes`, b_j its offset.

    Given a table of points, one signature for each row.

    >>> hash_signature([2, -1], [[1, 0], [0, 1], [1, 1]])
    array([1, 0, 1])
    """
    return (np.asarray(x) @ np.transpose(planes) > np.asarray(offsets)).astype(np.int64)


class LSHIndex(Search):
    """Hash tables over the rows of X, for Euclidean neighbours. Each plane cuts through the data.

    `n_bits=None` chooses the bits from the number of rows. If a query's buckets hold fewer than k
    points in all, every table ignores its last bit, and so on until there are k. So the answer
    is always k different rows, with their true distances, though nearer rows may be missed.
    With the same seed, more tables or bits add to the planes and keep the earlier ones.

    >>> LSHIndex([[0, 0], [3, 4], [9, 9]], random_state=0).query([[3, 3]], k=1)
    (array([[1.]]), array([[1]]))
    """

    block_size = 256

    def __init__(
        self,
        X: ArrayLike,
        n_tables: int = 32,
        n_bits: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.points = X = as_features(X).copy()
        self.shape, self.n_tables = X.shape, as_count(n_tables, "n_tables")
        default = (len(X) // 8).bit_length()
        self.n_bits = default if n_bits is None else as_count(n_bits, "n_bits", least=0)
        if self.n_bits > MAX_BITS:
            raise ValueError(f"n_bits can be at most {MAX_BITS}, not {n_bits}.")
        self.origin = X[0]  # measured from here, a large offset costs no digits
        X = X - self.origin
        for_planes, for_offsets = np.random.default_rng(random_state).spawn(2)
        planes = for_planes.normal(size=(self.n_tables, MAX_BITS, X.shape[1]))
        pairs = for_offsets.integers(len(X), size=(self.n_tables, MAX_BITS, 2))
        self.planes = planes[:, : self.n_bits].copy()
        self.offsets = np.sum(self.planes * X[pairs[:, : self.n_bits]].mean(axis=2), axis=2)
        self.tables = np.empty((self.n_tables, len(X)), np.int64)

        def fill_table(t: int) -> None:
            self.tables[t] = np.sort(self._buckets(X, t) * len(X) + np.arange(len(X)))

        list(in_parallel(fill_table, range(self.n_tables), "Hashing"))

    def candidates(self, query: ArrayLike, k: int = 1) -> Ints:
        """The rows that a search for one point measures, in order."""
        Q, k = self._checked(np.reshape(query, (1, -1)), k)
        found, seen = np.empty(self.shape[0] + 1, np.int64), np.zeros(self.shape[0], np.bool_)
        return np.sort(found[: gather(self.tables, self._all_buckets(Q)[0], k, found, seen)])

    def _buckets(self, X: Floats, t: int) -> Ints:
        """Each row's signature in table t, read as a binary number."""
        return hash_signature(X, self.planes[t], self.offsets[t]) @ self._place_values()

    def _all_buckets(self, Q: Floats) -> Ints:
        planes = self.planes.reshape(-1, self.shape[1])
        bits = hash_signature(Q - self.origin, planes, self.offsets.ravel())
        return bits.reshape(len(Q), *self.offsets.shape) @ self._place_values()

    def _place_values(self) -> Ints:
        return 2 ** np.arange(self.n_bits)[::-1]

    def _fill(self, Q: Floats, D: Floats, R: Ints) -> Ints:
        examined = np.empty(len(Q), np.int64)
        found, seen = np.empty(self.shape[0] + 1, np.int64), np.zeros(self.shape[0], np.bool_)
        rank(self.points, self.tables, self._all_buckets(Q), Q, D, R, examined, found, seen)
        return examined


@njit(cache=True, nogil=True)
def rank(
    X: Floats,
    tables: Ints,
    buckets: Ints,
    Q: Floats,
    D: Floats,
    R: Ints,
    examined: Ints,
    found: Ints,
    seen: NDArray[np.bool_],
) -> None:
    """Offer each query its candidates, at their true distances."""
    for q in range(len(Q)):
        examined[q] = gather(tables, buckets[q], D.shape[1], found, seen)
        for i in range(examined[q]):
            offer(D, R, q, distance(X, found[i], Q, q, 2.0), found[i])
            seen[found[i]] = False


@njit(cache=True, nogil=True)
def gather(tables: Ints, buckets: Ints, k: int, found: Ints, seen: NDArray[np.bool_]) -> int:
    """Put the rows of one bucket of each table in `found`, once each, and return their number."""
    N = tables.shape[1]
    count = ignored = 0
    while count < k:
        for t in range(len(tables)):
            first = buckets[t] >> ignored << ignored
            start = np.searchsorted(tables[t], first * N)
            stop = np.searchsorted(tables[t], (first + (1 << ignored)) * N)
            for i in range(start, stop):
                found[count] = row = tables[t, i] % N
                count += not seen[row]
                seen[row] = True
        ignored += 1
    return count
