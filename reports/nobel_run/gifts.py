"""What a free copy of each card is worth, which needs no bot to choose to buy it."""

from statistics import linear_regression
from typing import Any

from reports.figures import Grid, scatter
from reports.nobel_run.common import STUDIED_WINS, UNCHANGED, case, price, stock
from reports.questions import Answer, Evidence, Question, Subject, seated

NAMED_EACH_WAY = 4


def study(subject: Subject) -> dict[str, Any]:
    player = seated(subject.best)
    gifts = (
        case(_given(name), player | {"give": [*player["give"], name]}, subject)
        for name in stock(subject.cell)
    )
    return {"sweep": {"cases": [case(UNCHANGED, player, subject), *gifts]}}


def _given(name: str) -> str:
    return f"given {name}"


def answer(evidence: Evidence) -> Answer | None:
    plain = evidence.case(evidence.main, UNCHANGED)
    cards = stock(evidence.run.cells[plain])
    gains = {
        name: evidence.difference(plain, cell, STUDIED_WINS)[None]
        for name in cards
        for cell in evidence.cells(keys={"case": _given(name)})
    }
    values = {name: it.value for name, it in gains.items() if it.value is not None}
    costs = {name: sum(cards[name].cost) for name in values}
    if len({*costs.values()}) < 2:
        return None
    slope, _ = linear_regression(list(costs.values()), list(values.values()))
    bargains = sorted(values, key=lambda name: slope * costs[name] - values[name])
    headline = f"For its cost, {bargains[0]} was the best gift and {bargains[-1]} the worst"
    sentences = [
        f"{headline}.",
        "One player started with a free copy of each card in turn, on the same deals. A gift comes "
        "at the very start, so this flatters cards that build a deck, beside papers. The best and "
        "worst of so many are partly luck: look at the bars.",
    ]
    figure = scatter(
        headline,
        {name: (costs[name], gains[name]) for name in values},
        x_axis="Cost, all resources together",
        y_axis="What a free copy adds to the chance of winning",
        fair=0,
        fair_label="no use",
        named=list(dict.fromkeys([*bargains[:NAMED_EACH_WAY], *bargains[-NAMED_EACH_WAY:]])),
    )
    rows = [[name, price(cards[name]), gains[name]] for name in bargains]
    grid = Grid("Every gift, best for its cost first", ["Card", "Cost", "Gain"], rows, folded=True)
    return Answer(sentences, [], [figure], [grid])


QUESTION = Question("gifts", "What is a free copy worth?", answer, study, skills=False, games=2_000)
