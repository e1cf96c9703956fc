"""Moving a player's cards: gaining, losing, drawing, discarding and scoring them."""

from sim.engine import below, clear, derive, kernel, seed
from sim.nobel_run.cards import (
    MOST_IN_HAND,
    RESOURCES,
    Card,
    add_to_hand,
    pop,
    push,
    take_from_hand,
)
from sim.nobel_run.rules import LastRound, Rules, SmearsCount
from sim.nobel_run.state import NOBODY, Player, State

MARKET, SHUFFLE, LUCK = 0, 1, 2  # the purposes of a deal's random streams


@kernel
def change_owned(player: Player, card: int, face: Card, copies: int) -> None:
    player.owned[card] += copies
    player.card_count += copies
    player.strength += copies * face.strength
    for resource in range(RESOURCES):
        player.income[resource] += copies * face.gives[resource]


@kernel
def take(state: State, rules: Rules, seat: int, card: int) -> None:
    take_from_hand(state.secrets[seat].hand, card, rules.cards[card])


@kernel
def put_on_discards(state: State, seat: int, card: int) -> None:
    push(state.secrets[seat].discards, card)
    state.players[seat].discards[card] += 1


@kernel
def move_to_cv(state: State, rules: Rules, seat: int, card: int, target: int) -> None:
    """A hand card goes to the target's CV for good."""
    take(state, rules, seat, card)
    change_owned(state.players[seat], card, rules.cards[card], -1)
    state.players[target].cv[card] += 1
    if target != seat:
        state.lasting.placed[target][card] += 1


@kernel(inline=False)
def draw(state: State, rules: Rules, seat: int, count: int) -> None:
    """Draw, shuffling the discard pile when the deck is empty. With both empty, stop short."""
    own = state.secrets[seat]
    for _ in range(min(count, MOST_IN_HAND - own.hand.count)):
        if own.deck.count == 0:
            if own.discards.count == 0:
                return
            shuffle_discards(state, seat)
        card = pop(own.deck)
        add_to_hand(own.hand, card, rules.cards[card])


@kernel
def shuffle_discards(state: State, seat: int) -> None:
    """Shuffle inside out, so that one more card at the end moves only one of the others."""
    own = state.secrets[seat]
    seed(state.shuffler, derive(state.key, SHUFFLE, seat, own.shuffles))
    for position in range(own.discards.count):
        other = below(state.shuffler, position + 1)
        own.deck.cards[position] = own.deck.cards[other]
        own.deck.cards[other] = own.discards.cards[position]
    own.deck.count, own.discards.count = own.discards.count, 0
    own.shuffles += 1
    clear(state.players[seat].discards)


@kernel
def towards_goal(player: Player, rules: Rules) -> int:
    """The prestige that counts towards the goal."""
    if rules.smears_count == SmearsCount.AT_ONCE:
        return player.prestige
    return player.prestige + player.smeared


@kernel
def gain_prestige(state: State, rules: Rules, seat: int, prestige: int) -> None:
    """The first CV to show the goal fixes the last turn, whatever happens to it afterwards."""
    player = state.players[seat]
    player.prestige += prestige
    if towards_goal(player, rules) >= rules.prestige_goal and state.last_seat == NOBODY:
        is_played_out = rules.last_round == LastRound.EQUAL_TURNS or state.turn.seat == 0
        state.last_seat = rules.players - 1 if is_played_out else state.turn.seat - 1
