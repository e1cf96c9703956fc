"""Guilds: six factions and a market of cards, declared in full.

In a turn you take your income and a die's worth of coins, and may buy one card. The most points
after the last round win.
The Smiths earn double, the Weavers start poor, and the Folly is a dearer, poorer Inn.
"""

from pathlib import Path
from typing import Annotated

import evenhand as eh

SEATS, MOST_ROWS = 4, 16
PASS, BUY = 0, 1
BySeat = Annotated[list[int], SEATS]
ByRow = Annotated[list[int], MOST_ROWS]


def sheet(name: str, *numbers: str) -> eh.SheetSpec:
    columns = [eh.Column("name", "", "text", required=True), *(eh.Column(n, "") for n in numbers)]
    path = Path(__file__).with_name(f"{name}.csv")
    return eh.SheetSpec(name, "", path, tuple(columns), most_rows=MOST_ROWS)


class Card(eh.Record):
    cost: int
    points: int
    income: int
    copies: int


class Rules(eh.BaseRules):
    rounds: int = eh.option(8, "The rounds in a game.", low=1, high=50)
    die: int = eh.option(3, "The sides of the die.", low=1, high=12)

    card_count: int
    cards: Annotated[list[Card], MOST_ROWS]
    faction_income: ByRow
    head_start: ByRow

    def prepare(self, setup: eh.Setup) -> None:
        self.card_count = len(setup.sheets["cards"].rows)
        for card, row in zip(self.cards, setup.sheets["cards"].rows, strict=False):
            card.cost, card.points = row["cost"], row["points"]
            card.income, card.copies = row["income"], row["copies"]
        for faction, row in enumerate(setup.sheets["factions"].rows):
            self.faction_income[faction] = row["income"]
            self.head_start[faction] = row["head_start"]


class State(eh.BaseState):
    coins: BySeat
    income: BySeat
    points: BySeat
    sold: ByRow
    dice: Annotated[list[eh.Stream], SEATS]


class View(eh.Record):
    seat: int
    round: int
    coins: BySeat
    income: BySeat
    points: BySeat
    sold: ByRow


def give_faction(state: State, rules: Rules, seat: int, faction: int) -> None:
    state.coins[seat], state.income[seat] = rules.head_start[faction], rules.faction_income[faction]


def roll_dice(state: State, rules: Rules, key: int) -> None:
    for seat in range(rules.players):
        eh.seed(state.dice[seat], eh.derive(key, seat))


def begin_turn(state: State, rules: Rules) -> None:
    seat = state.seat
    state.coins[seat] += state.income[seat] + eh.below(state.dice[seat], rules.die)


def start(state: State, rules: Rules, deal: int) -> None:
    roll_dice(state, rules, deal)
    begin_turn(state, rules)


def legal(state: State, rules: Rules, legal: eh.Legal) -> None:
    eh.offer(legal, PASS)
    for card in range(rules.card_count):
        face = rules.cards[card]
        if state.sold[card] < face.copies and face.cost <= state.coins[state.seat]:
            eh.offer(legal, eh.action_of(BUY, card))


@eh.kernel
def apply(state: State, rules: Rules, action: int) -> None:
    seat = state.seat
    if eh.kind_of(action) == BUY:
        card = eh.part_of(action)
        state.sold[card] += 1
        state.coins[seat] -= rules.cards[card].cost
        state.points[seat] += rules.cards[card].points
        state.income[seat] += rules.cards[card].income
    if seat == rules.players - 1 and state.round == rules.rounds:
        state.outcome = eh.FINISHED
        return
    state.seat = (seat + 1) % rules.players
    state.round += state.seat == 0
    begin_turn(state, rules)


def observe(state: State, rules: Rules, seat: int, view: View) -> None:
    view.seat, view.round = seat, state.round
    eh.copy(view.coins, state.coins)
    eh.copy(view.income, state.income)
    eh.copy(view.points, state.points)
    eh.copy(view.sold, state.sold)


def imagine(view: View, rules: Rules, rng: eh.Stream, state: State) -> None:
    state.seat, state.round = view.seat, view.round
    eh.copy(state.coins, view.coins)
    eh.copy(state.income, view.income)
    eh.copy(state.points, view.points)
    eh.copy(state.sold, view.sold)
    roll_dice(state, rules, eh.fresh_key(rng))


def score(state: State, rules: Rules, seat: int) -> int:
    return state.points[seat]


@eh.kernel
def greedy(view: View, legal: list[int], rules: Rules) -> int:
    """Buys what will be worth most by the end, counting two coins as a point."""
    choice, best = legal[0], 0
    for action in legal:
        if eh.kind_of(action) == BUY:
            card = rules.cards[eh.part_of(action)]
            worth = 2 * card.points + card.income * (rules.rounds - view.round)
            if worth > best:
                choice, best = action, worth
    return choice


GAME = eh.Game(
    name="guilds",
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
    sheets=(
        sheet("factions", "income", "head_start"),
        sheet("cards", "cost", "points", "income", "copies"),
    ),
    assignments=[eh.Assignment("faction", "factions", give=give_faction)],
    actions=[
        eh.Action("pass", PASS, "passes"),
        eh.Action("buy", BUY, "buys {card}", [eh.Part("card", "cards")]),
    ],
    components=[
        eh.Components(
            "card",
            "cards",
            taken_by=["buy"],
            costs=["cost"],
            better=["points", "income"],
            copies="copies",
        )
    ],
    levers=[eh.Lever("die", 2, 6), eh.Lever("rounds", defines_game=True)],
    strategies={"greedy": greedy},
    line_up=["greedy"],
    playout="greedy",
)
