"""How sure a number is. Every interval that evenhand shows comes from here.

An estimate is a weighted sum of ratios of sums over deals, and its variance follows by the delta
method. The interval is a score interval: each end is the furthest truth under which the estimate
would still be unsurprising, were the difference due to rare deals at the extreme of what is
possible. For one yes-or-no game a deal that is Wilson's interval, with a continuity correction.
Unlike the textbook interval it stays right when few deals, or none, show the event.
"""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

LEVEL = 0.95
MOST_DECIMALS = 6
FEW_DEALS = 30  # too few for what was seen to say what is plausible


def family_level(comparisons: int, level: float = LEVEL) -> float:
    """The level at which so many intervals all hold together (Bonferroni)."""
    return 1 - (1 - level) / max(comparisons, 1)


@dataclass(frozen=True)
class Estimate:
    value: float | None  # None when there is nothing to measure, such as no finished game
    games: int  # in the whole deals that were read
    deals: int
    is_share: bool = True
    is_difference: bool = False
    error: float = 0.0  # the standard error
    effective_deals: float = 0.0  # those that bear on it, less for uneven weights
    extremes: tuple[float, float] = (0.0, 1.0)  # of one deal's value: possible, or else plausible
    floor: float | None = None  # of a mean that cannot be lower
    unpaired_error: float = 0.0  # of a difference, had its sides been played on separate deals
    level: float = LEVEL

    def at(self, level: float) -> "Estimate":
        return replace(self, level=level)

    @property
    def low(self) -> float | None:
        if self.value is None:
            return None
        low = self.value - self._reach(self.value - self.extremes[0])
        floor = self.extremes[0] if self.is_share else self.floor
        return low if floor is None else max(low, floor)

    @property
    def high(self) -> float | None:
        if self.value is None:
            return None
        high = self.value + self._reach(self.extremes[1] - self.value)
        return min(high, self.extremes[1]) if self.is_share else high

    def _reach(self, room: float) -> float:
        """How far the truth may lie towards an extreme that is `room` away."""
        deals, room = self.effective_deals, max(room, 0.0)
        if room == 0:
            return 0.0
        variance, quantile = self.error**2 * deals, (1 + self.level) / 2
        z2 = NormalDist().inv_cdf(quantile) ** 2
        if not self.is_share and deals < FEW_DEALS:
            from scipy.special import stdtrit

            # A mean has no bounds to lean on, and its spread is a guess: Student's t allows for it.
            t = float(stdtrit(max(deals - 1, 1), quantile))
            return t * math.sqrt(variance / max(deals - 1, 1)) + z2 * room / (deals + z2)
        span = self.extremes[1] - self.extremes[0]
        correction = span / (2 + 2 * self.is_difference) / deals if self.is_share else 0.0
        # Solve deals * d**2 = z2 * (1 - d / room) * (variance + d * room) for d.
        a, b = deals + z2, z2 * (room - variance / room)
        return (b + math.sqrt(b * b + 4 * a * z2 * variance)) / (2 * a) + correction

    @property
    def margin(self) -> float:
        """The longer arm of the interval; infinite if there is no estimate."""
        value, low, high = self.value, self.low, self.high
        if value is None or low is None or high is None:
            return math.inf
        return max(value - low, high - value)

    def is_above(self, limit: float) -> bool:
        """Whether the whole interval lies above the limit."""
        return self.low is not None and self.low > limit

    def is_below(self, limit: float) -> bool:
        return self.high is not None and self.high < limit

    def differs_from(self, value: float) -> bool:
        return self.is_above(value) or self.is_below(value)

    def as_json(self) -> dict[str, float | None]:
        return {"estimate": self.value, "low": self.low, "high": self.high}

    def number(self, value: float, rounding: int = 0) -> str:
        """A value in this estimate's unit, with no more digits than its interval supports."""
        scale = 100 if self.is_share else 1
        margin = self.margin * scale
        decimals = math.ceil(-math.log10(margin / 3)) if 0 < margin < math.inf else 0
        decimals = min(max(decimals, 0), MOST_DECIMALS)
        steps = round(value * scale * 10**decimals, 6)
        steps = (math.floor, round, math.ceil)[rounding + 1](steps)
        sign = "+" if self.is_difference and steps else ""
        return f"{steps / 10**decimals + 0.0:{sign},.{decimals}f}"

    @property
    def unit(self) -> str:
        return "" if not self.is_share else " percentage points" if self.is_difference else "%"

    def __str__(self) -> str:
        """Such as "29.1% (28.9 to 29.3)". The ends are rounded outwards."""
        value, low, high = self.value, self.low, self.high
        if value is None or low is None or high is None:
            return "undefined"
        unit = self.unit.removesuffix("s") if self.number(value) in ("+1", "-1") else self.unit
        return f"{self.number(value)}{unit} ({self.number(low, -1)} to {self.number(high, 1)})"


@dataclass(frozen=True)
class Span(Estimate):
    """An estimate that is no mean over deals, such as where two curves cross, with its own ends."""

    ends: tuple[float, float] = (0.0, 0.0)

    @property
    def low(self) -> float | None:
        return None if self.value is None else self.ends[0]

    @property
    def high(self) -> float | None:
        return None if self.value is None else self.ends[1]
