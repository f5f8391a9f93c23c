"""Start a student process, talk to it without trusting it, and kill it if it passes a limit."""

import json
import math
import multiprocessing
import multiprocessing.util
import os
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, get_args
from unittest.mock import patch

import psutil

from ...exercises.calls import TOO_SLOW, Kind, Outcome, describe
from ...exercises.limit import PATIENCE, TICK
from . import student_process
from .confine import Limits

MOST_DISK, MOST_FILES, MOST_OUTPUT = 64 << 20, 200, 4 << 20
DIED = Outcome("stopped", "died", "It ended Python itself, or ran out of memory.")
TOO_MUCH = Outcome("stopped", "disk", "It wrote too much to disk.")
HARMLESS = {"HOME", "LANG", "LD_LIBRARY_PATH", "NUMBA_CACHE_DIR", "PYTHONPATH", "TMPDIR"}
HARMLESS |= {"APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "TEMP", "USERPROFILE"}


class Reply(NamedTuple):
    outcomes: list[Outcome]  # a cell's errors, or what an answer made of each case
    names: frozenset[str] = frozenset()  # the globals that a cell took from other cells
    check: str = ""  # the exercise at whose check a cell has paused
    ended: bool = False  # the process is gone or talks nonsense, and the one outcome says why


@cache
def starter() -> Any:
    """What starts student processes. It gets none of the instructor's environment variables."""
    for name in set(os.environ) - HARMLESS:
        if (name, sys.platform) != ("PATH", "win32"):
            del os.environ[name]
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    os.environ.update(PYTHONHASHSEED="0", MPLBACKEND="agg", PYTHONSAFEPATH="1", PYTHONUTF8="1")
    os.environ[student_process.FLAG] = "1"
    if sys.platform != "linux":
        return multiprocessing.get_context("spawn")
    if len(os.fsencode(tempfile.gettempdir())) > 70:  # too long for the path of the server's socket
        with patch.object(tempfile, "tempdir", "/tmp"):
            multiprocessing.util.get_temp_dir()
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([student_process.__name__])
    return context


class Session:
    """One student process, in a scratch folder that holds `files`."""

    def __init__(self, files: Mapping[str, bytes], limits: Limits) -> None:
        context = starter()
        self.folder = tempfile.TemporaryDirectory(prefix="course-ml-", ignore_cleanup_errors=True)
        self.scratch = Path(self.folder.name)
        for name, content in files.items():
            with suppress(OSError, ValueError):  # a name that this system does not allow
                (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (self.scratch / name).write_bytes(content)
        self.pipe, their_end = context.Pipe()
        job = self.scratch, limits, their_end
        self.process = context.Process(target=student_process.main, args=job)
        with their_end:
            self.process.start()
        if (greeting := self.pipe.recv_bytes()) != student_process.READY:
            raise RuntimeError(greeting.decode())
        self.used, self.deadline, self.ending = 0.0, math.inf, DIED
        self.closed = threading.Event()
        self.watcher = threading.Thread(target=self.watch, daemon=True)
        self.watcher.start()

    def close(self) -> None:
        self.closed.set()
        self.watcher.join()
        self.process.kill()
        if sys.platform == "win32":  # which deletes no folder that a process is still in
            self.process.join()
        self.pipe.close()
        self.folder.cleanup()

    def ask(self, order: tuple[Any, ...], seconds: float) -> Reply:
        """The reply to an order. The process is killed if it needs more than `seconds`."""
        self.deadline = self.used + seconds
        try:
            self.pipe.send(order)
            return parsed(self.pipe.recv_bytes(MOST_OUTPUT))
        except Exception:
            return Reply([self.ending], ended=True)
        finally:
            self.deadline = math.inf

    def watch(self) -> None:
        """Count CPU time, and time asleep. Time in the queue for a core counts a tenth."""
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.process.pid)
            last_cpu, last_clock = sum(process.cpu_times()[:2]), time.monotonic()
            while not self.closed.wait(TICK):
                cpu, clock = sum(process.cpu_times()[:2]), time.monotonic()
                waited = min(clock - last_clock, 2 * TICK)  # the machine may have been suspended
                if process.status() != psutil.STATUS_SLEEPING:
                    waited /= PATIENCE
                self.used += max(cpu - last_cpu, waited)
                last_cpu, last_clock = cpu, clock
                if self.used > self.deadline or self.is_full():
                    self.ending = TOO_MUCH if self.is_full() else TOO_SLOW
                    return process.kill()

    def is_full(self) -> bool:
        with suppress(OSError):
            sizes = [file.lstat().st_size for file in self.scratch.rglob("*")]
            return sum(sizes) > MOST_DISK or len(sizes) > MOST_FILES
        return False


@lru_cache(maxsize=32)  # an answer mostly gives the same at its check, and at the end
def parsed(message: bytes) -> Reply:
    reply = json.loads(message, parse_int=float)
    outcomes = [as_outcome(found) for found in reply.get("outcomes", [])]
    return Reply(outcomes, frozenset(reply.get("names", [])), str(reply.get("check", "")))


def as_outcome(found: dict[str, Any]) -> Outcome:
    words = (str(found[field])[:1000] for field in ("detail", "printed"))
    outcome = Outcome(found["kind"], found["value"], *words)
    if outcome.kind not in get_args(Kind) or len(describe(outcome)) > 100_000:
        return Outcome("returned", "<far too large>")
    return outcome
