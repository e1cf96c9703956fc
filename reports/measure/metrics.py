"""The metrics that every run has, and each game's own, under their dotted names."""

from typing import Any

import polars as pl

from reports.measure.estimates import FINISHED, Estimates, Quantity, Term, combine
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate

SEAT_WINS = Quantity("seats", pl.col("win"), FINISHED, by="seat")
STRATEGY_WINS = Quantity("seats", pl.col("win"), FINISHED, by="strategy")
CAPPED = Quantity("games", pl.col("outcome") == "capped")
TIES = Quantity("games", pl.col("winners") > 1, FINISHED)
LENGTH = Quantity("games", pl.col("rounds"), is_share=False, floor=1)
SCORE = Quantity("seats", pl.col("score"), is_share=False)

_CORE = {
    "win_share.seat": SEAT_WINS,
    "win_share.strategy": STRATEGY_WINS,
    "capped_share": CAPPED,
    "tie_share": TIES,
    "length.mean": LENGTH,
    "score.mean": SCORE,
}


def quantities(facts: dict[str, Any]) -> dict[str, Quantity]:
    """By name. One with groups gives a metric for each, named NAME.GROUP."""
    own = {}
    for metric in facts["metrics"]:
        column = pl.col(metric["column"])
        value = column if metric["equals"] is None else column == metric["equals"]
        own[metric["name"]] = Quantity(
            metric["table"], value, is_share=metric["share"], floor=metric["floor"]
        )
    return _CORE | own


def metrics(run: RunFolder, cell: int, deals: int | None = None) -> dict[str, Estimate]:
    """Every metric of a cell, from its first `deals` deals or from all."""
    return _named([(run, cell)], (1,), deals)


def changes(
    first: tuple[RunFolder, int], second: tuple[RunFolder, int], deals: int | None = None
) -> dict[str, Estimate]:
    """Every metric that two (run, cell) pairs share: the second's less the first's, paired."""
    return _named([first, second], (-1, 1), deals)


def _named(
    sides: list[tuple[RunFolder, int]], weights: tuple[int, ...], deals: int | None
) -> dict[str, Estimate]:
    each = [quantities(run.facts) for run, _ in sides]
    shared = {name: it for name, it in each[0].items() if name in each[-1]}
    terms = [[Term(run, cell, quantity) for run, cell in sides] for quantity in shared.values()]
    found: dict[str, Estimates] = dict(zip(shared, combine(terms, weights, deals), strict=True))
    cells = [run.cells[cell] for run, cell in sides]
    groups: dict[str, Any] = {
        "win_share.seat": range(1, min(cell.players for cell in cells) + 1),
        "win_share.strategy": [label for label in cells[0].labels if label in cells[-1].labels],
    }
    counted = found["capped_share"][None]
    unseen = Estimate(None, counted.games, counted.deals, is_difference=len(sides) > 1)
    return {
        name if group is None else f"{name}.{group}": estimates.get(group, unseen)
        for name, estimates in found.items()
        for group in groups.get(name, [None])
    }


def as_row(cell: int, metric: str, estimate: Estimate) -> dict[str, Any]:
    """The form that frames and --json give."""
    ends = {"estimate": estimate.value, "low": estimate.low, "high": estimate.high}
    return {
        "cell": cell,
        "metric": metric,
        **ends,
        "games": estimate.games,
        "deals": estimate.deals,
    }
