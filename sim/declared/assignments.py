"""What a seat, or the whole table, is dealt from a sheet."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Generic, Literal

from sim.declared.variables import R, S

MOST_ASSIGNMENTS = 4


@dataclass(frozen=True)
class Assignment(Generic[S, R]):
    """A faction, character, board, location or scenario: a row of a sheet that is dealt.

    With `give` alone, evenhand deals a different row to each seat, at random unless the study
    fixes or balances them. With `of`, the game deals or drafts them itself. With both, it does
    so unless the study says otherwise, and then `give` is called for every seat.

    Attributes:
        name: What one is called, such as "faction". It names the column and the study's key.
        sheet: The name of the sheet that it is a row of.
        give: `give(state, rules, seat, row)` notes the row in the state, before `start`.
        of: `of(state, rules, seat)` is the row that the seat had, once the game is over.
        to: "seat", or "table" for one that all share. For the table, `seat` is always 0.
        each_round: The table gets another in each round, and `of` gives that of the round that
            has just ended. It needs sides that last a round.
    """

    name: str
    sheet: str
    _: KW_ONLY
    give: Callable[[S, R, int, int], None] | None = None
    of: Callable[[S, R, int], int] | None = None
    to: Literal["seat", "table"] = "seat"
    each_round: bool = False
