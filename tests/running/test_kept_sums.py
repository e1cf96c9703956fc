"""Workers add up their own parts, and a summary gives what the rows would."""

import math

import numpy as np
import pytest

import evenhand
from evenhand._commands.playing import open_study, play
from reports.measure.folder import RunFolder
from reports.measure.kept import added, kept_of
from reports.measure.metrics import metrics
from sim.runner import coordinator
from sim.runner.coordinator import Machines
from sim.study import plan_of
from tests.runs import parts


def test_a_total_is_exact_however_the_deals_are_cut():
    chance = np.random.default_rng(1)
    totals = chance.integers(0, 9, 5000) / 3 * 10.0 ** chance.integers(-6, 6, 5000)
    by_deal = np.array([totals, np.ones(5000)])
    for pieces in 1, 7, 50:
        kept = [kept_of({"a": it}) for it in np.array_split(by_deal, pieces, axis=1)]
        sums = added(kept)["a"]
        assert sums.sums.tolist() == [math.fsum(totals), 5000]
        assert sums.products[0, 0] == math.fsum(totals**2)
        assert (sums.least[0], sums.most[0]) == (totals.min(), totals.max())


@pytest.mark.parametrize("game", ["nobel_run", "spyfall"])
def test_metrics_read_no_rows_and_agree_with_them(game, here, monkeypatch):
    plan, machines = plan_of(open_study(game, games=101)), Machines(jobs=1, chunk_games=24)
    coordinator.play(plan, here / "no sums", machines)
    expected = metrics(RunFolder("no sums"), 0)
    run = play(plan, "sums", machines)
    assert metrics(run, 0, 7) == metrics(RunFolder("no sums"), 0, 7)  # which ends inside a part
    monkeypatch.delattr(RunFolder, "read")
    found = metrics(run, 0)
    assert found.keys() == expected.keys()
    for name, it in found.items():
        other = expected[name]
        assert (it.games, it.deals) == (other.games, other.deals)
        assert (it.value, it.low, it.high) == pytest.approx((other.value, other.low, other.high))


@pytest.mark.parametrize("table", ["seats", "totals"])
def test_a_lost_file_is_an_error_and_never_fewer_rows(here, table):
    play(plan_of(open_study("nobel_run", games=16)), "run", Machines(jobs=1, chunk_games=8))
    (here / "run" / table / parts("run")[1].name).unlink()
    with pytest.raises(evenhand.InputError, match="missing or damaged"):
        evenhand.open_run("run").estimates()
