"""What Nobel Run's questions share: one player is studied, at a table that stays as it is."""

from typing import Any

import polars as pl

from reports.measure.estimates import FINISHED, Quantity
from reports.questions import Remedy, Subject, among
from sim.engine import configure
from sim.nobel_run import GAME
from sim.nobel_run.cards import MOST_VALUE, RESOURCE_NAMES, Card
from sim.nobel_run.sheet import for_sale
from sim.nobel_run.terms import Terms, is_forbidden
from sim.study.cell import Cell
from sim.study.prepare import setup_of

STUDIED = "the player studied"
IS_STUDIED = pl.col("strategy") == STUDIED
STUDIED_WINS = Quantity("seats", pl.col("win"), FINISHED & IS_STUDIED)
UNCHANGED = "as it stands"


def case(name: str, player: dict[str, Any], subject: Subject) -> dict[str, Any]:
    line_up = among(player | {"label": STUDIED}, subject.cell)
    return {"name": name, "strategies": line_up, "detail_deals": 0}


def stock(cell: Cell) -> dict[str, Card]:
    """The cards that are for sale, and that the study lets somebody buy, by name."""
    setup = setup_of(GAME, cell)
    terms = [configure(Terms, setup, **entry.terms) for entry in cell.entries.values()]
    return {
        card.name: card
        for index, card in enumerate(setup.rules.cards)
        if for_sale(card, cell.players) and not all(is_forbidden(it, index) for it in terms)
    }


def price(card: Card) -> str:
    costs = zip(card.cost, RESOURCE_NAMES, strict=True)
    return " + ".join(f"{amount} {name}" for amount, name in costs if amount) or "free"


def repricings(card: Card, steps: tuple[int, ...]) -> list[Remedy]:
    """Changes to the largest part of a card's cost."""
    cost = max(card.cost)
    resource = RESOURCE_NAMES[card.cost.index(cost)]
    return [
        Remedy(
            f"{'raising' if step > 0 else 'lowering'} its cost from {cost} to {cost + step} "
            f"{resource}",
            {f"cards.{card.name}.cost_{resource}": cost + step},
        )
        for step in steps
        if step and 0 < cost + step <= MOST_VALUE
    ]
