"""In Atlacoya, which bids pay?"""

from dataclasses import replace
from typing import Any

import polars as pl

from reports.figures import Grid, curves, points
from reports.measure.estimates import Quantity, Term, difference
from reports.measure.fair import fair_share
from reports.measure.intervals import Estimate, family_level
from reports.measure.metrics import STRATEGY_WINS
from reports.measure.ranking import highest
from reports.questions import (
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Subject,
    Threshold,
    skill_name,
)
from reports.questions.adopted import unless_adopted
from reports.words.phrases import listed
from reports.xalapa.common import POINTS, rests_on, sweeps_only, thinking_of
from sim.xalapa.rules import LOWEST_ATLACOYA_LEVEL

MINDLESS = Threshold(
    "fixed_bid",
    0.25,
    "how many points a day one unchanging bid may gain on the expected-value bidder",
    side="above",
)
THOUGHTFUL = "expected_value"
BIDDERS = ("cautious", "bold", THOUGHTFUL)
LABEL_POINTS = replace(POINTS, by="strategy", joined="seats")
BID_MET = Quantity("days", pl.col("failed") == 0, by="strategy", joined="seats")


def study(subject: Subject) -> dict[str, Any]:
    """As the bundled study, but with the designer's own number tiles and table of skill."""
    rules, thinking = subject.cell.rules, thinking_of(subject.cell)
    fixed = [
        {"name": "human", "label": f"always {bid}", "always_bid": bid, **thinking}
        for bid in rules["number_tiles"]
    ]
    return {
        "detail_deals": 0,
        "seating": "rotate",
        "strategies": [*({"name": name, **thinking} for name in BIDDERS), *fixed],
        "rules": {"variant": "atlacoya", "level": max(rules["level"] or 0, LOWEST_ATLACOYA_LEVEL)},
    }


def answer(evidence: Evidence) -> Answer | None:
    number = evidence.cell()
    cell = evidence.run.cells[number]
    scored = {it: evidence.measure(evidence.cell(it), LABEL_POINTS) for it in evidence.skills}
    fixed = {
        entry.params["always_bid"]: label
        for label, entry in cell.entries.items()
        if entry.params.get("always_bid")
    }
    has_played = all({*fixed.values(), THOUGHTFUL} <= it.keys() for it in scored.values())
    if not (fixed and has_played and sweeps_only(evidence)):
        return None
    by_bid = {it: {bid: scored[it][label] for bid, label in fixed.items()} for it in scored}
    best = {skill: highest(it) for skill, it in by_bid.items()}
    main, wins = by_bid[evidence.main], evidence.measure(number, STRATEGY_WINS)
    headline, top = _paying(main), best[evidence.main]
    sentences = [
        f"{headline}, at level {cell.rules['level'] or LOWEST_ATLACOYA_LEVEL}.",
        f"Always bidding {top} earned most here: {main[top]} points a "
        f"day. Choosing each bid by its expected value earns {scored[evidence.main][THOUGHTFUL]}.",
        "A rival who soon meets a low bid turns the timer, so these figures depend on the rivals.",
        *_by_skill(best),
        *rests_on(evidence, cell, "bid_plus", "bid_minus"),
    ]
    series = {skill_name(skill): it for skill, it in by_bid.items()}
    wins = dict(sorted(wins.items(), key=lambda item: -(item[1].value or 0)))
    figures = [
        curves(headline, series, x_axis="Bid", y_axis="Points a day", fair=0, fair_label="even"),
        points(
            f"Of these ways to bid, {next(iter(wins))} won most often",
            wins,
            axis="Games won",
            fair=fair_share(cell.players) if cell.players > 1 else None,
        ),
    ]
    met = evidence.measure(number, BID_MET)
    rows = [[label, scored[evidence.main][label], met[label], wins[label]] for label in wins]
    header = ["Bidder", "Points a day", "Bids met with no tile", "Games won"]
    gains = {(bid, it): _gain(evidence, it, label) for it in scored for bid, label in fixed.items()}
    findings = [_finding(evidence, fixed, *it) for it in evidence.judge(gains, MINDLESS).items()]
    return Answer(sentences, findings, figures, [Grid("Every bidder", header, rows, folded=True)])


def _paying(by_bid: dict[int, Estimate]) -> str:
    sure = {bid: it.at(family_level(len(by_bid))) for bid, it in sorted(by_bid.items())}
    paying = listed([str(bid) for bid, it in sure.items() if it.is_above(0)], "or")
    losing = listed([str(bid) for bid, it in sure.items() if it.is_below(0)], "or")
    gain = f"a bid of {paying} gains points" if paying else "no bid clearly gains points"
    return f"Made every day, {gain}" + (f" and a bid of {losing} loses them" if losing else "")


def _by_skill(best: dict[str, int]) -> list[str]:
    each = listed([f"{bid} with {skill_name(skill)}" for skill, bid in best.items()])
    return [f"The unchanging bid that earned most was {each}."] if len(best) > 1 else []


def _gain(evidence: Evidence, skill: str, label: str) -> Estimate:
    """A bidder's points a day, less those of the expected-value bidder."""
    thoughtful, other = (
        Term(
            evidence.run,
            evidence.cell(skill),
            replace(POINTS, where=pl.col("strategy") == it, joined="seats"),
        )
        for it in (THOUGHTFUL, label)
    )
    return difference(thoughtful, other)[None]


def _finding(evidence: Evidence, labels: dict[int, str], bid: int, judgement: Judgement) -> Finding:
    has_won = (pl.col("strategy") == labels[bid]) & (pl.col("win") == 1)
    return Finding(
        f"fixed_bid.{bid}",
        judgement,
        fault=f"In Atlacoya, always bidding {bid} beats thinking about the bid",
        fact=f"In Atlacoya, always bidding {bid} changes a day's points by {judgement.estimate}, "
        "beside weighing each day's chances.",
        example=evidence.example(evidence.cell(judgement.skill), "seats", has_won),
        group="bids",
        condition=unless_adopted(evidence, "always_bid", bid),
    )


QUESTION = Question("bids", "In Atlacoya, which bids pay?", answer, study, [MINDLESS], games=3000)
