"""What counts as a win in a cell, and what share of wins is fair."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import polars as pl

from reports.measure.estimates import FINISHED, Quantity, measure
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.metrics import SIDE_WINS
from reports.measure.winners import Contest, Winners
from reports.words.phrases import listed

HAS_WON = pl.col("win") > 0
EVERY_ROW = pl.lit(True)


def fair_share(rivals: int) -> float:
    """Of the wins, for each of so many seats or sides, in a game that somebody always wins."""
    return 1 / rivals


@dataclass(frozen=True, eq=False)
class Fairness:
    """The expressions are over the rows of `seats`."""

    run: RunFolder
    cell: int
    contest: Contest
    credit: pl.Expr  # what the seat's side won: 1/k for each of k winning sides
    side: pl.Expr | None = None  # its name, where side plays against side
    always_has_winner: bool = False

    @property
    def has_rivals(self) -> bool:
        return self.contest != Contest.COOPERATIVE

    def wins(self, where: pl.Expr = EVERY_ROW, by: str | pl.Expr | None = None) -> Quantity:
        """The share of finished games that some seats win, with their sides."""
        return Quantity("seats", self.credit, FINISHED & where, by)

    @cached_property
    def share(self) -> float:
        """What a seat wins on average, and so what any seat, strategy or faction should."""
        even = fair_share(self.run.cells[self.cell].players)
        if self.always_has_winner:
            return even
        found = measure(self.run, self.cell, self.wins())[None].value
        return even if found is None else found

    def share_by(self, by: str | pl.Expr, where: pl.Expr = EVERY_ROW) -> dict[Any, float]:
        """For each group of seats, given the sides that it was on: a weak side is not its fault."""
        usual = pl.lit(self.share)
        if self.side is not None:
            by_side = measure(self.run, self.cell, self.wins(by=self.side))
            rates = {side: it.value for side, it in by_side.items()}
            usual = self.side.replace_strict(rates, default=None, return_dtype=pl.Float64)
        found = measure(self.run, self.cell, Quantity("seats", usual, FINISHED & where, by))
        is_even = self.side is None
        return {
            k: self.share if is_even or it.value is None else it.value for k, it in found.items()
        }

    @property
    def side_wins(self) -> Quantity | None:
        """Each side's share of the games, or the rounds, that it was in; if there are sides."""
        if self.run.declared.sides:
            return SIDE_WINS
        return None if self.side is None else self.wins(by=self.side)

    @property
    def ties(self) -> Quantity:
        """The share of finished games that several sides won."""
        sides = self.credit.is_between(0, 1, closed="none").any().over("game")
        return Quantity("seats", sides, FINISHED & (pl.col("seat") == 1))


@lru_cache(maxsize=256)
def fairness_of(run: RunFolder, cell: int) -> Fairness:
    """By the sides that the game declared, or else by what its rows show."""
    sides = run.declared.sides
    if run.cells[cell].players == 1 or (sides and sides.is_cooperative and not sides.each_round):
        return Fairness(run, cell, Contest.COOPERATIVE, HAS_WON.cast(pl.Float64))
    if sides and not sides.each_round:
        return Fairness(run, cell, Contest.TEAMS, pl.col("side_win"), pl.col("side"))
    winners = Winners(run, cell)
    contest = Contest.INDIVIDUAL if sides else winners.contest
    if contest == Contest.COOPERATIVE:
        return Fairness(run, cell, contest, HAS_WON.cast(pl.Float64))
    if contest == Contest.TEAMS:
        names = {seat: _team_name(team) for team in winners.teams for seat in team}
        side = pl.col("seat").replace_strict(names, return_dtype=pl.String)
        winning = side.filter(HAS_WON).n_unique().over("game").clip(lower_bound=1)
        return Fairness(run, cell, contest, HAS_WON / winning, side)
    return Fairness(run, cell, contest, pl.col("win"), None, bool(winners.counts.all()))


def _team_name(seats: list[int]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {listed([str(seat) for seat in seats])}"


def won_by(run: RunFolder, cell: int, label: str) -> Estimate:
    """A strategy's share of the wins, with its side. A capped game counts as lost."""
    credit = fairness_of(run, cell).credit
    return measure(run, cell, Quantity("seats", credit, pl.col("strategy") == label))[None]
