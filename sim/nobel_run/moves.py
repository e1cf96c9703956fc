"""What each action does."""

from sim.engine import clear, kernel
from sim.nobel_run import conflict, effects
from sim.nobel_run.actions import Kind, card_of, detail_of, kind_of
from sim.nobel_run.cards import RESOURCES, Special, push
from sim.nobel_run.market import refill, take_top
from sim.nobel_run.packed import SPARED
from sim.nobel_run.payment import as_funds, find_payment, use_in
from sim.nobel_run.players import (
    change_owned,
    draw,
    gain_prestige,
    move_to_cv,
    put_on_discards,
    take,
)
from sim.nobel_run.rules import DrawTwo, Payment, Rules
from sim.nobel_run.state import Phase, State
from sim.nobel_run.turns import ask_for_smears, decline_to_smear, finish_turn


@kernel(inline=False)
def apply(state: State, rules: Rules, action: int) -> None:
    turn, turns, already_played = state.turn, state.log.turns, state.turn.played.count
    if rules.has_effects:
        effects.apply_discounts(state, rules, action)
    act(state, rules, action)
    if rules.has_effects:
        effects.set_off(state, rules, action, already_played)
        if not effects.settle(state, rules):
            return
    if turn.blind_discards:
        turn.phase = Phase.BLIND_DISCARD
    elif turn.is_ending:
        finish_turn(state, rules)
    if rules.has_effects:
        effects.follow_turns(state, rules, turns)


@kernel
def act(state: State, rules: Rules, action: int) -> None:
    kind, card, detail = kind_of(action), card_of(action), detail_of(action)
    turn = state.turn
    if kind == Kind.END_TURN:
        discard_hand(state, rules)
        turn.is_ending = True
    elif kind == Kind.BUY:
        refill(state, rules, detail)
        buy(state, rules, card)
    elif kind == Kind.PUBLISH:
        publish(state, rules, card)
    else:
        apply_rarer(state, rules, kind, card, detail)


@kernel(inline=False)
def apply_rarer(state: State, rules: Rules, kind: int, card: int, detail: int) -> None:
    turn = state.turn
    if kind == Kind.KEEP_HAND:
        turn.is_ending = True
    elif kind == Kind.PLAY or kind == Kind.USE:
        play(state, rules, card, detail)
    elif turn.phase == Phase.CHOOSING:
        turn.phase = Phase.OWN_TURN
        effects.resolve_first(state, rules, detail)
    elif turn.phase == Phase.REMOVING:
        turn.phase = Phase.OWN_TURN
        effects.remove(state, rules, card, detail)
    elif kind == Kind.DISCARD:
        discard(state, rules, card)
        turn.fees += 1
    elif kind == Kind.BUY_TOP:
        turn.fees -= 1
        state.log.deck_tops += 1
        buy(state, rules, take_top(state, detail))
    elif kind == Kind.ATTACK:
        conflict.attack(state, rules, card, detail)
    elif kind == Kind.GIVE_UP:
        conflict.give_up(state, rules, card)
    elif kind == Kind.BLOCK:
        conflict.block(state, rules, card, detail)
    elif kind == Kind.PAY_BLOCK:
        conflict.pay_block(state.players[state.seat], rules, card, detail)
        discard(state, rules, card)
    elif kind == Kind.SMEAR:
        conflict.smear(state, rules, card, detail)
        if turn.phase == Phase.SMEARING:
            ask_for_smears(state, rules, state.seat)
    elif turn.phase == Phase.BLIND_DISCARD:
        if kind == Kind.BLIND_DISCARD:
            conflict.lose_random_card(state, rules, detail)
        turn.blind_discards -= 1
        turn.phase = Phase.OWN_TURN
    else:
        decline_to_smear(state, rules)


@kernel
def play(state: State, rules: Rules, card: int, resource: int) -> None:
    take(state, rules, state.seat, card)
    push(state.turn.played, card)
    state.turn.pool[resource] += rules.cards[card].gives[resource]


@kernel(inline=False)
def buy(state: State, rules: Rules, card: int) -> None:
    """Pay for a card. A paper scores at once; any other joins the discards at the turn's end."""
    face, player, log = rules.cards[card], state.players[state.seat], state.log
    pay(state, rules, card)
    if face.is_paper:
        player.cv[card] += 1
        reward(state, rules, card)
    else:
        change_owned(player, card, face, 1)
        push(state.turn.played, card)
    state.market.last_sale = state.round
    log.papers += face.is_paper
    log.other_cards += not face.is_paper
    use = log.uses[state.seat][card]
    use.bought += 1
    use.first_round = use.first_round or state.round


@kernel
def pay(state: State, rules: Rules, card: int) -> None:
    """Play whichever hand cards the pool still needs, and take the cost out of it."""
    hand, pool, cost = state.secrets[state.seat].hand, state.turn.pool, rules.cards[card].cost
    payment = find_payment(hand, rules, as_funds(pool), card)
    for position in range(hand.count - 1, -1, -1):
        if use_in(payment, position) != SPARED:
            play(state, rules, hand.cards[position], use_in(payment, position) - 1)
    for resource in range(RESOURCES):
        pool[resource] -= cost[resource]
        if rules.payment == Payment.PER_PURCHASE and cost[resource]:
            pool[resource] = 0


@kernel
def publish(state: State, rules: Rules, card: int) -> None:
    move_to_cv(state, rules, state.seat, card, state.seat)
    reward(state, rules, card)
    state.turn.has_published = True
    state.log.publications += 1
    state.log.uses[state.seat][card].published += 1


@kernel
def reward(state: State, rules: Rules, card: int) -> None:
    """What a card gives as it reaches its owner's CV."""
    gain_prestige(state, rules, state.seat, rules.cards[card].prestige)
    for resource in range(RESOURCES):
        state.turn.pool[resource] += rules.cards[card].publish[resource]


@kernel(inline=False)
def discard(state: State, rules: Rules, card: int) -> None:
    take(state, rules, state.seat, card)
    draw(state, rules, state.seat, lay_down(state, rules, card))


@kernel
def discard_hand(state: State, rules: Rules) -> None:
    """Any cards that a special draws as the hand goes down stay for the next turn."""
    hand, draws = state.secrets[state.seat].hand, 0
    for position in range(hand.count):
        draws += lay_down(state, rules, hand.cards[position])
    clear(hand)
    if draws:
        draw(state, rules, state.seat, draws)


@kernel
def lay_down(state: State, rules: Rules, card: int) -> int:
    """A discard in one's own turn fires the card's special. Returns the cards to draw at once."""
    special = rules.cards[card].special
    if special == Special.DRAW_TWO and rules.draw_two == DrawTwo.AT_ONCE:
        push(state.turn.played, card)
        return 2
    put_on_discards(state, state.seat, card)
    if special == Special.DRAW_TWO:
        state.turn.extra_draws += 1
    elif special == Special.BLIND_DISCARD and rules.players > 1:
        state.turn.blind_discards += 1
    return 0
