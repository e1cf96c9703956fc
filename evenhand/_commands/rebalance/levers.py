"""Trying the game's levers against the firm findings that are not about prices."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import filterfalse

from evenhand._commands.audit.probe import Probe
from evenhand._commands.playing import Changes
from evenhand._commands.rebalance.audits import Audits
from evenhand._commands.rebalance.character import Character
from evenhand._commands.rebalance.draft import Draft, Step, firm
from evenhand._commands.rebalance.freedom import Freedom
from evenhand._commands.rebalance.moves import moves_of
from evenhand._commands.rebalance.prices import NO_FAIR_PRICE, Prices
from reports.any_game.components.prices.question import KEY
from reports.audit.results import Item, Results
from reports.questions import PROBLEM, Finding, Question
from reports.questions.remedies import remedies_for
from reports.words.phrases import counted
from sim.runner.progress import tell

MOST_TRIALS = 72  # between two audits
MOST_STEPS, MOST_FOR_A_STEP = 3, 12  # for one fault
SHARES = {"screen": 0.5, "confirm": 1.0}  # of an audit's games, by the purpose of the deals
CLEAR = -0.25  # in thresholds: far enough inside the limit for other deals to agree
FAIR = -1  # likewise: fair itself
ASIDE = 0.5  # the weight of a finding about a setting that the study does not use

Found = Mapping[str, Finding]


@dataclass
class Levers:
    audits: Audits
    draft: Draft
    freedom: Freedom
    character: Character
    prices: Prices
    _hopeless: set[str] = field(default_factory=set)  # findings for which every change failed

    def mend(self, results: Results) -> None:
        """`results` are of the latest whole audit. Prices may have moved since."""
        self._probe, self._trials = Probe(results, self.audits.trials), 0
        waiting = [it for it in firm(results) if it.question.key != KEY]
        while waiting:
            item = waiting[0]
            keys = [it.finding.key for it in results.items if _is_of(item, it.finding)]
            waiting = [it for it in waiting if it.finding.key not in keys]
            if self.prices.has_no_fair_price(item.finding.about):
                self.draft.excuse(keys, NO_FAIR_PRICE)
            elif item.finding.key not in self._hopeless:
                self.draft.excuse(keys, self._mend(item, keys))

    def _mend(self, item: Item, keys: list[str]) -> str:
        """Step by step. Returns why it went no further, unless the fault seems to be gone."""
        if not (candidates := self._candidates(item.finding)):
            return "Nothing that may be moved bears on it."
        if all(map(self.prices.spoils, candidates)):
            return "To make it cheaper or richer would take it past its fair price."
        for _ in range(MOST_STEPS):
            now = self._ask(item, item.question, {}, "screen")
            if item.finding.key not in now or not _size(item, now, beyond=0):
                break
            most = min(MOST_FOR_A_STEP, MOST_TRIALS - self._trials)
            if not most:
                return "The trials ran out before it was mended."
            harmless = filterfalse(self.prices.spoils, self._candidates(now[item.finding.key]))
            if why_not := self._step(item, keys, list(harmless)[:most]):
                return why_not
        return ""

    def _step(self, item: Item, keys: list[str], candidates: list[Changes]) -> str:
        """Make the mildest change that is enough, or else the best, or else say why not."""
        if not candidates:
            return "All that may be moved for it has gone as far as it can."
        tell(f"Trying changes for: {item.finding.fault}")
        objections = []
        for changes in self._best_first(item, candidates):
            old, new = (self._ask(item, item.question, it, "confirm") for it in ({}, changes))
            if not _gains(item, old, new):
                break
            if not (objection := self._objection(item, changes)):
                self.draft.steps.append(_explained(item, keys, changes, old, new))
                return ""
            objections.append(objection)
        if objections:
            return f"The change that helps most would {objections[0]}."
        self._hopeless.update(keys)
        return f"No further change was shown to help, of {counted(len(candidates), 'trial')}."

    def _candidates(self, finding: Finding) -> list[Changes]:
        """The audit's own remedies, and then small moves of each lever."""
        design = self.audits.design(self.draft.changes)
        offered = [it.changes for it in remedies_for(finding, design.facts, design.cell)]
        moves = [] if finding.remedies else moves_of(self.freedom.levers, design.cell.rules)
        found: list[Changes] = []
        for changes in (*offered, *moves):
            if changes not in found and self.freedom.permits(changes):
                found.append(changes)
        return found

    def _best_first(self, item: Item, candidates: list[Changes]) -> list[Changes]:
        """Those that help. It stops at the first that is enough and keeps the game's character."""
        usual = _size(item, self._ask(item, item.question, {}, "screen"))
        tried: list[tuple[float, Changes]] = []
        for changes in candidates:
            self._trials += 1
            size = _size(item, self._ask(item, item.question, changes, "screen"))
            tried += [(size, changes)] if size < usual else []
            if not size and not self._objection(item, changes):
                return [changes]
        return [changes for _, changes in sorted(tried, key=lambda pair: pair[0])[:MOST_STEPS]]

    def _objection(self, item: Item, changes: Changes) -> str:
        if objection := self.character.objection(self.draft.with_(changes)):
            return objection
        answered = (question for question, _ in self._probe.results.answers)
        for question in (it for it in answered if it is item.question or not it.study):
            old, new = (self._ask(item, question, it, "confirm") for it in ({}, changes))
            for key, finding in new.items():
                was_fine = key in old and old[key].judgement.excess() <= 0
                is_other = not (finding.is_note or _is_of(item, finding))
                if was_fine and is_other and finding.judgement.status == PROBLEM:
                    return f"bring another fault: {finding.fault}"
        return ""

    def _ask(self, item: Item, question: Question, changes: Changes, purpose: str) -> Found:
        """At the table that the finding quotes."""
        every, finding = self.draft.with_(changes), item.finding
        return self._probe.ask(
            question,
            lambda: self.audits.design(every, purpose, share=SHARES[purpose]),
            finding.judgement.skill,
            finding.about,
        )


