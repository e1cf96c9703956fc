"""Keeping the luck of training out of what a change to the game is blamed or thanked for.

Two variants have different learners, who would differ even if the game were the same. So the later
one's learners play the earlier one too. If they show as much there, the change is not to blame.
"""

from collections.abc import Collection
from dataclasses import dataclass

from evenhand._commands.audit.design import Design
from evenhand._commands.audit.probe import Probe
from evenhand._commands.audit.strong import StrongPlay
from reports.audit.against import MENDED, NEW, UNREPEATED, WORSE, Earlier, snapshot, trend_of
from reports.audit.folder import Against
from reports.audit.results import Results
from reports.questions import Finding, Question


@dataclass(frozen=True)
class Control:
    """The earlier variant, with the later one's players. `edited` names the rows that differ."""

    earlier: Design
    players: StrongPlay
    probe: Probe
    edited: Collection[str]

    def find(self, finding: Finding, question: Question, skill: str) -> Finding | None:
        """They are no control for an edited row, since they have learned it as it now is."""
        study, games = self.earlier.study, self.earlier.games
        is_edited = finding.is_about_any(self.edited)
        if skill not in self.players.learns_at or question.closer or is_edited:
            return None
        found = self.probe.ask(question, lambda: Design(study, games, self.players), skill)
        return found.get(finding.key)

    def as_much_of(self, finding: Finding, question: Question) -> Earlier | None:
        """What they find there, unless the later variant has more of it."""
        found = self.find(finding, question, finding.judgement.skill)
        then = snapshot([found])[found.key] if found else None
        return None if trend_of(finding, then).kind in (NEW, WORSE) else then


def discount_training(results: Results, against: Against, control: Control) -> None:
    """The control's figure stands for the earlier variant's, or else casts doubt on a mend."""
    for item in results.items:
        if not (earlier := against.findings.get(item.finding.key)) or not item.trend:
            continue
        if item.is_new and (then := control.as_much_of(item.finding, item.question)):
            earlier["tables"] |= then["tables"]
        if item.kind == MENDED:
            found = control.find(item.finding, item.question, item.trend.skill)
            earlier[UNREPEATED] = bool(found and found.judgement.excess() <= 0)
