"""As much of Thrift's compact protocol as Parquet's headers need."""

import functools
from collections.abc import Callable
from typing import Any

Struct = dict[int, Any]  # by field number, in rising order and at most 15 apart


class Long(int):
    """A field of 64 bits. Any other whole number has 32."""


_KINDS = {int: 5, Long: 6, str: 8, list: 9, dict: 12}
_LONG_LIST = 15


@functools.lru_cache(maxsize=1024)
def varint(number: int) -> bytes:
    digits = bytearray()
    while number > 0x7F:
        digits.append(number & 0x7F | 0x80)
        number >>= 7
    digits.append(number)
    return bytes(digits)


def encode(value: Any) -> bytes:
    """A struct, a list that is not empty, text, or a whole number that is not negative."""
    return _ENCODERS[type(value)](value)


def _number(number: int) -> bytes:
    return varint(number << 1)


def _text(text: str) -> bytes:
    return varint(len(encoded := text.encode())) + encoded


def _list(values: list[Any]) -> bytes:
    count, kind = len(values), type(values[0])
    head = bytes([min(count, _LONG_LIST) << 4 | _KINDS[kind]])
    more = varint(count) if count >= _LONG_LIST else b""
    return b"".join([head, more, *map(_ENCODERS[kind], values)])


def _struct(fields: Struct) -> bytes:
    content, last = bytearray(), 0
    for number, value in fields.items():
        content.append((number - last) << 4 | _KINDS[kind := type(value)])
        content += _ENCODERS[kind](value)
        last = number
    return bytes(content) + b"\0"


_ENCODERS: dict[type, Callable[[Any], bytes]] = {
    int: _number, Long: _number, str: _text, list: _list, dict: _struct
}  # fmt: skip
