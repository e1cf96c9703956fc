"""What was seen in each market: prices, bans, wins, and how often each component was taken."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from reports.any_game.components.likeness import Twins
from reports.any_game.components.stock import Component, banned
from reports.measure.estimates import FINISHED
from reports.measure.fair import fairness_of
from reports.measure.folder import RunFolder


@dataclass(frozen=True)
class Takings:
    """The first axis is the market. A set of twins is one component."""

    prices: np.ndarray  # [market, component]
    bans: np.ndarray  # [market, buyer, component]
    wins: np.ndarray  # [market, buyer]
    seats: np.ndarray  # [market, buyer], in finished games
    offered: np.ndarray  # [market, component], to buyers with no ban on it
    taken: np.ndarray  # [market, component]
    free_seats: np.ndarray  # [market, component], from which those two were counted
    games: int
    deals: int


def takings_of(run: RunFolder, on_sale: list[Twins]) -> Takings:
    played = [number for number in range(len(run.cells)) if run.deals(number)]
    credit = fairness_of(run, 0).credit
    markets = [_seen_in(run, number, on_sale, credit) for number in played]
    deals = [run.deals(number) for number in played]
    games = sum(run.cells[at].schedule.games_in(it) for at, it in zip(played, deals, strict=True))
    return Takings(*map(np.array, zip(*markets, strict=True)), games, max(deals))  # type: ignore[call-arg]


def _seen_in(
    run: RunFolder, number: int, on_sale: list[Twins], credit: pl.Expr
) -> tuple[np.ndarray, ...]:
    cell, firsts = run.cells[number], [twins[0] for twins in on_sale]
    rows = {sheet: cell.rows(sheet) for sheet in cell.sheets}
    prices = [Component(it.kind, it.name, rows[it.kind.sheet][it.name]).price for it in firsts]
    barred = [{*banned(entry.terms)} for entry in cell.strategies]
    bans = np.array([[it.name in names for it in firsts] for names in barred])
    columns = sorted({"strategy", "outcome", *credit.meta.root_names()})
    totals = np.zeros((3, len(cell.labels)))
    for window in run.windows(number, run.deals(number)):
        seats = run.rows("seats", number, window, columns).select(
            pl.col("strategy").cast(pl.String).cast(pl.Enum(cell.labels)).to_physical(),
            wins=credit * FINISHED,
            finished=FINISHED,
            detailed=pl.col("deal") < run.deals(number, "offers"),
        )
        buyers, *weights = (column.to_numpy() for column in seats)
        totals += [np.bincount(buyers, it, len(cell.labels)) for it in weights]
    wins, finished, detailed = totals
    offered, taken = _offers_in(run, number, on_sale)
    return np.array(prices), bans, wins, finished, offered, taken, detailed @ ~bans


def _offers_in(run: RunFolder, number: int, on_sale: list[Twins]) -> np.ndarray:
    """Twins that are on offer at once are one offer.

    The rows do not say when that was. So a seat's further twins count as far as twins are seen
    apart: never in a fixed supply, and mostly in a shuffled one.
    """
    places = {it.name: place for place, twins in enumerate(on_sale) for it in twins}
    columns = ["game", "seat", "name", "offered", "taken"]
    rows = run.rows("offers", number, range(run.deals(number, "offers")), columns)
    place = (
        pl.col("name").cast(pl.String).replace_strict(places, default=None, return_dtype=pl.Int32)
    )
    by_seat = rows.group_by("game", "seat", place).agg(
        most=pl.max("offered"), every=pl.sum("offered"), taken=pl.sum("taken"), seen=pl.len()
    )
    totals = (
        by_seat.drop_nulls().group_by("name").agg(pl.sum("most", "every", "taken"), pl.mean("seen"))
    )
    found = np.zeros((2, len(on_sale)))
    for at, most, every, taken, seen in totals.iter_rows():
        apart = 1 - (seen - 1) / max(len(on_sale[at]) - 1, 1)
        found[:, at] = max(most + apart * (every - most), taken), taken
    return found
