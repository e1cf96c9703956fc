"""Surveying a LibreOffice workbook."""

import itertools
import re

from sim.sheets.cells import Unreadable
from sim.sheets.workbook.archive import Attributes, walk
from sim.sheets.workbook.survey import UNCALCULATED, Survey, check_total

CONTENT = "content.xml"
_CELLS = ("table-cell", "covered-table-cell")
_DRAWING = re.compile(
    rb"""<(/?)(?:draw:|dr3d:|office:annotation(?!-))(?:"[^"<]*"|'[^'<]*'|[^"'<>])*+>"""
)


def without_drawings(xml: bytes) -> bytes:
    """calamine would join the text of a shape, a picture or a comment to that of its cell."""
    kept, start, depth = [], 0, 0
    for tag in _DRAWING.finditer(xml):
        if not depth:
            kept.append(xml[start : tag.start()])
        depth += -1 if tag[1] else not tag[0].endswith(b"/>")
        start = tag.end()
    return b"".join([*kept, xml[start:]])


def survey_ods(parts: dict[str, bytes], name: str) -> dict[str, Survey]:
    """Every tab, since calamine reads them all on opening the file."""
    cells = _Cells(name)
    walk(parts.get("styles.xml", b"<styles/>"), cells.note_style)
    walk(parts[CONTENT], cells.start, cells.end, cells.text)
    return cells.surveys


class _Cells:
    """Follows the XML, in which any row or cell may stand for many that are alike."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.surveys: dict[str, Survey] = {}
        self.survey = Survey(name)
        self.rows = self.columns = range(0)
        self.cell: Attributes = {}
        self.shown = ""
        self.letters = 0
        self.has_paragraph = self.is_struck = False
        self.style = self.row_style = ""
        self.struck_styles: set[str] = set()
        self.column_styles: list[tuple[range, str]] = []

    def note_style(self, tag: str, attributes: Attributes) -> None:
        if tag in ("style", "default-style"):
            self.style = attributes.get("style:name", "none of a cell")
            if attributes.get("style:parent-style-name") in self.struck_styles:
                self.struck_styles.add(self.style)
        elif line := attributes.get("style:text-line-through-style"):
            (self.struck_styles.discard if line == "none" else self.struck_styles.add)(self.style)

    def start(self, tag: str, attributes: Attributes) -> None:
        self.note_style(tag, attributes)
        if tag == "table":
            tab = attributes.get("table:name", "")
            self.survey = self.surveys.setdefault(tab, Survey(f"{self.name}#{tab}"))
            self.rows, self.columns, self.column_styles = range(0), range(0), []
        elif tag == "table-column":
            self.columns = _next(self.columns, attributes.get("table:number-columns-repeated"))
            if (style := attributes.get("table:default-cell-style-name")) in self.struck_styles:
                self.column_styles.append((self.columns, style))
        elif tag == "table-row":
            self.rows = _next(self.rows, attributes.get("table:number-rows-repeated"))
            self.columns = range(0)
            self.row_style = attributes.get("table:default-cell-style-name", "")
            if attributes.get("table:visibility", "visible") != "visible":
                self.survey.hidden.append(self.rows)
        elif tag in _CELLS:
            self.columns = _next(self.columns, attributes.get("table:number-columns-repeated"))
            self.cell, self.shown, self.has_paragraph = attributes, "", False
            self.letters = len(attributes.get("office:string-value", ""))
            self.is_struck = self._style_of(attributes) in self.struck_styles
        elif tag == "span":
            self.is_struck |= attributes.get("text:style-name") in self.struck_styles
        elif tag == "p":
            self.has_paragraph = True
        elif tag == "s":  # a run of spaces
            self.letters += abs(int(attributes.get("text:c", 1)))

    def _style_of(self, cell: Attributes) -> str:
        of_column = (style for span, style in self.column_styles if self.columns[0] in span)
        return cell.get("table:style-name") or self.row_style or next(of_column, "")

    def text(self, text: str) -> None:
        self.shown = (self.shown + text).strip()[:40]
        self.letters += len(text)

    def end(self, tag: str) -> None:
        if tag == "table":
            check_total(self.surveys.values(), self.name)
        elif tag in _CELLS and any("value" in key or "formula" in key for key in self.cell):
            self._count_cell()

    def _count_cell(self) -> None:
        self.survey.reach(self.rows[-1], self.columns[-1])
        self.survey.count_text(self.letters * len(self.rows) * len(self.columns))
        down = _next(range(self.rows[0]), self.cell.get("table:number-rows-spanned"))
        across = _next(range(self.columns[0]), self.cell.get("table:number-columns-spanned"))
        if len(down) * len(across) > 1:
            self.survey.merged.append((down, across))
        if self.is_struck:
            self.survey.struck.update(itertools.product(self.rows, self.columns))
        if fault := self._fault():
            positions = itertools.product(self.rows, self.columns)
            self.survey.unreadable |= dict.fromkeys(positions, fault)

    def _fault(self) -> Unreadable | None:
        if self.cell.get("calcext:value-type") == "error":
            return Unreadable.error(self.shown)
        has_result = self.has_paragraph or "office:value-type" in self.cell
        return UNCALCULATED if "table:formula" in self.cell and not has_result else None


def _next(last: range, repeats: str | None) -> range:
    return range(last.stop, last.stop + max(1, int(repeats or 1)))
