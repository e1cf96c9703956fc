"""What the spy card is worth, how much of the result it decides, and whether the dealer gains."""

from dataclasses import replace

import polars as pl

from reports.figures import Grid, points
from reports.measure.estimates import Estimates, Quantity, measure
from reports.measure.fair import fair_share
from reports.measure.intervals import Estimate
from reports.questions import FINE, Answer, Evidence, Finding, Judgement, Remedy, Threshold
from reports.spyfall.measures import level, sign, signed, spy_lead
from reports.spyfall.words import LEAD, about, at, by_table, named, table_name
from sim.spyfall.options import MOST_POINTS
from sim.study.cell import Cell

ROLES = Threshold("roles", 0.5, "how far apart the spy's and an agent's scores in a round may be")
DEALER = Threshold("dealer", 0.1, "how far the dealer's score in a round may be from the others'")
SPY_RULES = ("points_timeout_missed", "points_guess_right", "points_accused_innocent")
AGENT_RULES = (
    "points_timeout_caught",
    "points_guess_wrong",
    "points_accused_spy",
    "points_accuser",
)
WORTH = {
    1: "the spy card is worth more than an agent's",
    0: "neither card is clearly worth more",
    -1: "an agent's card is worth more than the spy's",
}
DEALING = {1: "the dealer gains", 0: "the dealer has no clear edge", -1: "the dealer loses"}
TIMES = ("never", "once", "twice", "3 times or more")
SPY_SCORE = Quantity("rounds", pl.col("spy_points"), is_share=False, floor=0)

# Joining seats to rounds gives a row for each seat in each round; the first round's stand for all.
CARDS = (pl.col("spy_seat") == pl.col("seat")).sum().over("game", "seat").cast(pl.Int64)
ONCE = pl.col("round") == 1
WINS_BY_CARDS = Quantity("seats", pl.col("win"), ONCE, CARDS.clip(0, len(TIMES) - 1))
MOST_JOINED_ROWS = 1_000_000  # in a cell, since the join is slow and this is precise enough


def roles(evidence: Evidence) -> Answer | None:
    if not (cells := evidence.cell_of_each()):
        return None
    main, players = evidence.main, evidence.run.cells[0].players
    agent_score = replace(SPY_SCORE, value=pl.col("agent_points") / (players - 1))
    spy, agent, lead, edge = (
        {skill: level(evidence, cell, quantity) for skill, cell in cells.items()}
        for quantity in (SPY_SCORE, agent_score, spy_lead(players), _dealer_edge(players))
    )
    luck = {skill: _explained_by_cards(evidence, cell) for skill, cell in cells.items()}
    wins = {
        skill: {TIMES[n]: it for n, it in _by_seat(evidence, cell, WINS_BY_CARDS).items()}
        for skill, cell in cells.items()
    }
    worth, dealing = _judged(evidence, lead, ROLES), _judged(evidence, edge, DEALER)
    claims = {skill: WORTH[sign(it, len(cells))] for skill, it in lead.items()}
    deals = {
        skill: "dealing makes too little difference to matter"
        if dealing.statuses[skill] == FINE
        else DEALING[sign(it, len(cells))]
        for skill, it in edge.items()
    }
    shown = "; ".join(f"{times}, {about(it)}" for times, it in wins[main].items())
    sentences = [
        f"In an average round {at(evidence)} the spy scores {spy[main]}, and an agent "
        f"{agent[main]}.",
        by_table(evidence, claims),
        by_table(
            evidence,
            {skill: str(it) for skill, it in luck.items()},
            "Who happened to get the spy card accounts for this much of the differences between "
            "final scores",
        ),
        f"A player's chance of winning the game {at(evidence)}, by how often they were the spy: "
        f"{shown}. Fair is {fair_share(players):.0%}.",
        f"{by_table(evidence, deals)} {_dealer_fact(evidence, dealing)}",
    ]
    figure = points(
        f"{claims[main].capitalize()} {at(evidence)}",
        named(evidence, wins),
        axis="Games won, by times as the spy",
        fair=fair_share(players),
    )
    grid = Grid(
        "Scores in an average round",
        ["Table", "spy", "agent", "spy's lead", "dealer's edge"],
        [
            [table_name(evidence, s), spy[s], agent[s], signed(lead[s]), signed(edge[s])]
            for s in cells
        ],
        f"{LEAD} The dealer's edge is the dealer's score less the others' average.",
    )
    findings = [_role_finding(evidence, worth), _dealer_finding(evidence, dealing)]
    return Answer(sentences, findings, [figure], [grid])


