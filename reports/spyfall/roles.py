"""What the spy card is worth, how much of the result it decides, and whether the dealer gains."""

from dataclasses import replace

import polars as pl

from reports.estimates import Quantity
from reports.figures import Grid, points
from reports.intervals import Estimate
from reports.questions import Answer, Evidence, Finding, Remedy, Threshold
from reports.spyfall.common import (
    SPY_POINTS,
    at,
    by_table,
    level,
    named,
    sign,
    spy_advantage,
    value_of,
)
from sim.study.cell import Cell

ROLES = Threshold("roles", 0.5, "how far apart the spy's and an agent's points in a round may be")
DEALER = Threshold("dealer", 0.1, "how far the dealer's points in a round may be from the others'")
SPY_RULES = ("points_timeout_missed", "points_guess_right", "points_accused_innocent")
AGENT_RULES = (
    "points_timeout_caught",
    "points_guess_wrong",
    "points_accused_spy",
    "points_accuser",
)
MOST_POINTS = 100
TIMES = ("never", "once", "twice", "3 times or more")

# Joining seats to rounds gives a row for each seat in each round; the first round's stand for all.
CARDS = (pl.col("spy_seat") == pl.col("seat")).sum().over("game", "seat").cast(pl.Int64)
ONCE = pl.col("round") == 1
WINS_BY_CARDS = Quantity(
    "seats", pl.col("win"), ONCE, CARDS.clip(0, len(TIMES) - 1), joined="rounds"
)


def roles(evidence: Evidence) -> Answer:
    cells = {skill: evidence.cell(skill) for skill in evidence.skills}
    main, players = evidence.main, evidence.run.cells[0].players
    agent_points = replace(SPY_POINTS, value=pl.col("agent_points") / (players - 1))
    spy, agent, gap, dealer = (
        {skill: level(evidence, cell, quantity) for skill, cell in cells.items()}
        for quantity in (SPY_POINTS, agent_points, spy_advantage(players), _dealer_gain(players))
    )
    luck = {skill: _explained_by_cards(evidence, cell) for skill, cell in cells.items()}
    wins = {
        skill: {TIMES[n]: it for n, it in evidence.measure(cell, WINS_BY_CARDS).items()}
        for skill, cell in cells.items()
    }
    worth = {
        1: "the spy card is worth more",
        0: "neither role is clearly worth more",
        -1: "an agent's card is worth more",
    }
    deals = {1: "the dealer gains", 0: "the dealer has no clear edge", -1: "the dealer loses"}
    claims = {skill: worth[sign(it, len(cells))] for skill, it in gap.items()}
    sentences = [
        f"In a round the spy scores {spy[main]} and an agent {agent[main]}, {at(evidence, main)}.",
        by_table(evidence, claims),
        "How often each was dealt the spy card explains this much of the variance in a game's "
        f"final scores: {'; '.join(f'{it} {at(evidence, skill)}' for skill, it in luck.items())}.",
        f"The dealer's points in a round, less the others' average, are {dealer[main]}. "
        + by_table(evidence, {skill: deals[sign(it, len(cells))] for skill, it in dealer.items()}),
    ]
    figure = points(
        f"{claims[main].capitalize()}: who wins the game, by how often they held it",
        named(evidence, wins),
        axis="Share of games won",
        fair=1 / players,
    )
    header = ["Table", "spy's points", "an agent's points", "dealer's edge"]
    rows = [
        [name, spy[skill], agent[skill], dealer[skill]]
        for skill, name in zip(cells, named(evidence, cells), strict=True)
    ]
    findings = [_role_finding(evidence, gap), _dealer_finding(evidence, dealer)]
    return Answer(sentences, findings, [figure], [Grid("Points in a round", header, rows)])


def _dealer_gain(players: int) -> Quantity:
    others = pl.col("spy_points") + pl.col("agent_points") - pl.col("dealer_points")
    return Quantity("rounds", pl.col("dealer_points") - others / (players - 1), is_share=False)


def _explained_by_cards(evidence: Evidence, cell: int) -> Estimate:
    """R squared, within games, of a straight line from the times as spy to the final score.

    The fitted slope makes the residuals least, so its own error adds nothing to first order.
    """
    cards, score = (it - it.mean().over("game") for it in (CARDS, pl.col("score")))

    def ratio(top: pl.Expr, bottom: pl.Expr, is_share: bool) -> Estimate:
        weight = bottom.sum().over("game") + 1e-9  # so that a game in which all tie still counts
        value = top.sum().over("game") / weight
        return level(
            evidence, cell, Quantity("seats", value, weight, is_share=is_share, joined="rounds")
        )

    slope = value_of(ratio(cards * score, cards**2, is_share=False))
    return ratio(score**2 - (score - slope * cards) ** 2, score**2, is_share=True)


def _role_finding(evidence: Evidence, gaps: dict[str, Estimate]) -> Finding:
    (verdict,) = evidence.judge({("", skill): it for skill, it in gaps.items()}, ROLES).values()
    cell = evidence.cell(verdict.skill)
    return Finding(
        "roles",
        verdict,
        fault=f"The spy card is worth {'more' if verdict.is_high else 'less'} than an agent's",
        fact=f"The spy's points in a round, less an average agent's, are {verdict.estimate}.",
        example=evidence.example(cell, "rounds", pl.col("spy_won") == verdict.is_high),
        remedies=_rescorings(evidence.run.cells[cell], raise_agents=verdict.is_high),
    )


def _rescorings(cell: Cell, raise_agents: bool) -> list[Remedy]:
    whose, names = ("the agents'", AGENT_RULES) if raise_agents else ("the spy's", SPY_RULES)
    return [
        Remedy(
            f"multiplying {whose} points by {by}", {f"rules.{n}": by * cell.rules[n] for n in names}
        )
        for by in (2, 3, 4)
        if by * max(cell.rules[name] for name in names) <= MOST_POINTS
    ]


def _dealer_finding(evidence: Evidence, edges: dict[str, Estimate]) -> Finding:
    (verdict,) = evidence.judge({("", skill): it for skill, it in edges.items()}, DEALER).values()
    return Finding(
        "dealer",
        verdict,
        fault=f"Dealing is {'an advantage' if verdict.is_high else 'a handicap'}",
        fact=f"The dealer's points in a round, less the others' average, are {verdict.estimate}.",
        example=evidence.example(
            evidence.cell(verdict.skill), "rounds", pl.col("dealer_points") > 0
        ),
    )
