"""Writing columns of numpy as a Parquet file.

Our columns are small whole numbers, or numbers that stand for names. So each already is the list
of indexes into a dictionary that Parquet wants, which polars and pyarrow would rebuild by hashing
every value, in five times as long. The numbers of the fields are those of `parquet.thrift`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import zstandard

from sim.store.thrift import Long, Struct, encode, varint

MAGIC = b"PAR1"
LARGEST_DICTIONARY = 2**16
_TYPES = {"bool": 0, "int": 2, "float": 5, "text": 6}
_PLAIN, _RLE, _RLE_DICTIONARY = 0, 3, 8  # encodings
_DATA_PAGE, _DICTIONARY_PAGE = 0, 2
_OPTIONAL, _UTF8, _ZSTD = 1, 0, 6

Page = tuple[int, Struct, bytes]  # its kind, the header for that kind, and its content


def parquet_of(
    columns: Mapping[str, Any], types: Mapping[str, str], metadata: Mapping[str, str] | None = None
) -> bytes:
    """One row group. A text column comes as (numbers, the names that they stand for)."""
    first = next(iter(columns.values()))
    rows = Long(len(first[0] if isinstance(first, tuple) else first))
    content, compressor, chunks = bytearray(MAGIC), zstandard.ZstdCompressor(level=1), []
    for name, values in columns.items():
        starts, plain_size = [], 0
        for kind, details, page in _pages(values, types[name], rows):
            packed = compressor.compress(page)
            header = {
                1: kind,
                2: len(page),
                3: len(packed),
                5 if kind == _DATA_PAGE else 7: details,
            }
            starts.append(Long(len(content)))
            content += (encoded := encode(header))
            content += packed
            plain_size += len(encoded) + len(page)
        chunks.append(_chunk(name, types[name], rows, starts, plain_size, len(content)))
    fields = [{4: "root", 5: len(columns)}, *(_field(name, types[name]) for name in columns)]
    group = {1: chunks, 2: Long(sum(chunk[3][6] for chunk in chunks)), 3: rows}
    footer = {1: 2, 2: fields, 3: rows, 4: [group]}
    if metadata:
        footer[5] = [{1: key, 2: value} for key, value in metadata.items()]
    ending = encode(footer | {6: "evenhand"})
    return b"".join([content, ending, len(ending).to_bytes(4, "little"), MAGIC])


def _field(name: str, kind: str) -> Struct:
    text = {6: _UTF8, 10: {1: {}}} if kind == "text" else {}
    return {1: _TYPES[kind], 3: _OPTIONAL, 4: name, **text}


def _chunk(name: str, kind: str, rows: Long, starts: list[Long], size: int, end: int) -> Struct:
    """Where a column lies in the file. Of two pages, the first is its dictionary."""
    has_dictionary = len(starts) > 1
    encodings = [_PLAIN, _RLE, *[_RLE_DICTIONARY] * has_dictionary]
    sizes = {5: rows, 6: Long(size), 7: Long(end - starts[0])}
    places = {9: starts[-1], 11: starts[0]} if has_dictionary else {9: starts[0]}
    return {2: Long(0), 3: {1: _TYPES[kind], 2: encodings, 3: [name], 4: _ZSTD, **sizes, **places}}


def _pages(values: Any, kind: str, rows: int) -> list[Page]:
    if kind == "text":
        numbers, names = values
        names = names if len({*names}) > 1 else names[:1]
        return _indexed(_plain_text(names), len(names), numbers)
    if kind == "int":
        values = np.ascontiguousarray(values)
        least = int(values.min())
        if (count := int(values.max()) - least + 1) <= min(LARGEST_DICTIONARY, rows):
            dictionary = (np.arange(count, dtype="<i8") + least).tobytes()
            return _indexed(dictionary, count, values, least)
    if kind == "bool":
        return [_data(_PLAIN, rows, np.packbits(values, bitorder="little").tobytes())]
    return [_data(_PLAIN, rows, values.astype("<i8" if kind == "int" else "<f8").tobytes())]


def _plain_text(names: Sequence[str]) -> bytes:
    return b"".join(len(text).to_bytes(4, "little") + text for text in map(str.encode, names))


def _indexed(dictionary: bytes, count: int, values: np.ndarray, least: int = 0) -> list[Page]:
    """Indexes of whole bytes, for packed eight at a time they are just an array."""
    width, rows = next(size for size in (1, 2, 4) if count <= 256**size), len(values)
    if count == 1:
        run = varint(rows << 1) + bytes(width)
    else:
        indexes = np.zeros(-(-rows // 8) * 8, f"<u{width}")
        indexes[:rows] = values
        indexes[:rows] -= least % 256**width  # both wrap round alike
        run = varint(len(indexes) // 8 << 1 | 1) + indexes.tobytes()
    data = _data(_RLE_DICTIONARY, rows, bytes([8 * width]) + run)
    return [(_DICTIONARY_PAGE, {1: count, 2: _PLAIN}, dictionary), data]


def _data(encoding: int, rows: int, values: bytes) -> Page:
    none_is_null = varint(rows << 1) + b"\1"
    levels = len(none_is_null).to_bytes(4, "little") + none_is_null
    return _DATA_PAGE, {1: int(rows), 2: encoding, 3: _RLE, 4: _RLE}, levels + values
