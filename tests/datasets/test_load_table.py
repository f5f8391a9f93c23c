import io
import re

import numpy as np
import pandas as pd
import pytest

import course_ml as ml
from course_ml.datasets import body, loading
from course_ml.datasets.bundled import FILES

CLEAN = "kind,length,mass\na,1.5,1200\nb,2.25,950\na,3.5,1100\nb,4.5,800\na,0.5,700\n"
X = [[1.5, 1200], [2.25, 950], [3.5, 1100], [4.5, 800], [0.5, 700]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def load(text, target="kind", **options):
    return ml.load_table(io.BytesIO(text.encode()), target, **options)


def with_column(name, values):
    rows = [f"{value},{i * 7 % 11},{'ab'[i % 2]}\n" for i, value in enumerate(values)]
    return f"{name},x,kind\n" + "".join(rows)


SAVED = {
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1200", "1.200").replace("1100", "1.100"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "quoted decimal commas": re.sub(r"(\d)\.(\d+)", r'"\1,\2"', CLEAN),
    "currency": CLEAN.replace("950", "$950").replace("800", "$ 800"),
    "unit in each cell": re.sub(r"(0)\n", r"\1 g\n", CLEAN),
    "sep line": "sep=;\n" + GERMAN,
    "title": "Birds, 2020\n\n" + CLEAN,
    "padded title": "Birds;;\n;;\n" + GERMAN,
    "title on two lines": '"Birds\nof Skye"\n\n' + CLEAN,
    "details": "Exported,today\nRows,5\n\n" + CLEAN,
    "group names": ",Size,Size\n" + CLEAN,
    "units": CLEAN.replace("mass\n", "mass\n,cm,g\n"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n\n \t\n,,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("00\n", "00,,\n"),
    "margin": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "total": CLEAN + "Total,12.25,4750\n\nSource: me\n",
    "bare total": CLEAN + ",12.25,4750\n",
    "total in thousands": GERMAN.replace("1200", "1.200") + "Alle;12,25;4.750\n",
    "joined": CLEAN.replace("b,4.5", "kind,length,mass\nb,4.5"),
    "case": CLEAN.replace("a,3.5", "A ,3.5").replace("kind", "KIND"),
    "old Mac": CLEAN.replace("\n", "\r"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_as_people_save_it(text):
    table = load(text)
    assert table.X.tolist() == X
    assert table.y.tolist() == list("ababa")
    assert table.feature_names == ["length", "mass"]


def test_penguins_match_pandas_as_csv_and_as_xlsx(capsys):
    frame, upload = pd.read_csv(FILES / "penguins.csv"), io.BytesIO()
    frame.to_excel(upload, startrow=2)
    expected = pd.get_dummies(frame.dropna(), prefix_sep="=")
    for source in FILES / "penguins.csv", upload:
        table = ml.load_table(source, "Species")
        assert table.X.shape == (333, 9)
        assert (expected[table.feature_names].to_numpy(float) == table.X).all()
        assert table.y.tolist() == frame.dropna()["species"].tolist()
        assert "Dropped 11 lines" in table.notes[-1]
        assert capsys.readouterr().out.splitlines() == table.notes


@pytest.mark.parametrize(
    ("value", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)]
)
def test_an_ambiguous_number_is_asked_about(value, point, comma):
    text = f"kind;x\na;5\nb;{value}\n"
    with pytest.raises(ValueError, match=f"Line 3: '{value}' in 'x'.*decimal="):
        load(text)
    assert [load(text, decimal=mark).X[1, 0] for mark in ".,"] == [point, comma]


def test_a_list_does_not_turn_decimals_into_thousands():
    with pytest.raises(ValueError, match="3.600"):
        load('kind,picks,x\na,"1,2",3.600\nb,"2,3",1.800\n')


@pytest.mark.parametrize("word", ["None", "null", "-", "unknown"])
def test_words_for_nothing_are_categories(word):
    table = load(with_column("pet", ["cat", word, "dog"] * 2))
    assert table.X[:, table.feature_names.index(f"pet={word}")].tolist() == [0, 1, 0] * 2


def test_na_among_regions_is_a_place():
    assert "region=NA" in load(with_column("region", ["EU", "NA", "APAC"] * 2)).feature_names


@pytest.mark.parametrize("rows", [4, 40])
@pytest.mark.parametrize("cell", ["", "NA", "n/a", "?", "None", "-", "inf", "about 3"])
def test_a_missing_number_drops_its_row(cell, rows):
    table = load(with_column("v", [2.5, cell, *range(5, 5 + rows)]))
    assert table.X[:, 0].tolist() == [2.5, *range(5, 5 + rows)]
    assert "Dropped line 3 " in table.notes[-1]


def test_a_few_numbers_and_a_word_are_categories():
    assert "children=3+" in load(with_column("children", [0, 1, 2, "3+"] * 3)).feature_names


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("PassengerId", [5, 9, 7, 8], "ID"),
        ("No.", [5, 9, 7, 8], "ID"),
        ("n", range(1, 13), "ID"),
        ("site", ["x"] * 4, "same in every row"),
        ("remark", ["", "", "odd", ""], "mostly empty"),
        ("name", [f"bird {i}" for i in range(12)], "free text"),
        ("name", [f"bird {i}" for i in range(1200)], "free text"),
        ("seen", ["01/02/2024", "2024-03-01 10:00:00", "3 Mar 2024"] * 2, "dates"),
    ],
)
def test_left_out_columns_are_reported_and_cost_no_rows(name, values, reason):
    table = load(with_column(name, values))
    assert table.feature_names == ["x"] and len(table.X) == len(values)
    assert len(table.notes) == 1 and name in table.notes[0] and reason in table.notes[0]


@pytest.mark.parametrize("name", ["year", "acid", "width"])
def test_measurements_are_not_ids(name):
    assert load(with_column(name, range(1990, 2010))).feature_names == [name, "x"]


def test_features_overrules_the_rules():
    assert load(with_column("day", range(12)), features=["DAY"]).feature_names == ["day"]


def test_headers():
    assert load(CLEAN.replace("mass", "length")).feature_names == ["length", "length (column 3)"]
    assert load(CLEAN.replace("length,mass", "2019,2020")).X.tolist() == X
    assert load(CLEAN.replace("length,mass", "450,700"), header=1).X.tolist() == X
    assert load(CLEAN.replace("length,mass", "450,700")).X.tolist() == X
    assert load(CLEAN.split("\n", 1)[1], "column 1").X.tolist() == X


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n1,0\n1,1\n0,0\n",
        "1,2,3\n2,7,1\n3,1,9\n4,5,4\n",
        "1,2,0.5\n2,7,1.5\n3,1,0.2\n4,4,9.1\n",
    ],
)
def test_a_first_row_that_counts_up_by_chance_is_not_lost(text):
    with pytest.raises(ValueError, match="names or data. Pass header=1 or header=0"):
        load(text, None)
    assert len(load(text, None, header=0).X) == 4


