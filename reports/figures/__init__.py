"""Plots and tables, described as data. Matplotlib is imported only when one is rendered."""

from reports.figures.charts import bars, curves, histogram, points
from reports.figures.exhibits import Badge, Exhibit, Figure, Grid, Ranked, Tone
from reports.figures.heat import heat_map
from reports.figures.render import save, to_svg
from reports.figures.scatter import scatter
from reports.figures.style import COLOURS, INK, MUTED, legend, wrapped

__all__ = [
    "COLOURS",
    "INK",
    "MUTED",
    "Badge",
    "Exhibit",
    "Figure",
    "Grid",
    "Ranked",
    "Tone",
    "bars",
    "curves",
    "heat_map",
    "histogram",
    "legend",
    "points",
    "save",
    "scatter",
    "to_svg",
    "wrapped",
]
