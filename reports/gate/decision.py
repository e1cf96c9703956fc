"""The sequential test: look at fixed numbers of deals, until every condition is settled."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from reports.gate.evidence import Inference, as_played, since, slack_of, unchanged
from reports.gate.sizing import (
    FIRST_LOOK,
    Levels,
    allowed_change,
    allowed_range,
    count_conditions,
    doublings,
)
from reports.measure.bounds import Bounds
from reports.measure.intervals import Estimate
from reports.measure.limits import Limit

WITHIN, OUTSIDE, OPEN = "within", "outside", "open"
TOLERANCE, MIN, MAX = "tolerance", "min", "max"
POINTLESS = 16  # times the baseline's deals: past this, nearly all the error is the baseline's

Figures = Mapping[str, Estimate]


@dataclass(frozen=True)
class Case:
    """One cell, as it stands before the first look."""

    limits: Mapping[str, Limit]
    stored: Figures
    budget: int  # in deals
    matched: int = 0  # deals of the baseline's settings that play as they did; 0 if any does not
    is_same: bool = True  # its settings are the baseline's
    has_same_seed: bool = True


@dataclass(frozen=True)
class LookFigures:
    """A cell's figures on fresh deals; with the baseline's settings on the same, if replayed."""

    now: Figures
    replayed: Figures = field(default_factory=dict)
    paired: Figures = field(default_factory=dict)  # now less replayed
    matched: int = 0  # as in Case; unless it is 0, the replay stands in for the stored figures


@dataclass(frozen=True)
class Condition:
    """A tolerance or a bound, and what has been shown of it."""

    cell: int
    metric: str
    kind: str
    limit: float
    state: str = OPEN
    evidence: Inference = field(default_factory=lambda: Inference(None, 0, 0))
    before: Estimate | None = None
    now: Estimate | None = None

    @property
    def allowed(self) -> float:
        """The limit, in the metric's own unit."""
        if self.kind == TOLERANCE and self.before:
            return allowed_change(self.limit, self.before)
        return self.limit

    @property
    def excess(self) -> float:
        """How far past the limit the estimate lies; below 0 if it is inside."""
        value = self.evidence.value or 0.0
        if self.kind == TOLERANCE:
            return abs(value) - self.allowed
        return value - self.limit if self.kind == MAX else self.limit - value

    def judged(self, levels: Levels) -> "Condition":
        """With its state, and its interval at the level that gave that state."""
        wide, narrow = self.evidence.at(levels.outside), self.evidence.at(levels.within)
        if self.kind == TOLERANCE and self.before:
            least, most = allowed_range(self.limit, self.before, levels.outside)
            is_outside = Bounds.around(0, most).excludes(wide)
            is_within = Bounds.around(0, least).holds(narrow)
        else:
            bounds = Bounds(low=self.limit) if self.kind == MIN else Bounds(high=self.limit)
            is_outside, is_within = bounds.excludes(wide), bounds.holds(narrow)
        state = WITHIN if is_within else OUTSIDE if is_outside else OPEN
        return replace(self, state=state, evidence=narrow if is_within else wide)


def decide(
    cases: Mapping[int, Case],
    look_at: Callable[[dict[int, int]], Mapping[int, LookFigures]],
    has_failed: bool = False,
) -> list[Condition]:
    """`look_at` plays each cell that it is given up to so many deals. A settled one gets no more.

    If the check `has_failed` for another reason, one look is taken, to say what else moved.
    """
    count = count_conditions(case.limits for case in cases.values())
    looks = {cell: doublings(FIRST_LOOK, case.budget) for cell, case in cases.items()}
    levels = {cell: Levels.of(count, 1 + len(looks[cell])) for cell in cases}
    found = [
        _from_fingerprint(it, case).judged(levels[cell])
        for cell, case in cases.items()
        for it in _conditions(cell, case)
    ]
    for step in range(max(map(len, looks.values()), default=0)):
        cells = sorted({it.cell for it in found if _wants_games(it, cases[it.cell])})
        wanted = {cell: looks[cell][step] for cell in cells if step < len(looks[cell])}
        if not wanted:
            break
        seen = look_at(wanted)
        found = [
            _from_games(it, cases[it.cell], seen[it.cell]).judged(levels[it.cell])
            if it.state == OPEN and it.cell in seen
            else it
            for it in found
        ]
        if has_failed or any(it.state == OUTSIDE for it in found):
            break
    return found


def _conditions(cell: int, case: Case) -> Iterator[Condition]:
    for metric, limit in case.limits.items():
        for kind, value in vars(limit).items():
            if value is not None:
                yield Condition(cell, metric, kind, value, before=case.stored.get(metric))


def _from_fingerprint(it: Condition, case: Case) -> Condition:
    stored = it.before
    if not (case.matched and case.is_same and case.has_same_seed and stored):
        return it
    if it.kind == TOLERANCE:
        return replace(it, evidence=unchanged(stored, case.matched), now=stored)
    return replace(it, evidence=as_played(stored, slack_of(stored, case.matched)), now=stored)


def _from_games(it: Condition, case: Case, look: LookFigures) -> Condition:
    now = look.now[it.metric]
    if it.kind != TOLERANCE:
        return replace(it, evidence=as_played(now), now=now)
    stored = case.stored[it.metric]
    if not look.matched or stored.value is None:
        return replace(it, evidence=since(stored, now), now=now)
    evidence = as_played(look.paired[it.metric], slack_of(stored, look.matched))
    return replace(it, evidence=evidence, before=look.replayed[it.metric], now=now)


def _wants_games(it: Condition, case: Case) -> bool:
    if it.state != OPEN:
        return False
    if it.kind != TOLERANCE:
        return True
    stored = case.stored[it.metric]
    is_pointless = it.evidence.stored and it.evidence.deals >= POINTLESS * stored.deals
    return stored.value is not None and not is_pointless
