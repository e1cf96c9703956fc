"""How each finding stands beside the audit of another variant: new, worse, mended or as it was."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from reports.findings import FINE, PROBLEM, Finding

NEW, WORSE, ALREADY_THERE, MENDED = "new", "worse", "already there", "mended"
LEAST_WORSE = 0.25  # in thresholds; with games enough, any drift would be certain

Earlier = Mapping[str, Any]


@dataclass(frozen=True)
class Change:
    kind: str  # "" if it is a problem in neither variant
    shift: float  # how much further from fair it now is, in thresholds
    before: str  # the other variant's fact


def snapshot(findings: Iterable[Finding]) -> dict[str, Earlier]:
    """What must be kept of a variant's findings, as plain data."""
    return {
        it.key: {
            "status": it.verdict.status,
            "fault": it.fault,
            "fact": it.fact,
            "skill": it.verdict.skill,
            "is_high": it.verdict.is_high,
            "sizes": _sizes(it),
        }
        for it in findings
    }


def _sizes(finding: Finding) -> dict[str, tuple[float, float]]:
    """At each table, its excess and the margin of that, in thresholds."""
    verdict = finding.verdict
    return {
        skill: (verdict.excess(skill), estimate.margin / verdict.unit)
        for skill, estimate in verdict.estimates.items()
        if estimate.value is not None
    }


def change_of(finding: Finding, before: Earlier | None, edited: Collection[str] = ()) -> Change:
    """`edited` names the rows that differ between the variants."""
    verdict, is_problem = finding.verdict, finding.verdict.status == PROBLEM
    if before is None or not before["sizes"]:
        return Change(NEW if is_problem else "", 1 + verdict.excess(), "")
    was_problem = before["status"] == PROBLEM
    skill = before["skill"] if was_problem and not is_problem else verdict.skill
    now = _sizes(finding).get(skill, (0.0, math.inf))
    then = before["sizes"].get(skill) or next(iter(before["sizes"].values()))
    has_turned = verdict.threshold.side == "both" and before["is_high"] != verdict.is_high
    shift = now[0] + then[0] + 2 if has_turned and is_problem else now[0] - then[0]
    # The variants share their deals, so treating them as unrelated errs on the safe side.
    has_moved = abs(shift) > math.hypot(now[1], then[1])
    if not is_problem:
        is_mended = was_problem and (verdict.status == FINE or (has_moved and shift < 0))
        kind = MENDED if is_mended else ""
    elif was_problem and not has_turned:
        kind = WORSE if has_moved and shift > LEAST_WORSE else ALREADY_THERE
    else:
        is_edited = any(name in edited for name in finding.about)
        kind = NEW if (has_moved or is_edited) and shift > 0 else ALREADY_THERE
    return Change(kind, shift, before["fact"])
