"""The real games, drawn on top of the simulated spread."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from reports.figures import Figure, style
from reports.playtests.comparison import Comparison
from reports.playtests.measures import Measure
from reports.questions import skill_name
from reports.words.phrases import counted, opening

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_DOTS = 300
GOLDEN = 0.618  # steps of this part of a row spread dots evenly
LIGHT, DARK = "#c4dcee", "#6ea9d2"
SPREAD = (
    "Each dot is one of your games, shown again on every row. Half of the simulated games fall in "
    "the dark band, and nine in ten within the light one."
)
SHARES = "Each dot is your log. A bar holds 95% of simulated logs of the same length."


def spread(found: Comparison, measure: Measure, players: int) -> Figure:
    real, at = found.logged(measure, players), found.measures.index(measure)
    bands = {
        skill_name(name): np.nanquantile(table[players][:, at], [0.05, 0.25, 0.75, 0.95])
        for name, table in found.tables.items()
        if len(table[players])
    }
    dots = np.sort(real)[:: -(-len(real) // MOST_DOTS)]
    jitter = ((np.arange(len(dots)) * GOLDEN + 0.5) % 1 - 0.5) * 0.5

    def draw(axes: "Axes") -> None:
        for row, (least, low, high, most) in enumerate(bands.values()):
            axes.barh(row, most - least, 0.7, least, color=LIGHT, edgecolor=LIGHT)
            axes.barh(row, high - low, 0.7, low, color=DARK, edgecolor=DARK)
            axes.plot(dots, row + jitter, "o", color=style.INK, markersize=4, alpha=0.8)
        _label(axes, list(bands), measure.label, "")

    title = f"{opening(measure.name)} is {measure.said(real.mean())} in your "
    title += f"{counted(len(real), 'game')} with {counted(players, 'player')}"
    middles = (f"{name} {it[1]:g} to {it[2]:g}" for name, it in bands.items())
    alt = f"{title}. The middle half of simulated games: {'; '.join(middles)}."
    return Figure(title, alt, draw, 0.85 + 0.42 * len(bands), SPREAD)


def shares(found: Comparison, measures: Sequence[Measure], players: int, title: str) -> Figure:
    lucks = [[found.luck(it, table, players) for table in found.tables.values()] for it in measures]
    names, count = [skill_name(name) for name in found.tables], len(found.tables)
    real = [100 * found.logged(it, players).mean() for it in measures]

    def draw(axes: "Axes") -> None:
        handles: list[object] = []
        for number in range(count):
            rows = [(row, luck) for row, each in enumerate(lucks) if (luck := each[number])]
            places = [row + 0.7 * ((number + 0.5) / count - 0.5) for row, _ in rows]
            low, high = ([100 * getattr(it, end) for _, it in rows] for end in ("low", "high"))
            look = {"color": style.look(number)["color"], "linewidth": 5, "alpha": 0.55}
            handles.append(axes.hlines(places, low, high, capstyle="projecting", **look))
        handles += axes.plot(real, range(len(real)), "o", color=style.INK, markersize=7)
        _label(axes, [it.label for it in measures], "Share of games", "%")
        style.legend(axes, handles, [*names, "your games"])

    alt = "; ".join(f"{it.label} {share:.0f}%" for it, share in zip(measures, real, strict=True))
    height = 0.85 + (0.15 + 0.1 * count) * len(measures) + style.legend_height([*names, "yours"])
    return Figure(title, f"In your games: {alt}.", draw, height, SHARES)


def _label(axes: "Axes", rows: Sequence[str], name: str, unit: str) -> None:
    axes.set_yticks(range(len(rows)), [style.wrapped(it) for it in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    axes.use_sticky_edges = False
    axes.margins(x=0.05)
    axes.autoscale_view(scaley=False)
    style.label_axis(axes.xaxis, name, unit)
