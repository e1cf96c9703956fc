"""Self-contained HTML pages, described as data."""

from reports.page.gauge import Gauge, Reading
from reports.page.parts import Advice, Brief, Highlight, Page, Replay, Section, Stage, Tile
from reports.page.render import open_in_browser, render, save_figures, write

__all__ = [
    "Advice",
    "Brief",
    "Gauge",
    "Highlight",
    "Page",
    "Reading",
    "Replay",
    "Section",
    "Stage",
    "Tile",
    "open_in_browser",
    "render",
    "save_figures",
    "write",
]
