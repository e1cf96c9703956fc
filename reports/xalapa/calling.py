"""Does calling "done" early pay, and how does the timer's length change that?"""

from typing import Any

import polars as pl

from reports.estimates import FINISHED, Quantity
from reports.figures import curves
from reports.intervals import Estimate, family_level
from reports.questions import (
    Answer,
    Evidence,
    Finding,
    Question,
    Remedy,
    Subject,
    Threshold,
    Verdict,
)
from reports.xalapa.common import at_skills, footing, listing, thinking_of
from sim.xalapa.rules import LONGEST_SECONDS, SEATS

PAYS = Threshold("calling", 0.05, "how much more than its share an early caller may win", "above")
CALLER = "caller"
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
            "rules.timer_seconds": [cell.rules["timer_seconds"], *TIMERS],
            f"strategies.{CALLER}.call": list(WAYS),
        },
    }


def answer(evidence: Evidence) -> Answer | None:
    cell = evidence.run.cells[evidence.cell()]
    wins = {skill: _wins(evidence, skill) for skill in evidence.skills}
    main, timer, fair = wins[evidence.main], cell.rules["timer_seconds"], 1 / cell.players
    if cell.players == 1 or main.keys() != WAYS.keys():
        return None
    found = {(way, skill): wins[skill][way][timer] for skill in wins for way in EARLY}
    verdicts = evidence.judge(found, PAYS, fair)
    level = family_level(len(EARLY))
    pays = {it: any(found[way, it].at(level).is_above(fair) for way in EARLY) for it in wins}
    headline = f"Calling early {'pays' if pays[evidence.main] else 'does not clearly pay'}"
    if all(main[way][timer].is_below(fair) for way in EARLY):
        headline = "Calling early loses games"
    headline += f" with a timer of {timer} seconds"
    sentences = [
        f"{headline}.",
        f"Against players who polish a solution before they call, and where {fair:.0%} is fair, "
        + listing(f"{words} wins {main[way][timer]}" for way, words in WAYS.items())
        + ".",
        _other_timers(main, fair),
        *at_skills(pays, f"With {timer} seconds, calling early clearly pays"),
        *footing(cell, "timer_seconds"),
    ]
    series = {words: main[way] for way, words in WAYS.items()}
    figure = curves(headline, series, x_axis="timer (seconds)", y_axis="games won", fair=fair)
    return Answer(sentences, [_finding(*it, timer) for it in verdicts.items()], [figure])


def _wins(evidence: Evidence, skill: str) -> Wins:
    wins: Wins = {}
    for number in evidence.cells(skill):
        cell = evidence.run.cells[number]
        by_timer = wins.setdefault(cell.entries[CALLER].params["call"], {})
        by_timer[cell.rules["timer_seconds"]] = evidence.measure(number, WINS)[None]
    return wins


def _other_timers(wins: Wins, fair: float) -> str:
    level, clauses = family_level(sum(len(wins[way]) for way in EARLY)), []
    for way in EARLY:
        timers = [timer for timer, it in sorted(wins[way].items()) if it.at(level).is_above(fair)]
        where = f"{listing(timers)} seconds" if timers else "none"
        clauses.append(f"{WAYS[way]} clearly pays at {where}")
    return f"Of the timers tried, {clauses[0]}; {clauses[1]}."


def _finding(way: str, verdict: Verdict, timer: int) -> Finding:
    longer = [it for it in (timer + 15, timer + 30, timer + 60) if it <= LONGEST_SECONDS]
    return Finding(
        f"calling.{way}",
        verdict,
        fault=f"{WAYS[way].capitalize()} pays too well",
        fact=f"With a timer of {timer} seconds, {WAYS[way]} wins {verdict.estimate} of games, "
        f"where {verdict.fair:.0%} is fair.",
        remedies=[Remedy(f"a timer of {it} seconds", {"rules.timer_seconds": it}) for it in longer],
    )


QUESTION = Question("calling", "Does calling early pay?", answer, study, [PAYS], games=1000)
