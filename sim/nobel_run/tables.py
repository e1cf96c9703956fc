"""The game's own tables, and its metrics."""

from sim.engine import Int8, Int16, Int32, Record, kernel
from sim.game import Metric, Table
from sim.nobel_run.cards import KINDS, SEATS
from sim.nobel_run.market import slots
from sim.nobel_run.rules import Rules, card_names
from sim.nobel_run.state import State


class CardRow(Record):
    seat: Int8
    card: Int16
    bought: Int16
    first_round: Int16
    published: Int16
    attacks: Int32
    blocks: Int16
    smears: Int16


class MarketRow(Record):
    card: Int16
    displayed: Int16
    first_round: Int16
    turns: Int32
    bought: Int16
    left: Int16


class ProgressRow(Record):
    round: Int16
    seat: Int8
    prestige: Int32
    smeared: Int32
    cards: Int16


class TotalsRow(Record):
    turns: Int16
    papers: Int16
    other_cards: Int16
    deck_tops: Int16
    publications: Int16
    attacks: Int32
    blocks: Int16
    smears: Int16


@kernel(inline=False)
def write_cards(state: State, rules: Rules, ended: int, rows: list[CardRow]) -> int:
    count = 0
    for seat in range(rules.players):
        for card in range(1, rules.kinds):
            use = state.log.uses[seat][card]
            if use.bought | use.published | use.attacks | use.blocks | use.smears:
                row = rows[count]
                row.seat, row.card = seat + 1, card
                row.bought, row.first_round = use.bought, use.first_round
                row.published, row.attacks = use.published, use.attacks
                row.blocks, row.smears = use.blocks, use.smears
                count += 1
    return count


@kernel(inline=False)
def write_market(state: State, rules: Rules, ended: int, rows: list[MarketRow]) -> int:
    log, count = state.log, 0
    for card in range(1, rules.kinds):
        showing, row = log.showings[card], rows[count]
        row.card, row.displayed, row.first_round = card, showing.displayed, showing.first_round
        row.turns, row.bought, row.left = showing.turns, 0, 0
        for seat in range(rules.players):
            row.bought += log.uses[seat][card].bought
        for slot in range(slots(rules)):
            if state.market.display[slot] == card:
                row.turns += log.turns - log.arrivals[slot]
                row.left += 1
        count += row.displayed + row.bought > 0
    return count


@kernel
def write_progress(state: State, rules: Rules, ended: int, rows: list[ProgressRow]) -> int:
    for seat in range(rules.players):
        row, player = rows[seat], state.players[seat]
        row.round, row.seat = ended, seat + 1
        row.prestige, row.smeared, row.cards = player.prestige, player.smeared, player.card_count
    return rules.players


@kernel
def write_totals(state: State, rules: Rules, ended: int, rows: list[TotalsRow]) -> int:
    row, log = rows[0], state.log
    row.turns, row.papers, row.other_cards = log.turns, log.papers, log.other_cards
    row.deck_tops, row.publications = log.deck_tops, log.publications
    row.attacks, row.blocks, row.smears = log.attacks, log.blocks, log.smears
    return 1


_TOTALS = {
    "turns": "Turns taken",
    "papers": "Papers bought",
    "other_cards": "Other cards bought",
    "deck_tops": "Cards bought from the top of a deck",
    "publications": "Cards published",
    "attacks": "Attacks made",
    "blocks": "Blocks placed",
    "smears": "Smears placed",
}

TABLES = (
    Table(
        "cards",
        CardRow,
        write_cards,
        most_rows=SEATS * KINDS,
        each_round=False,
        detail=True,
        labels={"card": card_names},
        columns={
            "seat": "The seat, from 1.",
            "card": "A card that the seat bought, published or used on an opponent.",
            "bought": "The copies that it bought.",
            "first_round": "The round in which it first bought one, or 0 if it bought none.",
            "published": "The copies that it published from its hand.",
            "attacks": "How often it attacked with the card.",
            "blocks": "The copies that it placed as blocks.",
            "smears": "The copies that it placed as smears.",
        },
    ),
    Table(
        "market",
        MarketRow,
        write_market,
        most_rows=KINDS,
        each_round=False,
        detail=True,
        labels={"card": card_names},
        columns={
            "card": "A card that reached a display, or was bought from the top of a deck.",
            "displayed": "The copies that reached a display.",
            "first_round": "The round in which the first did, or 0 if none did.",
            "turns": "The turns that began with a copy on display, summed over its copies.",
            "bought": "The copies bought by anyone, from a display or the top of a deck.",
            "left": "The copies still on display at the end.",
        },
    ),
    Table(
        "progress",
        ProgressRow,
        write_progress,
        most_rows=SEATS,
        detail=True,
        columns={
            "round": "The round, from 1.",
            "seat": "The seat, from 1.",
            "prestige": "Its prestige after the round, less smears.",
            "smeared": "The prestige that smears have cost it so far.",
            "cards": "The cards in its deck, hand and discard pile.",
        },
    ),
    Table(
        "totals",
        TotalsRow,
        write_totals,
        most_rows=1,
        each_round=False,
        columns={name: f"{doc} by all players together." for name, doc in _TOTALS.items()},
    ),
)

METRICS = tuple(
    Metric(f"{name}.mean", f"{doc} in a game.", "totals", name, share=False, floor=0)
    for name, doc in _TOTALS.items()
    if name != "turns"
)
