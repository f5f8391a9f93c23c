"""Explorers off the happy path, in real JupyterLab, behind a proxy that adds 300 ms.

`EVERY_EXPLORER=1 pytest tests/test_explorers_in_browser.py -k every` works every explorer of
every lesson, with and without the delay. Otherwise three explorers stand for them.
"""

import os
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from course_ml.widgets.controls import Steps
from course_ml.widgets.explorer import Explorer
from tests.browser import PATIENCE, Lab, delayed, needs_browser, open_page, plain_lab, serve
from tests.playing import LESSONS, run_cells, work

pytestmark = needs_browser
expect.set_options(timeout=PATIENCE)

SAMPLE = [
    "import course_ml as ml\n"
    "from course_ml.widgets.ensembles import explore_forest\n"
    "from course_ml.widgets.entropy import explore_threshold\n"
    "from course_ml.widgets.mixture import explore_em",
    "explore_em()",
    "explore_forest()",
    "explore_threshold()",
    "ml.practice('information_gain')",
    "ml.quiz('01')",
]
TOY = """import gc
from ipywidgets import Widget
from matplotlib.figure import Figure
from course_ml.plots.style import new_figure
from course_ml.widgets import explorer
from course_ml.widgets.code import Code
from course_ml.widgets.controls import Steps, choice
from course_ml.widgets.upload import explore_upload

explorer.SECONDS = 1

def explore(function):
    figure, (ax,) = new_figure(height=1)
    code, steps = Code(function), Steps("Step", 1)

    def draw(step, last):
        return f"step {steps.limit(last)} of {last}: {code(last)}"

    last = choice("Last", [("three", 3), ("many", 90), ("bad", 4), ("run", 5)])
    controls = {"step": steps, "last": last}
    return explorer.Explorer("Toy", figure, draw, controls, alt="Nothing", code=[code])"""
HALF = """def half(n):  # the answer
    while n == 4:
        pass
    return n / 2"""
COUNT = """gc.collect()  # the count
kinds = [sum(isinstance(thing, kind) for thing in gc.get_objects()) for kind in (Figure, Widget)]
print(kinds)"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorers")
    with serve(plain_lab(folder)) as (address, _), delayed(address) as far, open_page() as page:
        page.on("load", lambda _: page.add_style_tag(content=".Toastify { display: none }"))
        yield folder, {"near": address, "far": far}, page


def notebook_of(sources):
    return new_notebook(cells=[new_code_cell(source) for source in sources])


def run(server, name, notebook, distance="far"):
    """Open a notebook in place of the last one, and run it all."""
    folder, addresses, page = server
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(notebook, folder / f"{name}.ipynb")
    lab = Lab(page)
    page.set_viewport_size({"width": 1200, "height": 1000})
    if page.url.startswith(addresses[distance]):
        page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
        page.evaluate(f"{lab.PANEL}.dispose()")
        lab.command("docmanager:open", path=f"{name}.ipynb")
    else:
        lab.open(addresses[distance], f"{name}.ipynb")
    lab.wait_for_tab(f"{name}.ipynb")  # a fresh page first restores the notebook that was open
    lab.run_all()
    return lab


def settle(shown):
    expect(shown).to_have_attribute("data-kernel", "ready")


def press_keys(lab, shown, twin):
    """Work each control from the keyboard, with keys among them that are JupyterLab's shortcuts."""
    for part, box in zip(twin.parts, shown.locator("fieldset[data-kind]").all(), strict=True):
        if part.kind == "file" or part.disabled or part.label in ("Header", "Decimal"):
            continue
        field = box.locator("input, select")
        field.focus()
        if part.kind == "switch":
            keys, values = ["r", "b", "Space"], [not part.value]
        else:
            last = len(part.state()["texts"]) - 1
            back = "ArrowUp" if part.kind == "choice" else "ArrowLeft"
            keys = ["r", "m", "b", "Home", "End", back]
            values = [last, max(last - 1, 0)]
            if isinstance(part, Steps):
                keys, values = keys[:-1], values[:-1]
        for key in keys:
            lab.page.keyboard.press(key)
        for value in values:
            work(twin, part, value)
        expect(field).to_be_focused()
        settle(shown)  # the next control's options may depend on this one


