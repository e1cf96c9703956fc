"""Together, without showing your hands, lay every card on stairs that only rise or only fall."""

from enum import IntEnum
from typing import Annotated

import evenhand as eh
from evenhand import kit

LAY, STOP, GIVE_UP = range(3)
STAIRS = ("the first rising", "the second rising", "the first falling", "the second falling")


class Level(IntEnum):
    EASY, NORMAL, HARD = 1, 2, 3  # the cards that a turn must lay, while the deck lasts


class Card(kit.Card):
    height: int = kit.column("Its place on a stair.", low=1, high=999)


class Rules(kit.CardRules):
    cards: kit.Cards[Card]
    level: int = eh.option("normal", "A turn must lay 1, 2 or 3 cards.", choices=Level)
    hand_size: int = eh.option(6, "The cards in a full hand.", low=3, high=12)
    summit: int = eh.option(76, "The height at which the falling stairs begin.", low=1, high=1000)
    leap: int = eh.option(10, "A card may go the wrong way by just this much.", low=1, high=99)


class State(kit.CardState):
    hands: Annotated[list[kit.Zone], 5, kit.BY_SEAT, kit.OWNER]
    deck: Annotated[kit.Pile, kit.NOBODY]
    stairs: Annotated[list[kit.Pile], len(STAIRS), kit.EVERYONE]
    owed: int  # cards still to lay in this turn
    laid: int


def start(state: State, rules: Rules) -> None:
    kit.add_all(state.deck, rules)
    kit.shuffle(state.deck)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hands[seat], rules.hand_size)
    state.owed = rules.level


def climb(state: State, rules: Rules, card: int, stair: int) -> int:
    """How far a card takes a stair along its way. The rising stairs begin at 0."""
    top, height = kit.top(state.stairs[stair]), rules.cards[card].height
    if stair < 2:
        return height - rules.cards[top].height
    return (rules.cards[top].height if top else rules.summit) - height


def legal(state: State, rules: Rules, legal: eh.Legal) -> None:
    for card in kit.distinct(state.hands[state.seat]):
        for stair in range(len(STAIRS)):
            step = climb(state, rules, card, stair)
            if step >= 0 or step == -rules.leap:
                eh.offer(legal, eh.action_of(LAY, card, stair))
    if state.owed <= 0:
        eh.offer(legal, STOP)
    elif not legal.count:
        eh.offer(legal, GIVE_UP)


@eh.kernel
def apply(state: State, rules: Rules, action: int) -> None:
    kind, hand = eh.kind_of(action), state.hands[state.seat]
    if kind == LAY:
        kit.move(hand, state.stairs[eh.part_of(action, 1)], eh.part_of(action))
        state.owed, state.laid = max(state.owed - 1, 0), state.laid + 1
    state.out[state.seat] = not hand and not state.deck
    if kind == GIVE_UP or not kit.seats_in(state, rules):
        state.outcome = eh.FINISHED
    elif kind == STOP or not hand:
        kit.draw(state.deck, hand, rules.hand_size - len(hand))
        kit.next_turn(state, rules)
        state.owed = rules.level if state.deck else 1


@kit.greedy
def careful(view: State, rules: Rules, action: int, spare: int = 2) -> float:
    """Takes the shortest step. Beyond what it owes, it takes only steps of at most `spare`."""
    if eh.kind_of(action) != LAY:
        return -spare - 0.5
    return -climb(view, rules, eh.part_of(action), eh.part_of(action, 1))


GAME = kit.card_game(
    "coop",
    players=range(1, 6),
    default_players=3,
    rules=Rules,
    state=State,
    start=start,
    legal=legal,
    apply=apply,
    score=lambda state, rules, seat: state.laid,
    wins=lambda state, rules, seat: not kit.seats_in(state, rules),
    sides=eh.Sides(["table"], target=0.4),
    actions={LAY: "lays {card} on {stair} stair", STOP: "stops", GIVE_UP: "cannot go on"},
    parts={"stair": STAIRS},
    strategies=[careful],
)
