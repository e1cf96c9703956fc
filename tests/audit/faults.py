"""Faults to plant in games. Each names the finding that should report it."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sim.study import load_study, plan_of


@dataclass(frozen=True)
class Fault:
    name: str
    game: str
    question: str
    key: str
    changes: dict | Callable[[], dict]  # a function may write sheets in the working folder

    def planted(self):
        return self.changes() if callable(self.changes) else self.changes


def rows_of(game, sheet):
    return plan_of(load_study(game)).cells[0].rows(sheet)


def own_topics(place, count):
    """More topics, which suit one location and no other."""

    def changes():
        with Path("topics.csv").open("w", newline="") as file:
            csv.writer(file).writerows(
                [("topic", place), *((f"clue {n}", 3) for n in range(count))]
            )
        return {"components.topics": ["bundled", "topics.csv"]}

    return changes


def bare_board(board, side, symbol, left):
    """One side loses all but so many of a symbol."""

    def changes():
        rows = rows_of("xalapa", "boards").items()
        having = [k for k, it in rows if (it["board"], it["side"]) == (board, side) and it[symbol]]
        return {f"boards.{name}.{symbol}": False for name in having[left:]}

    return changes


def nobel_run(name, question, key, changes):
    return Fault(name, "nobel_run", question, key, changes)


def bazaar(name, key, **rows):
    return Fault(name, str(TESTS / "prices/bazaar.py"), "cards", key, {"cards": rows})


TESTS = Path(__file__).parent.parent
GUILDS, DUEL = str(TESTS / "declared/guilds.py"), str(TESTS / "audit/duel.py")
CURIE, LAMARR = "Marie Skłodowska-Curie", "Hedy Lamarr"
FAULTS = [
    nobel_run("a card far too cheap", "cards", f"card.{CURIE}", {f"cards.{CURIE}.cost_money": 4}),
    nobel_run("a card a little too cheap", "cards", "card.Senior", {"cards.Senior.cost_money": 6}),
    nobel_run(
        "a card a little too strong",
        "cards",
        "card.Katherine Johnson",
        {"cards.Katherine Johnson.effort": 3},
    ),
    nobel_run(
        "a card never worth buying",
        "market",
        f"unsold.{LAMARR}",
        {f"cards.{LAMARR}.data": 0, f"cards.{LAMARR}.publish_data": 0},
    ),
    nobel_run("a paper too rich", "cards", "card.Paper Q3", {"cards.Paper Q3.prestige": 4}),
    nobel_run("a large head start", "seats", "seat.4.of.4", {"rules.seat_4_prestige": 5}),
    nobel_run("a small head start", "seats", "seat.2.of.4", {"rules.seat_2_prestige": 1}),
    nobel_run("a market that stalls", "endings", "stalls", {"rules.display_size": 1}),
    Fault("a giveaway", "spyfall", "giveaways", "giveaway.Hotel", own_topics("Hotel", 30)),
    Fault("a slight giveaway", "spyfall", "giveaways", "giveaway.Bank", own_topics("Bank", 12)),
    Fault("an overpaid spy", "spyfall", "roles", "roles", {"rules.points_guess_right": 8}),
    Fault("a bad board", "xalapa", "boards", "board.C.1", bare_board("C", 1, "cactus", 0)),
    Fault("a poor board", "xalapa", "boards", "board.E.2", bare_board("E", 2, "gecko", 8)),
    Fault("too few stones", "xalapa", "impossible", "impossible_days", {"rules.stones": 4}),
    Fault("a bad faction", GUILDS, "factions", "faction.Masons", {"factions.Masons.income": 0}),
    bazaar("a card that only a learner can use", "card.Inkwell", Inkwell={"seeds": 5}),
    bazaar("a bargain with many copies", "card.Fan", Fan={"gold": 3, "copies": 24}),
    bazaar("a dominated card", "dominated.Kite", Kite={"cost": 7, "silver": 5, "gold": 1}),
    bazaar("two cards too strong together", "card.Dice", Dice={"partner": "Hat", "bonus": 6}),
    Fault("a poor hero", DUEL, "heroes", "hero.Cedar", {"heroes.Cedar.might": -10}),
    bazaar("a card 2 too cheap", "card.Jug", Jug={"cost": 4}),
    bazaar("a dear card 2 too cheap", "card.Net", Net={"cost": 6}),
    bazaar("a card 2 too rich", "card.Candle", Candle={"silver": 4}),
    bazaar("a card 2 too dear", "card.Lamp", Lamp={"cost": 9}),
]
# Hand-written bots suffer from these, and players who have adapted do not.
FAULTS_OF_BOTS = [
    nobel_run("a market that sometimes stalls", "endings", "stalls", {"rules.display_size": 3}),
    Fault("a short timer", "xalapa", "calling", "calling.solved", {"rules.timer_seconds": 5}),
]
