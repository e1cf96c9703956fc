"""Options: the fields of a record that a study may set."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np

from sim.engine.records import Field, R, cached_by_class, fields_of
from sim.errors import InputError, suggest

LARGEST_NUMBER = 1_000_000_000
LONGEST_LIST = 256
_YES_NO = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Option:
    default: Any
    doc: str = ""
    low: float | None = None
    high: float | None = None
    choices: type[IntEnum] | None = None
    mark: str = ""
    tuned: bool | Sequence[Any] = False
    assumed: bool | Sequence[Any] = False
    side: str = ""

    @property
    def words(self) -> list[str]:
        return [choice.name.lower() for choice in self.choices or ()]


def option(
    default: Any,
    doc: str = "",
    *,
    low: float | None = None,
    high: float | None = None,
    choices: type[IntEnum] | None = None,
    mark: str = "",
    tuned: bool | Sequence[Any] = False,
    assumed: bool | Sequence[Any] = False,
    side: str = "",
) -> Any:
    """Declare a field that a study may set.

    With `choices`, the study gives a member's name in lower case and the field holds its number.
    A default of None leaves the value to the record's `prepare`. `mark` says where the default
    comes from, if not the published rules: "ruling", "second-hand", "stand-in" or "model".

    `tuned` marks a player's choice, which players who adapt will tune. If only one side of the
    game uses it, `side` names that side. `assumed` marks what nobody can choose and we do not
    know, such as a human limit, which is never tuned. Each takes the plausible values: (lowest,
    highest) for a number, a list of them for anything else, or True for all that are allowed.
    """
    return Option(default, doc, low, high, choices, mark, tuned, assumed, side)


@cached_by_class
def options_of(kind: type) -> dict[str, Option]:
    """Every field with a default. A subclass that gives a bare default keeps the rest."""
    found: dict[str, Option] = {}
    for base in reversed(kind.__mro__):
        for name, value in vars(base).items():
            if name in fields_of(kind):
                inherited = found.get(name, Option(None))
                value = value.name.lower() if isinstance(value, IntEnum) else value
                found[name] = (
                    value if isinstance(value, Option) else replace(inherited, default=value)
                )
    return found


def resolve(kind: type, given: dict[str, Any], what: str) -> dict[str, Any]:
    """Every option's value as a study would write it, checked. `what` names them in errors."""
    options, problems = options_of(kind), []
    values = {name: option.default for name, option in options.items()}
    for name, value in given.items():
        if name not in options:
            problems.append(f'unknown {what} "{name}". {suggest(name, options)}')
        elif value is not None or options[name].default is not None:
            try:
                values[name] = _checked(value, options[name], fields_of(kind)[name])
            except ValueError as error:
                problems.append(f'{what} "{name}": {error}')
    if problems:
        raise InputError(*problems)
    return values


def is_number(kind: type, name: str) -> bool:
    field = fields_of(kind)[name]
    is_choice = options_of(kind)[name].choices
    return field.element in (int, float) and not field.is_list and not is_choice


def plausible(kind: type, name: str) -> list[Any]:
    """A tuned or assumed option's values, checked: for a number, the lowest and the highest."""
    try:
        return _plausible(kind, name)
    except ValueError as error:
        raise InputError(f"the plausible values of {kind.__name__}.{name}: {error}") from None


def _plausible(kind: type, name: str) -> list[Any]:
    option, field = options_of(kind)[name], fields_of(kind)[name]
    given: Any = option.tuned or option.assumed
    if option.tuned and option.assumed:
        raise ValueError("it cannot be both tuned and assumed. Remove one.")
    if given is True and is_number(kind, name):
        given = [it for it in (option.low, option.high) if it is not None]
    elif given is True and not field.is_list:
        given = [False, True] if field.element is bool else option.words
    is_listed = isinstance(given, list | tuple) and given
    if is_number(kind, name) and not (is_listed and len(given) == 2):
        raise ValueError("give the lowest and the highest, such as (1, 5).")
    if not is_listed:
        raise ValueError("give a list of them.")
    values = [_checked(value, option, field) for value in given]
    return sorted(values) if is_number(kind, name) else values


def configure(kind: type[R], setup: Any = None, /, **values: Any) -> R:
    """A record with these option values, the defaults for the rest, and `prepare` run on it."""
    record = kind()
    has_players = "players" in fields_of(kind) and "players" not in options_of(kind)
    if has_players:
        record.players = setup.players  # type: ignore[attr-defined]
    for name, value in resolve(kind, values, "option").items():
        choices = options_of(kind)[name].choices
        if choices and isinstance(value, str):
            value = int(choices[value.upper()])
        setattr(record, name, list(value) if isinstance(value, list) else value)
    record.prepare(setup)
    if has_players and setup.sheets and isinstance(setup.rules, kind | None):  # it is the rules
        names = {name: sheet.numbered(record) for name, sheet in setup.sheets.items()}
        record._row_names = names  # type: ignore[attr-defined]
    return record


def _checked(value: Any, option: Option, field: Field) -> Any:
    if not field.is_list:
        return _checked_one(value, option, field)
    values = value if isinstance(value, list) else [value] * (field.shape or (1,))[0]
    if field.shape and len(values) != field.shape[0]:
        raise ValueError(f"give a list of {field.shape[0]} values, not {len(values)}.")
    if len(values) > LONGEST_LIST:
        raise ValueError(f"give at most {LONGEST_LIST} values, not {len(values)}.")
    return [_checked_one(item, option, field) for item in values]


def _checked_one(value: Any, option: Option, field: Field) -> Any:
    shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
    if option.choices:
        if str(value).lower() not in option.words:
            raise ValueError(f"{shown} is not a choice. {suggest(value, option.words)}")
        return str(value).lower()
    if field.element is bool:
        if str(value).lower() not in _YES_NO:
            raise ValueError(f"{shown} is neither true nor false.")
        return _YES_NO[str(value).lower()]
    if field.element in (int, float):
        return _checked_number(value, shown, option, field)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f"{shown} is not text. Put it in quotes.")
    return str(value)


def _checked_number(value: Any, shown: str, option: Option, field: Field) -> float:
    is_numeric = isinstance(value, int | float) and not isinstance(value, bool)
    if not is_numeric or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError(f"{shown} is not a number.")
    if field.element is int and value != int(value):
        raise ValueError(f"{shown} is not a whole number.")
    largest = LARGEST_NUMBER
    if field.dtype is not None and field.dtype.kind == "i":
        largest = min(largest, np.iinfo(field.dtype).max)
    low = -largest if option.low is None else option.low
    high = largest if option.high is None else option.high
    if not low <= value <= high:
        raise ValueError(f"{shown} is out of range. Use {low:,} to {high:,}.")
    return field.element(value)
