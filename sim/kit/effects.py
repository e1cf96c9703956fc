"""Effects as records: what a `plays_as` cell says, once it has been read."""

from typing import Annotated

from sim.engine import Int8, Int16, Record, kernel

MOST_EFFECTS = 8  # on one card
MOST_SLOTS = 2  # in one phrase, besides its number
ALWAYS, FIRST, SECOND = 0, 1, 2  # the two sides of an "or"
ONCE = -1  # in place of a quantity

Slots = Annotated[list[Int16], MOST_SLOTS]


class Effect(Record):
    """One phrase: at a moment, a verb, `number` times for each `per` of a quantity."""

    moment: Int8
    option: Int8
    is_for_others: bool
    verb: Int8
    number: Int16
    slots: Slots
    quantity: Int8
    per: Int16
    quantity_slots: Slots


class Effects(Record):
    """All that a card's `plays_as` cell says."""

    text: str
    count: Int8
    moments: Int16  # a bit for each at which it acts
    choices: Int16  # and for each at which it offers a choice
    each: Annotated[list[Effect], MOST_EFFECTS]


@kernel
def acts(effects: Effects, moment: int = 0) -> bool:
    """Whether a card does anything at a moment."""
    return effects.moments >> moment & 1 == 1


@kernel
def offers_choice(effects: Effects, moment: int = 0) -> bool:
    """Whether a card says "or" at a moment. If so, resolve it with option 1 or 2."""
    return effects.choices >> moment & 1 == 1
