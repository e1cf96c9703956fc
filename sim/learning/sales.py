"""A study's sheets with some prices moved at random. Training plays these too, and so learns what
a price means: frozen weights can then judge a card at another price, and seldom need to adapt."""

from contextlib import suppress
from dataclasses import replace

from sim.declared.prices import price_step, repriced
from sim.declared.rows import row_names
from sim.engine.streams import Stream, below, derive, name_key, uniform
from sim.errors import InputError
from sim.game import Game, Setup
from sim.learning.traits import prices_in
from sim.sheets.spec import Sheet
from sim.study.cell import Cell
from sim.study.prepare import setup_of

SALES = 32
SHARE_MOVED = 0.35  # of the prices, in each
MOVES = (-3, -2, -1, 1, 2, 3)


def sales_of(game: Game, cell: Cell, usual: Setup, seed: int) -> list[Setup]:
    """Those that the game accepts, and that number every row as usual."""
    found = []
    for sale in _repriced(game, cell, usual.sheets, seed):
        with suppress(InputError, ArithmeticError):
            setup = setup_of(game, sale)
            if all(row_names(setup.rules, it) == row_names(usual.rules, it) for it in usual.sheets):
                found.append(setup)
    return found


def _repriced(game: Game, cell: Cell, sheets: dict[str, Sheet], seed: int) -> list[Cell]:
    priced = prices_in(game, sheets)
    kinds = [kind for kind in game.components if kind.sheet in priced]
    sales = []
    for number in range(SALES if kinds else 0):
        edits = {sheet: dict(rows) for sheet, rows in cell.edits.items()}
        for kind in kinds:
            rows, unit = cell.rows(kind.sheet), price_step(priced[kind.sheet].values())
            for name in priced[kind.sheet]:
                stream = Stream(position=derive(seed, name_key(name), number))
                if uniform(stream) < SHARE_MOVED:
                    move = unit * MOVES[below(stream, len(MOVES))]
                    moved = repriced(rows[name], kind, sheets[kind.sheet].spec, move)
                    edits.setdefault(kind.sheet, {})[name] = moved
        sales.append(replace(cell, edits=edits))
    return sales
