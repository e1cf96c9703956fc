import shutil
from pathlib import Path
from typing import Annotated

import pytest

import evenhand
from sim import pig
from sim.catalog import find_strategy
from sim.engine import Record, Stream
from sim.engine.records import clone
from strategies.any_game.keys import _record_key
from strategies.any_game.tree_search import build_tree_search
from tests.strong_play.tic_tac_toe import GAME as BOARD_GAME
from tests.tables import fixtures, match_of


def estimate(run, metric):
    return run.estimates().filter(metric=metric).row(0, named=True)


@pytest.fixture
def tic_tac_toe(here):
    return shutil.copy(Path(__file__).with_name("tic_tac_toe.py"), here)


def test_it_draws_tic_tac_toe_against_itself_and_against_perfect_play(tic_tac_toe):
    def ties(*strategies):
        run = evenhand.run(tic_tac_toe, set={"strategies": list(strategies)}, games=200, jobs=1)
        return estimate(run, "tie_share")["estimate"]

    assert ties("perfect") == 1
    assert ties("tree_search") == 1
    assert ties("tree_search", "perfect") >= 0.995


# Seat 1 stops, or goes on. Seat 2 then picks one of four doors, and seat 1 may have hidden a
# prize behind one. `outcome` gives the scores.
DOORS = """
from typing import Annotated
import evenhand as eh

class State(eh.BaseState):
    first: int
    scores: Annotated[list[int], 2]

class View(eh.Record):
    seat: int
    first: int

def legal(state, rules, legal):
    for action in range(5 if state.seat == 0 else 4):
        eh.offer(legal, action)

def apply(state, rules, action):
    if state.seat == 0:
        state.first, state.seat = action, 1
    else:
        state.scores = list(outcome(state.first, action))
        state.outcome = eh.FINISHED

def observe(state, rules, seat, view):
    view.seat, view.first = seat, state.first if {is_seen} else 0

def imagine(view, rules, rng, state):
    state.seat = view.seat
    if view.seat == 1:
        state.first = view.first if {is_seen} else eh.below(rng, 5)

def outcome(first, door):
    return {outcome}

GAME = eh.Game(
    name="doors", players=range(2, 3), state=State, view=View, start=lambda *_: None, legal=legal,
    apply=apply, observe=observe, imagine=imagine, score=lambda state, _, seat: state.scores[seat],
    line_up=[dict(name="tree_search", playouts=200)], {more}
)
"""


def doors(here, outcome, is_seen=True, more=""):
    (here / "doors.py").write_text(DOORS.format(outcome=outcome, is_seen=is_seen, more=more))
    return evenhand.run("doors.py", games=30, jobs=1)


HIDING = "(0, 0) if first == 4 else (0, 1) if door == first else (1, 0)"


def test_it_expects_the_best_reply_of_an_opponent_who_saw_its_move(here):
    """Hiding wins three games in four against random doors, but none against one who looks."""
    assert estimate(doors(here, HIDING), "tie_share")["estimate"] == 1


def test_an_imagined_opponent_does_not_see_a_hidden_move(here):
    assert estimate(doors(here, HIDING, is_seen=False), "tie_share")["estimate"] <= 0.1


def test_a_proof_finds_the_one_good_reply_among_many_bad(here):
    """Every first move but the last loses to one door, which sums of playouts would hardly show."""
    trap = "(0, 0) if first == 4 else (0, 1) if door == 3 else (100, 0)"
    (here / "doors.py").write_text(DOORS.format(outcome=trap, is_seen=True, more=""))
    run = evenhand.run("doors.py", set={"strategies.tree_search.playouts": 40}, games=10, jobs=1)
    assert estimate(run, "tie_share")["estimate"] == 1


def test_with_nobody_to_beat_a_win_is_not_enough(here):
    run = doors(here, "(first, 0)", more="wins=lambda state, rules, seat: True")
    assert estimate(run, "score.mean")["estimate"] == (4 + 0) / 2


def test_in_a_co_operative_game_it_counts_on_its_partner(here):
    together = "(1, 1) if (first, door) == (2, 3) else (0, 0)"
    run = doors(here, together, more="wins=lambda state, rules, seat: state.scores[seat] > 0")
    assert estimate(run, "score.mean")["estimate"] == 1


def test_where_low_scores_win_it_seeks_them(here):
    run = doors(here, "(0 if first == 3 else 2, 1)", more="low_score_wins=True")
    assert estimate(run, "win_share.seat.1")["estimate"] == 1


def test_compiled_and_plain_play_alike():
    def results(playouts, plain):
        search = build_tree_search(pig.GAME, lambda name: find_strategy(pig.GAME, name))
        match = match_of(pig.GAME, [(search, {"playouts": playouts})] * 2, plain=plain, goal=25)
        return match.play(fixtures(4), 1).results

    assert (results(60, False) == results(60, True)).all()
    assert (results(60, False) != results(0, False)).any()


def test_compiled_and_plain_prove_alike():
    def moves(plain):
        search = build_tree_search(BOARD_GAME, lambda name: find_strategy(BOARD_GAME, name))
        match = match_of(BOARD_GAME, [(search, {"playouts": 30})] * 2, plain=plain)
        return match.play(fixtures(4), 1).results

    assert (moves(False) == moves(True)).all()


def test_every_number_in_a_view_changes_its_key():
    class Hand(Record):
        cards: Annotated[list[Annotated[list[int], 2]], 2]
        is_out: bool

    class View(Record):
        hands: Annotated[list[Hand], 2]
        odds: float
        luck: Stream

    views = [View() for _ in range(9)]
    views[1].hands[0].cards[0][1] = views[2].hands[0].cards[1][0] = 1
    views[3].hands[1].cards[0][1] = 1
    views[4].hands[0].cards[0][1] = -(2**63)
    views[5].hands[1].is_out, views[6].odds, views[7].odds = True, 0.001, float("nan")
    views[8].luck.position = 2**64 - 1
    key_of = _record_key(View)
    assert len(set(map(key_of, views))) == len(views)
    assert key_of(clone(views[1])) == key_of(views[1])
