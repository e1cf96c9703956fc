"""The timer, the scoring, Atlacoya's choices and the game for one, played move by move."""

import pytest

from sim.engine import Legal, listed
from sim.game import FINISHED
from sim.xalapa import play
from sim.xalapa.puzzle import FACES
from sim.xalapa.squares import placement
from sim.xalapa.state import COVER, NEVER, TAKE_MINUS, TAKE_PLUS, Phase, View, call_after
from tests.xalapa.making import board_rows, rules_of, sheets_with, started

BOARD = """
    G  G  C
    y  r  b
    -  -  -
"""
SHEETS = sheets_with(
    boards=[row for name in "ABC" for row in board_rows(BOARD, name)],
    patterns=[("Row", "a1 b1 c1")],
)
# After the pattern, a1 b1 c1. Nothing can meet the last.
DAY = [("1", "yellow"), ("1", "red"), ("1", "blue"), ("1", "cactus"), ("2", "gecko"), ("1", "dark")]


class Table:
    """A game whose every day has the challenges of DAY."""

    def __init__(self, players=2, terms=(), **options):
        self.rules = rules_of(players, SHEETS, **options)
        self.state = started(self.rules, terms=terms)
        self.seats = self.state.seats[:players]
        self._stack_the_deck()

    def _stack_the_deck(self):
        for challenge, faces in zip(self.state.layout.challenges[1:], DAY, strict=True):
            challenge.top, challenge.bottom = map(FACES.index, faces)

    @property
    def legal(self):
        play.legal(self.state, self.rules, legal := Legal())
        return listed(legal)

    def view(self):
        play.observe(self.state, self.rules, self.state.seat, view := View())
        return view

    def allows(self, action):
        return action in self.legal if self.legal else play.allows(self.state, self.rules, action)

    def play(self, *actions):
        for action in actions:
            action = placement(*action.split()) if isinstance(action, str) else action
            assert self.allows(action)
            play.apply(self.state, self.rules, action)
            self._stack_the_deck()
        return self

    @property
    def standing(self):
        return [(seat.score, seat.tiles) for seat in self.seats]

    @property
    def winners(self):
        assert self.state.outcome == FINISHED
        return [at for at in range(len(self.seats)) if play.wins(self.state, self.rules, at)]


def test_each_stone_costs_one_and_each_failure_its_own_penalty():
    table = Table(3, penalties=[1, 2, 4, 8, 16], days=1).play("a1 b1 c1 a2 c3", "", "a2 b2 c2 c3")
    assert [seat.score for seat in table.seats] == [5 + 4 + 8, 31, 4]
    assert [row.failed_bits for row in table.state.last_rows[:3]] == [0b01100, 0b11111, 0]
    assert table.winners == [2]


def test_tied_players_share_the_win():
    assert Table(3, days=2).play("a2", "", "b2", "a2", "", "c2").winners == [0, 2]


def test_only_placements_on_the_board_and_within_the_stones_are_allowed():
    table = Table(stones=3)
    assert table.allows(placement("a1", "b2", "c3"))
    assert not table.allows(placement("a1", "b2", "c3", "c1"))
    assert not table.allows(placement("d1"))
    assert not table.allows(placement("h8"))
    table.play(call_after(3), call_after(4))
    assert not table.allows(call_after(5)), "nobody calls twice"


@pytest.mark.parametrize(
    ("calls", "steps", "called"),
    [
        # Seat 1 calls at 10 s. The sand runs out at 40 s: 20 steps for seat 2 and 80 for seat 3.
        ((10, NEVER, NEVER), [10, 20, 80], [1, 0, 0]),
        ((10, 15, 81), [10, 15, 80], [1, 0, 0]),
        ((50, 15, 10), [35, 15, 10], [0, 0, 1]),
        ((0, NEVER, 0), [0, 15, 0], [1, 0, 1]),
        ((NEVER, NEVER, NEVER), [120, 60, 240], [0, 0, 0]),
        ((110, NEVER, NEVER), [110, 60, 240], [1, 0, 0]),
    ],
)
def test_the_first_call_turns_the_timer(calls, steps, called):
    table = Table(3, [{"speed": 1}, {"speed": 0.5}, {"speed": 2}]).play(*map(call_after, calls))
    for expected in steps:
        assert (table.view().phase, table.view().steps) == (Phase.PLACE, expected)
        table.play("")
    assert [row.called for row in table.state.last_rows[:3]] == called


