"""Sheets and matches for the tests."""

from sim.nobel_run import GAME
from sim.nobel_run.rules import card_names
from sim.nobel_run.sheet import CARDS
from sim.sheets import bundled_sheets, edit_sheet
from sim.sheets.spec import Sheet
from strategies.nobel_run import STRATEGIES
from tests.tables import match_of

BUNDLED = bundled_sheets(GAME.sheets)["cards"]
EMPTY = {"int": 0, "bool": False, "text": ""}


def row(name, deck="basic", copies=1, **values):
    blank = {column.name: EMPTY[column.kind] for column in CARDS.columns}
    assert set(values) <= set(blank)
    return blank | {"name": name, "deck": deck, "copies": copies} | values


def sheet_of(*rows):
    return Sheet(CARDS, list(rows), "cards.csv")


def with_rows(*rows):
    return sheet_of(*BUNDLED.rows, *rows)


def edited(name, **values):
    return edit_sheet(BUNDLED, {name: values}, "the test")


def match(seats, sheet=BUNDLED, **settings):
    """A seat is a strategy or its name, alone or in a tuple with its parameters and terms."""
    seats = [seat if isinstance(seat, tuple) else (seat,) for seat in seats]
    seats = [(STRATEGIES.get(strategy, strategy), *rest) for strategy, *rest in seats]
    return match_of(GAME, seats, sheets={"cards": sheet}, **settings)


def table(played, name):
    return played.rows[[table.name for table in GAME.tables].index(name)]


def turns_in(played):
    return int(table(played, "totals")["turns"].sum())


def rows_about(seated, played, name, card):
    rows = table(played, name)
    return rows[rows["card"] == card_names(seated.rules).index(card)]
