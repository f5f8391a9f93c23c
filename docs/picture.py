"""Make the README's animation of EM: python -m docs.picture."""

import io
from pathlib import Path

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont, ImageOps

from course_ml.plots.style import INK
from course_ml.widgets.mixture import explore_em
from course_ml.widgets.tour import Stop

WIDTH, COLOURS = 860, 48
FIRST, BETWEEN, LAST = 1500, 450, 2500  # milliseconds on show


def captioned(png: bytes, caption: str) -> Image.Image:
    """A frame, with a line of text above it."""
    picture = ImageOps.contain(Image.open(io.BytesIO(png)).convert("RGB"), (WIDTH, WIDTH))
    frame = ImageOps.expand(picture, (0, 34, 0, 0), "white")
    ImageDraw.Draw(frame).text(
        (12, 8), caption, INK, ImageFont.truetype(findfont("DejaVu Sans"), 16)
    )
    return frame


def main(path: Path) -> None:
    """The explorer's tour stops at a few half steps. The animation stops at them all."""
    explorer = explore_em()
    explorer.tour = [Stop("", step=step) for step in explorer.controls["step"].values]
    frames = [captioned(png, text.splitlines()[0]) for png, _, text in explorer.tour_frames()]
    palette = frames[1].quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [FIRST, *[BETWEEN] * (len(rest) - 1), LAST]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main(Path(__file__).with_name("em.gif"))
