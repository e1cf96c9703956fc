"""Cards and piles of them, and how much of each the engine has room for."""

from enum import IntEnum
from typing import Annotated

from sim.engine import Int8, Int16, Record, kernel
from sim.engine.marks import UNREAD, ByRow, RowOf

SEATS = 4
KINDS = 128  # the rows of a sheet, and NO_CARD
MOST_COPIES = 100  # of one kind
MOST_CARDS = 400  # in one game
MOST_GIFTS = 6  # to one seat
MOST_BLOCKS = 32  # cards in one game that can block
MOST_VALUE = 99  # of any cost, resource, prestige or attack
MOST_WITH_EFFECTS = 40  # kinds of card
MOST_DISCOUNTS = 12  # different ones, by kind and resource
MOST_IN_HAND = 16
MOST_DISPLAYED = 10  # from one deck

NO_CARD = 0  # a card is its index in `rules.cards`, where the first is blank
MONEY, EFFORT, DATA = 0, 1, 2
RESOURCES = 3
RESOURCE_NAMES = ("money", "effort", "data")
BASIC, ADVANCED, START = 0, 1, 2
MARKET_DECKS = 2
DECK_NAMES = ("basic", "advanced", "start")

# Unsigned, which spares compiled code a test at each look-up.
CardIndex = Annotated[int, "u1", RowOf("cards")]
Amounts = Annotated[list[Int16], RESOURCES]  # indexed by MONEY, EFFORT and DATA
Counts = Annotated[list[Int8], KINDS, ByRow("cards")]  # how many copies of each card


class Special(IntEnum):
    """What happens when a card's owner discards it in their own turn."""

    NONE = 0
    DRAW_TWO = 1
    BLIND_DISCARD = 2


class Card(Record):
    """A row of the sheet."""

    name: str
    deck: Int8
    copies: Int8
    starting: Int8
    is_paper: bool
    cost: Amounts
    gives: Amounts  # one of them, when played
    prestige: Int8
    effects: CardIndex  # its place in `rules.effects`, where the first is blank
    publish: Amounts  # all of them, when put on one's own CV
    attack: Int8  # the resource that it attacks or blocks
    attack_amount: Int8
    block_amount: Int8
    smear: Int8
    special: Int8

    strength: Int8  # the most that it gives
    is_hostile: bool  # it can attack, block or smear
    needs: Int8  # a bit for each resource in its cost
    # The same facts, packed for the search in payment.py.
    price: int
    worth: int
    funds: int  # from publishing it
    forgone: Annotated[list[int], RESOURCES + 1]
    dilemmas: int
    # Its plays, its discard and last its publication, as actions ready to be listed.
    use_count: Int8
    uses: Annotated[list[int], RESOURCES + 2]


class Pile(Record):
    """Cards in order, with the top one last."""

    count: Int16
    cards: Annotated[list[CardIndex], MOST_CARDS + MOST_GIFTS]


class Hand(Record):
    """`count` cards, the strongest first and copies side by side, and then NO_CARD."""

    cards: Annotated[list[CardIndex], MOST_IN_HAND]
    count: int
    hostile: int  # how many of them can attack, block or smear
    smears: int  # and how many can smear
    worth: Annotated[int, UNREAD]  # the sums of theirs: see packed.py
    dilemmas: Annotated[int, UNREAD]


@kernel
def push(pile: Pile, card: int) -> None:
    pile.cards[pile.count] = card
    pile.count += 1


@kernel
def pop(pile: Pile) -> int:
    pile.count -= 1
    return pile.cards[pile.count]


@kernel
def top_of(pile: Pile) -> int:
    return pile.cards[pile.count - 1] if pile.count else NO_CARD


@kernel
def add_to_hand(hand: Hand, card: int, face: Card) -> None:
    for position in range(hand.count):
        held = hand.cards[position]
        hand.cards[position], card = max(held, card), min(held, card)
    hand.cards[hand.count] = card
    hand.count += 1
    hand.hostile += face.is_hostile
    hand.smears += face.smear > 0
    hand.worth += face.worth
    hand.dilemmas += face.dilemmas


@kernel
def take_from_hand(hand: Hand, card: int, face: Card) -> None:
    hand.count -= 1
    for position in range(hand.count):
        held, following = hand.cards[position], hand.cards[position + 1]
        hand.cards[position] = held if held > card else following
    hand.cards[hand.count] = NO_CARD
    hand.hostile -= face.is_hostile
    hand.smears -= face.smear > 0
    hand.worth -= face.worth
    hand.dilemmas -= face.dilemmas


def cards_in(pile: Pile | Hand) -> list[int]:
    """The cards of a hand or a pile as a list, for plain Python."""
    return pile.cards[: pile.count]
