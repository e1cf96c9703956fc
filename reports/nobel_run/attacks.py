"""Do attacks pay, played as well as we can find?"""

from typing import Any

import polars as pl

from reports.figures import points
from reports.measure.estimates import FINISHED, Quantity
from reports.measure.intervals import Estimate, family_level
from reports.questions import (
    Answer,
    Condition,
    Evidence,
    Finding,
    Question,
    Subject,
    Threshold,
    seated,
    skill_name,
)
from reports.questions.line_ups import IS_STUDIED, STUDIED, STUDIED_WINS, case
from sim.learning import LEARNED

PAYS = Threshold(
    "attacks", 0.1, "how much attacking may add to, or take from, the chance of winning"
)
KINGMAKING = Threshold(
    "kingmaking",
    0.1,
    "the share of games in which smears may change who comes first, before that is noted",
    side="above",
    is_imbalance=False,
)
PEACE, MILD, WAR = "nobody attacks", "one player attacks a little", "one player attacks"
HELD_BACK, FREE = "a learner may not attack", "a learner may attack"
WAYS = {
    FREE: "a player who has learned when to use them",
    MILD: "a bot that attacks now and then",
    WAR: "a bot that attacks hard",
}
PEACEFUL = {"forbid_attacks": True}
AIMS_AT_THE_LEADER = (
    "That bot always aims at the leader, so this does not show that a player can choose who wins."
)
MAY_OVERSTATE = (
    "The learner's figure may overstate attacks: it was barred from the whole of each such card, "
    "and did not learn afresh without them."
)
UNADAPTED = Condition(["strategies"], MAY_OVERSTATE)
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


def study(subject: Subject) -> dict[str, Any] | None:
    """The rivals play as they always do, so strong ones are ready to block and to hit back."""
    if subject.cell.players == 1:
        return None
    attacker: dict[str, Any] = {"name": "attacker", "label": STUDIED}
    players = {PEACE: attacker | PEACEFUL, MILD: attacker | {"aggression": 0.3}, WAR: attacker}
    if (own := subject.cell.strategies[0]).name == LEARNED:
        players |= {HELD_BACK: seated(own, STUDIED) | PEACEFUL, FREE: seated(own, STUDIED)}
    cases = [
        case(name, player, subject) | {"detail_deals": DETAIL_DEALS * (name == WAR)}
        for name, player in players.items()
    ]
    return {"sweep": {"cases": cases}}


def _gains(evidence: Evidence, skill: str) -> dict[str, Estimate]:
    """What each way of attacking adds, beside the same player without attacks."""
    return {
        way: evidence.difference(evidence.case(skill, without), cell, STUDIED_WINS)[None]
        for way, without in ((FREE, HELD_BACK), (MILD, PEACE), (WAR, PEACE))
        for cell in evidence.cells(skill, {"case": way})
    }


def answer(evidence: Evidence) -> Answer:
    main, gains = evidence.main, {skill: _gains(evidence, skill) for skill in evidence.skills}
    ways = {skill: max(it, key=lambda way: it[way].value or 0) for skill, it in gains.items()}
    best = {skill: it[ways[skill]].at(family_level(len(it))) for skill, it in gains.items()}
    (judgement,) = evidence.judge({("", skill): it for skill, it in best.items()}, PAYS).values()
    findings = [
        Finding(
            "attacks",
            judgement,
            fault="Attacking pays too well" if judgement.is_high else "Attacking is a losing plan",
            fact="The best way of attacking that was tried changes the chance of winning by "
            f"{judgement.estimate}.",
            example=evidence.example(
                evidence.case(judgement.skill, ways[judgement.skill]),
                "seats",
                IS_STUDIED & (pl.col("win") == 1).eq(judgement.is_high),
            ),
            needs_adapted_play=True,
            condition=UNADAPTED if judgement.is_high and ways[judgement.skill] == FREE else None,
        )
    ]
    effect = "pays" if best[main].is_above(0) else "costs games" if best[main].is_below(0) else ""
    headline = f"At its best, attacking {effect or 'neither clearly pays nor costs'}"
    headline += f" against {skill_name(main)}"
    sentences = [
        f"{headline}: it changes the attacker's chance of winning by {best[main]}.",
        "Each player below played the same deals with attacks, blocks and smears, and without.",
        *(f"For {WAYS[way]}, they add {gain}." for way, gain in gains[main].items()),
    ]
    if FREE in gains[main]:
        sentences.append(MAY_OVERSTATE)
    if evidence.run.cells[0].players > 2:
        findings.append(_kingmaking(evidence))
        sentences.append(f"{findings[-1].fact} {AIMS_AT_THE_LEADER}")
    series = {skill_name(skill): it for skill, it in best.items()}
    figure = points(headline, series, axis="What attacking adds", fair=0, fair_label="nothing")
    return Answer(sentences, findings, [figure])


def _kingmaking(evidence: Evidence) -> Finding:
    found = {
        ("", skill): evidence.measure(evidence.case(skill, WAR), CROWNED)[None]
        for skill in evidence.skills
    }
    (judgement,) = evidence.judge(found, KINGMAKING).values()
    cell = evidence.case(judgement.skill, WAR)
    return Finding(
        "kingmaking",
        judgement,
        fault="Smears often change who comes first",
        fact=f"With a bot at the table that attacks hard, {judgement.estimate} of games would have "
        "another winner if the prestige lost to smears were added back.",
        example=evidence.example(cell, "progress", IS_CROWNED, joined="seats"),
        condition=Condition(["strategies.attacker.aggression"], AIMS_AT_THE_LEADER),
        is_note=True,
    )


QUESTION = Question("attacks", "Do attacks pay?", answer, study, [PAYS, KINGMAKING], games=3_000)
