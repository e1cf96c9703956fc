"""Plotting metrics across a sweep: curves or points for one key, and heat maps for more."""

from collections.abc import Mapping, Sequence
from typing import Any

from reports.figures import Figure, curves, heat_map, points
from reports.measure.intervals import Estimate
from reports.run_report.layout import Layout

ByCell = Mapping[int, Estimate]  # only the cells in which it is defined
MOST_ROWS = 40


def along(
    layout: Layout,
    title: str,
    series: Mapping[str, ByCell],
    axis: str,
    fair: Mapping[int, float] | None = None,
    note: str = "",
) -> Figure:
    """Several series against the one swept key. `fair` is by cell."""
    (key,) = layout.keys
    cells = layout.in_order(list({cell for each in series.values() for cell in each}))
    values = {
        name: {layout.places[cell][key]: each[cell] for cell in cells if cell in each}
        for name, each in series.items()
    }
    line = _fair(fair, {cell: layout.places[cell][key] for cell in cells})
    if layout.is_numeric(key):
        return curves(title, values, x_axis=key, y_axis=axis, fair=line, note=note)
    if len(cells) * len(series) <= MOST_ROWS:
        return points(title, values, axis=axis, fair=line, note=f"By {key}. {note}".strip())
    places = {(cell, name): (layout.places[cell][key], name) for cell in cells for name in series}
    grid = {at: series[name][cell] for (cell, name), at in places.items() if cell in series[name]}
    line = _fair(fair and {it: fair[it[0]] for it in places}, places)
    return heat_map(title, grid, row_axis=key, column_axis="", axis=axis, fair=line, note=note)


def over(
    layout: Layout,
    title: str,
    keys: Sequence[str],
    found: ByCell,
    axis: str,
    fair: Mapping[int, float] | None = None,
    note: str = "",
) -> Figure:
    """One metric over a plane of the layout."""
    places = {cell: (layout.places[cell][keys[0]], layout.places[cell][keys[1]]) for cell in found}
    if held := [key for key in layout.keys if key not in keys]:
        note += f" These two keys move it most. Held at {layout.name(next(iter(found)), held)}."
    return heat_map(
        title,
        {places[cell]: it for cell, it in found.items()},
        row_axis=keys[0],
        column_axis=keys[1],
        axis=axis,
        fair=_fair(fair, places),
        note=note.strip(),
        order=[layout.values[key] for key in keys],
    )


def _fair(fair: Mapping[Any, float] | None, places: Mapping[Any, Any]) -> Any:
    """One number if it is the same everywhere, and otherwise a number for each place."""
    lines = {place: fair[cell] for cell, place in places.items() if fair and cell in fair}
    return lines if len(set(lines.values())) > 1 else next(iter(lines.values()), None)
