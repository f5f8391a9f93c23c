"""Long jobs run in pieces: on all cores, with a progress bar, and open to an interrupt."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

PATIENCE = 3.0  # seconds before a progress bar appears
NUMPY_THREADS = ThreadpoolController()


def thread_count() -> int:
    """All the cores that we may use, or the first number in OMP_NUM_THREADS."""
    asked = os.environ.get("OMP_NUM_THREADS", "").split(",")[0].strip()
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def with_progress(items: Iterable[Any], label: str, total: int | None = None) -> Iterable[Any]:
    """The items. If they prove slow, JupyterLab or a terminal shows a progress bar."""
    if "JPY_SESSION_NAME" in os.environ or sys.stderr.isatty():
        return tqdm(items, label, total, leave=False, position=0, delay=PATIENCE)
    return items


def last(states: Iterable[Any]) -> Any:
    """Run k-means or EM to its end, and keep only the final state."""
    return deque(with_progress(states, "Half steps"), maxlen=1).pop()


def in_parallel(work: Callable[[Any], Any], items: Sequence[Any], label: str) -> list[Any]:
    """[work(item) for item in items], on several threads."""
    if len(items) == 1 or thread_count() == 1:
        return [work(item) for item in with_progress(items, label)]
    with NUMPY_THREADS.limit(limits=1, user_api="blas"), ThreadPoolExecutor(thread_count()) as pool:
        return list(with_progress(pool.map(work, items), label, len(items)))


def blocks(rows: int, size: int) -> list[slice]:
    """Cut `rows` rows into runs of `size`. The last run may be shorter."""
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
