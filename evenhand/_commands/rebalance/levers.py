"""Trying the game's levers against the firm findings that are not about prices."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from evenhand._commands.audit.probe import Probe
from evenhand._commands.playing import Changes
from evenhand._commands.rebalance.audits import Audits
from evenhand._commands.rebalance.character import Character
from evenhand._commands.rebalance.draft import Draft, firm
from evenhand._commands.rebalance.freedom import Freedom
from reports.any_game.components.prices.question import KEY
from reports.audit.results import Item, Results
from reports.questions import PROBLEM, Finding, Question
from reports.questions.remedies import remedies_for
from reports.words.phrases import counted
from sim.declared import Lever
from sim.runner.progress import tell

MOST_TRIALS, MOST_FOR_A_STEP = 48, 12
MOST_STEPS = 3  # for one finding
WHOLE_STEPS, FACTORS = (1, 2, 4), (1.1, 1.25, 1.5)
SHARE_TO_SCREEN = 0.5  # of an audit's games
CLEAR = -0.25  # in thresholds: far enough inside the limit for other deals to agree


@dataclass
class Levers:
    audits: Audits
    draft: Draft
    freedom: Freedom
    character: Character
    trials: int = 0

    def mend(self, before: Results) -> None:
        self.probe = Probe(before, lambda _, plan: self.audits.play(plan))
        for item in (it for it in firm(before) if it.question.key != KEY):
            for _ in range(MOST_STEPS):
                if not self._step(item):
                    break

    def _step(self, item: Item) -> bool:
        """Make the mildest change that is enough, or else the best, if fresh deals bear it out."""
        key, excuses = item.finding.key, self.draft.excuses
        if not self._candidates(item.finding):
            excuses.setdefault(key, "Nothing that may be moved bears on it.")
            return False
        now = self._ask(item, item.question, {}, "screen").get(key)
        if now is None or now.judgement.excess() <= 0:
            return False
        candidates = self._candidates(now)[: min(MOST_FOR_A_STEP, MOST_TRIALS - self.trials)]
        if not candidates:
            excuses.setdefault(key, "The trials ran out before it was reached.")
            return False
        tell(f"Trying changes for: {item.finding.fault}")
        excuses[key] = f"No change was shown to mend it, of {counted(len(candidates), 'trial')}."
        for changes in self._best_first(item, candidates):
            if objection := self._objection(item, changes):
                excuses[key] = f"The change that helps most would {objection}."
            else:
                if is_better := self._helps(item, changes):
                    self.draft.make(changes, item.finding.text)
                return is_better
        return False

    def _candidates(self, finding: Finding) -> list[Changes]:
        """The audit's own remedies, and then small moves of each lever."""
        design = self.audits.design(self.draft.changes)
        offered = [it.changes for it in remedies_for(finding, design.facts, design.cell)]
        moves = [] if finding.remedies else _moves(self.freedom.levers, design.cell.rules)
        found: list[Changes] = []
        for changes in (*offered, *moves):
            if changes not in found and self.freedom.permits(changes):
                found.append(changes)
        return found

    def _best_first(self, item: Item, candidates: list[Changes]) -> list[Changes]:
        """Those that help. It stops at the first that is enough and keeps the game's character."""
        usual = _excess(item, self._ask(item, item.question, {}, "screen"))
        tried: list[tuple[float, Changes]] = []
        for changes in candidates:
            self.trials += 1
            excess = _excess(item, self._ask(item, item.question, changes, "screen"))
            tried += [(excess, changes)] if excess < usual else []
            if excess < CLEAR and not self._objection(item, changes):
                return [changes]
        return [changes for _, changes in sorted(tried, key=lambda pair: pair[0])[:MOST_STEPS]]

    def _objection(self, item: Item, changes: Changes) -> str:
        if objection := self.character.objection(self.draft.with_(changes)):
            return objection
        answered = (question for question, _ in self.probe.results.answers)
        for question in (it for it in answered if it is item.question or not it.study):
            old, new = (self._ask(item, question, it, "confirm") for it in ({}, changes))
            for key, finding in new.items():
                was_fine = key in old and old[key].judgement.excess() <= 0
                if was_fine and finding.judgement.status == PROBLEM and not finding.is_note:
                    return f"bring another fault: {finding.fault}"
        return ""

    def _helps(self, item: Item, changes: Changes) -> bool:
        """By more than chance. The two share their deals, so this errs on the safe side."""
        old, new = (self._ask(item, item.question, it, "confirm") for it in ({}, changes))
        if (key := item.finding.key) not in old or key not in new:
            return False
        margin = sum(it[key].judgement.estimate.margin ** 2 for it in (old, new)) ** 0.5
        return (_excess(item, old) - _excess(item, new)) * old[key].judgement.unit > margin

    def _ask(
        self, item: Item, question: Question, changes: Changes, purpose: str
    ) -> dict[str, Finding]:
        """At the table that the finding quotes."""
        share, every = SHARE_TO_SCREEN if purpose == "screen" else 1, self.draft.with_(changes)
        finding = item.finding
        return self.probe.ask(
            question,
            lambda: self.audits.design(every, purpose, share=share),
            finding.judgement.skill,
            finding.about,
        )


def _excess(item: Item, found: Mapping[str, Finding]) -> float:
    """A change that only moves the fault to another seat has mended nothing."""
    if (own := found.get(item.finding.key)) is None:
        return float("inf")
    return max(it.judgement.excess() for it in found.values() if it is own or own.shares_cause(it))


def _moves(levers: list[Lever], rules: Mapping[str, Any]) -> list[Changes]:
    """The smallest first."""
    moves = [
        (size, {f"rules.{lever.rule}": value})
        for lever in levers
        for size, value in _near(rules[lever.rule])
        if value >= (0 if lever.low is None and rules[lever.rule] >= 0 else value)
    ]
    return [changes for _, changes in sorted(moves, key=lambda pair: pair[0])]


def _near(value: Any) -> Iterator[tuple[int, Any]]:
    if isinstance(value, bool):
        yield 0, not value
    elif isinstance(value, int):
        for size, step in enumerate(WHOLE_STEPS):
            reach = step * max(abs(value) // 10, 1)
            yield from ((size, value - reach), (size, value + reach))
    elif isinstance(value, float):
        for size, factor in enumerate(FACTORS):
            yield from ((size, float(f"{it:.3g}")) for it in (value / factor, value * factor))
