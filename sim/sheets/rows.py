"""One grid's rows, checked cell by cell."""

import functools
from collections.abc import Collection, Iterator
from typing import Any

from sim.sheets.cells import blank_value, fold, is_empty, is_unticked, read_cell, shown
from sim.sheets.doubts import listed, set_aside, short_lines
from sim.sheets.grid import Grid, column_letters
from sim.sheets.header import Header
from sim.sheets.layout import Layout
from sim.sheets.part import Entry, Part
from sim.sheets.remarks import without_remarks
from sim.sheets.spec import Row
from sim.sheets.spelling import words_of

MOST_PROBLEMS = 10_000  # listing them stops here
_LONGEST_TITLE = 2  # cells: a row with no more is never taken for a misplaced component


def read_rows(grid: Grid, header: Header, layout: Layout, known: Collection[str]) -> Part:
    """`known` has the folded names of the rows that earlier files give."""
    return _Reader(grid, layout, header).part(known)


class _Reader:
    def __init__(self, grid: Grid, layout: Layout, header: Header) -> None:
        self.grid, self.layout, self.header, self.spec = grid, layout, header, layout.spec
        self.from_tab = _from_tab(grid.tab, header, layout)
        self.blanks = {it.name: blank_value(it) for it in layout.declared} | self.from_tab
        self.unfilled: list[str] = []  # cells that are merged with a value that does not suit them
        # A column holds the same few values over and over. `typed` keeps TRUE apart from 1.
        self.read = functools.lru_cache(maxsize=4096, typed=True)(self._read)

    def part(self, known: Collection[str]) -> Part:
        grid, header = self.grid, self.header
        below = (number for number in grid.rows if number > header.number)
        part = Part(grid, header, self.from_tab, warnings=grid.warnings + header.headings.warnings)
        part.entries = [self._entry(number) for number in below if self._is_component(number)]
        part.entries, remarks = without_remarks(part, self.layout, known)
        if len(part.played) > self.spec.most_rows:
            raise self.layout.too_many_rows(grid.source)
        part.problems = [
            *self._stranded(part.entries),
            *header.problems,
            *self._missing_columns(part.entries),
            *self._faults(part.entries),
        ]
        if not part.entries:
            part.problems.append(f"{grid.source}: there are no rows under the header. Add some.")
        part.warnings += [*remarks, *short_lines(part), *set_aside(part)]
        if self.unfilled:
            part.warnings.append(
                f"{grid.source}: {listed(self.unfilled)} counted as empty, being merged with a "
                "value that the column cannot take. Unmerge the cells, and fill in each."
            )
        return part

    def _is_component(self, number: int) -> bool:
        """Not a comment, the header again, or a spare row with only notes or unticked boxes."""
        grid, columns, cells = self.grid, self.header.columns, self.grid.rows[number]
        if str(cells[0]).startswith(("# ", "```")) and all(map(is_empty, cells[1:])):
            return False
        is_header = (self.layout.find(grid.cell(number, at)) is columns[at] for at in columns)
        if all(is_header) or any(cells == grid.rows[top] for top in self.header.headings.rows):
            return False
        return not all(is_unticked(grid.cell(number, index)) for index in columns)

    def _faults(self, entries: list[Entry]) -> list[str]:
        overlong = self._overlong({it.number: self.grid.rows[it.number] for it in entries})
        first_rows: dict[str, int] = {}
        problems = []
        for entry in entries:
            if entry.number in overlong:
                problems.append(self._shifted(entry))
                continue
            problems += [f"{entry.where}, column {c}: {it}" for c, it in entry.faults.items()]
            first = first_rows.setdefault(fold(entry.name), entry.number)
            if entry.name and first != entry.number:
                problems.append(
                    f"{entry.where}: row {first} has the same {' and '.join(self.spec.key)}. "
                    "Change or remove one of them."
                )
            if len(problems) > MOST_PROBLEMS:
                break
        return problems

    def _read(self, index: int, cell: Any) -> tuple[Any, bool, str]:
        """A cell's value, whether it is filled in, and its fault."""
        column = self.header.columns[index]
        try:
            return read_cell(cell, column), not is_empty(cell), ""
        except ValueError as error:
            return blank_value(column), not is_empty(cell), str(error)

    def _cell(self, number: int, index: int) -> Any:
        """A cell merged across fills each of its columns, unless it is a name or a remark."""
        span = self.grid.merged_with(number, index)
        if not span or index == span[0]:
            return self.grid.cell(number, index)
        value, columns = self.grid.cell(number, span[0]), self.header.columns
        if any(columns[at].name in self.layout.naming for at in span if at in columns):
            return ""
        if not is_empty(value) and self.read(index, value)[2]:
            self.unfilled.append(f"cell {column_letters(index)}{number}")
            return ""
        return value

    def _entry(self, number: int) -> Entry:
        key, removed_by = self.spec.key, self.spec.removed_by
        row, filled, faults = dict(self.blanks), set(), {}
        for index, column in self.header.columns.items():
            row[column.name], is_filled, fault = self.read(index, self._cell(number, index))
            if is_filled:
                filled.add(column.name)
            if fault:
                faults[column.name] = fault
        removes = removed_by in filled and removed_by not in faults and not row[removed_by]
        if removes:  # its other cells may be empty
            faults = {name: it for name, it in faults.items() if name in filled or name in key}
        is_named = all(name not in faults and row[name] != "" for name in key)
        name = " ".join(str(row[name]) for name in key) if is_named else ""
        return Entry(name, row, self.grid.source, number, filled, faults, removes)

    def _overlong(self, body: dict[int, list[Any]]) -> set[int]:
        """Lines with more cells than the header, in which a stray separator may shift values."""
        width = self.header.width
        long = {number: cells for number, cells in body.items() if len(cells) > width}
        if len(long) == len(body) > 1 and len({len(cells) for cells in long.values()}) == 1:
            # All are alike, so they may simply end with spare separators.
            return {n for n, cells in long.items() if not all(map(is_empty, cells[width:]))}
        return set(long)

    def _shifted(self, entry: Entry) -> str:
        separator = "a tab" if self.grid.separator == "\t" else shown(self.grid.separator)
        cells = len(self.grid.rows[entry.number])
        return (
            f"{entry.where}: the row has {cells} cells and the header has {self.header.width}. "
            f"Remove the extra ones, or put quotation marks around a value that holds {separator}."
        )

    def _stranded(self, entries: list[Entry]) -> Iterator[str]:
        """Good rows above the header are no title: sorting a sheet can put them there."""
        fewest = max(_LONGEST_TITLE + 1, min((len(entry.filled) for entry in entries), default=0))
        above = [number for number in self.grid.rows if number < self.header.headings.rows[0]]
        unfilled = len(self.unfilled)
        for entry in map(self._entry, above):
            if entry.name and not entry.faults and len(entry.filled) >= fewest:
                yield (
                    f"{entry.where}: this row is above the header, which is in row "
                    f"{self.header.number}. Move it below."
                )
        del self.unfilled[unfilled:]  # a title may be merged as it likes

    def _missing_columns(self, entries: list[Entry]) -> Iterator[str]:
        only_removes = all(entry.removes for entry in entries)
        given = {*self.header.names, *self.header.misspelt, *self.from_tab}
        for column in self.layout.declared:
            is_needed = column.required and (column.name in self.spec.key or not only_removes)
            if is_needed and column.name not in given:
                place = f"{self.grid.source}, row {self.header.number}"
                yield f'{place}: the column "{column.name}" is missing. Add it.'


def _from_tab(tab: str, header: Header, layout: Layout) -> Row:
    """With a tab for each deck, "Basic" or "Basic cards" stands for a column that says "basic"."""
    found, words = {}, set(words_of(tab))
    for column in layout.declared:
        named = [it for it in column.choices if words_of(it) and set(words_of(it)) <= words]
        if column.required and column.name not in header.names and len(named) == 1:
            found[column.name] = named[0]
    return found
