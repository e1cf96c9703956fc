"""The going rate: what the other components of a sheet gain, at each price."""

from itertools import product
from typing import NamedTuple

import numpy as np

from reports.any_game.components.prices.curves import Points, curves_through
from reports.any_game.components.prices.gains import Gains
from reports.any_game.components.stock import Component

WANTED = 0.5  # one that is taken less often than this, with no other on offer, counts for less
FEWEST_PEERS = 2
# How far each term of the curve may be from 0, before the peers are heard, in usual gains.
ANY, RESOURCE, SCORING = 30, 0.5, 1.5
FREE, BEND = (0.1, 0.7), (0.07, 0.7)  # either next to nothing, or a fair amount
SMALL_PRICE = 0.4  # of the mean: what is free strays from the curve as if it cost this
STEEPEST = 2  # past the dearest peer, the curve may rise by this much more power of the price


class Rate(NamedTuple):
    """The going rate at some prices, as a weighted sum of the gains' effects."""

    weights: np.ndarray
    unknown: np.ndarray  # the variance of what the peers cannot show, or do not agree on
    scatter: np.ndarray  # and of how it would differ with other peers, who stray as these do
    headroom: np.ndarray  # how much higher it may be, for one that is dearer than all its peers


class Peers:
    """A sheet's components, by their numbers in `gains`.

    The curve is a line that may bend, with a rate of exchange for each resource, and a premium for
    scoring at once: the cards that score are needed, and are held against each other.
    """

    def __init__(self, components: dict[int, Component], gains: Gains) -> None:
        self.components, self.gains = components, gains
        self._numbers, at_own = np.array([*components]), np.zeros(1)
        demands = [gains.demands[at] for at in components]
        self._scores = np.array([it.scores for it in demands])
        self._weights = np.vstack([gains.weights(at, at_own) for at in components])
        values, errors = (
            gains.of(self._weights)[0],
            gains.of(self._weights - self._weights.mean(0))[1],
        )
        wanted = np.array([min(it.share_at(at_own)[0] / WANTED, 1) ** 2 for it in demands]) + 1e-9
        prices = np.array([it.price for it in components.values()])
        self._mean = max(float(np.average(prices, weights=wanted)), demands[0].step)
        self._dearest = prices.max()
        usual = float(np.average(abs(values) + errors, weights=wanted)) or 1
        sizes = prices / self._mean + SMALL_PRICE
        sizes *= usual / np.average(sizes, weights=wanted)
        terms = np.vstack([self._terms_of(at, at_own) for at in components])
        self._points = Points(terms, values, errors**2, sizes, wanted)
        self._curves = curves_through(self._points, [usual * it for it in self._priors()])
        self.spread = usual * float(self._curves.weights @ self._curves.spreads)

    def others(self, own: int) -> list[Component]:
        """Those that are wanted enough to be a measure."""
        is_measure = (self._numbers != own) & (self._points.counts > WANTED**2)
        return [self.components[at] for at in self._numbers[is_measure]]

    def rate(self, own: int, moves: np.ndarray) -> Rate:
        """For one component at each move of its price, from all the others."""
        points, curves, is_other = self._points, self._curves, self._numbers != own
        terms, asked = points.terms.copy(), self._terms_of(own, moves)
        is_alone = points.counts[is_other & ~self._scores].sum() < FEWEST_PEERS
        if is_alone and not self.gains.demands[own].scores:  # where all score, none is needed
            terms[:, -1] = 0
        parts, left = (asked @ it for it in curves.through(terms, is_other))
        mean_parts, rates = np.tensordot(curves.weights, parts, 1), parts @ points.values
        rate = curves.weights @ rates
        unknown = curves.weights @ (np.sum(left**2, axis=2) + (rates - rate) ** 2)
        scatter = mean_parts**2 @ (curves.weights @ curves.spreads * points.sizes) ** 2
        headroom = np.maximum(rate, 0) * self._steepening(own, moves)
        return Rate(mean_parts @ self._weights, unknown, scatter, headroom)

    def _terms_of(self, at: int, moves: np.ndarray) -> np.ndarray:
        it = self.components[at]
        size = (it.price + moves) / self._mean
        within = np.minimum(size, self._dearest / self._mean)  # past that, it goes on straight
        costs = [
            (cost + moves * (name == it.largest_cost)) / self._mean
            for name, cost in it.costs.items()
        ]
        scoring = size * self.gains.demands[at].scores
        return np.stack(
            [np.ones_like(size), size, within * (2 * size - within), *costs, scoring], 1
        )

    def _priors(self) -> list[np.ndarray]:
        """If players may decline, that is free and gains nothing, so the curve starts near 0."""
        free = FREE if self.gains.may_decline and self._dearest else (ANY,)
        resources = [RESOURCE] * len(next(iter(self.components.values())).costs)
        return [np.array([it, ANY, bend, *resources, SCORING]) for it, bend in product(free, BEND)]

    def _steepening(self, own: int, moves: np.ndarray) -> np.ndarray:
        """The best that a resource buys is needed, and no peer can show what that should cost.

        So is the best that scores, whatever else may be had for as much.
        """
        it, others, step = self.components[own], self.others(own), self.gains.demands[own].step
        alike = [other for other in others if other.largest_cost == it.largest_cost] or others
        scorers = [self.components[at] for at in self._numbers[self._scores]]
        rivals = [other for other in alike if other in scorers] if it in scorers else []
        dearest = max(other.price for other in rivals or alike)
        rise = np.maximum((it.price + moves + step) / (dearest + step), 1)
        return (rise**STEEPEST - 1) * (it.price > dearest)
