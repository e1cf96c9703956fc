"""Playing an agent."""

from collections.abc import Sequence

from sim.engine import Stream, kernel, uniform
from sim.spyfall.options import VAGUE, Rules
from sim.spyfall.play import is_speaking
from sim.spyfall.sheets import SUITS
from sim.spyfall.state import NO, NOBODY, STOP_TO_ACCUSE, WAIT, YES, Phase, View
from strategies.spyfall.beliefs import (
    Mind,
    any_of,
    is_fresh,
    listen_as_agent,
    most_named,
    times_named,
    weigh_opinions,
)
from strategies.spyfall.parts import Accuse, Ask, Parts, Say, Vote


@kernel
def play_agent(
    view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, mind: Mind
) -> int:
    listen_as_agent(view, rules, params, mind)
    if is_speaking(view.phase):
        return say(view, legal, rules, rng, params, mind)
    weigh_opinions(view, rules, params, mind)
    if view.phase == Phase.PAUSE:
        may_accuse = view.accusations[view.seat] == NOBODY
        return STOP_TO_ACCUSE if may_accuse and wants_to_accuse(view, rules, params, mind) else WAIT
    if view.phase == Phase.ASK:
        aims = params.ask == Ask.SUSPECT and uniform(rng) < rules.aim
        return most_suspect(legal, mind.suspicion) if aims else any_of(legal, rng)
    if view.phase == Phase.AGREE:
        return YES if agrees(view, rules, params, mind) else NO
    return name_someone(view, legal, rules, rng, params, mind)


@kernel
def say(
    view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, mind: Mind
) -> int:
    if params.say != Say.MEASURED:
        return VAGUE if params.say == Say.VAGUE else any_of(legal, rng)
    speaks_plainly = params.accuse == Accuse.WASTE and view.guess_barred
    limit = 1.0 if speaks_plainly else params.telling
    best, best_telling = VAGUE, -1.0
    for topic in legal:
        telling, suits = rules.telling[topic], rules.fit[topic][view.location] >= SUITS
        if suits & is_fresh(mind, topic) & (best_telling < telling) & (telling <= limit):
            best, best_telling = topic, telling
    return best


@kernel
def most_suspect(seats: Sequence[int], weights: list[float]) -> int:
    best = seats[0]
    for seat in seats:
        best = seat if weights[seat] > weights[best] else best
    return best


@kernel
def wants_to_accuse(view: View, rules: Rules, params: Parts, mind: Mind) -> bool:
    sureness = mind.suspicion[mind.chief]
    if params.accuse == Accuse.NEVER:
        return False
    if params.accuse == Accuse.THRESHOLD:
        return sureness >= params.suspicion
    if params.accuse == Accuse.CLOCK:
        return view.seconds_left <= params.last_seconds
    if params.accuse == Accuse.BANDWAGON:
        return sureness >= params.suspicion or others_have_pointed(view, rules)
    if params.accuse == Accuse.WASTE and not others_have_pointed(view, rules):
        return True
    # The others must agree, so it waits until it is also sure enough to have voted yes itself.
    stake = min(rules.points_accuser, rules.points_accused_spy)
    return pays_to_convict(view, rules, params, sureness, stake)


@kernel
def others_have_pointed(view: View, rules: Rules) -> bool:
    for seat in range(rules.players):
        if seat != view.seat and view.suspects[seat] not in (NOBODY, view.seat):
            return True
    return False


@kernel
def pays_to_convict(view: View, rules: Rules, params: Parts, sureness: float, prize: int) -> bool:
    """Whether convicting now beats playing on. The spy is one of its rivals for the game."""
    rivals = rules.players - 1
    now = sureness * prize * rivals - (1 - sureness) * rules.points_accused_innocent
    escape = rules.points_timeout_missed if view.guess_barred else rules.points_guess_right
    later = params.hope * rules.points_timeout_caught * rivals - (1 - params.hope) * escape
    return now > later


@kernel
def agrees(view: View, rules: Rules, params: Parts, mind: Mind) -> bool:
    accused = view.accused
    if params.vote == Vote.RANDOM:
        return False
    if params.vote == Vote.OWN:
        for seat in range(rules.players):
            if mind.evidence[seat] > mind.evidence[accused]:
                return False
        return True
    if params.vote == Vote.FOLLOW:
        return accused == mind.chief or 2 * times_named(view, rules, accused) >= rules.players - 2
    if view.seconds_left == 0:  # there is no playing on
        return accused == mind.chief
    return pays_to_convict(view, rules, params, mind.suspicion[accused], rules.points_accused_spy)


@kernel(inline=False)
def name_someone(
    view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, mind: Mind
) -> int:
    if view.phase == Phase.ACCUSE:
        follows = params.accuse == Accuse.BANDWAGON and others_have_pointed(view, rules)
        return most_named(view, legal, rules, rng) if follows else mind.chief
    if params.vote == Vote.RANDOM:
        return any_of(legal, rng)
    if params.vote == Vote.OWN:
        return most_suspect(legal, mind.evidence)
    if params.vote == Vote.FOLLOW:
        follows = others_have_pointed(view, rules)
        return most_named(view, legal, rules, rng) if follows else mind.chief
    best = NOBODY
    for seat in legal:
        if can_be_unanimous(view, rules, seat) and (
            best == NOBODY or mind.suspicion[seat] > mind.suspicion[best]
        ):
            best = seat
    return mind.chief if best == NOBODY else best


@kernel
def can_be_unanimous(view: View, rules: Rules, suspect: int) -> bool:
    """A vote can only help if every earlier voter, but for the suspect, gave the same name."""
    for seat in range(rules.players):
        if seat != suspect and view.votes[seat] not in (NOBODY, suspect):
            return False
    return True
