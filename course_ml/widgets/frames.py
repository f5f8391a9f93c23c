"""Fast frames: the axes are drawn once, and only what moves is drawn again."""

import io
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

MOST_BACKGROUNDS = 8


class Frames:
    """What is on the figure now is the background. What is added later lasts for one frame."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.canvas = cast(FigureCanvasAgg, figure.canvas)
        self.fixed = {artist for ax in figure.axes for artist in ax.get_children()}
        self.backgrounds: dict[Hashable, Any] = {}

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
        look = self.look()
        if look not in self.backgrounds:
            for artist in artists:
                artist.set_visible(False)
            self.canvas.draw()
            self.figure.set_layout_engine("none")  # from now on, the axes hold still
            if len(self.backgrounds) == MOST_BACKGROUNDS:
                self.backgrounds.clear()
            self.backgrounds[look] = self.canvas.copy_from_bbox(self.figure.bbox)
        self.canvas.restore_region(self.backgrounds[look])
        for ax in self.figure.axes:
            ax.apply_aspect()
        for artist in artists:
            artist.set_visible(True)
            self.figure.draw_artist(artist)

    def look(self) -> Hashable:
        """All that a frame may change about the background: limits, axis labels and titles."""
        return self.figure.dpi, *(
            (ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel(), ax.get_title())
            for ax in self.figure.axes
        )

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
