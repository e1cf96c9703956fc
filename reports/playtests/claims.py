"""The audit's findings, each put to the test of the real games."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from reports.any_game import FOR_ANY_GAME, all_questions
from reports.measure.folder import RunFolder
from reports.playtests.comparison import Comparison
from reports.playtests.measures import PACE, Measure
from reports.questions import PROBLEM, Evidence, Finding

SUPPORTED, CONTRADICTED, TOO_SHORT, NOT_LOGGED = (
    "supported",
    "contradicted",
    "too short",
    "unlogged",
)
WRONG_VERDICT, POWER = 0.05, 0.8  # the first is shared among the findings that are tested
FROM_PLAIN_GAMES = ("seats", "sides", "difficulty")  # their own studies only vary the players


@dataclass(frozen=True)
class Claim:
    finding: Finding
    measure: Measure
    players: int
    table: str  # at which it is quoted
    claimed: float
    innocent: float  # the share if there were no such problem
    games: int
    observed: float | None
    verdict: str
    more_games: int | None  # that would settle it, four times in five


def problems_in(run: RunFolder, limits: Mapping[str, float], main: str) -> Iterator[Finding]:
    """What the audit's questions find in a run of each table at one number of players."""
    questions = all_questions(run.facts, run.cells[0])
    families = sum(len(it.thresholds) for it in questions)
    for question in questions:
        asked, own = question, dict(limits)
        if question.replaces in FROM_PLAIN_GAMES:  # the general one needs no games of its own
            asked = next(it for it in FOR_ANY_GAME if it.key == question.replaces)
            pairs = zip(asked.thresholds, question.thresholds, strict=False)
            own |= {general.name: limits.get(it.name, it.default) for general, it in pairs}
        is_answerable = not asked.study or asked.key in FROM_PLAIN_GAMES
        if is_answerable and (answer := asked.answer(Evidence(asked, run, own, families, main))):
            yield from (it for it in answer.findings if it.judgement.status == PROBLEM)


def claims_of(problems: Mapping[int, Sequence[Finding]], comparison: Comparison) -> list[Claim]:
    testable = [
        (finding, measure, players)
        for players, findings in problems.items()
        for finding in findings
        for measure in comparison.measures
        if finding.key in (key.replace("{}", str(players)) for key in measure.findings)
    ]
    tested = sum(len(comparison.logged(measure, n)) > 0 for _, measure, n in testable)
    claims = [_tested(*it, comparison, WRONG_VERDICT / max(tested, 1)) for it in testable]
    order = (SUPPORTED, CONTRADICTED, TOO_SHORT, NOT_LOGGED)
    return sorted(claims, key=lambda it: (order.index(it.verdict), it.more_games or 0))


def _tested(
    finding: Finding, measure: Measure, players: int, comparison: Comparison, chance: float
) -> Claim:
    judgement, likely = finding.judgement, comparison.unbeaten(comparison.tables)
    holds = [table for table, status in judgement.statuses.items() if status == PROBLEM]
    table = max(holds, key=lambda it: (it in likely, it == judgement.skill))
    claimed = judgement.estimates[table].value or 0.0
    innocent = judgement.fairs[table] + judgement.limit * (judgement.threshold.side == "above")
    values = comparison.logged(measure, players)
    verdict = verdict_on(float(values.sum()), len(values), claimed, innocent, chance)
    more = None
    if verdict == TOO_SHORT and not _is_recorded(measure, comparison):
        verdict = NOT_LOGGED
    elif verdict == TOO_SHORT:
        short = max(games_to_settle(claimed, innocent, chance) - len(values), len(values) // 4, 1)
        more = math.ceil(short / comparison.presence(measure, players))
    observed = float(values.mean()) if len(values) else None
    facts = claimed, innocent, len(values), observed, verdict, more
    return Claim(finding, measure, players, table, *facts)


def _is_recorded(measure: Measure, comparison: Comparison) -> bool:
    """A fourth seat may have yet to be played, where a log with no seats will never test one."""
    families = {it.family for it in comparison.compared} - {PACE}
    return measure in comparison.compared or measure.family in families


def verdict_on(wins: float, games: int, claimed: float, innocent: float, chance: float) -> str:
    """By exact binomial tails. A shared win is rounded against whichever verdict is in question."""
    from scipy.special import bdtr

    if claimed < innocent:
        wins, claimed, innocent = games - wins, 1 - claimed, 1 - innocent
    fewest, most = math.floor(wins + 1e-9), math.ceil(wins - 1e-9)
    if fewest and 1 - bdtr(fewest - 1, games, innocent) <= chance:
        return SUPPORTED
    return CONTRADICTED if games and bdtr(most, games, claimed) <= chance else TOO_SHORT


def games_to_settle(claimed: float, innocent: float, chance: float) -> int:
    """The usual size of a test of a share, with a correction for continuity."""
    z, gap = NormalDist().inv_cdf, abs(claimed - innocent)
    spreads = [math.sqrt(share * (1 - share)) for share in (innocent, claimed)]
    return math.ceil(((z(1 - chance) * spreads[0] + z(POWER) * spreads[1]) / gap) ** 2 + 1 / gap)
