"""Do the levels get harder in order?"""

from itertools import pairwise

import polars as pl

from reports.figures import Grid, curves
from reports.measure.estimates import Term, combine
from reports.measure.intervals import Estimate, family_level
from reports.questions import Answer, Evidence, Finding, Judgement, Question, Threshold, skill_name
from reports.words.phrases import listed
from reports.xalapa.common import POINTS, assigns_boards, at_skills, level_of, rests_on, sweeps_only

EASIER = Threshold(
    "level_order",
    0.1,
    "how many points a day lower a level's penalty may be than that of the level before",
    side="below",
    is_imbalance=False,
)
OTHER_BOARDS = "The line-up has boards assigned, but the best possible is that of boards at random."
Step = tuple[int, int]
Levels = dict[int, int]  # each level's cell


def answer(evidence: Evidence) -> Answer | None:
    played = {skill: _cells(evidence, skill, "played") for skill in evidence.skills}
    perfect, main = _cells(evidence, evidence.main, "perfect"), played[evidence.main]
    if len(perfect) < 2 or perfect.keys() != main.keys():
        return None
    if not sweeps_only(evidence, "case", "rules.level"):
        return None
    steps = {skill: _steps(evidence, cells) for skill, cells in played.items()}
    found = {(step, skill): it for skill in steps for step, it in steps[skill].items()}
    findings = [_finding(evidence, played, *it) for it in evidence.judge(found, EASIER).items()]
    series = {
        name: {level: evidence.measure(cell, POINTS)[None] for level, cell in cells.items()}
        for name, cells in {
            **{skill_name(skill): cells for skill, cells in played.items()},
            "the best possible": perfect,
        }.items()
    }
    gaps = {level: evidence.difference(perfect[level], main[level], POINTS)[None] for level in main}
    who, (first, *_, last) = skill_name(evidence.main), main
    headline, at_best = _order(steps[evidence.main]), _order(_steps(evidence, perfect))
    sentences = [
        f"{headline}, going by the penalty of {who}.",
        "The best possible penalty shows the same."
        if at_best == headline
        else f"{at_best}, going by the best possible penalty.",
        f"Over the best possible penalty, {who} takes {gaps[first]} points a day at level {first}, "
        f"and {gaps[last]} at level {last}.",
        f"{_order(_shortfall_steps(evidence, main, perfect))}, going by that shortfall.",
        *[OTHER_BOARDS] * assigns_boards(evidence.run.cells[main[first]]),
        *at_skills(
            {skill: bool(_drops(it)) for skill, it in steps.items()},
            "Some level is easier than the one before",
            "No level is clearly easier than the one before",
        ),
        *rests_on(evidence, evidence.run.cells[main[first]]),
    ]
    figure = curves(headline, series, x_axis="Level", y_axis="Penalty in a day")
    grid = Grid(
        "A player's penalty in a day",
        ["Level", "The best possible", who.capitalize(), "Shortfall"],
        [[at, series["the best possible"][at], series[who][at], gaps[at]] for at in main],
    )
    return Answer(sentences, findings, [figure], [grid])


def _cells(evidence: Evidence, skill: str, case: str) -> Levels:
    cells = evidence.cells(skill, {"case": case})
    return dict(sorted((level_of(evidence.run.cells[cell]), cell) for cell in cells))


def _steps(evidence: Evidence, cells: Levels) -> dict[Step, Estimate]:
    return {
        (lower, higher): evidence.difference(cells[lower], cells[higher], POINTS)[None]
        for lower, higher in pairwise(cells)
    }


def _shortfall_steps(evidence: Evidence, played: Levels, perfect: Levels) -> dict[Step, Estimate]:
    """How much further from the best possible each level leaves the players than the last did."""
    steps = list(pairwise(played))
    terms = [
        [Term(evidence.run, cells[at], POINTS) for at in step for cells in (played, perfect)]
        for step in steps
    ]
    return {
        step: combine([row], (-1, 1, 1, -1))[0][None]
        for step, row in zip(steps, terms, strict=True)
    }


def _drops(steps: dict[Step, Estimate]) -> list[Step]:
    return [step for step, it in steps.items() if it.at(family_level(len(steps))).is_below(0)]


def _order(steps: dict[Step, Estimate]) -> str:
    if drops := _drops(steps):
        return "The levels are out of order: " + listed(
            [f"{higher} is easier than {lower}" for lower, higher in drops]
        )
    unsure = [step for step, it in steps.items() if not it.is_above(0)]
    if not unsure:
        return "Each level is harder than the one before"
    alike = listed([f"{higher} from {lower}" for lower, higher in unsure])
    return f"No level is clearly out of order, but these games cannot tell {alike}"


def _finding(
    evidence: Evidence, played: dict[str, Levels], step: Step, judgement: Judgement
) -> Finding:
    lower, higher = step
    return Finding(
        f"level.{higher}",
        judgement,
        fault=f"Level {higher} is easier than level {lower}",
        fact=f"From level {lower} to level {higher}, "
        f"the penalty in a day changes by {judgement.estimate}.",
        example=evidence.example(played[judgement.skill][higher], "days", pl.col("failed") == 0),
        group="levels",
    )


QUESTION = Question(
    "levels", "Do the levels get harder in order?", answer, "xalapa/levels", [EASIER], games=200
)
