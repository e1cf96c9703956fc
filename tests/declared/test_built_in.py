"""The columns for what the built-in games declare agree with those of their own tables."""

import polars as pl

from tests.declared.making import played


def test_spyfalls_sides_and_locations(here):
    table = played("spyfall", 20)
    spies = table("sides").filter(side="spy", seats=1).select("location", pl.col("win") == 1)
    assert spies.rows() == table("rounds").select("location", "spy_won").rows()
    assert {*played("spyfall", 4, assign={"location": "Zoo"})("rounds")["location"]} == {"Zoo"}


def test_xalapas_boards(here):
    for assign in ("dealt", "balanced"):
        table = played("xalapa", 6, rules={"days": 1}, assign={"board": assign})
        days = table("days").sort("game", "seat")
        assert table("seats")["board"].to_list() == days["board"].to_list()
    assert table("seats").select("seat", "board").n_unique() == 4 * 6


def test_nobel_runs_purchases_and_bans(here):
    line_up = [{"name": "all_rounder", "label": "barred", "ban": ["Postdoc"]}, "rush", "engine"]
    table = played("nobel_run", 60, strategies=line_up)
    taken = table("offers").filter(pl.col("taken") > 0)
    bought = table("cards").filter(pl.col("bought") > 0)
    assert {*taken.select("game", "seat", "name", "taken", "first_round").rows()} == {
        *bought.select("game", "seat", "card", "bought", "first_round").rows()
    }
    buyers = bought.filter(card="Postdoc").join(table("seats"), on=["game", "seat"])["strategy"]
    assert len(buyers) > 0 and "barred" not in buyers
