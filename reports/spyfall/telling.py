"""How telling the agents' remarks should be."""

from reports.figures import curves
from reports.measure.intervals import family_level
from reports.measure.ranking import highest
from reports.questions import Answer, Evidence
from reports.spyfall.measures import (
    AGENTS_WIN,
    RIGHT_GUESSES,
    STAYS_HIDDEN,
    WRONG_CONVICTIONS,
    cells_by,
    change,
    levels,
    sign,
)
from reports.spyfall.words import about, at, by_table, every_figure, named
from reports.words.phrases import listed

TRADE_OFFS = {  # by whether the vaguest limit loses, and whether the most telling does
    (True, True): "agents lose by being too vague and by being too telling",
    (True, False): "agents lose by being too vague, but not clearly by being too telling",
    (False, True): "agents lose by being too telling, but not clearly by being too vague",
    (False, False): "neither extreme is clearly worse than the best",
}


def telling(evidence: Evidence) -> Answer | None:
    if not (swept := cells_by(evidence, "strategies.bayesian.telling")):
        return None
    cells = {
        skill: {round(100 * limit, 6): row[limit] for limit in sorted(row)}
        for skill, row in swept.items()
    }
    wins, guesses, hidden, wrong = (
        levels(evidence, cells, it)
        for it in (AGENTS_WIN, RIGHT_GUESSES, STAYS_HIDDEN, WRONG_CONVICTIONS)
    )
    main = evidence.main
    least, most, count = min(cells[main]), max(cells[main]), len(cells[main])
    pairs = len(cells) * count * (count - 1) // 2  # any of them might have been the best
    claims, limits = {}, {}
    for skill, row in cells.items():
        top = row[highest(wins[skill])]
        close = [it for it in row if sign(change(evidence, top, row[it], AGENTS_WIN), pairs) >= 0]
        claims[skill] = TRADE_OFFS[least not in close, most not in close]
        limits[skill] = listed([f"{limit:g}%" for limit in close], "or")
    best = highest(wins[main])
    sentences = [
        f"Agents did best {at(evidence)} when no remark ruled out more than {best:g}% of the "
        f"locations. They then won {wins[main][best].at(family_level(count))} of rounds.",
        f"With a limit of {least:g}% they won {wins[main][least]}, and the spy stayed hidden in "
        f"{about(hidden[main][least])} of rounds. With {most:g}% they won {wins[main][most]}, and "
        f"the spy named the location in {about(guesses[main][most])}.",
        by_table(evidence, claims),
        by_table(evidence, limits, "The best limit of those tried, as far as these games can tell"),
    ]
    figure = curves(
        f"{claims[main].capitalize()}, {at(evidence)}",
        named(evidence, wins),
        x_axis="Most locations that a remark rules out (%)",
        y_axis="Rounds that the agents win",
        fair=0.5,
        fair_label="even",
        note="At 0 agents say nothing of use, and at 100 they hold nothing back. The spy knows how "
        "telling they are, and bluffs to match.",
    )
    columns = {
        "agents win": wins,
        "spy stays hidden": hidden,
        "spy guesses right": guesses,
        "agent convicted": wrong,
    }
    grid = every_figure(evidence, "How rounds end at each limit", "Limit (%)", columns)
    return Answer(sentences, figures=[figure], grids=[grid])
