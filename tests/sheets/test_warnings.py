"""A warning reaches whoever reads the command's results, in whatever form."""

import json
from pathlib import Path

import pytest

from sim.study import load_study, plan_of
from sim.study.load import bundled_studies
from sim.warnings import gathered, warn

GAME = """
from dataclasses import replace
from pathlib import Path
import evenhand as eh
from sim import pig

FILE = Path(__file__).parent / "cards.csv"
COLUMNS = eh.Column("name", "", "text"), eh.Column("points", "")
GAME = replace(pig.GAME, sheets=(eh.SheetSpec("cards", "", FILE, COLUMNS),))
"""
DOUBT = "cards.csv lacks the column points"


@pytest.fixture
def mine(here):
    Path("mine.py").write_text(GAME)
    Path("cards.csv").write_text("name\nFox\n")


def times_in_json(done):
    return sum(DOUBT in text for text in json.loads(done.stdout)["warnings"])


def test_each_listener_hears_a_warning_once():
    with gathered() as outer:
        warn("a")
        with gathered() as inner:
            warn("a", "b", "b")
    warn("c")
    assert (outer, inner) == (["a", "b"], ["a", "b"])


def test_a_dry_run_gives_it(cli, mine):
    assert times_in_json(cli("audit", "mine.py", "--games", 8, "--dry-run", "--json")) == 1


def test_a_run_gives_it_once_and_keeps_it_for_later_commands(cli, mine):
    assert cli("run", "mine.py", "--games", 8, "--out", "run").stdout.count(DOUBT) == 1
    assert times_in_json(cli("replay", "run", 0, "--json")) == 1
    cli("report", "run")
    assert DOUBT in Path("run/report.html").read_text("utf-8")


def test_an_error_gives_it(cli, mine):
    done = cli("run", "mine.py", "--set", "cards.Owl.points=1", "--json")
    assert (done.returncode, times_in_json(done), done.stderr.count(DOUBT)) == (2, 1, 1)


def test_no_bundled_study_gives_one():
    with gathered() as warnings:
        for name in bundled_studies():
            plan_of(load_study(name).unswept())
    assert warnings == []
