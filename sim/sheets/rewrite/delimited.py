"""Changing cells in a text file, and no other character."""

import codecs
import re
import unicodedata

from sim.errors import InputError
from sim.sheets.rewrite.edits import Edits
from sim.sheets.write import csv_text

_BY_MARK = {  # these keep the mark as a character, and so the order of the bytes
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_AROUND_NUMBER = re.compile(r"([^\d+-]*)[+-]?\d[\d.,]*(\D*)")


def rewritten_text(data: bytes, edits: Edits) -> bytes:
    grid = edits.part.grid
    encoding = next((it for mark, it in _BY_MARK.items() if data.startswith(mark)), grid.encoding)
    text = data.decode(encoding)
    body = text.lstrip("\ufeff").removesuffix("\x1a")
    before, _, after = text.partition(body)
    lines, ends = _split(body, grid.separator)
    for (number, index), value in edits.values.items():
        cells = lines[number - 1]
        cells += [""] * (index + 1 - len(cells))
        cells[index] = _like(cells[index], value, grid.separator)
    body = "".join(grid.separator.join(it) + end for it, end in zip(lines, ends, strict=True))
    try:
        return (before + body + after).encode(encoding)
    except UnicodeEncodeError as error:
        raise InputError(
            f'{grid.source}: its encoding, {encoding}, has no "{error.object[error.start]}". '
            "Save it as UTF-8."
        ) from None


def _split(text: str, separator: str) -> tuple[list[list[str]], list[str]]:
    """Each row's cells just as they are written, and each row's line end."""
    mark = re.escape(separator)
    cell = re.compile(rf'((?: *"(?:[^"]|"")*+")?[^{mark}\r\n]*)({mark}|\r\r\n|\r\n|\r|\n|\Z)')
    lines: list[list[str]] = [[]]
    ends = []
    for found in cell.finditer(text):
        lines[-1].append(found[1])
        if found[2] != separator:
            ends.append(found[2])
            if not found[2]:
                break
            lines.append([])
    return lines, ends


def _like(old: str, value: str | float, separator: str) -> str:
    """The new cell, with the old one's quotation marks, currency sign and decimal comma."""
    text, bare = csv_text(value), old.strip().strip('"')
    if not isinstance(value, str):
        has_comma = "," in bare or (separator == ";" and "." not in bare)
        text = text.replace(".", ",") if has_comma else text
        around = _AROUND_NUMBER.fullmatch(bare)
        if around and any(unicodedata.category(letter) == "Sc" for letter in bare):
            text = around[1] + text + around[2]
    if old.lstrip().startswith('"') or separator in text or '"' in text:
        text = '"' + text.replace('"', '""') + '"'
    return old[: len(old) - len(old.lstrip(" "))] + text
