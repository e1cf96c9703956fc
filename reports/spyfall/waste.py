"""Whether agents gain by wasting an accusation, which bars the spy's guess."""

from collections.abc import Mapping

import polars as pl

from reports.estimates import Quantity
from reports.figures import points
from reports.intervals import Estimate
from reports.questions import Answer, Evidence, Finding, Remedy, Threshold
from reports.spyfall.common import (
    AGENTS_WIN,
    SPY_POINTS,
    Cells,
    at,
    by_table,
    cells_by,
    change,
    named,
    sign,
)

WASTE_WINS = Threshold(
    "waste_wins", 0.05, "the share of rounds that agents may gain by wasting an accusation", "above"
)
WASTE_POINTS = Threshold(
    "waste_points", 0.5, "the points a round that a wasted accusation may cost the spy", "below"
)
USUAL, ENGLISH = "usual play", ", English rule"
TRICKS = {"plainly": "waste, then speak plainly", "carefully": "waste, then stay careful"}
ENGLISH_RULE = Remedy(
    "letting the spy guess after a failed accusation, as the English edition does",
    {"rules.guess_after_accusation": True},
)

Changes = dict[str, dict[str, Estimate]]  # by table of skill, then by case


def wasted_accusation(evidence: Evidence) -> Answer | None:
    cells = cells_by(evidence, "case")
    needed = {case + rule for case in (USUAL, *TRICKS.values()) for rule in ("", ENGLISH)}
    if not cells or not needed <= cells[evidence.main].keys():
        return None
    wins, score = _changes(evidence, cells, AGENTS_WIN), _changes(evidence, cells, SPY_POINTS)
    main, careful, plain = evidence.main, TRICKS["carefully"], TRICKS["plainly"]
    pays, pays_anyway = (
        {skill: _gain(wins[skill], score[skill], rule, len(cells)) for skill in cells}
        for rule in ("", ENGLISH)
    )
    sentences = [
        by_table(evidence, pays),
        f"Wasting one and then speaking plainly changes the agents' share of rounds by "
        f"{wins[main][plain]} and the spy's score by {score[main][plain]} a round, "
        f"{at(evidence, main)}. Staying careful afterwards changes them by {wins[main][careful]} "
        f"and {score[main][careful]}. Plain talk tells the spy enough to blend in, guess or no guess.",
    ]
    if evidence.run.cells[cells[main][USUAL]].rules["guess_after_accusation"]:
        sentences[1:] = ["These games already let the spy guess after a failed accusation."]
    else:
        told = by_table(evidence, pays_anyway)
        sentences.append(
            f"With the English rule, which lets the spy guess after a failed accusation: "
            f"{told[0].lower()}{told[1:]}"
        )
    figures = [
        points(
            title,
            named(evidence, changes),
            axis=axis,
            fair=0,
            fair_label="usual play",
            note="Each is compared with usual play under the same rule.",
        )
        for title, axis, changes in (
            (
                f"{pays[main].capitalize()}, {at(evidence, main)}",
                "Change in the spy's score in a round",
                score,
            ),
            (
                "The trick wins rounds only where a point is right of the line",
                "Change in the agents' wins",
                wins,
            ),
        )
    ]
    findings = [
        *_findings(evidence, cells, wins, WASTE_WINS, "wins rounds", "the agents' share of rounds"),
        *_findings(
            evidence,
            cells,
            score,
            WASTE_POINTS,
            "starves the spy of points",
            "the spy's score in a round",
        ),
    ]
    return Answer(sentences, findings, figures)


def _changes(evidence: Evidence, cells: Cells, quantity: Quantity) -> Changes:
    return {
        skill: {
            trick + rule: change(evidence, row[USUAL + rule], row[trick + rule], quantity)
            for rule in ("", ENGLISH)
            for trick in TRICKS.values()
        }
        for skill, row in cells.items()
    }


def _gain(
    wins: Mapping[str, Estimate], score: Mapping[str, Estimate], rule: str, tables: int
) -> str:
    cases, comparisons = [trick + rule for trick in TRICKS.values()], 2 * len(TRICKS) * tables
    gains = []
    if any(sign(wins[case], comparisons) > 0 for case in cases):
        gains.append("win more rounds")
    if any(sign(score[case], comparisons) < 0 for case in cases):
        gains.append("hold down the spy's score")
    if not gains:
        return "a wasted accusation gains the agents nothing that could be measured"
    return f"a wasted accusation lets the agents {' and '.join(gains)}"


def _findings(
    evidence: Evidence, cells: Cells, changes: Changes, threshold: Threshold, does: str, what: str
) -> list[Finding]:
    found = {(how, skill): changes[skill][case] for how, case in TRICKS.items() for skill in cells}
    return [
        Finding(
            f"{threshold.name}.{how}",
            verdict,
            fault=f"Wasting an accusation, and then talking {how}, {does}",
            fact=f"When agents waste an accusation at once and then talk {how}, {what} changes by "
            f"{verdict.estimate}.",
            example=evidence.example(
                cells[verdict.skill][TRICKS[how]], "rounds", ~pl.col("spy_won")
            ),
            remedies=[ENGLISH_RULE],
        )
        for how, verdict in evidence.judge(found, threshold).items()
    ]
