"""Surveying an Excel workbook."""

import re

from sim.sheets.cells import Unreadable
from sim.sheets.workbook.archive import MOST_UNPACKED_BYTES, Attributes, walk
from sim.sheets.workbook.survey import UNCALCULATED, Survey

WORKBOOK = "xl/workbook.xml"
_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d{0,6})")


class Xlsx:
    """calamine reads an xlsx file's tabs one by one, so only those that are used are surveyed."""

    def __init__(self, parts: dict[str, bytes], name: str) -> None:
        self.parts = {path.lower(): content for path, content in parts.items()}
        self.name = name
        links = _elements(self.parts["xl/_rels/workbook.xml.rels"], "Relationship")
        paths = {link["Id"]: link["Target"].lower().lstrip("/") for link in links}
        self.paths = {
            tab["name"]: "xl/" + paths[_link_of(tab)].removeprefix("xl/")
            for tab in _elements(self.parts[WORKBOOK], "sheet")
        }
        self.awaits_calculation = any(
            settings.get("fullCalcOnLoad") in ("1", "true")
            for settings in _elements(self.parts[WORKBOOK], "calcPr")
        )
        self.texts = _SharedTexts(self.parts.get("xl/sharedstrings.xml", b"<sst/>"))
        self.struck_styles = _struck_styles(self.parts.get("xl/styles.xml", b"<styleSheet/>"))

    def survey(self, tab: str) -> Survey:
        cells = _Cells(Survey(f"{self.name}#{tab}"), self.texts, self.struck_styles)
        walk(self.parts[self.paths[tab]], cells.start, cells.end, cells.text)
        # A library that cannot calculate stores 0 for a formula, and asks Excel to do it.
        if self.awaits_calculation:
            zeros = (position for position, result in cells.results.items() if result == "0")
            cells.survey.unreadable |= dict.fromkeys(zeros, UNCALCULATED)
        return cells.survey


class _Cells:
    """Follows a tab's XML, in which a cell is <c r="B2" t="type"><f>formula</f><v>value</v></c>."""

    def __init__(self, survey: Survey, texts: "_SharedTexts", struck_styles: set[str]) -> None:
        self.survey, self.texts, self.struck_styles = survey, texts, struck_styles
        self.is_struck = False
        self.results: dict[tuple[int, int], str] = {}  # of formulas
        self.row = self.column = -1
        self.kind = self.inside = self.value = ""
        self.children: set[str] = set()

    def start(self, tag: str, attributes: Attributes) -> None:
        self.inside = tag
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            if attributes.get("hidden") in ("1", "true") or attributes.get("ht") in ("0", "0.0"):
                self.survey.hidden.append(range(self.row, self.row + 1))
        elif tag == "c":
            address = attributes.get("r")
            self.row, self.column = _position(address) if address else (self.row, self.column + 1)
            self.kind, self.value, self.children = attributes.get("t", ""), "", set()
            self.is_struck = attributes.get("s", "0") in self.struck_styles
        elif _strikes(tag, attributes):  # some of the cell's own text
            self.is_struck = True
        elif tag in ("f", "v", "is"):
            self.children.add(tag)
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            (top, left), (bottom, right) = _position(first), _position(last or first)
            self.survey.merged.append((range(top, bottom + 1), range(left, right + 1)))

    def text(self, text: str) -> None:
        if self.inside == "v":
            self.value = (self.value + text)[:40]

    def end(self, tag: str) -> None:
        self.inside = ""
        if tag != "c" or not self.children:
            return
        position = self.row, self.column
        self.survey.reach(*position)
        is_shared = self.kind == "s" and self.value
        if self.is_struck or (is_shared and int(self.value) in self.texts.struck):
            self.survey.struck.add(position)
        if is_shared:
            self.survey.count_text(self.texts.lengths[int(self.value)])
        elif self.kind == "e":
            self.survey.unreadable[position] = Unreadable.error(self.value)
        elif "f" in self.children:
            is_text = "is" in self.children or (self.kind == "str" and "v" in self.children)
            if self.value or is_text:
                self.results[position] = self.value
            else:
                self.survey.unreadable[position] = UNCALCULATED


def _position(address: str) -> tuple[int, int]:
    found = _ADDRESS.fullmatch(address.upper())
    if not found:
        raise ValueError(f"{address} is no cell's address")
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


def _elements(xml: bytes, wanted: str) -> list[Attributes]:
    found: list[Attributes] = []
    walk(xml, lambda tag, attributes: found.append(attributes) if tag == wanted else None)
    return found


def _link_of(tab: Attributes) -> str:
    return next(value for key, value in tab.items() if key.endswith(":id"))


def _strikes(tag: str, attributes: Attributes) -> bool:
    return tag == "strike" and attributes.get("val") not in ("0", "false")


def _struck_styles(xml: bytes) -> set[str]:
    """The numbers of the cell styles whose font is struck out."""
    fonts: list[bool] = []
    styles: list[int] = []  # the font of each
    section = ""

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal section
        if tag in ("fonts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("fonts", "font"):
            fonts.append(False)
        elif section == "fonts" and _strikes(tag, attributes):
            fonts[-1] = True
        elif (section, tag) == ("cellXfs", "xf"):
            styles.append(int(attributes.get("fontId", 0)))

    walk(xml, start)
    return {str(number) for number, font in enumerate(styles) if any(fonts[font : font + 1])}


class _SharedTexts:
    """The file holds each text once, and calamine once for each cell."""

    def __init__(self, xml: bytes) -> None:
        self.lengths: list[int] = []
        self.struck: set[int] = set()  # those of which some part is struck out
        walk(xml, self._start, text=self._text)

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag == "si":
            self.lengths.append(0)
        elif _strikes(tag, attributes):
            self.struck.add(len(self.lengths) - 1)
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MOST_UNPACKED_BYTES:
            raise ValueError("calamine would make room for more texts than there can be")

    def _text(self, text: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(text)
