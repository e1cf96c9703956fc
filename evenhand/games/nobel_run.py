"""What a bot for Nobel Run needs.

`MONEY`, `EFFORT` and `DATA` index a card's `cost`, `gives` and `publish`, and `NO_CARD` is the card
that stands for none. `END_TURN` discards what is left of the hand, `KEEP_HAND` ends the turn and
keeps it, and `PASS` declines a smear or a removal. The other actions are made by functions, and
`remove` takes its card from `IN_HAND` or `IN_DISCARDS`.
"""

from sim.nobel_run.actions import (
    END_TURN,
    KEEP_HAND,
    PASS,
    Kind,
    attack,
    blind_discard,
    block,
    buy,
    buy_top,
    card_of,
    choose,
    detail_of,
    discard,
    give_up,
    kind_of,
    pay_block,
    play,
    publish,
    remove,
    smear,
    use,
)
from sim.nobel_run.cards import DATA, EFFORT, MONEY, NO_CARD, Card, Special
from sim.nobel_run.rules import Rules, find_card
from sim.nobel_run.state import IN_DISCARDS, IN_HAND, Phase, View

__all__ = [
    "DATA",
    "EFFORT",
    "END_TURN",
    "IN_DISCARDS",
    "IN_HAND",
    "KEEP_HAND",
    "MONEY",
    "NO_CARD",
    "PASS",
    "Card",
    "Kind",
    "Phase",
    "Rules",
    "Special",
    "View",
    "attack",
    "blind_discard",
    "block",
    "buy",
    "buy_top",
    "card_of",
    "choose",
    "detail_of",
    "discard",
    "find_card",
    "give_up",
    "kind_of",
    "pay_block",
    "play",
    "publish",
    "remove",
    "smear",
    "use",
]
