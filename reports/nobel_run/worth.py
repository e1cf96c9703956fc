"""What each card is really worth: what a ban on buying it costs a player, on the same deals."""

from typing import Any

import polars as pl

from reports.figures import Figure, Grid, scatter
from reports.measure.estimates import FINISHED, Quantity, Term, combine
from reports.measure.intervals import Estimate
from reports.nobel_run.common import (
    IS_STUDIED,
    STUDIED,
    STUDIED_WINS,
    UNCHANGED,
    case,
    price,
    repricings,
    stock,
)
from reports.questions import (
    PROBLEM,
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Subject,
    Threshold,
    seated,
)
from reports.words.phrases import listed
from sim.nobel_run.cards import Card
from sim.nobel_run.sheet import for_sale

EDGE = Threshold(
    "card",
    0.02,
    "how much of a player's chance of winning one copy of a card may be worth",
    "above",
)
CARD, WAS_BOUGHT = pl.col("card"), pl.col("bought") > 0
BUYERS_WIN = Quantity("cards", pl.col("win"), FINISHED & WAS_BOUGHT, by="card", joined="seats")
DETAIL_DEALS = 5_000
MOST_NAMED = 6


def study(subject: Subject) -> dict[str, Any] | None:
    player = seated(subject.best)
    names = [name for name in stock(subject.cell) if name in subject.focus or not subject.focus]
    cases = [
        case(UNCHANGED, player, subject) | {"detail_deals": DETAIL_DEALS},
        *(
            case(_without(it), player | {"forbid": [*player["forbid"], it]}, subject)
            for it in names
        ),
    ]
    return {"sweep": {"cases": cases}} if names else None


def _without(name: str) -> str:
    return f"without {name}"


def _edges(evidence: Evidence, cards: dict[str, Card]) -> dict[tuple[str, str], Estimate]:
    """For each copy on sale, so that a common card is not made to look strong by its numbers."""
    edges = {}
    for skill in evidence.skills:
        free = Term(evidence.run, evidence.case(skill, UNCHANGED), STUDIED_WINS)
        for name, card in cards.items():
            for cell in evidence.cells(skill, {"case": _without(name)}):
                each = 1 / for_sale(card, evidence.run.cells[cell].players)
                barred = Term(evidence.run, cell, STUDIED_WINS)
                edges[name, skill] = combine([[barred, free]], (-each, each))[0][None]
    return edges


def answer(evidence: Evidence) -> Answer:
    survey, main = evidence.survey or evidence, evidence.main
    number = survey.case(main, UNCHANGED)
    cell = survey.run.cells[number]
    cards = stock(cell)
    surveyed = _edges(survey, cards) if evidence.survey else {}
    judgements = evidence.judge(surveyed | _edges(evidence, cards), EDGE)
    edges = {name: judgement.estimates[main] for name, judgement in judgements.items()}
    ranked = sorted(edges, key=lambda name: -(edges[name].value or 0))
    strong = [name for name in ranked if judgements[name].status == PROBLEM]
    headline = "No card is clearly too strong for its cost"
    if strong:
        more = [f"{len(strong) - MOST_NAMED} more"] * (len(strong) > MOST_NAMED)
        headline = f"Too strong for the cost: {listed([*strong[:MOST_NAMED], *more])}"
    sentences = [
        f"{headline}.",
        f'One player, with the strategy "{cell.entries[STUDIED].name}", played the same deals with '
        "and without the right to buy a card. What they lose by the ban, for each copy on sale, is "
        "the card's edge, in points of their chance to win. It is near 0 if the same resources "
        "would buy something as good, and large if there is no doing without the card.",
        "How often a card's buyers win is no measure of it: players who are already winning can "
        "afford the dear cards.",
    ]
    naive, offered = survey.measure(number, BUYERS_WIN), _on_offer(survey, number, ranked)
    copies = {name: for_sale(card, cell.players) for name, card in cards.items()}
    rows = [
        [it, price(cards[it]), copies[it], offered[it], edges[it], naive.get(it, "never bought")]
        for it in ranked
    ]
    header = ["Card", "Cost", "Copies", "Games on offer", "Edge of a copy", "Its buyers win"]
    return Answer(
        sentences,
        [_finding(evidence, cards[name], judgement) for name, judgement in judgements.items()],
        _figures(headline, {name: edges[name] for name in ranked}, cards, naive),
        [Grid("Every card, strongest first", header, rows, folded=True)],
    )


def _on_offer(evidence: Evidence, cell: int, names: list[str]) -> dict[str, Estimate]:
    """The share of games in which a copy reached a display."""
    run, once = evidence.run, pl.col("game").is_first_distinct()
    shown = (((CARD.eq(it)) & (pl.col("displayed") > 0)).any().over("game") for it in names)
    found = combine([[Term(run, cell, Quantity("market", it, once))] for it in shown], (1,))
    return {name: it[None] for name, it in zip(names, found, strict=True)}


def _figures(
    headline: str, edges: dict[str, Estimate], cards: dict[str, Card], naive: dict[str, Estimate]
) -> list[Figure]:
    shared: dict[str, Any] = {"y_axis": "Edge of a copy", "fair": 0, "fair_label": "no edge"}
    shared["named"] = list(edges)[:MOST_NAMED]
    return [
        scatter(
            headline,
            {name: (sum(cards[name].cost), edge) for name, edge in edges.items()},
            x_axis="Cost, all resources together",
            note="The higher a card stands, the more of a bargain it is.",
            **shared,
        ),
        scatter(
            "How often its buyers win is a rough guide to a card's edge, at best",
            {name: (naive[name], edge) for name, edge in edges.items() if name in naive},
            x_axis="Games that its buyers win",
            **shared,
        ),
    ]


def _finding(evidence: Evidence, card: Card, judgement: Judgement) -> Finding:
    example = None
    if judgement.status == PROBLEM:
        bought_and_won = CARD.eq(card.name) & WAS_BOUGHT & IS_STUDIED & (pl.col("win") == 1)
        cell = evidence.case(judgement.skill, UNCHANGED)
        example = evidence.example(cell, "cards", bought_and_won, joined="seats")
    return Finding(
        f"card.{card.name}",
        judgement,
        fault=f"{card.name} is too strong for its cost",
        fact=f"Being able to buy {card.name} ({price(card)}) adds {judgement.estimate} to a "
        "player's chance of winning, for each copy on sale.",
        about=[card.name],
        example=example,
        remedies=repricings(card, (1, 2, 3, 5)),
        group="papers" * card.is_paper,
    )


QUESTION = Question(
    "cards", "What is each card really worth?", answer, study, [EDGE], games=6_000, closer=5
)
