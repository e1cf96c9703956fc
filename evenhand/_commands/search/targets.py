"""The targets of `tune`, and how a cell's metrics stand against them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from reports.measure.bounds import Bounds
from reports.measure.fair import fair_share
from reports.measure.intervals import Estimate
from reports.measure.limits import Limit, match_limits, metric_names
from reports.measure.metrics import quantities
from sim.errors import InputError
from sim.study import Cell

UNDEFINED_ROOM = -1e6  # further off than any metric that has a value


@dataclass(frozen=True)
class Target(Bounds):
    is_share: bool = True

    def is_missed(self, estimate: Estimate) -> bool:
        return estimate.value is None or self.excludes(estimate)

    def room(self, estimate: Estimate) -> float:
        """How far inside it lies: a share in its own unit, and a mean relative to its size."""
        if estimate.value is None:
            return UNDEFINED_ROOM
        inside = -self.excess(estimate.value)
        return inside if self.is_share else inside / max(abs(estimate.value), 1)

    def __str__(self) -> str:
        scale, unit = (100, "%") if self.is_share else (1, "")
        low, high = (f"{end * scale:g}" for end in (self.low, self.high))
        if self.low == -math.inf:
            return f"at most {high}{unit}"
        return f"at least {low}{unit}" if self.high == math.inf else f"{low} to {high}{unit}"


def targets_of(
    limits: Mapping[str, Limit], facts: dict[str, Any], cell: Cell, where: str
) -> dict[str, Target]:
    """By metric. A win share's `tolerance` is its distance from fair."""
    known = quantities(facts)
    is_share = {name: known[it].is_share for name, it in metric_names(facts, cell).items()}
    targets = {}
    for name, limit in match_limits(limits, is_share, where).items():
        low = -math.inf if limit.min is None else limit.min
        high = math.inf if limit.max is None else limit.max
        if limit.tolerance is not None:
            if not name.startswith("win_share.") or cell.players == 1:
                raise InputError(
                    f"{where}: a tolerance is a distance from fair, and {name} has no fair value. "
                    "Give it a min and a max."
                )
            fair = fair_share(cell.players)
            low, high = max(low, fair - limit.tolerance), min(high, fair + limit.tolerance)
        if low > high:
            raise InputError(f"{where}: no value of {name} is within both its tolerance and range.")
        if (low, high) == (-math.inf, math.inf):
            raise InputError(f"{where}: {name} needs a tolerance, a min or a max.")
        targets[name] = Target(low, high, is_share[name])
    return targets


@dataclass(frozen=True)
class Standing:
    """One cell's estimates against their targets."""

    targets: dict[str, Target]
    estimates: dict[str, Estimate]

    @property
    def meets(self) -> bool:
        """Every target must be shown to hold, so no correction for their number is needed."""
        return all(it.holds(self.estimates[name]) for name, it in self.targets.items())

    def misses(self, level: float) -> bool:
        return any(it.is_missed(self.estimates[k].at(level)) for k, it in self.targets.items())

    @property
    def room(self) -> float:
        """That of the tightest target; below 0 if the estimate lies outside it."""
        return min(it.room(self.estimates[name]) for name, it in self.targets.items())
