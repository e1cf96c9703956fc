"""Opening a workbook, choosing its tab, and reading that as a grid."""

import io
import json
from collections.abc import Callable
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sim.errors import InputError, suggest
from sim.sheets.cells import fold_heading, is_empty, shown
from sim.sheets.grid import Grid
from sim.sheets.header import likeliest_header
from sim.sheets.layout import Layout
from sim.sheets.workbook import ods, xlsx
from sim.sheets.workbook.archive import repack, unpack
from sim.sheets.workbook.survey import Survey, check_total
from sim.sheets.workbook.xls import survey_xls


def read_workbook(data: bytes, name: str, tab: str, layout: Layout) -> Grid:
    """The named tab, or without a name the one that holds this sheet."""
    try:
        book = _Book(data, name)
        return book.grid(_named_tab(book, tab)) if tab else _find_grid(book, layout)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage fails in many ways, and Rust's panic is no Exception
        raise InputError(
            f"{name}: the file is damaged, or is not a kind of workbook that can be read. "
            "Open it in a spreadsheet program and save it as xlsx or CSV."
        ) from error


class _Book:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        data, self._survey = _surveyed(data, name)
        self._values = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self._read: list[Survey] = []
        self._grids: dict[str, Grid] = {}
        tabs = [tab for tab in self._values.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        self.tabs = [tab.name for tab in tabs]
        self.visible = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]

    def grid(self, tab: str) -> Grid:
        if tab not in self._grids:
            self._grids[tab] = self._read_grid(tab)
        return self._grids[tab]

    def _read_grid(self, tab: str) -> Grid:
        survey = self._survey(tab)
        self._read.append(survey)
        check_total(self._read, self.name)
        values = self._values.get_sheet_by_name(tab).to_python(skip_empty_area=False)
        rows = _completed(values, survey)
        filled = {n: cells for n, cells in enumerate(rows, 1) if not all(map(is_empty, cells))}
        grid = Grid(survey.source if len(self.tabs) > 1 else self.name, filled, tab=tab)
        grid.struck = {(row + 1, column) for row, column in survey.struck}
        grid.hidden = {row + 1 for span in survey.hidden for row in _above(span, survey.height)}
        grid.areas = [(range(rows.start + 1, rows.stop + 1), it) for rows, it in survey.merged]
        return grid


def _above(rows: range, height: int) -> range:
    return range(rows.start, min(rows.stop, height))


def _surveyed(data: bytes, name: str) -> tuple[bytes, Callable[[str], Survey]]:
    """What calamine may be given, and how to get a tab's survey."""
    if not data.startswith(b"PK"):
        return data, survey_xls(data, name).__getitem__
    parts = unpack(data, name)
    if xlsx.WORKBOOK in parts:
        return repack(parts), xlsx.Xlsx(parts, name).survey
    parts[ods.CONTENT] = ods.without_drawings(parts[ods.CONTENT])
    return repack(parts), ods.survey_ods(parts, name).__getitem__


def _completed(values: list[list[Any]], survey: Survey) -> list[list[Any]]:
    """Mark the unreadable cells, and give a merged cell's value to each used row that it spans."""
    rows = values + [[] for _ in range(survey.height - len(values))]
    for cells in rows:
        cells += [""] * (survey.width - len(cells))
    for (row, column), fault in survey.unreadable.items():
        rows[row][column] = fault
    for down, across in survey.merged:
        top, column = down.start, across.start
        if column < survey.width:
            for cells in rows[top + 1 : down.stop]:
                if any(cell != "" for cell in cells):
                    cells[column] = rows[top][column]
    return rows


def _named_tab(book: _Book, wanted: str) -> str:
    if wanted in book.tabs:
        return wanted
    alike = [tab for tab in book.tabs if fold_heading(tab) == fold_heading(wanted)]
    if len(alike) != 1:
        raise InputError(
            f"{book.name}: there is no tab {shown(wanted)}. {suggest(wanted, book.tabs)}"
        )
    return alike[0]


def _find_grid(book: _Book, layout: Layout) -> Grid:
    """The tab named after the sheet, or else the only one with its columns."""
    spec = layout.spec
    tabs = book.visible or book.tabs
    if len(tabs) == 1 and not spec.key:  # it may have headings that nobody expects
        return book.grid(tabs[0])
    named = [tab for tab in tabs if fold_heading(tab) == fold_heading(spec.name)]
    for candidates in (named, tabs):
        grids = {tab: book.grid(tab) for tab in candidates}
        scores = {tab: likeliest_header(grid, layout)[0] for tab, grid in grids.items()}
        # A legend or a summary names a column or two as well.
        fitting = [tab for tab in grids if 2 * scores[tab] > max(scores.values())]
        if len(fitting) > 1:
            raise InputError(
                f"{book.name}: more than one tab could be the {spec.name} sheet: "
                f"{', '.join(fitting)}. {_how_to_name(book, fitting)}"
            )
        if fitting:
            grid = grids[fitting[0]]
            if unread := [it for it in tabs if it != grid.tab and _also_fits(book, it, layout)]:
                grid.warnings.append(
                    f"{book.name}: only the tab {grid.tab} was read, though {', '.join(unread)} "
                    f"could hold {spec.name} too. {_how_to_name(book, [grid.tab, *unread])}"
                )
            return grid
    raise InputError(
        f"{book.name}: no tab ({', '.join(tabs)}) has a row that names the columns. "
        + layout.expected
    )


def _also_fits(book: _Book, tab: str, layout: Layout) -> bool:
    """Whether it has a header with the rows' names and some value, and rows under that."""
    try:
        grid = book.grid(tab)
    except InputError:  # a tab that was not asked for may be as large as it likes
        return False
    known, number = likeliest_header(grid, layout)
    names = {column.name for column in map(layout.find, grid.rows.get(number, [])) if column}
    return known > 1 and {*layout.naming} <= names and number < max(grid.rows)


def _how_to_name(book: _Book, tabs: list[str]) -> str:
    sources = [f"{book.name}#{tab}" for tab in tabs]
    listing = json.dumps(sources, ensure_ascii=False)
    return f'Name one, as in "{sources[0]}", or list them to play them together: {listing}.'
