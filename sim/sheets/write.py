"""A sheet as a file for a designer to edit, and its legend."""

import csv
import io
import re
import textwrap
from typing import Any

from sim.sheets.cells import FORMULA_STARTS, accepted, blank_value
from sim.sheets.layout import Layout
from sim.sheets.spec import Column, Sheet

LEGEND_WIDTH = 96
_LEGEND_HEADINGS = ("Column", "What it does", "What it takes", "If empty")
_LEGEND_COLUMN_WIDTHS = (20, 70, 36, 16)
_LONGEST_DROP_DOWN = 255  # characters, in Excel


def as_csv(sheet: Sheet) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    columns = Layout.of(sheet).columns.values()
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(csv_text(column.name) for column in columns)
    writer.writerows(map(csv_text, cells) for cells in _cells(sheet))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheet: Sheet) -> bytes:
    """The sheet on one tab, and its legend on another."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _write_table(book, sheet)
        _write_legend(book, sheet)
    return file.getvalue()


def legend_text(sheet: Sheet, file_name: str) -> str:
    paragraphs = [textwrap.fill(note, LEGEND_WIDTH) for note in _notes(sheet)]
    rows = _legend_rows(sheet)
    margin = max(len(name) for name, *_ in rows) + 2
    lines = [
        textwrap.fill(
            f"{doc} ({takes}; if empty, {empty})".lstrip(),
            LEGEND_WIDTH,
            initial_indent=name.ljust(margin),
            subsequent_indent=" " * margin,
        )
        for name, doc, takes, empty in rows
    ]
    return "\n\n".join([f"{file_name}\n{'=' * len(file_name)}", *paragraphs, "\n".join(lines)])


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if not text or text.endswith((".", "?")) else f"{text}."


def _cells(sheet: Sheet) -> list[list[str | float]]:
    """A row of nothing but zeros spells them out, or it would look like a heading."""
    columns = list(Layout.of(sheet).columns.values())
    table = []
    for row in sheet.rows:
        cells = [_cell(row[column.name], column) for column in columns]
        is_bare = sum(cell != "" for cell in cells) <= 1
        table.append([as_cell(row[column.name]) for column in columns] if is_bare else cells)
    return table


def as_cell(value: Any) -> str | float:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value


def _cell(value: Any, column: Column) -> str | float:
    """Empty where that means the same, so that the values that matter stand out."""
    if not value and value == blank_value(column) and not column.required:
        return ""
    return as_cell(value)


def csv_text(cell: str | float) -> str:
    """An apostrophe keeps a spreadsheet from running the text. The reader drops it again."""
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip("'").startswith(FORMULA_STARTS) else cell
    text = f"{cell:.15g}"
    return text + "0" if re.fullmatch(r"-?[1-9]\d*\.\d{3}", text) else text  # 1.125 is not 1125


def _notes(sheet: Sheet) -> list[str]:
    spec = sheet.spec
    marks = {
        "second-hand": "These values are second-hand: likely right, but not checked against a box.",
        "stand-in": "These values are a stand-in for the real component. Replace them with yours.",
    }
    removal = f" 0 in {spec.removed_by} leaves a row out." if spec.removed_by else ""
    key = f" Each needs its own {' and '.join(spec.key)}." if spec.key else ""
    notes = [
        sentence(spec.doc),
        marks.get(spec.mark, ""),
        f"Add, change or delete any row. There may be up to {spec.most_rows:,}.{key}{removal} "
        "Columns may be in any order. Any column that you add is a note, and changes nothing in "
        f"the game{', except as listed here' if spec.other_columns else ''}.",
        spec.cannot_express and f"What this sheet cannot express: {sentence(spec.cannot_express)}",
    ]
    return [note for note in notes if note]


def _legend_rows(sheet: Sheet) -> list[tuple[str, str, str, str]]:
    layout = Layout.of(sheet)
    columns = [(column.name, column) for column in layout.declared]
    if sheet.spec.other_columns:
        examples = "".join(f"{column.name}, " for column in layout.others[:2])
        columns.append((f"{examples}..." if examples else "(any other)", sheet.spec.other_columns))
    return [(name, sentence(c.doc), accepted(c), _if_empty(c)) for name, c in columns]


def _if_empty(column: Column) -> str:
    if column.required:
        return "an error"
    return str(as_cell(blank_value(column))) or ("none" if column.kind == "text" else "not used")


def _write_table(book: Any, sheet: Sheet) -> None:
    tab = book.add_worksheet(sheet.spec.name[:31])
    heading = {"bold": True, "bottom": 1, "bg_color": "#EEEEEE"}
    table = _cells(sheet)
    for index, column in enumerate(Layout.of(sheet).columns.values()):
        cells = [row[index] for row in table]
        width = min(40, max(len(str(cell)) for cell in [column.name, *cells]) + 3)
        # Without the format for text, "1-2" becomes a date as it is typed.
        style = {"num_format": "@"} if column.kind == "text" else {"align": "center"}
        tab.set_column(index, index, width, book.add_format(style))
        tab.write_string(0, index, column.name, book.add_format(style | heading))
        for number, cell in enumerate(cells, 1):
            if not isinstance(cell, str):
                tab.write_number(number, index, cell)
            elif cell:
                tab.write_string(number, index, cell)
        if validation := _validation(column):
            tab.data_validation(1, index, sheet.spec.most_rows, index, validation)
    tab.freeze_panes(1, 1)


def _validation(column: Column) -> dict[str, Any] | None:
    """Lets the spreadsheet object as the value is typed."""
    choices = [choice for choice in column.choices if choice]
    listed = ",".join(choices)
    if kind := {"int": "integer", "float": "decimal"}.get(column.kind):
        limits = {"criteria": "between", "minimum": column.low, "maximum": column.high}
        return {"validate": kind, **limits, "error_message": f"Give {accepted(column)}."}
    if choices and len(listed) <= _LONGEST_DROP_DOWN and listed.count(",") < len(choices):
        return {"validate": "list", "source": choices}
    return None


def _write_legend(book: Any, sheet: Sheet) -> None:
    tab = book.add_worksheet("Legend" if sheet.spec.name.lower() != "legend" else "About")
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    heading = book.add_format({"bold": True, "bottom": 1})
    for index, width in enumerate(_LEGEND_COLUMN_WIDTHS):
        tab.set_column(index, index, width, wrapped)
    notes = _notes(sheet)
    for number, note in enumerate(notes):
        tab.write_string(number, 1, note)
    for number, cells in enumerate([_LEGEND_HEADINGS, *_legend_rows(sheet)]):
        for index, cell in enumerate(cells):
            tab.write_string(len(notes) + 1 + number, index, cell, wrapped if number else heading)
