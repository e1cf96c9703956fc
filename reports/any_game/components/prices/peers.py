"""The other things that the same resources could buy, and what they gain."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from reports.any_game.components.prices.gains import Gains
from reports.any_game.components.stock import Component

PEERS, NEAREST = 5, 3  # with any that tie
OTHER_RESOURCE = 2  # in steps of price: how much further off one is that is paid for otherwise
NOTHING_ALIKE = 4  # and one that gives none of the same things
ERRORS_ACROSS = 4  # an interval spans what the cheaper peers say and what the dearer do
POWERS = 1, 2.5
BEST = 0.75  # the quantile that stands for the best of a few, one of which may be a bargain itself


@dataclass(frozen=True)
class Peer:
    component: Component
    gains: Gains


def power_of(peers: Sequence[Peer], step: int) -> float:
    """Gains go with this power of the price. It is the middle of what each pair of them shows."""
    points = [
        (math.log(max(it.component.price, 0) + step), math.log(gain))
        for it in peers
        for gain, error in [it.gains.at(it.component.price)]
        if gain > error
    ]
    powers = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in combinations(points, 2) if a[0] != b[0]]
    return float(np.clip(np.median(powers or [1]), *POWERS))


@dataclass(frozen=True)
class Peers:
    """Of one component. Each peer counts at its own price, scaled to the price in question."""

    of: Component
    others: Sequence[Peer]
    step: int
    power: float  # see `power_of`
    is_only_source: bool  # it gives something that nothing else on sale does

    def usual(self, price: float) -> tuple[float, float, float]:
        """What the middle half of them gain, and its errors: by luck, and by which are peers."""
        gains, errors = self._nearest(self.others, PEERS, price, self._by_resource)
        middle = np.sort(gains)[len(gains) // 4 : len(gains) - len(gains) // 4]
        by_luck = np.sqrt(np.mean(errors**2) / len(middle))
        by_choice = np.clip(gains, middle[0], middle[-1]).std() * np.sqrt(len(gains)) / len(middle)
        cheaper, dearer = (self._usual_beyond(price, way, price) for way in (-1, 1))
        by_side = 0 if cheaper is None or dearer is None else abs(dearer - cheaper) / ERRORS_ACROSS
        return max(float(middle.mean()), 0), float(by_luck), float(max(by_luck, by_choice, by_side))

    def best_of_dearer(self, price: float) -> float | None:
        """Of those most like it that cost as much as it does, or more. There may be none."""
        dearer = [it for it in self.others if it.component.price >= self.of.price]
        if not dearer:
            return None
        return float(np.quantile(self._nearest(dearer, NEAREST, price, self._by_gifts)[0], BEST))

    def usual_of_cheaper(self, price: float) -> float:
        return self._usual_beyond(self.of.price, -1, price) or 0.0

    def _usual_beyond(self, bound: float, way: int, price: float) -> float | None:
        """Of the nearest that cost `bound` or more, or with a `way` of -1, `bound` or less."""
        if not (among := [it for it in self.others if way * (it.component.price - bound) >= 0]):
            return None
        return max(float(np.median(self._nearest(among, NEAREST, price, self._by_resource)[0])), 0)

    def _by_resource(self, other: Component) -> float:
        return OTHER_RESOURCE * (other.largest_cost != self.of.largest_cost)

    def _by_gifts(self, other: Component) -> float:
        own, others = self.of.gives, other.gives
        return self._by_resource(other) + NOTHING_ALIKE * len(own ^ others) / (
            len(own | others) or 1
        )

    def _nearest(
        self, among: Sequence[Peer], count: int, price: float, apart: Callable[[Component], float]
    ) -> np.ndarray:
        """Their gains, and the errors of those."""
        prices = np.array([it.component.price for it in among])
        distances = abs(prices - price) / self.step + [apart(it.component) for it in among]
        is_near = distances <= np.sort(distances)[:count][-1]
        scales = ((max(price, 0) + self.step) / (np.maximum(prices, 0) + self.step)) ** self.power
        gains = [it.gains.at(it.component.price) for it in among]
        return (np.array(gains).T * scales)[:, is_near]
