"""The controls of an explorer. Each has a `value`, and screen.js gives it a place in the page."""

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import traitlets
from matplotlib.axes import Axes
from numpy.typing import ArrayLike


class Control(traitlets.HasTraits):
    value: Any = traitlets.TraitType()  # unlike with `Any`, None is validated too
    kind = ""  # its name in screen.js

    def __init__(self, label: str, value: Any = None) -> None:
        super().__init__()
        self.label, self.disabled, self.value = label, False, value

    def parts(self) -> list["Control"]:
        """The controls that the page shows for this one."""
        return [self]

    def state(self) -> dict[str, Any]:
        """What the page needs to show it."""
        return {"kind": self.kind, "label": self.label, "disabled": self.disabled}

    def receive(self, sent: Any) -> None:
        """Take what the page sends when the student works the control."""
        self.value = sent


class Switch(Control):
    kind = "switch"
    value = traitlets.CBool()

    def state(self) -> dict[str, Any]:
        return super().state() | {"on": self.value}


class Choice(Control):
    """A drop-down list. Its options are values, or pairs (text, value)."""

    kind = "choice"

    def __init__(self, label: str, options: Sequence[Any], value: Any = None) -> None:
        self.offer(options)
        super().__init__(label, value)

    def offer(self, options: Sequence[Any], preferred: Any = None) -> None:
        """Replace the options, and choose the one that is nearest to `preferred`."""
        pairs = [option if isinstance(option, tuple) else (option, option) for option in options]
        self.texts, self.values = [str(text) for text, _ in pairs], [value for _, value in pairs]
        self.value = preferred

    def nearest(self, wanted: Any) -> Any:
        """The option itself if there is one, or else the first."""
        return wanted if wanted in self.values else next(iter(self.values), None)

    @traitlets.validate("value")
    def keep_to_options(self, proposal: Any) -> Any:
        return self.nearest(proposal.value)

    def state(self) -> dict[str, Any]:
        position = self.values.index(self.value) if self.values else -1
        return super().state() | {"texts": self.texts, "position": position}

    def receive(self, sent: int) -> None:
        if 0 <= sent < len(self.values):  # the options may have changed meanwhile
            self.value = self.values[sent]


class Slider(Choice):
    """A slider over rising numbers, which may be uneven: 1, 2, 5, 10."""

    kind = "slider"

    def nearest(self, wanted: Any) -> Any:
        if wanted is None or wanted in self.values:
            return super().nearest(wanted)
        return min(self.values, key=lambda value: abs(value - wanted))


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> Slider:
    """A slider in even steps. Its values are whole numbers if `low` and `step` are."""
    decimals = max(len(f"{x:f}".rstrip("0").partition(".")[2]) for x in (low, step))
    count = int((high - low) / step + 1e-6) + 1
    values = [round(low + i * step, decimals) for i in range(count)]
    return Slider(label, [(f"{x:z.{decimals}f}", x) for x in values], value)


ladder, choice, switch = Slider, Choice, Switch  # as the explorers spell them


class Steps(Slider):
    """Play, stop, and step back or forth through the states 0 to `last`."""

    kind = "steps"

    def __init__(self, label: str, last: int, value: int = 0) -> None:
        super().__init__(label, range(last + 1), value)

    def limit(self, last: int) -> int:
        """Let the steps end at `last`, and return the current one. The end stays the end."""
        at_end = 0 < self.value == self.values[-1]
        self.offer(range(last + 1), last if at_end else self.value)
        return self.value


def coordinate(label: str, low: float, high: float) -> Slider:
    """A slider along an axis, with round steps."""
    step = 10.0 ** np.floor(np.log10((high - low) / 40))
    return slider(label, step * np.ceil(round(low / step, 6)), high, low, step)


class Points(Control):
    """Points to drag on `ax`, or to pick and move with sliders. The value is an n by 2 array."""

    def __init__(self, ax: Axes, points: ArrayLike, names: Sequence[str] = ()) -> None:
        self.ax, self.count = ax, np.size(points) // 2
        names = names or [str(i + 1) for i in range(self.count)]
        self.which = choice("Move", [(name, i) for i, name in enumerate(names)])
        self.sliders = [
            coordinate(ax.get_xlabel(), *ax.get_xlim()),
            coordinate(ax.get_ylabel(), *ax.get_ylim()),
        ]
        super().__init__("Move", points)
        self.which.observe(self.show_chosen, "value")
        for axis in self.sliders:
            axis.observe(self.follow_slider, "value")

    @traitlets.validate("value")
    def keep_on_axes(self, proposal: Any) -> np.ndarray:
        low, high = np.sort([self.ax.get_xlim(), self.ax.get_ylim()]).T
        return np.resize(proposal.value, (self.count, 2)).clip(low, high)

    def parts(self) -> list[Control]:
        return [self.which, *self.sliders] if self.count > 1 else [*self.sliders]

    def grab(self, x: float, y: float) -> None:
        """Choose the point that is nearest on the screen."""
        offsets = self.ax.transData.transform(self.value) - self.ax.transData.transform((x, y))
        self.which.value = int(np.hypot(*offsets.T).argmin())

    def move(self, x: float, y: float) -> None:
        points = self.value.copy()
        points[self.which.value] = x, y
        self.value = points

    @traitlets.observe("value")
    def show_chosen(self, _: Any) -> None:
        for axis, at in zip(self.sliders, self.value[self.which.value]):
            axis.value = at

    def follow_slider(self, change: Any) -> None:
        point, i = self.value[self.which.value].copy(), self.sliders.index(change.owner)
        if change.new != change.owner.nearest(point[i]):  # or else it is the slider that followed
            point[i] = change.new
            self.move(*point)


class Uploaded(NamedTuple):
    name: str
    size: int
    data: bytes  # empty if the size is over the limit


class FileButton(Control):
    """Sends a file of up to `most` bytes, in parts. The value is None, or the newest file."""

    kind = "file"

    def __init__(self, label: str, accept: str, most: int) -> None:
        super().__init__(label, None)
        self.accept, self.most, self.arrived = accept, most, bytearray()

    def state(self) -> dict[str, Any]:
        return super().state() | {"accept": self.accept, "most": self.most}

    def receive(self, sent: dict[str, Any]) -> None:
        self.arrived[sent["start"] :] = base64.b64decode(sent["part"])
        if sent["last"]:
            data, self.arrived = bytes(self.arrived), bytearray()
            self.value = Uploaded(sent["name"], sent["size"], data)
