import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import evenhand
from sim.learning import teaching
from sim.learning.training import Training
from sim.study import load_study, plan_of
from sim.study.prepare import prepare

HERE = Path(__file__).parent
STALL, HIDE_AND_SEEK = str(HERE / "stall.py"), str(HERE / "hide_and_seek.py")
MEAN_HEAD_START = 2.5  # of a seat in the stall
WITH_CHARM = "name,cost,points,magic\nCharm,3,0,6\nApple,2,2,0\nPear,3,4,0\nStone,2,1,0\n"

WORDS = """
import evenhand as eh

class State(eh.BaseState):
    hand: list[str]
    is_right: bool

class View(eh.Record):
    hand: list[str]

def start(state, rules, deal):
    state.hand = ["ace", "jack", "king"][deal % 3 :] + ["ten"] * (deal // 3 % 3)

def legal(state, rules, legal):
    for guess in range(2):
        eh.offer(legal, guess)

def apply(state, rules, action):
    state.is_right, state.outcome = action == ("ace" in state.hand), eh.FINISHED

def observe(state, rules, seat, view):
    view.hand = state.hand

GAME = eh.Game(
    name="words", players=range(1, 2), state=State, view=View, start=start, legal=legal,
    apply=apply, observe=observe, score=lambda state, rules, seat: 0,
    wins=lambda state, rules, seat: state.is_right,
)
"""


def learned(weights, **more):
    return {"name": "learned", "weights": str(weights), **more}


def seats_of(game, strategies, games=2000, **settings):
    study = {"game": game, "strategies": strategies}
    return evenhand.run(study, games=games, set=settings, jobs=1).table("seats")


def points_bought(weights, **settings):
    return seats_of(STALL, [learned(weights)], **settings)["score"].mean() - MEAN_HEAD_START


@pytest.fixture(scope="module")
def stall_weights(tmp_path_factory):
    out = tmp_path_factory.mktemp("weights") / "stall.weights"
    return evenhand.train(STALL, out, games=200_000, jobs=1)


def test_it_finds_the_best_knapsack_and_says_what_it_takes(stall_weights, here):
    assert points_bought(stall_weights.path) == pytest.approx(8, abs=0.15)  # two Pears
    shares = {
        it["name"]: it["taken_share"]
        for it in stall_weights.as_json()["habits"]
        if it["strategy"] == "learned"
    }
    assert shares["Pear"] > 0.95 and shares["Stone"] < 0.05
    assert 'against "random"' in str(stall_weights)


def test_frozen_weights_respond_to_a_price(stall_weights, here):
    """At 1, six Apples give 12 points. At 6, one Pear gives 4 and three Apples 6."""
    assert points_bought(stall_weights.path, **{"goods.Apple.cost": 1}) > 11
    assert points_bought(stall_weights.path, **{"goods.Pear.cost": 6}) > 5.5


def test_it_adapts_to_a_new_card_that_must_be_used_to_be_worth_anything(stall_weights, here):
    Path("goods.csv").write_text(WITH_CHARM)  # which moves every other row too
    edited = {"components.goods": "goods.csv"}
    frozen = evenhand.run(
        {"game": STALL, "strategies": [learned(stall_weights.path)]}, games=2000, set=edited, jobs=1
    )
    assert "trained without Charm" in " ".join(frozen.warnings)
    assert points_bought(stall_weights.path, **edited) == pytest.approx(8, abs=0.15)
    evenhand.train(STALL, "new.weights", games=8_000, start=stall_weights, set=edited, jobs=1)
    assert points_bought("new.weights", **edited) == pytest.approx(12, abs=0.3)  # two Charms


def test_a_row_that_they_never_met_is_read_as_its_own_cell_has_it(stall_weights, here):
    """Or a sweep's games would hang on which of its cells a worker was given first."""
    Path("goods.csv").write_text(WITH_CHARM)
    study = {"game": STALL, "strategies": [learned(stall_weights.path)]}
    study |= {"components": {"goods": "goods.csv"}, "sweep": {"goods.Charm.points": [1, 4]}}
    plan = plan_of(load_study(study), "sweep")
    players = [prepare(cell, plan.code)[2][0] for cell in plan.cells]
    poor, rich = (it.params.brain.layout.vocabulary.traits["goods"]["Charm"] for it in players)
    assert dict(poor)["points"] < dict(rich)["points"]


def test_noise_gives_a_ladder(stall_weights, here):
    line_up = [learned(stall_weights.path, label=str(it), noise=it) for it in (0, 0.3, 1)]
    wins = seats_of(STALL, line_up).group_by("strategy").agg(pl.col("win").mean()).rows()
    assert [label for label, _ in sorted(wins, key=lambda it: -it[1])] == ["0", "0.3", "1"]


