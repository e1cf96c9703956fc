"""A small picture of a finding: a few figures, each against the range that is close enough."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reports.figures import Tone
from reports.measure.bounds import Bounds
from reports.measure.intervals import Estimate

MARGIN = 6  # percent of the width, left clear at each end


@dataclass(frozen=True)
class Reading:
    label: str
    estimate: Estimate
    allowed: Bounds
    tone: Tone
    is_quoted: bool = False  # it is the figure that the finding gives

    @property
    def figure(self) -> str:
        """Without its interval, which the picture shows."""
        number = self.estimate.number(self.estimate.value or 0)
        return f"{number}%" if self.estimate.unit == "%" else number


@dataclass(frozen=True)
class Gauge:
    readings: Sequence[Reading]
    caption: str = ""  # what the figures are, if the words beside it do not say

    @property
    def alt(self) -> str:
        figures = "; ".join(f"{it.label}: {it.estimate}" for it in self.readings)
        return f"{self.caption} {figures}.".strip()

    def place(self, value: float) -> float:
        """In percent of the width. What is endless reaches the edge."""
        ends = [
            end
            for it in self.readings
            for end in (it.estimate.low, it.estimate.high, it.allowed.low, it.allowed.high)
            if end is not None and math.isfinite(end)
        ]
        low, high = min(ends, default=0), max(ends, default=0)
        share = (value - low) / (high - low or 1)
        return round(min(max(MARGIN + (100 - 2 * MARGIN) * share, 0), 100), 1)
