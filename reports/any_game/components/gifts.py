"""What a free copy of each component is worth, which needs no bot to choose to buy it."""

from statistics import linear_regression
from typing import Any

from reports.any_game.components.stock import stock
from reports.figures import Grid, scatter
from reports.questions import Answer, Evidence, Question, Subject, seated
from reports.questions.line_ups import IS_STUDIED, UNCHANGED, case

NAMED_EACH_WAY = 4


def study(subject: Subject) -> dict[str, Any]:
    player = seated(subject.best)
    gifts = (
        case(_given(name), player | {term: [*player[term], name]}, subject)
        for name, component in stock(subject.declared, subject.cell).items()
        if (term := component.kind.given_by)
    )
    return {"sweep": {"cases": [case(UNCHANGED, player, subject), *gifts]}}


def _given(name: str) -> str:
    return f"given {name}"


def answer(evidence: Evidence) -> Answer | None:
    plain = evidence.case(evidence.main, UNCHANGED)
    on_sale = stock(evidence.run.declared, evidence.run.cells[plain])
    wins = evidence.fairness(plain).wins(IS_STUDIED)
    gains = {
        name: evidence.difference(plain, cell, wins)[None]
        for name in on_sale
        for cell in evidence.cells(keys={"case": _given(name)})
    }
    values = {name: it.value for name, it in gains.items() if it.value is not None}
    costs = {name: on_sale[name].price for name in values}
    if len({*costs.values()}) < 2:
        return None
    slope, _ = linear_regression(list(costs.values()), list(values.values()))
    bargains = sorted(values, key=lambda name: slope * costs[name] - values[name])
    headline = f"For its cost, {bargains[0]} was the best gift and {bargains[-1]} the worst"
    sentences = [
        f"{headline}.",
        "One player started with a free copy of each in turn, on the same deals. A gift comes at "
        "the very start, so this flatters what pays back over time. The best and worst of so many "
        "are partly luck: look at the bars.",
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
    rows = [[name, on_sale[name].price_words, gains[name]] for name in bargains]
    grid = Grid("Every gift, best for its cost first", ["Gift", "Price", "Gain"], rows, folded=True)
    return Answer(sentences, [], [figure], [grid])


QUESTION = Question("gifts", "What is a free copy worth?", answer, study, skills=False, games=2_000)
