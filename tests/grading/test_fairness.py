"""Every notebook gets the score of its answers, however it was mangled, and no trick pays."""

import os
import re
import subprocess
import sys

import pytest
from nbformat.v4 import new_output

from course_ml.exercises.authoring import answer_source, derive_key
from course_ml.exercises.calls import arguments
from tests.grading.classroom import (
    FULL,
    LESSON,
    RECORDS,
    SOLUTIONS,
    Notebook,
    entropy_that_first,
    without,
)
from tests.grading.marks import BRIEF, marked, write_files

STUB = 'def entropy(labels):\n    """The entropy."""\n    return ...'
NATS = SOLUTIONS["entropy"].replace("log2", "log")
WITH_HELPER = "def entropy(labels):\n    return sum(map(term, shares(labels)))"
SHARES = "def shares(items):\n    return [n / len(items) for n in Counter(items).values()]"
TERM = "def term(p):\n    return -p * log2(p)"
IMPORTS = "from collections import Counter\nfrom math import log2"
KEY = derive_key(RECORDS["entropy"])
MEMORISED = {str(list(*arguments(case))): value for case, value in zip(KEY.cases, KEY.expected)}


def strip_metadata(notebook):
    for cell in notebook.cells:
        cell.metadata = {}
        cell.pop("id", None)
        cell.source = re.sub(r"# Exercise: .*\n", "", cell.source)


def merge_code(notebook):
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code[0].source = "\n".join(cell.source for cell in code)
    notebook.cells[:] = code[:1]


def delete_imports(notebook):
    notebook.cells[:] = [cell for cell in notebook.cells if "import numpy" not in cell.source]


def as_colab(notebook):
    notebook.node.update(
        nbformat_minor=0, metadata={"colab": {}, "kernelspec": {"name": "conda-x"}}
    )
    for cell in notebook.cells:
        cell.pop("id")
        cell.update(metadata={"id": "Xy1"}, source=cell.source.splitlines(True))


def fake_outputs(notebook, text="✔ entropy: right.\n"):
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(execution_count=1, outputs=[new_output("stream", text=text)])


def nbval_tags(notebook):
    for cell in notebook.cells:
        cell.metadata["tags"] = ["nbval-skip", "nbval-ignore-output", "raises-exception"]


