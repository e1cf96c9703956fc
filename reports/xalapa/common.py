"""What Xalapa's questions share."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from reports.estimates import Quantity
from reports.intervals import Estimate
from reports.questions import Evidence, skill_name
from reports.sums import Sums
from sim.engine.options import options_of
from sim.study.cell import Cell
from sim.xalapa.rules import Rules

POINTS = Quantity("days", pl.col("points"), is_share=False)
AS_IT_STANDS = {"case": "as it stands"}
MOST_DEALS = 20_000  # are read whole, where rows of two tables or cells must be matched
THINKING = ("speed", "slip", "patience", "budget")


def value_of(estimate: Estimate) -> float:
    return estimate.value or 0.0


def highest(estimates: dict[int, Estimate]) -> int:
    return max(estimates, key=lambda key: value_of(estimates[key]))


def level_of(cell: Cell) -> int:
    """Of a cell of the basic game."""
    return cell.rules["level"] or 0


def listing(words: Iterable[object]) -> str:
    *most, last = map(str, words)
    return f"{', '.join(most)} and {last}" if most else last


def thinking_of(cell: Cell) -> dict[str, Any]:
    """How quickly and carefully a table's first player thinks, as a built-in's settings."""
    first = cell.strategies[0]
    settings = first.params | first.terms if "call" in first.params else first.terms
    return {name: settings[name] for name in THINKING if name in settings}


def days_of(evidence: Evidence, cell: int, *columns: str) -> pl.DataFrame:
    deals = range(min(evidence.run.deals(cell), MOST_DEALS))
    return evidence.run.rows("days", cell, deals, ["game", "day", "seat", *columns])


def share(rows: pl.DataFrame, *of: tuple[pl.Expr, pl.Expr]) -> Estimate:
    """For (value, where), its mean over the rows picked. For two, the second's less the first's."""
    terms = [(value.cast(pl.Float64), where.cast(pl.Float64)) for value, where in of]
    parts = [it.sum() for value, where in terms for it in (value * where, where)]
    sums = rows.group_by("deal").agg(part.alias(str(at)) for at, part in enumerate(parts))
    return Sums.of(sums.sort("deal").drop("deal").to_numpy().T).estimate(
        (1,) if len(of) == 1 else (-1, 1), games=rows["game"].n_unique(), deals=len(sums)
    )


def at_skills(holds: dict[str, bool], claim: str) -> list[str]:
    """A sentence on where a claim holds, if there was more than one table of skill."""
    yes = [skill_name(skill) for skill, is_so in holds.items() if is_so]
    if len(holds) < 2:
        return []
    if len(yes) in (0, len(holds)):
        return [f"{claim} at {'every' if yes else 'no'} table of skill."]
    return [f"{claim} only with {listing(yes)}."]


def footing(cell: Cell, *rules: str, is_clocked: bool = True) -> list[str]:
    """What an answer rests on that is not the published game. `rules` are stand-ins that matter."""
    sheets = [f"the {name} sheet" for name, it in cell.sheets.items() if "bundled" in it.source]
    defaults = options_of(Rules)
    unset = [it for it in ("printed_counts", *rules) if cell.rules[it] == defaults[it].default]
    stand_ins = [*sheets, *(f"the rule {name}" for name in unset)]
    sentences = [f"This rests on stand-ins: {listing(stand_ins)}."] if stand_ins else []
    model = "How fast and how well the solvers think is a model, not measured from people."
    return [*sentences, model] if is_clocked else sentences
