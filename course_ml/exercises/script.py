"""What students get of a lesson. The build hook runs this file, so it imports nothing of ours."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

EXERCISE = re.compile(r"^[ \t]*# Exercise: (\w+)[ \t]*$", re.MULTILINE)
WRITTEN = re.compile(r"\*\*Your answer \((\w+)\)\.\*\*")
PLACEHOLDER = "*Double-click here, and write in place of this sentence.*"
CELL_START = re.compile(r"^(?=# %%(?:\s|\Z))", re.MULTILINE)
FOR_THE_DECK = re.compile(r'# %%.* tags=\[.*"deck"')
SLIDE_TYPE = re.compile(r"^(# %%.*) slideshow=\{.*?\}", re.MULTILINE)


def student_text(script: Path) -> str:
    cells = CELL_START.split(script.read_text(encoding="utf-8"))
    kept = "".join(cell for cell in cells if not FOR_THE_DECK.match(cell))
    return SLIDE_TYPE.sub(r"\1", kept).rstrip("\n") + "\n"


def named_files(script: Path) -> dict[str, Path]:
    text, folder = unquote(script.read_text(encoding="utf-8")), script.parent
    found = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        mention = rf"(?<![\w.-]){re.escape(path.name)}(?!\w)"
        if path.suffix == ".py":
            mention = rf"(?m)^(import|from) {re.escape(path.stem)}\b"
        hidden = "/." in f"/{name}" or path.suffix == ".ipynb"
        if path.is_file() and not hidden and re.search(mention, text):
            found[name] = path
    return found


def answers_in(script: Path) -> Iterator[str]:
    """Each place where a lesson would show students an answer."""
    text = script.read_text(encoding="utf-8")
    for cell in CELL_START.split(text):
        if found := EXERCISE.search(cell):
            if not is_blank(cell, found[1]):
                yield f"{script}: the exercise {found[1]} is not blank"
        elif found := WRITTEN.search(cell):
            if cell[found.end() :].strip(' #"\n') != PLACEHOLDER:
                yield f"{script}: the written answer {found[1]} is not blank"
        elif found := re.match(r'# %%.* tags=.*"(?:exercise|written)".*\s*(.*)', cell):
            yield f"{script}: an answer's cell has lost its marker line: {found[1]!r:.60}"
        else:
            for name in EXERCISE.findall(text):
                if re.search(rf"(?m)^(def {name}\(|{name} *=)", cell):
                    yield f"{script}: the exercise {name} is answered in another cell"


def is_blank(stub: str, name: str) -> bool:
    """True if a cell holds only `name = ...`, or that function with the body `return ...`."""
    try:
        (statement,) = ast.parse(stub).body
    except (SyntaxError, ValueError):
        return False
    if not isinstance(statement, ast.FunctionDef):
        return ast.unparse(statement) == f"{name} = ..."
    body = statement.body if ast.get_docstring(statement) is None else statement.body[1:]
    return statement.name == name and [ast.unparse(line) for line in body] == ["return ..."]
