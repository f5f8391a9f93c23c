"""The compiled search for each point's nearest centre, where k-means spends most of its time.

Points are taken a block at a time, and each inner loop is one that the processor can run on
several numbers at once.
"""

import numpy as np
from numba import njit

from .inputs import Floats, Ints
from .work import blocks, in_parallel

BLOCK = 256  # points: few enough to stay in the processor's cache
PIECE = 2**23  # squared differences that are worth a thread
WIDE = 16  # columns that are enough for the inner loop to run over them, and not over points


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def measure(X: Floats, centers: Floats, D2: Floats) -> None:
    """D2[k, i] = ‖x_i − m_k‖²."""
    n, d = X.shape
    if d >= WIDE:
        for i in range(n):
            for k in range(len(centers)):
                total = 0.0
                for j in range(d):
                    total += (X[i, j] - centers[k, j]) ** 2
                D2[k, i] = total
        return
    columns = np.empty((d, n))
    for j in range(d):
        for i in range(n):
            columns[j, i] = X[i, j]
    for k in range(len(centers)):
        for j in range(d):
            m = centers[k, j]
            for i in range(n):
                D2[k, i] = (D2[k, i] if j else 0.0) + (columns[j, i] - m) ** 2


@njit(cache=True, nogil=True)
def measure_all(X: Floats, centers: Floats, D2: Floats) -> None:
    block = np.empty((len(centers), BLOCK))
    for first in range(0, len(X), BLOCK):
        measure(X[first : first + BLOCK], centers, block)
        for k in range(len(centers)):
            row = D2[k, first : first + BLOCK]
            for i in range(len(row)):
                row[i] = block[k, i]


@njit(cache=True, nogil=True)
def find_nearest(X: Floats, centers: Floats, labels: Ints, leads: Floats) -> None:
    """Each point's nearest centre and, if `leads` has room, how much farther the second one is."""
    D2, least, second = np.empty((len(centers), BLOCK)), np.empty(BLOCK), np.empty(BLOCK)
    for first in range(0, len(X), BLOCK):
        measure(X[first : first + BLOCK], centers, D2)
        nearest, lead = labels[first : first + BLOCK], leads[first : first + BLOCK]
        for i in range(len(nearest)):
            nearest[i], least[i], second[i] = 0, D2[0, i], np.inf
        for k in range(1, len(centers)):
            for i in range(len(nearest)):
                new, old = D2[k, i], least[i]
                nearest[i] = k if new < old else nearest[i]
                least[i], second[i] = min(old, new), min(second[i], max(old, new))
        for i in range(len(lead)):
            lead[i] = np.sqrt(second[i]) * (1 - 1e-10) - np.sqrt(least[i])  # less any rounding


def search(X: Floats, centers: Floats, with_leads: bool = False) -> tuple[Ints, Floats]:
    """`find_nearest`, on all cores if the job is large."""
    labels, leads = np.empty(len(X), np.intp), np.empty(len(X) if with_leads else 0)

    def work(rows: slice) -> None:
        find_nearest(X[rows], centers, labels[rows], leads[rows])

    if len(X) * centers.size <= PIECE:
        find_nearest(X, centers, labels, leads)
    else:
        list(in_parallel(work, blocks(len(X), max(BLOCK, PIECE // centers.size)), "Assigning"))
    return labels, leads


class ThriftyAssign:
    """The assign step for one run on one X. It gives the same labels, and measures fewer points.

    A point's lead shrinks by no more than the move of its own centre plus the largest move of any.
    While some lead is left, its label cannot have changed (Hamerly, 2010).
    """

    centers: Floats | None = None

    def __call__(self, X: Floats, centers: Floats) -> Ints:
        if self.centers is None:
            self.labels, self.leads = search(X, centers, with_leads=True)
        else:
            moves = np.linalg.norm(centers - self.centers, axis=1)
            self.leads -= (moves + moves.max()).take(self.labels)
            unsure = np.flatnonzero(self.leads <= 0)
            if len(unsure) > len(X) / 2:
                self.labels, self.leads = search(X, centers, with_leads=True)
            else:
                found = search(X.take(unsure, axis=0), centers, with_leads=True)
                self.labels[unsure], self.leads[unsure] = found
        self.centers = centers
        return self.labels.copy()
