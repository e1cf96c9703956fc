"""A game that is fair by construction: each rolls a die a round, and no choice has any effect.

Its options plant faults whose sizes can be worked out by hand.
"""

from typing import Annotated

import evenhand as eh

LEFT, RIGHT = 0, 1
BIG = 1_000_000  # sides, so that nobody ties


class Rules(eh.BaseRules):
    rounds: int = eh.option(4, low=1, high=10)
    sides: int = eh.option(BIG, low=1, high=BIG)
    free_win: float = eh.option(0.0, "The chance that seat 2 wins outright.", low=0, high=1)
    left_wins: bool = eh.option(False, "Whoever goes left scores far more.")
    stalls: float = eh.option(0.0, "The chance that a game is capped.", low=0, high=1)
    first_counts: bool = eh.option(False, "The first round outweighs the others.")


class State(eh.BaseState):
    totals: Annotated[list[int], 3]
    die: eh.Stream
    fate: eh.Stream


class View(eh.Record):
    round: int


def start(state, rules, deal):
    eh.seed(state.die, eh.derive(deal, 0))
    eh.seed(state.fate, eh.derive(deal, 1))
    state.totals[1] = BIG**2 * (eh.uniform(state.fate) < rules.free_win)


def legal(state, rules, legal):
    eh.offer(legal, LEFT)
    eh.offer(legal, RIGHT)


def apply(state, rules, action):
    weight = BIG if rules.first_counts and state.round == 1 else 1
    bonus = 100 * BIG * (rules.left_wins and action == LEFT)
    state.totals[state.seat] += weight * eh.below(state.die, rules.sides) + bonus
    state.seat = (state.seat + 1) % rules.players
    if state.seat == 0 and state.round == rules.rounds:
        state.outcome = eh.CAPPED if eh.uniform(state.fate) < rules.stalls else eh.FINISHED
    elif state.seat == 0:
        state.round += 1


def observe(state, rules, seat, view):
    view.round = state.round


def score(state, rules, seat):
    return state.totals[seat]


def left(view):
    return LEFT


def right(view):
    return RIGHT


def weave(view, every=2):
    return LEFT if view.round % every else RIGHT


GAME = eh.Game(
    name="dice_race",
    players=range(2, 4),
    default_players=2,
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=legal,
    apply=apply,
    observe=observe,
    score=score,
    strategies={"left": left, "right": right, "weave": weave},
    line_up=["left", "right", "weave"],
    skills={
        "weak": {"strategies": ["random"]},
        "middling": {"strategies": [{"name": "weave", "every": 3}]},
        "strong": {"strategies": [{"name": "weave", "every": 4}]},
    },
)
