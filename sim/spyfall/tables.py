"""The table `rounds/`, and the metrics that are read from it."""

from collections.abc import Sequence

from sim.engine import Int8, Int16, Record, kernel
from sim.game import Metric, Table
from sim.spyfall.options import Rules
from sim.spyfall.rounds import spy_wins
from sim.spyfall.state import Ending, State

ENDINGS = {
    "timeout_missed": "time runs out and the spy is not caught",
    "guess_right": "the spy names the location",
    "accused_innocent": "an agent is convicted",
    "timeout_caught": "time runs out and the spy is caught",
    "guess_wrong": "the spy names the wrong location",
    "accused_spy": "an accusation convicts the spy",
}


class RoundRow(Record):
    round: Int8
    location: Int8
    dealer_seat: Int8
    spy_seat: Int8
    accuser_seat: Int8
    ending: Int8
    spy_won: bool
    seconds: Int16
    exchanges: Int16
    accusations: Int8
    spy_points: Int16
    agent_points: Int16
    dealer_points: Int16


@kernel
def write_round(state: State, rules: Rules, round: int, rows: Sequence[RoundRow]) -> int:
    ended, row = state.last_round, rows[0]
    row.round, row.location, row.ending = round, ended.location, ended.ending
    row.dealer_seat, row.spy_seat = ended.dealer + 1, ended.spy + 1
    row.accuser_seat, row.spy_won = ended.accuser + 1, spy_wins(ended.ending)
    row.seconds, row.exchanges, row.accusations = ended.seconds, ended.exchanges, ended.accusations
    row.spy_points, row.dealer_points = ended.points[ended.spy], ended.points[ended.dealer]
    row.agent_points = -row.spy_points
    for seat in range(rules.players):
        row.agent_points += ended.points[seat]
    return 1


ROUNDS = Table(
    name="rounds",
    row=RoundRow,
    write=write_round,
    most_rows=1,
    columns={
        "round": "The round, from 1.",
        "location": "Where it was set.",
        "dealer_seat": "Who dealt, and so asked first.",
        "spy_seat": "Who was the spy.",
        "accuser_seat": "Whose accusation ended the round before time ran out, or else 0.",
        "ending": f"How it ended: {', '.join(ENDINGS)}.",
        "spy_won": "Whether the spy won it.",
        "seconds": "How long the clock ran.",
        "exchanges": "The questions asked and answered.",
        "accusations": "The accusations made before time ran out, failed ones too.",
        "spy_points": "What the spy scored.",
        "agent_points": "What all the agents scored together.",
        "dealer_points": "What the dealer scored, in either role.",
    },
    labels={
        "location": lambda rules: rules.locations,
        "ending": lambda rules: [ending.name.lower() for ending in Ending],
    },
)

METRICS = (
    Metric("win_share.spy", "Rounds that the spy wins.", "rounds", "spy_won", watched=True),
    *(
        Metric(f"ending.{name}", f"Rounds in which {how}.", "rounds", "ending", name)
        for name, how in ENDINGS.items()
    ),
    Metric("round_seconds.mean", "Seconds in a round.", "rounds", "seconds", share=False, floor=0),
)
