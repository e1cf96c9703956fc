"""Dotted keys, which name any setting, and values as they are typed on a command line."""

import copy
import json
import math
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from sim.errors import InputError
from sim.given import as_setting

MOST_CELLS = 100_000
SEARCH_STEPS = 20  # at least, in a range of fractions that gives no step
KeyPath = tuple[str, ...]

_NUMBER = r"-?\d{1,18}(?:\.\d{1,18})?"
_RANGE = re.compile(rf"({_NUMBER})\.\.({_NUMBER})(?::({_NUMBER}))?")
_QUOTED = r""""(?:\\.|[^"\\])*"|'[^']*'"""
_PART = re.compile(rf"(?:^|\.)(?:({_QUOTED})(?=\.|\Z)|([^.]*))", re.DOTALL)
_ASSIGNMENT = re.compile(rf"((?:(?<![^.])(?:{_QUOTED})(?=\.|\s*=)|[^=])*+)=(.*)", re.DOTALL)


def path_of(key: str) -> KeyPath:
    """Any part may be quoted. Dots between the first and the last are a name's, as in "Dr. Wu"."""
    parts = [_unquoted(quoted) if quoted else bare for quoted, bare in _PART.findall(key.strip())]
    return (parts[0], ".".join(parts[1:-1]), parts[-1]) if len(parts) > 3 else tuple(parts)


def key_of(*path: str) -> str:
    """The key that names this path on a command line, whatever its names hold."""
    plain = ".".join(path)
    if "=" not in plain and path_of(plain) == path:
        return plain
    return ".".join(it if re.fullmatch(r"[\w*-]+", it) else _quoted(it) for it in path)


def _quoted(name: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'


def _unquoted(part: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", part[1:-1]) if part[0] == '"' else part[1:-1]


def row_and_column(row: str, column: str, is_row: Callable[[str], bool]) -> tuple[str, str]:
    """An unquoted key is split at its last dot. If that names no row, the dot was the column's."""
    whole = f"{row}.{column}"
    dots = [at for at in range(len(row), 0, -1) if whole[at] == "." and is_row(whole[:at])]
    return (whole[: dots[0]], whole[dots[0] + 1 :]) if dots else (row, column)


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted dotted key as nested tables. This gives the dotted keys back."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def with_value(table: dict[str, Any], path: KeyPath, value: Any) -> dict[str, Any]:
    """A copy of nested tables with one value set."""
    if len(path) > 1:
        inner = table.get(path[0])
        value = with_value(inner if isinstance(inner, dict) else {}, path[1:], value)
    return {**table, path[0]: copy.copy(value)}


def shown(value: Any) -> str:
    """A value as a user would type it."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return value if isinstance(value, str) else json.dumps(value, default=str)


def as_toml(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else shown(value)


def parse_value(text: str) -> Any:
    """TOML, or else a bare word, or a list of bare words: the shell has often eaten the quotes."""
    text = text.strip()
    try:
        value = tomllib.loads(f"value = {text}")["value"]
        json.dumps(value)  # a word such as 2024-01-01 is not meant as a date
        is_cut_short = "#" in text and not isinstance(value, str | list | dict)
        return text if is_cut_short or value == {} else value  # an empty table would set nothing
    except (ValueError, TypeError, RecursionError):
        if text.startswith("[") and text.endswith("]") and text.count("[") < 20:
            return [parse_value(item) for item in _split_at_commas(text[1:-1])]
        return text


def _split_at_commas(text: str) -> list[str]:
    """Split at the commas that are outside brackets and double quotes."""
    items, depth = [""], 0
    for piece in re.findall(r'"(?:\\.|[^"\\])*"|.', text, re.DOTALL):
        depth += (piece in "[{") - (piece in "]}")
        if piece == "," and depth == 0:
            items.append("")
        else:
            items[-1] += piece
    return [item.strip() for item in items if item.strip()]


def parse_values(text: str, is_search: bool = False) -> list[Any]:
    """The values of "a,b,c", where any item may be a range such as 10..30:5."""
    values: list[Any] = []
    for item in _split_at_commas(text):
        if match := _RANGE.fullmatch(item):
            values += _expand(match, is_search)
        elif re.match(rf"{_NUMBER}\.\.", item):
            raise InputError(f'"{item}" is not a range. Write it as 10..30 or 10..30:5.')
        else:
            values.append(parse_value(item))
    return values


def distinct_values(given: Any, is_search: bool = False) -> list[Any]:
    """What a key is varied over, from a list or from a text such as "2..4".

    A search plays only some of the values, so it can take a range of fractions with no step.
    """
    values = as_setting(parse_values(given, is_search) if isinstance(given, str) else given)
    if not isinstance(values, list | range) or not values:
        raise InputError('give a list of values, such as [2, 3, 4], or a range, "2..4".')
    if len(values) > MOST_CELLS:
        raise InputError(f"{len(values):,} values; a sweep may have {MOST_CELLS:,} cells.")
    return list({shown(value): value for value in values}.values())


def _expand(match: re.Match[str], is_search: bool) -> list[float]:
    text, first, last = match[0], Decimal(match[1]), Decimal(match[2])
    step, span = Decimal(match[3] or 1), last - first
    kind = float if "." in text.replace("..", "") else int
    if step <= 0 or span < 0:
        raise InputError(f'the range "{text}" must rise, in steps above 0, as 10..30:5 does.')
    if span and kind is float and not match[3]:
        if is_search:
            step = _round_step(span / SEARCH_STEPS)
            return [float(min(first + step * at, last)) for at in range(math.ceil(span / step) + 1)]
        if span % 1:
            example = f"{text}:{_round_step(span / 2):f}"
            raise InputError(f'the range "{text}" needs a step, as in {example}.')
    if 0 < span < step:
        raise InputError(f'the range "{text}" holds only {first}. Give it a smaller step.')
    count = int(span / step) + 1
    if count > MOST_CELLS:
        raise InputError(f'"{text}" has {count:,} values; a sweep may have {MOST_CELLS:,} cells.')
    return [kind(first + step * index) for index in range(count)]


def _round_step(most: Decimal) -> Decimal:
    """The largest power of ten that is no more than this."""
    return Decimal(10) ** most.adjusted()


def set_flags(changes: Mapping[str, Any]) -> list[str]:
    """The words that make these changes on a command line."""
    pairs = (f"{key_of(*path_of(key))}={as_toml(it)}" for key, it in flatten(as_setting(changes)))
    return [word for pair in pairs for word in ("--set", pair)]


def split_assignments(texts: Iterable[str], flag: str) -> dict[str, str]:
    """Each KEY=VALUE of a repeated flag. An = inside a quoted name is the name's."""
    pairs = {}
    for text in texts:
        match = _ASSIGNMENT.fullmatch(text)
        key, value = match.groups() if match else ("", "")
        if not key.strip() or not value.strip():
            raise InputError(f"{flag} {text}: write it as KEY=VALUE, such as {flag} players=3.")
        pairs[key.strip()] = value
    return pairs
