"""Playing an agent."""

from collections.abc import Sequence

from sim.engine import Stream, kernel, uniform
from sim.spyfall.options import VAGUE, Rules
from sim.spyfall.play import is_speaking
from sim.spyfall.sheets import SUITS
from sim.spyfall.state import NO, NOBODY, STOP_TO_ACCUSE, WAIT, YES, Phase, View
from strategies.spyfall.beliefs import (
    Mind,
    accusations_made,
    any_of,
    heaviest,
    is_fresh,
    is_sure,
    listen_as_agent,
    most_named,
    others_have_pointed,
    times_named,
)
from strategies.spyfall.parts import Accuse, Ask, Parts, Say, Vote


@kernel
def play_agent(
    view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, mind: Mind
) -> int:
    listen_as_agent(view, rules, params, mind)
    if is_speaking(view.phase):
        return say(view, legal, rules, rng, params, mind)
    if view.phase == Phase.PAUSE:
        may_accuse = view.accusations[view.seat] == NOBODY
        return STOP_TO_ACCUSE if may_accuse and wants_to_accuse(view, rules, params, mind) else WAIT
    if view.phase == Phase.ASK:
        aims = params.ask == Ask.SUSPECT and uniform(rng) < rules.aim
        return heaviest(legal, mind.suspicion) if aims else any_of(legal, rng)
    if view.phase == Phase.AGREE:
        return YES if agrees(view, rules, params, mind) else NO
    return name_someone(view, legal, rules, rng, params, mind)


@kernel
def say(
    view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, mind: Mind
) -> int:
    if params.say != Say.MEASURED:
        return VAGUE if params.say == Say.VAGUE else any_of(legal, rng)
    speaks_plainly = params.accuse == Accuse.WASTE and accusations_made(view, rules) > 0
    limit = params.plainly if speaks_plainly else params.telling
    best, best_telling = VAGUE, -1.0
    for topic in legal:
        telling, suits = rules.telling[topic], rules.fit[topic][view.location] >= SUITS
        if suits & is_fresh(mind, topic) & (best_telling < telling) & (telling <= limit):
            best, best_telling = topic, telling
    return best


@kernel
def wants_to_accuse(view: View, rules: Rules, params: Parts, mind: Mind) -> bool:
    if params.accuse == Accuse.NEVER:
        return False
    if params.accuse == Accuse.THRESHOLD:
        return is_sure(mind, params.suspicion)
    if params.accuse == Accuse.CLOCK:
        return view.seconds_left <= params.last_seconds
    if params.accuse == Accuse.BANDWAGON:
        return is_sure(mind, params.suspicion) or others_have_pointed(view, rules)
    if params.accuse == Accuse.WASTE and accusations_made(view, rules) == 0:
        return True
    # The others get no bonus and must agree, so it accuses only when it would vote yes itself.
    return is_sure(mind, params.sure_enough[int(view.guess_barred)])


@kernel
def agrees(view: View, rules: Rules, params: Parts, mind: Mind) -> bool:
    weight = mind.suspicion[view.accused]
    is_chief = weight >= mind.greatest
    if params.vote == Vote.RANDOM:
        return False
    if params.vote == Vote.FOLLOW:
        return is_chief or 2 * times_named(view, rules, view.accused) >= rules.players - 2
    if params.vote == Vote.OWN or view.seconds_left == 0:
        return is_chief
    return weight >= params.sure_enough[int(view.guess_barred)] * mind.total


@kernel(inline=False)
def name_someone(
    view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, mind: Mind
) -> int:
    """Whom to accuse, to name in the discussion, or to vote for."""
    if view.phase == Phase.ACCUSE:
        follows = params.accuse == Accuse.BANDWAGON
    elif params.vote == Vote.RANDOM:
        return any_of(legal, rng)
    else:
        follows = params.vote == Vote.FOLLOW
    if follows and others_have_pointed(view, rules):
        return most_named(view, legal, rules, rng)
    if view.phase == Phase.VOTE and params.vote == Vote.BAYESIAN:
        return best_vote(view, legal, rules, mind)
    return heaviest(legal, mind.suspicion)


@kernel
def best_vote(view: View, legal: Sequence[int], rules: Rules, mind: Mind) -> int:
    """Its chief suspect among those who can still be caught."""
    best, greatest = heaviest(legal, mind.suspicion), -1.0
    for seat in legal:
        if mind.suspicion[seat] > greatest and can_be_unanimous(view, rules, seat):
            best, greatest = seat, mind.suspicion[seat]
    return best


@kernel
def can_be_unanimous(view: View, rules: Rules, suspect: int) -> bool:
    """A vote can only help if every earlier voter, but for the suspect, gave the same name."""
    for seat in range(rules.players):
        if seat != suspect and view.votes[seat] not in (NOBODY, suspect):
            return False
    return True
