"""A strategy that needs no code: a list of priorities, written in the study."""

from collections.abc import Sequence
from typing import Annotated, Any

from sim.engine import Record, configure, kernel, option
from sim.game import Setup
from sim.nobel_run import actions
from sim.nobel_run.actions import Kind, card_of, kind_of
from sim.nobel_run.cards import MARKET_DECKS, NO_CARD
from sim.nobel_run.payment import NO_POSITION
from sim.nobel_run.rules import Rules, SmearTiming
from sim.nobel_run.state import Phase, View
from strategies.nobel_run.effects import play_for_effect
from strategies.nobel_run.habits import (
    NO_ACTION,
    answer,
    block_payment,
    fee_for_top,
    leading_opponent,
)
from strategies.nobel_run.plans import MOST_STEPS, Priority, Quantity, read_plan
from strategies.nobel_run.policies import AllRounder
from strategies.nobel_run.policy import follow
from strategies.nobel_run.proposals import propose_plan


class Plan(Record):
    plan: list[str] = option(
        [
            "publish the weakest card until round 5",
            "buy the best paper",
            "publish if my prestige is at least 15",
            "buy the best effort card until round 6",
            "publish the weakest card while I own more than 8 cards",
            "buy the best card",
        ],
        "Its steps, as a list or joined by semicolons. It takes the first that it can, again and "
        "again, and then ends its turn.",
    )

    step_count: int
    steps: Annotated[list[Priority], MOST_STEPS]
    all_rounder: AllRounder

    def prepare(self, setup: Setup) -> None:
        self.all_rounder = configure(AllRounder, setup)
        steps = read_plan(self.plan, setup.rules)
        self.step_count = len(steps)
        self.steps[: len(steps)] = steps

    @classmethod
    def propose(cls, trial: Any, setup: Setup) -> dict[str, Any]:
        return {"plan": propose_plan(trial, setup.rules)}


@kernel
def priority(view: View, legal: Sequence[int], rules: Rules, params: Plan) -> int:
    """Follows a priority list: "buy Postdoc while I own fewer than 2; otherwise the best paper"."""
    is_own_turn = view.turn.phase == Phase.OWN_TURN
    if not is_own_turn and view.turn.phase != Phase.SMEARING:
        return answer(view, legal, rules, leading_opponent(view, rules))
    if view.players[view.seat].block_count and block_payment(legal) != NO_ACTION:
        return block_payment(legal)
    for index in range(params.step_count if len(legal) > 1 else 0):
        step = params.steps[index]
        if not holds(step, view, rules):
            continue
        if step.kind == Kind.PLAY:
            return follow(view, legal, rules, params.all_rounder)
        if is_own_turn or step.kind == Kind.SMEAR:
            is_buy = step.kind == Kind.BUY
            action = purchase(step, view, legal, rules) if is_buy else use(step, view, rules)
            if action != NO_ACTION:
                return action
    return actions.END_TURN if is_own_turn else actions.PASS


@kernel
def holds(step: Priority, view: View, rules: Rules) -> bool:
    for index in range(step.test_count):
        test = step.tests[index]
        if not test.low <= measure(test.quantity, test.card, view, rules) <= test.high:
            return False
    return True


@kernel
def measure(quantity: int, card: int, view: View, rules: Rules) -> int:
    me = view.players[view.seat]
    if quantity == Quantity.ROUND:
        return view.round
    if quantity == Quantity.CARDS:
        return me.card_count
    if quantity == Quantity.COPIES:
        return me.cv[card] if rules.cards[card].is_paper else me.owned[card]
    if quantity == Quantity.LEAD and rules.players > 1:
        return me.prestige - view.players[leading_opponent(view, rules)].prestige
    return me.prestige


@kernel
def purchase(step: Priority, view: View, legal: Sequence[int], rules: Rules) -> int:
    """Play for effects. Then buy what the step wants most, or discard the fee for a deck's top."""
    best, most = play_for_effect(view, rules, NO_POSITION) if rules.has_effects else NO_ACTION, 0
    if best != NO_ACTION:
        return best
    for index in range(1, len(legal)):
        action = legal[index]
        if kind_of(action) != Kind.BUY and kind_of(action) != Kind.BUY_TOP:
            break
        if step.wants[card_of(action)] > most:
            best, most = action, step.wants[card_of(action)]
    for deck in range(0 if view.turn.fees else MARKET_DECKS):
        top = view.market.tops[deck]
        if step.wants[top] > most:
            fee = fee_for_top(view, rules, top)
            if fee != NO_POSITION:
                best, most = actions.discard(view.hand.cards[fee]), step.wants[top]
    return best


@kernel
def use(step: Priority, view: View, rules: Rules) -> int:
    """Publish the hand card that the step wants most, or use it on the leading opponent."""
    is_free_smear = step.kind == Kind.SMEAR and rules.smear_timing == SmearTiming.ANY_TIME
    if view.turn.has_published and step.kind != Kind.ATTACK and not is_free_smear:
        return NO_ACTION
    best = NO_CARD
    for position in range(view.hand.count):
        card = view.hand.cards[position]
        best = card if step.wants[card] > step.wants[best] else best
    if best == NO_CARD:
        return NO_ACTION
    if step.kind == Kind.PUBLISH:
        return actions.publish(best)
    if rules.players == 1:
        return NO_ACTION
    return actions.action_of(step.kind, best, leading_opponent(view, rules))
