"""The intervals cover the truth as often as they claim, on synthetic deals."""

import math

import numpy as np
import pytest
from scipy import stats

from evenhand._commands.playing import PILOT_DEALS, deals_needed
from reports.measure.intervals import Estimate, family_level
from reports.measure.ratings import ELO_SCALE, rate
from reports.measure.sums import Sums

REPEATS = 1000
LEAST_COVERAGE = 0.93  # 95%, less three standard errors of this many repeats


def estimate(*columns, weights=(1,), **kind):
    deals = len(columns[0])
    return Sums.of(np.array(columns, float)).estimate(weights, games=deals, deals=deals, **kind)


def share(events, deals):
    return estimate(np.arange(deals) < events, np.ones(deals))


def covers(found, truth):
    return found.low <= truth <= found.high


def coverage(draw, truth):
    random = np.random.default_rng(1)
    return np.mean([covers(draw(random), truth) for _ in range(REPEATS)])


@pytest.mark.parametrize(("events", "deals"), [(0, 20), (1, 29), (15, 148), (81, 263), (29, 29)])
def test_one_game_a_deal_gives_wilsons_interval_and_half_a_game(events, deals):
    wilson = stats.binomtest(events, deals).proportion_ci(method="wilson")
    found = share(events, deals)
    assert found.low == pytest.approx(max(wilson.low - 0.5 / deals, 0))
    assert found.high == pytest.approx(min(wilson.high + 0.5 / deals, 1))


@pytest.mark.parametrize("expected", [0, 0.2, 1, 3, 10, 250])
def test_rare_events_exactly(expected):
    deals = 500
    events = np.arange(deals + 1)
    covered = [covers(share(count, deals), expected / deals) for count in events]
    assert stats.binom.pmf(events, deals, expected / deals) @ covered >= 0.95


@pytest.mark.parametrize("expected", [0, 1, 3, 10])
@pytest.mark.parametrize("upward", [1.0, 0.5])
def test_a_paired_difference_in_which_few_deals_differ(expected, upward):
    deals = 1000

    def draw(random):
        first = random.random(deals) < 0.3
        differs, is_up = random.random(deals) < expected / deals, random.random(deals) < upward
        first, second = np.where(differs, ~is_up, first), np.where(differs, is_up, first)
        found = estimate(first, np.ones(deals), second, np.ones(deals), weights=(-1, 1))
        assert -1 <= found.low < found.high <= 1
        return found

    assert coverage(draw, expected / deals * (2 * upward - 1)) >= LEAST_COVERAGE


def test_games_of_a_deal_that_depend_on_each_other_and_are_sometimes_capped():
    def draw(random):
        finished = random.binomial(4, 0.8, 1000)
        return estimate(random.binomial(finished, random.beta(0.3, 0.9, 1000)), finished)

    assert LEAST_COVERAGE <= coverage(draw, 0.25) <= 0.975


@pytest.mark.parametrize(("deals", "most"), [(2, 1), (10, 1), (100, 1), (5000, 0.975)])
def test_the_mean_of_a_skewed_length(deals, most):
    def draw(random):
        return estimate(random.geometric(0.1, deals), np.ones(deals), is_share=False)

    assert LEAST_COVERAGE <= coverage(draw, 10) <= most


def test_pairing_narrows_the_interval_by_what_theory_says():
    random, deals = np.random.default_rng(1), 20_000
    luck = random.normal(0, 3, deals)
    first, second = luck + random.normal(0, 1, (2, deals))
    found = estimate(first, np.ones(deals), second, np.ones(deals), weights=(-1, 1), is_share=False)
    assert found.error == pytest.approx(math.sqrt(2 / deals), rel=0.03)
    assert found.unpaired_error == pytest.approx(math.sqrt(20 / deals), rel=0.03)


def test_nothing_finished_is_undefined():
    found = estimate(np.zeros(5), np.zeros(5))
    assert (found.value, found.low, found.high, str(found)) == (None, None, None, "undefined")
    assert not found.differs_from(0.5)


def test_a_family_rings_rarely_and_finds_a_planted_effect():
    random, level, deals = np.random.default_rng(1), family_level(43), 400
    rings = np.array([share(count, deals).at(level).differs_from(0.25) for count in range(deals)])
    assert rings[random.binomial(deals, 0.25, (REPEATS, 43))].any(axis=1).mean() <= 0.05
    assert rings[random.binomial(deals, 0.38, REPEATS)].mean() >= 0.95


@pytest.mark.parametrize("truth", [0.002, 0.05, 0.5])
def test_stopping_at_a_precision_keeps_the_coverage(truth):
    def draw(random):
        deals, events, wanted = 0, 0, PILOT_DEALS
        while wanted > deals:
            events, deals = events + random.binomial(wanted - deals, truth), wanted
            found = share(events, deals)
            wanted = deals_needed([found], deals, 0.012)
        assert found.margin <= 0.012
        return found

    assert coverage(draw, truth) >= LEAST_COVERAGE


def test_ratings_cover_the_true_strengths():
    truth = np.array([120.0, 0.0, -120.0])
    chances = 1 / (1 + np.exp((truth[None, :] - truth[:, None]) / ELO_SCALE))
    random, covered = np.random.default_rng(1), []
    for _ in range(200):
        upper = np.triu(random.binomial(5, chances, (100, 3, 3)), 1)
        blocks = upper + np.triu(5 - upper, 1).swapaxes(1, 2)
        covered += [covers(it, truth[int(it.strategy)]) for it in rate(list("012"), blocks)]
    assert 0.92 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [(0.29112, 0.00095, "29.11% (28.92 to 29.30)"), (0.29112, 0.004, "29.1% (28.3 to 29.9)")],
)
def test_digits_follow_the_interval(value, error, text):
    assert str(Estimate(value, 1, 1, error=error, effective_deals=1e7)) == text
