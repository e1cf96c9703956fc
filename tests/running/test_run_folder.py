import itertools
import json
import shutil
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import evenhand
from evenhand._commands.playing import play
from sim.catalog import game_names
from sim.runner.coordinator import Machines
from sim.store.writer import writing
from sim.study import load_study, plan_of
from tests.runs import RIVALS, assert_same_rows, parts, snapshot


@pytest.mark.parametrize("game", game_names())
def test_rows_depend_on_neither_jobs_nor_chunks(game, here):
    plan = plan_of(load_study({"game": game, "games": 203, "detail_deals": 30}))
    play(plan, "one", Machines(jobs=1))
    play(plan, "two", Machines(jobs=2, chunk_games=23))
    assert len(parts("two")) > len(parts("one"))
    assert_same_rows("one", "two")
    manifest = json.loads(Path("two/run.json").read_text(encoding="utf-8"))
    for name, table in manifest["facts"]["tables"].items():
        frame = pd.read_parquet(f"two/{name}")
        assert list(frame.columns) == list(table["columns"])
        assert all(column["meaning"] for column in table["columns"].values())
        assert not frame.isna().any().any()
        if name == "tosses":  # which only an audit makes
            assert frame.empty
        else:
            assert frame["deal"].max() == 29 if table["detail"] else frame["game"].max() == 202


def test_wins_sum_to_one_and_the_winner_has_the_best_score(here):
    seats = evenhand.run(RIVALS, games=600).table("seats")
    games = seats.group_by("game").agg(
        pl.col("win").sum(), best=pl.col("win").get(pl.col("score").arg_max())
    )
    assert games["win"].to_list() == games["best"].to_list() == [1.0] * 600


def test_a_top_up_completes_the_last_deal(here):
    run = evenhand.run(RIVALS, games=7, out="topped")
    assert run.table("games").height == 7
    assert set(run.estimates()["games"]) == {6}
    assert evenhand.run(RIVALS, games=100, out="topped").is_finished
    assert_same_rows("topped", evenhand.run(RIVALS, games=100, out="whole"))


def test_a_repeat_plays_nothing_and_an_edit_starts_a_new_folder(here):
    first = evenhand.run("pig", games=50)
    before = [part.stat().st_mtime_ns for part in parts(first)]
    assert evenhand.run("pig", games=20).path == first.path
    assert [part.stat().st_mtime_ns for part in parts(first)] == before
    assert evenhand.run("pig", games=50, set={"rules.goal": 50}).path != first.path


def test_a_value_added_to_a_sweep_plays_only_the_new_cell(here):
    first = evenhand.sweep("pig", {"players": [2, 4]}, games=50)
    before = {part: part.stat().st_mtime_ns for part in parts(first)}
    second = evenhand.sweep("pig", {"players": [2, 3, 4]}, games=50)
    assert second.path == first.path
    assert second.table("cells").rows() == [(0, 2), (1, 4), (2, 3)]
    assert {part: part.stat().st_mtime_ns for part in before} == before
    assert second.table("seats", pandas=True).groupby("players")["seat"].max().tolist() == [2, 3, 4]


def test_a_folder_with_anything_else_is_left_untouched(cli, here):
    (here / "notes").mkdir()
    (here / "notes/mine.txt").write_text("keep")
    evenhand.run("pig", games=10, out="other")
    before = snapshot(here)
    assert cli("run", "pig", "--out", "notes").returncode == 2
    assert cli("run", "pig", "--out", "notes/mine.txt").returncode == 2
    refused = cli("run", "pig", "--out", "other", "--set", "rules.goal=50")
    assert refused.returncode == 2
    assert "rules.goal went from 100 to 50" in refused.stderr
    assert cli("run", "pig", "--dry-run").returncode == 0
    assert snapshot(here) == before


def test_a_second_writer_is_refused(cli, here):
    with writing(here / "run", plan_of(load_study("pig"))):
        refused = cli("run", "pig", "--out", "run")
    assert refused.returncode == 2
    assert "another command is writing" in refused.stderr


def test_gaps_are_filled_and_until_then_the_run_says_it_is_unfinished(cli, here):
    plan = plan_of(load_study({**RIVALS, "games": 120}))
    play(plan, "whole", Machines(jobs=1, chunk_games=24))
    shutil.copytree("whole", "broken")
    parts("broken")[2].unlink()  # its seats/ file stays, as after a kill between two renames
    broken = evenhand.open_run("broken")
    assert not broken.is_finished
    assert broken.table("seats").height == 96 * 4
    assert set(broken.estimates()["games"]) == {48}
    assert "unfinished" in evenhand.report("broken").read_text(encoding="utf-8")
    play(plan, "broken", Machines(jobs=1, chunk_games=6))
    assert_same_rows("whole", "broken")


@pytest.mark.parametrize(("content", "message"), [('{"format": 2}', "Upgrade"), ("{", "damaged")])
def test_a_manifest_that_cannot_be_read(cli, here, content, message):
    (here / "run.json").write_text(content)
    done = cli("report", ".")
    assert done.returncode == 2
    assert message in done.stderr


def test_json_is_one_object_with_the_frames_rows(cli):
    printed = json.loads(cli("run", "pig", "--games", 100, "--json").stdout)
    assert printed["estimates"] == evenhand.open_run(printed["folder"]).estimates().to_dicts()


def test_a_folder_with_odd_characters(here):
    run = evenhand.run("pig", games=10, out="a [b] *ñ/cell=3")
    assert run.table("games")["cell"].to_list() == [0] * 10


def test_replay_ends_on_the_stored_result(here):
    run = evenhand.run(RIVALS, games=20)
    seats = run.table("seats").filter(game=13)
    *_, scores, verdict = evenhand.replay(run, 13).splitlines()
    for seat in seats.iter_rows(named=True):
        name = f"Seat {seat['seat']} ({seat['strategy']})"
        assert f"{name} {seat['score']}" in scores
        assert (name in verdict) == (seat["win"] == 1)


def test_halfway_and_lead_changes_agree_with_the_rounds_scores(here):
    run = evenhand.run("nobel_run", games=60)
    seats = run.table("seats")
    for game in run.table("games").iter_rows(named=True):
        rounds = run.table("progress").filter(game=game["game"]).sort("round", "seat")
        scores = rounds["prestige"].reshape((-1, 4)).to_list()
        leaders = [it.index(max(it)) for it in scores if it.count(max(it)) == 1]
        assert game["lead_changes"] == sum(a != b for a, b in itertools.pairwise(leaders))
        half = scores[game["rounds"] // 2 - 1]
        expected = [(half.count(it) == 1) * ((it == max(half)) - (it == min(half))) for it in half]
        assert seats.filter(game=game["game"])["halfway"].to_list() == expected
