"""A market in which each player spends a purse, and the most points win.

Nobody's choice touches anybody else, so the best play is the best knapsack. A good with magic gives
that only if it is then rubbed.
"""

from pathlib import Path
from typing import Annotated

import evenhand as eh

PURSE, KINDS = 6, 8
STOP, BUY, RUB = 0, 1, 2


class Rules(eh.BaseRules):
    kinds: int
    cost: Annotated[list[int], KINDS]
    points: Annotated[list[int], KINDS]
    magic: Annotated[list[int], KINDS]

    def prepare(self, setup):
        rows = setup.sheets["goods"].rows
        self.kinds = len(rows)
        for at, row in enumerate(rows):
            self.cost[at], self.points[at], self.magic[at] = (
                row["cost"],
                row["points"],
                row["magic"],
            )


class State(eh.BaseState):
    spent: int
    held: Annotated[list[int], KINDS]
    points: Annotated[list[int], 2]


class View(eh.Record):
    seat: int
    spent: int
    held: Annotated[list[int], KINDS, eh.ByRow("goods")]


@eh.kernel
def start(state, rules, deal):
    state.points[0], state.points[1] = deal % 6, deal // 6 % 6


@eh.kernel
def legal(state, rules, legal):
    eh.offer(legal, STOP)
    for good in range(rules.kinds):
        if state.spent + max(rules.cost[good], 1) <= PURSE:
            eh.offer(legal, eh.action_of(BUY, good))
        if state.held[good] and rules.magic[good]:
            eh.offer(legal, eh.action_of(RUB, good))


@eh.kernel
def apply(state, rules, action):
    kind, good = eh.kind_of(action), eh.part_of(action, 0)
    if kind == BUY:
        state.spent += max(rules.cost[good], 1)
        state.held[good] += 1
        state.points[state.seat] += rules.points[good]
    elif kind == RUB:
        state.held[good] -= 1
        state.points[state.seat] += rules.magic[good]
    elif state.seat == 0:
        state.seat, state.spent = 1, 0
        eh.clear(state.held)
    else:
        state.outcome = eh.FINISHED


@eh.kernel
def observe(state, rules, seat, view):
    view.seat, view.spent = seat, state.spent
    eh.copy(view.held, state.held)


@eh.kernel
def score(state, rules, seat):
    return state.points[seat]


GOOD = eh.Part("good", "goods")
COLUMNS = [eh.Column(name, name) for name in ("cost", "points", "magic")]
GOODS = eh.SheetSpec(
    "goods", "", Path(__file__).with_name("goods.csv"), (eh.Column("name", "", "text"), *COLUMNS)
)
GAME = eh.Game(
    name="stall", players=range(2, 3), rules=Rules, state=State, view=View,
    start=start, legal=legal, apply=apply, observe=observe, score=score, sheets=(GOODS,),
    actions=[
        eh.Action("stop", STOP),
        eh.Action("buy", BUY, "buys {good}", [GOOD]),
        eh.Action("rub", RUB, "rubs {good}", [GOOD]),
    ],
    components=[eh.Components("good", "goods", taken_by=["buy"], costs=["cost"])],
)  # fmt: skip
