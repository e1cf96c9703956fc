"""What rebalance does with sheets of Bazaar whose fair prices are known, in seeded trials."""

import pytest

import evenhand
from tests.prices.pricing import FAIR, STUDY, priced, spoiled

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("here", "no_training")]
SEEDS = range(1, 11)


def test_three_spoiled_prices_come_back_and_then_it_rests():
    def holds(seed):
        prices = spoiled(seed)
        result = evenhand.rebalance(STUDY, f"{seed}", seed=seed, set=priced(prices))
        now = FAIR | prices | {it["key"].split(".")[1]: it["after"] for it in result.changes}
        again = evenhand.rebalance(result, f"{seed}-again", seed=100 + seed)
        others = [name for name in FAIR.keys() - prices.keys() if now[name] != FAIR[name]]
        is_back = all(abs(now[name] - FAIR[name]) <= 1 for name in prices)
        return is_back and len(others) <= 1 and len(again.changes) <= 1

    assert sum(map(holds, SEEDS)) >= 0.9 * len(SEEDS)


def test_a_balanced_sheet_is_left_alone():
    assert not any(evenhand.rebalance(STUDY, f"{seed}", seed=seed).changes for seed in SEEDS)
