"""Xalapa's own tables and metrics."""

from sim.engine import Int8, Int16, Record, copy, kernel
from sim.engine.bits import count_bits
from sim.game import Metric, Table
from sim.xalapa.puzzle import FACES, MOST_CHALLENGES, PATTERN
from sim.xalapa.rules import SEATS, Rules
from sim.xalapa.state import DayRow, State

FIRST_PATTERN_CARD = len(FACES)  # in the list of names for `bottom`


class ChallengeRow(Record):
    day: Int16
    position: Int8
    top: Int16
    bottom: Int16


@kernel
def note_day(state: State, rules: Rules) -> None:
    """Keep what the tables need, for the next day is laid out before they are written."""
    copy(state.last_layout, state.layout)
    for seat in range(rules.players):
        player, row = state.seats[seat], state.last_rows[seat]
        today = player.today
        row.day, row.seat = state.round, seat + 1
        row.board, row.side = player.board, rules.side_numbers[player.side]
        row.stones, row.points = count_bits(today.stones), today.points
        row.failed, row.failed_bits = count_bits(today.failed), today.failed
        row.called, row.steps = int(today.turned_timer), today.steps
        row.bid, row.tiles_spent = today.bid, today.tiles_spent


@kernel
def write_days(state: State, rules: Rules, day: int, rows: list[DayRow]) -> int:
    for seat in range(rules.players):
        copy(rows[seat], state.last_rows[seat])
    return rules.players


@kernel
def write_challenges(state: State, rules: Rules, day: int, rows: list[ChallengeRow]) -> int:
    for index in range(rules.challenge_count):
        row, challenge = rows[index], state.last_layout.challenges[index]
        row.day, row.position = day, index + 1
        row.top, row.bottom = challenge.top, challenge.bottom
        if challenge.top == PATTERN:
            row.bottom = FIRST_PATTERN_CARD + state.last_layout.pattern
    return rules.challenge_count


DAYS = Table(
    name="days",
    row=DayRow,
    write=write_days,
    most_rows=SEATS,
    columns={
        "day": "The day, from 1.",
        "seat": "The seat, from 1.",
        "board": "The name of its board.",
        "side": "The side of that board.",
        "stones": "How many stones it placed.",
        "failed": "How many challenges it failed; in Atlacoya, of those that it bid for.",
        "points": "What the day added to its score.",
        "failed_bits": "Which challenges it failed: 1 for the first, plus 2, 4, 8... for the next.",
        "called": "1 if it turned the timer, by calling first, and otherwise 0.",
        "steps": "The steps of thought that it had before it called or its time ran out.",
        "bid": "Its bid in Atlacoya, and otherwise 0.",
        "tiles_spent": "The mistake tiles that it lost for good.",
    },
    labels={"board": lambda rules: rules.board_names},
)
CHALLENGES = Table(
    name="challenges",
    row=ChallengeRow,
    write=write_challenges,
    most_rows=MOST_CHALLENGES,
    columns={
        "day": "The day, from 1.",
        "position": "The challenge's place from the left, from 1.",
        "top": 'A count, a feature, or "pattern".',
        "bottom": "A count, a feature, or the name of the pattern card.",
    },
    detail=True,
    labels={"top": lambda rules: FACES, "bottom": lambda rules: [*FACES, *rules.pattern_names]},
)

METRICS = (
    Metric("day.points", "A player's points in a day.", "days", "points", share=False),
    Metric(
        "day.stones", "The stones that a player places.", "days", "stones", share=False, floor=0
    ),
    Metric(
        "day.failed", "The challenges that a player fails.", "days", "failed", share=False, floor=0
    ),
    Metric(
        "day.met_share",
        "Days on which a player meets every challenge (in Atlacoya, every one bid for).",
        "days",
        "failed",
        equals=0,
        watched=True,
    ),
    Metric("day.called_share", "How often a player turns the timer.", "days", "called"),
)
