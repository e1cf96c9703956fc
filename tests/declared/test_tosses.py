"""In a tossed turn, a coin leaves one component on offer, or none."""

from collections import Counter
from dataclasses import replace

import numpy as np

from sim.runner.chunk import new_match
from sim.runner.rows import tables_of
from sim.study import load_study, plan_of
from tests.declared.making import guilds
from tests.declared.test_components import CARDS, TWO_BUYS


def tossed(game, first, end, traced=False):
    plan = plan_of(load_study({"game": game, "strategies": ["random"]}))
    cell = replace(plan.cells[0], tosses=dict.fromkeys(CARDS, 0.2))
    match, fixtures = new_match(cell, plan.code), cell.schedule.fixtures(first, end, 0)
    columns = tables_of(match, fixtures, first, match.play(fixtures, 1, traced=traced))["tosses"]
    values = [np.take(it[1], it[0]) if isinstance(it, tuple) else it for it in columns.values()]
    return match, [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]


def test_only_the_one_that_was_left_can_be_taken_and_only_once(here):
    game, seen = guilds(here, TWO_BUYS), Counter()
    for number in range(12):
        match, rows = tossed(game, number, number + 1, traced=True)
        for row in rows:
            turn = row["seat"] - 1, row["round"]
            *before, last = (it for it in match.steps if (it.seat, it.before.round) == turn)
            assert row["offered"] != row["withheld"]
            on_offer = [CARDS[action >> 8] for action in last.legal[1:]]
            assert on_offer == [row["offered"]] * bool(row["offered"] and not row["taken"])
            if row["taken"]:
                assert [CARDS[it >> 8] for it in before[-1].legal[1:]] == [row["offered"]]
            seen[bool(row["offered"]), bool(row["taken"])] += 1
    assert seen.keys() == {(True, True), (True, False), (False, False)}


def test_the_coin_is_fair(here):
    _, rows = tossed(guilds(here), 0, 150)
    left, withheld = (Counter(row[side] for row in rows) for side in ("offered", "withheld"))
    assert all(abs(left[it] - withheld[it]) <= 4 * (left[it] + withheld[it]) ** 0.5 for it in left)
    assert left[""] > 100
