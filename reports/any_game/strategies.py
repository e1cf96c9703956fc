"""Is some way of playing dominant, or useless?"""

import polars as pl

from reports.figures import points
from reports.measure.fair import HAS_WON
from reports.measure.ranking import ranked
from reports.questions import (
    OWN_TABLE,
    PROBLEM,
    Answer,
    Condition,
    Evidence,
    Finding,
    Judgement,
    Question,
    Threshold,
    skill_name,
)
from reports.words.phrases import listed, percent

STRATEGY = Threshold(
    "strategy", 0.5, "how far a strategy's wins may be from a fair share, as a part of that share"
)

UNADAPTED = Condition(
    ["strategies"],
    "Its rivals are bots that do not adapt to it, so this may only say that they play badly.",
)


def answer(evidence: Evidence) -> Answer | None:
    cells = {skill: evidence.run.cells[evidence.cell(skill)] for skill in evidence.skills}
    fairness = {skill: evidence.fairness(evidence.cell(skill)) for skill in cells}
    if not fairness[evidence.main].has_rivals:
        return None
    wins = {
        skill: evidence.measure(evidence.cell(skill), fairness[skill].wins(by="strategy"))
        for skill, cell in cells.items()
        if len(cell.labels) > 1
    }
    if not any(wins.values()):
        mend = "List several strategies in the study to compare them."
        return Answer([f"This was not checked, for every player has the same strategy. {mend}"])
    # A bot that makes up a whole table of skill is meant to be stronger or weaker than the rest.
    yardsticks = {
        label: skill
        for skill, cell in cells.items()
        for mixed in wins
        for label, entry in cells[mixed].entries.items()
        if skill != OWN_TABLE and list(cell.entries.values()) == [entry]
    }
    found = {
        (label, skill): estimate
        for skill, shares in wins.items()
        for label, estimate in shares.items()
        if label not in yardsticks
    }
    fair = {(label, skill): fairness[skill].share for label, skill in found}
    judgements = evidence.judge(found, STRATEGY, fair, scale=fairness[evidence.main].share)
    findings = [_finding(evidence, *it) for it in judgements.items()]
    faults = [it.fault for it in findings if it.judgement.status == PROBLEM]
    sentences = [
        f"{'. '.join(faults) or 'No strategy is shown to be dominant or useless'}.",
        "Each strategy is a bot, so this may also say that a bot plays its plan well or badly.",
    ]
    if yardsticks:
        named = listed([f"{label} stands for {it} play" for label, it in yardsticks.items()])
        sentences.append(f"Not judged here: {named}, so its share is a matter of skill.")
    figures = [
        points(
            f"With {skill_name(skill)}, {order[0]} won most and {order[-1]} least",
            {label: shares[label] for label in order},
            axis="Games won, for each seat held",
            fair=fairness[skill].share,
        )
        for skill, shares in wins.items()
        if (order := ranked(shares))
    ]
    return Answer(sentences, findings, figures)


def _finding(evidence: Evidence, label: str, judgement: Judgement) -> Finding:
    has_won = HAS_WON.eq(judgement.is_high)
    return Finding(
        f"strategy.{label}",
        judgement,
        fault=f'The strategy "{label}" {"dominates" if judgement.is_high else "seldom wins"}',
        fact=f'"{label}" wins {judgement.estimate} of its games, '
        f"where {percent(judgement.fair)} is fair.",
        example=evidence.example(
            evidence.cell(judgement.skill), "seats", (pl.col("strategy") == label) & has_won
        ),
        condition=UNADAPTED if judgement.is_high else None,
        is_note=not judgement.is_high,
    )


QUESTION = Question("strategies", "Is any strategy dominant, or useless?", answer, None, [STRATEGY])
