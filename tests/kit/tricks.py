"""Tricks, for two partnerships: bid in secret, follow suit, and trump if you cannot.

It uses only what the manual's page on the kit says.
"""

from enum import IntEnum
from typing import Annotated

import evenhand as eh
from evenhand import kit

BID, PLAY = range(2)
HAND = 5


class Suit(IntEnum):
    OAK, ASH, ELM = 1, 2, 3


class Card(kit.Card):
    suit: int = kit.column("Its suit.", choices=Suit)
    rank: int = kit.column("The higher takes the trick.", "better")


class Rules(kit.CardRules):
    cards: kit.Cards[Card]


class State(kit.CardState):
    hands: Annotated[list[kit.Zone], 4, kit.BY_SEAT, kit.OWNER]
    bids: Annotated[list[int], 4, kit.BY_SEAT]
    taken: Annotated[list[int], 4, kit.BY_SEAT]
    lucky_trick: Annotated[list[int], 4, kit.BY_SEAT, kit.OWNER, range(1, HAND + 1)]
    bonus: Annotated[list[int], 4, kit.BY_SEAT, kit.OWNER, range(2)]
    die: eh.Stream
    deck: Annotated[kit.Pile, kit.NOBODY]
    trick: Annotated[kit.Pile, kit.EVERYONE]
    played: Annotated[kit.Zone, kit.EVERYONE]
    trump: kit.CardId


def start(state, rules):
    kit.add_all(state.deck, rules)
    kit.shuffle(state.deck)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hands[seat], HAND)
        state.lucky_trick[seat] = 1 + eh.below(state.die, HAND)


def legal(state, rules, legal):
    if not state.trump:
        for bid in range(HAND + 1):
            eh.offer(legal, eh.action_of(BID, bid))
        return
    for card in kit.distinct(state.hands[state.seat]):
        if state.trick and rules.cards[card].suit == rules.cards[state.trick[0]].suit:
            eh.offer(legal, eh.action_of(PLAY, card))
    if not legal.count:
        for card in kit.distinct(state.hands[state.seat]):
            eh.offer(legal, eh.action_of(PLAY, card))


def strength(state, rules, card):
    face = rules.cards[card]
    if face.suit == rules.cards[state.trump].suit:
        return 100 + face.rank
    return face.rank if not state.trick or face.suit == rules.cards[state.trick[0]].suit else 0


def take_trick(state, rules):
    best = 0
    for place in range(len(state.trick)):
        if strength(state, rules, state.trick[place]) > strength(state, rules, state.trick[best]):
            best = place
    state.seat = (state.seat + best) % rules.players
    state.taken[state.seat] += 1
    state.bonus[state.seat] += state.lucky_trick[state.seat] == state.round
    kit.move_all(state.trick, state.played)


@eh.kernel
def apply(state, rules, action):
    if eh.kind_of(action) == BID:
        if kit.choose(state, rules, action):
            for seat in range(rules.players):
                state.bids[seat] = eh.part_of(state.choices[seat])
            state.trump = kit.draw(state.deck, state.played)
        return
    kit.move(state.hands[state.seat], state.trick, eh.part_of(action))
    state.seat = kit.seat_after(state, rules, state.seat)
    if len(state.trick) == rules.players:
        take_trick(state, rules)
        if state.hands[state.seat]:
            state.round += 1
        else:
            state.outcome = eh.FINISHED


def score(state, rules, seat):
    partner = (seat + 2) % 4
    bid, taken = state.bids[seat] + state.bids[partner], state.taken[seat] + state.taken[partner]
    return (3 * bid if taken >= bid else -bid) + state.bonus[seat] + state.bonus[partner]


@kit.greedy
def bold(view, rules, action, bid=1):
    """Always makes the same bid, and plays its strongest card."""
    if eh.kind_of(action) == BID:
        return eh.part_of(action) == bid
    return strength(view, rules, eh.part_of(action))


GAME = kit.card_game(
    "tricks",
    players=range(4, 5),
    rules=Rules,
    state=State,
    start=start,
    legal=legal,
    apply=apply,
    score=score,
    sides=eh.Sides(["north and south", "east and west"], of=lambda state, rules, seat: seat % 2),
    actions={BID: "bids {tricks}", PLAY: "plays {card}"},
    parts={"tricks": range(HAND + 1)},
    strategies=[bold],
    sheet="tricks.csv",
)
