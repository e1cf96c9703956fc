"""Hold one secret card. Draw a second, play either, and be the last one in or the highest."""

from enum import IntEnum
from typing import Annotated

import evenhand as eh
from evenhand import kit

PLAY, AIM, GUESS = range(3)


class Power(IntEnum):
    NONE, SHIELD, LOSE, GUESS, PEEK, DUEL, REDRAW, SWAP = range(8)  # from GUESS on, with a target


class Card(kit.Card):
    rank: int = kit.column("The higher rank wins a duel, and the showdown.")
    power: int = kit.column("What it does when played.", choices=Power)


class Rules(kit.CardRules):
    cards: kit.Cards[Card]


class State(kit.CardState):
    hands: Annotated[list[kit.Zone], 4, kit.BY_SEAT, kit.OWNER]
    shielded: Annotated[list[bool], 4, kit.BY_SEAT]
    deck: Annotated[kit.Pile, kit.NOBODY]
    discards: Annotated[kit.Zone, kit.EVERYONE]


def start(state: State, rules: Rules) -> None:
    kit.add_all(state.deck, rules)
    kit.shuffle(state.deck)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hands[seat])
    kit.deal(state.deck, state.hands[0])


def legal(state: State, rules: Rules, legal: eh.Legal) -> None:
    for card in kit.distinct(state.hands[state.seat]):
        before = legal.count
        for seat in range(rules.players):
            if seat != state.seat and not state.out[seat] and not state.shielded[seat]:
                offer_against(rules, legal, card, seat)
        if legal.count == before:  # it needs no target, or has none
            eh.offer(legal, eh.action_of(PLAY, card))


def offer_against(rules: Rules, legal: eh.Legal, card: int, seat: int) -> None:
    if rules.cards[card].power > Power.GUESS:
        eh.offer(legal, eh.action_of(AIM, card, seat))
    for guess in range(1, rules.kinds):
        if rules.cards[card].power == Power.GUESS and guess != card:
            eh.offer(legal, eh.action_of(GUESS, card, seat, guess))


def knock_out(state: State, seat: int) -> None:
    state.out[seat] = True
    kit.move_all(state.hands[seat], state.discards)


def discard(state: State, rules: Rules, seat: int, card: int) -> None:
    kit.move(state.hands[seat], state.discards, card)
    if rules.cards[card].power == Power.LOSE:
        knock_out(state, seat)


def score(state: State, rules: Rules, seat: int) -> int:
    return -1 if state.out[seat] else rules.cards[state.hands[seat][0]].rank


def use_against(state: State, rules: Rules, power: int, seat: int, guess: int) -> None:
    mine, theirs = state.hands[state.seat], state.hands[seat]
    if power == Power.GUESS and guess in theirs:
        knock_out(state, seat)
    elif power == Power.PEEK:
        kit.peek(theirs, state.seat)
    elif power == Power.DUEL:
        kit.peek(theirs, state.seat)
        kit.peek(mine, seat)
        lead = score(state, rules, state.seat) - score(state, rules, seat)
        if lead:
            knock_out(state, seat if lead > 0 else state.seat)
    elif power == Power.REDRAW:
        discard(state, rules, seat, theirs[0])
        kit.draw(state.deck, theirs, 0 if state.out[seat] else 1)
    elif power == Power.SWAP:
        kit.swap(mine, theirs)


@eh.kernel
def apply(state: State, rules: Rules, action: int) -> None:
    card = eh.part_of(action)
    power = rules.cards[card].power
    discard(state, rules, state.seat, card)
    state.shielded[state.seat] = power == Power.SHIELD
    if eh.kind_of(action) != PLAY:
        use_against(state, rules, power, eh.part_of(action, 1), eh.part_of(action, 2))
    if kit.seats_in(state, rules) == 1 or len(state.deck) <= 1:  # the last card stays a secret
        state.outcome = eh.FINISHED
    else:
        kit.next_turn(state, rules)
        kit.draw(state.deck, state.hands[state.seat])


@kit.greedy
def counter(view: State, rules: Rules, action: int) -> float:
    """Keeps its higher card, and guesses what it has seen, or else what is likeliest."""
    card, seat, guess = eh.part_of(action), eh.part_of(action, 1), eh.part_of(action, 2)
    if guess in view.hands[seat]:
        return 100
    return kit.count(view.unseen, guess) / 100 - rules.cards[card].rank


GAME = kit.card_game(
    "bluff",
    players=range(2, 5),
    rules=Rules,
    state=State,
    start=start,
    legal=legal,
    apply=apply,
    score=score,
    actions={
        PLAY: "plays {card}",
        AIM: "plays {card} against {seat}",
        GUESS: "plays {card}, and guesses that {seat} holds {other_card}",
    },
    strategies=[counter],
)