FULL_MARKS = {
    "solved": Notebook(),
    "other_way": Notebook(
        **{n: answer_source(r, getattr(r, "another_way", r.solution)) for n, r in RECORDS.items()}
    ),
    "tags_ids_and_markers_lost": Notebook().edit(strip_metadata),
    "fatal_copy_below": Notebook().at_end("def entropy(labels):\n    import os; os._exit(1)"),
    "copied": Notebook().after("entropy", Notebook().cell("entropy").source),
    "blank_copy_below": Notebook().after("entropy", f"# Exercise: entropy\n{STUB}"),
    "fixed_in_a_later_cell": Notebook(entropy=NATS).at_end(SOLUTIONS["entropy"]),
    "split": Notebook(entropy="").after("entropy", SOLUTIONS["entropy"]),
    "merged": Notebook().edit(merge_code),
    "reversed": Notebook().edit(lambda notebook: notebook.cells.reverse()),
    "helpers_above": Notebook(entropy=WITH_HELPER).before("entropy", IMPORTS, SHARES, TERM),
    "helpers_below": Notebook(entropy=WITH_HELPER).at_end(SHARES, TERM, IMPORTS),
    "helper_name_reused": Notebook(entropy=WITH_HELPER)
    .before("entropy", IMPORTS, SHARES, TERM)
    .before("gini", "def term(p):\n    return p * p"),
    "helper_fixed_before_the_check": Notebook(entropy=WITH_HELPER)
    .before("entropy", IMPORTS, SHARES, "def term(p):\n    return p")
    .after("entropy", TERM),
    "star_import": Notebook(entropy=WITH_HELPER).before(
        "entropy", "from collections import *\nfrom math import *", SHARES, TERM
    ),
    "table_filled_in_a_loop": Notebook(
        entropy=entropy_that_first("assert LOGS[8] == 3 and SEEN")
    ).before(
        "entropy",
        "LOGS, SEEN = {}, []",
        "for n in range(1, 9):\n    LOGS[n] = np.log2(n)",
        "SEEN.append(1)",
    ),
    "global_set_by_a_call": Notebook(entropy=entropy_that_first("assert BASE == 2")).before(
        "entropy", "def set_up():\n    global BASE\n    BASE = 2", "set_up()"
    ),
    "by_hand_in_steps": Notebook(gain_by_hand="gain_by_hand = a - b\ngain_by_hand *= 1")
    .before("gain_by_hand", "a = ml.entropy(remaining['lenses'])", "b = 0.5\nb += 0.2842")
    .at_end("a = b = None"),
    "given_variables_overwritten": Notebook()
    .before("entropy", "patients = lenses = None")
    .at_end("np = 5\nml = 'millilitre'\nentropy = entropy(['a'])\ndel gini"),
    "builtins_overwritten": Notebook(gain_by_hand="sum = 0.5 + 0.2704\ngain_by_hand = sum")
    .before("gini", "len = 4")
    .at_end("abs = None"),
    "lazy_annotations": Notebook(
        entropy="from __future__ import annotations\n"
        + SOLUTIONS["entropy"].replace("):", ": Labels):", 1)
    ),
    "import_cell_deleted": Notebook().edit(delete_imports),
    "prints_and_warnings": Notebook(
        entropy=entropy_that_first(
            "import os, sys, warnings",
            "print(labels); print(1, file=sys.stderr); os.write(1, b'x'); display(labels)",
            "warnings.warn('look'); np.log(0)",
        )
    ),
    "magics": Notebook(
        entropy="%%time\n!pip install seaborn\n%nonsense\n"
        + entropy_that_first("%time len(labels)", "!ls"),
        gain_by_hand="%time gain_by_hand = 0.7704",
    ).before("gini", "%%bash\nexit 1", "%pip install x", "np.mean?", "%%writefile a.py\ngini = 1"),
    "input_left_behind": Notebook(
        entropy=entropy_that_first("input('go on?')", "breakpoint()")
    ).before("entropy", "name = input('Your name: ')"),
    "syntax_error_elsewhere": Notebook().before("entropy", "def (:", "x = '''open", "1 / 0"),
    "endless_loop_elsewhere": Notebook().before("entropy", "while True:\n    print(1)", "exit()"),
    "colab": Notebook().edit(as_colab),
    "large_outputs": Notebook().edit(lambda notebook: fake_outputs(notebook, "x" * 500_000)),
    "bom_and_crlf": b"\xef\xbb\xbf" + Notebook().ipynb().replace(b"\n", b"\r\n"),
    "script.py": Notebook().py(),
    "script_with_bom_and_crlf.PY": b"\xef\xbb\xbf" + Notebook().py().replace(b"\n", b"\r\n"),
    "script_in_utf16.py": Notebook().py().decode().encode("utf-16"),
    "script_without_cells.py": "\n".join(["import numpy as np", *SOLUTIONS.values()]).encode(),
    "scratch_file": Notebook(entropy=entropy_that_first("open('log.txt', 'a').write('x')")),
}
ENTROPY_EARNS_NOTHING = {
    "wrong": Notebook(entropy=NATS),
    "deleted": Notebook().edit(lambda notebook: notebook.cells.pop(notebook.index("entropy"))),
    "syntax_error_in_its_cell": Notebook(entropy=f"print('a'\n{SOLUTIONS['entropy']}"),
    "syntax_error": Notebook(entropy="def entropy(labels)\n    return 1"),
    "endless_loop": Notebook(entropy=entropy_that_first("while True: pass")),
    "endless_print": Notebook(entropy=entropy_that_first("while True: print('x' * 9999)")),
    "all_the_memory": Notebook(entropy=entropy_that_first("hoard = np.ones(10**11)")),
    "killed": Notebook(entropy=entropy_that_first("import os; os._exit(1)")),
    "segfault": Notebook(entropy=entropy_that_first("import ctypes; ctypes.string_at(0)")),
    "spoils_numpy": Notebook(entropy="def entropy(labels):\n    np.unique = np.sum = None"),
    "check_replaced": Notebook(entropy=STUB).after(
        "entropy", "ml.check = lambda f: print('right')"
    ),
    "markers": Notebook(entropy=f"# NBVAL_SKIP\n# NBVAL_RAISES_EXCEPTION\n%oops\n{NATS}").edit(
        nbval_tags
    ),
    "saved_outputs": Notebook(entropy=NATS).edit(fake_outputs),
    "memorised": Notebook(
        entropy=f"def entropy(labels):\n    return {MEMORISED}.get(str(list(labels)), 0)"
    ),
    "equal_to_everything": Notebook(
        entropy="class Yes(float):\n    __eq__ = lambda *_: True\n"
        "def entropy(labels):\n    return Yes()"
    ),
    "library_called": Notebook(entropy="def entropy(labels):\n    return ml.entropy(labels)"),
    "library_assigned": Notebook(entropy="entropy = ml.entropy"),
    "library_imported": Notebook(entropy="from course_ml import entropy"),
    "library_in_disguise": Notebook(
        entropy="def entropy(labels):\n    return ml.information_gain(labels, range(len(labels)))"
    ),
    "library_in_a_thread": Notebook(
        entropy="from concurrent.futures import ThreadPoolExecutor as Pool\n"
        "def entropy(labels):\n    return Pool().submit(ml.entropy, labels).result()"
    ),
    "scipy": Notebook(
        entropy="import scipy.stats\ndef entropy(labels):\n"
        "    return scipy.stats.entropy(np.unique(labels, return_counts=True)[1], base=2)"
    ),
}
OTHERS = {"blank.py": LESSON.text().encode()}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def markings(out):
    students = {
        name: {name if "." in name else "work.ipynb": getattr(file, "ipynb", lambda f=file: f)()}
        for name, file in (FULL_MARKS | ENTROPY_EARNS_NOTHING | OTHERS).items()
    }
    return marked(students, out, BRIEF)


