"""A header of two rows, as when "Cost" stands over "money" and "effort"."""

from dataclasses import dataclass, field
from typing import Any

from sim.sheets.cells import fold_heading, is_empty, shown
from sim.sheets.grid import Grid
from sim.sheets.layout import Layout, heading_text
from sim.sheets.spec import Column
from sim.sheets.spelling import words_of


@dataclass
class Headings:
    """One heading for each column, and the rows that they were read from."""

    rows: list[int]
    cells: list[Any]
    joined: list[str] = field(default_factory=list)  # columns that both rows name together
    warnings: list[str] = field(default_factory=list)


def headings_around(number: int, grid: Grid, layout: Layout) -> Headings:
    """Those of this row, or of it and a neighbour if the two together name more."""
    alone = Headings([number], grid.rows[number])
    pairs = [
        _paired(top, top == number, grid, layout)
        for top in (number - 1, number)
        if top in grid.rows and top + 1 in grid.rows
        if top < number or _is_unnamed(top, grid, layout)
    ]
    return max([alone, *pairs], key=lambda it: (layout.known(it.cells), len(it.joined)))


def _is_unnamed(top: int, grid: Grid, layout: Layout) -> bool:
    """Whether the row below has no name, and so can be no component."""
    columns = enumerate(map(layout.find, grid.rows[top]))
    below = [grid.cell(top + 1, at) for at, it in columns if it and it.name in layout.naming]
    return bool(below) and all(is_empty(cell) or layout.find(cell) for cell in below)


def _paired(top: int, top_leads: bool, grid: Grid, layout: Layout) -> Headings:
    """The row that leads names more columns. Where the two disagree, its heading stands."""
    found = Headings([top, top + 1], [])
    taken = {column.name for column in map(layout.find, grid.rows[top + 1]) if column}
    group, guessed = "", []
    for index in range(max(len(grid.rows[top]), len(grid.rows[top + 1]))):
        over, under = (heading_text(grid.cell(number, index)) for number in found.rows)
        span, alone = grid.merged_with(top, index), layout.find(under)
        # Saved as text, a merged cell fills its first column, and the rest must be guessed.
        own = heading_text(grid.cell(top, span[0])) if span else over
        is_title = alone is not None and alone.name in layout.naming
        group = "" if is_title or not under else own or group
        column = _named_by_both(group, under, layout)
        if column and column.name in taken:
            column, group = None, ""
        if column:
            taken.add(column.name)
            found.joined.append(column.name)
            if not own:
                guessed.append(f"{shown(under)} as {column.name}")
        is_over = not under or (top_leads and layout.find(over) and not alone)
        found.cells.append(column.name if column else over if is_over else under)
        if span or layout.find(over) or (alone and not column):
            group = ""
    if guessed:
        found.warnings.append(
            f"{grid.source}, rows {top} and {top + 1}: a heading was taken to reach over the empty "
            f"cells beside it, which reads {', '.join(guessed)}. To be sure, use one row."
        )
    return found


def _named_by_both(group: str, under: str, layout: Layout) -> Column | None:
    """ "Cost", "Costs" or "Cost to buy" over "money" is cost_money, or else money_cost."""
    if not group or not under or fold_heading(group) == fold_heading(under):
        return None
    forms = [form for word in (group, *words_of(group)) for form in (word, word.rstrip("sS"))]
    names = (name for form in forms if form for name in (f"{form} {under}", f"{under} {form}"))
    return next(filter(None, map(layout.find, names)), None)
