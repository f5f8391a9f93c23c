"""The autograder zip, run in Gradescope's published layout under a temporary root."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import jupytext
import pytest

from course_ml.exercises.lessons import CHECKOUT, find_lessons
from course_ml.publishing.build import keys_json
from tests.grading.classroom import (
    FULL,
    RECORDS,
    SOLUTIONS,
    Notebook,
    entropy_that_first,
    hand_in,
    mistake,
    needs_confinement,
    without,
)
from tests.publishing.editions import LESSONS, contents, copy_of_checkout, succeeds


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    assert f"points to {FULL:g}." in succeeds("release", folder, "--gradescope", "--lessons", "1")
    return folder / "autograder.zip"


class Container:
    """What Gradescope and setup.sh make, but with a Python that is here already."""

    def __init__(self, folder, archive):
        folder.chmod(0o755)
        self.folder, self.root = folder, folder / "autograder"
        shutil.unpack_archive(archive, self.root / "source")
        shutil.copy(self.root / "source/run_autograder", self.root)
        (self.root / "run_autograder").chmod(0o755)
        (self.root / "submission").mkdir()
        self.env = {"AUTOGRADER": str(self.root), "COURSE_ML_HOME": str(folder / "home")}
        self.env["NUMBA_CACHE_DIR"] = os.environ.get("NUMBA_CACHE_DIR", "")
        self.use(sys.executable)

    def use(self, python):
        script = self.folder / "home/venv/bin/python"
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(f'#!/bin/sh\nexec "{python}" "$@"\n')
        script.chmod(0o755)

    def lose_landlock(self):
        hand_in(self.folder / "shadow", {"py_landlock.py": b"raise ImportError('not here')"})
        paths = [self.folder / "shadow", CHECKOUT, sysconfig.get_path("purelib")]
        self.env["PYTHONPATH"] = os.pathsep.join(map(str, paths))

    def run(self, files):
        hand_in(self.root / "submission", files)
        env = os.environ | self.env
        self.process = subprocess.run(
            "./run_autograder", cwd=self.root, env=env, capture_output=True, text=True
        )
        return json.loads((self.root / "results/results.json").read_bytes())


@pytest.fixture
def container(archive):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folder is closed to other users
        yield Container(Path(folder), archive)


def python_for_nobody():
    """A Python of our version that the user `nobody` can run, with our packages."""
    packages = [CHECKOUT, sysconfig.get_path("purelib")]
    script = f"import os; [os.listdir(path) for path in {[*map(str, packages)]}]"
    for python in [sys.executable, "/usr/bin/python{}.{}".format(*sys.version_info)]:
        try:
            subprocess.run([python, "-c", script], user=65534, group=65534, check=True)
            return python
        except (OSError, subprocess.CalledProcessError):
            continue
    pytest.skip("needs root, and a Python that every user can run")


def test_the_zip_has_the_published_layout(archive):
    files = contents(archive)
    for name in ["setup.sh", "run_autograder"]:
        assert zipfile.ZipFile(archive).getinfo(name).external_attr >> 16 == 0o100755
        assert files[name].startswith(b"#!/bin/bash\n")
        subprocess.run(["bash", "-n"], input=files[name], check=True)
    assert [name for name in files if "instructor/" in name] == [
        "instructor/01_information_gain.py"
    ]


@needs_confinement
def test_the_points_are_those_of_the_settings(tmp_path):
    source = copy_of_checkout(tmp_path / "clone")
    instructor = source / "instructor"
    settings = 'ungraded = ["gini", "long_bill_share"]\n[points]\nentropy = 40'
    (instructor / "settings.toml").write_text(settings)
    [lesson] = find_lessons(instructor, ["01"])
    (source / f"course_ml/exercises/keys/{lesson.name}.json").write_text(keys_json(lesson), "utf-8")
    points = FULL - RECORDS["gini"].points - RECORDS["entropy"].points + 40
    options = ["--gradescope", "--lessons", "1", "--instructor", instructor]
    assert f"points to {points:g}." in succeeds("release", tmp_path / "out", *options)
    container = Container(tmp_path, tmp_path / "out/autograder.zip")
    container.env["PYTHONPATH"] = str(container.root / "source")  # the package in the zip
    assert container.run({"mine.ipynb": Notebook()})["score"] == points


@needs_confinement
def test_the_best_notebook_is_scored_and_every_other_file_is_explained(container):
    wrong = mistake("entropy", RECORDS["entropy"].mistakes[0].__name__)
    results = container.run(
        {
            "mine.ipynb": Notebook(entropy=wrong, gini="from helper import gini"),
            "helper.py": f"import numpy as np\n{SOLUTIONS['gini']}".encode(),
            "untouched.py": LESSONS[1].path.read_bytes(),
            "cut.ipynb": Notebook().ipynb()[:500],
        }
    )
    tests = {test["name"].split()[-1]: test for test in results["tests"]}
    assert {name: test["max_score"] for name, test in tests.items()} == {
        name: record.points for name, record in RECORDS.items()
    }
    assert results["score"] == without("entropy") + tests["entropy"]["score"] < FULL
    assert RECORDS["entropy"].mistakes[0].__doc__[:25] in tests["entropy"]["output"]
    assert "graded mine.ipynb" in results["output"]
    assert "cut.ipynb was not graded: it is cut short" in results["output"]


@needs_confinement
@pytest.mark.parametrize("sends, message", [(1, 'it is the lesson "Welcome"'), (0, "nothing to")])
def test_a_submission_without_the_lesson_is_told_why(container, sends, message):
    welcome = jupytext.writes(LESSONS[0].notebook(), "ipynb").encode()
    results = container.run({"homework.ipynb": welcome} if sends else {})
    assert results["score"] == 0 and message in results["output"]
    assert "Hand in 01_information_gain.ipynb" in results["output"]


def test_a_fault_of_the_grader_leaves_a_valid_result_that_says_so(container):
    (container.root / "source/instructor/01_information_gain.py").write_text("broken(")
    results = container.run({"mine.ipynb": Notebook()})
    assert container.process.returncode != 0
    assert results["score"] == 0 and "this 0 is not your score" in results["output"]
    assert [test["status"] for test in results["tests"]] == ["failed"]


def test_without_landlock_student_code_reaches_no_secret_and_shows_no_text(container):
    container.use(python_for_nobody())
    container.lose_landlock()
    # `entropy` is right only if it can reach none of these.
    probe = entropy_that_first(
        "import glob, os",
        "assert 0 not in [*os.getresuid(), *os.getresgid(), *os.getgroups()]",
        "open('mine.txt', 'w').close()",
        f"assert not os.access('{container.root}/source/instructor', os.R_OK)",
        f"assert not os.access('{container.root}/results', os.W_OK)",
        f"assert not glob.glob('{tempfile.gettempdir()}/tmp*/out/spliced/*')",
    )
    talks = "def gini(labels):\n    print('my own text')\n    raise ValueError('my own text')"
    results = container.run({"mine.ipynb": Notebook(entropy=probe, gini=talks)})
    assert results.get("score") == without("gini"), container.process.stderr
    assert "gini: crashed" in str(results) and "my own text" not in str(results)
