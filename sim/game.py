"""What a game declares. The command line, validation, the loop and the reports follow from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal

from sim.declared import Action, Assignment, Components, Lever, OwnQuestion, Sides
from sim.declared.variables import R, S, V
from sim.engine.actions import Legal
from sim.engine.kernel import is_kernel
from sim.engine.records import Record
from sim.engine.streams import Stream
from sim.sheets.spec import Sheet, SheetSpec

MOST_PLAYERS = 8
PLAYING, FINISHED, CAPPED = 0, 1, 2

LineUp = Sequence[str | Mapping[str, Any]]  # as `strategies` in a study


class BaseRules(Record):
    """The base of a game's rule options, and of whatever `prepare` derives from its sheets."""

    players: int


class BaseState(Record):
    """The base of a game's state. The loop reads these three fields after every action.

    Attributes:
        seat: Who acts next, from 0.
        round: It starts at 1. Raise it when a new round begins.
        outcome: 0, until the game sets `FINISHED` or `CAPPED`.
    """

    seat: int
    round: int
    outcome: int


@dataclass
class Setup:
    """What a record's `prepare` may draw on.

    Attributes:
        players: How many are playing.
        sheets: Each sheet by name. Its `rows` are dicts of their columns.
        rules: The prepared rules, or None while it is the rules that are being prepared.
        weights: The bytes of a weights file, for the strategy `learned` alone.
    """

    players: int
    sheets: dict[str, Sheet] = field(default_factory=dict)
    rules: Any = None
    weights: bytes | None = None