def _dealer_edge(players: int) -> Quantity:
    others = pl.col("spy_points") + pl.col("agent_points") - pl.col("dealer_points")
    return Quantity("rounds", pl.col("dealer_points") - others / (players - 1), is_share=False)


def _by_seat(evidence: Evidence, number: int, quantity: Quantity) -> Estimates:
    cell = evidence.run.cells[number]
    rows_in_a_deal = cell.schedule.games_in(1) * cell.players * cell.rules["rounds"]
    joined = replace(quantity, joined="rounds")
    return measure(evidence.run, number, joined, MOST_JOINED_ROWS // rows_in_a_deal)


def _explained_by_cards(evidence: Evidence, number: int) -> Estimate:
    """R squared, within games, of a straight line from the times as spy to the final score.

    The fitted slope makes the residuals least, so its own error adds nothing to first order.
    """
    cell = evidence.run.cells[number]
    cards, score = CARDS - cell.rules["rounds"] / cell.players, pl.col("score")
    covariance, variance = (
        _by_seat(evidence, number, Quantity("seats", it, is_share=False))[None].value or 0
        for it in (cards * score, cards**2)
    )
    slope = covariance / variance if variance else 0
    explained = slope * cards * (2 * score - slope * cards)
    spread = score.var(ddof=0).over("game") + 1e-9  # so that a game in which all tie still counts
    return _by_seat(evidence, number, Quantity("seats", explained / spread, spread))[None]


def _judged(evidence: Evidence, gaps: dict[str, Estimate], threshold: Threshold) -> Judgement:
    return evidence.judge({("", skill): signed(it) for skill, it in gaps.items()}, threshold)[""]


def _role_finding(evidence: Evidence, judgement: Judgement) -> Finding:
    cell = evidence.cell(judgement.skill)
    return Finding(
        "roles",
        judgement,
        fault=f"The spy card is worth {'more' if judgement.is_high else 'less'} than an agent's, "
        "so luck in the deal helps to decide the game",
        fact=f"Against an average agent, the spy scores {judgement.estimate} a round "
        f"{at(evidence, judgement.skill)}.",
        example=evidence.example(cell, "rounds", pl.col("spy_won") == judgement.is_high),
        remedies=_rescorings(evidence.run.cells[cell], raise_agents=judgement.is_high),
    )


def _rescorings(cell: Cell, raise_agents: bool) -> list[Remedy]:
    whose, names = ("the agents'", AGENT_RULES) if raise_agents else ("the spy's", SPY_RULES)
    return [
        Remedy(
            f"multiplying {whose} points by {by}", {f"rules.{n}": by * cell.rules[n] for n in names}
        )
        for by in (2, 3, 4)
        if 0 < by * max(cell.rules[name] for name in names) <= MOST_POINTS
    ]


def _dealer_fact(evidence: Evidence, judgement: Judgement) -> str:
    where = at(evidence, judgement.skill)
    return f"Against the others, the dealer scores {judgement.estimate} a round {where}."


def _dealer_finding(evidence: Evidence, judgement: Judgement) -> Finding:
    shows_it = (pl.col("dealer_points") > 0) == judgement.is_high
    return Finding(
        "dealer",
        judgement,
        fault=f"Dealing is {'an advantage' if judgement.is_high else 'a handicap'}",
        fact=_dealer_fact(evidence, judgement),
        example=evidence.example(evidence.cell(judgement.skill), "rounds", shows_it),
    )
