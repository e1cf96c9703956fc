"""Text for a terminal. Users' names stay as typed: nothing here reads markup."""

import textwrap
import unicodedata
from collections.abc import Sequence

WIDTH = 100


def wrapped(text: str, indent: str = "") -> list[str]:
    """Words are never split, so that a name or a path can be copied."""
    lines = textwrap.wrap(text, WIDTH - len(indent), break_long_words=False, break_on_hyphens=False)
    return [indent + line for line in lines]


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def aligned(rows: Sequence[Sequence[str]], indent: str = "  ") -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        indent
        + "  ".join(
            text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def printable(text: str) -> str:
    """With control characters spelled out: XML cannot hold them, and they would break a table."""
    return "".join(it if it.isprintable() or it == "\n" else ascii(it)[1:-1] for it in text)
