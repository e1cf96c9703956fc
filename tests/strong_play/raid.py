"""A user's game with a known equilibrium. Each of two players sets a dial from 0 to 10.

Seat 1, the raider, wins with the chance 1/2 - (its miss - the guard's miss) / 20, where a miss is
the distance from the best setting: `gap` for the raider, and 3 for the guard. So each point of
miss costs 5 points of wins. With `chase`, the guard's best setting is the raider's own and the
raider gains by its miss, so there is no equilibrium. A steadier hand always helps.
"""

from typing import Annotated

import evenhand as eh

RAIDER, GUARD = 0, 1


class Rules(eh.BaseRules):
    gap: int = eh.option(8, low=0, high=10)
    chase: bool = eh.option(False)


class State(eh.BaseState):
    dials: Annotated[list[int], 2]
    winner: int
    die: eh.Stream


class View(eh.Record):
    seat: int


@eh.kernel
def start(state, rules, deal):
    eh.seed(state.die, deal)


@eh.kernel
def legal(state, rules, legal):
    for dial in range(11):
        eh.offer(legal, dial)


@eh.kernel
def apply(state, rules, action):
    state.dials[state.seat] = action
    if state.seat == GUARD:
        raid, watch = state.dials[RAIDER], state.dials[GUARD]
        edge = abs(raid - watch) - 2 if rules.chase else abs(watch - 3) - abs(raid - rules.gap)
        state.winner = RAIDER if eh.below(state.die, 20) < 10 + edge else GUARD
        state.outcome = eh.FINISHED
    state.seat = GUARD


@eh.kernel
def observe(state, rules, seat, view):
    view.seat = seat


@eh.kernel
def score(state, rules, seat):
    return 1 if seat == state.winner else 0


@eh.kernel
def side_of(state, rules, seat):
    return seat


class Habits(eh.Record):
    raid: int = eh.option(2, low=0, high=10, tuned=True, side="raider")
    watch: int = eh.option(6, low=0, high=10, tuned=True, side="guard")
    whistles: bool = eh.option(False, tuned=True, side="guard")  # which does nothing
    shake: float = eh.option(0.1, low=0, high=1, assumed=(0, 0.2))


class OwnHabits(Habits):
    raid: int = eh.option(2, low=0, high=10, tuned=True)
    watch: int = eh.option(6, low=0, high=10, tuned=True)
    whistles: bool = eh.option(False)


@eh.kernel
def by_side(view, rng, params: Habits):
    dial = params.raid if view.seat == RAIDER else params.watch
    return 0 if eh.uniform(rng) < params.shake else dial


@eh.kernel
def alone(view, rng, params: OwnHabits):
    return by_side(view, rng, params)


GAME = eh.Game(
    name="raid", players=range(2, 3), rules=Rules, state=State, view=View,
    start=start, legal=legal, apply=apply,
    observe=observe, score=score,
    sides=eh.Sides(("raider", "guard"), side_of),
    strategies={"by_side": by_side, "alone": alone}, line_up=["by_side"], strong_play="adapted",
)  # fmt: skip
