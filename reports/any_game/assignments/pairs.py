"""What a seat is dealt, beside what a rival is dealt, and beside the seat itself."""

from dataclasses import replace

import polars as pl

from reports.any_game.assignments.dealt import Dealt
from reports.figures import Grid, heat_map
from reports.measure.estimates import Term, combine
from reports.measure.fair import HAS_WON
from reports.measure.intervals import Estimate
from reports.measure.winners import Contest
from reports.questions import FINE, PROBLEM, Answer, Evidence, Finding, Judgement, Threshold
from reports.words.phrases import counted, opening, percent, some_of

MOST_PAIRED = 24  # names; each takes a pass over the rows
MOST_DEALS = 50_000
NOTHING = Answer([])
Pair = tuple[str, str]


def match_up_threshold(name: str) -> Threshold:
    doc = f"how far one {name}'s share of the wins against another may be from half"
    return Threshold(f"{name}_match_up", 0.1, doc)


def seat_threshold(name: str) -> Threshold:
    doc = f"how far any {name}'s wins in one seat may be from what it and the seat win elsewhere"
    return Threshold(f"{name}_seat", 0.05, doc)


def match_ups(dealt: Dealt, evidence: Evidence, overall: dict[str, Judgement]) -> Answer:
    """One's share of the wins that went to either, in the games that they played as rivals."""
    rows, contest = sorted(overall), evidence.fairness(evidence.cell()).contest
    if contest in (Contest.COOPERATIVE, Contest.UNKNOWN):
        return NOTHING
    if len(rows) > MOST_PAIRED:
        return Answer([f"Match-ups are not worked out for more than {MOST_PAIRED} of them."])
    shares = {
        skill: _shares(dealt, evidence, evidence.cell(skill), rows) for skill in evidence.skills
    }
    if not (main := shares[evidence.main]):
        return NOTHING
    found = {
        (pair, k): it
        for k, each in shares.items()
        for pair, it in each.items()
        if pair[0] < pair[1]
    }
    judgements = evidence.judge(found, match_up_threshold(dealt.name), 0.5)
    findings = [_match_up(dealt, evidence, overall, *it) for it in judgements.items()]
    lopsided = sorted(
        (pair for pair, it in judgements.items() if it.status == PROBLEM),
        key=lambda pair: -judgements[pair].excess(),
    )
    said = _reassurance(judgements, "match-up", "one-sided")
    if lopsided:
        named = [" over ".join(_winner_first(pair, judgements[pair])) for pair in lopsided]
        said = f"One-sided match-ups: {some_of(named)}"
    figure = heat_map(
        f"{counted(len(lopsided), 'match-up').capitalize()} of {len(judgements)} "
        f"{'are' if len(lopsided) != 1 else 'is'} clearly one-sided",
        main,
        row_axis=opening(dealt.name),
        column_axis="Against",
        axis="The row's share of the wins that went to either",
        fair=0.5,
        order=[rows, rows],
    )
    body = [[*pair, it] for pair, it in sorted(main.items())]
    grid = Grid("Every match-up", [opening(dealt.name), "Against", "Share"], body, folded=True)
    return Answer([f"{said}."], findings, [figure], [grid])


def _shares(dealt: Dealt, evidence: Evidence, cell: int, rows: list[str]) -> dict[Pair, Estimate]:
    fairness, wins = evidence.fairness(cell), dealt.wins(evidence, cell)
    terms = []
    for other in rows:
        is_other = wins.where & dealt.column.eq(other)
        theirs = wins.value.filter(is_other).mean().over("game")
        are_rivals = wins.where & ~dealt.column.eq(other)
        if fairness.side is not None:
            are_rivals &= ~is_other.any().over("game", fairness.side)
        either = wins.value + theirs
        share = replace(wins, value=wins.value / either, where=either * are_rivals)
        terms.append([Term(evidence.run, cell, share)])
    return {
        (row, other): estimate
        for other, found in zip(rows, combine(terms, (1,), MOST_DEALS), strict=True)
        for row, estimate in found.items()
        if estimate.value is not None
    }


def _winner_first(pair: Pair, judgement: Judgement) -> Pair:
    return pair if judgement.is_high else (pair[1], pair[0])


