"""A duel of one throw between two heroes, in a place, after each has had one pick of gear."""

from pathlib import Path
from typing import Annotated

import evenhand as eh

PASS, TAKE = 0, 1
Each = Annotated[list[int], 2]


def sheet(name, *numbers):
    columns = [
        eh.Column("name", "", "text", required=True),
        *(eh.Column(n, "", low=-50) for n in numbers),
    ]
    return eh.SheetSpec(name, "", Path(__file__).with_name(f"duel_{name}.csv"), tuple(columns))


class Rules(eh.BaseRules):
    circle: int = eh.option(0, "Points by which each of the first three beats the next.", low=0)
    purse: int = eh.option(3, "The most that gear may cost.", low=0)

    heroes: list
    places: list
    gear: list

    def prepare(self, setup):
        self.heroes, self.places, self.gear = (
            [dict(row) for row in setup.sheets[name].rows] for name in ("heroes", "places", "gear")
        )


class State(eh.BaseState):
    hero: Each
    bonus: Each
    place: int
    winner: int
    die: eh.Stream


class View(eh.Record):
    seat: int


def give_hero(state, rules, seat, row):
    state.hero[seat] = row


def give_place(state, rules, seat, row):
    state.place = row


def start(state, rules, deal):
    eh.seed(state.die, deal)


def legal(state, rules, legal):
    eh.offer(legal, PASS)
    for row, gear in enumerate(rules.gear):
        if gear["cost"] <= rules.purse:
            eh.offer(legal, eh.action_of(TAKE, row))


def apply(state, rules, action):
    if eh.kind_of(action) == TAKE:
        state.bonus[state.seat] = rules.gear[eh.part_of(action)]["bonus"]
    if state.seat == 0:
        state.seat = 1
        return
    one, other = (rules.heroes[row] for row in state.hero)
    points = 50 + one["might"] - other["might"] + one["first"] + rules.places[state.place]["first"]
    if max(state.hero) < 3:
        points += rules.circle * (1 if (state.hero[0] + 1) % 3 == state.hero[1] else -1)
    state.winner = int(eh.below(state.die, 100) >= points + state.bonus[0] - state.bonus[1])
    state.outcome = eh.FINISHED


def observe(state, rules, seat, view):
    view.seat = seat


def score(state, rules, seat):
    return int(state.outcome == eh.FINISHED and seat == state.winner)


def picky(legal, rules):
    """Takes the best gear that it may."""
    takes = [action for action in legal if eh.kind_of(action) == TAKE]
    return max(takes, key=lambda it: rules.gear[eh.part_of(it)]["bonus"], default=PASS)


GAME = eh.Game(
    name="duel",
    players=range(2, 3),
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=legal,
    apply=apply,
    observe=observe,
    score=score,
    sheets=(
        sheet("heroes", "might", "first"),
        sheet("places", "first"),
        sheet("gear", "cost", "bonus", "copies"),
    ),
    assignments=[
        eh.Assignment("hero", "heroes", give=give_hero),
        eh.Assignment("place", "places", give=give_place, to="table"),
    ],
    actions=[
        eh.Action("pass", PASS, "passes"),
        eh.Action("take", TAKE, "takes {item}", [eh.Part("item", "gear")]),
    ],
    components=[eh.Components("item", "gear", taken_by=["take"], costs=["cost"], copies="copies")],
    questions=[
        eh.OwnQuestion(
            "opening",
            "Does striking first decide it?",
            measures="the share of duels that the first to strike wins",
            where={"seat": 1},
            by="place",
            fair=0.5,
            limit=0.1,
            remedies={"levelling the Hill": {"places.Hill.first": 0}},
        ),
        eh.OwnQuestion(
            "purse",
            "Do purses matter?",
            measures="the length",
            table="games",
            column="moves",
            share=False,
            vary={"rules.purse": range(2)},
        ),
    ],
    strategies={"picky": picky},
    line_up=["picky"],
)
