"""Reading run folders as a user would, to compare them."""

import time
from pathlib import Path

import polars as pl

from tests.docs import tutorial_game

RIVALS = {"game": "pig", "strategies": ["hold", "random"], "players": 4}


def rows_of(folder):
    tables = [
        path for path in sorted(Path(folder).iterdir()) if path.is_dir() and path.name[0] != "."
    ]
    return {table.name: pl.read_parquet(table).sort(pl.all()) for table in tables}


def assert_same_rows(one, other):
    first, second = rows_of(one), rows_of(other)
    assert first.keys() == second.keys() >= {"games", "seats"}
    assert first["games"].height > 0
    assert [name for name in first if not first[name].equals(second[name])] == []


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def parts(folder):
    return sorted(Path(folder).glob("games/cell*"))


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


SLOW_STUDY = "slow.toml"
_SLOW_BOT = """
import os, time
from pathlib import Path

HERE = Path({here!r})

def bot(view, memory):
    if not memory:
        memory["has begun"] = True
        if (HERE / "slow").exists():
            (HERE / f"played.{{os.getpid()}}").touch()
            time.sleep(0.05)
    return int(view.turn_total >= 10)
"""


def write_slow_study(here):
    """A study that takes minutes while the file `slow` exists, and otherwise a second.

    Each process that plays it slowly leaves a file `played.PID`.
    """
    (here / "slow").touch()
    (here / "game.py").write_text(tutorial_game())
    (here / "bot.py").write_text(_SLOW_BOT.format(here=str(here)))
    (here / SLOW_STUDY).write_text(
        'game = "game.py"\ngames = 3000\nstrategies = ["bot.py:bot", "hold"]\nrules.goal = 20'
    )
