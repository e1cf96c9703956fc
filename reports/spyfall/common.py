"""What the answers share: the main quantities, the three tables, and how to say where a thing holds."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from reports.estimates import Quantity
from reports.intervals import Estimate, family_level
from reports.questions import Evidence

ENDING = pl.col("ending")
SPY_WINS = Quantity("rounds", pl.col("spy_won"))
AGENTS_WIN = Quantity("rounds", ~pl.col("spy_won"))
SPY_POINTS = Quantity("rounds", pl.col("spy_points"), is_share=False, floor=0)
MINUTES = Quantity("rounds", pl.col("seconds") / 60, is_share=False, floor=0)

Cells = dict[str, dict[Any, int]]  # by table of skill, then by a swept value


def spy_advantage(players: int) -> Quantity:
    """The spy's points in a round, less the average agent's."""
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


def levels(evidence: Evidence, cells: Cells, quantity: Quantity) -> dict[str, dict[Any, Estimate]]:
    return {
        skill: {value: level(evidence, cell, quantity) for value, cell in by_value.items()}
        for skill, by_value in cells.items()
    }


def change(evidence: Evidence, first: int, second: int, quantity: Quantity) -> Estimate:
    return evidence.difference(first, second, quantity)[None]


def value_of(estimate: Estimate) -> float:
    return estimate.value or 0.0


def sign(estimate: Estimate, comparisons: int, centre: float = 0.0) -> int:
    """1 if surely above the centre and -1 if surely below, allowing for so many comparisons."""
    strict = estimate.at(family_level(comparisons))
    return strict.is_above(centre) - strict.is_below(centre)


def listed(items: Iterable[Any], joint: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def table_name(evidence: Evidence, skill: str) -> str:
    return skill or evidence.run.cells[evidence.cell(skill)].rules["table"]


def named(evidence: Evidence, by_skill: Mapping[str, Any]) -> dict[str, Any]:
    return {table_name(evidence, skill): value for skill, value in by_skill.items()}


def at(evidence: Evidence, *skills: str) -> str:
    """Such as "at the novice and casual tables"."""
    if len(skills) == len(evidence.skills) == 3:
        return "at all three tables"
    names = listed(table_name(evidence, skill) for skill in skills)
    return f"at the {names} table{'s' * (len(skills) > 1)}"


def by_table(evidence: Evidence, claims: Mapping[str, str]) -> str:
    """Each table's claim, with the tables that agree put together, and whether it holds at all."""
    tables: dict[str, list[str]] = {}
    for skill, claim in claims.items():
        tables.setdefault(claim, []).append(skill)
    told = "; ".join(f"{at(evidence, *skills)}, {claim}" for claim, skills in tables.items())
    caveat = " So it depends on the table." if len(tables) > 1 else ""
    return f"{told[0].upper()}{told[1:]}.{caveat}"
