import json

import polars as pl
import pytest

import evenhand
from sim import catalog
from sim.user_code import UserCode
from tests.docs import tutorial_game
from tests.runs import assert_same_rows


def compiled(source):
    return source.replace("def apply(", "@eh.kernel\ndef apply(").replace(
        "def hold(", "@eh.kernel\ndef hold("
    )


def test_the_tutorials_pig_plays_alike_compiled_and_gives_the_exact_answer(here):
    (here / "plain.py").write_text(tutorial_game())
    (here / "fast.py").write_text(compiled(tutorial_game()))
    assert_same_rows(evenhand.run("plain.py", games=200), evenhand.run("fast.py", games=200))
    estimates = evenhand.run("fast.py", games=200_000, jobs=1).estimates()
    found = estimates.row(by_predicate=pl.col("metric") == "win_share.seat.1", named=True)
    assert found["low"] < 0.534698 < found["high"]


@pytest.mark.parametrize("form", [str, compiled])
def test_a_fault_in_the_rules_gives_its_line(cli, here, form):
    faulty = "state.banked[state.seat + 3] += state.turn_total"
    source = tutorial_game().replace("state.banked[state.seat] += state.turn_total", faulty)
    (here / "game.py").write_text(form(source))
    done = cli("run", "game.py")
    assert done.returncode == 4
    assert "IndexError" in done.stderr and faulty in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("range(2, 5)", "range(2, 50)", "within 1 to 8"),
        ("class State(eh.BaseState)", "class State(eh.Record)", "evenhand.BaseState"),
        ("    die: eh.Stream", "    lives: int = 3\n    die: eh.Stream", "starts at zero"),
        ("score=score,", "", "score"),
        ("return state.banked[seat]", "return state.banked[seat] / 2", "must be a whole number"),
        ("    die: eh.Stream", "    die: 'Streem'", "'Streem' is not defined"),
    ],
)
def test_a_faulty_declaration(cli, here, old, new, message):
    (here / "game.py").write_text(tutorial_game().replace(old, new))
    done = cli("run", "game.py")
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize("line", ["state.banked[state.seat] += ", "state.turn_total += "])
def test_a_fraction_is_never_silently_cut_off(cli, here, line):
    source = tutorial_game().replace(line, f"{line}0.5 * ")
    (here / "fast.py").write_text(compiled(source))
    done = cli("run", "fast.py")
    assert done.returncode == 2
    assert f"{line}0.5" in done.stderr and "stores a fraction" in done.stderr
    (here / "plain.py").write_text(source)
    assert "scores are whole numbers" in cli("conform", "plain.py").stderr


def test_a_users_game_gets_every_command(cli, here):
    (here / "game.py").write_text(tutorial_game())
    (here / "study.toml").write_text(
        'game = "game.py"\ngames = 40\nstrategies = ["hold", "random"]\nrules.goal = 20'
    )
    for command in ("sweep --vary players=2,3", "compare --change players=3", "tournament"):
        folder = json.loads(cli(*command.split(), "study.toml", "--json").stdout)["folder"]
        assert cli("replay", folder, 1).returncode == 0
    assert cli("report", folder).returncode == 0
    assert cli("baseline", "study.toml", "--out", "baseline.json", "--games", 200).returncode == 0
    check = ["check", "study.toml", "--baseline", "baseline.json", "--games", 200]
    assert cli(*check).returncode == 3  # so few games can show a large drift, but not its absence
    assert cli(*check, "--set", "rules.goal=60").returncode == 1


def test_a_report_needs_no_code_and_code_in_a_run_is_never_run(cli, here):
    (here / "game.py").write_text(tutorial_game())
    evenhand.run("game.py", games=10, out="run")
    (here / "game.py").unlink()
    assert cli("report", "run").returncode == 0
    manifest = json.loads((here / "run/run.json").read_text())
    (here / "run/run.json").write_text(json.dumps({**manifest, "study_folder": "."}))
    (here / "run/game.py").write_text("open('ran', 'w')")
    assert cli("report", "run").returncode == 0
    assert cli("replay", "run", 0).returncode == 2
    assert not (here / "ran").exists()


def test_an_installed_package_is_found_by_entry_point(here, monkeypatch):
    (here / "addon.py").write_text(
        tutorial_game() + "\nBOTS = {'timid': lambda view: int(view.turn_total > 0)}"
    )
    (info := here / "addon-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: addon\nVersion: 1")
    (info / "entry_points.txt").write_text(
        "[evenhand.games]\nmy_pig = addon:GAME\n[evenhand.strategies]\nmy_pig = addon:BOTS"
    )
    monkeypatch.syspath_prepend(here)
    monkeypatch.setattr(catalog, "_installed", catalog._installed.__wrapped__)
    run = evenhand.run("my_pig", games=10, set={"strategies": ["timid", "hold"]})
    assert set(run.table("seats")["strategy"]) == {"timid", "hold"}


def test_a_file_is_the_same_code_from_a_study_in_another_folder(here):
    (here / "deep/rebalanced").mkdir(parents=True)
    (here / "link").symlink_to(here / "deep/rebalanced")
    (here / "deep/game.py").write_text("")

    def module(folder, file):
        return UserCode.gather(here / folder, [file]).module(file)

    assert module("deep/rebalanced", "../game.py") is module("deep", "game.py")
    assert (here / "deep/game.py").samefile(module("link", "../game.py").__file__)
