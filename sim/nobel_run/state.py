"""The state of a game, and the part of it that a player sees."""

from enum import IntEnum
from typing import Annotated

from sim.engine import Int8, Int16, Int32, Record, Stream
from sim.engine.marks import BY_SEAT, CHOICE, SEAT, UNREAD
from sim.game import BaseState
from sim.nobel_run.cards import (
    KINDS,
    MARKET_DECKS,
    MOST_BLOCKS,
    MOST_CARDS,
    MOST_DISCOUNTS,
    MOST_DISPLAYED,
    MOST_IN_HAND,
    RESOURCES,
    SEATS,
    CardIndex,
    Counts,
    Hand,
    Pile,
)

NOBODY = -1
SLOTS = MARKET_DECKS * MOST_DISPLAYED
WORD_BITS = 64
IN_HAND, IN_DISCARDS = 0, 1  # where a card is removed from
MOST_WAITING = MOST_IN_HAND + 3  # a purchase sets off a whole hand and itself twice; and a blank

CardSet = Annotated[list[int], KINDS // WORD_BITS, UNREAD]  # a bit for each card


class Phase(IntEnum):
    """What the seat to act is being asked."""

    OWN_TURN = 0
    ATTACKED = 1  # which card to give up
    BLIND_DISCARD = 2  # who, if anyone, loses a random card
    SMEARING = 3  # whether to smear, between turns
    CHOOSING = 4  # which side of the "or" on the first waiting card
    REMOVING = 5  # which card, if any, to remove for good


class Block(Record):
    card: CardIndex
    owed: Int8


class Player(Record):
    """What everyone knows about a player."""

    prestige: Int32  # less smears
    smeared: Int32
    card_count: Int32  # in deck, hand, play and discard pile together
    strength: Int32  # the sum of those cards' strengths
    income: Annotated[list[Int32], RESOURCES]  # and of what they give
    barred: Annotated[Int16, CHOICE]  # a bit for each blocked resource
    block_count: Int16
    blocks: Annotated[list[Block], MOST_BLOCKS]  # those not yet lifted, the oldest first
    forbidden: CardSet  # what the study does not let this player buy
    owned: Counts  # the cards that `card_count` counts
    discards: Counts
    cv: Counts  # with the blocks and smears that others put there


class Market(Record):
    display: Annotated[list[CardIndex], SLOTS]  # the basic deck's slots, then the advanced deck's
    tops: Annotated[list[CardIndex], MARKET_DECKS]
    last_sale: Annotated[Int16, UNREAD]  # the round
    in_decks: Counts  # the tops included


class Turn(Record):
    seat: Annotated[Int8, SEAT]  # whose turn it is
    phase: Annotated[Int8, CHOICE]
    has_published: bool
    is_ending: bool
    pool: Annotated[list[Int32], RESOURCES]
    fees: Int16  # cards discarded for nothing, each of which pays the fee for one deck top
    extra_draws: Int16
    blind_discards: Int16  # still to be aimed
    attacked: Annotated[Int8, CHOICE]  # the resource
    owed: Int8  # to the attack
    played: Pile  # and bought: they reach the discard pile when the turn ends


class Waiting(Record):
    card: CardIndex
    moment: Annotated[Int8, CHOICE]


class Discount(Record):
    kind: Annotated[Int16, CHOICE]
    resource: Annotated[Int8, CHOICE]
    amount: Int8


class Lasting(Record):
    """What effects have yet to do, and what they count. Only a sheet with effects uses it."""

    removals: Int32
    waiting_count: Int8
    discount_count: Int8
    waiting: Annotated[list[Waiting], MOST_WAITING, UNREAD]
    discounts: Annotated[list[Discount], MOST_DISCOUNTS]  # for the rest of this turn
    grants: Annotated[list[Annotated[list[Int32], RESOURCES]], SEATS, BY_SEAT]  # for the next turn
    played: Annotated[Counts, UNREAD]  # in this turn
    placed: Annotated[list[Counts], SEATS, UNREAD]  # on each CV, by others


class Secrets(Record):
    """The order of a player's cards."""

    hand: Hand
    deck: Pile
    discards: Pile
    shuffles: int
    luck: Stream  # which card a blind discard takes


class Use(Record):
    """What one player has done with one kind of card."""

    bought: Int8
    published: Int8
    blocks: Int8
    smears: Int8
    first_round: Int16
    attacks: Int32


class Showing(Record):
    """How one kind of card has fared in the market."""

    displayed: Int8
    first_round: Int16
    turns: Int32  # of the copies that have left the display


class Log(Record):
    """Kept only for the game's tables."""

    turns: int
    papers: int
    other_cards: int
    deck_tops: int
    publications: int
    attacks: int
    blocks: int
    smears: int
    arrivals: Annotated[list[Int32], SLOTS]  # `turns`, when each slot was last filled
    showings: Annotated[list[Showing], KINDS]
    uses: Annotated[list[Annotated[list[Use], KINDS]], SEATS]


class State(BaseState):
    last_seat: int  # whose turn will end the game; NOBODY until the goal is reached
    turn: Turn
    market: Market
    players: Annotated[list[Player], SEATS]

    secrets: Annotated[list[Secrets], SEATS]
    decks: Annotated[list[Pile], MARKET_DECKS]
    key: int  # of all chance
    shuffler: Stream
    lots: Annotated[list[int], MOST_CARDS]  # working space for ordering a market deck
    added: Counts  # gifts, less what was removed or the rival took: what `check` allows for
    log: Log
    lasting: Lasting


class View(Record):
    """All that one seat knows.

    Attributes:
        last_seat: Whose turn will end the game, or -1 until the goal is reached.
        hand: Its own, strongest first, as `cards[: count]`.
        turn: Whose it is, its `phase`, and the resources in its `pool`.
        market: The `display`, the decks' `tops`, and a count of each card `in_decks`.
        players: Each seat's `prestige`, `blocks`, and counts of what it has `owned`.
        lasting: What cards' effects have left to do in this turn.
    """

    seat: int
    round: int
    last_seat: Annotated[int, SEAT]
    hand: Hand
    hand_sizes: Annotated[list[Int16], SEATS, BY_SEAT]
    turn: Turn
    market: Market
    players: Annotated[list[Player], SEATS, BY_SEAT]
    lasting: Lasting
