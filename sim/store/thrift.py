"""As much of Thrift's compact protocol as Parquet's headers need."""

from typing import Any

Struct = dict[int, Any]  # by field number, in rising order and at most 15 apart


class Long(int):
    """A field of 64 bits. Any other whole number has 32."""


_KINDS = {int: 5, Long: 6, str: 8, list: 9, dict: 12}
_LONG_LIST = 15


def varint(number: int) -> bytes:
    digits = bytearray()
    while number > 0x7F:
        digits.append(number & 0x7F | 0x80)
        number >>= 7
    digits.append(number)
    return bytes(digits)


def encode(value: Any) -> bytes:
    """A struct, a list that is not empty, text, or a whole number that is not negative."""
    if isinstance(value, int):
        return varint(value << 1)
    if isinstance(value, str):
        return varint(len(text := value.encode())) + text
    if isinstance(value, list):
        count, kind = len(value), _KINDS[type(value[0])]
        head = bytes([min(count, _LONG_LIST) << 4 | kind])
        return b"".join([head, varint(count) if count >= _LONG_LIST else b"", *map(encode, value)])
    pieces, last = [], 0
    for number, field in value.items():
        pieces += [bytes([(number - last) << 4 | _KINDS[type(field)]]), encode(field)]
        last = number
    return b"".join([*pieces, b"\0"])