@dataclass(frozen=True)
class Table:
    """One of a game's own tables. `cell`, `game` and `deal` are added to each row.

    Attributes:
        name: What it is called in the run's folder.
        row: A record with a field for each column.
        write: `write(state, rules, round, rows)` fills rows[0], rows[1]... and returns how many.
            It is called after the action that ended `round`, when the state may already have
            begun the next one.
        most_rows: The most that one call fills.
        columns: What each field of `row` means.
        each_round: If False, it is written once, at the game's end.
        detail: If True, it is kept only for the first `detail_deals` deals.
        labels: For each field that holds an index into a list of names, a function from the rules
            to that list. The field is stored as text.
    """

    name: str
    row: type[Record]
    write: Callable[..., int]
    most_rows: int
    columns: Mapping[str, str]
    each_round: bool = True
    detail: bool = False
    labels: Mapping[str, Callable[[Any], Sequence[str]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Metric:
    """The mean of a column of a whole table, or with `equals` the share of rows with that value.

    Attributes:
        share: Whether it lies between 0 and 1.
        floor: The least that a mean can be, such as 0 for a count.
        watched: Whether the drift gate watches it by default.
    """

    name: str
    doc: str
    table: str
    column: str
    equals: str | int | None = None
    share: bool = True
    floor: float | None = None
    watched: bool = False


@dataclass(frozen=True)
class Step:
    """One decision of a traced game, as plain records.

    Attributes:
        before: The state in which `seat` saw `view`, and chose `action` from `legal`.
        memory: The strategy's own, once it had decided.
        after: The state once the action was applied.
    """

    before: Any
    seat: int
    view: Any
    legal: Sequence[int]
    action: int
    memory: Any
    after: Any


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[S, R, V]):
    """A game: its facts, and its rules as a small state machine.

    It is compiled if `apply` is a kernel. Seats count from 0 in code, and from 1 in all output.

    Attributes:
        name: One word, by which studies and reports know it.
        players: The player counts that it allows.
        rules: Its options, as a subclass of `BaseRules`.
        state: All that there is to know about a game in play, as a subclass of `BaseState`.
        view: What one seat may know, as a subclass of `Record`.
        start: `start(state, rules, deal)` sets a game up. All chance derives from the key `deal`.
        legal: `legal(state, rules, legal)` calls `offer` with each action of `state.seat`.
        apply: `apply(state, rules, action)` carries an action out.
        observe: `observe(state, rules, seat, view)` writes all that the seat may know.
        score: `score(state, rules, seat)` is the seat's standing, at any time.
        allows: `allows(state, rules, action)` judges an action when `legal` offered none, there
            being too many.
        wins: `wins(state, rules, seat)`, for tie-breaks, sides and solo games. Without it the
            best scores win.
        imagine: `imagine(view, rules, rng, state)` fills a cleared state that the view's seat,
            which is to act, cannot tell from the true one. All that is hidden, and every
            stream, is drawn afresh from `rng`.
        terms: Options of a labelled strategy that the game itself enforces.
        sit: `sit(state, rules, seat, terms)` hands them over, before `start`.
        narrate: `narrate(steps, rules, names)` gives the lines of a replay, in plain Python.
        check: `check(state, rules)` asserts what must always hold, in plain Python.
        reshuffle: `reshuffle(state, rules, seat, rng)` changes at random all that the seat cannot
            know, in plain Python, to test its view.
        default_players: The count when a study gives none; the most allowed, if 0.
        low_score_wins: True or False, or a function of the rules.
        most_moves: A game that takes more is capped.
        sides: Which seats win together.
        assignments: What seats, or the table, are dealt from a sheet.
        actions: Each kind of action, by name.
        components: The sheets whose rows players take.
        levers: The rule options that may be moved to balance it.
        questions: Questions of its own, each of which is a section of the audit.
        family: The name under which an installed package lists strategies, questions and
            remedies for it. A copy of a game under another name keeps them by keeping this.
        notes: Rulings, stand-ins and assumptions that no option or sheet states, each as
            (mark, sentence).
        strategies: A one-file game's own, by name.
        line_up: Who plays when a study does not say.
        playout: The quick strategy with which `search` finishes imagined games.
        skills: Three tables, weakest first, each as the settings that make it, such as
            `{"strategies": [...]}`.
        strong_play: How an audit makes the strongest table: "learned", or "adapted", by tuning
            its bots' `tuned` options.
        weights: Files that `train` wrote for it. `learned` plays with the one that fits a study,
            and otherwise adapts the nearest.
    """

    name: str
    players: range
    rules: type[R] = BaseRules  # type: ignore[assignment]
    state: type[S]
    view: type[V]

    start: Callable[[S, R, int], None]
    legal: Callable[[S, R, Legal], None]
    apply: Callable[[S, R, int], None]
    observe: Callable[[S, R, int, V], None]
    score: Callable[[S, R, int], int]

    allows: Callable[[S, R, int], bool] | None = None
    wins: Callable[[S, R, int], bool] | None = None
    imagine: Callable[[V, R, Stream, S], None] | None = None
    terms: type[Record] = Record
    sit: Callable[[S, R, int, Any], None] | None = None

    narrate: Callable[[list[Step], R, list[str]], Iterable[str]] | None = None
    check: Callable[[S, R], None] | None = None
    reshuffle: Callable[[S, R, int, Stream], None] | None = None

    title: str = ""
    doc: str = ""
    version: int = 1
    default_players: int = 0
    low_score_wins: bool | Callable[[R], bool] = False
    round_name: str = "round"
    most_moves: int = 100_000
    sheets: tuple[SheetSpec, ...] = ()
    tables: tuple[Table, ...] = ()
    metrics: tuple[Metric, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()

    sides: Sides[S, R] | None = None
    assignments: Sequence[Assignment[S, R]] = ()
    actions: Sequence[Action] = ()
    components: Sequence[Components] = ()
    levers: Sequence[Lever] = ()
    questions: Sequence[OwnQuestion] = ()
    family: str = ""

    strategies: Mapping[str, Callable[..., int]] = field(default_factory=dict)
    line_up: LineUp = ("random",)
    playout: str = "random"
    skills: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    strong_play: Literal["learned", "adapted"] = "learned"
    weights: Sequence[Path] = ()

    @property
    def is_compiled(self) -> bool:
        """Whether `apply` is a kernel."""
        return is_kernel(self.apply)

    @property
    def is_won_by_sides(self) -> bool:
        """Whether it has sides that last the whole game."""
        return self.sides is not None and not self.sides.each_round

    def low_wins(self, rules: Any) -> bool:
        """Whether the lowest score wins under these rules."""
        low = self.low_score_wins
        return low(rules) if callable(low) else low
