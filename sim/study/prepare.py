"""From a cell to the prepared records that play it."""

from dataclasses import replace
from typing import Any

from sim.catalog import find_game, find_strategy
from sim.engine.match import Player
from sim.engine.options import configure
from sim.errors import InputError
from sim.game import Game, Setup
from sim.sheets.spec import Sheet, SheetSpec
from sim.study.cell import Cell
from sim.study.conditions import conditions_of, own_terms
from sim.user_code import UserCode, users_line


def setup_of(game: Game, cell: Cell, sheets: dict[str, Sheet] | None = None) -> Setup:
    """`sheets` are the cell's own, as just read: their errors can name a row of the file."""
    sheets = sheets or {spec.name: _stored_sheet(spec, cell) for spec in game.sheets}
    setup = Setup(cell.players, sheets)
    setup.rules = _configured(game.rules, setup, cell.rules)
    return setup


def _stored_sheet(spec: SheetSpec, cell: Cell) -> Sheet:
    rows, source = cell.rows(spec.name), cell.sheets[spec.name].source
    return Sheet(spec, list(rows.values()), source, names=[] if spec.key else list(rows))


def players_of(game: Game, cell: Cell, setup: Setup, code: UserCode) -> list[Player]:
    players, conditions = [], conditions_of(game, cell, setup)
    for label, entry in cell.entries.items():
        strategy = find_strategy(game, entry.name, code)
        try:
            weights = cell.taught if label in cell.learners else cell.weights.get(label)
            params = _configured(strategy.params, replace(setup, weights=weights), entry.params)
            terms = _configured(game.terms, setup, own_terms(game, entry.terms))
        except InputError as error:
            raise InputError(*(f'strategy "{label}": {it}' for it in error.problems)) from None
        players.append(Player(label, strategy, params, terms, conditions[label]))
    return players


def prepare(cell: Cell, code: UserCode) -> tuple[Game, Any, list[Player]]:
    """The game, its rules and its players."""
    game = find_game(cell.game, code)
    setup = setup_of(game, cell)
    return game, setup.rules, players_of(game, cell, setup, code)


def _configured(kind: type, setup: Setup, values: dict[str, Any]) -> Any:
    try:
        return configure(kind, setup, **values)
    except InputError:
        raise
    except Exception as error:
        if line := users_line(error):
            raise InputError(f"{line}\nThat raised {type(error).__name__}: {error}") from error
        raise
