"""The small waits: python -m benchmarks.startup."""

import io
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from timeit import repeat
from typing import Any

import numpy as np
import pandas as pd

import course_ml as ml
from course_ml.exercises.authoring import answer_source
from course_ml.exercises.lessons import find_instructor, find_lessons

from .measure import timed


def best(work: Callable[[], Any]) -> float:
    return 1000 * min(repeat(work, number=1, repeat=7, timer=time.perf_counter))


def slowest_check() -> tuple[float, str]:
    times = []
    for lesson in find_lessons(find_instructor()):
        for record in lesson.records()[0]:
            cell = {"__name__": "__main__", "np": np, "ml": ml}
            exec(answer_source(record, record.solution), cell)
            with redirect_stdout(io.StringIO()):
                source = f"ml.check({record.name!r})"
                times.append((best(lambda: exec(source, cell)), record.name))  # noqa: B023
    return max(times)


def main() -> None:
    numpy = best(lambda: timed([sys.executable, "-c", "import numpy"]))
    both = best(lambda: timed([sys.executable, "-c", "import numpy, course_ml"]))
    command = Path(sys.executable).with_name("course-ml")
    ms, name = slowest_check()
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(100_000, 20)).round(4))
    data = table.add_prefix("x").to_csv(index=False).encode()
    print("| Wait | ms |\n|---|--:|")
    print(f"| `import course_ml`, on top of NumPy | {both - numpy:.0f} |")
    print(f"| `course-ml --help` | {best(lambda: timed([command, '--help'])):.0f} |")
    print(f"| `check` on a right answer, at its slowest (`{name}`) | {ms:.0f} |")
    print(f"| `load_table`, 100,000 × 20 | {best(lambda: ml.load_table(io.BytesIO(data))):.0f} |")
    print(f"| `pandas.read_csv` on that file | {best(lambda: pd.read_csv(io.BytesIO(data))):.0f} |")


if __name__ == "__main__":
    main()
