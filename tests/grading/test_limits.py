"""A limit costs only what it stops, is pointed out, and is never remembered."""

import multiprocessing
import subprocess
import sys
from contextlib import closing

import pytest

from course_ml.exercises.keys import all_keys
from course_ml.grading.replay import session
from course_ml.grading.replay.assignment import hidden_task
from course_ml.grading.replay.confine import Limits
from course_ml.grading.replay.judge import Judge
from course_ml.grading.replay.run import Account, Run
from tests.grading.classroom import FULL, RECORDS, Notebook, entropy_that_first, without
from tests.grading.marks import BRIEF, marked

STOPPED_CELLS = {
    "endless": "while True:\n    pass",
    "endless_in_c": "import itertools\nsum(itertools.count())",
    "waits_for_ever": "import threading\nthreading.Event().wait()",
    "exits": "import os\nos._exit(0)",
    "hoards": "hoard = []\nwhile True:\n    hoard.append(bytes(10**7))",
}
NEEDS_A_HELPER = entropy_that_first("helper()")
COMPILES = """\
import numba, time
started = time.process_time()
while time.process_time() < started + 1.2:  # longer than an answer may take
    numba.njit(lambda x: np.abs(x).sum())(np.ones(3))"""


def with_cell(source):
    notebook = Notebook(entropy=NEEDS_A_HELPER)
    return notebook.before("entropy", "def helper():\n    pass", source)


def mark(notebooks, out, **options):
    students = {name: {"work.ipynb": notebook.ipynb()} for name, notebook in notebooks.items()}
    return marked(students, out, BRIEF, **options)


def score_of(marking):
    return sum(mark.score for mark in marking.marks)


@pytest.fixture(scope="module")
def markings(tmp_path_factory):
    notebooks = {name: with_cell(source) for name, source in STOPPED_CELLS.items()}
    once = ["if not globals().setdefault('compiled', []):", "    compiled.append(1)"]
    once += [f"    {line}" for line in COMPILES.splitlines()]
    notebooks["compiles"] = Notebook(entropy=entropy_that_first(*once))
    notebooks["sleeps"] = with_cell("import time\ntime.sleep(3600)")
    notebooks["repaired"] = with_cell("def helper():\n    while True:\n        pass").at_end(
        "def helper():\n    pass"
    )
    return mark(notebooks, tmp_path_factory.mktemp("limits"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs the memory limit")
@pytest.mark.parametrize("name", STOPPED_CELLS)
def test_a_cell_that_is_stopped_costs_only_that_cell(markings, name):
    assert score_of(markings[name]) == FULL and not any(m.stopped for m in markings[name].marks)
    assert STOPPED_CELLS[name].splitlines()[0] in markings[name].notes[0]


@pytest.mark.parametrize("name", ["compiles", "sleeps", "repaired"])
def test_compiling_sleeping_and_a_loop_that_was_mended_cost_nothing(markings, name):
    assert score_of(markings[name]) == FULL and not markings[name].notes


def test_only_a_result_that_no_limit_stopped_is_remembered(tmp_path):
    notebooks = {"ada": Notebook(), "bo": Notebook(entropy=entropy_that_first("while True: pass"))}
    first, second = mark(notebooks, tmp_path), mark(notebooks, tmp_path, jobs=2)
    assert [marking.ran for marking in second.values()] == [False, True]
    assert [each.marks for each in first.values()] == [each.marks for each in second.values()]
    assert [m.verdict.name for m in second["bo"].marks if m.stopped] == ["entropy"]
    assert score_of(second["bo"]) == without("entropy")
    assert not mark(notebooks, tmp_path, accepted=True)["bo"].ran


def test_a_fault_of_the_grader_is_not_remembered(tmp_path, monkeypatch):
    monkeypatch.setattr(Judge, "own_kernel", lambda _: 1 / 0)
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        mark({"ada": Notebook()}, tmp_path)
    assert not [*tmp_path.glob(".memos/*")]


def test_the_grader_itself_loads_no_explorer():
    """Only the process from which students' are forked should pay for that."""
    script = "import sys, course_ml.grading.replay.marking; exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("public", "passed", "earned"),
    [(True, 4, 1), (True, 3, 1), (True, 2, 0.5), (True, 0, 0), (False, 4, 0.75), (False, 3, 0.75)],
)
def test_full_marks_need_the_public_cases_and_all_but_one_hidden_part(public, passed, earned):
    assert hidden_task(RECORDS["entropy"]).share(public, passed) == earned


def test_a_spawned_process_runs_cells_but_no_shell_command(monkeypatch, tmp_path):
    """The route that macOS and Windows take."""
    monkeypatch.setattr(session, "starter", lambda: multiprocessing.get_context("spawn"))
    made = tmp_path / "made"
    cells = [f"!touch {made}", f"%sx touch {made}", f"%%bash\ntouch {made}", f"x = !touch {made}"]
    cells += [f"%pip --log {made} --version", "from mine import half\ngain_by_hand = half"]
    account = Account(Limits(confined=False), left=100)
    with closing(Run(cells, all_keys(), {"mine.py": b"half = 0.5"}, account)) as run:
        (outcome,) = run.candidate("gain_by_hand").outcomes
    assert outcome.value == 0.5 and not made.exists()
    assert [run.replies[cell].outcomes for cell in cells] == [[]] * len(cells)
