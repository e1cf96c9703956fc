"""The tables that a training takes turns at."""

from dataclasses import replace

from sim.game import Game, Setup
from sim.learning.practice import Drill
from sim.learning.sales import sales_of
from sim.learning.traits import prices_in
from sim.study.cell import Cell

# The chance that an offer in a sale begins a toss. Only with no better card beside it does the
# learner find out what a card is worth, and how to play it.
TOSS = 0.03


def drills_of(game: Game, cell: Cell, setup: Setup, seed: int) -> list[Drill]:
    """The first is the cell as it stands, which is all that a challenger plays."""
    usual = Drill(cell, setup)
    sales = sales_of(game, cell, setup, seed) if cell.learners == cell.labels else []
    for_sale = [name for prices in prices_in(game, setup.sheets).values() for name in prices]
    tossed = replace(cell, tosses=dict.fromkeys(for_sale, TOSS))
    return [drill for sale in sales for drill in (usual, Drill(tossed, sale))] or [usual]
