"""Which components does nobody take?"""

from reports.any_game.components.offers import WAS_TAKEN, Sales, sales_of
from reports.any_game.components.stock import Component, stock
from reports.figures import Grid, points
from reports.questions import (
    PROBLEM,
    Answer,
    Condition,
    Evidence,
    Finding,
    Judgement,
    Question,
    Remedy,
    Threshold,
)
from reports.words.phrases import opening, some_of
from reports.words.settings import spaced

UNSOLD = Threshold(
    "unsold",
    0.1,
    "the share of the games with a component on offer in which somebody should take it",
    side="short",
    at_any_skill=False,
)
UNTRIED = Condition(
    ["strategies"], "These bots were never made to try it, and a player who was may find a use."
)
AS_GOOD = Condition(
    ["strategies"],
    "Its price is fair, so these players may only prefer a rival that is about as good.",
)
MOST_PLOTTED = 10
RICHER_BY = 2


def question(noun: str) -> Question:
    title = f"Which {noun}s does nobody take?"
    return Question("market", title, lambda evidence: answer(evidence, noun), thresholds=[UNSOLD])


def answer(evidence: Evidence, noun: str) -> Answer | None:
    number, main = evidence.cell(), evidence.main
    cell = evidence.run.cells[number]
    on_sale = stock(evidence.run.declared, cell)
    if not on_sale or not evidence.run.deals(number, "offers"):
        return None
    sales = {
        it: sales_of(evidence.run, evidence.cell(it), [*on_sale.values()]) for it in evidence.skills
    }
    found = {
        (name, skill): it.finds_a_taker
        for skill, by_name in sales.items()
        for name, it in sorted(by_name.items())
        if it.finds_a_taker.value is not None
    }
    never = [name for name in on_sale if (name, main) not in found]
    # The game's own terms may bar one, and what they mean is not known here.
    barred = never if all(any(entry.terms.values()) for entry in cell.strategies) else []
    # No game had these, so none took them.
    found |= {(name, main): sales[main][name].on_offer for name in never}
    found = {key: share for key, share in found.items() if key[0] not in barred}
    if not found:
        return None
    judgements = evidence.judge(found, UNSOLD)
    sold = {name: found[name, main] for name in on_sale if name in judgements}
    least = sorted(sold, key=lambda name: sold[name].value or 0)
    unsold = [name for name in least if judgements[name].status == PROBLEM]
    sentences = [
        f"Hardly anyone takes {some_of(unsold)}." if unsold else f"No {noun} is clearly unwanted.",
        f"A {noun} is on offer when a player is free to take it, and can pay for it. These are the "
        "bots' choices, and people may see more in it.",
    ]
    if barred:
        sentences.append(f"Never on offer, perhaps by the study's terms: {some_of(barred)}.")
    figure = points(
        f"{least[0]} was taken least often",
        {name: sold[name] for name in least[:MOST_PLOTTED]},
        axis="Games with it on offer in which it is taken",
        fair=evidence.limit(UNSOLD),
        fair_label="too few",
    )
    findings = [_finding(evidence, on_sale[name], judgements[name], name in never) for name in sold]
    grid = _grid(noun, [on_sale[name] for name in least], sales[main])
    return Answer(sentences, findings, [figure], [grid])


def _grid(noun: str, components: list[Component], sales: dict[str, Sales]) -> Grid:
    header = [opening(noun), "Price", "Games on offer", "Of those, taken in", "Chances taken"]
    rows = [
        [it.name, it.price_words, *("none" if of.value is None else of for of in sales[it.name])]
        for it in components
    ]
    return Grid(f"Every {noun}, least wanted first", header, rows, folded=True)


def _finding(
    evidence: Evidence, component: Component, judgement: Judgement, is_never_offered: bool
) -> Finding:
    name, cost = component.name, int(max(component.costs.values(), default=0))
    fault = f"Hardly anyone takes {name}"
    fact = f"{component.title} is taken in {judgement.estimate} of the games that offer it."
    if is_never_offered:
        fault = f"Nobody is ever able to take {name}"
        fact = f"{component.title} is on offer in {judgement.estimate} of games."
    table = evidence.run.cells[evidence.cell(judgement.skill)]
    cheaper = component.repricings(sorted({-1, -(cost // 3), -(2 * cost // 3)}, reverse=True))
    return Finding(
        f"unsold.{name}",
        judgement,
        fault,
        fact,
        about=[name],
        example=evidence.example_of(judgement, "offers", component.is_offered & ~WAS_TAKEN),
        remedies=[*cheaper, *_richer(component)],
        group="unsold",
        needs_adapted_play=not is_never_offered,
        is_note_unless_edited=bool(component.costs) and not component.price,  # as a penalty is
        doubted_by={component.key: AS_GOOD},
        condition=None if is_never_offered or table.weights else UNTRIED,
    )


def _richer(component: Component) -> list[Remedy]:
    """More of the first thing that a designer may move, and of which more is better."""
    return [
        Remedy(
            f"giving {component.name} {value:g} {spaced(column)}", component.change(column, value)
        )
        for column in component.kind.movable
        if column in component.kind.better
        for value in [(component.row[column] or 0) + RICHER_BY]
    ][:1]
