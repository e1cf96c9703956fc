"""Trying to refute each firm finding: under each declared assumption, and with other learners."""

import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from evenhand._commands.audit.design import Design
from evenhand._commands.audit.probe import Probe
from evenhand._commands.audit.strong import StrongPlay
from evenhand._commands.playing import fresh_seed
from reports.audit.folder import Flip
from reports.audit.results import Item
from reports.audit.standing import FIRM
from reports.measure.intervals import family_level
from reports.questions import FINE, PROBLEM, Judgement, Question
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
            for key, now in self._flipped_by(alternative, len(alternatives)).items():
                flips[key].append(Flip(alternative.key, _words(alternative), str(now.estimate)))
        for key, now in self._unrepeated().items():
            words = "with players who learned the game afresh"
            flips[key].append(Flip(OTHER_LEARNERS, words, str(now.estimate)))
        return flips

    def _alternatives(self) -> list[Alternative]:
        """What the study itself sets is the designer's word, and no assumption of ours."""
        cell, decided = self.design.cell_at(self.skill), self.design.cell.overrides
        code = self.design.plain([self.skill]).code
        return [it for it in alternatives_to(cell, code) if it.key not in decided]

    def _flipped_by(self, alternative: Alternative, tried: int) -> dict[str, Judgement]:
        """A glance clears most. A flip must show twice, the last time with players who adapted."""
        strong, level = self.design.strong, family_level(tried)
        looks: list[tuple[float, StrongPlay, Callable[[Judgement, Judgement], bool]]] = [
            (GLANCE, strong.held(), lambda was, now: not _is_past(was, now)),
            (LOOK, strong.held(), lambda was, now: _has_flipped(was, now, level)),
        ]
        seats_them = self.question.skills and self.question.title not in strong.as_written
        if self.skill == strong.skill and strong.is_strong and seats_them:
            looks.append((LOOK, strong, lambda was, now: _has_flipped(was, now, level)))
        suspects = self.found
        for number, (share, players, is_suspect) in enumerate(looks):
            now = self._ask(alternative.changes, share, players, number) if suspects else {}
            suspects = {
                k: now[k] for k in suspects if k in now and is_suspect(self.found[k], now[k])
            }
        return suspects

    def _unrepeated(self) -> dict[str, Judgement]:
        """What only one training shows may be that learner's quirk, however many games it plays."""
        strong = self.design.strong
        lone = {
            key: was
            for key, was in self.found.items()
            if not any(
                it == PROBLEM for at, it in was.statuses.items() if at not in strong.learns_at
            )
        }
        if not lone or not (others := strong.second_opinion()):
            return {}
        tell(f"Asking other learners: {self.question.title}")
        now = self._ask({}, 1, others, "other learners")
        return {k: now[k] for k, was in lone.items() if k in now and not _agree(was, now[k])}

    def _ask(
        self, changes: Mapping[str, Any], share: float, players: StrongPlay, purpose: str | int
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


def flips_of(design: Design, probe: Probe) -> dict[str, list[Flip]]:
    """For each problem that would otherwise be firm. A question with a survey costs too much."""

    def place(item: Item) -> tuple[str, str]:
        return item.question.key, item.finding.judgement.skill

    items = [
        it for it in probe.results.items if it.standing.kind == FIRM and not it.question.closer
    ]
    flips: dict[str, list[Flip]] = {}
    for (_, skill), group in itertools.groupby(sorted(items, key=place), place):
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


def _is_past(was: Judgement, now: Judgement) -> bool:
    """The limit, and on the same side."""
    return now.excess() > 0 and (now.is_high == was.is_high or was.threshold.side != "both")


def _gap(was: Judgement, now: Judgement, level: float) -> float:
    """Between the two figures, less what luck in the deals could explain."""
    old, new = was.estimate.at(level), now.estimate.at(level)
    if old.value is None or new.value is None:
        return 0
    return abs(old.value - was.fair - new.value + now.fair) - math.hypot(old.margin, new.margin)


def _has_flipped(was: Judgement, now: Judgement, level: float) -> bool:
    return not _is_past(was, now) and (now.status == FINE or _gap(was, now, level) > 0)


def _agree(was: Judgement, now: Judgement) -> bool:
    """Both are past the limit, and further from fair than they are from each other."""
    nearer = min(abs((it.estimate.value or 0) - it.fair) for it in (was, now))
    is_close = was.threshold.side == "short" or _gap(was, now, family_level(1)) < nearer
    return _is_past(was, now) and is_close
