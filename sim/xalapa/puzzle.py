"""One player's task for one day, and how a placement is checked against it."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from sim.engine import Int8, Int16, Record, kernel
from sim.engine.bits import count_bits, lowest_bit, without_lowest_bit
from sim.xalapa.squares import GRID, members, moved, set_of

MOST_CHALLENGES = 7
MOST_STONES = 10
HIGHEST_COUNT = 8
HIGHEST_PENALTY = 100
MOST_TURNS = 8  # four rotations, and their mirror images


class Feature(IntEnum):
    """What a stone may have. The first ten are printed on its square; the rest are hard."""

    YELLOW = 0
    RED = 1
    BLUE = 2
    TWO_LINES = 3
    GECKO = 4
    ROOSTER = 5
    CACTUS = 6
    TWO_SYMBOLS = 7
    LIGHT = 8
    DARK = 9
    NO_NEIGHBOUR = 10
    NO_ORTHOGONAL = 11
    NO_DIAGONAL = 12
    ALONE_IN_LINES = 13
    ALONE_ON_DIAGONALS = 14


# A face, the top or bottom of a challenge, is a Feature, or PATTERN, or COUNT plus a number.
FIRST_HARD = int(Feature.NO_NEIGHBOUR)
PATTERN = len(Feature)
COUNT = PATTERN + 1
FACES = (*(it.name.lower() for it in Feature), "pattern", *map(str, range(HIGHEST_COUNT + 1)))
CARD_FACES = FACES[COUNT:] + FACES[:PATTERN]


def _spoils(feature: Feature, across: int, up: int) -> bool:
    """Whether another stone, so many columns and rows away, robs a stone of a hard feature."""
    return {
        Feature.NO_NEIGHBOUR: max(across, up) == 1,
        Feature.NO_ORTHOGONAL: across + up == 1,
        Feature.NO_DIAGONAL: across == up == 1,
        Feature.ALONE_IN_LINES: (across == 0) != (up == 0),
        Feature.ALONE_ON_DIAGONALS: across == up != 0,
    }[feature]


def _reach_table(feature: Feature) -> list[int]:
    spoiling = {(x, y) for x in range(GRID) for y in range(GRID) if _spoils(feature, x, y)}
    grid = [divmod(square, GRID) for square in range(GRID * GRID)]
    return [
        set_of(at for at, (y, x) in enumerate(grid) if (abs(x - column), abs(y - row)) in spoiling)
        for row, column in grid
    ]


REACH = np.array([_reach_table(it) for it in Feature if it >= FIRST_HARD], dtype=np.int64)


class Board(Record):
    """One side of a player's board."""

    squares: int
    having: Annotated[list[int], FIRST_HARD]  # the squares with each printed feature


class Pattern(Record):
    """A pattern card, turned in each of the ways that count."""

    turns: int
    shapes: Annotated[list[int], MOST_TURNS]  # each pushed into the a1 corner
    corners: Annotated[list[int], MOST_TURNS]  # where that corner may go, within the grid


class Challenge(Record):
    top: Int8
    bottom: Int8
    penalty: Int16


class Puzzle(Record):
    """One day's challenges, on one board.

    Attributes:
        count: How many of `challenges` are in use.
        stones: The most that may be placed.
        stone_penalty: What each costs.
    """

    board: Board
    pattern: Pattern
    count: int
    challenges: Annotated[list[Challenge], MOST_CHALLENGES]
    stones: int
    stone_penalty: int


@kernel
def is_hard(face: int) -> bool:
    return FIRST_HARD <= face < PATTERN


@kernel
def reach(feature: int, stones: int) -> int:
    """The squares on which these stones rob any other of a hard feature."""
    squares = 0
    while stones:
        squares |= int(REACH[feature - FIRST_HARD, lowest_bit(stones)])
        stones = without_lowest_bit(stones)
    return squares


@kernel
def squares_with(board: Board, face: int, stones: int) -> int:
    """The squares on which a stone has a feature, given the others. A count has none."""
    if face < FIRST_HARD:
        return board.having[face]
    return board.squares & ~reach(face, stones) if face < PATTERN else 0


@kernel
def tally(board: Board, face: int, stones: int) -> int:
    """A count's number, or how many stones have a feature."""
    if face >= COUNT:
        return face - COUNT
    return count_bits(stones & squares_with(board, face, stones))


@kernel
def corners_within(pattern: Pattern, turn: int, squares: int) -> int:
    """Where one turn of the pattern can be moved so as to lie wholly on these squares."""
    corners, shape = pattern.corners[turn], pattern.shapes[turn]
    while shape:
        corners &= squares >> lowest_bit(shape)
        shape = without_lowest_bit(shape)
    return corners


@kernel
def has_pattern(pattern: Pattern, stones: int) -> bool:
    for turn in range(pattern.turns):
        if corners_within(pattern, turn, stones):
            return True
    return False


def pattern_placements(puzzle: Puzzle) -> list[int]:
    """Every way of laying the pattern on the board. For plain Python only."""
    pattern = puzzle.pattern
    return [
        moved(pattern.shapes[turn], corner)
        for turn in range(pattern.turns)
        for corner in members(corners_within(pattern, turn, puzzle.board.squares))
    ]


@kernel
def gap(puzzle: Puzzle, index: int, stones: int) -> int:
    """How far a challenge's top is from its bottom, or 1 for a missing pattern. 0 meets it."""
    top, bottom = puzzle.challenges[index].top, puzzle.challenges[index].bottom
    if top == PATTERN:
        return 0 if has_pattern(puzzle.pattern, stones) else 1
    return abs(tally(puzzle.board, top, stones) - tally(puzzle.board, bottom, stones))


@kernel(inline=False)
def failures(puzzle: Puzzle, stones: int) -> int:
    """The challenges that a placement fails, as bits: the lowest is the leftmost challenge."""
    failed = 0
    for index in range(puzzle.count):
        if gap(puzzle, index, stones):
            failed |= 1 << index
    return failed


@kernel
def penalty_for(puzzle: Puzzle, stones: int, failed: int) -> int:
    """The penalty for these stones and these failed challenges."""
    points = puzzle.stone_penalty * count_bits(stones)
    for index in range(MOST_CHALLENGES):
        points += puzzle.challenges[index].penalty * (failed >> index & 1)
    return points


@kernel
def penalty(puzzle: Puzzle, stones: int) -> int:
    """What a placement costs: its stones, and the challenges that it fails."""
    return penalty_for(puzzle, stones, failures(puzzle, stones))


@kernel
def is_placement(board: Board, most_stones: int, stones: int) -> bool:
    return stones & ~board.squares == 0 and count_bits(stones) <= most_stones


@kernel
def raising(board: Board, low: int, high: int, stones: int) -> int:
    """If face `low` is to catch up with face `high`, a stone must be added on one of these."""
    for_low, for_high = squares_with(board, low, stones), squares_with(board, high, stones)
    if is_hard(high):
        return (for_low | reach(high, stones & for_high)) & board.squares & ~stones
    return for_low & ~for_high & ~stones


@kernel
def helpful_squares(puzzle: Puzzle, index: int, stones: int) -> int:
    """Where one more stone could bring a failed challenge, other than the pattern, closer."""
    top, bottom = puzzle.challenges[index].top, puzzle.challenges[index].bottom
    if tally(puzzle.board, top, stones) > tally(puzzle.board, bottom, stones):
        top, bottom = bottom, top
    return raising(puzzle.board, top, bottom, stones)
