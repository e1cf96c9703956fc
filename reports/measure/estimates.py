"""Measuring any quantity of a run, or any paired difference, with the deal as the unit."""

import functools
import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.kept import Kept, added, kept_of
from reports.measure.sums import Sums

FINISHED = pl.col("outcome") == "finished"


@dataclass(frozen=True, eq=False)
class Quantity:
    """The mean of `value` over the rows of a table that `where` picks.

    `where` may also be a number, to weigh rows. With `by`, a column or an expression, there is an
    estimate for each of its values. `joined` names a table whose columns are added to each row,
    by game, and by seat too if both have one. Windows such as `.over("game")` are allowed.
    """

    table: str
    value: pl.Expr
    where: pl.Expr = field(default_factory=lambda: pl.lit(True))
    by: str | pl.Expr | None = None
    is_share: bool = True
    floor: float | None = None
    joined: str | None = None

    @property
    def group(self) -> pl.Expr:
        if self.by is None:
            return pl.lit(0)
        return pl.col(self.by) if isinstance(self.by, str) else self.by

    @functools.cached_property
    def key(self) -> str:
        """Equal for two quantities that have the same sums."""
        expressions = [it.meta.serialize() for it in (self.value, self.where, self.group)]
        text = repr([self.table, self.joined, self.by is None, expressions])
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    @property
    def columns(self) -> set[str]:
        return {
            name for it in (self.value, self.where, self.group) for name in it.meta.root_names()
        }


@dataclass(frozen=True)
class Term:
    """A quantity in one cell of one run."""

    run: RunFolder
    cell: int
    quantity: Quantity


Estimates = dict[Any, Estimate]  # by the value of `by`; the one key is None without it


def measure(run: RunFolder, cell: int, quantity: Quantity, deals: int | None = None) -> Estimates:
    """From the first `deals` deals, or from all that the cell has."""
    return combine([[Term(run, cell, quantity)]], (1,), deals)[0]


def difference(first: Term, second: Term, deals: int | None = None) -> Estimates:
    """The second less the first, on the deals that both have. They must share a seed to pair."""
    return combine([[first, second]], (-1, 1), deals)[0]


def combine(
    sums_of: Sequence[Sequence[Term]], weights: Sequence[float], deals: int | None = None
) -> list[Estimates]:
    """Several weighted sums of terms, all on the same deals, reading each table once."""
    terms = [term for row in sums_of for term in row]
    tables = {(it.run, it.cell, name) for it in terms for name in _tables(it.quantity)}
    available = min(run.deals(cell, table) for run, cell, table in tables)
    deals = available if deals is None else min(deals, available)
    totals = _from_receipts(sums_of, deals) or _from_rows(sums_of, deals)
    return [_estimates(*pair, weights, deals) for pair in zip(sums_of, totals, strict=True)]


def sums_of_part(
    quantities: Iterable[Quantity], deals: range, table: Callable[[str], pl.DataFrame]
) -> dict[str, Kept]:
    """For a part's receipt."""
    return {
        it.key: kept_of(_by_deal(_joined(*map(table, _tables(it))), it, deals)) for it in quantities
    }


def _from_receipts(sums_of: Sequence[Sequence[Term]], deals: int) -> list[dict[Any, Sums]] | None:
    """Only lone terms of one cell have sums there, and only for whole parts."""
    if any(len(row) > 1 for row in sums_of) or len({(it.run, it.cell) for (it,) in sums_of}) > 1:
        return None
    terms = [term for (term,) in sums_of]
    parts = terms[0].run.kept_sums(terms[0].cell, deals, {it.quantity.key for it in terms})
    return [added([kept[it.quantity.key] for kept in parts]) for it in terms] if parts else None


