"""Bazaar: a game that is priced on one curve by construction.

In a turn you roll for coins, which do not keep, and may buy one of the cards on show. A card
scores its silver and its gold at once, and its seeds when its owner harvests, which is free. The
most points win. In the sheet, every card costs exactly the points that it gives, so that is its
fair price. Players need the Hat, which is common, and the Organ, which alone uses a high roll.

A card may also name a partner, and score a bonus for a player who has both.
"""

from pathlib import Path
from typing import Annotated

import evenhand as eh

SEATS, MOST_ROWS = 4, 24
PASS, BUY, HARVEST = range(3)
NOBODY = -1
BySeat = Annotated[list[int], SEATS]
NUMBERS = ("cost", "copies", "silver", "gold", "seeds", "bonus")
COLUMNS = (
    eh.Column("name", "", "text", required=True),
    eh.Column("partner", "", "text"),
    *(eh.Column(name, "") for name in NUMBERS),
)


class Card(eh.Record):
    cost: int
    copies: int
    points: int
    seeds: int
    partner: int
    bonus: int


class Rules(eh.BaseRules):
    rounds: int = eh.option(8, "The rounds in a game.", low=1, high=50)
    shown: int = eh.option(6, "The cards drawn for a turn; 0 shows them all.", low=0, high=20)
    head_start: int = eh.option(0, "The points that seat 1 starts with.", low=0, high=20)

    kinds: int
    copies: int
    cards: Annotated[list[Card], MOST_ROWS]

    def prepare(self, setup: eh.Setup) -> None:
        rows = setup.sheets["cards"].rows
        names = [row["name"] for row in rows]
        self.kinds, self.copies = len(rows), sum(row["copies"] for row in rows)
        for card, row in zip(self.cards, rows, strict=False):
            card.cost, card.copies, card.seeds = row["cost"], row["copies"], row["seeds"]
            card.points, card.bonus = row["silver"] + row["gold"], row["bonus"]
            card.partner = names.index(row["partner"]) if row["partner"] else NOBODY


class State(eh.BaseState):
    coins: int
    on_show: int  # a bit for each card
    points: BySeat
    seeds: BySeat
    owned: BySeat  # a bit for each card
    dice: Annotated[list[eh.Stream], SEATS]


class View(eh.Record):
    coins: int
    seeds: int
    owned: Annotated[list[int], MOST_ROWS]


def begin_turn(state: State, rules: Rules) -> None:
    dice = state.dice[state.seat]
    state.coins, state.on_show = 2 + eh.below(dice, 11), 0 if rules.shown else -1
    for _ in range(rules.shown):
        copy, card = eh.below(dice, rules.copies), 0
        while copy >= rules.cards[card].copies:
            copy -= rules.cards[card].copies
            card += 1
        state.on_show |= 1 << card


def start(state: State, rules: Rules, deal: int) -> None:
    for seat in range(rules.players):
        eh.seed(state.dice[seat], eh.derive(deal, seat))
    state.points[0] = rules.head_start
    begin_turn(state, rules)


def legal(state: State, rules: Rules, legal: eh.Legal) -> None:
    eh.offer(legal, PASS)
    if state.seeds[state.seat]:
        eh.offer(legal, HARVEST)
    for card in range(rules.kinds):
        if state.on_show >> card & 1 and rules.cards[card].cost <= state.coins:
            eh.offer(legal, eh.action_of(BUY, card))


def buy(state: State, rules: Rules, card: int) -> None:
    seat, face = state.seat, rules.cards[card]
    state.points[seat] += face.points
    state.seeds[seat] += face.seeds
    state.owned[seat] |= 1 << card
    if face.partner != NOBODY and state.owned[seat] >> face.partner & 1:
        state.points[seat] += face.bonus


@eh.kernel
def apply(state: State, rules: Rules, action: int) -> None:
    seat = state.seat
    if action == HARVEST:
        state.points[seat] += state.seeds[seat]
        state.seeds[seat] = 0
        return
    if eh.kind_of(action) == BUY:
        buy(state, rules, eh.part_of(action))
    if state.round == rules.rounds:  # what was sown in the last round needs no harvest
        state.points[seat] += rules.cards[eh.part_of(action)].seeds * (action != PASS)
        if seat == rules.players - 1:
            state.outcome = eh.FINISHED
            return
    state.seat = (seat + 1) % rules.players
    state.round += state.seat == 0
    begin_turn(state, rules)


def observe(state: State, rules: Rules, seat: int, view: View) -> None:
    view.coins, view.seeds = state.coins, state.seeds[seat]
    for card in range(rules.kinds):
        view.owned[card] = state.owned[seat] >> card & 1


def score(state: State, rules: Rules, seat: int) -> int:
    return state.points[seat]


def best_buy(legal: list[int], rules: Rules, seed_worth: int) -> int:
    choice, best = legal[0], 0
    for action in legal:
        if eh.kind_of(action) == BUY:
            card = rules.cards[eh.part_of(action)]
            if card.points + seed_worth * card.seeds > best:
                choice, best = action, card.points + seed_worth * card.seeds
    return choice


@eh.kernel
def hasty(view: View, legal: list[int], rules: Rules) -> int:
    """Buys the most points, and knows nothing of seeds."""
    return best_buy(legal, rules, 0)


@eh.kernel
def farmer(view: View, legal: list[int], rules: Rules) -> int:
    """Harvests, and buys the most points and seeds."""
    return HARVEST if view.seeds else best_buy(legal, rules, 1)


GAME = eh.Game(
    name="bazaar",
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
    sheets=(
        eh.SheetSpec(
            "cards", "", Path(__file__).with_name("bazaar.csv"), COLUMNS, most_rows=MOST_ROWS
        ),
    ),
    actions=[
        eh.Action("pass", PASS, "passes"),
        eh.Action("buy", BUY, "buys {card}", [eh.Part("card", "cards")]),
        eh.Action("harvest", HARVEST, "harvests"),
    ],
    components=[
        eh.Components(
            "card",
            "cards",
            taken_by=["buy"],
            costs=["cost"],
            better=["silver", "gold", "seeds", "bonus"],
            copies="copies",
        )
    ],
    levers=[eh.Lever("head_start", 0, 10), eh.Lever("rounds", defines_game=True)],
    strategies={"hasty": hasty, "farmer": farmer},
    line_up=["hasty"],
)
