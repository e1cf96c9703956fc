"""What a result could hang on: a cell's assumptions, and the settings that its players choose."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sim.catalog import find_game
from sim.engine.options import is_number, options_of, plausible
from sim.study.cell import Cell
from sim.study.keys import as_toml
from sim.study.prepare import prepare
from sim.user_code import UserCode


@dataclass(frozen=True)
class Setting:
    """An option that is marked `tuned` or `assumed`, as it stands in one cell."""

    key: str  # dotted, as `Study.changed` takes it
    doc: str
    mark: str
    value: Any  # as it is played, even if the study leaves it to `prepare`
    plausible: list[Any]  # for a number, the lowest and the highest
    is_number: bool
    is_tuned: bool  # or else it is assumed
    side: str


@dataclass(frozen=True)
class Alternative:
    """A cell with one assumption changed."""

    key: str  # the setting, or components.SHEET
    words: str
    mark: str
    changes: Mapping[str, Any]


def alternatives_to(cell: Cell, code: UserCode) -> list[Alternative]:
    """Each assumption at each of its other plausible values, and each stand-in's other forms."""
    found = [
        Alternative(it.key, f"with {it.key} = {as_toml(value)}", it.mark, {it.key: value})
        for it in assumptions_of(cell, code)
        for value in it.plausible
        if value != it.value
    ]
    return found + [
        Alternative(f"components.{spec.name}", words, spec.mark, changes)
        for spec in find_game(cell.game, code).sheets
        for words, changes in spec.alternatives.items()
        if cell.sheets[spec.name].is_ours
    ]


def assumptions_of(cell: Cell, code: UserCode) -> list[Setting]:
    return [setting for setting in _settings(cell, code) if not setting.is_tuned]


def choices_of(cell: Cell, code: UserCode) -> list[Setting]:
    return [setting for setting in _settings(cell, code) if setting.is_tuned]


def _settings(cell: Cell, code: UserCode) -> Iterator[Setting]:
    _, rules, players = prepare(cell, code)
    yield from _marked("rules", rules, cell.rules)
    for player in players:
        entry, prefix = cell.entries[player.label], f"strategies.{player.label}"
        yield from _marked(prefix, player.params, entry.params)
        yield from _marked(prefix, player.terms, entry.terms)


def _marked(prefix: str, record: Any, given: Mapping[str, Any]) -> Iterator[Setting]:
    kind = type(record)
    for name, option in options_of(kind).items():
        if option.tuned or option.assumed:
            value = getattr(record, name) if given[name] is None else given[name]
            if option.choices and isinstance(value, int):
                value = option.choices(value).name.lower()
            yield Setting(
                f"{prefix}.{name}",
                option.doc,
                option.mark,
                value,
                plausible(kind, name),
                is_number(kind, name),
                bool(option.tuned),
                option.side,
            )
