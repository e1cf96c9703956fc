"""Components on offer: withholding those that are banned, and counting those offered and taken.

All of a game's components are numbered in one run, a sheet after a sheet.
"""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from sim.declared import Action, Components
from sim.declared.decoding import values_of
from sim.declared.rows import row_names
from sim.engine.actions import MOST_PARTS, Legal, listed
from sim.engine.conditions import Conditions
from sim.engine.kernel import kernel
from sim.engine.records import Int32, Record
from sim.game import MOST_PLAYERS, Game

MOST_COMPONENTS = 1024
MOST_TAKINGS = 16
NOTHING = -1
TALLY_PADDING = 80  # rows that lay a multiple of 4 KB apart would share the same few cache lines
Tally = Annotated[list[Annotated[list[Int32], MOST_COMPONENTS + TALLY_PADDING]], MOST_PLAYERS]


class Taking(NamedTuple):
    """An action that takes a component, which is the part at this index."""

    action: Action
    part: int
    sheet: str


class Bounds(Record):
    """What the sheets decide about a taking."""

    first: int  # the component that is its sheet's row 0
    limits: Annotated[list[int], MOST_PARTS]  # each part's value is below this


class Offers(Record):
    count: int  # of components
    lowest: int  # no action outside these two takes one, which spares reading most actions
    highest: int
    banning: int  # a bit for each bot that has a ban
    turn: int  # from 1: a run of one seat's decisions in one round
    seat: int
    round: int
    bounds: Annotated[list[Bounds], MOST_TAKINGS]
    banned: Annotated[list[int], MOST_COMPONENTS]  # a bit for each bot
    offered: Tally
    offered_in: Tally  # the turn in which it last was, or 0 if one has been taken since
    taken: Tally
    first_round: Tally


def takeable(game: Game) -> list[Components]:
    return [components for components in game.components if components.taken_by]


def takings_of(game: Game) -> list[Taking]:
    return [
        Taking(action, [part.of for part in action.parts].index(components.sheet), components.sheet)
        for components in takeable(game)
        for action in game.actions
        if action.name in components.taken_by
    ]


def component_list(game: Game, rules: Any) -> list[tuple[str, str]]:
    """Each component's sheet and name, at its number."""
    sheets = [components.sheet for components in takeable(game)]
    return [(sheet, name) for sheet in sheets for name in row_names(rules, sheet)]


def _ends(action: Action, rules: Any) -> tuple[int, int]:
    """The action with all its parts at 0, and with all at their most."""
    most = (values_of(part, rules).stop - 1 for part in action.parts)
    return int(action.number), action.number + sum(map(operator.mul, most, action.steps))


def offers_for(game: Game, rules: Any, conditions: Sequence[Conditions]) -> Offers:
    sheets = [sheet for sheet, _ in component_list(game, rules)]
    ends = [end for taking in takings_of(game) for end in _ends(taking.action, rules)]
    offers = Offers(count=len(sheets), lowest=min(ends), highest=max(ends))
    for taking, bounds in zip(takings_of(game), offers.bounds, strict=False):
        bounds.first = sheets.index(taking.sheet) if taking.sheet in sheets else 0
        for index, part in enumerate(taking.action.parts):
            bounds.limits[index] = values_of(part, rules).stop
    for bot, each in enumerate(conditions):
        for sheet, rows in each.banned.items():
            for row in rows:
                offers.banned[sheets.index(sheet) + row] |= 1 << bot
                offers.banning |= 1 << bot
    return offers


def _row_reader(taking: Taking, order: list[int]) -> Callable[..., int]:
    """A kernel that reads these parts, the largest step first: the row taken, or NOTHING."""
    if not order:
        return kernel(lambda rest, bounds: NOTHING if rest else 0)
    index, read_smaller = order[0], _row_reader(taking, order[1:])
    step, values = int(taking.action.steps[index]), taking.action.parts[index].of
    least, is_row = values.start if isinstance(values, range) else 0, index == taking.part

    @kernel
    def read_row(rest: int, bounds: Bounds) -> int:
        value = rest // step
        if not least <= value < bounds.limits[index]:
            return NOTHING
        row = read_smaller(rest - value * step, bounds)
        return value if is_row and row != NOTHING else row

    return read_row


def _phase_test(phases: tuple[int, ...]) -> Callable[..., bool]:
    return kernel(lambda view: view.phase in phases) if phases else kernel(lambda view: True)


def component_reader(takings: list[Taking]) -> Callable[..., int]:
    if not takings:
        return kernel(lambda offers, view, action: NOTHING)
    taken_otherwise, index, taking = component_reader(takings[:-1]), len(takings) - 1, takings[-1]
    number, steps = int(taking.action.number), taking.action.steps
    read_row = _row_reader(taking, sorted(range(len(steps)), key=lambda part: -steps[part]))
    is_in_phase = _phase_test(tuple(map(int, taking.action.phases)))

    @kernel
    def component_taken(offers: Offers, view: Any, action: int) -> int:
        row = read_row(action - number, offers.bounds[index])
        if row != NOTHING and is_in_phase(view):
            return offers.bounds[index].first + row
        return taken_otherwise(offers, view, action)

    return component_taken


@kernel
def forget_offers(offers: Offers, players: int) -> None:
    offers.turn, offers.seat = 0, NOTHING
    for seat in range(players):
        for component in range(offers.count):
            offers.offered[seat][component] = offers.offered_in[seat][component] = 0
            offers.taken[seat][component] = offers.first_round[seat][component] = 0


@kernel
def note_offer(offers: Offers, component: int) -> None:
    seat = offers.seat
    offers.offered[seat][component] += offers.offered_in[seat][component] != offers.turn
    offers.offered_in[seat][component] = offers.turn


@kernel
def note_take(offers: Offers, component: int) -> None:
    seat = offers.seat
    note_offer(offers, component)  # for an action that was allowed without being listed
    offers.offered_in[seat][component] = 0
    offers.taken[seat][component] += 1
    offers.first_round[seat][component] = offers.first_round[seat][component] or offers.round


class OfferKernels(NamedTuple):
    is_banned: Callable[..., bool]  # (offers, view, bot, action)
    withhold: Callable[..., None]  # (offers, view, bot, legal)
    tally: Callable[..., None]  # (offers, state, view, legal, action), before the action is applied


@functools.cache
def offer_kernels(game: Game) -> OfferKernels:
    component_taken = component_reader(takings_of(game))

    @kernel
    def is_banned(offers: Offers, view: Any, bot: int, action: int) -> bool:
        component = component_taken(offers, view, action)
        return component != NOTHING and offers.banned[component] >> bot & 1 == 1

    @kernel
    def withhold(offers: Offers, view: Any, bot: int, legal: Legal) -> None:
        """The rest keep their order. If nothing else is legal, nothing is withheld."""
        kept = 0
        for index in range(legal.count):
            if not is_banned(offers, view, bot, legal.actions[index]):
                legal.actions[kept] = legal.actions[index]
                kept += 1
        legal.count = kept or legal.count

    @kernel
    def tally(offers: Offers, state: Any, view: Any, legal: Legal, action: int) -> None:
        offers.turn += (state.seat != offers.seat) | (state.round != offers.round)
        offers.seat, offers.round = state.seat, state.round
        lowest, highest = offers.lowest, offers.highest
        for listed_action in listed(legal):
            if (lowest <= listed_action) & (listed_action <= highest):
                component = component_taken(offers, view, listed_action)
                if component != NOTHING:
                    note_offer(offers, component)
        component = component_taken(offers, view, action)
        if component != NOTHING:
            note_take(offers, component)

    return OfferKernels(is_banned, withhold, tally)
