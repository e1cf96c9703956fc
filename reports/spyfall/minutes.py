"""What a longer round does."""

from reports.estimates import Quantity
from reports.figures import Grid, curves
from reports.questions import Answer, Evidence
from reports.spyfall.common import (
    ENDING,
    MINUTES,
    SPY_POINTS,
    SPY_WINS,
    at,
    by_table,
    cells_by,
    change,
    levels,
    named,
    sign,
)

TIMEOUTS = Quantity("rounds", ENDING.is_in(["timeout_missed", "timeout_caught"]))
RIGHT_GUESSES = Quantity("rounds", ENDING == "guess_right")
COLUMNS = {
    "spy wins": SPY_WINS,
    "spy's points": SPY_POINTS,
    "spy guesses right": RIGHT_GUESSES,
    "ends by time-out": TIMEOUTS,
    "minutes played": MINUTES,
}
HELPS = {
    1: "more time helps the spy",
    0: "more time makes no clear difference to who wins",
    -1: "more time helps the agents",
}


def minutes(evidence: Evidence) -> Answer | None:
    if not (cells := cells_by(evidence, "rules.minutes")):
        return None
    weakest = evidence.skills[0]
    shortest, *longer = sorted(cells[weakest])
    gains = {
        skill: {it: change(evidence, row[shortest], row[it], SPY_WINS) for it in longer}
        for skill, row in cells.items()
    }
    claims = {skill: HELPS[sign(row[longer[-1]], len(cells))] for skill, row in gains.items()}
    found = {name: levels(evidence, cells, quantity) for name, quantity in COLUMNS.items()}

    def shift(name: str) -> str:
        return f"from {found[name][weakest][shortest]} to {found[name][weakest][longer[-1]]}"

    steps = " and ".join(f"by {gain} at {it}" for it, gain in gains[weakest].items())
    sentences = [
        f"Against {shortest} minutes, the spy's share of rounds changes {steps}, "
        f"{at(evidence, weakest)}.",
        f"From {shortest} to {longer[-1]} minutes there, time-outs go {shift('ends by time-out')} "
        f"of rounds, right guesses {shift('spy guesses right')}, and the minutes really played "
        f"{shift('minutes played')}.",
        by_table(evidence, claims),
    ]
    figure = curves(
        f"{claims[weakest].capitalize()} {at(evidence, weakest)}",
        named(evidence, found["spy wins"]),
        x_axis="Minutes in a round",
        y_axis="Rounds that the spy wins",
        fair=0.5,
        fair_label="even",
    )
    rows = [
        [name, length, *(column[skill][length] for column in found.values())]
        for skill, name in zip(cells, named(evidence, cells), strict=True)
        for length in cells[skill]
    ]
    grid = Grid("Rounds of each length", ["Table", "Minutes", *COLUMNS], rows, folded=True)
    return Answer(sentences, figures=[figure], grids=[grid])
