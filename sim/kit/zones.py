"""Zones: the places where cards lie. A card is the number of its row in `rules.cards`."""

from collections.abc import Iterator
from typing import Annotated

from sim.engine import Int8, Int16, Record, Stream, kernel
from sim.engine.kernel import native
from sim.engine.marks import UNREAD, ByRow, RowOf

SHEET = "cards"
NO_CARD = 0
KINDS = 128  # the rows of a sheet, and NO_CARD
MOST_COPIES = 127  # of one row
MOST_IN_ORDER = 256  # cards in a pile
MOST_CARDS = 2000  # in any other zone

CardId = Annotated[int, RowOf(SHEET)]


class Holding(Record):
    """What a zone and a seat's view of it share. It reads like a list of cards.

    A pile is listed from the bottom up, and any other zone in the order of `rules.cards`. The
    compiled forms of these methods are in `native.py`.
    """

    count: Int16
    is_pile: Annotated[bool, UNREAD]
    copies: Annotated[list[Int8], KINDS, ByRow(SHEET)]
    cards: Annotated[list[Int8], MOST_IN_ORDER, UNREAD]  # a pile's, with the top one last

    def __len__(self) -> int:
        return self.count

    def __contains__(self, card: int) -> bool:
        return holds(self, card)

    def __getitem__(self, index: int) -> int:
        return card_at(self, index)

    def __iter__(self) -> Iterator[int]:
        cards = [NO_CARD] * self.count
        return iter(cards[: spell_out(self, cards)])


class Zone(Holding):
    """Cards whose order means nothing: a hand, a display, a supply, a bag."""

    # Sets of seats, with a bit for each.
    table: Int16
    seers: Int16  # who sees all that is here
    # Others may have seen `cards[i]`: they are `knowers[i]`. In a pile that is the card at place
    # i. Elsewhere each is a note, "one more copy of this card is here", and there are `notes`.
    knowers: Annotated[list[Int16], MOST_IN_ORDER]
    notes: Int16
    pool: Int16
    key: int  # unlike any other zone's
    stream: Stream


class Pile(Zone):
    """Cards in order, with the top one last: a deck, a row, a trick."""


class Sight(Holding):
    """A zone as one seat sees it. `count` is true, and the rest is only what the seat knows."""

    top: Annotated[Int8, RowOf(SHEET)]


@kernel
def holds(zone: Holding, card: int) -> bool:
    return 0 < card < KINDS and zone.copies[card] > 0


@kernel
def count(zone: Holding, card: int) -> int:
    """How many copies of a card the zone holds. In a view, how many it is known to hold."""
    return zone.copies[card] if 0 < card < KINDS else 0


@kernel
def card_at(zone: Holding, index: int) -> int:
    if not -zone.count <= index < zone.count:
        raise IndexError("the zone has no card at that place")
    place = index if index >= 0 else index + zone.count
    if zone.is_pile:
        return zone.cards[place]
    for card in range(1, KINDS):
        place -= zone.copies[card]
        if place < 0:
            return card
    return NO_CARD


@kernel
def top(pile: Holding) -> int:
    """A pile's top card. It is NO_CARD if the pile is empty, or in a view if the card is hidden."""
    return card_at(pile, -1) if pile.count else NO_CARD


@kernel
def spell_out(zone: Holding, cards: list[int]) -> int:
    """Write the zone's cards into a list, and return how many that was."""
    if zone.is_pile:
        for place in range(zone.count):
            cards[place] = zone.cards[place]
        return zone.count
    written = 0
    for card in range(1, KINDS):
        if written == zone.count:
            break
        for _ in range(zone.copies[card]):
            cards[written] = card
            written += 1
    return written


@kernel
def spell_out_distinct(zone: Holding, cards: list[int]) -> int:
    written, left = 0, zone.count + 0
    for card in range(1, KINDS):
        if not left:
            break
        cards[written] = card
        written += zone.copies[card] > 0
        left -= zone.copies[card]
    return written


@native
def distinct(zone: Holding) -> Iterator[int]:
    """Each different card of a zone once, in the order of `rules.cards`, for a loop."""
    cards = [NO_CARD] * KINDS
    return iter(cards[: spell_out_distinct(zone, cards)])
