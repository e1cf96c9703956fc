"""What a game declares. The command line, validation, the loop and the reports follow from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sim.engine.kernel import is_kernel
from sim.engine.records import Record
from sim.sheets.spec import Sheet, SheetSpec

MOST_PLAYERS = 8
PLAYING, FINISHED, CAPPED = 0, 1, 2

LineUp = Sequence[str | Mapping[str, Any]]  # as `strategies` in a study


class BaseRules(Record):
    """The base of a game's rule options, and of whatever `prepare` derives from its sheets."""

    players: int


class BaseState(Record):
    """The base of a game's state. The loop reads these three fields after every action."""

    seat: int  # who acts next, from 0
    round: int  # from 1; raise it when a new round begins
    outcome: int  # PLAYING, until the game sets FINISHED or CAPPED


@dataclass
class Setup:
    """What a record's `prepare` may draw on. `rules` is None while the rules are prepared."""

    players: int
    sheets: dict[str, Sheet] = field(default_factory=dict)
    rules: Any = None


@dataclass(frozen=True)
class Table:
    """One of a game's own tables. `cell`, `game` and `deal` are added to each row."""

    name: str
    row: type[Record]
    # write(state, rules, round, rows) fills rows[0], rows[1]... and returns how many. It is called
    # after the action that ended `round`, when the state may already have begun the next one.
    write: Callable[..., int]
    most_rows: int  # in one call
    columns: Mapping[str, str]  # what each field of `row` means
    each_round: bool = True  # or else once, at the game's end
    detail: bool = False  # kept only for the first `detail_deals` deals
    # Fields that hold an index into a list of names, given the rules, and are stored as text.
    labels: Mapping[str, Callable[[Any], Sequence[str]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Metric:
    """The mean of a column of a whole table, or with `equals` the share of rows with that value."""

    name: str
    doc: str
    table: str
    column: str
    equals: str | int | None = None
    share: bool = True  # it lies between 0 and 1
    floor: float | None = None  # of a mean that cannot be lower, such as 0 for a count
    watched: bool = False  # the drift gate watches it by default


@dataclass(frozen=True)
class Step:
    """One decision of a traced game, as plain records."""

    before: Any
    seat: int
    view: Any
    legal: Sequence[int]
    action: int
    memory: Any  # the strategy's own, once it had decided
    after: Any


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game: its facts, and its rules as a small state machine.

    It is compiled if `apply` is a kernel. Seats count from 0 in code, and from 1 in all output.
    """

    name: str
    players: range
    rules: type[BaseRules] = BaseRules
    state: type[BaseState]
    view: type[Record]

    start: Callable[..., None]  # (state, rules, deal): all chance derives from the key `deal`
    legal: Callable[..., None]  # (state, rules, legal): `offer` each action of state.seat
    apply: Callable[..., None]  # (state, rules, action)
    observe: Callable[..., None]  # (state, rules, seat, view): write all that the seat may know
    score: Callable[..., int]  # (state, rules, seat): its standing, at any time

    # (state, rules, action): judges the action when `legal` offered none, there being too many.
    allows: Callable[..., bool] | None = None
    # (state, rules, seat), for tie-breaks and solo games. Otherwise the best scores win.
    wins: Callable[..., bool] | None = None
    # (view, rules, rng, state): fill a cleared state that the view's seat, which is to act, cannot
    # tell from the true one. All that is hidden, and every stream, is drawn afresh from `rng`.
    imagine: Callable[..., None] | None = None
    # Options of a labelled strategy that the game itself enforces, and
    # sit(state, rules, seat, terms), which hands them over before `start`.
    terms: type[Record] = Record
    sit: Callable[..., None] | None = None

    # Plain Python, on plain records.
    narrate: Callable[..., Iterable[str]] | None = None  # (steps, rules, names), for `replay`
    check: Callable[..., None] | None = None  # (state, rules): asserts what must always hold
    # (state, rules, seat, rng): change at random all that the seat cannot know, to test its view.
    reshuffle: Callable[..., None] | None = None

    title: str = ""
    doc: str = ""
    version: int = 1
    default_players: int = 0  # the most allowed, if 0
    low_score_wins: bool | Callable[[Any], bool] = False  # or a function of the rules
    round_name: str = "round"
    most_moves: int = 100_000  # a game that takes more is capped
    sheets: tuple[SheetSpec, ...] = ()
    tables: tuple[Table, ...] = ()
    metrics: tuple[Metric, ...] = ()
    # Rulings, stand-ins and assumptions that no option or sheet states, as (mark, sentence).
    notes: tuple[tuple[str, str], ...] = ()

    strategies: Mapping[str, Callable[..., int]] = field(default_factory=dict)  # a one-file game's
    line_up: LineUp = ("random",)  # who plays when a study does not say
    playout: str = "random"  # the quick strategy with which `search` finishes imagined games
    # Three tables, weakest first, each as the settings that make it: {"strategies": [...], ...}.
    skills: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # How an audit makes the strongest table: by learning, or by tuning its bots' `tuned` options.
    strong_play: Literal["learned", "adapted"] = "learned"

    @property
    def is_compiled(self) -> bool:
        return is_kernel(self.apply)

    def low_wins(self, rules: Any) -> bool:
        low = self.low_score_wins
        return low(rules) if callable(low) else low
