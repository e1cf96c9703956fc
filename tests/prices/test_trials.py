"""The properties of a fair price, in seeded trials on Bazaar."""

import pytest

import evenhand
from tests.prices.pricing import (
    BAZAAR,
    FAIR,
    ROWS,
    STUDY,
    audited,
    flagged,
    priced,
    rows_of,
    spoiled,
    with_rows,
)

pytestmark = pytest.mark.slow
GAMES, TRAINING, SEEDS = 10_000, 60_000, range(1, 11)
STRENGTH = {"weak": -1, "fair": 0, "undecided": 0, "strong": 1}


def in_nine_of_ten(holds):
    assert sum(map(holds, SEEDS)) >= 0.9 * len(SEEDS)


def with_a_learner(folder, seed, changes):
    """Each trial trains its own, so that the luck of training is counted in."""
    weights = folder / f"{seed}.weights"
    evenhand.train(BAZAAR, weights, games=TRAINING, seed=seed, set=changes)
    study = {"game": BAZAAR, "strategies": [{"name": "learned", "weights": str(weights)}]}
    return audited(GAMES, seed, changes, study)


def test_need_is_not_power(here):
    assert sum(bool(flagged(with_a_learner(here, seed, {}))) for seed in range(20)) <= 1


def test_prices_come_back():
    def holds(seed):
        ((name, price),) = spoiled(seed, 1).items()
        fair = rows_of(audited(GAMES, seed, priced({name: price})))[name]["fair_price"]
        return bool(fair) and abs(fair["estimate"] - FAIR[name]) <= 1

    in_nine_of_ten(holds)


def test_intervals_hold_the_known_prices_and_two_seeds_agree():
    held = []
    for seed in SEEDS:
        first, second = (
            rows_of(audited(GAMES // 2, it, priced(spoiled(seed)))) for it in (seed, 100 + seed)
        )
        for name, price in FAIR.items():
            verdicts = {first[name]["verdict"], second[name]["verdict"]} - {"undecided"}
            assert len(verdicts) <= 1
            fairs = filter(None, (first[name]["fair_price"], second[name]["fair_price"]))
            held += [it["low"] <= price <= it["high"] for it in fairs]
    assert sum(held) >= 0.95 * 2 * len(SEEDS) * len(FAIR)


def test_better_is_never_weaker():
    ladder = [
        {"cost": 8},
        {"cost": 6},
        {"cost": 6, "gold": 7},
        {"cost": 6, "gold": 7, "copies": 24},
    ]

    def holds(seed):
        found = (audited(GAMES // 2, seed, {"cards": {"Kite": it}}) for it in ladder)
        strengths = [STRENGTH[rows_of(it)["Kite"]["verdict"]] for it in found]
        return strengths == sorted(strengths) and strengths[-1] == 1

    in_nine_of_ten(holds)


def test_splitting_a_row_moves_no_price_beyond_its_interval(here):
    hats = [ROWS["Hat"] | {"name": name, "copies": 3} for name in ("Hat", "Cap", "Hood", "Veil")]

    def holds(seed):
        whole, split = (
            rows_of(audited(GAMES // 2, seed, study=it))["Hat"]["fair_price"]
            for it in (STUDY, with_rows(here, *hats))
        )
        return whole["low"] <= split["estimate"] <= whole["high"]

    in_nine_of_ten(holds)


def test_hidden_strength_is_found(here):
    """Seeds are worth nothing to a player who does not harvest them."""
    richer = {"cards.Inkwell.seeds": 5}
    assert "Inkwell" not in flagged(audited(GAMES, changes=richer, study={"game": BAZAAR}))
    in_nine_of_ten(lambda it: flagged(with_a_learner(here, it, richer)).get("Inkwell") == "strong")
