"""The values that `exploit` tries for a strategy's parameters."""

import math
from collections.abc import Sequence
from typing import Any

from sim.engine.options import Option, options_of
from sim.engine.records import fields_of

REACH = 4  # with no declared range, from the start divided by this to the start times this
WIDE = 1000  # a range of whole numbers beyond this is searched by order of magnitude


def searchable(params: type) -> dict[str, Option]:
    """The options that are one number, a choice, or true or false, and not assumed."""
    fields = fields_of(params)
    return {
        name: option
        for name, option in options_of(params).items()
        if not (option.assumed or fields[name].is_list)
        and (option.choices or fields[name].element in (int, float, bool))
        and (option.default is not None or None not in (option.low, option.high))
    }


def suggest_parameters(trial: Any, params: type, start: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _suggest(trial, name, option, fields_of(params)[name].element, start[name])
        for name, option in searchable(params).items()
    }


def suggest_from(trial: Any, name: str, values: Sequence[Any]) -> Any:
    """One of the values. Numbers are searched in order, so that each tells of those near it."""
    if are_numbers(values):
        return sorted(values)[trial.suggest_int(name, 0, len(values) - 1)]
    return values[trial.suggest_categorical(name, range(len(values)))]


def are_numbers(values: Sequence[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)


def _suggest(trial: Any, name: str, option: Option, kind: type, start: Any) -> Any:
    if option.choices or kind is bool:
        return trial.suggest_categorical(name, option.words if option.choices else [False, True])
    near = sorted([start / REACH, start * REACH]) if start else [0, 10 if kind is int else 1]
    low = near[0] if option.low is None else option.low
    high = near[1] if option.high is None else option.high
    if kind is int:
        low, high = math.ceil(low), math.floor(high)
        if high - low > WIDE:
            return low - 1 + trial.suggest_int(name, 1, high - low + 1, log=True)
        return trial.suggest_int(name, low, high)
    digits = 2 - math.ceil(math.log10(high - low)) if high > low else 0  # few enough to read
    return min(max(round(trial.suggest_float(name, low, high), digits + 1), low), high)
