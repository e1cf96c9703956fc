"""What a longer round does."""

import polars as pl

from reports.figures import curves
from reports.measure.estimates import Quantity
from reports.questions import Answer, Evidence
from reports.spyfall.measures import (
    ENDING,
    RIGHT_GUESSES,
    SPY_WINS,
    cells_by,
    changes,
    levels,
    sign,
    spy_lead,
)
from reports.spyfall.words import LEAD, about, at, by_table, every_figure, named
from reports.words.phrases import listed

TIMEOUTS = Quantity("rounds", ENDING.is_in(["timeout_missed", "timeout_caught"]))
MINUTES = Quantity("rounds", pl.col("seconds") / 60, is_share=False, floor=0)
WINS = {
    1: "more time wins the spy more rounds",
    0: "more time makes no clear difference to who wins",
    -1: "more time wins the agents more rounds",
}
LEADS = {
    1: "the spy's lead over an agent grows",
    0: "the spy's lead over an agent does not clearly change",
    -1: "the spy's lead over an agent shrinks",
}


def minutes(evidence: Evidence) -> Answer | None:
    if not (cells := cells_by(evidence, "rules.minutes")):
        return None
    weakest, lead = evidence.skills[0], spy_lead(evidence.run.cells[0].players)
    shortest, longest = min(cells[weakest]), max(cells[weakest])
    gains, lead_gains = (changes(evidence, cells, shortest, it) for it in (SPY_WINS, lead))
    claims, lead_claims = (
        {skill: words[sign(row[longest], 2 * len(cells))] for skill, row in found.items()}
        for words, found in ((WINS, gains), (LEADS, lead_gains))
    )
    wins, leads, guesses, timeouts, played = (
        levels(evidence, cells, it) for it in (SPY_WINS, lead, RIGHT_GUESSES, TIMEOUTS, MINUTES)
    )
    timeout_shift, guess_shift, played_shift = (
        f"from {about(it[weakest][shortest])} to {about(it[weakest][longest])}"
        for it in (timeouts, guesses, played)
    )
    steps = [f"by {gain} with {length}" for length, gain in gains[weakest].items()]
    sentences = [
        f"With {shortest} minutes the spy wins {about(wins[weakest][shortest])} of rounds "
        f"{at(evidence, weakest)}. That changes {listed(steps)} minutes.",
        f"Going from {shortest} to {longest} minutes there takes time-outs {timeout_shift} of "
        f"rounds, right guesses {guess_shift}, and the minutes really played {played_shift}.",
        by_table(evidence, claims),
        by_table(evidence, lead_claims, "In the scores"),
    ]
    figure = curves(
        f"{claims[weakest].capitalize()} {at(evidence, weakest)}",
        named(evidence, wins),
        x_axis="Minutes in a round",
        y_axis="Rounds that the spy wins",
        fair=0.5,
        fair_label="even",
    )
    columns = {
        "spy wins": wins,
        "spy's lead": leads,
        "spy guesses right": guesses,
        "time runs out": timeouts,
        "minutes played": played,
    }
    grid = every_figure(evidence, "Rounds of each length", "Minutes", columns, LEAD)
    return Answer(sentences, figures=[figure], grids=[grid])
