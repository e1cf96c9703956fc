"""Any sheet is refused clearly, or plays without reading outside an array."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sim.engine import Legal
from sim.engine.actions import MOST_ACTIONS
from sim.engine.records import pack, unpack
from sim.errors import InputError
from sim.game import PLAYING
from sim.nobel_run import GAME
from sim.nobel_run.cards import (
    KINDS,
    MOST_BLOCKS,
    MOST_COPIES,
    MOST_DISPLAYED,
    MOST_IN_HAND,
    MOST_VALUE,
)
from sim.nobel_run.sheet import CARDS
from strategies.any_game import random as any_action
from strategies.nobel_run import STRATEGIES
from tests.nobel_run.referee import Referee
from tests.nobel_run.seating import BUNDLED, edited, match, row, sheet_of, with_rows
from tests.tables import fixtures, trace

COIN = row("Coin", "start", 28, starting=7, money=1)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (edited("Work", copies=15), r"\(Work\), column copies: too few cards.* 4 takes 16"),
        (edited("Senior", attack_amount=2), r"\(Senior\), column attack: .* money, effort or data"),
        (sheet_of(row("Idea", copies=20)), "cards.csv: too few cards: players start with none"),
        (sheet_of(COIN, row("Idea", copies=4)), "too few cards for sale to fill a display of 5"),
        (with_rows(*(row(f"{n}", copies=97) for n in range(3))), "401 cards in one game"),
        (with_rows(*(row(f"{n}") for n in range(85))), "128 kinds of card are too many"),
        (edited("Care", copies=28), "33 cards with a block_amount are too many"),
    ],
)
def test_an_unplayable_sheet_is_refused(sheet, message):
    with pytest.raises(InputError, match=message):
        match(["rush"] * 4, sheet)


def test_a_sheet_at_the_limits_plays_alike_compiled_and_plain():
    more = [row(f"{n}", copies=3 + (n < 38), cost_money=1, effort=n + 1) for n in range(84)]
    sheet = with_rows(*more)
    assert (len(sheet.rows), sum(it["copies"] for it in sheet.rows)) == (KINDS - 1, 400)
    seats = [("engine", {}, {"forbid": ["83"], "give": ["82"] * 6}), "rush", "random", "priority"]
    compiled, plain = (
        match(seats, sheet, plain=plain, max_rounds=12).play(fixtures(2), 1)
        for plain in (False, True)
    )
    assert [rows.tolist() for rows in compiled.rows] == [rows.tolist() for rows in plain.rows]


def test_the_fullest_hand_cannot_overflow_the_list_of_actions():
    for_each_card = 3 + 2 + 3 * 3 + MOST_BLOCKS  # plays, discard, publish, harms and payments
    assert 2 + 2 * (MOST_DISPLAYED + 1) + MOST_IN_HAND * for_each_card < MOST_ACTIONS
    assert len(Legal().actions) == MOST_ACTIONS


def test_a_hand_that_draws_and_draws_stops_at_its_limit():
    muse = row("Muse", "start", 40, starting=40, money=MOST_VALUE, special="draw_two")
    seated = match(
        ["rush"], sheet_of(muse, row("Idea", copies=5)), draw_two="at_once", solo_rounds=1
    )
    assert max(step.view.hand.count for step in trace(seated)) == MOST_IN_HAND


VALUES = st.sampled_from([0, 0, 0, 0, 1, 1, 2, 3, MOST_VALUE])
CELLS = {
    column.name: VALUES if column.kind == "int" else st.sampled_from([*column.choices, ""])
    for column in CARDS.columns[5:]
} | {
    "deck": st.sampled_from(["basic", "advanced", "start"]),
    "attack": st.sampled_from(["money", "effort", "data"]),
    "copies": st.sampled_from([10, 10, 10, 10, 4, 1, MOST_COPIES]),
    "starting": st.sampled_from([0, 0, 0, 1, 2, 25]),
    "paper": st.sampled_from([False, False, True]),
}
OPTIONS = st.fixed_dictionaries(
    {"hand_size": st.integers(1, 10), "display_size": st.integers(1, 10)},
    optional={
        "prestige_goal": st.sampled_from([1, 1000]),
        "draw_two": st.just("at_once"),
        "block_payment": st.just("instalments"),
        "payment": st.just("per_purchase"),
        "seat_2_cards": st.just(5),
        "seat_2_prestige": st.just(20),
    },
)
SEATS = st.lists(st.sampled_from([any_action, *STRATEGIES]), min_size=1, max_size=4)


@settings(max_examples=30)
@given(st.lists(st.fixed_dictionaries(CELLS), min_size=1, max_size=4), SEATS, OPTIONS)
def test_any_sheet_is_refused_or_plays_by_the_rules(cells, seats, options):
    """Plain lists raise past their end. A negative index would upset `check` or the referee."""
    rows = [row(f"Card {number}", **values) for number, values in enumerate(cells)]
    sheet = sheet_of(*rows, COIN, row("Filler", copies=10))
    options |= {"max_rounds": 2}
    try:
        seated = match(seats, sheet, plain=True, **options)
    except InputError as error:
        assert all(problem.startswith("cards.csv") for problem in error.problems)
        assume(False)
    steps = trace(seated)
    list(Referee(seated, sheet.rows, options, []).follow())
    last = steps[-1].after
    GAME.check(last, seated.rules)
    assert last.outcome != PLAYING
    assert unpack(pack([last], GAME.state), GAME.state) == [last]  # it fits the narrow fields
    assert (
        match(seats, sheet, **options).play(fixtures(1), 1).results
        == seated.play(fixtures(1), 1).results
    ).all()


def test_the_bundled_sheet_has_no_ignored_column():
    assert BUNDLED.ignored == []
