"""What must be known about a tab before calamine may read it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sim.errors import InputError
from sim.sheets.cells import Unreadable
from sim.sheets.grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, column_letters

MOST_TABS = 250
MOST_LETTERS = 20_000_000
UNCALCULATED = Unreadable(
    "the cell's formula has no stored result. "
    "Open the workbook in Excel or LibreOffice, recalculate it and save it."
)


@dataclass
class Survey:
    """Rows and columns count from 0."""

    source: str
    height: int = 0
    width: int = 0
    letters: int = 0
    unreadable: dict[tuple[int, int], Unreadable] = field(default_factory=dict)
    merged: list[tuple[range, range]] = field(default_factory=list)  # rows and columns
    hidden: list[range] = field(default_factory=list)  # rows
    struck: set[tuple[int, int]] = field(default_factory=set)

    def reach(self, row: int, column: int) -> None:
        """Count a cell that holds something."""
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        too_far = self.height > MOST_ROWS or self.width > MOST_COLUMNS
        if too_far or self.height * self.width > MOST_CELLS:
            raise InputError(
                f"{self.source}: cell {column_letters(column)}{row + 1} is too far out. A tab may "
                f"use {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells in "
                "all. Delete what lies beyond the table, or copy the table to a new workbook."
            )

    def count_text(self, letters: int) -> None:
        self.letters += letters
        if self.letters > MOST_LETTERS:
            raise InputError(
                f"{self.source}: there are more than {MOST_LETTERS:,} characters of text. "
                "Copy the table to a new workbook, without its longest notes."
            )


def check_total(surveys: Collection[Survey], name: str) -> None:
    """The limits on one tab hold for all that are read, together."""
    cells = sum(survey.height * survey.width for survey in surveys)
    letters = sum(survey.letters for survey in surveys)
    if len(surveys) > MOST_TABS or cells > MOST_CELLS or letters > MOST_LETTERS:
        raise InputError(
            f"{name}: a workbook may have {MOST_TABS} tabs, with {MOST_CELLS:,} cells and "
            f"{MOST_LETTERS:,} characters between them. Copy the table to a new workbook."
        )
