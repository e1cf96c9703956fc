"""The solvers and the bidders."""

import numpy as np
import pytest

from sim.engine import Stream, configure
from sim.engine.loop import IllegalMoveError
from sim.xalapa import GAME
from sim.xalapa.puzzle import pattern_placements, penalty
from sim.xalapa.squares import placement, square_names
from sim.xalapa.state import COVER, TAKE_MINUS, Phase, View
from strategies.xalapa import STRATEGIES, Bold, Cautious, Human, exact, greedy, human, random
from strategies.xalapa.bidding import choose_bid, expected_value, use_tiles
from tests.tables import fixtures, trace
from tests.xalapa.making import rules_of, table_of

BIDS = [2, 3, 4, 5, 6, 7]


def days_of(*seats, games=300, **options):
    return table_of(*seats, **options).play(fixtures(games), 1).rows[0]


def alone(strategy, terms=None, **params):
    return days_of((strategy, params, terms or {}))


@pytest.mark.parametrize("variant", ["basic", "atlacoya"])
def test_compiled_and_plain_play_agree(variant):
    strategies = list(STRATEGIES.values())
    for seats in (strategies[:4], strategies[4:], [human]):
        options = {"variant": variant, "days": 3, "level": 3}
        compiled, plain = (days_of(*seats, games=2, plain=it, **options) for it in (False, True))
        assert compiled.tolist() == plain.tolist()


@pytest.mark.parametrize("name", ["human", "greedy", "local_search", "random"])
def test_no_solver_beats_the_exact_one_on_any_day(name):
    best, found = alone(exact)["points"], alone(STRATEGIES[name])["points"]
    assert (found >= best).all()
    assert (found == best).any()
    assert found.mean() < 15, "an empty board costs 15"


def test_thinking_beats_scattering():
    scattered = alone(random)["points"].mean()
    for name in ("human", "greedy", "local_search"):
        assert alone(STRATEGIES[name])["points"].mean() < scattered - 1


def test_more_steps_never_hurt_a_solver_that_does_not_slip():
    short, long = (alone(human, budget=it, slip=0, call="never")["points"] for it in (10, 100))
    assert (long <= short).all()
    assert long.mean() < short.mean()
    assert (alone(human, budget=0)["stones"] == 0).all()


def test_being_cut_short_by_the_sand_is_the_same_as_a_smaller_budget():
    rushed = days_of((human, {"call": "never"}), (human, {"call": "at_once"}), timer_seconds=9)
    limited = days_of((human, {"call": "never", "budget": 9}), (human, {"call": "never"}))
    assert (rushed["steps"][::2] == 9).all()
    assert rushed["points"][::2].tolist() == limited["points"][::2].tolist()


def test_call_policies():
    at_once, never = alone(human, call="at_once"), alone(human, call="never")
    assert at_once["called"].all()
    assert (at_once["points"] == 15).all()
    assert not never["called"].any()
    solved, polished = (alone(human, call=it, slip=0) for it in ("solved", "polished"))
    assert not solved["failed"][solved["called"] == 1].any()
    both = (solved["called"] & polished["called"]) == 1
    assert (polished["steps"][both] >= solved["steps"][both] + 15).all()


def test_a_slip_makes_a_player_call_with_a_challenge_broken():
    days = alone(human, slip=0.3)
    assert days["failed"][days["called"] == 1].any()
    assert (alone(human, slip=1)["stones"] == 0).all()


def test_the_skill_tables_are_in_order():
    penalties = []
    for table in GAME.skills.values():
        (entry,) = table["strategies"]
        params = {} if isinstance(entry, str) else dict(entry)
        terms = {"speed": params.pop("speed", 1)}
        params.pop("name", None)
        penalties.append(alone(human, terms, **params)["points"].mean())
    assert (np.diff(penalties) < -0.5).all()


def bidding_view(day=1, tiles=3, **fields):
    view = View(day=day, **fields)
    view.puzzle.count, view.tiles[0] = 7, tiles
    return view


@pytest.mark.parametrize(
    ("kind", "params", "failed", "bid"),
    [
        (Cautious, {}, 0b1010000, 4),
        (Cautious, {}, 0b0000001, 2),
        (Cautious, {}, 0, 7),
        (Bold, {}, 0b1010000, 6),
        (Bold, {}, 0b1000000, 7),
        (Bold, {"always_bid": 3}, 0, 3),
        (Human, {"hope": 0}, 0b1010000, 4),
        (Human, {"hope": 0, "tile_worth": 0}, 0b1010000, 7),
        (Human, {"hope": 1}, 0b1111111, 7),
    ],
)
def test_bidders(kind, params, failed, bid):
    rules, params = rules_of(variant="atlacoya"), configure(kind, **params)
    assert choose_bid(bidding_view(), BIDS, rules, params, Stream(), failed) == bid


def test_a_bids_expected_value():
    rules, params = rules_of(variant="atlacoya"), configure(Human, hope=0.6, tile_worth=4)
    # Both met: +5. One failed: +5 less a tile. Two failed, with one tile: -5.
    expected = 0.36 * 5 + 0.48 * (5 - 4) + 0.16 * -5
    assert expected_value(bidding_view(tiles=1), rules, params, 6, 2) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("kind", "day", "choice"), [(Cautious, 1, TAKE_MINUS), (Cautious, 7, COVER), (Bold, 1, COVER)]
)
def test_tile_policies(kind, day, choice):
    view = bidding_view(day, failed=0b10, bids=[3])
    rules = rules_of(variant="atlacoya")
    assert use_tiles(view, [COVER, TAKE_MINUS], rules, configure(kind)) == choice


def best_lie(view, legal):
    if legal:
        return legal[0]
    return min(pattern_placements(view.puzzle), key=lambda lie: penalty(view.puzzle, lie))


@pytest.mark.parametrize("variant", ["basic", "atlacoya"])
def test_a_plain_bot_need_only_return_a_placement(variant):
    days = days_of(best_lie, games=2, variant=variant)
    assert (days["stones"] == 3).all()
    assert not (days["failed_bits"] & 1).any()


def test_a_stone_off_the_board_is_an_error():
    with pytest.raises(IllegalMoveError):
        days_of(lambda: placement("g1"), games=1)


@pytest.mark.parametrize("options", [{"level": it} for it in range(6)] + [{"variant": "atlacoya"}])
def test_a_replay_draws_every_stone_of_every_day(options):
    match = table_of(human, greedy, days=2, **options)
    steps = trace(match)
    for step in steps:
        GAME.check(step.after, match.rules)
    lines = list(GAME.narrate(steps, match.rules, ["Ann", "Bo"]))
    placed = [square_names(step.action) for step in steps if step.view.phase == Phase.PLACE]
    drawn = [
        f"{letter}{line[2]}"
        for line in lines
        if line[4:5] == "|"
        for letter, cell in zip("abcdef", line.split("|")[1:], strict=False)
        if cell.startswith("(")
    ]
    assert sorted(drawn) == sorted(name for names in placed for name in names)
    assert f"for a total of {steps[-1].after.seats[1].score}." in lines[-8]
