"""Which locations favour the spy, and which give themselves away."""

from collections.abc import Mapping

import polars as pl

from reports.estimates import Quantity, Term, combine
from reports.figures import Figure, points
from reports.intervals import Estimate, family_level
from reports.questions import Answer, Evidence, Finding, Threshold, Verdict
from reports.spyfall.common import ENDING, at, level, listed, named, sign, value_of

LOCATION = Threshold(
    "location", 0.15, "how far the spy's share of rounds at a location may be from the others'"
)
GIVEAWAY = Threshold(
    "giveaway", 0.15, "how much more often than others a location may be guessed early", "above"
)
PLACE, SPY_WON = pl.col("location"), pl.col("spy_won")
GUESSED_EARLY = (ENDING == "guess_right") & (pl.col("seconds") <= 120)
MOST_NAMED = 5

Gaps = dict[str, dict[str, Estimate]]  # by table of skill, then by location


def locations(evidence: Evidence) -> Answer:
    gaps = _against_the_rest(evidence, SPY_WON)
    main = evidence.main
    top, *_, bottom = order = _ranked(gaps[main])
    sentences = [
        f"The spy did best at {top} and worst at {bottom}, {at(evidence, main)}: against all other "
        f"locations its share of rounds is {_strictly(gaps, main, top)} and "
        f"{_strictly(gaps, main, bottom)}.",
        _where_it_holds(evidence, gaps, order, 1, "Clearly good for the spy"),
        _where_it_holds(evidence, gaps, order[::-1], -1, "Clearly good for the agents"),
        _source(evidence),
    ]
    findings = [
        Finding(
            f"location.{place}",
            verdict,
            fault=f"{place} favours the {'spy' if verdict.is_high else 'agents'}",
            fact=f"At {place} the spy's share of rounds is {verdict.estimate} against the other "
            "locations.",
            about=[place],
            example=evidence.example(
                evidence.cell(verdict.skill),
                "rounds",
                PLACE.eq(place) & SPY_WON.eq(verdict.is_high),
            ),
        )
        for place, verdict in _judged(evidence, gaps, LOCATION).items()
    ]
    title = f"The spy did best at {top} and worst at {bottom}"
    return Answer(sentences, findings, [_plot(evidence, gaps, title, "The spy's wins")])


def giveaways(evidence: Evidence) -> Answer:
    gaps = _against_the_rest(evidence, GUESSED_EARLY)
    main = evidence.main
    order = _ranked(gaps[main])
    usual = level(evidence, evidence.cell(main), Quantity("rounds", GUESSED_EARLY))
    sentences = [
        f"When agents hold nothing back, the spy names the location within two minutes in {usual} "
        f"of rounds, {at(evidence, main)}. It did so most at {order[0]}: "
        f"{_strictly(gaps, main, order[0])} against the other locations.",
        _where_it_holds(evidence, gaps, order, 1, "Clearly easier to guess than the rest"),
        _source(evidence),
    ]
    findings = [
        Finding(
            f"giveaway.{place}",
            verdict,
            fault=f"{place} gives itself away",
            fact=f"When agents speak freely, the share of rounds in which the spy names {place} "
            f"within two minutes is {verdict.estimate} against the other locations.",
            about=[place],
            example=evidence.example(
                evidence.cell(verdict.skill), "rounds", PLACE.eq(place) & GUESSED_EARLY
            ),
        )
        for place, verdict in _judged(evidence, gaps, GIVEAWAY).items()
    ]
    title = f"{order[0]} was guessed early most often"
    return Answer(sentences, findings, [_plot(evidence, gaps, title, "Early right guesses")])


def _against_the_rest(evidence: Evidence, event: pl.Expr) -> Gaps:
    """How much more often something happens at each location than at all the others."""
    gaps = {}
    for skill in evidence.skills:
        cell = evidence.cell(skill)
        places = list(evidence.run.cells[cell].rows("locations"))
        sides = [
            [Term(evidence.run, cell, Quantity("rounds", event, where)) for where in (~here, here)]
            for here in (PLACE == place for place in places)
        ]
        found = combine(sides, (-1, 1))
        gaps[skill] = {place: it[None] for place, it in zip(places, found, strict=True)}
    return gaps


def _count(gaps: Gaps) -> int:
    return sum(map(len, gaps.values()))


def _strictly(gaps: Gaps, skill: str, place: str) -> Estimate:
    """With an interval that allows for its having been picked from so many."""
    return gaps[skill][place].at(family_level(_count(gaps)))


def _ranked(gaps: Mapping[str, Estimate]) -> list[str]:
    return sorted(gaps, key=lambda place: -value_of(gaps[place]))


def _judged(evidence: Evidence, gaps: Gaps, threshold: Threshold) -> dict[str, Verdict]:
    found = {(place, skill): it for skill, row in gaps.items() for place, it in row.items()}
    return evidence.judge(found, threshold)


def _where_it_holds(evidence: Evidence, gaps: Gaps, order: list[str], side: int, lead: str) -> str:
    tables = {
        place: sum(sign(row[place], _count(gaps)) == side for row in gaps.values())
        for place in order
    }
    always = [place for place, count in tables.items() if count == len(gaps)]
    sometimes = [place for place, count in tables.items() if 0 < count < len(gaps)]
    rest = f" Only at some tables: {_some_of(sometimes)}." if sometimes else ""
    return f"{lead} {at(evidence, *gaps)}: {_some_of(always)}.{rest}"


def _some_of(places: list[str]) -> str:
    more = [f"{len(places) - MOST_NAMED} more"] if len(places) > MOST_NAMED else []
    return listed([*places[:MOST_NAMED], *more] or ["none"])


def _source(evidence: Evidence) -> str:
    is_ours = "bundled" in evidence.run.cells[0].sheets["topics"].source.split(" + ")
    caveat = ", which is a model-labelled stand-in, not a fact about the real cards"
    return f"This follows from the topics sheet{caveat * is_ours}."


def _plot(evidence: Evidence, gaps: Gaps, title: str, what: str) -> Figure:
    order = _ranked(gaps[evidence.main])
    series = {skill: {place: _strictly(gaps, skill, place) for place in order} for skill in gaps}
    return points(
        title,
        named(evidence, series),
        axis=f"{what}, against the rest",
        fair=0,
        note="The intervals allow for there being so many locations to compare.",
    )