def click_and_drag(lab, shown, twin):
    """Four quick clicks and a quick drag on each axes that takes them, with no wait for a frame."""
    mouse, edges = lab.page.mouse, twin.screen.edges
    for ax in twin.drags:
        to_figure = ax.transAxes + twin.figure.transFigure.inverted()
        panel = sum(edge < to_figure.transform((0.5, 0.5))[0] for edge in edges) - 1
        shown.locator(".course-ml-picture > div").nth(panel).scroll_into_view_if_needed()
        box = shown.locator("img").nth(panel).bounding_box()
        places = [(0.2, 0.3), (0.8, 0.7), (0.4, 0.8), (0.6, 0.2)]
        script = [(kind, at) for at in places for kind in ("press", "release")]
        script += [("press", (0.3, 0.6)), *(("move", (x / 20, 0.5)) for x in range(6, 15))]
        for kind, at in [*script, ("release", (0.7, 0.5))]:
            across, up = to_figure.transform(at)
            x = round(box["x"] + across * box["width"])
            y = round(box["y"] + (1 - up) * box["height"])
            mouse.move(x, y)
            if kind != "move":
                mouse.down() if kind == "press" else mouse.up()
            across, up = (x - box["x"]) / box["width"], 1 - (y - box["y"]) / box["height"]
            if kind != "move":
                twin.handle([{"kind": kind, "x": across, "y": up}])
        settle(shown)


def expect_the_same(shown, twin):
    assert shown.locator(".course-ml-caption").text_content() == twin.screen.caption
    for name in "problem", "warning", "stale":
        assert shown.locator(f".course-ml-{name}").text_content() == ""
    fields = shown.locator("input[type=range], select")
    positions = fields.evaluate_all("all => all.map(f => f.selectedIndex ?? Number(f.value))")
    states = [part.state() for part in twin.parts if "position" in part.state()]
    assert positions == [state["position"] for state in states]


def expect_legible(lab, shown, twin):
    lab.page.set_viewport_size({"width": 768, "height": 1000})
    for image in shown.locator("img").all():
        assert image.bounding_box()["width"] >= 0.79 * twin.screen.width
    assert shown.evaluate("el => el.scrollWidth <= el.clientWidth + 1")
    lab.page.set_viewport_size({"width": 1200, "height": 1000})


def cases():
    if not os.environ.get("EVERY_EXPLORER"):
        return [pytest.param(None, "far", id="sample")]
    return [
        pytest.param(lesson, distance, id=f"{lesson.name[:2]}_{distance}")
        for distance in ("near", "far")
        for lesson in LESSONS
    ]