def _match_up(
    dealt: Dealt,
    evidence: Evidence,
    overall: dict[str, Judgement],
    pair: Pair,
    judgement: Judgement,
) -> Finding:
    (winner, loser), (one, other) = _winner_first(pair, judgement), pair
    wins = dealt.wins(evidence, evidence.cell(judgement.skill))
    shows_it = dealt.column.eq(winner) & HAS_WON & dealt.column.eq(loser).any().over("game")
    # One that is too strong against all is that fault, and not one more for each rival.
    is_explained = any(overall[row].status == PROBLEM for row in pair)
    return Finding(
        f"{dealt.name}_match_up.{one}.{other}",
        judgement,
        fault=f"The {dealt.name} {winner} beats {loser} too often",
        fact=f"Against {other}, the {dealt.name} {one} takes {judgement.estimate} of the wins that "
        "go to either.",
        about=pair,
        example=evidence.example_of(judgement, wins.table, shows_it, wins.joined or ""),
        group=dealt.name if is_explained else f"{dealt.name} match-ups",
        is_aside=is_explained,
    )


def by_seat(dealt: Dealt, evidence: Evidence, overall: dict[str, Judgement]) -> Answer:
    """Beside what its own strength and the seat's would give, were their odds just multiplied."""
    if evidence.fairness(evidence.cell()).contest != Contest.INDIVIDUAL:
        return NOTHING  # a seat may go with a side
    found, expected = {}, {}
    for skill in evidence.skills:
        cell = evidence.cell(skill)
        fairness = evidence.fairness(cell)
        seats = dealt.measure(evidence, cell, fairness.wins(by="seat"))
        for (row, seat), estimate in dealt.wins_by(evidence, cell, "seat").items():
            parts = overall[row].estimates[skill].value, seats[int(seat)].value
            if estimate.value is not None and (both := _together(*parts, fairness.share)):
                found[(row, seat), skill], expected[(row, seat), skill] = estimate, both
    if not found:
        return NOTHING
    judgements = evidence.judge(found, seat_threshold(dealt.name), expected)
    wrong = list(dict.fromkeys(row for (row, _), it in judgements.items() if it.status == PROBLEM))
    said = _reassurance(judgements, dealt.name, "dependent on its seat")
    seats_held = sorted({seat for _, seat in judgements})
    body = [
        [row, *(found.get(((row, seat), evidence.main), "not dealt") for seat in seats_held)]
        for row in overall
    ]
    header = [opening(dealt.name), *(f"Seat {seat}" for seat in seats_held)]
    return Answer(
        [f"The seat matters to {some_of(wrong)}." if wrong else f"{said}."],
        [_in_seat(dealt, evidence, *pair) for pair in judgements.items()],
        grids=[Grid("Games won, in each seat", header, body, folded=True)],
    )


def _together(own: float | None, seat: float | None, usual: float) -> float | None:
    """None if either is certain, which leaves no odds to multiply."""
    if own is None or seat is None or not all(0 < share < 1 for share in (own, seat, usual)):
        return None
    odds = own / (1 - own) * seat / (1 - seat) * (1 - usual) / usual
    return odds / (1 + odds)


def _in_seat(dealt: Dealt, evidence: Evidence, pair: Pair, judged: Judgement) -> Finding:
    row, seat = pair
    wins = dealt.wins(evidence, evidence.cell(judged.skill))
    shows_it = dealt.column.eq(row) & (pl.col("seat") == int(seat)) & HAS_WON.eq(judged.is_high)
    return Finding(
        f"{dealt.name}_seat.{row}.{seat}",
        judged,
        fault=f"The {dealt.name} {row} does {'better' if judged.is_high else 'worse'} "
        f"in seat {seat}",
        fact=f"In seat {seat}, the {dealt.name} {row} wins {judged.estimate} of games, where its "
        f"own strength and the seat's would give {percent(judged.fair)}.",
        about=[row],
        example=evidence.example_of(judged, wins.table, shows_it, wins.joined or ""),
        group=f"{dealt.name} seats",
    )


def _reassurance(judgements: dict[Pair, Judgement], noun: str, fault: str) -> str:
    is_sure = all(judgement.status == FINE for judgement in judgements.values())
    return f"No {noun} is {'' if is_sure else 'clearly '}{fault}"
