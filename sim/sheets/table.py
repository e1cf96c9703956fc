"""Any table, from a file or a frame, for a reader that gives its cells their meaning itself."""

import itertools
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.sheets.cells import fold_heading, is_empty
from sim.sheets.frames import frame_of, is_frame
from sim.sheets.grid import MOST_ROWS
from sim.sheets.header import MOST_TITLE_ROWS, likeliest_header
from sim.sheets.layout import Layout, heading_text
from sim.sheets.sources import read_grid
from sim.sheets.spec import Column, SheetSpec


@dataclass(frozen=True)
class RawTable:
    """Cells are text, numbers, dates or `Unreadable`, and "" if empty. `read_cell` checks one."""

    source: str  # as errors name it
    headings: list[str]
    rows: dict[int, list[Any]]  # by the number that a spreadsheet shows; a cell for each heading
    warnings: list[str]


def read_table(source: Any, usual: Iterable[str], name: str, folder: Path = Path()) -> RawTable:
    """`source` is a path from `folder`, which may end in "#Tab" or "#encoding", or a frame.

    The `usual` headings, of which the table needs none, show its separator, its header and its
    tab. `name`, such as "log", is what errors call it, and the tab that is tried first.
    """
    columns = tuple(Column(it, "", "text") for it in {fold_heading(h): h for h in usual}.values())
    layout = Layout(SheetSpec(name, "", Path(), columns, key=(), most_rows=MOST_ROWS))
    source = frame_of(source) if is_frame(source) else os.fspath(source)
    grid = read_grid(source, folder, layout)
    if not grid.rows:
        raise InputError(f"{grid.source}: the {name} is empty.")
    early = itertools.islice(grid.rows, MOST_TITLE_ROWS + 1)
    widest = max(early, key=lambda it: sum(not is_empty(cell) for cell in grid.rows[it]))
    known, number = likeliest_header(grid, layout)
    top = number if known > 1 else widest
    below = [number for number in grid.rows if number > top]
    width = range(max(len(grid.rows[number]) for number in (top, *below)))
    rows = {
        number: [grid.cell(number, (grid.merged_with(number, at) or [at])[0]) for at in width]
        for number in below
    }
    headings = [heading_text(grid.cell(top, at)) for at in width]
    return RawTable(grid.source, headings, rows, grid.warnings)
