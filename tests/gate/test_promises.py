"""The gate's four promises, by seeded simulation at the default tolerance and budget."""

from collections import Counter

import numpy as np
import pytest

from tests.gate.synthetic import CELLS, all_moved, one_moved, verdict

pytestmark = [
    pytest.mark.parametrize("by_setting", [False, True], ids=["code", "setting"]),
    pytest.mark.parametrize("trials", [40, pytest.param(1000, marks=pytest.mark.slow)]),
]


def shares(truth_of, by_setting, trials):
    rng = np.random.default_rng(2026)
    counts = Counter(verdict(truth_of(turn), by_setting, rng) for turn in range(trials))
    print(dict(counts))
    return {name: counts[name] / trials for name in ("pass", "drift")}


def test_no_false_alarm_with_every_metric_at_the_edge_of_its_tolerance(by_setting, trials):
    assert shares(lambda turn: all_moved(1), by_setting, trials)["drift"] <= 0.01


def test_no_pass_with_one_metric_at_its_tolerance(by_setting, trials):
    assert shares(lambda turn: one_moved(1, turn), by_setting, trials)["pass"] <= 0.01


def test_twice_the_tolerance_is_declared(by_setting, trials):
    assert shares(lambda turn: one_moved(2, turn), by_setting, trials)["drift"] >= 0.95


def test_an_unchanged_game_passes_on_other_deals(by_setting, trials):
    assert shares(lambda turn: CELLS, by_setting, trials)["pass"] >= 0.95
