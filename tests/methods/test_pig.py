"""Pig's exact answers test the whole chain, from the seed to the interval."""

import polars as pl
import pytest

import evenhand

# The first player's chance, by Neller and Presser and by dynamic programming.
EXACT = {20: 0.534698, 25: 0.543482}


def study(first):
    line_up = [{"name": "hold", "label": "first", "at": first}, "hold"]
    return {"game": "pig", "seating": "fixed", "strategies": line_up}


@pytest.mark.parametrize("first", EXACT)
def test_the_first_players_chance(first, here):
    estimates = evenhand.run(study(first), games=600_000, jobs=1).estimates()
    found = estimates.row(by_predicate=pl.col("metric") == "win_share.seat.1", named=True)
    assert found["low"] < EXACT[first] < found["high"]
    assert found["high"] - found["low"] < 0.003


def test_the_paired_difference(here):
    run = evenhand.compare(study(20), change={"strategies.first.at": 25}, games=200_000, jobs=1)
    found = run.differences().row(by_predicate=pl.col("metric") == "win_share.seat.1", named=True)
    assert 0 < found["low"] < EXACT[25] - EXACT[20] < found["high"]
    assert found["moved"]


def test_intervals_cover_over_many_seeds(here):
    run = evenhand.sweep(study(20), {"seed": range(200)}, games=1000, jobs=1)
    found = run.estimates().filter(metric="win_share.seat.1")
    assert 0.91 <= ((found["low"] < EXACT[20]) & (found["high"] > EXACT[20])).mean() <= 0.995
