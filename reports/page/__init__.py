"""Self-contained HTML pages. A page's template extends base.html and uses macros.html."""

from reports.page.parts import Page, Section, Tile
from reports.page.render import render, save_figures, write

__all__ = ["Page", "Section", "Tile", "render", "save_figures", "write"]
