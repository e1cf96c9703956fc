"""Does the order of play matter?"""

from typing import Any

import polars as pl

from reports.figures import Figure, points
from reports.measure.intervals import Estimate
from reports.measure.metrics import SEAT_WINS
from reports.measure.names import percent
from reports.questions.findings import FINE, PROBLEM
from reports.questions.question import (
    Answer,
    Evidence,
    Finding,
    Question,
    Subject,
    Threshold,
    Verdict,
    listed,
    skill_name,
)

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
    verdicts = evidence.judge(found, SEAT, {place: 1 / place[0] for place, _ in found})
    counts = sorted({players for players, _ in verdicts})
    statuses = {
        count: {it.status for place, it in verdicts.items() if place[0] == count}
        for count in counts
    }
    unfair = [str(count) for count in counts if PROBLEM in statuses[count]]
    headline = "No seat is clearly too far from fair."
    if unfair:
        headline = f"Where you sit matters with {listed(unfair)} players."
    elif all(it == {FINE} for it in statuses.values()):
        headline = "Every seat has a fair chance, at every number of players."
    sentences = [headline, "Strategies take turns in each seat, so an edge is the seat's own."]
    figures = [_figure(count, verdicts, statuses[count], evidence.main) for count in counts]
    return Answer(sentences, [_finding(evidence, *it) for it in verdicts.items()], figures)


def _finding(evidence: Evidence, place: Place, verdict: Verdict) -> Finding:
    players, seat = place
    has_won = (pl.col("win") == 1) == verdict.is_high
    return Finding(
        f"seat.{seat}.of.{players}",
        verdict,
        fault=f"Seat {seat} is {'favoured' if verdict.is_high else 'at a disadvantage'} "
        f"with {players} players",
        fact=f"Seat {seat} of {players} wins {verdict.estimate} of games, "
        f"where {percent(1 / players)} is fair.",
        example=evidence.example(
            evidence.cell(verdict.skill, {"players": players}),
            "seats",
            (pl.col("seat") == seat) & has_won,
        ),
        group="seats",
        is_aside=players != evidence.run.cells[0].players,
    )


def _figure(players: int, verdicts: dict[Place, Verdict], statuses: set[str], main: str) -> Figure:
    seats = {seat: it for (count, seat), it in verdicts.items() if count == players}
    series: dict[str, dict[str, Estimate]] = {}
    for seat, verdict in seats.items():
        for skill, estimate in verdict.estimates.items():
            series.setdefault(skill_name(skill), {})[f"seat {seat}"] = estimate
    point = "every seat is close to fair" if statuses == {FINE} else "no seat is clearly unfair"
    if PROBLEM in statuses:
        unfair = {seat: it for seat, it in seats.items() if it.status == PROBLEM}
        worst = max(unfair, key=lambda seat: (unfair[seat].skill == main, unfair[seat].excess()))
        point = f"seat {worst} wins too {'often' if seats[worst].is_high else 'seldom'}"
    return points(f"With {players} players, {point}", series, axis="Games won", fair=1 / players)


QUESTIONS = [Question("seats", "Is every seat fair?", answer, study, [SEAT], games=8_000)]
