"""Dotted keys, which name any setting, and values as they are typed on a command line."""

import copy
import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from sim.errors import InputError

MOST_CELLS = 100_000
KeyPath = tuple[str, ...]

_NUMBER = r"-?\d{1,18}(?:\.\d{1,18})?"
_RANGE = re.compile(rf"({_NUMBER})\.\.({_NUMBER})(?::({_NUMBER}))?")


def path_of(key: str) -> KeyPath:
    """The name between the first dot and the last may hold dots itself, as "Dr. Wu" does."""
    root, dot, rest = key.strip().partition(".")
    name, inner_dot, last = rest.rpartition(".")
    if len(name) > 1 and name[0] == name[-1] and name[0] in "\"'":
        name = name[1:-1]
    return (root, name, last) if inner_dot else (root, last) if dot else (root,)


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


def parse_values(text: str) -> list[Any]:
    """The values of "a,b,c", where any item may be a range such as 10..30:5."""
    values: list[Any] = []
    for item in _split_at_commas(text):
        if match := _RANGE.fullmatch(item):
            values += _expand(item, *(Decimal(part or 1) for part in match.groups()))
        elif re.match(rf"{_NUMBER}\.\.", item):
            raise InputError(f'"{item}" is not a range. Write it as 10..30 or 10..30:5.')
        else:
            values.append(parse_value(item))
    return values


def distinct_values(given: Any) -> list[Any]:
    """What a key is varied over, from a list or from a text such as "2..4"."""
    values = parse_values(given) if isinstance(given, str) else given
    if not isinstance(values, list | tuple | range) or not values:
        raise InputError('give a list of values, such as [2, 3, 4], or a range, "2..4".')
    if len(values) > MOST_CELLS:
        raise InputError(f"{len(values):,} values; a sweep may have {MOST_CELLS:,} cells.")
    return list({shown(value): value for value in values}.values())


def _expand(text: str, first: Decimal, last: Decimal, step: Decimal) -> list[float]:
    if step <= 0 or last < first:
        raise InputError(f'the range "{text}" must rise, in steps above 0, as 10..30:5 does.')
    count = int((last - first) / step) + 1
    if count > MOST_CELLS:
        raise InputError(f'"{text}" has {count:,} values; a sweep may have {MOST_CELLS:,} cells.')
    kind = float if "." in text.replace("..", "") else int
    return [kind(first + step * index) for index in range(count)]


def set_flags(changes: Mapping[str, Any]) -> list[str]:
    """The words that make these changes on a command line."""
    return [word for key, it in flatten(changes) for word in ("--set", f"{key}={as_toml(it)}")]


def split_assignments(texts: Iterable[str], flag: str) -> dict[str, str]:
    """Each KEY=VALUE of a repeated flag."""
    pairs = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals or not key.strip() or not value.strip():
            raise InputError(f"{flag} {text}: write it as KEY=VALUE, such as {flag} players=3.")
        pairs[key.strip()] = value
    return pairs
