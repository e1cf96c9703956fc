"""What the right to take each component gains a player, at each price that was tried.

A ban costs a player the number that they would have taken, times what each one adds. The first is
counted. The second is fitted, as a line in the price with a bend at the sheet's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reports.any_game.components.prices.regression import Fit, regression_of
from reports.any_game.components.prices.takings import Takings

# How a component's effects stray together, at its lowest price, its own and its highest.
KINSHIP = ((1.5, 1, 1), (1, 1, 1), (1, 1, 1.5))
USUAL_REACH = 3  # in steps


@dataclass(frozen=True)
class Demand:
    """At each price that was tried, the share of a component's offers that were taken."""

    prices: np.ndarray
    shares: np.ndarray
    variances: np.ndarray
    offers: np.ndarray


@dataclass(frozen=True)
class Gains:
    """One component's, in shares of a win for each offer. The arrays go by price, upwards."""

    prices: np.ndarray
    gains: np.ndarray
    errors: np.ndarray
    shares: np.ndarray  # of the offers that were taken
    offers: np.ndarray
    unpooled: np.ndarray  # the gains that its own bans show, with no help from the other components

    def at(self, price: float) -> tuple[float, float]:
        """The gain and its standard error."""
        gain, error = (np.interp(price, self.prices, it) for it in (self.gains, self.errors))
        return float(gain), float(error)

    def share_at(self, price: float) -> float | None:
        at = np.searchsorted(self.prices, price)
        return float(self.shares[at]) if self.offers[at] else None


def gains_of(takings: Takings, steps: Sequence[int]) -> list[Gains] | None:
    """None if there were too few games to say anything. The first market has the usual prices."""
    prices, each = takings.prices, range(len(steps))
    usual_takes = takings.taken / np.maximum(takings.free_seats, 1)
    shapes = np.stack([_shape(prices[:, at], prices[0, at]) for at in each], axis=1)
    losses = -takings.bans[..., None].astype(float) * (usual_takes[..., None] * shapes)[:, None]
    terms = losses.reshape(*takings.wins.shape, -1)
    if not (regression := regression_of(terms, takings.wins, takings.seats)):
        return None
    demands = [_demand(takings, at) for at in each]
    pooled, alone = regression.pooled(*_likeness(demands, prices[0], steps)), regression.alone()
    won = takings.wins.sum() / takings.seats.sum()

    def gains_by(fit: Fit, at: int) -> tuple[np.ndarray, np.ndarray]:
        demand, own = demands[at], slice(at * len(KINSHIP), (at + 1) * len(KINSHIP))
        shape = won * (1 - won) * _shape(demand.prices, prices[0, at])
        adds, variance = (
            shape @ fit.effects[own],
            np.sum(shape @ fit.covariance[own, own] * shape, 1),
        )
        variance = (demand.shares**2 + demand.variances) * variance + adds**2 * demand.variances
        return demand.shares * adds, np.sqrt(np.maximum(variance, 0))

    return [
        Gains(it.prices, *gains_by(pooled, at), it.shares, it.offers, gains_by(alone, at)[0])
        for at, it in enumerate(demands)
    ]


def _likeness(
    demands: Sequence[Demand], prices: np.ndarray, steps: Sequence[int]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What taking one adds tends to go with its price, its move, and how readily it is taken."""
    sizes = np.maximum(prices, 0) / steps + 1
    sizes = np.repeat(sizes / sizes.mean(), len(KINSHIP))
    rows = [
        [1, np.interp(knot, it.prices, it.shares), (knot - price) / step / USUAL_REACH]
        for it, price, step in zip(demands, prices, steps, strict=True)
        for knot in (it.prices[0], price, it.prices[-1])
    ]
    patterns = np.hstack([rows, rows * sizes[:, None]])
    return patterns, sizes, np.kron(np.eye(len(demands)), KINSHIP)


def _shape(prices: np.ndarray, own: float) -> np.ndarray:
    """For each price, its weights on the lowest, the component's own and the highest."""
    below = np.maximum(own - prices, 0) / (own - prices.min() or 1)
    above = np.maximum(prices - own, 0) / (prices.max() - own or 1)
    return np.stack([below, 1 - below - above, above], axis=-1)


def _demand(takings: Takings, at: int) -> Demand:
    """A share varies from market to market, with the prices of the other components."""
    tried, levels = np.unique(takings.prices[:, at], return_inverse=True)
    offered, taken = takings.offered[:, at], takings.taken[:, at]
    offers, markets = np.bincount(levels, offered), np.bincount(levels, offered > 0)
    shares = np.bincount(levels, taken) / np.maximum(offers, 1)
    spread = shares * (1 - shares)
    strays = (taken / np.maximum(offered, 1) - shares[levels]) ** 2 * (offered > 0)
    scatter = strays.sum() / (np.sum(spread * np.maximum(markets - 1, 0)) or 1)
    variance = spread * scatter / np.maximum(markets, 1) + (offers > 0) / (offers + 1) ** 2
    return Demand(tried, shares, variance, offers)
