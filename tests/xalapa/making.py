"""Boards, sheets, puzzles and games, made to order."""

import functools

from sim.engine import configure
from sim.game import Setup
from sim.sheets import bundled_sheets
from sim.sheets.spec import Sheet
from sim.xalapa import GAME, play
from sim.xalapa.dealing import pose
from sim.xalapa.puzzle import FACES, PATTERN, Challenge, Puzzle
from sim.xalapa.rules import Rules, Terms
from sim.xalapa.sheets import BOARDS, ORACLES, PATTERNS, pattern_of, read_sides
from sim.xalapa.state import State
from tests.tables import match_of

MARKS = {
    "d": "dark",
    "y": "yellow",
    "r": "red",
    "b": "blue",
    "G": "gecko",
    "R": "rooster",
    "C": "cactus",
}
bundled = functools.cache(lambda: bundled_sheets(GAME.sheets))


def board_rows(drawing, board="A", side=1):
    """A drawing has the top row first, and a word of MARKS, or a dash, for each square."""
    return [
        {"board": board, "side": side, "square": f"{'abcdefgh'[x]}{y + 1}"}
        | {column: mark in word for mark, column in MARKS.items()}
        for y, line in enumerate(reversed(drawing.strip().splitlines()))
        for x, word in enumerate(line.split())
    ]


def blank(columns, rows):
    return ("- " * columns + "\n") * rows


def random_drawing(rng, columns, rows):
    def word():
        return "-" + "".join(mark for mark in MARKS if rng.random() < 0.35)

    return "\n".join(" ".join(word() for _ in range(columns)) for _ in range(rows))


def sheets_with(*, boards=None, patterns=None, oracles=None):
    """Boards as rows, patterns as (card, squares), and oracles as (deck, face, copies)."""
    sheets = dict(bundled())
    for spec, rows in ((BOARDS, boards), (PATTERNS, patterns), (ORACLES, oracles)):
        if rows is not None:
            names = [column.name for column in spec.columns]
            rows = [row if spec is BOARDS else dict(zip(names, row, strict=True)) for row in rows]
            sheets[spec.name] = Sheet(spec, rows, f"{spec.name}.csv")
    return sheets


def puzzle_of(drawing, *challenges, stones=8, mirror=False, penalty=3):
    """A challenge is a pattern, as "a1 b1 b2", or (top, bottom)."""
    (side,) = read_sides(Sheet(BOARDS, board_rows(drawing), "boards.csv"))
    puzzle = Puzzle(board=side.board, count=len(challenges), stones=stones, stone_penalty=1)
    for index, challenge in enumerate(challenges):
        top = bottom = PATTERN
        if isinstance(challenge, str):
            puzzle.pattern = pattern_of(challenge.split(), mirror)
        else:
            top, bottom = (FACES.index(str(face)) for face in challenge)
        puzzle.challenges[index] = Challenge(top=top, bottom=bottom, penalty=penalty)
    return puzzle


def rules_of(players=2, sheets=None, **options):
    return configure(Rules, Setup(players, sheets or bundled()), **options)


def started(rules, deal=0, terms=()):
    state = State(round=1)
    for seat in range(rules.players):
        own = terms[seat] if seat < len(terms) else {}
        play.sit(state, rules, seat, configure(Terms, Setup(rules.players, {}, rules), **own))
    play.start(state, rules, deal)
    return state


def dealt_puzzles(count, **options):
    """The first day of so many deals, as seat 1 sees it."""
    rules, puzzles = rules_of(1, **options), [Puzzle() for _ in range(count)]
    for deal, puzzle in enumerate(puzzles):
        pose(puzzle, started(rules, deal), rules, 0)
    return puzzles


def table_of(*seats, sheets=None, **options):
    return match_of(GAME, seats, sheets=sheets or bundled(), **options)
