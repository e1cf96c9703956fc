"""One cell: from what a person typed, or a spreadsheet stored, to a checked value."""

import datetime
import functools
import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from sim.errors import suggest
from sim.sheets.spec import Column

KINDS = ("int", "float", "bool", "text")
LONGEST_TEXT = 200
FORMULA_STARTS = ("=", "+", "-", "@")

# A spreadsheet writes TRUE and FALSE in its own language.
_YES = {"yes", "y", "true", "x", "1", "✓", "✔", "wahr", "vrai", "verdadero", "vero", "waar"}
_NO = {"no", "n", "false", "0", "falsch", "faux", "falso", "onwaar"}
# "Nothing here", and how the accounting format shows 0.
_DASH = re.compile("[-\u2010-\u2015\u2212\u2500\u30fc\ufe58\ufe63\uff0d\uff70]{1,3}")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_LOOKALIKES = _FULL_WIDTH | str.maketrans("‘’“”–—−", "''\"\"---")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:\d{3}")
_NUMBER_WORDS = {"int": "a whole number", "float": "a number"}
_ROUNDING = 1e-9  # what a formula's arithmetic may leave on a whole number


@dataclass(frozen=True)
class Unreadable:
    """A workbook's cell that has no value to give. It is a fault only if the game needs it."""

    cause: str

    @classmethod
    def error(cls, shown: str) -> "Unreadable":
        return cls(f"the cell shows the error {shown}. Mend its formula, or type the value.")


def tidy(text: str) -> str:
    """The text as it looks: one form of each accent, no stray or invisible spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def fold(name: str) -> str:
    """What is the same in all the ways of typing one row's name."""
    return tidy(name).casefold().translate(_LOOKALIKES)


@functools.lru_cache(maxsize=4096)
def fold_heading(heading: str) -> str:
    """Likewise for a column or a choice, in which spaces, hyphens and underscores are alike."""
    return re.sub(r"[ _-]", "", fold(heading).lstrip("'"))


def is_empty(cell: Any) -> bool:
    return cell == "" or (isinstance(cell, str) and not tidy(cell))


def is_unticked(cell: Any) -> bool:
    """Empty, or a box that a spreadsheet put in every row and that nobody ticked."""
    return cell is False or cell == "FALSE" or is_empty(cell)


def shown(cell: Any) -> str:
    """The cell for a message: short, and safe to print."""
    text = _as_text(cell) if isinstance(cell, str | int | float) else str(cell)
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:41])
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'


def blank_value(column: Column) -> Any:
    if column.default is not None:
        return float(column.default) if column.kind == "float" else column.default
    return {"int": 0, "float": 0.0, "bool": False, "text": ""}[column.kind]


def read_cell(cell: Any, column: Column) -> Any:
    """The cell's value, or a ValueError that gives the cause and the mend."""
    if isinstance(cell, str):
        cell = tidy(cell)
        if not cell or _means_nothing(cell, column):
            if column.required:
                raise ValueError(f"the cell is empty. Give {accepted(column)}.")
            return blank_value(column)
        if len(cell) > LONGEST_TEXT:
            raise ValueError(f"the cell has {len(cell):,} characters. Use at most {LONGEST_TEXT}.")
        if _ERROR.fullmatch(cell):
            cell = Unreadable.error(cell)
    if isinstance(cell, Unreadable):
        raise ValueError(cell.cause)
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        raise ValueError(
            f"{shown(cell)} is a date or a time, which a spreadsheet may have made of what was "
            f"typed. Clear the cell's format and give {accepted(column)}."
        )
    if not isinstance(cell, str | int | float):
        raise ValueError(f"{shown(cell)} is not a single value. Give {accepted(column)}.")
    return _READERS[column.kind](cell, column)


def accepted(column: Column) -> str:
    if column.kind in _NUMBER_WORDS:
        return f"{_NUMBER_WORDS[column.kind]} from {column.low:,} to {column.high:,}"
    if column.kind == "bool":
        return "yes or no"
    choices = [choice for choice in column.choices if choice]
    return f"one of {', '.join(choices)}" if choices else "some text"


