import polars as pl
import pytest

import evenhand
from sim.catalog import find_game
from sim.declared.stored import declared_in
from sim.engine.winning import reward_kernel
from sim.store.manifest import Manifest
from tests.declared.making import TEAMS, played, written

SIDES = 'sides=eh.Sides(["loyal", "traitor"], of=side_of),'


def test_declaring_sides_changes_no_deal_and_no_win(here):
    declared = played(written(here, TEAMS), 100)("seats")
    bare = played(written(here, TEAMS, {SIDES: ""}), 100)("seats")
    kept = [column for column in bare.columns if column != "halfway"]
    assert declared.select(kept).equals(bare.select(kept))
    assert "side" not in bare.columns


def test_a_side_wins_whole_and_only_two_sides_can_tie(here):
    table = played(written(here, TEAMS), 200, rules={"rounds": 2})
    seats = table("seats").join(table("games").select("game", "winning_sides"), on="game")
    by_points = {2: (1.0, 1), 1: (0.5, 2), 0: (0.0, 1)}
    assert {*seats.select("score", "side_win", "winning_sides").rows()} == {
        (points, *result) for points, result in by_points.items()
    }
    sides = table("sides")
    assert {*sides.select("side", "seats", "round").rows()} == {("loyal", 3, 0), ("traitor", 1, 0)}
    assert sides.group_by("game").agg(pl.col("win").sum())["win"].to_list() == [1.0] * 200
    assert seats.filter(side="traitor")["seat"].n_unique() == 4


def test_the_lead_is_held_by_sides(here):
    """Of three tosses, the first decides the halfway lead. It changes only if that side loses."""
    table = played(written(here, TEAMS), 200)
    seats = table("seats").join(table("games").select("game", "lead_changes"), on="game")
    assert {*seats["halfway"]} == {1, -1}
    assert seats.group_by("game", "side").agg(pl.col("halfway").n_unique())["halfway"].max() == 1
    leaders = seats.filter(halfway=1)
    assert (leaders["lead_changes"] == 1 - leaders["side_win"]).all()


def test_a_cooperative_table_wins_or_loses_as_one(here):
    coop = 'sides=eh.Sides(["table"], target=0.4), wins=lambda s, r, seat: s.points[0] >= 2,'
    table = played(written(here, TEAMS, {SIDES: coop}), 400)
    assert {*table("games").select("winners", "winning_sides").rows()} == {(4, 1), (0, 0)}
    assert table("sides")["win"].mean() == pytest.approx(0.5, abs=0.08)
    assert {*table("seats")["halfway"]} == {0}
    sides = declared_in(Manifest.read(table.path).facts).sides
    assert sides.is_cooperative and sides.target == 0.4


def test_sides_that_last_a_round_have_a_row_in_each(here):
    wins_round = "of=side_of, wins_round=lambda s, r, seat: side_of(s, r, seat) == s.last"
    table = played(written(here, TEAMS, {"of=side_of": wins_round}), 50)
    traitors = table("sides").filter(side="traitor")
    assert traitors["round"].to_list() == [1, 2, 3] * 50
    won = traitors.group_by("game", maintain_order=True).agg(pl.col("win").sum())["win"]
    scores = table("seats").group_by("game", maintain_order=True).agg(pl.col("score"))["score"]
    assert all(
        sorted(row) == sorted([rounds] + [3 - rounds] * 3)
        for rounds, row in zip(won, scores.to_list(), strict=True)
    )
    assert "side" not in table("seats").columns


def test_nobody_wins_a_capped_game(here):
    table = played(written(here, TEAMS, {SIDES: SIDES + " most_moves=2,"}), 5)
    assert {*table("sides").select("outcome", "win").rows()} == {("capped", 0.0)}


@pytest.mark.parametrize(
    ("sides", "points", "rewards"),
    [
        (SIDES, [2, 1], [1, 0, 1, 1]),
        (SIDES, [0, 3], [0, 1, 0, 0]),
        (SIDES, [1, 1], [0.5] * 4),
        ("", [2, 1], [1 / 3, 0, 1 / 3, 1 / 3]),
    ],
)
def test_the_reward(here, sides, points, rewards):
    game = find_game(written(here, TEAMS, {SIDES: sides}))
    state = game.state(traitor=1, points=points, outcome=evenhand.FINISHED)
    reward = reward_kernel(game)
    assert [reward(state, game.rules(players=4), seat, 1) for seat in range(4)] == rewards


def test_a_side_that_is_not_among_the_names_stops_the_run(here):
    game = written(here, TEAMS, {"of=side_of": "of=lambda state, rules, seat: seat"})
    with pytest.raises(evenhand.RunError, match="an index into its names"):
        played(game, 5)


def test_a_replay_names_the_sides(here):
    table = played(written(here, TEAMS), 5)
    winner = table("sides").filter(game=3, win=1.0)["side"].item()
    traitor = table("seats").filter(game=3, side="traitor")["seat"].item()
    story = evenhand.replay(table.path, 3)
    assert f"Seat {traitor} (random): side traitor." in story
    assert story.endswith(f'Side "{winner}" wins.')
