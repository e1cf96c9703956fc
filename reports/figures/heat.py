"""Heat maps."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from reports.figures import style
from reports.figures.exhibits import Figure
from reports.figures.words import alt_text, value_of
from reports.measure.intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_NAMED_ROWS, MOST_NAMED_COLUMNS = 45, 18
LETTERS_FOR_CELLS = 56  # in the smaller type of the cells, were the rows to have no names
CHEAP_AS_SHAPES = 400  # more cells than this are stored as an image


def heat_map(
    title: str,
    cells: Mapping[tuple[Any, Any], Estimate | float],
    *,
    row_axis: str,
    column_axis: str,
    axis: str,
    fair: float | Mapping[tuple[Any, Any], float] | None = None,
    fair_label: str = "fair",
    note: str = "",
    order: Sequence[Sequence[Any]] | None = None,
) -> Figure:
    """Values by (row, column), both in the `order` given, or else as they first appear.

    With `fair`, which may vary with the cell, colours run both ways from it. Cells show their value
    and margin where these fit.
    """
    rows, columns = order or (list(dict.fromkeys(key[side] for key in cells)) for side in (0, 1))
    scale, unit = style.scale_of(cells.values())
    numbers = [[value_of(cells.get((it, at), np.nan)) for at in columns] for it in rows]
    values = np.array(numbers, float).reshape(len(rows), len(columns)) * scale
    key_name, key_unit, centre = axis, unit, fair
    if isinstance(centre, Mapping):
        values -= (
            np.array([[centre.get((it, at), np.nan) for at in columns] for it in rows]) * scale
        )
        key_name, centre = f"{axis} less {fair_label}", 0.0
        key_unit = "percentage points" if unit == "%" else ""
    row_names = _names(rows, MOST_NAMED_ROWS, 16)
    room = (LETTERS_FOR_CELLS - 6 - _widest(row_names)) // max(len(columns), 1)
    is_turned = any(style.letters(word) > room - 1 for it in columns for word in str(it).split())
    column_names = _names(columns, MOST_NAMED_COLUMNS, 24 if is_turned else max(room - 1, 1))
    texts = _texts(cells, room)

    def draw(axes: "Axes") -> None:
        mesh = axes.pcolormesh(
            np.arange(len(columns) + 1) - 0.5,
            np.arange(len(rows) + 1) - 0.5,
            np.ma.masked_invalid(values),
            rasterized=values.size > CHEAP_AS_SHAPES,
            edgecolors="white" if values.size <= CHEAP_AS_SHAPES else "none",
            linewidth=0.6,
            **_colouring(cells, values, None if centre is None else centre * scale, scale),
        )
        for (row, column), text in texts.items():
            y, x = rows.index(row), columns.index(column)
            is_dark = np.dot(mesh.to_rgba(values[y, x])[:3], (0.3, 0.59, 0.11)) < 0.5
            colour = "white" if is_dark else style.INK
            axes.text(x, y, text, ha="center", va="center", fontsize=9.5, color=colour)
        axes.set_yticks(list(row_names), list(row_names.values()))
        axes.set_xticks(list(column_names), list(column_names.values()), rotation=90 * is_turned)
        axes.set(xlabel=style.wrapped(column_axis, 34), ylabel=style.wrapped(row_axis, 30))
        axes.invert_yaxis()
        axes.set_facecolor("#f1f3f5")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        key = axes.figure.colorbar(mesh, ax=axes, location="top", aspect=28, fraction=0.1, pad=0.02)
        key.outline.set_visible(False)
        style.label_axis(key.ax.xaxis, key_name, key_unit)
        if centre is not None:
            key.ax.axvline(centre * scale, color=style.INK, linewidth=1)
            key.ax.text(centre * scale, 0.45, f" {fair_label}", va="center", fontsize=8.5)

    tallest = max(map(style.lines_in, [*row_names.values(), *texts.values()]), default=1)
    body = max(len(row_names) * (style.LINE * tallest + 0.08), 1.5)
    foot = _widest(column_names) * 0.085 if is_turned else style.LINE * _tallest(column_names)
    labelled = {f"{row_axis} {row}, {column_axis} {at}": it for (row, at), it in cells.items()}
    return Figure(
        title, alt_text(f"Heat map of {axis}", {"": labelled}), draw, body + foot + 1.2, note
    )


def _names(labels: Sequence[Any], most: int, width: int) -> dict[int, str]:
    """By place. Of very many, only some are named."""
    step = 1 if len(labels) <= most else -(-len(labels) // 12)
    return {at: style.wrapped(labels[at], width) for at in range(0, len(labels), step)}


def _widest(names: Mapping[int, str]) -> int:
    return max(map(style.letters, names.values()), default=0)


def _tallest(names: Mapping[int, str]) -> int:
    return max(map(style.lines_in, names.values()), default=1)


def _texts(cells: Mapping[Any, Estimate | float], room: int) -> dict[Any, str]:
    """What each cell says, or nothing at all if any would not fit."""
    if len(cells) > CHEAP_AS_SHAPES or len({row for row, _ in cells}) > MOST_NAMED_ROWS:
        return {}
    texts = {key: _text(it) for key, it in cells.items() if value_of(it) is not None}
    return texts if all(style.letters(it) < room for it in texts.values()) else {}


def _text(it: Estimate | float) -> str:
    if not isinstance(it, Estimate):
        return f"{it:,.3g}"
    return f"{it.number(it.value or 0)}\n±{it.number(it.margin, 1).lstrip('+')}"


def _colouring(
    cells: Mapping[Any, Estimate | float], values: np.ndarray, fair: float | None, scale: float
) -> dict[str, Any]:
    """The scale spans several margins at least, so that luck alone gives only pale colours."""
    known = values[~np.isnan(values)]
    low, high = (known.min(), known.max()) if known.size else (0.0, 1.0)
    margins = [
        it.margin for it in cells.values() if isinstance(it, Estimate) and it.low is not None
    ]
    noise = 3 * scale * float(np.median(margins)) if margins else 1e-6
    if fair is None:
        return {"cmap": "Blues", "vmin": low, "vmax": max(high, low + 2 * noise)}
    reach = max(fair - low, high - fair, min(noise, 50) if scale == 100 else noise)
    return {"cmap": "RdBu_r", "vmin": fair - reach, "vmax": fair + reach}
