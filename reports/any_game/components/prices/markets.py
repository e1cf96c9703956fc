"""The games that price every component at once: tosses, in markets whose prices are moved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import polars as pl

from reports.any_game.components.likeness import Twins, twins_among
from reports.any_game.components.stock import steps_of, stock
from reports.measure.folder import RunFolder
from reports.questions import UNDECIDED, Subject
from sim.declared.prices import repriced
from sim.engine.streams import Stream, derive, name_key, shuffle
from sim.study.cell import Cell

MARKET = "market"  # the key that numbers the cells
AS_IT_STANDS = 0  # the market of a survey that has no tosses, and the sheet's own prices
FEWEST_MARKETS, MOST_MARKETS = 6, 18
GAMES_IN_A_MARKET = 1_000  # fewer would spend their time on setting up
MOST_DETAIL_DEALS = 2_000
SHARE_MOVED = 1 / 3  # of the markets, for each price
NEAR = (2, -2, 1, -1, 3, -3)  # in steps
AROUND_FAIR = (0, 1, -1)
LEANS, FURTHEST = 1.5, 6  # in steps: from how far off a closer look tries the fair price, and to
SHARE_TOSSED, MOST_TOSSES = 0.25, 24  # of the turns; and in a game, on average
USUAL_CHANCE, MOST_CHANCE = 0.05, 0.5
ATTENTION = 3  # the more that a closer look pays to one in its focus, and to one that is undecided


def markets(subject: Subject) -> list[Cell]:
    on_sale = twins_among(stock(subject.declared, subject.cell).values())
    if not on_sale:
        return []
    count = min(max(subject.games // GAMES_IN_A_MARKET, FEWEST_MARKETS), MOST_MARKETS)
    table, tosses = _table(subject), _chances(subject, on_sale)
    tossed = [
        replace(table, edits=edits, tosses=tosses, seed=derive(table.seed, n), keys={MARKET: n})
        for n, edits in enumerate(_edits(subject, on_sale, count), AS_IT_STANDS + 1)
    ]
    usual = replace(table, keys={MARKET: AS_IT_STANDS}, detail_deals=MOST_DETAIL_DEALS)
    return tossed if subject.surveyed else [usual, *tossed]


def _table(subject: Subject) -> Cell:
    """The best strategy in every seat, without what a study could fix for only one of them."""
    best, assigned = subject.best, {it.name for it in subject.declared.assignments}
    terms = {name: value for name, value in best.terms.items() if name not in assigned}
    weights = subject.cell.weights.get(best.label)
    if best.label in subject.cell.learners:  # it plays every market as it learned the sheet
        weights = subject.plain[0].cells[subject.plain[1]].taught if subject.plain else b""
    return replace(
        subject.cell,
        strategies=[replace(best, terms=terms)],
        detail_deals=0,
        weights={} if weights is None else {best.label: weights},
        learners=[],
        taught=b"",
    )


def _edits(subject: Subject, on_sale: list[Twins], count: int) -> list[dict]:
    steps = steps_of(on_sale)
    edits = [{sheet: dict(it) for sheet, it in subject.cell.edits.items()} for _ in range(count)]
    for twins in (twins for twins in on_sale if twins[0].costs):
        kind, step = twins[0].kind, steps[twins[0].kind.sheet]
        moves = [*islice(cycle(_moves(subject, twins, step)), round(count * SHARE_MOVED))]
        moves += [0] * (count - len(moves))
        # By its name, so that one more component changes nothing for the others.
        shuffle(Stream(position=derive(subject.cell.seed, name_key(twins[0].name))), moves, count)
        for edit, move in zip(edits, moves, strict=True):
            for it in twins if move else ():
                row = repriced(it.row, kind, subject.sheets[kind.sheet], move * step)
                edit.setdefault(kind.sheet, {})[it.name] = row
    return edits


def _moves(subject: Subject, twins: Twins, step: int) -> Sequence[int]:
    surveyed = [it.judgement.estimate.value for it in subject.surveyed if it.key == twins[0].key]
    off = (surveyed[0] or 0) / step if surveyed else 0
    if abs(off) < LEANS:
        return NEAR
    return [min(max(round(off) + it, -FURTHEST), FURTHEST) for it in AROUND_FAIR]


def _chances(subject: Subject, on_sale: list[Twins]) -> dict[str, float]:
    """Each gets its share of the tosses, as far as it is on offer often enough."""
    if not (subject.plain and subject.plain[0].deals(subject.plain[1], "offers")):
        return {it.name: USUAL_CHANCE for twins in on_sale for it in twins}
    offers, turns = _offers_and_turns(*subject.plain, on_sale)
    wanted = np.array([*_attention(subject, on_sale)]) / offers
    scales = np.geomspace(1e-4, MOST_TOSSES, 200)
    tosses = np.minimum(np.outer(scales, wanted), MOST_CHANCE) @ offers
    scale = np.interp(min(SHARE_TOSSED * turns, MOST_TOSSES), tosses, scales)
    chances = np.minimum(scale * wanted, MOST_CHANCE)
    return {
        it.name: float(f"{p:.2g}") for p, own in zip(chances, on_sale, strict=True) for it in own
    }


def _attention(subject: Subject, on_sale: list[Twins]) -> Iterator[float]:
    unsettled = {it.key for it in subject.surveyed if it.judgement.status == UNDECIDED}
    for twins in on_sale:
        is_watched = any(it.name in subject.focus for it in twins)
        yield 1 + ATTENTION * (is_watched + (twins[0].key in unsettled))


def _offers_and_turns(run: RunFolder, cell: int, on_sale: list[Twins]) -> tuple[np.ndarray, float]:
    """In a game, on average: how often each is on offer, and about how many turns offer any."""
    deals = range(min(run.deals(cell, "offers"), MOST_DETAIL_DEALS))
    games = run.rows("games", cell, deals, ["rounds"])
    rows = run.rows("offers", cell, deals, ["name", "offered"])
    by_name = dict(rows.group_by("name").agg(pl.sum("offered")).iter_rows())
    offers = np.array([1 + sum(by_name.get(it.name, 0) for it in own) for own in on_sale]) / len(
        games
    )
    turns = games["rounds"].to_numpy().mean() * run.cells[cell].players
    return offers, float(np.clip(turns, offers.max(), offers.sum()))
