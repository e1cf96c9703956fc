"""Squares, and sets of them as the bits of one integer.

Every board lies in the corner of one 8 x 8 grid, so a square has the same bit on any board:

    8 | 56 57 .. 63
    . |  .  .     .
    2 |  8  9 .. 15
    1 |  0  1 ..  7
         a  b     h
"""

import re
from collections.abc import Iterable

import numpy as np

from sim.engine import Stream, below, kernel
from sim.engine.bits import bit, count_bits

GRID = 8
LETTERS = "abcdefgh"
LAST_SQUARE = GRID * GRID - 1


def square_name(square: int) -> str:
    row, column = divmod(square, GRID)
    return f"{LETTERS[column]}{row + 1}"


def square_named(name: object) -> int:
    if not (found := re.fullmatch(r"([a-h])([1-8])", str(name).strip().lower())):
        raise ValueError(f'"{name}" is not a square. Give a letter and a number, from a1 to h8.')
    return (int(found[2]) - 1) * GRID + LETTERS.index(found[1])


def set_of(squares: Iterable[int]) -> int:
    return sum(bit(square) for square in set(squares))


def members(squares: int) -> list[int]:
    """The squares of a set, lowest first. It is for plain Python only."""
    return [square for square in range(GRID * GRID) if squares & bit(square)]


def rectangle(columns: int, rows: int) -> int:
    return set_of(row * GRID + column for row in range(rows) for column in range(columns))


def placement(*names: str) -> int:
    """The set of these squares, which is also the action that puts stones on them."""
    return set_of(map(square_named, names))


def square_names(squares: int) -> list[str]:
    """The names of the squares in a set, in alphabetical order."""
    return sorted(map(square_name, members(squares)))


@kernel
def moved(shape: int, corner: int) -> int:
    """A set of squares, slid so that what lay on a1 lies on `corner`."""
    squares = shape << corner
    # Plain Python does not wrap h8 round to the sign bit, as compiled code does.
    return squares if squares >> LAST_SQUARE <= 0 else squares ^ (-2 << LAST_SQUARE)


# For each set of squares in one row, its columns from the left.
COLUMNS = np.array([(members(row) + [0] * GRID)[:GRID] for row in range(1 << GRID)], np.int8)


@kernel
def count_below(squares: int, row: int) -> int:
    return count_bits(squares & (1 << GRID * row) - 1)


@kernel
def any_square(squares: int, rng: Stream) -> int:
    """One square of a set that is not empty, each as likely.

    Solvers spend much of their time here, so it has no branch, and counts the rows independently.
    """
    skipped, row = below(rng, count_bits(squares)), 0
    for higher in range(1, GRID):
        row += count_below(squares, higher) <= skipped
    in_row = squares >> GRID * row & (1 << GRID) - 1
    return GRID * row + int(COLUMNS[in_row, skipped - count_below(squares, row)])
