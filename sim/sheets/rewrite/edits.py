"""From a change to a sheet to the cells that must change, in the file that gives the value."""

import math
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from sim.sheets.cells import blank_value, fold
from sim.sheets.grid import column_letters
from sim.sheets.layout import Layout
from sim.sheets.part import Entry, Part
from sim.sheets.spec import Column, Sheet
from sim.sheets.write import as_cell

Position = tuple[int, int]  # a row's number, and an index in that row
MARK_COLOUR = "FFF2A8"


@dataclass(frozen=True)
class CellChange:
    """A new value for one cell. Rows and columns are named as in a study."""

    sheet: str
    row: str
    column: str
    value: Any


@dataclass
class Edits:
    """What to write in one file or tab."""

    part: Part
    values: dict[Position, str | float] = field(default_factory=dict)
    before: dict[Position, str | float] = field(default_factory=dict)  # of the cells to mark
    unmerged: list[tuple[range, range]] = field(default_factory=list)  # row numbers and indexes
    added: dict[str, int] = field(default_factory=dict)  # columns that the file lacked
    totals: set[Position] = field(default_factory=set)  # of the values; their formulas may stay

    def note(self, position: Position, formula: str = "") -> str:
        """What a changed cell says of its past."""
        before = self.before[position]
        was = f"{before:.15g}" if isinstance(before, float) else before
        was = "empty" if was == "" else was
        return f"Was {was}, from the formula {formula}" if formula else f"Was {was}"

    def formula_warnings(self, formulas: dict[Position, str]) -> list[str]:
        """`formulas` are those of the original tab."""
        source, columns = self.part.grid.source, self.part.header.columns
        found = [
            f"{source}, cell {address(at)}: in the copy, {self.values[at]} replaces the formula "
            f"{formula}."
            for at, formula in formulas.items()
            if at in self.values and at not in self.totals
        ]
        numbers = {entry.number for entry in self.part.played}
        kept = [at for at in formulas if at not in self.values]
        if read := [address(at) for at in kept if at[0] in numbers and at[1] in columns]:
            found.append(
                f"{source}: the game reads {len(read):,} more from formulas, the first in cell "
                f"{read[0]}, and the copy keeps their old results. One that depends on a changed "
                "cell will move when it is recalculated, so recalculate, save and audit again."
            )
        return found


def address(position: Position) -> str:
    return f"{column_letters(position[1])}{position[0]}"


def edits_for(before: Sheet, after: Sheet, parts: list[Part]) -> list[Edits]:
    """For each part. `after` has the same rows as `before`, in the same order."""
    found, layout = [Edits(part) for part in parts], Layout.of(before)
    for old, new in zip(before.rows, after.rows, strict=True):
        for column in (it for it in layout.columns.values() if old[it.name] != new[it.name]):
            edits, entry = _giver(found, before.name_of(old), column)
            position = entry.number, _index_of(column, edits, before)
            _unmerge(position, edits)
            edits.values[position] = as_cell(new[column.name])
            edits.before[position] = as_cell(old[column.name])
    for edits in found:
        _keep_totals(edits)
    return found


def _keep_totals(edits: Edits) -> None:
    """A row of totals that no longer added up would be read as a component."""
    for (total, summed), (index, column) in product(
        edits.part.totals, edits.part.header.columns.items()
    ):
        if (old := total.numbers.get(column.name)) is not None:
            cells = (edits.values.get((it.number, index), it.row[column.name]) for it in summed)
            if not math.isclose(new := sum(float(it or 0) for it in cells), old):
                position = total.number, index
                edits.values[position], edits.before[position] = new, old
                edits.totals.add(position)


def _giver(layers: list[Edits], name: str, column: Column) -> tuple[Edits, Entry]:
    """The last layer that gives this value, or else the last that has its row."""
    having = [
        (edits, entry)
        for edits in layers
        for entry in edits.part.played
        if fold(entry.name) == fold(name)
    ]
    return ([pair for pair in having if column.name in pair[1].row] or having)[-1]


def _index_of(column: Column, edits: Edits, sheet: Sheet) -> int:
    """A column that the file lacks is added, with the values that its rows have now."""
    part = edits.part
    for index, other in part.header.columns.items():
        if other.name == column.name:
            return index
    if column.name not in edits.added:
        index = max(map(len, part.grid.rows.values())) + len(edits.added)
        edits.added[column.name] = index
        edits.values[part.header.number, index] = column.name
        rows = {sheet.name_of(row): row for row in sheet.rows}
        for entry in part.entries:
            value = (rows.get(entry.name, {}) | entry.row).get(column.name, blank_value(column))
            edits.values[entry.number, index] = _spelt(value, column)
    return edits.added[column.name]


def _unmerge(position: Position, edits: Edits) -> None:
    """The cells that shared the value each get it for themselves."""
    part = edits.part
    for rows, indexes in part.grid.areas:
        if position[0] in rows and position[1] in indexes and (rows, indexes) not in edits.unmerged:
            edits.unmerged.append((rows, indexes))
            edits.values |= {
                (entry.number, index): _spelt(entry.row[column.name], column)
                for entry in part.entries
                for index, column in part.header.columns.items()
                if entry.number in rows and index in indexes
            }


def _spelt(value: Any, column: Column) -> str | float:
    return "" if value == blank_value(column) and not column.required else as_cell(value)
