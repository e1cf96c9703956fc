"""The turn of every buy policy. They differ only in their `Style`."""

from collections.abc import Sequence

from sim.engine import kernel
from sim.engine.bits import lowest_bit, without_lowest_bit
from sim.nobel_run import actions
from sim.nobel_run.actions import Kind, card_of, kind_of
from sim.nobel_run.cards import MARKET_DECKS, Special
from sim.nobel_run.legal import may_buy
from sim.nobel_run.payment import NO_POSITION, as_funds, can_pay, slots_in_reach
from sim.nobel_run.rules import DrawTwo, Rules
from sim.nobel_run.state import Phase, View
from strategies.nobel_run.effects import play_for_effect
from strategies.nobel_run.habits import (
    NO_ACTION,
    answer,
    block_payment,
    fee_for_top,
    hostility,
    leading_opponent,
    save_for_block,
)
from strategies.nobel_run.style import Style
from strategies.nobel_run.values import (
    Outlook,
    outlook_of,
    worth_buying,
    worth_in_deck,
    worth_publishing,
)

ANYTHING = -1e9  # a worth that every card beats
HASTE = 0.5  # a card can be published another turn, so it gives way to a purchase this good


@kernel(inline=False)
def follow(view: View, legal: Sequence[int], rules: Rules, style: Style) -> int:
    # 1. Answer, pay off blocks, and use cards that harm the leader.
    if view.turn.phase != Phase.OWN_TURN:
        return answer(view, legal, rules, leading_opponent(view, rules))
    if len(legal) == 1:
        return actions.END_TURN
    is_blocked = view.players[view.seat].block_count > 0
    action = block_payment(legal) if is_blocked else NO_ACTION
    if action == NO_ACTION and view.hand.hostile:
        action = hostility(view, rules, leading_opponent(view, rules), style.block_from)
    if action != NO_ACTION:
        return action

    # 2. Play for effects. Publish, if that is worth what it does to the best purchase. Then buy.
    outlook = outlook_of(view, rules, style)
    purchase, card, worth = best_purchase(view, legal, rules, style, outlook)
    position = NO_POSITION
    if not view.turn.has_published:
        position = best_publication(view, rules, style, outlook, card, max(worth, 0.0))
    action = play_for_effect(view, rules, position) if rules.has_effects else NO_ACTION
    if action != NO_ACTION:
        return action
    if position != NO_POSITION:
        return actions.publish(view.hand.cards[position])
    if purchase != NO_ACTION:
        return purchase

    # 3. End the turn.
    return save_for_block(view, rules) if is_blocked else end_turn(view, rules, style, outlook)


@kernel
def best_purchase(
    view: View, legal: Sequence[int], rules: Rules, style: Style, outlook: Outlook
) -> tuple[int, int, float]:
    """The action that leads to the best card within reach, that card, and its worth."""
    is_stuck = view.round - view.market.last_sale > style.patience
    best, most = NO_ACTION, ANYTHING if is_stuck else 0.0
    for index in range(1, len(legal)):
        action = legal[index]
        if kind_of(action) != Kind.BUY and kind_of(action) != Kind.BUY_TOP:
            break
        worth = worth_buying(outlook, rules, style, card_of(action))
        if worth > most:
            best, most = action, worth
    card = 0 if best == NO_ACTION else card_of(best)
    for deck in range(0 if view.turn.fees else MARKET_DECKS):
        top = view.market.tops[deck]
        if can_pay(view.hand, rules, as_funds(view.turn.pool), top):
            worth = worth_buying(outlook, rules, style, top)
            if worth > most:
                fee = fee_for_top(view, rules, top)
                if fee != NO_POSITION:
                    best, card, most = actions.discard(view.hand.cards[fee]), top, worth
    return best, card, most


@kernel
def best_publication(
    view: View, rules: Rules, style: Style, outlook: Outlook, wanted: int, wanted_worth: float
) -> int:
    """The position of the hand card to publish before buying the wanted card, or NO_POSITION."""
    hand, is_near_end = view.hand, outlook.future < 1
    if view.players[view.seat].card_count <= style.smallest_deck and not is_near_end:
        return NO_POSITION
    may_score = view.round >= style.publish_from or is_near_end
    best, most = NO_POSITION, 0.0
    for position in range(hand.count):
        face = rules.cards[hand.cards[position]]
        worth = worth_publishing(outlook, rules, style, hand.cards[position])
        if face.funds:
            gain = worth_with_publication(view, rules, style, outlook, position) - wanted_worth
            worth += gain if gain > 0 else -outlook.future * style.promise[hand.cards[position]]
        if worth > most and (may_score or not face.prestige):
            best, most = position, worth
    if best == NO_POSITION or not wanted:
        return best
    funds = as_funds(view.turn.pool) + rules.cards[hand.cards[best]].funds
    is_worth_more = most * (1 - HASTE * outlook.future) > wanted_worth
    is_from_top = wanted == view.market.tops[rules.cards[wanted].deck]
    if is_worth_more or (not is_from_top and can_pay(hand, rules, funds, wanted, best)):
        return best
    return NO_POSITION


@kernel(inline=False)
def worth_with_publication(
    view: View, rules: Rules, style: Style, outlook: Outlook, position: int
) -> float:
    """The worth of the best displayed card that publishing a card for its resources would buy."""
    funds = as_funds(view.turn.pool) + rules.cards[view.hand.cards[position]].funds
    most, in_reach = 0.0, slots_in_reach(view.market, view.hand, rules, funds)
    while in_reach:
        slot, in_reach = lowest_bit(in_reach), without_lowest_bit(in_reach)
        card = view.market.display[slot]
        worth = worth_buying(outlook, rules, style, card)
        is_better = worth > most and may_buy(view.players[view.seat], rules, card)
        if is_better and can_pay(view.hand, rules, funds, card, position):
            most = worth
    return most


@kernel
def end_turn(view: View, rules: Rules, style: Style, outlook: Outlook) -> int:
    """Keep what is left if it is all better than average, and has no special to fire."""
    keeps = 0 < view.hand.count <= min(style.keeps, rules.hand_size - 1)
    for position in range(view.hand.count):
        card = view.hand.cards[position]
        face = rules.cards[card]
        if face.special == Special.DRAW_TWO and rules.draw_two == DrawTwo.AT_ONCE:
            return actions.discard(card)
        keeps &= (worth_in_deck(outlook, rules, style, card) > 0) & (face.special == Special.NONE)
    return actions.KEEP_HAND if keeps else actions.END_TURN
