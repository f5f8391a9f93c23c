"""`course-ml exam`. The banks are read back by the rules in the importers' source code."""

import html
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import nh3
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from course_ml.cli import main
from course_ml.markup import MATH_TAGS
from course_ml.questions.exams import set_papers, variants_of
from course_ml.questions.kinds import Kind
from course_ml.questions.problems import KINDS

DOCS = Path(__file__).parents[2] / "docs" / "exams.md"


def exam(folder, *options):
    return CliRunner().invoke(main, ["exam", str(folder), *map(str, options)])


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def canvas(folder):
    """Follow the manifest to the quiz."""
    package = ZipFile(folder / "canvas.zip")
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    return ElementTree.fromstring(package.read(quiz))


def cloze_fields(question):
    """For each field, its (score, value, tolerance, feedback) answers, in the order tried."""
    text, fields = question.findtext("questiontext/text"), []
    for field in re.findall(r"\{1:NUMERICAL:(.*?)(?<!\\)\}", text, re.DOTALL):
        answers = [
            re.fullmatch(r"(=|%0%)(-?\d+\.?\d*):(\d+\.?\d*)(?:#(.*))?", answer).groups("")
            for answer in field.split("~")
        ]
        fields.append([(s == "=", float(v), float(t), html.unescape(f)) for s, v, t, f in answers])
    return fields


def moodle_marks(field, typed):
    return next(((a[0], a[3]) for a in field if abs(typed - a[1]) <= a[2]), (False, ""))


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    options = "--problems all --questions all --variants 3 --seed 5"
    assert exam(folder, *options.split()).exit_code == 0
    return folder, set_papers(folder / "none", range(12), "all", "all", 3, 5)


@pytest.fixture
def own(tmp_path):
    """An instructor's folder, and a way to put a file in it."""
    (tmp_path / "instructor" / "exam").mkdir(parents=True)

    def run(name, text, *options):
        (tmp_path / "instructor" / "exam" / name).write_text(text, encoding="utf-8")
        return exam(tmp_path / "out", "--instructor", tmp_path / "instructor", *options)

    return run


def test_one_seed_gives_the_same_files_in_another_process(tmp_path):
    options = ["--lessons", "1,10", "--variants", "20", "--seed", "7"]
    assert "could guess that seed" in exam(tmp_path / "a", *options).output
    subprocess.run(
        [sys.executable, "-m", "course_ml", "exam", tmp_path / "b", *options], check=True
    )
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    package = ZipFile(tmp_path / "a" / "canvas.zip")
    assert {info.date_time[0] for info in package.infolist()} == {1980}
    assert b"<imsmd:dateTime>1980-01-01<" in package.read("imsmanifest.xml")


def test_the_default_seed_is_secret_and_repeats_the_exam(tmp_path):
    exam(tmp_path / "a"), exam(tmp_path / "b")
    seed = (tmp_path / "a" / "keys" / "seed.txt").read_text().strip()
    assert contents(tmp_path / "a" / "papers") != contents(tmp_path / "b" / "papers")
    assert seed.encode() not in b"".join(contents(tmp_path / "a" / "papers").values())
    exam(tmp_path / "c", "--seed", seed)
    assert contents(tmp_path / "a") == contents(tmp_path / "c")


def test_another_exam_is_never_written_over(tmp_path):
    exam(tmp_path, "--seed", 1)
    before = contents(tmp_path)
    assert exam(tmp_path, "--seed", 1).exit_code == 0
    for options in (["--seed", 2], [], ["--seed", 1, "--variants", 12]):
        assert "Nothing was written" in exam(tmp_path, *options).output
    assert contents(tmp_path) == before


def test_variants_ask_the_same_things_with_other_numbers(tmp_path):
    papers = set_papers(tmp_path, [1, 5, 10], "3", "6", 40, 0)
    assert len({paper.points for paper in papers}) == 1
    assert len({frozenset(q.text for q in paper.questions) for paper in papers}) == 1
    assert len({"".join(q.answer()[0] for q in paper.questions) for paper in papers}) > 35
    assert sorted(q.lesson for q in papers[0].questions) == [1, 1, 5, 5, 10, 10]
    for versions in zip(*(paper.problems for paper in papers)):
        assert len({problem.title for problem in versions}) == 1
        assert len({problem.statement for problem in versions}) == 40
    fewer = set_papers(tmp_path, [1, 5, 10], "3", "6", 2, 0)[1]
    assert fewer.questions == papers[1].questions
    assert [p.statement for p in fewer.problems] == [p.statement for p in papers[1].problems]


