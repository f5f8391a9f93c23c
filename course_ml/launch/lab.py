"""`course-ml lab`: JupyterLab on a student's folder, with the course's settings for this run."""

import os
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, Popen
from urllib.parse import quote

import psutil

from ..exercises.lessons import find_lessons
from .folder import hand_out
from .pair import PRIVATE

# Jupyter's settings, and a kernel that hides any other called python3. Jupyter reads "python" in a
# kernel's command as the Python that it runs on itself.
SETTINGS = Path(__file__).with_name("jupyter")
WARM_UP = [sys.executable, "-P", "-m", "course_ml.warm_up"]  # compiles while the student reads
LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)  # on Windows, and elsewhere


def open_lab(folder: Path, lab_args: Sequence[str] = ()) -> None:
    """Serve `folder`, until JupyterLab is shut down. It opens where the student left off."""
    folder = folder.expanduser().resolve()
    for news in hand_out(folder):
        print(news)
    put_first("JUPYTER_CONFIG_PATH", SETTINGS)
    put_first("JUPYTER_PATH", SETTINGS)
    put_first("PATH", Path(sysconfig.get_path("scripts")))  # for !pip and !course-ml in a cell
    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.workspaces_dir={folder / PRIVATE}"]
    if not any((folder / PRIVATE).glob("*.jupyterlab-workspace")):  # which lists the open tabs
        options.append(f"--LabApp.default_url=/lab/tree/{quote(find_lessons()[0].path.name)}")
    with Popen(WARM_UP, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL) as warm_up:
        psutil.Process(warm_up.pid).nice(LOWEST_PRIORITY)
        try:
            from jupyterlab.labapp import LabApp  # only now, as it reads the variables above

            LabApp.launch_instance([*options, *lab_args])
        finally:
            warm_up.kill()


def put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
