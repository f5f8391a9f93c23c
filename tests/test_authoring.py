"""Follow docs/authoring.md in a copy of the project, and make an author's mistakes."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from course_ml.exercises.faults import lesson_faults
from course_ml.exercises.lessons import CHECKOUT, Lesson
from course_ml.exercises.records import AuthorError
from tests.grading.classroom import FULL, GRADE, LESSON, rows_by_student

PAGE = (CHECKOUT / "docs/authoring.md").read_text(encoding="utf-8")
CELLS, RECORD = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
HEADER = LESSON.path.read_text(encoding="utf-8").partition("# %%")[0]
NEW_LESSON = f"{HEADER}# %% [markdown]\n# # Guessing\n\n# %%\nimport course_ml as ml\n\n{CELLS}"
IMPORTS = "import numpy as np\nfrom course_ml.exercises.records import Exercise\nEXERCISES = []\n"


def test_from_a_new_exercise_to_its_grade(tmp_path):
    for folder in ["course_ml", "notebooks", "instructor"]:
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)  # with numba's cache

    def run(*command):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    for folder, addition in [("notebooks", CELLS), ("instructor", RECORD)]:
        with open(tmp_path / folder / LESSON.path.name, "a", encoding="utf-8") as file:
            file.write(f"\n\n{addition}")
    run(sys.executable, "-m", "course_ml", "build", "01")
    expected = (tmp_path / "instructor/expected" / f"{LESSON.name}.ipynb").read_text("utf-8")
    assert "guess_error: right" in expected

    blank = (tmp_path / "notebooks" / LESSON.path.name).read_text(encoding="utf-8")
    answer = "return 1 - max(map(labels.count, labels)) / len(labels)".join(
        blank.rsplit("return ...", 1)
    )
    (tmp_path / "ada.py").write_text(answer, encoding="utf-8")
    run(*GRADE, "ada.py")
    row = rows_by_student(tmp_path / "results")["ada"]
    assert (float(row["score"]), float(row["max_score"])) == (2, FULL + 2)


def faults_in(folder, old="", new=""):
    """The faults of a new lesson, after a slip in either of its files."""
    (folder / "instructor").mkdir()
    for name, text in [("12_new.py", NEW_LESSON), ("instructor/12_new.py", IMPORTS + RECORD)]:
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return "\n".join(lesson_faults(Lesson(folder / "12_new.py", folder / "instructor")))


def test_a_new_lesson_has_no_faults(tmp_path):
    assert faults_in(tmp_path) == ""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (' tags=["exercise"]', "", "needs both the tag"),
        ("# Exercise: guess_error", "# Exercise: guess", "no record"),
        ("return ...", "return 0", "must be left blank"),
        ('(labels):\n    """The error', '(y):\n    """The error', "the stub takes (y)"),
        ('"Count each label.", ', "", "three hints"),
        ('"Count each label."', '"return 1 - counts.max() / len(labels)"', "a hint quotes"),
        ("counts.max()", "helper(counts)", "the solution fails"),
        (", rarest_instead]", "]", "two known mistakes"),
        ('"""This guesses the rarest label. Guess the commonest."""', "", "needs a docstring"),
        ("1 - min(", "1 - max(", "no public case catches the mistake rarest_instead"),
        ("1 - min(", "max(", "cannot be told apart"),
        ("1 - max(", "2 - max(", "another_way gives"),
        (', list("abcdd")', "", "in pairs"),
        ('list("abccc")', 'list("bbba")', "hard-coded answers pass hidden pair 1"),
        ('list("abccc")', 'list("aab")', "listed twice"),
        ("return 1 - counts.max() / len(labels)", "return 0.1234565 / (1 + 3e-9)", "boundary"),
    ],
)
def test_an_authors_mistake_is_explained(tmp_path, old, new, words):
    assert words in faults_in(tmp_path, old, new)


def test_an_instructor_file_that_does_not_run_is_explained(tmp_path):
    with pytest.raises(AuthorError, match="12_new.py must run.*points"):
        faults_in(tmp_path, "points=2,", "")