def _from_rows(sums_of: Sequence[Sequence[Term]], deals: int) -> list[dict[Any, Sums]]:
    terms = [term for row in sums_of for term in row]
    totals: list[dict[Any, Sums]] = [{} for _ in sums_of]
    for window in terms[0].run.windows(terms[0].cell, deals):
        frames = _Frames(terms, window)
        for row, total in zip(sums_of, totals, strict=True):
            by_term = [_by_deal(frames.of(term), term.quantity, window) for term in row]
            absent = np.zeros((2, len(window)))
            for group in {group for groups in by_term for group in groups}:
                sums = Sums.of(np.vstack([groups.get(group, absent) for groups in by_term]))
                total[group] = total[group] + sums if group in total else sums
    return totals


def rows_of(term: Term, deals: range) -> pl.DataFrame:
    """The rows from which a term is measured, with the columns that it uses."""
    return _Frames([term], deals).of(term)


def _estimates(
    row: Sequence[Term], total: dict[Any, Sums], weights: Sequence[float], deals: int
) -> Estimates:
    quantity = row[0].quantity
    games = sum(
        run.cells[cell].schedule.games_in(deals) for run, cell in {(t.run, t.cell) for t in row}
    )
    if quantity.by is None and not total:
        total = {None: Sums.of(np.zeros((2 * len(row), 0)))}
    return {
        group: total[group].estimate(
            weights, games=games, deals=deals, is_share=quantity.is_share, floor=quantity.floor
        )
        for group in sorted(total, key=lambda group: (group is None, group))
    }


def _tables(quantity: Quantity) -> list[str]:
    return [quantity.table, quantity.joined] if quantity.joined else [quantity.table]


class _Frames:
    """One window's rows of each table that the terms need, with only the columns that they use."""

    def __init__(self, terms: Sequence[Term], window: range) -> None:
        wanted: dict[tuple[RunFolder, int, str], set[str]] = {}
        for term in terms:
            keys = {"game", "seat"} if term.quantity.joined else set()
            for table in _tables(term.quantity):
                columns = (term.quantity.columns | keys) & term.run.describe(table)[
                    "columns"
                ].keys()
                wanted.setdefault((term.run, term.cell, table), {"deal"}).update(columns)
        self._frames = {
            (run, cell, table): run.rows(table, cell, window, sorted(columns))
            for (run, cell, table), columns in wanted.items()
        }

    def of(self, term: Term) -> pl.DataFrame:
        return _joined(*(self._frames[term.run, term.cell, it] for it in _tables(term.quantity)))


def _joined(frame: pl.DataFrame, *others: pl.DataFrame) -> pl.DataFrame:
    for other in others:
        keys = [key for key in ("game", "seat") if key in frame.columns and key in other.columns]
        other = other.drop({*frame.columns} & {*other.columns} - {*keys})
        frame = frame.join(other, on=keys, maintain_order="left")
    return frame


def _by_deal(frame: pl.DataFrame, quantity: Quantity, window: range) -> dict[Any, np.ndarray]:
    """For each group, its total and its count in each deal of the window."""
    value, weight = pl.col("value"), pl.col("weight")
    rows = frame.select(  # in two steps, for polars works an expression out wherever it is used
        "deal",
        value=quantity.value.cast(pl.Float64).fill_nan(None),
        weight=quantity.where.cast(pl.Float64).fill_null(0),
        group=quantity.group,
    ).with_columns(total=(value * weight).fill_null(0), count=weight * value.is_not_null())
    places, groups = rows["deal"].to_numpy() - window.start, [None]
    if quantity.by is not None:
        distinct = rows["group"].unique()
        numbers = rows["group"].replace_strict(
            distinct, range(len(distinct)), return_dtype=pl.Int64
        )
        places, groups = places + numbers.to_numpy() * len(window), distinct.to_list()
    shape = len(groups), len(window)
    totals, counts = (
        np.bincount(places, rows[name].to_numpy(), shape[0] * shape[1]).reshape(shape)
        for name in ("total", "count")
    )
    return {group: np.stack([totals[at], counts[at]]) for at, group in enumerate(groups)}
