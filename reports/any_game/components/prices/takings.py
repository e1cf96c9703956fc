"""What was seen in each market: prices, bans, wins, and how often each component was taken."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from reports.any_game.components.likeness import Twins
from reports.any_game.components.stock import Component, banned
from reports.measure.estimates import FINISHED
from reports.measure.fair import fairness_of
from reports.measure.folder import RunFolder
from sim.study.cell import Cell

GAMES_IN_A_BATCH = 100_000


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
    cells, firsts = [run.cells[number] for number in played], [twins[0] for twins in on_sale]
    barred = [[{*banned(entry.terms)} for entry in cell.strategies] for cell in cells]
    bans = np.array([[[it.name in own for it in firsts] for own in each] for each in barred])
    wins, seats, detailed = _by_buyer(run)[:, played]
    offered, taken = _offers_in(run, on_sale)[:, played]
    return Takings(
        np.array([_prices_in(cell, firsts) for cell in cells]),
        bans,
        wins,
        seats,
        offered,
        taken,
        np.einsum("mb,mbc->mc", detailed, ~bans),
        sum(map(run.stored_games, played)),
        max(map(run.deals, played)),
    )


def _prices_in(cell: Cell, components: list[Component]) -> list[float]:
    rows = {sheet: cell.rows(sheet) for sheet in cell.sheets}
    return [replace(it, row=rows[it.kind.sheet][it.name]).price for it in components]


def _batches(run: RunFolder, table: str, columns: list[str]) -> Iterator[pl.DataFrame]:
    """All the markets' rows, a few files at a time."""
    parts = [
        part
        for number in range(len(run.cells))
        for part in run.whole_parts(number)
        if part.first_deal < run.deals(number, table)
    ]
    size = max(GAMES_IN_A_BATCH // max([1, *(part.games for part in parts)]), 1)
    for first in range(0, len(parts), size):
        yield run.read(table, parts[first : first + size], ["cell", *columns])


def _by_buyer(run: RunFolder) -> np.ndarray:
    """[wins, finished games, games whose offers were stored][market, buyer]"""
    credit, first = fairness_of(run, 0).credit, run.cells[0]
    totals = np.zeros((3, len(run.cells), len(first.labels)))
    columns = sorted({"deal", "strategy", "outcome", *credit.meta.root_names()})
    for rows in _batches(run, "seats", columns):
        sums = (
            rows.with_columns(credit=credit.over("cell") * FINISHED)
            .group_by("cell", "strategy")
            .agg(pl.sum("credit"), FINISHED.sum(), (pl.col("deal") < first.detail_deals).sum())
        )
        for market, label, *found in sums.iter_rows():
            totals[:, market, first.labels.index(label)] += found
    return totals


def _offers_in(run: RunFolder, on_sale: list[Twins]) -> np.ndarray:
    """[offered, taken][market, component]. Twins that are on offer at once are one offer.

    The rows do not say when that was. So a seat's further twins count as far as twins are seen
    apart: never in a fixed supply, and mostly in a shuffled one.
    """
    places = {it.name: place for place, twins in enumerate(on_sale) for it in twins}
    place = pl.col("name").cast(pl.String).replace_strict(places, default=-1)
    totals = np.zeros((5, len(run.cells), len(on_sale)))
    for rows in _batches(run, "offers", ["game", "seat", "name", "offered", "taken"]):
        by_seat = rows.group_by("cell", "game", "seat", place).agg(
            pl.sum("offered", "taken"), most=pl.max("offered"), twins=pl.len()
        )
        sums = by_seat.group_by("cell", "name").agg(
            pl.sum("offered", "taken", "most", "twins"), pl.len()
        )
        for market, at, *found in sums.filter(pl.col("name") >= 0).iter_rows():
            totals[:, market, at] += found
    every, taken, most, twins_seen, seats = totals
    others = np.array([max(len(twins) - 1, 1) for twins in on_sale])
    apart = 1 - (twins_seen - seats) / np.maximum(seats, 1) / others
    return np.array([np.maximum(most + apart * (every - most), taken), taken])
