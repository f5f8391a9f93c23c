"""Fast frames: the axes are drawn once, and only what moves is drawn again."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from PIL import Image


def plain_zeros(text: str) -> str:
    """Drop the sign of a number that has been rounded to zero.

    >>> plain_zeros("-0.000 bits, -0.001 bits, 1-0.0")
    '0.000 bits, -0.001 bits, 1-0.0'
    """
    return re.sub(r"(?<![\w)])-(0\.0+)(?!\d)", r"\1", text)


def strays(artist: Line2D | Rectangle) -> np.ndarray:
    """The corners of a line or a bar that lie outside its axes, in pixels."""
    pixels = artist.get_transform().transform(artist.get_path().vertices)
    low, high = cast(Axes, artist.axes).bbox.padded(1).get_points()
    return pixels[((pixels < low) | (pixels > high)).any(axis=1)]


class Frames:
    """What is on the figure now is the background. What is added later lasts for one frame."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.canvas = cast(FigureCanvasAgg, figure.canvas)
        self.fixed = {artist for ax in figure.axes for artist in ax.get_children()}
        self.background_look: list[Any] = []

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Paint what the `with` block draws, and then take it off the figure again."""
        try:
            yield
            self.paint(self.moving())
        finally:
            for artist in self.moving():
                artist.remove()
            for ax in self.figure.axes:
                ax.containers.clear()

    def moving(self) -> list[Artist]:
        artists = [artist for ax in self.figure.axes for artist in ax.get_children()]
        return sorted((a for a in artists if a not in self.fixed), key=Artist.get_zorder)

    def paint(self, artists: list[Artist]) -> None:
        if self.look() != self.background_look:
            for artist in artists:
                artist.set_visible(False)
            self.canvas.draw()
            self.figure.set_layout_engine("none")  # from now on, the axes hold still
            self.background = self.canvas.copy_from_bbox(self.figure.bbox)
            self.background_look = self.look()
        self.canvas.restore_region(self.background)
        for ax in self.figure.axes:
            ax.apply_aspect()
        for artist in artists:
            artist.set_visible(True)
            if isinstance(artist, Text):
                artist.set_text(plain_zeros(artist.get_text()))
            elif isinstance(artist, Line2D) and artist.get_marker() != "None":
                artist.set_clip_on(len(strays(artist)) > 0)  # a marker on the edge stays whole
            self.figure.draw_artist(artist)

    def off_the_chart(self) -> str:
        """A note on the first line or bar of this frame that leaves its axes, if any does."""
        for artist in self.moving():
            if isinstance(artist, Line2D | Rectangle) and len(pixels := strays(artist)):
                ax = cast(Axes, artist.axes)
                x, y = ax.transData.inverted().transform(pixels[0])
                name, value, limits = ax.get_ylabel(), y, ax.get_ylim()
                if ax.bbox.padded(1).containsy(pixels[0, 1]):
                    name, value, limits = ax.get_xlabel(), x, ax.get_xlim()
                return (
                    f'Part of the picture is off the chart. "{name}" reaches {value:.4g}, '
                    f"and its axis runs from {min(limits):g} to {max(limits):g}."
                )
        return ""

    def panels(self) -> dict[float, list[Axes]]:
        """The axes in groups that can be shown apart, by their right edge in the figure's width."""
        boxes = {ax: ax.get_tightbbox() or ax.bbox for ax in self.figure.axes}
        panels, group, right = {}, list[Axes](), 0.0
        for ax in sorted(boxes, key=lambda ax: boxes[ax].x0):
            if group and boxes[ax].x0 >= right:
                panels[float(right + boxes[ax].x0) / 2 / self.figure.bbox.width], group = group, []
            group.append(ax)
            right = max(right, boxes[ax].x1)
        return panels | {1.0: group}

    def look(self) -> list[Any]:
        """All that a frame may change about the background: size, limits, labels and titles."""
        return [
            (ax.figure.dpi, ax.viewLim.bounds, ax.get_xlabel(), ax.get_ylabel(), ax.get_title())
            for ax in self.figure.axes
        ]

    def image(self, kind: str) -> bytes:
        """The last frame: as "jpeg", which is the quickest to write, or as "png"."""
        pixels = self.canvas.buffer_rgba()
        height, width, _ = pixels.shape
        image = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)
        file = io.BytesIO()
        if kind == "jpeg":
            image.save(file, kind, quality=92, subsampling=0)
        else:
            image.convert("RGB").save(file, kind)
        return file.getvalue()
