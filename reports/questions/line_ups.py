"""Line-ups in which one player is studied."""

import itertools
from collections.abc import Mapping
from typing import Any

from sim.study.cell import Cell, Entry


def seated(entry: Entry, label: str = "", **changes: Any) -> dict[str, Any]:
    """A strategy of a cell's line-up, as a study would list it."""
    table = {"name": entry.name, "label": label or entry.label}
    return table | entry.params | entry.terms | changes


def among(player: Mapping[str, Any], rivals: Cell) -> list[Mapping[str, Any]]:
    """A line-up with one seat for the player, in place of its own kind if the table is full."""
    others = [entry for entry in rivals.strategies if entry.name != player["name"]]
    pool = others if len(others) >= max(rivals.players - 1, 1) else rivals.strategies
    return [player, *map(seated, itertools.islice(itertools.cycle(pool), rivals.players - 1))]
