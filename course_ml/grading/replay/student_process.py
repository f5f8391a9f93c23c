"""The only place where a student's code runs. It does as its session says, and judges nothing.

It is forked from a process that has loaded the library, and never an answer or a solution.
"""

import gc
import importlib
import json
import os
import pkgutil
import random
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

import numpy as np

import course_ml

from ...exercises import student
from ...exercises.calls import Cases, Outcome, Rule, crash
from ...exercises.keys import Key, lesson_keys
from ...exercises.verdict import Verdict
from ...warm_up import warm_up
from .confine import Limits, shut_in, why_unavailable
from .shell import Shell, new_shell, nothing

READY = b"ready"
FLAG = "COURSE_ML_REPLAY"  # is set for the process from which this one is forked


def main(scratch: Path, limits: Limits, pipe: Connection) -> None:
    """Shut this process in and say so. Only then take the student's code."""
    try:
        shell = prepare()  # done already after a fork; on any route, before a limit starts
        shut_in(scratch, limits, pipe.fileno())
    except Exception:
        return pipe.send_bytes(traceback.format_exc().encode())
    sys.modules["__main__"] = shell.user_module
    sys.path.insert(0, str(scratch))
    sys.dont_write_bytecode = True
    if sys.platform != "win32":  # a fork that lived on would hide the end of this process
        os.register_at_fork(after_in_child=pipe.close)
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    server = Server(shell, pipe)
    student.try_answer = server.at_check
    pipe.send_bytes(READY)
    try:
        server.serve(shell.user_ns)
    finally:
        os._exit(0)  # without waiting for any thread that the student started


class Server:
    """Replies to each order with one message of JSON."""

    def __init__(self, shell: Shell, pipe: Connection) -> None:
        self.shell, self.pipe = shell, pipe
        self.trying = False

    def reply(self, **message: Any) -> None:
        self.pipe.send_bytes(json.dumps(message, default=vars).encode())

    def serve(self, answers: dict[str, Any]) -> Any:
        """Obey until told to go on from a check."""
        while True:
            match self.pipe.recv():
                case "run", source, seconds:
                    errors, names = self.shell.replay(source, seconds)
                    self.reply(outcomes=errors[:20], names=names)
                case "try", rule, cases, seconds:
                    answer = answers.get(rule.name, ...)
                    self.reply(outcomes=self.outcomes(answer, rule, cases, seconds))
                case "go on", status:
                    return status

    def at_check(self, key: Key, answer: Any) -> Verdict:
        """Stands behind `check`, `progress` and `require`: pause, so that the answer is tried."""
        if self.trying or threading.current_thread() is not threading.main_thread():
            return Verdict(key.name, "not attempted")
        self.reply(check=key.name)
        return Verdict(key.name, self.serve({key.name: answer}))

    def outcomes(self, answer: Any, rule: Rule, cases: Cases, seconds: float) -> list[Outcome]:
        self.trying = True
        try:
            return rule.outcomes(answer, cases, seconds)
        except BaseException as error:  # such as KeyboardInterrupt, which `check` lets through
            return [crash(error)] * len(cases)
        finally:
            self.trying = False


@cache
def prepare() -> Shell:
    """Make this process fit for replays, and for nothing else."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):  # or nbval would take a progress bar for a cell's output
        os.dup2(nowhere, stream)
    why_unavailable()  # which loads the libraries that confinement needs
    warm_up()
    for public in dir(course_ml):
        getattr(course_ml, public)
    importlib.import_module("course_ml.questions.examples")  # as nearly every lesson does
    lesson_keys()
    draw_nothing()
    compiled = pkgutil.resolve_name("numba.core.caching:Cache")  # whose folder may be out of reach
    compiled._guard_against_spurious_io_errors = lambda _: suppress(OSError)
    compiled.save_overload = nothing
    time.sleep = nothing
    shell = new_shell()
    gc.freeze()  # so that a fork does not copy these objects when it collects garbage
    return shell


def draw_nothing() -> None:
    """Every explorer and figure of the course accepts any call, and does no work."""
    for package in map(importlib.import_module, ["course_ml.plots", "course_ml.widgets"]):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            module = importlib.import_module(found.name)
            for name, value in list(vars(module).items()):
                if name.startswith(("explore_", "show_")) and callable(value):
                    setattr(module, name, lambda *_, **__: MagicMock())


if FLAG in os.environ:
    prepare()
