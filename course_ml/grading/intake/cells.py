"""The cells of a notebook as text, and the written answers among them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

from ...exercises.lessons import EXERCISE, PLACEHOLDER, WRITTEN, Lesson

# jupytext indents the start of a cell whose first line is indented, after a blank line.
CELL_START = re.compile(r"(?m)^(?:(?<=\n\n)[ \t]++)?(# ?%%(?:[ \t].*)?|# In\[[ \d]*\]:)$")
COMMENTED_MAGIC = re.compile(r"(?m)^([ \t]*+)# (?=%{1,2}[a-z]|![a-z]|\w+ = [%!][a-z])")
FORMER_HEADINGS = {  # that follow a written answer in the copies that version 0.1 handed out
    "## Keep your work, and hand it in",
    "## Where trees fail",
    "### One wild label moves a whole leaf",
    "## Where k-NN fails",
    "## Stretch: the whole search",
    "## How many components?",
    "## Recap",
}


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    source: str

    @classmethod
    def of(cls, kind: str, source: str) -> Self:
        """A cell without the line ends and outer blank lines that depend on how it was saved."""
        return cls(kind, re.sub("\r\n?", "\n", source).lstrip("\n").rstrip())

    @cached_property
    def long_lines(self) -> frozenset[str]:
        lines = (line.strip("# \t") for line in self.source.split("\n"))
        return frozenset(line for line in lines if len(line) > 25)

    @cached_property
    def exercises(self) -> list[str]:
        return EXERCISE.findall(self.source)

    def uncommented(self) -> str:
        return re.sub(r"(?m)^# ?", "", self.source)


def cells_of_script(text: str) -> list[Cell]:
    """The cells of a py:percent file, in linear time, and even if a quote is left open.

    >>> cells_of_script("# %% [markdown]\\n# Hello\\n\\n# %%\\n# %time x = 1\\n")[1:]
    [Cell(kind='markdown', source='Hello'), Cell(kind='code', source='%time x = 1')]
    """
    pieces, cells = ["", *CELL_START.split(text)], []
    for start, source in zip(pieces[::2], pieces[1::2]):
        if re.search(r"\[(markdown|md|raw)\]", start):
            cells.append(Cell.of("markdown", Cell("code", source).uncommented()))
        else:
            cells.append(Cell.of("code", COMMENTED_MAGIC.sub(r"\1", source)))
    return cells


@cache
def lesson_cells(lesson: Lesson) -> list[Cell]:
    return [cell for cell in cells_of_script(lesson.text()) if cell.source]


def written_answers(cells: list[Cell], lesson: Lesson) -> dict[str, str]:
    """All that stands between each question and the start of a later cell of the lesson.

    An answer starts at its marker or, if that was typed over, after the question's last line.
    """
    given = [cell.source.split("\n") for cell in lesson_cells(lesson)]
    follows, ends = {}, {}
    for i, lines in enumerate(given):
        if marker := WRITTEN.search(lines[0]):
            follows[given[i - 1][-1]] = marker[1]
            ends[marker[1]] = {later[0] for later in given[i + 1 :]} | FORMER_HEADINGS
    answers: dict[str, list[str]] = defaultdict(list)
    name = ""
    for cell in cells:
        is_prose = cell.kind != "code" or not re.search(r"(?m)^[^#\n]", cell.source)
        if name and cell.source.partition("\n")[0] in ends.get(name, ()):
            name = ""
        if not is_prose and not WRITTEN.search(cell.source):
            answers[name] += ["```python", cell.source, "```", ""]
            continue
        text = cell.uncommented() if cell.kind == "code" else cell.source
        for line in [*text.split("\n"), ""]:
            if marker := WRITTEN.search(line):
                name, line = marker[1], line[marker.end() :]
            elif line.startswith("##") and line in ends.get(name, ()):  # two cells were merged
                name = ""
            elif line in follows and not name:
                name, line = follows[line], ""
            answers[name].append(line.replace(PLACEHOLDER, ""))
    return {name: "\n".join(answers[name]).strip() for name in ends if name in answers}
