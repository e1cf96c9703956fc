"""How often does a co-operative table win?"""

from typing import Any

from reports.any_game.seats import GAMES, at_each_count
from reports.figures import points
from reports.measure.fair import HAS_WON
from reports.measure.intervals import Estimate
from reports.questions import (
    FINE,
    PROBLEM,
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Subject,
    Target,
    Threshold,
    skill_name,
)
from reports.words.phrases import counted, listed, percent

WIN_RATE = Target("win_rate", "the share of games that a co-operative table is meant to win")
DIFFICULTY = Threshold(
    "difficulty",
    0.05,
    "how far a co-operative table's share of games won may be from its target",
    at_any_skill=False,
)
NO_TARGET = (
    "No target is set, so this is not judged. For a target of 40%, write win_rate = 0.4 under "
    "[audit] in the study."
)
Rates = dict[tuple[int, str], Estimate]  # by the number of players, and skill


def study(subject: Subject) -> dict[str, Any] | None:
    is_alone = subject.cell.players == 1  # the game may yet be co-operative, with company
    return at_each_count(subject, fewest=1) if subject.is_cooperative or is_alone else None


def answer(evidence: Evidence) -> Answer | None:
    cells = evidence.run.cells
    rates = {
        (cells[cell].players, evidence.skill_of(cell)): evidence.measure(cell, it.wins())[None]
        for cell in evidence.cells()
        if not (it := evidence.fairness(cell)).has_rivals
    }
    own, sides = (cells[0].players, evidence.main), evidence.run.declared.sides
    if own not in rates or rates[own].value is None or not evidence.run.declared.has_wins:
        return None
    target = evidence.limits.get(WIN_RATE.name, sides.target if sides else None)
    judgements = {} if target is None else evidence.judge(rates, DIFFICULTY, target)
    headline = f"The table wins {rates[own]} of games with {counted(own[0], 'player')}"
    sentences = [f"{headline}.", *_elsewhere(rates, *own), _beside_target(judgements)]
    if not sides and any(players > 1 for players, _ in rates):
        sentences.append("The game declares no sides, but all players always won or lost together.")
    series: dict[str, dict[str, Estimate]] = {}
    for (players, skill), rate in sorted(rates.items(), key=lambda pair: pair[0][0]):
        series.setdefault(skill_name(skill), {})[counted(players, "player")] = rate
    figure = points(headline, series, axis="Games won", fair=target, fair_label="target")
    findings = [_finding(evidence, *pair) for pair in judgements.items()]
    summary = f"{headline}." if judgements else f"{headline}. {NO_TARGET}"
    return Answer(sentences, findings, [figure], summary=summary)


def _elsewhere(rates: Rates, players: int, main: str) -> list[str]:
    by_count = [
        f"{rate} with {count}"
        for (count, skill), rate in rates.items()
        if skill == main and count != players
    ]
    by_skill = [
        f"{rate} with {skill_name(skill)}"
        for (count, skill), rate in rates.items()
        if skill != main and count == players
    ]
    return [f"It wins {listed(shares)}." for shares in (by_count, by_skill) if shares]


def _beside_target(judgements: dict[int, Judgement]) -> str:
    if not judgements:
        return NO_TARGET
    target = f"the target of {percent(next(iter(judgements.values())).fair)}"
    if off := [str(count) for count, it in sorted(judgements.items()) if it.status == PROBLEM]:
        return f"That misses {target} with {listed(off)} at the table."
    if all(it.status == FINE for it in judgements.values()):
        return f"That is close to {target}, at every number of players."
    return f"At no number of players is that clearly too far from {target}."


def _finding(evidence: Evidence, players: int, judgement: Judgement) -> Finding:
    table, shows_it = counted(players, "player"), HAS_WON.eq(judgement.is_high)
    return Finding(
        f"difficulty.{players}",
        judgement,
        fault=f"The game is too {'easy' if judgement.is_high else 'hard'} with {table}",
        fact=f"With {table} the table wins {judgement.estimate} of games, "
        f"where the target is {percent(judgement.fair)}.",
        example=evidence.example_of(judgement, "seats", shows_it, keys={"players": players}),
        group="difficulty",
        is_aside=players != evidence.run.cells[0].players,
    )


QUESTION = Question(
    "difficulty",
    "How often does the table win?",
    answer,
    study,
    [DIFFICULTY],
    games=GAMES,
    targets=[WIN_RATE],
)
