"""Each finding's picture: beside others of its kind if it has some, or else at each skill."""

from collections.abc import Collection, Sequence

from reports.figures import Tone
from reports.page import Gauge, Reading
from reports.questions import FINE, OWN_TABLE, PROBLEM, Finding, Judgement, skill_name
from reports.words.phrases import opening

MOST_ROWS = 5
LEGEND = "Green is close enough. A line spans what luck leaves open."
TONES: dict[str, Tone] = {PROBLEM: "problem", FINE: "fine"}


def gauges_of(findings: Sequence[Finding], keys: Collection[str]) -> dict[str, Gauge]:
    """By key, for those of these keys."""
    found = {it.key: _gauge(it, findings) for it in findings if it.key in keys}
    return {key: gauge for key, gauge in found.items() if gauge.readings}


def _gauge(own: Finding, findings: Sequence[Finding]) -> Gauge:
    judgement, quoted = own.judgement, own.judgement.skill
    peers = [it for it in findings if _are_peers(own, it)]
    if own in peers and peers[1:]:
        peers.sort(key=lambda it: -(it.judgement.estimates[quoted].value or 0))
        shown = _spread(peers, own)
        readings = [_reading(it.about[0], it.judgement, quoted, it is own) for it in shown]
        some = f"{len(shown)} of the {len(peers)}, from highest to lowest. "
        return Gauge(readings, (some if shown != peers else "") + LEGEND)
    skills = [skill for skill, it in judgement.estimates.items() if it.value is not None]
    return Gauge(
        [
            _reading(opening(skill_name(skill)), judgement, skill, skill == quoted)
            for skill in sorted(skills, key=lambda skill: skill == OWN_TABLE)
        ],
        LEGEND,
    )


def _are_peers(own: Finding, other: Finding) -> bool:
    estimate = other.judgement.estimates.get(own.judgement.skill)
    return (
        other.judgement.threshold == own.judgement.threshold
        and len(other.about) == 1
        and (other is own or other.about != own.about)
        and estimate is not None
        and estimate.value is not None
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
