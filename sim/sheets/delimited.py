"""Text with commas, semicolons or tabs between its cells."""

import csv
import io
import itertools
import re
from collections.abc import Iterator

from sim.errors import InputError
from sim.sheets.cells import is_empty
from sim.sheets.grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Grid
from sim.sheets.header import MOST_TITLE_ROWS
from sim.sheets.layout import Layout

SEPARATORS = ",;\t|"
_LONGEST_HEADER = 50_000


def read_delimited(text: str, name: str, layout: Layout) -> Grid:
    separator = _find_separator(text, layout)
    if text.count(separator) + text.count("\n") > MOST_CELLS:
        raise InputError(
            f"{name}: the file has more than {MOST_CELLS:,} cells. "
            "Delete the rows and columns that are not in use."
        )
    rows: dict[int, list[str]] = {}
    for number, cells in _records(text, name, separator):
        if len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
            raise InputError(f"{name}, row {number}: use at most {MOST_COLUMNS:,} columns.")
        if not is_empty("".join(cells)):
            rows[number] = cells[:MOST_COLUMNS]
        if len(rows) > MOST_ROWS:
            raise layout.too_many_rows(name)
    return Grid(name, rows, separator)


def _find_separator(text: str, layout: Layout) -> str:
    """The one under which some early line has most of the headings. Counting would be misled."""
    found = itertools.islice(re.finditer(r"\w.*", text), MOST_TITLE_ROWS + 1)
    lines = [line[0][:_LONGEST_HEADER].replace('"', "") for line in found]

    def headings(separator: str) -> int:
        return max((layout.known(line.split(separator)) for line in lines), default=0)

    present = [mark for mark in SEPARATORS if mark == "," or any(mark in it for it in lines)]
    return present[0] if len(present) == 1 else max(present, key=headings)


def _records(text: str, name: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number. A quoted cell may hold line breaks, as a spreadsheet's can."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        # One line more, which a quotation mark left open on the last line would swallow.
        for line in io.StringIO(text + "\n\n"):
            taken.append(line)
            yield line

    number = 0
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:  # a stray quotation mark must not swallow rows unnoticed
                list(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
            taken.clear()
            number += 1
            yield number, cells
    except csv.Error:
        cause = (
            'a quotation mark (") opens a cell and is not closed. Close it or remove it.'
            if '"' in taken[0]
            else f"a cell has more than {csv.field_size_limit():,} characters. Shorten it."
        )
        raise InputError(f"{name}, row {number + 1}: {cause}") from None
