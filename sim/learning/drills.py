"""The tables that a training takes turns at."""

from dataclasses import replace

from sim.catalog import find_strategy
from sim.game import Game, Setup
from sim.learning.practice import Drill
from sim.learning.sales import sales_of
from sim.study.cell import Cell, Entry
from sim.user_code import UserCode


def drills_of(game: Game, cell: Cell, setup: Setup, code: UserCode, seed: int) -> list[Drill]:
    """The first is the cell as it stands, which is all that a challenger plays."""
    usual = [Drill(cell, setup)]
    if cell.learners != cell.labels:
        return usual
    if _needs_outsiders(game, cell, code):
        outsider = Entry(f"{cell.labels[0]}'s rival", game.playout, {}, {})
        usual.append(Drill(replace(cell, strategies=[cell.strategies[0], outsider]), setup))
    sales = [Drill(cell, sale) for sale in sales_of(game, cell, setup, seed)]
    return [drill for sale in sales for drill in (*usual, sale)] or usual


def _needs_outsiders(game: Game, cell: Cell, code: UserCode) -> bool:
    """Three or more can settle on a custom, such as all attacking the leader, that loses to anyone
    who does not share it. Two cannot, and an outsider would only spoil their mixed play."""
    if cell.players < 3 or game.playout == "random" or (game.sides and game.sides.is_cooperative):
        return False
    return find_strategy(game, game.playout, code).is_compiled or not game.is_compiled
