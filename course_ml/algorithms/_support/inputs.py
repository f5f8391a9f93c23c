"""Turn what users pass into arrays and numbers, or say what is wrong with it."""

from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from .. import ArrayLike, Floats, Ints, Labels


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Finite floats, in a writable C-ordered array, so that each loop compiles only once."""
    try:
        numbers = np.ascontiguousarray(values, np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length ({error}). "
            "ml.load_table turns text columns into numbers."
        ) from None
    if numbers.size == 0:
        raise ValueError(f"{name} is empty: it has no {'columns' if len(numbers) else 'rows'}.")
    if not np.isfinite(numbers).all():
        row = np.argwhere(~np.isfinite(numbers))[0, 0]
        what = "a missing value (NaN)" if np.isnan(numbers[row]).any() else "an infinite value"
        raise ValueError(f"{name} has {what} in row {row}. Drop that row or fill it in.")
    return numbers if numbers.flags.writeable else numbers.copy()


def as_features(X: ArrayLike, d: int | None = None, name: str = "X") -> Floats:
    """A table with one row for each example and, if given, d columns."""
    X = as_numbers(X, name)
    if X.ndim != 2:
        raise ValueError(
            f"{name} must be 2-D, with one row for each example, but its shape is {X.shape}. "
            "Write one example as [[1, 2, 3]], and one feature as [[1], [2], [3]]."
        )
    if d is not None and X.shape[1] != d:
        raise ValueError(f"{name} has {X.shape[1]} columns, but the model was fitted on {d}.")
    return X


def as_one_row(x: Any) -> Any:
    """One example, as a table. A row of a DataFrame keeps its column names."""
    if isinstance(x, pd.Series) and x.index.inferred_type == "string":
        return x.to_frame().T
    return x if np.ndim(x) == 2 and len(x) == 1 else np.reshape(x, (1, -1))


def column_names(X: ArrayLike, fitted: list[str] | None = None) -> list[str] | None:
    """A DataFrame's column names. They must be those that the model was `fitted` on, if given."""
    names = [str(name) for name in X.columns] if hasattr(X, "columns") else None
    if names and fitted and names != fitted:
        raise ValueError(f"The columns are {names}, but the model was fitted on {fitted}.")
    return names


def check_squarable(X: Floats) -> None:
    """Refuse numbers whose squares would round to infinity or to zero."""
    size = max(X.max(), -X.min())
    if size > 1e140 or 0 < size < 1e-140:
        raise ValueError(
            f"X has values of size {size:.0e}, too {'large' if size > 1 else 'small'} to square. "
            "Change the unit, so that they lie between 1e-140 and 1e+140."
        )


def as_labels(y: ArrayLike, rows: int | None = None, name: str = "y") -> Labels:
    """One label for each of `rows` examples. Labels can be of any type, but none may be missing."""
    labels = np.asarray(y)
    if labels.dtype.kind == "U" and isinstance(y, list | tuple) and set(map(type, y)) != {str}:
        labels = np.asarray(y, dtype=object)  # NumPy would turn 1 into "1", and NaN into "nan"
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"{name} must hold one value a row, but its shape is {labels.shape}.")
    if rows is not None and len(labels) != rows:
        raise ValueError(f"The lengths differ: {name} has {len(labels)} values, and not {rows}.")
    if labels.dtype == object and pd.isna(labels).any():
        row = pd.isna(labels).argmax()
        raise ValueError(f"{name} has a missing value in row {row}. Drop that row or fill it in.")
    if labels.dtype.kind == "f" or len(labels) == 0:
        as_numbers(labels, name)
    return labels


def as_targets(y: ArrayLike, rows: int | None = None, name: str = "y") -> Floats:
    """One number for each example."""
    return as_labels(as_numbers(y, name), rows, name)


def encode(y: ArrayLike, rows: int | None = None, name: str = "y") -> tuple[Labels, Ints]:
    """The distinct labels in order, and each example's position among them."""
    labels = as_labels(y, rows, name)
    if labels.dtype != object:
        return np.unique(labels, return_inverse=True)
    codes, classes = pd.factorize(labels, sort=True)  # which can sort numbers mixed with text
    return classes, codes


def as_outcomes(y: ArrayLike, rows: int, regression: bool) -> tuple[Labels, Any]:
    """The classes and each example's class number, or else no classes and its target."""
    return (np.empty(0), as_targets(y, rows)) if regression else encode(y, rows)


def as_count(value: Any, name: str, least: int = 1) -> int:
    """A setting that must be a whole number."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def in_range(value: Any, name: str, low: float, high: float = np.inf) -> float:
    """A setting that must be a number from `low` to `high`."""
    if not (isinstance(value, Real) and low <= float(value) <= high):
        allowed = f"{low:g} or more" if high == np.inf else f"between {low:g} and {high:g}"
        raise ValueError(f"{name} must be a number, {allowed}, not {value!r}.")
    return float(value)


def plain(values: Floats) -> Any:
    """A Python float if there is just one value, so that it prints as a number."""
    return values if values.ndim else float(values)


def as_generator(seed: Any) -> np.random.Generator:
    """The random numbers for a `random_state`: None, a whole number or a NumPy generator."""
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(as_count(seed, "random_state", least=0))


def frozen(values: ArrayLike, shape: tuple[int, ...], name: str) -> Floats:
    """A read-only copy of what a step returned. The step may be a student's, so it is checked."""
    if values is None:
        raise ValueError(f"{name} came back as None. Is a return statement missing?")
    array = np.array(values, dtype=float)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}.")
    if not np.isfinite(array).all():
        as_numbers(array, name)  # raises, and names the row
    array.setflags(write=False)
    return array


def as_points_and_centers(X: ArrayLike, centers: ArrayLike) -> tuple[Floats, Floats]:
    """Compiled loops trust their indices, so shapes are checked first. The centres are a copy."""
    X, centers = np.ascontiguousarray(X, float), np.array(centers, float, order="C")
    if X.ndim != 2 or X.shape[1:] != centers.shape[1:] or centers.size == 0:
        raise ValueError(f"X {X.shape} and centers {centers.shape} need the same columns.")
    return X if X.flags.writeable else X.copy(), centers


def as_clusters(labels: ArrayLike, N: int, K: int) -> Ints:
    """One cluster number, from 0 to K − 1, for each of N rows."""
    given = np.asarray(labels)
    whole = given.shape == (N,) and (given.dtype.kind in "iub" or np.all(given % 1 == 0))
    if not (whole and given.min() >= 0 and given.max() < K):
        raise ValueError(f"labels must hold {N} whole numbers from 0 to {K - 1}, one for each row.")
    return given.astype(np.intp, order="C", copy=not given.flags.writeable)
