"""When effects happen: each waits until the action that sets it off is over.

They cannot loop: no effect plays, buys or publishes a card, and a card that has been played or
bought stays out of the deck until the turn ends.
"""

from sim.engine import clear, kernel
from sim.engine.kernel import rare
from sim.game import FINISHED
from sim.kit.effects import FIRST, acts, offers_choice
from sim.nobel_run.actions import Kind, card_of, kind_of
from sim.nobel_run.cards import NO_CARD, RESOURCES, Pile
from sim.nobel_run.kinds import discount_on
from sim.nobel_run.phrases import Moment
from sim.nobel_run.players import change_owned, take
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import IN_HAND, Lasting, Phase, State
from sim.nobel_run.verbs import resolve


@rare
def apply_discounts(state: State, rules: Rules, action: int) -> None:
    """Just before a purchase, its discounts join the pool that pays for it."""
    for resource in range(RESOURCES if is_purchase(action) else 0):
        state.turn.pool[resource] += discount_on(state.lasting, rules, card_of(action), resource)


@kernel
def is_purchase(action: int) -> bool:
    return kind_of(action) == Kind.BUY or kind_of(action) == Kind.BUY_TOP


@rare
def set_off(state: State, rules: Rules, action: int, already_played: int) -> None:
    """After an action, what it played, bought or published sets its effects waiting."""
    kind, card, played = kind_of(action), card_of(action), state.turn.played
    is_bought, is_paper = is_purchase(action), rules.cards[card].is_paper
    if is_bought or kind == Kind.PLAY or kind == Kind.USE:
        for position in range(already_played, played.count - (is_bought and not is_paper)):
            state.lasting.played[played.cards[position]] += 1
            queue(state.lasting, rules, played.cards[position], Moment.PLAYED)
    if is_bought:
        queue(state.lasting, rules, card, Moment.BOUGHT)
    if (is_bought and is_paper) or kind == Kind.PUBLISH:
        queue(state.lasting, rules, card, Moment.PUBLISHED)


@kernel
def queue(lasting: Lasting, rules: Rules, card: int, moment: int) -> None:
    if acts(rules.effects[rules.cards[card].effects], moment):
        waiting = lasting.waiting[lasting.waiting_count]
        waiting.card, waiting.moment = card, moment
        lasting.waiting_count += 1


@rare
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


@rare
def resolve_first(state: State, rules: Rules, option: int) -> None:
    lasting, waiting = state.lasting, state.lasting.waiting
    effects = rules.effects[rules.cards[waiting[0].card].effects]
    resolve(state, rules, state.turn.seat, effects, waiting[0].moment, option)
    for index in range(lasting.waiting_count):  # the last place is always blank
        waiting[index].card = waiting[index + 1].card
        waiting[index].moment = waiting[index + 1].moment
    lasting.waiting_count -= 1


@rare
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


@rare
def follow_turns(state: State, rules: Rules, turns_before: int) -> None:
    if state.outcome == FINISHED:
        score_the_end(state, rules)
    elif state.log.turns != turns_before:
        pass_turn_to(state, state.turn.seat)


@kernel
def pass_turn_to(state: State, seat: int) -> None:
    """What lasted for a turn lapses, and the next player gets what others granted them."""
    lasting = state.lasting
    clear(lasting.played)
    clear(lasting.discounts)
    lasting.discount_count = 0
    for resource in range(RESOURCES):
        state.turn.pool[resource] = lasting.grants[seat][resource]
        lasting.grants[seat][resource] = 0


@kernel
def score_the_end(state: State, rules: Rules) -> None:
    """Each copy counts, whether it is in its owner's deck or on their CV."""
    for seat in range(rules.players):
        player = state.players[seat]
        for card in range(1, rules.kinds):
            effects = rules.effects[rules.cards[card].effects]
            for _ in range(player.owned[card] + player.cv[card] - state.lasting.placed[seat][card]):
                resolve(state, rules, seat, effects, Moment.END, FIRST)
