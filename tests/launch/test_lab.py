"""`course-ml lab`, without a browser."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from urllib.request import Request, urlopen

import psutil

from course_ml.launch import lab
from tests.browser import course_lab, serve

BESIDE_THE_SERVER = "course_ml.warm_up", "ipykernel_launcher"


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").write_text("mine")
    run = subprocess.run(course_lab(tmp_path / "file"), capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr.startswith("Error:") and str(tmp_path / "file") in run.stderr


def test_a_later_start_leaves_the_choice_of_tab_to_the_saved_workspace(tmp_path, monkeypatch):
    starts = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", starts.append)
    monkeypatch.setattr(lab, "WARM_UP", [sys.executable, "-c", "pass"])
    monkeypatch.setattr(os, "environ", dict(os.environ))
    lab.open_lab(tmp_path)
    (tmp_path / ".course-ml/default-37a8.jupyterlab-workspace").write_text("{}")
    lab.open_lab(tmp_path)
    assert ["default_url" in " ".join(options) for options in starts] == [True, False]


def ask(address, path, data=None):
    request = Request(address + path, data, {"Authorization": "token test"})
    with urlopen(request) as response:
        return response.url, response.read()


def child_of(server, module):
    for child in server.children():
        with suppress(psutil.NoSuchProcess):  # JupyterLab starts some short-lived ones
            if module in child.cmdline():
                return child


def test_it_starts_at_the_welcome_lesson_on_its_own_python_and_leaves_nothing(tmp_path):
    theirs = tmp_path / "theirs"
    (theirs / "kernels/python3").mkdir(parents=True)
    kernel = {"argv": ["another-python"], "display_name": "Theirs", "language": "python"}
    (theirs / "kernels/python3/kernel.json").write_text(json.dumps(kernel))
    (theirs / "jupyter_server_config.py").write_text(f"c.ServerApp.root_dir = {str(theirs)!r}")
    before = sorted(theirs.rglob("*"))
    env = os.environ | {"JUPYTER_PATH": str(theirs), "JUPYTER_CONFIG_PATH": str(theirs)}
    env["NUMBA_CACHE_DIR"] = str(tmp_path / "cold")  # so that it is still warming up at the end
    with serve(course_lab(tmp_path / "Zoë's lessons"), env=env) as (address, server):
        assert "/lab/tree/00_welcome.py" in ask(address, "/")[0]
        assert json.loads(ask(address, "/api/contents/00_welcome.py")[1])["type"] == "notebook"
        ask(address, "/api/kernels", b'{"name": "python3"}')
        warmer, kernel = children = [child_of(server, module) for module in BESIDE_THE_SERVER]
        assert kernel.cmdline()[0] == sys.executable
        assert warmer.nice() != server.nice()
        ask(address, "/api/shutdown", b"")
        assert server.wait(120) == 0
        assert not any(child.is_running() for child in children)
    assert sorted(theirs.rglob("*")) == before
