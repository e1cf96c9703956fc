"""Weights of format 1, and an audit of format 2. weights_1_audit_2.tar.xz is never recorded again.

It has two small games: `stall`, which declares its parts, and `auction`, which uses the kit. Each
has weights, a study that seats them, and that study's run with its --json. The audit is of `stall`.
"""

import json
import shutil
from pathlib import Path

import pytest

import evenhand
from tests.formats.test_released import assert_rows_kept, read
from tests.runs import rows_of


@pytest.fixture
def stored(here):
    shutil.unpack_archive(Path(__file__).with_name("weights_1_audit_2.tar.xz"), filter="data")


@pytest.mark.parametrize("game", ["stall", "auction"])
def test_weights_play_the_games_that_they_played(stored, cli, game):
    done = cli("run", f"{game}.toml", "--jobs", 1, "--out", "again", "--json")
    assert_rows_kept(read(f"{game}.json")["estimates"], json.loads(done.stdout)["estimates"])
    today = rows_of("again")
    for name, then in rows_of(game).items():
        assert today[name].select(then.columns).equals(then), name


def test_a_run_holds_its_own_weights(stored):
    Path("stall.weights").unlink()
    assert "(learned) buys" in evenhand.replay("stall", 0)  # which compares with the stored rows


def test_weights_can_be_trained_further(stored):
    trained = evenhand.train("stall.py", "more.weights", start="stall.weights", games=20, jobs=1)
    assert trained.games == 1520 and trained.win_share.low > 0.8  # they won 91% as stored


def test_an_audit_opens_whole(stored):
    def estimates():
        found = read("audit/findings.json")
        checks = (it for state in ("findings", "fine", "undecided") for it in found[state])
        return {it["key"]: it["estimate"] for it in checks}

    then = estimates()
    Path("audit/report.html").unlink()
    page = evenhand.report("audit").read_text(encoding="utf-8")
    assert "Too many games end in a tie" in page and "<svg" in page
    assert then and estimates() == pytest.approx(then)
