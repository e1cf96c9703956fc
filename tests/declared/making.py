"""Small declared games, and their rows, played in plain Python."""

import shutil
from pathlib import Path

import polars as pl

import evenhand

FOLDER = Path(__file__).parent

# Seat 1 tosses a coin in each of three rounds. The side that it favours gets a point.
TEAMS = """
from typing import Annotated

import evenhand as eh

class Rules(eh.BaseRules):
    rounds: int = eh.option(3)

class State(eh.BaseState):
    traitor: int
    points: Annotated[list[int], 2]
    last: int
    coin: eh.Stream

def start(state, rules, deal):
    eh.seed(state.coin, deal)
    state.traitor = eh.below(state.coin, rules.players)

def side_of(state, rules, seat):
    return int(seat == state.traitor)

def apply(state, rules, action):
    state.last = eh.below(state.coin, 2)
    state.points[state.last] += 1
    if state.round == rules.rounds:
        state.outcome = eh.FINISHED
    else:
        state.round += 1

def score(state, rules, seat):
    return state.points[side_of(state, rules, seat)]

GAME = eh.Game(
    name="teams", players=range(2, 5), rules=Rules, state=State, view=eh.Record, start=start,
    legal=lambda state, rules, legal: eh.offer(legal, 0), apply=apply, score=score,
    observe=lambda state, rules, seat, view: None,
    sides=eh.Sides(["loyal", "traitor"], of=side_of),
)
"""


def written(folder, source, edits=None):
    for old, new in (edits or {}).items():
        assert old in source, old
        source = source.replace(old, new)
    (folder / "game.py").write_text(source)
    return str(folder / "game.py")


def guilds(folder, edits=None, *, compiled=False):
    """A copy of Guilds, with its sheets and these edits."""
    for sheet in FOLDER.glob("*.csv"):
        shutil.copy(sheet, folder)
    source = (FOLDER / "guilds.py").read_text()
    return written(folder, source if compiled else source.replace("@eh.kernel\n", ""), edits)


def played(game, games, **settings):
    """A function that reads a table of the run, in the order of play."""
    run = evenhand.run({"game": game, "games": games, **settings}, jobs=1)

    def table(name):
        rows = pl.read_parquet(Path(run.path) / name)
        return rows.sort([key for key in ("game", "round", "seat", "side", "name") if key in rows])

    table.path = run.path
    return table
