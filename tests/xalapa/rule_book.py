"""The checking rules once more, slowly and on coordinates, to test the game's own against."""

from itertools import combinations

from sim.xalapa.puzzle import FACES

SPOILS = {
    "no_neighbour": lambda x, y: abs(x) <= 1 and abs(y) <= 1,
    "no_orthogonal": lambda x, y: (x, y) in ((0, 1), (1, 0), (0, -1), (-1, 0)),
    "no_diagonal": lambda x, y: (x, y) in ((1, 1), (1, -1), (-1, 1), (-1, -1)),
    "alone_in_lines": lambda x, y: x == 0 or y == 0,
    "alone_on_diagonals": lambda x, y: x in (y, -y),
}


def cells(squares):
    return [(at % 8, at // 8) for at in range(64) if squares >> at & 1]


def turns_of(shape):
    """The four rotations, each about one of its own stones."""
    for _ in range(4):
        shape = [(y, -x) for x, y in shape]
        yield [(x - shape[0][0], y - shape[0][1]) for x, y in shape]


def judge_of(puzzle):
    """A function from a set of cells to its penalty and the challenges that it fails."""
    printed = [set(cells(squares)) for squares in puzzle.board.having]
    turns = list(turns_of(cells(puzzle.pattern.shapes[0])))

    def tally(face, stones):
        name = FACES[face]
        if name.isdigit():
            return int(name)
        if name not in SPOILS:
            return len(stones & printed[face])
        return sum(
            not any(SPOILS[name](u - x, v - y) for u, v in stones - {(x, y)}) for x, y in stones
        )

    def is_met(challenge, stones):
        if FACES[challenge.top] != "pattern":
            return tally(challenge.top, stones) == tally(challenge.bottom, stones)
        return any(
            all((x + u, y + v) in stones for u, v in turn) for turn in turns for x, y in stones
        )

    def judge(stones):
        challenges = puzzle.challenges[: puzzle.count]
        failed = [at for at, challenge in enumerate(challenges) if not is_met(challenge, stones)]
        fines = sum(challenges[at].penalty for at in failed)
        return puzzle.stone_penalty * len(stones) + fines, failed

    return judge


def brute_force(puzzle):
    """The least penalty and the longest run from the left, over every placement."""
    judge, squares = judge_of(puzzle), cells(puzzle.board.squares)
    results = [
        judge(set(stones))
        for size in range(puzzle.stones + 1)
        for stones in combinations(squares, size)
    ]
    longest = max(min(failed, default=puzzle.count) for _, failed in results)
    return min(points for points, _ in results), longest
