"""What Nobel Run says about its parts: its actions, its cards and its levers."""

from sim.declared import SEAT, Action, Components, Lever, Part
from sim.nobel_run.actions import Kind, action_of
from sim.nobel_run.cards import (
    DECK_NAMES,
    MARKET_DECKS,
    MOST_BLOCKS,
    MOST_DISPLAYED,
    NO_CARD,
    RESOURCE_NAMES,
    SEATS,
)

CARD = Part("card", "cards", step=action_of(0, 1, 0))
SLOT = Part("slot", range(MARKET_DECKS * MOST_DISPLAYED), step=1)
DECK = Part("deck", DECK_NAMES[:MARKET_DECKS], step=1)
RESOURCE = Part("resource", RESOURCE_NAMES, step=1)
TARGET = Part("target", SEAT, step=1)
BLOCK = Part("block", range(MOST_BLOCKS), step=1)
OPTION = Part("option", range(1, 3), step=1)
PLACE = Part("place", ("hand", "discard pile"), step=1)


def _action(kind: Kind, says: str, *parts: Part) -> Action:
    return Action(kind.name.lower(), action_of(kind, NO_CARD, 0), says, parts)


ACTIONS = (
    _action(Kind.END_TURN, "ends the turn"),
    _action(Kind.KEEP_HAND, "ends the turn and keeps the hand"),
    _action(Kind.BUY, "buys {card} from slot {slot}", CARD, SLOT),
    _action(Kind.BUY_TOP, "buys {card} from the top of the {deck} deck", CARD, DECK),
    _action(Kind.PLAY, "plays {card} for {resource}", CARD, RESOURCE),
    _action(Kind.DISCARD, "discards {card}", CARD),
    _action(Kind.PUBLISH, "publishes {card}", CARD),
    _action(Kind.ATTACK, "attacks {target} with {card}", CARD, TARGET),
    _action(Kind.BLOCK, "blocks {target} with {card}", CARD, TARGET),
    _action(Kind.SMEAR, "smears {target} with {card}", CARD, TARGET),
    _action(Kind.PAY_BLOCK, "pays {card} towards block {block}", CARD, BLOCK),
    _action(Kind.GIVE_UP, "gives up {card}", CARD),
    _action(Kind.BLIND_DISCARD, "makes {target} discard at random", TARGET),
    _action(Kind.PASS, "passes"),
    _action(Kind.USE, "plays {card} for its effects", CARD),
    _action(Kind.CHOOSE, "takes option {option} of {card}", CARD, OPTION),
    _action(Kind.REMOVE, "removes {card} from the {place}", CARD, PLACE),
)

COMPONENTS = Components(
    "card",
    "cards",
    taken_by=("buy", "buy_top"),
    costs=tuple(f"cost_{resource}" for resource in RESOURCE_NAMES),
    better=(
        *RESOURCE_NAMES,
        "prestige",
        *(f"publish_{resource}" for resource in RESOURCE_NAMES),
        "attack_amount",
        "block_amount",
        "smear",
    ),
    copies="copies",
    group="deck",
    not_for_sale=("start",),
    movable=("prestige",),
    aside=("starting",),
    given_by="give",
)

LEVERS = (
    *(Lever(f"seat_{seat}_cards") for seat in range(2, SEATS + 1)),
    *(Lever(f"seat_{seat}_prestige") for seat in range(2, SEATS + 1)),
    Lever("solo_rounds"),
    *(Lever(rule, defines_game=True) for rule in ("prestige_goal", "hand_size", "display_size")),
)
