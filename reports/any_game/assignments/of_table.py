"""What the whole table is dealt: does a location or a scenario favour one side, or one seat?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from reports.any_game.assignments.contrast import Contrast
from reports.any_game.sides import unit_won
from reports.measure.estimates import Quantity
from reports.measure.metrics import SIDE_WINS
from reports.questions import Answer, Evidence, Finding, Judgement, Threshold, skill_name
from reports.words.phrases import opening, some_of


def threshold(name: str) -> Threshold:
    doc = f"how far a side's or a seat's share of wins with one {name} may be from the others'"
    return Threshold(name, 0.15, doc)


@dataclass(frozen=True, eq=False)
class Contender:
    """One who could be favoured."""

    key: str
    words: str
    wins: Quantity
    rival: str = ""  # the only other, if there is but one


def answer(name: str, evidence: Evidence) -> Answer | None:
    return compared(evidence, name, _contenders(evidence), unit_won(evidence))


def _contenders(evidence: Evidence) -> list[Contender]:
    """Of two, the second only mirrors the first."""
    sides, fairness = evidence.run.declared.sides, evidence.fairness(evidence.cell())
    if not fairness.has_rivals and not (sides and sides.each_round):
        return [Contender("", "the table", fairness.wins())]
    if sides:
        found = [Contender(side, f'the side "{side}"', _wins_of(side)) for side in sides.names]
    else:
        found = [
            Contender(str(seat), f"seat {seat}", fairness.wins(pl.col("seat") == seat))
            for seat in range(1, evidence.run.cells[0].players + 1)
        ]
    return [replace(found[0], key="", rival=found[1].words)] if len(found) == 2 else found


def _wins_of(side: str) -> Quantity:
    return replace(SIDE_WINS, where=SIDE_WINS.where & pl.col("side").eq(side), by=None)


def compared(
    evidence: Evidence, name: str, contenders: Sequence[Contender], unit: str
) -> Answer | None:
    """`name` is the column, in the contenders' own table, that holds what was dealt."""
    contrasts = {
        contender: contrast
        for contender in contenders
        if (contrast := Contrast.of(evidence, name, contender.wins))
    }
    if not contrasts:
        return None
    gaps = {
        ((row, contender), skill): gap
        for contender, contrast in contrasts.items()
        for (row, skill), gap in contrast.keyed.items()
    }
    judgements = evidence.judge(gaps, threshold(name))
    findings = [
        _finding(contrasts[contender], contender, row, judgement, unit)
        for (row, contender), judgement in judgements.items()
    ]
    told = [
        _told(contrast, who.words, unit, {k[0]: it for k, it in judgements.items() if k[1] is who})
        for who, contrast in contrasts.items()
    ]
    return sum(told, Answer([], findings))


def _told(contrast: Contrast, who: str, unit: str, judgements: dict[str, Judgement]) -> Answer:
    best, *_, worst = order = contrast.order
    evidence, gaps = contrast.evidence, contrast.gaps[contrast.evidence.main]
    table = f", with {skill_name(evidence.main)}" if evidence.main else ""
    good = [row for row in order if gaps[row].at(contrast.level).is_above(0)]
    bad = [row for row in reversed(order) if gaps[row].at(contrast.level).is_below(0)]
    clear = [
        f"Clearly {word} for {who}{table}: {some_of(rows)}."
        for word, rows in (("good", good), ("bad", bad))
        if rows
    ]
    sentences = [
        f"{opening(who)} did best at {best}{table}, winning {contrast.told(best, unit)}. "
        f"{opening(who)} did worst at {worst}, winning {contrast.told(worst, unit)}.",
        *(clear or [f"No {contrast.name} clearly differs from the rest, so this may be luck."]),
    ]
    title = f"{opening(who)} did best at {best} and worst at {worst}"
    axis = f"{opening(unit)} that {who} wins"
    grid = contrast.grid(axis, judgements, (f"favours {who}", f"hard on {who}"))
    return Answer(sentences, [], [contrast.figure(title, axis)], [grid])


def _finding(contrast: Contrast, who: Contender, row: str, judged: Judgement, unit: str) -> Finding:
    group, favoured = f"{contrast.name}.{row}", who.words if judged.is_high else who.rival
    return Finding(
        f"{group}.{who.key}" if who.key else group,
        judged,
        fault=f"{row} favours {favoured}" if favoured else f"{row} is hard on {who.words}",
        fact=f"At {row} {who.words} wins {contrast.told(row, unit, judged)}.",
        about=[row],
        example=contrast.example(row, judged),
        group=group,
    )
