"""How often something happens with each of the rows that a whole table may be dealt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from reports.any_game.assignments.verdicts import judged_grid
from reports.figures import Figure, Grid, points
from reports.measure.estimates import Quantity, Term, combine, measure
from reports.measure.intervals import Estimate, family_level
from reports.measure.ranking import ranked
from reports.questions import Evidence, Example, Judgement, skill_name
from reports.words.phrases import opening

MOST_DEALS = 50_000  # read in a cell: each row takes a pass, and this is precise enough
ByRow = dict[str, dict[str, Estimate]]  # by table of skill, then by the row's name


@dataclass(frozen=True)
class Contrast:
    """`here` is how often with each row, and `gaps` how much more often than with the others."""

    evidence: Evidence
    name: str  # of the column that holds the row
    event: Quantity
    here: ByRow
    gaps: ByRow

    @classmethod
    def of(cls, evidence: Evidence, name: str, event: Quantity) -> "Contrast | None":
        """None if there are no two rows to compare."""
        found = cls(evidence, name, event, {}, {})
        for skill, cell in evidence.cell_of_each().items():
            here = measure(evidence.run, cell, replace(event, by=name), MOST_DEALS)
            halves = [
                [
                    Term(evidence.run, cell, replace(event, where=event.where & it))
                    for it in (~at, at)
                ]
                for at in map(pl.col(name).eq, here)
            ]
            gaps = combine(halves, (-1, 1), MOST_DEALS) if halves else []
            found.here[skill] = here
            found.gaps[skill] = {row: it[None] for row, it in zip(here, gaps, strict=True)}
        return found if found.gaps and found.order else None

    @property
    def order(self) -> list[str]:
        """At the main table, highest first."""
        return ranked(self.gaps[self.evidence.main])

    @property
    def level(self) -> float:
        """For a claim about a row that was picked from so many."""
        return family_level(sum(map(len, self.gaps.values())))

    @property
    def keyed(self) -> dict[tuple[str, str], Estimate]:
        return {(row, skill): it for skill, gaps in self.gaps.items() for row, it in gaps.items()}

    def told(self, row: str, unit: str, judged: Judgement | None = None) -> str:
        """As judged, or else at the main table and allowing for its being picked from so many."""
        skill = judged.skill if judged else self.evidence.main
        here = self.here[skill][row].value
        gap = judged.estimate if judged else self.gaps[skill][row].at(self.level)
        if here is None or gap.value is None:
            return f"an unknown share of {unit}"
        return f"{here:.0%} of {unit} against {abs(here - gap.value):.0%} elsewhere, a gap of {gap}"

    def example(self, row: str, judged: Judgement) -> Example | None:
        happens = (self.event.value.cast(pl.Float64) > 0).eq(judged.is_high)
        shows_it = self.event.where & pl.col(self.name).eq(row) & happens
        return self.evidence.example_of(judged, self.event.table, shows_it)

    def figure(self, title: str, axis: str) -> Figure:
        evidence, level = self.evidence, family_level(len(self.order))
        return points(
            title,
            {row: self.here[evidence.main][row].at(level) for row in self.order},
            axis=axis,
            fair=evidence.measure(evidence.cell(), self.event)[None].value,
            fair_label="all together",
            note="The bars are widened, since some of so many would stand out by luck.",
        )

    def grid(
        self,
        title: str,
        judgements: Mapping[str, Judgement],
        words: tuple[str, str],
        tables: Sequence[str] = (),
    ) -> Grid:
        rows = {row: [it.get(row, "not dealt") for it in self.here.values()] for row in self.order}
        header = [opening(it) for it in (self.name, *(tables or map(skill_name, self.here)))]
        title = f"Every {self.name}: {title[:1].lower()}{title[1:]}"
        return judged_grid(title, header, rows, judgements, self.evidence.main, words)
