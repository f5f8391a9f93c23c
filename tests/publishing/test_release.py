"""`course-ml release`: what goes out, what never does, and what is never overwritten."""

import os
import subprocess
from urllib.parse import parse_qs, urlsplit

import jupytext
import nbformat
import pytest
from jupytext.config import load_jupytext_config

from course_ml.exercises.lessons import CHECKOUT, PLACEHOLDER
from course_ml.exercises.records import AuthorError
from course_ml.publishing.links import links_to
from tests.publishing.editions import (
    FIRST_TWO,
    LESSONS,
    as_text,
    contents,
    copy_of_checkout,
    edit,
    leaks,
    refusal,
    succeeds,
)

GAIN = "notebooks/01_information_gain.py"


def numbers_in(folder):
    return sorted(path.name[:2] for path in folder.iterdir())


def test_the_student_edition_is_complete_and_holds_no_secret(tmp_path):
    succeeds("release", tmp_path)
    files = contents(tmp_path)
    assert leaks(as_text(files), LESSONS) == []
    assert not [name for name in files if "instructor/" in name or name.endswith(".ipynb")]
    assert all(files[f"notebooks/{each.path.name}"] == each.text().encode() for each in LESSONS)
    assert all(lesson.title in files["README.md"].decode() for lesson in LESSONS)
    assert b"instructor" not in files["pyproject.toml"] and b"pytest" not in files["Makefile"]
    assert os.access(tmp_path / "postBuild", os.X_OK)
    tracked = subprocess.run(["git", "ls-files", "course_ml"], cwd=CHECKOUT, capture_output=True)
    assert {*tracked.stdout.decode().splitlines()} <= {*files}
    dry_run = ["make", "--dry-run", "--no-print-directory", "lab", "ARGS="]
    plan = subprocess.check_output(dry_run, cwd=tmp_path, text=True)
    assert plan.split() == ["python3", "open_course.py"] and "open_course.py" in files
    assert "docs/glossary.md" in files and not [name for name in files if "exams.md" in name]


def test_the_solutions_edition_is_solved_and_the_search_can_tell(tmp_path):
    succeeds("release", tmp_path, "--solutions", "--lessons", "0,1")
    found = {what for what, _ in leaks(as_text(contents(tmp_path)), FIRST_TWO)}
    for lesson in FIRST_TWO:
        written = jupytext.read(tmp_path / "notebooks" / lesson.path.name)
        assert [c.source for c in written.cells] == [c.source for c in lesson.solved().cells]
        assert {record.name for records in lesson.records() for record in records} <= found


@pytest.mark.parametrize(
    "words",
    [
        ["DIR", "--lessons", "0", "01_information_gain"],
        ["DIR", "--lessons", "00,", "1"],
        ["DIR", "--lessons=0", "1"],
        ["DIR", "--lessons", "0 1"],
        ["--lessons", "0", GAIN, "DIR"],
        ["--lessons", "0", "DIR", "--lessons", "1"],
    ],
)
def test_lessons_are_named_in_any_way(tmp_path, words):
    succeeds("release", *[tmp_path if word == "DIR" else word for word in words])
    assert numbers_in(tmp_path / "notebooks") == ["00", "01"]
    assert numbers_in(tmp_path / "course_ml/exercises/keys") == ["00", "01"]


@pytest.mark.parametrize("name, message", [("77", "No lesson is called"), ("", "at least one")])
def test_a_wrong_lesson_writes_nothing(tmp_path, name, message):
    assert message in refusal("release", tmp_path, "--lessons", name)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("    return ...", "    return 1.5", "entropy is not blank"),
        ("gain_by_hand = ...", "gain_by_hand = 0.5", "gain_by_hand is not blank"),
        (PLACEHOLDER, "It is unique.", "useless_id is not blank"),
        ("# Exercise: gini\n", "", "lost its marker"),
        ("ml.check(gini)", "def gini(labels):\n    return 0", "gini is answered in another cell"),
    ],
)
def test_a_lesson_solved_in_place_is_refused(tmp_path, old, new, message):
    source = copy_of_checkout(tmp_path / "source")
    edit(source / GAIN, old, new)
    options = ["--lessons", "1", "--instructor", source / "instructor"]
    assert message in refusal("release", tmp_path / "out", *options)
    assert message in refusal("release", tmp_path / "out", "--gradescope", *options)
    assert not (tmp_path / "out").exists()


def test_answers_typed_into_an_earlier_release_are_found(tmp_path):
    succeeds("release", tmp_path, "--lessons", "1")
    edit(tmp_path / GAIN, "gain_by_hand = ...", "gain_by_hand = 0.5")
    before = contents(tmp_path)
    assert "gain_by_hand is not blank" in refusal("release", tmp_path, "--lessons", "2")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("options", [[], ["--gradescope"]])
@pytest.mark.parametrize("change", ["settings", "record"])
def test_a_stale_key_is_refused(tmp_path, change, options):
    instructor = copy_of_checkout(tmp_path / "source") / "instructor"
    if change == "settings":
        (instructor / "settings.toml").write_text("[points]\nclass_proportions = 7")
    else:
        edit(instructor / "00_welcome.py", "points=1", "points=7")
    words = ["release", tmp_path / "out", "--lessons", "0", "--instructor", instructor, *options]
    assert "key of 00_welcome is out of date" in refusal(*words)
    assert not (tmp_path / "out").exists()


