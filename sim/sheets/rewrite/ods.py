"""Changing cells in a LibreOffice workbook, and marking them. All else stays as it is."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.dom import minidom

from sim.sheets.rewrite.edits import MARK_COLOUR, Edits, Position
from sim.sheets.workbook.ods import CONTENT

_ROWS, _COLUMNS = "table:number-rows-repeated", "table:number-columns-repeated"
_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPANS = ("table:number-rows-spanned", "table:number-columns-spanned")
_STYLE = "table:style-name"
_FORMATTING = "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"


def rewritten_ods(data: bytes, name: str, tabs: list[Edits]) -> tuple[bytes, list[str]]:
    """The copy, and warnings about its formulas."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        document = minidom.parseString(old.read(CONTENT))
        tables = document.getElementsByTagName("table:table")
        by_name = {table.getAttribute("table:name"): table for table in tables}
        found = [text for edits in tabs for text in _edit(by_name[edits.part.grid.tab], edits)]
        for entry in old.infolist():
            is_content = entry.filename == CONTENT
            new.writestr(entry, document.toxml("utf-8") if is_content else old.read(entry))
    return copy.getvalue(), found


def _edit(table: Any, edits: Edits) -> list[str]:
    formulas = {
        (number + 1, index): cell.getAttribute("table:formula").removeprefix("of:")
        for number, row in _counted(table.getElementsByTagName("table:table-row"), _ROWS)
        for index, cell in _counted(_cells_of(row), _COLUMNS)
        if cell.hasAttribute("table:formula")
    }
    for rows, indexes in edits.unmerged:
        _remove(_cell_at(table, (rows[0], indexes[0])), *_SPANS)
    for position, value in edits.values.items():
        formula = (cell := _cell_at(table, position)).getAttribute("table:formula")
        _put(cell, value)
        if formula and position in edits.totals:
            cell.setAttribute("table:formula", formula)
        elif position in edits.before:
            _mark(cell, edits.note(position, formulas.get(position, "")))
    return edits.formula_warnings(formulas)


def _cells_of(row: Any) -> list[Any]:
    return [node for node in row.childNodes if node.nodeName in _CELLS]


def _counted(nodes: list[Any], repeats: str) -> Iterator[tuple[int, Any]]:
    """Each with the index of the first row or cell that it stands for."""
    index = 0
    for node in nodes:
        yield index, node
        index += int(node.getAttribute(repeats) or 1)


def _cell_at(table: Any, position: Position) -> Any:
    row = _alone(table.getElementsByTagName("table:table-row"), position[0] - 1, _ROWS)
    while (cell := _alone(_cells_of(row), position[1], _COLUMNS)) is None:
        _add(row, _CELLS[0])
    return cell


def _alone(nodes: list[Any], wanted: int, repeats: str) -> Any:
    """The node of this index, split off from those that are alike."""
    for first, node in _counted(nodes, repeats):
        end = first + int(node.getAttribute(repeats) or 1)
        if wanted < end:
            for count, before in ((wanted - first, node), (end - wanted - 1, node.nextSibling)):
                if count:
                    others = node.parentNode.insertBefore(node.cloneNode(True), before)
                    others.setAttribute(repeats, str(count))
            _remove(node, repeats)
            return node
    return None


def _put(cell: Any, value: str | float) -> None:
    cell.tagName = cell.nodeName = _CELLS[0]
    kind = cell.getAttribute("office:value-type")
    _remove(cell, "table:formula", *(it for it, _ in cell.attributes.items() if "value" in it))
    for paragraph in [node for node in cell.childNodes if node.nodeName == "text:p"]:
        cell.removeChild(paragraph)
    if isinstance(value, str):
        kind = "string" if value else ""
    else:
        kind, value = kind if kind in ("currency", "percentage") else "float", f"{value:.15g}"
        cell.setAttribute("office:value", value)
    if kind:
        cell.setAttribute("office:value-type", kind)
        _add(cell, "text:p", value)


def _mark(cell: Any, note: str) -> None:
    notes = cell.getElementsByTagName("office:annotation")
    annotation = notes[0] if notes else _add(cell, "office:annotation")
    if annotation is not cell.firstChild:
        cell.insertBefore(annotation, cell.firstChild)
    _add(annotation, "text:p", note)
    cell.setAttribute(_STYLE, _marked_style(cell.ownerDocument, cell.getAttribute(_STYLE)))


def _marked_style(document: Any, old: str) -> str:
    """The name of a style like the old one, but coloured."""
    root, name = document.documentElement, f"{old}changed"
    if not (holders := root.getElementsByTagName("office:automatic-styles")):
        body = root.getElementsByTagName("office:body")[0]
        holders = [root.insertBefore(document.createElement("office:automatic-styles"), body)]
    holder = holders[0]
    styles = {
        it.getAttribute("style:name"): it for it in holder.getElementsByTagName("style:style")
    }
    if name not in styles:
        if old in styles:
            style = holder.appendChild(styles[old].cloneNode(True))
        else:
            style = _add(holder, "style:style")
            style.setAttribute("xmlns:style", "urn:oasis:names:tc:opendocument:xmlns:style:1.0")
            style.setAttribute("style:family", "table-cell")
            style.setAttribute("style:parent-style-name", old or "Default")
        style.setAttribute("style:name", name)
        tag = "style:table-cell-properties"
        looks = (style.getElementsByTagName(tag) or [_add(style, tag)])[0]
        looks.setAttribute("xmlns:fo", _FORMATTING)
        looks.setAttribute("fo:background-color", f"#{MARK_COLOUR}")
    return name


def _add(parent: Any, tag: str, text: str = "") -> Any:
    node = parent.appendChild(parent.ownerDocument.createElement(tag))
    if text:
        node.appendChild(parent.ownerDocument.createTextNode(text))
    return node


def _remove(node: Any, *attributes: str) -> None:
    for attribute in filter(node.hasAttribute, attributes):
        node.removeAttribute(attribute)