def test_the_numbered_columns_of_a_data_frame_are_a_header():
    assert load("0,1\n7,3\n2,1\n7,8\n", None).X.tolist() == [[7, 3], [2, 1], [7, 8]]


def test_an_encoding_can_be_named():
    upload = io.BytesIO(CLEAN.replace("kind", "вид").encode("cp1251"))
    assert ml.load_table(upload, "Вид", encoding="cp1251").X.tolist() == X


def test_a_numeric_target():
    assert load(CLEAN, "mass").y.dtype == np.int64
    assert load(GERMAN, "length").y.tolist() == [row[0] for row in X]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("kind,x\n", "no rows"),
        ("kind,x\nNA,NA\n", "No column is left"),
        ("kind,x\n,1\n,2\n", "Every row lacks"),
        (CLEAN.replace("kind", "sort"), "'sort', 'length', 'mass'"),
        (CLEAN.replace("2.25", "2,25"), "Line 3 has more cells"),
        (CLEAN + CLEAN[17:] * 30 + "a,1,2,3,4,5\n", "Line 157 has more cells"),
        (CLEAN.replace("b,4.5", '"b,4.5'), "Line 5 opens a quotation"),
        ("kind\n3,6\n1,8\n2,5\n", "Line 2 "),
    ],
    ids=lambda value: value[:20],
)
def test_messages(text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


def test_limits(monkeypatch):
    monkeypatch.setattr(loading, "MAX_CELLS", 100)
    with pytest.raises(ValueError, match="a column for each category"):
        load(with_column("letter", list("abcdef") * 4))
    monkeypatch.setattr(body, "MAX_CELLS", 10)
    with pytest.raises(ValueError, match="more than 10 cells"):
        load(CLEAN)


def test_units_are_never_mixed():
    table = load(with_column("v", ["50%", "12.5 %", "40", "5%"]))
    assert table.X[:, 0].tolist() == [0.5, 0.125, 0.05]
    assert "'40' on line 4" in table.notes[0]
    assert load(with_column("v", ["900 g", "1.2 kg", "800g"])).X[:, 0].tolist() == [900, 800]


def test_a_last_row_that_is_a_sum_by_chance_stays():
    assert len(load("a,b,kind\n1,0,u\n0,1,v\n0,0,u\n0,0,v\n1,1,u\n").X) == 5


def test_case_is_kept_when_nothing_else_differs():
    names = load(with_column("gene", ["AA", "Aa", "aa"] * 2)).feature_names
    assert names == ["gene=AA", "gene=Aa", "gene=aa", "x"]


def test_a_workbooks_true_numbers_stay_as_they_are():
    file = io.BytesIO()
    columns = {"x": [1.234, 3.456, "2,5", 4.567], "kind": list("abab")}
    pd.DataFrame(columns).to_excel(file, index=False)
    for mark in None, ".", ",":
        assert ml.load_table(file, "kind", decimal=mark).X[:, 0].tolist() == [
            1.234,
            3.456,
            2.5,
            4.567,
        ]


@pytest.mark.parametrize(
    ("text", "value", "mark", "number"),
    [
        ("kind;x;y\na;52.520;3,5\nb;48.137;4,25\n", "52.520", ".", 52.52),
        ("kind;x;y\na;52.520;3,5\nb;48.137;4,25\n", "52.520", ",", 52520),
        ("kind;x\na;1.234\nb;2,5\na;3.456\n", "1.234", ".", 1.234),
        ('kind,x,y\na,"1,234",3.5\nb,"2,345",4.25\n', "1,234", ".", 1234),
        ('kind,x,picks\na,"1,234","1,2"\nb,"2,345","2,3"\n', "1,234", ".", 1234),
    ],
)
def test_no_number_grows_a_thousandfold_on_a_guess(text, value, mark, number):
    with pytest.raises(ValueError, match=f"Line 2: '{value}'.*decimal="):
        load(text)
    assert load(text, decimal=mark).X[0, 0] == number


@pytest.mark.parametrize(
    "rows",
    [
        'a,",3,4\nb,y,5,6\nb,",7,8\n',
        'a,y,3,"\nb,y,5,6\nb,y,7,"\n',
        'a,y,3,"\nb,",7,8\n',
        '",y,3,4\n",y,7,8\n',
        'a,"""",3,4\n',
        "a,〃,3,4\n",
    ],
)
def test_ditto_marks_are_refused(rows):
    with pytest.raises(ValueError, match="Line 4 has a ditto mark"):
        load(f"kind,site,u,v\na,x,1,2\nb,y,2,1\n{rows}a,x,9,9\n")


def test_stray_quotes_that_swallow_rows_are_pointed_out():
    table = load('kind,site,u\na,x,1\nb,"y,2\na,x,3\nb,y",4\na,x,5\n')
    assert "Line 3 has a quoted cell" in table.notes[0]


FLATS = ["a,20.5,2", "b,31.2,3", "a,18.1,1", "b,44.6,5", "a,27.3,2", "b,38.9,4"]
HALVES = "69.8,6", "110.8,11"


@pytest.mark.parametrize("unit", ["", " m²"])
@pytest.mark.parametrize(
    ("middle", "end"),
    [
        *[
            ([f"{label.format('North')},{HALVES[0]}"], [f"{label.format('South')},{HALVES[1]}"])
            for label in [
                "Subtotal",
                "{} Total",
                "Total {}",
                "Zwischensumme",
                "Välisumma",
                "{}",
                "",
            ]
        ],
        ([f"Subtotal,{HALVES[0]}"], [f"Subtotal,{HALVES[1]}", "Grand Total,180.6,17"]),
        ([f"Pohjoinen,{HALVES[0]}"], [f"Etelä,{HALVES[1]}", "Kaikki,180.6,17", "Source: me"]),
        ([f"Subtotal,{HALVES[0]}"], []),
        (["North Average,23.27,2"], ["South Average,36.93,3.67"]),
        *[([], [f"{label},180.6,17"]) for label in ["Total", "Yhteensä", "All flats", ""]],
        *[([], [f"{label},30.1,2.83"]) for label in ["Mean", "Keskiarvo", "Ø", ""]],
    ],
)
def test_totals_and_means_are_no_examples(middle, end, unit):
    rows = [*FLATS[:3], *middle, *FLATS[3:], *end]
    text = "\n".join(["kind,area,rooms", *(re.sub(r"(,[\d.]+),", rf"\1{unit},", r) for r in rows)])
    for saved in text, text.replace(",", ";").replace(".", ","):
        table = load(saved, None, features=["area"])
        assert table.X[:, 0].tolist() == [20.5, 31.2, 18.1, 44.6, 27.3, 38.9]
        assert len(table.notes) == 1 and "totals" in table.notes[0]


def test_an_example_that_only_sounds_like_a_total_stays():
    table = load(with_column("damage", ["light", "total loss", "light", "light"] * 3))
    assert len(table.X) == 12 and "Kept 3 lines (3, 7, 11)" in table.notes[0]


def test_examples_that_add_up_by_chance_stay():
    assert len(load("kind,x\na,2\nb,3\na,5\nb,4\na,3\nb,7\n").X) == 6
    assert len(load("kind,x\na,2\nb,1\na,4\nb,1\nc,4\n").X) == 5


def test_random_tables_lose_no_row():
    rng = np.random.default_rng(0)
    for _ in range(100):
        rows, top = rng.integers(12, 40), rng.choice([2, 5, 100])
        frame = pd.DataFrame(rng.integers(0, top, (rows, rng.integers(1, 4)))).add_prefix("x")
        frame["kind"] = rng.permutation(np.resize(["good", "average", "poor"], rows))
        assert len(load(frame.to_csv(index=False), features=["x0"]).X) == rows


def test_a_title_that_fills_every_column_is_not_the_header():
    for title in "Birds,Birds,Birds\n", "Birds,of Skye,by Ann\n\n":
        assert load(title + CLEAN, None).feature_names == ["kind=b", "length", "mass"]
    text = "Birds,of Skye,by Ann\n" + CLEAN
    assert load(text).X.tolist() == X
    with pytest.raises(ValueError, match="header=1 or header=2"):
        load(text, None)
