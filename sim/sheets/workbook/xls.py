"""Surveying an Excel 97-2003 workbook: records, in a stream of a "compound file"."""

import struct
from collections.abc import Iterator

from sim.errors import InputError
from sim.sheets.cells import Unreadable
from sim.sheets.workbook.survey import Survey, check_total

_FORMULA, _END, _PASSWORD, _TAB, _NUMBERS, _MERGED = 0x06, 0x0A, 0x2F, 0x85, 0xBD, 0xE5
_EXTENT, _BOOL_OR_ERROR, _ROW, _FONT, _STYLE = 0x200, 0x205, 0x208, 0x31, 0xE0
_HIDDEN, _STRUCK = 0x20, 0x08  # flags of a row and of a font
_CELLS = {_FORMULA, _NUMBERS, _BOOL_OR_ERROR, 0xD6, 0xFD, 0x203, 0x204, 0x27E}
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_FORMAT_ROWS, _FORMAT_COLUMNS = 65_536, 256

_LAST_SECTOR = 0xFFFFFFFA  # greater numbers end a chain
_SMALL_SECTOR = 64


def survey_xls(data: bytes, name: str) -> dict[str, Survey]:
    """Every tab, since calamine reads them all on opening the file."""
    streams = _CompoundFile(data)
    locked = InputError(f"{name}: the workbook has a password. Save a copy without one.")
    if "EncryptedPackage" in streams.entries:
        raise locked
    stream = streams.read("Workbook")
    surveys: dict[str, Survey] = {}
    struck = _struck_styles(_records(stream, 0))
    for kind, body in _records(stream, 0):
        if kind == _PASSWORD:
            raise locked
        if kind == _TAB:
            start, _, _, is_wide = struct.unpack_from("<IHB?", body)
            tab = body[8:].decode("utf-16-le" if is_wide else "latin-1")
            surveys[tab] = _survey_tab(_records(stream, start), Survey(f"{name}#{tab}"), struck)
            check_total(surveys.values(), name)
    return surveys


def _struck_styles(records: Iterator[tuple[int, bytes]]) -> set[int]:
    """The numbers of the cell styles whose font is struck out."""
    fonts, styles = [], []
    for kind, body in records:
        if kind == _PASSWORD:  # the rest is scrambled
            break
        if kind == _FONT:
            fonts.append(body[2] & _STRUCK)
        elif kind == _STYLE:
            styles.append(int.from_bytes(body[:2], "little"))
    fonts.insert(4, 0)  # the format has no font of this number
    return {number for number, font in enumerate(styles) if any(fonts[font : font + 1])}


def _styles_in(kind: int, body: bytes) -> list[int]:
    """Of each of the record's cells: one may hold several numbers side by side."""
    if kind == _NUMBERS:
        return [style for style, _ in struct.iter_unpack("<HI", body[4:-2])]
    return [int.from_bytes(body[4:6], "little")]


def _survey_tab(records: Iterator[tuple[int, bytes]], survey: Survey, struck: set[int]) -> Survey:
    for kind, body in records:
        if kind in _CELLS:
            row, column = struct.unpack_from("<HH", body)
            survey.reach(row, int.from_bytes(body[-2:], "little") if kind == _NUMBERS else column)
            styles = enumerate(_styles_in(kind, body), column)
            survey.struck |= {(row, at) for at, style in styles if style in struck}
            if error := _error_in(kind, body):
                survey.unreadable[row, column] = Unreadable.error(error)
        elif kind == _MERGED:
            areas = struct.iter_unpack("<4H", body[2:])
            survey.merged += [(range(it[0], it[1] + 1), range(it[2], it[3] + 1)) for it in areas]
        elif kind == _ROW and body[12] & _HIDDEN:
            row = int.from_bytes(body[:2], "little")
            survey.hidden.append(range(row, row + 1))
        elif kind == _EXTENT:  # calamine makes room for as much as this claims
            top, bottom, left, right = struct.unpack_from("<IIHH", body)
            if not (top <= bottom <= _FORMAT_ROWS and left <= right <= _FORMAT_COLUMNS):
                raise ValueError("the tab's extent is impossible")
    return survey


def _error_in(kind: int, body: bytes) -> str:
    value = body[6:14]
    if kind == _BOOL_OR_ERROR and value[1]:
        return _ERRORS.get(value[0], "#N/A")
    if kind == _FORMULA and value[0] == 2 and value[6:] == b"\xff\xff":
        return _ERRORS.get(value[2], "#N/A")
    return ""


def _records(stream: bytes, position: int) -> Iterator[tuple[int, bytes]]:
    while True:
        kind, size = struct.unpack_from("<HH", stream, position)
        if kind == _END:
            return
        yield kind, stream[position + 4 : position + 4 + size]
        position += 4 + size


class _CompoundFile:
    """Named streams, each a chain of sectors. A table gives the sector that follows each one."""

    def __init__(self, data: bytes) -> None:
        self.size = {9: 512, 12: 4096}[data[30]]
        self.sectors = data[self.size :]
        tables, directory, _, self.small_below, self.small_table, small_tables, more, extra = (
            struct.unpack_from("<8I", data, 44)
        )
        if max(tables, small_tables, extra) * self.size > len(data):
            raise ValueError("the header counts more sectors than there are")
        places = _numbers(data[76:512])
        for _ in range(extra):
            *further, more = _numbers(self._sector(more))
            places += further
        if more < _LAST_SECTOR:
            raise ValueError("the list of tables does not end")
        self.table = _numbers(b"".join(map(self._sector, places[:tables])))
        listing = struct.iter_unpack("<64s52xII4x", self._chain(directory))
        entries = [
            (name.decode("utf-16-le", "replace").partition("\0")[0], (first, length))
            for name, first, length in listing
        ]
        self.root = entries[0][1][0]
        self.entries = dict(reversed(entries))  # an embedded workbook comes after the real one

    def read(self, name: str) -> bytes:
        first, length = self.entries[name]
        small_sectors, table = self._chain(self.root), _numbers(self._chain(self.small_table))
        if length >= self.small_below:
            return self._chain(first)[:length]
        return _follow(first, table, small_sectors, _SMALL_SECTOR)[:length]

    def _sector(self, number: int) -> bytes:
        return self.sectors[number * self.size : (number + 1) * self.size]

    def _chain(self, first: int) -> bytes:
        return _follow(first, self.table, self.sectors, self.size)


def _follow(number: int, table: list[int], sectors: bytes, size: int) -> bytes:
    pieces: dict[int, bytes] = {}
    while number < _LAST_SECTOR:
        if number in pieces:
            raise ValueError("a chain of sectors is a loop")
        pieces[number] = sectors[number * size : (number + 1) * size]
        number = table[number]
    return b"".join(pieces.values())


def _numbers(data: bytes) -> list[int]:
    return list(struct.unpack(f"<{len(data) // 4}I", data))
