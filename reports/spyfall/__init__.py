"""A designer's questions about Spyfall. Each but the first has a bundled study of its name."""

from collections.abc import Callable
from dataclasses import replace

from reports.questions import Answer, Evidence, Question
from reports.spyfall.accusing import accusing
from reports.spyfall.locations import GIVEAWAY, LOCATION, giveaways, locations
from reports.spyfall.minutes import minutes
from reports.spyfall.model import model, with_assumptions
from reports.spyfall.players import SIDES, players
from reports.spyfall.roles import DEALER, ROLES, roles
from reports.spyfall.telling import telling
from reports.spyfall.waste import WASTE_LEAD, WASTE_WINS, wasted_accusation

TABLE = "rules.table"  # which every bundled study sweeps

Answerer = Callable[[Evidence], Answer | None]


def _alone_too(answer: Answerer) -> Answerer:
    """A bundled study's report has no other section, so its answer must state the assumptions."""

    def answered(evidence: Evidence) -> Answer | None:
        is_audit = evidence.families > 0
        if is_audit or "question" not in evidence.run.manifest.notes:
            return answer(evidence)
        evidence = replace(evidence, question=replace(evidence.question, skills=TABLE))
        found = answer(evidence)
        return found and with_assumptions(found, evidence)

    return answered


_QUESTIONS = [
    Question("model", "What do these answers assume about the talk?", model),
    Question(
        "players",
        "How often does the spy win, and is six players best?",
        players,
        "spyfall/players",
        [SIDES],
        TABLE,
        replaces="sides",
    ),
    Question(
        "minutes",
        "What do 12 or 15 minutes do for beginners?",
        minutes,
        "spyfall/minutes",
        skills=TABLE,
    ),
    Question("telling", "How telling should a remark be?", telling, "spyfall/telling", (), TABLE),
    Question("accusing", "When does accusing pay?", accusing, "spyfall/accusing", (), TABLE),
    Question(
        "wasted_accusation",
        "Does a wasted accusation break the game, and does the English rule mend it?",
        wasted_accusation,
        "spyfall/wasted_accusation",
        [WASTE_WINS, WASTE_LEAD],
        TABLE,
    ),
    Question(
        "roles",
        "Are both roles worth the same, and does the dealer gain?",
        roles,
        thresholds=[ROLES, DEALER],
    ),
    Question("locations", "Which locations favour the spy?", locations, thresholds=[LOCATION]),
    Question(
        "giveaways",
        "Which locations give themselves away?",
        giveaways,
        "spyfall/giveaways",
        [GIVEAWAY],
        TABLE,
        games=10_000,
    ),
]
QUESTIONS = [replace(question, answer=_alone_too(question.answer)) for question in _QUESTIONS]
