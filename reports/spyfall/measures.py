"""What the answers measure, and in which cells."""

from dataclasses import replace
from typing import Any

import polars as pl

from reports.measure.estimates import Quantity
from reports.measure.intervals import Estimate, family_level
from reports.questions import Evidence

ENDING = pl.col("ending")
SPY_WINS = Quantity("rounds", pl.col("spy_won"))
AGENTS_WIN = Quantity("rounds", ~pl.col("spy_won"))
RIGHT_GUESSES = Quantity("rounds", ENDING == "guess_right")
STAYS_HIDDEN = Quantity("rounds", ENDING == "timeout_missed")
WRONG_CONVICTIONS = Quantity("rounds", ENDING == "accused_innocent")

Cells = dict[str, dict[Any, int]]  # by table of skill, then by a swept value
Found = dict[str, dict[Any, Estimate]]  # by table of skill, then by a swept value or a location


def spy_lead(players: int) -> Quantity:
    """The spy's score in a round, less the average agent's."""
    gap = pl.col("spy_points") - pl.col("agent_points") / (players - 1)
    return Quantity("rounds", gap, is_share=False)


def cells_by(evidence: Evidence, key: str) -> Cells | None:
    """None unless every table has one cell for each of the same several values."""
    cells = {
        skill: {evidence.run.cells[cell].keys.get(key): cell for cell in evidence.cells(skill)}
        for skill in evidence.skills
    }
    values = cells[evidence.main].keys()
    is_grid = all(it.keys() == values for it in cells.values())
    is_whole = len(cells) * len(values) == len(evidence.run.cells)
    return cells if is_grid and is_whole and len(values) > 1 else None


def level(evidence: Evidence, cell: int, quantity: Quantity) -> Estimate:
    return evidence.measure(cell, quantity)[None]


def levels(evidence: Evidence, cells: Cells, quantity: Quantity) -> Found:
    return {
        skill: {value: level(evidence, cell, quantity) for value, cell in row.items()}
        for skill, row in cells.items()
    }


def change(evidence: Evidence, first: int, second: int, quantity: Quantity) -> Estimate:
    return evidence.difference(first, second, quantity)[None]


def changes(evidence: Evidence, cells: Cells, base: Any, quantity: Quantity) -> Found:
    """From the cell with the value `base` to each of the others."""
    return {
        skill: {it: change(evidence, row[base], row[it], quantity) for it in row if it != base}
        for skill, row in cells.items()
    }


def signed(gap: Estimate) -> Estimate:
    """A mean of gaps, to be printed with its sign."""
    return replace(gap, is_difference=True)


def count_of(found: Found) -> int:
    return sum(map(len, found.values()))


def sign(estimate: Estimate, comparisons: int) -> int:
    """1 if surely above 0 and -1 if surely below, allowing for so many comparisons."""
    strict = estimate.at(family_level(comparisons))
    return strict.is_above(0) - strict.is_below(0)
