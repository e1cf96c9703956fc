"""Which seats win together."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic

from sim.declared.variables import R, S

MOST_SIDES = 16


@dataclass(frozen=True)
class Sides(Generic[S, R]):
    """Teams, one against all, hidden roles, or with a single name a co-operative table.

    The game's `wins`, or else its best score, still says which seats won. It must say the same of
    all the seats of a side. A game is a tie only if several sides won it.

    Attributes:
        names: Every side that there can be. A game need not use them all.
        of: `of(state, rules, seat)` is the seat's side, as an index into `names`. It may differ
            from game to game, and the side at the end is the one that counts. A co-operative
            game leaves it out.
        target: The share of games that a co-operative table is meant to win, such as 0.4.
        wins_round: For sides that last one round, in a game that each player wins alone.
            `wins_round(state, rules, seat)` says whether the seat won the round that has just
            ended, and `of` then gives its side in that round.
    """

    names: Sequence[str]
    of: Callable[[S, R, int], int] | None = None
    _: KW_ONLY
    target: float | None = None
    wins_round: Callable[[S, R, int], bool] | None = None

    @property
    def is_cooperative(self) -> bool:
        """Whether the whole table wins or loses together."""
        return len(self.names) == 1

    @property
    def each_round(self) -> bool:
        """Whether the sides last a round, and not the whole game."""
        return self.wins_round is not None
