"""Do attacks pay, and do they decide who wins among the others?"""

from typing import Any

import polars as pl

from reports.figures import points
from reports.measure.estimates import FINISHED, Quantity
from reports.measure.intervals import Estimate, family_level
from reports.questions import (
    Answer,
    Evidence,
    Finding,
    Question,
    Subject,
    Threshold,
    among,
    skill_name,
)
from reports.questions.line_ups import IS_STUDIED, STUDIED, STUDIED_WINS

PAYS = Threshold(
    "attacks", 0.1, "how much attacking may add to, or take from, the chance of winning"
)
KINGMAKING = Threshold(
    "kingmaking",
    0.1,
    "the share of games in which one player's smears may choose the winner among the others",
    side="above",
    is_imbalance=False,
)
PEACE, WAR = "nobody attacks", "one player attacks"
DETAIL_DEALS = 5_000

IS_END = pl.col("round") == pl.col("round").max().over("game")
UNSMEARED = pl.when(IS_END & ~IS_STUDIED).then(pl.col("prestige") + pl.col("smeared"))
# Another player wins, and yet one of the others would have had more prestige but for the smears.
IS_CROWNED = (pl.col("win") > 0) & (UNSMEARED.max().over("game") > UNSMEARED)
CROWNED = Quantity(
    "progress",
    IS_CROWNED.any().over("game"),
    FINISHED & IS_END & IS_STUDIED,
    joined="seats",
)
LEADER_WINS = Quantity("seats", pl.col("win"), FINISHED & ~IS_STUDIED & (pl.col("halfway") == 1))


def study(subject: Subject) -> dict[str, Any] | None:
    attacker = {"name": "attacker", "label": STUDIED}
    peaceful = [{**it, "forbid_attacks": True} for it in among(attacker, subject.cell)]
    cases = [
        {"name": PEACE, "strategies": peaceful, "detail_deals": 0},
        {"name": WAR, "strategies": [attacker, *peaceful[1:]], "detail_deals": DETAIL_DEALS},
    ]
    return {"sweep": {"cases": cases}} if subject.cell.players > 1 else None


def answer(evidence: Evidence) -> Answer:
    main = evidence.main
    cells = {it: (evidence.case(it, PEACE), evidence.case(it, WAR)) for it in evidence.skills}
    gains = {skill: evidence.difference(*pair, STUDIED_WINS)[None] for skill, pair in cells.items()}
    (judgement,) = evidence.judge({("", skill): it for skill, it in gains.items()}, PAYS).values()
    findings = [
        Finding(
            "attacks",
            judgement,
            fault="Attacking pays too well" if judgement.is_high else "Attacking is a losing plan",
            fact="Attacking a peaceful table changes the chance of winning by "
            f"{judgement.estimate}.",
            example=evidence.example(
                cells[judgement.skill][1],
                "seats",
                IS_STUDIED & (pl.col("win") == 1).eq(judgement.is_high),
            ),
        )
    ]
    strict = gains[main].at(family_level(len(gains)))
    effect = "pays" if strict.is_above(0) else "costs games" if strict.is_below(0) else ""
    headline = f"Attacking {effect or 'neither clearly pays nor costs'}, with {skill_name(main)}"
    sentences = [
        f"{headline}: it changes the attacker's chance of winning by {gains[main]}.",
        "One player bought attacks, blocks and smears and aimed them at the leader, and then "
        "played the same deals without them. The others never attacked.",
    ]
    if evidence.run.cells[0].players > 2:
        crowned = {it: evidence.measure(pair[1], CROWNED)[None] for it, pair in cells.items()}
        findings.append(_kingmaking(evidence, crowned))
        sentences.append(
            f"In {crowned[main]} of games, the smears put another of the others in first place. "
            "All the attacks together change the chance that another player who leads at halfway "
            f"goes on to win by {evidence.difference(*cells[main], LEADER_WINS)[None]}."
        )
    series = {skill_name(skill): it for skill, it in gains.items()}
    figure = points(headline, series, axis="What attacking adds", fair=0, fair_label="nothing")
    return Answer(sentences, findings, [figure])


def _kingmaking(evidence: Evidence, crowned: dict[str, Estimate]) -> Finding:
    found = {("", skill): it for skill, it in crowned.items()}
    (judgement,) = evidence.judge(found, KINGMAKING).values()
    cell = evidence.case(judgement.skill, WAR)
    return Finding(
        "kingmaking",
        judgement,
        fault="An attacker chooses who wins",
        fact=f"In {judgement.estimate} of games, one player's smears decide who else wins.",
        example=evidence.example(cell, "progress", IS_CROWNED, joined="seats"),
    )


QUESTION = Question("attacks", "Do attacks pay?", answer, study, [PAYS, KINGMAKING], games=4_000)
