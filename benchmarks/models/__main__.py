"""Time every model beside its peers: python -m benchmarks.models [TOPIC] [--only TEXT]."""

import argparse
import importlib
import time
from collections.abc import Callable
from typing import Any

from .row import Row

TOPICS = ["trees", "neighbors", "svm", "clustering"]


def race(row: Row, clock: Callable[[], float]) -> dict[str, float]:
    """Each side's best time, taking turns for about a second, after a check of quality."""
    sides: dict[str, Callable[[], Any]] = {"ours": row.ours, **row.peers}
    best, quality = {}, {}
    for name, run in sides.items():
        start = clock()
        result = run()
        best[name] = clock() - start
        quality[name] = row.quality(result)
    if quality["ours"] < max(quality.values()) - row.slack:
        raise SystemExit(f"{row.work}, {row.size}: our result is worse: {quality}")
    for _ in range(min(20, int(3 / sum(best.values())))):
        for name, run in sides.items():
            start = clock()
            run()
            best[name] = min(best[name], clock() - start)
    return best


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("topics", nargs="*", default=TOPICS)
    parser.add_argument("--only", default="", help="rows whose 'work size' holds this text")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    for topic in options.topics:
        for row in importlib.import_module(f"{__package__}.{topic}").rows():
            if options.only in f"{row.work} {row.size}":
                best = race(row, time.process_time if options.cpu else time.perf_counter)
                ours = best.pop("ours")
                peer = min(best, key=lambda name: best[name])
                print(
                    f"| {row.work} | {row.size} | {ours * 1e3:.3g} | {peer} "
                    f"| {best[peer] * 1e3:.3g} | {best[peer] / ours:.1f} | {row.target} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
