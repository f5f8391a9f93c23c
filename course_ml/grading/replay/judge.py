"""nbval is the judge: it runs a spliced notebook, and only a cell that it passes scores."""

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
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError

from ..errors import GraderFault

PYTEST = ["--disable-plugin-autoload", "--noconftest", "--capture=no", "--assert=plain"]
NBVAL = ["-p", "nbval.plugin", "--nbval", "--color=no", "--nbval-cell-timeout=10000"]


class Kernel(RunningKernel):
    """nbval's kernel, which otherwise notices its own death only after the whole timeout."""

    assignment = ""  # the source of the first cell that it ran last
    stopping = threading.Event()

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
        self.kernels: dict[int, Kernel] = {}
        self.stopping = threading.Event()  # set it, and each report under way ends in a GraderFault

    def close(self) -> None:
        for kernel in self.kernels.values():
            if kernel.is_alive():
                kernel.stop()
        self.folder.cleanup()

    def own_kernel(self) -> Kernel:
        thread = threading.get_ident()
        if thread not in self.kernels or not self.kernels[thread].is_alive():
            self.kernels[thread] = Kernel(CURRENT_ENV_KERNEL_NAME, self.folder.name)
            self.kernels[thread].stopping = self.stopping
        return self.kernels[thread]

    def report(self, path: Path) -> dict[str, Any]:
        """The trial's report, with whether nbval passes each exercise's public cases and parts."""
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
