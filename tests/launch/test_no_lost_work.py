"""The contents manager, sent the requests that JupyterLab sends."""

import asyncio
import base64
import os
import shutil

import jupytext
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from tornado.web import HTTPError

from course_ml.exercises.lessons import CHECKOUT, find_lessons
from course_ml.launch.contents import TAB, CarefulContentsManager
from course_ml.launch.folder import hand_out
from course_ml.launch.pair import PRIVATE, Pair

(LESSON,) = find_lessons(wanted=["01"])
PY, IPYNB = NAMES = [f"{LESSON.name}.py", f"{LESSON.name}.ipynb"]
OLD, NEW = 1_000_000_000, 4_000_000_000
BLANK = "..."


def lesson_with(answer):
    return LESSON.filled({"gain_by_hand": f"gain_by_hand = {answer}"})


def saved(name, answer):
    """The bytes of a lesson that was saved with this answer."""
    text = jupytext.writes(lesson_with(answer), "py:percent" if name.endswith(".py") else "ipynb")
    return text.encode()


def answer_cell(notebook):
    return next(cell for cell in notebook.cells if "# Exercise: gain_by_hand" in cell.source)


def answer_in(notebook):
    return answer_cell(notebook).source.rpartition(" = ")[2]


class Server:
    def __init__(self, folder):
        self.folder, self.manager = folder, CarefulContentsManager(root_dir=str(folder))

    def copy_in(self, name, data, time):
        (self.folder / name).write_bytes(data)
        os.utime(self.folder / name, (time, time))

    def open(self, name):
        return asyncio.run(self.manager.get(name, type="notebook", require_hash=True))["content"]

    def save(self, name, tab, answer=None):
        if answer:
            answer_cell(tab).source = f"# Exercise: gain_by_hand\ngain_by_hand = {answer}"
        model = {"type": "notebook", "format": "json", "content": nbformat.from_dict(tab)}
        asyncio.run(self.manager.save(model, name))

    def upload(self, name, data, chunk=None):
        model = {"type": "file", "format": "base64", "content": base64.b64encode(data).decode()}
        return asyncio.run(self.manager.save(model | ({"chunk": chunk} if chunk else {}), name))

    def answers(self, pattern):
        return [answer_in(jupytext.read(path)) for path in sorted(self.folder.glob(pattern))]

    def state(self):
        """The answer that both files hold, and those in the kept copies."""
        (answer,) = set(self.answers(f"{LESSON.name}.*"))
        return answer, self.answers("*(kept *")


@pytest.fixture(autouse=True)
def private_jupyter(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))


@pytest.fixture
def server(tmp_path):
    list(hand_out(tmp_path))
    return Server(tmp_path)


@pytest.mark.parametrize("lesson", find_lessons(), ids=lambda lesson: lesson.name)
def test_saving_a_lesson_leaves_it_untouched(lesson, server):
    server.save(lesson.path.name, server.open(lesson.path.name))
    pair = Pair(server.folder / lesson.path.name)
    assert len(pair.versions) == 2 and pair.versions[0].work == pair.versions[1].work
    assert not any(map(pair.holds_work, pair.versions))


@pytest.mark.parametrize("name", NAMES)
def test_ordinary_saves_keep_the_pair_in_step_and_make_no_copies(name, server):
    server.save(PY, server.open(PY))
    tab = server.open(name)
    tab.cells += [new_code_cell(text) for text in ["%time 1", "", "a\n# %%\nb\n\n", "# %time 2"]]
    for answer in ["1", "2", BLANK, "3"]:
        server.save(name, tab, answer)
    assert answer_in(server.open(PY)) == "3"
    assert server.state() == ("3", [])
    assert not any(TAB in (server.folder / file).read_text("utf-8") for file in NAMES)


@pytest.mark.parametrize("opened", NAMES)
@pytest.mark.parametrize("time", [OLD, NEW])
@pytest.mark.parametrize("worked, untouched", [NAMES, NAMES[::-1]])
def test_an_untouched_lesson_never_wins(worked, untouched, time, opened, server):
    server.copy_in(untouched, saved(untouched, BLANK), OLD + 1000)
    server.copy_in(worked, saved(worked, 1), time)
    assert answer_in(server.open(opened)) == "1"
    assert server.state() == ("1", [])


