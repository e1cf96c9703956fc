"""How each finding stands beside the audit of another variant: new, worse, mended or as it was.

Figures are compared only at the same table of skill.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from reports.questions import FINE, PROBLEM, Finding

NEW, WORSE, ALREADY_THERE, MENDED = "new", "worse", "already there", "mended"
UNSETTLED = "unsettled"  # it was a problem, and is now shown neither to be one nor to be mended
LEAST_WORSE = 0.25  # in thresholds; with games enough, any drift would be certain
TOO_NEAR = ", which was no clear problem, but is too near to call this new"
MAY_BE_TRAINING = (
    ", which may be luck in training: the bots that learned the new version "
    "do not show it in the old one either"
)
UNREPEATED = "is_unrepeated"  # of an earlier problem that the later variant's learners do not show

Earlier = dict[str, Any]


@dataclass(frozen=True)
class Reading:
    """A finding at one table. `excess` and `margin` are in thresholds."""

    status: str
    excess: float
    margin: float
    side: int  # 1 above fair and -1 below; 0 if only one way is wrong
    text: str

    def shift_from(self, then: "Reading") -> float:
        """How much further it has gone the way that it is now wrong."""
        has_turned = self.side != then.side
        return self.excess + then.excess + 2 if has_turned else self.excess - then.excess

    def has_moved_from(self, then: "Reading") -> bool:
        """The variants share their deals, so treating them as unrelated errs on the safe side."""
        return abs(self.shift_from(then)) > math.hypot(self.margin, then.margin)


@dataclass(frozen=True)
class Trend:
    kind: str  # "" if it is a problem in neither variant
    shift: float = 0.0
    skill: str = ""  # the table of `before` and `now`
    before: str = ""
    now: str = ""
    doubt: str = ""  # a clause that says why its kind is not certain


def _readings(finding: Finding) -> dict[str, Reading]:
    judgement, has_sides = finding.judgement, finding.judgement.threshold.side == "both"
    return {
        skill: Reading(
            judgement.statuses[skill],
            judgement.excess(skill),
            it.margin / judgement.unit,
            (1 if it.value > judgement.fairs[skill] else -1) * has_sides,
            str(it),
        )
        for skill, it in judgement.estimates.items()
        if it.value is not None
    }


def snapshot(findings: Iterable[Finding], edited: Collection[str] = ()) -> dict[str, Earlier]:
    """What must be kept of a variant's findings, as plain data."""
    return {
        it.key: {
            "is_problem": it.judgement.status == PROBLEM and not it.is_only_a_note(edited),
            "fault": it.fault,
            "about": list(it.about),
            "tables": {skill: vars(reading) for skill, reading in _readings(it).items()},
        }
        for it in findings
    }


def trend_of(finding: Finding, before: Earlier | None, edited: Collection[str] = ()) -> Trend:
    """`edited` names the rows that differ between the variants."""
    judgement, now = finding.judgement, _readings(finding)
    then = {skill: Reading(**it) for skill, it in before["tables"].items()} if before else {}
    shared = [skill for skill in (judgement.skill, *now) if skill in now and skill in then]
    if judgement.status != PROBLEM and before and before["is_problem"]:
        counted = then if judgement.threshold.at_any_skill else _only(then, judgement.skill)
        trend = _since_a_problem(now, counted)
        is_luck = trend.kind == MENDED and before.get(UNREPEATED)
        return replace(trend, kind=UNSETTLED, doubt=MAY_BE_TRAINING) if is_luck else trend
    if not shared:
        return Trend(NEW if judgement.status == PROBLEM else "", 1 + judgement.excess())
    new, old = now[shared[0]], then[shared[0]]
    shift, has_moved, kind = new.shift_from(old), new.has_moved_from(old), ""
    if judgement.status == PROBLEM:
        was_wrong = [it for it in then.values() if it.status == PROBLEM or it is old]
        if any(it.excess > 0 and it.side == new.side for it in was_wrong):
            kind = WORSE if has_moved and shift > LEAST_WORSE else ALREADY_THERE
        else:
            is_edited = finding.is_about_any(edited)
            kind = NEW if (has_moved or is_edited) and shift > 0 else ALREADY_THERE
    is_unproven = kind == ALREADY_THERE and all(it.status != PROBLEM for it in then.values())
    return Trend(kind, shift, shared[0], old.text, new.text, TOO_NEAR * is_unproven)


def _only(readings: dict[str, Reading], skill: str) -> dict[str, Reading]:
    """Unless the problem was at another table."""
    is_there = skill in readings and readings[skill].status == PROBLEM
    return {skill: readings[skill]} if is_there else readings


def _since_a_problem(now: dict[str, Reading], then: dict[str, Reading]) -> Trend:
    """It is mended only if it is so at every table that had it."""

    def is_mended(skill: str) -> bool:
        new, old = now.get(skill), then[skill]
        if new is None:
            return False
        return new.status == FINE or (new.excess < min(old.excess, 0) and new.has_moved_from(old))

    wrong = [skill for skill, it in then.items() if it.status == PROBLEM]
    skill = min(wrong, key=is_mended)
    kind = MENDED if is_mended(skill) else UNSETTLED
    return Trend(kind, 0.0, skill, then[skill].text, now[skill].text if skill in now else "")
