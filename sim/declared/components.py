"""What players take in the course of a game, and what a designer may move to balance it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Components:
    """A sheet whose rows players take: cards, tiles, buildings.

    Attributes:
        name: What one is called, such as "card".
        sheet: The sheet's name.
        taken_by: The names of the actions that take one. Each has a part that is a row of this
            sheet, and the first such part is what it takes.
        costs: The columns that make up its price.
        better: The columns in which more is never worse for its owner.
        worse: The columns, other than costs, in which more is never better.
        copies: The column that says how many there are.
        group: The column that says which deck or market it is in. It is compared within that.
        not_for_sale: The values of `group` whose rows cannot be taken, such as a starting deck.
        movable: The columns, other than costs, that may be moved to balance the game.
        aside: The columns that make no difference to whoever takes one, such as its artist, or
            how many start in each hand. Two that differ only in these are twins.
        given_by: The game's own term, if it has one, that lists free copies for a strategy to
            start with. The audit then asks what a free copy of each is worth.
    """

    name: str
    sheet: str
    _: KW_ONLY
    taken_by: Sequence[str] = ()
    costs: Sequence[str] = ()
    better: Sequence[str] = ()
    worse: Sequence[str] = ()
    copies: str = ""
    group: str = ""
    not_for_sale: Sequence[str] = ()
    movable: Sequence[str] = ()
    aside: Sequence[str] = ()
    given_by: str = ""


@dataclass(frozen=True)
class Lever:
    """A rule option that may be moved to balance the game. One that is no lever never is.

    Attributes:
        rule: The option's name.
        low: The least that is worth trying, if that is above the option's own limit.
        high: The most, likewise.
        defines_game: It would be another game with another value, as with the goal. Such a lever
            moves only if a study allows it.
    """

    rule: str
    low: float | None = None
    high: float | None = None
    _: KW_ONLY
    defines_game: bool = False
