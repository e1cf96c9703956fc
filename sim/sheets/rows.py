"""One grid's rows, checked cell by cell."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from sim.sheets.cells import blank_value, fold, is_empty, read_cell, shown
from sim.sheets.grid import Grid
from sim.sheets.header import Header, Layout, read_header
from sim.sheets.spec import Row

MOST_PROBLEMS = 10_000  # reading stops here
_LONGEST_TITLE = 2  # cells: a row with no more is never taken for a misplaced component


@dataclass
class Entry:
    """A row as one file gives it."""

    name: str  # empty if it has none that can be read
    row: Row
    place: str
    filled: set[str]  # the columns whose cells are not empty
    faults: dict[str, str]  # by column
    removes: bool

    @property
    def where(self) -> str:
        return f"{self.place} ({self.name})" if self.name else self.place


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
    return _Reader(grid, layout, header).part()


class _Reader:
    def __init__(self, grid: Grid, layout: Layout, header: Header) -> None:
        self.grid, self.layout, self.header, self.spec = grid, layout, header, layout.spec
        self.blanks = {column.name: blank_value(column) for column in layout.declared}
        # A column holds the same few values over and over. `typed` keeps TRUE apart from 1.
        self.read = functools.lru_cache(maxsize=4096, typed=True)(self._read)

    def part(self) -> Part:
        rows = {n: cells for n, cells in self.grid.rows.items() if n > self.header.number}
        body = {number: cells for number, cells in rows.items() if self._is_component(cells)}
        if len(body) > self.spec.most_rows:
            raise self.layout.too_many_rows(self.grid.source)
        entries, problems = self._read_body(body)
        before = [*self._stranded(entries), *self.header.problems, *self._missing_columns(entries)]
        if not body:
            problems.append(f"{self.grid.source}: there are no rows under the header. Add some.")
        return Part(entries, self.header.ignored, before + problems)

    def _is_component(self, cells: list[Any]) -> bool:
        """Not a comment, the header again, or a spare row with only notes or unticked boxes."""
        columns = self.header.columns
        if str(cells[0]).startswith(("# ", "```")) and all(map(is_empty, cells[1:])):
            return False
        if all(self.layout.find(_cell(cells, index)) is columns[index] for index in columns):
            return False
        used = (_cell(cells, index) for index in columns)
        return any(not is_empty(cell) and cell is not False and cell != "FALSE" for cell in used)

    def _read_body(self, body: dict[int, list[Any]]) -> tuple[list[Entry], list[str]]:
        overlong = self._overlong(body)
        first_rows: dict[str, int] = {}
        entries, problems = [], []
        for number, cells in body.items():
            entries.append(entry := self._entry(number, cells))
            if number in overlong:
                problems.append(self._shifted(entry, len(cells)))
                continue
            problems += [f"{entry.where}, column {c}: {it}" for c, it in entry.faults.items()]
            first = first_rows.setdefault(fold(entry.name), number)
            if entry.name and first != number:
                problems.append(
                    f"{entry.where}: row {first} has the same {' and '.join(self.spec.key)}. "
                    "Change or remove one of them."
                )
            if len(problems) > MOST_PROBLEMS:
                break
        return entries, problems

    def _read(self, index: int, cell: Any) -> tuple[Any, bool, str]:
        """A cell's value, whether it is filled in, and its fault."""
        column = self.header.columns[index]
        try:
            return read_cell(cell, column), not is_empty(cell), ""
        except ValueError as error:
            return blank_value(column), not is_empty(cell), str(error)

    def _entry(self, number: int, cells: list[Any]) -> Entry:
        key, removed_by = self.spec.key, self.spec.removed_by
        row, filled, faults = dict(self.blanks), set(), {}
        for index, column in self.header.columns.items():
            row[column.name], is_filled, fault = self.read(index, _cell(cells, index))
            if is_filled:
                filled.add(column.name)
            if fault:
                faults[column.name] = fault
        removes = removed_by in filled and removed_by not in faults and not row[removed_by]
        if removes:  # its other cells may be empty
            faults = {name: it for name, it in faults.items() if name in filled or name in key}
        is_named = all(name not in faults and row[name] != "" for name in key)
        name = " ".join(str(row[name]) for name in key) if is_named else ""
        return Entry(name, row, f"{self.grid.source}, row {number}", filled, faults, removes)

    def _overlong(self, body: dict[int, list[Any]]) -> set[int]:
        """Lines with more cells than the header, in which a stray separator may shift values."""
        width = self.header.width
        long = {number: cells for number, cells in body.items() if len(cells) > width}
        if len(long) == len(body) > 1 and len({len(cells) for cells in long.values()}) == 1:
            # All are alike, so they may simply end with spare separators.
            return {n for n, cells in long.items() if not all(map(is_empty, cells[width:]))}
        return set(long)

    def _shifted(self, entry: Entry, cells: int) -> str:
        separator = "a tab" if self.grid.separator == "\t" else shown(self.grid.separator)
        return (
            f"{entry.where}: the row has {cells} cells and the header has {self.header.width}. "
            f"Remove the extra ones, or put quotation marks around a value that holds {separator}."
        )

    def _stranded(self, entries: list[Entry]) -> Iterator[str]:
        """Good rows above the header are no title: sorting a sheet can put them there."""
        fewest = max(_LONGEST_TITLE + 1, min((len(entry.filled) for entry in entries), default=0))
        above = (row for row in self.grid.rows.items() if row[0] < self.header.number)
        for entry in (self._entry(number, cells) for number, cells in above):
            if entry.name and not entry.faults and len(entry.filled) >= fewest:
                yield (
                    f"{entry.where}: this row is above the header, which is in row "
                    f"{self.header.number}. Move it below."
                )

    def _missing_columns(self, entries: list[Entry]) -> Iterator[str]:
        only_removes = all(entry.removes for entry in entries)
        for column in self.layout.declared:
            is_needed = column.required and (column.name in self.spec.key or not only_removes)
            if is_needed and column.name not in self.header.names | self.header.misspelt:
                place = f"{self.grid.source}, row {self.header.number}"
                yield f'{place}: the column "{column.name}" is missing. Add it.'


def _cell(cells: list[Any], index: int) -> Any:
    return cells[index] if index < len(cells) else ""
