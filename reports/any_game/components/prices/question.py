"""The question of prices, and its answer in words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from reports.any_game.components.likeness import dominated_pairs, without_new_pairs
from reports.any_game.components.offers import WAS_TAKEN
from reports.any_game.components.prices.appraisal import (
    FAIR,
    STRONG,
    WEAK,
    Appraisal,
    believable,
    in_order,
)
from reports.any_game.components.prices.appraiser import Limits, appraise
from reports.any_game.components.prices.exhibits import grid, picture
from reports.any_game.components.prices.markets import markets
from reports.any_game.components.prices.words import fact, fault, why_undecided
from reports.any_game.components.stock import Component, stock
from reports.measure.fair import HAS_WON
from reports.measure.intervals import Span, family_level
from reports.questions import (
    FINE,
    PROBLEM,
    UNDECIDED,
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Remedy,
    Threshold,
)
from reports.words.phrases import counted, listed, opening, some_of

KEY = "cards"
PRICE = Threshold(
    "price",
    1,
    "how many steps a component's price may be from its fair price",
    axis="Fair price less price",
)
GAIN = Threshold(
    "card",
    0.02,
    "how much taking one component may add to a player's chance of winning, whatever it costs",
    "above",
    axis="Percentage points added to the chance of winning",
)
DOMINATED = Threshold(
    "dominated",
    0,
    "how many others may be plainly better than a new or changed component",
    "above",
    axis="Others that are plainly better",
)
WEAK_WEIGHT = 1 / 3  # a bargain warps every game, and a waste is only left on the shelf
STATUSES = {STRONG: PROBLEM, WEAK: PROBLEM, FAIR: FINE}


def question(noun: str) -> Question:
    return Question(
        KEY,
        f"What should each {noun} cost?",
        lambda evidence: answer(evidence, noun),
        markets,
        [PRICE, GAIN, DOMINATED],
        skills=False,
        games=240_000,
        closer=1,
        needs_strong_play=True,
        pools_looks=True,
        counts_seats=True,
    )


def appraisals_of(evidence: Evidence) -> list[Appraisal]:
    """The most underpriced first, from the games of the survey and the closer look together."""
    runs = [it.run for it in (evidence.survey, evidence) if it]
    judged = len(runs) * (evidence.families or 1) * len(stock(runs[0].declared, runs[0].cells[0]))
    limits = Limits(evidence.limit(PRICE), evidence.limit(GAIN), family_level(judged))
    appraisals = believable(in_order(appraise(runs, limits, evidence.adapted == evidence.main)))
    return sorted(appraisals, key=lambda it: -(it.error.value or 0) / it.step)


def answer(evidence: Evidence, noun: str) -> Answer:
    appraisals = appraisals_of(evidence)
    each = [(component, it) for it in appraisals for component in it.twins]
    on_sale = [component for component, _ in each]
    pairs = sorted(dominated_pairs(on_sale))
    better = {it.name: [one for one, other in pairs if other == it.name] for it, _ in each}
    headline = _headline(each, noun)
    sentences = [f"{headline}.", *_method(evidence, noun)]
    if beaten := [f"{name} (by {names[0]})" for name, names in better.items() if names]:
        sentences.append(
            f"The sheet alone shows that another {noun} gives as much or more, and costs no more, "
            f"for {some_of(beaten)}. That may be meant."
        )
    findings = [_finding(evidence, *pair, on_sale) for pair in each]
    findings += [_dominated(evidence, it, better[it.name]) for it, _ in each if better[it.name]]
    return Answer(
        sentences,
        findings,
        picture(_title(each, noun) or headline, appraisals),
        [grid(noun, each, better)],
        components=[_row(component, it, better[component.name]) for component, it in each],
    )


def _headline(each: Sequence[tuple[Component, Appraisal]], noun: str) -> str:
    def having(verdict: str) -> list[str]:
        return [component.name for component, it in each if it.verdict == verdict]

    faults = {"too strong": having(STRONG), "too weak": having(WEAK)[::-1]}
    if said := [f"{words}: {some_of(names)}" for words, names in faults.items() if names]:
        return ". ".join(map(opening, said))
    if not having(FAIR):
        return f"These games could not settle the worth of any {noun}"
    unsure = len(each) - len(having(FAIR))
    doubt = f", but {counted(unsure, noun)} could not be settled" if unsure else ""
    return f"No {noun} is clearly too strong or too weak{doubt}"


def _title(each: Sequence[tuple[Component, Appraisal]], noun: str) -> str:
    """Of the picture, which names them itself."""
    counts = Counter(it.verdict for _, it in each)
    said = [f"{counts[it]} too {it}" for it in (STRONG, WEAK) if counts[it]]
    return f"Of {counted(len(each), noun)}: {listed(said)}" if said else ""


def _method(evidence: Evidence, noun: str) -> list[str]:
    cell = evidence.run.cells[0]
    players = "Players who have learned this game"
    if not cell.weights:
        players = f'Players with the strategy "{cell.strategies[0].name}"'
    return [
        f"{players} played it with prices moved at random. In some turns, a coin decided which of "
        f"two {noun}s was the only one on offer. "
        f"A {noun}'s fair price is the one at which the right to take it gains a player as much as "
        "the right to take the others of about that price.",
        "How often its takers win is no measure of it: players who are already winning can afford "
        "the dear ones.",
    ]


def _row(component: Component, appraisal: Appraisal, better: list[str]) -> dict[str, Any]:
    fair = appraisal.fair_price
    return {
        "sheet": component.kind.sheet,
        "name": component.name,
        "verdict": appraisal.verdict,
        "price": component.price,
        "fair_price": fair and fair.as_json(),
        "taken_share": appraisal.taken_share,
        "dominated_by": better,
    }


def _finding(
    evidence: Evidence, component: Component, appraisal: Appraisal, on_sale: Sequence[Component]
) -> Finding:
    skill, status = evidence.main, STATUSES.get(appraisal.verdict, UNDECIDED)
    judgement = Judgement(
        PRICE if component.costs else GAIN,
        appraisal.limit,
        {skill: 0},
        {skill: _figure(appraisal)},
        {skill: status},
        {skill: why_undecided(appraisal)} if status == UNDECIDED else {},
    )
    took = component.is_offered & WAS_TAKEN & HAS_WON
    shown = took if appraisal.verdict == STRONG else component.is_offered & ~WAS_TAKEN
    return Finding(
        component.key,
        judgement,
        fault(component, appraisal),
        fact(component, appraisal),
        about=[component.name],
        example=(evidence.survey or evidence).example_of(judgement, "offers", shown, "seats"),
        remedies=_remedies(appraisal, on_sale) if status == PROBLEM and component.costs else [],
        group=_group(appraisal),
        weight=1 if appraisal.verdict == STRONG else WEAK_WEIGHT,
        needs_adapted_play=True,
        is_note_unless_edited=appraisal.has_no_fair_price and not component.price,  # a penalty
    )


def _figure(appraisal: Appraisal) -> Span:
    """Where no price is fair, it is known only to be below the lowest, and not by how much."""
    error, component = appraisal.error, appraisal.component
    if not appraisal.has_no_fair_price or error.value is None:
        return error
    highest = component.lowest_price - component.price
    return replace(error, ends=(2 * error.value - highest, highest))


def _group(appraisal: Appraisal) -> str:
    if appraisal.has_no_fair_price:
        return "unwanted"
    return f"twins.{appraisal.component.name}" if appraisal.twins[1:] else ""


def _remedies(appraisal: Appraisal, on_sale: Sequence[Component]) -> list[Remedy]:
    """Twins move together."""
    names = [it.name for it in appraisal.twins]
    wanted, steps = dict.fromkeys(names, appraisal.move), dict.fromkeys(names, appraisal.step)
    if not (move := without_new_pairs(on_sale, wanted, steps).get(names[0])):
        return []
    changes = {key: cost for it in appraisal.twins for key, cost in it.moved(move).items()}
    text = appraisal.component.repricings([move])[0].text
    return [Remedy(text + ", and likewise for its twins" * (len(names) > 1), changes)]


def _dominated(evidence: Evidence, component: Component, better: list[str]) -> Finding:
    skill, limit, count = evidence.main, evidence.limit(DOMINATED), len(better)
    exactly = Span(count, 0, 0, is_share=False, ends=(count, count))
    status = PROBLEM if count > limit else FINE
    return Finding(
        f"dominated.{component.name}",
        Judgement(DOMINATED, max(limit, 0.5), {skill: 0}, {skill: exactly}, {skill: status}, {}),
        f"{component.name} is plainly worse than {better[0]}",
        f"{listed(better)} give{'s' * (count == 1)} as much as {component.title} or more, and "
        f"cost{'s' * (count == 1)} no more.",
        about=[component.name],
        is_note_unless_edited=True,
    )