@pytest.mark.parametrize(("lesson", "distance"), cases())
def test_every_hasty_hand_ends_where_a_patient_one_does(server, lesson, distance):
    """The twin of each explorer runs in this process, and draws a frame after every event."""
    notebook = lesson.solved() if lesson else notebook_of(SAMPLE)
    places = [i for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    values = run_cells(notebook)[1]
    lab = run(server, f"{lesson.name if lesson else 'sample'}-{distance}", notebook, distance)
    before, errors = lab.cells(), []
    lab.page.on("pageerror", lambda error: errors.append(error))
    for place, twin in zip(places, values, strict=True):
        if isinstance(twin, Explorer):
            shown = lab.cell_at(place).locator(".course-ml-explorer")
            settle(shown)
            press_keys(lab, shown, twin)
            expect_the_same(shown, twin)
            click_and_drag(lab, shown, twin)
            expect_the_same(shown, twin)
            expect_legible(lab, shown, twin)
        elif re.search(r"ml\.(practice|quiz)\(", notebook.cells[place].source):
            lab.cell_at(place).locator(".jp-OutputArea :is(input, summary):visible").first.focus()
            for key in ["r", "m", "b", "d", "d", "ArrowDown", "Space", "Tab", "x", "1"]:
                lab.page.keyboard.press(key)
    assert lab.cells() == before and not errors


@pytest.fixture(scope="module")
def toy_notebook(server):
    sources = [TOY, HALF, "explore(half)  # the toy", COUNT, "explore_upload()  # the table"]
    return run(server, "toy", notebook_of(sources))


@pytest.fixture
def toy(toy_notebook):
    lab = toy_notebook
    lab.type_into("# the answer", HALF)
    shown = lab.cell("# the toy").locator(".course-ml-explorer")
    expect(shown.locator(".course-ml-caption")).to_have_text("step 0 of 3: 1.5")
    settle(shown)
    return lab, shown, shown.locator(".course-ml-caption")


def test_play_stop_back_and_next(toy):
    _, shown, caption = toy
    for name, step in [("Next", 1), ("Play", 3), ("Back", 2), ("Next", 3), ("Next", 3)]:
        shown.get_by_role("button", name=name).click()
        expect(caption).to_contain_text(f"step {step} of 3")
    shown.get_by_label("Last").press("m")
    expect(caption).to_have_text("step 90 of 90: 45.0")
    shown.get_by_role("button", name="Play").click()  # at the end, it starts again
    expect(caption).to_contain_text(re.compile(r"step [1-8]\d? of 90"))
    shown.get_by_role("button", name="Stop").click()
    expect(shown.get_by_role("button", name="Play")).to_be_visible()


def test_an_endless_loop_is_stopped_and_a_mended_function_is_noticed(toy):
    lab, shown, caption = toy
    shown.get_by_label("Last").press("b")
    expect(shown).to_contain_text("your half had not finished")
    expect(caption).to_be_empty()
    lab.cell("# the answer")
    lab.page.evaluate(
        f"source => {lab.PANEL}.content.activeCell.model.sharedModel.setSource(source)",
        HALF.replace("n == 4", "False"),
    )
    lab.command("notebook:run-cell")
    expect(shown).to_contain_text("you have changed half. Run this cell again.")
    expect(shown.locator(".course-ml-problem")).to_be_hidden()
    expect(shown.get_by_label("Last")).to_be_disabled()
    lab.cell("# the toy")
    lab.command("notebook:run-cell")
    shown.get_by_label("Last").select_option("bad")
    expect(caption).to_have_text("step 0 of 4: 2.0")


def test_running_a_playing_explorer_again_leaks_nothing(toy):
    lab, shown, caption = toy
    counts = []
    for _ in range(2):
        shown.get_by_label("Last").select_option("many")
        expect(caption).to_contain_text("of 90")
        shown.get_by_role("button", name="Play").click()
        expect(caption).not_to_contain_text("step 0")
        for text in "# the toy", "# the count":
            lab.cell(text)
            lab.command("notebook:run-cell")
        outputs = f"{lab.PANEL}.content.activeCell.model.outputs.toJSON()"
        counts.append(lab.page.wait_for_function(f"{outputs}[0]?.text").json_value())
        lab.cell("# the toy")
    assert counts[0] == counts[1] and "".join(counts[0]).startswith("[2, ")


def test_a_file_larger_than_one_message_arrives(toy_notebook, tmp_path):
    rows = [f"{i % 7},{'big' if i % 7 > 3 else 'small'},{'note ' * 200}" for i in range(12_000)]
    (tmp_path / "large.csv").write_text("\n".join(["size,kind,note", *rows]))
    shown = toy_notebook.cell("# the table").locator(".course-ml-explorer")
    with toy_notebook.page.expect_file_chooser() as chooser:
        shown.get_by_role("button", name="Upload a table").click()
    chooser.value.set_files(tmp_path / "large.csv")
    expect(shown).to_contain_text("large.csv")
    shown.get_by_label("Target").select_option("kind")
    expect(shown).to_contain_text(re.compile("small tree 1.000.*12,000 rows", re.DOTALL))


def test_after_a_restart_an_explorer_says_so_and_its_advice_works(toy):
    lab, shown, caption = toy
    lab.page.evaluate(f"{lab.PANEL}.sessionContext.restartKernel()")
    expect(shown).to_contain_text(re.compile("stopped or restarted.*Run All Cells"))
    lab.run_all()
    lab.cell("# the toy").get_by_role("button", name="Next").click()
    expect(caption).to_have_text("step 1 of 3: 1.5")
    lab.page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
    expect(shown).to_contain_text("stopped or restarted")
