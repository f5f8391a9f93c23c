"""Fill numba's cache in a process of low priority, while the student starts to read."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import DEVNULL


@contextmanager
def warming_up() -> Iterator[None]:
    """Run this module in the background, until it is done or the `with` block ends."""
    command = [sys.executable, "-P", "-m", __name__, str(os.getpid())]
    idle = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # on Windows
    with subprocess.Popen(
        command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, creationflags=idle
    ) as process:
        try:
            yield
        finally:
            process.kill()


def end_with(parent: int) -> None:
    """A parent that is killed cannot end this process, so watch for that."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
        threading.Thread(target=end_with, args=[int(sys.argv[1])], daemon=True).start()
    from ..warm_up import warm_up

    warm_up()
