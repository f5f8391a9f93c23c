"""Time rows in this process: python -m benchmarks.models.race [TOPIC] [--only TEXT] [--cpu].

Prints a line of JSON for each row. OMP_NUM_THREADS sets the threads of both sides.
"""

import argparse
import importlib
import json
import time
from collections.abc import Callable

from course_ml.warm_up import warm_up

from .row import Row

TOPICS = ["trees", "neighbors", "svm", "clustering"]
TURN = 0.25  # seconds: long enough for the other side's idle threads to stop spinning


def race(row: Row, clock: Callable[[], float]) -> dict[str, float]:
    """Each side's best time. An untimed first turn checks the quality; then they take turns."""
    sides = {"ours": row.ours, **row.peers}
    quality = {name: row.quality(run()) for name, run in sides.items()}
    if quality["ours"] < max(quality.values()) - row.slack:
        raise SystemExit(f"{row.work}, {row.size}: our result is worse: {quality}")
    best, end = dict.fromkeys(sides, float("inf")), clock() + 2
    for _ in range(2):
        for name, run in sides.items():
            turn_ends = clock() + TURN
            while (start := clock()) < turn_ends:
                run()
                best[name] = min(best[name], clock() - start)
        if clock() > end:
            break
    return best


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("topics", nargs="*", default=TOPICS)
    parser.add_argument("--only", default="", help="rows whose 'work size' holds this text")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    warm_up()
    for topic in options.topics:
        for row in importlib.import_module(f"{__package__}.{topic}").rows():
            if options.only in f"{row.work} {row.size}":
                best = race(row, time.process_time if options.cpu else time.perf_counter)
                ours, peer = best.pop("ours"), min(best.values())
                facts = {"topic": topic, "work": row.work, "size": row.size, "target": row.target}
                ms = {"ms": round(1000 * ours, 3), "ratio": round(peer / ours, 2)}
                print(json.dumps(facts | ms), flush=True)


if __name__ == "__main__":
    main()
