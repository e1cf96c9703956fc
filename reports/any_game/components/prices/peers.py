"""The going rate: what the other components of a sheet gain, at each price."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reports.any_game.components.prices.gains import Gains
from reports.any_game.components.stock import Component

WANTED = 0.5  # one that is taken less often than this, with no other on offer, counts for less
FEWEST_PEERS = 2
# How far each term of the curve may be from 0, before the peers are heard, in usual gains.
ANY, FREE, BEND, RESOURCE, SCORING = 100, 0.15, 0.7, 0.5, 1.5
LEAST_SPREAD = 0.02  # of the peers about their curve, in usual gains
SMALL_PRICE = 0.4  # of the mean: what is free strays from the curve as if it cost this
STRAY = 3  # in spreads: one that is so far from the curve counts for a quarter
STEEPEST = 2  # past the dearest peer, the curve may rise by this much more power of the price
PASSES = 12
SPREAD_OF_MEDIAN = 1.4826  # a normal's standard deviation over its median distance


class Rate(NamedTuple):
    """The going rate at some prices, as a weighted sum of the gains' effects."""

    weights: np.ndarray
    unknown: np.ndarray  # the variance of what the peers cannot show, as none is like it
    scatter: np.ndarray  # and of how it would differ with other peers, who stray as these do
    headroom: np.ndarray  # how much higher it may be, for one that is dearer than all its peers


@dataclass
class Peers:
    """A sheet's components, by their numbers in `gains`.

    The curve is a line that may bend, with a rate of exchange for each resource, and a premium for
    scoring at once: the cards that score are needed, and are held against each other.
    """

    components: dict[int, Component]
    gains: Gains

    def __post_init__(self) -> None:
        self._numbers, at_own = np.array([*self.components]), np.zeros(1)
        demands = [self.gains.demands[at] for at in self._numbers]
        self._weights = np.vstack([self.gains.weights(at, at_own) for at in self._numbers])
        self._values = self.gains.of(self._weights)[0]
        self._luck = self.gains.of(self._weights - self._weights.mean(axis=0))[1] ** 2
        self._wanted = np.array([min(it.share_at(at_own)[0] / WANTED, 1) ** 2 for it in demands])
        self._scores = np.array([it.scores for it in demands])
        self._prices = np.array([it.price for it in self.components.values()])
        counted = self._wanted + 1e-9
        self._mean_price = max(float(np.average(self._prices, weights=counted)), demands[0].step)
        self._usual = float(np.average(abs(self._values) + self._luck**0.5, weights=counted)) or 1
        self._terms = np.vstack([self._terms_of(at, at_own) for at in self._numbers])
        sizes = self._prices / self._mean_price + SMALL_PRICE
        self._sizes = sizes / np.average(sizes, weights=counted)
        self._fit()

    def others(self, own: int) -> list[Component]:
        """Those that are wanted enough to be a measure."""
        is_measure = (self._numbers != own) & (self._wanted > WANTED**2)
        return [self.components[at] for at in self._numbers[is_measure]]

    def rate(self, own: int, moves: np.ndarray) -> Rate:
        """For one component at each move of its price, from all the others."""
        is_other = self._numbers != own
        has_premium = self.gains.demands[own].scores or (
            self._wanted[is_other & ~self._scores].sum() >= FEWEST_PEERS
        )
        kept = slice(None if has_premium else -1)
        terms, asked = self._terms[:, kept], self._terms_of(own, moves)[:, kept]
        heard = terms.T * self._precisions * is_other
        covariance = np.linalg.inv(heard @ terms + np.eye(len(heard)))
        parts = asked @ covariance @ heard
        unknown = np.sum((asked @ covariance) ** 2, axis=1)
        scatter = parts**2 @ (self.spread * self._sizes) ** 2
        headroom = np.maximum(parts @ self._values, 0) * self._steepening(own, moves)
        return Rate(parts @ self._weights, unknown, scatter, headroom)

    def _steepening(self, own: int, moves: np.ndarray) -> np.ndarray:
        """The best that a resource buys is needed, and no peer can show what that should cost."""
        it, others, step = self.components[own], self.others(own), self.gains.demands[own].step
        alike = [other for other in others if other.largest_cost == it.largest_cost]
        dearest = max(other.price for other in alike or others)
        rise = np.maximum((it.price + moves + step) / (dearest + step), 1)
        return (rise**STEEPEST - 1) * (it.price > dearest)

    def _terms_of(self, at: int, moves: np.ndarray) -> np.ndarray:
        """Scaled so that each one's factor has a prior of 0, give or take 1."""
        it, mean = self.components[at], self._mean_price
        size = (it.price + moves) / mean
        within = np.minimum(size, self._prices.max() / mean)  # past that, it goes on straight
        bend = within * (2 * size - within)
        # If players may take nothing, that is free and gains nothing, and the curve starts near it.
        start = FREE if self.gains.may_decline and self._prices.any() else ANY
        costs = [
            (cost + moves * (name == it.largest_cost)) / mean for name, cost in it.costs.items()
        ]
        terms = [
            start * np.ones_like(size),
            ANY * size,
            BEND * bend,
            *(RESOURCE * c for c in costs),
        ]
        return self._usual * np.stack([*terms, SCORING * size * self.gains.demands[at].scores], 1)

    def _fit(self) -> None:
        """One that is far from what the others say is itself mispriced, and counts for little."""
        self.spread, trust, sizes = self._usual, self._wanted, self._sizes
        for _ in range(PASSES):
            own = (self.spread * sizes) ** 2 + self._luck
            self._precisions = trust / own
            misses, doubts = self._misses()
            typical = SPREAD_OF_MEDIAN * _median(abs(misses) / sizes, self._wanted)
            spread = np.sqrt(max(typical**2 - _median(self._luck / sizes**2, self._wanted), 0))
            self.spread = max(float(spread), self.spread / 2, LEAST_SPREAD * self._usual)
            trust = self._wanted / (1 + misses**2 / (own + doubts) / STRAY**2) ** 2

    def _misses(self) -> tuple[np.ndarray, np.ndarray]:
        """Each one's gain less what the others alone would give it, and the variance of that."""
        heard = self._terms.T * self._precisions
        spread = self._terms @ np.linalg.inv(heard @ self._terms + np.eye(len(heard)))
        variances = np.sum(spread * self._terms, axis=1)
        others_part = np.maximum(1 - variances * self._precisions, 1e-9)
        return (self._values - spread @ heard @ self._values) / others_part, variances / others_part


def _median(values: np.ndarray, weights: Sequence[float] | np.ndarray) -> float:
    order = np.argsort(values)
    reached = np.cumsum(np.asarray(weights)[order])
    return float(values[order][np.searchsorted(reached, reached[-1] / 2)])
