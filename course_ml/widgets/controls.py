"""The controls of an explorer. Each has a `value`, and screen.js gives it a place in the page."""

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import traitlets
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..algorithms import Floats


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


class Slider(Control):
    """Whole numbers if `low` and `step` are, or else floats. The page counts the steps from 0."""

    kind = "slider"

    def __init__(self, label: str, low: float, high: float, value: float, step: float = 1) -> None:
        self.min, self.max, self.step = low, high, step
        self.whole = isinstance(low, int) and isinstance(step, int)
        self.decimals = max(len(f"{x:f}".rstrip("0").partition(".")[2]) for x in (low, step))
        super().__init__(label, value)

    @traitlets.validate("value")
    def keep_in_range(self, proposal: Any) -> float:
        value = min(max(proposal.value, self.min), self.max)
        return int(value) if self.whole else float(value)

    def position(self, value: float) -> int:
        return round((value - self.min) / self.step)

    def state(self) -> dict[str, Any]:
        count = int((self.max - self.min) / self.step + 1e-6) + 1
        values = [self.value, *(self.min + i * self.step for i in range(count))]
        text, *texts = (f"{value:z.{self.decimals}f}" for value in values)
        now = {"position": self.position(self.value), "text": text}
        return super().state() | now | {"texts": texts}

    def receive(self, sent: int) -> None:
        self.value = round(self.min + sent * self.step, self.decimals)


class Choice(Control):
    """A drop-down list. Its options are values, or pairs (text, value)."""

    kind = "choice"

    def __init__(self, label: str, options: Sequence[Any], value: Any = None) -> None:
        self.offer(options, value)
        super().__init__(label, value)

    def offer(self, options: Sequence[Any], preferred: Any = None) -> None:
        """Replace the options, and choose `preferred` if it is among them, or else the first."""
        pairs = [option if isinstance(option, tuple) else (option, option) for option in options]
        self.texts, self.values = [str(text) for text, _ in pairs], [value for _, value in pairs]
        self.value = preferred

    @traitlets.validate("value")
    def keep_to_options(self, proposal: Any) -> Any:
        return proposal.value if proposal.value in self.values else next(iter(self.values), None)

    def state(self) -> dict[str, Any]:
        if not self.values:
            return super().state() | {"texts": [], "position": -1}
        i = self.values.index(self.value)
        return super().state() | {"texts": self.texts, "position": i, "text": self.texts[i]}

    def receive(self, sent: int) -> None:
        if 0 <= sent < len(self.values):  # the options may have changed meanwhile
            self.value = self.values[sent]


class Ladder(Choice):
    """A slider over uneven steps, such as 1, 2, 5, 10."""

    kind = "slider"


class Switch(Control):
    kind = "switch"
    value = traitlets.CBool()

    def state(self) -> dict[str, Any]:
        return super().state() | {"on": self.value}


slider, ladder, choice, switch = Slider, Ladder, Choice, Switch  # as the explorers spell them


class Steps(Slider):
    """Play, stop, and step back or forth through the states 0 to `last`."""

    kind = "steps"

    def __init__(self, label: str, last: int, value: int = 0) -> None:
        super().__init__(label, 0, last, value)

    def limit(self, last: int) -> int:
        """Let the steps end at `last`, and return the current one. The end stays the end."""
        at_end, self.max = 0 < self.max == self.value, last
        self.value = last if at_end else min(self.value, last)
        return int(self.value)


def coordinate(label: str, low: float, high: float) -> Slider:
    """A slider along an axis, with round steps."""
    step = 10.0 ** np.floor(np.log10((high - low) / 40))
    return slider(label, float(step * np.ceil(round(low / step, 6))), high, low, step)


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
    def keep_on_axes(self, proposal: Any) -> Floats:
        x, y = self.sliders
        return np.resize(proposal.value, (self.count, 2)).clip([x.min, y.min], [x.max, y.max])

    def parts(self) -> list[Control]:
        return [self.which, *self.sliders] if self.count > 1 else [*self.sliders]

    def grab(self, x: float, y: float) -> None:
        """Choose the point that is nearest on the screen."""
        offsets = self.ax.transData.transform(self.value) - self.ax.transData.transform((x, y))
        self.which.value = int(np.hypot(*offsets.T).argmin())

    def move(self, *to: float) -> None:
        for axis, at in zip(self.sliders, to):
            axis.value = at

    @traitlets.observe("value")
    def show_chosen(self, _: Any) -> None:
        self.move(*self.value[self.which.value])

    def follow_slider(self, change: Any) -> None:
        points = self.value.copy()
        points[self.which.value, self.sliders.index(change.owner)] = change.new
        if not np.array_equal(points, self.value):
            self.value = points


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
