"""A guessing game, as a user would write it. Seat 1 hides, and seat 2 seeks without seeing where.

A search of the shed always finds one who is there, and a search of the wood does half the time.
Each does best to choose the shed one time in three, and the seeker then wins one game in three.
"""

import evenhand as eh

SHED, WOOD = 0, 1
HIDER, SEEKER = 0, 1


class State(eh.BaseState):
    place: int
    is_dusk: bool
    winner: int


class View(eh.Record):
    seat: int


@eh.kernel
def start(state, rules, deal):
    state.is_dusk = deal % 2 == 1


@eh.kernel
def legal(state, rules, legal):
    eh.offer(legal, SHED)
    eh.offer(legal, WOOD)


@eh.kernel
def apply(state, rules, action):
    if state.seat == HIDER:
        state.place, state.seat = action, SEEKER
    else:
        is_found = action == state.place and (action == SHED or not state.is_dusk)
        state.winner = SEEKER if is_found else HIDER
        state.outcome = eh.FINISHED


@eh.kernel
def observe(state, rules, seat, view):
    view.seat = seat


@eh.kernel
def score(state, rules, seat):
    return int(state.outcome == eh.FINISHED and seat == state.winner)


@eh.kernel
def always(legal, place=SHED):
    return place


GAME = eh.Game(
    name="hide_and_seek", players=range(2, 3), state=State, view=View,
    start=start, legal=legal, apply=apply, observe=observe, score=score,
    strategies={"always": always},
)  # fmt: skip