def test_a_seat_that_places_at_once_is_not_asked_again():
    table = Table(3).play("a1", call_after(5), "b1")
    assert (table.state.seat, table.state.phase) == (1, Phase.PLACE)
    assert table.play("").state.round == 2


def atlacoya(players=1, **options):
    return Table(players, variant="atlacoya", **options)


def test_bids_are_hidden_until_all_have_bid():
    table = atlacoya(2)
    assert table.legal == [2, 3, 4, 5, 6, 7]
    assert table.play(5).view().bids[:2] == [0, 0]
    assert table.play(3).view().bids[:2] == [5, 3]


def test_a_blind_bidder_sees_no_challenge():
    blind, seen = atlacoya(bid="blind").view(), atlacoya().view()
    assert (seen.puzzle.count, seen.steps) == (7, 15)
    assert (blind.puzzle.count, blind.steps, blind.puzzle.pattern.turns) == (0, 0, 0)
    assert not any(it.top or it.bottom for it in blind.puzzle.challenges)


def test_a_met_bid_wins_its_points_whatever_the_stones_and_the_later_challenges():
    table = atlacoya().play(4, "a1 b1 c1 a2 b2 c2 a3")
    assert table.legal == [TAKE_PLUS, TAKE_MINUS]
    assert table.play(TAKE_PLUS).standing == [(15 + 3, 3)]


@pytest.mark.parametrize(
    ("choices", "standing"),
    [
        ((COVER, COVER, TAKE_PLUS), (15 + 4, 1)),
        ((COVER, COVER, TAKE_MINUS), (15 - 4, 3)),
        ((COVER, TAKE_MINUS), (15 - 4, 3)),
        ((TAKE_MINUS,), (15 - 4, 3)),
    ],
)
def test_tiles_are_lost_only_by_taking_the_plus_points(choices, standing):
    table = atlacoya().play(5, "a1 b1 c1 a2 c2")  # fails 3 and 5
    assert table.legal == [COVER, TAKE_MINUS]
    assert table.play(*choices).standing == [standing]
    assert table.state.round == 2


def test_failures_are_covered_from_the_left_until_the_tiles_run_out():
    table = atlacoya(start_points=2).play(7, "b2")
    assert table.play(COVER, COVER, COVER).view().covered == 0b1011
    assert table.legal == [TAKE_MINUS]
    assert table.play(TAKE_MINUS).standing == [(2 - 6, 3)]


def test_an_atlacoya_tie_goes_to_the_most_tiles_and_is_then_shared():
    table = atlacoya(3, days=1).play(2, 2, 2, "a2 b2 c2", "a2", "a2 b2 c2")
    assert table.play(TAKE_PLUS, COVER, TAKE_PLUS, TAKE_PLUS).winners == [0, 2]
    table = atlacoya(2, days=1).play(2, 3, "a2 b2 c2", "")
    assert table.play(TAKE_PLUS, COVER, COVER, COVER, TAKE_PLUS).winners == [1]


@pytest.mark.parametrize(("margin", "winners"), [(2, []), (3, [0])])
def test_a_lone_player_wins_within_the_margin_of_the_best(margin, winners):
    # The best is a2 b2 c2 c3, for 4. This costs 7.
    assert Table(1, days=1, solo_margin=margin).play("a1 b1 c1 a2 b2 c2 c3").winners == winners


@pytest.mark.parametrize(("margin", "winners"), [(17, []), (18, [0])])
def test_the_best_lone_atlacoya_total_spends_each_tile_once(margin, winners):
    # A bid of 6 can be met, and one of 7 takes a tile. With one tile the best is 15 + 6 + 5 + 5.
    table = atlacoya(days=3, mistake_tiles=1, solo_margin=margin)
    table.play(2, "", TAKE_MINUS, 3, "", TAKE_MINUS, 2, "a2 b2 c2", TAKE_PLUS)
    assert table.standing == [(13, 1)]
    assert table.winners == winners
