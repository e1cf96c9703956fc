"""What every strategy does alike: paying blocks, losing cards, and aiming at the leader."""

from collections.abc import Sequence

from sim.engine import kernel
from sim.nobel_run import actions
from sim.nobel_run.actions import Kind, card_of, kind_of
from sim.nobel_run.legal import may_buy
from sim.nobel_run.payment import NO_POSITION, as_funds, can_pay
from sim.nobel_run.rules import Rules, SmearTiming
from sim.nobel_run.state import Phase, View
from sim.nobel_run.turns import next_seat
from strategies.nobel_run.effects import NO_ACTION as NO_ACTION
from strategies.nobel_run.effects import better_option, removal


@kernel
def leading_opponent(view: View, rules: Rules) -> int:
    """The opponent with most prestige. On a tie, the one whose turn comes first."""
    leader = seat = next_seat(rules, view.seat)
    for _ in range(rules.players - 2):
        seat = next_seat(rules, seat)
        if view.players[seat].prestige > view.players[leader].prestige:
            leader = seat
    return leader


@kernel(inline=False)
def answer(view: View, legal: Sequence[int], rules: Rules, target: int) -> int:
    """Outside the run of its own turn: lose least to an attack, settle effects, or harm."""
    if view.turn.phase == Phase.ATTACKED:
        return least_loss(legal, rules, view.turn.attacked, view.turn.owed)
    if view.turn.phase == Phase.CHOOSING:
        return better_option(view, rules)
    if view.turn.phase == Phase.REMOVING:
        return removal(view, legal, rules)
    if view.turn.phase == Phase.BLIND_DISCARD:
        return actions.blind_discard(target)
    for action in legal:
        face = rules.cards[card_of(action)]
        if kind_of(action) == Kind.SMEAR and face.smear >= face.prestige:
            return actions.smear(card_of(action), target)
    return actions.PASS


@kernel
def least_loss(choices: Sequence[int], rules: Rules, resource: int, owed: int) -> int:
    """The weakest card that settles the debt, or failing that the weakest of all."""
    for index in range(len(choices) - 1, -1, -1):
        if rules.cards[card_of(choices[index])].gives[resource] >= owed:
            return choices[index]
    return choices[len(choices) - 1]


@kernel(inline=False)
def block_payment(legal: Sequence[int]) -> int:
    """The weakest card that can go towards the newest block, or NO_ACTION."""
    last = legal[len(legal) - 1]
    return last if kind_of(last) == Kind.PAY_BLOCK else NO_ACTION


@kernel(inline=False)
def hostility(view: View, rules: Rules, target: int, block_from: int) -> int:
    """A smear, or else a block, or else an attack, if it does more harm than the card does good."""
    may_publish = not view.turn.has_published
    may_smear = may_publish or rules.smear_timing == SmearTiming.ANY_TIME
    for position in range(view.hand.count if rules.players > 1 else 0):
        card = view.hand.cards[position]
        face = rules.cards[card]
        if may_smear and face.smear and face.smear >= face.prestige:
            return actions.smear(card, target)
        may_block = may_publish and (view.round >= block_from or not face.attack_amount)
        if may_block and face.block_amount > max(face.strength, face.prestige):
            return actions.block(card, target)
        if face.attack_amount > max(face.strength, face.prestige):
            return actions.attack(card, target)
    return NO_ACTION


@kernel
def fee_for_top(view: View, rules: Rules, card: int) -> int:
    """The weakest hand card whose discard still lets the rest pay for a deck's top card."""
    hand, funds = view.hand, as_funds(view.turn.pool)
    if can_pay(hand, rules, funds, card) and may_buy(view.players[view.seat], rules, card):
        for position in range(hand.count - 1, -1, -1):
            if can_pay(hand, rules, funds, card, position):
                return position
    return NO_POSITION


@kernel(inline=False)
def save_for_block(view: View, rules: Rules) -> int:
    """End the turn keeping only the cards that will help to pay the oldest block."""
    resource = rules.cards[view.players[view.seat].blocks[0].card].attack
    for position in range(view.hand.count):
        card = view.hand.cards[position]
        if not rules.cards[card].gives[resource]:
            return actions.discard(card)
    return actions.KEEP_HAND if 0 < view.hand.count < rules.hand_size else actions.END_TURN
