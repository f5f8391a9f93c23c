"""The upload explorer, and the last lesson on other people's tables."""

import base64
import io
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import course_ml as ml
from course_ml.datasets.bundled import FILES
from course_ml.plots.picture import Picture
from course_ml.widgets.upload import explore_upload
from tests.playing import LESSONS, explorers_in, moves, run_cells, work

ODD = ["$x^$", "<b>", "_a $\\frac$"]


def plants(rows=80):
    rng = np.random.default_rng(0)
    height, mass = rng.normal(5, 2, rows).round(3), rng.lognormal(6, 1, rows).round(1)
    kind = np.where(height + rng.normal(size=rows) > 5, "höch", "low")
    price = (3 * height + rng.normal(size=rows)).round(2)
    return pd.DataFrame({"height": height, "mass": mass, "price": price, "kind": kind})


def oddly_named():
    table = plants().assign(kind=np.resize(ODD, 80))
    return table.set_axis([*ODD, "$y^$"], axis="columns")


def csv(table, **options):
    return table.to_csv(index=False, **options).encode()


def upload(explorer, data, name="mine.csv"):
    """Send what the page sends, and return the screen."""
    file = {"name": name, "size": len(data), "start": 0, "last": True}
    work(explorer, explorer.controls["upload"], file | {"part": base64.b64encode(data)})
    return explorer.screen


@pytest.fixture
def explorer():
    return explore_upload()


@pytest.mark.parametrize(
    ("target", "Dummy", "Neighbors"),
    [
        ("kind", DummyClassifier, KNeighborsClassifier),
        ("price", DummyRegressor, KNeighborsRegressor),
    ],
)
def test_the_scores_are_those_of_a_scikit_learn_pipeline(explorer, target, Dummy, Neighbors):
    screen = upload(explorer, csv(plants()))
    explorer.controls["target"].value, explorer.controls["model"].value = target, "5-NN"
    X = pd.get_dummies(plants().drop(columns=target), drop_first=True).to_numpy(float)
    X_train, X_held, y_train, y_held = ml.train_test_split(X, plants()[target], random_state=0)
    model, baseline = (
        m.fit(X_train, y_train).score(X_held, y_held)
        for m in (make_pipeline(StandardScaler(), Neighbors()), Dummy())
    )
    assert f"5-NN {model:.3f}, baseline {baseline:.3f}" in screen.caption


def test_a_messy_file_a_tsv_and_a_workbook_score_as_the_clean_file_does(explorer):
    verdict = upload(explorer, csv(plants())).caption.splitlines()[0]
    lines = plants().to_csv(sep=";", decimal=",", index_label="ID").splitlines()
    messy = ["My plants", "", *lines[:9], ";;;;", "99; ?;1;1; low", *lines[9:]]
    workbook = io.BytesIO()
    plants().to_excel(workbook, index=False, startrow=2)
    for data in csv(plants(), sep="\t"), workbook.getvalue(), "\r\n".join(messy).encode("cp1252"):
        screen = upload(explorer, data)
        assert (screen.problem, screen.caption.splitlines()[0]) == ("", verdict)
    assert "Left out 'ID'" in screen.caption and "Dropped line 13" in screen.caption


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "not CSV"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
        (b"", "empty"),
        (csv(plants()) + b"1,2,3,low,5,6\n", "82"),
        (csv(plants(5)), "12 usable rows"),
        (csv(plants().assign(kind="low")), "the same in every row"),
        (csv(plants().assign(kind=[f"plant {i} x" for i in range(80)])), "too many classes"),
    ],
    ids=["pdf", "xlsx", "empty", "long row", "few rows", "constant", "names"],
)
def test_a_broken_file_is_explained_in_place_and_the_next_one_works(explorer, data, cause):
    screen = upload(explorer, data, "bad.csv")
    for model in "forest", "5-NN":  # the penguins' result must not come back
        assert screen.problem.startswith("bad.csv: ") and cause in screen.problem
        assert screen.caption == ""
        explorer.controls["model"].value = model
    assert upload(explorer, csv(plants())).problem == ""
    assert "'kind'" in screen.caption


def test_odd_names_stay_text(explorer, monkeypatch):
    screen, shown = upload(explorer, csv(oddly_named()), "<b>.csv"), []
    for target in "$x^$", "<b>", "$y^$":
        explorer.controls["target"].value = target
        assert screen.problem == "" and repr(target) in screen.caption
    monkeypatch.setattr("course_ml.widgets.screen.display", lambda x, **_: shown.append(x))
    explorer._ipython_display_()
    assert "&lt;b&gt;.csv" in shown[1]["text/html"] and "<b>" not in shown[1]["text/html"]


