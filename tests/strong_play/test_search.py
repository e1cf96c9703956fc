import json
from dataclasses import replace

import pytest

import evenhand
from sim import nobel_run, pig
from sim.catalog import find_strategy
from sim.engine import Stream, copy
from sim.engine.records import clone
from sim.sheets import bundled_sheets
from strategies.any_game.search import build_search
from tests.runs import assert_same_rows
from tests.tables import fixtures, match_of, trace

GAMES = pytest.mark.parametrize("game", [pig.GAME, nobel_run.GAME], ids=lambda game: game.name)


def table(game, playouts, **how):
    search = build_search(game, lambda name: find_strategy(game, name))
    seats = [(search, {"playouts": playouts})] * 2
    return match_of(game, seats, sheets=bundled_sheets(game.sheets), **how)


def thinking(game, state, *, peeks=False):
    """The search's choice, and all its sums, when the loop asks it in this state."""

    class AskedError(Exception):
        pass

    def apply(played, rules, action):
        if played is match.state:
            raise AskedError
        game.apply(played, rules, action)

    rigged = replace(game, start=lambda fresh, rules, deal: copy(fresh, state), apply=apply)
    if peeks:
        rigged = replace(rigged, imagine=lambda view, rules, rng, imagined: copy(imagined, state))
    match = table(rigged, 24, plain=True)
    with pytest.raises(AskedError):
        trace(match)
    return match.steps[0].action, match.steps[0].memory.race


@GAMES
def test_hidden_cards_and_future_chance_change_nothing_unless_it_is_made_to_peek(game):
    match = table(game, 0, plain=True)
    choices = [step for step in trace(match) if len(step.legal) > 1]
    gains_by_peeking = []
    for step in choices[-12::4]:
        other = clone(step.before)
        game.reshuffle(other, match.rules, step.seat, Stream(position=7))
        assert other != step.before
        honest = thinking(game, step.before)
        assert honest[1].games > 0
        assert honest == thinking(game, other)
        peeking = [thinking(game, state, peeks=True) for state in (step.before, other)]
        gains_by_peeking.append(peeking[0] != peeking[1])
    assert any(gains_by_peeking)


@pytest.mark.parametrize(
    ("game", "goal"),
    [
        (pig.GAME, {"goal": 30}),
        pytest.param(nobel_run.GAME, {"prestige_goal": 5}, marks=pytest.mark.slow),
    ],
)
def test_compiled_and_plain_search_play_alike(game, goal):
    def results(playouts, plain):
        return table(game, playouts, plain=plain, **goal).play(fixtures(4), 1).results

    assert (results(30, False) == results(30, True)).all()
    assert (results(30, False) != results(0, False)).any()


GUESSING = """
import evenhand as eh

class Rules(eh.BaseRules):
    face_up: bool = eh.option(False)

class State(eh.BaseState):
    card: int
    die: eh.Stream
    hits: int

class View(eh.Record):
    card: int

def start(state, rules, deal):
    eh.seed(state.die, deal)
    state.card = eh.below(state.die, 2)

def legal(state, rules, legal):
    for guess in range(4):
        eh.offer(legal, guess)

{mark}
def apply(state, rules, action):
    state.hits += action % 2 == state.card
    state.hits += action // 2 == eh.below(state.die, 2)
    state.outcome = eh.FINISHED

def observe(state, rules, seat, view):
    view.card = state.card if rules.face_up else -1

def imagine(view, rules, rng, state):
    start(state, rules, eh.fresh_key(rng))
    if view.card >= 0:
        state.card = view.card

def score(state, rules, seat):
    return state.hits

GAME = eh.Game(
    name="guessing", players=range(1, 2), rules=Rules, state=State, view=View, start=start,
    legal=legal, apply=apply, observe=observe, score=score, imagine=imagine,
    line_up=[dict(name="search", playouts=120)], {more}
)
"""


def guessing(here, name="game.py", mark="", more=""):
    (here / name).write_text(GUESSING.format(mark=mark, more=more))
    return name


def mean_score(run):
    return run.estimates().filter(metric="score.mean").row(0, named=True)


@pytest.mark.parametrize(
    ("face_up", "more", "hits"),
    [(False, "", 1.0), (True, "", 1.5), (True, "low_score_wins=True", 0.5)],
)
def test_it_names_a_card_that_it_sees_but_not_a_hidden_one_nor_the_next_roll(
    here, face_up, more, hits
):
    game = guessing(here, more=more)
    found = mean_score(evenhand.run(game, games=150, set={"rules.face_up": face_up}, jobs=1))
    assert found["low"] < hits < found["high"] < found["low"] + 0.4


def test_a_users_game_is_searched_alike_plain_and_compiled(here):
    games = guessing(here, "plain.py"), guessing(here, "fast.py", "@eh.kernel")
    assert_same_rows(*(evenhand.run(game, games=40, jobs=1) for game in games))


def test_the_playout_strategy_may_be_plain_and_keep_notes(here):
    more = 'playout="noter", strategies={"noter": lambda memory: memory.setdefault("guess", 0)}'
    game = guessing(here, mark="@eh.kernel", more=more)
    found = mean_score(evenhand.run(game, games=100, set={"rules.face_up": True}, jobs=1))
    assert found["low"] > 1.2


@pytest.mark.parametrize("mark", ["", "@eh.kernel"])
def test_a_fault_in_an_imagined_game_gives_the_users_line(cli, here, mark):
    fault = "state.card = 1 // (view.card + 1)"
    source = GUESSING.format(mark=mark, more="").replace(
        "if view.card >= 0:", f"{fault}\n    if 0:"
    )
    (here / "game.py").write_text(source)
    done = cli("run", "game.py")
    assert done.returncode == 4
    assert "ZeroDivisionError" in done.stderr and fault in done.stderr


def test_a_game_that_cannot_imagine_is_told_so(cli, dice_off):
    done = cli("run", dice_off, "--set", "strategies=search")
    assert done.returncode == 2 and "`imagine`" in done.stderr


def test_a_study_with_search_plays_few_games_unless_asked(cli, here):
    def games(*study):
        return json.loads(cli("run", *study, "--dry-run", "--json").stdout)["games"]

    assert games("pig", "--set", "strategies=search", "--set", "rules.goal=2") == 400
    assert games(guessing(here)) == 20


@pytest.mark.slow
def test_in_nobel_run_it_beats_the_best_buy_policy_and_more_budget_wins_more(here):
    ladder = evenhand.sweep("nobel_run/ladder", {"strategies.search.playouts": [10, 100]})
    little, much = ladder.estimates().filter(metric="win_share.strategy.search").to_dicts()
    assert much["low"] > max(0.5, little["high"])
