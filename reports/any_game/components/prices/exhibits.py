"""The picture of price against fair price, and the table beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reports.any_game.components.prices.appraisal import FAIR, STRONG, WEAK, Appraisal
from reports.any_game.components.prices.words import fair_price_words, share_words
from reports.any_game.components.stock import Component
from reports.figures import Badge, Figure, Grid, Ranked, points, scatter
from reports.figures.exhibits import Tone
from reports.measure.intervals import Span
from reports.words.phrases import listed, opening

SPREAD = 0.5  # in steps: those of one price stand side by side, across this width
WORDS = {STRONG: "too strong", WEAK: "too weak"}
MOST_NAMED = 10
TONES: dict[str, Tone] = {STRONG: "problem", WEAK: "problem", FAIR: "fine"}


def picture(title: str, appraisals: Sequence[Appraisal]) -> list[Figure]:
    known = [it for it in appraisals if it.error.value is not None and not it.doubt]
    priced = [it for it in known if it.component.costs]
    if not priced:
        gains = {it.component.name: it.error for it in known}
        axis = "Gain for each offer, beside the others"
        return [points(title, gains, axis=axis, fair=0, fair_label="usual")] if gains else []
    flagged = [it for it in priced if it.verdict in (STRONG, WEAK)]
    flagged.sort(key=lambda it: (it.verdict != STRONG, -abs(it.error.value or 0)))
    figure = scatter(
        title,
        {it.component.name: (_place(it, priced), _drawn(it)) for it in priced},
        x_axis="Price, all resources together",
        y_axis="Fair price",
        named=[it.component.name for it in flagged[:MOST_NAMED]],
        marked=[it.component.name for it in flagged],
        has_diagonal=True,
        note="Bargains stand above the line, and those that cost too much below it. One that is "
        "a poor choice at any price stands at the lowest.",
    )
    return [figure]


def _place(own: Appraisal, every: Sequence[Appraisal]) -> float:
    alike = [it.component.name for it in every if it.component.price == own.component.price]
    aside = (alike.index(own.component.name) + 0.5) / len(alike) - 0.5
    return own.component.price + SPREAD * own.step * aside


def _drawn(appraisal: Appraisal) -> Span:
    error, lowest, highest = appraisal.error, appraisal.component.lowest_price, appraisal.dearest
    value, low, high = (
        min(max(appraisal.component.price + it, lowest), highest)
        for it in (error.value or 0, *error.ends)
    )
    return replace(error, value=value, ends=(low, high), is_difference=False)


def grid(
    noun: str, each: Sequence[tuple[Component, Appraisal]], better: Mapping[str, list[str]]
) -> Grid:
    header = [
        opening(noun),
        "Price",
        "Fair price",
        "Verdict",
        "How often taken",
        "Plainly worse than",
    ]
    rows = [
        [
            component.name,
            Ranked(component.price_words, component.price),
            Ranked(fair_price_words(it), it.crossing),
            Badge(WORDS.get(it.verdict, it.verdict), TONES.get(it.verdict, "undecided")),
            Ranked("never on offer" if share is None else share_words(share), share),
            listed(better[component.name]),
        ]
        for component, it in each
        for share in [it.taken_share]
    ]
    note = f"How often a {noun} is taken is a share of the turns that offer it."
    return Grid(
        f"Every {noun}, the best bargain first", header, rows, note, folded=True, sortable=True
    )
