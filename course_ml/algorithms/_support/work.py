"""Long jobs run in pieces: on all cores, with a progress bar, and open to an interrupt."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

PATIENCE = 3.0  # seconds before a progress bar appears
ONE_BAR = threading.Lock()  # a notebook cannot show a bar inside another
NUMPY_THREADS = ThreadpoolController()


def thread_count() -> int:
    """All the cores that we may use, or the first number in OMP_NUM_THREADS."""
    asked = os.environ.get("OMP_NUM_THREADS", "").split(",")[0].strip()
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def with_progress(items: Iterable[Any], label: str, total: int | None = None) -> Iterator[Any]:
    """Yield the items. If they prove slow, show a progress bar in JupyterLab or a terminal."""
    remaining, total = iter(items), len(items) if isinstance(items, Sized) else total
    for done, item in enumerate(remaining, start=1):
        yield item
        if done == 1:
            start = time.monotonic()  # only now, because the first item may wait for the compiler
        elif time.monotonic() - start > PATIENCE and not ONE_BAR.locked():
            hidden = not ("JPY_SESSION_NAME" in os.environ or sys.stderr.isatty())
            with ONE_BAR:
                yield from tqdm(remaining, label, total, leave=False, initial=done, disable=hidden)


def last(states: Iterable[Any]) -> Any:
    """Run k-means or EM to its end, and keep only the final state."""
    return deque(with_progress(states, "Half steps"), maxlen=1).pop()


def in_parallel(work: Callable[[Any], Any], items: Sequence[Any], label: str) -> list[Any]:
    """[work(item) for item in items], on several threads."""
    if len(items) == 1 or thread_count() == 1:
        return list(with_progress(map(work, items), label, len(items)))
    with NUMPY_THREADS.limit(limits=1, user_api="blas"), ThreadPoolExecutor(thread_count()) as pool:
        try:
            return list(with_progress(pool.map(work, items), label, len(items)))
        finally:
            pool.shutdown(cancel_futures=True)  # after an interrupt


def blocks(rows: int, size: int) -> list[slice]:
    """Cut `rows` rows into runs of `size`. The last run may be shorter."""
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
