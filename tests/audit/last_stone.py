"""Take one or two stones in turn, and whoever takes the last wins. It has no bot of its own.

With good play seat 1 always wins, unless the pile is a multiple of three.
"""

import evenhand as eh


class Rules(eh.BaseRules):
    pile: int = eh.option(5, low=1, high=20)


class State(eh.BaseState):
    stones: int


class View(eh.Record):
    stones: int


def start(state, rules, deal):
    state.stones = rules.pile


def legal(state, rules, legal):
    for taken in range(1, min(state.stones, 2) + 1):
        eh.offer(legal, taken)


def apply(state, rules, action):
    state.stones -= action
    if state.stones:
        state.seat = 1 - state.seat
    else:
        state.outcome = eh.FINISHED


def observe(state, rules, seat, view):
    view.stones = state.stones


def score(state, rules, seat):
    return int(not state.stones and seat == state.seat)


def perfect(view):
    return view.stones % 3 or 1


def greedy(view):
    return min(view.stones, 2)


GAME = eh.Game(
    name="last_stone",
    players=range(2, 3),
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=legal,
    apply=apply,
    observe=observe,
    score=score,
)
