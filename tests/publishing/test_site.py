"""`course-ml site`, as text and in Chromium. Set SITE to a built site to test all of its pages."""

import io
import os
import re
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from PIL import Image, ImageStat

from course_ml.exercises.lessons import CHECKOUT, Lesson
from course_ml.exercises.records import AuthorError
from course_ml.markup import MARKDOWN
from course_ml.publishing.reading import read
from course_ml.publishing.slides import slides_of
from tests.browser import needs_browser, open_page
from tests.decks import deck_faults, probing
from tests.publishing.editions import LESSONS, leaks, succeeds


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if "SITE" in os.environ:
        return Path(os.environ["SITE"]).resolve()
    folder = tmp_path_factory.mktemp("site")
    with probing():
        succeeds("site", folder, "--lessons", "0", "1", "--repo", "https://github.com/ada/ml")
    return folder


@pytest.fixture
def lesson_01(site):
    """Its page, on which the controls are tried."""
    path = site / "01_information_gain.html"
    if "SITE" in os.environ and not path.exists():
        pytest.skip("this site has no lesson 01")
    return path


@pytest.fixture(scope="module")
def pages(site):
    return {p.name: BeautifulSoup(p.read_bytes(), "html.parser") for p in site.glob("*.html")}


def test_no_secret_no_noise_and_no_raw_tex(pages):
    texts = {name: page.main.text for name, page in pages.items()}
    assert leaks(texts, [lesson for lesson in LESSONS if f"{lesson.name}.html" in pages]) == []
    for name, page in pages.items():
        outputs = " ".join(tag.text for tag in page.select(".output, .numbers"))
        assert not re.findall(r"(?i)not attempted|nothing yet|waiting for you|Ellipsis", outputs), (
            name
        )
        prose = [
            text for text in page.main.strings if not text.find_parent(["pre", "code", "script"])
        ]
        assert not re.findall(r".*(?:\$|\\[a-z]|\*\*).*", "\n".join(prose)), name


def test_every_explorer_has_a_tour_and_every_link_leads_somewhere(site, pages):
    for name, page in pages.items():
        assert all(len(image["alt"]) > 30 for image in page.select("img"))
        assert all(tag["src"].startswith("data:") for tag in page.select("[src]"))
        assert page.select("a[href^='https://mybinder.org/v2/']") and not page.select("link")
        for link in (a["href"] for a in page.select("a:not([href^=http])")):
            assert page.find(id=link[1:]) if link[0] == "#" else (site / link).exists()
        if name.count(".") == 1:
            called = {*re.findall(r"(explore_\w+)\(", " ".join(c.text for c in page("pre")))}
            stills = " ".join(figure.find_previous("pre").text for figure in page("figure"))
            assert called == {*re.findall(r"(explore_\w+)\(", stills)}, name


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_the_mathematics_of_every_lesson_can_be_set(lesson):
    prose = "\n\n".join(c.source for c in lesson.notebook().cells if c.cell_type == "markdown")
    assert "$" not in MARKDOWN.render(prose)


def test_unknown_tex_is_named():
    with pytest.raises(AuthorError, match=r"\\fraction is not known"):
        MARKDOWN.render(r"$\fraction{1}{2}$")


def lesson_of(folder, cells):
    """A lesson from pairs of a cell's options and its text."""
    path = folder / "20_demo.py"
    path.write_text("".join(f"# %% {options}\n{text}\n\n" for options, text in cells))
    return Lesson(path)


def markdown(text, kind="", tag=""):
    options = "[markdown]"
    if kind:
        options += f' slideshow={{"slide_type": "{kind}"}}'
    if tag:
        options += f' tags=["{tag}"]'
    return options, "# " + text.replace("\n", "\n# ")


def outline(lesson):
    def text(markup):
        return BeautifulSoup(markup, "html.parser").get_text(" ", strip=True)

    return [
        (s.heading, [text(step) for step in s.steps], [text(note) for note in s.notes])
        for s in slides_of(read(lesson), "Title")
    ]


def test_a_deck_is_what_its_author_chose_and_students_get_none_of_it(tmp_path):
    lesson = lesson_of(
        tmp_path,
        [
            markdown("# Title\n\nwelcome"),
            markdown("## Part\n\nwhy"),
            markdown("two", "subslide", "deck"),
            markdown("stays", "-"),
            markdown("three", "fragment"),
            markdown("aside", "notes"),
            markdown("too", "-"),
            markdown("gone", "skip"),
            ("", "print('not chosen')"),
            ('slideshow={"slide_type": "slide"}', "print(6 * 7)"),
        ],
    )
    assert outline(lesson) == [
        ("Title", [""], ["Title", "welcome"]),
        ("Part", ["two stays", "three too"], ["Part", "why", "aside"]),
        ("Part", ["42"], []),
    ]
    assert "slide" not in lesson.text() and "two" not in lesson.text()
    assert [cell.source[0].text for cell in read(lesson) if not cell.on_page] == ["two"]


def test_a_worked_example_comes_a_line_or_a_row_at_a_time(tmp_path):
    source = "from course_ml.questions.examples import worked\nworked('six_points_em')['densities']"
    lesson = lesson_of(tmp_path, [('slideshow={"slide_type": "slide"}', source)])
    steps = slides_of(read(lesson), "Title")[1].steps
    assert [step.count('<tr class="fragment">') for step in steps] == [0, 1, 1]


