"""What Xalapa's questions share."""

from typing import Any

import polars as pl

from reports.measure.estimates import Quantity
from reports.measure.intervals import Estimate
from reports.measure.sums import Sums
from reports.questions import SKILL, Evidence, skill_name
from reports.words.phrases import listed
from reports.words.settings import rule_names
from sim.study.cell import Cell

POINTS = Quantity("days", pl.col("points"), is_share=False)
AS_IT_STANDS = {"case": "as it stands"}
THINKING = ("speed", "slip", "patience", "budget")


def level_of(cell: Cell) -> int:
    """Of a cell of the basic game."""
    return cell.rules["level"] or 0


def sweeps_only(evidence: Evidence, *keys: str) -> bool:
    """Whether the run has no other key, by which an answer would mix unlike cells unawares."""
    return all(cell.keys.keys() <= {SKILL, *keys} for cell in evidence.run.cells)


def assigns_boards(cell: Cell) -> bool:
    return any(entry.terms["board"] for entry in cell.strategies)


def thinking_of(cell: Cell) -> dict[str, Any]:
    """How quickly and carefully a table's first player thinks, as a built-in's settings."""
    first = cell.strategies[0]
    settings = first.params | first.terms if "call" in first.params else first.terms
    return {name: settings[name] for name in THINKING if name in settings}


def days_of(evidence: Evidence, cell: int, deals: int) -> pl.DataFrame:
    """Each seat's stones and failures, in the first deals."""
    columns = ["game", "day", "seat", "failed", "stones"]
    return evidence.run.rows("days", cell, range(deals), columns)


def share(rows: pl.DataFrame, *of: tuple[pl.Expr, pl.Expr]) -> Estimate:
    """For (value, where), its mean over the rows picked. For two, the second's less the first's."""
    terms = [(value.cast(pl.Float64), where.cast(pl.Float64)) for value, where in of]
    parts = [it.sum() for value, where in terms for it in (value * where, where)]
    sums = rows.group_by("deal").agg(part.alias(str(at)) for at, part in enumerate(parts))
    return Sums.of(sums.sort("deal").drop("deal").to_numpy().T).estimate(
        (1,) if len(of) == 1 else (-1, 1), games=rows["game"].n_unique(), deals=len(sums)
    )


def shares_by(rows: pl.DataFrame, by: str, column: str) -> dict[str, Estimate]:
    """The mean of a column for each value of `by`, where a deal is one game."""
    sums = rows.group_by(by, "deal").agg(pl.col(column).sum(), pl.len()).sort(by, "deal")
    return {
        str(name): Sums.of(part.select(column, "len").to_numpy().T).estimate(
            games=len(part), deals=len(part)
        )
        for (name,), part in sums.partition_by(by, as_dict=True).items()
    }


def at_skills(holds: dict[str, bool], claim: str, denial: str) -> list[str]:
    """A sentence on where a claim holds, if there was more than one table of skill."""
    yes = [skill_name(skill) for skill, is_so in holds.items() if is_so]
    if len(holds) < 2:
        return []
    if len(yes) in (0, len(holds)):
        return [f"{claim if yes else denial}, however well the players play."]
    return [f"{claim} only with {listed(yes)}."]


def rests_on(evidence: Evidence, cell: Cell, *rules: str, is_clocked: bool = True) -> list[str]:
    """What an answer rests on that is not the published game. `rules` are stand-ins that matter."""
    facts = evidence.run.facts
    sheets = [f"the {name} sheet" for name, it in cell.sheets.items() if it.is_ours]
    unset = [
        it for it in ("printed_counts", *rules) if cell.rules[it] == facts["rules"][it]["default"]
    ]
    stand_ins = [*sheets, *rule_names(unset)]
    sentences = [f"This rests on stand-ins: {listed(stand_ins)}."] if stand_ins else []
    model = "How fast and how well the solvers think is a model, not measured from people."
    return [*sentences, model] if is_clocked else sentences
