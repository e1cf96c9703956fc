"""Decks of cards, and drawing from them."""

from typing import Annotated

from sim.engine import Int8, Record, Stream, below, kernel
from sim.xalapa.puzzle import COUNT
from sim.xalapa.sheets import MOST_CARDS

NOTHING = -1


class Pile(Record):
    size: int
    cards: Annotated[list[Int8], MOST_CARDS]


class Deck(Record):
    """No pile has an order: a card taken at random is as good as the top one after a shuffle."""

    rng: Stream
    stock: Pile
    in_play: Pile
    set_aside: Pile
    discards: Pile


@kernel
def push(pile: Pile, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@kernel
def pour(source: Pile, target: Pile) -> None:
    for index in range(source.size):
        push(target, source.cards[index])
    source.size = 0


@kernel
def take_any(pile: Pile, rng: Stream) -> int:
    index = below(rng, pile.size)
    card = pile.cards[index]
    pile.size -= 1
    pile.cards[index] = pile.cards[pile.size]
    return card


@kernel
def clashes(face: int, partner: int) -> bool:
    """A challenge may not pair two counts, or a feature with itself."""
    return face == partner or (face >= COUNT and partner >= COUNT)


@kernel(inline=False)
def draw(deck: Deck, partner: int) -> int:
    """Draw a card to go with `partner`, which may be NOTHING."""
    while True:
        if deck.stock.size == 0:
            pour(deck.discards, deck.stock)
        card = take_any(deck.stock, deck.rng)
        if not clashes(card, partner):
            pour(deck.set_aside, deck.stock)
            push(deck.in_play, card)
            return card
        push(deck.set_aside, card)
