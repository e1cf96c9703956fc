"""Finding a sheet's header, and which of the game's columns each heading means."""

import itertools
from dataclasses import dataclass, field
from typing import Any

from sim.errors import InputError
from sim.sheets.cells import Unreadable, fold_heading, is_empty, shown
from sim.sheets.grid import Grid, column_letters
from sim.sheets.layout import Layout, heading_text
from sim.sheets.spec import Column
from sim.sheets.spelling import is_note, likely_meant
from sim.sheets.two_rows import Headings, headings_around

MOST_TITLE_ROWS = 50


@dataclass
class Header:
    headings: Headings
    columns: dict[int, Column] = field(default_factory=dict)  # by index in a row
    ignored: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    misspelt: set[str] = field(default_factory=set)  # columns already reported

    @property
    def number(self) -> int:
        """Of its last row."""
        return self.headings.rows[-1]

    @property
    def width(self) -> int:
        return len(self.headings.cells)

    @property
    def names(self) -> set[str]:
        return {column.name for column in self.columns.values()}


def likeliest_header(grid: Grid, layout: Layout) -> tuple[int, int]:
    """The early row that names the most columns: how many it names, and its number."""
    best = 0, 0
    for number, cells in itertools.islice(grid.rows.items(), MOST_TITLE_ROWS + 1):
        if best[0] < len(layout.columns) and (known := layout.known(cells)) > best[0]:
            best = known, number
    return best


def read_header(grid: Grid, layout: Layout) -> Header:
    known, number = likeliest_header(grid, layout)
    named = (column.name for column in map(layout.find, grid.rows.get(number, [])) if column)
    if known < 2 and next(named, "") not in layout.naming:  # a value may look like a heading
        cause = "no row names the columns" if grid.rows else "the sheet is empty"
        raise InputError(f"{grid.source}: {cause}. {layout.expected}")
    header = Header(headings_around(number, grid, layout))
    unknown = _match_headings(header, grid, layout)
    missing = [it.name for it in layout.columns.values() if not it.optional]
    missing = [name for name in missing if name not in header.names]
    for heading in unknown:
        if meant := likely_meant(heading, missing):
            header.misspelt.add(meant)
            header.problems.append(
                f"{grid.source}, row {header.number}: unknown column {shown(heading)}. "
                f'Did you mean "{meant}"? If it only holds notes, put "note" in its heading.'
            )
    return header


def _match_headings(header: Header, grid: Grid, layout: Layout) -> list[str]:
    """Fill in the header's columns, and return the headings that name none."""
    names_are_free = layout.spec.other_columns and not layout.spec.other_names
    below = [cells for number, cells in grid.rows.items() if number > header.number]
    first_at: dict[str, int] = {}
    unknown = []
    for index, (cell, column) in enumerate(_with_columns(header.headings.cells, layout)):
        where = f"{grid.source}, row {header.number}, column {column_letters(index)}"
        heading = heading_text(cell)
        name = fold_heading(column.name if column else heading)
        if isinstance(cell, Unreadable):
            header.problems.append(f"{where}: {cell.cause}")
        elif is_empty(heading):
            if not all(is_empty(cells[index]) for cells in below if index < len(cells)):
                header.ignored.append(f"column {column_letters(index)} (no heading)")
        elif column is None and (is_note(heading) or not names_are_free):
            unknown.append(heading)
            header.ignored.append("".join(filter(str.isprintable, heading)))
        elif (first := first_at.setdefault(name, index)) != index:
            header.problems.append(
                f"{where}: {shown(heading)} also heads column {column_letters(first)}. "
                "Remove or rename one of them."
            )
        else:
            header.columns[index] = column or layout.other(heading)
    return unknown


def _with_columns(cells: list[Any], layout: Layout) -> list[tuple[Any, Column | None]]:
    """Each heading with its column. Beside a column's own name, its alias heads something else."""
    folded = [fold_heading(heading_text(cell)) for cell in cells]
    own = {layout.columns[name].name for name in folded if name in layout.columns}
    return [
        (cell, None if column and column.name in own and name not in layout.columns else column)
        for cell, name, column in zip(cells, folded, map(layout.find, cells), strict=True)
    ]
