"""Each level's layout, the decks, and the boards that players get."""

from collections import Counter

import pytest

from sim.engine import seed
from sim.xalapa.dealing import lay_out
from sim.xalapa.decks import Deck, draw, push
from sim.xalapa.puzzle import FACES
from tests.xalapa.making import bundled, rules_of, sheets_with, started

EASY = {"yellow", "red", "blue", "two_lines", "gecko", "rooster", "cactus", "two_symbols"}
NORMAL = {"1", "2", "3", "light", "dark"}
HARD = {"no_neighbour", "no_orthogonal", "no_diagonal", "alone_in_lines", "alone_on_diagonals"}
MIXED, ALL = EASY | HARD, EASY | NORMAL | HARD
PRINTED = [({"2"}, EASY), ({"3"}, EASY)]
LEVEL_1 = [*PRINTED, (EASY, EASY), (EASY, EASY)]
UNDER_A_COUNT = ALL - {"1", "2", "3"}


def days(count, deal=0, **options):
    """Each day's pattern card, and its other challenges as pairs of names."""
    rules = rules_of(**options)
    state = started(rules, deal)
    for _ in range(count):
        challenges = state.layout.challenges[1 : rules.challenge_count]
        yield state.layout.pattern, [(FACES[it.top], FACES[it.bottom]) for it in challenges]
        lay_out(state, rules)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [*PRINTED, ({"1"}, EASY), ({"2"}, EASY)]),
        ({"level": 1}, LEVEL_1),
        ({"level": 1, "printed_counts": [1, 4]}, [({"1"}, EASY), ({"4"}, EASY), *LEVEL_1[2:]]),
        ({"level": 2}, [*LEVEL_1, (NORMAL, NORMAL), (NORMAL, NORMAL)]),
        ({"variant": "atlacoya"}, [*LEVEL_1, (NORMAL, NORMAL), (NORMAL, NORMAL)]),
        ({"level": 3}, [*LEVEL_1, ({"1"}, HARD), ({"2"}, HARD)]),
        ({"level": 3, "all_hard": True}, [*LEVEL_1, (HARD, HARD), (HARD, HARD)]),
        (
            {"level": 4},
            [({"2"}, MIXED), ({"3"}, MIXED), *[(MIXED, MIXED)] * 2, *[(NORMAL, NORMAL)] * 2],
        ),
        ({"level": 5}, [({"2"}, UNDER_A_COUNT), ({"3"}, UNDER_A_COUNT), *[(ALL, ALL)] * 4]),
        ({"level": 5, "cover_counts": True}, [(ALL, ALL)] * 6),
    ],
)
def test_each_place_shows_all_the_cards_of_its_level_and_no_others(options, expected):
    laid = [pairs for _, pairs in days(600, **options)]
    seen = [tuple(map(set, zip(*place, strict=True))) for place in zip(*laid, strict=True)]
    assert seen == expected
    for top, bottom in (pair for pairs in laid for pair in pairs):
        assert top != bottom
        assert not (top.isdigit() and bottom.isdigit())


def test_discards_come_back_only_when_the_deck_is_empty():
    drawn = [bottom for _, pairs in days(3) for _, bottom in pairs]
    assert Counter(drawn[:11]) == Counter([*EASY, "yellow", "red", "blue"])
    assert drawn[11] in drawn[:8]


def test_a_pattern_returns_only_after_all_nine():
    patterns = [pattern for pattern, _ in days(18)]
    assert sorted(patterns[:9]) == sorted(patterns[9:]) == list(range(9))


def test_a_card_that_clashes_is_shuffled_back_and_the_discards_stand_in_for_it():
    deck, (red, blue) = Deck(), map(FACES.index, ("red", "blue"))
    seed(deck.rng, 1)
    push(deck.stock, red)
    push(deck.discards, blue)
    assert draw(deck, red) == blue
    assert deck.stock.cards[: deck.stock.size] == [red]


def test_levels_share_their_patterns_and_the_order_of_rows_changes_nothing():
    assert [it for it, _ in days(7, level=0)] == [it for it, _ in days(7, level=5)]
    backwards = sheets_with(
        oracles=[tuple(row.values()) for row in reversed(bundled()["oracles"].rows)],
        patterns=[tuple(row.values()) for row in reversed(bundled()["patterns"].rows)],
    )
    assert list(days(7, level=5, sheets=backwards)) == list(days(7, level=5))


def boards(rules, deal, terms=()):
    seats = started(rules, deal, terms).seats[: rules.players]
    return [(rules.board_names[it.board], rules.side_numbers[it.side]) for it in seats]


def test_players_get_different_boards_and_every_side_is_as_likely():
    rules = rules_of(6)
    dealt = [boards(rules, deal) for deal in range(600)]
    assert all(sorted(name for name, _ in table) == list("ABCDEF") for table in dealt)
    firsts = Counter(table[0] for table in dealt)
    assert len(firsts) == 12
    assert sum((count - 50) ** 2 / 50 for count in firsts.values()) < 31.3  # chi-square, 0.1%


def test_an_assigned_board_is_kept_from_the_others():
    rules = rules_of(6)
    for deal in range(20):
        table = boards(rules, deal, [{}, {"board": "C", "side": 2}, {"board": "A"}])
        assert (table[1], table[2][0]) == (("C", 2), "A")
        assert len({name for name, _ in table}) == 6


def test_the_stand_in_sheets_have_the_shape_that_the_rules_describe():
    rules, cards = rules_of(), Counter()
    for row in bundled()["oracles"].rows:
        cards[row["deck"]] += row["copies"]
    assert cards == {"easy": 13, "normal": 7, "hard": 7}
    assert len(bundled()["boards"].rows) == 6 * 2 * 36
    for stones in (3, 4):
        patterns = rules_of(pattern_stones=stones).patterns[:9]
        assert len({pattern.shapes[0] for pattern in patterns}) == len(rules.pattern_names) == 9