def test_nor_does_an_untouched_lesson_of_an_earlier_edition(server):
    earlier = LESSON.text().encode().replace(b"optician", b"oculist")
    server.copy_in(f"{PRIVATE}/{LESSON.name}.original", earlier, OLD)
    server.copy_in(PY, earlier, NEW)
    server.copy_in(IPYNB, saved(IPYNB, 1), OLD)
    server.open(PY)
    assert server.state() == ("1", [])


def test_nor_in_a_clone_as_on_binder(tmp_path):
    shutil.copy(CHECKOUT / "jupytext.toml", tmp_path)
    (tmp_path / "notebooks").mkdir()
    server = Server(tmp_path)
    server.copy_in(f"notebooks/{PY}", LESSON.path.read_bytes(), NEW)
    server.copy_in(f"notebooks/{IPYNB}", saved(IPYNB, 1), OLD)
    assert answer_in(server.open(f"notebooks/{PY}")) == "1"
    assert server.answers("notebooks/*") == ["1", "1"]


def test_an_authors_edit_to_the_lesson_itself_is_work(tmp_path, monkeypatch):
    monkeypatch.setattr("course_ml.launch.pair.NOTEBOOKS", tmp_path)
    monkeypatch.setattr("course_ml.exercises.lessons.NOTEBOOKS", tmp_path)
    server = Server(tmp_path)
    server.copy_in(IPYNB, saved(IPYNB, 1), OLD)
    server.copy_in(PY, saved(PY, 2), NEW)
    server.open(PY)
    assert server.state() == ("2", ["1"])


def test_a_slide_type_that_an_author_adds_in_an_editor_survives_the_next_save(server):
    server.save(PY, server.open(PY), 1)
    cell = b'# %% slideshow={"slide_type": "slide"}\n'
    server.copy_in(PY, (server.folder / PY).read_bytes().replace(b"# %%\n", cell, 1), NEW)
    server.save(PY, server.open(PY))
    assert cell in (server.folder / PY).read_bytes()


@pytest.mark.parametrize("opened", NAMES)
@pytest.mark.parametrize("older, newer", [NAMES, NAMES[::-1]])
def test_of_two_pieces_of_work_the_newer_opens_and_the_other_is_kept(older, newer, opened, server):
    server.copy_in(older, saved(older, 1), OLD)
    server.copy_in(newer, saved(newer, 2), OLD + 0.5)
    assert answer_in(server.open(opened)) == answer_in(server.open(opened)) == "2"
    assert server.state() == ("2", ["1"])
    (kept,) = server.folder.glob("*(kept 1)*")
    assert kept.stat().st_mtime == OLD  # so that the grader does not take it for the latest
    assert answer_in(server.open(kept.name)) == "1"


def test_a_newer_ipynb_that_differs_only_in_tags_opens(server):
    notebook = LESSON.notebook()
    notebook.cells[0].metadata.tags = ["mine"]
    server.copy_in(IPYNB, nbformat.writes(notebook).encode(), NEW)
    assert answer_in(server.open(PY)) == BLANK


@pytest.mark.parametrize("name", NAMES)
def test_uploads_win_over_earlier_work_which_is_kept(name, server):
    server.upload(name, saved(name, 1))
    assert server.state() == ("1", [])
    server.upload(name, saved(name, 2))
    server.upload(name, saved(name, BLANK))
    assert server.state() == ("2", ["1"])
    server.upload(name, saved(name, 3))
    assert server.state() == ("3", ["1", "2"])


@pytest.mark.parametrize("order", [NAMES, NAMES[::-1]])
def test_uploading_both_files_keeps_the_outputs(order, server):
    notebook = lesson_with(1)
    answer_cell(notebook).outputs = [new_output("stream", text="shown")]
    files = {PY: saved(PY, 1), IPYNB: nbformat.writes(notebook).encode()}
    for name in order:
        server.upload(name, files[name])
    assert answer_cell(server.open(PY)).outputs[0].text == "shown"
    assert server.state() == ("1", [])


def test_a_large_upload_changes_nothing_until_its_last_chunk(server):
    server.save(PY, server.open(PY), 1)
    data = saved(IPYNB, 2)
    server.upload(IPYNB, data[:50], chunk=1)  # and the connection breaks
    server.upload(IPYNB, data[:100], chunk=1)
    assert server.upload(IPYNB, data[100:200], chunk=2)["path"] == IPYNB
    assert server.state() == ("1", [])
    server.upload(IPYNB, data[200:], chunk=-1)
    assert server.state() == ("2", ["1"])


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("typed, expected", [(None, ("1", [])), (2, ("2", ["1"]))])
def test_a_tab_from_before_an_upload_cannot_overwrite_it(name, typed, expected, server):
    stale = server.open(PY)
    server.upload(name, saved(name, 1))
    server.open(PY)  # in a second window
    server.save(PY, stale, typed)
    assert server.state() == expected


