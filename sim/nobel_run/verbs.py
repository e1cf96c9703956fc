"""What each phrase of `plays_as` does. effects.py says when."""

from sim.game import PLAYING
from sim.kit.interpreter import interpreter
from sim.nobel_run.cards import MOST_VALUE
from sim.nobel_run.conflict import lose, lose_random_card
from sim.nobel_run.kinds import count_kind
from sim.nobel_run.phrases import MOMENTS, QUANTITIES, VERBS, VOCABULARY, Counted, Verb
from sim.nobel_run.players import draw, gain_prestige
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import State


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
