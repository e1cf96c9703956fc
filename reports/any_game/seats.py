"""Does the order of play matter?"""

from typing import Any

import polars as pl

from reports.figures import Figure, points
from reports.measure.fair import HAS_WON, Fairness
from reports.measure.intervals import Estimate
from reports.measure.winners import Contest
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
GAMES = 8_000
SIDES_UNKNOWN = (
    "Wins are often shared, and the game does not say whether by ties or by teams. "
    "Declare its sides to settle this."
)
Place = tuple[int, int]  # the number of players, and a seat


def at_each_count(subject: Subject, fewest: int = 2) -> dict[str, Any] | None:
    """The designer's own number of players comes first."""
    counts = [count for count in (subject.cell.players, *subject.player_counts) if count >= fewest]
    return {"detail_deals": 0, "sweep": {"players": counts}} if counts else None


def study(subject: Subject) -> dict[str, Any] | None:
    return None if subject.is_cooperative else at_each_count(subject)


def answer(evidence: Evidence) -> Answer | None:
    found: dict[tuple[Place, str], Estimate] = {}
    fair: dict[tuple[Place, str], float] = {}
    unknown, as_sides = set(), set()
    for cell in evidence.cells():
        fairness, players = evidence.fairness(cell), evidence.run.cells[cell].players
        if _seats_are_sides(evidence, fairness):
            as_sides.add(players)
        elif fairness.has_rivals:
            shares = fairness.share_by("seat")
            for seat, estimate in evidence.measure(cell, fairness.wins(by="seat")).items():
                key = (players, seat), evidence.skill_of(cell)
                found[key], fair[key] = estimate, shares[seat]
                unknown |= {key} if fairness.contest == Contest.UNKNOWN else set()
    by_side = (
        f"With {listed([str(count) for count in sorted(as_sides)])} players each seat is always "
        "on the same side, so the sides are judged in place of the seats."
    )
    if not found:
        return Answer([by_side]) if as_sides else None
    judgements = evidence.judge(found, SEAT, fair, doubts=dict.fromkeys(unknown, SIDES_UNKNOWN))
    statuses = {
        count: {it.status for place, it in judgements.items() if place[0] == count}
        for count in sorted({players for players, _ in judgements})
    }
    sentences = [
        _headline(statuses),
        "Strategies take turns in each seat, so an edge is the seat's own.",
        *([by_side] if as_sides else []),
        *([SIDES_UNKNOWN] if unknown else []),
    ]
    figures = [_figure(count, judgements, it, evidence.main) for count, it in statuses.items()]
    return Answer(sentences, [_finding(evidence, *it) for it in judgements.items()], figures)


def _seats_are_sides(evidence: Evidence, fairness: Fairness) -> bool:
    if fairness.side is None:
        return False
    places = pl.format("{} {}", "seat", fairness.side)
    seen = evidence.measure(fairness.cell, fairness.wins(by=places))
    return len(seen) == evidence.run.cells[fairness.cell].players


def _headline(statuses: dict[int, set[str]]) -> str:
    if unfair := [str(count) for count, it in statuses.items() if PROBLEM in it]:
        return f"Where you sit matters with {listed(unfair)} players."
    if all(it == {FINE} for it in statuses.values()):
        return "Every seat has a fair chance, at every number of players."
    return "No seat is clearly too far from fair."


def _finding(evidence: Evidence, place: Place, judgement: Judgement) -> Finding:
    players, seat = place
    shows_it = (pl.col("seat") == seat) & HAS_WON.eq(judgement.is_high)
    return Finding(
        f"seat.{seat}.of.{players}",
        judgement,
        fault=f"Seat {seat} is {'favoured' if judgement.is_high else 'at a disadvantage'} "
        f"with {players} players",
        fact=f"Seat {seat} of {players} wins {judgement.estimate} of games, "
        f"where {percent(judgement.fair)} is fair.",
        example=evidence.example_of(judgement, "seats", shows_it, keys={"players": players}),
        group="seats",
        label=f"Seat {seat}",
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
    fair = {f"seat {seat}": it.fair for seat, it in seats.items()}
    same = next(iter(fair.values())) if len({*fair.values()}) == 1 else fair
    return points(f"With {players} players, {point}", series, axis="Games won", fair=same)


QUESTION = Question("seats", "Is every seat fair?", answer, study, [SEAT], games=GAMES)
