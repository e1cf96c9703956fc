"""Is the penalty right, or does it pay to ignore challenges? Are all the stones ever needed?"""

import polars as pl

from reports.figures import Figure, Grid, bars, curves
from reports.measure.intervals import Estimate
from reports.measure.names import bare
from reports.measure.ranking import highest
from reports.questions import (
    FINE,
    PROBLEM,
    UNDECIDED,
    Answer,
    Evidence,
    Example,
    Finding,
    Judgement,
    Question,
    Remedy,
    Threshold,
)
from reports.xalapa.common import days_of, level_of, rests_on, share, sweeps_only
from sim.study.cell import Cell
from sim.xalapa.puzzle import HIGHEST_PENALTY

IGNORED = Threshold(
    "ignored_challenges",
    0.10,
    "the share of possible days on which it is cheaper to fail a challenge",
    side="above",
    is_imbalance=False,
)
HEADLINES = {
    PROBLEM: "The penalty is too low",
    UNDECIDED: "These games cannot tell whether the penalty is high enough",
    FINE: "The penalty is high enough",
}
MOST_DEALS = 10_000  # the rows of two cells are matched in memory
IS_POSSIBLE, NEEDED = pl.col("failed_in_full") == 0, pl.col("stones_in_full")
IGNORES = (pl.col("failed") > 0, IS_POSSIBLE)


def answer(evidence: Evidence) -> Answer | None:
    cases = {cell.keys.get("case"): at for at, cell in enumerate(evidence.run.cells)}
    if not ({"as it stands", "in full"} <= cases.keys() and sweeps_only(evidence, "case")):
        return None
    cell = evidence.run.cells[cases["as it stands"]]
    days = _matched(evidence, cases["as it stands"], cases["in full"])
    if (ignored := share(days, IGNORES)).value is None:
        return Answer(["No day could be met in full, whatever the penalty."])
    by_penalty = {
        _penalties(evidence.run.cells[at])[0]: share(
            _matched(evidence, at, cases["in full"]), IGNORES
        )
        for name, at in cases.items()
        if str(name).startswith("penalty")
    }
    by_level = {
        level_of(evidence.run.cells[at]): _matched(evidence, at, cases[f"{name} in full"])
        for name, at in cases.items()
        if f"{name} in full" in cases
    }
    by_level = dict(sorted((by_level | {level_of(cell): days}).items()))
    most, judgement = (
        cell.rules["stones"],
        evidence.judge({(None, evidence.main): ignored}, IGNORED)[None],
    )
    ignoring = {level: share(rows, IGNORES) for level, rows in by_level.items()}
    needing = {
        level: share(rows, (NEEDED.eq(most), IS_POSSIBLE)) for level, rows in by_level.items()
    }
    example = evidence.typical_of(cases["as it stands"], days.filter(*IGNORES))
    finding = _finding(cell, judgement, example)
    sentences = [
        f"{HEADLINES[judgement.status]}. {finding.fact}",
        *(
            f"It pays most often at level {level}: on {ignoring[level]} of such days."
            for level in {highest(ignoring)} - {level_of(cell)}
            if ignoring[level].value
        ),
        _on_stones(by_level, needing, most),
        "These are facts about the puzzles, so they do not depend on the players' skill.",
        *rests_on(evidence, cell, is_clocked=False),
    ]
    grid = Grid(
        "Of the days that can be met in full, at each level",
        ["Level", "Failing is cheaper", f"All {most} stones are needed", "Most stones needed"],
        [[it, ignoring[it], needing[it], _most_needed(rows)] for it, rows in by_level.items()],
    )
    figures = [_penalty_figure(by_penalty, level_of(cell))] if len(by_penalty) > 1 else []
    return Answer(sentences, [finding], [*figures, _stones_figure(days, cell)], [grid])


def _matched(evidence: Evidence, cell: int, in_full: int) -> pl.DataFrame:
    """Each seat's day, beside the same day when nothing is failed that could be met."""
    deals = min(evidence.run.deals(cell), evidence.run.deals(in_full), MOST_DEALS)
    own, full = (days_of(evidence, at, deals) for at in (cell, in_full))
    return own.join(full, on=["deal", "game", "day", "seat"], suffix="_in_full")


def _most_needed(days: pl.DataFrame) -> int:
    return days.filter(IS_POSSIBLE).select(NEEDED.max()).item() or 0


def _on_stones(by_level: dict[int, pl.DataFrame], needing: dict[int, Estimate], most: int) -> str:
    level = highest(needing)
    if not needing[level].value:
        seen = max(map(_most_needed, by_level.values()))
        return f"No day played needed all {most} stones to meet it in full: the most was {seen}."
    used = share(by_level[level], (pl.col("stones") == most, pl.col("day") > 0))
    return (
        f"All {most} stones are needed most often at level {level}: on {needing[level]} of the "
        "days that can be met in full. "
        f"The cheapest play uses them all on {used} of that level's days."
    )


def _penalties(cell: Cell) -> list[int]:
    return cell.rules["penalties"]


def _finding(cell: Cell, judgement: Judgement, example: Example | None) -> Finding:
    points = _penalties(cell)
    named = f"a penalty of {points[0]}" if len(set(points)) == 1 else f"penalties of {points}"
    return Finding(
        "ignored_challenges",
        judgement,
        fault="It often pays to ignore a challenge",
        fact=f"At level {level_of(cell)} with {named}, failing a challenge on purpose is cheaper "
        f"on {judgement.estimate} of the days that could be met in full.",
        example=example,
        remedies=[
            Remedy(
                f"raising each penalty by {more}", {"rules.penalties": [it + more for it in points]}
            )
            for more in (1, 2)
            if max(points) + more <= HIGHEST_PENALTY
        ],
    )


def _penalty_figure(ignored: dict[int, Estimate], level: int) -> Figure:
    low, high = min(ignored), max(ignored)
    return curves(
        f"At level {level}, failing on purpose pays on {bare(ignored[low])} of days with a penalty "
        f"of {low}, and on {bare(ignored[high])} with {high}",
        ignored,
        x_axis="Penalty for a failed challenge",
        y_axis="Days on which failing pays",
        note="Only the days that can be met in full are counted.",
    )


def _stones_figure(days: pl.DataFrame, cell: Cell) -> Figure:
    counts = range(cell.rules["pattern_stones"], cell.rules["stones"] + 1)
    needed = {stones: share(days, (NEEDED.eq(stones), IS_POSSIBLE)) for stones in counts}
    return bars(
        f"At level {level_of(cell)}, meeting a whole day most often takes {highest(needed)} stones",
        {f"{stones} stones": it for stones, it in needed.items()},
        axis="Days that can be met in full",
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
