"""The course of a game: set-up, the end of a turn, the smears between turns, and the end."""

from sim.engine import clear, derive, kernel, seed
from sim.game import CAPPED, FINISHED
from sim.nobel_run.cards import Pile, pop
from sim.nobel_run.market import open_market, rival_takes_a_paper
from sim.nobel_run.players import LUCK, change_owned, draw, gain_prestige, put_on_discards
from sim.nobel_run.rules import BlockPayment, Rules, SmearTiming
from sim.nobel_run.state import NOBODY, Phase, State


@kernel(inline=False)
def start(state: State, rules: Rules, deal: int) -> None:
    seed_chance(state, rules, deal)
    state.last_seat = NOBODY
    open_market(state, rules)
    for seat in range(rules.players):
        gifts = state.secrets[seat].deck
        hand_out(state, rules, seat, rules.starting)
        hand_out(state, rules, seat, gifts)
        while gifts.count:
            state.added[pop(gifts)] += 1
        gain_prestige(state, rules, seat, rules.extra_prestige[seat])
        draw(state, rules, seat, rules.hand_size + rules.extra_cards[seat])
    state.log.turns = 1


@kernel
def seed_chance(state: State, rules: Rules, key: int) -> None:
    state.key = key
    for seat in range(rules.players):
        seed(state.secrets[seat].luck, derive(key, LUCK, seat))


@kernel(inline=False)
def hand_out(state: State, rules: Rules, seat: int, pile: Pile) -> None:
    """Papers start on the CV. Other cards start as discards, which the first draw shuffles."""
    for position in range(pile.count):
        card = pile.cards[position]
        if rules.cards[card].is_paper:
            state.players[seat].cv[card] += 1
            gain_prestige(state, rules, seat, rules.cards[card].prestige)
        else:
            change_owned(state.players[seat], card, rules.cards[card], 1)
            put_on_discards(state, seat, card)


@kernel
def finish_turn(state: State, rules: Rules) -> None:
    """Played and bought cards go to the discard pile, and the player draws up."""
    turn, seat = state.turn, state.turn.seat
    for position in range(turn.played.count):
        put_on_discards(state, seat, turn.played.cards[position])
    draw(state, rules, seat, rules.hand_size + turn.extra_draws - state.secrets[seat].hand.count)
    clear(turn)
    turn.seat = seat
    if rules.block_payment == BlockPayment.AT_ONCE:
        player = state.players[seat]
        for index in range(player.block_count):
            player.blocks[index].owed = rules.cards[player.blocks[index].card].block_amount
    if rules.players == 1:
        rival_takes_a_paper(state, rules)
    ask_for_smears(state, rules, next_seat(rules, seat))


@kernel
def next_seat(rules: Rules, seat: int) -> int:
    return 0 if seat + 1 == rules.players else seat + 1


@kernel(inline=False)
def ask_for_smears(state: State, rules: Rules, seat: int) -> None:
    """Ask whoever holds a smear, from this seat round to the one that has just drawn."""
    if rules.smear_timing == SmearTiming.ANY_TIME and rules.players > 1:
        while seat != state.turn.seat and not state.secrets[seat].hand.smears:
            seat = next_seat(rules, seat)
        if state.secrets[seat].hand.smears:
            state.seat, state.turn.phase = seat, Phase.SMEARING
            return
    begin_next_turn(state, rules)


@kernel
def decline_to_smear(state: State, rules: Rules) -> None:
    if state.seat == state.turn.seat:
        begin_next_turn(state, rules)
    else:
        ask_for_smears(state, rules, next_seat(rules, state.seat))


@kernel
def begin_next_turn(state: State, rules: Rules) -> None:
    turn = state.turn
    turn.phase, ends_round = Phase.OWN_TURN, turn.seat == rules.players - 1
    if turn.seat == state.last_seat or (rules.players == 1 and state.round == rules.solo_rounds):
        state.outcome = FINISHED
    elif ends_round and state.round == rules.max_rounds and state.last_seat == NOBODY:
        state.outcome = CAPPED
    else:
        state.round += ends_round
        state.log.turns += 1
        turn.seat = next_seat(rules, turn.seat)
    state.seat = turn.seat


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    return state.players[seat].prestige


@kernel
def wins(state: State, rules: Rules, seat: int) -> bool:
    """The most prestige wins, if anyone reached the goal: a game for one may end without that."""
    for other in range(rules.players):
        if state.players[other].prestige > state.players[seat].prestige:
            return False
    return state.last_seat != NOBODY
