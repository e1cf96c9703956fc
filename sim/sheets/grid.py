"""A CSV file or a workbook's tab as rows of cells, before they mean anything."""

from dataclasses import dataclass
from typing import Any

MOST_ROWS = 20_000  # of a file, counting titles and notes; a game's sheet allows fewer
MOST_COLUMNS = 1_000
MOST_CELLS = 1_000_000


@dataclass
class Grid:
    source: str  # as errors name it: "cards.csv" or "book.xlsx#Cards"
    rows: dict[int, list[Any]]  # by the number that a spreadsheet shows; no empty ones
    separator: str = ""  # if it was a text file


def column_letters(index: int) -> str:
    """A spreadsheet's name for the column at this index: A, B, ... Z, AA."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
