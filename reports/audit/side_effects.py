"""What else a suggested change does."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reports.audit.against import NEW, WORSE, snapshot, trend_of
from reports.measure.folder import RunFolder
from reports.measure.intervals import family_level
from reports.measure.metrics import changes, metrics
from reports.measure.names import SEAT, STRATEGY, subject
from reports.questions import OWN_TABLE, PROBLEM, SKILL, Finding, skill_name

LEAST_SHARE, LEAST_PART_OF_A_MEAN = 0.01, 0.05
MOST_OF_A_KIND = 3
HEADINGS = {NEW: "A new problem", WORSE: "Worse"}


class Harm(NamedTuple):
    kind: str  # new, or worse
    finding: Finding


def worsened(before: Iterable[Finding], after: Iterable[Finding]) -> list[Harm]:
    """The problems that it makes, or makes worse."""
    earlier = snapshot(before)
    trends = ((trend_of(it, earlier.get(it.key)).kind, it) for it in after if not it.is_note)
    return [Harm(kind, it) for kind, it in trends if kind in HEADINGS]


def harms_told(harms: Sequence[Harm]) -> list[str]:
    return [
        sentence
        for kind, heading in HEADINGS.items()
        for sentence in _told(heading, [it.finding for it in harms if it.kind == kind])
    ]


def left_of(aim: Finding, after: Iterable[Finding]) -> list[str]:
    """Where else the fault still shows: at another table, or with another number of players."""

    def is_elsewhere(it: Finding) -> bool:
        if it.key == aim.key:
            return it.judgement.skill != aim.judgement.skill
        return aim.shares_cause(it)

    return _told("Still a problem", list(filter(is_elsewhere, after)))


def _told(heading: str, findings: list[Finding]) -> list[str]:
    problems = [it for it in findings if it.judgement.status == PROBLEM]
    problems.sort(
        key=lambda it: (it.judgement.skill not in it.judgement.trusted, -it.judgement.excess())
    )
    return [
        f"{heading}, with {skill_name(it.judgement.skill)}: {it.fact}"
        for it in problems[:MOST_OF_A_KIND]
    ]


def moved_metrics(old: RunFolder, new: RunFolder, skill: str) -> list[str]:
    """The largest that move beyond chance at one table, between two plain runs."""
    was, now = (
        [cell.keys.get(SKILL, OWN_TABLE) for cell in run.cells].index(skill) for run in (old, new)
    )
    levels, moved, names = metrics(old, was), changes((old, was), (new, now)), _names(old, was)
    sizes = {}
    for name in names.keys() & moved.keys():
        part = LEAST_PART_OF_A_MEAN * abs(levels[name].value or 0)
        least = LEAST_SHARE if moved[name].is_share else part
        if least and moved[name].at(family_level(len(moved))).differs_from(0):
            sizes[name] = abs(moved[name].value or 0) / least
    largest = sorted((name for name in sizes if sizes[name] >= 1), key=lambda it: (-sizes[it], it))
    units = {"length.mean": f" {old.facts['round_name']}s"}
    return [
        f"{names[name]} moves by {moved[name]}{units.get(name, '')}."
        for name in largest[:MOST_OF_A_KIND]
    ]


def _names(run: RunFolder, cell: int) -> dict[str, str]:
    """Of the metrics that a designer would ask about."""
    seats = [f"{SEAT}{seat}" for seat in range(1, run.cells[cell].players + 1)]
    shares = [*seats, *(STRATEGY + label for label in run.cells[cell].labels)]
    own = {it["name"]: it["doc"].rstrip(".") for it in run.facts["metrics"] if it["watched"]}
    usual = ("capped_share", "tie_share", "length.mean", *shares)
    return {name: subject(name) for name in usual} | own
