"""A game of one throw, whose winners are known exactly, in every shape that sides can take."""

from dataclasses import replace

import evenhand as eh

TOGETHER, PAIRS, OVERLORD, TRAITOR, OR_NOBODY = range(5)
MISS, AIM = 0, 1


class Rules(eh.BaseRules):
    shape: int = eh.option(TOGETHER, "Who wins together.", low=0, high=4)
    chance: float = eh.option(0.5, "That the first side, or anybody, wins.", low=0.0, high=1.0)
    aim: float = eh.option(0.0, "What each player who aims adds to their side's.", low=0.0)
    crowding: float = eh.option(0.0, "What each player takes from the first side's.", low=0.0)
    truce: float = eh.option(0.0, "The chance that both sides win.", low=0.0, high=1.0)
    stalls: float = eh.option(0.0, "The chance that it never ends.", low=0.0, high=1.0)


class State(eh.BaseState):
    chosen: int  # the traitor, or the one who may win
    chance: float
    first_wins: bool
    is_truce: bool
    die: eh.Stream


class View(eh.Record):
    seat: int


def start(state, rules, deal):
    eh.seed(state.die, deal)
    state.chosen = eh.below(state.die, rules.players)
    state.chance = rules.chance - rules.crowding * rules.players


def legal(state, rules, legal):
    eh.offer(legal, MISS)
    eh.offer(legal, AIM)


def side_of(state, rules, seat):
    if rules.shape == TOGETHER:
        return 0
    if rules.shape == PAIRS:
        return seat % 2
    return int(seat != (0 if rules.shape == OVERLORD else state.chosen))


def apply(state, rules, action):
    state.chance += action * rules.aim * (-1 if side_of(state, rules, state.seat) else 1)
    if state.seat + 1 < rules.players:
        state.seat += 1
        return
    state.first_wins = eh.uniform(state.die) < state.chance
    state.is_truce = eh.uniform(state.die) < rules.truce
    state.outcome = eh.CAPPED if eh.uniform(state.die) < rules.stalls else eh.FINISHED


def observe(state, rules, seat, view):
    view.seat = seat


def wins(state, rules, seat):
    if side_of(state, rules, seat) == 0:
        return state.first_wins or state.is_truce
    return rules.shape != OR_NOBODY and (not state.first_wins or state.is_truce)


def score(state, rules, seat):
    return int(state.outcome == eh.FINISHED and wins(state, rules, seat))


def aims():
    return AIM


UNDECLARED = eh.Game(
    name="team_dice",
    players=range(2, 5),
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=legal,
    apply=apply,
    observe=observe,
    score=score,
    wins=wins,
    strategies={"aims": aims},
    line_up=["aims"],
)
TABLE = replace(UNDECLARED, players=range(1, 5), sides=eh.Sides(["table"], target=0.5))
SIDES = replace(UNDECLARED, players=range(4, 5), sides=eh.Sides(["few", "many"], side_of))
THREE_SIDES = replace(
    UNDECLARED,
    players=range(3, 4),
    sides=eh.Sides(["a", "b", "c"], lambda state, rules, seat: seat),
    wins=lambda state, rules, seat: seat == (0 if state.first_wins else 1 + state.is_truce),
)
