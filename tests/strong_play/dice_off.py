"""A user's game with exact answers: each of two players rolls a d20, and the higher total wins.

Seat 1 is `edge` ahead, less seat 2's `bonus` and twice its `boost`. Ahead by d, with ties shared,
it wins 1 - (20 - d)**2 / 800 of the games. A player may take -3 to 3, and `paint` does nothing.
"""

from typing import Annotated

import evenhand as eh


class Rules(eh.BaseRules):
    edge: int = eh.option(6, low=0, high=20)
    bonus: int = eh.option(0, low=0, high=100)
    boost: int = eh.option(0, low=0, high=100)
    paint: str = eh.option("red")

    def prepare(self, setup):
        if self.bonus == 2 and self.boost == 2:
            raise eh.InputError("these two cannot be had together.")


class State(eh.BaseState):
    totals: Annotated[list[int], 2]
    die: eh.Stream


def start(state, rules, deal):
    eh.seed(state.die, deal)
    state.totals[0], state.totals[1] = rules.edge, rules.bonus + 2 * rules.boost


def legal(state, rules, legal):
    for taken in range(-3, 4):
        eh.offer(legal, taken)


def apply(state, rules, action):
    state.totals[state.seat] += action + eh.below(state.die, 20)
    if state.seat == 1:
        state.outcome = eh.FINISHED
    state.seat = 1


def take(amount=1, mood=5):
    """Only `amount` matters, and anything over 3 is a loss."""
    return amount if amount <= 3 else -3


GAME = eh.Game(
    name="dice_off", players=range(2, 3), rules=Rules, state=State, view=eh.Record,
    start=start, legal=legal, apply=apply, observe=lambda state, rules, seat, view: None,
    score=lambda state, rules, seat: state.totals[seat],
    strategies={"take": take}, line_up=["take"],
)  # fmt: skip
