"""A picnic: all pick a card at once and pass the rest to the left, to collect sets of food."""

from typing import Annotated

import evenhand as eh
from evenhand import kit

PICK = 0


class Card(kit.Card):
    set_size: int = kit.column("How many copies make a set.", "worse", default=1, low=1, high=9)
    points: int = kit.column("The points for each full set.", "better", low=-99)
    majority: int = kit.column("The points for having the most of it, split in a tie.", "better")
    plays_as: kit.Effects


class Rules(kit.CardRules):
    cards: kit.Cards[Card]
    hand_size: int = eh.option(8, "The cards dealt to each player in a round.", low=1, high=20)
    rounds: int = eh.option(3, "How many hands are dealt and scored.", low=1, high=10)


class Player(eh.Record):
    picked: Annotated[kit.Zone, kit.EVERYONE]
    points: int


class State(kit.CardState):
    players: Annotated[list[Player], 5, kit.BY_SEAT]
    hands: Annotated[list[kit.Zone], 5, kit.BY_SEAT, kit.OWNER]
    deck: Annotated[kit.Pile, kit.NOBODY]
    discards: Annotated[kit.Zone, kit.EVERYONE]


def copies_picked(me: Player, card: int) -> int:
    return kit.count(me.picked, card)


QUANTITIES = {"{card} [you picked]": copies_picked}
resolve = kit.interpreter(["when scored"], counters=["points"], quantities=QUANTITIES)


def deal(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        kit.move_all(state.players[seat].picked, state.discards)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hands[seat], rules.hand_size, refill=state.discards)


def start(state: State, rules: Rules) -> None:
    kit.add_all(state.deck, rules)
    kit.shuffle(state.deck)
    deal(state, rules)


def legal(state: State, rules: Rules, legal: eh.Legal) -> None:
    for card in kit.distinct(state.hands[state.seat]):
        eh.offer(legal, eh.action_of(PICK, card))


def share_of_majority(state: State, rules: Rules, seat: int, card: int) -> int:
    mine, tied = copies_picked(state.players[seat], card), 0
    for other in range(rules.players):
        if copies_picked(state.players[other], card) > mine:
            return 0
        tied += copies_picked(state.players[other], card) == mine
    return rules.cards[card].majority // tied


def score_round(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        me = state.players[seat]
        for card in kit.distinct(me.picked):
            face = rules.cards[card]
            me.points += copies_picked(me, card) // face.set_size * face.points
            me.points += share_of_majority(state, rules, seat, card)
    for seat in range(rules.players):
        for card in state.players[seat].picked:
            resolve(state, rules, seat, rules.cards[card].plays_as)


@eh.kernel
def apply(state: State, rules: Rules, action: int) -> None:
    if not kit.choose(state, rules, action):
        return
    for seat in range(rules.players):
        kit.move(state.hands[seat], state.players[seat].picked, eh.part_of(state.choices[seat]))
    kit.pass_on(state.hands, rules.players)
    if state.hands[0]:
        return
    score_round(state, rules)
    if state.round == rules.rounds:
        state.outcome = eh.FINISHED
    else:
        state.round += 1
        deal(state, rules)


@kit.greedy
def collector(view: State, rules: Rules, action: int, hope: float = 0.8) -> float:
    """Picks what adds most to its sets. `hope` is its chance of each card that a set lacks."""
    card = eh.part_of(action)
    face = rules.cards[card]
    lacking = face.set_size - 1 - copies_picked(view.players[view.seat], card) % face.set_size
    chance = hope**lacking if lacking < len(view.hands[view.seat]) else 0
    return chance * face.points / (1 + lacking) + face.majority / 3


GAME = kit.card_game(
    "draft",
    players=range(2, 6),
    default_players=4,
    rules=Rules,
    state=State,
    start=start,
    legal=legal,
    apply=apply,
    actions={PICK: "picks {card}"},
    takes=PICK,
    effects=resolve,
    strategies=[collector],
)
