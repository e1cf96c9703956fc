"""How often each component could be taken, and how often it was."""

from collections.abc import Iterable

import polars as pl

from reports.any_game.components.stock import Component
from reports.measure.estimates import Quantity, Term, combine
from reports.measure.intervals import Estimate
from reports.questions import Evidence

WAS_TAKEN = pl.col("taken") > 0
_IN_A_GAME = "game", "sheet", "name"
_ONCE_A_GAME = pl.col("seat") == pl.col("seat").min().over(*_IN_A_GAME)

# Of the games in which somebody could take one, those in which somebody did.
FINDS_A_TAKER = Quantity("offers", WAS_TAKEN.any().over(*_IN_A_GAME), _ONCE_A_GAME, by="name")
# Of the chances to take one, those that were used.
TAKEN_SHARE = Quantity("offers", pl.col("taken") / pl.col("offered"), pl.col("offered"), by="name")


def games_on_offer(
    evidence: Evidence, cell: int, components: Iterable[Component]
) -> dict[str, Estimate]:
    """Of the games in which anything could be taken, those in which each could."""
    names, once = [], pl.col("game").is_first_distinct()
    terms = []
    for component in components:
        names.append(component.name)
        offered = Quantity("offers", component.is_offered.any().over("game"), once)
        terms.append([Term(evidence.run, cell, offered)])
    found = combine(terms, (1,)) if terms else []
    return {name: it[None] for name, it in zip(names, found, strict=True)}
