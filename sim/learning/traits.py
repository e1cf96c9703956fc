"""What the network is told of a sheet's rows: their values, and how their prices have moved."""

from typing import Any

from sim.declared.prices import price_step
from sim.game import Game
from sim.learning.vocabulary import Vocabulary
from sim.sheets.spec import Sheet

TRAIT = 0.5  # the share of a column's vector that a middling value takes
LARGEST_RISE = 6  # in steps of price, either way


def note_traits(vocabulary: Vocabulary, game: Game, sheets: dict[str, Sheet]) -> None:
    """Note each new row's values, so that a new card starts out like those that it resembles."""
    for name, sheet in sheets.items():
        copies = [it.copies for it in game.components if it.sheet == name]
        left_out = {*sheet.spec.key, sheet.spec.removed_by, *copies}
        traits = {
            sheet.name_of(row): tuple(
                _trait(vocabulary, sheet, column, value)
                for column, value in row.items()
                if value and column not in left_out
            )
            for row in sheet.rows
        }
        vocabulary.traits[name] = traits | vocabulary.traits.get(name, {})


def _trait(vocabulary: Vocabulary, sheet: Sheet, column: str, value: Any) -> tuple[str, float]:
    if isinstance(value, str):
        return f"{column}={value}", TRAIT
    largest = float(max(abs(row.get(column) or 0) for row in sheet.rows))
    scale = vocabulary.scales.setdefault(f"{sheet.spec.name}.{column}", largest)
    return column, 2 * TRAIT * max(min(value / scale, 2), -2)


def prices_in(game: Game, sheets: dict[str, Sheet]) -> dict[str, dict[str, float]]:
    """By sheet and name, for the components that have costs and that an action takes."""
    return {
        kind.sheet: {
            sheets[kind.sheet].name_of(row): sum(row[cost] for cost in kind.costs)
            for row in sheets[kind.sheet].rows
            if row.get(kind.group) not in kind.not_for_sale
        }
        for kind in game.components
        if kind.costs and kind.taken_by
    }


def note_prices(vocabulary: Vocabulary, game: Game, sheets: dict[str, Sheet]) -> None:
    for sheet, prices in prices_in(game, sheets).items():
        vocabulary.scales.setdefault(sheet, price_step(prices.values()))
        known = vocabulary.prices.get(sheet, {})
        vocabulary.prices[sheet] = known | {k: it for k, it in prices.items() if k not in known}


def rises_in(
    vocabulary: Vocabulary, game: Game, sheets: dict[str, Sheet]
) -> dict[tuple[str, str], float]:
    """How far each price is above that at which it was first met, in units."""
    return {
        (sheet, name): max(min(rise, LARGEST_RISE), -LARGEST_RISE)
        for sheet, prices in prices_in(game, sheets).items()
        for name, price in prices.items()
        if (rise := (price - vocabulary.prices[sheet].get(name, price)) / vocabulary.scales[sheet])
    }
