import json

import polars as pl
import pytest

import evenhand
from sim.catalog import game_names
from tests.runs import RIVALS, assert_same_rows

HANDS = """
import evenhand as eh

class State(eh.BaseState):
    first: int
    winner: int

def apply(state, rules, action):
    if state.seat == 0:
        state.first, state.seat = action, 1
    else:
        state.winner, state.outcome = (state.first - action) % 3, eh.FINISHED

GAME = eh.Game(
    name="hands", players=range(2, 3), state=State, view=eh.Record, apply=apply,
    start=lambda state, rules, deal: None,
    legal=lambda state, rules, legal: [eh.offer(legal, hand) for hand in range(3)],
    observe=lambda state, rules, seat, view: None,
    score=lambda state, rules, seat: int(state.winner == seat + 1),
    strategies={"rock": lambda: 0, "paper": lambda: 1, "scissors": lambda: 2},
)
"""


def test_a_tournament_finds_a_circle(cli, here):
    (here / "hands.py").write_text(HANDS)
    line_up = "strategies=[rock,paper,scissors]"
    printed = json.loads(
        cli("tournament", "hands.py", "--set", line_up, "--games", 120, "--json").stdout
    )
    (dominance,) = printed["dominance"]
    assert dominance["dominant"] is None
    assert " ".join(dominance["circles"][0]) in "paper rock scissors paper rock"
    assert all(it["low"] < 0 < it["high"] for it in printed["ratings"])


def test_a_tournament_ranks_and_its_matrix_matches_the_rows(here):
    line_up = ["random", {"name": "hold", "label": "timid", "at": 6}, "hold"]
    run = evenhand.tournament({"game": "pig", "strategies": line_up}, games=3000)
    assert run.ratings()["strategy"].to_list() == ["hold", "timid", "random"]
    met = run.table("seats").filter(~(pl.col("strategy") == "random").any().over("game"))
    (result,) = run.head_to_head().filter(strategy="hold", opponent="timid").to_dicts()
    assert result["estimate"] == pytest.approx(met.filter(strategy="hold")["win"].mean())
    assert result["games"] == 1000


def test_variants_with_other_line_ups_are_paired_by_deal(here):
    change = {"strategies": ["hold", "random"]}
    run = evenhand.compare("pig", change=change, games=100)
    deals = run.table("games").group_by("variant").agg(pl.col("deal").max(), pl.len()).sort("len")
    assert deals.rows() == [("first", 99, 100), ("second", 99, 200)]


def test_no_change_moves_nothing_and_no_interval_is_empty(here):
    found = evenhand.compare("pig", "pig", games=500).differences()
    assert set(found["estimate"]) == {0}
    assert not found["moved"].any()
    assert ((found["low"] < 0) & (found["high"] > 0)).all()


def test_estimates_agree_with_plain_means_over_several_windows(here):
    run = evenhand.run(RIVALS, games=240_000, jobs=1)
    found = dict(run.estimates().select("metric", "estimate").rows())
    seats = run.table("seats")
    assert found["win_share.seat.3"] == pytest.approx(seats.filter(seat=3)["win"].mean())
    assert found["win_share.strategy.hold"] == pytest.approx(
        seats.filter(strategy="hold")["win"].mean()
    )
    assert found["length.mean"] == pytest.approx(run.table("games")["rounds"].mean())


def test_precision_is_met_and_a_tighter_one_tops_up(here):
    evenhand.run("pig", precision=0.03, out="twice")
    shares = evenhand.run("pig", precision=0.01, out="twice").estimates()
    shares = shares.filter(pl.col("metric").str.starts_with("win_share"))
    assert 0.008 < (shares["high"] - shares["estimate"]).max() <= 0.01
    assert_same_rows("twice", evenhand.run("pig", precision=0.01, out="once"))


def test_a_precision_past_the_cap_says_so(cli):
    done = cli("run", "pig", "--precision", 0.001, "--max-games", 2000)
    assert "2,000 games from" in done.stdout
    assert "not reached" in done.stdout


def test_capped_games_are_counted_and_win_nothing(cli, here):
    (here / "bot.py").write_text("import evenhand\n@evenhand.kernel\ndef idle():\n    return 1")
    done = cli("run", "pig", "--set", "strategies=bot.py:idle", "--games", 20, "--out", "run")
    assert "never ended" in done.stdout
    run = evenhand.open_run("run")
    found = dict(run.estimates().select("metric", "estimate").rows())
    assert (found["capped_share"], found["win_share.seat.1"]) == (1, None)
    assert run.table("seats")["win"].sum() == 0


@pytest.mark.parametrize("game", game_names())
def test_each_command_works_on_each_game(game, cli):
    counts = evenhand.describe(game)["players"][-2:]
    for command in (
        ["sweep", game, "--vary", f"players={counts[0]}..{counts[1]}"],
        ["compare", game, "--change", f"players={counts[0]}"],
        ["tournament", game],
    ):
        done = cli(*command, "--games", 60, "--jobs", 1, "--json")
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout)["estimates"]
    assert "games in 1 cell" in cli("run", game, "--dry-run", "--games", 60).stdout
    assert "win_share.seat" in cli("list", game).stdout