def test_a_kind_with_few_problems_shares_them_out_evenly():
    def solve(work, a):
        work.show(f"Double {a}.")
        work.step("x", f"2 \\times {a}", 2 * a)

    kind = Kind("Doubling", 0, lambda rng: {"a": rng.integers(1, 4)}, solve)
    drawn = [problem.numbers["a"] for problem in variants_of(kind, 9, seed=0)]
    assert sorted(drawn) == [1, 1, 1, 2, 2, 2, 3, 3, 3]


def test_a_key_marks_its_own_paper_and_the_paper_has_no_answer(everything):
    folder, papers = everything
    for paper in papers:
        printed, key = (page(folder / f"{kind}/{paper.number}.html") for kind in ("papers", "keys"))
        assert len(printed.select(".box")) == paper.points
        letters = [row.select("th")[1].text for row in key.select_one(".marking").select("tr")]
        for block, letter, question in zip(printed.select(".question"), letters, paper.questions):
            chosen = block.select("li")["ABCD".index(letter)].text
            assert chosen == question.answer()[1].text.replace("`", "")
            assert not any(option.why in printed.text for option in question.options)
        values = [float(value.text) for value in key.select("section .marking strong")]
        blanks = [blank.value for problem in paper.problems for blank in problem.blanks]
        assert values == pytest.approx(blanks, abs=5.1e-5)
        assert not re.search(r"\d\.\d{3}", "".join(s.text for s in printed.select(".problem")))


def test_moodle_marks_every_step_and_names_the_mistakes(everything):
    folder, papers = everything
    bank = ElementTree.parse(folder / "moodle.xml").getroot()
    assert bank.tag == "quiz" and len(bank.findall("*[@type='category']")) == len(KINDS) + 1
    problems = [problem for group in zip(*(p.problems for p in papers)) for problem in group]
    for question, problem in zip(bank.findall("*[@type='cloze']"), problems, strict=True):
        assert question.findtext("name/text") and question.findtext("generalfeedback/text")
        for field, blank in zip(cloze_fields(question), problem.blanks, strict=True):
            assert moodle_marks(field, blank.value)[0]
            assert abs(blank.value) < 0.1 or moodle_marks(field, round(blank.value, 2))[0]
            assert not moodle_marks(field, blank.value + 1.5 * blank.tolerance)[0]
            for value in blank.mistakes.values():
                right, feedback = moodle_marks(field, value)
                assert not right and feedback.removeprefix("Likely mistake: ") in blank.mistakes
    for found, asked in zip(
        bank.findall("*[@type='multichoice']"), papers[0].questions, strict=True
    ):
        scores = [answer.get("fraction") for answer in found.findall("answer")]
        assert scores == ["100" if option.right else "0" for option in asked.options]
        assert all(answer.findtext("feedback/text") for answer in found.findall("answer"))


def test_canvas_picks_one_variant_and_marks_it_within_a_margin(everything):
    folder, papers = everything
    root = canvas(folder).find(".//{*}section")
    groups = zip(*(paper.problems for paper in papers))
    for section, problems in zip(root.findall("{*}section"), groups, strict=True):
        assert section.findtext(".//{*}selection_number") == "1"
        assert int(section.findtext(".//{*}points_per_item")) == len(problems[0].blanks)
        for item, problem in zip(section.findall("{*}item"), problems, strict=True):
            assert item.findtext(".//{*}fieldentry") == "numerical_question"
            exact = float(item.findtext(".//{*}or/{*}varequal"))
            margin = float(item.findtext(".//{*}or/{*}and/{*}varlte")) - exact
            assert exact == pytest.approx(problem.blanks[-1].value, abs=5.1e-5)
            assert margin == pytest.approx(problem.blanks[-1].tolerance)
    for item, question in zip(root.findall("{*}item"), papers[0].questions, strict=True):
        scoring = item.find(".//{*}respcondition[{*}setvar]//{*}varequal").text
        right = item.findtext(f".//{{*}}response_label[@ident='{scoring}']//{{*}}mattext")
        text = BeautifulSoup(right, "html.parser").text.strip()
        assert text == question.answer()[1].text.replace("`", "")
    package = ZipFile(folder / "canvas.zip")
    (meta,) = (package.read(name) for name in package.namelist() if name.endswith("_meta.xml"))
    assert float(ElementTree.fromstring(meta).findtext("{*}points_possible")) == papers[0].points
    idents = [item.get("ident") for item in root.findall(".//{*}item")]
    assert len({*idents}) == len(idents)
    allowed = {*MATH_TAGS, *"div p span strong em code table thead tbody tr th td".split()}  # noqa: SIM905
    for text in root.findall(".//{*}mattext"):
        assert {*re.findall(r"<(\w+)", text.text)} <= allowed
        assert "\\" not in nh3.clean(text.text, tags=set())


