"""A table with a zone of every kind, and scripts of moves on it."""

from types import SimpleNamespace
from typing import Annotated

import evenhand as eh
from evenhand import kit
from sim.kit.derive import Derived

PLAYERS = 3
RULES = SimpleNamespace(players=PLAYERS)
BOX = {1: 3, 2: 2, 3: 2, 4: 1}


class State(kit.CardState):
    hands: Annotated[list[kit.Zone], PLAYERS, kit.BY_SEAT, kit.OWNER]
    stashes: Annotated[list[kit.Pile], PLAYERS, kit.BY_SEAT, kit.OWNER]
    crests: Annotated[list[kit.Zone], PLAYERS, kit.BY_SEAT, kit.OTHERS]
    deck: Annotated[kit.Pile, kit.NOBODY]
    bag: Annotated[kit.Zone, kit.NOBODY]
    row: Annotated[kit.Pile, kit.EVERYONE]
    display: Annotated[kit.Zone, kit.EVERYONE]


def start(state, rules):
    for card, copies in BOX.items():
        kit.add(state.deck, card, copies)
    kit.shuffle(state.deck)
    for seat, cards in enumerate((1, 2, 2)):
        kit.deal(state.deck, state.hands[seat], cards)


DERIVED = Derived(State, PLAYERS)
_start = DERIVED.start(start)
imagine = DERIVED.imagine(lambda state, rules, legal: None)

# Each zone, as (field, owner), and whether the first seat sees it. Hands and the deck come first.
SEEN_BY_FIRST = {
    ("hands", 1): False,
    ("hands", 0): True,
    ("deck", None): False,
    ("hands", 2): False,
    ("display", None): True,
    ("bag", None): False,
    ("row", None): True,
    ("stashes", 0): True,
    ("stashes", 1): False,
    ("crests", 0): False,
    ("crests", 1): True,
}


def zone_at(state, place):
    field, owner = place
    return getattr(state, field) if owner is None else getattr(state, field)[owner]


def dealt(deal):
    state = State()
    _start(state, RULES, deal)
    return state


def view_of(state, seat=0):
    view = DERIVED.view()
    DERIVED.observe(state, RULES, seat, view)
    return view


def imagined(view, key):
    state, rng = State(), eh.Stream(position=key)
    imagine(view, RULES, rng, state)
    return state
