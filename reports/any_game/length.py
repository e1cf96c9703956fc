"""How long do games take?"""

from collections import Counter

import polars as pl

from reports.figures import histogram, points
from reports.measure.estimates import Quantity
from reports.measure.metrics import CAPPED, LENGTH
from reports.measure.ranking import highest
from reports.measure.spread import counts_of, quantile
from reports.questions import Answer, Evidence, Finding, Question, Threshold, skill_name

LONG = Threshold(
    "long_games", 0.05, "the share of games that may take over twice the usual time", "above", False
)
ROUNDS = pl.col("rounds")
TAIL = 0.95


def answer(evidence: Evidence) -> Answer:
    unit, main = f"{evidence.run.facts['round_name']}s", evidence.main
    counts = {
        it: counts_of(evidence.run, evidence.cell(it), "games", "rounds") for it in evidence.skills
    }
    usual = {skill: quantile(it, 0.5) for skill, it in counts.items()}
    found = {
        ("", skill): evidence.measure(evidence.cell(skill), Quantity("games", 2 * it < ROUNDS))[
            None
        ]
        for skill, it in usual.items()
    }
    (judgement,) = evidence.judge(found, LONG).values()
    twice = 2 * usual[judgement.skill]
    finding = Finding(
        "long_games",
        judgement,
        fault="Too many games drag on",
        fact=f"{judgement.estimate} of games take more than {twice} {unit}, "
        "twice the usual length.",
        example=evidence.example(evidence.cell(judgement.skill), "games", twice < ROUNDS),
        group="slow",
    )
    capped = evidence.measure(evidence.cell(), CAPPED)[None]
    if (capped.value or 0) > 1 - TAIL:
        said = f"{capped} of games were stopped at the limit, so their true length is not known."
        return Answer([said], [finding])
    if len({rounds for it in counts.values() for rounds in it}) == 1:
        return Answer([f"Every game took the same number of {unit}: {usual[main]}."], [finding])
    tail = quantile(counts[main], TAIL)
    headline = f"Half of the games were over in {usual[main]} {unit}, and {TAIL:.0%} in {tail}"
    shown = Counter[int]()  # or a few endless games would squeeze the rest into a corner
    for rounds, games in counts[main].items():
        shown[min(rounds, 2 * tail)] += games
    figures = [
        histogram(
            headline,
            shown,
            x_axis=unit.capitalize(),
            marks={"half": usual[main], f"{TAIL:.0%}": tail},
            note=f"Longer games count as {2 * tail}." * (max(counts[main]) > 2 * tail),
        )
    ]
    means = {skill_name(skill): it for (_, skill), it in evidence.each_skill(LENGTH).items()}
    if len(means) > 1:
        slowest = highest(means)
        figures.append(points(f"Games were longest with {slowest}", means, axis=f"Mean {unit}"))
    dragging = f"{found['', main]} of games take more than twice the usual time."
    return Answer([f"{headline}.", dragging], [finding], figures)


QUESTION = Question("length", "How long does a game take?", answer, None, [LONG])
