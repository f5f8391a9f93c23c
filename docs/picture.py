"""Take the README's picture, in real JupyterLab: python -m docs.picture."""

import tempfile
from pathlib import Path

from tests.browser import Lab, course_lab, open_page, serve


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(course_lab(folder)) as (address, _),
        open_page(1300) as page,
    ):
        lab = Lab(page).open(address, "10_em_gaussian_mixtures.py")
        lab.run_all()
        explorer = lab.cell("explore_em()").locator(".course-ml-explorer")
        for _ in range(7):
            explorer.get_by_role("button", name="Next").click()
        explorer.get_by_text("M-step 4").wait_for()
        page.mouse.click(0, 0)
        explorer.screenshot(path=Path(__file__).with_name("explorer.png"))


if __name__ == "__main__":
    main()
