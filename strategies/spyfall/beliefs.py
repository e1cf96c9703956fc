"""Bayes' rule at the table: an agent's belief about the spy, and the spy's about the location."""

from collections.abc import Sequence
from typing import Annotated

from sim.engine import Record, Stream, below, clear, kernel, uniform
from sim.game import MOST_PLAYERS
from sim.spyfall.options import TOPIC_SLOTS, UNHEARD, VAGUE, Rules
from sim.spyfall.sheets import MOST_LOCATIONS
from sim.spyfall.state import NOBODY, View
from strategies.spyfall.parts import Parts

HUNCH = 1e-9  # breaks ties at random, so that no seat or row of a sheet is favoured


class Mind(Record):
    round: int
    evidence: Annotated[list[float], MOST_PLAYERS]  # that each seat is the spy, by the talk alone
    suspicion: Annotated[list[float], MOST_PLAYERS]  # the same, with others' opinions counted
    chief: int  # the seat with most suspicion
    belief: Annotated[list[float], MOST_LOCATIONS]  # the spy's, that each is the location
    best_guess: int
    used: Annotated[list[bool], TOPIC_SLOTS]  # the topics that it has heard in this round


@kernel(inline=False)
def begin_round(view: View, rules: Rules, rng: Stream, mind: Mind) -> None:
    clear(mind)
    mind.round = view.round
    if view.is_spy:
        for location in range(rules.location_count):
            if rules.repeat_locations or not view.played[location]:
                mind.belief[location] = 1 + HUNCH * uniform(rng)
        mind.best_guess = normalise(mind.belief, rules.location_count)
    else:
        for seat in range(rules.players):
            if seat != view.seat:
                mind.evidence[seat] = 1 + HUNCH * uniform(rng)


@kernel
def normalise(weights: list[float], count: int) -> int:
    """Scale the weights to sum to 1, and return where the greatest is."""
    total, greatest, where = 0.0, 0.0, 0
    for index in range(count):
        weight = weights[index]
        total += weight
        where = index if weight > greatest else where
        greatest = max(weight, greatest)
    scale = 1 / total
    for index in range(count):
        weights[index] *= scale
    return where


@kernel
def listen_as_agent(view: View, rules: Rules, params: Parts, mind: Mind) -> None:
    """A remark moves suspicion by how much likelier it is from the spy than from an agent here."""
    for slot in range(len(view.heard)):
        remark = view.heard[slot]
        mind.used[remark.topic] = True
        topic = UNHEARD if remark.repeated else remark.topic
        mind.evidence[remark.speaker] *= params.spy_odds[view.location][topic]


@kernel
def weigh_opinions(view: View, rules: Rules, params: Parts, mind: Mind) -> None:
    """Only each player's latest word counts, so saying it twice adds nothing."""
    normalise(mind.evidence, rules.players)
    for seat in range(rules.players):
        mind.suspicion[seat] = mind.evidence[seat]
    for seat in range(rules.players):
        if view.suspects[seat] != NOBODY and seat != view.seat:
            mind.suspicion[view.suspects[seat]] *= params.trust
    mind.chief = normalise(mind.suspicion, rules.players)


@kernel
def listen_as_spy(view: View, rules: Rules, params: Parts, mind: Mind) -> None:
    """Each location gains by how likely an agent there was to make the remark."""
    learned = False
    for slot in range(len(view.heard)):
        remark = view.heard[slot]
        mind.used[remark.topic] = True
        if remark.topic != UNHEARD and remark.speaker != view.seat and not remark.repeated:
            chances = params.from_agent[remark.topic]
            for location in range(rules.location_count):
                mind.belief[location] *= chances[location]
            learned = True
    if learned:
        mind.best_guess = normalise(mind.belief, rules.location_count)


@kernel
def times_named(view: View, rules: Rules, suspect: int) -> int:
    """How many others now point at this seat."""
    count = 0
    for seat in range(rules.players):
        count += view.suspects[seat] == suspect and seat != view.seat
    return count


@kernel(inline=False)
def most_named(view: View, legal: Sequence[int], rules: Rules, rng: Stream) -> int:
    """The seat on offer at which most others point. Ties go at random."""
    best, most, tied = NOBODY, -1, 0
    for seat in legal:
        named = times_named(view, rules, seat)
        if named > most:
            best, most, tied = seat, named, 1
        elif named == most:
            tied += 1
            best = seat if below(rng, tied) == 0 else best
    return best


@kernel
def any_of(legal: Sequence[int], rng: Stream) -> int:
    return legal[below(rng, len(legal))]


@kernel
def is_fresh(mind: Mind, topic: int) -> bool:
    return topic != VAGUE and not mind.used[topic]