def test_with_no_slide_metadata_a_deck_has_the_headings_formulas_and_pictures(tmp_path):
    (tmp_path / "img").mkdir()
    shutil.copy(CHECKOUT / "course_ml/datasets/files/china.png", tmp_path / "img/a b.png")
    (tmp_path / "scores.csv").write_text("score\n7\n")
    text = "## Part\n\nwords\n\n$$x$$\n\nmore\n\n![A temple](img/a%20b.png)"
    lesson = lesson_of(tmp_path, [markdown(text), ("", "print(open('scores.csv').read())")])
    assert outline(lesson)[1:] == [
        ("Part", ["x"], ["words", "more"]),
        ("Part", [""], []),
    ]
    prose, code = read(lesson)
    assert prose.source[-1].img["src"].startswith("data:image/png;base64,iVBOR")
    assert code.outputs[0].text.split() == ["score", "7"]


@pytest.mark.parametrize("arguments", ["entropy", "entropy, 'a note'"])
def test_an_explorer_that_needs_an_answer_is_drawn_but_shows_only_its_tour(tmp_path, arguments):
    cells = [
        "import numpy as np\nfrom course_ml.widgets.entropy import explore_entropy",
        "def explore_mine(entropy, note=''):\n    return explore_entropy(entropy)",
        "# Exercise: entropy\ndef entropy(labels):\n    return ...",
        f"explore_mine({arguments})",
        "explore_entropy()",
    ]
    path = tmp_path / LESSONS[1].path.name
    path.write_text("".join(f"# %%\n{cell}\n\n" for cell in cells))
    yours, librarys = (cell.outputs[0] for cell in read(Lesson(path, LESSONS[1].instructor))[-2:])
    assert yours("img") == librarys("img") and len(yours("img")) > 1
    assert librarys.select(".numbers") and not yours.select(".numbers")
    assert "np.unique" not in yours.text


@needs_browser
def test_every_slide_keeps_the_rules_and_prints_on_one_page(site):
    with open_page(1280, 720) as page:
        for path in sorted(site.glob("*.slides.html")):
            page.goto(path.as_uri())
            assert list(deck_faults(page)) == [], path.name
            printed = re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))
            assert len(printed) == page.locator("main > section").count()


@needs_browser
@pytest.mark.skipif("SITE" in os.environ, reason="only a site built here records its text")
def test_text_inside_a_picture_is_measured_as_the_slide_shows_it(site):
    with open_page(1280, 720) as page:
        page.goto(next(site.glob("01*.slides.html")).as_uri())
        page.add_style_tag(content=".pieces img { max-width: 600px !important }")
        faults = " ".join(deck_faults(page))
    assert "its picture has text of 12.2 px" in faults  # 9 pt at 140 dpi, times 600 / 860


@needs_browser
def test_a_page_fits_a_phone(site):
    with open_page(360, 700) as page:
        for path in sorted(site.glob("*.html")):
            if "slides" not in path.name:
                page.goto(path.as_uri())
                assert page.evaluate("document.documentElement.scrollWidth") <= 360, path.name


@needs_browser
def test_a_tour_steps_and_plays(lesson_01):
    with open_page(360, 700) as page:
        page.clock.install()
        page.goto(lesson_01.as_uri())
        tour = page.locator(".tour").first
        captions = tour.locator(".caption").all_text_contents()
        tour.get_by_text("Next").click()
        assert tour.locator(".caption:visible").all_text_contents() == [captions[1]]
        tour.get_by_text("Back").click()
        tour.get_by_text("Play", exact=True).click()
        page.clock.run_for(60_000)
        assert tour.locator(".caption:visible").all_text_contents() == [captions[-1]]


@needs_browser
@pytest.mark.parametrize("wide", ["div.math", "div.table", "div[style*=overflow]:has(img)"])
def test_on_a_phone_a_shadow_shows_that_there_is_more_to_the_right(lesson_01, wide):
    def edge_is_shaded(block):
        shot = Image.open(io.BytesIO(block.screenshot())).convert("L")
        edge = shot.crop((shot.width - 4, 0, shot.width - 3, shot.height))
        return ImageStat.Stat(edge).median[0] < 200

    with open_page(360, 700) as page:
        page.goto(lesson_01.as_uri())
        overflows = "block => block.scrollWidth > block.clientWidth + 60"
        block = next(each for each in page.locator(wide).all() if each.evaluate(overflows))
        assert edge_is_shaded(block)
        block.evaluate("block => block.scrollLeft = block.scrollWidth")
        assert not edge_is_shaded(block)


@needs_browser
def test_each_key_press_brings_one_step_and_the_notes_follow(lesson_01):
    seen = "[current, slides[current].innerText]"  # which leaves out what is hidden
    with open_page(1280, 720) as page:
        page.goto(lesson_01.with_suffix(".slides.html").as_uri())
        count = page.locator("main > section").count()
        presses = count - 1 + page.locator(".fragment, .stop + .stop").count()
        views = [page.evaluate(seen)]
        for _ in range(presses):
            page.keyboard.press("ArrowRight")
            views.append(page.evaluate(seen))
        assert presses > count and views[-1][0] == count - 1
        assert all(before != after for before, after in zip(views, views[1:]))
        for view in views[-2:-12:-1]:
            page.keyboard.press("ArrowLeft")
            assert page.evaluate(seen) == view
        page.keyboard.press("End")
        page.reload()
        assert page.locator("nav output").text_content() == f"{count} / {count}"
        with page.expect_popup() as opened:
            page.keyboard.press("n")
        opened.value.keyboard.press("Home")
        assert page.locator("nav output").text_content() == f"1 / {count}"
        assert page.locator("aside p").first.text_content() in opened.value.text_content("body")
