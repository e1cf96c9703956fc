"""Rushing against building, and when to publish: one player's wins as one habit changes."""

from dataclasses import dataclass
from typing import Any

from reports.figures import curves
from reports.measure.fair import fair_share
from reports.measure.intervals import family_level
from reports.questions import Answer, Evidence, Question, Subject, skill_name
from reports.questions.line_ups import STUDIED_WINS, case

ANY_ROUND = "any round"


@dataclass(frozen=True)
class Habit:
    player: dict[str, Any]
    parameter: str
    rounds: tuple[int, ...]
    axis: str
    advice: str  # with a place for the best rounds
    ends: str  # with a place for what the first round tried costs, and the last

    def study(self, subject: Subject) -> dict[str, Any]:
        cases = [
            case(self._name(it), self.player | {self.parameter: it}, subject) for it in self.rounds
        ]
        return {"sweep": {"cases": cases}}

    def _name(self, round: int) -> str:
        return f"{self.parameter} {round}"

    def answer(self, evidence: Evidence) -> Answer:
        cells = {
            skill: {it: evidence.case(skill, self._name(it)) for it in self.rounds}
            for skill in evidence.skills
        }
        wins = {
            skill: {it: evidence.measure(cell, STUDIED_WINS)[None] for it, cell in row.items()}
            for skill, row in cells.items()
        }
        best = {skill: self._unbeaten(evidence, row) for skill, row in cells.items()}
        main = wins[evidence.main]
        headline = self.advice.format(best[evidence.main])
        if best[evidence.main] == ANY_ROUND:
            headline = "No round is clearly better than another"
        elsewhere = [f"{it} against {skill_name(skill)}" for skill, it in best.items()]
        sentences = [
            f"{headline}, against {skill_name(evidence.main)}.",
            self.ends.format(main[self.rounds[0]], main[self.rounds[-1]]),
            *[f"The best is {'; '.join(elsewhere)}."] * (len(best) > 1),
            "This is advice for one hand-written bot, with its other habits as they are.",
        ]
        figure = curves(
            headline,
            {f"against {skill_name(skill)}": it for skill, it in wins.items()},
            x_axis=self.axis,
            y_axis="Games won",
            fair=fair_share(evidence.run.cells[0].players),
        )
        return Answer(sentences, [], [figure])

    def _unbeaten(self, evidence: Evidence, cells: dict[int, int]) -> str:
        """The rounds that no other is shown to beat, allowing for every pair."""
        level = family_level(len(cells) * (len(cells) - 1) // 2)
        wins = {cell: evidence.measure(cell, STUDIED_WINS)[None] for cell in cells.values()}
        top = max(wins, key=lambda cell: wins[cell].value or 0)
        good = [
            round
            for round, cell in cells.items()
            if not evidence.difference(cell, top, STUDIED_WINS)[None].at(level).is_above(0)
        ]
        first, last = good[0], good[-1]
        if last == self.rounds[-1]:
            return ANY_ROUND if first == self.rounds[0] else f"round {first} or later"
        return f"round {first}" if first == last else f"any round from {first} to {last}"


BUILDING = Habit(
    {"name": "engine", "publish_from": 1, "upkeep": 0.3},
    "horizon",
    (0, 2, 4, 6, 8, 10, 14),
    "Last round of building the deck",
    "It is best to build until {}, and then to rush",
    "A player who rushes from the start wins {}, and one who builds until round 14 wins {}.",
)
PUBLISHING = Habit(
    {"name": "all_rounder", "hoarding": 0.0},
    "publish_from",
    (1, 3, 5, 7, 9, 12),
    "First round of publishing for prestige",
    "It is best to start publishing in {}",
    "A player who publishes every card with prestige from the start wins {}, and one who waits "
    "for round 12, or until the end is near, wins {}.",
)
QUESTIONS = [
    Question("building", "Is it better to rush, or to build?", BUILDING.answer, BUILDING.study),
    Question("publishing", "When should a player publish?", PUBLISHING.answer, PUBLISHING.study),
]
