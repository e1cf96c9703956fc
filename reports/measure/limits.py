"""Limits on metrics, as a study writes them under [check.metrics] and [tune.metrics].

    [check.metrics."win_share.seat.*"]
    tolerance = 0.005
    max = 0.30

A `*` stands for any text. Where patterns overlap, each value comes from the most exact one.
"""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from reports.measure.metrics import groups_of, quantities
from sim.errors import InputError, suggest
from sim.study.cell import Cell
from sim.study.keys import as_toml

FIELDS = ("tolerance", "min", "max")


@dataclass(frozen=True)
class Limit:
    tolerance: float | None = None
    min: float | None = None
    max: float | None = None


def metric_names(facts: dict[str, Any], cell: Cell) -> dict[str, str]:
    """Every metric that a cell will have, each with the name of its quantity."""
    groups: dict[str, list[Any]] = groups_of(facts, cell)
    return {
        name if group is None else f"{name}.{group}": name
        for name in quantities(facts)
        for group in groups.get(name, [None])
    }


def read_limits(
    section: Mapping[str, Any], where: str, own_keys: Collection[str] = ()
) -> dict[str, Limit]:
    """By pattern, from a whole table such as [check]. Any key but `own_keys` must be a limit."""
    given: dict[str, dict[str, float]] = {}
    problems = []
    for key, value in _leaves({k: v for k, v in section.items() if k not in own_keys}):
        root, _, rest = key.partition(".")
        pattern, _, name = rest.rpartition(".")
        if root != "metrics":
            problems.append(f'unknown key "{root}". {suggest(root, [*own_keys, "metrics"])}')
        elif value == {}:
            given |= {_unquoted(rest): {}} if rest else {}
        elif not pattern:
            problems.append(f'{key} needs a table of its own, such as metrics."win_share.seat.*".')
        elif name not in FIELDS:
            problems.append(f'unknown key "{name}" for "{pattern}". {suggest(name, FIELDS)}')
        elif problem := number_problem(name, value):
            problems.append(f'for "{pattern}", {problem}')
        else:
            given.setdefault(_unquoted(pattern), {})[name] = float(value)
    if problems:
        raise InputError(*(f"{where}: {problem}" for problem in problems))
    return {pattern: Limit(**values) for pattern, values in given.items()}


def number_problem(name: str, value: Any) -> str:
    if type(value) not in (int, float) or abs(value) > 1e15 or math.isnan(value):
        return f'"{name}" must be a number, such as 0.01, not {as_toml(value)}.'
    if name == "tolerance" and value <= 0:
        return f'"tolerance" must be above 0, not {value}.'
    return ""


def match_limits(
    limits: Mapping[str, Limit], is_share: Mapping[str, bool], where: str
) -> dict[str, Limit]:
    """By metric, for those that a pattern matches. `is_share` has every metric of every cell."""
    found: dict[str, dict[str, float]] = {}
    problems = []
    for pattern in sorted(limits, key=lambda it: ("*" not in it, len(it.replace("*", "")))):
        names = [name for name in is_share if matches(pattern, name)]
        if not names:
            problems.append(f'"{pattern}" matches no metric. {suggest(pattern, is_share)}')
        values = {key: value for key, value in vars(limits[pattern]).items() if value is not None}
        for name in names:
            found[name] = found.get(name, {}) | values
    for name, values in found.items():
        if values.get("min", -math.inf) > values.get("max", math.inf):
            problems.append(f"for {name}, min is above max.")
        problems += [
            f"{name} is a share, so its {key} must be from 0 to 1, not {value:g}. 30% is 0.30."
            for key, value in values.items()
            if is_share[name] and not 0 <= value <= 1
        ]
    if problems:
        raise InputError(*(f"{where}: {problem}" for problem in problems))
    return {name: Limit(**found[name]) for name in is_share if name in found}


def matches(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\*+", pattern))), name))


def _leaves(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Dotted keys, however the file or --set nested them. An empty table is a leaf."""
    for key, value in table.items():
        if isinstance(value, Mapping) and value:
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _unquoted(pattern: str) -> str:
    return pattern[1:-1] if pattern[:1] == pattern[-1:] == '"' else pattern
