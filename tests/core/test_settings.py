"""Keys, ranges, values and paths, as people and notebooks give them."""

import json
import shlex
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evenhand
from sim.errors import InputError, command_line
from sim.study import load_study, plan_of
from sim.study.keys import distinct_values, key_of, path_of, set_flags, split_assignments
from tests.gate.coin import edit, write_coin

NAMES = st.text(".=\"'\\ a²", min_size=1, max_size=6)


def cell_of(study, changes):
    return plan_of(load_study(study).changed(changes)).cells[0]


@given(NAMES, NAMES)
def test_a_printed_key_names_what_it_was_made_from(row, column):
    printed = command_line(*set_flags({key_of("cards", row, column): "a=b"}))
    ((key, value),) = split_assignments(shlex.split(printed)[2:], "--set").items()
    assert (path_of(key), value) == (("cards", row, column), '"a=b"')


def test_a_name_may_hold_an_equals_sign(cli):
    write_coin()
    edit("cards.csv", "Apple", "E=mc²")
    flags = set_flags({"cards.E=mc².cost": 7})
    assert flags == ["--set", 'cards."E=mc²".cost=7']
    assert "cards.E=mc².cost = 7" in cli("run", "study.toml", "--games", 2, *flags).stdout
    assert "Quote a name" in cli("run", "study.toml", "--set", "cards.E=mc².cost=7").stderr


@pytest.mark.parametrize(
    "changes",
    [
        {'topics.electricity."St. Louis"': 2},
        {"topics.electricity.'St. Louis'": 2},
        {"topics.electricity.St. Louis": 2},  # as a shell leaves it
        {"topics": {"electricity": {"St. Louis": 2}}},
    ],
)
def test_a_columns_name_may_hold_dots(here, changes):
    evenhand.init("spyfall")
    for sheet in ("topics.csv", "locations.csv"):
        edit(sheet, "Airplane", "St. Louis")
    assert cell_of("study.toml", changes).rows("topics")["electricity"]["St. Louis"] == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [("0.1..0.4", "as in 0.1..0.4:0.1"), ("0..2.5", "needs a step"), ("10..12:5", "only 10")],
)
def test_a_range_that_would_lose_most_of_itself_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        distinct_values(text)


def test_a_search_takes_the_whole_of_a_range_of_fractions():
    assert distinct_values("0.1..0.4", is_search=True) == [n / 100 for n in range(10, 41)]
    assert distinct_values("0.1..0.405", is_search=True)[-2:] == [0.4, 0.405]
    assert distinct_values("1..3", is_search=True) == distinct_values("1.0..3.0") == [1, 2, 3]


@pytest.mark.parametrize(
    "goals", [np.arange(10, 30, 10), pl.Series([10, 20]), map(np.int32, (10, 20))], ids=type
)
def test_numpys_numbers_are_numbers(here, goals):
    study = {"game": "pig", "strategies": [{"name": "hold", "at": np.int64(9)}]}
    numbers = {"games": np.int64(40), "seed": np.uint8(2), "jobs": np.int64(1)}
    run = evenhand.sweep(study, {"rules.goal": goals}, set={"players": np.int8(3)}, **numbers)
    assert run.table("cells")["rules.goal"].to_list() == [10, 20]
    assert run.table("seats").height == 2 * 40 * 3
    assert "game 3" in evenhand.replay(run, np.int64(3), cell=np.int64(1))


def test_a_short_float_keeps_its_digits():
    assert distinct_values(np.array([0.1, 0.2], np.float32)) == [0.1, 0.2]


def test_a_tilde_is_the_home_folder(here, cli, monkeypatch):
    (home := here / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    write_coin()
    evenhand.init("coin.py", "~/mine")
    sheet = {"components.cards": Path("~/mine/cards.csv")}
    evenhand.run("~/mine/study.toml", games=4, set=sheet, out="~/x")
    assert evenhand.open_run("~/x").table("games").height == 4
    assert "game 0" in evenhand.replay("~/x", 0)
    assert cli("baseline", "study.toml", "--out=~/base.json", "--jobs", 1).returncode == 0
    assert evenhand.check("study.toml", "~/base.json", junit="~/check.xml", jobs=1)
    assert {"mine", "x", "base.json", "check.xml"} <= {it.name for it in home.iterdir()}
    assert not (here / "~").exists()


@pytest.mark.parametrize("game", ["coin.py", "coin.py:GAME"])
def test_init_names_a_users_game_from_the_new_folder(here, game):
    write_coin()
    evenhand.init(game, "draft")
    assert evenhand.run("draft/study.toml", games=4).table("games").height == 4


def test_a_strategy_with_no_fixed_seat_is_warned_of(cli):
    flags = "--set", "seating=fixed", "--set", "players=2", "--games", 2, "--json", "--dry-run"
    for line_up, count in (("hold,hold,random", 1), ("hold,random,hold", 0)):
        done = cli("run", "pig", "--set", f"strategies={line_up}", *flags)
        warnings = json.loads(done.stdout)["warnings"]
        assert ['no seat for "random"' in it for it in warnings] == [True] * count


def test_a_score_to_keep_low_is_not_compared_with_one_to_raise(cli):
    write_coin()
    edit("coin.py", "Game(", "Game(low_score_wins=lambda rules: rules.chance > 70, ")
    for chance, is_compared in ((60, True), (80, False)):
        compare = "compare", "study.toml", "--change", f"rules.chance={chance}", "--games", 20
        moved = json.loads(cli(*compare, "--json").stdout)["differences"]
        assert ("score.mean" in [it["metric"] for it in moved]) == is_compared
        assert ("Scores are not compared" in cli(*compare).stdout) != is_compared
