"""A lesson's deck: the cells that its author chose, or else its headings, formulas and pictures."""

import html
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import Tag

from .reading import ON_SLIDE, Cell

HEADINGS = {"h1", "h2", "h3"}
MOST_ROWS_ONE_BY_ONE = 5  # a longer table is data, and not working
STARTS = {"slide", "subslide"}


@dataclass
class Slide:
    heading: str
    notes: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=lambda: [""])  # it opens with the first

    def add(self, cell: Cell, blocks: list[Tag]) -> None:
        """A worked solution comes one step at a time, and an answer comes after its question."""
        for number, block in enumerate(blocks):
            waits = cell.slide_type == "fragment" if number == 0 else cell.is_code
            if waits or block.name == "details":
                self.steps.append("")
            rows = block.select(":scope.table tbody tr")
            if cell.is_code and len(rows) <= MOST_ROWS_ONE_BY_ONE:
                for row in rows[1:]:
                    row["class"] = "fragment"
            self.steps[-1] += str(block)


def slides_of(cells: list[Cell], title: str) -> list[Slide]:
    if not any(cell.slide_type in STARTS for cell in cells):
        cells = list(simple_deck(cells))
    heading = html.escape(title)
    slides = [Slide(heading)]
    notes: list[str] | None = None  # for the slide to come
    for cell in cells:
        blocks = cell.outputs or cell.source
        opening = blocks[0].name if blocks and not cell.is_code else ""
        if cell.slide_type in STARTS:
            if opening in HEADINGS:
                heading, blocks = blocks[0].decode_contents(), blocks[1:]
            if opening == "h1" and len(slides) == 1:
                slides[0].heading = heading
            else:
                slides.append(Slide(heading, notes or []))
            notes = None
        if cell.slide_type in ON_SLIDE:
            slides[-1].add(cell, blocks)
        elif cell.slide_type != "skip" and not cell.is_code:
            if opening == "h2":
                heading, notes = blocks[0].decode_contents(), []
            (slides[-1].notes if notes is None else notes).extend(map(str, blocks))
    return slides


def simple_deck(cells: list[Cell]) -> Iterator[Cell]:
    """A slide for each formula and each picture, under the heading that it follows."""
    just_headed = False
    for cell in cells:
        if cell.slide_type:
            yield cell
            continue
        for block in cell.outputs if cell.is_code else cell.source:
            if block.name in ("h2", "h3"):
                yield Cell([block], [], "slide")
                just_headed = True
            elif block.img or "math" in block.get_attribute_list("class"):
                yield Cell([block], [], "-" if just_headed else "slide")
                just_headed = False
            elif not cell.is_code:
                yield Cell([block], [], "notes")