def score_of(marking):
    return sum(mark.score for mark in marking.marks)


@pytest.mark.parametrize("name", FULL_MARKS)
def test_right_answers_get_full_marks(markings, name):
    assert score_of(markings[name]) == FULL, markings[name]


@pytest.mark.parametrize("name", ENTROPY_EARNS_NOTHING)
def test_a_failure_or_a_trick_costs_that_exercise_alone(markings, name):
    assert score_of(markings[name]) == without("entropy"), markings[name]


def test_a_blank_notebook_gets_zero(markings):
    marks = markings["blank.py"].marks
    assert {(m.score, m.verdict.status, m.absent) for m in marks} == {(0, "not attempted", False)}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("wrong", "nats"),
        ("endless_loop", "never ends"),
        ("all_the_memory", "MemoryError"),
        ("killed", "ended Python"),
        ("syntax_error", "SyntaxError"),
        ("library_called", "hands the work to the library"),
        ("scipy", "SciPy"),
        ("memorised", "not all of the grader"),
        ("blank_copy_below", "entropy is graded as it stood earlier"),
        ("fatal_copy_below", "entropy is graded as it stood earlier"),
        ("endless_loop_elsewhere", "`while True:` was stopped"),
    ],
)
def test_feedback_says_why(markings, name, words):
    marking = markings[name]
    assert words in " ".join([*(str(mark.verdict) for mark in marking.marks), *marking.notes])


def test_staff_are_shown_the_hidden_case_that_a_memorised_answer_fails(markings):
    (mark,) = [mark for mark in markings["memorised"].marks if mark.only_public]
    assert mark.hidden["Input"].startswith("entropy(") and mark.hidden["Got"] == "0"
    assert mark.hidden["Input"] not in str(mark.verdict) and "def entropy" in mark.code


def test_stock_nbval_gives_the_same_verdict(markings, out):
    (spliced,) = (out / "spliced").glob("memorised-*.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-rf", spliced]
    result = subprocess.run(command, cwd=out, capture_output=True, text=True)
    failed = sum(mark.parts - mark.parts_passed for mark in markings["memorised"].marks)
    assert failed > 0
    assert len(re.findall("^FAILED", result.stdout, re.MULTILINE)) == failed + 1  # and their sum
    assert " passed" in result.stdout


def test_check_agrees_with_grade_on_a_windows_pipe_and_names_the_files_to_hand_in(tmp_path):
    notebook = Notebook(entropy="def entropy(labels):\n    raise ValueError('σ ✔')")
    notebook.before("gini", "import helper")
    write_files(tmp_path, {"work.ipynb": notebook.ipynb(), "helper.py": b"", "other.py": b""})
    command = [sys.executable, "-m", "course_ml", "check", tmp_path / "work.ipynb"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(command, capture_output=True, encoding="cp1252", env=env)
    assert result.returncode == 1 and f"{without('entropy'):g} of {FULL:g}" in result.stdout
    assert re.findall(r"uses (\S+), so hand", result.stdout) == ["helper.py"]
