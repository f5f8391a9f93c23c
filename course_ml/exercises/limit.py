"""A time limit for students' code, which works in any thread and on any system."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

TICK = 0.05  # seconds between two looks at the running code
PATIENCE = 10  # the clock allows this many times the CPU limit, for a busy machine
MOST_LOADING = 600  # seconds


class TooSlow(BaseException):
    """The time is up. `except Exception` in a student's code does not catch this."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooSlow in the block after this much CPU time, not counting imports and compiling."""
    thread = ctypes.c_ulong(threading.get_ident())
    done, lock = threading.Event(), threading.Lock()

    def watch() -> None:
        for used in time_used(done):
            with lock:
                if used > seconds and not done.is_set():  # again and again, if it is caught
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        try:
            with lock:  # so that a TooSlow that is on its way arrives here, and not later
                done.set()
        finally:
            done.set()


def time_used(done: threading.Event) -> Iterator[float]:
    """The seconds that count so far, at each tick until `done`."""
    used, started = 0.0, time.monotonic()
    last_cpu, last_clock = time.process_time(), started
    while not done.wait(TICK):
        cpu, clock = time.process_time(), time.monotonic()
        if not is_loading() or clock - started > MOST_LOADING:
            passed = clock - last_clock
            used += max(min(cpu - last_cpu, passed), passed / PATIENCE)  # many cores count as one
            yield used
        last_cpu, last_clock = cpu, clock


def is_loading() -> bool:
    """True while any thread imports a module, or numba compiles a function."""
    for top in sys._current_frames().values():
        for frame, _ in traceback.walk_stack(top):
            if frame.f_code.co_name in ("_load_unlocked", "_compile_for_args"):
                return True
    return False
