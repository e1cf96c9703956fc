"""How often each component could be taken, and how often it was."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from reports.any_game.components.stock import Component
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.sums import Sums

WAS_TAKEN = pl.col("taken") > 0


class Sales(NamedTuple):
    """A component's. The last two have no value if it was never on offer."""

    on_offer: Estimate  # of the games in which anything could be taken, those in which it could
    finds_a_taker: Estimate  # of those, the games in which somebody took one
    taken_share: Estimate  # of the chances to take one, those that were used


def sales_of(run: RunFolder, cell: int, components: Sequence[Component]) -> dict[str, Sales]:
    """By name. One pass serves them all, for the table has millions of rows."""
    deals, totals = run.deals(cell, "offers"), dict[str, list[Sums]]()
    for window in run.windows(cell, deals):
        rows = run.rows("offers", cell, window, ["game", "name", "offered", "taken"])
        games, offered, taken, first_games = _by_game(rows, components)
        deal_of = rows["deal"].to_numpy()[first_games] - window.start
        for at, it in enumerate(components):
            counts = offered[at] > 0, games, taken[at] > 0, offered[at] > 0, taken[at], offered[at]
            by_deal = np.stack([np.bincount(deal_of, each, len(window)) for each in counts])
            sums = list(map(Sums.of, np.split(by_deal, len(Sales._fields))))
            totals[it.name] = (
                list(map(Sums.__add__, sums, totals[it.name])) if window.start else sums
            )
    played = run.cells[cell].schedule.games_in(deals)
    return {
        name: Sales(*(it.estimate(games=played, deals=deals) for it in sums))
        for name, sums in totals.items()
    }


def _by_game(rows: pl.DataFrame, components: Sequence[Component]) -> tuple[np.ndarray, ...]:
    """A 1 for each game; the offers and the takes, by component and game; each game's first row."""
    numbers = {it.name: at for at, it in enumerate(components)}
    names = rows["name"].cast(pl.String).replace_strict(numbers, default=len(numbers))
    _, firsts, games = np.unique(rows["game"].to_numpy(), return_index=True, return_inverse=True)
    shape = len(numbers) + 1, len(firsts)
    places = names.cast(pl.Int64).to_numpy() * len(firsts) + games
    offered, taken = (
        np.bincount(places, rows[it].to_numpy(), shape[0] * shape[1]).reshape(shape)
        for it in ("offered", "taken")
    )
    return np.ones(len(firsts)), offered, taken, firsts
