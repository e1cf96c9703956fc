"""Trying changes against a finding, and confirming the best of them on fresh deals."""

from collections.abc import Callable
from dataclasses import dataclass

from evenhand._commands.audit.design import Design
from evenhand._commands.playing import fresh_seed
from reports.audit.folder import Suggestion
from reports.audit.results import Item, Results, evidence_of
from reports.audit.side_effects import moved_metrics, other_problems
from reports.measure.folder import RunFolder
from reports.questions import FINE, PROBLEM, Finding, Remedy
from reports.questions.remedies import remedies_for
from sim.errors import InputError, command_line
from sim.runner.failure import GameError
from sim.runner.progress import tell
from sim.study import Plan
from sim.study.keys import set_flags

SHARES_OF_GAMES = {"trial": 0.5, "confirm": 1}


@dataclass(frozen=True)
class Trial:
    """How one finding's question comes out in one variant."""

    own: Finding
    findings: list[Finding]

    @property
    def kin(self) -> list[Finding]:
        """A change that only moves the fault to another seat has mended nothing."""
        return [it for it in self.findings if it is self.own or self.own.shares_cause(it)]

    @property
    def excess(self) -> float:
        return max(it.judgement.excess() for it in self.kin)


@dataclass
class Trials:
    design: Design
    results: Results
    play: Callable[[Plan], RunFolder]

    def of(self, item: Item) -> Suggestion | None:
        """Tries the mildest first, and stops at one that is enough."""
        remedies = remedies_for(item.finding, self.design.facts, self.design.cell)
        if remedies:
            tell(f"Trying changes for: {item.finding.fault}")
        tried: list[tuple[Remedy, Trial]] = []
        for remedy in remedies:
            if trial := self._trial(item, remedy, "trial"):
                tried.append((remedy, trial))
                if trial.excess < 0:
                    break
        if not tried:
            return None
        best, _ = min(tried, key=lambda pair: pair[1].excess)
        return self._confirmed(item, best, [remedy.text for remedy, _ in tried])

    def _confirmed(self, item: Item, remedy: Remedy, tried: list[str]) -> Suggestion:
        before, after = (self._trial(item, it, "confirm") for it in (None, remedy))
        if not before or not after or not _is_better(before.own, after.own):
            text = (
                f"With these games, no change was shown to help. The best tried was {remedy.text}."
            )
            return Suggestion(text, tried)
        old, new = before.own.judgement.estimate, after.own.judgement.estimate
        text = f"{remedy.text[0].upper()}{remedy.text[1:]} takes this from {old} to {new}"
        mends = after.own.judgement.status == FINE
        judgements = {FINE: "That is within the limit", PROBLEM: "That is still past the limit"}
        judgement = judgements.get(after.own.judgement.status, "That is near the limit")
        without_details = {"detail_deals": 0}
        variants = (self._variant(it, "confirm").changed(without_details) for it in (None, remedy))
        runs = [self.play(variant.plain([self.design.main])) for variant in variants]
        table = f"With {self.design.cell.players} players: " if item.finding.is_aside else ""
        effects = other_problems(before.findings, after.findings, item.finding)
        effects += [table + moved for moved in moved_metrics(*runs)]
        arguments = self.results.record.command
        command = command_line(*arguments, *set_flags(remedy.changes)) if arguments else ""
        text = f"{text}, on fresh deals. {judgement}."
        return Suggestion(text, tried, dict(remedy.changes), mends, effects, command)

    def _variant(self, remedy: Remedy | None, purpose: str) -> Design:
        seed = {"seed": fresh_seed(self.design.cell.seed, purpose)}
        study = self.design.study.changed({**(remedy.changes if remedy else {}), **seed})
        strong = self.design.strong if purpose == "confirm" else self.design.strong.held()
        return Design(study, round(self.design.games * SHARES_OF_GAMES[purpose]), strong)

    def _trial(self, item: Item, remedy: Remedy | None, purpose: str) -> Trial | None:
        """At the table where the finding was worst. None if the variant cannot be played."""
        question, finding, skill = item.question, item.finding, item.finding.judgement.skill
        try:
            design = self._variant(remedy, purpose)
            plan = (
                design.plain([skill])
                if not question.study
                else design.plan(question, self.results.plain, finding.about, only_at=skill)
            )
            run = plan and self.play(plan)
        except (InputError, GameError):
            return None
        answer = run and question.answer(evidence_of(question, run, self.results.record))
        findings = list(answer.findings) if answer else []
        return next((Trial(it, findings) for it in findings if it.key == finding.key), None)


def _is_better(before: Finding, after: Finding) -> bool:
    """By more than chance. The variants share their deals, so this errs on the safe side."""
    old, new = before.judgement, after.judgement
    margin = (old.estimate.margin**2 + new.estimate.margin**2) ** 0.5
    return new.estimate.value is not None and (old.excess() - new.excess()) * old.unit > margin
