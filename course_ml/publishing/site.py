"""`course-ml site`: each blank lesson as a page and as a deck of slides, and an index."""

import re
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ..exercises.lessons import CHECKOUT, Lesson
from ..markup import FORMATTER
from .folder import SITE, Folder
from .reading import Cell, read
from .slides import slides_of


def write_site(
    path: Path, wanted: list[str], repo: str | None = None, hub: str | None = None
) -> tuple[list[Lesson], list[str]]:
    """Write or update the site. Returns its lessons, and the files kept as they were edited."""
    folder = Folder(path, SITE, repo, hub)
    instructor = CHECKOUT / "instructor"  # a release has none
    lessons = folder.lessons(wanted, instructor if instructor.is_dir() else None, "{}.html")
    render = partial(folder.render, lessons=lessons, colours=FORMATTER.get_token_style_defs("pre"))
    files = {"index.html": render("index.html")}
    for lesson in tqdm(lessons, "Running lessons", leave=False, disable=None):
        cells = read(lesson)
        on_page = [cell for cell in cells if cell.on_page]
        slides = slides_of(cells, lesson.title)
        files |= {name: path.read_bytes() for name, path in lesson.files().items()}
        files[f"{lesson.name}.slides.html"] = render("deck.html", lesson=lesson, slides=slides)
        files[f"{lesson.name}.html"] = render(
            "lesson.html", lesson=lesson, sections=anchored(on_page), cells=on_page
        )
    return lessons, folder.write(files)


def anchored(cells: list[Cell]) -> dict[str, str]:
    """Give each section's heading an id. Returns the headings, by their ids."""
    sections: dict[str, str] = {}
    for heading in (block for cell in cells for block in cell.source if block.name == "h2"):
        name = re.sub(r"\W+", "-", heading.text.lower()).strip("-")
        heading["id"] = name = f"{name}-{len(sections)}" if name in sections else name
        sections[name] = heading.decode_contents()
    return sections
