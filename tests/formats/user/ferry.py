"""Ferry: load crates until you cast off, or tip. Written for release 0.1.0; never edited."""

from pathlib import Path
from typing import Annotated

import evenhand as eh

LOAD, CAST_OFF = 0, 1
MOST_CRATES = 8
CRATES = eh.SheetSpec(
    "crates",
    "What may be loaded.",
    Path(__file__).with_name("crates.csv"),
    (
        eh.Column("name", "The crate.", "text", required=True),
        eh.Column("weight", "How much it adds to the load.", low=1),
        eh.Column("fare", "What it pays."),
    ),
    most_rows=MOST_CRATES,
)


class Rules(eh.BaseRules):
    capacity: int = eh.option(9, "The load at which the boat tips.", low=1, high=50)
    crossings: int = eh.option(3, "For each player.", low=1, high=9, mark="ruling")
    count: int
    weights: Annotated[list[int], MOST_CRATES]
    fares: Annotated[list[int], MOST_CRATES]

    def prepare(self, setup):
        rows = setup.sheets["crates"].rows
        self.count = len(rows)
        for index, row in enumerate(rows):
            self.weights[index], self.fares[index] = row["weight"], row["fare"]


class Boat(eh.Record):
    load: int
    fares: int


class State(eh.BaseState):
    boat: Boat
    purses: Annotated[list[int], 3]
    tips: int
    quays: Annotated[list[eh.Stream], 3]


class View(eh.Record):
    boat: Boat


class Mishaps(eh.Record):
    tips: int


def start(state, rules, deal):
    for seat in range(rules.players):
        eh.seed(state.quays[seat], eh.derive(deal, seat))


def legal(state, rules, legal):
    eh.offer(legal, LOAD)
    eh.offer(legal, CAST_OFF)


def apply(state, rules, action):
    if action == LOAD:
        crate = eh.below(state.quays[state.seat], rules.count)
        state.boat.load += rules.weights[crate]
        state.boat.fares += rules.fares[crate]
        if state.boat.load < rules.capacity:
            return
        state.tips += 1
    else:
        state.purses[state.seat] += state.boat.fares
    eh.clear(state.boat)
    state.seat = (state.seat + 1) % rules.players
    if state.seat == 0 and state.round == rules.crossings:
        state.outcome = eh.FINISHED
    elif state.seat == 0:
        state.round += 1


def observe(state, rules, seat, view):
    eh.copy(view.boat, state.boat)


def score(state, rules, seat):
    return state.purses[seat]


def write_mishaps(state, rules, round, rows):
    rows[0].tips = state.tips
    return 1


def steady(view, rules, margin=3):
    return CAST_OFF if view.boat.load + margin >= rules.capacity else LOAD


GAME = eh.Game(
    name="ferry",
    players=range(2, 4),
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=legal,
    apply=apply,
    observe=observe,
    score=score,
    sheets=(CRATES,),
    tables=(eh.Table("mishaps", Mishaps, write_mishaps, 1, {"tips": "Boats."}, each_round=False),),
    metrics=(eh.Metric("dry_share", "No boat tipped.", "mishaps", "tips", 0, watched=True),),
    strategies={"steady": steady},
    line_up=["steady"],
)
