"""Keeping the luck of training out of what a change to the game is blamed for.

Two variants have different learners, who would differ even if the game were the same. So the later
one's learners play the earlier one too. If they show as much there, the change is not to blame.
"""

from collections.abc import Collection
from dataclasses import dataclass

from evenhand._commands.audit.design import Design
from evenhand._commands.audit.probe import Probe
from evenhand._commands.audit.strong import StrongPlay
from reports.audit.against import NEW, WORSE, Earlier, snapshot, trend_of
from reports.audit.results import Results
from reports.questions import Finding, Question


@dataclass(frozen=True)
class Control:
    """The earlier variant, with the later one's players."""

    earlier: Design
    players: StrongPlay
    probe: Probe

    def as_much_of(
        self, finding: Finding, question: Question, edited: Collection[str] = ()
    ) -> Earlier | None:
        """What they find there, unless the later variant has more of it."""
        skill, study, games = finding.judgement.skill, self.earlier.study, self.earlier.games
        if skill not in self.players.learns_at or question.closer:
            return None
        found = self.probe.ask(question, lambda: Design(study, games, self.players), skill)
        then = snapshot(found.values()).get(finding.key)
        return None if trend_of(finding, then, edited).kind in (NEW, WORSE) else then


def discount_training(results: Results, control: Control) -> None:
    """With --against, the control's figure then stands for the earlier variant."""
    against = results.record.against
    for item in results.items:
        earlier = against and item.is_new and against.findings.get(item.finding.key)
        if against and earlier:
            then = control.as_much_of(item.finding, item.question, against.rows)
            earlier["tables"] |= then["tables"] if then else {}
