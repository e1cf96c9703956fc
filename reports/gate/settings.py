"""A baseline's settings as today's code takes them, and how today's differ."""

from dataclasses import replace
from typing import Any

from sim.catalog import code_hash, find_strategy
from sim.engine.options import options_of
from sim.errors import InputError
from sim.game import Game
from sim.sheets.cells import blank_value
from sim.sheets.spec import Row, SheetSpec
from sim.study.cell import Cell, Entry, SheetData, differences
from sim.study.conditions import assignable, loop_terms
from sim.study.prepare import prepare
from sim.user_code import UserCode, file_in


def brought_up_to_date(old: Cell, today: Cell, game: Game, code: UserCode) -> Cell:
    """Options, parameters and columns that are new get their defaults, and those gone are dropped.

    If that changes how the games go, the fingerprint shows it as a change in the code.
    """
    sheets = {}
    for spec in game.sheets:
        stored = old if spec.name in old.sheets else replace(today, edits={})
        rows = {name: _row(row, spec) for name, row in stored.rows(spec.name).items()}
        sheets[spec.name] = SheetData(stored.sheets[spec.name].source, [], rows)
    return replace(
        old,
        game=today.game,
        rules=_options(game.rules, old.rules),
        strategies=[_entry(entry, game, code) for entry in old.strategies],
        sheets=sheets,
        edits={},
        keys=today.keys,
    )


def playable(cell: Cell, game: Game, code: UserCode) -> Cell:
    """The cell with today's code, or an InputError that says why that cannot play it."""
    names = [entry.name for entry in cell.strategies]
    for name in names:
        if not code.has(name):  # a baseline must not be able to choose what is run
            raise InputError(f"the study no longer names {file_in(name)}.")
    if cell.players not in game.players:
        raise InputError(f"the game is no longer for {cell.players} players.")
    _, rules, _ = prepare(cell, code)
    return replace(cell, code=code_hash(cell.game, names, code), assignable=assignable(game, rules))


def changed_settings(old: Cell, today: Cell, game: Game) -> list[str]:
    """In words. The seed is left out, for it changes no metric's true value."""
    found = [_in_words(line, today) for line in differences(replace(old, seed=today.seed), today)]
    for spec in game.sheets:
        before, after = _order(old, spec), _order(today, spec)
        shared = {*before} & {*after}
        if [it for it in before if it in shared] != [it for it in after if it in shared]:
            found.append(f"{spec.name}: the order of the rows or columns changed")
    return found


def _options(kind: type, values: dict[str, Any]) -> dict[str, Any]:
    return {name: values.get(name, it.default) for name, it in options_of(kind).items()}


def _entry(entry: Entry, game: Game, code: UserCode) -> Entry:
    for_loop = {name: entry.terms[name] for name in loop_terms(game) if name in entry.terms}
    entry = replace(entry, terms=_options(game.terms, entry.terms) | for_loop)
    try:
        strategy = find_strategy(game, entry.name, code) if code.has(entry.name) else None
    except InputError:
        return entry
    return replace(entry, params=_options(strategy.params, entry.params)) if strategy else entry


def _row(row: Row, spec: SheetSpec) -> Row:
    declared = {it.name: row.get(it.name, blank_value(it)) for it in spec.columns}
    return declared | row if spec.other_columns else declared


def _order(cell: Cell, spec: SheetSpec) -> list[tuple[str, str]]:
    rows, declared = cell.rows(spec.name), {it.name for it in spec.columns}
    named = [column for column in next(iter(rows.values()), {}) if column not in declared]
    return [*(("row", name) for name in rows), *(("column", name) for name in named)]


def _in_words(line: str, cell: Cell) -> str:
    """A sheet's value as a designer names it: "cards: Postdoc's cost_money went from 6 to 4"."""
    sheet, _, rest = line.partition(".")
    if sheet not in cell.sheets:
        return line
    key, went, change = rest.partition(" went from ")
    row, _, column = key.rpartition(".")
    is_value = went and row in cell.rows(sheet)
    return f"{sheet}: {row}'s {column}{went}{change}" if is_value else f"{sheet}: {rest}"