@pytest.mark.parametrize(("language", "name"), [("python", "gini.py"), ("toml", "mine.toml")])
def test_the_manuals_own_problem_and_question_come_first(own, tmp_path, language, name):
    example = re.search(rf"```{language}\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)
    result = own(name, example[1], "--lessons", 1, "--problems", 1, "--questions", 1)
    assert result.exit_code == 0, result.output
    for file in ("papers/1.html", "keys/1.html", "moodle.xml"):
        assert "Gini" in (tmp_path / "out" / file).read_text(encoding="utf-8")
    assert b"Gini" in ElementTree.tostring(canvas(tmp_path / "out"))


AWKWARD = r"""
from course_ml.questions.kinds import Kind
def solve(work):
    work.show("It costs \\$5 & `a<b`.\n\n1. One\n2. Two")
    work.step("x", "2", 2, {"About ~3, {or} #4 & <b>": 3})
only = Kind("A/B & <C>", 1, lambda rng: {}, solve)
"""


def test_awkward_text_stays_text(own, tmp_path):
    title = 'Zoë\'s <b>exam</b> & "test" 1/2'
    assert own("only.py", AWKWARD, "--problems", "only", "--title", title).exit_code == 0
    assert page(tmp_path / "out/papers/1.html").h1.span.text == title
    bank = ElementTree.parse(tmp_path / "out/moodle.xml")
    assert bank.findall(".//category/text")[-1].text.endswith("1//2/A//B & <C>")
    (question,) = bank.findall("*[@type='cloze']")
    feedback = moodle_marks(cloze_fields(question)[0], 3)[1]
    assert feedback == "Likely mistake: About ~3, {or} #4 & <b>"
    quiz = canvas(tmp_path / "out")
    assert quiz.find("{*}assessment").get("title") == title
    text = quiz.findtext(".//{*}section/{*}section//{*}mattext")
    assert "It costs $5 & a<b." in BeautifulSoup(text, "html.parser").text


QUESTION = 'lesson = 1\n[[question]]\nask = "Why?"\nright = ["a", "b"]\nwrong = [["c", "d"]]\n'


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("q.toml", QUESTION.replace("lesson = 1", ""), "'lesson' is missing"),
        ("q.toml", QUESTION.replace('["a", "b"]', '"a"'), "its reason"),
        ("q.toml", QUESTION.replace('"c"', '"a"'), "all different"),
        ("q.toml", QUESTION.replace('"Why?"', "Why?"), "line 3"),
        ("q.toml", QUESTION.replace('"Why?"', r"'$\wrong$'"), r"\wrong is not known"),
        ("p.py", "x = (", "p.py does not run"),
        ("p.py", "x = 1", "must define a Kind"),
        ("p.py", AWKWARD.replace(", 1, ", ', "01", '), "whole number"),
        ("p.py", AWKWARD.replace("work.step(", "work.require(0); work.step("), "was usable"),
        ("p.py", AWKWARD.replace("work.step(", "print("), "must call work.step"),
    ],
)
def test_a_fault_in_an_instructors_file_is_named(own, tmp_path, name, text, message):
    assert message in own(name, text, "--lessons", 1).output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--lessons 12", "No lesson is called 12"),
        ("--problems entropie", "There are: distance"),
        ("--questions some", "give a number"),
        ("--problems 0 --questions 0", "no problem and no question"),
        ("--variants 1001", "1<=x<=1000"),
    ],
)
def test_a_bad_option_is_named(tmp_path, options, message):
    assert message in exam(tmp_path, *options.split()).output
    assert not contents(tmp_path)
