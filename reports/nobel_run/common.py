"""What Nobel Run's questions share: one player is studied, at a table that stays as it is."""

from typing import Any

import polars as pl

from reports.estimates import FINISHED, Quantity
from reports.questions import Remedy, Subject, among
from sim.nobel_run.cards import MOST_VALUE, RESOURCE_NAMES, Card
from sim.nobel_run.sheet import CARDS, for_sale, read_cards
from sim.sheets.spec import Sheet
from sim.study.cell import Cell

STUDIED = "the player studied"
IS_STUDIED = pl.col("strategy") == STUDIED
STUDIED_WINS = Quantity("seats", pl.col("win"), FINISHED & IS_STUDIED)
UNCHANGED = "as it stands"


def case(name: str, player: dict[str, Any], subject: Subject) -> dict[str, Any]:
    line_up = among(player | {"label": STUDIED}, subject.cell)
    return {"name": name, "strategies": line_up, "detail_deals": 0}


def stock(cell: Cell) -> dict[str, Card]:
    """The cards that are for sale, by name."""
    sheet = Sheet(CARDS, list(cell.rows("cards").values()), cell.sheets["cards"].source)
    cards = read_cards(sheet, cell.players, cell.rules["display_size"])
    return {card.name: card for card in cards if for_sale(card, cell.players)}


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
