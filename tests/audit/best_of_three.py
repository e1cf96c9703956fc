"""Three rounds in one place, each won by the first side on one throw."""

from dataclasses import replace

import evenhand as eh
from tests.audit.duel import View, observe, sheet

ROUNDS = 3


class Rules(eh.BaseRules):
    places: list

    def prepare(self, setup):
        self.places = [row["first"] for row in setup.sheets["places"].rows]


class State(eh.BaseState):
    place: int
    winner: int
    first_wins: int
    die: eh.Stream


def give_place(state, rules, seat, row):
    state.place = row


def start(state, rules, deal):
    eh.seed(state.die, deal)


def legal(state, rules, legal):
    eh.offer(legal, 0)


def apply(state, rules, action):
    state.winner = int(eh.below(state.die, 100) >= 50 + rules.places[state.place])
    state.first_wins += state.winner == 0
    if state.round == ROUNDS:
        state.outcome = eh.FINISHED
    else:
        state.round += 1


def score(state, rules, seat):
    return ROUNDS - state.first_wins if seat else state.first_wins


def wins_round(state, rules, seat):
    return seat == state.winner


PLACE = eh.Assignment("place", "places", give=give_place, to="table")
RIVALS = eh.Game(
    name="best_of_three",
    players=range(2, 3),
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=legal,
    apply=apply,
    observe=observe,
    score=score,
    sheets=[sheet("places", "first")],
    sides=eh.Sides(["first", "second"], lambda state, rules, seat: seat, wins_round=wins_round),
    assignments=[PLACE],
)
ALONE = replace(
    RIVALS,
    players=range(1, 2),
    sides=eh.Sides(["first"], wins_round=wins_round),
    assignments=[replace(PLACE, of=lambda state, rules, seat: state.place, each_round=True)],
)
