"""The games that price every component at once: random prices, and players with random bans."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import TypeVar

from reports.any_game.components.likeness import Twins, twins_among
from reports.any_game.components.stock import BAN, banned, steps_of, stock
from reports.questions import Subject
from sim.declared.prices import repriced
from sim.engine.streams import Stream, derive, name_key, shuffle
from sim.study.cell import Cell, Entry

MARKET = "market"  # the key that numbers the cells; the first has the sheet's own prices
FEWEST_MARKETS, USUAL_MARKETS = 12, 64
MARKETS_FOR_A_COMPONENT = 1.25  # so that a long sheet's regression has rows enough
GAMES_IN_A_MARKET = 1_000  # fewer would spend their time on setting up
BUYERS, BANNED_BUYERS = 12, 4
DETAIL_DEALS = 200
SHARE_MOVED, MOST_MOVED = 0.4, 0.8  # of all the prices in a market; of one price's markets
NEAR = (1, -1, 2, -2, 3, -3)  # in steps
ONE_WAY = (1, 2, 3, -1, 4, 6, 1, 2, -2, 3)
LEANS = 1.5  # in steps; a survey that puts the fair price so far off says which way to look
PRICES, BANS = range(2)

Item = TypeVar("Item")


def markets(subject: Subject) -> list[Cell]:
    on_sale = twins_among(stock(subject.declared, subject.cell).values())
    watched = [
        twins
        for twins in on_sale
        if not subject.focus or any(it.name in subject.focus for it in twins)
    ]
    if not watched:
        return []
    most = max(USUAL_MARKETS, round(MARKETS_FOR_A_COMPONENT * len(on_sale)))
    count = min(max(subject.games // GAMES_IN_A_MARKET, FEWEST_MARKETS), most)
    moved = round(count * min(SHARE_MOVED * len(on_sale) / len(watched), MOST_MOVED))
    steps = steps_of(on_sale)
    edits = [
        {sheet: dict(rows) for sheet, rows in subject.cell.edits.items()} for _ in range(count)
    ]
    for twins in (twins for twins in watched if twins[0].costs):
        kind, step = twins[0].kind, steps[twins[0].kind.sheet]
        moves = [*islice(cycle(_moves(subject, twins, step)), moved), *[0] * (count - 1 - moved)]
        for edit, move in zip(edits[1:], _shuffled(moves, subject, twins, PRICES), strict=True):
            for it in twins if move else ():
                row = repriced(it.row, kind, subject.sheets[kind.sheet], move * step)
                edit.setdefault(kind.sheet, {})[it.name] = row
    return [_market(subject, on_sale, number, edit) for number, edit in enumerate(edits)]


def _moves(subject: Subject, twins: Twins, step: int) -> Sequence[int]:
    surveyed = [it.judgement.estimate.value for it in subject.surveyed if it.key == twins[0].key]
    leaning = (surveyed[0] or 0) / step if surveyed else 0
    if abs(leaning) < LEANS:
        return NEAR
    return [move if leaning > 0 else -move for move in ONE_WAY]


def _shuffled(items: list[Item], subject: Subject, twins: Twins, *purpose: int) -> list[Item]:
    """By its name, so that one more component changes nothing for the others."""
    key = derive(subject.cell.seed, name_key(twins[0].name), *purpose)
    shuffle(Stream(position=key), items, len(items))
    return items


def _market(subject: Subject, on_sale: list[Twins], number: int, edits: dict) -> Cell:
    bans: list[list[str]] = [[] for _ in range(max(BUYERS, 2 * subject.cell.players))]
    for twins in on_sale:
        for buyer in _shuffled(list(bans), subject, twins, BANS, number)[:BANNED_BUYERS]:
            buyer += [it.name for it in twins]
    buyers, weights = list(_buyers(subject, bans)), _weights(subject)
    return replace(
        subject.cell,
        strategies=buyers,
        edits=edits,
        keys={MARKET: number},
        detail_deals=DETAIL_DEALS,
        weights={} if weights is None else {it.label: weights for it in buyers},
        learners=[],
        taught=b"",
    )


def _buyers(subject: Subject, bans: list[list[str]]) -> Iterator[Entry]:
    """The table's best strategy, without what a study could fix for only one of them."""
    best, assigned = subject.best, {it.name for it in subject.declared.assignments}
    terms = {name: value for name, value in best.terms.items() if name not in assigned}
    for number, names in enumerate(bans, 1):
        own = terms | {BAN: [*banned(terms), *names]}
        yield replace(best, label=f"buyer {number}", terms=own)


def _weights(subject: Subject) -> bytes | None:
    """A learner plays every market with the weights that it has for the sheet as it stands."""
    label = subject.best.label
    if label not in subject.cell.learners:
        return subject.cell.weights.get(label)
    return subject.plain[0].cells[subject.plain[1]].taught if subject.plain else b""
