"""How often is a day impossible to meet in full, or trivial, and which cards cause that?"""

from reports.figures import Figure, Grid, points
from reports.measure.estimates import Quantity
from reports.measure.intervals import Estimate
from reports.measure.names import bare
from reports.measure.ranking import highest
from reports.questions import (
    Answer,
    Evidence,
    Example,
    Finding,
    Judgement,
    Question,
    Remedy,
    Threshold,
)
from reports.xalapa.causes import IS_IMPOSSIBLE, Causes, is_trivial, worst_card
from reports.xalapa.common import AS_IT_STANDS, level_of, rests_on, sweeps_only
from sim.study.cell import Cell

IMPOSSIBLE = Threshold(
    "impossible_days", 0.10, "the share of days that cannot be met in full", "above", False
)
TRIVIAL = Threshold(
    "trivial_days",
    0.25,
    "the share of days that the pattern's stones alone can meet",
    "above",
    False,
)
CARD = Threshold(
    "hard_card", 0.25, "how much more often a day may be impossible with a card", "above", False
)
PAIRS_SHOWN = 8


def answer(evidence: Evidence) -> Answer | None:
    if not (evidence.cells(keys=AS_IT_STANDS) and sweeps_only(evidence, "case")):
        return None
    number = evidence.cell(keys=AS_IT_STANDS)
    cell, causes = evidence.run.cells[number], Causes(evidence, number)
    level, (impossible, trivial) = level_of(cell), _rates(evidence, number)
    cells = {level_of(it): at for at, it in enumerate(evidence.run.cells)} | {level: number}
    rates = {it: _rates(evidence, at) for it, at in sorted(cells.items())}
    hardest = highest({it: pair[0] for it, pair in rates.items()})
    effects = {kind: causes.of_cards(kind) for kind in ("impossible", "trivial")}
    pairs = dict(list(causes.of_pairs().items())[:PAIRS_SHOWN])
    sentences = [
        f"At level {level}, {impossible} of a player's days cannot be met in full, and "
        f"{trivial} are trivial: the pattern's own stones can meet every challenge.",
        *(
            f"Impossible days are commonest at level {it}: {rates[it][0]}."
            for it in {hardest} - {level}
        ),
        *(
            f"The worst pair of cards at level {level} is {pair}: "
            f"{it} of the days with both are impossible."
            for pair, it in list(pairs.items())[:1]
        ),
        *(_on_cards(kind, effects[kind]) for kind in effects if effects[kind]),
        *rests_on(evidence, cell, is_clocked=False),
    ]
    figures = [_level_figure(rates, hardest)]
    figures += [_pair_figure(pairs, level, impossible)] if pairs else []
    by_card = Grid(
        f"How much more often a day is impossible, or trivial, with each card at level {level}",
        ["Card", "Impossible", "Trivial"],
        [[card, it, effects["trivial"][card]] for card, it in effects["impossible"].items()],
        folded=True,
    )
    by_level = Grid(
        "What makes days impossible at each level",
        [
            "Level",
            "Impossible days",
            "The worst card, and what it adds",
            "Days with the worst pair",
        ],
        [[it, rates[it][0], *_culprits(Causes(evidence, cells[it]))] for it in rates],
        note=f"Cards are judged on {causes.deals:,} deals, allowing for how many there are.",
    )
    findings = _findings(evidence, number, impossible, trivial, effects["impossible"], causes)
    return Answer(sentences, findings, figures, [by_level, by_card])


def _rates(evidence: Evidence, cell: int) -> tuple[Estimate, Estimate]:
    impossible, trivial = (
        evidence.measure(cell, Quantity("days", it))[None]
        for it in (IS_IMPOSSIBLE, is_trivial(evidence.run.cells[cell]))
    )
    return impossible, trivial


def _on_cards(kind: str, effects: dict[str, Estimate]) -> str:
    if worst := worst_card(effects):
        card, effect = worst
        return f'The card that most clearly adds to the share of {kind} days is "{card}": {effect}.'
    return f"No card by itself clearly makes more days {kind}."


