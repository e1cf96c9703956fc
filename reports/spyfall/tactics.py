"""How the agents should play: how telling to be, and when to accuse."""

from reports.estimates import Quantity
from reports.figures import Grid, curves, points
from reports.intervals import family_level
from reports.questions import Answer, Evidence
from reports.spyfall.common import (
    AGENTS_WIN,
    ENDING,
    SPY_POINTS,
    at,
    by_table,
    cells_by,
    change,
    levels,
    listed,
    named,
    sign,
    value_of,
)

CONVICTS_THE_SPY = Quantity("rounds", ENDING == "accused_spy")
CONVICTS_AN_AGENT = Quantity("rounds", ENDING == "accused_innocent")
BASELINE = "never"


def telling(evidence: Evidence) -> Answer | None:
    if not (cells := cells_by(evidence, "strategies.bayesian.telling")):
        return None
    main, wins = evidence.main, levels(evidence, cells, AGENTS_WIN)
    least, most, count = min(cells[main]), max(cells[main]), len(cells[main])
    pairs = len(cells) * count * (count - 1) // 2  # any of them might have been the best
    best, claims, ranges = {}, {}, {}
    for skill, row in cells.items():
        best[skill] = top = max(row, key=lambda limit: value_of(wins[skill][limit]))
        close = [
            limit
            for limit in sorted(row)
            if limit == top or sign(change(evidence, row[top], row[limit], AGENTS_WIN), pairs) >= 0
        ]
        claims[skill] = _trade_off(vague_loses=least not in close, plain_loses=most not in close)
        ranges[skill] = listed((f"{limit:.0%}" for limit in close), "or")
    peak = wins[main][best[main]].at(family_level(count))
    sentences = [
        f"Agents did best, {at(evidence, main)}, with remarks that rule out at most "
        f"{best[main]:.0%} of locations. They then win {peak} of rounds, against "
        f"{wins[main][least]} at {least:.0%} and {wins[main][most]} at {most:.0%}.",
        by_table(evidence, claims),
        "The limits that cannot be told from the best are "
        + "; ".join(f"{it} {at(evidence, skill)}" for skill, it in ranges.items())
        + ".",
    ]
    figure = curves(
        f"{claims[main].capitalize()}, {at(evidence, main)}",
        named(evidence, {s: {100 * x: it for x, it in row.items()} for s, row in wins.items()}),
        x_axis="Most locations that a remark rules out (%)",
        y_axis="Rounds that the agents win",
        fair=0.5,
        fair_label="even",
        note="At 0 agents are vague. The spy knows how telling the table is, and bluffs to match.",
    )
    return Answer(sentences, figures=[figure])


def _trade_off(vague_loses: bool, plain_loses: bool) -> str:
    if vague_loses and plain_loses:
        return "agents lose by being too vague and by being too telling"
    if vague_loses or plain_loses:
        fault, other = ("vague", "telling") if vague_loses else ("telling", "vague")
        return f"agents lose by being too {fault}, but not clearly by being too {other}"
    return "neither extreme is clearly worse than the best"


def accusing(evidence: Evidence) -> Answer | None:
    cells = cells_by(evidence, "case")
    if not cells or BASELINE not in cells[evidence.main]:
        return None
    main, cases = evidence.main, [case for case in cells[evidence.main] if case != BASELINE]
    gains, spy_gains = (
        {
            skill: {case: change(evidence, row[BASELINE], row[case], quantity) for case in cases}
            for skill, row in cells.items()
        }
        for quantity in (AGENTS_WIN, SPY_POINTS)
    )
    comparisons = len(cells) * len(cases)
    top = max(cases, key=lambda case: value_of(gains[main][case]))
    sentences = [
        f"Accusing {top} did most for the agents {at(evidence, main)}: against never accusing, it "
        f"changes their share of rounds by {gains[main][top].at(family_level(len(cases)))}, and "
        f"the spy's score by {spy_gains[main][top]} a round."
    ]
    effects = {1: "wins more rounds", 0: "makes no clear difference", -1: "loses rounds"}
    alike: dict[str, list[str]] = {}
    for case in cases:
        claims = {skill: f"it {effects[sign(gains[skill][case], comparisons)]}" for skill in cells}
        alike.setdefault(by_table(evidence, claims), []).append(case)
    sentences += [
        f"Accusing {listed(it, 'or')}: {told[0].lower()}{told[1:]}" for told, it in alike.items()
    ]
    sentences.append(
        "All agents follow the same rule here, against the same spy. A wrong conviction costs "
        "more points than a time-out, so see the spy's score too."
    )
    figures = [
        points(
            f"Accusing {top} did most for the agents' wins, {at(evidence, main)}",
            named(evidence, gains),
            axis="Change in the agents' wins",
            fair=0,
            fair_label="never accusing",
        ),
        points(
            "Accusing pays in points where it lowers the spy's score",
            named(evidence, spy_gains),
            axis="Change in the spy's score in a round",
            fair=0,
            fair_label="never accusing",
        ),
    ]
    columns = [
        levels(evidence, cells, it) for it in (AGENTS_WIN, CONVICTS_THE_SPY, CONVICTS_AN_AGENT)
    ]
    rows = [
        [name, case, *(column[skill][case] for column in columns)]
        for skill, name in zip(cells, named(evidence, cells), strict=True)
        for case in cells[skill]
    ]
    header = ["Table", "Accusing", "agents win", "spy convicted", "agent convicted"]
    return Answer(
        sentences, figures=figures, grids=[Grid("Shares of rounds", header, rows, folded=True)]
    )