def _gains(item: Item, old: Found, new: Found) -> bool:
    """Whether by more than chance. The two share their deals, so this errs safely."""
    if (key := item.finding.key) not in old or key not in new:
        return False
    was, now = old[key].judgement, new[key].judgement
    gain = (_size(item, old, FAIR) - _size(item, new, FAIR)) * was.unit
    return gain > math.hypot(was.estimate.margin, now.estimate.margin)


def _explained(item: Item, keys: list[str], changes: Changes, old: Found, new: Found) -> Step:
    """By the part of the fault that it mends most, which may be another seat's by now."""
    gains = {
        key: _weight(it) * (it.judgement.excess() - new[key].judgement.excess())
        for key, it in old.items()
        if key in new and _is_of(item, it)
    }
    key = max(gains, key=gains.__getitem__)
    was, now = old[key].judgement.estimate, new[key].judgement.estimate
    other = "" if key == item.finding.key else f" Of the same fault: {old[key].fact}"
    took = f"On fresh deals, the change took that from {was} to {now}."
    reason = f"{item.finding.text}{other} {took}"
    return Step(changes, list(dict.fromkeys([key, *keys])), reason)


def _is_of(item: Item, finding: Finding) -> bool:
    """Whether one change should mend both, as it should for all the seats."""
    return finding.key == item.finding.key or item.finding.shares_cause(finding)


def _weight(finding: Finding) -> float:
    return ASIDE if finding.is_aside else 1


def _size(item: Item, found: Found, beyond: float = CLEAR) -> float:
    """Of the whole fault, in thresholds, for to move it to another seat is to mend nothing."""
    if item.finding.key not in found:
        return math.inf
    parts = (
        max(it.judgement.excess() - beyond, 0) * _weight(it)
        for it in found.values()
        if _is_of(item, it)
    )
    return math.hypot(*parts)
