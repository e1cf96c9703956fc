"""What every strategy does alike with effects: valuing, playing, choosing and removing.

Worths are rules of thumb, in units of a resource.
"""

from collections.abc import Sequence

from sim.engine import kernel
from sim.engine.kernel import rare
from sim.kit.effects import ALWAYS, FIRST, ONCE, SECOND, Effect, Effects, acts
from sim.nobel_run import actions
from sim.nobel_run.actions import card_of, detail_of
from sim.nobel_run.cards import DATA, EFFORT, MONEY
from sim.nobel_run.kinds import count_kind, is_of_kind, rebate
from sim.nobel_run.market import slots
from sim.nobel_run.packed import one_resource
from sim.nobel_run.payment import NO_POSITION, as_funds, can_pay
from sim.nobel_run.phrases import Counted, Moment, Verb
from sim.nobel_run.rules import Rules
from sim.nobel_run.sheet import for_sale
from sim.nobel_run.state import IN_HAND, View

NO_ACTION = -1
PRESTIGE_WORTH = 3.0
# Of one of each Verb, in order. A discount is not always of use.
VERB_WORTHS = (1.5, 1.0, -1.0, PRESTIGE_WORTH, -PRESTIGE_WORTH, -1.5, 1.5, 0.7)
OTHERS_SHARE = 0.5  # of the same gain or loss to itself
SPARE_CARDS = 2  # it removes cards only while its deck has more than this beyond a hand


@kernel
def worth_of(effect: Effect, times: float, players: int) -> float:
    worth = VERB_WORTHS[effect.verb] * effect.number * times
    if effect.is_for_others:
        return -OTHERS_SHARE * worth if players > 1 else 0.0
    return worth


@rare
def worth_now(view: View, rules: Rules, effects: Effects, moment: int, option: int) -> float:
    """Resources count again for the dearer card that they bring within reach."""
    worth, gained = 0.0, 0
    for index in range(effects.count):
        effect, times = effects.each[index], 1
        if effect.moment != moment or effect.option not in (ALWAYS, option):
            continue
        if effect.quantity != ONCE:
            kind = effect.quantity_slots[0]
            times = count_kind(view, rules, view.seat, effect.quantity, kind) // effect.per
        worth += worth_of(effect, float(times), rules.players)
        if effect.verb == Verb.GAIN and not effect.is_for_others:
            gained += one_resource(effect.slots[0], effect.number * times)
    return worth + dearest_in_reach(view, rules, gained) - dearest_in_reach(view, rules, 0)


@rare
def dearest_in_reach(view: View, rules: Rules, gained: int) -> int:
    dearest, funds = 0, as_funds(view.turn.pool) + gained
    for slot in range(slots(rules)):
        card = view.market.display[slot]
        if can_pay(view.hand, rules, funds + rebate(view.lasting, rules, card), card):
            cost = rules.cards[card].cost
            dearest = max(dearest, cost[MONEY] + cost[EFFORT] + cost[DATA])
    return dearest


@kernel
def better_option(view: View, rules: Rules) -> int:
    card, moment = view.lasting.waiting[0].card, view.lasting.waiting[0].moment
    effects = rules.effects[rules.cards[card].effects]
    first = worth_now(view, rules, effects, moment, FIRST)
    is_second_better = worth_now(view, rules, effects, moment, SECOND) > first
    return actions.choose(card, SECOND if is_second_better else FIRST)


@kernel
def removal(view: View, legal: Sequence[int], rules: Rules) -> int:
    """Its weakest plain card, from the discard pile if it can, unless that is a good one."""
    me, best, least = view.players[view.seat], actions.PASS, 0
    for index in range(1, len(legal) if me.card_count > rules.hand_size + SPARE_CARDS else 0):
        card = card_of(legal[index])
        face = rules.cards[card]
        is_plain = not (face.prestige or face.funds or face.effects or face.is_hostile)
        is_weak = face.strength <= 1 or face.strength * me.card_count < me.strength
        rank = 2 * card + (detail_of(legal[index]) == IN_HAND)  # cards run from the weakest
        if is_plain and is_weak and (best == actions.PASS or rank < least):
            best, least = legal[index], rank
    return best


@rare
def play_for_effect(view: View, rules: Rules, spared: int) -> int:
    """Before buying, play each hand card whose effects help, but the one at position `spared`.

    A card that counts the cards played comes last, after the very cards that it counts.
    """
    hand, counting = view.hand, NO_POSITION
    for position in range(hand.count):
        effects = rules.effects[rules.cards[hand.cards[position]].effects]
        if position != spared and acts(effects, Moment.PLAYED):
            if counted_kind(effects) != ONCE:
                counting = position
            elif helps(view, rules, effects):
                return play(rules, hand.cards[position])
    if counting == NO_POSITION:
        return NO_ACTION
    card = hand.cards[counting]
    kind = counted_kind(rules.effects[rules.cards[card].effects])
    for position in range(hand.count):
        other = hand.cards[position]
        is_free = position != spared and rules.cards[other].strength and other != card
        if is_free and is_of_kind(rules, other, kind):
            return play(rules, other)
    return play(rules, card)


@kernel
def helps(view: View, rules: Rules, effects: Effects) -> bool:
    first = worth_now(view, rules, effects, Moment.PLAYED, FIRST)
    return first > 0 or worth_now(view, rules, effects, Moment.PLAYED, SECOND) > 0


@kernel
def counted_kind(effects: Effects) -> int:
    """The kind of played card for which the effects pay, or ONCE."""
    for index in range(effects.count):
        effect = effects.each[index]
        is_counting = effect.moment == Moment.PLAYED and effect.quantity == Counted.PLAYED
        if is_counting and worth_of(effect, 1.0, 2) > 0:
            return effect.quantity_slots[0]
    return ONCE


@kernel
def play(rules: Rules, card: int) -> int:
    """For the resource of which it gives most, or for its effects alone."""
    face = rules.cards[card]
    for resource in (DATA, EFFORT, MONEY):
        if face.strength and face.gives[resource] == face.strength:
            return actions.play(card, resource)
    return actions.use(card)


def usual_worth(rules: Rules, card: int, moment: int) -> float:
    """What a card's effects at a moment are worth in a usual game, before any has begun."""
    effects = rules.effects[rules.cards[card].effects]
    by_option = [0.0, 0.0, 0.0]
    for effect in effects.each[: effects.count]:
        if effect.moment == moment:
            times = 1.0 if effect.quantity == ONCE else _usual_count(rules, effect) / effect.per
            by_option[effect.option] += worth_of(effect, times, rules.players)
    return by_option[ALWAYS] + max(by_option[FIRST], by_option[SECOND])


def _usual_count(rules: Rules, effect: Effect) -> float:
    """A player is taken to end with their starting cards and a share of a third of the market."""
    ending = [
        (face, face.starting + for_sale(face, rules.players) / (3 * max(rules.players, 2)), card)
        for card, face in enumerate(rules.cards[: rules.kinds])
    ]
    of_kind = [it for it in ending if is_of_kind(rules, it[2], effect.quantity_slots[0])]
    if effect.quantity == Counted.PLAYED:
        in_deck, counted = (
            sum(copies for face, copies, _ in cards if not face.is_paper)
            for cards in (ending, of_kind)
        )
        return rules.hand_size * counted / in_deck
    is_owned = effect.quantity == Counted.OWNED
    total = sum(copies * (1 if is_owned or face.is_paper else 0.5) for face, copies, _ in of_kind)
    return total if effect.moment == Moment.END else total / 2
