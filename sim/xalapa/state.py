"""The state of a game, what a seat sees of it, and the actions."""

from enum import IntEnum
from typing import Annotated

from sim.engine import Int8, Int16, Int32, Record, kernel
from sim.game import BaseState
from sim.xalapa.decks import Deck
from sim.xalapa.exact import Search
from sim.xalapa.puzzle import MOST_CHALLENGES, Challenge, Puzzle
from sim.xalapa.rules import DECKS, MOST_TILES, SEATS


class Phase(IntEnum):
    """The parts of a day. In each, the seats answer in turn without seeing each other's answer."""

    BID = 0  # Atlacoya: choose a number tile
    THINK = 1  # say when you would call "done"; or give a placement, and never call
    PLACE = 2  # if you named a time: give the placement that you held when your time ran out
    CHECK = 3  # Atlacoya: cover a failed challenge, or take the plus or the minus points


COVER, TAKE_PLUS, TAKE_MINUS = 0, 1, 2
NEVER = 2**30  # as a number of steps


@kernel
def call_after(steps: int) -> int:
    """The action of calling "done" after so many steps of thought, which may be NEVER."""
    # This sets over thirty bits, and so is no placement.
    return ~min(max(steps, 0), NEVER)


@kernel
def is_call(action: int) -> bool:
    return 0 <= ~action <= NEVER


class Effort(Record):
    """What one seat has done today."""

    bid: int
    call: int  # the step after which it calls, or NEVER
    has_placed: bool
    steps: int  # that it had time for
    turned_timer: bool
    stones: int
    failed: int  # challenges, as bits
    covered: int  # those of them that have a mistake tile
    is_settled: bool
    tiles_spent: int
    points: int


class Seat(Record):
    speed: float
    board: int
    side: int  # into Rules.sides
    score: int
    tiles: int
    today: Effort


class DayRow(Record):
    day: Int16
    seat: Int8
    board: Int8
    side: Int8
    stones: Int8
    failed: Int8
    points: Int16
    failed_bits: Int8
    called: Int8
    steps: Int32
    bid: Int8
    tiles_spent: Int8


class Layout(Record):
    """The challenges on the main board."""

    pattern: int
    challenges: Annotated[list[Challenge], MOST_CHALLENGES]


class Solo(Record):
    """What a lone player is measured against."""

    search: Search
    puzzle: Puzzle
    tiles_needed: Annotated[list[int], MOST_CHALLENGES + 1]  # today, for each bid
    best: Annotated[list[int], MOST_TILES + 1]  # total so far, if so many tiles may be spent


class State(BaseState):
    phase: int
    seats: Annotated[list[Seat], SEATS]
    decks: Annotated[list[Deck], DECKS]
    layout: Layout
    puzzle: Puzzle  # working space: that of the seat in hand
    solo: Solo
    # The day that ended last, for the tables and for replays.
    last_layout: Layout
    last_rows: Annotated[list[DayRow], SEATS]


class View(Record):
    """All that one seat knows.

    Attributes:
        puzzle: It has no challenges during a blind bid, and after any bid only those bid for.
        steps: Of thought: for the look, at most today, or in the end, as the phase may be.
        scores: As the day began, and likewise `tiles`.
        bids: 0 until all have bid.
        failed: While checking, the challenges that it failed, as bits.
        covered: Those of them that it has covered.
    """

    seat: int
    day: int
    phase: int
    puzzle: Puzzle
    steps: int
    scores: Annotated[list[int], SEATS]
    tiles: Annotated[list[int], SEATS]
    bids: Annotated[list[int], SEATS]
    failed: int
    covered: int
