"""How often each component could be taken, and how often it was."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from reports.any_game.components.stock import Component
from reports.measure.estimates import Quantity
from reports.measure.intervals import Estimate
from reports.measure.sums import Sums
from reports.questions import Evidence

WAS_TAKEN = pl.col("taken") > 0
_IN_A_GAME = "game", "sheet", "name"
_ONCE_A_GAME = pl.col("seat") == pl.col("seat").min().over(*_IN_A_GAME)

# Of the games in which somebody could take one, those in which somebody did.
FINDS_A_TAKER = Quantity(
    "offers", pl.col("taken").max().over(*_IN_A_GAME) > 0, _ONCE_A_GAME, by="name"
)
# Of the chances to take one, those that were used.
TAKEN_SHARE = Quantity("offers", pl.col("taken") / pl.col("offered"), pl.col("offered"), by="name")


def games_on_offer(
    evidence: Evidence, cell: int, components: Iterable[Component]
) -> dict[str, Estimate]:
    """Of the games in which anything could be taken, those in which each could."""
    run, components = evidence.run, list(components)
    deals = run.deals(cell, "offers")
    totals: dict[str, Sums] = {}
    for window in run.windows(cell, deals):
        # One pass for all the components, for the table has millions of rows.
        rows = run.rows("offers", cell, window, ["game", "sheet", "name"])
        games = _count_by_deal(rows.filter(pl.col("game").is_first_distinct())["deal"], window)
        seen = rows.group_by("sheet", "name").agg(
            pl.col("deal").filter(pl.col("game").is_first_distinct())
        )
        deals_of = {key[:2]: seen["deal"][at] for at, key in enumerate(seen.drop("deal").rows())}
        for it in components:
            offered = _count_by_deal(
                deals_of.get((it.kind.sheet, it.name), rows["deal"][:0]), window
            )
            sums = Sums.of(np.stack([offered, games]))
            totals[it.name] = totals[it.name] + sums if it.name in totals else sums
    played = run.cells[cell].schedule.games_in(deals)
    return {name: sums.estimate(games=played, deals=deals) for name, sums in totals.items()}


def _count_by_deal(deals: pl.Series, window: range) -> np.ndarray:
    return np.bincount(deals.to_numpy() - window.start, minlength=len(window)).astype(float)