def test_it_mixes_its_play_as_game_theory_says(here):
    evenhand.train(HIDE_AND_SEEK, "mixed.weights", games=400_000, jobs=1)

    def best_response(seat):
        rivals = [{"name": "always", "place": place} for place in (0, 1)]
        tables = [[rival, learned("mixed.weights")][:: 1 if seat == 1 else -1] for rival in rivals]
        played = [seats_of(HIDE_AND_SEEK, it, 40_000, seating="fixed") for it in tables]
        return max(it.filter(pl.col("seat") == seat)["win"].mean() for it in played)

    assert best_response(1) < 2 / 3 + 0.03 and best_response(2) < 1 / 3 + 0.03


def test_a_plain_game_with_text_in_its_view_is_learned(here):
    Path("words.py").write_text(WORDS)
    assert evenhand.train("words.py", "words.weights", games=3000).win_share.value > 0.98


def test_the_weights_do_not_depend_on_jobs_or_on_being_stopped(here, monkeypatch, capsys):
    def trained(name, **flags):
        return evenhand.train(STALL, name, games=1500, **flags).path.read_bytes()

    alone, stretch = trained("alone.weights", jobs=1), Training.stretch
    assert trained("shared.weights", jobs=3) == alone
    assert trained("other.weights", jobs=1, seed=2) != alone

    def stop_halfway(training):
        if training.regime.done > 0.5:
            raise KeyboardInterrupt
        stretch(training)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt, match="go on training"):
        patch.setattr(Training, "stretch", stop_halfway)
        patch.setattr(teaching, "SECONDS_BETWEEN_SAVES", 0)
        trained("stopped.weights", jobs=1)
    assert trained("stopped.weights", jobs=2) == alone
    assert "Going on from game" in capsys.readouterr().err
    assert not list(here.glob("*.partial"))


def test_weights_are_stored_with_a_run_and_an_edit_to_them_is_seen(stall_weights, cli, here):
    shutil.copy(stall_weights, "my.weights")
    flags = "--set", 'strategies=[{name="learned", weights="my.weights"}]', "--games", 20
    assert cli("run", STALL, *flags, "--out", "first").returncode == 0
    evenhand.train(STALL, "my.weights", games=50, jobs=1)
    assert 'the weights of "learned" changed' in cli("run", STALL, *flags, "--out", "first").stderr
    Path("my.weights").unlink()
    assert "buys Pear" in cli("replay", "first", 0).stdout


def test_without_weights_it_trains_first_and_only_once(cli, here, monkeypatch):
    monkeypatch.setattr(teaching, "usual_budget", lambda *_, **__: teaching.Budget(300))
    monkeypatch.setattr("sim.engine.cache.cache_folder", lambda: here)
    flags = "--set", "strategies=learned,random", "--games", 20
    assert "trains from nothing first" not in cli("run", STALL, *flags, "--dry-run").stderr
    assert "trains from nothing first" in cli("run", STALL, *flags).stderr
    again = cli("run", STALL, *flags, "--seed", 5)
    assert again.returncode == 0 and "trains" not in again.stderr


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-100], "is damaged or cut short"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "is damaged or cut short"),
        (lambda data: data.replace(b"Pear", b"Peer"), "is damaged or cut short"),
        (lambda data: data.replace(b'format\\":2', b'format\\":7'), "has format 7"),
        (lambda data: b"name,cost\n", "is not a weights file"),
        (lambda data: b"", "is not a weights file"),
    ],
)
def test_a_spoilt_file_is_refused(stall_weights, cli, spoil, cause):
    Path("my.weights").write_bytes(spoil(stall_weights.path.read_bytes()))
    done = cli("train", STALL, "--from", "my.weights", "--out", "new.weights")
    assert done.returncode == 2 and f"my.weights {cause}" in done.stderr


def test_other_mistakes_are_refused_before_it_trains(stall_weights, cli):
    Path("cards.csv").write_text("name\n")
    for arguments, cause in [
        (("pig", "--from", stall_weights.path, "--out", "a"), 'for the game "stall", not "pig"'),
        (("pig", "--from", "absent", "--out", "a"), "cannot read the weights absent"),
        (("pig", "--out", "cards.csv"), "holds no weights"),
        (("pig", "--out", "."), "is a folder"),
        (("pig", "--out", "a", "--games", 0), '"games" must be'),
    ]:
        done = cli("train", *arguments)
        assert done.returncode == 2 and cause in done.stderr, arguments
    assert (
        json.loads(cli("train", STALL, "--out", "a", "--games", 99, "--dry-run", "--json").stdout)[
            "games"
        ]
        == 99
    )
    assert [it.name for it in Path().iterdir()] == ["cards.csv"]


def test_exploit_trains_a_challenger_for_a_game_with_no_bot_to_tune(here):
    found = evenhand.exploit(STALL, games=500, jobs=1)
    assert found.is_confirmed and 'The best "learned" found beats the table' in str(found)
    seats = evenhand.run(STALL, set=found.settings, games=500, jobs=1).table("seats")
    assert seats.filter(strategy="challenger")["win"].mean() > 0.8
