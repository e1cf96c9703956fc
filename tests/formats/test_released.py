"""The two promises, against what release 0.1.0 itself wrote. release_0.1.0.tar.xz never changes.

For each game the archive has a run folder, an audit and a baseline (Pig's is in tests/gate), and
the --json of that run, that audit and a run of a bot from user/. It also has what user/script.py
wrote, and every public name and flag.
"""

import json
import runpy
import shutil
import tarfile
from pathlib import Path

import pandas
import pytest
import typer

import evenhand
from evenhand._cli.commands import app
from tests.formats import surface

HERE = Path(__file__).parent
GAMES = ["pig", "nobel_run", "spyfall", "xalapa"]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(HERE / "release_0.1.0.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def read(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def assert_rows_kept(then, now):
    """Rows and fields may have been added."""
    by_name = {(row["cell"], row.get("metric") or row["strategy"]): row for row in now}
    assert then
    for row in then:
        today = by_name[row["cell"], row.get("metric") or row["strategy"]]
        assert {field: today[field] for field in row} == pytest.approx(row)


@pytest.mark.parametrize("game", GAMES)
def test_a_run_folder_opens_whole(released, game):
    folder = released / game / "run"
    run = evenhand.open_run(folder)
    assert {*run.tables} == {
        it.name for it in folder.iterdir() if it.is_dir() and it.name[0] != "."
    }
    for name in run.tables:
        assert run.table(name).shape == pandas.read_parquet(folder / name).shape
    assert_rows_kept(read(released / game / "run.json")["estimates"], run.estimates().to_dicts())
    assert "game 3" in evenhand.replay(run, 3)  # which compares today's play with the stored rows


@pytest.mark.parametrize("game", GAMES)
def test_an_audit_opens_whole(released, game):
    folder = released / game / "audit"
    then = read(released / game / "audit.json")
    (folder / "report.html").unlink()
    assert "<svg" in evenhand.report(folder).read_text(encoding="utf-8")
    now = read(folder / "findings.json")
    for state in ("findings", "fine", "undecided"):
        assert {it["key"] for it in now[state]} == {it["key"] for it in then[state]}


@pytest.mark.parametrize("game", GAMES[1:])
def test_an_unchanged_game_passes_its_baseline(released, here, game):
    # With a budget of one deal, only the fingerprint can pass.
    found = evenhand.check(game, released / game / "baseline.json", games=1, jobs=1)
    assert found.verdict == "pass", str(found)


@pytest.mark.parametrize("game", GAMES)
def test_a_users_bot_plays_as_it_did(released, cli, game):
    shutil.copytree(HERE / "user", "user")
    line_up = f"strategies=user/bots.py:{game}_bot,random"
    done = cli("run", game, "--games", 4, "--jobs", 1, "--set", line_up, "--json")
    then, now = read(released / game / "bot.json"), json.loads(done.stdout)
    assert then.keys() <= now.keys()
    assert_rows_kept(then["estimates"], now["estimates"])


def test_a_users_game_and_script_give_what_they_gave(released, here):
    shutil.copytree(HERE / "user", here, dirs_exist_ok=True)
    shutil.copy(released / "ferry.json", here)
    runpy.run_path("script.py")
    then, now = read(released / "answers.json"), read("answers.json")
    for table in ("sweep", "compare", "tournament"):
        assert_rows_kept(then[table], now[table])
    assert then["conform"].items() <= now["conform"].items()
    for answer in ("tips", "tune", "check"):
        assert now[answer] == then[answer]


def test_every_name_keeps_its_arguments(released):
    today = surface.names()
    for name, then in read(released / "surface.json")["names"].items():
        now = today[name]
        assert now.get("value") == then.get("value"), name
        if "arguments" in then:
            assert now["in_order"][: len(then["in_order"])] == then["in_order"], name
            assert {*now["required"]} <= {*then["required"]}, name
            assert {*then["arguments"]} <= {*now["arguments"]}, name
            assert {*then["members"]} <= {*now["members"]}, name


def test_every_command_keeps_its_flags(released):
    commands = typer.main.get_group(app).commands
    for name, flags in read(released / "surface.json")["flags"].items():
        assert {*flags} <= {flag for it in commands[name].params for flag in it.opts}, name
