"""Marks that say what the numbers in a view mean. They are optional, and help `learned`.

seat: Annotated[int, SEAT]
coins: Annotated[list[int], 4, BY_SEAT]
hand: Annotated[list[int], 10, RowOf("cards", count="hand_size")]
bought: Annotated[list[int], 40, ByRow("cards")]
"""

from dataclasses import dataclass
from enum import Enum


class Plain(Enum):
    """A mark that takes no argument. Its value says what it means."""

    SEAT = "The number is a seat, or -1 for nobody."
    BY_SEAT = "The list has an item for each seat."
    CHOICE = "The number is one of a few kinds, such as a phase, and not an amount."
    UNREAD = "The field says nothing that others do not, or nothing worth learning from."


SEAT, BY_SEAT, CHOICE, UNREAD = Plain


@dataclass(frozen=True)
class RowOf:
    """The number, or each number in the list, is a row of this sheet.

    `count` names the field beside a list that says how many of its items are in use.
    """

    sheet: str
    count: str = ""


@dataclass(frozen=True)
class ByRow:
    """The list has an item for each row of this sheet, such as a count of its copies."""

    sheet: str


class Secrecy:
    """The base of the card kit's marks, which say who sees a field of a state."""


Mark = Plain | RowOf | ByRow | Secrecy | range
