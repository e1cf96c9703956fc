"""A log's games, once read. Nothing here holds a player's name, or any text that a user typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

SIDE = "side"


class UnusableError(Exception):
    """Why a logged game is skipped. It quotes no cell, for any cell may hold a name."""


@dataclass(frozen=True)
class Expected:
    """What the reader must know of the game."""

    titles: Sequence[str]
    counts: range
    usual_count: int
    round_name: str = "round"
    dealt: Mapping[str, Sequence[str]] = field(default_factory=dict)  # such as the factions
    sides_last_a_round: bool = False

    @property
    def sides(self) -> Sequence[str]:
        return self.dealt.get(SIDE, ())


@dataclass(frozen=True)
class Participant:
    """None is whatever the log does not say."""

    seat: int | None = None
    score: float | None = None
    won: bool | None = None
    dealt: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class LoggedGame:
    where: str  # "rows 3 to 5"
    players: Sequence[Participant]
    rounds: float | None = None
    winning_side: str | None = None


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str


@dataclass(frozen=True)
class Reading:
    """How one column was read."""

    column: str  # its letter
    heading: str  # empty unless it is one that we know, for it may be a name
    read_as: str


@dataclass(frozen=True)
class Log:
    source: str
    layout: str  # in words
    columns: Sequence[Reading]
    games: Sequence[LoggedGame]
    skipped: Sequence[Skipped]
    warnings: Sequence[str] = ()
