"""A lesson is built, and graded on Gradescope, beside its files and without its demonstrations."""

import zipfile

import pytest

from course_ml.exercises.lessons import Lesson
from course_ml.exercises.records import AuthorError
from course_ml.publishing.build import prove_demos_needless
from course_ml.publishing.release import write_autograder
from tests.grading.classroom import LESSON


def test_an_answer_that_needs_a_demonstration_fails_the_build(tmp_path):
    """The first cell shows, by not failing, that the lesson's file is there."""
    text = LESSON.text().replace("import numpy as np\n", "open('data/scores.csv').close()\n", 1)
    text = text.replace("\n# %%\n", '\n# %% tags=["demo"]\nimport numpy as np\n\n# %%\n', 1)
    (tmp_path / LESSON.path.name).write_text(text, encoding="utf-8")
    (tmp_path / "data").mkdir()
    (tmp_path / "data/scores.csv").write_text("1")
    with pytest.raises(AuthorError, match=r"(?s)without its cells tagged .*'np' is not defined"):
        prove_demos_needless(Lesson(tmp_path / LESSON.path.name, LESSON.instructor))


def test_the_gradescope_zip_holds_the_lessons_files(tmp_path, monkeypatch):
    (tmp_path / "scores.csv").write_text("1")
    monkeypatch.setattr(Lesson, "files", lambda _: {"data/scores.csv": tmp_path / "scores.csv"})
    write_autograder(tmp_path / "out", ["01"])
    with zipfile.ZipFile(tmp_path / "out/autograder.zip") as archive:
        assert archive.read("notebooks/data/scores.csv") == b"1"
