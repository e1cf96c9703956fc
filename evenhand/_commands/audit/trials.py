"""Trying changes against the firm findings: each alone, and then the best of each, together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from evenhand._commands.audit.aftermath import Aftermath
from evenhand._commands.audit.design import Design
from evenhand._commands.audit.probe import Probe
from evenhand._commands.playing import fresh_seed
from reports.audit.folder import Suggestion
from reports.audit.results import Item
from reports.audit.side_effects import left_of
from reports.questions import FINE, PROBLEM, Finding, Remedy, skill_name
from reports.questions.remedies import remedies_for
from reports.words.phrases import listed, opening
from sim.errors import InputError, command_line
from sim.runner.progress import tell
from sim.study.keys import set_flags

MOST_SUGGESTIONS = 3
SHARE_TO_SCREEN, SHARE_TO_CONFIRM = 0.5, 1.0  # of the audit's games


@dataclass(frozen=True)
class Choice:
    """The best remedy that was screened for a finding."""

    item: Item
    remedy: Remedy
    tried: list[str]

    @property
    def is_measured(self) -> bool:
        """A question with a survey costs too much to ask again, and measures its own remedy."""
        return bool(self.item.question.closer)


@dataclass
class Trials:
    design: Design
    probe: Probe

    def suggestions(self) -> dict[str, Suggestion]:
        """By finding. A change that does not help is dropped, and the rest are tried again."""
        choices, found = self._choices(), dict[str, Suggestion]()
        while choices:
            after = self._audit_with(choices)
            unproven = (it for it in choices if not it.is_measured)
            failed = [it for it in unproven if not _helps(it.item, after.findings)]
            if not failed:
                return found | self._confirmed(choices, after)
            for it in failed:
                text = "With these games, no change was shown to help."
                text += f" The best tried was {it.remedy.text}."
                found[it.item.finding.key] = Suggestion(text, it.tried)
            choices = [it for it in choices if it not in failed]
        return found

    def _choices(self) -> list[Choice]:
        choices: list[Choice] = []
        for item in self.probe.results.problems:
            if len(choices) < MOST_SUGGESTIONS and (choice := self._screened(item, choices)):
                choices.append(choice)
        return choices

    def _screened(self, item: Item, others: list[Choice]) -> Choice | None:
        """The mildest first, at the table that the finding quotes, until one is enough."""
        finding, taken = item.finding, _changes(others)
        remedies = [
            remedy
            for remedy in remedies_for(finding, self.design.facts, self.design.cell)
            if self._goes_with(remedy, taken)
        ]
        if item.question.closer:
            return next((Choice(item, it, []) for it in remedies if it in finding.remedies), None)
        if remedies:
            tell(f"Trying changes for: {finding.fault}")
        tried: list[tuple[Remedy, float]] = []
        for remedy in remedies:
            if (excess := self._excess_with(item, remedy)) is not None:
                tried.append((remedy, excess))
                if excess < 0:
                    break
        if not tried:
            return None
        return Choice(item, min(tried, key=lambda it: it[1])[0], [it.text for it, _ in tried])

    def _goes_with(self, remedy: Remedy, taken: Mapping[str, Any]) -> bool:
        """It undoes none of them, and together they leave no component newly dominated."""
        if any(taken.get(key, value) != value for key, value in remedy.changes.items()):
            return False
        try:
            together = self.design.changed({**taken, **remedy.changes})
        except InputError:
            return False
        return together.dominated <= self.design.dominated

    def _excess_with(self, item: Item, remedy: Remedy) -> float | None:
        """A change that only moves the fault to another seat has mended nothing."""
        found = self.probe.ask(
            item.question,
            lambda: self._variant(remedy.changes, is_final=False),
            item.finding.judgement.skill,
            item.finding.about,
        )
        if (own := found.get(item.finding.key)) is None:
            return None
        return max(
            it.judgement.excess() for it in found.values() if it is own or own.shares_cause(it)
        )

    def _variant(self, changes: Mapping[str, Any], is_final: bool) -> Design:
        design, purpose = self.design, "confirm" if is_final else "trial"
        study = design.study.changed({**changes, "seed": fresh_seed(design.cell.seed, purpose)})
        games = round(design.games * (SHARE_TO_CONFIRM if is_final else SHARE_TO_SCREEN))
        return Design(study, games, design.strong if is_final else design.strong.held())

    def _audit_with(self, choices: list[Choice]) -> Aftermath:
        tell(f"Auditing again after {listed(_texts(choices))}")
        return Aftermath(self.design, self._variant(_changes(choices), is_final=True), self.probe)

    def _confirmed(self, choices: list[Choice], aftermath: Aftermath) -> dict[str, Suggestion]:
        arguments, after = self.probe.results.record.command, aftermath.findings
        command = command_line(*arguments, *set_flags(_changes(choices))) if arguments else ""
        found = {}
        for choice in choices:
            finding = choice.item.finding
            now = None if choice.is_measured else after[finding.key].judgement
            is_fine = bool(now and now.statuses[finding.judgement.skill] == FINE)
            found[finding.key] = Suggestion(
                " ".join([_outcome(choice, after), *self._company(choice, choices)]),
                choice.tried,
                dict(choice.remedy.changes),
                is_fine and not left_of(finding, after.values()),
                aftermath.side_effects(finding),
                command,
                opening(choice.remedy.text),
                aftermath.harms,
            )
        return found

    def _company(self, choice: Choice, choices: list[Choice]) -> list[str]:
        others = [it for it in _texts(choices) if it not in _texts([choice])]
        company = f"the {len(others)} other suggestions" if others[1:] else listed(others)
        sentences = [f"It was tried together with {company}."] * bool(others)
        if any(question.closer for question, _ in self.probe.results.answers):
            sentences.append("Prices were not measured again; evenhand rebalance does that.")
        return sentences


def _changes(choices: Sequence[Choice]) -> dict[str, Any]:
    return {key: value for it in choices for key, value in it.remedy.changes.items()}


def _texts(choices: Sequence[Choice]) -> list[str]:
    return list(dict.fromkeys(it.remedy.text for it in choices))


def _helps(item: Item, after: Mapping[str, Finding]) -> bool:
    """By more than chance, at the table that the finding quotes, and not at another seat's cost."""
    old, now = item.finding.judgement, after.get(item.finding.key)
    if now is None or (new := now.judgement.estimates.get(old.skill)) is None or new.value is None:
        return False
    alike = (it for it in after.values() if now.shares_cause(it) and not it.is_aside)
    judged = (it.judgement for it in (now, *alike) if old.skill in it.judgement.estimates)
    gain = (old.excess() - max(it.excess(old.skill) for it in judged)) * old.unit
    return gain > (old.estimate.margin**2 + new.margin**2) ** 0.5


def _outcome(choice: Choice, after: Mapping[str, Finding]) -> str:
    change, old = opening(choice.remedy.text), choice.item.finding.judgement
    if choice.is_measured:
        return f"{change} moves it towards its fair price, measured twice on fresh deals."
    new = after[choice.item.finding.key].judgement
    limits = {FINE: "within the limit", PROBLEM: "still past the limit"}
    table = f" with {skill_name(old.skill)}" * (len(new.estimates) > 1)
    return (
        f"{change} takes this from {old.estimate} to {new.estimates[old.skill]}{table}, on fresh "
        f"deals. That is {limits.get(new.statuses[old.skill], 'near the limit')}."
    )
