"""Compiling, threads, progress bars and the source that lessons show."""

import ast
import inspect
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import course_ml as ml
from course_ml.algorithms import (
    centers,
    forest,
    gaussians,
    kdbuild,
    kdtree,
    kmeans,
    lsh,
    neighbors,
    smo,
    splits,
    tree,
)
from course_ml.algorithms._support import work

VOTE = "from course_ml.algorithms.neighbors import vote; print(vote('a b b'.split()))"


@pytest.fixture
def library(tmp_path):
    """A copy of the algorithms, with nothing compiled."""
    source, copy = Path(tree.__file__).parent, tmp_path / "course_ml" / "algorithms"
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy.parent / "__init__.py").touch()
    return copy


def run_on(library, code, **variables):
    env = os.environ | {"NUMBA_CACHE_DIR": "", "PYTHONDONTWRITEBYTECODE": "1"} | variables
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=library.parents[1], env=env, text=True).strip()


def test_an_edit_reaches_a_loop_that_another_file_compiled(library):
    code = "from course_ml.algorithms.kdtree import *; print(KDTree([[0]]).query([[3]])[0].item())"
    assert run_on(library, code) == "3.0"
    assert list(library.rglob("kdtree.search*.nbi"))
    file = library / "_support" / "primitives.py"
    file.write_text(file.read_text().replace("return np.sqrt(total)", "return total"))
    assert run_on(library, code) == "9.0"


def test_it_works_where_no_cache_can_be_written(library):
    blocked = library / "__pycache__"
    for folder in library, library / "_support":
        (folder / "__pycache__").touch()  # a file stops even root from making the folder
    assert run_on(library, VOTE, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == "b"


@pytest.mark.parametrize("asked, count", [("2,1", 2), (" 3 ", 3), ("0", None), ("auto", None)])
def test_omp_num_threads(asked, count, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    cores = work.thread_count()
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert work.thread_count() == (count or cores)


@pytest.mark.parametrize("in_jupyter", [False, True])
def test_a_progress_bar_is_for_people_and_never_in_stdout(in_jupyter, monkeypatch, capsys):
    monkeypatch.setattr(work, "PATIENCE", -1)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    if in_jupyter:
        monkeypatch.setenv("JPY_SESSION_NAME", "lesson.ipynb")
    assert list(work.with_progress(range(5), "Counting")) == [0, 1, 2, 3, 4]
    out, err = capsys.readouterr()
    assert (out, "Counting" in err) == ("", in_jupyter)


@pytest.mark.parametrize(
    "thing, line",
    [
        (ml.entropy, "def entropy("),
        (tree.grow, "def grow("),
        (ml.KMeans(2), "class KMeans("),
        (ml.DecisionTreeClassifier(), "def fit("),
        (ml.SVC().fit, "def fit("),
        (gaussians, "def m_step("),
    ],
)
def test_show_source(thing, line):
    assert line in ml.show_source(thing).data


@pytest.mark.parametrize("thing", [3, "entropy", len])
def test_show_source_says_what_it_takes(thing):
    with pytest.raises(ValueError, match="Give a function or a model"):
        ml.show_source(thing)


@pytest.mark.parametrize(
    "function",
    [
        *(tree.grow, splits.features_to_try, splits.best_cut_by_entropy, forest.bagging),
        *(splits.best_cut_by_variance, neighbors.winners, kdbuild.halve, kdtree.search),
        *(lsh.LSHIndex.look_up, smo.choose_pair, smo.improve_pair, centers.assign, centers.update),
        *(kmeans.lloyd, gaussians.posterior, gaussians.m_step),
    ],
)
def test_a_core_function_fits_on_a_slide(function):
    (node,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    assert node.end_lineno - node.lineno + 1 <= 25
