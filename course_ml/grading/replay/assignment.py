"""All that is the same for every submission of a lesson: its code, its files and its cases."""

import re
import symtable
from base64 import b64encode
from dataclasses import dataclass
from typing import Any, Self

from IPython.core.inputtransformer2 import TransformerManager

from ...exercises.authoring import derive_key, generated_parts, hidden_parts, results_of
from ...exercises.calls import Cases
from ...exercises.faults import solution_faults
from ...exercises.keys import Key
from ...exercises.lessons import EXERCISE, Lesson
from ...exercises.records import AuthorError, Exercise, Record
from .confine import Limits

ONLY_CHECKS = re.compile(r"ml\.(check\(.*\)|progress\(\))")


@dataclass(frozen=True)
class Task:
    """An exercise as it is graded: each part earns an equal share of the points."""

    key: Key
    parts: list[Cases]
    expected: list[list[Any]]  # for each part, the solution's results
    forgiving: bool = False  # of one failed part, if the public cases are all right

    def share(self, public: bool, passed: int) -> float:
        """Of the points, if so many parts pass. All of them need the public cases to be right."""
        parts = len(self.parts)
        if not public:
            return min(passed, parts - 1) / parts
        return 1.0 if self.forgiving and passed == parts - 1 else passed / parts


def hidden_task(record: Record) -> Task:
    """An exercise on its hidden cases. A solution that fails would make every grade wrong."""
    if fault := next(solution_faults(record), None):
        raise AuthorError(f"{record.name}: {fault}")
    parts = hidden_parts(record)
    forgiving = isinstance(record, Exercise) and bool(generated_parts(record))
    return Task(derive_key(record), parts, [results_of(record, part) for part in parts], forgiving)


@dataclass(frozen=True)
class Assignment:
    """Its repr is the first cell of a spliced notebook."""

    tasks: dict[str, Task]
    limits: Limits
    cells: list[str]  # the lesson's code
    demos: list[str]  # those of the cells that no model answer needs
    variables: list[str]  # the names whose values a demonstration could set or change
    files: dict[str, str]  # in base64

    @classmethod
    def of(cls, lesson: Lesson, tasks: list[Task], limits: Limits) -> Self:
        cells, demos, variables = [], [], {"Out", "_"}
        for cell in lesson.notebook().cells:
            if cell.cell_type != "code":
                continue
            source, is_demo = cell.source.strip(), "demo" in cell.metadata.get("tags", [])
            cells.append(source)
            if is_demo and not ONLY_CHECKS.search(source):
                demos.append(source)
            python = TransformerManager().transform_cell(source)
            for symbol in symtable.symtable(python, lesson.name, "exec").get_symbols():
                if symbol.is_assigned() or (symbol.is_imported() and is_demo):
                    variables.add(symbol.get_name())
        by_name = {task.key.name: task for task in tasks}
        files = {name: b64encode(f.read_bytes()).decode() for name, f in lesson.files().items()}
        return cls(by_name, limits, cells, demos, sorted(variables - set(by_name)), files)

    def needed(self, cells: list[str]) -> list[str]:
        """A student's cells, without the unchanged demonstrations."""
        kept = [cell for cell in cells if cell not in self.demos]
        return kept[:-1] if kept[-1:] == ["ml.progress()"] else kept  # the end is tried anyway

    def set_up(self, name: str) -> list[str]:
        """What the lesson runs before an exercise, but for the other exercises and their checks."""
        cells = []
        for cell in self.needed(self.cells):
            if name in EXERCISE.findall(cell):
                break
            if not EXERCISE.search(cell) and not ONLY_CHECKS.fullmatch(cell):
                cells.append(cell)
        return cells