@pytest.mark.parametrize("ending", [" (1).ipynb", "(2).py", "-2.ipynb"])
def test_a_renamed_download_is_a_notebook_of_its_own(ending, server):
    name = LESSON.name + ending
    server.upload(name, saved(name, 1))
    tab = server.open(name)
    assert answer_in(tab) == "1"
    server.save(name, tab, 2)
    assert server.answers(f"{LESSON.name}*").count("2") == 2
    assert server.state() == (BLANK, [])


def test_a_notebook_from_another_program_is_paired_again(server):
    notebook = lesson_with(1)
    notebook.metadata = {"kernelspec": {"name": "conda-base", "display_name": "base"}}
    server.upload(IPYNB, nbformat.writes(notebook).encode("utf-8-sig"))
    tab = server.open(IPYNB)
    assert tab.metadata.kernelspec.name == "python3"
    server.save(IPYNB, tab, 2)
    assert server.state() == ("2", [])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("jupytext:", "jupytext: [").encode(),
        lambda text: text.partition("# ---\n\n")[2].encode(),
    ],
    ids=["BOM and CRLF", "UTF-16", "Windows", "broken header", "no header"],
)
def test_a_script_from_a_text_editor_opens(spoil, server):
    server.copy_in(PY, spoil(saved(PY, 1).decode()), OLD)
    tab = server.open(PY)
    assert [c.source for c in tab.cells] == [c.source for c in lesson_with(1).cells]
    server.save(PY, tab)
    assert server.state() == ("1", [])


@pytest.mark.parametrize("opened", NAMES)
@pytest.mark.parametrize("damaged", [b'{"cells": [{"source": "half of my wo', b"[]", b""])
def test_a_damaged_ipynb_is_set_aside(damaged, opened, server):
    server.copy_in(IPYNB, damaged, NEW)
    assert answer_in(server.open(opened)) == BLANK
    assert [p.read_bytes() for p in server.folder.glob("*(kept *")] == [damaged] * bool(damaged)


def test_a_damaged_file_with_no_twin_is_left_as_it_is(server):
    (server.folder / PY).unlink()
    server.copy_in(IPYNB, b"{", NEW)
    with pytest.raises(HTTPError, match="Unreadable"):
        server.open(IPYNB)
    assert (server.folder / IPYNB).read_bytes() == b"{"


def test_reverting_to_a_checkpoint_works_and_keeps_the_later_work(server):
    tab = server.open(PY)
    checkpoint = asyncio.run(server.manager.create_checkpoint(PY))
    server.save(PY, tab, 1)
    asyncio.run(server.manager.restore_checkpoint(checkpoint["id"], PY))
    server.open(PY)
    assert server.state() == (BLANK, ["1"])


def test_files_that_only_share_a_name_are_left_alone(server):
    script, notebook = b"x = 1\n", nbformat.writes(new_notebook(cells=[new_code_cell("y")]))
    server.upload("mine.py", script[:3], chunk=1)
    server.upload("mine.py", script[3:], chunk=-1)
    server.upload("mine.ipynb", notebook.encode())
    server.save("mine.ipynb", server.open("mine.ipynb"))
    assert [cell.source for cell in jupytext.read(server.folder / "mine.ipynb").cells] == ["y"]
    assert (server.folder / "mine.py").read_bytes() == script


def test_jupytext_toml_pairs_notebooks_and_no_library_module(tmp_path):
    shutil.copy(CHECKOUT / "jupytext.toml", tmp_path)
    server = Server(tmp_path)
    for path in ["notebooks/new.py", "course_ml/tree.py"]:
        (tmp_path / path).parent.mkdir()
        server.copy_in(path, b"# %%\nx = 1\n", OLD)
        server.save(path, server.open(path))
    assert list(tmp_path.glob("*/*.ipynb")) == [tmp_path / "notebooks/new.ipynb"]


AWKWARD = [
    'def f():\n    """A quote is missing.""\n    return 1',
    "def g():\n    x = 1\n    # %% a note\n    return x",
    "%%time\nx = 1",
]


