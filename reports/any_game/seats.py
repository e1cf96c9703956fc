"""Does the order of play matter?"""

from typing import Any

import polars as pl

from reports.figures import Figure, points
from reports.measure.fair import fair_share
from reports.measure.intervals import Estimate
from reports.measure.metrics import SEAT_WINS
from reports.questions import (
    FINE,
    PROBLEM,
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Subject,
    Threshold,
    skill_name,
)
from reports.words.phrases import listed, percent

SEAT = Threshold("seat", 0.02, "how far a seat's share of the wins may be from fair")
Place = tuple[int, int]  # the number of players, and a seat


def study(subject: Subject) -> dict[str, Any] | None:
    """The designer's own number of players comes first."""
    counts = [count for count in (subject.cell.players, *subject.player_counts) if count > 1]
    return {"detail_deals": 0, "sweep": {"players": counts}} if counts else None


def answer(evidence: Evidence) -> Answer:
    found = {
        ((evidence.run.cells[cell].players, seat), evidence.skill_of(cell)): estimate
        for cell in evidence.cells()
        for seat, estimate in evidence.measure(cell, SEAT_WINS).items()
    }
    judgements = evidence.judge(found, SEAT, {place: fair_share(place[0]) for place, _ in found})
    counts = sorted({players for players, _ in judgements})
    statuses = {
        count: {it.status for place, it in judgements.items() if place[0] == count}
        for count in counts
    }
    unfair = [str(count) for count in counts if PROBLEM in statuses[count]]
    headline = "No seat is clearly too far from fair."
    if unfair:
        headline = f"Where you sit matters with {listed(unfair)} players."
    elif all(it == {FINE} for it in statuses.values()):
        headline = "Every seat has a fair chance, at every number of players."
    sentences = [headline, "Strategies take turns in each seat, so an edge is the seat's own."]
    figures = [_figure(count, judgements, statuses[count], evidence.main) for count in counts]
    return Answer(sentences, [_finding(evidence, *it) for it in judgements.items()], figures)


def _finding(evidence: Evidence, place: Place, judgement: Judgement) -> Finding:
    players, seat = place
    has_won = (pl.col("win") == 1) == judgement.is_high
    return Finding(
        f"seat.{seat}.of.{players}",
        judgement,
        fault=f"Seat {seat} is {'favoured' if judgement.is_high else 'at a disadvantage'} "
        f"with {players} players",
        fact=f"Seat {seat} of {players} wins {judgement.estimate} of games, "
        f"where {percent(fair_share(players))} is fair.",
        example=evidence.example(
            evidence.cell(judgement.skill, {"players": players}),
            "seats",
            (pl.col("seat") == seat) & has_won,
        ),
        group="seats",
        is_aside=players != evidence.run.cells[0].players,
    )


def _figure(
    players: int, judgements: dict[Place, Judgement], statuses: set[str], main: str
) -> Figure:
    seats = {seat: it for (count, seat), it in judgements.items() if count == players}
    series: dict[str, dict[str, Estimate]] = {}
    for seat, judgement in seats.items():
        for skill, estimate in judgement.estimates.items():
            series.setdefault(skill_name(skill), {})[f"seat {seat}"] = estimate
    point = "every seat is close to fair" if statuses == {FINE} else "no seat is clearly unfair"
    if PROBLEM in statuses:
        unfair = {seat: it for seat, it in seats.items() if it.status == PROBLEM}
        worst = max(unfair, key=lambda seat: (unfair[seat].skill == main, unfair[seat].excess()))
        point = f"seat {worst} wins too {'often' if seats[worst].is_high else 'seldom'}"
    return points(
        f"With {players} players, {point}", series, axis="Games won", fair=fair_share(players)
    )


QUESTIONS = [Question("seats", "Is every seat fair?", answer, study, [SEAT], games=8_000)]
