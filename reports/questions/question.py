"""A designer's question: the study that it needs, and how it is answered from that study's run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from reports.measure.estimates import measure
from reports.measure.fair import fairness_of
from reports.measure.folder import RunFolder
from reports.measure.metrics import STRATEGY_WINS
from reports.questions.findings import Finding, Target, Threshold
from sim.declared.stored import Declared
from sim.sheets.spec import SheetSpec
from sim.study.cell import Cell, Entry

if TYPE_CHECKING:
    from reports.figures import Figure, Grid
    from reports.questions.evidence import Evidence


@dataclass(frozen=True)
class Answer:
    sentences: Sequence[str]  # plain text; the first is the short answer
    findings: Sequence[Finding] = ()
    figures: Sequence["Figure"] = ()
    grids: Sequence["Grid"] = ()
    summary: str = ""  # what a reader must be told even if nothing is wrong; it joins the verdict
    components: Sequence[Mapping[str, Any]] = ()  # the rows of `components` in the audit's JSON

    def __add__(self, other: "Answer") -> "Answer":
        return Answer(
            [*self.sentences, *other.sentences],
            [*self.findings, *other.findings],
            [*self.figures, *other.figures],
            [*self.grids, *other.grids],
            self.summary or other.summary,
            [*self.components, *other.components],
        )


NO_GAME_FINISHED = Answer(["This was not checked, for no game finished."])


@dataclass(frozen=True)
class Subject:
    """What is audited, for a question that works out its own study."""

    cell: Cell  # the designer's study, at one table of skill
    declared: Declared
    player_counts: Sequence[int]  # that the game allows
    tables: Mapping[str, Cell] = field(default_factory=dict)  # the game's three, weakest first
    strategies: Sequence[str] = ()  # the names of the game's quick ones
    plain: tuple[RunFolder, int] | None = None  # the run and number of `cell`, if it is played
    focus: Sequence[str] = ()  # if any, only findings that are `about` these are wanted
    surveyed: Sequence[Finding] = ()  # what the survey found, if this is a closer look
    sheets: Mapping[str, SheetSpec] = field(default_factory=dict)
    games: int = 0  # that a study which lists its own cells shares among them

    @property
    def is_cooperative(self) -> bool:
        """Whether several players all win or lose together, as declared or as they have played."""
        if sides := self.declared.sides:
            return sides.is_cooperative
        return bool(
            self.plain and self.cell.players > 1 and not fairness_of(*self.plain).has_rivals
        )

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
      It may list cells of its own making instead, which then share the question's `games`.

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
    study: str | Callable[[Subject], Mapping[str, Any] | list[Cell] | None] | None = None
    thresholds: Sequence[Threshold] = ()
    skills: bool | str = True
    games: int = 2_000  # in each cell of a quick audit, if it has a study; more effort plays more
    closer: int = 0
    targets: Sequence[Target] = ()
    replaces: str = ""  # the key of a question for any game, which this one answers better
    needs_strong_play: bool = False  # it is asked at the strongest table alone, if there is one
    pools_looks: bool = False  # its closer look measures all again, whatever the focus
    counts_seats: bool = False  # for cells of its own, `games` is of seats: fewer players play more
