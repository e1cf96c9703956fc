"""Whether a learner plays better than a game's own bots, on deals that it never trained on."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from reports.measure.estimates import Quantity, Term, difference
from reports.measure.fair import fairness_of, won_by
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.metrics import SCORE
from sim.learning import LEARNED
from sim.study.line_up import StrategyTable, filling

LEARNER: StrategyTable = {"name": LEARNED, "label": LEARNED}


@dataclass(frozen=True)
class Bout:
    best: StrategyTable  # of the bots
    lead: int  # 1 if the learner is shown to be better, -1 if worse, and else 0
    words: str


def bout(
    bots: list[StrategyTable], players: int, play: Callable[[list[list[StrategyTable]]], RunFolder]
) -> Bout:
    """`play` gives a run with a cell for each line-up."""
    if players > 1:
        run = play([[LEARNER, *filling(bots, players)]])
        if fairness_of(run, 0).has_rivals:
            return _at_one_table(run, bots)
    return _at_a_table_each(play([[LEARNER], *([bot] for bot in bots)]), bots)


def _at_one_table(run: RunFolder, bots: list[StrategyTable]) -> Bout:
    wins = {it["label"]: won_by(run, 0, it["label"]) for it in (LEARNER, *bots)}
    best = max(bots, key=lambda it: wins[it["label"]].value or 0)
    own, theirs = wins[LEARNED], wins[best["label"]]
    lead = _lead(own, theirs.high or 0, theirs.low or 0)
    words = f"among the game's bots it wins {own} of its games, and the best of them"
    return Bout(best, lead, f'{words}, "{best["label"]}", wins {theirs} of its own')


def _at_a_table_each(run: RunFolder, bots: list[StrategyTable]) -> Bout:
    """By the games won, or by the score where nothing else tells a win."""
    by_wins = run.declared.has_wins or run.cells[0].players > 1
    result = Quantity("seats", pl.col("win") > 0) if by_wins else SCORE
    sign = -1 if run.cells[0].low_score_wins and not by_wins else 1
    gaps = [
        difference(Term(run, cell, result), Term(run, 0, result))[None]
        for cell in range(1, len(run.cells))
    ]
    gap, best = min(zip(gaps, bots, strict=True), key=lambda it: sign * (it[0].value or 0))
    what = "share of games won" if by_wins else "score"
    return Bout(
        best, sign * _lead(gap, 0, 0), f'its {what} less that of "{best["label"]}" is {gap}'
    )


def _lead(estimate: Estimate, above: float, below: float) -> int:
    return estimate.is_above(above) - estimate.is_below(below)
