"""Points, bars, curves and histograms.

Each takes values by label, or several series of them by name. Intervals are drawn at each
estimate's own level, so correct them first with `at`. `fair` is in the estimates' own scale.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from reports.figures import style
from reports.figures.exhibits import Figure
from reports.figures.words import Ranged, alt_text, said

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Values = Mapping[Any, Ranged | float]
Series = Values | Mapping[str, Values]

MOST_MARKERS = 25
MOST_TICKS = 7
LONG_NAME = 16
MOST_BINS = 60


def points(
    title: str,
    values: Series,
    *,
    axis: str,
    fair: float | Mapping[Any, float] | None = None,
    fair_label: str = "fair",
    note: str = "",
) -> Figure:
    """A row for each label, in the order given, with a point and its interval.

    `fair` may vary with the label.
    """
    series = _named(values)
    scale, unit = style.scale_of(_all(series))
    rows = _Rows(series, least=0.18 + 0.12 * len(series))

    def draw(axes: "Axes") -> None:
        handles = []
        for number, each in enumerate(series.values()):
            places = rows.places(each) + 0.12 * (number - (len(series) - 1) / 2)
            middle, low, high = ends(each.values(), scale)
            look = style.look(number)
            axes.hlines(places, low, high, color=look["color"], linewidth=2, alpha=0.75)
            handles += axes.plot(middle, places, linestyle="", markersize=5.5, **look)
        if isinstance(fair, Mapping):
            places, levels = rows.places(fair), np.array(list(fair.values())) * scale
            reach = rows.height / len(rows.labels) / 2
            axes.vlines(levels, places - reach, places + reach, style.MUTED, "--", linewidth=1)
            top = (levels[0], places[0] - reach)
            axes.annotate(
                fair_label, top, ha="center", va="bottom", color=style.MUTED, annotation_clip=False
            )
        elif fair is not None:
            style.fair_line(axes, fair * scale, fair_label, upright=True)
        rows.label(axes, axis, unit)
        axes.grid(axis="y", linestyle=":")
        axes.margins(x=0.08)
        style.legend(axes, handles, list(series))

    height = rows.height + 0.85 + style.legend_height(list(series))
    return Figure(title, alt_text(f"{axis}, with intervals", series), draw, height, note)


def bars(
    title: str,
    values: Series,
    *,
    axis: str,
    stacked: bool = False,
    fair: float | None = None,
    fair_label: str = "fair",
    note: str = "",
) -> Figure:
    """A bar for each label. Several series lie side by side, or end to end if `stacked`."""
    series = _named(values)
    scale, unit = style.scale_of(_all(series))
    abreast = 1 if stacked else len(series)
    thickness = 0.22 if abreast == 1 else 0.14
    rows = _Rows(series, least=0.12 + thickness * abreast)

    def draw(axes: "Axes") -> None:
        handles, filled = [], dict.fromkeys(rows.labels, 0.0)
        for number, each in enumerate(series.values()):
            shift = 0 if stacked else thickness * (number - (abreast - 1) / 2)
            places, left = rows.places(each) + shift, np.array([filled[it] for it in each])
            middle, low, high = np.nan_to_num(ends(each.values(), scale))
            look = {"color": style.look(number)["color"], "edgecolor": "white", "linewidth": 0.5}
            handles.append(axes.barh(places, middle, thickness, left, **look))
            axes.hlines(places, left + low, left + high, color=style.INK, linewidth=1.2)
            if stacked:
                filled.update(zip(each, left + middle, strict=True))
        if fair is not None:
            style.fair_line(axes, fair * scale, fair_label, upright=True)
        rows.label(axes, axis, unit)
        style.legend(axes, handles, list(series))

    height = rows.height + 0.85 + style.legend_height(list(series))
    return Figure(title, alt_text(f"Bars of {axis}", series), draw, height, note)


def curves(
    title: str,
    values: Series,
    *,
    x_axis: str,
    y_axis: str,
    fair: float | Mapping[float, float] | None = None,
    fair_label: str = "fair",
    note: str = "",
) -> Figure:
    """A line with a band for each series, whose labels are numbers. `fair` may vary with x."""
    series = {name: dict(sorted(each.items())) for name, each in _named(values).items()}
    scale, unit = style.scale_of(_all(series))
    xs = sorted({x for each in series.values() for x in each})

    def draw(axes: "Axes") -> None:
        handles = []
        for number, each in enumerate(series.values()):
            middle, low, high = ends(each.values(), scale)
            look = style.look(number)
            axes.fill_between(list(each), low, high, color=look["color"], alpha=0.18, linewidth=0)
            if len(each) <= MOST_MARKERS:
                axes.vlines(list(each), low, high, color=look["color"], alpha=0.4, linewidth=1)
            every = -(-len(each) // MOST_MARKERS) or 1
            handles += axes.plot(list(each), middle, markersize=4.5, markevery=every, **look)
        if isinstance(fair, Mapping):
            at, levels = zip(*sorted(fair.items()), strict=True)
            axes.plot(at, np.array(levels) * scale, color=style.MUTED, linestyle="--", linewidth=1)
            end = (at[-1], levels[-1] * scale)
            axes.annotate(fair_label, end, (8, -3), textcoords="offset points", color=style.MUTED)
        elif fair is not None:
            style.fair_line(axes, fair * scale, fair_label, upright=False)
        style.label_axis(axes.xaxis, x_axis, whole=all(x == int(x) for x in xs))
        if len(xs) <= MOST_TICKS and len(set(np.diff(xs).round(9))) == 1:
            axes.set_xticks(xs)
        style.label_axis(axes.yaxis, y_axis, unit)
        axes.grid(axis="y")
        style.legend(axes, handles, list(series))

    alt = alt_text(f"Curves of {y_axis} against {x_axis}", series)
    return Figure(title, alt, draw, 3.0 + style.legend_height(list(series)), note)


def histogram(
    title: str,
    counts: Mapping[Any, float],
    *,
    x_axis: str,
    y_axis: str = "Share of games",
    marks: Mapping[str, Ranged | float] | None = None,
    note: str = "",
) -> Figure:
    """How often each number came up. `marks` are named upright lines, with their intervals."""
    numbers, weights = np.array(list(counts), float), np.array(list(counts.values()), float)
    whole = bool((numbers == numbers.round()).all())

    def draw(axes: "Axes") -> None:
        if weights.sum():
            shares, edges = np.histogram(numbers, _edges(numbers, whole), weights=weights)
            shares = 100 * shares / weights.sum()
            axes.stairs(shares, edges, fill=True, color=style.COLOURS[0], alpha=0.85)
            axes.set_ylim(0, shares.max() * (1.05 + 0.11 * len(marks or {})))
        for place, (name, x) in enumerate((marks or {}).items()):
            _mark(axes, name, x, height=0.99 - 0.085 * place)
        style.label_axis(axes.xaxis, x_axis, whole=whole)
        style.label_axis(axes.yaxis, y_axis, "%")
        axes.grid(axis="y")

    alt = f"Histogram of {x_axis}"
    if weights.sum():
        alt += f", from {numbers.min():,g} to {numbers.max():,g}"
        alt += f", most often {numbers[weights.argmax()]:,g}"
    alt += "".join(f"; {name} at {said(x)}" for name, x in (marks or {}).items())
    return Figure(title, alt + ".", draw, 2.8, note)


def _edges(numbers: np.ndarray, whole: bool) -> np.ndarray:
    """Bins that each hold equally many whole numbers, or the plot would show false spikes."""
    low, high = numbers.min(), numbers.max()
    if not whole:
        return np.histogram_bin_edges(numbers, MOST_BINS // 2)
    step = np.ceil((high - low + 1) / MOST_BINS)
    return low - 0.5 + step * np.arange((high - low) // step + 2)


def _mark(axes: "Axes", name: str, mark: Ranged | float, height: float) -> None:
    x, low, high = ends([mark], 1).ravel()
    axes.axvspan(low, high, ymax=height, color=style.INK, alpha=0.2, linewidth=0)
    axes.axvline(x, ymax=height, color=style.INK, linestyle=(0, (4, 3)), linewidth=1)
    on_left = x > np.mean(axes.get_xlim())
    axes.annotate(
        name,
        (x, height),
        (-4 if on_left else 4, 0),
        xycoords=("data", "axes fraction"),
        textcoords="offset points",
        ha="right" if on_left else "left",
        va="top",
        fontsize=10,
        bbox={"facecolor": "white", "linewidth": 0, "pad": 0.5},
    )


def ends(values: Iterable[Ranged | float], scale: float) -> np.ndarray:
    """Three rows: the values, their low ends and their high ends. What is undefined is NaN."""
    found = [(it.value, it.low, it.high) if isinstance(it, Ranged) else (it,) * 3 for it in values]
    return np.array(found, float).reshape(-1, 3).T * scale


def _named(values: Any) -> Mapping[str, Values]:
    return values if any(isinstance(it, Mapping) for it in values.values()) else {"": values}


def _all(series: Mapping[str, Values]) -> Sequence[Ranged | float]:
    return [it for each in series.values() for it in each.values()]


class _Rows:
    """Labelled rows down a plot, measured in inches, each as tall as its name needs."""

    def __init__(self, series: Mapping[str, Values], least: float) -> None:
        self.labels = {it: style.wrapped(it) for each in series.values() for it in each}
        heights = np.array(
            [max(least, style.LINE * style.lines_in(it) + 0.08) for it in self.labels.values()]
        )
        self.height = max(float(heights.sum()), least)
        self._middles = dict(zip(self.labels, heights.cumsum() - heights / 2, strict=True))

    def places(self, labels: Iterable[Any]) -> np.ndarray:
        return np.array([self._middles[it] for it in labels])

    def label(self, axes: "Axes", name: str, unit: str) -> None:
        axes.set_yticks(self.places(self.labels), list(self.labels.values()))
        axes.set_ylim(self.height, 0)
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        style.label_axis(axes.xaxis, name, unit)
        if max(map(style.letters, self.labels.values()), default=0) > LONG_NAME:
            axes.xaxis.label.set(
                x=1, ha="right"
            )  # centred on so narrow a plot, it could be cut off
