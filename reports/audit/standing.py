"""What a problem may claim: it is firm, conditional, accepted by the study, or only a note."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from reports.audit.folder import AuditRecord, Flip
from reports.measure.limits import matches
from reports.questions import FINE, PROBLEM, Condition, Finding, skill_name
from reports.words.phrases import listed
from sim.study.cell import Cell

FIRM, CONDITIONAL, ACCEPTED, NOTE = "firm", "conditional", "accepted", "note"
LINE_UP = "strategies"
MOST_FLIPS_TOLD = 3


@dataclass(frozen=True)
class Standing:
    kind: str = ""  # nothing, if it is no problem
    condition: Condition | None = None  # why it is conditional, or a note


def standing_of(
    finding: Finding, record: AuditRecord, tables: Mapping[str, Cell], fine: Collection[str] = ()
) -> Standing:
    """`fine` has the keys of the audit's other findings that are within their limits."""
    if finding.judgement.status != PROBLEM:
        return Standing()
    if any(accepts(pattern, finding.key) for pattern in record.accept):
        return Standing(ACCEPTED)
    if finding.is_only_a_note(record.against.rows if record.against else ()):
        return Standing(NOTE, finding.condition)
    wrong = [skill for skill, it in finding.judgement.statuses.items() if it == PROBLEM]
    aimless = {skill for skill, table in tables.items() if is_aimless(table)}
    if aimless.issuperset(wrong) and aimless < tables.keys() and finding.judgement.estimate.games:
        return Standing(NOTE, Condition([LINE_UP], "Only players who move at random show it."))
    condition = (
        finding.condition
        or next((it for key, it in finding.doubted_by.items() if key in fine), None)
        or _on_players(finding, record, tables)
        or _on_assumptions(record.flips.get(finding.key, []))
    )
    return Standing(CONDITIONAL if condition else FIRM, condition)


def accepts(pattern: str, key: str) -> bool:
    """A star stands for anything, and "seat.1" covers "seat.1.of.4"."""
    forms = key, re.sub(r"\.of\.\d+$", "", key)
    return any(matches(pattern.casefold(), it.casefold()) for it in forms)


def is_aimless(table: Cell) -> bool:
    return all(entry.name == "random" for entry in table.strategies)


def _on_players(
    finding: Finding, record: AuditRecord, tables: Mapping[str, Cell]
) -> Condition | None:
    judgement, strong = finding.judgement, record.strong_table
    if not judgement.estimate.games:
        return None
    if finding.needs_adapted_play and not (record.is_strong and judgement.skill == strong):
        words = "These players have not learned this game in full, and better ones may see more."
        return Condition([LINE_UP], words)
    if judgement.skill in record.trusted:
        return None
    if strong not in judgement.estimates:
        return Condition([LINE_UP], "It was seen with these bots, and no strong player was tried.")
    there = judgement.estimates[strong]
    words = f"It hangs on who plays: with {skill_name(strong)} it is {there}, within the limit."
    if judgement.statuses[strong] != FINE:
        words = f"With {skill_name(strong)} it is {there}, which is not clearly past the limit."
    return Condition(_differences(tables.get(judgement.skill), tables.get(strong)), words)


def _differences(one: Cell | None, other: Cell | None) -> list[str]:
    """The dotted keys that set two tables apart."""
    if not (one and other) or one.labels != other.labels:
        return [LINE_UP]
    theirs = other.settings()
    return [key for key, it in one.settings().items() if it != theirs.get(key)] or [LINE_UP]


def _on_assumptions(flips: list[Flip]) -> Condition | None:
    if not flips:
        return None
    told = [f"{it.words} the figure is {it.figure}" for it in flips[:MOST_FLIPS_TOLD]]
    told += [f"it also goes {listed([it.words for it in flips[MOST_FLIPS_TOLD:]])}"] * (
        len(flips) > MOST_FLIPS_TOLD
    )
    words = f"It is not shown to hold under every assumption: {'; '.join(told)}."
    return Condition(list(dict.fromkeys(it.key for it in flips)), words)
