"""Time and peak memory at ten times the rows, beside scikit-learn: python -m benchmarks.growth."""

import multiprocessing
import os
import re
import time
import warnings
from pathlib import Path
from typing import Any

from sklearn import cluster, ensemble, mixture, neighbors, svm, tree

import course_ml as ml

from .models.row import labelled

ENTROPY = {"criterion": "entropy"}
# The peer's module, the class, the larger shape, the settings of both, and the peer's own.
MODELS: list[tuple[Any, str, tuple[int, int], dict[str, Any], dict[str, Any]]] = [
    (tree, "DecisionTreeClassifier", (200_000, 20), {}, ENTROPY),
    (tree, "DecisionTreeRegressor", (200_000, 20), {}, {}),
    (ensemble, "RandomForestClassifier", (100_000, 20), {"n_estimators": 10}, ENTROPY),
    (neighbors, "KNeighborsClassifier", (500_000, 3), {}, {}),
    (neighbors, "KNeighborsClassifier", (50_000, 20), {}, {}),
    (svm, "SVC", (12_000, 20), {}, {}),
    (cluster, "KMeans", (500_000, 20), {"n_clusters": 8, "n_init": 2, "max_iter": 20}, {"tol": 0}),
    (
        mixture,
        "GaussianMixture",
        (200_000, 20),
        {"n_components": 3, "n_init": 1, "max_iter": 10, "tol": 0},
        {},
    ),
]


def megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1000


def cost(model: Any, shape: tuple[int, int]) -> tuple[float, float]:
    """The CPU seconds of fit and predict, and their peak MB with the training table counted in."""
    warnings.simplefilter("ignore")
    X, y, X_test, _ = labelled(shape)
    model.fit(X[:1500], y[:1500]).predict(X_test[:1500])  # which loads the code
    Path("/proc/self/clear_refs").write_text("5")  # which forgets the peak so far
    before, start = megabytes("VmRSS"), time.process_time()
    model.fit(X, y).predict(X_test)
    return time.process_time() - start, megabytes("VmHWM") - before + X.nbytes / 1e6


def main() -> None:
    # With this threshold, malloc returns freed arrays at once, and cannot hide a later one in them.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MALLOC_MMAP_THRESHOLD_="65536")
    print("| Model | Rows × columns | Time, over a tenth of the rows | Memory, likewise ", end="")
    print("| Peak MB | Over scikit-learn's |\n|---|--:|--:|--:|--:|--:|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for module, name, (N, d), shared, own in MODELS:
            ours, peer = getattr(ml, name)(**shared), getattr(module, name)(**shared, **own)
            jobs = [(ours, (N // 10, d)), (ours, (N, d)), (peer, (N, d))]
            small, large, theirs = (fresh.apply(cost, job) for job in jobs)
            print(
                f"| `{name}` | {N:,} × {d} | {large[0] / small[0]:.0f} | {large[1] / small[1]:.0f} "
                f"| {large[1]:.0f} | {large[1] / theirs[1]:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
