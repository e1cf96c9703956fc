"""The gate's four promises, by seeded simulation at the default tolerance and budget."""

from collections import Counter

import numpy as np
import pytest

from tests.gate.synthetic import CELLS, CELLS_WITH_SIDES, all_moved, one_moved, verdict

pytestmark = [
    pytest.mark.parametrize("by_setting", [False, True], ids=["code", "setting"]),
    pytest.mark.parametrize(
        ("cells", "trials"),
        [
            pytest.param(CELLS, 40, id="seats"),
            pytest.param(CELLS_WITH_SIDES, 12, id="sides"),
            pytest.param(CELLS, 1000, id="seats-long", marks=pytest.mark.slow),
            pytest.param(CELLS_WITH_SIDES, 500, id="sides-long", marks=pytest.mark.slow),
        ],
    ),
]


def shares(cells, truth_of, by_setting, trials):
    rng = np.random.default_rng(2026)
    counts = Counter(verdict(cells, truth_of(turn), by_setting, rng) for turn in range(trials))
    print(dict(counts))
    return {name: counts[name] / trials for name in ("pass", "drift")}


def test_no_false_alarm_with_every_metric_at_the_edge_of_its_tolerance(cells, by_setting, trials):
    assert shares(cells, lambda turn: all_moved(cells, 1), by_setting, trials)["drift"] <= 0.01


def test_no_pass_with_one_metric_at_its_tolerance(cells, by_setting, trials):
    assert shares(cells, lambda turn: one_moved(cells, 1, turn), by_setting, trials)["pass"] <= 0.01


def test_twice_the_tolerance_is_declared(cells, by_setting, trials):
    assert (
        shares(cells, lambda turn: one_moved(cells, 2, turn), by_setting, trials)["drift"] >= 0.95
    )


def test_an_unchanged_game_passes_on_other_deals(cells, by_setting, trials):
    assert shares(cells, lambda turn: cells, by_setting, trials)["pass"] >= 0.95
