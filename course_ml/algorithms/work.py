"""Long jobs run in pieces: on all cores, with a progress bar, and open to an interrupt."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE = 3.0  # seconds before a progress bar appears
ONE_BAR = threading.Lock()  # a notebook cannot show a bar inside another


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def thread_count() -> int:
    """All the cores we may use, unless OMP_NUM_THREADS says otherwise, as in scikit-learn."""
    return int(os.environ.get("OMP_NUM_THREADS") or core_count())


def with_progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a progress bar once they prove slow."""
    remaining = iter(items)
    for done, item in enumerate(remaining, start=1):
        yield item
        if done == 1:
            start = time.monotonic()  # only now, because the first item may wait for the compiler
        if time.monotonic() - start > PATIENCE and ONE_BAR.acquire(blocking=False):
            from tqdm import tqdm

            try:
                yield from tqdm(remaining, label, total, leave=False, file=sys.stdout, initial=done)
            finally:
                ONE_BAR.release()


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], label: str
) -> Iterator[Result]:
    """Yield work(item) for each item, in order. Threads help if `work` is compiled with nogil."""
    if len(items) == 1:
        yield work(items[0])
        return
    threads = min(thread_count(), len(items))
    if threads <= 1:
        yield from with_progress(map(work, items), label, len(items))
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from with_progress(pool.map(work, items), label, len(items))
    finally:
        pool.shutdown(cancel_futures=True)


def blocks(rows: int, size: int) -> list[slice]:
    """Cut `rows` rows into runs of `size`.

    >>> blocks(5, 3)
    [slice(0, 3, None), slice(3, 5, None)]
    """
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
