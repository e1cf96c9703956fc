"""The exact solver: branch and bound on sets of squares.

A plan is a set of challenges to meet and a number of stones to meet them with, so its penalty is
known beforehand. Plans are tried from the cheapest up, and the first that can be carried out is
therefore the best. Trying one is a depth-first search that adds only stones which some unmet goal
calls for.
"""

from typing import Annotated

from sim.engine import Int8, Int16, Record, kernel
from sim.engine.bits import bit, count_bits, lowest_bit, without_lowest_bit
from sim.xalapa.goals import Goals, set_goals
from sim.xalapa.puzzle import (
    COUNT,
    FIRST_HARD,
    MOST_CHALLENGES,
    MOST_STONES,
    Board,
    Puzzle,
    corners_within,
    is_hard,
    penalty_for,
    raising,
    tally,
)
from sim.xalapa.squares import moved

CHALLENGE_SETS = 2**MOST_CHALLENGES
TOO_DEAR = 30_000
MOST_NODES = 1_000_000_000  # compiled code cannot be interrupted, so it must end by itself


class Node(Record):
    stones: int
    allowed: int  # the squares that may still get a stone
    untried: int  # any solution from here has a stone on one of these


class Search(Record):
    """The solver's working space."""

    found: int  # the placement, after a search that succeeded
    nodes: int
    goals: Goals
    path: Annotated[list[Node], MOST_STONES + 1]
    # For each set of challenges, the next plan to try:
    plan_stones: Annotated[list[Int8], CHALLENGE_SETS]
    plan_penalty: Annotated[list[Int16], CHALLENGE_SETS]


@kernel
def examine(node: Node, board: Board, goals: Goals, room: int) -> bool:
    """Whether the node meets every goal. If not, work out where its next stone may go."""
    stones, allowed = node.stones, node.allowed
    node.untried = 0
    is_met, scarcest = True, allowed
    for goal in range(goals.count):
        top, bottom = goals.tops[goal], goals.bottoms[goal]
        lead = tally(board, top, stones) - tally(board, bottom, stones)
        if lead == 0:
            if top >= COUNT and bottom < FIRST_HARD:
                allowed &= ~board.having[bottom]  # one more would be too many for good
            continue
        low, high = (bottom, top) if lead > 0 else (top, bottom)
        needed = 1 if is_hard(high) else abs(lead)  # one stone can rob several of a hard feature
        if needed > room:
            return False
        helpful = raising(board, low, high, stones) & allowed
        if count_bits(helpful) < needed:
            return False
        if needed == room:
            allowed = helpful
        if count_bits(helpful) <= count_bits(scarcest):
            scarcest = helpful
        is_met = False
    node.allowed, node.untried = allowed, scarcest & allowed
    return is_met


@kernel
def complete(search: Search, board: Board, start: int, room: int) -> bool:
    """Whether adding at most `room` stones to `start` can meet the goals."""
    path, depth = search.path, 0
    path[0].stones, path[0].allowed = start, board.squares & ~start
    while not examine(path[depth], board, search.goals, room - depth):
        while not path[depth].untried:
            depth -= 1
            if depth < 0:
                return False
        search.nodes += 1
        if search.nodes > MOST_NODES:
            raise OverflowError("the puzzle is too large to solve exactly: allow fewer stones")
        node, child = path[depth], path[depth + 1]
        stone = bit(lowest_bit(node.untried))
        node.untried &= ~stone
        node.allowed &= ~stone  # the child covers every solution that has this stone
        child.stones, child.allowed = node.stones | stone, node.allowed
        depth += 1
    search.found = path[depth].stones
    return True


@kernel(inline=False)
def meets_goals(search: Search, puzzle: Puzzle, stones: int) -> bool:
    """Whether at most so many stones can meet the goals, starting from each lie of the pattern."""
    pattern, board = puzzle.pattern, puzzle.board
    needs_pattern = search.goals.needs_pattern
    for turn in range(pattern.turns if needs_pattern else 1):
        # Without the pattern there is one start, the empty board.
        shape = pattern.shapes[turn] if needs_pattern else 0
        corners = corners_within(pattern, turn, board.squares) if needs_pattern else 1
        room = stones - count_bits(shape)
        while corners and room >= 0:
            if complete(search, board, moved(shape, lowest_bit(corners)), room):
                return True
            corners = without_lowest_bit(corners)
    return False


@kernel
def cheapest_plan(search: Search, everything: int) -> int:
    """The set of challenges whose next plan is cheapest. Meeting them all wins any tie."""
    least = TOO_DEAR
    for wanted in range(everything + 1):
        least = min(least, search.plan_penalty[wanted])
    wanted = everything
    while search.plan_penalty[wanted] != least:
        wanted -= 1
    return wanted


@kernel(inline=False)
def best_placement(search: Search, puzzle: Puzzle) -> int:
    """A placement with the least possible penalty."""
    everything = (1 << puzzle.count) - 1
    search.nodes = 0
    for wanted in range(everything + 1):
        search.plan_stones[wanted] = 0
        search.plan_penalty[wanted] = penalty_for(puzzle, 0, everything & ~wanted)
    while True:  # it ends, at worst, with the plan to meet nothing with no stones
        wanted = cheapest_plan(search, everything)
        stones = search.plan_stones[wanted]
        is_possible = set_goals(search.goals, puzzle, wanted)
        if is_possible and meets_goals(search, puzzle, stones):
            return search.found
        if is_possible and stones < puzzle.stones:
            search.plan_stones[wanted] += 1
            search.plan_penalty[wanted] += puzzle.stone_penalty
        else:
            search.plan_penalty[wanted] = TOO_DEAR


@kernel
def can_meet(search: Search, puzzle: Puzzle, wanted: int) -> bool:
    """Whether a set of challenges can be met at once. If so, `search.found` does it."""
    search.nodes = 0
    if set_goals(search.goals, puzzle, wanted):
        for stones in range(puzzle.stones + 1):
            if meets_goals(search, puzzle, stones):
                return True
    return False


@kernel(inline=False)
def longest_run(search: Search, puzzle: Puzzle) -> int:
    """The most challenges that can be met from the left, with none skipped."""
    run = puzzle.count
    while not can_meet(search, puzzle, (1 << run) - 1):
        run -= 1
    return run
