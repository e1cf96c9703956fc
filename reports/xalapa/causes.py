"""Which cards, and pairs of cards, go with impossible and trivial days.

The cards are drawn at random, so what goes with a card is caused by drawing it in place of another.
"""

import polars as pl

from reports.measure.intervals import Estimate, family_level
from reports.questions import Evidence
from reports.xalapa.common import days_of, share, shares_by
from sim.study.cell import Cell

IS_IMPOSSIBLE = pl.col("failed") > 0
MOST_DEALS = 4_000  # every pair of a day's cards is a row, and all are held in memory
DAY = ["game", "day"]


def is_trivial(cell: Cell) -> pl.Expr:
    return ~IS_IMPOSSIBLE & (pl.col("stones") == cell.rules["pattern_stones"])


class Causes:
    """Of a cell in which a challenge is failed only when the day cannot be met in full."""

    def __init__(self, evidence: Evidence, cell: int) -> None:
        self.deals = min(evidence.run.deals(cell, "challenges"), MOST_DEALS)
        self._days = (  # with the share of the boards on which each was so
            days_of(evidence, cell, self.deals)
            .group_by("deal", *DAY)
            .agg(
                impossible=IS_IMPOSSIBLE.mean(), trivial=is_trivial(evidence.run.cells[cell]).mean()
            )
        )
        face, is_pattern = pl.col("value").cast(pl.String), pl.col("position") == 1
        self._cards = (
            evidence.run.rows("challenges", cell, range(self.deals))
            .unpivot(["top", "bottom"], index=[*DAY, "position"])
            .filter(
                face.n_unique().over("position", "variable") > 1
            )  # not what lies there all game
            .select(*DAY, card=pl.when(is_pattern).then("pattern " + face).otherwise(face))
            .with_row_index()
        )

    def of_cards(self, kind: str) -> dict[str, Estimate]:
        """For each card, the share of such days with it less that without it; the surest first."""
        effects = {}
        for (card,), drawn in sorted(self._cards.partition_by("card", as_dict=True).items()):
            marked = drawn.select(*DAY, is_out=pl.lit(True)).unique()
            rows = self._days.join(marked, on=DAY, how="left")
            is_out, value = pl.col("is_out").is_not_null(), pl.col(kind)
            effects[str(card)] = share(rows, (value, ~is_out), (value, is_out))
        return _surest_first(effects)

    def impossible_with(self, card: str) -> pl.DataFrame:
        """The days with the card which no board could meet."""
        days = self._cards.filter(card=card).join(self._days, on=DAY).filter(impossible=1)
        return days.sort("game", "day")

    def of_pairs(self) -> dict[str, Estimate]:
        """The share of impossible days with each pair that is clearly worse than any day.

        The intervals allow for the number of pairs.
        """
        one, other = pl.col("card"), pl.col("card_right")
        together = (
            self._cards.join(self._cards, on=DAY)
            .filter(pl.col("index") != pl.col("index_right"), one <= other)
            .select(*DAY, pair=pl.format('"{}" with "{}"', one, other))
            .unique()
            .join(self._days, on=DAY)
        )
        pairs = shares_by(together, "pair", "impossible")
        usual = share(self._days, (pl.col("impossible"), pl.col("day") > 0)).high
        sure = {pair: it.at(family_level(len(pairs))) for pair, it in pairs.items()}
        return _surest_first({pair: it for pair, it in sure.items() if it.is_above(usual or 1)})


def worst_card(effects: dict[str, Estimate]) -> tuple[str, Estimate] | None:
    """The first of `of_cards`, if it is beyond chance when the number of cards is allowed for."""
    for card, effect in list(effects.items())[:1]:
        if (sure := effect.at(family_level(len(effects)))).is_above(0):
            return card, sure
    return None


def _surest_first(found: dict[str, Estimate]) -> dict[str, Estimate]:
    return dict(sorted(found.items(), key=lambda item: -(item[1].low or 0)))
