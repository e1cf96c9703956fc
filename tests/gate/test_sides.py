"""The gate watches a game's sides and assignments, if its baseline was recorded with them."""

import json
from pathlib import Path

import pytest

import evenhand
from tests.gate.coin import edit, write_coin

# The first seat's chance is now that of the card that the table was dealt.
DEALT = """
def card_of(state, rules, seat):
    return state.card

def score(state, rules, seat):
    return int((state.roll < rules.chances[state.card]) == (seat == 0))
"""
DECLARED = """name="coin",
    sides=eh.Sides(["heads", "tails", "edge"], of=lambda state, rules, seat: seat),
    assignments=[eh.Assignment("card", "cards", of=card_of, to="table")],
"""
PREPARE = """chances: list[int]

    def prepare(self, setup):
        self.chances = [row["cost"] for row in setup.sheets["cards"].rows]
"""
FORMAT_2 = Path(__file__).with_name("format_2.json")  # never recorded again
SWAPPED = "--set", "cards.Apple.cost=90", "--set", "cards.Dr. Pear.cost=10"


@pytest.fixture
def undeclared(here):
    write_coin()
    Path("cards.csv").write_text("name,cost\nApple,50\nDr. Pear,50\n")
    edit("study.toml", "0.1", "0.15")
    edit("coin.py", "# more rules", PREPARE)
    edit("coin.py", "roll: int", "roll: int\n    card: int")
    edit("coin.py", "stream, 100)", "stream, 100)\n    state.card = eh.below(stream, 2)")
    edit("coin.py", "def waits", DEALT + "\ndef waits")


def declare():
    edit("coin.py", 'name="coin",', DECLARED)


def baseline(cli, *flags):
    done = cli("baseline", "study.toml", "--out", "base.json", "--jobs", 1, *flags)
    assert done.returncode == 0, done.stderr
    return done.stdout


def moved(found):
    return {it["metric"] for it in found["conditions"] if it["state"] == "outside"}


def test_a_row_that_moves_is_named_though_no_seat_does(undeclared, cli, checked):
    declare()
    assert "never dealt" in baseline(cli)  # the side "edge"
    assert (checked()["verdict"], checked("--seed", 2)["verdict"]) == ("pass", "pass")
    assert moved(checked(*SWAPPED)) == {"win_rate.card.Apple", "win_rate.card.Dr. Pear"}


def test_a_side_that_moves_is_named_though_no_seat_does(undeclared, cli, checked):
    declare()
    baseline(cli)
    edit("coin.py", "rules, seat: seat)", "rules, seat: int(seat == (state.roll < 50)))")
    found = checked()
    assert {"win_rate.side.heads", "win_rate.side.tails"} <= moved(found)
    assert not [name for name in moved(found) if "seat" in name]


def test_a_baseline_from_before_they_were_declared_does_not_watch_them(undeclared, cli, check):
    edit("study.toml", "\ncheck", '\ncheck.metrics."win*".max = 0.75\ncheck')
    baseline(cli, *SWAPPED)
    declare()
    done = check(*SWAPPED)
    assert done.returncode == 0
    assert "without win_rate.card.* and win_rate.side.*" in done.stdout
    named = check(*SWAPPED, "--set", 'check.metrics."win_rate.card.*".max=0.75', "--json")
    assert moved(json.loads(named.stdout)) == {"win_rate.card.Apple"}


def test_the_baseline_says_what_they_cost(undeclared, cli):
    tolerance = "--set", "check.tolerance=0.1"
    without = json.loads(baseline(cli, *tolerance, "--json"))
    declare()
    recorded = json.loads(baseline(cli, *tolerance, "--json"))
    cost = recorded["sides_and_assignments"]
    assert without["sides_and_assignments"] is None
    assert cost["games_without"] == pytest.approx(without["games"], rel=0.15)
    assert cost["games"] == pytest.approx(recorded["games"], rel=0.15)
    assert cost["games"] > 2 * cost["games_without"]  # each card is in half of the games
    assert "win_rate.card.* costs about" in baseline(cli, *tolerance, "--dry-run")


@pytest.mark.slow
def test_a_spoilt_board_of_xalapa_is_named(here):
    spoilt = {f"boards.A 1 {column}{row}.red": False for column in "abcdef" for row in range(1, 7)}
    stored = Path(__file__).parent / "baselines/xalapa.json"
    found = evenhand.check("xalapa", stored, set=spoilt, jobs=1).as_json()
    assert (found["verdict"], found["conditions"][0]["metric"]) == ("drift", "win_rate.board.A")


def test_a_baseline_of_format_2_still_passes_by_its_fingerprint(undeclared):
    declare()
    edit(
        "coin.py",
        'to="table")',
        'to="table"), eh.Assignment("charm", "cards", give=lambda *_: None)',
    )
    found = evenhand.check(
        "study.toml", FORMAT_2, set={"assign.charm": "balanced"}, jobs=1
    ).as_json()
    assert (found["verdict"], found["games"], found["not_watched"]) == ("pass", 0, [])
