"""The metrics that every run has, and each game's own, under their dotted names."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import polars as pl

from reports.measure.estimates import FINISHED, Estimates, Quantity, Term, combine, sums_of_part
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.names import WIN_RATE
from sim.declared.stored import StoredAssignment, StoredSides, declared_in
from sim.store.parts import Part
from sim.study.cell import Cell

SEAT_WINS = Quantity("seats", pl.col("win"), FINISHED, by="seat")
STRATEGY_WINS = Quantity("seats", pl.col("win"), FINISHED, by="strategy")
SIDE_WINS = Quantity("sides", pl.col("win"), FINISHED, by="side")
CAPPED = Quantity("games", pl.col("outcome") == "capped")
TIES = Quantity("games", pl.col("winners") > 1, FINISHED)
TIED_SIDES = Quantity("games", pl.col("winning_sides") > 1, FINISHED)
LENGTH = Quantity("games", pl.col("rounds"), is_share=False, floor=1)
SCORE = Quantity("seats", pl.col("score"), is_share=False)

_RECIPE = ("table", "column", "equals", "share", "floor")  # of a metric of the game's own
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
    own = {it["name"]: _own(*(it[key] for key in _RECIPE)) for it in facts["metrics"]}
    sides = declared_in(facts).sides
    ties = {"tie_share": TIED_SIDES} if sides and not sides.each_round else {}
    return _CORE | ties | declared_quantities(facts) | own


@functools.lru_cache(typed=True)
def _own(table: str, column: str, equals: Any, is_share: bool, floor: float | None) -> Quantity:
    value = pl.col(column) if equals is None else pl.col(column) == equals
    return Quantity(table, value, is_share=is_share, floor=floor)


def declared_quantities(facts: dict[str, Any]) -> dict[str, Quantity]:
    """How often each side wins, and each row of an assignment. Baselines rely on these recipes."""
    declared = declared_in(facts)
    found = {f"{WIN_RATE}side": SIDE_WINS} if declared.sides else {}
    for assignment in declared.assignments:
        wins = _wins_with(assignment, declared.sides)
        found[WIN_RATE + assignment.name] = replace(wins, by=assignment.name)
    return found


def _wins_with(assignment: StoredAssignment, sides: StoredSides | None) -> Quantity:
    """A seat's own. Of what the table is dealt, the first side's, or else the first seat's."""
    if assignment.to == "seat":
        is_by_side = sides and not sides.each_round
        return Quantity("seats", pl.col("side_win" if is_by_side else "win"), FINISHED)
    if sides:
        return replace(SIDE_WINS, where=FINISHED & pl.col("side").eq(sides.names[0]))
    return Quantity("seats", pl.col("win"), FINISHED & pl.col("seat").eq(1))


def groups_of(facts: dict[str, Any], cell: Cell) -> dict[str, list[Any]]:
    """For each quantity that has groups, those that a cell can have."""
    sides = declared_in(facts).sides
    return {
        "win_share.seat": list(range(1, cell.players + 1)),
        "win_share.strategy": cell.labels,
        f"{WIN_RATE}side": sides.names if sides else [],
        **{WIN_RATE + name: rows for name, rows in cell.assignable.items()},
    }


def sums_to_keep(
    facts: dict[str, Any], part: Part, table: Callable[[str], pl.DataFrame]
) -> dict[str, Any]:
    """What a worker adds up of a part that it has played, so that `metrics` reads no rows."""
    return sums_of_part(quantities(facts).values(), range(part.first_deal, part.end_deal), table)


def metrics(run: RunFolder, cell: int, deals: int | None = None) -> dict[str, Estimate]:
    """Every metric of a cell, from its first `deals` deals or from all."""
    return _named([(run, cell)], (1,), deals)


def changes(
    first: tuple[RunFolder, int], second: tuple[RunFolder, int], deals: int | None = None
) -> dict[str, Estimate]:
    """Every metric that two (run, cell) pairs share: the second's less the first's, paired."""
    return _named([first, second], (-1, 1), deals)


def _named(
    variants: list[tuple[RunFolder, int]], weights: tuple[int, ...], deals: int | None
) -> dict[str, Estimate]:
    each = [quantities(run.facts) for run, _ in variants]
    shared = [name for name in each[0] if name in each[-1]]
    terms = [
        [Term(*variant, own[name]) for variant, own in zip(variants, each, strict=True)]
        for name in shared
    ]
    found: dict[str, Estimates] = dict(zip(shared, combine(terms, weights, deals), strict=True))
    grouped = [groups_of(run.facts, run.cells[cell]) for run, cell in variants]
    groups: dict[str, list[Any]] = {
        name: [group for group in own if group in grouped[-1].get(name, ())]
        for name, own in grouped[0].items()
    }
    counted = found["capped_share"][None]
    unseen = Estimate(None, counted.games, counted.deals, is_difference=len(variants) > 1)
    return {
        name if group is None else f"{name}.{group}": estimates.get(group, unseen)
        for name, estimates in found.items()
        for group in groups.get(name, [None])
    }


def as_row(cell: int, metric: str, estimate: Estimate) -> dict[str, Any]:
    """The form that frames and --json give."""
    counts = {"games": estimate.games, "deals": estimate.deals}
    return {"cell": cell, "metric": metric, **estimate.as_json(), **counts}
