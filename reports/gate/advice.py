"""What would settle a condition that the budget left open."""

from dataclasses import dataclass, replace

from reports.gate.decision import TOLERANCE, Case, Condition
from reports.gate.evidence import slack_of
from reports.gate.sizing import SMALL_SLACK, allowed_change, round_up
from reports.gate.watch import DEFAULT_TOLERANCE

MORE_GAMES, LARGER_BASELINE, NOTHING = "more games", "a larger baseline", "nothing"
NEW_WEIGHTS = "new weights"
CLOSE_LEVEL = 0.99
CLOSE = 0.5  # of the tolerance: an interval with shorter arms that holds the limit is right at it
HEADROOM = 1.5  # the estimate will move as games are added


@dataclass(frozen=True)
class Advice:
    kind: str
    deals: int = 0  # that the check or the baseline would need


def advice_for(it: Condition, case: Case) -> Advice:
    evidence = it.evidence
    if evidence.value is None or it.now is None:
        return Advice(NOTHING)
    own = case.limits[it.metric].tolerance or DEFAULT_TOLERANCE
    scale = it.allowed if it.kind == TOLERANCE else allowed_change(own, it.now)
    gap, margin = abs(it.excess), evidence.at(CLOSE_LEVEL).margin
    if gap < margin:  # the limit itself is plausible
        if margin < CLOSE * scale:
            return Advice(NOTHING)
        gap = max(gap, scale)  # the usual precision is the first thing to reach
    growth = max(HEADROOM * (evidence.margin / gap) ** 2, 2)
    lasting = replace(evidence, played=None).margin  # what no number of games would take away
    if evidence.slack:  # more games would bring a longer fingerprint, if the baseline has one
        stored = case.stored[it.metric]
        lasting = max(slack_of(stored, stored.deals), min(lasting, SMALL_SLACK * scale))
    if lasting > 0.8 * gap:
        return Advice(LARGER_BASELINE, round_up(growth * case.stored[it.metric].deals))
    passing = replace(evidence, stored=None, slack=0.0).margin
    room = gap**2 - lasting**2 if evidence.stored else (gap - lasting) ** 2
    return Advice(MORE_GAMES, round_up(max(HEADROOM * passing**2 / room, 2) * evidence.deals))
