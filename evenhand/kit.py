"""The kit for card games: zones, who sees what, turns, cards from a sheet, and effects.

A field is marked `EVERYONE`, `OWNER`, `OTHERS` or `NOBODY` for who sees it, and its owner is its
place in a list marked `BY_SEAT`. `OWN_CARDS` marks hidden zones whose cards stay with one seat, as
in a deck-builder.

`Cards[Card]` is the type of the rules' field that holds the sheet. A `CardId` is a card's number in
it, and `NO_CARD` is the number that stands for none.
"""

# ruff: noqa: E402
from evenhand._clashes import refuse_clashes

refuse_clashes()

from sim.engine.marks import BY_SEAT
from sim.kit.cards import Card, CardRules, Cards, add_all, column, rows_missing
from sim.kit.effects import Effects, acts, offers_choice
from sim.kit.game import card_game
from sim.kit.greedy import greedy
from sim.kit.interpreter import interpreter
from sim.kit.knowledge import peek, reveal, reveal_card
from sim.kit.marks import EVERYONE, NOBODY, OTHERS, OWN_CARDS, OWNER, Pool
from sim.kit.moves import add, deal, draw, move, move_all, move_at, pass_on, shuffle, swap
from sim.kit.turns import CardState, choose, next_turn, seat_after, seats_in
from sim.kit.zones import NO_CARD, CardId, Pile, Zone, count, distinct, top

__all__ = [
    "BY_SEAT",
    "EVERYONE",
    "NOBODY",
    "NO_CARD",
    "OTHERS",
    "OWNER",
    "OWN_CARDS",
    "Card",
    "CardId",
    "CardRules",
    "CardState",
    "Cards",
    "Effects",
    "Pile",
    "Pool",
    "Zone",
    "acts",
    "add",
    "add_all",
    "card_game",
    "choose",
    "column",
    "count",
    "deal",
    "distinct",
    "draw",
    "greedy",
    "interpreter",
    "move",
    "move_all",
    "move_at",
    "next_turn",
    "offers_choice",
    "pass_on",
    "peek",
    "reveal",
    "reveal_card",
    "rows_missing",
    "seat_after",
    "seats_in",
    "shuffle",
    "swap",
    "top",
]  # fmt: skip
