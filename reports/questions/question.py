"""A designer's questions: each declares the study that it needs, and answers from its run folder.

A game lists its own as the entry point `evenhand.questions`, under the game's name. For example:

    PLACE = Threshold("location", 0.05, "how far the spy's wins at a place may be from the rest")

    def answer(evidence: Evidence) -> Answer:
        found = evidence.each_skill(SPY_WINS)  # {(place, skill): estimate}
        findings = [
            Finding(
                f"location.{place}",
                verdict,
                fault=f"{place} favours the {'spy' if verdict.is_high else 'agents'}",
                fact=f"At {place} the spy wins {verdict.estimate} of rounds.",
                about=[place],
                example=evidence.example(
                    evidence.cell(verdict.skill), "rounds", pl.col("location") == place
                ),
            )
            for place, verdict in evidence.judge(found, PLACE, fair=0.4).items()
        ]
        return Answer(["The short answer comes first.", "Then more."], findings, [figure], [grid])

    QUESTIONS = [Question("places", "Which places favour the spy?", answer, thresholds=[PLACE])]

The audit adds to each finding at which skills it holds, how sure it is, and its commands.
"""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import polars as pl

from reports.measure.estimates import Estimates, Quantity, Term, difference, measure, rows_of
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.metrics import STRATEGY_WINS
from reports.questions.findings import OWN_TABLE, Example, Name, judge
from reports.questions.findings import Finding as Finding
from reports.questions.findings import Remedy as Remedy
from reports.questions.findings import Threshold as Threshold
from reports.questions.findings import Verdict as Verdict
from sim.catalog import entry_points
from sim.study.cell import Cell, Entry

if TYPE_CHECKING:
    from reports.figures import Figure, Grid

SKILL = "skill"  # the key that the audit adds to each cell
DEALS_SEARCHED = 2_000  # for an example


@dataclass(frozen=True)
class Answer:
    sentences: Sequence[str]  # plain text; the first is the short answer
    findings: Sequence[Finding] = ()
    figures: Sequence["Figure"] = ()
    grids: Sequence["Grid"] = ()


NO_GAME_FINISHED = Answer(["This was not checked, for no game finished."])


@dataclass(frozen=True)
class Subject:
    """What is audited, for a question that works out its own study."""

    cell: Cell  # the designer's study, at one table of skill
    player_counts: Sequence[int]  # that the game allows
    tables: Mapping[str, Cell] = field(default_factory=dict)  # the game's three, weakest first
    strategies: Sequence[str] = ()  # the names of the game's quick ones
    plain: tuple[RunFolder, int] | None = None  # the run and number of `cell`, if it is played
    focus: Sequence[str] = ()  # if any, only findings that are `about` these are wanted

    @property
    def best(self) -> Entry:
        """The table's strategy that wins most, or its last if it has not been played."""
        wins = measure(*self.plain, STRATEGY_WINS) if self.plain else {}
        label = max(wins, key=lambda it: wins[it].value or 0, default=self.cell.labels[-1])
        return self.cell.entries[label]


@dataclass(frozen=True)
class Question:
    """`study` says what must be played. It is one of:

    - None: the designer's study as it stands. `evenhand report` shows these for any plain run.
    - The name of a bundled study, "GAME/KEY", which holds `question = "KEY"`. It runs by itself,
      and `evenhand report` then shows the answer. The audit lays all that it sets, but for `games`
      and `seed`, over the designer's study: so set only what the question must.
    - A function from a Subject to such settings, or to None if the question does not apply.

    `skills` is True for the audit to play the study at each of the game's tables of skill (the
    study's settings win over theirs), False for the designer's table alone, or else the key that
    the study itself sweeps over the tables' names, such as "rules.table" or "case".

    A cell that the designer's sheets or rules cannot play is left out, so look with `cells`.

    With `closer`, the study is first a survey, at the designer's table alone. So many of its most
    suspect findings are then the `focus` of a closer look, at every table and on fresh deals.
    """

    key: str
    title: str
    answer: Callable[["Evidence"], Answer | None]  # None if it does not apply to these cells
    study: str | Callable[[Subject], Mapping[str, Any] | None] | None = None
    thresholds: Sequence[Threshold] = ()
    skills: bool | str = True
    games: int = 2_000  # in each cell of a quick audit, if it has a study; more effort plays more
    closer: int = 0


@dataclass
class Evidence:
    """A question's run folder, and the means to judge what is in it."""

    question: Question
    run: RunFolder
    limits: Mapping[str, float] = field(default_factory=dict)  # the study's own thresholds
    families: int = 0  # of judgements in the whole audit, which share one chance of a false alarm
    main_skill: str = OWN_TABLE  # the table that is the designer's own
    survey: "Evidence | None" = None  # what came first, if this is a closer look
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
        """The table to speak of first: the designer's own, or else the middle one."""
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
        fair: float | Mapping[Name, float] = 0.0,
        scale: float = 1.0,
    ) -> dict[Name, Verdict]:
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
        return judge(ordered, threshold, scale * self.limit(threshold), fair, families)

    def each_skill(self, quantity: Quantity) -> dict[tuple[Any, str], Estimate]:
        """A quantity in each table's first cell, keyed as `judge` takes it."""
        return {
            (group, skill): estimate
            for skill in self.skills
            for group, estimate in self.measure(self.cell(skill), quantity).items()
        }

    def example(self, cell: int, table: str, where: pl.Expr, joined: str = "") -> Example | None:
        """The first game that has such a row. `joined` is as for a Quantity."""
        deals = range(min(self.run.deals(cell, table), DEALS_SEARCHED))
        quantity = Quantity(table, pl.col("game"), where, joined=joined or None)
        rows = rows_of(Term(self.run, cell, quantity), deals)
        return self.first_of(cell, rows.filter(where)["game"])

    def first_of(self, cell: int, games: Iterable[int]) -> Example | None:
        first = min(games, default=None)
        return None if first is None else Example(self.run.path, cell, first)


def skill_name(skill: str) -> str:
    """A table of skill, for a legend or a sentence."""
    return f"{skill} play" if skill else "your line-up"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def seated(entry: Entry, label: str = "", **changes: Any) -> dict[str, Any]:
    """A strategy of a cell's line-up, as a study would list it."""
    table = {"name": entry.name, "label": label or entry.label}
    return table | entry.params | entry.terms | changes


def among(player: Mapping[str, Any], rivals: Cell) -> list[Mapping[str, Any]]:
    """A line-up with one seat for the player, in place of its own kind if the table is full."""
    others = [entry for entry in rivals.strategies if entry.name != player["name"]]
    pool = others if len(others) >= max(rivals.players - 1, 1) else rivals.strategies
    return [player, *map(seated, itertools.islice(itertools.cycle(pool), rivals.players - 1))]


def questions_of(game: str) -> list[Question]:
    """A game's own."""
    points = [point for point in entry_points("questions") if point.name == game]
    return [question for point in points for question in point.load()]


def answers_for(run: RunFolder) -> list[tuple[Question, Answer]]:
    """For a run's report: the question that it was played for, or those that any run answers."""
    questions = questions_of(run.cells[0].game)
    asked = [it for it in questions if it.key == run.manifest.notes.get("question")]
    if not asked and len(run.cells) == 1:
        asked = [it for it in questions if it.study is None]
    if not all(run.deals(cell) for cell in range(len(run.cells))):
        return []
    answers = [(it, it.answer(Evidence(it, run))) for it in asked]
    return [(question, answer) for question, answer in answers if answer]
