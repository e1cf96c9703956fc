"""From gains to prices, where the gains are made up to lie on a known curve."""

from dataclasses import replace

import numpy as np
import pytest

from reports.any_game.components.prices.appraisal import Appraisal
from reports.any_game.components.prices.appraiser import Appraiser, Limits
from reports.any_game.components.prices.gains import Demand, Gains
from reports.any_game.components.prices.peers import Peers
from reports.any_game.components.stock import Component
from reports.measure.intervals import Span
from sim.declared import Components

FAIR = np.array([2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 10])
LUCK = 0.003


def appraised(prices, gains, scoring=(), declined=(), costs=("cost",)):
    kind, count = Components("card", "cards", costs=costs, better=["points"]), len(prices)
    cards = {
        at: Component(kind, f"C{at}", {"name": f"C{at}", "cost": int(price), "points": 1})
        for at, price in enumerate(prices)
    }
    demands = [
        Demand(
            np.arange(-3.0, 4), np.full(7, 0.02 if at in declined else 1), 1000, 1, at in scoring
        )
        for at in cards
    ]
    seen = gains + LUCK * np.random.default_rng(1).normal(size=count)
    effects = np.stack([seen, np.zeros(count)], axis=1).ravel()
    measured = Gains(demands, effects, np.diag(np.tile([LUCK, LUCK / 6], count) ** 2), True)
    appraiser = Appraiser(measured, Peers(cards, measured), Limits(1, 0.02, 0.9998), True, True)
    unknown = Span(None, 1, 1, is_share=False, is_difference=True)
    return [appraiser.appraised(Appraisal([it], unknown, 1), at) for at, it in cards.items()]


def flagged(appraisals):
    return {at: it.verdict for at, it in enumerate(appraisals) if it.verdict in ("strong", "weak")}


@pytest.mark.parametrize("gains", [0.03 * FAIR, 0.02 * (FAIR + 3), 0.005 * FAIR**2])
def test_every_card_on_one_curve_is_fair_whatever_its_shape(gains):
    for found, fair in zip(appraised(FAIR, gains), FAIR, strict=True):
        assert found.verdict == "fair" and found.fair_price.low <= fair <= found.fair_price.high


def test_dear_cards_that_cost_too_much_do_not_make_the_dearest_seem_cheap():
    prices = FAIR.copy()
    prices[[3, 9, 11]] = 7, 10, 11
    found = appraised(prices, 0.03 * FAIR)
    assert flagged(found) == dict.fromkeys([3, 9, 11], "weak")
    assert all(abs(it.crossing - fair) <= 1 for it, fair in zip(found, FAIR, strict=True))


@pytest.mark.parametrize("scoring", [[5], [0, 5, 11]])
def test_cards_that_score_are_held_against_each_other(scoring):
    gains = 0.03 * FAIR * np.where(np.isin(range(len(FAIR)), scoring), 2.5, 1)
    assert flagged(appraised(FAIR, gains, scoring)) == {}
    assert flagged(appraised(FAIR, gains))[5] == "strong"


def test_the_best_that_scores_is_not_strong_for_being_needed_though_others_cost_as_much():
    """Those that score lie on a curve of their own, which rises as the square of the price."""
    scoring = [0, 5, 11]
    gains = np.where(np.isin(range(len(FAIR)), scoring), 0.012 * FAIR**2, 0.03 * FAIR)
    assert 11 not in flagged(appraised(FAIR, gains, scoring))


def test_a_bargain_among_cards_that_score_is_still_found():
    scoring, prices = [0, 3, 5, 7, 11], FAIR.copy()
    gains = 0.03 * FAIR * np.where(np.isin(range(len(FAIR)), scoring), 2, 1)
    prices[7] = 3
    found = appraised(prices, gains, scoring)
    assert flagged(found) == {7: "strong"} and abs(found[7].crossing - FAIR[7]) <= 1


def test_cards_that_nobody_wants_have_no_price_and_are_no_measure_for_the_others():
    junk = [1, 3, 4, 6, 8]
    found = appraised(FAIR, 0.03 * FAIR * ~np.isin(range(len(FAIR)), junk), declined=junk)
    assert flagged(found) == dict.fromkeys(junk, "weak")
    assert all((found[at].fair_price, found[at].move) == (None, 0) for at in junk)


def test_one_with_no_cost_must_stand_out_from_how_the_others_differ():
    gains = np.linspace(0.05, 0.15, 9)
    assert flagged(appraised([0] * 9, gains, costs=())) == {}
    assert flagged(appraised([0] * 10, np.append(gains, 0.4), costs=())) == {9: "strong"}


def test_a_price_that_is_only_known_to_be_too_low_moves_no_further_than_is_known():
    card = appraised(FAIR, 0.03 * FAIR)[5]
    error = replace(card.error, value=5, ends=(1.5, card.dearest - FAIR[5]))
    unbounded = replace(card, error=error, tried=(2, 11))
    assert (unbounded.fair_price, unbounded.move) == (None, 2)
    assert replace(unbounded, error=replace(error, ends=(1.5, 7))).move == 5
