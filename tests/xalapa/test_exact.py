"""The exact solver, against brute force on small boards and CP-SAT on full ones."""

import random

import pytest

from sim.xalapa.decks import clashes
from sim.xalapa.exact import Search, best_placement, longest_run
from sim.xalapa.puzzle import CARD_FACES, FACES, failures, is_placement, penalty
from sim.xalapa.solving import best_stones
from sim.xalapa.squares import square_names
from sim.xalapa.state import Phase
from strategies.xalapa import exact
from tests.tables import trace
from tests.xalapa import cp_sat
from tests.xalapa.making import blank, dealt_puzzles, puzzle_of, random_drawing, table_of
from tests.xalapa.rule_book import brute_force, cells, judge_of

SMALL_FACES = [face for face in CARD_FACES if not face.isdigit() or int(face) < 4]
PATTERNS = ["a1 b1 b2", "a1 b2 c1", "a1 b1 c2", "a1 b2", "a1 b1 b2 c2"]


def random_puzzle(rng, columns, rows, stones):
    challenges = [rng.choice(PATTERNS)] if rng.random() < 0.8 else []
    # Few faces, so that challenges chain and contradict each other.
    faces, count = rng.sample(SMALL_FACES, 8), rng.randint(2, 7)
    while len(challenges) < count:
        pair = rng.sample(faces, 2)
        if not clashes(*map(FACES.index, pair)):
            challenges.append(pair)
    rng.shuffle(challenges)
    puzzle = puzzle_of(random_drawing(rng, columns, rows), *challenges, stones=stones)
    puzzle.stone_penalty = rng.choice([0, 1, 1, 2])
    for challenge in puzzle.challenges:
        challenge.penalty = rng.choice([0, 1, 3, 3, 9])
    return puzzle


def penalty_by_the_book(puzzle, stones):
    assert is_placement(puzzle.board, puzzle.stones, stones)
    return judge_of(puzzle)(set(cells(stones)))[0]


@pytest.mark.parametrize(("columns", "rows", "stones"), [(3, 3, 8), (4, 3, 5), (4, 4, 3)])
def test_it_agrees_with_brute_force(columns, rows, stones):
    rng = random.Random(stones)
    for _ in range(60):
        puzzle = random_puzzle(rng, columns, rows, stones)
        found = best_stones(puzzle)
        assert found == best_placement(Search(), puzzle), "compiled and plain code differ"
        least, run = brute_force(puzzle)
        assert (penalty_by_the_book(puzzle, found), longest_run(Search(), puzzle)) == (least, run)


def check_against_cp_sat(puzzles):
    for puzzle in puzzles:
        least = cp_sat.solve(cp_sat.model_of(puzzle))
        assert penalty_by_the_book(puzzle, best_stones(puzzle)) == least


@pytest.mark.parametrize("level", range(6))
def test_it_agrees_with_cp_sat_at_every_level(level):
    check_against_cp_sat(dealt_puzzles(30 if level < 3 else 6, level=level))
    check_against_cp_sat(dealt_puzzles(3, level=level, pattern_stones=4, penalties=9))


@pytest.mark.slow
@pytest.mark.parametrize("level", range(6))
def test_it_agrees_with_cp_sat_at_length(level):
    check_against_cp_sat(dealt_puzzles(60, level=level, all_hard=True, cover_counts=True))


def test_it_agrees_with_cp_sat_on_the_largest_board():
    rng = random.Random(8)
    check_against_cp_sat(random_puzzle(rng, 8, 8, 6) for _ in range(8))


def test_its_atlacoya_bid_is_the_longest_run_that_cp_sat_finds():
    steps = trace(table_of(exact, exact, variant="atlacoya"))
    bids = [step for step in steps if step.view.phase == Phase.BID]
    assert len({step.action for step in bids}) > 1
    for step in bids:
        assert cp_sat.solve(cp_sat.model_of(step.view.puzzle, run=step.action)) is not None
        if step.action < 7:
            assert cp_sat.solve(cp_sat.model_of(step.view.puzzle, run=step.action + 1)) is None


def test_it_fails_a_challenge_only_when_that_is_cheaper():
    for fine, stones in ((2, []), (3, ["a1", "b1", "c1"])):
        puzzle = puzzle_of("G G G -", (3, "gecko"), penalty=fine)
        assert square_names(best_stones(puzzle)) == stones


def test_it_uses_the_last_square_of_the_grid():
    puzzle = puzzle_of("- " * 7 + "C\n" + blank(8, 7), "a1 b2", (1, "cactus"))
    for found in (best_stones(puzzle), best_placement(Search(), puzzle)):
        assert square_names(found) == ["g7", "h8"]
        assert (failures(puzzle, found), penalty(puzzle, found)) == (0, 2)