@pytest.mark.parametrize("name", NAMES)
def test_any_cells_come_back_as_they_were_saved(name, server):
    tab = server.open(PY)
    tab.cells[3:3] = map(new_code_cell, [*AWKWARD, "a\n# %%\nb\n\n", "", "# %time 2", "# !ls"])
    server.save(PY, tab)
    assert [cell.source for cell in server.open(name).cells] == [c.source for c in tab.cells]


@pytest.mark.parametrize("edit", ["", "# %%\nadded = 1\n"])
def test_awkward_cells_come_back_from_the_script_alone(edit, server):
    tab = server.open(PY)
    tab.cells[3:3] = map(new_code_cell, AWKWARD)
    server.save(PY, tab)
    if edit:
        server.copy_in(PY, (server.folder / PY).read_bytes() + b"\n" + edit.encode(), NEW)
    else:
        (server.folder / IPYNB).unlink()
    sources = [cell.source for cell in server.open(PY).cells]
    assert sources == [cell.source for cell in tab.cells] + edit.splitlines()[1:]


@pytest.mark.parametrize("name", NAMES)
def test_a_tab_that_outlives_its_server_meets_no_conflict(name, server):
    def file_hash(server):
        return asyncio.run(server.manager.get(name, content=False, require_hash=True))["hash"]

    server.save(PY, server.open(PY))
    tab = server.open(name)
    server.save(name, tab, 1)
    restarted = Server(server.folder)
    assert file_hash(restarted) == file_hash(server)
    restarted.save(name, tab, 2)
    assert server.state() == ("2", [])


@pytest.mark.parametrize("name", NAMES)
def test_a_tab_keeps_what_an_editor_did_to_the_file_that_it_saved(name, server):
    tab = server.open(PY)
    server.save(PY, tab, 1)
    edited = (server.folder / name).read_bytes().replace(b"gain_by_hand = 1", b"gain_by_hand = 2")
    server.copy_in(name, edited, NEW)
    server.save(PY, tab, 3)
    assert server.state() == ("3", ["2"])


def test_two_tabs_keep_each_others_work(server):
    first, second = server.open(PY), server.open(PY)
    server.save(PY, first, 1)
    server.save(PY, second, 2)
    assert server.state() == ("2", ["1"])


@pytest.mark.parametrize("name", NAMES)
def test_a_students_own_outputs_are_trusted_and_an_uploads_are_not(name, server):
    tab = server.open(PY)
    answer_cell(tab).outputs = [new_output("display_data", {"text/html": "<b>1</b>"})]
    answer_cell(tab).metadata.trusted = True
    server.save(PY, tab, 1)
    assert answer_cell(server.open(name)).metadata.trusted
    server.upload(IPYNB, (server.folder / IPYNB).read_bytes().replace(b"hand = 1", b"hand = 2"))
    assert not answer_cell(server.open(name)).metadata.trusted


@pytest.mark.parametrize("name", NAMES)
def test_renaming_takes_both_files(name, server):
    server.save(PY, server.open(PY), 1)
    asyncio.run(Server(server.folder).manager.rename(name, name.replace(LESSON.name, "mine")))
    assert (server.answers("mine.*"), server.answers(f"{LESSON.name}*")) == (["1", "1"], [])


def test_deleting_the_script_starts_afresh_and_keeps_the_work(server):
    server.manager.delete_to_trash = False
    server.save(PY, server.open(PY), 1)
    asyncio.run(server.manager.delete(PY))
    server.copy_in(PY, LESSON.text().encode(), NEW)  # as nbgitpuller does
    assert answer_in(server.open(PY)) == BLANK
    assert server.state() == (BLANK, ["1"])


@pytest.mark.filterwarnings("error::nbformat.warnings.MissingIDFieldWarning")
def test_an_upload_of_an_older_edition_gains_the_new_exercise(server):
    older = lesson_with(1)
    older.cells = [cell for cell in older.cells if "gini" not in cell.source]
    older.nbformat_minor = 0  # as from Colab
    for cell in older.cells:
        del cell["id"]
    server.upload(IPYNB, nbformat.writes(older).encode())
    note, *cells = server.open(PY).cells
    assert [cell.source for cell in cells] == [cell.source for cell in lesson_with(1).cells]
    assert "New to do: gini." in note.source and server.state() == ("1", [])
    assert server.answers("earlier/*") == ["1"]
