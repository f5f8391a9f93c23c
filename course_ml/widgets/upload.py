"""The explorer that tries a model on a table of your own."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from matplotlib.axes import Axes

from ..datasets.bundled import FILES
from ..datasets.layout import find_layout
from ..datasets.loading import load_table
from ..datasets.split import train_test_split
from ..datasets.table import Table
from ..plots.results import draw_predictions
from ..plots.style import BLUE, GREY, label_axes, new_figure
from ..sheets import MAX_BYTES, Sheet, check_size, fold, open_sheet, read_bytes
from . import Explorer, Stop, choice, switch
from .code import CannotDraw
from .contest import entrants, is_quantity, usable_rows
from .controls import FileButton, Uploaded

MOST_ROWS, MOST_VALUES = 2000, 100_000  # of the sample that the models see
AUTOMATIC = ("automatic", None)
HEADERS = [AUTOMATIC, ("0 (no header)", 0), *((f"line {n}", n) for n in range(1, 101))]
DECIMALS = [AUTOMATIC, ('"." as in 1.5', "."), ('"," as in 1,5', ",")]
OPTIONS = ("sheet", "header", "decimal")  # of load_table, each with a control of the same name
TOUR = [  # of the penguins
    Stop("The species is easy: a small tree is far above the baseline.", target="species"),
    Stop("The sex is harder, but it can be learned.", target="sex"),
    Stop("The year: a full tree is perfect only in training.", target="year", model="full tree"),
]


def explore_upload(path: str | Path | None = None, target: str | None = None) -> Explorer:
    """Upload a table, or give its path. Pick a target and a model, and meet the baseline."""
    start = Path(path or FILES / "penguins.csv")
    wanted = target or (None if path else "sex")
    figure, (bars, dots) = new_figure(2, height=3.3, widths=[4, 5])
    label_axes(bars, "accuracy, or R²", "scores", xlim=(0, 1), ylim=(2.5, -0.7), yticks=[])
    label_axes(dots, "predicted", "true", "Held-out rows: right if on the diagonal")
    dots.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
    dots.xaxis.labelpad, dots.yaxis.labelpad = 16, 66  # for the names of the classes
    button = FileButton("Upload a table", ".csv,.tsv,.txt,.xlsx", MAX_BYTES)
    sheets, targets = choice("Sheet", [AUTOMATIC]), choice("Target", [])
    headers, decimals = choice("Header", HEADERS), choice("Decimal", DECIMALS)
    quantity, models = switch("It is a quantity"), choice("Model", ["small tree"])

    def forget_options(_: Any) -> None:
        read.cache_clear()
        sheets.offer([AUTOMATIC])
        headers.value = decimals.value = None

    @lru_cache(maxsize=1)  # a workbook is slow to read
    def read(upload: Uploaded | None, sheet: str | None) -> Sheet:
        if upload:
            check_size(upload.size, MAX_BYTES, "bytes")
        data = upload.data if upload else read_bytes(start)
        sheets.offer([AUTOMATIC, *sheet_names(data)], sheet)
        sheets.disabled = len(sheets.values) <= 2
        return open_sheet(io.BytesIO(data), sheet)

    @lru_cache(maxsize=1)  # so the guess at the kind of target is made once, and can be overruled
    def load(text: Sheet, target: str, header: int | None, decimal: str | None) -> Table:
        table = load_table(text, target, header=header, decimal=decimal, quiet=True)
        quantity.value = is_quantity(table.y)
        quantity.disabled = table.y is None or table.y.dtype == object
        return table

    def draw(upload: Uploaded | None, sheet: Any, header: Any, decimal: Any, **_: Any) -> str:
        """A model's score on held-out rows, beside the baseline's and its own training score, and
        the true values against its predictions. Right answers lie on the diagonal."""
        nonlocal wanted
        wanted = targets.value or wanted
        name, notes = (upload or start).name, []
        targets.offer([])  # a broken file has no columns
        try:
            text = read(upload, sheet)
            names = column_names(text, header)
            same = [n for n in names if fold(n) == fold(wanted or "")]
            targets.offer(names, (same or names)[-1])
            table = load(text, targets.value, header, decimal)
            notes = table.notes
            models.offer(list(entrants(quantity.value))[1:], models.value)
            verdict, sizes = draw_trial(bars, dots, table, models.value, quantity.value)
        except ValueError as error:
            raise CannotDraw(with_controls([f"{name}: {error}", *notes])) from error
        return with_controls([verdict, f"{name}: {sizes}", *notes])

    button.observe(forget_options, "value")
    controls = {"upload": button, "sheet": sheets, "header": headers, "decimal": decimals}
    controls |= {"target": targets, "numeric": quantity, "model": models}
    return Explorer("Try a table", figure, draw, controls, [] if path else TOUR)


def draw_trial(bars: Axes, dots: Axes, table: Table, name: str, numeric: bool) -> tuple[str, str]:
    """Train a model and the baseline, and draw how they do. Returns the verdict and the sizes."""
    N, d = table.X.shape
    X, y = usable_rows(table, numeric, min(MOST_ROWS, max(200, MOST_VALUES // d)))
    X_train, X_held, y_train, y_held = train_test_split(X, y, random_state=0)
    baseline, model = (entrants(numeric)[n].fit(X_train, y_train) for n in ("baseline", name))
    floor, score = baseline.score(X_held, y_held), model.score(X_held, y_held)
    scores = [model.score(X_train, y_train), floor, score]
    bars.barh(range(3), np.clip(scores, 0, 1), 0.4, color=[GREY, GREY, BLUE])
    for i, who in enumerate([f"{name}, training rows", "baseline, held out", f"{name}, held out"]):
        bars.text(0.01, i - 0.27, f"{who}: {scores[i]:.3f}", fontsize=9)
    draw_predictions(dots, y_held, model.predict(X_held), numeric)
    measure = f"Held-out {'R²' if numeric else 'accuracy'} for {table.target_name!r}"
    sample = f" To stay quick, this uses a random sample of {len(y):,} rows." if len(y) < N else ""
    sizes = f"{N:,} rows, d = {d:,}.{sample} Trained on {len(y_train):,}, held out {len(y_held):,}."
    return f"{measure}: {name} {score:.3f}, baseline {floor:.3f}.", sizes


def column_names(sheet: Sheet, header: int | None) -> list[str]:
    """The names to choose a target from. A nameless, empty column is not among them."""
    layout = find_layout(sheet, header)
    used = {i for row in layout.sample for i, cell in enumerate(row.cells) if cell}
    return [name for i, name in enumerate(layout.names) if i in used or name != f"column {i + 1}"]


def sheet_names(data: bytes) -> list[str]:
    """Empty for a text file, and for a damaged workbook, which `open_sheet` explains."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("xl/workbook.xml") as book:
            root = ElementTree.fromstring(book.read(MAX_BYTES // 100))
    except (zipfile.BadZipFile, zlib.error, KeyError, ElementTree.ParseError):
        return []
    return [sheet.attrib["name"] for sheet in root.iterfind(".//{*}sheet")]


def with_controls(lines: Sequence[str]) -> str:
    """The lines, and where to set each argument of `load_table` that they mention."""
    text = "\n".join(lines)
    for option in OPTIONS:
        if f"{option}=" in text:
            text += f"\nHere, set {option}= with the list called {option.title()}, above."
    return text
