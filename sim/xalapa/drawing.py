"""Boards and challenges as plain text."""

from sim.engine.bits import bit
from sim.xalapa.puzzle import COUNT, FACES, PATTERN, Board, Feature, Puzzle
from sim.xalapa.sheets import LINES, SYMBOLS
from sim.xalapa.squares import GRID, LETTERS, members, square_names

LEGEND = (
    "( ) a stone   . a dark square   y r b: yellow, red, blue lines   G R C: gecko, rooster, cactus"
)


def size_of(board: Board) -> tuple[int, int]:
    """Its columns and rows."""
    row, column = divmod(members(board.squares)[-1], GRID)
    return column + 1, row + 1


def draw_board(board: Board, stones: int) -> list[str]:
    columns, rows = size_of(board)
    marks = {square: _marks(board, square) for square in members(board.squares)}
    width = max(3, *map(len, marks.values()))

    def cell(square: int) -> str:
        padding = "." if board.having[Feature.DARK] & bit(square) else " "
        edges = "()" if stones & bit(square) else padding * 2
        return edges[0] + marks[square].center(width + 1, padding) + edges[1]

    lines = [
        f"{row + 1} |{'|'.join(cell(row * GRID + column) for column in range(columns))}|"
        for row in reversed(range(rows))
    ]
    letters = " ".join(letter.center(width + 3) for letter in LETTERS[:columns])
    return [*lines, f"   {letters}".rstrip()]


def _marks(board: Board, square: int) -> str:
    lines = [FACES[it][0] for it in LINES if board.having[it] & bit(square)]
    symbols = [FACES[it][0].upper() for it in SYMBOLS if board.having[it] & bit(square)]
    return "".join(lines + symbols)


def describe(puzzle: Puzzle, index: int) -> str:
    """A challenge in words."""
    challenge = puzzle.challenges[index]
    if challenge.top == PATTERN:
        return f"the pattern {' '.join(square_names(puzzle.pattern.shapes[0]))}"
    return describe_pair(FACES[challenge.top], FACES[challenge.bottom])


def describe_pair(top: str, bottom: str) -> str:
    if FACES.index(bottom) >= COUNT:
        top, bottom = bottom, top
    return f"exactly {top} {bottom}" if FACES.index(top) >= COUNT else f"{top} = {bottom}"


def positions(challenges: int) -> list[int]:
    """A set of challenges as their places from the left, from 1."""
    return [index + 1 for index in members(challenges)]
