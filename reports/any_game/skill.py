"""How much is skill, and how much is luck?"""

from typing import Any

import polars as pl

from reports.any_game.seats import SIDES_UNKNOWN
from reports.figures import points
from reports.measure.fair import HAS_WON
from reports.measure.winners import Contest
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
from reports.words.phrases import opening, percent

SKILL_EDGE = Threshold(
    "skill",
    0.05,
    "how much more than a fair share the best play should win against the worst",
    side="short",
    is_imbalance=False,
)
LONE = "the lone player"
IS_LONE = pl.col("strategy") == LONE
FAULT = "Skill hardly matters"
LineUps = dict[str, list[Any]]  # by what each is called


def study(subject: Subject) -> dict[str, Any] | None:
    if subject.cell.players == 1:
        return None
    line_ups = _whole_tables(subject) if subject.is_cooperative else _lone_players(subject)
    cases = [{"name": name, "strategies": line_up} for name, line_up in line_ups.items()]
    return {"detail_deals": 0, "sweep": {"cases": cases}} if cases else None


def _tables_differ(subject: Subject) -> bool:
    tables = subject.tables
    return len({repr(table.strategies) for table in tables.values()}) == len(tables) > 1


def _can_meet_random(subject: Subject) -> bool:
    return "random" in subject.strategies and subject.best.name != "random"


def _lone_players(subject: Subject) -> LineUps:
    """One player against a table of another skill. The first has the widest gap."""
    tables = subject.tables
    if _tables_differ(subject):
        weakest, *between, strongest = tables
        pairs = [(strongest, weakest), *((strongest, it) for it in between), (weakest, strongest)]
        return {
            f"one {lone} player against {rest} play": among(
                seated(tables[lone].strategies[0], LONE), tables[rest]
            )
            for lone, rest in pairs
        }
    if not _can_meet_random(subject):
        return {}
    rest = [{"name": "random"}] * (subject.cell.players - 1)
    return {f'one "{subject.best.label}" against random play': [seated(subject.best, LONE), *rest]}


def _whole_tables(subject: Subject) -> LineUps:
    """Players who win together show their skill as a table. The weakest comes first."""
    if _tables_differ(subject):
        return {f"{k} play": [*map(seated, it.strategies)] for k, it in subject.tables.items()}
    if not _can_meet_random(subject):
        return {}
    return {"random play": ["random"], "your line-up": [*map(seated, subject.cell.strategies)]}


def answer(evidence: Evidence) -> Answer:
    return _of_one(evidence) if LONE in evidence.run.cells[0].labels else _of_tables(evidence)


def _of_one(evidence: Evidence) -> Answer:
    wins = {
        cell.keys["case"]: evidence.measure(at, evidence.fairness(at).wins(IS_LONE))[None]
        for at, cell in enumerate(evidence.run.cells)
    }
    (widest, best), *others = wins.items()
    if best.value is None:
        return NO_GAME_FINISHED
    fairness, key = evidence.fairness(0), ("", evidence.main)
    fair, doubts = (
        fairness.share,
        {key: SIDES_UNKNOWN} if fairness.contest == Contest.UNKNOWN else {},
    )
    (judgement,) = evidence.judge({key: best}, SKILL_EDGE, fair, doubts=doubts).values()
    finding = Finding(
        "skill",
        judgement,
        fault=FAULT,
        fact=f"{opening(widest)} wins {best} of games, "
        f"where luck alone would give {percent(fair)}.",
        example=evidence.example(0, "seats", IS_LONE & ~HAS_WON),
        needs_adapted_play=True,
    )
    headline = _headline(finding, best.is_above(fair))
    sentences = [f"{headline}. {finding.fact}"]
    sentences += [f"{opening(name)} wins {share}." for name, share in others]
    figure = points(headline, wins, axis="Games won", fair=fair, fair_label="luck alone")
    return Answer(sentences, [finding], [figure])


def _of_tables(evidence: Evidence) -> Answer:
    cells, won = evidence.run.cells, evidence.fairness(0).wins()
    wins = {cell.keys["case"]: evidence.measure(at, won)[None] for at, cell in enumerate(cells)}
    weakest, *_, strongest = wins
    gain = evidence.difference(0, len(cells) - 1, won)[None]
    if gain.value is None:
        return NO_GAME_FINISHED
    (judgement,) = evidence.judge({("", evidence.main): gain}, SKILL_EDGE).values()
    finding = Finding(
        "skill",
        judgement,
        fault=FAULT,
        fact=f"The table wins {wins[strongest]} of games with {strongest}, and {wins[weakest]} "
        f"with {weakest}: a gap of {gain}.",
        example=evidence.example(len(cells) - 1, "seats", ~HAS_WON),
        needs_adapted_play=True,
    )
    headline = _headline(finding, gain.is_above(0))
    figure = points(headline, wins, axis="Games won")
    return Answer([f"{headline}. {finding.fact}"], [finding], [figure])


def _headline(finding: Finding, wins_more: bool) -> str:
    if finding.judgement.status == PROBLEM:
        return FAULT
    return "Better play wins more" if wins_more else "Skill has no clear effect"


QUESTION = Question("skill", "Is it skill, or luck?", answer, study, [SKILL_EDGE], False, 4_000)
