"""Where a run stores what each seat was dealt."""

from dataclasses import dataclass, field, replace

import polars as pl

from reports.measure.estimates import Estimates, Quantity, measure
from reports.measure.fair import EVERY_ROW
from reports.measure.intervals import Estimate
from reports.questions import Evidence

MOST_DEALS = 200_000  # enough to know each share to half a point; any run is asked this question


@dataclass(frozen=True, eq=False)
class Dealt:
    """A table other than `seats` must name the seat, and `once` picks one of its rows for each."""

    name: str
    column: pl.Expr
    table: str = "seats"
    once: pl.Expr = field(default_factory=lambda: EVERY_ROW)

    def wins(self, evidence: Evidence, cell: int) -> Quantity:
        wins = evidence.fairness(cell).wins(self.once, by=self.column)
        return wins if self.table == "seats" else replace(wins, table=self.table, joined="seats")

    def measure(self, evidence: Evidence, cell: int, quantity: Quantity) -> Estimates:
        return measure(evidence.run, cell, quantity, MOST_DEALS)

    def wins_by(self, evidence: Evidence, cell: int, other: str) -> dict[tuple[str, str], Estimate]:
        """For each name, with each value of another column of `seats`."""
        both = pl.concat_str(pl.col(other).cast(pl.String), self.column, separator="\0")
        found = self.measure(evidence, cell, replace(self.wins(evidence, cell), by=both))
        return {(key.split("\0")[1], key.split("\0")[0]): it for key, it in found.items()}
