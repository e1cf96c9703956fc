"""The rule options, and the box of cards that follows from them and from the sheet."""

from enum import IntEnum
from typing import Annotated, Any

from sim.declared.rows import find_row, row_names
from sim.engine import Int8, Record, name_key, option
from sim.game import BaseRules, Setup
from sim.kit.effects import Effects, acts
from sim.nobel_run.actions import discard, play, publish, use
from sim.nobel_run.cards import (
    KINDS,
    MARKET_DECKS,
    MOST_CARDS,
    MOST_DISPLAYED,
    MOST_WITH_EFFECTS,
    NO_CARD,
    RESOURCES,
    SEATS,
    Card,
    Pile,
    push,
)
from sim.nobel_run.packed import OUT_OF_REACH
from sim.nobel_run.phrases import Moment
from sim.nobel_run.sheet import for_sale, read_all_effects, read_cards


class Payment(IntEnum):
    POOLED = 0
    PER_PURCHASE = 1


class BlockPayment(IntEnum):
    AT_ONCE = 0
    INSTALMENTS = 1


class SmearTiming(IntEnum):
    ANY_TIME = 0
    OWN_TURN = 1


class SmearsCount(IntEnum):
    AT_ONCE = 0
    AT_SCORING = 1


class DrawTwo(IntEnum):
    NEXT_TURN = 0
    AT_ONCE = 1


class LastRound(IntEnum):
    EQUAL_TURNS = 0
    ONE_MORE_EACH = 1


def _ruling(default: IntEnum, doc: str) -> Any:
    return option(default.name.lower(), doc, choices=type(default), mark="ruling", assumed=True)


def _extra_cards(seat: int) -> Any:
    return option(0, f"Extra cards in seat {seat}'s first hand, to balance seats.", low=0, high=5)


def _extra_prestige(seat: int) -> Any:
    return option(0, f"Prestige that seat {seat} starts with, to balance seats.", low=0, high=20)


class Stock(Record):
    """A market deck before it is shuffled, with a key for each copy that follows from its name."""

    pile: Pile
    keys: Annotated[list[int], MOST_CARDS]


class Rules(BaseRules):
    """The rule options, which `evenhand list nobel_run` describes, and the sheet as `cards`."""

    prestige_goal: int = option(20, "The prestige that ends the game.", low=1, high=1000)
    hand_size: int = option(5, "The cards that a player draws up to.", low=1, high=10)
    display_size: int = option(
        5, "The cards laid out from each market deck.", low=1, high=MOST_DISPLAYED
    )
    max_rounds: int = option(
        100,
        "A game in which nobody has reached the goal after so many rounds is capped.",
        low=1,
        high=1000,
        mark="ruling",
    )
    solo_rounds: int = option(
        16,
        "The rounds that one player has to reach the goal.",
        low=1,
        high=1000,
        mark="second-hand",
    )
    payment: int = _ruling(
        Payment.POOLED, "Whether what a purchase overpays can be spent later in the turn."
    )
    block_payment: int = _ruling(
        BlockPayment.AT_ONCE, "Whether a block must be paid within one turn, or over several."
    )
    smear_timing: int = _ruling(
        SmearTiming.ANY_TIME,
        "Whether a smear is free and may follow anyone's turn, or is one's own turn's publication.",
    )
    smears_count: int = _ruling(
        SmearsCount.AT_ONCE, "Whether smears count against the goal, or only in the final score."
    )
    draw_two: int = _ruling(
        DrawTwo.NEXT_TURN, "Whether draw_two adds a card to the next hand, or two to this one."
    )
    last_round: int = _ruling(
        LastRound.EQUAL_TURNS,
        "Once the goal is reached, whether the round is played out or all others have a turn.",
    )
    seat_2_cards: int = _extra_cards(2)
    seat_3_cards: int = _extra_cards(3)
    seat_4_cards: int = _extra_cards(4)
    seat_2_prestige: int = _extra_prestige(2)
    seat_3_prestige: int = _extra_prestige(3)
    seat_4_prestige: int = _extra_prestige(4)

    kinds: int  # cards run from 1 to kinds - 1
    has_effects: bool
    cards: Annotated[list[Card], KINDS]
    starting: Pile
    stocks: Annotated[list[Stock], MARKET_DECKS]
    extra_cards: Annotated[list[Int8], SEATS]
    extra_prestige: Annotated[list[Int8], SEATS]
    effects: Annotated[list[Effects], 1 + MOST_WITH_EFFECTS]

    def prepare(self, setup: Setup) -> None:
        faces = read_cards(setup.sheets["cards"], self.players, self.display_size)
        self.kinds = 1 + len(faces)
        self.cards[1 : self.kinds] = faces
        self.cards[NO_CARD].price = OUT_OF_REACH
        effects = read_all_effects(setup.sheets["cards"], faces)
        self.effects[: len(effects)], self.has_effects = effects, len(effects) > 1
        # By name, so that an edit to a card's values leaves every deal as it was.
        for card, face in sorted(enumerate(faces, 1), key=lambda pair: pair[1].name):
            uses = [play(card, resource) for resource in range(RESOURCES) if face.gives[resource]]
            if not uses and acts(effects[face.effects], Moment.PLAYED):
                uses = [use(card)]
            face.use_count = len(uses) + 2
            face.uses[: face.use_count] = [*uses, discard(card), publish(card)]
            for _ in range(face.starting):
                push(self.starting, card)
            for number in range(for_sale(face, self.players)):
                stock = self.stocks[face.deck]
                stock.keys[stock.pile.count] = name_key(f"{face.name}#{number}")
                push(stock.pile, card)
        self.extra_cards = [0, self.seat_2_cards, self.seat_3_cards, self.seat_4_cards]
        self.extra_prestige = [0, self.seat_2_prestige, self.seat_3_prestige, self.seat_4_prestige]


def card_names(rules: Rules) -> list[str]:
    """Each card's name, at its index."""
    return row_names(rules, "cards")


def find_card(rules: Rules, name: str) -> int:
    """The card with this name, in any letter case. For plain Python, such as a `prepare`."""
    return find_row(rules, "cards", name, "card")
