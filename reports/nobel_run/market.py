"""Which cards does nobody buy, and which clog the display?"""

import polars as pl

from reports.figures import Grid, points
from reports.measure.estimates import Quantity
from reports.nobel_run.common import price, repricings, stock
from reports.questions import (
    PROBLEM,
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Remedy,
    Threshold,
)
from reports.words.phrases import listed
from sim.nobel_run.cards import Card

UNSOLD = Threshold(
    "unsold",
    0.1,
    "the share of a card's displayed copies that should find a buyer",
    side="short",
    at_any_skill=False,
)
SHOWN = pl.col("displayed")
SOLD = Quantity("market", 1 - pl.col("left") / SHOWN, SHOWN, by="card")
WAIT = Quantity("market", pl.col("turns") / SHOWN, SHOWN, by="card", is_share=False, floor=0)
MOST_PLOTTED = 10


def answer(evidence: Evidence) -> Answer | None:
    number = evidence.cell()
    cards, waits = stock(evidence.run.cells[number]), evidence.measure(number, WAIT)
    found = {key: it for key, it in evidence.each_skill(SOLD).items() if key[0] in cards}
    judgements = evidence.judge(found, UNSOLD)
    sold = {
        name: judgements[name].estimate for name in cards if name in waits and waits[name].value
    }
    if not sold:
        return None
    least = sorted(sold, key=lambda name: sold[name].value or 0)
    longest = sorted(sold, key=lambda name: -(waits[name].value or 0))
    unsold = [name for name in least if judgements[name].status == PROBLEM]
    headline = f"Hardly anyone buys {listed(unsold)}" if unsold else "No card is clearly unwanted"
    sentences = [
        f"{headline}.",
        f"{longest[0]} clogged the display most: a copy lay there for {waits[longest[0]]} turns.",
        "The bots value a card by what the sheet says, and people may see more in it.",
    ]
    figures = [
        points(
            f"{least[0]} found a buyer least often",
            {name: sold[name] for name in least[:MOST_PLOTTED]},
            axis="Displayed copies that are bought",
            fair=evidence.limit(UNSOLD),
            fair_label="too few",
        ),
        points(
            f"{longest[0]} lay longest on display",
            {name: waits[name] for name in longest[:MOST_PLOTTED]},
            axis="Turns that a copy lies on display",
        ),
    ]
    rows = [[name, price(cards[name]), sold[name], waits[name]] for name in least]
    header = ["Card", "Cost", "Displayed copies bought", "Turns on display"]
    findings = [_finding(evidence, cards[name], judgements[name]) for name in sold]
    grid = Grid("Every card, least wanted first", header, rows, folded=True)
    return Answer(sentences, findings, figures, [grid])


def _finding(evidence: Evidence, card: Card, judgement: Judgement) -> Finding:
    cost, example = max(card.cost), None
    if judgement.status == PROBLEM:
        is_left = pl.col("card").eq(card.name) & (pl.col("left") > 0)
        example = evidence.example(evidence.cell(judgement.skill), "market", is_left)
    cheaper = repricings(card, tuple(sorted({-1, -(cost // 3), -(2 * cost // 3)}, reverse=True)))
    pays = Remedy(
        f"giving it {card.prestige + 2} prestige",
        {f"cards.{card.name}.prestige": card.prestige + 2},
    )
    return Finding(
        f"unsold.{card.name}",
        judgement,
        fault=f"Hardly anyone buys {card.name}",
        fact=f"{card.name} ({price(card)}) is bought {judgement.estimate} of the times that it is "
        "displayed, and otherwise holds its place to the end.",
        about=[card.name],
        example=example,
        remedies=[*cheaper, pays],
        group="unsold",
    )


QUESTION = Question("market", "Which cards does nobody buy?", answer, thresholds=[UNSOLD])
