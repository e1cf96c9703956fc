"""Surveying a LibreOffice workbook."""

import itertools

from sim.sheets.cells import Unreadable
from sim.sheets.workbook.archive import Attributes, walk
from sim.sheets.workbook.survey import UNCALCULATED, Survey, check_total

CONTENT = "content.xml"
_CELLS = ("table-cell", "covered-table-cell")


def survey_ods(parts: dict[str, bytes], name: str) -> dict[str, Survey]:
    """Every tab, since calamine reads them all on opening the file."""
    cells = _Cells(name)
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
        self.has_paragraph = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            tab = attributes.get("table:name", "")
            self.survey = self.surveys.setdefault(tab, Survey(f"{self.name}#{tab}"))
            self.rows = range(0)
        elif tag == "table-row":
            self.rows = _next(self.rows, attributes.get("table:number-rows-repeated"))
            self.columns = range(0)
        elif tag in _CELLS:
            self.columns = _next(self.columns, attributes.get("table:number-columns-repeated"))
            self.cell, self.shown, self.has_paragraph = attributes, "", False
            self.letters = len(attributes.get("office:string-value", ""))
        elif tag == "p":
            self.has_paragraph = True
        elif tag == "s":  # a run of spaces
            self.letters += abs(int(attributes.get("text:c", 1)))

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
        if spanned := int(self.cell.get("table:number-rows-spanned", 1)) - 1:
            self.survey.merged.append((self.rows[0], self.rows[0] + spanned, self.columns[0]))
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
