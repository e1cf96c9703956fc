"""When the agents should accuse."""

from reports.figures import points
from reports.measure.intervals import family_level
from reports.measure.ranking import ranked
from reports.questions import Answer, Evidence
from reports.spyfall.measures import (
    AGENTS_WIN,
    RIGHT_GUESSES,
    WRONG_CONVICTIONS,
    cells_by,
    changes,
    count_of,
    levels,
    sign,
    spy_lead,
)
from reports.spyfall.words import LEAD, about, at, every_figure, named, where_clear

NEVER = "never"


def accusing(evidence: Evidence) -> Answer | None:
    cells = cells_by(evidence, "case")
    if not cells or NEVER not in cells[evidence.main]:
        return None
    main, first = evidence.main, evidence.run.cells[0]
    lead = spy_lead(first.players)
    gains, lead_gains = (changes(evidence, cells, NEVER, it) for it in (AGENTS_WIN, lead))
    wins, leads, guesses, wrong = (
        levels(evidence, cells, it) for it in (AGENTS_WIN, lead, RIGHT_GUESSES, WRONG_CONVICTIONS)
    )
    by_wins, by_lead = ranked(gains[main]), ranked(lead_gains[main])[::-1]
    top, picked = by_wins[0], family_level(len(by_wins))
    cutting = sum(sign(it, count_of(lead_gains)) < 0 for it in lead_gains[main].values())
    bar = "" if first.rules["guess_after_accusation"] else "Any accusation bars the spy's guess. "
    sentences = [
        f"Agents who never accuse win {about(wins[main][NEVER])} of rounds {at(evidence)}. "
        f"Those who accuse did best by accusing {top}, with {about(wins[main][top])}: a change of "
        f"{gains[main][top].at(picked)}.",
        f"{bar}Accusing {top} takes the spy's right guesses from {about(guesses[main][NEVER])} to "
        f"{about(guesses[main][top])} of rounds, and convicts an agent in "
        f"{about(wrong[main][top])}.",
        *where_clear(evidence, gains, by_wins, 1, "Accusing wins more rounds"),
        *where_clear(evidence, gains, by_wins, -1, "Accusing loses rounds"),
        f"Endings score differently, so wins are not all. {LEAD}",
        *where_clear(evidence, lead_gains, by_lead, -1, "Accusing cuts that lead"),
        *where_clear(evidence, lead_gains, by_lead, 1, "Accusing widens that lead"),
        "All the agents accuse in the same way here, against the same spy.",
    ]
    figures = [
        points(
            f"Of those who accuse, agents who do so {top} won most {at(evidence)}",
            named(evidence, gains),
            axis="Change in the agents' share of rounds",
            fair=0,
            fair_label="never accusing",
            note="Right of the line, accusing wins more rounds.",
        ),
        points(
            f"{cutting} of {len(by_lead)} ways to accuse clearly cut the spy's lead {at(evidence)}",
            named(evidence, lead_gains),
            axis="Change in the spy's lead",
            fair=0,
            fair_label="never accusing",
            note=f"Left of the line is better for the agents. {LEAD}",
        ),
    ]
    columns = {
        "agents win": wins,
        "spy's lead": leads,
        "spy guesses right": guesses,
        "agent convicted": wrong,
    }
    grid = every_figure(evidence, "Each way to accuse", "Accusing", columns, LEAD)
    return Answer(sentences, figures=figures, grids=[grid])
