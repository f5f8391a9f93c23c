"""Run a blank lesson, and turn its cells into the blocks of HTML that pages and slides show."""

import ast
import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from ..exercises.lessons import EXERCISE, WRITTEN, Lesson, marked
from ..markup import MARKDOWN, coloured
from .build import run_with_files

ON_SLIDE = {"slide", "subslide", "-", "fragment"}
ONLY_LIVE = re.compile(r"ml\.(check|progress)\(.*\)")
WAITS = '<p class="note">In JupyterLab, this runs on your own answer.</p>'
START = "from course_ml.publishing import tours as _tours\n_tours.start_cell(on_slide={})"


@dataclass
class Cell:
    source: list[Tag]  # paragraphs, headings and so on, or one piece of code
    outputs: list[Tag]
    slide_type: str | None  # from the author's `slideshow` metadata
    is_code: bool = False
    on_page: bool = True


def read(lesson: Lesson) -> list[Cell]:
    authored, files = lesson.authored().cells, lesson.files()
    stand_ins = run_blank(lesson, [cell for cell in authored if cell.cell_type == "code"])
    cells = []
    for cell in authored:
        if cell.cell_type == "markdown" and not WRITTEN.search(cell.source):
            text = blocks(MARKDOWN.render(cell.source), files)
            cells.append(Cell(text, [], slide_type(cell), on_page=on_page(cell)))
        elif cell.cell_type == "code" and cell.source and not ONLY_LIVE.fullmatch(cell.source):
            code = blocks(f'<pre class="code"><code>{coloured(cell.source)}</code></pre>', {})
            shown = "".join(map(html_of, cell.outputs))
            if cell.id in stand_ins:
                shown = "".join(map(html_of, stand_ins[cell.id].outputs[-1:])) or WAITS
            cells.append(Cell(code, blocks(shown, files), slide_type(cell), True, on_page(cell)))
    return cells


def run_blank(lesson: Lesson, code: list[NotebookNode]) -> dict[str, NotebookNode]:
    """Run the code. Returns a stand-in for each cell that waits for an answer, by the cell's id.

    It is empty, unless the cell ends in an explorer that is on a slide or new to the reader. Then
    it draws that by the solutions, in a copy of the namespace, so that no other cell meets them.
    """
    answers = marked((lesson.solved() if lesson.instructor else lesson.notebook()).cells, EXERCISE)
    to_run, stand_ins = [], {}
    seen: set[str] = set()
    for cell in code:
        on_slide = slide_type(cell) in ON_SLIDE
        names = names_in(cell.source)
        to_run += [new_code_cell(START.format(on_slide)), cell]
        if solutions := [answers[name].source for name in answers if name in names]:
            stand_ins[cell.id] = new_code_cell()
            last = ast.unparse(ast.parse(cell.source).body[-1])
            explorer = re.match(r"(explore_\w+)\(", last)
            if explorer and (on_slide or explorer[1] not in seen):
                script = "\n".join([*solutions, f"_tours.show_tour({last}, solved=True)"])
                stand_ins[cell.id].source = f"exec({script!r}, dict(globals()))"
                to_run.append(stand_ins[cell.id])
        elif "ml.require(" in cell.source:
            stand_ins[cell.id] = new_code_cell()
        if on_page(cell):
            seen |= names
    run_with_files(lesson, new_notebook(cells=to_run), lesson.name)
    return stand_ins


def slide_type(cell: NotebookNode) -> str | None:
    return cell.metadata.get("slideshow", {}).get("slide_type")


def on_page(cell: NotebookNode) -> bool:
    return "deck" not in cell.metadata.get("tags", [])


def names_in(source: str) -> set[str]:
    """The names that some code reads. A cell with IPython's own syntax counts as reading none."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return set()
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def html_of(output: NotebookNode) -> str:
    data = output.get("data", {})
    text = html.escape(data.get("text/plain") or output.get("text", ""))
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    if "text/markdown" in data:
        return MARKDOWN.render(data["text/markdown"])
    if "image/png" in data:
        return f'<p><img alt="{text}" src="data:image/png;base64,{data["image/png"]}"></p>'
    if not text or "application/vnd.jupyter.widget-view+json" in data:
        return ""
    return f'<pre class="output">{text}</pre>'


def blocks(markup: str, files: Mapping[str, Path]) -> list[Tag]:
    """The outermost elements, standing alone, and fit for a keyboard and a screen reader."""
    soup = BeautifulSoup(markup, "html.parser")
    for image in soup.select("img[src]"):
        if path := files.get(unquote(str(image["src"])).removeprefix("./")):
            data = base64.b64encode(path.read_bytes()).decode()
            image["src"] = f"data:{mimetypes.guess_type(path)[0]};base64,{data}"
    for style in soup.select("style[scoped]"):  # pandas's
        style.decompose()
    for heading in soup.select("th"):
        heading.name = "th" if heading.get_text(strip=True) else "td"
    for formula in soup.select("th math"):
        formula["aria-label"] = formula.text
    for table in soup.select("table"):
        table.attrs = {}
        table.wrap(soup.new_tag("div", attrs={"class": "table"}))
    for scrolling in soup.select("pre, div.table, div.math, div[style*=overflow]"):
        scrolling["tabindex"] = "0"
    for loose in soup.find_all(string=re.compile(r"\S"), recursive=False):
        loose.wrap(soup.new_tag("p"))
    return [child for child in soup.children if isinstance(child, Tag)]
