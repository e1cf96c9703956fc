"""Two strategies that weigh nothing."""

from collections.abc import Sequence

from sim.engine import Record, Stream, below, kernel, option, uniform
from sim.nobel_run.actions import END_TURN, PASS, Kind, card_of, kind_of, publish
from sim.nobel_run.payment import NO_POSITION
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import Phase, View
from strategies.nobel_run.effects import play_for_effect
from strategies.nobel_run.habits import NO_ACTION, answer, block_payment, hostility


@kernel
def papers_only(view: View, legal: Sequence[int], rules: Rules) -> int:
    """Buys the displayed paper of most prestige while it can, and does nothing else.

    It is simple enough to work out by hand. With the bundled sheet it cannot reach 20.
    """
    if view.turn.phase == Phase.ATTACKED or view.turn.phase == Phase.CHOOSING:
        return answer(view, legal, rules, view.seat)
    if view.turn.phase != Phase.OWN_TURN:
        return PASS
    best, most = END_TURN, -1
    for action in legal:
        face = rules.cards[card_of(action)]
        if kind_of(action) == Kind.BUY and face.is_paper and face.prestige > most:
            best, most = action, face.prestige
    return best


class Whims(Record):
    publishing: float = option(
        0.3, "The chance that it publishes a card with prestige that it has left.", low=0, high=1
    )


@kernel
def random(view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Whims) -> int:
    """Buys any displayed card that it can afford, and harms any opponent, each as likely."""
    if view.turn.phase != Phase.OWN_TURN:
        return answer(view, legal, rules, any_opponent(view, rules, rng))
    action = block_payment(legal)
    if action == NO_ACTION and view.hand.hostile:
        action = hostility(view, rules, any_opponent(view, rules, rng), 1)
    if action == NO_ACTION and rules.has_effects:
        action = play_for_effect(view, rules, NO_POSITION)
    if action != NO_ACTION:
        return action
    purchases = 0
    while purchases + 1 < len(legal) and kind_of(legal[purchases + 1]) == Kind.BUY:
        purchases += 1
    if purchases:
        return legal[1 + below(rng, purchases)]
    for position in range(0 if view.turn.has_published else view.hand.count):
        card = view.hand.cards[position]
        if rules.cards[card].prestige and uniform(rng) < params.publishing:
            return publish(card)
    return END_TURN


@kernel
def any_opponent(view: View, rules: Rules, rng: Stream) -> int:
    return (view.seat + 1 + below(rng, rules.players - 1)) % rules.players
