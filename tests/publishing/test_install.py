"""The wheel and a release, each built and installed away from the checkout, with no network."""

import json
import os
import subprocess
import sys
import sysconfig
import tarfile
import zipfile

import pytest

from course_ml.exercises.lessons import CHECKOUT, PLACEHOLDER
from tests.browser import serve
from tests.grading.classroom import FULL, GRADE, Notebook, hand_in, rows_by_student
from tests.publishing.editions import (
    LESSONS,
    as_text,
    contents,
    copy_of_checkout,
    edit,
    leaks,
    succeeds,
)


def build(source, out, target="wheel"):
    command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", out]
    return subprocess.run(command, cwd=source, capture_output=True, text=True)


def built(source, out, target="wheel"):
    result = build(source, out, target)
    assert result.returncode == 0, result.stderr
    return next(out.iterdir())


class Installed:
    """A wheel in a virtual environment that borrows our dependencies, but not our package."""

    def __init__(self, wheel, folder):
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
        paths = sysconfig.get_paths("venv", {"base": folder / "venv"})
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(paths["purelib"])
        with open(f"{paths['purelib']}/borrowed.pth", "w") as file:
            file.write(sysconfig.get_path("purelib"))
        self.command = [f"{paths['scripts']}/python", "-m", "course_ml"]
        self.where = {"cwd": folder, "env": os.environ | {"PYTHONPATH": ""}}

    def __call__(self, *words):
        command = [*self.command, *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, **self.where)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return built(CHECKOUT, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return Installed(wheel, tmp_path_factory.mktemp("installed"))


def test_the_wheel_and_the_sdist_hold_no_secret(wheel, tmp_path):
    with tarfile.open(built(CHECKOUT, tmp_path, "sdist")) as sdist:
        in_sdist = {entry.name: sdist.extractfile(entry).read() for entry in sdist}
    files = contents(wheel) | in_sdist
    for lesson in LESSONS:
        assert files[f"course_ml/notebooks/{lesson.path.name}"] == lesson.text().encode()
    assert not [name for name in files if "instructor/" in name or name.endswith(".ipynb")]
    assert leaks(as_text(files), LESSONS) == []


@pytest.mark.parametrize("target", ["wheel", "sdist"])
def test_lessons_solved_in_place_are_not_packaged(tmp_path, target):
    source = copy_of_checkout(tmp_path / "source")
    for blank, answer in [("return ...", "return 1"), (" = ...", " = 1"), (PLACEHOLDER, "Luck.")]:
        edit(source / "notebooks/01_information_gain.py", blank, answer)
    edit(source / "notebooks/01_information_gain.py", "ml.check(gini)", "def gini(y):\n    pass")
    result = build(source, tmp_path / "dist", target)
    assert result.returncode != 0 and contents(tmp_path / "dist") == {}
    assert all(name in result.stderr for name in ["entropy", "gain_by_hand", "useless_id", "gini"])


def test_a_lessons_files_go_through_a_release_and_its_wheel(tmp_path):
    source, release = copy_of_checkout(tmp_path / "source"), tmp_path / "release"
    edit(source / "notebooks/00_welcome.py", "## Data is an array", "![](img/a.png) scores.csv")
    (source / "notebooks/img").mkdir()
    for name in "img/a.png", "scores.csv", "marks.csv":
        (source / "notebooks" / name).write_text(name)
    options = ["--ipynb", "--repo", "github.com/ada/ml", "--instructor", source / "instructor"]
    succeeds("release", release, "--lessons", "0", *options)
    installed = Installed(built(release, tmp_path / "dist"), tmp_path)
    first_cell = json.loads((release / "ipynb/00_welcome.ipynb").read_bytes())["cells"][0]
    (tmp_path / "colab").mkdir()
    command = [installed.command[0], "-m", "IPython", "-c", "".join(first_cell["source"])]
    subprocess.run(command, check=True, **installed.where | {"cwd": tmp_path / "colab"})
    assert contents(tmp_path / "colab") == {"img/a.png": b"img/a.png", "scores.csv": b"scores.csv"}


def test_the_wheel_opens_the_lessons(installed, tmp_path):
    with serve([*installed.command, "lab", tmp_path, "--"], **installed.where):
        assert sorted(tmp_path.glob("*.py")) == [tmp_path / each.path.name for each in LESSONS]


def test_the_wheel_grades_with_the_instructors_folder(installed, tmp_path):
    sent = hand_in(tmp_path / "sent", {"ada.ipynb": Notebook()})
    grade = [*GRADE[3:], sent, "--out", tmp_path / "out"]
    assert "name their folder with --instructor" in installed(*grade).stderr
    result = installed(*grade, "--instructor", CHECKOUT / "instructor")
    assert "1 graded" in result.stdout, result.stderr
    assert float(rows_by_student(tmp_path / "out")["ada"]["score"]) == FULL
    assert f"{FULL:g} of {FULL:g} points" in installed("check", sent / "ada.ipynb").stdout


def test_the_wheel_releases_only_from_a_clone(installed, tmp_path):
    assert "Clone the course's repository" in installed("release", tmp_path).stderr
    assert (
        installed(
            "release", tmp_path, "--lessons=0", "--instructor", CHECKOUT / "instructor"
        ).returncode
        == 0
    )


def test_a_release_installs_and_runs_without_the_instructors_folder(tmp_path):
    release = tmp_path / "release"
    succeeds("release", release, "--lessons", "1")
    installed = Installed(built(release, tmp_path / "dist"), tmp_path)
    script = "import course_ml as ml; ml.check('gini'); ml.check('center_columns'); print(ml)"
    said = subprocess.check_output([installed.command[0], "-c", script], text=True, cwd=tmp_path)
    assert "gini is not defined yet" in said and "no exercise called 'center_columns'" in said
    assert str(tmp_path / "venv") in said
    with serve([*installed.command, "lab", "--"], **installed.where):
        assert [path.name[:2] for path in tmp_path.glob("my-lessons/*.py")] == ["01"]
    subprocess.run(
        [sys.executable, "-m", "course_ml", "release", "../again"], cwd=release, check=True
    )
    first, again = contents(release), contents(tmp_path / "again")
    assert again == {name: first[name] for name in again} and "README.md" in again
