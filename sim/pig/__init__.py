"""Pig: roll a die as often as you dare. A 1 loses the turn's points; holding banks them.

The first to bank the goal wins.
"""

from collections.abc import Iterator
from typing import Annotated

from sim.declared import Action, Lever
from sim.engine import (
    Legal,
    Record,
    Stream,
    below,
    copy,
    derive,
    fresh_key,
    kernel,
    offer,
    option,
    seed,
)
from sim.game import FINISHED, BaseRules, BaseState, Game, Step

ROLL, HOLD = 0, 1
SEATS = 6


class Rules(BaseRules):
    """The points that win, and the sides of the die."""

    goal: int = option(100, "The points that win.", low=1, high=1000)
    sides: int = option(6, "The sides of the die.", low=2, high=100)


class State(BaseState):
    banked: Annotated[list[int], SEATS]
    turn_total: int
    last_roll: int
    dice: Annotated[list[Stream], SEATS]  # one each, so a change of plan leaves others' luck alone


class View(Record):
    """All that a player knows: what each seat has banked, and what this turn has rolled so far."""

    seat: int
    round: int
    banked: Annotated[list[int], SEATS]
    turn_total: int


@kernel
def start(state: State, rules: Rules, deal: int) -> None:
    for seat in range(rules.players):
        seed(state.dice[seat], derive(deal, seat))


@kernel
def legal(state: State, rules: Rules, legal: Legal) -> None:
    offer(legal, ROLL)
    offer(legal, HOLD)


@kernel
def apply(state: State, rules: Rules, action: int) -> None:
    if action == HOLD:
        state.banked[state.seat] += state.turn_total
        if state.banked[state.seat] >= rules.goal:
            state.outcome = FINISHED
        else:
            pass_the_die(state, rules)
        return
    state.last_roll = 1 + below(state.dice[state.seat], rules.sides)
    if state.last_roll == 1:
        pass_the_die(state, rules)
    else:
        state.turn_total += state.last_roll


@kernel
def pass_the_die(state: State, rules: Rules) -> None:
    state.turn_total = 0
    state.seat += 1
    if state.seat == rules.players:
        state.seat = 0
        state.round += 1


@kernel
def observe(state: State, rules: Rules, seat: int, view: View) -> None:
    view.seat, view.round, view.turn_total = seat, state.round, state.turn_total
    copy(view.banked, state.banked)


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    return state.banked[seat]


@kernel
def imagine(view: View, rules: Rules, rng: Stream, state: State) -> None:
    state.seat, state.round, state.turn_total = view.seat, view.round, view.turn_total
    copy(state.banked, view.banked)
    start(state, rules, fresh_key(rng))


def reshuffle(state: State, rules: Rules, seat: int, rng: Stream) -> None:
    start(state, rules, fresh_key(rng))


def check(state: State, rules: Rules) -> None:
    assert state.outcome == FINISHED or max(state.banked) < rules.goal


def narrate(steps: list[Step], rules: Rules, names: list[str]) -> Iterator[str]:
    rolls: list[str] = []
    for step in steps:
        if step.action == ROLL:
            rolls.append(str(step.after.last_roll))
            if step.after.last_roll != 1:
                continue
        rolled = f"rolls {', '.join(rolls)} and " if rolls else ""
        total, banked = step.before.turn_total, step.after.banked[step.seat]
        ending = f"banks {total}" if step.action == HOLD else f"loses {total}"
        yield f"Round {step.before.round}: {names[step.seat]} {rolled}{ending}, and has {banked}."
        rolls = []


GAME = Game(
    name="pig",
    family="pig",
    title="Pig",
    doc="A dice game of pushing your luck.",
    players=range(2, SEATS + 1),
    default_players=2,
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=legal,
    apply=apply,
    observe=observe,
    score=score,
    imagine=imagine,
    reshuffle=reshuffle,
    check=check,
    narrate=narrate,
    actions=(Action("roll", ROLL, "rolls"), Action("hold", HOLD, "holds")),
    levers=(Lever("goal", defines_game=True),),
    line_up=("hold",),
    playout="hold",
    skills={
        "weak": {"strategies": ["random"]},
        "middling": {"strategies": [{"name": "hold", "at": 10}]},
        "strong": {"strategies": [{"name": "hold", "at": 25}]},
    },
)
