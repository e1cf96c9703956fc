"""What is known of one number, from today's games, the stored figures and the fingerprint."""

import math
from dataclasses import dataclass, replace

from reports.measure.intervals import Estimate

MISSED = math.log(1000)  # if N deals match, at most 6.9 / N of all deals differ, at 99.9%


@dataclass(frozen=True)
class Inference(Estimate):
    """`played` less `stored`, which are independent, give or take `slack`.

    Each arm of the interval is the root of the sum of their squared arms (Newcombe's method), so
    it stays right for shares near 0 or 1, as theirs do.
    """

    played: Estimate | None = None
    stored: Estimate | None = None
    slack: float = 0.0  # how far deals that the fingerprint missed could have moved it

    def at(self, level: float) -> "Inference":
        return replace(self, level=level)

    @property
    def low(self) -> float | None:
        return self._end(-1)

    @property
    def high(self) -> float | None:
        return self._end(1)

    def _end(self, side: int) -> float | None:
        if self.value is None:
            return None
        arms = _arm(self.played, side, self.level), _arm(self.stored, -side, self.level)
        end = self.value + side * (math.hypot(*arms) + self.slack)
        return min(max(end, -1.0 if self.is_difference else 0.0), 1.0) if self.is_share else end


def _arm(estimate: Estimate | None, side: int, level: float) -> float:
    if estimate is None or estimate.value is None:
        return 0.0
    end = estimate.at(level).high if side > 0 else estimate.at(level).low
    return abs((end or 0.0) - estimate.value)


def as_played(estimate: Estimate, slack: float = 0.0) -> Inference:
    """A level, or a paired difference."""
    it = estimate
    return Inference(
        it.value, it.games, it.deals, it.is_share, it.is_difference, played=it, slack=slack
    )


def since(stored: Estimate, now: Estimate) -> Inference:
    """The change between two estimates that share no deal."""
    value = None if stored.value is None or now.value is None else now.value - stored.value
    return Inference(value, now.games, now.deals, now.is_share, True, played=now, stored=stored)


def unchanged(stored: Estimate, deals: int) -> Inference:
    """The change, given that so many deals play as they did."""
    value = None if stored.value is None else 0.0
    games = stored.games * deals // stored.deals
    return Inference(value, games, deals, stored.is_share, True, slack=slack_of(stored, deals))


def slack_of(stored: Estimate, deals: int) -> float:
    """The furthest that a metric can have moved, if so many deals play as they did."""
    if stored.value is None:
        return math.inf
    # A mean has no known extremes: a deal is taken to move by its range or its size, at most.
    swing = 1.0 if stored.is_share else max(spread_of(stored), abs(stored.value))
    return MISSED / deals * swing * rarity_of(stored)


def spread_of(estimate: Estimate) -> float:
    """The range of one deal's value."""
    return 1.0 if estimate.is_share else (estimate.extremes[1] - estimate.extremes[0]) / 2


def rarity_of(estimate: Estimate) -> float:
    """Deals for each that bears on it. Where few games finish, each weighs more."""
    return estimate.deals / estimate.effective_deals
