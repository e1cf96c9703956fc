"""Trying to refute each firm finding: under each declared assumption, and with other learners."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evenhand._commands.audit.design import Design
from evenhand._commands.audit.probe import Probe
from evenhand._commands.audit.strong import StrongPlay
from evenhand._commands.playing import fresh_seed
from reports.audit.folder import Flip
from reports.audit.results import Item
from reports.audit.standing import FIRM
from reports.questions import PROBLEM, Judgement, Question
from sim.runner.progress import tell
from sim.study.assumptions import Alternative, alternatives_to
from sim.study.keys import path_of, shown

GLANCE, LOOK = 0.1, 0.5  # of the audit's games
FEWEST_GAMES = 200  # in a glance
OTHER_LEARNERS = "strategies.learned.weights"


@dataclass
class Refuter:
    """For the problems that one question found at one table."""

    design: Design
    probe: Probe
    question: Question
    skill: str
    found: dict[str, Judgement]

    def flips(self) -> dict[str, list[Flip]]:
        flips: dict[str, list[Flip]] = {key: [] for key in self.found}
        alternatives = self._alternatives()
        if alternatives:
            tell(f"Trying {len(alternatives)} other assumptions: {self.question.title}")
        for alternative in alternatives:
            for key, now in self._flipped_by(alternative).items():
                flips[key].append(Flip(alternative.key, _words(alternative), str(now.estimate)))
        for key, now in self._unrepeated([it for it in flips if not flips[it]]).items():
            words = "with players who learned the game afresh"
            flips[key].append(Flip(OTHER_LEARNERS, words, str(now.estimate)))
        return flips

    def _alternatives(self) -> list[Alternative]:
        """What the study itself sets is the designer's word, and no assumption of ours.

        A question with a survey costs too much to be asked under each.
        """
        if self.question.closer:
            return []
        cell, decided = self.design.cell_at(self.skill), self.design.cell.overrides
        code = self.design.plain([self.skill]).code
        return [it for it in alternatives_to(cell, code) if it.key not in decided]

    def _flipped_by(self, alternative: Alternative) -> dict[str, Judgement]:
        """A flip must show twice: with the players in hand, and then with players who adapted."""
        strong = self.design.strong
        seats_them = self.question.skills and self.question.title not in strong.as_written
        suspects = self._glance(alternative)
        for share, players in ((LOOK, strong.held()), (1, strong if seats_them else strong.held())):
            now = self._ask(alternative.changes, share, players, f"{share}") if suspects else {}
            suspects = {
                key: now[key]
                for key in suspects
                if key in now and _has_flipped(self.found[key], now[key])
            }
        return suspects

    def _glance(self, alternative: Alternative) -> dict[str, Judgement]:
        """A few games clear those that are plainly still there, or that did not move at all."""
        now = self._ask(alternative.changes, GLANCE, self.design.strong.held(), "glance")
        return {
            key: now[key]
            for key, was in self.found.items()
            if key in now
            and not _is_past(was, now[key], by=now[key].estimate.margin)
            and now[key] != self._unchanged.get(key)
        }

    @cached_property
    def _unchanged(self) -> dict[str, Judgement]:
        return self._ask({}, GLANCE, self.design.strong.held(), "glance")

    def _unrepeated(self, keys: list[str]) -> dict[str, Judgement]:
        """What only one training shows may be that learner's quirk, however many games it plays."""
        strong = self.design.strong
        lone = {
            key: was
            for key, was in self.found.items()
            if key in keys
            and not any(
                it == PROBLEM for at, it in was.statuses.items() if at not in strong.learns_at
            )
        }
        # Learners who adapt the same bundled weights differ too little to be worth a survey.
        is_needless = self.question.closer and self.design.study.game.weights
        if not lone or is_needless or not (others := strong.second_opinion()):
            return {}
        tell(f"Checking with other learners, who were trained afresh: {self.question.title}")
        now = self._ask({}, 1, others, "other learners")
        agree = _is_past if self.question.closer else _agree  # a far price is only roughly known
        return {k: now[k] for k, was in lone.items() if k in now and not agree(was, now[k])}

    def _ask(
        self, changes: Mapping[str, Any], share: float, players: StrongPlay, purpose: str
    ) -> dict[str, Judgement]:
        design = self.design
        seed = {"seed": fresh_seed(design.cell.seed, "refuting", purpose)}
        games = max(round(design.games * share), min(design.games, FEWEST_GAMES))
        found = self.probe.ask(
            self.question,
            lambda: design.one_table(self.skill, {**changes, **seed}, games, players),
            self.skill,
        )
        return {key: finding.judgement for key, finding in found.items()}


def flips_of(items: Iterable[Item], design: Design, probe: Probe) -> dict[str, list[Flip]]:
    """For each problem that would otherwise be firm."""

    def place(item: Item) -> tuple[str, str]:
        return item.question.key, item.finding.judgement.skill

    firm = [it for it in items if it.standing.kind == FIRM]
    flips: dict[str, list[Flip]] = {}
    for (_, skill), group in itertools.groupby(sorted(firm, key=place), place):
        alike = list(group)
        found = {it.finding.key: it.finding.judgement for it in alike}
        if skill in design.cells:
            flips |= Refuter(design, probe, alike[0].question, skill, found).flips()
    return flips


def _words(alternative: Alternative) -> str:
    if alternative.key not in alternative.changes:
        return alternative.words
    name = path_of(alternative.key)[-1].replace("_", " ")
    return f'with "{name}" set to {shown(alternative.changes[alternative.key])}'


def _is_past(was: Judgement, now: Judgement, by: float = 0) -> bool:
    """The limit, and on the same side."""
    is_same_side = now.is_high == was.is_high or was.threshold.side != "both"
    return now.excess() * now.unit > by and is_same_side


def _gap(was: Judgement, now: Judgement) -> float:
    """Between the two figures, less what luck in the deals could explain."""
    old, new = was.estimate, now.estimate
    if old.value is None or new.value is None:
        return 0
    return abs(old.value - was.fair - new.value + now.fair) - math.hypot(old.margin, new.margin)


def _has_flipped(was: Judgement, now: Judgement) -> bool:
    """It is within the limit, or else it has shrunk and is no longer clearly past it."""
    return not _is_past(was, now) or (now.status != PROBLEM and _gap(was, now) > 0)


def _agree(was: Judgement, now: Judgement) -> bool:
    """Both are past the limit, and further from fair than they are from each other."""
    nearer = min(abs((it.estimate.value or 0) - it.fair) for it in (was, now))
    is_close = was.threshold.side == "short" or _gap(was, now) < nearer
    return _is_past(was, now) and is_close
