"""The printed rules, move by move."""

import pytest

from sim.game import FINISHED
from sim.spyfall.options import VAGUE
from sim.spyfall.state import (
    NO,
    NOBODY,
    STOP_TO_ACCUSE,
    STOP_TO_GUESS,
    UNKNOWN,
    WAIT,
    YES,
    Ending,
    Phase,
)
from tests.spyfall.table import Round

# Unless a test says otherwise there are four players, and the spy is in seat 2 (from 0).


def timeout_missed(game):
    game.idle_until(Phase.VOTE).do(2, 2, 0, 1)


def timeout_caught(game):
    game.idle_until(Phase.VOTE).do(2, 2, 0, 2)


def guess_right(game):
    game.idle_until(Phase.PAUSE, 2).do(STOP_TO_GUESS, game.state.location)


def guess_wrong(game):
    game.idle_until(Phase.PAUSE, 2).do(STOP_TO_GUESS, (game.state.location + 1) % 30)


def accused_innocent(game):
    game.accuse(1, 3, YES, YES)


def accused_spy(game):
    game.accuse(1, 2, YES, YES)


OTHER_POINTS = {
    "points_timeout_missed": 11,
    "points_guess_right": 12,
    "points_accused_innocent": 13,
    "points_timeout_caught": 14,
    "points_guess_wrong": 15,
    "points_accused_spy": 16,
    "points_accuser": 17,
}


@pytest.mark.parametrize(
    ("play", "printed", "other", "accuser"),
    [
        (timeout_missed, [0, 0, 2, 0], [0, 0, 11, 0], NOBODY),
        (guess_right, [0, 0, 4, 0], [0, 0, 12, 0], NOBODY),
        (accused_innocent, [0, 0, 4, 0], [0, 0, 13, 0], 1),
        (timeout_caught, [1, 1, 0, 1], [14, 14, 0, 14], NOBODY),
        (guess_wrong, [1, 1, 0, 1], [15, 15, 0, 15], NOBODY),
        (accused_spy, [1, 2, 0, 1], [16, 17, 0, 16], 1),
    ],
)
def test_the_points_of_every_ending(play, printed, other, accuser):
    for points, game in ((printed, Round()), (other, Round(**OTHER_POINTS))):
        play(game)
        assert game.state.last_round.ending == Ending[play.__name__.upper()]
        assert game.state.last_round.accuser == accuser
        assert game.scores == points


def test_whoever_answered_asks_next_but_not_straight_back():
    game = Round()
    assert game.legal == [1, 2, 3]
    assert game.do(3, VAGUE, VAGUE) == [0, 0, 3]
    assert sorted(game.do(WAIT, WAIT, WAIT, WAIT)) == [0, 1, 2, 3]
    assert (game.state.seat, game.legal) == (3, [1, 2])
    game.do(1, VAGUE, VAGUE, WAIT, WAIT, WAIT, WAIT)
    assert (game.state.seat, game.legal) == (1, [0, 2])


def test_the_spy_deals_the_next_round_and_the_last_ends_the_game():
    game = Round(rounds=2)
    accused_spy(game)
    assert (game.state.round, game.state.dealer, game.state.seat) == (2, 2, 2)
    assert game.legal == [0, 1, 3]
    assert game.state.seconds_left == 480
    game.accuse(1, 0, YES, YES)  # last round's accusation does not count against it
    assert (game.state.round, game.state.outcome) == (2, FINISHED)


def test_the_vote_goes_clockwise_from_the_accuser_without_the_accused():
    assert Round(players=6).accuse(3, 5, YES, YES, YES, YES) == [4, 0, 1, 2]
    assert Round(players=3).accuse(2, 0, YES) == [1]


def test_play_goes_on_where_a_failed_accusation_stopped_it():
    game = Round().idle_until(Phase.PAUSE)
    first, *rest = game.state.pause_order[:4]
    clock, answerer = game.state.seconds_left, game.state.answerer
    voters = game.accuse(first, rest[0], YES, NO)
    assert game.view(0).objectors[first] == voters[-1]
    assert game.do(WAIT, WAIT, WAIT) == rest
    assert (game.state.phase, game.state.seat) == (Phase.ASK, answerer)
    assert (game.state.seconds_left, game.scores) == (clock, [0, 0, 0, 0])


def test_each_player_may_accuse_once_and_only_the_spy_may_guess():
    game = Round(guess_after_accusation=True)
    assert game.idle_until(Phase.PAUSE, 1).legal == [WAIT, STOP_TO_ACCUSE]
    assert game.idle_until(Phase.PAUSE, 2).legal == [WAIT, STOP_TO_ACCUSE, STOP_TO_GUESS]
    game.accuse(1, 0, NO)
    game.accuse(2, 0, NO)
    assert game.idle_until(Phase.PAUSE, 1).legal == [WAIT]
    assert game.idle_until(Phase.PAUSE, 2).legal == [WAIT, STOP_TO_GUESS]


def test_an_accusation_bars_the_guess_for_that_round():
    game = Round()
    game.accuse(0, 1, NO)
    assert game.idle_until(Phase.PAUSE, 2).legal == [WAIT, STOP_TO_ACCUSE]
    timeout_missed(game)
    assert STOP_TO_GUESS in game.idle_until(Phase.PAUSE, game.state.spy).legal


def test_the_discussion_and_the_vote_go_round_from_the_dealer():
    game = Round(discussion=2)
    guess_right(game)
    game.idle_until(Phase.DISCUSS)
    assert (game.state.seconds_left, game.legal) == (0, [0, 1, 3])
    assert game.do(*[3, 2, 1, 0] * 2) == [2, 3, 0, 1] * 2
    assert game.state.phase == Phase.VOTE
    assert game.do(1, 1, 3) == [2, 3, 0]
    assert game.view(1).votes[:4] == [3, NOBODY, 1, 1]


@pytest.mark.parametrize(
    ("actions", "ending", "points"),
    [
        ([1, NO, 2, YES, YES], Ending.TIMEOUT_CAUGHT, [1, 1, 0, 1]),
        ([1, NO, 3, YES, YES], Ending.ACCUSED_INNOCENT, [0, 0, 4, 0]),
        ([2, NO, 2, YES, NO, 0, NO, 2, NO], Ending.TIMEOUT_MISSED, [0, 0, 2, 0]),
    ],
)
def test_the_english_timeout_puts_one_suspect_at_a_time_to_the_vote(actions, ending, points):
    game = Round(timeout="accusations")
    game.accuse(1, 0, NO)  # which does not cost it its turn at the end
    assert game.idle_until(Phase.ACCUSE).do(*actions)[0] == 0
    ended = game.state.last_round
    assert (ended.ending, ended.accuser, game.scores) == (ending, NOBODY, points)


def test_only_agents_are_shown_the_location_and_nobody_the_spy():
    game = Round()
    spy, agent = game.view(2), game.view(1)
    assert (spy.is_spy, spy.location, spy.role) == (True, UNKNOWN, UNKNOWN)
    assert (agent.is_spy, agent.location) == (False, game.state.location)
    game.state.spy = 3
    assert game.view(1) == agent


def test_all_is_revealed_when_the_round_ends():
    game = Round()
    location = game.state.location
    timeout_missed(game)
    view = game.view(2)
    assert (view.last_round.location, view.last_round.spy) == (location, 2)
    assert [at for at, played in enumerate(view.played) if played] == [location]