def test_whole_numbers_can_be_classes_or_a_quantity(explorer):
    screen = upload(explorer, csv(plants().assign(stars=np.resize([1, 2, 3], 80))))
    explorer.controls["model"].value = "SVM"
    assert "accuracy for 'stars': SVM" in screen.caption
    explorer.controls["numeric"].value = True
    assert "R² for 'stars': small tree" in screen.caption


def test_a_big_table_is_read_from_its_path_and_sampled(tmp_path):
    (tmp_path / "big.csv").write_bytes(csv(plants(20_000)))
    caption = explore_upload(tmp_path / "big.csv", "PRICE").screen.caption
    assert "'price'" in caption and "20,000 rows" in caption and "sample of 2,000" in caption
    assert "There is no file" in explore_upload(tmp_path / "lost.csv").screen.problem


@pytest.mark.parametrize(
    ("data", "target"),
    [
        (csv(oddly_named()), "$y^$"),
        (csv(oddly_named()), "$x^$"),
        (csv(plants(12)), "price"),
        (csv(plants(12)), "kind"),
        (csv(plants()[["kind", "price"]]), "price"),
        (csv(plants().assign(town=[f"town {i % 17} x" for i in range(80)])), "town"),
        ((FILES / "lenses.csv").read_bytes(), "lenses"),
    ],
    ids=["odd classes", "odd quantity", "tiny quantity", "tiny classes", "one bit", "17", "text"],
)
def test_the_whole_lesson_runs_on_another_table(tmp_path, data, target, capsys):
    (path := tmp_path / "mine.csv").write_bytes(data)
    notebook = next(lesson for lesson in LESSONS if lesson.name.startswith("11_")).solved()
    (cell,) = [cell for cell in notebook.cells if "YOUR FILE GOES HERE" in cell.source]
    cell.source = cell.source.replace('FILES / "penguins.csv"', repr(str(path)))
    cell.source = cell.source.replace('"sex"', repr(target))
    cell.source = cell.source.replace("features=FEATURES", "features=None")
    with warnings.catch_warnings(action="error"):
        _, values = run_cells(notebook)
        assert all(v._repr_mimebundle_() for v in values if isinstance(v, Picture))
    confusion = explorers_in(values)[-1]
    for step in [step for _, steps in moves(confusion, 2) for step in steps]:
        step()
        assert confusion.screen.problem == ""
    printed = capsys.readouterr().out
    assert f"Target: {target}, with" in printed and " nan" not in printed


def choose(explorer, name, text):
    control = explorer.controls[name]
    work(explorer, control, next(i for i, shown in enumerate(control.texts) if text in shown))


def test_whatever_a_message_asks_for_is_offered(explorer):
    verdict = upload(explorer, csv(plants())).caption.splitlines()[0]
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        plants(20).to_excel(writer, sheet_name="Pilot", index=False)
        plants().to_excel(writer, sheet_name="Study", index=False)
    doubtful = plants().assign(height=[f"{1 + abs(x):.3f}" for x in plants()["height"]])
    for data, option, answer in [
        (workbook.getvalue(), "sheet", "Study"),
        (b"Plants,of Skye,by Ann,in May\n" + csv(plants()), "header", "line 2"),
        (csv(doubtful, sep=";", decimal=","), "decimal", "1.5"),
    ]:
        screen = upload(explorer, data)
        assert f"set {option}= with the list called {option.title()}" in screen.problem
        choose(explorer, option, answer)
        assert screen.problem == "" and screen.caption.splitlines()[0] == verdict


def test_a_workbook_offers_its_sheets_again_after_a_broken_file(explorer):
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        plants().to_excel(writer, sheet_name="Study", index=False)
        pd.DataFrame().to_excel(writer, sheet_name="Notes")
    for data in workbook.getvalue(), b"%PDF-1.7", workbook.getvalue():
        upload(explorer, data)
    assert explorer.controls["sheet"].texts == ["automatic", "Study", "Notes"]


def test_only_a_file_that_is_too_large_hears_of_the_limit(explorer):
    assert "MB" not in upload(explorer, csv(plants())).caption
    file = {"name": "huge.csv", "size": 10**9, "start": 0, "part": "", "last": True}
    work(explorer, explorer.controls["upload"], file)
    assert "huge.csv: The file has more than 100,000,000 bytes" in explorer.screen.problem


def test_the_tour_shows_what_it_says(explorer):
    scores = [re.findall(r"\d\.\d{3}", caption)[:2] for _, _, caption in explorer.tour_frames()]
    (species, floor), (sex, _), (year, _) = np.array(scores, float)
    assert species > 2 * floor and species > sex > 0.75 > year
