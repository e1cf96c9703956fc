"""Line-ups in which one player is studied."""

import itertools
from collections.abc import Mapping
from typing import Any

import polars as pl

from reports.measure.estimates import FINISHED, Quantity
from reports.questions.question import Subject
from sim.study.cell import Cell, Entry

STUDIED = "the player studied"
IS_STUDIED = pl.col("strategy") == STUDIED
STUDIED_WINS = Quantity("seats", pl.col("win"), FINISHED & IS_STUDIED)
UNCHANGED = "as it stands"


def seated(entry: Entry, label: str = "", **changes: Any) -> dict[str, Any]:
    """A strategy of a cell's line-up, as a study would list it."""
    table = {"name": entry.name, "label": label or entry.label}
    return table | entry.params | entry.terms | changes


def among(player: Mapping[str, Any], rivals: Cell) -> list[Mapping[str, Any]]:
    """A line-up with one seat for the player, in place of its own kind if the table is full."""
    others = [entry for entry in rivals.strategies if entry.name != player["name"]]
    pool = others if len(others) >= max(rivals.players - 1, 1) else rivals.strategies
    return [player, *map(seated, itertools.islice(itertools.cycle(pool), rivals.players - 1))]


def case(name: str, player: Mapping[str, Any], subject: Subject) -> dict[str, Any]:
    """One of a study's cases: this player, studied at a table that stays as it is."""
    line_up = among({**player, "label": STUDIED}, subject.cell)
    return {"name": name, "strategies": line_up, "detail_deals": 0}
