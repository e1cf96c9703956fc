"""How often the spy wins at each player count, and which count is best."""

from collections.abc import Mapping

from reports.figures import bars, curves
from reports.measure.estimates import Quantity
from reports.measure.intervals import Estimate, family_level
from reports.measure.ranking import Key
from reports.questions import Answer, Evidence, Finding, Threshold
from reports.spyfall.measures import (
    ENDING,
    SPY_WINS,
    Cells,
    Found,
    cells_by,
    change,
    level,
    levels,
    sign,
    signed,
    spy_lead,
)
from reports.spyfall.words import LEAD, about, at, by_table, every_figure, named
from reports.words.phrases import listed

SIDES = Threshold("sides", 0.25, "how far the spy's share of rounds won may be from half")
SAID_TO_BE_BEST = 6
SPY_ENDINGS = {
    "timeout_missed": "staying hidden",
    "guess_right": "guessing right",
    "accused_innocent": "an agent's conviction",
}
ENDINGS = {
    "timeout_missed": "spy stays hidden",
    "guess_right": "spy guesses right",
    "accused_innocent": "agent convicted",
    "timeout_caught": "spy caught at the end",
    "guess_wrong": "spy guesses wrong",
    "accused_spy": "spy convicted",
}
TRENDS = {1: "more often", 0: "not clearly more or less often", -1: "less often"}


def players(evidence: Evidence) -> Answer | None:
    if not (cells := cells_by(evidence, "players")):
        return None
    main, wins = evidence.main, levels(evidence, cells, SPY_WINS)
    fewest, most = min(cells[main]), max(cells[main])
    usual = SAID_TO_BE_BEST if SAID_TO_BE_BEST in cells[main] else most
    leads = {
        skill: {n: signed(level(evidence, cell, spy_lead(n))) for n, cell in row.items()}
        for skill, row in cells.items()
    }
    endings = {
        name: levels(evidence, cells, Quantity("rounds", ENDING.eq(name))) for name in ENDINGS
    }
    trends, ways = {}, {}
    for skill, row in cells.items():
        trend = sign(change(evidence, row[fewest], row[most], SPY_WINS), len(cells))
        trends[skill] = f"the spy wins {TRENDS[trend]} with {most} players than with {fewest}"
        shares = {words: endings[name][skill][usual] for name, words in SPY_ENDINGS.items()}
        ways[skill] = listed(_nearest(shares, 1.0), "or")
    counts = [f"{wins[main][count]} with {count}" for count in sorted({fewest, usual, most})]
    sentences = [
        f"The share of rounds that the spy wins {at(evidence)} is {listed(counts)} players.",
        by_table(evidence, trends),
        by_table(evidence, ways, f"The spy's commonest way to win with {usual} players"),
        _best(evidence, wins, 0.5, "each side wins half the rounds"),
        _best(evidence, leads, 0.0, "the spy and an agent score alike"),
        _who_played(evidence),
        "Six may well be recommended because it is the most fun, which the model cannot measure.",
    ]
    figures = [
        curves(
            f"{trends[main].capitalize()}, {at(evidence)}",
            named(evidence, wins),
            x_axis="Players",
            y_axis="Rounds that the spy wins",
            fair=0.5,
            fair_label="even",
        ),
        bars(
            f"With {usual} players the spy's {about(wins[main][usual])} of rounds come most often "
            f"from {ways[main]}, {at(evidence)}",
            {
                ENDINGS[name]: {f"{count} players": it for count, it in shares[main].items()}
                for name, shares in endings.items()
            },
            axis="Share of rounds",
            stacked=True,
            fair=0.5,
            fair_label="even",
            note="The spy wins by the three endings on the left, and the agents by the rest.",
        ),
    ]
    columns = {"spy wins": wins, "spy's lead": leads}
    columns |= {ENDINGS[name]: shares for name, shares in endings.items()}
    grid = every_figure(evidence, "Every ending at each player count", "Players", columns, LEAD)
    return Answer(sentences, _findings(evidence, cells, wins), figures, [grid])


def _who_played(evidence: Evidence) -> str:
    adapted = ""
    if evidence.adapted in evidence.skills:
        adapted = f" Only {at(evidence, str(evidence.adapted))} has each side adapted to the other."
    return (
        "Which count is nearest is no firm fact about the game. It hangs on the model of the talk, "
        f"and on habits such as how boldly the spy bluffs.{adapted}"
    )


def _nearest(estimates: Mapping[Key, Estimate], target: float) -> list[Key]:
    """Those that may be nearest to the target, by intervals that all hold together."""
    reach = {}
    for key, estimate in estimates.items():
        margin = estimate.at(family_level(len(estimates))).margin
        distance = abs((estimate.value or 0) - target)
        reach[key] = distance - margin, distance + margin
    best = min(furthest for _, furthest in reach.values())
    return [key for key, (nearest, _) in reach.items() if nearest <= best]


def _best(evidence: Evidence, found: Found, target: float, measure: str) -> str:
    counts = {skill: _nearest(row, target) for skill, row in found.items()}
    claims = {
        skill: f"{listed([str(count) for count in it], 'or')} players come nearest"
        for skill, it in counts.items()
    }
    told = by_table(evidence, claims, f"If best means that {measure}")
    is_beaten = not any(SAID_TO_BE_BEST in it for it in counts.values())
    if is_beaten and SAID_TO_BE_BEST in found[evidence.main]:
        return f"{told} With these players six is not the best by this measure."
    return told


def _findings(evidence: Evidence, cells: Cells, wins: Found) -> list[Finding]:
    found = {(count, skill): it for skill, row in wins.items() for count, it in row.items()}
    return [
        Finding(
            f"sides.{count}",
            judgement,
            fault=f"With {count} players the {'spy wins' if judgement.is_high else 'agents win'} "
            "too often",
            fact=f"The spy wins {judgement.estimate} of {count}-player rounds "
            f"{at(evidence, judgement.skill)}.",
            example=evidence.example(
                cells[judgement.skill][count], "rounds", SPY_WINS.value.eq(judgement.is_high)
            ),
            group="sides",
        )
        for count, judgement in evidence.judge(found, SIDES, fair=0.5).items()
    ]
