"""Practice and quizzes in Chromium: on a plain page, and in JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

import course_ml as ml
from tests.browser import Lab, needs_browser, open_page, plain_lab, serve

pytestmark = needs_browser
PRACTICE = ml.practice("information_gain", seed=1)
BLANKS = PRACTICE.problems[0].blanks


@pytest.fixture(scope="module")
def page():
    with open_page(width=768) as page:
        page.set_default_timeout(30_000)
        yield page


def fill(page, *answers):
    for answer in answers:
        page.keyboard.type(str(answer))
        page.keyboard.press("Enter")


def test_the_first_wrong_step_is_diagnosed_and_the_rest_wait_for_it(page):
    page.set_content(PRACTICE._repr_html_())
    inputs, marks = page.locator("input"), page.locator("output")
    inputs.nth(4).fill("9")
    inputs.first.focus()
    fill(page, f"{BLANKS[0].value:.2f}".replace(".", ","), f"{BLANKS[1].value * 0.693:.3f}")
    expect(marks.nth(0)).to_have_text("✓ Right")
    expect(marks.nth(1)).to_contain_text("natural logarithm")
    expect(marks.nth(2)).to_have_text("")
    expect(marks.nth(4)).to_contain_text("Correct step 2 first")
    expect(page.locator("span[role=status]")).to_have_text("Step 2 is the first that went wrong.")
    for typed in ["two", "1/0", "1.2.3", "1/2/3", "<b>"]:
        inputs.nth(1).fill(typed)
        expect(marks.nth(1)).to_have_text("")
        page.keyboard.press("Enter")
        expect(marks.nth(1)).to_contain_text("Type one number")


def test_two_mistakes_that_give_one_number_are_both_named(page):
    practice = ml.practice("split_cost", seed=0)
    two_labels = practice.problems[0].blanks[3]
    page.set_content(practice._repr_html_())
    page.locator("input").nth(3).focus()
    fill(page, 2 * two_labels.value)
    expect(page.locator("output").nth(3)).to_contain_text("one less than the number")
    expect(page.locator("output").nth(3)).to_contain_text("the sum of the squares")


def test_a_problem_is_solved_and_the_next_is_drawn_from_the_keyboard(page):
    page.set_content(PRACTICE._repr_html_() + ml.practice("distance")._repr_html_())
    first = page.locator(".course-ml-questions").first
    page.keyboard.press("Tab")
    first.locator("input").first.focus()
    fill(page, *(f"{round(blank.value * 1000)} / 1000" for blank in BLANKS))
    expect(first).to_contain_text("Every step is right")
    seen = set()
    for _ in PRACTICE.problems:
        seen.add(first.locator(".statement").inner_text())
        first.get_by_text("New numbers").press("Enter")
    assert len(seen) == len(PRACTICE.problems)
    expect(first).to_contain_text("That was the last")
    expect(first.locator(".solution")).to_be_hidden()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(first.locator(".solution math").first).to_be_visible()


def test_a_quiz_counts_first_tries(page):
    quiz = ml.quiz("01")
    page.set_content(quiz._repr_html_())
    expect(page.locator(".right:visible, .wrong:visible")).to_have_count(0)
    page.keyboard.press("Tab")
    for option in quiz.questions[0].options:
        page.keyboard.press("Enter")
        expect(page.get_by_text(option.why)).to_contain_text("✓" if option.right else "✗")
        page.keyboard.press("ArrowDown")
    page.get_by_text(quiz.questions[1].answer()[1].text).click()
    right = 1 + quiz.questions[0].options[0].right
    expect(page.get_by_role("status")).to_contain_text(f"2 of 6. Right at the first try: {right}.")


def test_in_jupyterlab_untrusted_and_then_with_no_kernel(page, tmp_path):
    shown = {'ml.practice("information_gain", seed=1)': PRACTICE, 'ml.quiz("01")': ml.quiz("01")}
    cells = [nbformat.v4.new_code_cell("import course_ml as ml")]
    for source, result in shown.items():
        saved = nbformat.v4.new_output("display_data", {"text/html": result._repr_html_()})
        cells.append(nbformat.v4.new_code_cell(source, outputs=[saved]))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    with serve(plain_lab(tmp_path)) as (address, _):
        page.set_default_timeout(180_000)
        lab = Lab(page).open(address, "a.ipynb")
        expect(lab.cell("ml.practice")).to_contain_text("To get a problem, run")
        quiz = lab.cell("ml.quiz")
        expect(quiz.get_by_text("To see the quiz, run")).to_be_visible()
        expect(quiz.locator("summary").first).to_be_hidden()

        lab.run_all()
        page.locator(".blank input").first.wait_for()
        lab.cell("ml.quiz").locator("summary").first.wait_for()
        lab.wait_for_kernel()
        page.evaluate(f"{lab.PANEL}.sessionContext.shutdown()")
        notebook = f"{lab.PANEL}.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
        before = page.evaluate(notebook)
        practice, quiz = lab.cell("ml.practice"), lab.cell("ml.quiz")
        practice.locator("input").first.click()
        fill(page, *(f"{blank.value:.3f}" for blank in BLANKS))
        expect(practice).to_contain_text("Every step is right")
        for control in (practice.locator("button").first, quiz.locator("summary").first):
            control.focus()
            for key in [*"rmbaxdd1", "ArrowDown", "ArrowUp", "Enter"]:
                page.keyboard.press(key)
            expect(control).to_be_focused()
        expect(quiz).to_contain_text("Answered: 1 of 6")
        assert page.evaluate(notebook) == before
        page.goto("about:blank")
