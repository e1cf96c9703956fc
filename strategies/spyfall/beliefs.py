"""Bayes' rule at the table: an agent's belief about the spy, and the spy's about the location."""

from collections.abc import Sequence
from typing import Annotated

from sim.engine import Int8, Record, Stream, below, clear, copy, kernel, uniform
from sim.game import MOST_PLAYERS
from sim.spyfall.options import TOPIC_SLOTS, UNHEARD, VAGUE, Rules
from sim.spyfall.sheets import MOST_LOCATIONS
from sim.spyfall.state import NOBODY, Remark, View
from strategies.spyfall.parts import Accuse, Parts, Vote

HUNCH = 1e-9  # breaks ties at random, so that no seat or row of a sheet is favoured
WIDEST_WEIGHT = 1e100  # weights are rescaled only past this, since dividing is slow


class Mind(Record):
    """An agent has a weight for each seat, and the spy one for each location."""

    round: int
    total: float  # of the weights, so that weight / total is a chance
    greatest: float
    suspicion: Annotated[list[float], MOST_PLAYERS]
    counted: Annotated[list[Int8], MOST_PLAYERS]  # each seat's opinion, as counted in `suspicion`
    feints: Annotated[list[Int8], MOST_PLAYERS]  # whom each pointed at in a wasted accusation
    used: Annotated[list[bool], TOPIC_SLOTS]  # the topics that it has heard in this round
    belief: Annotated[list[float], MOST_LOCATIONS]


@kernel(inline=False)
def begin_round(view: View, rules: Rules, rng: Stream, mind: Mind) -> None:
    clear(mind)
    mind.round = view.round
    if view.is_spy:
        for location in range(rules.location_count):
            if rules.repeat_locations or not view.played[location]:
                mind.belief[location] = 1 + HUNCH * uniform(rng)
        add_up(mind, mind.belief, rules.location_count)
    else:
        for seat in range(rules.players):
            mind.suspicion[seat] = 0.0 if seat == view.seat else 1 + HUNCH * uniform(rng)
            mind.counted[seat] = mind.feints[seat] = NOBODY


@kernel
def add_up(mind: Mind, weights: list[float], count: int) -> None:
    total = greatest = 0.0
    for index in range(count):
        total += weights[index]
        greatest = max(greatest, weights[index])
    mind.total, mind.greatest = total, greatest
    if not 1 / WIDEST_WEIGHT < total < WIDEST_WEIGHT:
        for index in range(count):
            weights[index] /= total
        mind.total, mind.greatest = 1.0, greatest / total


@kernel
def is_sure(mind: Mind, chance: float) -> bool:
    """Whether its chief suspect, or its likeliest location, has at least this chance."""
    return mind.greatest >= chance * mind.total


@kernel
def heaviest(choices: Sequence[int], weights: list[float]) -> int:
    best = choices[0]
    for choice in choices:
        best = choice if weights[choice] > weights[best] else best
    return best


@kernel
def proves_nothing(remark: Remark) -> bool:
    """Anyone can repeat a topic, so that is as good as being vague."""
    return (remark.topic == VAGUE) | remark.repeated


@kernel
def listen_as_agent(view: View, rules: Rules, params: Parts, mind: Mind) -> None:
    """A remark moves suspicion by how much likelier it is from the spy than from an agent here."""
    vague = params.vague_odds[view.location][view.topics_used]
    for slot in range(len(view.heard)):
        remark = view.heard[slot]
        mind.used[remark.topic] = True
        odds = params.odds[view.location][remark.topic]
        mind.suspicion[remark.speaker] *= vague if proves_nothing(remark) else odds
    if view.guess_barred or rules.guess_after_accusation:  # or else nobody has pointed yet
        weigh_opinions(view, rules, params, mind)
    add_up(mind, mind.suspicion, MOST_PLAYERS)


@kernel
def weigh_opinions(view: View, rules: Rules, params: Parts, mind: Mind) -> None:
    """Only each player's latest word counts, so saying it twice adds nothing."""
    trust = 1.0 if params.vote == Vote.OWN else params.trust
    # One who wastes the first accusation knows that it, and any yes to it, means nothing.
    sees_feints = params.accuse == Accuse.WASTE and view.seconds_left > 0
    if sees_feints and accusations_made(view, rules) == 1:
        copy(mind.feints, view.suspects)
    for seat in range(rules.players):
        opinion, counted = view.suspects[seat], mind.counted[seat]
        if sees_feints and opinion == mind.feints[seat]:
            continue
        if opinion != counted and seat != view.seat:
            if counted != NOBODY:
                mind.suspicion[counted] /= trust
            mind.suspicion[opinion] *= trust
            mind.counted[seat] = opinion


@kernel
def accusations_made(view: View, rules: Rules) -> int:
    count = 0
    for seat in range(rules.players):
        count += view.accusations[seat] != NOBODY
    return count


@kernel
def listen_as_spy(view: View, rules: Rules, params: Parts, mind: Mind) -> None:
    """Each location gains by how likely an agent there was to make the remark."""
    learned = False
    for slot in range(len(view.heard)):
        remark = view.heard[slot]
        mind.used[remark.topic] = True
        if (remark.topic != UNHEARD) & (remark.speaker != view.seat) & (not proves_nothing(remark)):
            chances = params.chances[remark.topic]
            for location in range(rules.location_count):
                mind.belief[location] *= chances[location]
            learned = True
    if learned:
        add_up(mind, mind.belief, rules.location_count)


@kernel
def others_have_pointed(view: View, rules: Rules) -> bool:
    """Whether another player now points at anyone but this one."""
    for seat in range(rules.players):
        suspect = view.suspects[seat]
        if suspect != NOBODY and suspect != view.seat and seat != view.seat:
            return True
    return False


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
    return (topic != VAGUE) & (not mind.used[topic])
