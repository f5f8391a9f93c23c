"""CPU seconds that numba spends compiling from an empty cache: python -m benchmarks.compiling [NN].

First for the whole library, and then for Run All on each solved lesson.
"""

import os
import sys
import tempfile

from nbformat.v4 import new_code_cell, new_notebook

from course_ml.exercises.lessons import Lesson, find_instructor, find_lessons
from course_ml.publishing.build import run_with_files

STOPWATCH = """
import time as _time
from numba.core import event as _event

class _Stopwatch(_event.Listener):
    starts, seconds = [], 0.0

    def on_start(self, event):
        self.starts.append(_time.thread_time())

    def on_end(self, event):
        start = self.starts.pop()
        if not self.starts:  # or else it is a part of a larger function
            _Stopwatch.seconds += _time.thread_time() - start

_event.register("numba:compile", _Stopwatch())
"""


def compiling_time(cells: list, lesson: Lesson) -> float:
    first, last = new_code_cell(STOPWATCH), new_code_cell("print(_Stopwatch.seconds)")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder
        notebook = new_notebook(cells=[first, *cells, last])
        run_with_files(lesson, notebook, lesson.name)
    return float(notebook.cells[-1].outputs[0].text)


def main() -> None:
    everything = [new_code_cell("from course_ml.warm_up import warm_up\nwarm_up()")]
    print("| Run | Compiling, s |\n|---|--:|")
    seconds = compiling_time(everything, find_lessons()[0])
    print(f"| The whole library | {seconds:.1f} |", flush=True)
    for lesson in find_lessons(find_instructor(), sys.argv[1:]):
        seconds = compiling_time(lesson.solved().cells, lesson)
        print(f"| {lesson.name} | {seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
