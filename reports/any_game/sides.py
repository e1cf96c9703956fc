"""Does each side have an even chance?"""

from dataclasses import replace
from statistics import fmean
from typing import Any

import polars as pl

from reports.any_game.seats import GAMES, at_each_count
from reports.figures import Figure, points
from reports.measure.fair import HAS_WON, Fairness
from reports.measure.intervals import Estimate
from reports.measure.metrics import SIDE_WINS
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
from reports.words.phrases import listed, opening, percent

SIDE = Threshold("side", 0.05, "how far a side's share of the wins may be from an even one")
Team = tuple[int, str]  # the number of players, and a side


def study(subject: Subject) -> dict[str, Any] | None:
    """The seats' own study, so it costs no more games."""
    return None if subject.is_cooperative else at_each_count(subject)


def answer(evidence: Evidence) -> Answer | None:
    found: dict[tuple[Team, str], Estimate] = {}
    fair: dict[tuple[Team, str], float] = {}
    for cell in evidence.cells():
        wins, even = _measured(evidence, evidence.fairness(cell))
        for side, estimate in wins.items():
            key = (evidence.run.cells[cell].players, side), evidence.skill_of(cell)
            found[key], fair[key] = estimate, even[side]
    if not found:
        return None
    judgements = evidence.judge(found, SIDE, fair)
    own = next(iter(judgements))[0]
    shares = [
        f"{_name(evidence, side)} wins {it.estimates.get(evidence.main, it.estimate)}"
        for (players, side), it in judgements.items()
        if players == own
    ]
    summary = f"With {own} players, {listed(shares)} of {unit_won(evidence)}."
    sentences = [_headline(judgements), summary]
    if not evidence.run.declared.sides:
        sentences.append("The game declares no sides. These seats always won and lost together.")
    counts = sorted({players for players, _ in judgements})
    findings = [_finding(evidence, *pair) for pair in judgements.items()]
    figures = [_figure(evidence, count, judgements) for count in counts]
    return Answer(sentences, findings, figures, summary=summary)


def _measured(
    evidence: Evidence, fairness: Fairness
) -> tuple[dict[str, Estimate], dict[str, float]]:
    """Each side's share of the games that it was in, and an even share of those."""
    wins = evidence.measure(fairness.cell, fairness.side_wins) if fairness.side_wins else {}
    if len(wins) < 2:
        return {}, {}
    if not evidence.run.declared.sides:
        return wins, dict.fromkeys(wins, fmean(share.value or 0 for share in wins.values()))
    even = replace(SIDE_WINS, value=pl.col("win").mean().over("game", "round"))
    return wins, {k: it.value or 0 for k, it in evidence.measure(fairness.cell, even).items()}


def unit_won(evidence: Evidence) -> str:
    """What a side's share of the wins counts: games, or rounds."""
    sides = evidence.run.declared.sides
    return f"{evidence.run.facts['round_name']}s" if sides and sides.each_round else "games"


def _name(evidence: Evidence, side: str) -> str:
    return f'the side "{side}"' if evidence.run.declared.sides else f"the side of {side}"


def _headline(judgements: dict[Team, Judgement]) -> str:
    unfair = {players for (players, _), it in judgements.items() if it.status == PROBLEM}
    if unfair:
        return f"The sides are uneven with {listed([str(it) for it in sorted(unfair)])} players."
    if all(it.status == FINE for it in judgements.values()):
        return "Each side has an even chance."
    return "No side is clearly too far from an even chance."


def _finding(evidence: Evidence, team: Team, judgement: Judgement) -> Finding:
    players, side = team
    name, at_count = opening(_name(evidence, side)), {"players": players}
    table, column = "sides", pl.col("side")
    if not evidence.run.declared.sides:
        inferred = evidence.fairness(evidence.cell(judgement.skill, at_count)).side
        table, column = "seats", column if inferred is None else inferred
    shows_it = column.eq(side) & HAS_WON.eq(judgement.is_high)
    return Finding(
        f"side.{side}.of.{players}",
        judgement,
        fault=f"{name} wins too {'often' if judgement.is_high else 'seldom'} "
        f"with {players} players",
        fact=f"{name} wins {judgement.estimate} of {unit_won(evidence)} with {players} players, "
        f"where {percent(judgement.fair)} is even.",
        example=evidence.example_of(judgement, table, shows_it, keys=at_count),
        group="sides",
        is_aside=players != evidence.run.cells[0].players,
    )


def _figure(evidence: Evidence, players: int, judgements: dict[Team, Judgement]) -> Figure:
    sides = {side: it for (count, side), it in judgements.items() if count == players}
    series: dict[str, dict[str, Estimate]] = {}
    for side, judgement in sides.items():
        for skill, estimate in judgement.estimates.items():
            series.setdefault(skill_name(skill), {})[side] = estimate
    point = "no side is clearly favoured"
    if unfair := {side: it for side, it in sides.items() if it.status == PROBLEM}:
        worst = max(unfair, key=lambda side: (unfair[side].is_high, unfair[side].excess()))
        fault = "is favoured" if unfair[worst].is_high else "wins too seldom"
        point = f"{_name(evidence, worst)} {fault}"
    return points(
        f"With {players} players, {point}",
        series,
        axis=f"{opening(unit_won(evidence))} won",
        fair={side: it.fair for side, it in sides.items()},
        fair_label="even",
    )


QUESTION = Question("sides", "Are the sides even?", answer, study, [SIDE], games=GAMES)
