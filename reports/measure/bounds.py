"""Judging an interval against a limit. The audit, the gate and the searches all do it here."""

import math
from dataclasses import dataclass

from reports.measure.intervals import Estimate


@dataclass(frozen=True)
class Bounds:
    """The values that are allowed. An interval that straddles an end is neither in nor out."""

    low: float = -math.inf
    high: float = math.inf

    @classmethod
    def around(cls, centre: float, reach: float) -> "Bounds":
        return cls(centre - reach, centre + reach)

    def holds(self, estimate: Estimate) -> bool:
        """Whether the whole interval lies inside."""
        low, high = estimate.low, estimate.high
        return low is not None and high is not None and self.low <= low and high <= self.high

    def excludes(self, estimate: Estimate) -> bool:
        """Whether the whole interval lies outside."""
        return estimate.is_below(self.low) or estimate.is_above(self.high)

    def excess(self, value: float) -> float:
        """How far a value lies outside; below 0 if it is inside."""
        return max(self.low - value, value - self.high)
