"""What a set of challenges demands, once the counts have been passed along the equalities.

"Two on red" and "as many on blue as on red" become "two on red" and "two on blue". That prunes a
search far sooner, and shows most impossible sets to be so with no search at all.
"""

from typing import Annotated

from sim.engine import Int8, Record, kernel
from sim.engine.bits import count_bits
from sim.xalapa.puzzle import COUNT, FIRST_HARD, MOST_CHALLENGES, PATTERN, Feature, Puzzle

OPEN = -1
# Every stone with the first of these features has the second too.
IMPLIED = (
    (int(Feature.NO_NEIGHBOUR), int(Feature.NO_ORTHOGONAL)),
    (int(Feature.NO_NEIGHBOUR), int(Feature.NO_DIAGONAL)),
    (int(Feature.ALONE_IN_LINES), int(Feature.NO_ORTHOGONAL)),
    (int(Feature.ALONE_ON_DIAGONALS), int(Feature.NO_DIAGONAL)),
)


class Goals(Record):
    """Pairs of faces whose tallies must be equal. Of a count and a feature, the count is on top."""

    needs_pattern: bool
    count: int
    tops: Annotated[list[Int8], 2 * MOST_CHALLENGES]
    bottoms: Annotated[list[Int8], 2 * MOST_CHALLENGES]
    fixed: Annotated[list[Int8], PATTERN]  # the tally that each feature must have, or OPEN


@kernel
def fixed_tally(goals: Goals, face: int) -> int:
    return face - COUNT if face >= COUNT else goals.fixed[face]


@kernel
def add_goal(goals: Goals, top: int, bottom: int) -> None:
    goals.tops[goals.count], goals.bottoms[goals.count] = top, bottom
    goals.count += 1


@kernel(inline=False)
def set_goals(goals: Goals, puzzle: Puzzle, wanted: int) -> bool:
    """Turn the wanted challenges into goals. False if they are seen to contradict each other."""
    goals.count, goals.needs_pattern = 0, False
    for feature in range(PATTERN):
        goals.fixed[feature] = OPEN
    index = 0
    while index < puzzle.count:
        top, bottom = puzzle.challenges[index].top, puzzle.challenges[index].bottom
        if wanted >> index & 1 and top != PATTERN:
            above, beneath = fixed_tally(goals, top), fixed_tally(goals, bottom)
            if above != beneath:
                if min(above, beneath) != OPEN:
                    return False
                feature = top if above == OPEN else bottom
                goals.fixed[feature] = max(above, beneath)
                add_goal(goals, COUNT + goals.fixed[feature], feature)
                index = -1  # that may fix a feature of an earlier challenge
        index += 1
    for index in range(puzzle.count):
        top, bottom = puzzle.challenges[index].top, puzzle.challenges[index].bottom
        if wanted >> index & 1:
            if top == PATTERN:
                goals.needs_pattern = True
            elif fixed_tally(goals, top) == OPEN:
                add_goal(goals, top, bottom)
    return is_plausible(goals, puzzle)


@kernel
def is_plausible(goals: Goals, puzzle: Puzzle) -> bool:
    for feature in range(FIRST_HARD):
        if goals.fixed[feature] > count_bits(puzzle.board.having[feature]):
            return False
    for stricter, looser in IMPLIED:
        if OPEN < goals.fixed[looser] < goals.fixed[stricter]:
            return False
    return True
