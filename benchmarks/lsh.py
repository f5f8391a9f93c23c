"""LSH's recall against its speed, beside the exact search: python -m benchmarks.lsh."""

import time
import timeit
from collections.abc import Iterator

import numpy as np

import course_ml as ml
from course_ml.algorithms.search import BruteForce

from .models.row import labelled

K, QUERIES = 10, 500


def data_sets() -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    for size in ("digits", "large"):
        X, _, Q, _ = labelled(size)
        yield size, X, Q[:QUERIES]
    rng = np.random.default_rng(0)
    points = rng.normal(size=(200_000 + QUERIES, 8)) @ rng.normal(size=(8, 64))
    yield "8-D subspace", points[QUERIES:], points[:QUERIES]


def query_seconds(search: BruteForce, Q: np.ndarray) -> float:
    return min(timeit.repeat(lambda: search.query(Q, K), number=1, repeat=3))


def compare(X: np.ndarray, Q: np.ndarray) -> Iterator[str]:
    """Recall is the share of the answers that are no farther than the true k-th neighbour."""
    exact = BruteForce(X, p=2.0)
    kth, exact_time = exact.query(Q, K)[0][:, -1:], query_seconds(exact, Q)
    yield f"exact | | 1.00 | 100% | | {exact_time * 1e3:.3g} | 1.0"
    default = ml.LSHIndex(X, random_state=0)
    tables, bits = default.n_tables, default.n_bits
    for n_tables, n_bits in [(tables, None), (tables // 4, bits), (tables, min(bits + 4, 30))]:
        start = time.perf_counter()
        index = ml.LSHIndex(X, n_tables, n_bits, random_state=0)
        build_time, query_time = time.perf_counter() - start, query_seconds(index, Q)
        yield (
            f"{n_tables} | {index.n_bits}{'' if n_bits else ' (default)'} "
            f"| {np.mean(index.query(Q, K)[0] <= kth):.2f} "
            f"| {index.examined(Q, K).mean() / len(X):.2%} | {build_time * 1e3:.0f} "
            f"| {query_time * 1e3:.3g} | {exact_time / query_time:.1f}"
        )


def main() -> None:
    print(
        f"| Data | Tables | Bits | Recall of {K} | Examined | Build (ms) "
        f"| {QUERIES} queries (ms) | Exact time over this |"
    )
    print("|---" * 8 + "|")
    for name, X, Q in data_sets():
        for line in compare(X, Q):
            print(f"| {name}, {len(X):,} x {X.shape[1]} | {line} |", flush=True)


if __name__ == "__main__":
    main()
