"""How often the spy wins at each player count, and which count is best."""

from collections.abc import Mapping

from reports.estimates import Quantity
from reports.figures import Grid, bars, curves
from reports.intervals import Estimate, family_level
from reports.questions import Answer, Evidence, Finding, Threshold
from reports.spyfall.common import (
    ENDING,
    SPY_WINS,
    Cells,
    at,
    by_table,
    cells_by,
    change,
    level,
    levels,
    listed,
    named,
    sign,
    spy_advantage,
    table_name,
    value_of,
)

SIDES = Threshold("sides", 0.25, "how far the spy's share of rounds won may be from half")
SAID_TO_BE_BEST = 6
ENDINGS = {
    "timeout_missed": "spy stays hidden",
    "guess_right": "spy guesses right",
    "accused_innocent": "agent convicted",
    "timeout_caught": "spy caught at the end",
    "guess_wrong": "spy guesses wrong",
    "accused_spy": "spy convicted",
}


def players(evidence: Evidence) -> Answer | None:
    if not (cells := cells_by(evidence, "players")):
        return None
    main, wins = evidence.main, levels(evidence, cells, SPY_WINS)
    fewest, most = min(wins[main]), max(wins[main])
    gaps = {
        skill: {count: level(evidence, cell, spy_advantage(count)) for count, cell in row.items()}
        for skill, row in cells.items()
    }
    endings = {
        words: levels(evidence, cells, Quantity("rounds", ENDING.eq(name)))
        for name, words in ENDINGS.items()
    }
    trend = {
        skill: sign(change(evidence, row[fewest], row[most], SPY_WINS), len(cells))
        for skill, row in cells.items()
    }
    trends = {
        1: "the spy wins more at a larger table",
        0: "the player count makes no clear difference",
        -1: "the spy wins less at a larger table",
    }
    even = {skill: _nearest(row, 0.5) for skill, row in wins.items()}
    equal = {skill: _nearest(row, 0.0) for skill, row in gaps.items()}
    sentences = [
        f"The spy wins {wins[main][fewest]} of rounds with {fewest} players and "
        f"{wins[main][most]} with {most}, {at(evidence, main)}.",
        by_table(evidence, {skill: trends[it] for skill, it in trend.items()}),
        "If best means that each side wins half the rounds: "
        + _best(evidence, even, SAID_TO_BE_BEST in wins[main]),
        "If best means that both roles score alike: "
        + _best(evidence, equal, SAID_TO_BE_BEST in wins[main]),
        "How much fun a table is, which may be why six is recommended, is beyond the model.",
    ]
    figures = [
        curves(
            f"{trends[trend[main]].capitalize()}, {at(evidence, main)}",
            named(evidence, wins),
            x_axis="Players",
            y_axis="Rounds that the spy wins",
            fair=0.5,
            fair_label="even",
        ),
        bars(
            f"The spy wins by the first three endings, and the agents by the rest "
            f"({table_name(evidence, main)} table)",
            {
                words: {f"{count} players": it for count, it in shares[main].items()}
                for words, shares in endings.items()
            },
            axis="Share of rounds",
            stacked=True,
            fair=0.5,
            fair_label="even",
        ),
    ]
    rows = [
        [name, count, wins[skill][count], gaps[skill][count]]
        + [shares[skill][count] for shares in endings.values()]
        for skill, name in zip(cells, named(evidence, cells), strict=True)
        for count in cells[skill]
    ]
    header = ["Table", "Players", "spy wins", "spy's points less an agent's", *endings]
    grid = Grid("Every ending, at each table and player count", header, rows, folded=True)
    return Answer(sentences, _findings(evidence, cells, wins), figures, [grid])


def _nearest(estimates: Mapping[int, Estimate], target: float) -> list[int]:
    """The counts that may be nearest to the target, by intervals that all hold together."""
    reach = {}
    for count, estimate in estimates.items():
        margin = estimate.at(family_level(len(estimates))).margin
        distance = abs(value_of(estimate) - target)
        reach[count] = distance - margin, distance + margin
    best = min(furthest for _, furthest in reach.values())
    return [count for count, (nearest, _) in reach.items() if nearest <= best]


def _best(evidence: Evidence, counts: Mapping[str, list[int]], six_was_played: bool) -> str:
    told = by_table(
        evidence, {s: f"{listed(it, 'or')} players come nearest" for s, it in counts.items()}
    )
    told = told[0].lower() + told[1:]
    if six_was_played and not any(SAID_TO_BE_BEST in it for it in counts.values()):
        return f"{told} By this measure six is not the best."
    return told


def _findings(
    evidence: Evidence, cells: Cells, wins: Mapping[str, Mapping[int, Estimate]]
) -> list[Finding]:
    found = {(count, skill): it for skill, row in wins.items() for count, it in row.items()}
    return [
        Finding(
            f"sides.{count}",
            verdict,
            fault=f"The {'spy wins' if verdict.is_high else 'agents win'} too often with {count} players",
            fact=f"With {count} players the spy wins {verdict.estimate} of rounds.",
            example=evidence.example(
                cells[verdict.skill][count], "rounds", SPY_WINS.value.eq(verdict.is_high)
            ),
        )
        for count, verdict in evidence.judge(found, SIDES, fair=0.5).items()
    ]
