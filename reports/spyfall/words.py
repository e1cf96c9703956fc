"""Saying at which of the three tables of skill a thing holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from reports.figures import Grid
from reports.measure.intervals import Estimate
from reports.questions import Evidence
from reports.spyfall.measures import Found, count_of, sign
from reports.words.phrases import listed, some_of

LEAD = "The spy's lead is how much more the spy scores in a round than an average agent."


def about(estimate: Estimate) -> str:
    """A figure in round numbers, for a sentence whose claim has its own interval."""
    if estimate.value is None:
        return "an unknown share"
    return f"{estimate.value:.0%}" if estimate.is_share else f"{round(estimate.value, 1) + 0:.1f}"


def table_name(evidence: Evidence, skill: str) -> str:
    return skill or evidence.run.cells[evidence.cell(skill)].rules["table"]


def named(evidence: Evidence, by_skill: Mapping[str, Any]) -> dict[str, Any]:
    return {table_name(evidence, skill): value for skill, value in by_skill.items()}


def at(evidence: Evidence, *skills: str) -> str:
    """Such as "at the novice and casual tables". By default, at the main one."""
    if len(skills) == len(evidence.skills) == 3:
        return "at all three tables"
    names = [table_name(evidence, skill) for skill in skills or [evidence.main]]
    return f"at the {listed(names)} table{'s' * (len(names) > 1)}"


def by_table(evidence: Evidence, claims: Mapping[str, str], lead: str = "") -> str:
    """A sentence with each table's claim, in which the tables that agree are put together."""
    tables: dict[str, list[str]] = {}
    for skill, claim in claims.items():
        tables.setdefault(claim, []).append(skill)
    told = "; ".join(f"{at(evidence, *skills)}, {claim}" for claim, skills in tables.items())
    return f"{lead}: {told}." if lead else f"A{told[1:]}."


def where_clear(
    evidence: Evidence, found: Found, order: Sequence[str], side: int, lead: str
) -> list[str]:
    """Sentences that name those surely on one side of 0 at every table, and then at only some."""
    always, sometimes = [], []
    for name in order:
        skills = [
            it
            for it, row in found.items()
            if name in row and sign(row[name], count_of(found)) == side
        ]
        if len(skills) == len(found):
            always.append(name)
        elif skills:
            sometimes.append(f"{name} ({listed(skills)})")
    groups = {at(evidence, *found): always, "at only some tables": sometimes}
    return [f"{lead} {where}: {some_of(names)}." for where, names in groups.items() if names]


def every_figure(
    evidence: Evidence, title: str, swept: str, columns: Mapping[str, Found], note: str = ""
) -> Grid:
    """A folded grid, with a row for each table and swept value."""
    rows = [
        [table_name(evidence, skill), value, *(it[skill][value] for it in columns.values())]
        for skill, row in next(iter(columns.values())).items()
        for value in row
    ]
    return Grid(title, ["Table", swept, *columns], rows, note, folded=True)
