"""What the right to take each component gains a player, at each price that was tried.

A ban costs a player the number that they would have taken, times what each one adds. The first is
counted. The second is fitted, as a line in the price with a bend at the sheet's own.
"""

from dataclasses import dataclass

import numpy as np

from reports.any_game.components.prices.takings import Takings

LARGEST_EFFECT = 5.0  # in log-odds, of taking one: a loose prior, for a component seldom taken
SPARE_ROWS = 20  # beyond those that the fit uses up; with fewer, its errors are unknown
MOST_LEVERAGE = 0.95


@dataclass(frozen=True)
class Gains:
    """One component's, in shares of a win for each offer. The arrays go by price, upwards."""

    prices: np.ndarray
    gains: np.ndarray
    errors: np.ndarray
    shares: np.ndarray  # of the offers that were taken; NaN where there was none
    offers: np.ndarray

    def at(self, price: float) -> tuple[float, float]:
        """The gain and its standard error."""
        gain, error = (np.interp(price, self.prices, it) for it in (self.gains, self.errors))
        return float(gain), float(error)

    def share_at(self, price: float) -> float | None:
        share = self.shares[self.prices == price][0]
        return None if np.isnan(share) else float(share)


def gains_of(takings: Takings) -> list[Gains] | None:
    """None if there were too few games to say anything. The first market has the usual prices."""
    prices, count = takings.prices, takings.prices.shape[1]
    usual_takes = takings.taken / np.maximum(takings.free_seats, 1)
    shapes = np.stack([_shape(prices[:, at], prices[0, at]) for at in range(count)], axis=1)
    losses = -takings.bans[..., None].astype(float) * (usual_takes[..., None] * shapes)[:, None]
    fitted = _fit(losses.reshape(*takings.wins.shape, -1), takings.wins, takings.seats)
    if fitted is None:
        return None
    effects, covariances = fitted
    share = takings.wins.sum() / takings.seats.sum()
    to_chance, found = share * (1 - share), []
    for at in range(count):
        own = slice(at * shapes.shape[2], (at + 1) * shapes.shape[2])
        tried = np.unique(prices[:, at])
        shape = to_chance * _shape(tried, prices[0, at])
        each = shape @ effects[own]
        variance = np.max([np.sum(shape @ it[own, own] * shape, 1) for it in covariances], axis=0)
        shares, spread, offers = _shares(takings, at, tried)
        errors = np.sqrt((shares**2 + spread) * variance + each**2 * spread)
        found.append(Gains(tried, shares * each, errors, np.where(offers, shares, np.nan), offers))
    return found


def _shape(prices: np.ndarray, own: float) -> np.ndarray:
    """For each price, its weights on the lowest, the component's own and the highest."""
    below = np.maximum(own - prices, 0) / (own - prices.min() or 1)
    above = np.maximum(prices - own, 0) / (prices.max() - own or 1)
    return np.stack([below, 1 - below - above, above], axis=-1)


def _fit(
    terms: np.ndarray, wins: np.ndarray, seats: np.ndarray
) -> tuple[np.ndarray, list[np.ndarray]] | None:
    """Each buyer's log-odds of winning, against the other buyers of the same market.

    There are two covariances, of which the larger counts. Both come from what the fit leaves
    unexplained, so they allow for components that depend on each other. The second also allows
    for a market's buyers erring together.
    """
    rates = (wins + 0.5) / (seats + 1)
    weights = seats * rates * (1 - rates)
    totals = np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)

    def centred(values: np.ndarray) -> np.ndarray:
        means = np.einsum("mb,mbk->mk", weights / totals, values)
        return (values - means[:, None]) * np.sqrt(weights)[..., None]

    x, y = centred(terms), centred(np.log(rates / (1 - rates))[..., None])[..., 0]
    flat = x.reshape(-1, x.shape[2])
    inverse = np.linalg.inv(flat.T @ flat + np.eye(x.shape[2]) / LARGEST_EFFECT**2)
    pulls = x @ inverse
    effects = np.einsum("mbk,mb->k", pulls, y)
    leverage = np.sum(pulls * x, axis=2) + weights / totals
    if (spare := np.count_nonzero(seats) - leverage.sum()) < SPARE_ROWS or not wins.any():
        return None
    left = y - x @ effects
    by_market = np.einsum("mbk,mb->mk", pulls, left / (1 - np.minimum(leverage, MOST_LEVERAGE)))
    return effects, [inverse * np.sum(left**2) / spare, by_market.T @ by_market]


def _shares(takings: Takings, at: int, tried: np.ndarray) -> tuple[np.ndarray, ...]:
    """At each price: the share of the offers that were taken, its variance, and the offers.

    The share varies from market to market, with the prices of the other components.
    """
    levels = np.searchsorted(tried, takings.prices[:, at])
    offered, taken = takings.offered[:, at], takings.taken[:, at]
    offers, markets = np.bincount(levels, offered), np.bincount(levels, offered > 0)
    shares = np.bincount(levels, taken) / np.maximum(offers, 1)
    spread = shares * (1 - shares)
    strays = (taken / np.maximum(offered, 1) - shares[levels]) ** 2 * (offered > 0)
    scatter = strays.sum() / (np.sum(spread * np.maximum(markets - 1, 0)) or 1)
    variance = spread * scatter / np.maximum(markets, 1) + (offers > 0) / (offers + 1) ** 2
    return shares, variance, offers
