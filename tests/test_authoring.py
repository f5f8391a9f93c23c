"""Follow docs/authoring.md in a copy of the project, and make an author's mistakes."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from course_ml.exercises.authoring import derive_key
from course_ml.exercises.faults import lesson_advice, lesson_faults
from course_ml.exercises.lessons import CHECKOUT, Lesson
from course_ml.exercises.records import AuthorError
from course_ml.publishing import build
from tests.grading.classroom import FULL, GRADE, LESSON, hand_in, rows_by_student
from tests.publishing.editions import refusal

PAGE = (CHECKOUT / "docs/authoring.md").read_text(encoding="utf-8")
CELLS, RECORD, EXPLORER = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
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
    ungraded = [question.name for question in LESSON.records()[1]]
    (tmp_path / "instructor/settings.toml").write_text(f"ungraded = {ungraded}")
    run(*GRADE, "ada.py")
    row = rows_by_student(tmp_path / "results")["ada"]
    assert (float(row["score"]), float(row["max_score"])) == (2, FULL + 2)


def test_nbval_passes_a_new_lesson_with_a_data_file_and_the_guides_explorer(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "KEYS", tmp_path)
    cells = f'# %%\nprint(open("data/scores.csv").read())\n\n{EXPLORER}'
    (tmp_path / "12_new.py").write_text(f"{HEADER}# %% [markdown]\n# # New\n\n{cells}", "utf-8")
    hand_in(tmp_path, {"data/scores.csv": b"1,2", "instructor/12_new.py": IMPORTS.encode()})
    build.build(Lesson(tmp_path / "12_new.py", tmp_path / "instructor"))
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "--nbval"]
    command += ["--nbval-current-env", tmp_path / "instructor/expected"]
    result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert "2 passed" in result.stdout and result.returncode == 0, result.stdout


def test_build_takes_a_list_with_commas():
    assert "No lesson is called 99:" in refusal("build", "1,99")


def new_lesson(folder, old="", new="", settings=None):
    """A new lesson, after a slip in either of its files."""
    (folder / "instructor").mkdir()
    for name, text in [("12_new.py", NEW_LESSON), ("instructor/12_new.py", IMPORTS + RECORD)]:
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    if settings:
        (folder / "instructor/settings.toml").write_text(settings, encoding="utf-8-sig")
    return Lesson(folder / "12_new.py", folder / "instructor")


def test_the_guides_example_has_no_fault_and_needs_no_advice(tmp_path):
    lesson = new_lesson(tmp_path)
    assert [*lesson_faults(lesson), *lesson_advice(lesson)] == []


def test_a_solution_and_cases_are_enough(tmp_path):
    bare = "EXERCISES = [Exercise(solution=guess_error, public=[[1, 1, 2]])]"
    lesson = new_lesson(tmp_path, RECORD[RECORD.index("EXERCISES.append") :], bare)
    assert list(lesson_faults(lesson)) == []
    assert "hard-code the public results" in "\n".join(lesson_advice(lesson))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (' tags=["exercise"]', "", "needs both the tag"),
        ("# Exercise: guess_error", "# Exercise: guess", "no record"),
        ("return ...", "return 0", "must be left blank"),
        ('(labels):\n    """The error', '(y):\n    """The error', "the stub takes (y)"),
        ('"Count each label."', '"return 1 - counts.max() / len(labels)"', "a hint quotes"),
        ("counts.max()", "helper(counts)", "the solution fails"),
        ("1 - max(", "2 - max(", "another_way gives"),
    ],
)
def test_an_authors_fault_is_explained(tmp_path, old, new, words):
    assert words in "\n".join(lesson_faults(new_lesson(tmp_path, old, new)))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"Count each label.", ', "", "three hints"),
        (", rarest_instead]", "]", "two known mistakes"),
        ('"""This guesses the rarest label. Guess the commonest."""', "", "needs a docstring"),
        ("1 - min(", "1 - max(", "no public case catches the mistake rarest_instead"),
        ("1 - min(", "max(", "cannot be told apart"),
        ("generator=label_lists", "hidden=[[1, 1, 1, 2]]", "in pairs"),
        ("generator=label_lists", "hidden=[[1, 1, 1, 2], [3, 2, 2, 2]]", "pass hidden pair 1"),
        ("generator=label_lists", "hidden=[[1, 1, 2], [1, 1, 1, 2, 2, 3]]", "of no public case"),
        ("generator=label_lists", "hidden=[[1, 2], [1, 2]]", "two different results"),
    ],
)
def test_a_weak_record_gets_advice_and_still_builds(tmp_path, old, new, words):
    lesson = new_lesson(tmp_path, old, new)
    assert list(lesson_faults(lesson)) == []
    assert words in "\n".join(lesson_advice(lesson))


def test_an_instructor_file_that_does_not_run_is_explained(tmp_path):
    with pytest.raises(AuthorError, match="12_new.py must run.*pionts"):
        new_lesson(tmp_path, "points=2,", "pionts=2,").records()


@pytest.mark.parametrize(
    ("settings", "points"), [("[points]\nguess_error = 5", 5), ('ungraded = ["guess_error"]', 0)]
)
def test_the_settings_reach_the_key(tmp_path, settings, points):
    (record,), _ = new_lesson(tmp_path, settings=settings).records()
    assert derive_key(record).points == points


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("[points]\ngess_error = 5", "in no lesson"),
        ("[points]\nguess_error = -1", "0 or more"),
        ("[points]\nlate_penalty_percent = 10", "goes last"),
        ("late_penalty = 10", "no setting 'late_penalty'"),
        ("late_penalty_percent = 10%", "must be TOML"),
        ("late_penalty_percent = 110", "from 0 to 100"),
        ('ungraded = "guess_error"', "a list of names"),
    ],
)
def test_a_slip_in_the_settings_is_explained(tmp_path, settings, words):
    with pytest.raises(AuthorError, match=words):
        new_lesson(tmp_path, settings=settings).records()
