"""Each finding's picture: beside others of its kind if it has some, or else at each skill."""

from collections.abc import Collection, Sequence

from reports.figures import Tone
from reports.page import Gauge, Reading
from reports.questions import FINE, PROBLEM, Finding, Judgement, skill_name
from reports.words.phrases import opening

MOST_ROWS = 5
TONES: dict[str, Tone] = {PROBLEM: "problem", FINE: "fine"}


def gauges_of(
    findings: Sequence[Finding], keys: Collection[str], skills: Sequence[str]
) -> dict[str, Gauge]:
    """By key, for those of these keys. `skills` are in order, weakest first."""
    found = {it.key: _gauge(it, findings, skills) for it in findings if it.key in keys}
    return {key: gauge for key, gauge in found.items() if gauge.readings}


def _gauge(own: Finding, findings: Sequence[Finding], order: Sequence[str]) -> Gauge:
    judgement, quoted = own.judgement, own.judgement.skill
    axis = f"{judgement.threshold.axis}." if judgement.threshold.axis else ""
    peers = [it for it in findings if _are_peers(own, it)]
    if peers[1:] and any(it is own for it in peers):
        shown = sorted(peers, key=_label)
        if peers[MOST_ROWS:] or not own.label:
            shown = _spread(sorted(peers, key=lambda it: -_value(it.judgement, quoted)), own)
        readings = [_reading(_label(it), it.judgement, quoted, it is own) for it in shown]
        some = f"{len(shown)} of {len(peers)} are shown." if peers[MOST_ROWS:] else ""
        return Gauge(readings, f"{axis} {some}".strip())
    skills = [skill for skill, it in judgement.estimates.items() if it.value is not None]
    readings = [
        _reading(opening(skill_name(skill)), judgement, skill, skill == quoted)
        for skill in sorted(skills, key=[*order, *skills].index)
    ]
    return Gauge(readings, axis)


def _label(finding: Finding) -> str:
    return finding.label or (finding.about[0] if len(finding.about) == 1 else "")


def _value(judgement: Judgement, skill: str) -> float:
    return judgement.estimates[skill].value or 0


def _are_peers(own: Finding, other: Finding) -> bool:
    """They are held to one standard, as the seats at one number of players are."""
    skill, theirs = own.judgement.skill, other.judgement
    return (
        theirs.threshold == own.judgement.threshold
        and skill in theirs.estimates
        and theirs.estimates[skill].value is not None
        and theirs.fairs[skill] == own.judgement.fair
        and bool(_label(other))
        and (other is own or _label(other) != _label(own))
    )


def _spread(ranked: list[Finding], own: Finding) -> list[Finding]:
    """Some from end to end, with `own` in place of the nearest."""
    places = {round(at * (len(ranked) - 1) / (MOST_ROWS - 1)) for at in range(MOST_ROWS)}
    place = ranked.index(own)
    places.remove(min(places, key=lambda at: abs(at - place)))
    return [ranked[at] for at in sorted({*places, place})]


def _reading(label: str, judgement: Judgement, skill: str, is_quoted: bool) -> Reading:
    allowed = judgement.threshold.bounds(judgement.fairs[skill], judgement.limit)
    tone = TONES.get(judgement.statuses[skill], "undecided")
    return Reading(label, judgement.estimates[skill], allowed, tone, is_quoted)
