"""A designer's questions about Spyfall. Each has a bundled study of the same name."""

from collections.abc import Callable
from dataclasses import replace

from reports.questions import Answer, Evidence, Question, Threshold
from reports.spyfall.locations import GIVEAWAY, LOCATION, giveaways, locations
from reports.spyfall.minutes import minutes
from reports.spyfall.model import CAUTION, assumptions, model
from reports.spyfall.players import SIDES, players
from reports.spyfall.roles import DEALER, ROLES, roles
from reports.spyfall.tactics import accusing, telling
from reports.spyfall.waste import WASTE_POINTS, WASTE_WINS, wasted_accusation

TABLE = "rules.table"


def _question(
    answer: Callable[[Evidence], Answer | None], title: str, *thresholds: Threshold, games: int = 0
) -> Question:
    """With no `games` of its own, the audit answers it from the designer's study as it stands."""
    key = answer.__name__

    def answered(evidence: Evidence) -> Answer | None:
        if TABLE in evidence.run.cells[0].keys:  # as in the bundled study
            evidence = replace(evidence, question=replace(evidence.question, skills=TABLE))
        if not games and len(evidence.skills) < len(evidence.run.cells):
            return None  # something else was swept too
        found = answer(evidence)
        is_alone = evidence.run.manifest.notes.get("question") == key and not evidence.families
        if not found or not is_alone:
            return found
        grids = [*found.grids, assumptions(evidence)]
        return replace(found, sentences=[*found.sentences, CAUTION], grids=grids)

    if not games:
        return Question(key, title, answered, thresholds=thresholds)
    return Question(key, title, answered, f"spyfall/{key}", thresholds, TABLE, games)


QUESTIONS = [
    _question(model, "What do these answers assume about the talk?"),
    _question(players, "How often does the spy win, and is six players best?", SIDES, games=1500),
    _question(minutes, "What do 12 or 15 minutes do for beginners?", games=2000),
    _question(telling, "How telling should a remark be?", games=1000),
    _question(accusing, "When does accusing pay?", games=1200),
    _question(
        wasted_accusation,
        "Does a wasted accusation break the game, and does the English rule mend it?",
        WASTE_WINS,
        WASTE_POINTS,
        games=1500,
    ),
    _question(roles, "Are both roles worth the same, and does the dealer gain?", ROLES, DEALER),
    _question(locations, "Which locations favour the spy?", LOCATION),
    _question(giveaways, "Which locations give themselves away?", GIVEAWAY, games=10_000),
]
