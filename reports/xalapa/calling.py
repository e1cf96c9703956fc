"""Does calling "done" early pay, and how does the timer's length change that?"""

from typing import Any

import polars as pl

from reports.figures import curves
from reports.measure.estimates import FINISHED, Quantity
from reports.measure.fair import fair_share
from reports.measure.intervals import Estimate, family_level
from reports.questions import (
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Remedy,
    Subject,
    Threshold,
)
from reports.questions.adopted import unless_adopted
from reports.words.phrases import listed, percent
from reports.xalapa.common import at_skills, rests_on, sweeps_only, thinking_of
from sim.xalapa.rules import LONGEST_SECONDS, SEATS

PAYS = Threshold(
    "calling", 0.05, "how much more than its share one way of calling may win", "above"
)
CALLER = "caller"
TIMER, WAY = "rules.timer_seconds", f"strategies.{CALLER}.call"
WAYS = {
    "at_once": "calling at once on an empty board",
    "solved": "calling on the first solution found",
    "never": "never calling",
}
EARLY = ("at_once", "solved")
TIMERS = (0, 10, 60)
WINS = Quantity("seats", pl.col("win"), FINISHED & (pl.col("strategy") == CALLER))
Wins = dict[str, dict[int, Estimate]]  # by the way of calling, and then by the timer


def study(subject: Subject) -> dict[str, Any] | None:
    """As the bundled study, but at the designer's own timer and table of skill."""
    cell = subject.cell
    if cell.players == 1:
        return None
    rival = {"name": "human", **thinking_of(cell)}
    return {
        "detail_deals": 0,
        "seating": "fixed",
        "strategies": [{**rival, "label": CALLER}, *[rival] * (SEATS - 1)],
        "sweep": {
            TIMER: list(dict.fromkeys([cell.rules["timer_seconds"], *TIMERS])),
            WAY: list(WAYS),
        },
    }


def answer(evidence: Evidence) -> Answer | None:
    cell = evidence.run.cells[evidence.cell()]
    if CALLER not in cell.labels or not sweeps_only(evidence, TIMER, WAY):
        return None
    wins = {skill: _wins(evidence, skill) for skill in evidence.skills}
    main, timer, fair = wins[evidence.main], cell.rules["timer_seconds"], fair_share(cell.players)
    if cell.players == 1 or main.keys() != WAYS.keys():
        return None
    found = {(way, skill): wins[skill][way][timer] for skill in wins for way in WAYS}
    judgements = evidence.judge(found, PAYS, fair)
    level = family_level(len(EARLY))
    pays = {it: any(found[way, it].at(level).is_above(fair) for way in EARLY) for it in wins}
    headline = f"Calling early {'pays' if pays[evidence.main] else 'does not clearly pay'}"
    if all(main[way][timer].is_below(fair) for way in EARLY):
        headline = "Calling early loses games"
    headline += f" with a timer of {timer} seconds"
    if main["never"][timer].at(family_level(len(WAYS))).is_above(fair):
        headline += ", and it pays never to call"
    sentences = [
        f"{headline}.",
        f"Where {percent(fair)} is fair, and the rivals polish a solution before they call, "
        + listed([f"{words} wins {main[way][timer]}" for way, words in WAYS.items()])
        + ".",
        _other_timers(main, fair),
        *at_skills(
            pays,
            f"With {timer} seconds, calling early clearly pays",
            f"With {timer} seconds, calling early is not shown to pay",
        ),
        *rests_on(evidence, cell, "timer_seconds"),
    ]
    series = {words: main[way] for way, words in WAYS.items()}
    figure = curves(headline, series, x_axis="Timer (seconds)", y_axis="Games won", fair=fair)
    return Answer(
        sentences, [_finding(evidence, *it, timer) for it in judgements.items()], [figure]
    )


def _wins(evidence: Evidence, skill: str) -> Wins:
    wins: Wins = {}
    for number in evidence.cells(skill):
        cell = evidence.run.cells[number]
        by_timer = wins.setdefault(cell.entries[CALLER].params["call"], {})
        by_timer[cell.rules["timer_seconds"]] = evidence.measure(number, WINS)[None]
    return wins


def _other_timers(wins: Wins, fair: float) -> str:
    level, clauses = family_level(sum(map(len, wins.values()))), []
    for way, words in WAYS.items():
        paying = [timer for timer, it in sorted(wins[way].items()) if it.at(level).is_above(fair)]
        where = f"{listed([*map(str, paying)])} seconds" if paying else "none of them"
        clauses.append(f"{words} clearly pays at {where}")
    tried = listed([*map(str, sorted(wins["never"]))])
    return f"Of timers of {tried} seconds, {'; '.join(clauses)}."


def _finding(evidence: Evidence, way: str, judgement: Judgement, timer: int) -> Finding:
    longer = [it for it in (timer + 15, timer + 30, timer + 60) if it <= LONGEST_SECONDS]
    shorter = [it for it in dict.fromkeys((2 * timer // 3, timer // 2, timer // 3)) if it < timer]
    timers = longer if way in EARLY else shorter
    cells = evidence.cells(judgement.skill, {WAY: way})
    cell = next(it for it in cells if evidence.run.cells[it].rules["timer_seconds"] == timer)
    return Finding(
        f"calling.{way}",
        judgement,
        fault=f"{WAYS[way].capitalize()} pays too well",
        fact=f"With a timer of {timer} seconds, {WAYS[way]} wins {judgement.estimate} of games, "
        f"where {percent(judgement.fair)} is fair.",
        example=evidence.example(cell, "seats", WINS.where & (WINS.value == 1)),
        remedies=[Remedy(f"a timer of {it} seconds", {TIMER: it}) for it in timers],
        condition=unless_adopted(evidence, "call", way),
    )


QUESTION = Question("calling", "Does calling early pay?", answer, study, [PAYS], games=1000)
