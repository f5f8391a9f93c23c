"""Hold decks to the rules of a good slide: `python -m tests.decks FOLDER [LESSON ...]`.

It writes a site into FOLDER, prints each fault, and draws contact sheets of every slide.
"""

import base64
import io
import json
import os
import re
import sys
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageOps

from course_ml.publishing.site import write_site
from tests.browser import open_page

FEWEST, MOST, MOST_WORDS, SMALLEST_TEXT, SMALLEST_PICTURE = 12, 25, 50, 24, 330
NOTEBOOK_TALK = re.compile(
    r"(?i)\b(run (this|the) cell|cell (below|above)|double-click|drag|slider|jupyterlab"
    r"|ml\.(check|hint)|explore_\w+|return \.\.\.|exercise:)"
)
MEASURE = """() => slides.map((slide, number) => {
    show(number, Infinity);
    const pieces = slide.querySelector(".pieces");
    const walker = document.createTreeWalker(pieces, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    const drawn = texts.filter((text) => text.data.trim() && text.parentElement.checkVisibility());
    const outside = (tags) => drawn.filter((text) => !text.parentElement.closest(tags));
    const words = (text) => (text.match(/\\p{L}[\\p{L}'’-]*/gu) ?? []).length;
    const prose = outside("math, table, pre, .caption").map((text) => text.data).join(" ");
    const captions = [...pieces.querySelectorAll(".caption")].map((p) => words(p.textContent));
    const scripts = "sub, sup, msub, msup, msubsup, munder, mover, munderover, mroot";
    const size = (text) => parseFloat(getComputedStyle(text.parentElement).fontSize);
    const height = (image) => Math.min(
        image.clientHeight, image.clientWidth * image.naturalHeight / image.naturalWidth);
    return {
        heading: slide.querySelector("h2").textContent,
        text: drawn.map((text) => text.data).join(""),
        words: words(prose) + Math.max(0, ...captions),
        smallest: Math.min(99, ...outside(scripts).map(size)),
        scale: fit(slide),
        squeezed: [...pieces.querySelectorAll("img")]
            .filter((image) => height(image) == image.clientHeight).map(height),
        pictures: [...pieces.querySelectorAll("img")]
            .map((image) => [image.src, height(image) / image.naturalHeight]),
        empty: !drawn.length && !pieces.querySelector("img"),
        no_tour: captions.length == 1,
    };
})"""
EACH_VIEW = """() => slides.flatMap((slide, number) => {
    const steps = stepsOf(slide);
    const replaced = steps.flatMap((step, i) => step.matches(".stop") ? [i] : []);
    return [...replaced, steps.length].map((step) => [number, step]);
})"""


def probing():
    """While this lasts, the pictures that a new kernel draws say what text they hold."""
    return patch.dict(os.environ, PYTHONSTARTUP=str(Path(__file__).with_name("picture_probe.py")))


def picture_texts(slide):
    """For each picture with text: its smallest size on the slide, and the texts that are cut."""
    for address, scale in slide["pictures"]:
        if address.startswith("data:image/png"):
            image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
            record = json.loads(image.info.get("probe", "{}"))
            if record.get("smallest"):
                yield record["smallest"] * scale * slide["scale"], record["cut"]


def slide_faults(slide):
    pictures = list(picture_texts(slide))
    smallest = min((size for size, _ in pictures), default=SMALLEST_TEXT)
    if round(smallest, 1) < SMALLEST_TEXT:
        yield f"its picture has text of {smallest:.1f} px"
    if cut := sorted({words for _, texts in pictures for words in texts}):
        yield f"the edge of its picture cuts off {cut}"
    if slide["words"] > MOST_WORDS:
        yield f"it has {slide['words']} words of prose"
    if slide["scale"] < 0.995:
        yield f"it is too full, and shrinks to {slide['scale']:.0%}"
    if slide["smallest"] < SMALLEST_TEXT:
        yield f"it has text of {slide['smallest']:.0f} px"
    if min(slide["squeezed"], default=SMALLEST_PICTURE) < SMALLEST_PICTURE:
        yield "its picture has too little room"
    if talk := NOTEBOOK_TALK.search(slide["text"]):
        yield f"it talks of the notebook: {talk[0]!r}"
    if slide["no_tour"]:
        yield "its explorer has no tour"


def deck_faults(page):
    slides = page.evaluate(MEASURE)
    if not FEWEST <= len(slides) <= MOST:
        yield f"the deck has {len(slides)} slides"
    for number, slide in enumerate(slides, start=1):
        faults = list(slide_faults(slide))
        if slide["empty"] and number > 1:
            faults.append("it is empty")
        yield from (f"slide {number} ({slide['heading']}): {fault}" for fault in faults)


def contact_sheets(page):
    """Twelve views to a sheet: each slide when it is complete, and each stop of a tour."""
    views = page.evaluate(EACH_VIEW)
    for start in range(0, len(views), 12):
        sheet = Image.new("RGB", (3 * 642, 4 * 362), "white")
        for place, view in enumerate(views[start : start + 12]):
            page.evaluate("(view) => show(...view)", view)
            shot = Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=90))).reduce(2)
            sheet.paste(ImageOps.expand(shot, 1, "grey"), (place % 3 * 642, place // 3 * 362))
        yield sheet


if __name__ == "__main__":
    folder, wanted = Path(sys.argv[1]).resolve(), sys.argv[2:]
    for number in wanted or [f"{n:02}" for n in range(12)]:
        with probing():
            lesson = write_site(folder / number, [number])[0][0]
        with open_page(1280, 720) as page:
            page.goto((folder / number / f"{lesson.name}.slides.html").as_uri())
            for fault in deck_faults(page):
                print(f"{lesson.name}: {fault}")
            for count, sheet in enumerate(contact_sheets(page), start=1):
                sheet.save(path := folder / f"{number}-{count}.png")
                print(path)