def _means_nothing(text: str, column: Column) -> bool:
    is_free_text = column.kind == "text" and not column.choices
    return not is_free_text and bool(_DASH.fullmatch(_without_currency(text)))


def _without_currency(text: str) -> str:
    """As in "$3", "-$3" or "3 €". A sign between digits, or a second one, is left to be refused."""
    signs = [letter for letter in text if unicodedata.category(letter) == "Sc"]
    if len(signs) != 1:
        return text
    before, _, after = (part.strip() for part in text.partition(signs[0]))
    return before + after if before in ("", "-", "+") or not after else text


def _read_int(cell: str | float, column: Column) -> int:
    number = _read_number(cell, column)
    if abs(number - round(number)) > _ROUNDING:
        raise ValueError(f"{shown(cell)} is not a whole number.")
    return round(number)


def _read_float(cell: str | float, column: Column) -> float:
    """To the 15 digits that a spreadsheet shows, so that a workbook and its CSV agree."""
    return float(f"{_read_number(cell, column):.15g}") + 0.0  # which turns -0.0 into 0.0


def _read_number(cell: str | float, column: Column) -> float:
    number = _parse_number(cell, column) if isinstance(cell, str) else cell
    if number is None or isinstance(number, bool) or number != number:
        formula = isinstance(cell, str) and cell.lstrip("'").startswith("=")
        mend = " It is a formula's text: give its result." if formula else ""
        raise ValueError(f"{shown(cell)} is not {_NUMBER_WORDS[column.kind]}.{mend}")
    if not column.low - _ROUNDING <= number <= column.high + _ROUNDING:
        raise ValueError(f"{shown(cell)} is out of range. Use {column.low:,} to {column.high:,}.")
    return number


def _parse_number(cell: str, column: Column) -> float | None:
    text = _without_currency(cell.translate(_LOOKALIKES).removeprefix("'"))
    is_share = column.kind == "float" and text.endswith("%")
    text = text[:-1].strip() if is_share else text
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    if _THOUSANDS.fullmatch(text) and not is_share:
        large = int(re.sub("[.,]", "", text))
        if column.kind == "int" or column.low <= large <= column.high:
            mend = "without a point or a comma" if column.kind == "int" else f"{text}0 or {large}"
            raise ValueError(f"{shown(cell)} could mean {number:g} or {large}. Write it {mend}.")
    return number / 100 if is_share else number


def _read_bool(cell: str | float, column: Column) -> bool:
    word = _plain_word(cell).casefold()
    if word not in _YES and word not in _NO:
        raise ValueError(f"{shown(cell)} is neither yes nor no. Write yes, or leave it empty.")
    return word in _YES


def _read_text(cell: str | float, column: Column) -> str:
    text = _as_text(cell)
    if column.choices:
        word = _plain_word(cell)
        for choice in column.choices:
            # A hyphen before a number is its sign.
            if fold_heading(choice) == fold_heading(word) and (word[0] != "-" or word == choice):
                return choice
        if not column.required and not blank_value(column) and word.casefold() in ("none", "0"):
            return ""
        raise ValueError(
            f"{shown(cell)} is not a choice. {suggest(text, filter(None, column.choices))}"
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError(f"{shown(cell)} holds a control character. Type it again.")
    # In a CSV file, an apostrophe keeps a spreadsheet from taking text for a formula.
    return text[1:] if text[0] == "'" and text.lstrip("'").startswith(FORMULA_STARTS) else text


def _plain_word(cell: str | float) -> str:
    """The cell as text, in which "4,0" is "4"."""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", _as_text(cell))


def _as_text(cell: str | float) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float) and math.isfinite(cell):
        return f"{cell:.15g}"
    if isinstance(cell, int) and cell.bit_length() > 1000:  # Python refuses to print the longest
        return "a huge number"
    return tidy(str(cell))


_READERS = {"int": _read_int, "float": _read_float, "bool": _read_bool, "text": _read_text}