def test_ipynb_adds_unpaired_notebooks_that_install_the_course(tmp_path):
    assert "needs --repo" in refusal("release", tmp_path, "--lessons", "0", "--ipynb")
    succeeds("release", tmp_path, "--lessons", "0", "--ipynb", "--repo", "github.com/ada/ml")
    first = contents(tmp_path)
    assert b"/ada/ml/blob/main/ipynb/" in first["README.md"]
    subprocess.run(["git", "init", "--quiet", "--initial-branch=spring", tmp_path], check=True)
    succeeds("release", tmp_path, "--lessons", "1")
    files, name = contents(tmp_path), "ipynb/00_welcome.ipynb"
    assert numbers_in(tmp_path / "ipynb") == ["00", "01"] and files[name] == first[name]
    assert f"google.com/github/ada/ml/blob/spring/{name})" in files["README.md"].decode()
    notebook = nbformat.read(tmp_path / name, as_version=4)
    install, *cells = notebook.cells
    assert "%pip install" in install.source and "ada/ml/archive/HEAD.zip" in install.source
    assert [cell.source for cell in cells] == [c.source for c in LESSONS[0].notebook().cells]
    config = load_jupytext_config(str(tmp_path / name))
    assert "jupytext" not in notebook.metadata and not config.default_formats(str(tmp_path / name))


def test_stray_files_do_not_ship(tmp_path):
    source = copy_of_checkout(tmp_path / "source")
    strays = ["notebooks/01_information_gain.ipynb", "course_ml/a.ipynb", "course_ml/grades.csv"]
    for name in [*strays, "notebooks/answers.py", "course_ml/.secret.json"]:
        (source / name).write_text("a stray file")
    succeeds("release", tmp_path / "out", "--lessons", "1", "--instructor", source / "instructor")
    assert b"a stray file" not in contents(tmp_path / "out").values()


@pytest.mark.parametrize("command", [["release"], ["release", "--gradescope"], ["site"]])
def test_other_work_is_left_alone(tmp_path, command):
    (tmp_path / "README.md").write_text("My thesis")
    assert "holds other work" in refusal(*command, tmp_path)
    assert contents(tmp_path) == {"README.md": b"My thesis"}


@pytest.mark.parametrize("first, second", [([], ["--solutions"]), (["--solutions"], [])])
def test_the_editions_never_mix(tmp_path, first, second):
    succeeds("release", tmp_path, "--lessons", "0", *first)
    before = contents(tmp_path)
    for options in second, ["--gradescope"]:
        assert "a folder of its own" in refusal("release", tmp_path, *options)
    if not first:
        assert "students will see" in refusal("release", tmp_path / "answers", "--solutions")
    assert contents(tmp_path) == before


def test_next_week_adds_lessons_and_keeps_edits(tmp_path):
    source, out = copy_of_checkout(tmp_path / "source"), tmp_path / "out"
    (out / ".git").mkdir(parents=True)
    (source / "course_ml/old.py").write_text("")
    release = ["release", out, "--instructor", source / "instructor", "--lessons"]
    succeeds(*release, "0", "1", "--repo", "https://github.com/ada/ml")
    (out / "notes.md").write_text("Room 4")
    edit(out / "notebooks/00_welcome.py", "# Welcome", "# Welcome to CS 101")
    (out / GAIN).write_bytes((out / GAIN).read_bytes().replace(b"\n", b"\r\n"))
    edit(source / GAIN, "ml.progress()", "ml.progress()  # optometrist")
    (source / "course_ml/old.py").unlink()
    for _ in range(2):
        output = succeeds(*release, "2")
        assert output.count("Kept") == 1 and "Kept notebooks/00_welcome.py" in output
    files = contents(out)
    assert numbers_in(out / "notebooks") == ["00", "01", "02"]
    assert b"CS 101" in files["notebooks/00_welcome.py"] and files["notes.md"] == b"Room 4"
    assert b"optometrist" in files[GAIN] and "course_ml/old.py" not in files
    assert files["README.md"].count(b"mybinder.org/v2/gh/ada/ml/") == 3


@pytest.mark.parametrize(
    "repo, spec",
    [
        ("https://github.com/ada/ml.git/", "gh/ada/ml"),
        ("github.com/ada/ml", "gh/ada/ml"),
        (
            "git@gitlab.example.edu:cs/ada/ml.git",
            "git/https%3A%2F%2Fgitlab.example.edu%2Fcs%2Fada%2Fml",
        ),
    ],
)
def test_links_follow_the_published_formats(repo, spec):
    links = links_to(repo, "https://hub.example.edu/jupyter/user/ada/lab")
    binder, puller = (urlsplit(link(LESSONS[1])) for link in [links.binder, links.nbgitpuller])
    assert (binder.netloc, binder.path) == ("mybinder.org", f"/v2/{spec}/HEAD")
    assert parse_qs(binder.query) == {"urlpath": [f"lab/tree/{GAIN}"]}
    assert puller.path == "/jupyter/hub/user-redirect/git-pull"
    assert parse_qs(puller.query) == {"repo": [links.repo], "urlpath": [f"lab/tree/ml/{GAIN}"]}


@pytest.mark.parametrize(
    "repo",
    ["ml", "https://ada:token@github.com/ada/ml", "https://github.com/ada/ml/tree/main", "a b)"],
)
def test_an_address_that_would_make_bad_links_is_refused(repo):
    with pytest.raises(AuthorError, match="--repo must"):
        links_to(repo, None)
