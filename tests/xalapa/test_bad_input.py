"""Sheets and options that cannot be played are refused clearly, and all others play."""

import random

import numpy as np
import pytest
from hypothesis import Phase, event, given, settings
from hypothesis import strategies as st

from sim.errors import InputError
from sim.game import FINISHED
from sim.xalapa import GAME
from sim.xalapa.puzzle import CARD_FACES
from strategies.xalapa import STRATEGIES, human
from tests.tables import fixtures
from tests.xalapa.making import (
    blank,
    board_rows,
    bundled,
    random_drawing,
    rules_of,
    sheets_with,
    table_of,
)

SMALL = board_rows(blank(4, 4))
EASY = [("easy", "1", 1), ("easy", "2", 1), ("easy", "red", 2), ("easy", "blue", 2)]


def oracles_with(*normal):
    return [tuple(row.values()) for row in bundled()["oracles"].rows if row["deck"] == "easy"] + [
        ("normal", face, copies) for face, copies in normal
    ]


@pytest.mark.parametrize(
    ("sheets", "options", "message"),
    [
        ({"boards": SMALL[:5] + SMALL[6:]}, {}, "boards.csv: board A, side 1 has no row for b2"),
        ({"boards": [*SMALL, SMALL[0] | {"square": "A1"}]}, {}, "has that square twice"),
        ({"boards": [*SMALL, SMALL[0] | {"square": "i1"}]}, {}, '"i1" is not a square'),
        ({"boards": []}, {}, "it has 0 sides"),
        ({"boards": SMALL}, {"players": 2}, "2 players need a board each, and it has 1"),
        ({"patterns": [("Long", "a1 b1 g1")]}, {}, "Long.*cannot fit on board A, side 1"),
        ({"patterns": [("Twice", "a1 a1 b1")]}, {}, "none twice"),
        ({"patterns": [("Row", "a1 b1 c1"), ("Row", "a1 b1 b2")]}, {}, "already has a 3-stone"),
        ({"patterns": [("Row", "a1 b1 c1")]}, {"pattern_stones": 4}, "Row has no 4-stone side"),
        ({"oracles": EASY[:3]}, {}, "too few cards for level 0. A day takes 4 easy feature cards"),
        ({"oracles": EASY[1:]}, {}, "two count cards, but it has 1"),
        ({"oracles": EASY}, {"level": 1}, "A day takes 6 easy feature cards, and there are 4"),
        ({"oracles": [("easy", "red", 9)]}, {"level": 1}, '"red" on top could find no'),
        ({"oracles": oracles_with(("1", 3), ("dark", 1))}, {"level": 2}, "could find no normal"),
        ({"oracles": [*EASY, ("easy", "gecko", 120)]}, {}, "126 cards. Give at most 120"),
        ({}, {"variant": "atlacoya", "level": 1}, "Use level 2 or higher"),
        ({}, {"stones": 2}, "2 cannot form a pattern of 3"),
        ({}, {"level": 2, "penalties": [3] * 5}, "of which there are 7"),
        ({}, {"number_tiles": [2, 2]}, "none twice"),
        ({}, {"bid_plus": [1, 2]}, "one for each number tile"),
        ({}, {"number_tiles": [3, 4, 5, 6, 7]}, "one for each number tile"),
    ],
)
def test_a_fault_is_named(sheets, options, message):
    with pytest.raises(InputError, match=message):
        rules_of(**{"players": 1, "sheets": sheets_with(**sheets), **options})


def test_a_deck_that_is_just_large_enough_is_accepted():
    sheets = sheets_with(oracles=oracles_with(("light", 2), ("dark", 2)))
    assert table_of(human, sheets=sheets, level=2).play(fixtures(50), 1).results["rounds"].all()


@pytest.mark.parametrize(
    ("terms", "message"),
    [({"board": "AA"}, 'unknown board "AA". Did you mean "A"'), ({"side": 2}, 'needs a "board"')],
)
def test_a_board_that_cannot_be_assigned_is_named(terms, message):
    with pytest.raises(InputError, match=message):
        table_of((human, {}, terms))


def any_sheets(rng):
    """Mostly playable, so that the limits are reached from both sides."""
    sizes = [(rng.randint(2, 8), rng.randint(2, 8)) for _ in range(rng.randint(2, 4))]
    boards = [
        row
        for name, size in enumerate(sizes)
        for row in board_rows(random_drawing(rng, *size), f"B{name}", rng.randint(1, 2))
        if rng.random() > 0.001
    ]
    squares = [f"{letter}{row}" for letter in "ab" for row in "12"] + ["c3", "h8"][
        : rng.randint(0, 9) // 8
    ]
    patterns = [
        (f"P{card}", " ".join(rng.sample(squares, stones)))
        for card in range(rng.randint(1, 3))
        for stones in (1, 2, 3, 4)
    ]
    oracles = [
        (deck, face, 1 if face.isdigit() else rng.randint(1, 4))
        for deck in ("easy", "normal", "hard")
        for face in rng.sample(CARD_FACES[:9], 2) + rng.sample(CARD_FACES[9:], rng.randint(2, 9))
    ]
    return sheets_with(boards=boards, patterns=patterns, oracles=oracles)


def ends(low, high):
    return st.sampled_from([low, high]) | st.integers(low, high)


OPTIONS = st.fixed_dictionaries(
    {"days": ends(1, 3), "day_seconds": ends(1, 30), "stones": ends(3, 10), "level": ends(0, 5)},
    optional={
        "variant": st.just("atlacoya"),
        "stone_penalty": ends(0, 100),
        "penalties": st.lists(ends(0, 100), min_size=7, max_size=7),
        "pattern_stones": ends(1, 4),
        "printed_counts": st.lists(ends(0, 8), min_size=2, max_size=2),
        "timer_seconds": ends(0, 1800),
        "look_seconds": ends(0, 30),
        "mistake_tiles": ends(0, 10),
        "number_tiles": st.permutations(range(1, 8)).map(lambda bids: bids[:6]),
        "bid_plus": ends(0, 100),
        "bid_minus": ends(0, 100),
        "bid": st.just("blind"),
        **dict.fromkeys(["mirror", "all_hard", "cover_counts"], st.booleans()),
    },
)
CLOCKED = st.sampled_from([name for name in STRATEGIES if name != "exact"])


@settings(derandomize=True, max_examples=70, deadline=None, phases=[Phase.generate])
@given(st.integers(0, 10**6), OPTIONS, st.lists(CLOCKED, min_size=2, max_size=2), ends(0, 4))
def test_any_sheet_and_options_are_refused_or_play_within_bounds(key, options, names, speed):
    """Plain Python checks every index. Its results equal the compiled ones, so no field wrapped."""
    seats = [(STRATEGIES[name], {}, {"speed": speed or 0.01}) for name in names]
    if options["stones"] <= 4:  # beyond that the exact solver is too slow in plain Python
        seats = [STRATEGIES["exact"]]
    try:
        plain = table_of(*seats, sheets=any_sheets(random.Random(key)), plain=True, **options)
    except InputError:
        event("refused")
        return
    compiled = table_of(*seats, sheets=any_sheets(random.Random(key)), **options)
    first, second = plain.play(fixtures(2), key), compiled.play(fixtures(2), key)
    GAME.check(plain.state, plain.rules)
    assert (first.results["outcome"] == FINISHED).all()
    assert first.results.tobytes() == second.results.tobytes()
    assert all(np.array_equal(*pair) for pair in zip(first.rows, second.rows, strict=True))