def _culprits(causes: Causes) -> tuple[str, str]:
    if not causes.deals:
        return "not stored", "not stored"
    card = worst_card(causes.of_cards("impossible"))
    pair = next(iter(causes.of_pairs().items()), None)
    return (
        f'"{card[0]}": {card[1]}' if card else "none is clear",
        f"{pair[0]}: {pair[1]}" if pair else "none is clear",
    )


def _level_figure(rates: dict[int, tuple[Estimate, Estimate]], hardest: int) -> Figure:
    series = {
        kind: {f"level {level}": pair[at] for level, pair in rates.items()}
        for at, kind in enumerate(("impossible", "trivial"))
    }
    title = f"At level {hardest}, {bare(rates[hardest][0])} of days cannot be met in full"
    return points(title, series, axis="Share of a player's days")


def _pair_figure(pairs: dict[str, Estimate], level: int, usual: Estimate) -> Figure:
    return points(
        f"These pairs of cards make a day at level {level} more often impossible",
        pairs,
        axis="Days with both that are impossible",
        fair=usual.value,
        fair_label="any day",
        note="The intervals allow for these being the worst of many pairs.",
    )


def _findings(
    evidence: Evidence,
    cell: int,
    impossible: Estimate,
    trivial: Estimate,
    cards: dict[str, Estimate],
    causes: Causes,
) -> list[Finding]:
    settings, skill = evidence.run.cells[cell], evidence.main
    too_hard = evidence.judge({(None, skill): impossible}, IMPOSSIBLE)[None]
    too_easy = evidence.judge({(None, skill): trivial}, TRIVIAL)[None]
    by_card = evidence.judge({(card, skill): it for card, it in cards.items()}, CARD)
    at_level = f"At level {level_of(settings)}"
    return [
        Finding(
            "impossible_days",
            too_hard,
            fault="Many days cannot be met in full",
            fact=f"{at_level}, no placement meets every challenge on {impossible} of days.",
            example=evidence.example(cell, "days", IS_IMPOSSIBLE),
            remedies=_single_copies(settings),
        ),
        Finding(
            "trivial_days",
            too_easy,
            fault="Many days are trivial",
            fact=f"{at_level}, the pattern's own stones can meet everything on {trivial} of days.",
            example=evidence.example(cell, "days", is_trivial(settings)),
        ),
        *(
            _card_finding(
                settings, card, it, evidence.typical_of(cell, causes.impossible_with(card))
            )
            for card, it in by_card.items()
        ),
    ]


def _single_copies(cell: Cell) -> list[Remedy]:
    """A second copy of a feature can lie under two different counts at once."""
    doubled = [
        name
        for name, row in cell.rows("oracles").items()
        if row["deck"] == "easy" and row["copies"] > 1 and not row["face"].isdigit()
    ]
    changes = {f"oracles.{name}.copies": 1 for name in doubled}
    return [Remedy("keeping one copy of each easy card", changes)] if changes else []


def _card_finding(cell: Cell, card: str, judgement: Judgement, example: Example | None) -> Finding:
    oracles = [name for name, row in cell.rows("oracles").items() if row["face"] == card]
    patterns = [
        name for name, it in cell.rows("patterns").items() if f"pattern {it['card']}" == card
    ]
    return Finding(
        f"hard_card.{card}",
        judgement,
        fault=f'The card "{card}" makes days impossible',
        fact=f'With "{card}" on the table, the share of impossible days '
        f"moves by {judgement.estimate}.",
        about=oracles + patterns,
        example=example,
        group="hard_cards",
    )


QUESTION = Question(
    "impossible",
    "How often is a day impossible to meet in full, or trivial?",
    answer,
    "xalapa/impossible",
    [IMPOSSIBLE, TRIVIAL, CARD],
    skills=False,
    games=500,
)
