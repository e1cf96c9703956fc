"""A CSV file, a workbook's tab or a frame as rows of cells, before they mean anything."""

import functools
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MOST_ROWS = 20_000  # of a file, counting titles and notes; a game's sheet allows fewer
MOST_COLUMNS = 1_000
MOST_CELLS = 1_000_000


@dataclass
class Grid:
    """Rows go by the number that a spreadsheet shows, and a row's cells by index, from 0."""

    source: str  # as errors name it: "cards.csv" or "book.xlsx#Cards"
    rows: dict[int, list[Any]]  # no empty ones
    separator: str = ""  # if it was a text file
    encoding: str = ""  # likewise
    path: Path | None = None  # if it was a file
    tab: str = ""  # if it was a workbook
    named: str = ""  # the tab or the encoding, if the source names it after "#"
    areas: list[tuple[range, range]] = field(default_factory=list)  # merged rows and indexes
    hidden: set[int] = field(default_factory=set)
    struck: set[tuple[int, int]] = field(default_factory=set)  # row and index of struck-out cells
    warnings: list[str] = field(default_factory=list)

    def cell(self, number: int, index: int) -> Any:
        cells = self.rows[number]
        return cells[index] if index < len(cells) else ""

    @functools.cached_property
    def _across(self) -> dict[int, list[range]]:
        by_row: dict[int, list[range]] = {}
        end = max(self.rows, default=0) + 1
        for rows, indexes in self.areas:
            for number in range(rows.start, min(rows.stop, end)) if len(indexes) > 1 else ():
                by_row.setdefault(number, []).append(indexes[:MOST_COLUMNS])
        return by_row

    def merged_with(self, number: int, index: int) -> range | None:
        """The cells of its row that this one is merged with. The first holds the value."""
        return next((span for span in self._across.get(number, ()) if index in span), None)


def column_letters(index: int) -> str:
    """A spreadsheet's name for the column at this index: A, B, ... Z, AA."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
