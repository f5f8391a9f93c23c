"""Kernel CPU a frame, on each explorer's slowest control: python -m benchmarks.explorers [NN]."""

import contextlib
import io
import statistics
import sys
import time

from course_ml.exercises.lessons import find_instructor, find_lessons
from course_ml.widgets.explorer import Explorer
from tests.playing import explorers_in, moves, run_cells


def slowest_control(explorer: Explorer) -> tuple[float, str]:
    """The highest median time in ms over one sweep of a control, and that control's name."""
    medians = []
    for (control, label), steps in moves(explorer, 11):
        times = []
        for step in steps:
            before, start = explorer.screen.frame, time.process_time()
            step()
            if explorer.screen.frame != before:
                times.append(1000 * (time.process_time() - start))
        medians.append((statistics.median(times or [0]), label or control))
    return max(medians)


def main() -> None:
    print("| Lesson | Explorer | Slowest control | ms |\n|---|---|---|--:|")
    for lesson in find_lessons(find_instructor(), sys.argv[1:]):
        with contextlib.redirect_stdout(io.StringIO()):
            explorers = explorers_in(run_cells(lesson.solved())[1])
        for title in dict.fromkeys(explorer.title for explorer in explorers):
            ms, control = max(slowest_control(e) for e in explorers if e.title == title)
            print(f"| {lesson.name[:2]} | {title} | {control} | {ms:.0f} |", flush=True)


if __name__ == "__main__":
    main()
