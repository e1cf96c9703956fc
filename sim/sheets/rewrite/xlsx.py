"""Changing cells in an Excel workbook, and marking them."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.utils.datetime import to_excel

from sim.sheets.rewrite.edits import MARK_COLOUR, Edits
from sim.sheets.workbook.archive import unpack
from sim.sheets.workbook.xlsx import Xlsx

# A cell with a formula, as openpyxl writes it.
_FORMULA = re.compile(
    r'<c r="(\w+)"( s="\d+")?[^>]*>(<f[^>]*/>|<f[^>]*>[^<]*</f>)<v ?(?:/>|></v>)</c>'
)
# What openpyxl drops or draws anew, by the name of its part or by a tag in one.
_NOT_KEPT = re.compile(
    rb"xl/(charts|slicers|ctrlProps|threadedComments|richData|featurePropertyBag)/"
    rb"|<xdr:(sp|cxnSp)\b|<x14:(sparkline|dataValidation|conditionalFormatting)"
)


def rewritten_xlsx(data: bytes, name: str, tabs: list[Edits]) -> tuple[bytes, list[str]]:
    """The copy, and warnings of what it does not keep."""
    parts = unpack(data, name)
    has_macros = b"macroEnabled" in parts.get("[Content_Types].xml", b"")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of what it drops, which we say in our own words
        book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True, keep_vba=has_macros)
        results = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    if book.calculation:
        book.calculation.fullCalcOnLoad = Xlsx(parts, name).awaits_calculation
    found = [text for edits in tabs for text in _edit(book[edits.part.grid.tab], edits)]
    for edits in tabs:
        for row, index in edits.totals:
            results[edits.part.grid.tab].cell(row, index + 1).value = edits.values[row, index]
    if any(_NOT_KEPT.search(path.encode() + xml) for path, xml in parts.items()):
        found.append(
            f"{name}: its charts, shapes or other newer features of Excel may be missing or "
            "plainer in the copy. To keep them, type the marked changes into the original."
        )
    return _saved_with_results(book, results), found


def converted_xls(data: bytes, name: str, tabs: list[Edits]) -> tuple[bytes, list[str]]:
    """No well-kept library writes the old format, so its values go into the new one."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    old, book = CalamineWorkbook.from_filelike(io.BytesIO(data)), openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for about in old.sheets_metadata:
        tab, values = book.create_sheet(about.name), old.get_sheet_by_name(about.name)
        tab.sheet_state = "visible" if about.visible == SheetVisibleEnum.Visible else "hidden"
        for number, cells in enumerate(values.to_python(skip_empty_area=False), 1):
            for column, value in enumerate(cells, 1):
                _put(tab.cell(number, column), value)
        for (top, left), (bottom, right) in values.merged_cell_ranges or ():
            tab.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    for edits in tabs:
        _edit(book[edits.part.grid.tab], edits)
    book.save(file := io.BytesIO())
    return file.getvalue(), [
        f"{name}: this old format cannot be written, so the copy is xlsx, with every tab's values "
        "but no formulas or formatting. To keep those, save the original as xlsx first."
    ]


def _edit(tab: Any, edits: Edits) -> list[str]:
    formulas = {
        (cell.row, cell.column - 1): str(getattr(cell.value, "text", cell.value))
        for cell in tab._cells.values()  # iter_rows would make every cell up to the furthest
        if cell.data_type == "f"
    }
    for rows, indexes in edits.unmerged:
        tab.unmerge_cells(None, rows[0], indexes[0] + 1, rows[-1], indexes[-1] + 1)
    for position, value in edits.values.items():
        if position in edits.totals and position in formulas:
            continue
        cell = tab.cell(position[0], position[1] + 1)
        is_box = isinstance(cell.value, bool) and value in ("yes", "no")
        _put(cell, value == "yes" if is_box else value)
        if position in edits.before:
            earlier = f"\n\n{cell.comment.text}" if cell.comment else ""
            note = edits.note(position, formulas.get(position, ""))
            cell.comment = Comment(note + earlier, "evenhand")
            cell.fill = PatternFill("solid", fgColor=MARK_COLOUR)
    return edits.formula_warnings(formulas)


def _put(cell: Any, value: Any) -> None:
    cell.value = None if value == "" else value
    if isinstance(cell.value, str):
        cell.data_type = "s"  # though it begins with "="


def _saved_with_results(book: Any, results: Any) -> bytes:
    """openpyxl saves formulas without their results, and a sheet is read by its results."""
    book.save(saved := io.BytesIO())
    tabs = {tab.path.lstrip("/"): results[tab.title] for tab in book.worksheets}
    copy = io.BytesIO()
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as new:
        for path in old.namelist():
            content = old.read(path)
            new.writestr(path, _with_results(content, tabs[path]) if path in tabs else content)
    return copy.getvalue()


def _with_results(xml: bytes, results: Any) -> bytes:
    def completed(found: re.Match[str]) -> str:
        cell = results[found[1]]
        value, kind = cell.value, {"s": "str", "d": "n"}.get(cell.data_type, cell.data_type)
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            value = to_excel(value, results.parent.epoch)
        text = "" if value is None else escape(str(int(value) if kind == "b" else value))
        return f'<c r="{found[1]}"{found[2] or ""} t="{kind}">{found[3]}<v>{text}</v></c>'

    return _FORMULA.sub(completed, xml.decode()).encode()
