"""What the first release stored opens today. format_1.zip is never recorded again."""

import json
import shutil
from pathlib import Path

import pandas
import pytest

import evenhand


@pytest.fixture
def stored(here):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"))
    return here


def test_a_run_folder(stored):
    run = evenhand.open_run("run")
    assert run.is_finished
    assert run.tables == ["cells", "games", "seats", "cards", "market", "progress", "totals"]
    for name in run.tables:
        assert run.table(name).shape == pandas.read_parquet(f"run/{name}").shape
    seats = pandas.read_parquet("run/seats")
    (estimate,) = run.estimates().filter(metric="win_share.strategy.Año")["estimate"]
    assert estimate == seats[seats.strategy == "Año"].win.mean()
    assert "cards.Postdoc.cost_money = 5" in evenhand.report(run).read_text(encoding="utf-8")


def test_an_audit(stored):
    def estimates():
        found = json.loads(Path("audit/findings.json").read_text(encoding="utf-8"))
        return {it["key"]: it["estimate"] for it in found["fine"] + found["undecided"]}

    then = estimates()
    Path("audit/findings.json").unlink()
    assert "rules.goal went from 100 to 20" in evenhand.report("audit").read_text(encoding="utf-8")
    assert then and estimates() == pytest.approx(then)
