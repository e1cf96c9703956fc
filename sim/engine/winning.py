"""Who won, by seat and by side. In each kernel `sign` is 1 if high scores win, and otherwise -1."""

import functools
from collections.abc import Callable
from typing import Any

from sim.engine.bits import count_bits
from sim.engine.kernel import kernel
from sim.game import FINISHED, Game


@functools.cache
def winner_test(game: Game) -> Callable[..., bool]:
    """A kernel, (state, rules, seat, sign), that says whether a seat won a finished game."""
    score, wins = game.score, game.wins

    @kernel
    def has_best_score(state: Any, rules: Any, seat: int, sign: int) -> bool:
        for other in range(rules.players):
            if sign * score(state, rules, other) > sign * score(state, rules, seat):
                return False
        return True

    if wins is None:
        return has_best_score
    return kernel(lambda state, rules, seat, sign: wins(state, rules, seat))


@functools.cache
def declared_side(game: Game) -> Callable[..., int]:
    """A kernel, (state, rules, seat), for the side that the game says a seat is on, or 0."""
    if game.sides is None or game.sides.of is None:
        return kernel(lambda state, rules, seat: 0)
    side_of, count = game.sides.of, len(game.sides.names)

    @kernel
    def checked_side(state: Any, rules: Any, seat: int) -> int:
        side = int(side_of(state, rules, seat))
        if not 0 <= side < count:
            raise ValueError("`of` in Sides must give an index into its names, from 0")
        return side

    return checked_side


def side_kernel(game: Game) -> Callable[..., int]:
    """A kernel, (state, rules, seat), that is equal for seats that win the game together."""
    if game.is_won_by_sides:
        return declared_side(game)
    return kernel(lambda state, rules, seat: seat)


@functools.cache
def winning_sides_kernel(game: Game) -> Callable[..., int]:
    """A kernel, (state, rules, sign), with a bit set for each `side_kernel` value that won."""
    has_won, side_of = winner_test(game), side_kernel(game)

    @kernel
    def winning_sides(state: Any, rules: Any, sign: int) -> int:
        sides = 0
        for seat in range(rules.players if state.outcome == FINISHED else 0):
            if has_won(state, rules, seat, sign):
                sides |= 1 << side_of(state, rules, seat)
        return sides

    return winning_sides


@kernel
def share_of(winning_sides: int, side: int) -> float:
    """1 for a side that won alone, 1/k for each of k that tied, and otherwise 0."""
    return 1 / count_bits(winning_sides) if winning_sides >> side & 1 else 0.0


@functools.cache
def reward_kernel(game: Game) -> Callable[..., float]:
    """A kernel, (state, rules, seat, sign), for the seat's side's share of the win.

    Without sides that last the game, each seat is a side of its own.
    """
    winning_sides, side_of = winning_sides_kernel(game), side_kernel(game)

    @kernel
    def reward(state: Any, rules: Any, seat: int, sign: int) -> float:
        return share_of(winning_sides(state, rules, sign), side_of(state, rules, seat))

    return reward
