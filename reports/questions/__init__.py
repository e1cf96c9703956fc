"""A designer's questions: each declares the study that it needs, and answers from its run folder.

A game lists its own as the entry point `evenhand.questions`, under its family's name. For example:

    PLACE = Threshold("location", 0.05, "how far the spy's wins at a place may be from the rest")

    def answer(evidence: Evidence) -> Answer:
        found = evidence.each_skill(SPY_WINS)  # {(place, skill): estimate}
        findings = [
            Finding(
                f"location.{place}",
                judgement,
                fault=f"{place} favours the {'spy' if judgement.is_high else 'agents'}",
                fact=f"At {place} the spy wins {judgement.estimate} of rounds.",
                about=[place],
                example=evidence.example(
                    evidence.cell(judgement.skill), "rounds", pl.col("location") == place
                ),
            )
            for place, judgement in evidence.judge(found, PLACE, fair=0.4).items()
        ]
        return Answer(["The short answer comes first.", "Then more."], findings, [figure], [grid])

    QUESTIONS = [Question("places", "Which places favour the spy?", answer, thresholds=[PLACE])]

The audit adds to each finding at which skills it holds, whether it is firm, and its commands.
"""

from reports.questions.evidence import SKILL, Evidence, skill_name
from reports.questions.findings import (
    FINE,
    OWN_TABLE,
    PROBLEM,
    UNDECIDED,
    Condition,
    Example,
    Finding,
    Judgement,
    Remedy,
    Target,
    Threshold,
)
from reports.questions.line_ups import among, seated
from reports.questions.question import NO_GAME_FINISHED, Answer, Question, Subject

__all__ = [
    "FINE",
    "NO_GAME_FINISHED",
    "OWN_TABLE",
    "PROBLEM",
    "SKILL",
    "UNDECIDED",
    "Answer",
    "Condition",
    "Evidence",
    "Example",
    "Finding",
    "Judgement",
    "Question",
    "Remedy",
    "Subject",
    "Target",
    "Threshold",
    "among",
    "seated",
    "skill_name",
]
