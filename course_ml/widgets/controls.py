"""The controls of an explorer. Each has a `value`, and each works from the keyboard."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.axes import Axes
from numpy.typing import ArrayLike


def labelled(label: str, width: str = "") -> dict[str, Any]:
    width = width or f"{17 + len(label) // 2}em"
    layout = {"width": width, "max_width": "98%", "margin": "2px 1em 2px 2px"}
    return {"description": label, "style": {"description_width": "initial"}, "layout": layout}


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> Any:
    """A slider: over whole numbers if `low` and `step` are, and otherwise over floats."""
    limits = {"min": low, "max": high, "value": value, "step": step}
    if isinstance(low, int) and isinstance(step, int):
        return widgets.IntSlider(**limits, **labelled(label))
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return widgets.FloatSlider(**limits, readout_format=f".{decimals}f", **labelled(label))


def ladder(label: str, options: Any, value: Any) -> widgets.SelectionSlider:
    """A slider over uneven steps, such as 1, 2, 5, 10. Options are values, or (text, value)."""
    return widgets.SelectionSlider(options=options, value=value, **labelled(label))


def choice(label: str, options: Any, value: Any = None) -> widgets.Dropdown:
    """A drop-down list, which starts at its first option unless `value` is given."""
    start = {} if value is None else {"value": value}
    return widgets.Dropdown(options=options, **start, **labelled(label, "max-content"))


def switch(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value=value, indent=False, **labelled(label, "max-content"))


def row(children: Sequence[widgets.Widget]) -> dict[str, Any]:
    return {"children": children, "layout": {"flex_flow": "row wrap", "max_width": "100%"}}


class Steps(widgets.Box):
    """Play, pause, and step back or forth through the states 0 to `last`."""

    value = traitlets.Int()

    def __init__(self, label: str, last: int, value: int = 0) -> None:
        self.slider = slider(label, 0, last, value)
        self.play = widgets.Play(value=value, max=last, interval=600, show_repeat=False)
        self.links = [widgets.jslink((self.play, "value"), (self.slider, "value"))]
        buttons = [self.button("Back", -1), self.button("Next", +1)]
        super().__init__(**row([self.play, *buttons, self.slider]))
        traitlets.link((self.slider, "value"), (self, "value"))

    def button(self, label: str, change: int) -> widgets.Button:
        button = widgets.Button(description=label, layout={"width": "5em"})
        button.on_click(lambda _: setattr(self.slider, "value", self.value + change))
        return button

    def limit(self, last: int) -> int:
        """Let the steps end at `last`, and return the current step."""
        self.play.max = self.slider.max = last
        return int(self.value)


def coordinate(label: str, low: float, high: float, at: float) -> Any:
    """A slider along an axis. The page counts steps from the low end, so that end is round."""
    step = 10.0 ** np.floor(np.log10((high - low) / 40))
    return slider(label, float(step * np.ceil(round(low / step, 6))), high, at, step)


class Points(widgets.Box):
    """Points to drag on `ax`, or to pick and move with sliders. The value is an n by 2 array."""

    value = traitlets.Any()

    def __init__(self, ax: Axes, points: ArrayLike, names: Sequence[str] = ()) -> None:
        start = np.array(points, dtype=float, ndmin=2)
        names = names or [str(i + 1) for i in range(len(start))]
        self.ax, self.moving = ax, False
        self.which = choice("Move", [(name, i) for i, name in enumerate(names)])
        self.sliders = [
            coordinate(ax.get_xlabel(), *ax.get_xlim(), start[0, 0]),
            coordinate(ax.get_ylabel(), *ax.get_ylim(), start[0, 1]),
        ]
        super().__init__(**row([self.which] * (len(start) > 1) + self.sliders))
        self.value = start
        self.which.observe(self.show_chosen, "value")
        self.observe(self.show_chosen, "value")
        for axis in self.sliders:
            axis.observe(self.follow_sliders, "value")

    def grab(self, x: float, y: float) -> None:
        """Choose the point that is nearest on the screen."""
        offsets = self.ax.transData.transform(self.value) - self.ax.transData.transform((x, y))
        self.which.value = int(np.hypot(*offsets.T).argmin())

    def move(self, x: float, y: float) -> None:
        points = self.value.copy()
        points[self.which.value] = [
            np.clip(at, s.min, s.max) for at, s in zip((x, y), self.sliders)
        ]
        self.value = points

    def follow_sliders(self, _: Any) -> None:
        if not self.moving:
            self.move(*(axis.value for axis in self.sliders))

    def show_chosen(self, _: Any) -> None:
        self.moving = True
        for axis, at in zip(self.sliders, self.value[self.which.value]):
            axis.value = at
        self.moving = False
