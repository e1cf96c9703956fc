"""How sure the gate must be, when it looks, and how many deals that takes."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from reports.gate.evidence import rarity_of, slack_of, spread_of
from reports.measure.intervals import Estimate, family_level
from reports.measure.limits import Limit

RISK = 0.008  # of each wrong verdict. The promise is 1%, and the fingerprint takes 0.1%.
MISS = 0.05  # of not passing an unchanged game, or of missing twice the tolerance
STRICTEST = 1 - 1e-10  # above the level of any study's checks
FIRST_LOOK = 500  # deals
USUAL_LOOKS = 12
BUDGET = 2  # a check's deals, for each that the baseline needs
SMALL_SLACK = 0.1  # of the tolerance: all that a paired comparison should give the fingerprint
LONG_FINGERPRINT = 8  # its deals, at most, for each of the look that calls for it
MOST_GROWTH = 30  # between a baseline's steps: a short pilot says little about the size needed
SAFETY = 1.05  # a step that falls just short would need another


@dataclass(frozen=True)
class Levels:
    within: float
    outside: float

    @classmethod
    def of(cls, conditions: int, looks: int) -> "Levels":
        """Any condition can raise a false alarm, but a false pass needs the broken one to err."""
        return cls(family_level(looks, 1 - 2 * RISK), family_level(conditions * looks, 1 - RISK))


def doublings(first: int, last: int) -> list[int]:
    """From `first`, doubling, to `last` itself."""
    return [*(first * 2**k for k in range(last.bit_length()) if first * 2**k < last), last]


def count_conditions(limits: Iterable[Mapping[str, Limit]]) -> int:
    values = (value for cell in limits for limit in cell.values() for value in vars(limit).values())
    return sum(value is not None for value in values)


def allowed_change(tolerance: float, stored: Estimate, shift: float = 0.0) -> float:
    """A mean's tolerance is relative to its size, with any `shift`, or to 1 if that is smaller."""
    size = abs(stored.value or 0.0) + shift
    return tolerance if stored.is_share else tolerance * max(size, 1.0)


def allowed_range(tolerance: float, stored: Estimate, level: float) -> tuple[float, float]:
    """The least and the most that it may be, for that mean is itself an estimate."""
    margin = 0.0 if stored.is_share or stored.value is None else stored.at(level).margin
    return allowed_change(tolerance, stored, -margin), allowed_change(tolerance, stored, margin)


def deals_needed(
    figures: Mapping[str, Estimate], limits: Mapping[str, Limit], conditions: int
) -> int:
    """The size of one cell's baseline at which a check of the same size keeps its promises."""
    levels, normal = Levels.of(conditions, USUAL_LOOKS), NormalDist().inv_cdf
    errors = max(
        normal((1 + levels.outside) / 2) + normal(1 - MISS),
        normal((1 + levels.within) / 2) + normal(1 - MISS / 2 / conditions),
    )
    watched = _watched(figures, limits, levels.outside)
    needs = [_deals_for(stored, allowed, errors) for stored, allowed in watched]
    return math.ceil(max([FIRST_LOOK, *needs]))


def deals_needed_in_each(
    figures: Sequence[Mapping[str, Estimate]], limits: Sequence[Mapping[str, Limit]]
) -> list[int]:
    """For each cell of a study."""
    conditions = count_conditions(limits)
    return [deals_needed(*cell, conditions) for cell in zip(figures, limits, strict=True)]


def _deals_for(stored: Estimate, allowed: float, errors: float) -> float:
    """So many that `allowed` is so many standard errors of the change."""
    # What has drifted may vary more: a share of 0 does not vary at all.
    variance = stored.error**2 * stored.effective_deals + 2 * allowed * spread_of(stored)
    variance = min(variance, 0.25) if stored.is_share else variance
    for_figures = 2 * variance * (errors / allowed) ** 2 * rarity_of(stored)
    return max(for_figures, slack_of(stored, 1) / (SMALL_SLACK * allowed))


def next_size(deals: int, needed: int) -> int:
    """A baseline's next step, or `deals` if that is enough. Only the spread decides it."""
    return deals if deals >= needed else round_up(min(SAFETY * needed, MOST_GROWTH * deals))


def usual_budget(stored: int, needed: int, most: int) -> int:
    """A check's deals. A larger baseline raises it, and only that raises it past `most`."""
    return max(min(BUDGET * needed, most), BUDGET * stored)


def round_up(count: float) -> int:
    """To two figures."""
    step = 10 ** max(len(str(math.ceil(count))) - 2, 0)
    return math.ceil(count / step) * step


def rung_for(
    rungs: Iterable[int],
    figures: Mapping[str, Estimate],
    limits: Mapping[str, Limit],
    look: int = 0,
) -> int:
    """The deals of the fingerprint: the fewest that rule out a change by any tolerance.

    A paired comparison must allow for what the fingerprint leaves open, so once its `look` is
    large, a longer one is worth its games.
    """
    rungs = sorted(rungs)
    watched = _watched(figures, limits, STRICTEST)
    needed = max([0, *(slack_of(stored, 1) / allowed for stored, allowed in watched)])
    short, long = (
        next((deals for deals in rungs if deals * part > needed), rungs[-1])
        for part in (1, SMALL_SLACK)
    )
    return long if look * LONG_FINGERPRINT >= long else short


def _watched(
    figures: Mapping[str, Estimate], limits: Mapping[str, Limit], level: float
) -> Iterator[tuple[Estimate, float]]:
    """Each defined metric that has a tolerance, with the least change that it may allow."""
    for name, stored in figures.items():
        if name in limits and (tolerance := limits[name].tolerance) and stored.value is not None:
            least, _ = allowed_range(tolerance, stored, level)
            yield stored, max(least, 1e-9)  # which is past any budget already
