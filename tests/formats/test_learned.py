"""Weights and audits, in archives that are named for their versions and never recorded again.

Each has weights for `stall`, a small game that declares its parts, a study that seats them, that
study's run with its --json, and an audit. The first has the same, but for an audit, of `auction`,
which uses the kit.
"""

import json
import shutil
from pathlib import Path

import pytest

import evenhand
from sim.learning.weights import weights_in
from tests.formats.test_released import assert_rows_kept, read
from tests.runs import rows_of

ARCHIVES = FIRST, SECOND = "weights_1_audit_2", "weights_2_audit_3"


@pytest.fixture(params=ARCHIVES)
def stored(here, request):
    shutil.unpack_archive(Path(__file__).with_name(f"{request.param}.tar.xz"), filter="data")


@pytest.mark.parametrize(
    ("stored", "game"),
    [(FIRST, "stall"), (FIRST, "auction"), (SECOND, "stall")],
    indirect=["stored"],
)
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
    before = weights_in(Path("stall.weights").read_bytes()).games
    trained = evenhand.train("stall.py", "more.weights", start="stall.weights", games=20, jobs=1)
    assert trained.games == before + 20 and trained.win_share.low > 0.8  # they won 91% as stored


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
