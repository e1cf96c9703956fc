"""What a component costs, and how its price is moved."""

import statistics
from collections.abc import Iterable

from sim.declared.components import Components
from sim.sheets.spec import Row, SheetSpec

STEPS_IN_A_PRICE = 5  # in a usual one, where prices are too large to move by 1


def price_step(prices: Iterable[float]) -> int:
    """By how much the prices of a sheet move at a time."""
    return max(round(statistics.median([*prices] or [0]) / STEPS_IN_A_PRICE), 1)


def largest_cost(row: Row, kind: Components) -> str:
    return max(kind.costs, key=row.__getitem__)


def repriced(row: Row, kind: Components, spec: SheetSpec, move: float) -> Row:
    """Only its largest cost moves, and no further than that column allows."""
    cost = largest_cost(row, kind)
    column = next((it for it in spec.columns if it.name == cost), spec.other_columns)
    low, high = (column.low, column.high) if column else (row[cost], row[cost])
    return row | {cost: type(row[cost])(min(max(row[cost] + move, low), high))}
