"""`course-ml build`: check the lessons, and refresh what is derived from `instructor/`."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, KernelManager, NbvalKernelspecManager

from ..atomic import write_whole
from ..exercises.authoring import derive_key
from ..exercises.faults import lesson_faults
from ..exercises.keys import KEYS, lesson_keys
from ..exercises.lessons import Lesson
from ..exercises.records import AuthorError

# Pictures and questions differ from run to run. instructor/expected/sanitize.cfg tells nbval so.
VARYING = re.compile(r'(?<=base64,)[^"]*|(?<=<div class="course-ml-questions")[\s\S]*')


def keys_json(lesson: Lesson) -> str:
    """A lesson's public keys, one field a line."""
    keys = [asdict(derive_key(record)) for record in lesson.records()[0]]
    fields = [[f'  "{name}": {json.dumps(value)}' for name, value in key.items()] for key in keys]
    return "[" + ", ".join("{\n" + ",\n".join(lines) + "\n}" for lines in fields) + "]\n"


def run_with_files(lesson: Lesson, notebook: NotebookNode, name: str) -> NotebookNode:
    """Run every cell, in this Python, and in a new folder that holds the lesson's files."""
    manager = KernelManager(
        kernel_name=CURRENT_ENV_KERNEL_NAME, kernel_spec_manager=NbvalKernelspecManager()
    )
    client = NotebookClient(
        notebook, manager, coalesce_streams=True, record_timing=False, store_widget_state=False
    )
    with TemporaryDirectory() as folder:
        for file, path in lesson.files().items():
            write_whole(Path(folder, file), path.read_bytes())
        try:
            return client.execute(cwd=folder, stderr=DEVNULL, cleanup_kc=True)
        except CellExecutionError as error:
            raise AuthorError(f"{name} does not run from top to bottom. {error}") from None


def prove_demos_needless(lesson: Lesson) -> None:
    """The grader skips the cells tagged "demo", so every answer must be right without them."""
    notebook = lesson.solved()
    kept = [cell for cell in notebook.cells if "demo" not in cell.metadata.get("tags", [])]
    if len(kept) < len(notebook.cells):
        names = [record.name for record in lesson.records()[0]]
        proof = f"import course_ml\ncourse_ml.require(*{names!r})"
        notebook.cells = [*kept, new_code_cell(proof)]
        run_with_files(lesson, notebook, f'{lesson.name}, without its cells tagged "demo",')


def expected_outputs(lesson: Lesson) -> NotebookNode:
    """The solved lesson's code cells with their text outputs, for nbval to compare."""
    solved = run_with_files(lesson, lesson.solved(), lesson.name)
    cells = [cell for cell in solved.cells if cell.cell_type == "code"]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        for output in cell.outputs:
            if output.get("name") == "stderr":
                raise AuthorError(f"{lesson.name} warns: {output.text}in this cell:\n{cell.source}")
            if "data" in output:
                kinds = [kind for kind in output.data if kind.startswith("text/")]
                output.data = {kind: VARYING.sub("", output.data[kind]) for kind in kinds}
                output.metadata = {}
    return new_notebook(cells=cells, metadata={"kernelspec": solved.metadata.get("kernelspec")})


def build(lesson: Lesson) -> None:
    """Write a lesson's keys and expected outputs, or say all that is wrong with it."""
    assert lesson.instructor
    others = [keys for name, keys in lesson_keys().items() if name != lesson.name]
    taken = {key.name for keys in others for key in keys}
    faults = list(lesson_faults(lesson)) + [
        f"{record.name}: another lesson has an exercise of this name"
        for record in lesson.records()[0]
        if record.name in taken
    ]
    if faults:
        raise AuthorError("\n".join(f"{lesson.name}: {fault}" for fault in faults))
    (KEYS / f"{lesson.name}.json").write_text(keys_json(lesson), encoding="utf-8")
    lesson_keys.cache_clear()
    expected = nbformat.writes(expected_outputs(lesson)) + "\n"
    prove_demos_needless(lesson)
    folder = lesson.instructor / "expected"
    write_whole(folder / f"{lesson.name}.ipynb", expected.encode())
    for name, path in lesson.files().items():  # nbval runs a notebook in its own folder
        write_whole(folder / name, path.read_bytes())
