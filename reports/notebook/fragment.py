"""A page as a piece of a notebook: no script, and no style that reaches outside it."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from reports.figures import Figure, Grid, to_svg
from reports.page import Page

MOST_PLOTS, MOST_ROWS = 8, 60  # a notebook stores all that it shows


def fragment(page: Page) -> str:
    return _template().render(page=page, plots=page.figures[:MOST_PLOTS], most_rows=MOST_ROWS)


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["svg"] = to_svg
    environment.tests["figure"] = lambda it: isinstance(it, Figure)
    environment.tests["grid"] = lambda it: isinstance(it, Grid)
    return environment.from_string(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
