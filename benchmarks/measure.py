"""Time a command, and watch the memory of all its processes."""

import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil


def timed(command: Sequence[Any], **options: Any) -> float:
    """Seconds on the wall clock."""
    start = time.perf_counter()
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    if result.returncode:
        raise SystemExit(result.stdout + result.stderr)
    return time.perf_counter() - start


def watched(command: Sequence[Any]) -> tuple[float, float]:
    """Seconds, and the peak in MB of the proportional set size of the command and its children."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while True:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.5):
                raise SystemExit(f"{command} failed")
            return time.perf_counter() - start, peak / 1e6
