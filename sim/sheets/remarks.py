"""Rows that are no components: headings between the rows, footnotes and totals."""

import math
import re
from collections.abc import Collection

from sim.sheets.cells import fold, is_unticked, shown
from sim.sheets.doubts import listed
from sim.sheets.layout import Layout
from sim.sheets.part import Entry, Part

_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|average)\b", re.IGNORECASE)
_REMARK = re.compile(r"[*†‡¹²³※]|//|--|==|#\D|(notes?|legend|todo) ?:|.*:$|(grand |sub-?)?totals?$")
_PERHAPS_REMARK = re.compile(r"[(\[]|(source|scale|key) ?:|(sum|average)$")
_SENTENCE = 7  # words: a longer text is no name
_CAPITALS = re.compile(r"[^\W\d_]{5}")  # fewer letters may be a name, such as NASA


def without_remarks(
    part: Part, layout: Layout, known: Collection[str]
) -> tuple[list[Entry], list[str]]:
    """The entries that are components, and warnings of those left out and those in doubt."""
    judge = _Judge(part, layout)
    kept: list[Entry] = []
    left_out, doubted = [], []
    for entry in part.entries:
        is_new = not entry.removes and fold(entry.name) not in known
        if is_new and judge.is_remark(entry, kept):
            left_out.append(judge.label(entry))
            part.totals += [(entry, summed)] if (summed := _summed_by(entry, kept)) else []
            continue
        if is_new and judge.may_be_remark(entry):
            doubted.append(judge.label(entry))
        kept.append(entry)
    source, warnings = part.grid.source, []
    if left_out:
        warnings.append(
            f"{source}: left out as a heading, a note or a total: {listed(left_out)}. "
            "To play such a row, fill in its values."
        )
    if doubted:
        warnings.append(
            f"{source}: played, though it may be a heading, a note or a total: {listed(doubted)}. "
            "Fill in its values, even with 0, or else delete it."
        )
    return kept, warnings


class _Judge:
    def __init__(self, part: Part, layout: Layout) -> None:
        self.grid, self.columns, self.layout = part.grid, part.header.columns, layout
        self.used = {
            entry.number: [
                at for at in self.columns if not is_unticked(self.grid.cell(entry.number, at))
            ]
            for entry in part.entries
        }
        # Only beside rows that have values does a row without any stand out.
        full = [entry for entry in part.entries if len(self.used[entry.number]) > 1]
        self.has_values = bool(full)
        self.has_capitals = any(self._text(entry).isupper() for entry in full)
        values = [it for it in self.columns.values() if it.name not in layout.naming]
        self.value_columns = sum(not it.optional for it in values)

    def label(self, entry: Entry) -> str:
        return f"row {entry.number} ({shown(self._text(entry))})"

    def is_remark(self, entry: Entry, above: list[Entry]) -> bool:
        text, used = self._text(entry), self.used[entry.number]
        if len(used) > 1:
            is_faulty = bool(entry.faults and _TOTAL.fullmatch(text.rstrip(": ")))
            return is_faulty or bool(_TOTAL.match(text) and _summed_by(entry, above))
        if not self.has_values or not text:
            return False
        is_banner = bool(self.grid.merged_with(entry.number, used[0]))
        is_shouted = text.isupper() and _CAPITALS.search(text) and not self.has_capitals
        if is_banner or is_shouted or len(text.split()) > _SENTENCE or _REMARK.match(text.lower()):
            return self._is_name(used[0]) or bool(entry.faults)
        if not self._is_name(used[0]):
            return bool(entry.faults) and _is_marked(text)
        return bool(entry.faults) or self.layout.spec.needs_values

    def may_be_remark(self, entry: Entry) -> bool:
        text = self._text(entry)
        if len(self.used[entry.number]) > 1:
            return text.rstrip(": ").casefold() in ("total", "totals", "subtotal", "sum")
        return _is_marked(text) or (self.has_values and self.value_columns > 1)

    def _is_name(self, index: int) -> bool:
        return self.columns[index].name in self.layout.naming

    def _text(self, entry: Entry) -> str:
        """The row's name if it has one, or else its first cell, if that is text."""
        cell = self.grid.cell(entry.number, self.used[entry.number][0])
        return entry.name or (cell.strip() if isinstance(cell, str) else "")


def _is_marked(text: str) -> bool:
    return bool(_REMARK.match(text.lower()) or _PERHAPS_REMARK.match(text.lower()))


def _summed_by(entry: Entry, above: list[Entry]) -> list[Entry]:
    """The rows just above it whose sums its numbers are, if there are any."""
    numbers = entry.numbers
    sums = dict.fromkeys(numbers, 0.0)
    for count, other in enumerate(reversed(above), 1):
        sums = {column: total + other.row[column] for column, total in sums.items()}
        if count > 1 and all(math.isclose(sums[it], numbers[it]) for it in numbers):
            return above[-count:] if any(numbers.values()) else []
    return []
