"""A scatter of named things, such as cards' worth against their cost."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import hypot
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from reports.figures import style
from reports.figures.charts import ends
from reports.figures.exhibits import Figure
from reports.figures.words import alt_text
from reports.measure.intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

MOST_NAMED = 10
# Where a name may go, in points from its mark: the nearest free place is taken.
OFFSETS = sorted(
    product((6, -6, 20, -20), (0, 10, -10, 20, -20, 32, -32, 46, -46)), key=lambda it: hypot(*it)
)


def scatter(
    title: str,
    values: Mapping[Any, tuple[Estimate | float, Estimate]],
    *,
    x_axis: str,
    y_axis: str,
    fair: float | None = None,
    fair_label: str = "fair",
    named: Sequence[Any] | None = None,
    marked: Sequence[Any] = (),
    has_diagonal: bool = False,
    note: str = "",
) -> Figure:
    """A point at (x, y) for each label, with intervals.

    Those in `named` stand out and are named, as far as there is room. By default they are the
    furthest from the middle. Those in `marked` stand out too. The diagonal is where y equals x.
    """
    xs, ys = ([pair[side] for pair in values.values()] for side in (0, 1))
    (x_scale, x_unit), (y_scale, y_unit) = style.scale_of(xs), style.scale_of(ys)
    (x, x_low, x_high), (y, y_low, y_high) = ends(xs, x_scale), ends(ys, y_scale)
    labels = list(values)
    known = [at for at in range(len(labels)) if not np.isnan(x[at] + y[at])]
    if named is None:
        middle = np.median(y[known]) if known else 0
        chosen = sorted(known, key=lambda at: -abs(y[at] - middle))[:MOST_NAMED]
    else:
        chosen = [at for name in named for at in known if labels[at] == name]

    def draw(axes: "Axes") -> None:
        colours = [style.COLOURS[at in chosen or it in marked] for at, it in enumerate(labels)]
        axes.vlines(x, y_low, y_high, colors=colours, alpha=0.5, linewidth=1.2)
        axes.hlines(y, x_low, x_high, colors=colours, alpha=0.5, linewidth=1.2)
        axes.scatter(x, y, s=22, c=colours, zorder=3)
        if fair is not None:
            style.fair_line(axes, fair * y_scale, fair_label, upright=False)
        if has_diagonal:
            corner = (np.nanmin(x),) * 2
            axes.axline(corner, slope=1, color=style.MUTED, linestyle=(0, (4, 3)), linewidth=1)
        style.label_axis(axes.xaxis, x_axis, x_unit, whole=not x_unit and all(x == x.round()))
        style.label_axis(axes.yaxis, y_axis, y_unit)
        axes.margins(0.08)
        axes.grid()
        _name(axes, [(labels[at], x[at], y[at]) for at in chosen], np.stack([x, y], 1)[known])

    alt = alt_text(f"{y_axis} against {x_axis}", {"": dict(zip(labels, ys, strict=True))})
    return Figure(title, alt, draw, 4.0, note)


def _name(axes: "Axes", marks: Sequence[tuple[Any, float, float]], every: np.ndarray) -> None:
    """Write each name where it covers no other name and no mark, and stays inside the plot."""
    from matplotlib.transforms import Bbox

    cast("Canvas", axes.figure).draw_without_rendering()
    frame = axes.get_window_extent()
    taken = [Bbox([centre - 3, centre + 3]) for centre in axes.transData.transform(every)]
    for label, x, y in marks:
        text = axes.annotate(
            style.wrapped(label), (x, y), (0, 0), textcoords="offset points", va="center", size=9.5
        )
        text.set_in_layout(False)
        for offset in OFFSETS:
            text.set(position=offset, horizontalalignment="left" if offset[0] > 0 else "right")
            box = text.get_window_extent()
            if all(frame.contains(*it) for it in box.corners()) and not box.count_overlaps(taken):
                taken.append(box)
                line = {"arrowstyle": "-", "color": style.MUTED, "linewidth": 0.5}
                axes.annotate("", (x, y), offset, textcoords="offset points", arrowprops=line)
                break
        else:
            text.remove()
