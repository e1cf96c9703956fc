"""Which locations favour the spy, and which give themselves away."""

import polars as pl

from reports.any_game.assignments import of_table
from reports.any_game.assignments.contrast import Contrast
from reports.measure.estimates import Quantity
from reports.questions import Answer, Evidence, Finding, Threshold
from reports.spyfall.measures import ENDING, SPY_WINS
from reports.spyfall.words import at, named, where_clear

LOCATION = of_table.threshold("location")
GIVEAWAY = Threshold(
    "giveaway", 0.15, "how much more often than others a location may be guessed early", "above"
)
GUESSED_EARLY = Quantity("rounds", (ENDING == "guess_right") & (pl.col("seconds") <= 120))


def locations(evidence: Evidence) -> Answer | None:
    """The question of any assignment, put to the table that runs of every age have."""
    spy = of_table.Contender("", "the spy", SPY_WINS, rival="the agents")
    found = of_table.compared(evidence, "location", [spy], "rounds")
    return found and _with_source(found, evidence)


def giveaways(evidence: Evidence) -> Answer | None:
    if not (contrast := Contrast.of(evidence, "location", GUESSED_EARLY)):
        return None
    order = contrast.order
    clear = where_clear(evidence, contrast.gaps, order, 1, "Clearly easier to guess than the rest")
    sentences = [
        f"When agents hold nothing back {at(evidence)}, {order[0]} was the easiest to guess: the "
        f"spy named it within two minutes in {contrast.told(order[0], 'rounds')}.",
        *(clear or ["No location is clearly easier to guess than the rest, so this may be luck."]),
    ]
    judgements = evidence.judge(contrast.keyed, GIVEAWAY)
    findings = [
        Finding(
            f"giveaway.{place}",
            judgement,
            fault=f"{place} gives itself away",
            fact=f"When agents speak freely, the spy names {place} within two minutes in "
            f"{contrast.told(place, 'rounds', judgement)}, {at(evidence, judgement.skill)}.",
            about=[place],
            example=contrast.example(place, judgement),
            group=f"location.{place}",
        )
        for place, judgement in judgements.items()
    ]
    title = f"{order[0]} was guessed early most often, {at(evidence)}"
    axis = "Rounds with a right guess in two minutes"
    words = ("gives itself away", "hard to guess")
    grid = contrast.grid(axis, judgements, words, list(named(evidence, contrast.here)))
    return _with_source(
        Answer(sentences, findings, [contrast.figure(title, axis)], [grid]), evidence
    )


def _with_source(answer: Answer, evidence: Evidence) -> Answer:
    source = "This follows from how the topics sheet rates each location, and the bots' talk."
    if not evidence.run.cells[0].sheets["topics"].is_ours:
        return answer + Answer([source])
    caveat = "The bundled sheet is a model-labelled stand-in, not a fact about the real cards."
    return answer + Answer([f"{source} {caveat}"])
