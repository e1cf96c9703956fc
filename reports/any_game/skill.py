"""How much is skill, and how much is luck?"""

from typing import Any

import polars as pl

from reports.figures import points
from reports.measure.estimates import FINISHED, Quantity
from reports.measure.fair import fair_share
from reports.questions import (
    NO_GAME_FINISHED,
    PROBLEM,
    Answer,
    Evidence,
    Finding,
    Question,
    Subject,
    Threshold,
    among,
    seated,
)
from reports.words.phrases import percent

SKILL_EDGE = Threshold(
    "skill",
    0.05,
    "how much more than a fair share the best play should win against the worst",
    side="short",
    is_imbalance=False,
)
LONE = "the lone player"
LONE_WINS = Quantity("seats", pl.col("win"), FINISHED & (pl.col("strategy") == LONE))


def study(subject: Subject) -> dict[str, Any] | None:
    """One player against a table of another skill. The first case has the widest gap."""
    cell, tables = subject.cell, subject.tables
    line_ups = {}
    if len({repr(it.strategies) for it in tables.values()}) == len(tables) > 1:
        weakest, *between, strongest = tables
        pairs = [(strongest, weakest), *((strongest, it) for it in between), (weakest, strongest)]
        for lone, rest in pairs:
            player = seated(tables[lone].strategies[0], LONE)
            line_ups[f"one {lone} player against {rest} play"] = among(player, tables[rest])
    elif "random" in subject.strategies and subject.best.name != "random":
        name = f'one "{subject.best.label}" against random play'
        line_ups[name] = [seated(subject.best, LONE), *[{"name": "random"}] * (cell.players - 1)]
    cases = [{"name": name, "strategies": line_up} for name, line_up in line_ups.items()]
    return {"detail_deals": 0, "sweep": {"cases": cases}} if cases and cell.players > 1 else None


def answer(evidence: Evidence) -> Answer:
    cells = evidence.run.cells
    wins = {it.keys["case"]: evidence.measure(at, LONE_WINS)[None] for at, it in enumerate(cells)}
    (widest, best), *others = wins.items()
    if best.value is None:
        return NO_GAME_FINISHED
    fair = fair_share(cells[0].players)
    (judgement,) = evidence.judge({("", evidence.main): best}, SKILL_EDGE, fair).values()
    finding = Finding(
        "skill",
        judgement,
        fault="Skill hardly matters",
        fact=f"{widest[0].upper()}{widest[1:]} wins {best} of games, "
        f"where luck alone would give {percent(fair)}.",
        example=evidence.example(0, "seats", (pl.col("strategy") == LONE) & (pl.col("win") == 0)),
    )
    headline = "Better play wins more" if best.is_above(fair) else "Skill has no clear effect"
    headline = finding.fault if judgement.status == PROBLEM else headline
    sentences = [f"{headline}. {finding.fact}"]
    sentences += [f"{name[0].upper()}{name[1:]} wins {it}." for name, it in others]
    figure = points(headline, wins, axis="Games won", fair=fair, fair_label="luck alone")
    return Answer(sentences, [finding], [figure])


QUESTIONS = [
    Question("skill", "Is it skill, or luck?", answer, study, [SKILL_EDGE], False, games=4_000)
]
