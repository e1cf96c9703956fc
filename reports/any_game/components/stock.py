"""The components that are on sale in a cell, from its stored rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl

from reports.questions import Remedy
from sim.declared import Components
from sim.declared.prices import largest_cost, price_step
from sim.declared.stored import Declared
from sim.sheets.spec import Row
from sim.study.cell import Cell
from sim.study.keys import key_of

BAN = "ban"


@dataclass(frozen=True)
class Component:
    kind: Components
    name: str
    row: Row

    @property
    def key(self) -> str:
        """Of the finding about its price."""
        return f"{self.kind.name}.{self.name}"

    @property
    def copies(self) -> int:
        return self.row[self.kind.copies] if self.kind.copies else 1

    @property
    def costs(self) -> dict[str, float]:
        return {column: self.row[column] or 0 for column in self.kind.costs}

    @property
    def price(self) -> float:
        return sum(self.costs.values())

    @property
    def largest_cost(self) -> str:
        """The column that moves when its price does."""
        return largest_cost(self.row, self.kind) if self.costs else ""

    @property
    def lowest_price(self) -> float:
        return self.price - max([0, *self.costs.values()])

    @cached_property
    def values(self) -> Row:
        """All that a player gets by taking one."""
        aside = {*self.kind.costs, self.kind.copies, *self.kind.aside}
        naming = next((k for k, it in self.row.items() if str(it) == self.name), "")
        return {k: it for k, it in self.row.items() if k not in aside and k != naming}

    @cached_property
    def gives(self) -> set[str]:
        """The columns in which it has a value."""
        return {column for column, it in self.values.items() if it and column != self.kind.group}

    @property
    def price_words(self) -> str:
        """Such as "3 money + 2 effort", or "cost 3"."""
        if len(self.costs) == 1:
            return f"cost {self.price:g}"
        parts = [f"{cost:g} {_unit(column)}" for column, cost in self.costs.items() if cost]
        return " + ".join(parts) or "free"

    @property
    def title(self) -> str:
        return f"{self.name} ({self.price_words})" if self.costs else self.name

    @property
    def is_offered(self) -> pl.Expr:
        """Picks its rows of `offers`."""
        return pl.col("sheet").eq(self.kind.sheet) & pl.col("name").eq(self.name)

    def change(self, column: str, value: float) -> dict[str, float]:
        return {key_of(self.kind.sheet, self.name, column): value}

    def at(self, move: float) -> "Component":
        """With its price moved."""
        return replace(self, row=self.row | {self.largest_cost: self.row[self.largest_cost] + move})

    def moved(self, move: float) -> dict[str, float]:
        """The change that moves its price."""
        return self.change(self.largest_cost, self.at(move).row[self.largest_cost])

    def repricings(self, steps: Iterable[float]) -> list[Remedy]:
        """Changes to the largest part of its cost."""
        if not self.costs:
            return []
        column = self.largest_cost
        cost, unit = self.costs[column], f" {_unit(column)}" if len(self.costs) > 1 else ""
        return [
            Remedy(
                f"{'raising' if step > 0 else 'lowering'} the cost of {self.name} from "
                f"{cost:g} to {cost + step:g}{unit}",
                self.moved(step),
            )
            for step in steps
            if step and cost + step >= 0
        ]


def _unit(column: str) -> str:
    return column.removeprefix("cost_").removesuffix("_cost").replace("_", " ")


def stock(declared: Declared, cell: Cell) -> dict[str, Component]:
    """By name, those that are for sale and that the study lets somebody take.

    A name that two sheets have is left out, for a ban could not tell the two apart.
    """
    kinds = [kind for kind in declared.components if kind.taken_by]
    every = [Component(kind, *pair) for kind in kinds for pair in cell.rows(kind.sheet).items()]
    counts = Counter(component.name for component in every)
    return {
        it.name: it
        for it in every
        if counts[it.name] == 1
        and it.copies
        and it.row.get(it.kind.group) not in it.kind.not_for_sale
        and not all(it.name in banned(entry.terms) for entry in cell.strategies)
    }


def steps_of(on_sale: Iterable[Sequence[Component]]) -> dict[str, int]:
    """By sheet, the step in which the prices of these sets of twins move."""
    prices: dict[str, list[float]] = {}
    for first, *_ in on_sale:
        prices.setdefault(first.kind.sheet, []).append(first.price)
    return {sheet: price_step(own) for sheet, own in prices.items()}


def banned(settings: dict) -> list[str]:
    """By the terms of a strategy, or by all its settings."""
    names = settings.get(BAN, [])
    return [names] if isinstance(names, str) else list(names)
