"""While a lesson runs for the site, its explorers show their tours in place of themselves."""

import base64

from IPython.display import HTML, display

from ..markup import html_templates
from ..plots import style
from ..widgets.explorer import Explorer

PROJECTED = 1.4  # on a slide that is 1280 px wide, this makes a 9-point label 24 px high
TOUR = html_templates("course_ml.publishing").get_template("tour.html")


def start_cell(on_slide: bool) -> None:
    Explorer._ipython_display_ = show_tour  # type: ignore[method-assign, assignment]
    style.ZOOM = PROJECTED if on_slide else 1.0


def show_tour(explorer: Explorer, solved: bool = False) -> None:
    """Of an explorer that a solution draws, only the pictures: its numbers could be an answer."""
    explorer.figure.set_dpi(1.5 * explorer.figure.dpi)
    explorer.refresh()
    opening = explorer.frames.image("png"), "", explorer.screen.caption
    stops = [opening] if explorer.screen.problem else explorer.tour_frames() or [opening]
    display(HTML(TOUR.render(explorer=explorer, stops=stops, solved=solved, b64=base64.b64encode)))
