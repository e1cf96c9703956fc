"""Do games tie, or stall?"""

from reports.any_game.seats import SIDES_UNKNOWN
from reports.figures import points
from reports.measure.intervals import Estimate
from reports.measure.metrics import CAPPED
from reports.measure.winners import Contest
from reports.questions import Answer, Evidence, Finding, Question, Threshold, skill_name
from reports.words.phrases import listed

STALLS = Threshold("stalls", 0.01, "the share of games that may never end", "above", False)
SHARED = Threshold("ties", 0.1, "the share of games that may end in a shared win", "above", False)
Shares = dict[tuple[None, str], Estimate]


def answer(evidence: Evidence) -> Answer:
    capped, main = evidence.each_skill(CAPPED), (None, evidence.main)
    findings, contest = [_stalls(evidence, capped)], evidence.fairness(evidence.cell()).contest
    if contest == Contest.COOPERATIVE:
        stalls = [f"{it} with {skill_name(skill)}" for (_, skill), it in capped.items() if it.value]
        said = f"Some games never end: {listed(stalls)}." if stalls else "Every game ended."
        return Answer([said], findings)
    tied = {
        (None, skill): evidence.measure(cell, evidence.fairness(cell).ties)[None]
        for skill in evidence.skills
        for cell in [evidence.cell(skill)]
    }
    findings.append(_ties(evidence, tied))
    if not any(share.value for share in (*tied.values(), *capped.values())):
        return Answer(["Every game ended, and none in a tie."], findings)
    if contest == Contest.UNKNOWN:
        said = f"{tied[main]} of games end in a shared win, and {capped[main]} never end."
        return Answer([said, SIDES_UNKNOWN], findings)
    series = {
        name: {skill_name(skill): share for (_, skill), share in found.items()}
        for name, found in (("tied", tied), ("never ended", capped))
    }
    commoner = _commoner(tied[main].value or 0, capped[main].value or 0)
    figure = points(f"With {skill_name(evidence.main)}, {commoner}", series, axis="Share of games")
    said = f"{tied[main]} of games end in a tie, and {capped[main]} never end."
    return Answer([said], findings, [figure])


def _commoner(ties: float, stalls: float) -> str:
    if ties == stalls:
        return "ties are as common as stalls" if ties else "no game tied or stalled"
    return "ties are commoner than stalls" if ties > stalls else "stalls are commoner than ties"


def _stalls(evidence: Evidence, capped: Shares) -> Finding:
    (judgement,) = evidence.judge(capped, STALLS).values()
    return Finding(
        "stalls",
        judgement,
        fault="Some games never end",
        fact=f"{judgement.estimate} of games stall, and are stopped with no winner.",
        example=evidence.example_of(judgement, "games", CAPPED.value),
        group="slow",
    )


def _ties(evidence: Evidence, tied: Shares) -> Finding:
    fairness = {skill: evidence.fairness(evidence.cell(skill)) for skill in evidence.skills}
    doubts = {key: SIDES_UNKNOWN for key in tied if fairness[key[1]].contest == Contest.UNKNOWN}
    (judgement,) = evidence.judge(tied, SHARED, doubts=doubts).values()
    quoted = fairness[judgement.skill]
    shared = "win shared by sides" if quoted.contest == Contest.TEAMS else "shared win"
    return Finding(
        "ties",
        judgement,
        fault="Too many games end in a tie",
        fact=f"{judgement.estimate} of finished games end in a {shared}.",
        example=evidence.example_of(judgement, "seats", quoted.ties.value),
    )


QUESTION = Question("endings", "Do games tie, or stall?", answer, None, [SHARED, STALLS])
