"""Is the penalty right, or does it pay to ignore challenges? Are all the stones ever needed?"""

import polars as pl

from reports.figures import Figure, bars, curves
from reports.intervals import Estimate
from reports.questions import Answer, Evidence, Finding, Question, Remedy, Threshold, Verdict
from reports.xalapa.common import AS_IT_STANDS, days_of, footing, highest, level_of, share
from sim.study.cell import Cell
from sim.xalapa.puzzle import HIGHEST_PENALTY

IGNORED = Threshold(
    "ignored_challenges",
    0.25,
    "the share of possible days on which it is cheaper to fail a challenge",
    side="above",
    is_imbalance=False,
)
IN_FULL = {"case": "in full"}
IS_POSSIBLE, FAILS = pl.col("failed_in_full") == 0, pl.col("failed") > 0


def answer(evidence: Evidence) -> Answer | None:
    if not (evidence.cells(keys=AS_IT_STANDS) and evidence.cells(keys=IN_FULL)):
        return None
    own, full = evidence.cell(keys=AS_IT_STANDS), evidence.cell(keys=IN_FULL)
    cell, in_full = evidence.run.cells[own], days_of(evidence, full, "failed", "stones")
    days = {
        at: days_of(evidence, at, "failed", "stones").join(
            in_full, on=["deal", "game", "day", "seat"], suffix="_in_full"
        )
        for at in evidence.cells()
        if at != full
    }
    ignored = {at: share(rows, (FAILS, IS_POSSIBLE)) for at, rows in days.items()}
    if ignored[own].value is None:
        return Answer(["No day could be met in full, whatever the penalty."])
    most = cell.rules["stones"]
    needed = {
        stones: share(days[own], (pl.col("stones_in_full") == stones, IS_POSSIBLE))
        for stones in range(cell.rules["pattern_stones"], most + 1)
    }
    all_used = share(days[own], (pl.col("stones") == most, pl.col("day") > 0))
    verdict = evidence.judge({(None, evidence.main): ignored.pop(own)}, IGNORED)[None]
    finding = _finding(cell, verdict)
    sentences = [
        finding.fact,
        f"All {most} stones are needed on {needed[most]} of those days. "
        f"The cheapest play uses them all on {all_used} of all days.",
        "These are facts about the puzzles, so they do not depend on the players' skill.",
        *footing(cell, is_clocked=False),
    ]
    by_penalty = {_penalties(evidence.run.cells[at])[0]: it for at, it in ignored.items()}
    return Answer(sentences, [finding], [*_penalty_figure(by_penalty), _stones_figure(needed)])


def _penalties(cell: Cell) -> list[int]:
    return cell.rules["penalties"]


def _finding(cell: Cell, verdict: Verdict) -> Finding:
    points = _penalties(cell)
    named = f"a penalty of {points[0]}" if len(set(points)) == 1 else f"penalties of {points}"
    return Finding(
        "ignored_challenges",
        verdict,
        fault="It often pays to ignore a challenge",
        fact=f"At level {level_of(cell)} with {named}, failing a challenge on purpose is cheaper "
        f"on {verdict.estimate} of the days that could be met in full.",
        remedies=[
            Remedy(
                f"raising each penalty by {more}", {"rules.penalties": [it + more for it in points]}
            )
            for more in (1, 2)
            if max(points) + more <= HIGHEST_PENALTY
        ],
    )


def _penalty_figure(ignored: dict[int, Estimate]) -> list[Figure]:
    rare = [points for points, it in sorted(ignored.items()) if it.is_below(IGNORED.default)]
    title = (
        f"From a penalty of {rare[0]}, ignoring a challenge pays on under a quarter of days"
        if rare
        else "Ignoring a challenge often pays at every penalty tried"
    )
    y_axis = "possible days on which failing is cheaper"
    return [curves(title, ignored, x_axis="penalty", y_axis=y_axis)] if ignored else []


def _stones_figure(needed: dict[int, Estimate]) -> Figure:
    usual = highest(needed)
    return bars(
        f"Meeting a day in full most often takes {usual} stones",
        {f"{stones} stones": it for stones, it in needed.items()},
        axis="days that can be met in full",
    )


QUESTION = Question(
    "penalties",
    "Does it pay to ignore challenges, and are all the stones needed?",
    answer,
    "xalapa/penalties",
    [IGNORED],
    skills=False,
    games=400,
)
