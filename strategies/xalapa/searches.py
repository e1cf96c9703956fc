"""Four ways of looking for a placement. Each runs until the mind has no more time."""

from sim.engine import below, kernel, uniform
from sim.engine.bits import bit, count_bits, lowest_bit, without_lowest_bit
from sim.xalapa.puzzle import corners_within, has_pattern, helpful_squares
from sim.xalapa.squares import any_square, moved
from strategies.xalapa.mind import Mind, has_time, look_at

GLANCES = 3  # the squares that a person compares before putting a stone down
GAP_WEIGHT = 2  # to the local search, a gap of one is as bad as this many stones
UPHILL = 0.05  # the chance that it keeps a change for the worse
FAR = 1000


@kernel
def any_stone(mind: Mind, squares: int) -> int:
    """A set of one of these squares, or of none if there are none."""
    return bit(any_square(squares, mind.rng)) if squares else 0


@kernel(inline=False)
def pattern_anywhere(mind: Mind) -> int:
    """The pattern's stones, turned and moved at random. None, if the pattern is overlooked."""
    pattern = mind.puzzle.pattern
    while mind.heeded & 1:
        turn = below(mind.rng, pattern.turns)
        corners = corners_within(pattern, turn, mind.puzzle.board.squares)
        if corners:
            return moved(pattern.shapes[turn], any_square(corners, mind.rng))
    return 0


@kernel
def may_add_stone(mind: Mind, stones: int) -> bool:
    """Whether it has another stone, and could still better what it holds by using it."""
    used = count_bits(stones) + 1
    return used <= mind.puzzle.stones and used * mind.puzzle.stone_penalty < mind.held_penalty


@kernel
def scatter(mind: Mind) -> None:
    while has_time(mind):
        stones = 0
        for _ in range(1 + below(mind.rng, mind.puzzle.stones)):
            stones |= any_stone(mind, mind.puzzle.board.squares & ~stones)
        look_at(mind, stones, has_pattern(mind.puzzle.pattern, stones))


@kernel
def add_best_stones(mind: Mind) -> None:
    stones = pattern_anywhere(mind)
    distance = look_at(mind, stones)
    while distance and may_add_stone(mind, stones):
        best, untried = stones, mind.puzzle.board.squares & ~stones
        while untried and has_time(mind):
            trial = stones | bit(lowest_bit(untried))
            untried = without_lowest_bit(untried)
            trial_distance = look_at(mind, trial)
            if trial_distance < distance:
                best, distance = trial, trial_distance
        if best == stones:
            return
        stones = best


@kernel
def climb(mind: Mind) -> None:
    """Keep the pattern whole, and change the other stones or move the pattern."""
    pattern, extras, badness = pattern_anywhere(mind), 0, FAR
    while has_time(mind):
        new_pattern, new_extras = pattern, extras
        change = below(mind.rng, 4)  # move the pattern; or remove, move or add a stone
        if change == 0:
            new_pattern = pattern_anywhere(mind)
        if change == 1 or change == 2:
            new_extras &= ~any_stone(mind, extras)
        if change >= 2 and count_bits(pattern) + count_bits(new_extras) < mind.puzzle.stones:
            new_extras |= any_stone(mind, mind.puzzle.board.squares & ~(pattern | extras))
        stones = new_pattern | new_extras
        new_badness = GAP_WEIGHT * look_at(mind, stones) + count_bits(stones)
        if new_badness <= badness or uniform(mind.rng) < UPHILL:
            pattern, extras, badness = new_pattern, new_extras, new_badness


@kernel
def work_through(mind: Mind) -> None:
    """Lay the pattern, and mend the leftmost failure until none is left. Then start afresh."""
    while has_time(mind):
        stones, given_up = pattern_anywhere(mind), 0
        look_at(mind, stones)
        failed = mind.seen_failures
        while failed & ~given_up and may_add_stone(mind, stones) and has_time(mind):
            index = lowest_bit(failed & ~given_up)
            stone, failed = mend(mind, stones, index, failed)
            stones |= stone
            if not stone:
                given_up |= 1 << index


@kernel
def mend(mind: Mind, stones: int, index: int, failed: int) -> tuple[int, int]:
    """The best of a few stones that help one challenge and break none to its left, if any does.

    Also gives the challenges that are failed with that stone added.
    """
    already_met = ~failed & ((1 << index) - 1)
    untried = helpful_squares(mind.puzzle, index, stones)
    best, least = 0, FAR
    for _ in range(min(GLANCES, count_bits(untried))):
        stone = any_stone(mind, untried)
        untried &= ~stone
        distance = look_at(mind, stones | stone)
        if distance < least and not mind.seen_failures & already_met:
            best, least, failed = stone, distance, mind.seen_failures
    return best, failed
