"""Tosses: in a few turns, a coin decides which of two components is the only one on offer.

One of the two may be nothing at all. As the coin knows nothing of the game, the wins that follow
show what each is worth beside the other.
"""

import functools
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from sim.engine.actions import Legal, listed
from sim.engine.conditions import Conditions
from sim.engine.kernel import kernel
from sim.engine.offers import MOST_COMPONENTS, NOTHING, component_reader, takings_of
from sim.engine.records import Int8, Int16, Int32, Record
from sim.engine.streams import Stream, below, derive, seed
from sim.game import Game

MOST_TOSSES = 64  # in a game
LONGEST_TOSS = 50  # in decisions, lest a turn that only a take can end should last for ever
CERTAIN = 1 << 20  # a chance of 1
NO_RIVAL = -2


class Toss(Record):
    lead: int
    round: Int32
    offered: Int16
    withheld: Int16
    seat: Int8
    taken: bool
    scored: bool  # taking it changed the seat's score at once


class Tosses(Record):
    is_on: bool
    chances: Annotated[list[Int32], MOST_COMPONENTS]  # that its offer begins a toss, in a turn
    key: int
    coin: Stream
    turn: int  # a run of one seat's decisions in one round
    seat: int
    round: int
    is_tossed: bool  # this turn
    decisions_left: int
    score: int  # the seat's, before the decision
    count: int
    made: Annotated[list[Toss], MOST_TOSSES]


def tosses_for(conditions: Conditions) -> Tosses:
    tosses = Tosses(is_on=any(conditions.tosses))
    for component, chance in enumerate(conditions.tosses):
        tosses.chances[component] = round(chance * CERTAIN)
    return tosses


@kernel
def forget_tosses(tosses: Tosses, key: int) -> None:
    tosses.key, tosses.turn, tosses.seat, tosses.count = key, 0, NOTHING, 0
    seed(tosses.coin, key)


class TossKernels(NamedTuple):
    narrow: Callable[..., None]  # (desk, state, rules, view), before the decision
    note_choice: Callable[..., None]  # (desk, state, rules, view, action), once it is applied


def _lead_kernel(game: Game) -> Callable[..., int]:
    score = game.score

    @kernel
    def lead_of(state: Any, rules: Any) -> int:
        """The seat's score, less the mean of the others'."""
        others = 0
        for seat in range(rules.players):
            if seat != state.seat:
                others += score(state, rules, seat)
        return score(state, rules, state.seat) - others // max(rules.players - 1, 1)

    return lead_of


@functools.cache
def toss_kernels(game: Game) -> TossKernels:
    component_taken, lead_of = component_reader(takings_of(game)), _lead_kernel(game)
    score = game.score

    @kernel
    def subject_among(desk: Any, view: Any, legal: Legal) -> int:
        """Each component has one chance in a turn, however many decisions offer it."""
        tosses = desk.tosses
        for action in listed(legal):
            component = component_taken(desk.offers, view, action)
            if component != NOTHING:
                lot = derive(tosses.key, tosses.turn, component) % CERTAIN
                if lot < tosses.chances[component]:
                    return component
        return NOTHING

    @kernel
    def rival_among(desk: Any, view: Any, legal: Legal, subject: int) -> int:
        """Any other on offer, each as likely. All the actions that take nothing count as one."""
        rival, rivals, may_decline = NO_RIVAL, 0, False
        for action in listed(legal):
            component = component_taken(desk.offers, view, action)
            if component != subject and not (component == NOTHING and may_decline):
                may_decline = may_decline or component == NOTHING
                rivals += 1
                if below(desk.tosses.coin, rivals) == 0:
                    rival = component
        return rival

    @kernel
    def begin_toss(desk: Any, state: Any, rules: Any, view: Any) -> None:
        tosses, subject = desk.tosses, subject_among(desk, view, desk.legal)
        rival = NO_RIVAL if subject == NOTHING else rival_among(desk, view, desk.legal, subject)
        if rival != NO_RIVAL:
            toss, is_heads = tosses.made[tosses.count], below(tosses.coin, 2) == 0
            toss.offered, toss.withheld = (subject, rival) if is_heads else (rival, subject)
            toss.seat, toss.round = state.seat + 1, state.round
            toss.taken = toss.scored = False
            toss.lead = lead_of(state, rules)
            tosses.is_tossed, tosses.decisions_left = True, LONGEST_TOSS
            tosses.count += 1

    @kernel
    def withhold_others(desk: Any, view: Any, legal: Legal) -> None:
        """Only one is taken in the turn. If nothing else is legal, nothing is withheld."""
        toss, kept = desk.tosses.made[desk.tosses.count - 1], 0
        for index in range(legal.count):
            component = component_taken(desk.offers, view, legal.actions[index])
            if component == NOTHING or (component == toss.offered and not toss.taken):
                legal.actions[kept] = legal.actions[index]
                kept += 1
        legal.count = kept or legal.count

    @kernel(inline=False)
    def narrow(desk: Any, state: Any, rules: Any, view: Any) -> None:
        tosses = desk.tosses
        if state.seat != tosses.seat or state.round != tosses.round:
            tosses.seat, tosses.round, tosses.turn = state.seat, state.round, tosses.turn + 1
            tosses.is_tossed, tosses.decisions_left = False, 0
        if not tosses.is_tossed and tosses.count < MOST_TOSSES:
            begin_toss(desk, state, rules, view)
        if tosses.decisions_left:
            withhold_others(desk, view, desk.legal)
            tosses.score = score(state, rules, state.seat)

    @kernel(inline=False)
    def note_choice(desk: Any, state: Any, rules: Any, view: Any, action: int) -> None:
        tosses = desk.tosses
        if tosses.decisions_left:
            tosses.decisions_left -= 1
            toss = tosses.made[tosses.count - 1]
            if component_taken(desk.offers, view, action) == toss.offered != NOTHING:
                toss.taken, toss.scored = True, score(state, rules, tosses.seat) != tosses.score

    return TossKernels(narrow, note_choice)
