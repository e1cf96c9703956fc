"""Playing the spy."""

from collections.abc import Sequence

from sim.engine import Stream, kernel, uniform
from sim.spyfall.options import VAGUE, Rules
from sim.spyfall.play import is_speaking
from sim.spyfall.sheets import SUITS
from sim.spyfall.state import NO, NOBODY, STOP_TO_ACCUSE, STOP_TO_GUESS, WAIT, YES, Phase, View
from strategies.spyfall.beliefs import (
    Mind,
    any_of,
    heaviest,
    is_fresh,
    is_sure,
    listen_as_spy,
    most_named,
    others_have_pointed,
)
from strategies.spyfall.parts import Ask, Parts, Say, SpyAccuse, SpyGuess, SpyVote


@kernel
def play_spy(
    view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, mind: Mind
) -> int:
    listen_as_spy(view, rules, params, mind)
    if view.phase == Phase.PAUSE:
        if wants_to_guess(view, params, mind):
            return STOP_TO_GUESS
        return STOP_TO_ACCUSE if wants_to_frame(view, rules, params) else WAIT
    if is_speaking(view.phase):
        return bluff(legal, rules, rng, params, mind)
    if view.phase == Phase.GUESS:
        return heaviest(legal, mind.belief)
    if view.phase == Phase.AGREE:
        return YES if params.spy_vote == SpyVote.STEER else NO
    if view.phase == Phase.ASK:
        steers = params.spy_ask == Ask.SUSPECT and uniform(rng) < rules.aim
    else:
        steers = params.spy_vote == SpyVote.STEER or view.phase == Phase.ACCUSE
    return most_named(view, legal, rules, rng) if steers else any_of(legal, rng)


@kernel
def wants_to_guess(view: View, params: Parts, mind: Mind) -> bool:
    confident = is_sure(mind, params.spy_confidence)
    return confident and params.spy_guess == SpyGuess.CONFIDENT and not view.guess_barred


@kernel
def wants_to_frame(view: View, rules: Rules, params: Parts) -> bool:
    if params.spy_accuse == SpyAccuse.NEVER or view.accusations[view.seat] != NOBODY:
        return False
    return view.seconds_left <= params.spy_last_seconds or others_have_pointed(view, rules)


@kernel
def bluff(legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, mind: Mind) -> int:
    """Talk as an agent would, with "probably suits the location" in place of "suits it"."""
    if params.spy_say != Say.MEASURED:
        return VAGUE if params.spy_say == Say.VAGUE else any_of(legal, rng)
    best, best_telling = VAGUE, -1.0
    for topic in legal:
        telling = rules.telling[topic]
        is_better = (
            is_fresh(mind, topic) & (best_telling < telling) & (telling <= params.spy_telling)
        )
        if is_better and chance_of_suiting(rules, mind, topic) >= params.spy_caution:
            best, best_telling = topic, telling
    return best


@kernel
def chance_of_suiting(rules: Rules, mind: Mind, topic: int) -> float:
    chance, fits = 0.0, rules.fit[topic]
    for location in range(rules.location_count):
        chance += mind.belief[location] * (fits[location] >= SUITS)
    return chance / mind.total
