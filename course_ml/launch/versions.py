"""One version of a notebook, from a .py or an .ipynb, and the work that it holds.

work  the lines of a notebook's cells, without blank lines, outputs, ids or metadata
"""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from ..sheets import decode

Work = tuple[str, ...]

FORMATS = "ipynb,py:percent"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
HEADER = re.compile(r"\A# ---\n(#.*\n)*?# ---\n\s*")
PAIRED = re.compile(rb'\bformats"?: "?(ipynb,py|py[:\w]*,ipynb)')


@dataclass
class Version:
    suffix: str
    data: bytes
    time: float

    @classmethod
    def read(cls, path: Path) -> "Version":
        return cls(path.suffix, path.read_bytes(), path.stat().st_mtime)

    @property
    def says_paired(self) -> bool:
        return bool(PAIRED.search(self.data))

    @cached_property
    def text(self) -> str:
        return decode(self.data)[0]

    @cached_property
    def work(self) -> Work | None:
        """None for a file that is empty or damaged."""
        try:
            script = self.text if self.suffix == ".py" else as_script(self.notebook())
        except Exception:  # a damaged notebook can fail in any way
            return None
        lines = (line.rstrip() for line in HEADER.sub("", script).splitlines())
        return tuple(line for line in lines if line and not line.startswith("# %%")) or None

    def notebook(self) -> NotebookNode:
        """As a paired notebook on the course's kernel, whichever program saved it last."""
        if self.suffix == ".py":
            notebook = jupytext.reads(HEADER.sub("", self.text), "py:percent")
        else:
            notebook = nbformat.reads(self.text, as_version=4)
        notebook.metadata.update(jupytext={"formats": FORMATS}, kernelspec=KERNEL)
        return notebook


def as_script(notebook: NotebookNode) -> str:
    return str(jupytext.writes(notebook, "py:percent"))
