"""One grid's rows, checked cell by cell."""

from dataclasses import dataclass, field, replace
from typing import Any

from sim.sheets.cells import blank_value, fold, is_empty, read_cell, shown
from sim.sheets.grid import Grid
from sim.sheets.header import Header, Layout, read_header
from sim.sheets.spec import Row

MOST_PROBLEMS = 10_000  # reading stops here


@dataclass
class Entry:
    """A row as one file gives it."""

    name: str
    row: Row
    place: str
    removes: bool
    is_bare: bool  # nothing is filled in but its name and the column that removes


@dataclass
class Part:
    """What one file adds to a sheet."""

    entries: list[Entry] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_rows(grid: Grid, layout: Layout, is_bundled: bool) -> Part:
    header = read_header(grid, layout)
    if is_bundled:  # its spare columns are for rows that the user has taken out of another sheet
        header = replace(header, ignored=[], problems=[], misspelt=set())
    body = {
        number: cells
        for number, cells in grid.rows.items()
        if number > header.number and _is_component(cells, header, layout)
    }
    if len(body) > layout.spec.most_rows:
        raise layout.too_many_rows(grid.source)
    part = Part(ignored=header.ignored)
    overlong = _overlong(body, header) if grid.separator else set()
    first_rows: dict[str, int] = {}
    for number, cells in body.items():
        entry, problems = _read_row(cells, header, layout, f"{grid.source}, row {number}")
        if number in overlong:
            problems = [_shifted(entry, len(cells), header.width, grid.separator)]
        elif entry.name and (first := first_rows.setdefault(fold(entry.name), number)) != number:
            problems.append(
                f"{entry.place} ({entry.name}): row {first} has the same "
                f"{' and '.join(layout.spec.key)}. Change or remove one of them."
            )
        part.entries.append(entry)
        part.problems += problems
        if len(part.problems) > MOST_PROBLEMS:
            break
    part.problems[:0] = [
        *_stranded(grid, header, layout),
        *header.problems,
        *_missing_columns(grid, header, layout, part.entries),
    ]
    if not body:
        part.problems.append(f"{grid.source}: there are no rows under the header. Add some.")
    return part


def _cell(cells: list[Any], index: int) -> Any:
    return cells[index] if index < len(cells) else ""


def _is_component(cells: list[Any], header: Header, layout: Layout) -> bool:
    """Not a comment, a repeat of the header, or a spare row with only notes or unticked boxes."""
    filled = [cell for cell in cells if not is_empty(cell)]
    if len(filled) == 1 and str(filled[0]).startswith(("# ", "```")):
        return False
    used = [(column, _cell(cells, index)) for index, column in header.columns.items()]
    if all(layout.find(cell) is column for column, cell in used):
        return False
    return any(not is_empty(cell) and cell is not False and cell != "FALSE" for _, cell in used)


def _read_row(
    cells: list[Any], header: Header, layout: Layout, place: str
) -> tuple[Entry, list[str]]:
    spec = layout.spec
    row = {column.name: blank_value(column) for column in layout.declared}
    faults, filled = {}, set()
    for index, column in header.columns.items():
        cell = _cell(cells, index)
        if not is_empty(cell):
            filled.add(column.name)
        try:
            row[column.name] = read_cell(cell, column)
        except ValueError as error:
            faults[column.name] = str(error)
    needed = {*spec.key, spec.removed_by}
    removes = spec.removed_by in filled - faults.keys() and not row[spec.removed_by]
    if removes:  # its other cells may be empty
        faults = {name: fault for name, fault in faults.items() if name in filled | needed}
    named = not faults.keys() & spec.key and all(row[column] != "" for column in spec.key)
    name = " ".join(str(row[column]) for column in spec.key) if named else ""
    where = f"{place} ({name})" if name else place
    problems = [f"{where}, column {column}: {fault}" for column, fault in faults.items()]
    return Entry(name, row, place, removes, is_bare=filled <= needed), problems


def _overlong(body: dict[int, list[Any]], header: Header) -> set[int]:
    """Rows with more cells than the header, in which a stray separator may have shifted values."""
    long = {number: cells for number, cells in body.items() if len(cells) > header.width}
    if len(long) == len(body) > 1 and len({len(cells) for cells in long.values()}) == 1:
        # Every row ends with spare separators.
        return {n for n, cells in long.items() if not all(map(is_empty, cells[header.width :]))}
    return set(long)


def _shifted(entry: Entry, cells: int, headings: int, separator: str) -> str:
    mark = "a tab" if separator == "\t" else shown(separator)
    return (
        f"{entry.place}{f' ({entry.name})' if entry.name else ''}: the row has {cells} cells and "
        f"the header has {headings}. Remove the extra ones, or put quotation marks around a value "
        f"that holds {mark}."
    )


def _stranded(grid: Grid, header: Header, layout: Layout) -> list[str]:
    """Good rows above the header are no title: sorting a sheet can put them there."""
    problems = []
    for number, cells in grid.rows.items():
        if number >= header.number:
            break
        entry, faults = _read_row(cells, header, layout, f"{grid.source}, row {number}")
        filled = sum(not is_empty(_cell(cells, index)) for index in header.columns)
        if entry.name and not faults and filled > max(2, len(header.columns) // 8):
            problems.append(
                f"{entry.place} ({entry.name}): this row is above the header, which is in row "
                f"{header.number}. Move it below."
            )
    return problems


def _missing_columns(grid: Grid, header: Header, layout: Layout, entries: list[Entry]) -> list[str]:
    only_removes = all(entry.removes for entry in entries)
    return [
        f'{grid.source}, row {header.number}: the column "{column.name}" is missing. Add it.'
        for column in layout.declared
        if column.required
        and column.name not in header.names | header.misspelt
        and (column.name in layout.spec.key or not only_removes)
    ]
