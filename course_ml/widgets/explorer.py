"""The shell of every explorer: controls on top, then a picture and its caption."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..exercises.calls import crash
from ..exercises.limit import TooSlow, time_limit
from ..exercises.silence import silenced
from ..plots.style import DPI
from .code import CannotDraw, Code, brief, whose_code
from .controls import Control, Points, Slider
from .frames import Frames, plain_zeros
from .screen import Screen
from .tour import Stop, set_controls

SECONDS = 5  # of CPU time, for a frame that calls a student's code
shown: dict[str, tuple[int, set["Explorer"]]] = {}  # by cell: its last run, and what that showed


class Explorer:
    """Calls `draw` with the values of `controls`, by name, whenever one of them changes.

    What is on `figure` already is the background. `draw` adds what moves, and returns a caption.
    Its docstring describes the picture to those who cannot see it, unless `alt` does.
    `tour` lists the settings that the site and the slides show, and `code` the functions that a
    student may stand in for. A `Points` control is dragged on its own axes. `drags` names other
    axes where dragging sets a slider to the pointer's x.
    """

    def __init__(
        self,
        title: str,
        figure: Figure,
        draw: Callable[..., str],
        controls: Mapping[str, Control],
        tour: Sequence[Stop] = (),
        code: Sequence[Code] = (),
        drags: Mapping[Axes, Slider] | None = None,
        alt: str | None = None,
    ) -> None:
        if alt is None and draw.__doc__ is None:
            raise ValueError("Describe the picture in the docstring of `draw`: it is the alt text.")
        alt = " ".join((alt or draw.__doc__ or "").split())
        if unknown := {name for stop in tour for name in stop.values} - set(controls):
            raise ValueError(f"The tour sets {sorted(unknown)}. The controls are {[*controls]}.")
        self.title, self.figure, self.draw, self.controls = title, figure, draw, controls
        self.code, self.tour, self.frames = code, tour, Frames(figure)
        self.yours = [function for function in code if function.yours]
        self.parts = [part for control in controls.values() for part in control.parts()]
        self.drags: dict[Axes, Points | Slider] = dict(drags or {})
        points = [control for control in controls.values() if isinstance(control, Points)]
        self.drags |= {control.ax: control for control in points}
        self.held: Axes | None = None
        self.busy = threading.Lock()  # while it is held, controls change without a frame for each
        self.moved = False
        self.screen = Screen(self.handle, title=title, whose=whose_code(code), alt=alt)
        for control in [*controls.values(), *(control.which for control in points)]:
            control.observe(self.on_change, "value")
        self.refresh()
        panels = self.frames.panels()
        self.screen.width, self.screen.edges = figure.bbox.width, [0, *panels]
        self.screen.draggable = [any(ax in self.drags for ax in p) for p in panels.values()]
        self.opening = self.values()

    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def on_change(self, _: Any) -> None:
        self.moved = True
        if not self.busy.locked():
            self.refresh()

    def refresh(self) -> None:
        """Draw a frame. An error in a callback would go unseen, so it is shown in place."""
        if self.notice_changes():
            return
        caption = problem = warning = ""
        failure: BaseException | None = None
        for code in self.yours:
            code.running = False
        try:
            with self.busy, silenced(), self.frames.frame():
                with time_limit(SECONDS) if self.yours else nullcontext():
                    caption = plain_zeros(self.draw(**self.values()))
                if any(code.failed_check for code in self.yours):
                    warning = self.frames.off_the_chart()
        except (Exception, SystemExit, TooSlow, KeyboardInterrupt) as error:
            caption, problem, failure = "", self.explain(error), error
            self.frames.paint([])
        if not isinstance(failure, TooSlow | KeyboardInterrupt):  # or the check would be slow too
            warning = "\n".join(filter(None, [warning, *(c.failed_check for c in self.yours)]))
        with self.screen.hold_sync():
            self.screen.frame = self.frames.image("jpeg")
            self.screen.controls = [part.state() for part in self.parts]
            self.screen.caption, self.screen.problem = caption, problem
            self.screen.warning = warning
        if isinstance(failure, KeyboardInterrupt):
            raise failure

    def explain(self, error: BaseException) -> str:
        """Why there is no picture, in a student's words."""
        if isinstance(error, CannotDraw):
            return str(error)
        if isinstance(error, KeyboardInterrupt):
            return "The kernel was interrupted before this picture was drawn. Move a control."
        running = [code for code in self.yours if code.running]
        if isinstance(error, TooSlow):
            return (
                f"After {SECONDS} seconds, {whose_code(running or self.yours)} had not finished, "
                "and was stopped. Look for a loop that never ends, or for work done many times."
            )
        detail = crash(error).detail or f"{type(error).__name__}: {error}"
        if running:
            return f"Your {running[0].name} crashed.\n{detail}"
        used = [code for code in self.yours if code.result is not None]
        results = [f"Your {code.name} last returned {brief(code.result)}." for code in used]
        return "\n".join(["The picture cannot be drawn.", *results, detail])

    def notice_changes(self, *_: Any) -> bool:
        """Say so if the student has rewritten a function since the explorer was given it."""
        names = " and ".join(dict.fromkeys(name for c in self.yours for name in c.changed()))
        note = f"This is out of date, because you have changed {names}. Run this cell again."
        self.screen.stale = note if names else ""
        return bool(names)

    def handle(self, events: Sequence[dict[str, Any]]) -> None:
        """Act on events from the page, and draw one frame for all of them."""
        self.moved = False
        with self.busy:
            for event in events:
                if event["kind"] == "set":
                    self.parts[event["control"]].receive(event["value"])
                elif event["kind"] == "sharpen":  # a screen with small pixels
                    self.figure.set_dpi(1.5 * DPI)
                    self.moved = self.moved or not self.screen.problem
                else:
                    self.point(event["kind"], event["x"], event["y"])
        if self.moved:
            self.refresh()

    def point(self, kind: str, across: float, up: float) -> None:
        """A press, move or release sets the control that belongs to the pressed axes."""
        pixel = self.figure.transFigure.transform((across, up))
        if kind == "press":
            self.held = next((ax for ax in self.drags if ax.bbox.padded(8).contains(*pixel)), None)
        if self.held is None:
            return
        control, (x, y) = self.drags[self.held], self.held.transData.inverted().transform(pixel)
        if isinstance(control, Points):
            if kind == "press":
                control.grab(x, y)
            control.move(x, y)
        else:
            control.value = x
        if kind == "release":
            self.held = None

    def tour_frames(self) -> list[tuple[bytes, str, str]]:
        """For each stop: a PNG, the stop's caption, and the caption that `draw` wrote."""
        before, frames = self.values(), []
        try:
            for stop in self.tour:
                set_controls(self.controls, self.opening | stop.values)
                if self.screen.problem:
                    raise ValueError(f"At the stop {stop.caption!r}: {self.screen.problem}")
                frames.append((self.frames.image("png"), stop.caption, self.screen.caption))
        finally:
            set_controls(self.controls, before)
        return frames

    def __repr__(self) -> str:
        return f"[Explorer: {self.title}]"

    def _ipython_display_(self) -> None:
        if shell := get_ipython():
            self.replace_earlier_run(shell)
            shell.events.register("post_run_cell", self.notice_changes)
        self.screen.show(repr(self), self.frames.image("png"))

    def replace_earlier_run(self, shell: Any) -> None:
        """Free the explorers that this cell showed before, whose output is gone."""
        request = getattr(shell, "parent_header", {}).get("metadata", {})
        cell = request.get("cellId") or request.get("colab", {}).get("cell_id")
        run, explorers = shown.get(cell, (-1, set()))
        if cell and run != shell.execution_count:
            for explorer in explorers - {self}:
                explorer.free(shell)
            explorers = set()
        shown[cell] = shell.execution_count, explorers | {self}

    def free(self, shell: Any) -> None:
        """Let go of the figure too, since IPython's `Out` holds on to the explorer itself."""
        if screen := vars(self).get("screen"):  # two cells may have shown it
            with screen.lock:
                shell.events.unregister("post_run_cell", self.notice_changes)
                screen.layout.close()
                screen.close()
                self.__dict__ = {"title": self.title}
