"""`course-ml lab`: JupyterLab on a student's folder, with the course's settings for this run."""

import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from .background import warming_up
from .folder import PRIVATE, hand_out

# Jupyter's settings, and a kernel that hides any other called python3. Jupyter reads "python" in a
# kernel's command as the Python that it runs on itself.
SETTINGS = Path(__file__).with_name("jupyter")


def open_lab(folder: Path, lab_args: Sequence[str] = ()) -> None:
    """Serve `folder`, starting at the first lesson, until JupyterLab is shut down."""
    folder = folder.expanduser().resolve()
    lessons = hand_out(folder)
    put_first("JUPYTER_CONFIG_PATH", SETTINGS)
    put_first("JUPYTER_PATH", SETTINGS)
    put_first("PATH", Path(sysconfig.get_path("scripts")))  # for !pip and !course-ml in a cell
    options = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.workspaces_dir={folder / PRIVATE}",  # which tabs are open
        *[f"--LabApp.default_url=/lab/tree/{quote(first.name)}" for first in lessons[:1]],
    ]
    with warming_up():
        from jupyterlab.labapp import LabApp  # only now, as it reads the variables above

        LabApp.launch_instance([*options, *lab_args])


def put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
