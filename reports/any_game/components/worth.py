"""What each component is worth: what a ban on taking it costs a player, on the same deals."""

from typing import Any

from reports.any_game.components.offers import WAS_TAKEN, games_on_offer, takers_win
from reports.any_game.components.stock import BAN, Component, banned, stock
from reports.figures import Figure, Grid, points, scatter
from reports.measure.estimates import Term, combine
from reports.measure.fair import HAS_WON
from reports.measure.intervals import Estimate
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
from reports.questions.line_ups import IS_STUDIED, STUDIED, UNCHANGED, case
from reports.words.phrases import MOST_NAMED, opening, some_of

EDGE = Threshold(
    "card",
    0.02,
    "how much of a player's chance of winning one copy of a component may be worth",
    "above",
)
DETAIL_DEALS = 5_000
Stock = dict[str, Component]


def question(noun: str) -> Question:
    return Question(
        "cards",
        f"What is each {noun} really worth?",
        lambda evidence: answer(evidence, noun),
        study,
        [EDGE],
        games=6_000,
        closer=5,
    )


def study(subject: Subject) -> dict[str, Any] | None:
    player, on_sale = seated(subject.best), stock(subject.declared, subject.cell)
    names = [name for name in on_sale if name in subject.focus or not subject.focus]
    cases = [
        case(UNCHANGED, player, subject) | {"detail_deals": DETAIL_DEALS},
        *(case(_without(it), player | {BAN: [*banned(player), it]}, subject) for it in names),
    ]
    return {"sweep": {"cases": cases}} if names else None


def _without(name: str) -> str:
    return f"without {name}"


def _edges(evidence: Evidence, on_sale: Stock) -> dict[tuple[str, str], Estimate]:
    """For each copy, so that a common card is not made to look strong by its numbers."""
    edges = {}
    for skill in evidence.skills:
        unchanged = evidence.case(skill, UNCHANGED)
        wins = evidence.fairness(unchanged).wins(IS_STUDIED)
        free = Term(evidence.run, unchanged, wins)
        for name, component in on_sale.items():
            for cell in evidence.cells(skill, {"case": _without(name)}):
                each, barred = 1 / component.copies, Term(evidence.run, cell, wins)
                edges[name, skill] = combine([[barred, free]], (-each, each))[0][None]
    return edges


def answer(evidence: Evidence, noun: str) -> Answer:
    survey, main = evidence.survey or evidence, evidence.main
    number = survey.case(main, UNCHANGED)
    cell = survey.run.cells[number]
    on_sale = stock(survey.run.declared, cell)
    surveyed = _edges(survey, on_sale) if evidence.survey else {}
    judgements = evidence.judge(surveyed | _edges(evidence, on_sale), EDGE)
    edges = {name: judgement.estimates[main] for name, judgement in judgements.items()}
    edges = dict(sorted(edges.items(), key=lambda pair: -(pair[1].value or 0)))
    strong = [name for name in edges if judgements[name].status == PROBLEM]
    headline = f"No {noun} is clearly too strong for its cost"
    headline = f"Too strong for the cost: {some_of(strong)}" if strong else headline
    sentences = [
        f"{headline}.",
        f'One player, with the strategy "{cell.entries[STUDIED].name}", played the same deals with '
        f"and without the right to take a {noun}. What they lose by the ban, for each copy, is the "
        f"{noun}'s edge, in percentage points of their chance to win. It is near 0 if the same "
        "resources would buy something as good, and large if there is no doing without it.",
        "How often its takers win is no measure of it: players who are already winning can afford "
        "the dear ones.",
    ]
    naive, offered = takers_win(survey, number), games_on_offer(survey, number, on_sale.values())
    rows = [
        [name, it.price_words, it.copies, offered[name], edges[name], naive.get(name, "not taken")]
        for name in edges
        for it in [on_sale[name]]
    ]
    header = [
        opening(noun),
        "Price",
        "Copies",
        "Games on offer",
        "Edge of a copy",
        "Its takers win",
    ]
    return Answer(
        sentences,
        [_finding(evidence, on_sale[name], it) for name, it in judgements.items()],
        _figures(headline, edges, on_sale, naive),
        [Grid(f"Every {noun}, strongest first", header, rows, folded=True)],
    )


def _figures(
    headline: str, edges: dict[str, Estimate], on_sale: Stock, naive: dict[str, Estimate]
) -> list[Figure]:
    if not any(component.costs for component in on_sale.values()):
        return [points(headline, edges, axis="Edge of a copy", fair=0, fair_label="no edge")]
    shared: dict[str, Any] = {"y_axis": "Edge of a copy", "fair": 0, "fair_label": "no edge"}
    shared["named"] = list(edges)[:MOST_NAMED]
    return [
        scatter(
            headline,
            {name: (on_sale[name].price, edge) for name, edge in edges.items()},
            x_axis="Cost, all resources together",
            note="The higher one stands, the more of a bargain it is.",
            **shared,
        ),
        scatter(
            "How often its takers win is a rough guide to its edge, at best",
            {name: (naive[name], edge) for name, edge in edges.items() if name in naive},
            x_axis="Games that its takers win",
            **shared,
        ),
    ]


def _finding(evidence: Evidence, component: Component, judgement: Judgement) -> Finding:
    took_and_won = component.is_offered & WAS_TAKEN & IS_STUDIED & HAS_WON
    return Finding(
        f"{component.kind.name}.{component.name}",
        judgement,
        fault=f"{component.name} is too strong{' for its cost' if component.costs else ''}",
        fact=f"Being able to take {component.title} adds {judgement.estimate} to a player's "
        "chance of winning, for each copy.",
        about=[component.name],
        example=evidence.example_of(
            judgement, "offers", took_and_won, "seats", {"case": UNCHANGED}
        ),
        remedies=component.repricings([1, 2, 3, 5]),
    )
