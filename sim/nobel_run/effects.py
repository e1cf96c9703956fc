"""What the phrases of `plays_as` do, and when.

They cannot loop: no effect plays, buys or publishes a card, and a card that has been played or
bought stays out of the deck until the turn ends.
"""

from sim.engine import clear, kernel
from sim.game import PLAYING
from sim.kit.effects import FIRST, acts, offers_choice
from sim.kit.interpreter import interpreter
from sim.nobel_run.cards import MOST_VALUE, NO_CARD, RESOURCES, Pile
from sim.nobel_run.conflict import lose, lose_random_card
from sim.nobel_run.kinds import count_kind
from sim.nobel_run.phrases import MOMENTS, QUANTITIES, VERBS, VOCABULARY, Counted, Moment, Verb
from sim.nobel_run.players import change_owned, draw, gain_prestige, take
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import IN_HAND, Lasting, Phase, State


def draw_cards(state: State, rules: Rules, seat: int, n: int) -> None:
    draw(state, rules, seat, n)


def gain(state: State, seat: int, n: int, resource: int) -> None:
    """Another player's gain waits for their turn."""
    if seat == state.turn.seat:
        state.turn.pool[resource] += n
    else:
        state.lasting.grants[seat][resource] += n


def forfeit(state: State, rules: Rules, seat: int, n: int, resource: int) -> None:
    """It comes out of what is there to spend, and then out of the hand, the weakest card first."""
    hand, is_own_turn = state.secrets[seat].hand, seat == state.turn.seat
    funds = state.turn.pool[resource] if is_own_turn else state.lasting.grants[seat][resource]
    gain(state, seat, -min(n, funds), resource)
    owed = n - funds
    for position in range(hand.count - 1, -1, -1):
        gives = rules.cards[hand.cards[position]].gives[resource]
        if owed > 0 and gives:
            lose(state, rules, seat, hand.cards[position])
            owed -= gives


def earn_prestige(state: State, rules: Rules, seat: int, n: int) -> None:
    """What is scored at the end does not count towards the goal."""
    if state.outcome == PLAYING:
        gain_prestige(state, rules, seat, n)
    else:
        state.players[seat].prestige += n


def lose_prestige(state: State, seat: int, n: int) -> None:
    state.players[seat].prestige -= n


def discard_at_random(state: State, rules: Rules, seat: int, n: int) -> None:
    for _ in range(min(n, state.secrets[seat].hand.count)):
        lose_random_card(state, rules, seat)


def allow_removals(state: State, n: int) -> None:
    state.lasting.removals += n


def add_discount(state: State, n: int, kind: int, resource: int) -> None:
    lasting, index = state.lasting, 0
    while index < lasting.discount_count and (
        lasting.discounts[index].kind != kind or lasting.discounts[index].resource != resource
    ):
        index += 1
    discount = lasting.discounts[index]
    discount.kind, discount.resource = kind, resource
    discount.amount = min(discount.amount + n, MOST_VALUE)
    lasting.discount_count = max(lasting.discount_count, index + 1)


resolve = interpreter(
    MOMENTS,
    {
        VERBS[Verb.DRAW]: draw_cards,
        VERBS[Verb.GAIN]: gain,
        VERBS[Verb.LOSE]: forfeit,
        VERBS[Verb.GAIN_PRESTIGE]: earn_prestige,
        VERBS[Verb.LOSE_PRESTIGE]: lose_prestige,
        VERBS[Verb.DISCARD]: discard_at_random,
        VERBS[Verb.REMOVE]: allow_removals,
        VERBS[Verb.DISCOUNT]: add_discount,
    },
    quantities={
        QUANTITIES[Counted.PLAYED]: lambda state, rules, seat, kind: count_kind(
            state, rules, seat, Counted.PLAYED, kind
        ),
        QUANTITIES[Counted.PUBLISHED]: lambda state, rules, seat, kind: count_kind(
            state, rules, seat, Counted.PUBLISHED, kind
        ),
        QUANTITIES[Counted.OWNED]: lambda state, rules, seat, kind: count_kind(
            state, rules, seat, Counted.OWNED, kind
        ),
    },
    words=VOCABULARY.words,
)


@kernel(inline=False)
def set_off(lasting: Lasting, rules: Rules, card: int, moment: int) -> None:
    """A card's effects wait until the action that sets them off is over."""
    lasting.played[card] += moment == Moment.PLAYED
    if acts(rules.effects[rules.cards[card].effects], moment):
        waiting = lasting.waiting[lasting.waiting_count]
        waiting.card, waiting.moment = card, moment
        lasting.waiting_count += 1


@kernel(inline=False)
def settle(state: State, rules: Rules) -> bool:
    """Resolve the waiting effects in order. False if the player has first to decide something."""
    lasting, own = state.lasting, state.secrets[state.turn.seat]
    while True:
        if lasting.removals and own.hand.count + own.discards.count:
            state.turn.phase = Phase.REMOVING
            return False
        lasting.removals = 0
        if not lasting.waiting_count:
            return True
        first = lasting.waiting[0]
        if offers_choice(rules.effects[rules.cards[first.card].effects], first.moment):
            state.turn.phase = Phase.CHOOSING
            return False
        resolve_first(state, rules, FIRST)


@kernel(inline=False)
def resolve_first(state: State, rules: Rules, option: int) -> None:
    lasting, waiting = state.lasting, state.lasting.waiting
    effects = rules.effects[rules.cards[waiting[0].card].effects]
    resolve(state, rules, state.turn.seat, effects, waiting[0].moment, option)
    for index in range(lasting.waiting_count):  # the last place is always blank
        waiting[index].card = waiting[index + 1].card
        waiting[index].moment = waiting[index + 1].moment
    lasting.waiting_count -= 1


@kernel(inline=False)
def remove(state: State, rules: Rules, card: int, place: int) -> None:
    """A card leaves the game, from the hand or the discard pile. NO_CARD declines the rest."""
    if card == NO_CARD:
        state.lasting.removals = 0
        return
    player = state.players[state.seat]
    if place == IN_HAND:
        take(state, rules, state.seat, card)
    else:
        take_out(state.secrets[state.seat].discards, card)
        player.discards[card] -= 1
    change_owned(player, card, rules.cards[card], -1)
    state.added[card] -= 1
    state.lasting.removals -= 1


@kernel
def take_out(pile: Pile, card: int) -> None:
    position = 0
    while pile.cards[position] != card:
        position += 1
    pile.count -= 1
    pile.cards[position] = pile.cards[pile.count]


@kernel(inline=False)
def pass_turn_to(state: State, seat: int) -> None:
    """What lasted for a turn lapses, and the next player gets what others granted them."""
    lasting = state.lasting
    clear(lasting.played)
    clear(lasting.discounts)
    lasting.discount_count = 0
    for resource in range(RESOURCES):
        state.turn.pool[resource] = lasting.grants[seat][resource]
        lasting.grants[seat][resource] = 0


@kernel(inline=False)
def score_the_end(state: State, rules: Rules) -> None:
    """Each copy counts, whether it is in its owner's deck or on their CV."""
    for seat in range(rules.players):
        player = state.players[seat]
        for card in range(1, rules.kinds):
            effects = rules.effects[rules.cards[card].effects]
            for _ in range(player.owned[card] + player.cv[card] - state.lasting.placed[seat][card]):
                resolve(state, rules, seat, effects, Moment.END, FIRST)
