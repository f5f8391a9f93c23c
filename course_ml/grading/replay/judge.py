"""nbval is the judge. It runs a trusted notebook, and only a cell that it passes scores.

The notebook's stored outputs are the solution's. A student's cells are spliced in as strings.
"""

import json
import os
import re
import tempfile
import threading
import time
from itertools import groupby
from pathlib import Path
from queue import Empty
from typing import Any

import pytest
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError

from ...atomic import write_whole
from ...exercises.canonical import canonical
from ..errors import GraderFault
from .assignment import Assignment
from .trial import printout

PYTEST = ["--disable-plugin-autoload", "--noconftest", "--capture=no", "--assert=plain"]
NBVAL = ["-p", "nbval.plugin", "--nbval", "--color=no", "--nbval-cell-timeout=10000"]
IMPORTS = """\
from math import inf, nan
from course_ml.exercises.keys import Key, Rule
from course_ml.grading.replay.assignment import Assignment, Limits, Task
from course_ml.grading.replay.trial import Trial
"""


def trusted_cells(assignment: Assignment) -> list[NotebookNode]:
    """The assignment; then for each exercise a cell of all its results, and one for each part."""
    cells = [new_code_cell(f"{IMPORTS}assignment = {assignment!r}")]
    for name, task in assignment.tasks.items():
        parts = {f"trial.show_public({name!r})": f"{len(task.key.cases)} public cases pass\n"}
        for part, expected in enumerate(task.expected):
            parts[f"trial.show({name!r}, {part})"] = printout(map(canonical, expected))
        for source, text in [("\n".join(parts), "".join(parts.values())), *parts.items()]:
            cell = new_code_cell(source, outputs=[new_output("stream", text=text)])
            cell.metadata.exercise = name
            cell.execution_count = 1  # without which nbval compares nothing
            cells.append(cell)
    return cells


class Kernel(RunningKernel):
    """nbval's kernel, which otherwise notices its own death only after the whole timeout."""

    def __init__(self, folder: str, stopping: threading.Event) -> None:
        self.stopping = stopping
        self.assignment = ""  # the source of the last one that it was given
        super().__init__(CURRENT_ENV_KERNEL_NAME, folder)

    def await_reply(self, msg_id: str, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline and self.is_alive():
            if self.stopping.is_set():
                self.interrupt()
            try:
                return super().await_reply(msg_id, timeout=1)
            except Empty:
                continue
        raise GraderFault("the grader's kernel died or hung")


class Judge:
    """Judges notebooks from any number of threads. Each reuses a kernel of trusted code."""

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="course-ml-", ignore_cleanup_errors=True)
        options = [*PYTEST, *NBVAL, "-c", os.devnull, f"--rootdir={self.folder.name}"]
        self.session = pytest.Session.from_config(pytest.Config.fromdictargs({}, options))
        self.kernels: dict[int, Kernel] = {}  # by thread
        self.judged: set[Path] = set()
        self.stopping = threading.Event()  # set it, and each report under way ends in a GraderFault

    def close(self) -> None:
        for kernel in self.kernels.values():
            if kernel.is_alive():
                kernel.stop()
        self.folder.cleanup()

    def own_kernel(self) -> Kernel:
        thread = threading.get_ident()
        if thread not in self.kernels or not self.kernels[thread].is_alive():
            self.kernels[thread] = Kernel(self.folder.name, self.stopping)
        return self.kernels[thread]

    def report(self, path: Path, trusted: list[NotebookNode], trial: str) -> dict[str, Any]:
        """A trial's report, and whether nbval passes each exercise's public cases and parts."""
        cells = [trusted[0], new_code_cell(f"trial = {trial}\ntrial.report()"), *trusted[1:]]
        write_whole(path, json.dumps(new_notebook() | {"cells": cells}).encode())
        self.judged.add(path)
        notebook = IPyNbFile.from_parent(self.session, path=path.resolve())
        try:
            assignment, work, *judged = notebook.collect()
            kernel = notebook.kernel = self.own_kernel()
            if kernel.assignment != assignment.cell.source:
                printed_by(assignment)
                kernel.assignment = assignment.cell.source
            report = json.loads(printed_by(work))
            for name, (whole, *parts) in groupby(judged, lambda each: each.cell.metadata.exercise):
                found = report["exercises"][name]
                all_pass = found["verdict"]["status"] == "right" and passes(whole)
                found["passes"] = [all_pass or passes(part) for part in parts]
            return report
        except Exception as error:
            notebook.teardown()  # which stops its kernel
            cause = getattr(error, "inner_traceback", None) or f"{type(error).__name__}: {error}"
            uncoloured = re.sub(r"\x1b\[[\d;]*m", "", cause)
            raise GraderFault(uncoloured.strip().splitlines()[-1]) from error


def printed_by(cell: IPyNbCell) -> str:
    cell.output_timeout = 60  # nbval's 5 s is too short for a busy machine
    cell.runtest()
    return "".join(out.text for out in cell.test_outputs if out.get("name") == "stdout")


def passes(cell: IPyNbCell) -> bool:
    """A difference in output is the student's failure. Any other is the grader's."""
    try:
        printed_by(cell)
    except NbCellError as error:
        streams = {output.get("name") for output in cell.test_outputs}
        if str(error) != "Cell outputs differ" or streams != {"stdout"}:
            raise
        return False
    return True
