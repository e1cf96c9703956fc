"""How often is a day impossible to meet in full, or trivial, and which cards cause that?"""

from dataclasses import dataclass

import polars as pl

from reports.estimates import Quantity
from reports.figures import Figure, Grid, points
from reports.intervals import Estimate, family_level
from reports.questions import Answer, Evidence, Finding, Question, Remedy, Threshold, Verdict
from reports.xalapa.common import AS_IT_STANDS, days_of, footing, level_of, share, value_of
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
IS_IMPOSSIBLE, EVERY_ROW = pl.col("failed") > 0, pl.col("day") > 0


@dataclass(frozen=True)
class Days:
    """`rows` has each day's share of boards on which it was impossible, and trivial."""

    rows: pl.DataFrame
    cards: pl.DataFrame  # a row for each card that was drawn


def answer(evidence: Evidence) -> Answer | None:
    if not evidence.cells(keys=AS_IT_STANDS):
        return None
    number = evidence.cell(keys=AS_IT_STANDS)
    cell, days = evidence.run.cells[number], _days(evidence, number)
    rates = {at: _rates(evidence, at) for at in evidence.cells()}
    impossible, trivial = rates.pop(number)
    effects = {kind: _effects(days, kind) for kind in ("impossible", "trivial")}
    pairs = _worst_pairs(days)
    sentences = [
        f"At level {level_of(cell)}, {impossible} of a player's days cannot be met in full, and "
        f"{trivial} are trivial: the pattern's own stones can meet every challenge.",
        *(_worst_card(kind, effects[kind]) for kind in effects if effects[kind]),
        *(
            f"The worst pair of cards is {pair}: together, they make {it} of days impossible."
            for pair, it in list(pairs.items())[:1]
            if it.is_above(value_of(impossible))
        ),
        *footing(cell, is_clocked=False),
    ]
    findings = _findings(evidence, number, impossible, trivial, effects["impossible"])
    by_level = {level_of(evidence.run.cells[at]): it for at, it in rates.items()}
    figures = [_level_figure(by_level)] if by_level else []
    if pairs:
        title = (
            f"The pairs of cards that most often make a day impossible at level {level_of(cell)}"
        )
        note = "The intervals allow for these being the worst of many pairs."
        axis, usual = "days with both cards that are impossible", impossible.value
        figures.append(points(title, pairs, axis=axis, fair=usual, fair_label="any day", note=note))
    grid = Grid(
        "How much more often a day is impossible, or trivial, with each card than without it",
        ["card", "impossible", "trivial"],
        [[card, it, effects["trivial"][card]] for card, it in effects["impossible"].items()],
        folded=True,
    )
    return Answer(sentences, findings, figures, [grid])


def _is_trivial(cell: Cell) -> pl.Expr:
    return ~IS_IMPOSSIBLE & (pl.col("stones") == cell.rules["pattern_stones"])


def _rates(evidence: Evidence, cell: int) -> tuple[Estimate, Estimate]:
    impossible, trivial = (
        evidence.measure(cell, Quantity("days", it))[None]
        for it in (IS_IMPOSSIBLE, _is_trivial(evidence.run.cells[cell]))
    )
    return impossible, trivial


def _days(evidence: Evidence, cell: int) -> Days:
    seats = days_of(evidence, cell, "failed", "stones")
    rows = seats.group_by("deal", "game", "day").agg(
        impossible=IS_IMPOSSIBLE.mean(), trivial=_is_trivial(evidence.run.cells[cell]).mean()
    )
    deals = range(min(evidence.run.deals(cell, "challenges"), rows["deal"].n_unique()))
    challenges = evidence.run.rows("challenges", cell, deals)
    card = pl.col("value").cast(pl.String)
    cards = (
        challenges.unpivot(["top", "bottom"], index=["game", "day", "position"])
        .filter(card.n_unique().over("position", "variable") > 1)  # not what lies there all game
        .select(
            "game",
            "day",
            card=pl.when(pl.col("position") == 1).then("pattern " + card).otherwise(card),
        )
    )
    return Days(rows.filter(pl.col("deal") < len(deals)), cards.with_row_index())


def _effects(days: Days, kind: str) -> dict[str, Estimate]:
    """For each card, the share of such days with it less that without it. The surest is first."""
    effects = {}
    for (card,), drawn in days.cards.sort("card").group_by("card", maintain_order=True):
        marked = drawn.select("game", "day", is_out=pl.lit(True)).unique()
        rows = days.rows.join(marked, on=["game", "day"], how="left")
        is_out, value = pl.col("is_out").is_not_null(), pl.col(kind)
        effects[str(card)] = share(rows, (value, ~is_out), (value, is_out))
    return dict(sorted(effects.items(), key=lambda item: -(item[1].low or 0)))


def _worst_card(kind: str, effects: dict[str, Estimate]) -> str:
    card, effect = next(iter(effects.items()))
    effect = effect.at(family_level(len(effects)))
    if not effect.is_above(0):
        return f"No one card clearly makes more days {kind}."
    return f'The card that most clearly adds to the share of {kind} days is "{card}": {effect}.'


def _worst_pairs(days: Days) -> dict[str, Estimate]:
    one, other = pl.col("card"), pl.col("card_right")
    together = (
        days.cards.join(days.cards, on=["game", "day"])
        .filter(pl.col("index") != pl.col("index_right"), one <= other)
        .select("game", "day", pair=pl.format('"{}" with "{}"', one, other))
        .unique()
        .join(days.rows, on=["game", "day"])
        .partition_by("pair", as_dict=True)
    )
    pairs = {
        str(pair): share(rows, (pl.col("impossible"), EVERY_ROW)).at(family_level(len(together)))
        for (pair,), rows in sorted(together.items())
    }
    return dict(sorted(pairs.items(), key=lambda item: -(item[1].low or 0))[:PAIRS_SHOWN])


def _level_figure(rates: dict[int, tuple[Estimate, Estimate]]) -> Figure:
    worst = max(rates, key=lambda level: value_of(rates[level][0]))
    series = {
        kind: {f"level {level}": pair[at] for level, pair in rates.items()}
        for at, kind in enumerate(("impossible", "trivial"))
    }
    title = f"At level {worst}, {rates[worst][0]} of days cannot be met in full"
    return points(title, series, axis="a player's days")


def _findings(
    evidence: Evidence,
    cell: int,
    impossible: Estimate,
    trivial: Estimate,
    cards: dict[str, Estimate],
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
            example=evidence.example(cell, "days", _is_trivial(settings)),
        ),
        *(_card_finding(settings, card, verdict) for card, verdict in by_card.items()),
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


def _card_finding(cell: Cell, card: str, verdict: Verdict) -> Finding:
    oracles = [name for name, row in cell.rows("oracles").items() if row["face"] == card]
    patterns = [
        name for name, it in cell.rows("patterns").items() if f"pattern {it['card']}" == card
    ]
    return Finding(
        f"hard_card.{card}",
        verdict,
        fault=f'The card "{card}" makes days impossible',
        fact=f'With "{card}" on the table, the share of impossible days '
        f"moves by {verdict.estimate}.",
        about=oracles + patterns,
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
