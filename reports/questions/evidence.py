"""What a question answers from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from reports.measure.estimates import Estimates, Quantity, Term, difference, measure
from reports.measure.fair import Fairness, fairness_of
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.questions.examples import showing, typical
from reports.questions.findings import (
    OWN_TABLE,
    PROBLEM,
    Example,
    Judgement,
    Name,
    Threshold,
    judge,
)
from reports.questions.question import Question
from sim.study.cell import Cell

SKILL = "skill"  # the key that the audit adds to each cell


@dataclass
class Evidence:
    """A question's run folder, and the means to judge what is in it."""

    question: Question
    run: RunFolder
    limits: Mapping[str, float] = field(default_factory=dict)  # the study's own thresholds
    families: int = 0  # of judgements in the whole audit, which share one chance of a false alarm
    main_skill: str = OWN_TABLE  # the table that leads: the designer's choice, or the strongest
    survey: "Evidence | None" = None  # what came first, if this is a closer look
    trusted: Collection[str] = ()  # the tables at which a problem is the game's, and not a bot's
    tables: Mapping[str, Cell] = field(default_factory=dict)  # as an audit played them, by skill
    adapted: str | None = None  # the table whose players have learned or adapted to this variant
    _judged: set[str] = field(default_factory=set, init=False)

    def skill_of(self, cell: int) -> str:
        key = self.question.skills if isinstance(self.question.skills, str) else SKILL
        return str(self.run.cells[cell].keys.get(key, OWN_TABLE))

    @property
    def skills(self) -> list[str]:
        """The tables that were played, weakest first. There may be only one, perhaps OWN_TABLE."""
        return list(dict.fromkeys(map(self.skill_of, range(len(self.run.cells)))))

    @property
    def main(self) -> str:
        """The table to speak of first: the one that leads, or else the middle one."""
        skills = self.skills
        return self.main_skill if self.main_skill in skills else skills[len(skills) // 2]

    def cells(self, skill: str | None = None, keys: Mapping[str, Any] | None = None) -> list[int]:
        """The cells at a table of skill, or at any, whose swept values include `keys`."""
        return [
            number
            for number, cell in enumerate(self.run.cells)
            if skill in (None, self.skill_of(number))
            and all(cell.keys.get(key) == value for key, value in (keys or {}).items())
        ]

    def cell(self, skill: str | None = None, keys: Mapping[str, Any] | None = None) -> int:
        """The first such cell, at the main table unless another is named."""
        return self.cells(self.main if skill is None else skill, keys)[0]

    def case(self, skill: str, name: str) -> int:
        """The cell of one of the study's named cases."""
        return self.cell(skill, {"case": name})

    def cell_of_each(self) -> dict[str, int]:
        """Each table's one cell. There are none if something else was swept too."""
        cells = {skill: self.cell(skill) for skill in self.skills}
        return cells if len(cells) == len(self.run.cells) else {}

    def fairness(self, cell: int) -> Fairness:
        return fairness_of(self.run, cell)

    def measure(self, cell: int, quantity: Quantity) -> Estimates:
        return measure(self.run, cell, quantity)

    def difference(self, first: int, second: int, quantity: Quantity) -> Estimates:
        """The second cell's less the first's, on the same deals."""
        return difference(Term(self.run, first, quantity), Term(self.run, second, quantity))

    def limit(self, threshold: Threshold) -> float:
        return self.limits.get(threshold.name, threshold.default)

    def judge(
        self,
        estimates: Mapping[tuple[Name, str], Estimate],
        threshold: Threshold,
        fair: float | Mapping[Any, float] = 0.0,
        scale: float = 1.0,
        doubts: Mapping[tuple[Name, str], str] | None = None,
    ) -> dict[Name, Judgement]:
        """Judge estimates, keyed by (name, skill), allowing for how many the whole audit judges.

        Each of the question's thresholds is judged once, with all of its estimates together.
        `scale` is for a threshold that is a part of something, such as of a fair share.
        """
        if threshold not in self.question.thresholds or threshold.name in self._judged:
            raise ValueError(f'declare the threshold "{threshold.name}", and judge it only once')
        self._judged.add(threshold.name)
        main = self.main
        ordered = dict(sorted(estimates.items(), key=lambda item: item[0][1] != main))
        families = self.families or len(self.question.thresholds)
        limit = scale * self.limit(threshold)
        return judge(ordered, threshold, limit, fair, families, doubts, self.trusted)

    def each_skill(self, quantity: Quantity) -> dict[tuple[Any, str], Estimate]:
        """A quantity in each table's first cell, keyed as `judge` takes it."""
        return {
            (group, skill): estimate
            for skill in self.skills
            for group, estimate in self.measure(self.cell(skill), quantity).items()
        }

    def example(self, cell: int, table: str, where: pl.Expr, joined: str = "") -> Example | None:
        """A typical game among those that have such a row. `joined` is as for a Quantity."""
        return self.typical_of(cell, showing(self.run, cell, table, where, joined))

    def example_of(
        self,
        judgement: Judgement,
        table: str,
        where: pl.Expr,
        joined: str = "",
        keys: Mapping[str, Any] | None = None,
    ) -> Example | None:
        """Of a problem, at the table that it quotes. Nothing else is worth the search."""
        cells = self.cells(judgement.skill, keys) if judgement.status == PROBLEM else []
        return self.example(cells[0], table, where, joined) if cells else None

    def typical_of(self, cell: int, rows: pl.DataFrame) -> Example | None:
        """The rows name games, and perhaps a seat and a round of each."""
        return typical(self.run, cell, rows)


def skill_name(skill: str) -> str:
    """A table of skill, for a legend or a sentence."""
    return f"{skill} play" if skill else "your line-up"
