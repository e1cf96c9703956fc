"""Stored games are reused only if they are whole, and would be played the same today."""

import json
import shutil
from pathlib import Path

import pytest

import evenhand
from evenhand._commands.playing import open_study, play
from sim.runner.coordinator import Machines
from sim.study import plan_of
from tests.docs import tutorial_game
from tests.runs import assert_same_rows, parts, snapshot

BOT = """
import os, random
from pathlib import Path

NERVE = int((Path(__file__).parent / "nerve.txt").read_text())
turns = []

def from_a_file(view):
    return int(view.turn_total >= NERVE)

def from_the_environment(view):
    return int(view.turn_total >= int(os.environ["NERVE"]))

def by_the_random_module(view):
    return int(random.random() < 0.3)

def with_a_global(view):
    turns.append(1)
    return int(view.turn_total >= len(turns) % 13)
"""


@pytest.fixture
def study(here):
    """Of a quick plain game, with the bot that is named."""
    (here / "game.py").write_text(tutorial_game())
    (here / "bot.py").write_text(BOT)
    (here / "nerve.txt").write_text("10")

    def write(bot="from_a_file"):
        (here / "study.toml").write_text(
            f'game = "game.py"\nstrategies = ["bot.py:{bot}", "hold"]\nrules.goal = 15\n'
            "games = 60\ncheck.tolerance = 0.2"
        )
        return "study.toml"

    return write


def run_json(cli, *arguments):
    done = cli(*arguments, "--jobs", 1, "--json")
    return json.loads(done.stdout), done.stderr


def test_an_edited_data_file_starts_a_new_folder_and_spares_the_old(cli, here, study):
    first, said = run_json(cli, "run", study())
    assert said == ""
    assert first["warnings"] == []
    stored = snapshot(first["folder"])
    (here / "nerve.txt").write_text("2")
    second, said = run_json(cli, "run", study(), "--games", 80)
    assert "no longer plays as it did" in said
    assert snapshot(first["folder"]) == stored
    assert_same_rows(second["folder"], evenhand.run(study(), games=80, out="fresh"))

    for nerve, expected in ("2", second), ("10", first):
        (here / "nerve.txt").write_text(nerve)
        again, said = run_json(cli, "run", study())
        assert (again["folder"], again["estimates"]) == (expected["folder"], expected["estimates"])
        assert said.startswith("Reusing") and said.count("\n") == 1


def test_a_named_folder_is_refused_and_never_mixed(cli, here, study):
    evenhand.run(study(), out="mine")
    (here / "nerve.txt").write_text("2")
    before = snapshot(here)
    for more in ["--games", 200], ["--precision", 0.05]:
        done = cli("run", study(), "--out", "mine", *more)
        assert done.returncode == 2
        assert "bot.py:from_a_file" in done.stderr
    assert snapshot(here) == before


def test_a_change_in_one_cell_of_a_sweep_is_seen(here, study):
    vary = {"strategies": [["hold"], ["bot.py:from_a_file"], ["random"]]}
    first = evenhand.sweep(study(), vary, games=20)
    (here / "nerve.txt").write_text("2")
    assert evenhand.sweep(study(), vary, games=20).path != first.path


def test_kept_workers_see_a_new_file_and_a_new_environment(here, study, monkeypatch):
    both = {"strategies": ["bot.py:from_a_file", "bot.py:from_the_environment"]}
    for name, in_file, in_environment in ("a", "10", "10"), ("b", "2", "10"), ("c", "2", "3"):
        (here / "nerve.txt").write_text(in_file)
        monkeypatch.setenv("NERVE", in_environment)
        play(plan_of(open_study(study(), both)), name, Machines(jobs=2, chunk_games=20))
        assert_same_rows(name, evenhand.run(study(), set=both, out=f"{name}-here", jobs=1))


def test_check_judges_todays_games_in_a_folder_that_it_has_used(cli, here, study):
    cli("baseline", study(), "--out", "baseline.json", "--jobs", 1)
    check = ["check", study(), "--baseline", "baseline.json", "--seed", 5, "--out", "games"]
    assert cli(*check).returncode == 0
    assert "all were played again" in cli(*check).stderr
    stored = snapshot("games")
    (here / "nerve.txt").write_text("0")
    assert cli(*check).returncode == 1
    assert snapshot("games") == stored


def test_an_audit_is_kept_whole_and_played_anew(cli, here, study):
    def audit(**more):
        return evenhand.audit(study(), only="seats", games=40, jobs=1, **more).path

    first = audit()
    assert audit() == first
    stored = snapshot(first)
    (here / "nerve.txt").write_text("2")
    with pytest.raises(evenhand.InputError, match="no longer plays"):
        audit(out=first)
    assert audit() != first
    assert snapshot(first) == stored


@pytest.mark.parametrize("bot", ["by_the_random_module", "with_a_global"])
def test_games_that_do_not_repeat_are_warned_of_and_still_play(cli, study, bot):
    printed, _ = run_json(cli, "run", study(bot), "--precision", 0.025)
    assert printed["cells"][0]["games"] > 1000  # it topped up its own games
    (warning,) = printed["warnings"]
    assert f"bot.py:{bot} do not repeat" in warning
    assert "do not repeat" in evenhand.report(printed["folder"]).read_text(encoding="utf-8")


def flip_a_bit(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 8] ^= 1
    file.write_bytes(content)


@pytest.mark.parametrize("table", ["games", "seats", "progress"])
@pytest.mark.parametrize(
    "damage", [Path.unlink, flip_a_bit, lambda file: file.write_bytes(file.read_bytes()[:100])]
)
def test_a_damaged_part_is_played_again_and_no_other(here, table, damage):
    def play_into(folder):
        play(plan_of(open_study("nobel_run", games=24)), folder, Machines(jobs=1, chunk_games=8))

    play_into("whole")
    shutil.copytree("whole", "run")
    damaged, *others = parts("run")
    times = [part.stat().st_mtime_ns for part in others]
    damage(here / "run" / table / damaged.name)
    damage(here / "run" / table / "columns.parquet")
    play_into("run")
    assert_same_rows("run", "whole")
    assert [part.stat().st_mtime_ns for part in others] == times


def test_what_a_file_manager_leaves_is_no_obstacle(here, study):
    for folder in "run", "audit":
        (here / folder).mkdir()
        for name in ".DS_Store", "Thumbs.db", "desktop.ini":
            (here / folder / name).write_text("x")
    evenhand.audit(study(), only="seats", games=20, out="audit", jobs=1)
    evenhand.run(study(), out="run", games=20)
    for name in ".DS_Store", f"._{parts('run')[0].name}":
        (here / "run/games" / name).write_text("x")
    assert evenhand.run(study(), out="run").table("games").height == 60
    assert (here / "run/.DS_Store").exists()
