"""Features, patterns and penalties, on boards made for the purpose."""

import random

import pytest

from sim.xalapa.drawing import positions
from sim.xalapa.puzzle import FACES, failures, pattern_placements, penalty, squares_with
from sim.xalapa.squares import placement, set_of, square_names
from tests.xalapa.making import blank, dealt_puzzles, puzzle_of
from tests.xalapa.rule_book import cells, judge_of

PRINTED = """
    yrb  dGRC -
    dyr  GR   dbC
    y    drG  bR
"""


def stones_having(feature, drawing, stones):
    stones, board = placement(*stones.split()), puzzle_of(drawing).board
    return " ".join(square_names(stones & squares_with(board, FACES.index(feature), stones)))


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("yellow", "a1 a2 a3"),
        ("red", "a2 a3 b1"),
        ("blue", "a3 c1 c2"),
        ("two_lines", "a2 a3"),
        ("gecko", "b1 b2 b3"),
        ("rooster", "b2 b3 c1"),
        ("cactus", "b3 c2"),
        ("two_symbols", "b2 b3"),
        ("light", "a1 a3 b2 c1 c3"),
        ("dark", "a2 b1 b3 c2"),
    ],
)
def test_printed_feature(feature, expected):
    assert stones_having(feature, PRINTED, "a1 a2 a3 b1 b2 b3 c1 c2 c3") == expected


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("no_neighbour", "a6 f2 h8"),
        ("no_orthogonal", "a6 d4 e5 f2 h8"),
        ("no_diagonal", "a1 a6 b1 f2 h8"),
        ("alone_in_lines", "d4 e5 f2 h8"),
        ("alone_on_diagonals", "a6 b1"),
    ],
)
def test_hard_feature(feature, expected):
    assert stones_having(feature, blank(8, 8), "a1 b1 a6 d4 e5 f2 h8") == expected


def test_the_edges_of_the_board_do_not_join():
    assert stones_having("no_neighbour", blank(8, 8), "h1 a2 h3") == "a2 h1 h3"
    assert failures(puzzle_of(blank(8, 8), "a1 b1 c1"), placement("g1", "h1", "a2"))


@pytest.mark.parametrize(
    ("stones", "plain", "with_mirror"),
    [
        ("b2 c2 d2 d3", True, True),
        ("c1 c2 c3 b3", True, True),
        ("f6 e6 d6 d5", True, True),
        ("a4 a3 a2 b2", True, True),
        ("b2 c2 d2 d3 c3 f6", True, True),
        ("b2 c2 d2 d1", False, True),
        ("c1 c2 c3 d3", False, True),
        ("b2 c2 d2 e2", False, False),
        ("b2 c2 d2", False, False),
    ],
)
def test_a_pattern_counts_in_four_rotations_and_mirrored_only_by_option(stones, plain, with_mirror):
    for mirror, expected in ((False, plain), (True, with_mirror)):
        puzzle = puzzle_of(blank(6, 6), "a1 b1 c1 c2", mirror=mirror)
        assert (failures(puzzle, placement(*stones.split())) == 0) == expected


def test_every_lie_of_a_pattern_is_listed_once():
    assert len(set(pattern_placements(puzzle_of(blank(6, 6), "a1 b1 b2")))) == 4 * 5 * 5
    rows = pattern_placements(puzzle_of(blank(8, 8), "c3 c4 c5"))
    assert len(rows) == 2 * 8 * 6
    assert placement("f8", "g8", "h8") in rows


def test_the_worked_example():
    board = """
        -   -   y   -
        -   yb  -   Gb
        r   R   -   -
        C   CG  -   r
    """
    challenges = [("2", "cactus"), ("rooster", "two_lines"), ("gecko", "blue")]
    puzzle = puzzle_of(board, "a1 b1 b2", *challenges, ("red", "dark"))
    stones = placement("a1", "b1", "b2", "b3", "d3")
    assert (failures(puzzle, stones), penalty(puzzle, stones)) == (0, 5)
    # A stone on red breaks the last challenge alone: six stones, and three for the failure.
    assert penalty(puzzle, stones | placement("d1")) == 6 + 3
    # The empty board meets the three pairs, since none at all counts as equal.
    assert (positions(failures(puzzle, 0)), penalty(puzzle, 0)) == ([1, 2], 6)


def test_a_count_must_be_met_exactly_at_the_top_or_the_bottom():
    puzzle = puzzle_of("G G G", (2, "gecko"), ("gecko", 2))
    found = [failures(puzzle, set_of(range(stones))) for stones in range(4)]
    assert found == [0b11, 0b11, 0, 0b11]


def test_checking_agrees_with_a_second_reading_of_the_rules():
    rng = random.Random(1)
    for puzzle in dealt_puzzles(60, level=5, cover_counts=True):
        judge = judge_of(puzzle)
        for _ in range(10):
            extras = set_of(rng.sample(range(64), 6)) & puzzle.board.squares
            stones = extras | rng.choice([0, rng.choice(pattern_placements(puzzle))])
            failed = [place - 1 for place in positions(failures(puzzle, stones))]
            assert (penalty(puzzle, stones), failed) == judge(set(cells(stones)))
