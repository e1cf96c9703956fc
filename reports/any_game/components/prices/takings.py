"""What was seen in the markets: how the tosses fell, and who then won."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
import polars as pl

from reports.any_game.components.likeness import Twins
from reports.any_game.components.offers import sales_of
from reports.measure.estimates import FINISHED
from reports.measure.fair import fairness_of
from reports.measure.folder import RunFolder
from sim.study.cell import Cell

NOTHING = -1  # in place of a component
GRADES = 12  # of the round, and of the lead
FEWEST_ALIKE = 20  # tosses at a like moment count for half, beside the mean of all


@dataclass(frozen=True)
class Takings:
    """An item for each pair of components in each market. A set of twins is one component."""

    offered: np.ndarray
    withheld: np.ndarray
    offered_move: np.ndarray  # its price in that market, less its own
    withheld_move: np.ndarray
    count: np.ndarray  # of tosses, over which the rest are sums
    taken: np.ndarray
    scored: np.ndarray  # at once
    surprise: np.ndarray  # the seat's share of the win, less what its standing had promised
    squares: np.ndarray  # of the surprises


def takings_of(runs: Sequence[RunFolder], on_sale: list[Twins]) -> Takings:
    found = [np.zeros((0, len(fields(Takings))))]
    for run in runs:
        for number, cell in enumerate(run.cells):
            moves = np.array([*_moves_in(cell, on_sale), 0])
            for deals in run.windows(number, run.deals(number) if cell.tosses else 0):
                sums = _sums(run, number, deals, on_sale)
                pairs = sums[:, :2].astype(int)
                found.append(np.hstack([pairs, moves[pairs], sums[:, 2:]]))
    offered, withheld, *others = np.vstack(found).T
    return Takings(offered.astype(int), withheld.astype(int), *others)


def _moves_in(cell: Cell, on_sale: list[Twins]) -> Iterator[float]:
    rows = {sheet: cell.rows(sheet) for sheet in cell.sheets}
    for it, *_ in on_sale:
        yield replace(it, row=rows[it.kind.sheet][it.name]).price - it.price


def _sums(run: RunFolder, cell: int, deals: range, on_sale: list[Twins]) -> np.ndarray:
    """A capped game counts as lost."""
    places = {it.name: place for place, twins in enumerate(on_sale) for it in twins} | {"": NOTHING}
    pair = pl.col("offered", "withheld").cast(pl.String).replace_strict(places, default=None)
    credit = (fairness_of(run, 0).credit * FINISHED).alias("credit")
    seats = run.rows("seats", cell, deals).lazy().select("game", "seat", credit)
    return (
        run.rows("tosses", cell, deals)
        .lazy()
        .join(seats, on=["game", "seat"])
        .with_columns(pair, surprise=pl.col("credit") - _promise())
        .drop_nulls()
        .group_by("offered", "withheld")
        .agg(
            pl.len(), pl.sum("taken", "scored", "surprise"), squares=pl.col("surprise").pow(2).sum()
        )
        .sort("offered", "withheld")
        .cast(pl.Float64)
        .collect()
        .to_numpy()
    )


def _promise() -> pl.Expr:
    """What the others won who stood alike. It is known before the coin falls, so it biases
    nothing, and it takes away the luck of all the turns before."""
    alike = [(pl.col(it).rank("min") * GRADES // pl.len()).alias(it) for it in ("round", "lead")]
    credit = pl.col("credit")
    others = credit.sum().over(alike) - credit + FEWEST_ALIKE * credit.mean()
    return others / (pl.len().over(alike) - 1 + FEWEST_ALIKE)


def taken_shares(run: RunFolder, cell: int, on_sale: list[Twins]) -> list[float | None]:
    """Of the turns that offer each, in a market with no tosses. Twins have their mean."""
    sales = sales_of(run, cell, [it for twins in on_sale for it in twins])
    shares = ([sales[it.name].taken_share.value for it in own if sales] for own in on_sale)
    known = ([it for it in own if it is not None] for own in shares)
    return [sum(own) / len(own) if own else None for own in known]
