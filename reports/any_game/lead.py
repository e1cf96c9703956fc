"""Does the leader run away with the game?"""

from dataclasses import replace

import polars as pl

from reports.figures import points
from reports.measure.estimates import FINISHED, Quantity
from reports.measure.fair import HAS_WON, Fairness
from reports.measure.metrics import SIDE_WINS
from reports.measure.winners import Contest
from reports.questions import Answer, Evidence, Finding, Question, Threshold, skill_name

RUNAWAY = Threshold(
    "runaway",
    0.6,
    "how far the halfway leader's wins may go from a fair share towards all games",
    side="above",
    is_imbalance=False,
)
COMEBACK = Threshold(
    "comeback",
    0.1,
    "how often whoever is last at halfway should still win, as a part of a fair share",
    side="short",
    is_imbalance=False,
)
LEADS, TRAILS = pl.col("halfway") == 1, pl.col("halfway") == -1
LEAD_CHANGES = Quantity("games", pl.col("lead_changes"), FINISHED, is_share=False, floor=0)


def _wins_from(place: pl.Expr, fairness: Fairness) -> Quantity:
    """A side counts once, however many seats it has."""
    if fairness.side is None:
        return fairness.wins(place)
    return fairness.wins(
        place & (pl.col("seat") == pl.col("seat").min().over("game", fairness.side))
    )


def _fair(evidence: Evidence, fairness: Fairness) -> float:
    if fairness.side is None:
        return fairness.share
    return evidence.measure(fairness.cell, replace(SIDE_WINS, by=None))[None].value or 0


def answer(evidence: Evidence) -> Answer | None:
    fairness = evidence.fairness(evidence.cell())
    if not fairness.has_rivals:
        return None
    if fairness.contest != Contest.INDIVIDUAL and not evidence.run.declared.sides:
        return Answer(["This was not checked, for wins are shared and the game declares no sides."])
    fair = _fair(evidence, fairness)
    leaders, lasts = (evidence.each_skill(_wins_from(it, fairness)) for it in (LEADS, TRAILS))
    if leaders[None, evidence.main].value is None:
        return Answer(["This was not checked, for no finished game had a leader at halfway."])
    (runaway,) = evidence.judge(leaders, RUNAWAY, fair, scale=1 - fair).values()
    (comeback,) = evidence.judge(lasts, COMEBACK, scale=fair).values()
    findings = [
        Finding(
            "runaway",
            runaway,
            fault="The leader runs away with the game",
            fact=f"Whoever leads at halfway wins {runaway.estimate} of games.",
            example=evidence.example(evidence.cell(runaway.skill), "seats", LEADS & HAS_WON),
            group="lead",
        ),
        Finding(
            "comeback",
            comeback,
            fault="There is no way back from last place",
            fact=f"Whoever is last at halfway wins {comeback.estimate} of games.",
            example=evidence.example(evidence.cell(comeback.skill), "seats", TRAILS & ~HAS_WON),
            group="lead",
        ),
    ]
    ahead, behind = leaders[None, evidence.main], lasts[None, evidence.main]
    changes = evidence.measure(evidence.cell(), LEAD_CHANGES)[None]
    sentences = [
        f"Whoever leads at halfway goes on to win {ahead} of games, and whoever is last {behind}.",
        f"The lead changes hands {changes} times in a game. Where players differ in skill, the "
        "leader is also more often the better player.",
    ]
    series = {
        name: {skill_name(skill): it for (_, skill), it in found.items()}
        for name, found in (("leading at halfway", leaders), ("last at halfway", lasts))
    }
    title = f"A lead at halfway {'helps' if ahead.is_above(fair) else 'is no clear help'}"
    return Answer(sentences, findings, [points(title, series, axis="Games won", fair=fair)])


QUESTION = Question("lead", "Does the leader run away?", answer, None, [RUNAWAY, COMEBACK])
